"""The known bugs as one toolchain has them: naming a cause, and recognising a repeat without reducing it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from fuzzer import shipped
from fuzzer.errors import FuzzError, InputError
from fuzzer.findings.record import RECORD_FILE, FindingRecord, Signature
from fuzzer.ir.case import Case
from fuzzer.judge import Setup, Verdict, judge
from fuzzer.loading import load_cases
from fuzzer.loading.linking import compilable
from fuzzer.targets import find_target
from fuzzer.triage.cause.agreement import agrees_in_rewrite, agrees_in_shape, closeness, sets_off
from fuzzer.triage.cause.company import recognise_company
from fuzzer.triage.cause.crashes import is_one_misuse, may_be_one_crash
from fuzzer.triage.cause.matching import recognise, recognise_damage
from fuzzer.triage.cause.patterns import Pattern
from fuzzer.triage.cause.shapes import SHAPES_FILE, Shape, ShapesFile
from fuzzer.triage.cause.signature import can_show_on, is_bare_breach, kin
from fuzzer.triage.focus import Focus
from fuzzer.triage.reduce.problem import Goal

_SLACK = 3


class Named(NamedTuple):
    """A cause, and the id of its finding."""

    id: str
    signature: Signature


class LedgerShape(NamedTuple):
    record: FindingRecord
    folder: Path
    shape: Shape


def cases_in(path: Path) -> list[Case]:
    """Those of a file's functions that can at least be compiled."""
    try:
        return [case for case in map(compilable, load_cases(path).values()) if isinstance(case, Case)]
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def setup_key(setup: Setup) -> str:
    """A case that fails with one setup fails with any other that has this key."""
    levels = ",".join(each.name for each in setup.levels)
    parts = setup.toolchain.version, str(setup.toolchain.workarounds), setup.target.name, levels
    device = (
        setup.device.description if setup.device.target else " ".join(sorted(setup.target.confirmed_rules))
    )
    return "; ".join(filter(None, (*parts, device)))


@cache
def _ledger(folder: Path) -> list[LedgerShape]:
    found = []
    for path in sorted(folder.glob(f"*/{SHAPES_FILE}")):
        record = FindingRecord.read(path.with_name(RECORD_FILE))
        found += [LedgerShape(record, path.parent, each) for each in ShapesFile.read(path).shapes]
    return found


@cache
def _aliases(folder: Path) -> dict[str, str]:
    records = (FindingRecord.read(path, lost=[]) for path in folder.glob(f"*/{RECORD_FILE}"))
    return {name: each.id for each in records for name in (each.id, *each.also)}


def ledger_id(name: str) -> str | None:
    """Of the bug that has this id, or once had it."""
    return _aliases(shipped.REPRODUCERS).get(name)


def ledger_id_of_cause(signature: Signature) -> str | None:
    """Of the bug that has this rewrite."""
    found = [
        Named(each.record.id, known)
        for each in _ledger(shipped.REPRODUCERS)
        if (known := each.shape.signature) and _are_rewrites(known) and agrees_in_rewrite(known, signature)
    ]
    return _closest_of(found, signature)


def _are_rewrites(*signatures: Signature) -> bool:
    return all(each.rewrite and not is_bare_breach(each) for each in signatures)


def _closest_of(found: Sequence[Named], new: Signature) -> str | None:
    return max(found, key=lambda each: closeness(each.signature, new)).id if found else None


@cache
def _ledger_patterns(folder: Path) -> dict[Pattern, list[LedgerShape]]:
    found: dict[Pattern, list[LedgerShape]] = {}
    for each in _ledger(folder):
        if each.shape.pattern:
            found.setdefault(replace(each.shape.pattern, finding=each.record.id), []).append(each)
    return found


_SHOWN: dict[tuple[str, Path, str], bool] = {}
"""Whether a shape fails, by the setup's key and the shape's file. It holds for the rest of the process."""


