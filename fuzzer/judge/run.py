"""Compile a case at each level, run it, and hold the results against the oracle and each other."""

from dataclasses import replace
from functools import partial

import numpy as np

from fuzzer import limits
from fuzzer.devices import emulator
from fuzzer.devices.emulator import CONTESTED
from fuzzer.errors import CompilerCrash, DeviceFault, Undefined, Unsupported
from fuzzer.ir.case import Case
from fuzzer.ir.lower import lowered
from fuzzer.judge.bench import Setup
from fuzzer.judge.compare import KINDS, spot_at, store_symptoms, stray_stores
from fuzzer.judge.foreign import compile_kernel
from fuzzer.judge.judgement import Judgement, Symptom, Verdict, percent
from fuzzer.judge.writes import Run, assess_runs, is_wrong
from fuzzer.launch import Execution
from fuzzer.oracle import Assessment, Expectation, interpret
from fuzzer.oracle.pointers import written_global
from fuzzer.toolchains import Compiled

_SAMPLES = 4


def judge(case: Case, setup: Setup, max_steps: int = limits.STEPS) -> Judgement:
    """Raises `InputError` for a case that never ends or that the compiler rejects as invalid."""
    result, symptoms = Judgement(case, setup), list[Symptom]()
    try:
        with setup.timed("oracle"):
            result.expectation = interpret(
                case.kernel, case.launch, max_steps, setup.target, case.unordered_rows
            )
    except (Undefined, Unsupported) as reason:
        result.obstacle = (
            Verdict.UNSUPPORTED if isinstance(reason, Unsupported) else Verdict.UNDEFINED,
            str(reason) if isinstance(reason, Unsupported) else _advised(case, str(reason)),
        )
    try:
        with setup.timed("generate"):
            text = setup.toolchain.dialect.print_module(case.kernel, setup.target)
    except Unsupported as reason:
        result.obstacle = Verdict.UNSUPPORTED, str(reason)
        return result
    # A crash is a finding whatever the kernel would have done, and one level's trouble must not hide
    # another's miscompile, so every level goes as far as it can.
    for level in setup.levels:
        try:
            with setup.timed("compile"):
                code = compile_kernel(case.kernel, text, setup, level)
            result.compiled[level.name] = code
            if result.expectation:
                with setup.timed("execute"):
                    result.executions[level.name] = _execute(case, setup, code, result.expectation)
        except CompilerCrash as crash:
            symptoms.append(Symptom(Verdict.CRASH, "crash", (level.name,), str(crash)))
        except DeviceFault as fault:
            symptoms.append(_fault(level.name, fault))
        except Unsupported as reason:
            result.obstacle = result.obstacle or (Verdict.UNSUPPORTED, str(reason))
    if result.expectation and result.executions:
        with setup.timed("oracle"):
            symptoms += _compare(result, result.expectation)
    if setup.device.target and any(each.verdict is not Verdict.CRASH for each in symptoms):
        symptoms = _rerun(result, symptoms)
    result.symptoms = sorted((each for each in symptoms if _stands(result, each)), key=_gravity)
    return result


def _advised(case: Case, message: str) -> str:
    return f"{message}; {case.advice}" if case.advice else message


def _fault(level: str, fault: DeviceFault) -> Symptom:
    return Symptom(Verdict.MISCOMPILE, "fault", (level,), f"{level} faults: {fault}")


def _rerun(result: Judgement, symptoms: list[Symptom]) -> list[Symptom]:
    """Run the same code on the GPU again, and mark the symptoms that do not come back."""
    case, setup, expectation = result.case, result.setup, result.expectation
    assert expectation
    again = Judgement(case, setup, expectation=expectation, compiled=result.compiled)
    repeated = [each for each in symptoms if each.verdict is Verdict.CRASH]
    for level, code in result.compiled.items():
        try:
            with setup.timed("execute"):
                again.executions[level] = _execute(case, setup, code, expectation)
        except DeviceFault as fault:
            repeated.append(_fault(level, fault))
        except (CompilerCrash, Unsupported):
            continue
    if _same_bits(result.executions, again.executions):
        repeated += [each for each in symptoms if each.kind != "fault"]
    elif again.executions:
        with setup.timed("oracle"):
            repeated += _compare(again, expectation)
    seen = set(map(_sameness, repeated))
    return [replace(each, flaky=_sameness(each) not in seen) for each in symptoms]


def _same_bits(first: dict[str, Execution], second: dict[str, Execution]) -> bool:
    return first.keys() == second.keys() and all(
        np.array_equal(data, second[level].buffers[name])
        for level, execution in first.items()
        for name, data in execution.buffers.items()
    )


def _sameness(symptom: Symptom) -> object:
    place = id(symptom.spot.store.instruction) if symptom.spot else symptom.levels
    return symptom.verdict, symptom.kind, place


