"""One result of `fuzz check`, as lines for the terminal."""

from collections.abc import Iterator

from rich.text import Text

from fuzzer import api
from fuzzer.cli.terminal import counted, line_of, verdict_text
from fuzzer.devices.emulator import RULES
from fuzzer.judge import Judgement, Spot, Symptom, Verdict
from fuzzer.judge.judgement import percent

_MOST_SYMPTOMS = 6


def described(result: api.Result) -> Iterator[Text]:
    judgement = result.judgement
    kind = f" ({result.kind})" if result.kind and result.verdict is not Verdict.CRASH else ""
    if judgement and result.verdict is Verdict.PASS:
        kind = f", {percent(judgement.judged_share)} of {counted(judgement.specified, 'result')} judged"
    yield line_of(
        f"{result.file} @{result.function}: ",
        verdict_text(result.verdict),
        kind,
        ", known" if result.known else "",
    )
    if not judgement:
        yield line_of(f"  {result.message}")
        return
    setup = judgement.setup
    yield line_of(
        f"  {setup.toolchain.version}, {setup.target.name}, {setup.device.name}: {setup.device.description}"
    )
    if judgement.obstacle:
        yield line_of(f"  {judgement.obstacle[1]}")
    distinct = {id(s.spot.store if s.spot else s): s for s in reversed(judgement.symptoms)}
    symptoms = [symptom for symptom in judgement.symptoms if symptom in distinct.values()]
    for symptom in symptoms[:_MOST_SYMPTOMS]:
        yield from _symptom_lines(judgement, symptom)
        if symptom.flaky:
            yield line_of("    flaky: running the same code on the GPU again did not show it")
    if symptoms[_MOST_SYMPTOMS:]:
        yield line_of(f"  ... and {len(symptoms) - _MOST_SYMPTOMS} more")
    for spot in judgement.samples if result.verdict is Verdict.PASS else ():
        yield line_of(f"  {_place(judgement, spot)}:")
        yield from _spot_lines(judgement, spot, ())
    for line in result.bug.lines() if result.bug else ():
        yield line_of(f"  {line}")
    if result.blame:
        yield line_of(f"  blame: {result.blame}")
    for line in result.ranking.lines() if result.ranking else ():
        yield line_of(f"  {line}")
    if judgement.executions:
        tried, judged = counted(result.inputs_tried, "input"), counted(judgement.judged, "result")
        poison = f", of which {judgement.unspecified:,} poison or undef" if judgement.unspecified else ""
        bounded = f" ({judgement.bounded:,} within a bound)" if judgement.bounded else ""
        yield line_of(f"  {tried} tried, {judged} judged{bounded}, {judgement.unjudged:,} unjudged{poison}")
    if judgement.unjudged_because and not judgement.obstacle:
        yield line_of(f"  not judged: some of what depends on {', '.join(judgement.unjudged_because)}")
    for note in judgement.notes:
        yield line_of(f"  note: {note}")
    for rule in result.unverified:
        standing = "refuted" if rule in judgement.setup.target.refuted_rules else "unverified"
        yield line_of(f"  {standing} hardware rule: {RULES[rule]}")


def _place(judgement: Judgement, spot: Spot) -> str:
    line = spot.store.instruction.line
    where = f"byte {spot.offset} of %{spot.store.buffer}"
    return (
        where
        + (f", stored on line {line}" if line else "")
        + (f", lane {spot.lane}" if judgement.case.inputs_tried > 1 else "")
    )


def _symptom_lines(judgement: Judgement, symptom: Symptom) -> Iterator[Text]:
    if not symptom.spot or symptom.lanes is None:
        yield line_of(
            "  ", verdict_text(symptom.verdict), f" at {', '.join(symptom.levels)}: {symptom.message}"
        )
        return
    more = (
        f" and {len(symptom.lanes) - 1:,} more"
        if judgement.case.inputs_tried > 1 < len(symptom.lanes)
        else ""
    )
    yield line_of(
        "  ", verdict_text(symptom.verdict), f" ({symptom.kind}) at {_place(judgement, symptom.spot)}{more}:"
    )
    if symptom.kind == "missing-store":
        yield line_of(f"    {symptom.message}")
        return
    if judgement.is_hidden(symptom.spot.store):
        yield line_of("    other lanes store there too, and on a GPU any of them may come last")
    yield from _spot_lines(
        judgement, symptom.spot, symptom.levels if symptom.verdict is Verdict.MISCOMPILE else ()
    )
    if symptom.breach:
        yield line_of(f"    {symptom.breach.statement}")


def _spot_lines(judgement: Judgement, spot: Spot, wrong: tuple[str, ...]) -> Iterator[Text]:
    rows = [*judgement.inputs_of(spot).items(), ("reference", spot.describe(spot.reference))]
    if spot.allowed() != [spot.reference]:
        rows.append(("allowed", spot.describe_allowed()))
    rows += [
        (level, spot.describe(bits) + _remark(spot, bits, level in wrong))
        for level, bits in spot.seen.items()
    ]
    width = max(len(name) for name, _ in rows)
    for name, value in rows:
        yield line_of(f"    {name:<{width}}  {value}")


def _remark(spot: Spot, bits: int, is_wrong: bool) -> str:
    if not spot.is_outside(bits):
        return "  <- wrong" if is_wrong else ""
    return "  <- " + ": ".join(
        filter(None, ("wrong" if is_wrong else "outside our bound", spot.describe_error(bits)))
    )
