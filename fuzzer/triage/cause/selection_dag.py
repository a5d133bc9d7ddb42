"""The step of SelectionDAG that goes wrong: one combine, one node's legalisation, or one instruction."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property

import numpy as np

from fuzzer.devices.emulator import Step
from fuzzer.errors import Unsupported
from fuzzer.oracle import allowed_values
from fuzzer.oracle.lanes import UNSPECIFIED
from fuzzer.oracle.search import Observation, Search
from fuzzer.triage.cause.dag.lane import Lane
from fuzzer.triage.cause.dag.meanings import NAMES_IN_IR, type_named
from fuzzer.triage.cause.dag.path import along_path
from fuzzer.triage.cause.dag.reading import (
    BUILDING,
    COMBINE,
    DUMPS,
    PROMOTION,
    SELECTION,
    WITH_COMBINES,
    Dag,
    dags_in,
    selected_in,
)
from fuzzer.triage.cause.ir_terms import terms_of
from fuzzer.triage.cause.located import Located, counter, first_count
from fuzzer.triage.cause.subject import Reading, Subject, strictly
from fuzzer.triage.cause.terms import (
    CONSTANT,
    REGISTER,
    Rewrite,
    Term,
    prominent,
    replacement,
    rewrite_between,
    walk,
)

_ENCODING = re.compile(r"_(e32|e64|t16|fake16|pseudo|gfx\d+\w*|sdwa|dpp)(?=_|$)")
_SETS_MODE = re.compile("SETREG|DENORM_MODE")
_LOW_HALF = 0xFFFF
_MOST_BLOCKS = 12
"""A reduced case with more needs them for its masks and registers, of which a DAG says nothing."""


def stem(opcode: str) -> str:
    """What a machine instruction and its assembly have in common."""
    return _ENCODING.sub("", opcode.lower())


class SelectionDag:
    """It has `dags` if the toolchain prints them, the function has few blocks, and a result is wrong."""

    def __init__(self, subject: Subject) -> None:
        self._subject, self._spot = subject, subject.focus.symptom.spot
        has_dags = (
            self._spot and not subject.level.global_isel and len(subject.focus.kernel.blocks) <= _MOST_BLOCKS
        )
        self._log = subject.trace(WITH_COMBINES).log if has_dags else ""
        self.dags = dags_in(self._log)
        self._name = subject.selector

    def _path(self, dag: Dag) -> Term:
        return along_path(dag, self._lane(dag).holds)

    def _lane(self, dag: Dag, fill: int = 0, is_strict: bool = True) -> Lane:
        uses_float = not is_strict or bool(re.search(r"[ \d]f32", dag.text))
        return Lane(self._subject.focus, strictly(self._subject.optimized_kernel, uses_float), fill)

    def _reading(self, dag: Dag, is_strict: bool = True) -> Reading:
        assert self._spot
        try:
            if not (effects := self._path(dag)).operands:
                return Reading.ALLOWS
            lane = self._lane(dag, 0, is_strict)
            if self._subject.focus.symptom.kind == "inconsistent":
                return self._reading_together(lane, effects)
            results = [lane.stored(self._spot, effects)]
            results += [self._lane(dag, -1, is_strict).stored(self._spot, effects)] if lane.was_filled else []
        except Unsupported:
            return Reading.UNKNOWN
        allowed = [set(allowed_values(each, 0)) for each in results]
        if self._spot.seen[self._subject.level.name] in set.union(*allowed) or allowed[0] != allowed[-1]:
            return Reading.ALLOWS
        if any(each.value.tainted(UNSPECIFIED)[0] for each in results):
            return Reading.ALLOWS
        # One that cannot give a right result either has been misread, or is wrong in another way.
        return Reading.EXCLUDES if allowed[0] & set(self._spot.allowed()) else Reading.UNKNOWN

    def _reading_together(self, lane: Lane, effects: Term) -> Reading:
        """Of all the lane's stores, each of which is allowed by itself."""
        judgement, spot, observations = self._subject.focus.judgement, self._spot, []
        assert spot and judgement.expectation
        for store in judgement.expectation.stores:
            for column in np.flatnonzero(store.lanes == spot.lane):
                offset = int(store.offsets[column]) % judgement.expectation.buffers[store.buffer].shape[1]
                node = lane.stored(replace(spot, store=store, offset=offset), effects)
                seen = judgement.stored(store, self._subject.level.name)
                observations.append(Observation(node, seen[[column]], store.kept[[column]]))
        return (
            Reading.EXCLUDES
            if np.any(Search(np.zeros(1, np.intp)).contradicted(observations))
            else Reading.ALLOWS
        )

    @cached_property
    def first_wrong(self) -> int:
        """The position of the DAG after the last that is known to be right."""
        backwards = range(len(self.dags), 0, -1)
        return next((at for at in backwards if self._reading(self.dags[at - 1]) is Reading.EXCLUDES), 0)

    def before_selection(self) -> Located | None:
        dag = self.dags[self.first_wrong]
        checked = self._reading(dag) is Reading.ALLOWS
        if len(dag.blocks) > 1 and not checked:
            return None
        if dag.step == BUILDING:
            rewrite = self._building(dag) if checked else None
            return Located(self._name, BUILDING, rewrite, True) if rewrite else None
        before = self.dags[self.first_wrong - 1]
        if dag.step == COMBINE and (found := self._combine(before, dag)):
            return found
        step = "legalisation" if dag.step == COMBINE else dag.step
        # If the wider reading allowed it before, all that went wrong is that `float` came in.
        if checked and self._reading(before, is_strict=False) is Reading.ALLOWS:
            step = PROMOTION
        return Located(self._name, step, self._legalisation(before, dag), checked)

    def _building(self, dag: Dag) -> Rewrite | None:
        effects = terms_of(self._subject.optimized_kernel, self._subject.optimized)
        given = walk((each.operands[0] for each in effects.operands), lambda each: each.computes)
        sides = given, self._operations(dag)
        before, after = ([each for each in side if not each.moves and each.op != "phi"] for side in sides)
        found = replacement(before, after, "dag", _name_in_ir) or replacement(before, after, "dag", _test)
        # The blocks that the lane does not visit have no nodes here either.
        return found if found and (found.added or len(dag.blocks) == 1) else None

    def _combine(self, start: Dag, end: Dag) -> Located | None:
        """None if it goes wrong with no combine at all: the combiner also legalises what it meets."""
        position = self.first_wrong

        @cache
        def after(combines: int) -> Dag:
            dags = dags_in(self._subject.trace(DUMPS, counter("dagcombine", combines)).log)
            if position >= len(dags) or dags[position].block != end.block:
                return start
            return end._replace(blocks={**end.blocks, end.block: dags[position].blocks[end.block]})

        count = first_count(
            start.combines, end.combines, lambda n: self._reading(after(n)) is not Reading.EXCLUDES
        )
        if count == start.combines:
            return None
        rewrite = rewrite_between(after(count - 1).effects, after(count).effects, "dag")
        return Located(self._name, COMBINE, rewrite, self._reading(after(count)) is Reading.ALLOWS)

    def _operations(self, dag: Dag) -> list[Term]:
        """Those that the wrong bits are made by, operands first."""
        stores = [each for each in dag.effects.operands if each.op == "store"]
        with suppress(Unsupported):
            stores = list((effects := self._path(dag)).operands)
            if self._spot and self._subject.focus.symptom.kind != "inconsistent":
                stores = self._lane(dag).stores_to(self._spot, effects)
        values = [each.operands[0] for each in stores]
        passed = (each for each in walk(values, lambda each: each.op != "load") if each.op == REGISTER)
        return walk([*(each.operands[0] for each in passed), *values], lambda each: each.computes)

    def _legalisation(self, before: Dag, after: Dag) -> Rewrite | None:
        """A legaliser replaces many nodes at once. The first whose value no new node has is to blame."""
        old, new = self._operations(before), self._operations(after)
        replaced = prominent([each for each in old if each.name not in {term.name for term in new}])
        added = [each for each in new if each.name not in {term.name for term in old}]
        # What is made of constants alone may be folded, and then leaves no node.
        suspects = [each for each in replaced if any(o.op != CONSTANT for o in each.operands)] or replaced
        if not suspects:
            return None
        was, now = self._lane(before), self._lane(after)
        made = [values for each in added for values in _allowed(now, each) if values]

        def survives(node: Term) -> bool:
            """A promoted value lies in the low bits of a wider one."""
            own = [set(values) for values in _allowed(was, node) if values]
            ones = type_named(node.type).scalar.ones if own else 0
            return all(any({bits & ones for bits in each} <= values for each in made) for values in own)

        culprit = next((each for each in suspects[:-1] if not survives(each)), suspects[-1])
        return Rewrite("dag", culprit, [culprit], added=added)

    def selection(self, steps: Sequence[Step]) -> Located | None:
        """The first node whose instruction gave a value that the node does not allow. `steps` are the
        emulator's, of code that no later pass has rewritten."""
        if _SETS_MODE.search(self.dags[-1].text):
            return None  # an instruction may then be right, and run in the wrong mode
        selected, lane, filled = (
            selected_in(self._log),
            self._lane(self.dags[-1]),
            self._lane(self.dags[-1], -1),
        )
        roots = [each for each in self._operations(self.dags[-1]) if each.name in selected]
        opcodes = {each.name: _opcode(selected[each.name]) for each in roots}
        copies = (
            each for each in roots if opcodes[each.name] == "copy" and _differs_from_operand(lane, each)
        )
        wrong = list(copies)
        # The instructions that take an argument apart have nodes too, though none that computes.
        unpacking = [each for each in walk(roots) if each.name in selected and not each.computes]
        for step in steps:
            alike = [each for each in roots if opcodes[each.name] == stem(step.mnemonic)]
            others = [
                e for e in unpacking if _opcode(selected[e.name]) == stem(step.mnemonic) and _allowed(lane, e)
            ]
            if not any(_allows(lane, filled, each, step) for each in (*alike, *others)):
                own = [each for each in steps if each.mnemonic == step.mnemonic]
                unmet = [node for node in alike if not any(_allows(lane, filled, node, each) for each in own)]
                wrong += unmet or alike[own.index(step) :][:1] or alike[-1:]
        # Each result may by chance be what another node of its sort should give. The stored one must be met.
        for stored in [each for each in roots if opcodes[each.name] and not wrong][-1:]:
            # A scalar instruction may since have moved to the vector unit.
            own = [each for each in steps if stem(each.mnemonic)[1:] == opcodes[stored.name][1:]]
            wrong += [stored] if own and not any(_allows(lane, filled, stored, each) for each in own) else []
        # Where an operand has several values, a copy of it may be wrong only for some.
        doubtful = [
            each for each in roots if opcodes[each.name] == "copy" and _may_differ_from_operand(lane, each)
        ]
        wrong = wrong or doubtful
        if wrong and lane.met_unknown_node:
            return None  # what reads that node was not checked, and may have gone wrong first
        suspects = wrong or prominent(roots)
        if not wrong and len({(each.op, opcodes[each.name]) for each in suspects}) != 1:
            return None
        readers = (each for each in roots if wrong and opcodes[each.name] == opcodes[suspects[0].name])
        below = (each for reader in readers for each in reader.operands)
        culprit = next((each for each in below if each in doubtful), suspects[0])
        if (
            culprit.op == "select"
            and (condition := culprit.operands[0]) in roots
            and _is_open(lane, condition)
        ):
            # Each operand is right by itself, but the comparison saw another value than the select moved.
            culprit, wrong = condition, []
        covered = walk(
            [culprit], lambda each: each is culprit or (each.computes and each.name not in selected)
        )
        # Across blocks an operand is as often what is wrong, through a mask or a spill.
        own = [each for each in steps if stem(each.mnemonic) == opcodes[culprit.name]]
        is_sure = wrong and (opcodes[culprit.name] == "copy" or _was_given(lane, covered, own))
        if len(self.dags[-1].blocks) > 1 and not is_sure:
            return None
        added = [Term(_opcode([line]), "", text=line) for line in selected[culprit.name]]
        rewrite = Rewrite("dag", culprit, covered, None, added, opcodes[culprit.name] or "instructions")
        return Located(self._name, SELECTION, rewrite, checked=bool(wrong))


