"""Where the lanes of a run that the oracle has made found what they loaded."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fuzzer.ir.model import Instruction, name_of
from fuzzer.launch import Bytes
from fuzzer.oracle.lanes import Index
from fuzzer.oracle.pointers import start_of
from fuzzer.oracle.values import Nodes


def offsets_of(
    load: Instruction, buffer: str, buffers: Sequence[str], values: Mapping[str, Nodes]
) -> Index | None:
    """For each lane, into its run's copy of one of the launch's `buffers`. A lane that did not load, or
    loaded from elsewhere, has any number. None if no lane came to the load."""
    if load.name not in values or (address := name_of(load.address)) not in values:
        return None
    return values[address][0].value.bits.astype(np.intp) - start_of(buffers.index(buffer) + 1)


def words_of(data: Bytes, size: int) -> NDArray[Any]:
    """A view with a row for each run, and in it the word of `size` bytes that starts at each byte."""
    runs, length = data.shape
    return np.ndarray((runs, length - size + 1), f"<u{size}", data, strides=(length, 1))
