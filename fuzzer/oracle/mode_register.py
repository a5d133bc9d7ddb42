"""What a kernel's `s.setreg` does to MODE. Only the FP16 overflow bit is modelled, which Triton sets."""

from itertools import takewhile

from fuzzer.errors import Unsupported
from fuzzer.ir.compound import OPAQUE
from fuzzer.ir.model import Function, known_bits
from fuzzer.ir.ops import SET_REGISTER

_FP16_OVERFLOW = 1 | 23 << 6
"""Register 1, from bit 23, for one bit."""


def saturations(kernel: Function) -> tuple[bool, ...]:
    """The values that the bit may have at a conversion, the likelier first.

    LLVM takes a conversion to read no state, so only a write that comes before them all can be relied on.
    """
    writes = [each for each in kernel.instructions if each.op is SET_REGISTER]
    if any(known_bits(each.operands[0]) != _FP16_OVERFLOW for each in writes):
        raise Unsupported("oracle: s.setreg of anything but MODE's FP16 overflow bit")
    values = {None if (bits := known_bits(each.operands[1])) is None else bits & 1 for each in writes}
    if values <= {0}:
        return (False,)
    opening = takewhile(lambda each: each.op is not OPAQUE, kernel.blocks[0].instructions)
    return (True,) if values == {1} and any(each.op is SET_REGISTER for each in opening) else (True, False)
