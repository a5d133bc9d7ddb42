"""The id of a finding that is not known yet: words that a person can read, and a hash."""

import hashlib
import re
from collections.abc import Iterator, Sequence

from fuzzer.findings.record import Signature
from fuzzer.ir.model import Instruction
from fuzzer.ir.op import Role
from fuzzer.ir.ops import OPS, SIGNS
from fuzzer.judge import Verdict
from fuzzer.oracle.enclosing import LOOSE_FLAGS
from fuzzer.triage.cause.blame import MIDDLE_END, Blame, blame
from fuzzer.triage.cause.crashes import is_bare, misfit_before_crash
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


def id_of_cause(signature: Signature, predecessors: int = 0) -> str:
    """Of a miscompile. `predecessors` is how many bugs that have been fixed had the same signature."""
    marks = [word for word in signature.place.split() if word in ("nvptx", "gisel")]
    facts = (
        [signature.rewrite, *signature.needs] if signature.rewrite else [signature.effect, *signature.shape]
    )
    return _id(
        Verdict.MISCOMPILE, [*marks, *signature.shape], [signature.place, *facts, *["again"] * predecessors]
    )


def id_of_divergence(reduced: Focus) -> str:
    """It has no bug behind it, so its id is that of a sort."""
    symptom, blamed = reduced.symptom, blame(reduced, find_pass=False)
    words = [symptom.kind, *(_freedom(reduced) if symptom.levels_differ else shape_of(reduced))]
    return _id_of_symptom(reduced, blamed, words, [*words, blamed.stage])


class CrashIds:
    """The ids that a crash may have. Its message tells it from others or, if it has none, its operations."""

    def __init__(self, reduced: Focus) -> None:
        self._reduced, self._blamed = reduced, blame(reduced, find_pass=False)
        self._signature = crash_signature(reduced.symptom.message)

    def _of(self, words: Sequence[str]) -> str:
        return _id_of_symptom(self._reduced, self._blamed, words, [self._signature, *words])

    def usual(self) -> Iterator[str]:
        """A new finding gets the last."""
        if not is_bare(self._signature):
            yield self._of(_telling_words(self._signature))
            return
        families = sorted({family(each) for each in essential(self._reduced.case)})
        yield self._of(families)
        # A compiler looks through a bitcast, so one that the reducer could not remove makes no other bug.
        yield self._of([each for each in families if each != "bitcast"])
        misfit = misfit_before_crash(self._reduced)
        yield self._of(
            [word for word in misfit.name.split() if len(word) > len("the")] if misfit else families
        )

    def in_function(self, site: str) -> str:
        """For one whose usual id is another bug's."""
        return self._of(site.split("::"))


def _id_of_symptom(reduced: Focus, blamed: Blame, words: Sequence[str], facts: Sequence[str]) -> str:
    if reduced.judgement.setup.target.is_nvidia and blamed.stage != MIDDLE_END:
        # The same shape in another back end is another bug.
        words, facts = ["nvptx", *words], ["nvptx", *facts]
    if blamed.needs_global_isel:
        words, facts = ["gisel", *words], ["gisel", *facts]
    return _id(reduced.symptom.verdict, words, facts)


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
