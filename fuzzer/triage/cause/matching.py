"""Recognising a repeat: holding a symptom against the patterns of known bugs.

A failing lane is a repeat if a pattern's tree occurs in the store's expression and that lane's values fit it.
Other failing lanes of the same store are still suspects, so a known bug does not hide a new one.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce

import numpy as np

from fuzzer.floats import Mask, as_bits
from fuzzer.ir.model import Const, Instruction, Value, name_of
from fuzzer.ir.op import Role
from fuzzer.judge import Verdict
from fuzzer.triage.cause.crashes import may_be_one_crash, stack_of
from fuzzer.triage.cause.patterns import (
    ANY,
    ANY_MATH,
    DENORMAL,
    NAN,
    SNAN,
    ZERO,
    Pattern,
    Tree,
    damage_of,
    describe,
    ingredients_of,
    kernel_wide,
    operands_of,
    symptom_signature,
)
from fuzzer.triage.draft import is_operation, operations_behind
from fuzzer.triage.focus import Focus
from fuzzer.triage.shape import (
    circumstances_of,
    family,
    is_plumbing,
    modes,
)

_ORDERED = ("fsub", "fdiv", "copysign", "ldexp")


class Matcher:
    """Matches patterns against one symptom's store, in all its failing lanes at once."""

    def __init__(self, focus: Focus) -> None:
        self._focus, self._kernel, symptom = focus, focus.kernel, focus.symptom
        self.lanes = symptom.lanes if symptom.lanes is not None else np.zeros(1, np.intp)
        self._none: Mask = np.zeros(len(self.lanes), np.bool_)
        self._modes = kernel_wide(self._kernel)
        self._by_family: dict[str, list[Instruction]] = {}
        self._names = set[str]()
        if symptom.spot and focus.store:
            kernel = self._kernel
            self._names = names = kernel.slice(
                focus.store.stored_uses, lambda each: is_operation(each) and not each.fetches
            )
            if any(each.op.name == "phi" for each in kernel.defining(names)):
                names |= kernel.slice(self._conditions(names), is_operation)
            for each in filter(is_operation, kernel.defining(sorted(names))):
                self._by_family.setdefault(family(each), []).append(each)
            for each in operations_behind(kernel, focus.store) if kernel.cooperates else ():
                self._by_family.setdefault(family(each), [])

    def _conditions(self, names: set[str]) -> Iterator[str]:
        """What the branches just before these values' phis test."""
        arms = {label for each in self._kernel.defining(names) for label in each.labels}
        for block in self._kernel.blocks:
            if len(block.successors) > 1 and arms.intersection((block.label, *block.successors)):
                yield from block.instructions[-1].uses

    def candidates(self, patterns: Sequence[Pattern]) -> list[Pattern]:
        """A quick look, which most patterns fail."""
        present, verdict = frozenset(self._by_family), self._focus.symptom.verdict
        return [
            each
            for each in patterns
            if each.verdict is verdict
            and (each.tree.families <= present if each.tree else not each.is_about_another_store)
        ]

    def explained_by(self, pattern: Pattern) -> Mask:
        symptom = self._focus.symptom
        if pattern.tree is None:
            fits = pattern.signature in (symptom_signature(symptom), symptom.breach and symptom.breach.rule)
            if fits and symptom.verdict is Verdict.CRASH:
                fits = may_be_one_crash(pattern.signature, pattern.stack, stack_of(self._focus))
            return ~self._none if fits else self._none
        if not (pattern.levels.issuperset(symptom.levels) and pattern.modes <= self._modes):
            return self._none
        if not pattern.tree.family:
            said = (circumstances_of(self._kernel, name) for name in self._names)
            return ~self._none if any(pattern.tree.details <= each for each in said) else self._none
        roots = self._by_family.get(pattern.tree.family, ())
        return reduce(np.logical_or, (self._match(pattern.tree, each.ref) for each in roots), self._none)

    def _match(self, tree: Tree, value: Value, depth: int = 0) -> Mask:
        each = self._kernel.definitions.get(name_of(value))
        if not tree.family:
            fits = not tree.constant or self._focus.is_constant(value)
            if tree.details:
                inputs = self._kernel.slice([name_of(value)], is_plumbing)
                fits = any(tree.details <= circumstances_of(self._kernel, name) for name in inputs)
            return self._in_classes(tree, value) if fits else self._none
        if each is None or not is_operation(each):
            return self._none
        if tree.family == ANY_MATH and each.op.role is Role.MATH:
            return self._in_classes(tree, value)
        name, types, details = describe(each)
        if (name, types) != (tree.family, tree.type) or not tree.details <= details:
            if not is_plumbing(each) or depth > 4:
                return self._none
            return reduce(np.logical_or, (self._match(tree, operand, depth + 1) for operand in each.operands))
        actual, result = operands_of(each), self._in_classes(tree, value)
        for position, wanted in enumerate(tree.operands):
            options = actual[position : position + 1] if name in _ORDERED else actual
            result = result & reduce(
                np.logical_or, (self._match(wanted, each) for each in options), self._none
            )
        return result

    def _in_classes(self, tree: Tree, value: Value) -> Mask:
        if tree.classes == ANY or not value.type.is_float:
            return ~self._none if tree.classes == ANY else self._none
        expectation, fmt = self._focus.judgement.expectation, value.type.format
        if isinstance(value, Const) or not expectation or value.name not in expectation.values:
            columns = [as_bits(bits) for bits in self._focus.bits(value)]
        else:
            columns = [node.value.bits[self.lanes] for node in expectation.values[value.name]]
        classes = self._alike(tree.classes, value)
        return reduce(np.logical_or, (fmt.classify(bits) & classes > 0 for bits in columns), self._none)

    def _alike(self, classes: int, value: Value) -> int:
        """The oracle's reference value is one of several: math may pass an sNaN on, or flush a denormal."""
        each = self._kernel.definitions.get(name_of(value))
        if classes == SNAN and "no-ieee" in self._modes and each and each.op.role is Role.MATH:
            return NAN
        return classes | DENORMAL if classes == ZERO and "flush" in self._modes else classes


def recognise(
    focus: Focus, patterns: Sequence[Pattern], holds: Callable[[Pattern], bool] = lambda _: True
) -> tuple[set[str], int | None]:
    """The findings that explain some failing lanes, and a lane that none explains, if there is one. A
    pattern that matches counts only if it `holds` for the toolchain."""
    matcher, found = Matcher(focus), set()
    open_ = np.ones(len(matcher.lanes), np.bool_)
    candidates = matcher.candidates(patterns)
    if focus.symptom.verdict is Verdict.CRASH:
        # One assertion may catch several bugs.
        present = ingredients_of(focus.kernel)
        candidates.sort(key=lambda each: not each.needs <= present)
    for pattern in candidates:
        explained = matcher.explained_by(pattern)
        if (explained & open_).any() and holds(pattern):
            found.add(pattern.finding)
            open_ &= ~explained
            if not open_.any():
                return found, None
    return found, int(matcher.lanes[open_.argmax()])


def recognise_damage(
    focus: Focus, patterns: Sequence[Pattern], holds: Callable[[Pattern], bool] = lambda _: True
) -> set[str]:
    """The findings that explain a store which is known not to fail alone."""
    damage = damage_of(focus)
    alike = (each for each in patterns if damage and each.damage == damage)
    return {
        each.finding
        for each in alike
        if each.levels.issuperset(focus.symptom.levels) and each.modes <= modes(focus.kernel) and holds(each)
    }
