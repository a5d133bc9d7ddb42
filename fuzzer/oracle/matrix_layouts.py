"""Which lane holds each element of a matrix intrinsic's operands, and where.

The facts are those of AMD's Matrix Instruction Calculator, and of LLVM's `IntrinsicsAMDGPU.td` for the order
of operands. The emulator has tables of its own, written apart, so that their agreement shows something.
"""

import re
from functools import cache
from typing import NamedTuple

import numpy as np

from fuzzer.floats import BF16, F16, F32, F64, Format, SmallFormat
from fuzzer.ir.model import Instruction, known_bits
from fuzzer.oracle.lanes import Index
from fuzzer.targets import Target

Element = Format | SmallFormat | int


class Operand(NamedTuple):
    """A batch of matrices, spread over a wave. The arrays have an entry for each element."""

    element: Element
    """A number is the width of an integer."""
    lane: Index
    position: Index
    """In elements, from the low end of the lane's operand taken as one string of bits."""
    signed: bool = False
    kept_bits: int = 0
    """How many bits of the mantissa the unit reads, if not all."""

    @property
    def width(self) -> int:
        return _width(self.element)


class Layout(NamedTuple):
    """D = A B + C, for each block. D lies as C does, and the rest of the result may be anything."""

    a: Operand
    """(blocks, M, K)"""
    b: Operand
    """(blocks, K, N)"""
    c: Operand
    """(blocks, M, N)"""
    operands: tuple[int, int, int]
    """Where A, B and C are among the call's operands."""
    saturates: bool = False
    copies: tuple[tuple[Operand, ...], tuple[Operand, ...]] = ((), ())
    """The other places that must hold the same A, and the same B."""


class _Call(NamedTuple):
    """All that a layout depends on."""

    name: str
    widths: tuple[int, ...]
    constants: tuple[int | None, ...]


_ELEMENTS: dict[str, Element] = {"f16": F16, "bf16": BF16, "f32": F32, "xf32": F32, "f64": F64}
_ELEMENTS |= {"i32": 32, "i8": 8, "iu8": 8, "iu4": 4}
_XF32_BITS = 10
_FORMAT_CODES = {0: "fp8", 1: "bf8", 4: "fp4"}
"""What `cbsz` and `blgp` say of A and B in an `f8f6f4` form."""
_NAME = re.compile(
    r"llvm\.amdgcn\.(?P<unit>mfma|mfma\.scale|wmma)\.(?P<c>\w+)\.(?P<m>\d+)x(?P=m)x(?P<k>\d+)\.?(?P<a>[a-z]\w+)"
    r"(?:\.(?P<b>fp8|bf8))?(?:\.1k|\.tied)?(?:\.v?\d*(?:i|f|bf)\d+)*"
)
_QUARTERS = np.array(
    [
        *([0, 1, 2, 3], [0, 1, 0, 1], [2, 3, 2, 3], [1, 2, 3, 0]),
        *([0, 0, 0, 0], [1, 1, 1, 1], [2, 2, 2, 2], [3, 3, 3, 3]),
    ]
)
"""By `blgp`, the 16 lanes that stand in for each 16 lanes of B."""


def layout_of(instruction: Instruction, target: Target) -> Layout | None:
    """None for what is no dense matrix intrinsic of the target, or has a modifier that is not modelled."""
    if not _NAME.fullmatch(instruction.callee):
        return None
    widths = tuple(each.type.width for each in instruction.operands)
    constants = tuple(None if o.type.kind != "int" else known_bits(o) for o in instruction.operands)
    return _layout(_Call(instruction.callee, widths, constants), target)


@cache
def _layout(call: _Call, target: Target) -> Layout | None:
    name = _NAME.fullmatch(call.name)
    assert name
    words, modifiers = [name["a"], name["b"] or name["a"], name["c"]], call.constants[3:]
    if name["unit"] == "mfma.scale":
        # Two scales of a literal zero select the instruction that does not scale.
        if len(modifiers) != 6 or modifiers[3::2] != (0, 0):
            return None
        words[:2] = (_FORMAT_CODES.get(-1 if code is None else code, "") for code in modifiers[:2])
        modifiers = (0, 0, 0)
    known = _ELEMENTS | target.small_formats
    if any(word not in known for word in words) or len(call.widths) < 3:
        return None
    a, b, c = (known[word] for word in words)
    if _width(a) != _width(b):
        return None
    size, depth = int(name["m"]), int(name["k"])
    if name["unit"] == "wmma":
        layout = _wmma((a, b, c), size, depth, call.constants, target)
    else:
        layout = _mfma((a, b, c), size, depth, call.widths[2], modifiers, target)
    if layout and name["a"] == "xf32":
        a_read, b_read = (each._replace(kept_bits=_XF32_BITS) for each in layout[:2])
        layout = layout._replace(a=a_read, b=b_read)
    return layout if layout and _fits(layout, call.widths) else None


