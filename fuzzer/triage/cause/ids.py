"""The id of a finding that is not known yet: words that a person can read, and a hash."""

import hashlib
import re
from collections.abc import Collection, Sequence

from fuzzer.findings.record import Signature
from fuzzer.ir.model import Instruction
from fuzzer.ir.op import Role
from fuzzer.ir.ops import OPS, SIGNS
from fuzzer.judge import Verdict
from fuzzer.oracle.enclosing import LOOSE_FLAGS
from fuzzer.triage.cause.blame import MIDDLE_END, blame
from fuzzer.triage.cause.crashes import misfit_before_crash
from fuzzer.triage.cause.patterns import is_bare
from fuzzer.triage.cause.signature import EFFECTS, shape_of
from fuzzer.triage.draft import operations_behind
from fuzzer.triage.focus import Focus
from fuzzer.triage.reduce.problem import crash_signature
from fuzzer.triage.shape import essential, family, modes

_SIGNS = tuple(OPS[name].short_name for name in SIGNS)
_NAN_MAKERS = {
    **dict.fromkeys(("minnum", "minimum", "fmed3"), "minmax"),
    **dict.fromkeys(("fptrunc", "cvt.pkrtz"), "fptrunc"),
    **{name: name for name in ("fpext", "canonicalize")},
}


def _id(verdict: Verdict, words: Sequence[str], facts: Sequence[str]) -> str:
    digest = hashlib.sha256("\n".join(facts).encode()).hexdigest()[:6]
    return "-".join([verdict, *(re.sub(r"[^a-z0-9-]+", "-", word.lower()) for word in words[:5]), digest])


def id_of_cause(signature: Signature) -> str:
    """Of a miscompile."""
    marks = [word for word in signature.place.split() if word in ("nvptx", "gisel")]
    facts = (
        [signature.rewrite, *signature.needs] if signature.rewrite else [signature.effect, *signature.shape]
    )
    return _id(Verdict.MISCOMPILE, [*marks, *signature.shape], [signature.place, *facts])


def id_of_symptom(reduced: Focus, ignoring: Collection[str] = (), by_misfit: bool = False) -> str:
    """Of a crash, which its message tells from others, or of a divergence, which has no bug behind it.
    A crash without a message is told by the families of its operations, `ignoring` some, or
    `by_misfit` if its machine code has one."""
    symptom, blamed = reduced.symptom, blame(reduced, find_pass=False)
    if symptom.verdict is Verdict.CRASH:
        signature = crash_signature(symptom.message)
        families = sorted({family(each) for each in essential(reduced.case)}.difference(ignoring))
        words = families if is_bare(signature) else _telling_words(signature)
        if is_bare(signature) and by_misfit and (misfit := misfit_before_crash(reduced)):
            words = [word for word in misfit.name.split() if len(word) > len("the")]
        facts = [signature, *words]
    else:
        words = [symptom.kind, *(_freedom(reduced) if symptom.levels_differ else shape_of(reduced))]
        facts = [*words, blamed.stage]
    if reduced.judgement.setup.target.is_nvidia and blamed.stage != MIDDLE_END:
        # The same shape in another back end is another bug.
        words, facts = ["nvptx", *words], ["nvptx", *facts]
    if blamed.needs_global_isel:
        words, facts = ["gisel", *words], ["gisel", *facts]
    return _id(symptom.verdict, words, facts)


def _freedom(reduced: Focus) -> list[str]:
    """Which of LangRef's freedoms a divergence comes from. There is no bug to pin down, and nearly every
    operation has these, so the groups are broad."""
    needed = essential(reduced.case)
    makers, signs = _nan_traits(needed)
    if reduced.symptom.kind in EFFECTS:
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
    found = operations_behind(focus.kernel, focus.store)
    makers, signs = _nan_traits(found)
    return (focus.symptom.kind, *makers, *signs), len(found)


def _telling_words(signature: str) -> list[str]:
    quoted = re.findall(r'"([^"]+)"', signature)
    return re.findall(r"\w{2,20}", quoted[-1] if quoted else signature.removeprefix("LLVM ERROR"))[:5]
