"""One scalar operation, with the freedom that its role, its flags and the denormal mode give it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from operator import is_

import numpy as np

from fuzzer.floats import Bits, Direction, Mask, Rounding, arith, as_bits
from fuzzer.ir.model import Instruction
from fuzzer.ir.op import Op, Role, Site
from fuzzer.ir.ops import OPS
from fuzzer.ir.types import HALF, I1, Type
from fuzzer.oracle import contraction, nans
from fuzzer.oracle.bounds import rules
from fuzzer.oracle.bounds.rules import Bounds, Step
from fuzzer.oracle.enclosing import LOOSE_FLAGS
from fuzzer.oracle.graph import (
    Draw,
    Node,
    Origin,
    Product,
    apply,
    blurred,
    carried,
    carry,
    enclosed,
    enclosure_of,
    replaceable,
    unclear,
)
from fuzzer.oracle.lanes import UNSPECIFIED, Lanes, derived, poisoned, truncated, wired
from fuzzer.oracle.modes import Modes

_FLUSHING = Rounding(flush=True)
_FLUSHING_EARLY = Rounding(Direction.TOWARD_ZERO, flush=True)
_is_none = partial(is_, None)
_FADD, _FSUB, _FMUL, _FMA = (OPS[name] for name in ("fadd", "fsub", "fmul", "llvm.fma"))
_FNEG, _FPEXT, _FMULADD = (OPS[name] for name in ("fneg", "fpext", "llvm.fmuladd"))
_FDIV, _CANONICALIZE = OPS["fdiv"], OPS["llvm.canonicalize"]

Flags = Sequence[str]


def _evaluate(op: Op, field: int, site: Site, flags: Flags, *operands: Lanes) -> Lanes:
    """A row's arithmetic, with its own conditions for poison and unspecified results."""
    compute, ones = op.compute[field], site.result.ones
    bits, vague, _ = zip(*operands, strict=True)
    if all(map(_is_none, vague)):
        result = Lanes(truncated(compute(site, *bits), ones))
    elif op.role in (Role.WIRES, Role.SIGN):
        result = wired(partial(compute, site), operands, ones)
    else:
        result = derived(truncated(compute(site, *bits), ones), operands, ones)
    if op.unspecified and field == len(op.compute) - 1:
        result = result.blurred(op.unspecified(site, *bits), ones, UNSPECIFIED)
    if op.unbounded:
        result = result.blurred(op.unbounded(site, *bits), ones)
    for flag, rule in op.poison.items():
        if not flag or flag in flags:
            # Of a shift's operands, only the count decides.
            deciding = operands[-1:] if op.role is Role.WIRES and not flag else operands
            result = poisoned(result, rule(site, *bits) > 0, deciding, ones)
    return result


def exact(
    op: Op, result: Type, *operands: Node, predicate: str = "", flags: Flags = (), field: int = 0
) -> Node:
    """An operation that has no freedom of its own."""
    site = Site(tuple([operand.type for operand in operands]), result, predicate)
    return apply(result, partial(_evaluate, op, field, site, flags), operands)


def undefined_where(op: Op, operands: Sequence[Node]) -> Node:
    """An i1 that is set, or vague, where executing a division is undefined behaviour."""
    site, traps = Site(tuple(operand.type for operand in operands), I1), op.undefined
    assert traps

    def rule(dividend: Lanes, divisor: Lanes) -> Lanes:
        # A vague dividend might be the one value that overflows.
        lowest = np.uint64(1 << site.w - 1)
        worst = dividend.bits if dividend.vague is None else np.where(dividend.vague, lowest, dividend.bits)
        return derived(truncated(traps(site, worst, divisor.bits), 1), [divisor], 1)

    return apply(I1, rule, operands)


def _or_flushed(node: Node, below: int, sign: int) -> Node:
    fmt = node.type.format
    # A zero's magnitude wraps round, to be the largest.
    return replaceable(node, lambda x: fmt.absolute(x) - 1 < below - 1, lambda x: x & np.uint64(sign))


def _or_other_zero(node: Node) -> Node:
    """`nsz`: the sign of a zero operand or result is insignificant."""
    return replaceable(node, node.type.format.is_zero, node.type.format.negated)


def _with_either_zero(node: Node) -> Node:
    return carried(_or_other_zero, node)


