"""Writing a stored finding's report again, from a replay of its case."""

from copy import copy
from dataclasses import replace
from pathlib import Path

from fuzzer.errors import InputError
from fuzzer.findings.bugs import Bug
from fuzzer.findings.finding import Finding
from fuzzer.findings.record import CASE_FILE, EVIDENCE_FILE, RECORD_FILE, Cause, FindingRecord
from fuzzer.findings.verdicts import VERDICTS_FILE, Verdicts
from fuzzer.judge import Setup, judge
from fuzzer.triage.cause.known import cases_in
from fuzzer.triage.focus import Focus
from fuzzer.triage.reduce.passes.values import ordinary_constants
from fuzzer.triage.reduce.problem import Goal, Problem
from fuzzer.triage.reduce.schedule import reduce, result_of
from fuzzer.triage.reduce.survey import survey
from fuzzer.triage.writeup.finding import write_up

_REWRITTEN = (
    "title",
    "severity",
    "cause",
    "kind",
    "levels",
    "message",
    "instructions",
    "blame",
)


def refresh(folder: Path, setup: Setup, cause: Cause | None = None) -> Finding:
    """Give the folder's case its most ordinary constants and inputs, and rewrite its notes and what its
    record says of that case. The record's other fields stay. So does its cause, unless the IR has changed.

    Stored verdicts belong to one case, so one whose IR or inputs change needs replaying, and then a second
    call, which leaves it alone and names the versions.
    """
    record = FindingRecord.read_for(folder / RECORD_FILE, "id", "verdict")
    setup = _named_as(record, setup)
    judgements = (judge(case, setup) for case in cases_in(folder / CASE_FILE))
    shown = [Focus.on(j, each) for j in judgements for each in j.symptoms if each.verdict is record.verdict]
    if not shown:
        raise InputError(f"{folder}: the case gives no {record.verdict} with {setup.toolchain.version}")
    problem = Problem(shown[0], Goal.of(shown[0].symptom).at_its_root(), setup)
    reduce(problem, [[ordinary_constants]])
    is_same = problem.best is shown[0]
    focus = shown[0] if is_same else result_of(problem)
    focus.judgement.case = replace(focus.case, toolchain=shown[0].case.toolchain)
    while (plainer := survey(focus).plainest) is not focus:
        focus = plainer
    verdicts, cause = Verdicts.of(folder), cause or (record.cause if is_same else None)
    written = write_up(
        record.id, focus, record.origin, cause=cause, bug=Bug.of(folder.name, record, verdicts)
    )
    fields = {name: getattr(written.record, name) for name in _REWRITTEN}
    # The replay took these for confirmed, so it cannot say that it rests on them.
    fields["unverified"] = sorted({*written.record.unverified, *(each.rule for each in record.assumed)})
    kept = record.model_copy(update=fields)
    finding = Finding.of(kept, written.case, written.notes, written.evidence)
    old_case, had_evidence = (
        (folder / CASE_FILE).read_text(encoding="utf-8"),
        (folder / EVIDENCE_FILE).exists(),
    )
    finding.save(folder)
    if not had_evidence:
        (folder / EVIDENCE_FILE).unlink()
    if old_case.removeprefix(f"; {record.title}\n") == finding.case.partition("\n")[2]:
        _carry_over(verdicts, folder)
    return finding


def _named_as(record: FindingRecord, setup: Setup) -> Setup:
    """`triton:PYTHON` replays a finding of `triton`, whose commands must work without that path."""
    if setup.toolchain.name.partition(":")[0] != record.toolchain:
        return setup
    toolchain = copy(setup.toolchain)
    toolchain.name = record.toolchain
    return replace(setup, toolchain=toolchain)


def _carry_over(verdicts: Verdicts, folder: Path) -> None:
    """To a case of which only the title has changed."""
    if verdicts.replays or verdicts.on_hardware:
        verdicts.case_sha256 = Verdicts.of(folder).case_sha256
        for each in verdicts.on_hardware:
            each.case_sha256 = verdicts.case_sha256
        verdicts.write(folder / VERDICTS_FILE)
