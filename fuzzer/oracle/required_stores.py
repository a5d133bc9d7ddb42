"""Which stores must happen although their value is not judged.

LLVM may delete a store of poison or undef, one of the value just loaded, and one that is overwritten. So a
store is needed only where no legal execution can be shown to leave the bytes as they were.
"""

import numpy as np

from fuzzer.floats import Mask
from fuzzer.ir.builtins import is_arithmetic
from fuzzer.ir.compound import OPAQUE
from fuzzer.ir.model import Const, Function, Instruction
from fuzzer.ir.op import Role
from fuzzer.launch import Bytes
from fuzzer.oracle.algebra import exact_value, exactly
from fuzzer.oracle.expectation import Expectation
from fuzzer.oracle.graph import Node, enclosure_of, unclear
from fuzzer.oracle.lanes import MAY_BE_POISON, MAY_BE_UNDEF, UNSPECIFIED, Index, filled
from fuzzer.oracle.memory import Store
from fuzzer.oracle.modes import implied_flags
from fuzzer.oracle.search import Search, chunks

_CANCELLING = frozenset({"reassoc", "nnan"})
"""The flags under which `x + y - y` and `x + 0 * y` become `x`."""
_WITNESSES = 32
_SELECTIONS = ("min", "max", "fmed3")


def must_write(kernel: Function, expectation: Expectation, store: Store, initial: Bytes, among: Mask) -> Mask:
    """Those `among` a final store's lanes. `kernel` is lowered, and `initial` is the buffer as given."""
    value = store.node.value.take(store.lanes)
    needed = among & ~value.tainted(UNSPECIFIED | MAY_BE_UNDEF)
    # LLVM may know that a value is poison where the oracle cannot tell. Only an enclosure rules that out.
    needed &= ~(value.tainted(MAY_BE_POISON) & enclosure_of(store.node).wild[store.lanes])
    if store.optional is not None:
        needed &= ~store.optional[store.lanes]
    needed &= ~_may_turn_out_unspecified(store.node, store.lanes, needed)
    if not needed.any():
        return needed
    names = kernel.slice(store.instruction.stored_uses)
    sources = [each for each in kernel.instructions if each.name in names]
    if any(each.op is OPAQUE and not is_arithmetic(each.callee) for each in sources):
        return np.zeros_like(needed)
    if not expectation.extents[store.buffer][0] and not store.instruction.ordering:
        return needed
    # An update that changes nothing may become a load, and a comparison may fail.
    atomic = store.instruction if store.instruction.ordering else None
    if atomic and (atomic.op.name == "cmpxchg" or _is_neutral(atomic, expectation)):
        return np.zeros_like(needed)
    if not atomic and _may_store_what_it_loaded(kernel, store.instruction, sources):
        return needed & _is_no_identity(kernel, expectation, store, initial)
    if atomic or any(each.op is OPAQUE for each in sources):
        return needed
    # The reference is then one legal value, and if it is what was there, the operation may be an identity.
    needed &= value.bits != store.read(initial)
    return needed


def _may_turn_out_unspecified(node: Node, lanes: Index, wanted: Mask) -> Mask:
    """The reference is one execution. Another may flush a divisor, say, and so break a later `ninf`."""
    found = np.zeros_like(wanted)
    if node.loose is None:
        return found
    for columns in chunks(np.flatnonzero(wanted & (node.loose & enclosure_of(node).wild)[lanes])):
        search = Search(lanes[columns])
        lane, values = search.outcomes(node)
        found[columns] = search.undecided | search.any_per_lane(lane, values.tainted(UNSPECIFIED))
    return found


def _may_store_what_it_loaded(kernel: Function, store: Instruction, sources: list[Instruction]) -> bool:
    flags = {flag for each in kernel.instructions for flag in each.flags}
    flags.update(implied_flags(kernel.attributes))
    if not _CANCELLING.isdisjoint(flags) or any(map(_has_a_constant_argument, sources)):
        return True
    moved = kernel.slice(store.stored_uses, _passes_on_an_operand)
    return any(each.fetches for each in sources if each.name in moved)


def _is_no_identity(kernel: Function, expectation: Expectation, store: Store, initial: Bytes) -> bool:
    """Whether in some lane the expression, worked out exactly, is far from what was there."""
    alike = (each for each in reversed(expectation.stores) if each.instruction is store.instruction)
    last = next(each for each in alike if each.element == store.element)
    latest = expectation.values.get("".join(store.instruction.stored_uses), ())
    if last.node not in latest or last.buffer != store.buffer:
        return False
    step = max(len(last.lanes) // _WITNESSES, 1)
    for lane, bits in zip(last.lanes[::step].tolist(), last.read(initial)[::step].tolist(), strict=True):
        old = exactly(last.node.type, bits)
        new = exact_value(kernel, expectation.values, last.instruction, last.element, lane)
        if old is not None and new is not None and abs(new - old) > abs(old) / 16:
            return True
    return False


def _is_neutral(atomic: Instruction, expectation: Expectation) -> bool:
    """Whether its operand is, or may be folded to, a constant that leaves every value as it is."""
    operand, is_sum = atomic.stored, atomic.predicate in ("fadd", "fsub")
    if isinstance(operand, Const):
        return not is_sum or operand.elements[0] in (0, operand.type.format.sign)
    if atomic.op.name == "store" or atomic.predicate == "xchg":
        return False
    node = expectation.values[operand.name][0]
    if is_sum:
        zeros = (filled(bits, len(node.value.bits)) for bits in (0, node.type.format.sign))
        return any(enclosure_of(node).holds(each).all() for each in zeros)
    free = unclear(node)
    return len(np.unique(node.value.bits if free is None else node.value.bits[~free])) <= 1


def _has_a_constant_argument(each: Instruction) -> bool:
    """As `pow(x, 1.0)` has."""
    return each.op is OPAQUE and any(isinstance(o, Const) and o.type.is_float for o in each.operands)


def _passes_on_an_operand(each: Instruction) -> bool:
    moves = each.op.role in (Role.STRUCTURE, Role.WIRES, Role.SIGN) and each.op is not OPAQUE
    return moves or each.op.form == "cast" or any(word in each.op.name for word in _SELECTIONS)
