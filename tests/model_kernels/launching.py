"""Running a kernel of a Triton cache on numpy arrays."""

import json
from typing import NamedTuple

import numpy as np

from fuzzer.devices import emulator
from fuzzer.launch import Argument, Launch
from fuzzer.targets import TARGETS, Target


class Entry(NamedTuple):
    """One kernel of a cache."""

    name: str
    assembly: str
    target: Target
    lanes: int
    lds_bytes: int

    @classmethod
    def find(cls, cache, name):
        (path,) = (each for each in cache.glob("*/*.amdgcn") if f"\n{name}:" in each.read_text())
        facts = json.loads(path.with_suffix(".json").read_text())
        target = TARGETS[facts["target"]["arch"]]
        return cls(name, path.read_text(), target, facts["num_warps"] * target.wave_size, facts["shared"])

    def launch(self, grid, values):
        """Arrays are buffers, and Python's numbers are of 32 bits. Triton adds two pointers to scratch."""
        values = {**values, "global_scratch": np.zeros(4, np.uint8), "profile_scratch": np.zeros(4, np.uint8)}
        arguments = tuple(_argument(name, value) for name, value in values.items())
        return Launch.shaped((*grid, 1, 1)[:3], (self.lanes, 1, 1), arguments, self.lds_bytes)

    def run(self, grid, values):
        """The arrays afterwards."""
        buffers = emulator.run(self.assembly, self.name, self.target, self.launch(grid, values)).buffers
        arrays = {name: value for name, value in values.items() if isinstance(value, np.ndarray)}
        return {name: buffers[name].view(array.dtype).reshape(array.shape) for name, array in arrays.items()}


def _argument(name, value):
    is_buffer = isinstance(value, np.ndarray)
    array = value if is_buffer else np.array(value, np.float32 if isinstance(value, float) else np.int32)
    return Argument(name, np.frombuffer(array.tobytes(), np.uint8)[None], is_buffer)
