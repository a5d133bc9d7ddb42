"""What a worker does with fresh cases. A case travels as its seed."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from fuzzer.compare.bump import Bump, Pair
from fuzzer.compare.comparison import Entry
from fuzzer.compare.difference import Difference
from fuzzer.generate import generate
from fuzzer.ir.case import Case
from fuzzer.judge import Setup, Symptom, Verdict, judge
from fuzzer.triage.cause.identify import identify
from fuzzer.triage.cause.patterns import Pattern, recognise
from fuzzer.triage.draft import stores
from fuzzer.triage.focus import Focus
from fuzzer.triage.writeup.finding import Finding, write_up


@dataclass(frozen=True)
class Suspect:
    """A store that regressed in a way that no pattern explains."""

    seed: int
    store: int
    """Its position among the kernel's stores; -1 for a crash, a fault or a stray store."""
    verdict: Verdict
    kind: str = field(compare=False)
    message: str = field(compare=False)


@dataclass
class Report:
    entry: Entry | None = None
    """Of the fresh case or, with `finding`, of its reproducer."""
    hits: Counter[str] = field(default_factory=Counter)
    suspects: list[Suspect] = field(default_factory=list)
    finding: Finding | None = None
    pattern: Pattern | None = None


@cache
def _pair(bump: Bump) -> Pair:
    return Pair(bump)


def shared_case(seed: int, old: Setup, new: Setup) -> Case:
    """A random case without the operations and flags that either toolchain lacks."""
    case = generate(seed, without=old.lacks | new.lacks, wave_size=new.target.wave_size)
    return replace(
        case, kernel=old.toolchain.dialect.restricted(new.toolchain.dialect.restricted(case.kernel))
    )


def _compare(bump: Bump, seed: int) -> Difference:
    pair = _pair(bump)
    return pair.compare(shared_case(seed, pair.old.setup(), pair.new.setup()))


def _by_store(seed: int, difference: Difference) -> Iterator[tuple[Suspect, Focus]]:
    positions = {id(each): index for index, each in enumerate(stores(difference.new.case.kernel))}
    for symptom in difference.regressions:
        store = positions[id(symptom.spot.store.instruction)] if symptom.spot else -1
        suspect = Suspect(seed, store, symptom.verdict, symptom.kind, symptom.message)
        yield suspect, Focus.on(difference.new, symptom)


def explore(bump: Bump, seed: int, patterns: Sequence[Pattern]) -> Report:
    difference, hits, suspects = _compare(bump, seed), set[tuple[int, str]](), list[Suspect]()
    for suspect, focus in _by_store(seed, difference):
        found, lane = recognise(focus, patterns)
        hits |= {(suspect.store, name) for name in found}
        if lane is not None and suspect not in suspects:
            suspects.append(suspect)
    return Report(Entry.of("", None, difference), Counter(name for _, name in hits), suspects)


def reduce(bump: Bump, suspect: Suspect, patterns: Sequence[Pattern], seconds: float) -> Report:
    """Give the suspect a reproducer, or find that one explains it by now. Failing both, it comes back."""
    deadline, hits = time.monotonic() + seconds, set[str]()
    for each, focus in _by_store(suspect.seed, _compare(bump, suspect.seed)):
        if each == suspect:
            found, lane = recognise(focus, patterns)
            if lane is not None:
                return _reproducer(_pair(bump), suspect, replace(focus, lane=lane), deadline)
            hits |= found
    return Report(hits=Counter(hits), suspects=[] if hits else [suspect])


def _reproducer(pair: Pair, suspect: Suspect, start: Focus, deadline: float) -> Report:
    old = pair.old.setup()

    def still_regresses(focus: Focus) -> bool:
        # Left to itself, the reducer slides to any smaller bug, such as one that both toolchains have.
        difference = Difference(judge(focus.case, old), focus.judgement)
        return any(_shows(each, focus) for each in difference.regressions)

    found = identify(start, deadline=deadline, accept=still_regresses)
    difference = Difference(judge(found.reduced.case, old), found.reduced.judgement)
    if not found.complete or not any(_shows(each, found.reduced) for each in difference.regressions):
        return Report(suspects=[suspect])
    finding = write_up(found.id, found.reduced, f"fuzz regress, case {suspect.seed}")
    before = {"toolchain": old.toolchain.name, "version": old.toolchain.version}
    note = f"This is a regression: with {old.toolchain.version} the verdict is `{difference.old.verdict}`."
    finding = replace(
        finding,
        notes=f"{finding.notes.rstrip()}\n\n{note}\n",
        details={**finding.details, "regressed_from": {**before, "verdict": difference.old.verdict}},
    )
    entry = Entry.of("", found.reduced.kernel.name, difference)
    return Report(entry, Counter([found.id]), finding=finding, pattern=found.pattern)


def _shows(regression: Symptom, focus: Focus) -> bool:
    wanted = focus.symptom
    if not (regression.spot and wanted.spot) or regression.lanes is None:
        return regression is wanted
    same = regression.spot.store is wanted.spot.store and regression.verdict is wanted.verdict
    return same and focus.lane in regression.lanes
