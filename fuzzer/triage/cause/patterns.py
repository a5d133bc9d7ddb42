"""What a reduced case teaches about its bug, so that a repeat need not be reduced.

A pattern is that case as a tree of operations, with the classes of value that its leaves need.

A bug that needs a second store has no tree, since any value will do. Its pattern is the damage: which bits
of which type it flips. Where the second store has operations of its own, those are the culprit.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from fuzzer.devices.audit.breach import HAZARD
from fuzzer.floats import as_bits
from fuzzer.ir.model import Const, Function, Instruction, Value, name_of
from fuzzer.ir.ops import COOPERATIVE, CROSS_LANE
from fuzzer.judge import Judgement, Symptom, Verdict
from fuzzer.oracle.lanes import UNSAFE
from fuzzer.triage.cause.crashes import is_bare, stack_of
from fuzzer.triage.draft import is_operation, operations, operations_behind, stores
from fuzzer.triage.focus import Focus
from fuzzer.triage.reduce.problem import crash_signature, is_stand_in_math
from fuzzer.triage.shape import (
    FIXED_GROUP,
    circumstances,
    circumstances_of,
    family,
    is_negation,
    is_plumbing,
    modes,
    needs_denormal_result,
    significant,
    type_names,
)

ANY_MATH = "math"
_MOST_OPERATIONS = 12
# Masks of `Format.classify`.
SNAN, NAN, INF, ZERO, DENORMAL, ANY = 0x001, 0x003, 0x204, 0x060, 0x090, 0x3FF


@dataclass(frozen=True)
class Tree:
    """An operation with its operands or, where `family` is empty, a leaf."""

    family: str = ""
    type: str = ""
    details: frozenset[str] = frozenset()
    operands: tuple["Tree", ...] = ()
    classes: int = ANY
    constant: bool = False

    @cached_property
    def families(self) -> frozenset[str]:
        """Those that an expression must hold to match it."""
        if self.family in ("", ANY_MATH):
            return frozenset()
        return frozenset({self.family}).union(*(each.families for each in self.operands))

    @property
    def circumstances(self) -> frozenset[str]:
        """Those of its leaves, whose `details` they are."""
        if not self.family:
            return self.details
        return frozenset[str]().union(*(each.circumstances for each in self.operands))


@dataclass(frozen=True)
class Pattern:
    finding: str
    verdict: Verdict
    levels: frozenset[str]
    modes: frozenset[str] = frozenset()
    tree: Tree | None = None
    signature: str = ""
    """Of a crash or a breach."""
    needs: frozenset[tuple[str, str]] = frozenset()
    """The `ingredients` of a crash."""
    stack: tuple[str, ...] = ()
    """Where it was, as far as `stack_of` could say."""
    damage: str = ""
    """Of a store that fails only beside another."""
    culprit: frozenset[tuple[str, str]] = frozenset()
    """The `ingredients` of that other, if the damage is done to whatever comes after it."""
    spoiler: str = ""
    """The family of an operation that, where it should only give poison, writes to some other place."""

    @property
    def is_about_another_store(self) -> bool:
        return bool(self.damage or self.culprit or self.spoiler)


def operands_of(each: Instruction) -> Sequence[Value]:
    return each.operands[1:] if is_negation(each) else each.operands


def describe(each: Instruction) -> tuple[str, str, frozenset[str]]:
    first, result, *vector = type_names(each)
    return family(each), f"{first} {result}", frozenset((*each.flags, each.predicate, *vector)) - {""}


def ingredients(found: Iterable[Instruction]) -> frozenset[tuple[str, str]]:
    """Each operation's family and types."""
    return frozenset(describe(each)[:2] for each in found)