def _name_in_ir(term: Term) -> str:
    return NAMES_IN_IR.get(term.op, term.op)


def _test(term: Term) -> str:
    """The predicate of a comparison, which may be all that has changed."""
    return term.detail.partition(" ")[0] if term.op in ("fcmp", "setcc") else ""


def _opcode(lines: Sequence[str]) -> str:
    """Of the last machine node."""
    return stem(lines[-1].split()[3].partition("<")[0]) if lines else ""


def _allowed(lane: Lane, term: Term) -> list[list[int]]:
    try:
        return lane.allowed(term)
    except Unsupported:
        return []


def _is_open(lane: Lane, node: Term) -> bool:
    return any(len(each) > 1 for each in _allowed(lane, node))


def _beside_operand(lane: Lane, node: Term) -> list[tuple[set[int], set[int]]]:
    """For each element, what the node allows and what its operand does."""
    if not node.operands or node.type != node.operands[0].type:
        return []
    pairs = zip(_allowed(lane, node), _allowed(lane, node.operands[0]), strict=False)
    return [(set(own), set(given)) for own, given in pairs if own and given]


def _differs_from_operand(lane: Lane, node: Term) -> bool:
    return any(own.isdisjoint(given) for own, given in _beside_operand(lane, node))


def _may_differ_from_operand(lane: Lane, node: Term) -> bool:
    return any(given - own for own, given in _beside_operand(lane, node))


