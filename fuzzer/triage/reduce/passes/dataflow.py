"""Passes that remove operations."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count, pairwise

from fuzzer.ir.builder import Builder
from fuzzer.ir.model import Const, Function, Instruction, Param, Value, instruction
from fuzzer.ir.op import Role
from fuzzer.ir.promises import NO_PROMISES
from fuzzer.ir.types import Type
from fuzzer.triage.draft import Draft, is_operation, operations, stores
from fuzzer.triage.focus import Focus
from fuzzer.triage.reduce.passes.memory import store_instead
from fuzzer.triage.reduce.problem import Problem


def _weights(kernel: Function) -> dict[str, int]:
    """How many operations each value is computed from, itself included."""
    sets: dict[str, int] = {}
    for index, each in enumerate(operations(kernel)):
        sets[each.name] = 1 << index
        for name in each.uses:
            sets[each.name] |= sets.get(name, 0)
    return {name: bits.bit_count() for name, bits in sets.items()}


def _heaviest_first(focus: Focus) -> list[Instruction]:
    weights = _weights(focus.kernel)
    return sorted(operations(focus.kernel), key=lambda each: -weights[each.name])


def _spine(focus: Focus) -> list[Instruction]:
    """From the stored value down, always into the operand with the most behind it."""
    weights, path = _weights(focus.kernel), list[Instruction]()
    names, above = focus.store.stored_uses if focus.store else [], float("inf")
    while names := [name for name in names if weights.get(name, above) < above]:
        path.append(focus.kernel.definitions[max(names, key=weights.__getitem__)])
        names, above = path[-1].uses, weights[path[-1].name]
    return path


def _hoisted(focus: Focus, each: Instruction) -> Draft | None:
    return store_instead(focus, focus.draft(), each.ref)


def climb_spine(problem: Problem) -> None:
    """Store an earlier value instead. What follows a wrong value is wrong too, so bisection finds the
    first one in a long chain."""
    step = len(_spine(problem.best)) // 2
    while step:
        spine = _spine(problem.best)
        if step >= len(spine) or not problem.attempt(_hoisted(problem.best, spine[step])):
            step //= 2


def store_earlier_values(problem: Problem) -> None:
    problem.each(lambda focus: _heaviest_first(focus)[:24], _hoisted)


def _cut(focus: Focus, chunk: Sequence[Instruction]) -> Draft:
    draft = focus.draft()
    return draft.substitute({each.name: focus.stand_in(draft, each.ref) for each in chunk})


def cut_side_branches(problem: Problem) -> None:
    """Replace what feeds a long chain by inputs, many at a time."""

    def sides(focus: Focus) -> list[Instruction]:
        spine = {each.name: each for each in _spine(focus)}
        names = dict.fromkeys(name for each in spine.values() for name in each.uses if name not in spine)
        return list(filter(is_operation, focus.kernel.defining(names))) if len(spine) > 8 else []

    problem.chunks(sides, _cut)


def shorten_spine(problem: Problem) -> None:
    """Skip stretches of a long chain whose last step the goal's kind depends on."""

    def links(focus: Focus) -> list[tuple[Instruction, Instruction]]:
        spine = _spine(focus)
        return [(a, b) for a, b in pairwise(spine) if a.type == b.type] if len(spine) > 8 else []

    problem.chunks(links, lambda focus, chunk: focus.draft().substitute({a.name: b.ref for a, b in chunk}))


def cut_operations(problem: Problem) -> None:
    """Replace an operation by an input, or a constant, with the value that it had."""

    def candidates(focus: Focus) -> list[Instruction]:
        found = _heaviest_first(focus)
        return found[1:] if len(stores(focus.kernel)) == 1 else found

    problem.each(candidates, lambda focus, each: _cut(focus, [each]))


def fold_operations(problem: Problem) -> None:
    """Replace an operation by a constant, for a bug that needs one where the optimiser had made it."""

    def fold(focus: Focus, each: Instruction) -> Draft:
        return focus.draft().substitute({each.name: Const(each.type, tuple(focus.bits(each.ref)))})

    problem.each(lambda focus: _heaviest_first(focus)[1:24], fold)


