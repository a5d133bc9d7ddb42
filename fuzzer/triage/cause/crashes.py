"""What the compiler had done when it crashed."""

import re
from dataclasses import replace

from fuzzer.toolchains import LEVELS
from fuzzer.triage.cause.back_end import dumps_in
from fuzzer.triage.cause.misfits import Misfit, first_misfit
from fuzzer.triage.focus import Focus

_BANNER = re.compile(r"\*\*\* IR Dump (Before|After) (?:.+ \((\S+)\) \*\*\*|(\w+).* on )")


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
