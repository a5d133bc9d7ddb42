"""Loads straight into LDS, and reads of LDS that transpose, as plain accesses and moves between lanes."""

from fuzzer.errors import Unsupported
from fuzzer.ir.compound import BUFFER_LOAD, BUFFER_TO_LDS, GLOBAL_TO_LDS, TRANSPOSING_READS
from fuzzer.ir.model import Instruction, Value, known_bits, splat
from fuzzer.ir.rewrite import Expander, Expansion
from fuzzer.ir.types import I8, I16, I32, integer, vector

_LOADED = {1: I8, 2: I16, 4: I32, 12: vector(I32, 3), 16: vector(I32, 4)}
"""By the number of bytes that a lane loads."""
_ROW = 16


def expand_tile_access(code: Expander, each: Instruction) -> Expansion:
    if each.op in TRANSPOSING_READS:
        return _transposed(code, each)
    if each.op in BUFFER_TO_LDS or each.op in GLOBAL_TO_LDS:
        _load_to_lds(code, each)
        return None
    return "keep"


def _in_wave(code: Expander) -> Value:
    return code.apply("llvm.amdgcn.mbcnt.hi", -1, code.apply("llvm.amdgcn.mbcnt.lo", -1, 0))


def _load_to_lds(code: Expander, each: Instruction) -> None:
    """The lanes fill slots of 4 or 16 bytes from the first lane's address. The constant moves both ends."""
    source, lds, size, *offsets, constant, policy = each.operands
    type, step = _LOADED.get(known_bits(size) or 0), known_bits(constant) or 0
    if not type or step >> 31:
        raise Unsupported(f"oracle: {each.op.name} of that size, or with a negative offset")
    if offsets:
        at = code.add(offsets[0], step) if step else offsets[0]
        value: Value = code.emit(BUFFER_LOAD.name, type, source, at, offsets[1], policy)
    else:
        value = code.load(type, code.offset(source, step), align=min(type.align, 4))
    first = code.emit("llvm.amdgcn.readfirstlane.p3", lds.type, lds)
    slot = code.add(code.mul(_in_wave(code), 16 if type.count else 4), step)
    code.store(code.resize(value, I32), code.address(I8, first, slot), align=4)


def _transposed(code: Expander, each: Instruction) -> Value:
    """What the 16 lanes of a row address, end to end, is a matrix of 16 columns. Each lane gets a column."""
    type, width = each.type, TRANSPOSING_READS[each.op]
    pieces = type if type.scalar.width == width else vector(integer(width), type.width // width)
    loaded = code.load(type, each.operands[0], align=type.size)
    parts = [code.element(loaded, n) for n in range(type.count)]
    place, results = code.and_(_in_wave(code), pieces.count - 1), list[Value]()
    for line in range(pieces.count):
        holders = sum((line * _ROW + column) // pieces.count << 4 * column for column in range(_ROW))
        selectors = holders & I32.ones, holders >> 32
        moved = [
            code.apply("llvm.amdgcn.permlane16", splat(part.type, "poison"), part, *selectors, 0, 0)
            for part in parts
        ]
        results.append(code.extract(code.cast(code.vector(type, moved), pieces), place))
    return code.cast(code.vector(pieces, results), type)