def _was_given(lane: Lane, covered: Sequence[Term], steps: Sequence[Step]) -> bool:
    """Whether the steps read a right value of each operand of the nodes that they were selected for."""
    read = {each.bits & _LOW_HALF for step in steps for each in step.inputs}
    operands = (
        each for node in covered for each in node.operands if each not in covered and each.op != CONSTANT
    )
    return bool(steps) and all(
        any(bits & _LOW_HALF in read for values in _allowed(lane, each) for bits in values)
        for each in operands
    )


def _allows(lane: Lane, filled: Lane, node: Term, step: Step) -> bool:
    """A step shows only the halves or words of its result that matter, and may show a condition beside it."""
    elements = _allowed(lane, node)
    if not elements or not all(elements) or not step.outputs:
        return True
    width, output = type_named(node.type).scalar.width, max(step.outputs, key=lambda each: each.width)
    size = min(width, output.width)

    def pieces(bits: int, whole: int) -> set[int]:
        return {bits >> shift & (1 << size) - 1 for shift in range(0, whole, size)}

    allowed = {piece for values in elements for bits in values for piece in pieces(bits, width)}
    outputs = (each for each in step.outputs if each.width == output.width)
    is_whole = output.width == width * len(elements) and elements == _allowed(filled, node)
    found = (pieces(each.bits, each.width) for each in outputs)
    return all(each <= allowed if is_whole else each & allowed for each in found)
