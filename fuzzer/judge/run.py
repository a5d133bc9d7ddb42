"""Compile a case at each level, run it, and hold the results against the oracle and each other."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from fuzzer import limits
from fuzzer.devices import emulator
from fuzzer.devices.assisted import interpret
from fuzzer.devices.audit.resources import SIZE_FIELDS
from fuzzer.errors import CompilerCrash, DeviceFault, RepeatedFault, Undefined, Unsupported
from fuzzer.floats import Mask
from fuzzer.ir.case import Case
from fuzzer.ir.lower import lowered
from fuzzer.ir.source import Source, listed
from fuzzer.judge.bench import Setup
from fuzzer.judge.bounding import needs_bounds
from fuzzer.judge.breaches import overrun_symptom, with_breaches
from fuzzer.judge.compare import KINDS, spot_at, store_symptoms, stray_stores
from fuzzer.judge.compiling import CompilerInput, Failed, build, unchecked_promises
from fuzzer.judge.contests import despite_contests
from fuzzer.judge.disputes import despite_disputes
from fuzzer.judge.encoding import with_encoding
from fuzzer.judge.judgement import Judgement, Symptom, Verdict, percent
from fuzzer.judge.writes import DeviceRun, assess_runs, is_wrong
from fuzzer.launch import Execution, Launch
from fuzzer.oracle import Assessment, Expectation, Store
from fuzzer.oracle.pointers import written_global
from fuzzer.targets import Target
from fuzzer.timeout import TimedOut, time_limit
from fuzzer.toolchains import Compiled, Level

_SAMPLES = 4


def judge(case: Case, setup: Setup, max_steps: int = limits.STEPS, seconds: float = math.inf) -> Judgement:
    """`seconds` is the case's time limit. Raises `InputError` for a case that never ends or that the compiler
    rejects as invalid."""
    result = Judgement(case, setup)
    try:
        with time_limit(seconds, case.planning_seconds):
            if setup.skims and _crashes(result):
                return result
            _expect(result, max_steps)
            symptoms = _despite_promises(result, _despite_allocation(result, _symptoms(result)))
            symptoms = with_encoding(result, symptoms, partial(_with_other_code, result))
            result.symptoms = sorted(with_breaches(result, symptoms), key=_gravity)
    except TimedOut as reason:
        # A crash needs no further look, and stands.
        stopped = Judgement(case, setup, result.symptoms, (Verdict.UNSUPPORTED, str(reason)))
        return replace(stopped, programs=result.programs)
    return result


def judge_again(result: Judgement, launch: Launch, counted: Mask | None = None) -> Judgement:
    """What code that has been compiled already gives on other inputs. Only the `counted` lanes add to its
    counts. `too_little_judged` is left to the caller, and a miscompile to `judge`, which alone can tell
    whether it rests on a promise. Raises as `interpret` does."""
    case, setup = replace(result.case, launch=launch), result.setup
    again = Judgement(case, setup, compiled=result.compiled, programs=result.programs, counted=counted)
    again.expectation = interpret(case.kernel, launch, limits.STEPS, setup.target, case.unordered_rows)
    symptoms, ran = [], dict[tuple[Compiled, str], Execution]()
    for level, code in result.compiled.items():
        try:
            if (key := (code, result.programs[level].symbol)) not in ran:
                ran[key] = _execute(again, level, again.expectation)
            again.executions[level] = ran[key]
        except DeviceFault as fault:
            symptoms.append(_fault(again, level, fault))
    symptoms += _compare(again, again.expectation) if again.executions else []
    again.obstacle = None
    symptoms = _despite_allocation(again, sorted(symptoms, key=_gravity))
    standing = despite_contests(again, symptoms)
    again.symptoms = despite_disputes(again, standing, partial(_on_target, again))
    return again


def _crashes(result: Judgement) -> bool:
    """Compiles the levels, up to the first that fails."""
    for level in result.setup.levels:
        try:
            _compile(result, level)
        except CompilerCrash as crash:
            _note_crash(result, level, crash)
            return True
        except Unsupported:
            break
    return False


def _compile(result: Judgement, level: Level, without: Sequence[str] = ()) -> None:
    if level.name not in result.compiled:
        with result.setup.timed("compile"):
            built = build(result.case, result.setup, level, without)
        result.compiled[level.name], result.programs[level.name] = built


def _note_crash(result: Judgement, level: Level, crash: CompilerCrash) -> Symptom:
    if isinstance(crash, Failed):
        result.programs[level.name] = CompilerInput(crash.ir, result.case.kernel.name)
    result.symptoms = [*result.symptoms, Symptom(Verdict.CRASH, "crash", (level.name,), str(crash))]
    return result.symptoms[-1]


def _expect(result: Judgement, max_steps: int) -> None:
    case, setup = result.case, result.setup
    try:
        if case.source and case.source.obstacle:
            raise Unsupported(case.source.obstacle)
        with setup.timed("oracle"):
            result.expectation = interpret(
                case.kernel, case.launch, max_steps, setup.target, case.unordered_rows
            )
    except Unsupported as reason:
        result.obstacle = Verdict.UNSUPPORTED, str(reason)
    except Undefined as reason:
        result.obstacle = Verdict.UNDEFINED, _advised(case, str(reason))


def _symptoms(result: Judgement, without: Sequence[str] = ()) -> list[Symptom]:
    """A crash is a finding whatever the kernel would have done, and one level's trouble must not hide
    another's miscompile, so every level goes as far as it can. `without` names promises to leave out."""
    setup, symptoms, settled = result.setup, list[Symptom](), set[str]()
    for level in setup.levels:
        try:
            _compile(result, level, without)
            if result.expectation:
                with setup.timed("execute"):
                    result.executions[level.name] = _execute(result, level.name, result.expectation)
        except CompilerCrash as crash:
            symptoms.append(_note_crash(result, level, crash))
        except DeviceFault as fault:
            symptoms.append(_fault(result, level.name, fault))
            if isinstance(fault, RepeatedFault):
                settled.add(level.name)
        except Unsupported as reason:
            result.obstacle = result.obstacle or (Verdict.UNSUPPORTED, str(reason))
    if result.expectation and result.executions:
        with setup.timed("oracle"):
            symptoms += _compare(result, result.expectation)
    if setup.device.target and any(each.verdict is not Verdict.CRASH for each in symptoms):
        symptoms = _rerun(result, symptoms, settled)
    with setup.timed("execute"):
        symptoms = despite_contests(result, symptoms)
    return despite_disputes(result, symptoms, partial(_on_target, result))


