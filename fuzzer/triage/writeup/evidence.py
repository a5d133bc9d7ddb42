"""What a campaign's report shows of a finding, as data, so that the report needs no toolchain."""

import re
from itertools import dropwhile, takewhile

from fuzzer.findings.record import AssemblyLine, Evidence, ShownBits, StoredBits
from fuzzer.ir.literals import hex_bits
from fuzzer.judge import Spot, Verdict
from fuzzer.triage.cause.blame import Blame
from fuzzer.triage.focus import Focus
from fuzzer.triage.writeup.notes import compile_commands, replay_command, step_values
from fuzzer.triage.writeup.ranking import ranking
from fuzzer.triage.writeup.rulings import ruling

MOST_LINES, MOST_COLUMNS, MOST_INPUTS = 120, 200, 24
"""Of one level's assembly, of one of its lines, and of the inputs listed."""
_ENDS = (".section", ".Lfunc_end", ".visible .entry")


def evidence(focus: Focus, blamed: Blame, file_name: str) -> Evidence:
    judgement, symptom, spot = focus.judgement, focus.symptom, focus.symptom.spot
    inputs = judgement.inputs_of(spot) if spot else {}
    return Evidence(
        rule=ruling(focus) if symptom.verdict is not Verdict.CRASH else "",
        topk=str(ranking(judgement, symptom) or ""),
        inputs=dict(list(inputs.items())[:MOST_INPUTS]),
        inputs_left_out=max(len(inputs) - MOST_INPUTS, 0),
        results=_results(focus, spot) if spot else None,
        assembly={level: _listing(focus, blamed, level) for level in judgement.compiled},
        commands=compile_commands(focus, file_name),
        replay=replay_command(judgement.setup.toolchain, file_name),
    )


def _results(focus: Focus, spot: Spot) -> StoredBits:
    width, symptom = spot.store.node.type.width, focus.symptom

    def result(bits: int) -> ShownBits:
        words = spot.describe(bits), spot.describe_error(bits)
        return ShownBits(bits=hex_bits(bits, width), text=", ".join(filter(None, words)))

    return StoredBits(
        place=f"byte {spot.offset} of %{spot.store.buffer}, lane {spot.lane}",
        width=width,
        type=spot.view.text,
        reference=result(spot.reference),
        allowed=spot.describe_allowed(),
        levels={level: result(bits) for level, bits in spot.seen.items()},
        wrong=list(symptom.levels) if symptom.verdict is Verdict.MISCOMPILE else [],
    )


def _listing(focus: Focus, blamed: Blame, level: str) -> list[AssemblyLine]:
    """The lines around the one that produced the bits, or else the kernel's."""
    culprit = blamed.culprits.get(level)
    steps = {step.line: step for step in (*culprit.steps, culprit.step)} if culprit else {}
    judgement = focus.judgement
    bodies = _bodies(judgement.compiled[level].assembly, judgement.setup.target.is_nvidia)
    holding = (each for each in bodies.values() if culprit and culprit.step.line in each)
    body = next(holding, bodies.get(judgement.programs[level].symbol, {}))
    centre = sum(number < culprit.step.line for number in body) if culprit else 0
    start = max(min(centre - MOST_LINES // 2, len(body) - MOST_LINES), 0)
    symptom, lines = focus.symptom, []
    at_fault = level in symptom.levels if symptom.verdict is Verdict.MISCOMPILE else level == blamed.level
    for number in list(body)[start : start + MOST_LINES]:
        line = AssemblyLine(text=body[number][:MOST_COLUMNS])
        if culprit and (step := steps.get(number)):
            line.role = "blamed" if step is culprit.step and at_fault else "path"
            if step is culprit.step or not step.moves_only:
                line.values = step_values(step)[:MOST_COLUMNS]
        lines.append(line)
    return [*_gap(start), *lines, *_gap(len(body) - start - len(lines))]


def _gap(count: int) -> list[AssemblyLine]:
    return [AssemblyLine(text=f"... {count:,} more")] if count else []


def _bodies(assembly: str, is_ptx: bool) -> dict[str, dict[int, str]]:
    """Each function's instructions and labels, by line number."""
    comment, heading = ("//", r".*\.entry ([\w$]+)") if is_ptx else (";", r"([^.].*):$")
    lines = list(
        enumerate((" ".join(line.partition(comment)[0].split()) for line in assembly.split("\n")), 1)
    )
    bodies = {}
    for start, text in takewhile(lambda line: line[1] != ".amdgpu_metadata", lines):
        if named := re.match(heading, text):
            onward = dropwhile(lambda line: is_ptx and line[1] != "{", lines[start - 1 :])
            inside = takewhile(lambda line: not line[1].startswith(_ENDS), onward)
            bodies[named[1]] = {number: text for number, text in inside if re.match(r"[^.{}]|.*:$", text)}
    return bodies