class Catalogue:
    """The ledger's shapes count only while their own cases fail: where a bug is fixed, what looks like it is
    another. `patterns` and `causes` are a campaign's or a user's own, and come first."""

    def __init__(
        self,
        setup: Setup,
        patterns: Sequence[Pattern] = (),
        causes: Iterable[Named] = (),
        ledger_patterns: bool = False,
    ) -> None:
        self._setup, self._key, self._causes = replace(setup, cpu_seconds={}), setup_key(setup), list(causes)
        self._shipped = _ledger_patterns(shipped.REPRODUCERS) if ledger_patterns else {}
        self._own, self.patterns = set(patterns), [*patterns, *self._shipped]

    def recognise(self, focus: Focus) -> tuple[set[str], int | None]:
        return recognise(focus, self.patterns, self._holds)

    def recognise_damage(self, focus: Focus) -> set[str]:
        return recognise_damage(focus, self.patterns, self._holds)

    def recognise_company(self, case: Case, victim: int, goal: Goal) -> set[str]:
        patterns = (each for each in self.patterns if each.culprit and each.verdict is goal.verdict)
        judging = partial(judge, setup=self._setup)
        return recognise_company(case, victim, goal, filter(self._holds, patterns), judging)

    def spoilers(self) -> Iterator[Pattern]:
        return (each for each in self.patterns if each.spoiler and self._holds(each))

    def _holds(self, pattern: Pattern) -> bool:
        return pattern in self._own or any(map(self._fails, self._shipped[pattern]))

    def name_of(self, new: Signature) -> str | None:
        """The id of the known finding that has this cause."""
        return self._closest(new, slack=0) or self._triggered(new) or self._closest(new, _SLACK)

    def name_of_crash(self, new: Pattern, exactly: bool = False) -> str | None:
        """Of the ledger's crashes on this back end that agree with it, the one that needs most nearly, or
        `exactly`, the same."""

        def words(crash: Pattern) -> list[str]:
            """A verifier's complaint is the same wherever a toolchain happens to run it."""
            return list(map(kin, crash.signature.rpartition("left invalid IR")[2].split()))

        def agrees(known: Pattern) -> bool:
            if words(known) == words(new):
                return may_be_one_crash(new.signature, known.stack, new.stack)
            return is_one_misuse(known.stack, new.stack)

        found = [
            (known.signature == new.signature, -len(known.needs ^ new.needs), each.record.id)
            for each in _ledger(shipped.REPRODUCERS)
            if (known := each.shape.pattern) and known.verdict is Verdict.CRASH and agrees(known)
            if known.needs == new.needs or not exactly
            if find_target(each.record.target).is_nvidia == self._setup.target.is_nvidia and self._fails(each)
        ]
        return max(found)[-1] if found else None

    def has_crashed_elsewhere(self, name: str, new: Pattern) -> bool:
        """Whether a finding of that id is known, and all of its crashes were in other functions."""
        listed = (each.shape.pattern for each in _ledger(shipped.REPRODUCERS) if each.record.id == name)
        known = [each for each in (*(p for p in self._own if p.finding == name), *listed) if each]
        is_apart = (p.stack and not may_be_one_crash(new.signature, p.stack, new.stack) for p in known)
        return bool(known and new.stack) and all(is_apart)

    def has_rewrite(self, new: Signature) -> bool:
        own = (each.signature for each in self._causes if each.signature.rewrite)
        return bool(ledger_id_of_cause(new)) or any(agrees_in_rewrite(each, new) for each in own)

    def _closest(self, new: Signature, slack: int) -> str | None:
        def agrees(known: Signature) -> bool:
            if known.rewrite and new.rewrite:
                return agrees_in_rewrite(known, new)
            return agrees_in_shape(known, new, slack)

        found = [each for each in self._causes if agrees(each.signature)]
        for each in _ledger(shipped.REPRODUCERS):
            # A bug that has triggers says for itself what else it looks like.
            known = None if slack and each.record.triggers else each.shape.signature
            if known and agrees(known) and (_are_rewrites(known, new) or self._is_alive(each, known)):
                found.append(Named(each.record.id, known))
        return _closest_of(found, new)

    def _is_alive(self, each: LedgerShape, known: Signature) -> bool:
        """The case that breaks a rule may need another target's instruction. Any of its bug's then does."""
        alike = (other for other in _ledger(shipped.REPRODUCERS) if other.folder == each.folder)
        return self._fails(each) or (is_bare_breach(known) and any(map(self._fails, alike)))

    def _triggered(self, new: Signature) -> str | None:
        """Of several triggers, the one that asks for the most counts."""
        found = [
            (len(trigger), each.record.id)
            for each in _ledger(shipped.REPRODUCERS)
            for trigger in each.record.triggers
            if each.shape.signature and sets_off(trigger, each.shape.signature, new)
            if self._fails(each) or self._fails_on_its_target(each)
        ]
        return max(found)[-1] if found else None

    def _fails_on_its_target(self, each: LedgerShape) -> bool:
        """A case may need one target's instructions, where its bug does not. A GPU runs no other target."""
        target = find_target(each.record.target)
        if self._setup.device.target or target.is_nvidia or not self._suits(each):
            return False
        return Catalogue(replace(self._setup, target=target))._fails(each)

    def failing_cases(self, name: str) -> Iterator[tuple[LedgerShape, Focus]]:
        """Those of a bug of the ledger that show it here, its reproducer first."""
        for each in _ledger(shipped.REPRODUCERS):
            if (
                each.record.id == name
                and _SHOWN.get(self._place(each), True)
                and self._suits(each)
                and (focus := self._replay(each))
            ):
                yield each, focus

    def _place(self, each: LedgerShape) -> tuple[str, Path, str]:
        return self._key, each.folder, each.shape.file

    def _suits(self, each: LedgerShape) -> bool:
        """A crash of NVPTX's is not AMDGPU's, even if its case fails the same assertion there."""
        target = self._setup.target
        if each.shape.signature:
            return can_show_on(each.shape.signature, target)
        return target.is_nvidia or not find_target(each.record.target).is_nvidia

    def _fails(self, each: LedgerShape) -> bool:
        if not self._suits(each):
            return False
        if each.shape.seen_with != self._key and self._place(each) not in _SHOWN:
            self._replay(each)
        return _SHOWN.get(self._place(each), True)

    def _replay(self, each: LedgerShape) -> Focus | None:
        setup, found = self._setup, None
        levels = tuple(level.name for level in setup.levels)
        with suppress(FuzzError):
            for case in cases_in(each.folder / each.shape.file):
                judgement = judge(
                    replace(case, toolchain=setup.toolchain.name, levels=levels, notes=()), setup
                )
                if judgement.verdict is each.record.verdict and judgement.verdict is not Verdict.PASS:
                    found = Focus.on(judgement, judgement.symptoms[0])
        _SHOWN[self._place(each)] = found is not None
        return found
