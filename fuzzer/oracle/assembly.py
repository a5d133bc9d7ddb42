"""Inline assembly that computes. It means what its instructions do on separate registers, and an emulator
says what that is. If sharing a register, as the constraints allow, changes a result, that is noted."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from fuzzer.errors import Undefined, Unsupported
from fuzzer.floats import Bits, Mask
from fuzzer.ir.compound import EMULATED_WAVE
from fuzzer.ir.model import Function, Instruction
from fuzzer.ir.types import Type
from fuzzer.oracle.allocation import Allocation, allocations, separate
from fuzzer.oracle.graph import Node, apply, unclear
from fuzzer.oracle.grid import Grid
from fuzzer.oracle.lanes import UNSPECIFIED, Lanes, derived, union
from fuzzer.oracle.memory import where
from fuzzer.oracle.search import Unfollowed
from fuzzer.targets import Target

_WORD = np.uint64(0xFFFFFFFF)
_FILLS = (0, 0xFFFFFFFF, 0x5A3C9E17)
"""For the bits that a statement is not given. A result that goes by them is unspecified."""
_ERRORS = (-1, 1)


class Request(NamedTuple):
    """Instructions for an emulator to run."""

    text: str
    target: Target
    attributes: Mapping[str, str | None]
    active: Mask
    """A row for each wave."""
    registers: Mapping[str, Bits]
    """Of 32 bits, by name. A scalar one has one column."""
    error: int
    """-1 or 1 for the lowest or the highest result that an approximation may give, or 0 for the best."""


Emulator = Callable[[Request], Mapping[str, Bits]]
"""Gives the registers that have changed."""


class _Results(NamedTuple):
    """For each scalar of a statement's outputs."""

    bits: list[Bits]
    is_open: list[Mask]
    others: list[list[Bits]]
    """With approximations at each end of their error."""


class Statements:
    def __init__(self, emulator: Emulator | None, kernel: Function, grid: Grid, target: Target) -> None:
        self._emulator, self._attributes, self._grid, self._target = emulator, kernel.attributes, grid, target
        self.has_run = False
        self.dependence = ""
        """How the first statement that depends on register allocation does."""

    def run(
        self, call: Instruction, operands: Sequence[Sequence[Node]], active: Mask, is_certain: bool
    ) -> list[Node]:
        """`is_certain`: the same lanes run it in every execution."""
        if not self._emulator or self._target.is_nvidia:
            raise Unsupported("oracle: inline assembly, with no emulator for it")
        self.has_run, nodes = True, [node for each in operands for node in each]
        is_wave = call.op is EMULATED_WAVE
        if is_wave and not is_certain:
            raise Unfollowed(
                "oracle: inline assembly across lanes, under a branch that depends on a free choice"
            )
        self._check_uniform(call, operands, active)
        emulate = partial(_ask, self._emulator, self._target, self._attributes)
        statement = _Statement(call, emulate, (self._grid, active) if is_wave else None)
        if not self.dependence and (why := statement.dependence([node.value.bits for node in nodes], active)):
            self.dependence = f"{where(call.line)}inline assembly depends on register allocation: {why}"
        scalars = enumerate(call.type.scalars)
        if not is_wave:
            return [
                apply(type, partial(statement.rule, at), nodes, partial(statement.choices, at))
                for at, type in scalars
            ]
        # A search replays lanes one by one, so it cannot follow a choice through a whole wave.
        free = union(map(unclear, nodes))
        unknown = None if free is None else self._grid.waves.over(np.logical_or, free & active)
        results = statement.results([node.value.bits for node in nodes])
        found = []
        for at, type in scalars:
            is_inexact = np.any([each != results.bits[at] for each in results.others[at]], axis=0)
            value = Lanes(results.bits[at]).blurred(results.is_open[at], type.ones, UNSPECIFIED)
            found.append(Node(type, value.blurred(union((unknown, is_inexact)), type.ones)))
        return found

    def _check_uniform(self, call: Instruction, operands: Sequence[Sequence[Node]], active: Mask) -> None:
        waves, places = self._grid.waves, separate(call).places
        for names, nodes in zip(places[len(places) - len(operands) :], operands, strict=True):
            for node in nodes if names and _is_scalar(names[0]) else ():
                most = waves.over(np.maximum, np.where(active, node.value.bits, 0))
                if (node.value.bits != most)[active].any():
                    what = "inline assembly takes a value that differs between lanes in a scalar register"
                    raise Undefined(where(call.line) + what)


def _ask(
    emulator: Emulator, target: Target, attributes: Mapping[str, str | None], text: str, *rest: Any
) -> Mapping[str, Bits]:
    return emulator(Request(text, target, attributes, *rest))


def _is_scalar(register: str) -> bool:
    return register[0] not in "va" or register.startswith("vcc")


