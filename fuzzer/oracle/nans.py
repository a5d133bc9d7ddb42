"""Which NaN a floating-point math operation may return (LangRef, "Behavior of Floating-Point NaN values").

The sign is free. The quiet bit and payload are those of the preferred NaN, or of any NaN operand,
quieted or not. AMDGPU adds no payloads of its own; PTX leaves them unspecified, so NVPTX may add any.
Bitwise uses of the result all see one choice; each arithmetic use may see another, because LLVM folds
`fptrunc (fpext x)` to `x` while a stored `fpext x` is quieted.

A *pool* is the NaNs that a value may be, without signs: an array with a column per lane, in which zero
marks an empty place.
"""

from collections.abc import Sequence

import numpy as np

from fuzzer.floats import Bits, Format, Mask
from fuzzer.oracle.graph import Draw, Node, Origin
from fuzzer.oracle.lanes import Index, Lanes, filled, unchanged, union


def computed(value: Node, operands: Sequence[Node], draw: Draw, *, negation: bool = False) -> Node:
    """The result of a math operation, given its blind `value` and its float operands.

    The reference is IEEE 754's usual choice, the first NaN operand quieted; for a `negation`
    (`fsub -0.0, x`), the last operand with its sign flipped.
    """
    fmt, bits = value.type.format, value.value.bits
    is_nan = fmt.is_nan(bits)
    (where,) = is_nan.nonzero()
    if len(where):
        reference = filled(fmt.qnan, len(where))
        for operand in reversed(operands):
            source, x = operand.type.format, operand.value.bits[where]
            reference = np.where(source.is_nan(x), x if source is fmt else source.nan_as(fmt, x), reference)
        bits = bits.copy()
        bits[where] = fmt.negated(reference) if negation else fmt.with_quiet_bit(reference)
    elif value.loose is None:
        return value
    node = Node(value.type, Lanes(bits, *value.value[1:]), union((value.loose, is_nan)), unchanged, (value,))
    node.draw = draw
    node.seen_as(value, Origin(tuple(operands), computed=True))
    return node


def redrawn(operand: Node) -> Node:
    """One arithmetic use by an operation that can tell a signalling NaN from a quiet one."""
    if operand.blind is operand:
        return operand
    loose = union((operand.loose, operand.blind.loose))
    node = Node(operand.type, operand.value, loose, unchanged, (operand.blind,))
    node.draw = Draw(either_sign=False)
    node.seen_as(operand.blind, Origin((operand,)))
    return node


def plainly_drawn(node: Node, lanes: Index, seen: Bits) -> Mask | None:
    """Where `seen`, which has a column per lane, is allowed for the plainest reason: the node is a math
    operation whose only freedom is its NaN, and this is the preferred one or an operand's reference NaN.
    False proves nothing. It saves half of all searches."""
    if not (node.draw and node.origin and node.origin.computed):
        return None
    fmt = node.type.format
    unsigned = fmt.absolute(seen)
    found: Mask = unsigned == fmt.qnan
    for operand in node.origin.sources:
        source, x = operand.type.format, operand.value.bits[lanes]
        passed = fmt.absolute(x if source is fmt else source.nan_as(fmt, x))
        same = unsigned == fmt.with_quiet_bit(passed)
        found |= (same if node.draw.quiet_only else same | (unsigned == passed)) & source.is_nan(x)
    other_freedom = node.operands[0].loose
    return found if other_freedom is None else found & ~other_freedom[lanes]


def pool_of(fmt: Format, values: Bits) -> Bits:
    """The NaNs among `values`, which has a column per lane."""
    return fmt.absolute(values) * fmt.is_nan(values)


def propagated(fmt: Format, pools: Sequence[tuple[Format, Bits]], may_be_nan: Mask, extra: bool) -> Bits:
    """The pool of a math operation's result, from those of its operands.

    A conversion keeps the top of the payload (LangRef, `fpext` and `fptrunc`). Of a target's `extra`
    payloads a pool holds only the one that NVIDIA's GPUs give, all ones; the search stands in for the rest.
    """
    payloads = (fmt.qnan, fmt.magnitude) if extra else (fmt.qnan,)
    rows = [filled(own, len(may_be_nan))[None] for own in payloads]
    for source, pool in pools:
        present = pool.astype(np.bool_)
        passed = pool if source is fmt else source.nan_as(fmt, pool) * present
        rows += [passed, fmt.with_quiet_bit(passed) * present]
    return compacted(np.concatenate(rows) * may_be_nan)


def compacted(pool: Bits) -> Bits:
    """The same pool in as few rows as its fullest lane needs."""
    pool = np.sort(pool, axis=0)
    pool[1:] *= pool[1:] != pool[:-1]
    pool.sort(axis=0)
    return pool[pool.any(axis=1)]


def drawn(fmt: Format, draw: Draw, pool: Bits) -> Bits:
    """Every NaN that a draw can give, signs included."""
    if draw.quiet_only:
        pool = pool * (pool >= fmt.qnan)
    return np.concatenate([pool, (pool | fmt.sign) * (pool > 0)]) if draw.either_sign else pool