def _mfma(
    elements: tuple[Element, Element, Element],
    size: int,
    depth: int,
    result_bits: int,
    modifiers: tuple[int | None, ...],
    target: Target,
) -> Layout | None:
    a, b, c = elements
    if "cdna" not in target.instruction_groups or size not in (4, 16, 32) or len(modifiers) != 3:
        return None
    blocks = 64 * result_bits // (_width(c) * size * size)
    run = blocks * size * depth // 64
    cbsz, abid, blgp = modifiers
    if cbsz is None or abid is None or blgp is None or not 0 < run <= depth <= 128:
        return None
    # From gfx942 on, a single block of elements narrower than 32 bits takes no `blgp`. For f64 it negates.
    takes_blgp = c is not F64 and (
        blocks > 1 or "gfx90a" in target.instruction_groups or (a, run) == (F32, 1)
    )
    if cbsz >= (1 if c is F64 else blocks.bit_length()) or abid >> cbsz or blgp > (7 if takes_blgp else 0):
        return None

    # A lane holds a run along K of one row of A, or one column of B. Blocks come before the next run.
    block, row, k = np.indices((blocks, size, depth))
    lane = (k // run * blocks + block) * size + row
    broadcast = lane + ((block >> cbsz << cbsz) + abid - block) * size
    swizzled = _QUARTERS[blgp][lane // 16] * 16 + lane % 16

    # A lane holds strips down one column of C, of four floats or one double.
    block, row, column = np.indices((blocks, size, size))
    height, abreast = 1 if c is F64 else 4, 64 // size
    strip = row * blocks + block if c is F64 else (block * size + row) // height
    signed = isinstance(c, int)
    return Layout(
        Operand(a, broadcast, k % run, signed),
        _transposed(Operand(b, swizzled, k % run, signed)),
        Operand(c, strip % abreast * size + column, strip // abreast * height + row % height, signed),
        (0, 1, 2),
    )


def _wmma(
    elements: tuple[Element, Element, Element],
    size: int,
    depth: int,
    constants: tuple[int | None, ...],
    target: Target,
) -> Layout | None:
    a, b, c = elements
    is_integer, is_narrow, is_gfx11 = (
        isinstance(c, int),
        _width(c) == 16,
        "gfx11" in target.instruction_groups,
    )
    depths = (16, 32) if a == 4 and not is_gfx11 else (16,)
    if not target.is_rdna or target.wave_size != 32 or size != 16 or depth not in depths:
        return None
    operands = (1, 3, 4) if is_integer else (0, 1, 2)
    flags = [each for at, each in enumerate(constants) if at not in operands]
    if None in flags or len(flags) != (3 if is_integer else is_narrow):
        return None
    a_signed, b_signed, saturates = map(bool, flags if is_integer else (0, 0, 0))
    high = is_narrow and bool(flags[0])

    _, line, k = np.indices((1, size, depth))
    _, row, column = np.indices((1, size, size))
    if is_gfx11:
        # Both halves of the wave hold all of A and B. Each element of C has a register to itself.
        lane, position = line, k
        result = Operand(c, row % 2 * 16 + column, row // 2 * (1 + is_narrow) + high, is_integer)
    elif high:
        return None
    else:
        # The halves take turns along K, 64 bits at a time or half of K if that is less.
        run = min(64 // _width(a), depth // 2)
        lane, position = k // run % 2 * 16 + line, k // (2 * run) * run + k % run
        result = Operand(c, row // 8 * 16 + column, row % 8, is_integer)
    left, right = Operand(a, lane, position, a_signed), _transposed(Operand(b, lane, position, b_signed))
    layout = Layout(left, right, result, operands, saturates)
    if is_gfx11:
        copies = (left._replace(lane=left.lane + 16),), (right._replace(lane=right.lane + 16),)
        return layout._replace(copies=copies)
    return layout


def _transposed(operand: Operand) -> Operand:
    return operand._replace(lane=operand.lane.swapaxes(1, 2), position=operand.position.swapaxes(1, 2))


def _width(element: Element) -> int:
    return element if isinstance(element, int) else element.width


def _fits(layout: Layout, widths: tuple[int, ...]) -> bool:
    """Whether the call's types hold every element. A file may declare an intrinsic with any."""
    pairs = zip((layout.a, layout.b, layout.c), layout.operands, strict=True)
    return all(
        (each.position.max() + 1) * each.width <= widths[at] and each.lane.max() < 64 for each, at in pairs
    )