def _not_yet_run(result: Judgement, setup: Setup, compiled: dict[str, Compiled]) -> Judgement:
    """The same case and expectation, for running code that has been compiled already."""
    return Judgement(
        result.case, setup, expectation=result.expectation, compiled=compiled, programs=result.programs
    )


def _on_target(result: Judgement, target: Target) -> list[Symptom]:
    """What the code that has been compiled already shows on another model of its GPU."""
    assert result.expectation
    again = _not_yet_run(result, replace(result.setup, target=target), result.compiled)
    symptoms = []
    for level in result.compiled:
        try:
            with result.setup.timed("execute"):
                again.executions[level] = _execute(again, level, result.expectation)
        except DeviceFault as fault:
            symptoms.append(_fault(result, level, fault))
        except Unsupported:
            continue
    with result.setup.timed("oracle"):
        return symptoms + (_compare(again, result.expectation) if again.executions else [])


def _with_other_code(result: Judgement, level: str, code: Compiled) -> Judgement:
    """Of one level alone. Raises `Unsupported` if the device cannot run that code."""
    assert result.expectation
    again = _not_yet_run(result, result.setup, {level: code})
    try:
        again.executions[level] = _execute(again, level, result.expectation)
        found = despite_contests(again, _compare(again, result.expectation))
    except DeviceFault as fault:
        found = [_fault(again, level, fault)]
    again.symptoms = despite_disputes(again, found, partial(_on_target, again))
    return again


def _despite_allocation(result: Judgement, symptoms: list[Symptom]) -> list[Symptom]:
    """The code still runs, to show whether the compiler's choice of registers does harm this time."""
    if not (result.expectation and (why := result.expectation.allocation_dependence)):
        return symptoms
    harm = next(
        (f". It shows: {each.message}" for each in symptoms if each.verdict is Verdict.MISCOMPILE), ""
    )
    result.obstacle = Verdict.UNDEFINED, why + harm
    return [each for each in symptoms if each.verdict is Verdict.CRASH]


