"""Which bug a symptom is. Two symptoms are one finding when their reduced cases get the same id."""

import hashlib
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from fuzzer.errors import FuzzError
from fuzzer.ir.case import Case
from fuzzer.ir.compound import OPAQUE
from fuzzer.ir.model import Function, Instruction
from fuzzer.ir.op import Role
from fuzzer.ir.ops import COOPERATIVE, OPS, SIGNS
from fuzzer.ir.parser import parse
from fuzzer.judge import Verdict
from fuzzer.oracle.enclosing import LOOSE_FLAGS
from fuzzer.oracle.lanes import UNSAFE
from fuzzer.toolchains import LEVELS
from fuzzer.triage.cause.blame import MIDDLE_END, Blame, blame
from fuzzer.triage.cause.patterns import Pattern, is_bare, learn, recognise
from fuzzer.triage.draft import is_operation, operations, stores
from fuzzer.triage.focus import Focus
from fuzzer.triage.reduce.passes import dataflow, values
from fuzzer.triage.reduce.problem import Goal, Problem, crash_signature
from fuzzer.triage.reduce.schedule import COARSE, FINE, reduce, result_of
from fuzzer.triage.shape import essential, family, is_plumbing, modes, needed_types, significant

# Which of these a wrong number turns out to be is mostly a matter of the inputs.
_EFFECTS = dict.fromkeys(("value", "nan-vs-number", "zero-sign", "missing-store", "accuracy"), "number")
_SIGNS = tuple(OPS[name].short_name for name in SIGNS)
_EQUALITIES = ("oeq", "one", "ueq", "une")
_POISON, _MERGED = ["poison", "neighbour"], ["stores", "merged"]
"""Bugs that any operation can set off: poison spoils the value beside it, or a pass joins two stores."""
_MODE_SWITCH = ["mode", "switch"]
_PACK = "pack"
_COPIES = re.compile(r"[sv]_mov_b\d+")
_MASKS = re.compile(r"[sv]_(mov|and|or|lsh[lr]\w*)_b\d+")
_WRITES_MODE = re.compile(r"s_setreg\w* hwreg\(HW_REG_(WAVE_)?MODE|s_denorm_mode")
_NAN_MAKERS = {
    **dict.fromkeys(("minnum", "minimum", "fmed3"), "minmax"),
    **dict.fromkeys(("fptrunc", "cvt.pkrtz"), "fptrunc"),
    **{name: name for name in ("fpext", "canonicalize")},
}


@dataclass(frozen=True)
class Identified:
    id: str
    reduced: Focus
    pattern: Pattern | None
    others: dict[Goal, Case]
    """Other bugs that the reduction met."""
    complete: bool
    """False if time ran out, which leaves the case larger and the id less sure."""


@dataclass
class Repeat(Exception):
    """Raised when a reduction has turned its case into one that known findings explain."""

    findings: set[str]
    others: dict[Goal, Case]
    pattern: Pattern | None = None
    """Of the case as it was found, if that was as small as it gets."""


def identify(
    focus: Focus,
    deadline: float = float("inf"),
    accept: Callable[[Focus], bool] = lambda _: True,
    known: Sequence[Pattern] = (),
) -> Identified:
    """Reduce a symptom to the plainest case that shows its bug, of whatever kind, and name that. Raises
    `Repeat` as soon as the `known` patterns explain it."""
    setup, goal = focus.judgement.setup, Goal.of(focus.symptom).at_its_root()
    problem = Problem(focus, goal, setup, deadline, _watcher(focus, known), accept)
    is_miscompile = goal.verdict is Verdict.MISCOMPILE
    # Which operation made a NaN is the whole story of a divergence, so none may stand in for it.
    fine = (dataflow.any_math_will_do, *FINE) if is_miscompile else FINE
    complete = reduce(problem, (COARSE, fine))
    # The pattern keeps the spelling and formats that the bug was found in, since the generator will use
    # them again. The id has only what the bug needs.
    as_found = reduced = result_of(problem)
    if complete and is_miscompile:
        before = problem.best
        try:
            _as_optimized(problem)
            complete = reduce(problem, [[dataflow.any_math_is_wrong, values.prefer_float]])
            if problem.best is not before:
                complete = reduce(problem, (COARSE, (*fine, values.prefer_float)))
                reduced = result_of(problem)
        except Repeat as repeat:
            raise replace(repeat, pattern=learn(min(repeat.findings), as_found)) from None
    name = fingerprint(reduced, blame(reduced, find_pass=is_miscompile))
    return Identified(name, reduced, learn(name, as_found) if complete else None, problem.others, complete)


