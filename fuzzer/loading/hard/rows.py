"""Runs of a launch in which hard operands reach a function's operations."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from fuzzer.floats import Bits, Format, as_bits
from fuzzer.floats.rounding import round_real
from fuzzer.ir.model import Const, Function, Instruction, Value, name_of
from fuzzer.ir.types import Type
from fuzzer.launch import Bytes
from fuzzer.loading.addresses import offsets_of, words_of
from fuzzer.loading.hard.numbers import Dice, Numbers
from fuzzer.loading.hard.recipes import RECIPES, Types
from fuzzer.loading.hard.routes import Wish, granted, origin
from fuzzer.loading.usage import loaded_buffers
from fuzzer.oracle.lanes import Index
from fuzzer.oracle.values import Nodes

_MOST_SITES, _MOST_ROUNDS = 64, 16
_TABLE_ROWS = 4096


class _Input(NamedTuple):
    """A load from an open buffer, or an open parameter."""

    argument: str
    offsets: Index
    """For each lane of a run."""

    @property
    def is_shared(self) -> bool:
        return len(self.offsets) > 1 and self.offsets[0] == self.offsets[1] == self.offsets[-1]


class _Site(NamedTuple):
    """One scalar application of an operation that has a recipe."""

    instruction: Instruction
    element: int
    types: Types
    fixed: tuple[int | None, ...]
    """The bits of each operand that no open input changes."""
    routes: tuple[Sequence[Wish], ...]
    """The inputs behind each of the others."""


class HardRows:
    """Operations that read different inputs are served by the same rows, and make up a *round*."""

    def __init__(
        self, kernel: Function, open: Collection[str], values: Mapping[str, Nodes], lanes: int
    ) -> None:
        """`kernel` is lowered, and `values` are from a trial run of its `lanes`."""
        self._kernel, self._open, self._values, self._lanes = kernel, open, values, lanes
        self._rounds: list[list[_Site]] = []
        if not (listed := [each for each in kernel.instructions if each.op.name in RECIPES]):
            return
        self._inputs = dict(self._find_inputs())
        taken: list[dict[tuple[str, int], int]] = []
        for site in islice(self._sites(listed), _MOST_SITES):
            bits = {(name_of(w.value), w.element): w.mask for route in site.routes for w in route}
            free = (n for n, used in enumerate(taken) if not any(used.get(at, 0) & bits[at] for at in bits))
            if (number := next(free, len(taken))) == len(taken):
                taken.append({})
                self._rounds.append([])
            taken[number] |= {at: taken[number].get(at, 0) | mask for at, mask in bits.items()}
            self._rounds[number].append(site)
        del self._rounds[_MOST_ROUNDS:]

    @property
    def rounds(self) -> int:
        return len(self._rounds)

    @property
    def operations(self) -> list[str]:
        return list(dict.fromkeys(site.instruction.op.name for sites in self._rounds for site in sites))

    def _find_inputs(self) -> Iterator[tuple[str, _Input]]:
        kernel = self._kernel
        buffers = [each.name for each in kernel.params if each.type.kind == "ptr"]
        for param in (each for each in kernel.params if each.name in self._open and each.name not in buffers):
            yield param.name, _Input(param.name, np.zeros(self._lanes, np.intp))
        for load in (each for each in kernel.instructions if each.op.name == "load"):
            for buffer in sorted(loaded_buffers(kernel, [load]).intersection(self._open))[:1]:
                if (offsets := offsets_of(load, buffer, buffers, self._values)) is not None:
                    yield load.name, _Input(buffer, offsets)

    def _sites(self, listed: Sequence[Instruction]) -> Iterator[_Site]:
        for each in listed:
            for element in range(len(each.operands[0].type.scalars)):
                routes = [self._granted(operand, element, as_bits(0)) for operand in each.operands]
                others = [
                    None if route else operand for operand, route in zip(each.operands, routes, strict=True)
                ]
                if any(routes) and all(self._is_fixed(operand) for operand in others if operand):
                    fixed = tuple(operand and self._bits_of(operand, element) for operand in others)
                    yield _Site(each, element, self._types(each, routes), fixed, tuple(routes))

    @np.errstate(all="ignore")
    def _granted(self, operand: Value, element: int, bits: Bits) -> list[Wish]:
        return granted(self._kernel, self._inputs, Wish.whole(operand, element, bits))

    def _is_fixed(self, operand: Value) -> bool:
        if isinstance(operand, Const):
            return all(isinstance(each, int) for each in operand.elements)
        return operand.name in self._values and self._kernel.slice([operand.name]).isdisjoint(self._open)

    def _bits_of(self, operand: Value, element: int) -> int:
        if isinstance(operand, Const):
            return int(operand.elements[element])
        return int(self._values[operand.name][element].value.bits[0])

    def _types(self, each: Instruction, routes: Sequence[Sequence[Wish]]) -> Types:
        first, result = each.operands[0].type.scalar, each.type.scalar
        own = (o for o, route in zip(each.operands, routes, strict=True) if route and o.type.scalar == first)
        operand = max((origin(self._kernel, o) for o in own), key=lambda type: type.width, default=first)
        formats: tuple[Format, ...] = ()
        if result.is_float:
            users = (user for user in self._kernel.instructions if user.op.name == "fptrunc")
            formats = result.format, *(u.type.scalar.format for u in users if u.uses == [each.name])
        # An integer of one bit has no multiples, once its sign is set aside.
        return Types(operand if operand.width > 1 else first, result, formats)

    def write(self, data: Mapping[str, Bytes], runs: int) -> None:
        """Into the last `runs` of each open argument. Whatever no operation asks for stays as it is."""
        for number, sites in enumerate(self._rounds):
            rows = np.arange(number, runs * self._lanes, self.rounds)
            run, lane = divmod(rows, self._lanes)
            for turn, site in enumerate(sites if len(rows) else ()):
                columns = self._operands(site, run, turn * _TABLE_ROWS // len(sites))
                for operand, route, bits in zip(site.instruction.operands, site.routes, columns, strict=True):
                    for wish in self._granted(operand, site.element, bits) if route else ():
                        argument, offsets = self._inputs[name_of(wish.value)]
                        _put(data[argument][-runs:], run, offsets[lane], wish)

    def _operands(self, site: _Site, run: Index, start: int) -> Sequence[Bits]:
        """An operand that all lanes share is chosen for each run, and the others to suit it."""
        name, scalars = site.instruction.op.name, tuple(o.type.scalar for o in site.instruction.operands)
        rows = (start + np.arange(len(run))) % _TABLE_ROWS
        columns = [each[rows] for each in _table(name, site.types, scalars, site.fixed)]
        shared = [all(self._inputs[name_of(w.value)].is_shared for w in route) for route in site.routes]
        if all(shared) or shared == [each is not None for each in site.fixed]:
            return columns
        first = run.searchsorted(run)
        given = [each[first] if is_shared else None for each, is_shared in zip(columns, shared, strict=True)]
        return _made(name, site.types, scalars, given, len(run))


@lru_cache(maxsize=64)
def _table(name: str, types: Types, scalars: tuple[Type, ...], fixed: tuple[int | None, ...]) -> list[Bits]:
    given = [None if each is None else np.full(_TABLE_ROWS, each, np.uint64) for each in fixed]
    return _made(name, types, scalars, given, _TABLE_ROWS)


@np.errstate(all="ignore")
def _made(
    name: str, types: Types, scalars: Sequence[Type], given: Sequence[Bits | None], rows: int
) -> list[Bits]:
    numbers: list[Numbers | None] = [
        scalar.format.to_double(bits) if scalar.is_float and bits is not None else bits
        for scalar, bits in zip(scalars, given, strict=True)
    ]
    return [
        round_real(scalar.format, each) if scalar.is_float else as_bits(each & scalar.ones)
        for scalar, each in zip(scalars, RECIPES[name](Dice(rows), types, *numbers), strict=True)
    ]


def _put(data: Bytes, run: Index, offsets: Index, wish: Wish) -> None:
    """A lane that is masked off may have any offset."""
    size = wish.value.type.scalar.size
    offsets = offsets + wish.element * size
    inside = (offsets >= 0) & (offsets <= data.shape[1] - size)
    if inside.any():
        words, at = words_of(data, size), (run[inside], offsets[inside])
        old = words[at].astype(np.uint64)
        words[at] = old ^ (old ^ np.broadcast_to(wish.bits, len(run))[inside]) & wish.mask