def _assuming_finite(flags: Flags, result: Node, operands: Sequence[Node]) -> Node:
    """`nnan` and `ninf`: poison if an operand or the result is a NaN, or infinite."""
    if "nnan" not in flags and "ninf" not in flags:
        return result
    floats = [node.blind for node in (result, *operands) if node.type.kind == "float"]
    formats, ones = [node.type.format for node in floats], result.type.ones

    def rule(value: Lanes, *checked: Lanes) -> Lanes:
        for fmt, each in zip(formats, checked, strict=True):
            if "ninf" not in flags:
                broken = fmt.is_nan(each.bits)
            else:
                broken = ~fmt.is_finite(each.bits) if "nnan" in flags else fmt.is_inf(each.bits)
            value = poisoned(value, broken, [each], ones)
        return value

    nodes = [result, *floats]
    return carry(rule, nodes) if result.type.kind == "float" else apply(result.type, rule, nodes)


def _either(first: Node, second: Node) -> Node:
    ones = first.type.ones
    return apply(first.type, lambda a, b: derived(a.bits, (a, b), ones), (first, second), lambda _, a, b: [b])


def _passed_on(op: Op, operands: Sequence[Node]) -> Node | None:
    """The operand that may have been denormal before an `fpext`, if the other is a constant that leaves its
    size as it is."""
    if op not in (_FADD, _FSUB, _FMUL, _FDIV):
        return None
    fmt = operands[0].type.format
    neutral = 0 if op in (_FADD, _FSUB) else fmt.one
    for value, other in (operands, operands[::-1]):
        if value.tiny and other.ramp and other.ramp.start & fmt.magnitude == neutral:
            return value
    return None