def _ranges(kernel: Function, names: Collection[str]) -> frozenset[tuple[str, str]]:
    """An input with a range is an ingredient of its own, since it needs no operation to matter."""
    inputs = [(each.ref, each.promises, "argument") for each in kernel.params]
    inputs += [(each.ref, each.promises, "load") for each in kernel.instructions if each.op.name == "load"]
    return frozenset(
        ("range", "vector" if ref.type.count else f"{ref.type} {sort}")
        for ref, promises, sort in inputs
        if promises.ranges and ref.name in names
    )


def ingredients_behind(kernel: Function, store: Instruction) -> frozenset[tuple[str, str]]:
    names = kernel.slice(store.stored_uses, is_operation)
    return ingredients(filter(is_operation, kernel.defining(names))) | _ranges(kernel, names)


def ingredients_of(kernel: Function) -> frozenset[tuple[str, str]]:
    return ingredients(significant(kernel)) | _ranges(kernel, kernel.used)


def poison_makers(judgement: Judgement, name: str) -> list[Instruction]:
    """The operations of that family which give nothing but poison in some lane, by a computed operand."""
    values = judgement.expectation.values if judgement.expectation else {}

    def makes_poison(each: Instruction) -> bool:
        lanes = [node.value.tainted(UNSAFE) for node in values.get(each.name, ())]
        return bool(lanes and np.all(lanes, axis=0).any())

    own = (each for each in operations(judgement.case.kernel) if family(each) == name)
    return [each for each in own if not isinstance(each.operands[-1], Const) and makes_poison(each)]


def _culprit(focus: Focus) -> frozenset[tuple[str, str]]:
    """Of two stores the earlier, if it is not the one that fails and shares no operation with it."""
    kernel, (first, *later) = focus.kernel, stores(focus.kernel)
    if len(later) > 1 or first is focus.store or len(kernel.blocks) > 1:
        return frozenset()
    own, other = (operations_behind(kernel, each) for each in (first, *later))
    needed = [each for each in own if not is_plumbing(each)]
    return frozenset() if any(each in other for each in needed) else ingredients(needed)


def learn(finding: str, focus: Focus) -> Pattern | None:
    """None for a case that no tree describes well enough to excuse others."""
    symptom, kernel = focus.symptom, focus.kernel
    levels = frozenset(
        level for each in focus.judgement.symptoms for level in each.levels if each.verdict is symptom.verdict
    )
    if symptom.verdict is Verdict.CRASH:
        signature, stack = crash_signature(symptom.message), stack_of(focus)
        needs = _ranges(kernel, kernel.used) or ingredients_of(kernel)
        crash = Pattern(finding, symptom.verdict, levels, signature=signature, needs=needs, stack=stack)
        return None if is_bare(signature) and not stack else crash
    if symptom.breach:
        # A hazard that a compiler misses in straight code, it misses between any instructions of its row.
        is_whole_row = symptom.breach.kind == HAZARD and len(kernel.blocks) == 1
        signature = symptom.breach.rule if is_whole_row else symptom_signature(symptom)
        return Pattern(finding, symptom.verdict, levels, signature=signature)
    if symptom.kind in ("fault", "stray-store") and len(only := operations(kernel)) == 1:
        spoils = not kernel.cooperates and poison_makers(focus.judgement, family(only[0]))
        return Pattern(finding, symptom.verdict, levels, spoiler=family(only[0])) if spoils else None
    if not symptom.spot or not focus.store or len(operations(kernel)) > _MOST_OPERATIONS:
        return None
    if kernel.cooperates and not _only_reads_other_lanes(kernel):
        return None
    if len(stores(kernel)) > 1:
        if circumstances(kernel):
            return None
        damage, culprit = damage_of(focus), _culprit(focus)
        found = Pattern(finding, symptom.verdict, levels, modes(kernel), damage=damage, culprit=culprit)
        return found if damage or culprit else None
    tree = _tree(focus, focus.store.stored, frozenset())
    if tree.family == ANY_MATH and tree.operands[0].family:
        tree = tree.operands[0]
    elif needs_denormal_result(focus):
        tree = replace(tree, classes=DENORMAL)
    if set(circumstances(kernel)) - kernel_wide(kernel) - tree.circumstances:
        return None  # it would excuse the same operations without them
    if len(tree.circumstances) > 1 and len(significant(kernel)) <= 1:
        tree = Tree(details=tree.circumstances)  # it is the input that is wrong, whatever reads it
    is_telling = tree.family or len(tree.details) > 1
    return Pattern(finding, symptom.verdict, levels, kernel_wide(kernel), tree) if is_telling else None