class _Statement:
    """One execution. Unless it has `waves`, each lane runs as a wave of its own."""

    def __init__(
        self, call: Instruction, emulate: Callable[..., Mapping[str, Bits]], waves: tuple[Grid, Mask] | None
    ) -> None:
        self._call, self._emulate, self._waves, self._own = call, emulate, waves, separate(call)
        self._outputs = call.type.results if call.name else ()
        self._strays: set[str] = set()
        """The registers that it has changed without leave."""
        self._last: tuple[Sequence[Bits], _Results] | None = None

    def rule(self, at: int, *operands: Lanes) -> Lanes:
        results, type = self.results([each.bits for each in operands]), self._call.type.scalars[at]
        value = derived(results.bits[at], operands, type.ones)
        # The two ends of an error are all the results only if nothing else lies between them.
        steps = [np.maximum(each, value.bits) - np.minimum(each, value.bits) for each in results.others[at]]
        return value.blurred(results.is_open[at], type.ones, UNSPECIFIED).blurred(
            np.max(steps, axis=0) > 1, type.ones
        )

    def choices(self, at: int, _: Bits, *operands: Bits) -> list[Bits]:
        return self.results(operands).others[at]

    def results(self, inputs: Sequence[Bits]) -> _Results:
        """Each scalar of the result asks, and all but the first get what is kept."""
        if self._last is None or any(a is not b for a, b in zip(inputs, self._last[0], strict=True)):
            bits, *refilled = (self._outcome(self._own, inputs, fill) for fill in _FILLS)
            is_open = [np.any([each[at] != own for each in refilled], axis=0) for at, own in enumerate(bits)]
            ends = [self._outcome(self._own, inputs, _FILLS[0], error) for error in _ERRORS]
            self._last = inputs, _Results(bits, is_open, [list(each) for each in zip(*ends, strict=True)])
        return self._last[1]

    def dependence(self, inputs: Sequence[Bits], active: Mask) -> str:
        """How its results, or those of the code around it, depend on register allocation, if they do."""
        results = self.results(inputs)
        if self._strays:
            return self._own.describe(min(self._strays))
        for shared in allocations(self._call):
            differing = zip(
                results.bits, self._outcome(shared, inputs, _FILLS[0]), results.is_open, strict=True
            )
            if any(((own != theirs) & ~is_open & active).any() for own, theirs, is_open in differing):
                return shared.sharing
        return ""

    def _outcome(
        self, allocation: Allocation, inputs: Sequence[Bits], fill: int, error: int = 0
    ) -> list[Bits]:
        count = len(inputs[0]) if inputs else self._waves[0].count if self._waves else 1
        given = {
            name: np.full((1, 1), fill & (1 if name == "scc" else _WORD), np.uint64)
            for name in allocation.seen
        }
        scalars = iter(inputs)
        for value, names in zip(self._call.operands, allocation.places[len(self._outputs) :], strict=True):
            words = _words(value.type, [next(scalars) for _ in value.type.scalars], fill)
            given |= {
                name: self._arranged(word, _is_scalar(name)) for name, word in zip(names, words, strict=False)
            }
        active = self._arranged(self._waves[1], False) if self._waves else np.ones((count, 1), np.bool_)
        changed = self._emulate(allocation.text, active, given, error)
        self._strays |= changed.keys() - allocation.writable
        after = {**given, **changed}
        return [
            scalar
            for type, names in zip(self._outputs, allocation.places, strict=False)
            for scalar in _scalars(type, [self._by_lane(after[name], count) for name in names])
        ]

    def _arranged(self, values: np.ndarray, is_scalar: bool) -> np.ndarray:
        """From an element for each lane to a row for each wave."""
        if not self._waves:
            return values[:, None]
        grid, active = self._waves
        table = np.zeros((len(grid.waves.starts), grid.wave_size), values.dtype)
        table[grid.waves.number, grid.in_wave] = np.where(active, values, 0) if is_scalar else values
        return table.max(axis=1, keepdims=True) if is_scalar else table

    def _by_lane(self, register: Bits, count: int) -> Bits:
        if not self._waves:
            return np.broadcast_to(register[:, 0], count)
        grid = self._waves[0]
        table = np.broadcast_to(register, (len(grid.waves.starts), grid.wave_size))
        return np.asarray(table[grid.waves.number, grid.in_wave])


def _words(type: Type, scalars: Sequence[Bits], fill: int) -> list[Bits]:
    """A value as registers hold it. The last may have bits to spare."""
    size, data = type.scalar.size, np.stack(scalars, axis=1)
    held = np.full((len(data), -(-type.size // 4)), fill, "<u4")
    held.view(f"<u{size}")[:, : len(scalars)] = data
    return list(held.astype(np.uint64).T)


def _scalars(type: Type, words: Sequence[Bits]) -> list[Bits]:
    held = np.ascontiguousarray(np.stack(words, axis=1), "<u4").view(f"<u{type.scalar.size}")
    return list(held[:, : len(type.scalars)].astype(np.uint64).T)
