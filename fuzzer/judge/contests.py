"""An emulated miscompile is withdrawn if its bits come from a hardware rule that may well be wrong."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import cache

import numpy as np

from fuzzer.devices import emulator
from fuzzer.errors import DeviceFault, Unsupported
from fuzzer.judge.judgement import Judgement, Spot, Symptom, Verdict

_SUM_RULES = {"matrix-rounding": "mfma|wmma", "dot-rounding": r"dot\d", "float-atomic": "atomicrmw"}
"""The emulator's rules that only say how a sum rounds, each with the IR's operations that are such a sum."""
_HIGH_HALF = "high-half"
"""Most code with 16-bit values meets this rule. It has one other reading, which is quicker than a trace."""


def despite_contests(result: Judgement, symptoms: list[Symptom]) -> list[Symptom]:
    """Leave out each such miscompile, and make that the result's obstacle."""
    tracer_of = cache(result.tracer)

    @cache
    def with_zeroed_halves(level: str) -> Judgement:
        target = result.setup.target
        target = replace(target, reread_rules=target.reread_rules | {_HIGH_HALF})
        again = replace(result, setup=replace(result.setup, target=target), executions={})
        with suppress(DeviceFault, Unsupported):
            again.executions[level] = again.execute(level)
        return again

    def behind(spot: Spot, level: str) -> frozenset[str]:
        used = _contested(result, spot, level) & result.executions[level].unverified
        if _HIGH_HALF in used and _stores_alike(result, with_zeroed_halves(level), spot, level):
            used -= {_HIGH_HALF}
        steps = result.trace(spot, level, tracer_of(level)) if used else []
        return used & {rule for step in steps for rule in step.unverified}

    def stands(symptom: Symptom) -> bool:
        if symptom.verdict is not Verdict.MISCOMPILE or not symptom.spot:
            return True
        rules: set[str] = set()
        for level in symptom.levels:
            if not (used := behind(symptom.spot, level)):
                return True
            rules |= used
        standing = "refuted" if rules <= result.setup.target.refuted_rules else "contested"
        reason = f"emulator: a result is wrong only if the {standing} rule {', '.join(sorted(rules))} holds"
        result.obstacle = Verdict.UNSUPPORTED, reason
        return False

    return list(filter(stands, symptoms))


def _stores_alike(one: Judgement, other: Judgement, spot: Spot, level: str) -> bool:
    return level in other.executions and np.array_equal(
        one.stored(spot.store, level), other.stored(spot.store, level)
    )


def _contested(result: Judgement, spot: Spot, level: str) -> frozenset[str]:
    """The bound of a sum allows for every way to round it, so a result outside it owes nothing to one way."""
    assert result.expectation
    distrusted = emulator.distrusted(result.setup.target)
    if not spot.is_outside(spot.seen[level]):
        return distrusted
    ran = " ".join(result.expectation.inexact)
    return distrusted - {rule for rule, operation in _SUM_RULES.items() if re.search(operation, ran)}