def bypass_operations(problem: Problem) -> None:
    """Replace an operation by one of its operands, or by one of theirs."""

    def shortcuts(focus: Focus) -> list[tuple[str, Value]]:
        found: list[tuple[str, Value]] = []
        for each in _heaviest_first(focus):
            parents = focus.kernel.defining(each.uses)
            retyped = (o for parent in parents if parent.type != each.type for o in parent.operands)
            found += [
                (each.name, o) for o in dict.fromkeys((*each.operands, *retyped)) if o.type == each.type
            ]
        return found

    problem.each(shortcuts, lambda focus, shortcut: focus.draft().substitute(dict([shortcut])))


def _one(draft: Draft, type: Type) -> Value:
    return draft.input(type, [type.format.one] * len(type.scalars))


def _store_product(focus: Focus, value: Value) -> Draft | None:
    draft = focus.draft()
    b = Builder(draft.names)
    return store_instead(focus, draft, b.apply("fmul", value, _one(draft, value.type), name="any"), *b.body)


def any_math_will_do(problem: Problem) -> None:
    """Replace a math operation by a multiplication by one. A bug that only needs some such operation
    before or after it then has one shape, whichever it was found with."""

    def as_source(focus: Focus, each: Instruction) -> Draft:
        draft = focus.draft()
        factors = focus.stand_in(draft, each.ref), _one(draft, each.type)
        draft.replace(each, instruction(each.name, "fmul", each.type, *factors))
        return draft

    def floats(focus: Focus) -> list[Instruction]:
        return [each for each in _heaviest_first(focus)[1:] if each.type.is_float]

    problem.each(floats, lambda focus, each: _store_product(focus, each.ref))
    problem.each(lambda focus: [each for each in floats(focus) if each.op.role is Role.MATH], as_source)


def any_math_is_wrong(problem: Problem) -> None:
    """Multiply an input by one and do nothing else, for a bug in all arithmetic on such values."""

    def leaves(focus: Focus) -> list[Value]:
        found = (operand for each in operations(focus.kernel) for operand in each.operands)
        computed = {each.ref for each in operations(focus.kernel)}
        return [each for each in dict.fromkeys(found) if each.type.is_float and each not in computed]

    problem.each(leaves, _store_product)


def strip_details(problem: Problem) -> None:
    """Flags, alignments, `!fpmath`, attributes and promises."""

    def details(focus: Focus) -> list[tuple[object, str]]:
        kernel = focus.kernel
        found: list[tuple[object, str]] = [("function", key) for key in kernel.attributes]
        found += [(param, word) for param in kernel.params for word in param.attributes]
        found += [(param, "promises") for param in kernel.params if any(param.promises)]
        if kernel.block:
            found.append(("function", "block"))
        for index, each in enumerate(kernel.instructions):
            if any(each.promises):
                found.append((index, "promises"))
            found += [(index, flag) for flag in each.flags]
            if each.align or each.accuracy:
                found.append((index, "align"))
        return found

    def strip(focus: Focus, chunk: Sequence[tuple[object, str]]) -> Draft:
        gone, index = set(chunk), count()

        def plain(each: Instruction) -> list[Instruction]:
            at = next(index)
            each = replace(each, align=0, accuracy=0.0) if (at, "align") in gone else each
            each = replace(each, promises=NO_PROMISES) if (at, "promises") in gone else each
            return [replace(each, flags=tuple(flag for flag in each.flags if (at, flag) not in gone))]

        def plain_param(param: Param) -> Param:
            words = tuple(word for word in param.attributes if (param, word) not in gone)
            promises = NO_PROMISES if (param, "promises") in gone else param.promises
            return replace(param, attributes=words, promises=promises)

        kernel = focus.kernel.rewritten(plain)
        attributes = {key: value for key, value in kernel.attributes.items() if ("function", key) not in gone}
        block = None if ("function", "block") in gone else kernel.block
        params = tuple(map(plain_param, kernel.params))
        return focus.draft(replace(kernel, attributes=attributes, params=params, block=block))

    problem.chunks(details, strip)
