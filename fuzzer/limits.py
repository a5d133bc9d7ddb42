"""Bounds on input, set well above real use. Past one, the input is refused at once."""

FILE_BYTES = 32 << 20
NESTING = 64
"""Depth of types and constants."""
VECTOR_ELEMENTS = 1024
BUFFER_BYTES = 64 << 20
"""One argument, over all the runs of a launch."""
WORKGROUP_LANES = 1024
LAUNCH_LANES = 1 << 20
"""Work-items, over all the runs of a launch."""
STEPS = 100_000
"""IR instructions that the oracle executes. All lanes take a step together."""
LANE_STEPS = 200_000_000
"""Steps times work-items, which bounds the oracle's memory on wide launches."""
REPEATS = 1_000_000
