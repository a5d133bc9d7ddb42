"""One worker's share of an exhaustive search: code that is compiled already, on chunk after chunk."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from fuzzer.errors import InputError, Undefined, Unsupported
from fuzzer.ir.case import Case
from fuzzer.judge import Bench, Judgement, Options, Verdict
from fuzzer.judge.compiling import CompilerInput
from fuzzer.judge.run import judge_again
from fuzzer.loading.space import Inputs, Space
from fuzzer.oracle import LaneUndefined
from fuzzer.timeout import TimedOut, time_limit
from fuzzer.toolchains import Compiled
from fuzzer.workers import kept

COUNTS = ("judged", "unjudged", "unspecified", "bounded")
"""The fields of a judgement that add up over a search."""
_HEAP_BYTES = 30 << 20


class Stretch(NamedTuple):
    """Some chunks of a space."""

    space: Space
    numbers: range


class Sighting(NamedTuple):
    """A few inputs on which there is a finding."""

    verdict: Verdict
    space: Space
    inputs: Inputs


@dataclass
class Tally:
    """What some chunks showed."""

    tried: int = 0
    undefined: int = 0
    """How many of those inputs give undefined behaviour, and so have no results."""
    counts: Counter[str] = field(default_factory=Counter)
    unverified: frozenset[str] = frozenset()
    sighting: Sighting | None = None
    """The first of the worst."""
    obstacle: tuple[Verdict, str] | None = None
    is_stuck: bool = False
    """Whether that obstacle kept a chunk from being tried at all."""

    @property
    def is_over(self) -> bool:
        return self.is_stuck or bool(self.sighting and self.sighting.verdict is Verdict.MISCOMPILE)

    def add(self, later: "Tally") -> None:
        self.tried += later.tried
        self.undefined += later.undefined
        self.counts += later.counts
        self.unverified |= later.unverified
        sightings = filter(None, (self.sighting, later.sighting))
        self.sighting = min(sightings, key=lambda each: each.verdict.rank, default=None)
        self.obstacle = later.obstacle if later.is_stuck else self.obstacle or later.obstacle
        self.is_stuck |= later.is_stuck


def stuck(reason: BaseException | str) -> Tally:
    verdict = Verdict.UNDEFINED if isinstance(reason, Undefined) else Verdict.UNSUPPORTED
    return Tally(obstacle=(verdict, str(reason)), is_stuck=True)


def try_stretch(code: Judgement, stretch: Stretch, seconds: float) -> Tally:
    """Up to the first miscompile. `seconds` is for each chunk."""
    # Once glibc has freed a block of this size, it stops returning smaller ones to the system after every
    # operation. Their page faults took a third of the time.
    np.empty(_HEAP_BYTES, np.uint8)
    tally = Tally()
    for number in stretch.numbers:
        try:
            with time_limit(seconds):
                tally.add(_try_chunk(code, stretch.space, stretch.space.chunk(number)))
        except (InputError, Undefined, Unsupported, TimedOut) as reason:
            tally.add(stuck(reason))
        if tally.is_over:
            break
    return tally


def try_in_worker(
    options: Options,
    stretch: Stretch,
    case: Case,
    compiled: dict[str, Compiled],
    programs: dict[str, CompilerInput],
) -> Tally:
    """A judgement holds a compiler and a device, so it comes in parts."""
    setup = kept(Bench, options, True).setup(case)
    code = Judgement(case, setup, compiled=compiled, programs=programs)
    return try_stretch(code, stretch, options.case_timeout)


def _try_chunk(code: Judgement, space: Space, inputs: Inputs) -> Tally:
    tried = int(np.count_nonzero(inputs.counted))
    while defined := int(np.count_nonzero(inputs.counted)):
        try:
            result = judge_again(code, space.launch(inputs), space.counted_lanes(inputs))
        except LaneUndefined as fault:
            slots = space.in_slots(fault.lanes, inputs)
            if isinstance(fault, Unsupported) or not slots.any():
                raise
            inputs = inputs.without(slots)
            continue
        counts = Counter({name: getattr(result, name) for name in COUNTS})
        sighting = _sighting(result, space, inputs)
        return Tally(tried, tried - defined, counts, frozenset(result.unverified), sighting, result.obstacle)
    return Tally(tried, tried)


def _sighting(result: Judgement, space: Space, inputs: Inputs) -> Sighting | None:
    if not result.symptoms:
        return None
    spot = result.symptoms[0].spot
    return Sighting(result.verdict, space, space.around(inputs, spot.lane) if spot else inputs)
