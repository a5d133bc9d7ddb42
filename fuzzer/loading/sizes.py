"""Values for the integer parameters that decide addresses: bounds, strides and offsets."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from fuzzer.ir.model import Instruction, Ref, Value, known_bits
from fuzzer.ir.ops import ACCESSES, ASSUME, DIVISIONS, SHIFTS
from fuzzer.loading import usage
from fuzzer.loading.sketch import Sketch
from fuzzer.loading.values import mentioned

_MULTIPLE = 16
"""Triton compiles a kernel for integers that this divides, and the IR does not say which they were."""
_TRIPS = 8
"""The least for a loop, and what an index gets when there is one lane."""
_MOST_TRIPS = 48
_SHIFT = 2
_ROUND = sorted(
    {(sixteenths << n >> 4) // _MULTIPLE * _MULTIPLE for n in range(5, 19) for sixteenths in (11, 15)}
)
_BOUNDS = (1, 2, 3, 7, 15, *_ROUND)
"""Each falls a little short of what a grid is likely to cover, and so leaves some lanes masked off."""


class Size(NamedTuple):
    value: int
    role: str


def choose_sizes(
    sketch: Sketch, names: Sequence[str], given: Mapping[str, int], elements: int = 0
) -> dict[str, Size]:
    """`elements` is the length of the longest given buffer, which is what a lone bound is likely to be."""
    return _Chooser(sketch, names, given).choose(elements) if names else {}


class _Chooser:
    def __init__(self, sketch: Sketch, names: Sequence[str], given: Mapping[str, int]) -> None:
        self._sketch, self._function, self._names = sketch, sketch.function, names
        self._types = {param.name: param.type for param in self._function.params}
        self._counters, self._varying = usage.loop_phis(self._function), usage.varying(self._function)
        self._accesses = [
            each
            for each in self._function.instructions
            if each.op in ACCESSES and each.address.type.width == 64
        ]
        self._usual = _MULTIPLE if len(sketch.groups) > 1 else _TRIPS
        self._values = dict.fromkeys(names, self._usual) | dict(given)
        self._bounded: dict[str, list[Instruction]] = {}
        for test in usage.steering_tests(self._function):
            for name in self._bounds_in(test):
                self._bounded.setdefault(name, []).append(test)

    def _sources(self, *values: Value) -> set[str]:
        return self._function.slice(each.name for each in values if isinstance(each, Ref))

    def _arithmetic(self, value: Value) -> set[str]:
        """Without what only masks it."""
        roots = [value.name] if isinstance(value, Ref) else []
        return self._function.slice(roots, lambda each: each.op.name != "icmp")

    def _second_operands(self, chosen: Sequence[str]) -> set[str]:
        users = (each for each in self._function.instructions if each.op.name in chosen)
        return {name for each in users for name in self._arithmetic(each.operands[1])}

    def _bounds_in(self, test: Instruction) -> set[str]:
        """The parameters on the side that is the same for all lanes and trips, if there is such a side."""
        sides = [self._arithmetic(side) for side in test.operands]
        moving = {name for side in sides if side & self._varying for name in side}
        steady = {name for side in sides if not side & self._varying for name in side}
        if not moving:
            return set()
        if steady := steady & self._values.keys():
            return steady - moving
        return moving & self._values.keys() - self._second_operands(DIVISIONS)

    def choose(self, elements: int) -> dict[str, Size]:
        addressing = {name for each in self._accesses for name in self._arithmetic(each.address)}
        bounds = [name for name in self._names if name in self._bounded]
        roles = dict.fromkeys(self._names, "a size or an index") | dict.fromkeys(bounds, "a bound")
        if elements and len(self._names) == 1 and bounds and bounds[0] not in addressing:
            return {
                bounds[0]: Size(self._as_promised(bounds[0], self._fitted(bounds[0], elements)), "a bound")
            }
        shifts = self._second_operands([op.name for op in SHIFTS])
        divisors = self._second_operands(DIVISIONS)
        self._values |= {name: _SHIFT for name in self._names if name in shifts and name not in bounds}
        strides = [n for n in self._names if n in addressing and n not in {*bounds, *shifts, *divisors}]
        late = [n for n in bounds if self._sources(*(t.ref for t in self._bounded[n])) & set(strides)]
        self._values |= dict.fromkeys(strides, 0)
        for name in (name for name in bounds if name not in late):
            self._values[name] = self._bound(name, name in addressing)
        # By custom the innermost stride comes last.
        for name in reversed(strides):
            if stride := self._stride(name):
                self._values[name], roles[name] = stride, "a stride"
        self._values |= {name: self._values[name] or self._usual for name in strides}
        for name in late:
            self._values[name] = self._bound(name, name in addressing)
        for name in self._names:
            value = self._as_declared(name, self._values[name], name in bounds and name not in addressing)
            self._values[name] = self._as_promised(name, self._fitted(name, value))
        return {name: Size(self._values[name], roles[name]) for name in self._names}

    def _as_declared(self, name: str, value: int, only_masks: bool) -> int:
        """A bound that Triton did not find to be a round number is not one."""
        multiple = next(param.multiple_of for param in self._function.params if param.name == name)
        if multiple == 1 and only_masks and value > _MULTIPLE:
            return value - 3
        return value + -value % max(multiple, 1)

    def _as_promised(self, name: str, value: int) -> int:
        """The nearest likely value that keeps the parameter's range, and what is assumed of it."""
        ranges = next(param.promises.ranges for param in self._function.params if param.name == name)
        conditions = [
            each.operands[0]
            for each in self._function.instructions
            if each.op is ASSUME and name in self._sources(each.operands[0])
        ]
        if not (ranges or conditions):
            return value
        ones, others = self._types[name].scalar.ones, {value, *_BOUNDS, *(1 << shift for shift in range(20))}
        edges = [*mentioned(self._function).get(self._types[name].scalar, ()), *chain(*ranges)]
        others |= {edge + step for edge in edges for step in (-1, 0, 1)}
        # A larger stride still keeps rows apart, and a larger bound only masks fewer lanes.
        candidates = sorted(
            (each for each in others if 0 < each <= ones >> 1 or each == value),
            key=lambda each: each / max(value, 1) if each >= value else 4 * value / each,
        )
        keeps = np.array(
            [not ranges or any((n - lo) & ones < (hi - lo) & ones for lo, hi in ranges) for n in candidates]
        )
        for outcome in (
            self._sketch.values(conditions, {**self._values, name: candidates}) if conditions else ()
        ):
            # One that no value keeps is about something else too.
            if (holds := outcome[0].all(axis=1) & keeps).any():
                keeps = holds
        return candidates[int(keeps.argmax())]

    def _fitted(self, name: str, value: int) -> int:
        return min(value, self._types[name].scalar.ones >> 1)

    def _reach(self, name: str, tests: Sequence[Instruction]) -> int:
        """The largest of the likely bounds that some lane exceeds, on the first two trips of a loop."""
        candidates = [each for each in _BOUNDS if each == self._fitted(name, each)]
        if not tests or not candidates:
            return 0
        outcomes = self._sketch.values([each.ref for each in tests], {**self._values, name: candidates})
        differs = np.any([(each != each[:, -1:]).any(axis=(0, 2)) for each in outcomes], axis=0)
        return int(np.max(np.array(candidates) * differs))

    def _loop_tests(self, name: str) -> list[Instruction]:
        return [each for each in self._bounded.get(name, ()) if self._sources(each.ref) & self._counters]

    def _bound(self, name: str, is_stride: bool) -> int:
        value = self._reach(name, self._bounded[name]) or self._usual
        if looping := self._loop_tests(name):
            two_trips = max(self._reach(name, looping), 2)
            value = max(min(value, two_trips * _MOST_TRIPS // 2), _TRIPS)
        if is_stride and self._usual == _MULTIPLE:
            value = _rounded(value)
        if looping and self._has_remainder(name) and not usage.is_from_triton(self._function):
            value += 3  # an unrolled loop leaves the odd trips to a second one
        return value

    def _has_remainder(self, name: str) -> bool:
        masks = (each for each in self._function.instructions if each.op.name == "and")
        return any(
            known_bits(each.operands[1]) in (1, 3, 7, 15) and name in self._arithmetic(each.operands[0])
            for each in masks
            if not self._sources(each.ref) & self._varying
        )

    def _trips(self) -> int:
        """About how many the longest loop makes."""
        looping = {name: tests for name in self._bounded if (tests := self._loop_tests(name))}
        counts = (
            2 * self._values[name] // max(self._reach(name, tests), 2) for name, tests in looping.items()
        )
        return max(counts, default=_TRIPS)

    def _stride(self, name: str) -> int:
        """The least that keeps rows apart, as they are with the outer strides at zero. It is 0 for a
        parameter that moves all lanes alike."""
        accesses = [each for each in self._accesses if name in self._arithmetic(each.address)]
        trips, least = self._trips(), 0
        for each, at in zip(
            accesses, self._sketch.offsets(accesses, {**self._values, name: (0, 1)}), strict=True
        ):
            inside = (np.abs(at) < usage.FAR).all(axis=1)
            moves, starts = (at[:, 1] - at[:, 0])[inside], at[:, 0][inside]
            if len(moves) and np.ptp(moves):
                advance = np.abs(at[1, 0] - at[0, 0])[inside.all(axis=0)].max(initial=0)
                span = int(starts.max() - starts.min(initial=0)) + each.accessed.size
                span += int(advance) * max(trips - 2, 0)
                least = max(least, -(-span // int(np.gcd.reduce(moves))))
        return _rounded(least) if least > 1 else least


def _rounded(value: int) -> int:
    return value + -value % _MULTIPLE
