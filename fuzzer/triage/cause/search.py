"""The search for the cause of a reduced case."""

from contextlib import suppress
from dataclasses import replace
from functools import cache

from fuzzer.devices.audit import Breach
from fuzzer.errors import FuzzError
from fuzzer.findings.record import Cause
from fuzzer.judge import Verdict, judge
from fuzzer.toolchains import LEVELS, Toolchain, Workarounds, open_toolchain
from fuzzer.toolchains.bindings import Llvmlite
from fuzzer.triage.cause.back_end import BackEnd
from fuzzer.triage.cause.blame import BACK_END, MIDDLE_END, UNKNOWN, blame, needs_global_isel
from fuzzer.triage.cause.crashes import crashing_pass, stack_of
from fuzzer.triage.cause.located import Located
from fuzzer.triage.cause.middle_end import exposing_pass, in_middle_end
from fuzzer.triage.cause.signature import signature_of, signature_of_breach
from fuzzer.triage.cause.subject import Subject
from fuzzer.triage.focus import Focus


def find_cause(reduced: Focus) -> Cause:
    if reduced.symptom.verdict is Verdict.MISCOMPILE and not reduced.case.build:
        breach = reduced.symptom.breach
        return _of_breach(reduced, breach) if breach else _of_miscompile(reduced)
    blamed = blame(reduced)
    is_crash = reduced.symptom.verdict is Verdict.CRASH
    name = crashing_pass(reduced) if is_crash else blamed.first_pass
    cause = _cause(reduced, blamed.stage, Located(name) if name else None)
    if is_crash and (stack := stack_of(reduced)):
        cause.stack = list(stack)
    return cause


def _of_miscompile(reduced: Focus) -> Cause:
    focus, stage, located, exposed_by = _on_llvmlite(reduced) or reduced, BACK_END, None, ""
    with suppress(FuzzError):
        subject = Subject(focus)
        if located := in_middle_end(subject):
            stage = MIDDLE_END
        else:
            located, exposed_by = BackEnd(subject).search(), exposing_pass(subject)
    is_global_isel = stage == BACK_END and needs_global_isel(reduced)
    if not (located and located.checked) and (not located or focus.judgement.setup.target.is_nvidia):
        stage = blame(reduced, find_pass=False).stage
        located = located if stage in (MIDDLE_END, BACK_END) else None
    cause = _cause(focus, stage, located)
    cause.exposed_by = [exposed_by] if exposed_by else []
    cause.signature = signature_of(reduced, stage, located, is_global_isel)
    return cause


def _of_breach(reduced: Focus, breach: Breach) -> Cause:
    located, exposed_by = None, ""
    with suppress(FuzzError):
        located, exposed_by = BackEnd(Subject(reduced)).search_breach(breach)
    cause = _cause(reduced, BACK_END, located)
    cause.exposed_by = [exposed_by] if exposed_by else []
    cause.signature = signature_of_breach(reduced, breach)
    return cause


def _cause(focus: Focus, stage: str, located: Located | None) -> Cause:
    rewrite = located.rewrite if located else None
    before, after = (rewrite.before, rewrite.after) if rewrite else located.texts if located else ("", "")
    language = rewrite.language if rewrite else "llvm" if before else ""
    line = rewrite.line if rewrite else None
    if located and located.misfit:
        after, language, line = located.misfit.lines, "mir", located.misfit.name
    fields = {
        "stage": None if stage == UNKNOWN else stage,
        "pass": located.pass_name if located else None,
        "step": (located and located.step) or None,
        "rewrite": line,
        "before": before,
        "after": after,
        "language": language,
        "checked": bool(located and located.checked),
        "toolchain_version": focus.judgement.setup.toolchain.version,
    }
    return Cause.model_validate(fields)


@cache
def _llvmlite(mattr: str) -> Toolchain:
    """It is kept for the rest of the process."""
    return open_toolchain("llvmlite", Workarounds(mattr))


def _on_llvmlite(reduced: Focus) -> Focus | None:
    """The same wrong bits in the same place, from the LLVM that is always there and prints its DAGs."""
    setup, symptom = reduced.judgement.setup, reduced.symptom
    if isinstance(setup.toolchain, Llvmlite) or not symptom.spot:
        return None
    level, toolchain = symptom.levels[0], _llvmlite(setup.toolchain.workarounds.mattr)
    with suppress(FuzzError):
        judgement = judge(reduced.case, replace(setup, toolchain=toolchain, levels=(LEVELS[level],)))
        for each in judgement.symptoms:
            if each.verdict is symptom.verdict and each.spot and each.spot.offset == symptom.spot.offset:
                return (
                    Focus.on(judgement, each) if each.spot.seen[level] == symptom.spot.seen[level] else None
                )
    return None
