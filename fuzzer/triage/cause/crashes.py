"""What the compiler had done when it crashed."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile

from fuzzer.targets import Target
from fuzzer.toolchains import LEVELS, Level, Toolchain
from fuzzer.triage.cause.back_end import dumps_in
from fuzzer.triage.cause.misfits import Misfit, first_misfit
from fuzzer.triage.focus import Focus

_BANNER = re.compile(r"\*\*\* IR Dump (Before|After) (?:.+ \((\S+)\) \*\*\*|(\w+).* on )")
_HELPER = re.compile(
    r"SelectionDAG::(get|Fold)|(IRBuilder|Constant|MachineInstr|MachineOperand|SmallVector)\w*::|(dyn_)?cast"
    r"|(\w*Inst|\w*Type|\w*Operator|[EM]VT|AP\w+|detail::\w+|KnownBits|Value|User|SDNode|SDValue)::"
)
"""What builds or inspects something for its caller, and only checks what that hands it."""
_ENDING = re.compile("report_fatal_error|reportFatal|llvm_unreachable")
_NEEDS_NO_STACK = re.compile("Cannot select|the compiler hung")
"""The first is always raised in one place, and names its node."""
_CALLERS = 2
"""How many of them one build of LLVM may have inlined a function into, and another not."""


def is_bare(signature: str) -> bool:
    """A signal alone does not tell one crash from another."""
    return signature.startswith("the compiler")


def stack_of(focus: Focus) -> tuple[str, ...]:
    """The helpers that a crash was in, the function that called them, and that one's nearest callers."""
    setup, name = focus.judgement.setup, focus.symptom.levels[0]
    if (
        name not in focus.judgement.programs
        or name not in LEVELS
        or _NEEDS_NO_STACK.search(focus.symptom.message)
    ):
        return ()
    return _stack(setup.toolchain, focus.judgement.programs[name].ir, setup.target, LEVELS[name])


@lru_cache(maxsize=8)
def _stack(toolchain: Toolchain, ir: str, target: Target, level: Level) -> tuple[str, ...]:
    names = dict.fromkeys(toolchain.stack_of_crash(ir, target, level))
    whole = tuple(each for each in names if not _ENDING.match(each))
    return whole[: len(_helpers(whole)) + 1 + _CALLERS]


def _helpers(stack: Sequence[str]) -> list[str]:
    return list(takewhile(_HELPER.match, stack))


def site_of(stack: Sequence[str]) -> str:
    """The function that is most likely at fault."""
    return next((each for each in stack if not _HELPER.match(each)), "")


def may_be_one_crash(signature: str, one: Sequence[str], other: Sequence[str]) -> bool:
    """Of two that have this message, by their stacks. One assertion may catch several bugs."""
    if not (one and other):
        return not is_bare(signature)
    return site_of(one) in other or site_of(other) in one


def is_one_misuse(one: Sequence[str], other: Sequence[str]) -> bool:
    """Whether one function misuses the same helpers in both. Which of their checks fails is chance."""
    return bool(_helpers(one)) and (_helpers(one), site_of(one)) == (_helpers(other), site_of(other))


def crashing_pass(reduced: Focus) -> str:
    """The one that the compiler started and did not finish, if it is one that prints the code."""
    banners = _BANNER.findall(_last_words(reduced))
    return "".join(banners[-1][1:]) if banners and banners[-1][0] == "Before" else ""


def misfit_before_crash(reduced: Focus) -> Misfit | None:
    return first_misfit(dumps_in(_last_words(reduced))) if reduced.judgement.setup.target.is_rdna else None


def _last_words(reduced: Focus) -> str:
    """The code before and after each pass. Empty unless the compiler crashes again."""
    setup, name = reduced.judgement.setup, reduced.symptom.levels[0]
    if name not in reduced.judgement.programs or name not in LEVELS:
        return ""
    talk = ("-print-before-all", "-print-after-all")
    level = replace(LEVELS[name], llc_args=talk, opt_args=talk)
    trace = setup.toolchain.trace(reduced.judgement.programs[name].ir, setup.target, level)
    return "" if trace.code else trace.log
