"""Radix select: finding the key of some rank, a digit at a time from the top."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import reduce

from fuzzer.ir.model import Value, splat
from fuzzer.ir.types import I32, Type, vector
from fuzzer.topk.selection.workgroup import Workgroup

Sweep = Callable[[], AbstractContextManager[Value]]
"""Emits a loop whose body runs once for each key, in some lane."""


class RadixSelect:
    """Emits the search for the `rank`-th greatest unsigned key. With fewer keys, the prefix stays zero."""

    def __init__(self, g: Workgroup, keys: Sweep, type: Type, rank: int, digit_bits: int = 8) -> None:
        self._g, self._keys, self._type, self._digit_bits = g, keys, type, digit_bits
        self.prefix = g.variable("prefix", splat(type, 0))
        """The digits found so far, above zeros."""
        self.mask = g.variable("mask", splat(type, 0))
        """Ones where those digits are."""
        self.needed = g.variable("needed", rank)
        """The rank among the keys that match the prefix."""
        self.tied = g.variable("tied", -1)
        """How many keys match it."""

    def run(self, bits: int, stop_early: bool = False) -> None:
        with self.passes(bits, stop_early):
            pass

    @contextmanager
    def passes(self, bits: int, stop_early: bool) -> Iterator[Callable[[Value], Value]]:
        """Finds the top `bits` of the key or, to `stop_early`, only until every match is needed. The body
        runs after each pass, with a test for the keys in the bins above the one that the pass chose."""
        g, floor = self._g, self._type.width - bits
        shift = g.variable("shift", self._type.width)

        def undecided() -> Value:
            more = g.compare("ugt", shift.value, floor, name="more")
            return g.and_(more, g.compare("ugt", self.tied.value, self.needed.value)) if stop_early else more

        with g.loop(undecided, "pass"):
            old_prefix, old_mask = self.prefix.value, self.mask.value
            shift.value = g.apply("llvm.smax", g.sub(shift.value, self._digit_bits), floor, name="shift")
            low = g.resize(shift.value, self._type)
            digit = self._walk(self._histogram(low))
            self.prefix.value = g.or_(old_prefix, g.shl(g.resize(digit, self._type), low), name="prefix")
            self.mask.value = g.shl(-1, low, name="mask")
            yield lambda key: g.and_(
                g.compare("eq", g.and_(key, old_mask), old_prefix),
                g.compare("ugt", g.and_(key, self.mask.value), self.prefix.value),
                name="higher",
            )

    def matches(self, key: Value) -> Value:
        return self._g.compare("eq", self._g.and_(key, self.mask.value), self.prefix.value, name="matches")

    def _histogram(self, shift: Value) -> Value:
        """Of the matching keys, by their bits from the prefix down to `shift`."""
        g, count = self._g, 1 << self._digit_bits
        bins = g.shared("bins", I32, count)
        g.store(splat(vector(I32, count // g.lanes), 0), bins, g.lane, align=self._align)
        g.barrier()
        with self._keys() as key, g.when(self.matches(key), "count"):
            digit = g.resize(g.lshr(g.xor(key, self.prefix.value), shift), I32, name="digit")
            g.increment(bins, digit)
        g.barrier()
        return bins

    def _walk(self, bins: Value) -> Value:
        """The highest bin at which the count from the top reaches the rank, else bin 0. Each lane sums a
        stretch of bins, lane 0 the highest, and the lane whose stretch holds that bin walks down to it."""
        g, needed = self._g, self.needed.value
        each, stretch = (1 << self._digit_bits) // g.lanes, g.sub(g.lanes - 1, g.lane, name="stretch")
        counts = g.load(vector(I32, each), bins, stretch, name="counts", align=self._align)
        own = reduce(g.add, (g.extract(counts, index, name="count") for index in range(each)))
        before = g.sums(own).before
        ends_here = g.or_(g.compare("uge", g.add(before, own), needed), g.compare("eq", stretch, 0))
        found = g.shared("found", I32, 3)
        with g.when(g.and_(g.compare("ult", before, needed), ends_here), "owner"):
            bin = g.variable("bin", g.add(g.mul(stretch, each), each - 1))
            left = g.variable("left", g.sub(needed, before))
            count = g.variable("count", g.extract(counts, each - 1))
            with g.loop(
                lambda: g.and_(g.compare("ult", count.value, left.value), g.compare("ne", bin.value, 0)),
                "walk",
            ):
                left.value, bin.value = g.sub(left.value, count.value), g.sub(bin.value, 1)
                count.value = g.load(I32, bins, bin.value, name="count")
            for index, variable in enumerate((bin, left, count)):
                g.store(variable.value, found, index)
        g.barrier()
        digit, self.needed.value, self.tied.value = (
            g.uniform(g.load(I32, found, index), name)
            for index, name in enumerate(("digit", "needed", "tied"))
        )
        return digit

    @property
    def _align(self) -> int:
        """Of a lane's stretch of bins."""
        return min((4 << self._digit_bits) // self._g.lanes, 16)
