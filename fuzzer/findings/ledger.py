"""The table of findings in NOTES.md: each reproducer, and the releases that have it."""

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, product
from pathlib import Path
from urllib.parse import quote

from fuzzer.errors import InputError
from fuzzer.files import write_output
from fuzzer.findings.record import CASE_FILE, RECORD_FILE, FindingRecord
from fuzzer.findings.verdicts import VERDICTS_FILE, Outcome, Replay, Sighting, Verdicts, as_ranges
from fuzzer.ir.case import Case
from fuzzer.judge import Bench, Options, Verdict
from fuzzer.judge.attempt import attempt
from fuzzer.loading import load_cases
from fuzzer.loading.linking import compilable
from fuzzer.targets import NVIDIA_TARGETS, TARGETS, Target, find_target
from fuzzer.toolchains import Toolchain

_BEGIN, _END = "<!-- findings -->", "<!-- /findings -->"
_CODE_OR_MARKUP = re.compile(r"(?<!`)(`[^`|\\]+`)(?!`)|[\\`*_\[\]<>|&~$]")


@dataclass(frozen=True)
class Reproducer:
    folder: Path
    case: Case
    record: FindingRecord
    verdicts: Verdicts

    @property
    def is_nvidia(self) -> bool:
        return self.case.target in NVIDIA_TARGETS


def write_ledger(
    folder: Path,
    notes: Path,
    toolchains: Sequence[str],
    options: Options = Options(),
    on_progress: Callable[[str], None] = lambda _: None,
    sightings: Sequence[Sighting] = (),
) -> str:
    """Replay each finding on the toolchains, and add the verdicts to those in its folder. Then rewrite the
    table between the markers in `notes` from all of those, and return it. `sightings` are from hardware."""
    _around_table(notes)
    # By the verdict as found, so that the rows keep their order whichever toolchains are asked.
    reproducers = sorted(
        read_reproducers(folder), key=lambda each: (each.record.verdict or Verdict.PASS).rank
    )
    amd, nvidia = ([each for each in reproducers if each.is_nvidia == side] for side in (False, True))
    for each, sighting in product(reproducers, sightings):
        is_same = (sighting.finding, sighting.case_sha256) == (each.folder.name, each.verdicts.case_sha256)
        if is_same and sighting.outcome is not Outcome.NOT_JUDGED:
            each.verdicts.add_sighting(sighting)
            each.verdicts.write(each.folder / VERDICTS_FILE)
    for spec in toolchains:
        _replay(amd, replace(options, toolchain=spec), on_progress)
    table = _table(amd, notes, _by_family(amd))
    table += f"\n{_table(nvidia, notes, _as_found(nvidia))}" if nvidia else ""
    # Read again, since the replay takes long enough for someone to have edited the prose.
    before, after = _around_table(notes)
    write_output(notes, f"{before}\n{table}\n{after}")
    return table


def _table(reproducers: Sequence[Reproducer], notes: Path, more: Sequence[list[str]]) -> str:
    columns = [
        ["Finding", "---", *(_link(each.folder, notes) for each in reproducers)],
        ["Summary", "---", *(_text(each.record.summary or each.record.title) for each in reproducers)],
        *more,
    ]
    if any(each.verdicts.on_hardware for each in reproducers):
        columns.append(["Seen on hardware", "---", *(_text(_seen(each.verdicts)) for each in reproducers)])
    return "".join(f"| {' | '.join(row)} |\n" for row in zip(*columns, strict=True))


def _seen(verdicts: Verdicts) -> str:
    """Such as `gfx942, gfx950; differs on gfx90a`."""
    seen, differs = (
        ", ".join(dict.fromkeys(each.target for each in verdicts.on_hardware if each.outcome is outcome))
        for outcome in (Outcome.SEEN, Outcome.DIFFERS)
    )
    return "; ".join(filter(None, (seen, differs and f"differs on {differs}"))) or "no"