def _watcher(start: Focus, known: Sequence[Pattern]) -> Callable[[Problem], None]:
    seen = start.judgement

    def watch(problem: Problem) -> None:
        nonlocal seen
        if known and problem.best.judgement is not seen:
            seen, (found, lane) = problem.best.judgement, recognise(problem.best, known)
            if lane is None:
                raise Repeat(found, problem.others)

    return watch


def _as_optimized(problem: Problem) -> None:
    """The middle end brings many spellings to one. A bug of the back end is still there in that."""
    focus, setup = problem.best, problem.setup
    if focus.symptom.spot is None or focus.case.source:
        return
    with suppress(FuzzError):
        text = setup.toolchain.dialect.print_module(focus.kernel, setup.target)
        kernel = parse(setup.toolchain.optimize(text, setup.target, LEVELS["O2"])).functions[
            focus.kernel.name
        ]
        if isinstance(kernel, Function) and _families(kernel) != _families(focus.kernel):
            problem.restart(replace(focus.case, kernel=kernel))


def _families(kernel: Function) -> list[str]:
    return sorted(map(family, significant(kernel)))


def _functions(case: Case) -> list[str]:
    """The intrinsics and library functions outside the table, without their types."""
    callees = (each.callee for each in essential(case) if each.op is OPAQUE)
    return sorted({re.sub(r"^llvm\.(amdgcn\.)?|^__ocml_|[._]v?\d*b?[fi]\d+\b", "", name) for name in callees})


def fingerprint(reduced: Focus, blamed: Blame) -> str:
    """A name that a person can read, and a hash of all that tells the bug from others."""
    symptom, case = reduced.symptom, reduced.case
    families = sorted({family(each) for each in essential(case)})
    if symptom.verdict is Verdict.CRASH:
        signature = crash_signature(symptom.message)
        words = families if is_bare(signature) else _telling_words(signature)
        facts = [signature, *words]
    elif symptom.levels_differ:
        words = [symptom.kind, *_freedom(reduced)]
        facts = [*words, blamed.stage]
    else:
        words = [*_functions(case), *_ingredients(reduced, families, blamed)]
        words = [word for word in words if word != OPAQUE.name or not _functions(case)]
        # What a neighbour's bits or a padded operation do to a value is a matter of that value.
        is_incidental = words in (_POISON, _MERGED) or _PACK in words
        effect = "" if is_incidental else _EFFECTS.get(symptom.kind, symptom.kind)
        facts = [*words, effect, blamed.stage, blamed.first_pass]
        if symptom.verdict is Verdict.DIVERGENCE:
            words, facts = ["accuracy", *words], ["accuracy", *facts]
    if reduced.judgement.setup.target.is_nvidia and blamed.stage != MIDDLE_END:
        # The same shape in another back end is another bug.
        words, facts = ["nvptx", *words], ["nvptx", *facts]
    if blamed.needs_global_isel:
        words, facts = ["gisel", *words], ["gisel", *facts]
    digest = hashlib.sha256("\n".join(facts).encode()).hexdigest()[:6]
    return "-".join(
        [symptom.verdict, *(re.sub(r"[^a-z0-9-]+", "-", word.lower()) for word in words[:5]), digest]
    )


def _ingredients(reduced: Focus, families: list[str], blamed: Blame) -> list[str]:
    """What a miscompile needs."""
    kernel, kind = reduced.kernel, reduced.symptom.kind
    if kernel.cooperates:
        # Such a case keeps much arithmetic that only brings its lanes together.
        together = (each for each in kernel.instructions if each.op in COOPERATIVE and each.name)
        return sorted({each.op.short_name for each in together}) or ["lds"]
    if blamed.stage != MIDDLE_END and _leaves_a_wrong_mode(reduced):
        return _MODE_SWITCH
    if blamed.stage != MIDDLE_END and _packing_changes_a_value(blamed):
        return [_PACK, *sorted(modes(kernel))]
    merges = len(stores(kernel)) > 1 and kind != "inconsistent"
    if (merges or any(each.type.kind == "vector" for each in operations(kernel))) and _makes_poison(reduced):
        return _POISON
    if merges and blamed.first_pass:
        return _MERGED
    if merges:
        # The bug is in merging stores, whatever made their values.
        # A zero has no bits to follow, so its trace may end at any shift or mask.
        culprit = (_MASKS if kind == "zero-sign" else _COPIES).sub("move", blamed.instruction)
        culprits = [culprit] if culprit else families
        return ["stores", *culprits, kind] if kind == "zero-sign" else ["stores", *culprits]
    if len(kernel.blocks) > 1:
        # Any instruction that costs nothing would do to fill a block.
        return [name for name in families if name not in ("bitcast", "fneg", "fabs")]
    if readers := _readers_as_another_format(reduced.case):
        return sorted({"bitcast", *map(family, readers), *modes(kernel)})
    if blamed.stage == MIDDLE_END and _is_widened_and_narrowed(reduced):
        return ["narrowed", *needed_types(reduced.case), *sorted(modes(kernel))]
    if all(map(is_plumbing, operations(kernel))):
        families = ["move"] if families else []
    if families == ["fcmp", "select"] and any(each.predicate in _EQUALITIES for each in operations(kernel)):
        # Such a select is folded to one of its arms, and one on an ordering to a minimum or maximum.
        families = [*families, "equal"]
    if reduced.store and reduced.is_constant(reduced.store.stored):
        families = [*families, "constant"]
    # A lost sign of zero is the same mistake in every format, even where only some can show it alone.
    return [*families, *(needed_types(reduced.case) if kind != "zero-sign" else ()), *sorted(modes(kernel))]