def _despite_promises(result: Judgement, symptoms: list[Symptom]) -> list[Symptom]:
    """A wrong result may rest on a promise that the oracle cannot check, and that the file breaks. So it is
    a miscompile only if it is still wrong without them all."""
    wrong = [each for each in symptoms if each.verdict is Verdict.MISCOMPILE and not each.flaky]
    if not wrong or not (promises := _unchecked(result, wrong[0].levels[0])):
        return symptoms
    if result.case.build:  # nothing can be compiled again
        note = f"the verdict takes the file's word for {listed(promises)}, which the oracle cannot check"
        result.case = replace(result.case, notes=(*result.case.notes, note))
        return symptoms
    levels = tuple(each for each in result.setup.levels if any(each.name in s.levels for s in wrong))

    def wrong_without(names: Sequence[str]) -> set[tuple[Store | None, str]]:
        again = Judgement(result.case, replace(result.setup, levels=levels), expectation=result.expectation)
        found = (each for each in _symptoms(again, names) if each.verdict is Verdict.MISCOMPILE)
        return {place for each in found for place in _places(each)}

    still_wrong = wrong_without(promises)
    if not (cured := [each for each in wrong if still_wrong.isdisjoint(_places(each))]):
        return symptoms
    places = {place for each in cured for place in _places(each)}
    alone = (name for name in promises if len(promises) == 1 or places.isdisjoint(wrong_without([name])))
    named = next(alone, ", ".join(promises))
    why = f"a result is wrong only with {named}, a promise that the oracle cannot check: {cured[0].message}"
    result.obstacle = Verdict.UNSUPPORTED, why
    return [each for each in symptoms if each not in cured]


def _unchecked(result: Judgement, level: str) -> list[str]:
    assert result.expectation
    source, doubted = result.case.source, result.expectation.doubted
    if source is None and doubted:
        program = result.programs[level]
        source = Source(program.ir, program.symbol, program.symbol, result.case.kernel)
    return unchecked_promises(source, doubted) if source else []


def _places(symptom: Symptom) -> set[tuple[Store | None, str]]:
    return {(symptom.spot.store if symptom.spot else None, level) for level in symptom.levels}


def _advised(case: Case, message: str) -> str:
    return f"{message}; {case.advice}" if case.advice else message


def _fault(result: Judgement, level: str, fault: DeviceFault) -> Symptom:
    if fault.overrun:
        return overrun_symptom(result, level, fault.overrun)
    message = f"{level} faults: {fault}"
    return Symptom(Verdict.MISCOMPILE, "fault", (level,), message, assembly_line=fault.assembly_line)


def _rerun(result: Judgement, symptoms: list[Symptom], settled: set[str]) -> list[Symptom]:
    """Run the same code on the GPU again, and mark the symptoms that do not come back. The faults of the
    `settled` levels already have."""
    case, setup, expectation = result.case, result.setup, result.expectation
    assert expectation
    again = Judgement(
        case, setup, expectation=expectation, compiled=result.compiled, programs=result.programs
    )
    repeated = [each for each in symptoms if each.verdict is Verdict.CRASH or settled & set(each.levels)]
    for level in (each for each in result.compiled if each not in settled):
        try:
            with setup.timed("execute"):
                again.executions[level] = _execute(again, level, expectation)
        except DeviceFault as fault:
            repeated.append(_fault(result, level, fault))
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


def _gravity(symptom: Symptom) -> tuple[int, bool, int]:
    """Too little memory explains whatever else goes wrong."""
    if symptom.breach and symptom.breach.rule in SIZE_FIELDS:
        return symptom.verdict.rank, False, -1
    return symptom.verdict.rank, symptom.flaky, KINDS.index(symptom.kind) if symptom.spot else len(KINDS)