def _only_reads_other_lanes(kernel: Function) -> bool:
    """Whether its one result holds all that its lanes do together."""
    together = [each for each in kernel.instructions if each.op in COOPERATIVE or each.ordering]
    is_straight = len(kernel.blocks) == len(stores(kernel)) == 1
    return is_straight and not kernel.used_globals and all(each.op in CROSS_LANE for each in together)


def kernel_wide(kernel: Function) -> frozenset[str]:
    """What holds for all of its expressions."""
    return modes(kernel) | ({FIXED_GROUP} if kernel.block else set())


def symptom_signature(symptom: Symptom) -> str:
    if not (breach := symptom.breach):
        return crash_signature(symptom.message)
    return " ".join((breach.rule, *(each.text.split()[0] for each in (breach.first, breach.second) if each)))


def damage_of(focus: Focus) -> str:
    """A miscompiled store's type, its kind and the bits that are flipped, if every failing lane agrees."""
    symptom = focus.symptom
    if not focus.judgement.expectation or symptom.lanes is None or not symptom.spot:
        return ""
    if symptom.verdict is not Verdict.MISCOMPILE:
        return ""
    store = symptom.spot.store
    flipped = focus.judgement.stored(store, symptom.levels[0]) ^ store.node.value.bits[store.lanes]
    first, *others = set(flipped[store.lanes.searchsorted(symptom.lanes)].tolist())
    return "" if others else f"{store.node.type.text} {symptom.kind} {first:#x}"


def _tree(focus: Focus, value: Value, above: frozenset[str]) -> Tree:
    each = None if name_of(value) in above else focus.kernel.definitions.get(name_of(value))
    if each is None or not is_operation(each):
        said = circumstances_of(focus.kernel, name_of(value))
        return Tree(details=said, classes=_classes(focus, value), constant=isinstance(value, Const))
    operands = tuple(_tree(focus, operand, above | {each.name}) for operand in operands_of(each))
    if above and _is_any_condition(focus, each, operands):
        return Tree()
    if each.op in CROSS_LANE:
        operands = tuple(map(_with_any_values, operands))
    if is_stand_in_math(focus.case, each):
        return Tree(ANY_MATH, operands=operands[:1], classes=_classes(focus, each.ref))
    inner = [operand for operand in operands if operand.family]
    if is_plumbing(each) and len(inner) == 1:
        return inner[0]
    return Tree(*describe(each), operands)


def _is_any_condition(focus: Focus, each: Instruction, operands: Sequence[Tree]) -> bool:
    """A vector of conditions cannot be an input, so a comparison of inputs that nothing else reads stays."""
    is_read_once = all(
        sum(name in other.uses for other in focus.kernel.instructions) == 1 for name in each.uses
    )
    is_of_vectors = each.op.form == "compare" and bool(each.type.count)
    return is_of_vectors and is_read_once and all(operand == Tree() for operand in operands)


def _with_any_values(tree: Tree) -> Tree:
    """Those that matter are another lane's."""
    return replace(tree, classes=ANY, operands=tuple(map(_with_any_values, tree.operands)))


def _classes(focus: Focus, value: Value) -> int:
    """The reducer has made every value one that could be, so a special one is needed."""
    if not value.type.is_float:
        return ANY
    found = int(np.bitwise_or.reduce(value.type.format.classify(as_bits(focus.bits(value)))))
    if found & ZERO and isinstance(value, Const):
        return found
    return next((group for group in (SNAN, NAN, DENORMAL, INF, ZERO) if found & group), ANY)