def _leaves_a_wrong_mode(reduced: Focus) -> bool:
    """Code that switches the denormal mode must switch back. Where operands and results differ in their mode
    it can get that wrong, and then any later operation shows it."""
    settings = (value for key, value in reduced.kernel.attributes.items() if key.startswith("denormal"))
    compiled = reduced.judgement.compiled.values()
    return (
        any(len(set((each or "").split(","))) > 1 for each in settings)
        and len(significant(reduced.kernel)) > 1
        and any(_WRITES_MODE.search(each.assembly) for each in compiled)
    )


def _is_widened_and_narrowed(reduced: Focus) -> bool:
    """The middle end does any operation between an `fpext` and an `fptrunc` in the narrow format."""
    names = [family(each) for each in essential(reduced.case)]
    return len(names) > 2 and names[-1] == "fptrunc" and "fpext" in names


def _packing_changes_a_value(blamed: Blame) -> bool:
    """`v_pack_b32_f16` is used to move halves, but flushes and quiets them, whatever made them. Signs are
    left out, since it also carries the modifiers that other bugs get wrong."""
    steps = blamed.culprits[blamed.level].steps if blamed.level in blamed.culprits else ()
    return any(
        {each.bits & 0x7FFF for each in step.inputs} - {each.bits & 0x7FFF for each in step.outputs}
        for step in steps
        if step.mnemonic == "v_pack_b32_f16"
    )


def _readers_as_another_format(case: Case) -> list[Instruction]:
    """What reads a float's bits as another float, if there is math among it. What a compiler knew of the
    first is false of the second, whichever the formats are and whatever made the first."""
    kernel = case.kernel
    casts = {
        each.name
        for each in operations(kernel)
        if each.op.name == "bitcast" and each.type.is_float and each.operands[0].type.is_float
    }
    readers = [each for each in essential(case) if not casts.isdisjoint(kernel.slice(each.uses))]
    return readers if any(each.op.role is Role.MATH for each in readers) else []


def _makes_poison(reduced: Focus) -> bool:
    """The reducer makes inputs harmless where it can, so poison that is left is needed."""
    expectation = reduced.judgement.expectation
    makers = (each.name for each in operations(reduced.kernel) if each.op.poison)
    nodes = (node for name in makers for node in (expectation.values.get(name, ()) if expectation else ()))
    return any(node.value.tainted(UNSAFE)[reduced.lane] for node in nodes)


def _freedom(reduced: Focus) -> list[str]:
    """Which of LangRef's freedoms a divergence comes from. There is no bug to pin down, and nearly every
    operation has these, so the groups are broad."""
    needed = essential(reduced.case)
    makers, signs = _nan_traits(needed)
    if reduced.symptom.kind in _EFFECTS:
        flags = {flag for each in needed for flag in each.flags if flag in ("nsz", "contract", *LOOSE_FLAGS)}
        return sorted(flags | modes(reduced.kernel) & {"flush"})[:1] or makers[-1:]
    return makers[:1] + signs


def _nan_traits(found: Sequence[Instruction]) -> tuple[list[str], list[str]]:
    """The sorts of operation that can make a NaN, and whether any changes a sign."""
    maths = {family(each) for each in found if each.op.role is Role.MATH} - {"fcmp", *_SIGNS}
    makers = sorted({_NAN_MAKERS.get(name, "arithmetic") for name in maths})
    signs = ["sign"] if any(family(each) in _SIGNS for each in found) else []
    return makers, signs


def outline(focus: Focus) -> tuple[tuple[str, ...], int]:
    """A guess at a divergence's group that needs no reduction, and the size of its expression."""
    names = focus.kernel.slice(focus.store.stored_uses if focus.store else (), is_operation)
    found = list(filter(is_operation, focus.kernel.defining(names)))
    makers, signs = _nan_traits(found)
    return (focus.symptom.kind, *makers, *signs), len(found)


def _telling_words(signature: str) -> list[str]:
    quoted = re.findall(r'"([^"]+)"', signature)
    return re.findall(r"\w{2,20}", quoted[-1] if quoted else signature.removeprefix("LLVM ERROR"))[:5]