def _execute(result: Judgement, level: str, expectation: Expectation) -> Execution:
    """Of a hardware run's repeats, the one that is furthest from the reference."""
    case, setup = result.case, result.setup
    repeats = case.repeat if setup.device.target else 1
    if setup.device.target and (name := written_global(lowered(case.kernel))):
        raise Unsupported(f"a GPU would keep what is written to {name} from one launch to the next")
    runs = (result.execute(level) for _ in range(repeats))
    if repeats == 1:
        return _in_the_worst_order(result, level, expectation, next(runs))
    expected = expectation.buffers
    return max(
        runs, key=lambda run: sum(int((run.buffers[name] != expected[name]).sum()) for name in expected)
    )


def _in_the_worst_order(
    result: Judgement, level: str, expectation: Expectation, execution: Execution
) -> Execution:
    """Where lanes should store equal bits to one place in LDS and do not, the least or the greatest is
    wrong, and the emulator can let either stay."""
    if expectation.lanes_meet_in_lds and execution.lds_order_matters:
        case, program, assembly = result.case, result.programs[level], result.compiled[level].assembly
        launch, again = program.passing(case.launch), partial(result.execute, level)
        for winner in (np.maximum, np.minimum):
            other = emulator.run(assembly, program.symbol, result.setup.target, launch, winner)
            if is_wrong(case.kernel, case.launch, expectation, DeviceRun(other, again)):
                return other
    return execution


def _compare(result: Judgement, expectation: Expectation) -> list[Symptom]:
    kernel, levels, symptoms = lowered(result.case.kernel), list(result.executions), list[Symptom]()
    runs = list(map(result.run, levels))
    final, hidden = assess_runs(kernel, result.case.launch, expectation, runs, result.setup.skims)
    if not expectation.enclosing and needs_bounds(result, final):
        case, target = result.case, result.setup.target
        result.expectation = interpret(
            case.kernel, case.launch, expectation.steps, target, case.unordered_rows, True
        )
        return _compare(result, result.expectation)
    for assessment in final + hidden:
        if not assessment.as_expected:
            run_bytes = expectation.buffers[assessment.store.buffer].shape[1]
            symptoms += store_symptoms(kernel, assessment, levels, run_bytes)
    for assessment in final:
        _count(result, assessment)
        if len(result.samples) < _SAMPLES and assessment.judged.any():
            run_bytes = expectation.buffers[assessment.store.buffer].shape[1]
            column = int(assessment.judged.argmax())
            result.samples.append(spot_at(kernel, assessment, levels, run_bytes, column))
    for level, execution in result.executions.items():
        symptoms += stray_stores(expectation, level, execution.buffers)
    if not result.obstacle and (why := too_little_judged(result)):
        result.obstacle = Verdict.UNSUPPORTED, why
    return [_breaking_no_rule(each) for each in symptoms] if expectation.generous else symptoms


def _breaking_no_rule(symptom: Symptom) -> Symptom:
    if symptom.verdict is not Verdict.MISCOMPILE:
        return symptom
    message = f"{symptom.message}, unless fast-math flags turn a branch by more than our own bound"
    return replace(symptom, verdict=Verdict.DIVERGENCE, kind="accuracy", message=message)


def _count(result: Judgement, assessment: Assessment) -> None:
    counted = None if result.counted is None else result.counted[assessment.store.lanes]

    def among(lanes: Mask) -> int:
        return int(np.count_nonzero(lanes if counted is None else lanes & counted))

    if assessment.bounded is not None:
        result.bounded += among(assessment.bounded)
    result.judged += len(assessment.judged) if counted is None else among(counted)
    if assessment.judged is not assessment.store.kept:
        left_out = assessment.judged != assessment.store.kept
        count = among(left_out)
        result.judged, result.unjudged = result.judged - count, result.unjudged + count
        result.unspecified += among(left_out & assessment.unspecified)


def too_little_judged(result: Judgement) -> str:
    """Why the case cannot pass, or nothing."""
    if not result.judged + result.unjudged:
        return f"nothing to judge: {_advised(result.case, 'nothing is stored')}"
    if not result.specified:
        return "nothing to judge: every result is poison or undef, in whole or in part"
    if result.judged and result.judged_share >= result.setup.min_judged:
        return ""
    if inexact := ", ".join(result.unjudged_because):
        why = f"{inexact} cannot be judged bit for bit, nor held to a narrow bound"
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