def _by_family(reproducers: Sequence[Reproducer]) -> list[list[str]]:
    """The verdict as found, and a column each for LLVM, ROCm and Triton."""
    rows = [(each.verdicts.by_version, each.record.verdict) for each in reproducers]
    columns = [["Verdict", "---", *(str(found) for _, found in rows)]]
    replayed = sorted({version for verdicts, _ in rows for version in verdicts})
    for family, members in groupby(replayed, key=lambda each: each.family):
        versions = list(members)
        heading = f"{family} {', '.join(dict.fromkeys(each.series for each in versions))}"
        cells = (as_ranges(verdicts, versions, found) for verdicts, found in rows)
        columns.append([_text(heading), "---", *map(_text, cells)])
    return columns


def _as_found(reproducers: Sequence[Reproducer]) -> list[list[str]]:
    """There is no emulator for NVIDIA's targets, so their findings are listed as they were recorded."""
    fields = {"Verdict, as found": "verdict", "Target": "target", "Toolchain": "toolchain_version"}
    return [
        [heading, "---", *(_text(getattr(each.record, key)) for each in reproducers)]
        for heading, key in fields.items()
    ]


def _around_table(notes: Path) -> tuple[str, str]:
    try:
        lines = notes.read_text(encoding="utf-8").splitlines(keepends=True)
    except (OSError, UnicodeError) as error:
        raise InputError(f"cannot read {notes}: {getattr(error, 'strerror', error)}") from None
    marks = [(line.strip(), index) for index, line in enumerate(lines) if line.strip() in (_BEGIN, _END)]
    if [mark for mark, _ in marks] != [_BEGIN, _END]:
        raise InputError(f"{notes} needs one line `{_BEGIN}` and, below it, one line `{_END}`")
    return "".join(lines[: marks[0][1] + 1]), "".join(lines[marks[1][1] :])


def read_reproducers(folder: Path) -> list[Reproducer]:
    if not (folders := sorted(each for each in folder.glob("[!.]*") if each.is_dir())):
        raise InputError(f"{folder} holds no folder of a finding")
    return list(map(_read, folders))


def _read(folder: Path) -> Reproducer:
    record = FindingRecord.read_for(folder / RECORD_FILE, "verdict")
    if not (record.summary or record.title):
        raise record.damaged(folder / RECORD_FILE, "it has neither a `summary` nor a `title`")
    try:
        case, *others = map(compilable, load_cases(folder / CASE_FILE).values())
        if others or not isinstance(case, Case):
            raise InputError("a reproducer holds one function" if others else str(case))
        if case.target:
            find_target(case.target)
    except InputError as error:
        raise InputError(f"{folder / CASE_FILE}: {error}") from None
    return Reproducer(folder, case, record, Verdicts.of(folder))


def _replay(reproducers: Sequence[Reproducer], options: Options, show: Callable[[str], None]) -> None:
    with Bench(options) as bench:
        toolchain = bench.setup().toolchain
        known = [target for target in TARGETS.values() if knows(toolchain, target)]
        with Bench(replace(options, target=known[0].name)) as fallback:
            for each in reproducers:
                show(f"{toolchain.version}: {each.folder.name}")
                setup = bench.setup(each.case)
                if find_target(setup.target.name) not in known:
                    setup = fallback.setup(each.case)
                replay = Replay(
                    toolchain_version=toolchain.version,
                    target=setup.target.name,
                    device=setup.device.name,
                    verdict=attempt(each.case, setup).verdict,
                )
                each.verdicts.add(replay)
                each.verdicts.write(each.folder / VERDICTS_FILE)


def knows(toolchain: Toolchain, target: Target) -> bool:
    try:
        toolchain.check(target)
    except InputError:
        return False
    return True


def _link(folder: Path, notes: Path) -> str:
    return f"[{_text(folder.name)}]({quote(os.fsencode(os.path.relpath(folder, notes.parent)))}/)"


def _text(text: str) -> str:
    """On one line, and with no markup left but code spans, which titles put operations in."""
    printable = "".join(each if each.isprintable() else " " for each in text)
    return _CODE_OR_MARKUP.sub(lambda match: match[1] or f"\\{match[0]}", " ".join(printable.split()))
