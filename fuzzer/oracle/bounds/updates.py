"""What float atomics leave at an address, in whichever order the lanes come."""

import numpy as np

from fuzzer.floats import Bits
from fuzzer.floats.rounding import round_real
from fuzzer.ir.types import Type
from fuzzer.oracle.bounds.enclosure import Enclosure
from fuzzer.oracle.bounds.interval import Interval, around, or_flushed, with_both_zeros
from fuzzer.oracle.bounds.sums import Addends, added, addends, in_any_order, reference_of
from fuzzer.oracle.grid import Units
from fuzzer.oracle.lanes import Index, words_at

_SERIES = {"fadd": 1, "fsub": 1, "fmax": 2, "fmin": 3}
"""Updates of one series may come in any order."""


class FloatUpdates:
    """For one memory. Memory has a denormal mode of its own, so any step may flush."""

    def __init__(self, size: int) -> None:
        self._series = np.zeros(size, np.uint8)
        """For each byte, the series of its updates since the last store, and their size."""
        self._sums: dict[Type, np.ndarray] = {}
        """For each element, the fields of its `Addends` so far, and their number."""

    def forget(self, places: Index, size: int) -> None:
        words_at(self._series, size)[places] = 0

    def apply(
        self, update: str, type: Type, places: Index, queues: Units, held: Enclosure, operand: Enclosure
    ) -> tuple[Bits, Enclosure]:
        """A reference and the enclosure. All have an entry for each update, queue by queue."""
        series = words_at(self._series, type.size)
        mark = int.from_bytes(bytes([_SERIES[update] << 4 | type.size]) * type.size)
        earlier, series[places] = series[places], mark
        before, terms = held.view(type), operand.view(type)
        if _SERIES[update] == _SERIES["fadd"]:
            bits, result = self._sum(update == "fsub", places, queues, earlier == 0, before, terms)
        else:
            bits, result = _extreme(update == "fmin", queues, before, terms)
        wild = held.wild | queues.over(np.logical_or, operand.wild) | (earlier != 0) & (earlier != mark)
        return bits, Enclosure((result,), wild, held.generous or operand.generous)

    @np.errstate(all="ignore")
    def _sum(
        self,
        negate: bool,
        places: Index,
        queues: Units,
        is_first: np.ndarray,
        held: Interval,
        terms: Interval,
    ) -> tuple[Bits, Interval]:
        type, (low, high) = held.type, terms.ends
        if type not in self._sums:
            self._sums[type] = np.zeros((len(Addends._fields) + 1, len(self._series) // type.size))
        state, at = self._sums[type], places // type.size
        *so_far, count = np.where(is_first, [*addends(*held.ends, held.nan), np.ones(len(at))], state[:, at])
        each = addends(*((-high, -low) if negate else (low, high)), terms.nan)
        queued = Addends._make(queues.over(np.add, field) for field in each)
        total = added(Addends._make(so_far), queued._replace(grain=queues.over(np.minimum, each.grain)))
        count += queues.last - queues.first + 1
        state[:, at] = [*total, count]
        return reference_of(type, total), in_any_order(type, total, count, flushes=True)


def _extreme(least: bool, queues: Units, held: Interval, terms: Interval) -> tuple[Bits, Interval]:
    """A NaN is passed over, or else stays, as a signalling one may."""
    type, pick, ends = held.type, np.fmin if least else np.fmax, []
    for old, new in zip(held.ends, terms.ends, strict=True):
        ends.append(round_real(type.format, pick(old, queues.over(pick, new))))
    doubtful = held.nan & ~held.only_nan | queues.over(np.logical_or, terms.nan & ~terms.only_nan)
    result = around(type, ends)._replace(nan=held.nan | queues.over(np.logical_or, terms.nan))
    return ends[0], with_both_zeros(or_flushed(result)).opened(doubtful)