class Scalars:
    """Applies operations under one function's floating-point modes."""

    def __init__(self, modes: Modes, bounds: Bounds | None = None) -> None:
        """With `bounds`, each result that has any freedom gets an enclosure."""
        self._modes, self._bounds = modes, bounds
        self.inexact: dict[str, None] = {}
        """The names of what has given a result that is not judged."""
        self._draw = Draw(either_sign=True, any_payload=modes.target.is_nvidia)

    def apply(
        self, instruction: Instruction, results: Sequence[Type], operands: Sequence[Node]
    ) -> list[Node]:
        """One node for each field of the result."""
        op, flags = instruction.op, self._flags(instruction)
        if op.role is Role.MATH:
            nodes = self._math(instruction, flags, results, operands)
        elif op.role is Role.SIGN:
            nodes = [self._sign(instruction, flags, operands)]
        else:
            nodes = [
                exact(op, result, *operands, predicate=instruction.predicate, flags=flags, field=field)
                for field, result in enumerate(results)
            ]
        for field, node in enumerate(nodes if self._bounds else ()):
            self._enclose(self._step(instruction, flags, node, operands, field), node, operands)
        return nodes

    def _step(
        self, instruction: Instruction, flags: Flags, result: Node, operands: Sequence[Node], field: int = 0
    ) -> Step:
        op, types = instruction.op, tuple(operand.type for operand in operands)
        site = Site(types, result.type, instruction.predicate, ieee=self._modes.ieee)
        return Step(op, site, flags, field, instruction.accuracy, contraction.is_invited(op, flags))

    def _enclose(self, step: Step, node: Node, operands: Sequence[Node]) -> None:
        assert self._bounds
        may_change = node.contracted or (self._bounds.licence.rearranges and node.type.is_float)
        if may_change or unclear(node) is not None or node.blind.loose is not None:
            values = {operand: enclosure_of(operand) for operand in operands}
            enclosed(node, self._bounds.enclose(step, [values[operand] for operand in operands]))
            node.forget_choices_where_vague()

    def _flags(self, instruction: Instruction) -> Flags:
        implied = self._modes.flags
        return (
            instruction.flags + implied if implied and "nnan" in instruction.op.flags else instruction.flags
        )

    def flagged(self, instruction: Instruction, result: Node, operands: Sequence[Node]) -> Node:
        """Fast-math flags on an operation that only moves a float, such as `select` or `phi`."""
        flags = self._flags(instruction)
        if not flags or result.type.kind != "float":
            return result
        node = _assuming_finite(flags, _with_either_zero(result) if "nsz" in flags else result, operands)
        if self._bounds and node is not result and instruction.op.role is not Role.SIGN:
            value = enclosure_of(result)
            value = replace(value, parts=(value.view(node.type),))
            enclosed(
                node, rules.flagged(flags, value, [enclosure_of(each).view(each.type) for each in operands])
            )
        return node

    def _sign(self, instruction: Instruction, flags: Flags, operands: Sequence[Node]) -> Node:
        first, *signs = operands
        if "nsz" in flags:
            signs = [_with_either_zero(sign) for sign in signs]
        rule = partial(_evaluate, instruction.op, 0, Site((first.type,), first.type), ())
        node = self.flagged(instruction, carry(rule, [first, *signs]), operands)
        if instruction.op is _FNEG and first.product:
            node.product = first.product._replace(negated=not first.product.negated)
        return node

    def _math(
        self, instruction: Instruction, flags: Flags, results: Sequence[Type], operands: Sequence[Node]
    ) -> list[Node]:
        op = instruction.op
        floats = [operand for operand in operands if operand.type.kind == "float"]
        used = [self._use(operand, flags, op.senses_snan) for operand in operands]
        nodes = []
        for field, result in enumerate(results):
            value = self._value(op, result, used, flags, instruction.predicate, field)
            if op is _FMULADD:
                product = self._value(_FMUL, result, used[:2], flags)
                value = _either(
                    value, self._value(_FADD, result, [self._use(product, flags), used[2]], flags)
                )
            elif op in (_FADD, _FSUB) and "contract" in flags:
                value = self._fusable(op, value, operands, flags)
            if flags or instruction.accuracy:
                value = self._without_strays(instruction, flags, value, operands)
            nodes.append(self._with_nans(op, value, floats) if result.kind == "float" else value)
        if op is _FMUL and "contract" in flags:
            nodes[0].product = Product(operands[0], operands[1], False, "nsz" in flags)
        elif op is _FPEXT:
            self._extend(nodes[0], operands[0])
        elif flags and op in (_FADD, _FSUB):
            nodes[0].sum = contraction.as_sum(flags, operands)
        if passed := _passed_on(op, operands):
            self._pass_on_tiny(op, nodes[0], passed, operands)
        for node in nodes:
            node.contracted = node.blind.contracted = node.contracted or contraction.is_invited(op, flags)
        return nodes

    def _without_strays(
        self, instruction: Instruction, flags: Flags, value: Node, operands: Sequence[Node]
    ) -> Node:
        """Not judged in the lanes where flags or `!fpmath` allow results that the oracle does not list."""
        is_freed = not LOOSE_FLAGS.isdisjoint(flags) and rules.strays(
            self._step(instruction, flags, value, operands)
        )
        if instruction.accuracy or is_freed:
            lanes: Mask | None = np.ones_like(value.value.bits, np.bool_)
        else:
            lanes = contraction.free_lanes(instruction.op, flags, operands)
        if lanes is None or not lanes.any():
            return value
        self.inexact[_licence(instruction, flags)] = None
        return blurred(value, lanes)

    def _use(self, operand: Node, flags: Flags, senses_snan: bool = False) -> Node:
        """A float as one arithmetic use sees it."""
        if operand.type.kind != "float":
            return operand
        seen = nans.redrawn(operand) if senses_snan else operand.blind
        if below := self._flushable(operand):
            for sign in self._zero_signs(operand):
                seen = _or_flushed(seen, below, sign)
        return _or_other_zero(seen) if "nsz" in flags else seen

    def _zero_signs(self, operand: Node) -> list[int]:
        """What was denormal before an `fpext` is flushed in the mode of another format."""
        fmt = operand.type.format
        return [fmt.sign, 0] if operand.tiny and self._modes.positive_flushes else self._modes.zero_signs(fmt)

    def _flushable(self, operand: Node) -> int:
        """The magnitude below which an arithmetic use may read a zero."""
        fmt = operand.type.format
        return max(operand.tiny, fmt.min_normal) if fmt in self._modes.flushed_operands else operand.tiny

    def _extend(self, node: Node, operand: Node) -> None:
        """LLVM looks through `fpext` one use at a time: it flushes a stored `fpext x`, yet folds
        `fptrunc (fpext x)` to `x`. So each use decides for itself whether `x` was flushed."""
        node.product = operand.product
        if below := self._flushable(operand):
            node.tiny = int(arith.convert(operand.type.format, node.type.format, as_bits(below))[0])
            kept = exact(_FPEXT, node.type, operand.blind)
            node.seen_as(_either(node.blind, kept), Origin((operand,), computed=True))

    def _pass_on_tiny(self, op: Op, node: Node, passed: Node, operands: Sequence[Node]) -> None:
        """LLVM drops such an operation, or makes a negation of it, and then looks through the `fpext`."""
        node.tiny, kept = passed.tiny, exact(op, node.type, *(each.blind for each in operands))
        node.seen_as(_either(node.blind, kept), Origin(tuple(operands), computed=True))

    def _value(
        self, op: Op, result: Type, used: Sequence[Node], flags: Flags, predicate: str = "", field: int = 0
    ) -> Node:
        """The blind result of a math operation."""
        site = Site(tuple([operand.type for operand in used]), result, predicate, ieee=self._modes.ieee)
        is_float = result.kind == "float"
        may_flush = is_float and result.format in self._modes.flushed_results
        if op is _CANONICALIZE and self._modes.canonical_is_flushed(result.format):
            site = site._replace(rounding=_FLUSHING)

        def choices(reference: Bits, *bits: Bits) -> list[Bits]:
            others = [rule(site, *bits) for rule in op.also]
            if not is_float:
                return others
            fmt = result.format
            if others and np.count_nonzero(is_nan := fmt.is_nan(reference)):
                others = [np.where(is_nan & fmt.is_nan(x), reference, x) for x in others]
            if may_flush:
                flushed = [(each, fmt.flushed(each)) for each in (reference, *others)]
                # IEEE 754 lets a result count as tiny before it is rounded, even if it rounds to a normal.
                (edge,) = (fmt.absolute(reference) == fmt.min_normal).nonzero()
                if len(edge):
                    cut = op.compute[field](site._replace(rounding=_FLUSHING_EARLY), *[x[edge] for x in bits])
                    flushed.append((reference, reference.copy()))
                    flushed[-1][1][edge] = np.where(fmt.is_zero(cut), cut, reference[edge])
                for sign in self._modes.zero_signs(fmt):
                    others += [new if sign else np.where(new == old, old, 0) for old, new in flushed]
            return others

        rule = partial(_evaluate, op, field, site, flags)
        node = apply(result, rule, used, choices if op.also or may_flush else None)
        if result == HALF and any(self._modes.saturations):
            # The instruction then turns an overflow into the largest number. The constant folder does not.
            node = replaceable(node, result.format.is_inf, lambda infinity: infinity - 1)
        if is_float and "nsz" in flags:
            node = _or_other_zero(node)
        return _assuming_finite(flags, node, used)

    def _fusable(self, op: Op, separate: Node, operands: Sequence[Node], flags: Flags) -> Node:
        """`contract`: each addition decides for itself whether to fuse with a product, and with which."""
        type, value = separate.type, separate
        for side, operand in enumerate(operands):
            if not (product := operand.product):
                continue
            factor_flags = (*flags, "nsz") if product.nsz else flags
            factors = [self._use(factor, factor_flags) for factor in product[:2]]
            left, right = (each if each.type == type else exact(_FPEXT, type, each) for each in factors)
            addend = self._use(operands[1 - side], flags)
            if product.negated != (op is _FSUB and side == 1):
                left = exact(_FNEG, type, left)
            if op is _FSUB and side == 0:
                addend = exact(_FNEG, type, addend)
            value = _either(value, self._value(_FMA, type, [left, right, addend], flags))
            value.fusable = True
        return value

    def _with_nans(self, op: Op, value: Node, floats: Sequence[Node]) -> Node:
        if op is not _CANONICALIZE:
            negation = op is _FSUB and not np.count_nonzero(value.type.format.negated(floats[0].value.bits))
            return nans.computed(value, floats, self._draw, negation=negation)
        # LangRef lets the compiler drop a `canonicalize` whose result only arithmetic reads, so such a
        # reader may still see the denormal or, through the pool, the signalling NaN.
        node = nans.computed(value, floats, self._draw._replace(quiet_only=True))
        node.seen_as(_either(value, floats[0].blind), Origin(tuple(floats), computed=True))
        return node


def _licence(instruction: Instruction, flags: Flags) -> str:
    """What lets an operation's result stray."""
    words = [flag for flag in flags if flag in LOOSE_FLAGS]
    words = words or ["!fpmath" if instruction.accuracy else "contract"]
    return " ".join((instruction.op.name, *dict.fromkeys(words)))
