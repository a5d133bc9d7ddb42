"""`fuzz check`."""

from collections import Counter
from pathlib import Path

import click

from fuzzer import api
from fuzzer.cli import options as shared
from fuzzer.cli.launching import launching
from fuzzer.cli.stopping import INTERRUPTED, Interruptible, output_is_lost
from fuzzer.cli.terminal import complain, counted, print_json, say, verdict_text
from fuzzer.devices.emulator import RULES
from fuzzer.judge import Judgement, Options, Overrides, Spot, Symptom, Verdict
from fuzzer.judge.judgement import percent

_MOST_SYMPTOMS = 6


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path))
@launching
@shared.fail_on(Verdict.DIVERGENCE, "Which findings give status 1.")
@shared.min_judged
@shared.case_timeout
@shared.judging
def check(
    paths: tuple[Path, ...],
    arguments: tuple[str, ...],
    overrides: Overrides,
    fail_on: Verdict,
    options: Options,
    known: tuple[Path, ...],
    as_json: bool,
) -> int:
    """Judge IR files (.ll, .llir or bitcode), or folders of them.

    The status is 1 for a finding, else 2 if something could not be judged, else 0.
    """
    verdicts, failed, unjudged = Counter[Verdict](), False, False
    results = api.check_each(
        paths, options, arguments=arguments, overrides=overrides, known=known, fail_on=fail_on
    )
    with Interruptible() as block:
        for result in results:
            if output_is_lost():
                unjudged = True
                break
            if result.bad_input:
                complain(f"{result.file}: {result.message}")
            if as_json:
                print_json(result.as_json())
            elif not result.bad_input:
                _show(result)
            verdicts[result.verdict] += 1
            failed |= result.fails(fail_on)
            unjudged |= result.is_incomplete
    if verdicts.total() > 1 and not as_json:
        say(", ".join(f"{verdicts[verdict]} {verdict}" for verdict in Verdict if verdicts[verdict]))
    if block.was_interrupted:
        complain(f"interrupted after {counted(verdicts.total(), 'function')}")
        return INTERRUPTED
    if failed:
        return 1
    return 2 if unjudged else 0


def _show(result: api.Result) -> None:
    judgement = result.judgement
    kind = f" ({result.kind})" if result.kind and result.verdict is not Verdict.CRASH else ""
    if judgement and result.verdict is Verdict.PASS:
        kind = f", {percent(judgement.judged_share)} of {counted(judgement.specified, 'result')} judged"
    say(
        f"{result.file} @{result.function}: ",
        verdict_text(result.verdict),
        kind,
        ", known" if result.known else "",
    )
    if not judgement:
        say(f"  {result.message}")
        return
    setup = judgement.setup
    say(f"  {setup.toolchain.version}, {setup.target.name}, {setup.device.name}: {setup.device.description}")
    if judgement.obstacle:
        say(f"  {judgement.obstacle[1]}")
    distinct = {id(s.spot.store if s.spot else s): s for s in reversed(judgement.symptoms)}
    symptoms = [symptom for symptom in judgement.symptoms if symptom in distinct.values()]
    for symptom in symptoms[:_MOST_SYMPTOMS]:
        _show_symptom(judgement, symptom)
        if symptom.flaky:
            say("    flaky: running the same code on the GPU again did not show it")
    if symptoms[_MOST_SYMPTOMS:]:
        say(f"  ... and {len(symptoms) - _MOST_SYMPTOMS} more")
    for spot in judgement.samples if result.verdict is Verdict.PASS else ():
        say(f"  {_place(judgement, spot)}:")
        _show_spot(judgement, spot, ())
    if result.blame:
        say(f"  blame: {result.blame}")
    for line in result.ranking.lines() if result.ranking else ():
        say(f"  {line}")
    if judgement.executions:
        tried, judged = counted(judgement.case.inputs_tried, "input"), counted(judgement.judged, "result")
        poison = f", of which {judgement.unspecified:,} poison or undef" if judgement.unspecified else ""
        say(f"  {tried} tried, {judged} judged, {judgement.unjudged:,} unjudged{poison}")
    if judgement.unjudged_because and not judgement.obstacle:
        say(f"  not judged bit for bit: what depends on {', '.join(judgement.unjudged_because)}")
    for note in judgement.notes:
        say(f"  note: {note}")
    for rule in result.unverified:
        say(f"  unverified hardware rule: {RULES[rule]}")


def _place(judgement: Judgement, spot: Spot) -> str:
    line = spot.store.instruction.line
    where = f"byte {spot.offset} of %{spot.store.buffer}"
    return (
        where
        + (f", stored on line {line}" if line else "")
        + (f", lane {spot.lane}" if judgement.case.inputs_tried > 1 else "")
    )


def _show_symptom(judgement: Judgement, symptom: Symptom) -> None:
    if not symptom.spot or symptom.lanes is None:
        say("  ", verdict_text(symptom.verdict), f" at {', '.join(symptom.levels)}: {symptom.message}")
        return
    more = (
        f" and {len(symptom.lanes) - 1:,} more"
        if judgement.case.inputs_tried > 1 < len(symptom.lanes)
        else ""
    )
    say("  ", verdict_text(symptom.verdict), f" ({symptom.kind}) at {_place(judgement, symptom.spot)}{more}:")
    if symptom.kind == "missing-store":
        say(f"    {symptom.message}")
        return
    if judgement.is_hidden(symptom.spot.store):
        say("    other lanes store there too, and on a GPU any of them may come last")
    _show_spot(judgement, symptom.spot, symptom.levels if symptom.verdict is Verdict.MISCOMPILE else ())


def _show_spot(judgement: Judgement, spot: Spot, wrong: tuple[str, ...]) -> None:
    rows = [*judgement.inputs_of(spot).items(), ("reference", spot.describe(spot.reference))]
    if spot.allowed() != [spot.reference]:
        rows.append(("allowed", spot.describe_allowed()))
    rows += [
        (level, spot.describe(bits) + ("  <- wrong" if level in wrong else ""))
        for level, bits in spot.seen.items()
    ]
    width = max(len(name) for name, _ in rows)
    for name, value in rows:
        say(f"    {name:<{width}}  {value}")
