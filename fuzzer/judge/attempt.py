"""Judging one case on several toolchains, any of which may refuse it."""

import math

from fuzzer.errors import InputError, Unsupported
from fuzzer.ir.case import Case
from fuzzer.judge.bench import Setup
from fuzzer.judge.judgement import Judgement, Verdict
from fuzzer.judge.run import judge


def attempt(case: Case, setup: Setup, seconds: float = math.inf) -> Judgement:
    """A release may refuse a target or some IR that another takes, which is not the file's fault."""
    try:
        return judge(case, setup, seconds=seconds)
    except (InputError, Unsupported) as refusal:
        return Judgement(case, setup, obstacle=(Verdict.UNSUPPORTED, str(refusal)))
