"""Bounds on input, set well above real use. Past one, the input is refused at once."""

FILE_BYTES = 32 << 20
TOKENS = 1_000_000
"""Of IR. Comments, and so directives, do not count."""
NAME_LENGTH = 960
"""Bytes in a local name. LLVM stops at 1,024, and wrapping a function adds suffixes."""
NESTING = 64
"""Depth of types and constants."""
TYPE_LENGTH = 16_384
"""Characters in a type, with the named types in it spelled out."""
TYPE_BYTES = 1 << 48
VECTOR_ELEMENTS = 1024
INTEGER_BITS = 1024
VALUE_SCALARS = 1024
"""Of an array or struct that is a value, and not just stepped over by a pointer."""
STRUCT_FIELDS = 64
"""Scalars in an array or struct that is a parameter or a result."""
INLINED_INSTRUCTIONS = 50_000
"""Of a function with all its calls inlined."""
CALL_DEPTH = 64
LAUNCH_STACK_BYTES = 64 << 20
"""Of all the variables that stay on the stack, over all work-items."""
LISTED_VALUES = 1 << 21
"""Words in one list of values, where `0*4` is one word."""
BUFFER_BYTES = 64 << 20
"""One argument, over all the runs of a launch."""
LAUNCH_BYTES = 256 << 20
"""All the arguments together."""
LDS_BYTES = 160 << 10
"""Of a workgroup. No target has more."""
LAUNCH_LDS_BYTES = 16 << 20
"""Of all the workgroups of all the runs."""
TABLE_BYTES = 256 << 10
"""Of one constant global variable."""
WORKGROUP_LANES = 1024
LAUNCH_LANES = 1 << 20
"""Work-items, over all the runs of a launch."""
STEPS = 100_000
"""IR instructions that the oracle executes. All lanes take a step together."""
GUESSED_STEPS = 20_000
"""The same while inputs are being chosen for a loop, which special values often make endless."""
LANE_STEPS = 200_000_000
"""Steps times work-items, which bounds the oracle's memory on wide launches."""
REPEATS = 1_000_000
