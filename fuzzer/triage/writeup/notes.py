"""A finding's NOTES.md, ready to paste into an LLVM issue."""

import re
import shlex
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from fuzzer.devices.emulator import RULES, Operand, Step
from fuzzer.files import as_operand
from fuzzer.findings.bugs import Bug
from fuzzer.findings.record import Cause
from fuzzer.findings.verdicts import Version
from fuzzer.ir.literals import hex_bits
from fuzzer.judge import Setup, Verdict
from fuzzer.toolchains import Toolchain, is_named
from fuzzer.toolchains.dialect import OLDEST
from fuzzer.triage.cause.blame import Blame, Culprit
from fuzzer.triage.cause.crashes import site_of
from fuzzer.triage.focus import Focus
from fuzzer.triage.reduce.rows import SEED
from fuzzer.triage.reduce.survey import Survey
from fuzzer.triage.severity import Grade
from fuzzer.triage.shape import is_negation, significant
from fuzzer.triage.writeup.lit import lit_test
from fuzzer.triage.writeup.ranking import ranking
from fuzzer.triage.writeup.rulings import ruling
from fuzzer.triage.writeup.second_opinion import second_opinion

_MOST_LINES, _LONGEST_TITLE = 14, 120
_NEWEST_RELEASE = 22
_EFFECTS = {
    "value": "value",
    "accuracy": "value",
    "nan-vs-number": "choice between a NaN and a number",
    "zero-sign": "sign of zero",
    "nan-quiet": "quiet bit of a NaN",
    "nan-payload": "NaN payload",
    "nan-sign": "NaN sign",
    "inconsistent": "combination of results",
    "fault": "memory access",
    "stray-store": "store",
}