def _stands(result: Judgement, symptom: Symptom) -> bool:
    """An emulated miscompile is withdrawn if its bits come from a hardware rule that may well be wrong."""
    if symptom.verdict is not Verdict.MISCOMPILE or not symptom.spot:
        return True
    rules: set[str] = set()
    for level in symptom.levels:
        if not (used := CONTESTED & result.executions[level].unverified):
            return True
        if not (
            used := used & {rule for step in result.trace(symptom.spot, level) for rule in step.unverified}
        ):
            return True
        rules |= used
    reason = f"emulator: a result is wrong only if the contested rule {', '.join(sorted(rules))} holds"
    result.obstacle = Verdict.UNSUPPORTED, reason
    return False


def _gravity(symptom: Symptom) -> tuple[int, bool, int]:
    return symptom.verdict.rank, symptom.flaky, KINDS.index(symptom.kind) if symptom.spot else len(KINDS)


def _execute(case: Case, setup: Setup, code: Compiled, expectation: Expectation) -> Execution:
    """Of a hardware run's repeats, the one that is furthest from the reference."""
    repeats = case.repeat if setup.device.target else 1
    if setup.device.target and (name := written_global(lowered(case.kernel))):
        raise Unsupported(f"a GPU would keep what is written to {name} from one launch to the next")
    runs = (setup.device.run(code, case.kernel.name, setup.target, case.launch) for _ in range(repeats))
    if repeats == 1:
        return _in_the_worst_order(case, setup, code, expectation, next(runs))
    expected = expectation.buffers
    return max(
        runs, key=lambda run: sum(int((run.buffers[name] != expected[name]).sum()) for name in expected)
    )


def _in_the_worst_order(
    case: Case, setup: Setup, code: Compiled, expectation: Expectation, execution: Execution
) -> Execution:
    """Where lanes should store equal bits to one place in LDS and do not, the least or the greatest is
    wrong, and the emulator can let either stay."""
    if expectation.lanes_meet_in_lds and execution.lds_order_matters:
        for winner in (np.maximum, np.minimum):
            again = partial(emulator.run, code.assembly, case.kernel.name, setup.target, lds_winner=winner)
            if is_wrong(case.kernel, case.launch, expectation, run := Run(again(case.launch), again)):
                return run.execution
    return execution


def _compare(result: Judgement, expectation: Expectation) -> list[Symptom]:
    kernel, levels, symptoms = lowered(result.case.kernel), list(result.executions), list[Symptom]()
    final, hidden = assess_runs(kernel, result.case.launch, expectation, list(map(result.run, levels)))
    for assessment in final + hidden:
        if not assessment.as_expected:
            run_bytes = expectation.buffers[assessment.store.buffer].shape[1]
            symptoms += store_symptoms(kernel, assessment, levels, run_bytes)
    for assessment in final:
        _count(result, assessment)
        if len(result.samples) < _SAMPLES and assessment.judged.any():
            run_bytes = expectation.buffers[assessment.store.buffer].shape[1]
            result.samples.append(
                spot_at(kernel, assessment, levels, run_bytes, int(assessment.judged.argmax()))
            )
    for level, execution in result.executions.items():
        symptoms += stray_stores(expectation, level, execution.buffers)
    if not result.obstacle and (why := _too_little_judged(result)):
        result.obstacle = Verdict.UNSUPPORTED, why
    return symptoms


def _count(result: Judgement, assessment: Assessment) -> None:
    result.judged += len(assessment.judged)
    if assessment.judged is not assessment.store.kept:
        left_out = assessment.judged != assessment.store.kept
        count = int(np.count_nonzero(left_out))
        result.judged, result.unjudged = result.judged - count, result.unjudged + count
        result.unspecified += int(np.count_nonzero(left_out & assessment.unspecified))


def _too_little_judged(result: Judgement) -> str:
    """Why the case cannot pass, or nothing."""
    if not result.judged + result.unjudged:
        return f"nothing to judge: {_advised(result.case, 'nothing is stored')}"
    if not result.specified:
        return "nothing to judge: every result is poison or undef, in whole or in part"
    if result.judged and result.judged_share >= result.setup.min_judged:
        return ""
    if inexact := ", ".join(result.unjudged_because):
        why = f"{inexact} cannot be judged bit for bit"
    else:
        why = "they have too many allowed values to follow"
        if result.case.kernel.cooperates:
            why += ", or depend on the order of lanes"
    if not result.judged:
        return f"nothing to judge: no result is judged, since {why}"
    return (
        f"only {result.judged:,} of {result.specified:,} results ({percent(result.judged_share)}) are "
        f"judged, and --min-judged asks for {percent(result.setup.min_judged)}: {why}"
    )