def _fenced(text: str, language: str = "") -> str:
    """A code block that no run of backticks in the text can end."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text.rstrip()}\n{fence}"


def _one_line(text: str) -> str:
    """Fit for a code span."""
    return " ".join(text.replace("`", "'").split())


_TEMPLATES = Environment(
    loader=PackageLoader("fuzzer.triage.writeup", "."),
    undefined=StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
)
_TEMPLATES.filters |= {"fenced": _fenced, "one_line": _one_line}


def title(focus: Focus, cause: Cause | None = None) -> str:
    """It names the pass and the rewrite, as far as they are known."""
    symptom = focus.symptom
    if breach := symptom.breach:
        first, second = (each and f"`{each.text.split()[0]}`" for each in (breach.first, breach.second))
        start = f"{_one_line(cause.pass_name)} leaves" if cause and cause.pass_name else "The back end leaves"
        after = f" after {first}" if first else ""
        return f"{start} {second} without {breach.missing}{after} at {symptom.levels[0]}"
    if not (cause and cause.pass_name):
        return _symptom_title(focus)
    name, is_crash = _one_line(cause.pass_name), symptom.verdict is Verdict.CRASH
    if site := site_of(cause.stack):
        return f"{_symptom_title(focus)}, in {name} (`{_one_line(site)}`)"
    if not cause.rewrite or is_crash:
        return f"{_symptom_title(focus)}, {'in' if cause.checked or is_crash else 'after'} {name}"
    effect = _EFFECTS.get(symptom.kind, "result")
    what = f"Wrong {effect}" if symptom.verdict is Verdict.MISCOMPILE else f"Legal change of the {effect}"
    if cause.language == "mir":
        return f"{what} after {name} leaves {_one_line(cause.rewrite)}"
    start = f"{what} {'because' if cause.checked else 'after'} {name} rewrites"
    rewrite, room = _one_line(cause.rewrite), max(_LONGEST_TITLE - len(start) - 3, 40)
    return f"{start} `{_shortened(rewrite, room)}`"


def _shortened(rewrite: str, room: int) -> str:
    """Both sides of the arrow keep their start, which names their outermost operation."""
    sides = rewrite.split(" -> ", 1)
    spare = room - len(" -> ") * (len(sides) - 1)
    most = max(spare // len(sides), spare - min(map(len, sides))) if len(rewrite) > room else room
    return " -> ".join(each if len(each) <= most else f"{each[: most - 3]}..." for each in sides)


def _symptom_title(focus: Focus) -> str:
    symptom = focus.symptom
    names = (
        "fsub -0.0" if is_negation(each) else each.callee or each.op.name
        for each in significant(focus.kernel)
    )
    plainest = "an atomic" if any(each.ordering for each in focus.kernel.instructions) else "a load and store"
    what = " + ".join(f"`{name}`" for name in list(dict.fromkeys(names))[:4]) or plainest
    if (source := focus.case.source) and source.obstacle:
        intrinsics = sorted(name for each in source.own for name in each.mentions if name.startswith("llvm."))
        what = " + ".join(f"`{name}`" for name in intrinsics[:4]) or "a function"
    if symptom.verdict is Verdict.CRASH:
        return f"Crash compiling {what} at {symptom.levels[0]}"
    if symptom.kind == "accuracy":
        return f"Inaccurate {what} at {' and '.join(symptom.levels)}"
    if symptom.verdict is Verdict.DIVERGENCE:
        return f"{' and '.join(symptom.levels)} legally differ in the {_EFFECTS[symptom.kind]} of {what}"
    if symptom.kind == "missing-store":
        return f"Missing store of {what} at {' and '.join(wrong_levels(focus))}"
    return f"Wrong {_EFFECTS[symptom.kind]} from {what} at {' and '.join(wrong_levels(focus))}"


def wrong_levels(focus: Focus) -> list[str]:
    alike = [each for each in focus.judgement.symptoms if each.verdict is focus.symptom.verdict]
    return [
        level.name for level in focus.judgement.setup.levels if any(level.name in s.levels for s in alike)
    ]


class _Excerpt(NamedTuple):
    level: str
    text: str


def _excerpt(culprit: Culprit, at_fault: bool) -> str:
    """The instructions that compute, and the moves that bring in constants, with the lane's values."""
    shown = [
        s
        for s in culprit.steps
        if not s.moves_only or s is culprit.step or (not s.sources and "mov" in s.mnemonic)
    ]
    end = min(len(shown), max(shown.index(culprit.step) + 4, _MOST_LINES))
    lines = [
        _annotated(step, at_fault and step is culprit.step) for step in shown[max(end - _MOST_LINES, 0) : end]
    ]
    if end > _MOST_LINES:
        lines.insert(0, "...")
    if end < len(shown):
        lines.append("...")
    return "\n".join(lines)


def step_values(step: Step) -> str:
    def listed(operands: tuple[Operand, ...]) -> str:
        return ", ".join(
            f"{each.text}={hex_bits(each.bits, each.width)}" for each in operands if each.text[0].isalpha()
        )

    return f"{listed(step.inputs)} -> {listed(step.outputs)}"


def _annotated(step: Step, blamed: bool) -> str:
    return f"{step.text:<44} ; {step_values(step)}" + ("  <<< here" if blamed else "")


def _before_fault(focus: Focus) -> str:
    """The instructions up to the one that faulted or that breaks a rule, where it is known which."""
    if not focus.symptom.assembly_line:
        return ""
    lines = focus.judgement.compiled[focus.symptom.levels[0]].assembly.split("\n")
    breach, end = focus.symptom.breach, focus.symptom.assembly_line
    first = breach.first.number if breach and breach.first else 0
    marks = {first: "  ; <<< first", end: "  ; <<< here"}
    code = [
        (number, text) for number, line in enumerate(lines, 1) if (text := line.partition(";")[0].strip())
    ]
    shown = [each for each in code if each[0] <= end and re.match(r"[^.]|.*:$", each[1])][-_MOST_LINES:]
    # A loop or a call can put the first instruction after the second.
    apart = [each for each in code if each[0] == first and each not in shown]
    texts = [
        "\n".join(text + marks.get(number, "") for number, text in part)
        for part in sorted(filter(None, (apart, shown)))
    ]
    return "...\n" + "\n...\n".join(texts)


def _ptx(focus: Focus) -> list[_Excerpt]:
    """There is no emulator to say which lines matter, but a reduced kernel has few."""
    shown = focus.judgement.compiled.items() if focus.judgement.setup.target.is_nvidia else ()
    bodies = ((level, re.findall(r"(?m)^\s*([a-z@$].*[;:])\s*$", code.assembly)) for level, code in shown)
    return [_Excerpt(level, "\n".join(" ".join(line.split()) for line in body)) for level, body in bodies]


class Report(NamedTuple):
    """What has been worked out about a reduced case."""

    survey: Survey
    blamed: Blame
    cause: Cause
    grade: Grade
    bug: Bug | None
    """The known bug that it is."""
    seen_on: Sequence[str]
    """The versions that have been run, and show it."""


def write_notes(report: Report, file_name: str) -> str:
    focus, blamed, cause = report.survey.plainest, report.blamed, report.cause
    judgement, symptom = focus.judgement, focus.symptom
    setup, spot, ir = judgement.setup, symptom.spot, _compiled_text(focus)
    return _TEMPLATES.get_template("notes.md.jinja").render(
        title=title(focus, cause),
        report=report,
        cause=cause,
        bug=report.bug,
        seed=SEED,
        lit=lit_test(focus, blamed, cause, ir),
        bisect=_bisect_command(setup, file_name),
        symptom=symptom,
        spot=spot,
        inputs=judgement.inputs_of(spot) if spot else {},
        setup=setup,
        emulated=setup.device.target is None,
        second_opinion=second_opinion(focus),
        launch=focus.case.launch,
        ir=ir,
        rule=ruling(focus),
        ranking=ranking(judgement, symptom),
        blame=blamed,
        excerpts=[
            _Excerpt(level, _excerpt(culprit, level == blamed.level))
            for level, culprit in blamed.culprits.items()
        ],
        before_fault=_before_fault(focus),
        ptx=_ptx(focus),
        unverified=[RULES[rule] for rule in blamed.unverified],
        commands="\n".join(compile_commands(focus, file_name)),
        replay=replay_command(setup.toolchain, file_name),
    )


def _compiled_text(focus: Focus) -> str:
    setup, source = focus.judgement.setup, focus.case.source
    if source is None or not source.suits(setup.target):
        return setup.toolchain.dialect.print_module(focus.kernel, setup.target)
    return replace(source, text=focus.judgement.programs[focus.symptom.levels[0]].ir).printed_for(
        setup.target
    )


def compile_commands(focus: Focus, file: str) -> list[str]:
    setup, lines = focus.judgement.setup, []
    if setup.toolchain.dialect.spelled(focus.kernel) != focus.kernel:
        lines.append(f"# kernel.ll is the IR above; {file!r} spells it for another version of LLVM.")
        file = "kernel.ll"
    return lines + [setup.toolchain.command(as_operand(file), setup.target, level) for level in setup.levels]


def _bisect_command(setup: Setup, file: str) -> str:
    """Over LLVM's releases, oldest first, and the toolchain under test in its place among them."""
    toolchain = setup.toolchain
    major = Version.of(toolchain.version.partition(" (")[0]).numbers[0]
    releases = [
        (number, f"llvm-{number}") for number in range(OLDEST, _NEWEST_RELEASE + 1) if number != major
    ]
    names = (name for _, name in sorted([*releases, (major, toolchain.name)]))
    words = ["fuzz", "bisect", as_operand(file), *(word for name in names for word in ("--toolchain", name))]
    return f"{shlex.join(words)} {toolchain.workarounds}".rstrip()


def replay_command(toolchain: Toolchain, file: str) -> str:
    """A file cannot select a toolchain by its path, and holds no workarounds."""
    words = ["fuzz", "check", as_operand(file)]
    if not is_named(toolchain.name):
        words += ["--toolchain", toolchain.name]
    return f"{shlex.join(words)} {toolchain.workarounds}".rstrip()
