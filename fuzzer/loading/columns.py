"""Whether every input of a case can be tried, and where in its launch those inputs go.

Sharing inputs out among lanes is sound only if any lane would do the same with them. So each must read
elements of its own, or ones that all read, and its position may decide only where those are and whether it
takes part at all.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from fuzzer.errors import Unsupported
from fuzzer.floats import Mask
from fuzzer.ir.case import Case
from fuzzer.ir.data import buffer_behind, padded
from fuzzer.ir.flow import predecessors
from fuzzer.ir.lower import lowered
from fuzzer.ir.model import Instruction, name_of
from fuzzer.ir.ops import GROUP_IDS, LANE_IDS
from fuzzer.launch import Bytes, Launch
from fuzzer.loading import usage
from fuzzer.loading.addresses import offsets_of
from fuzzer.loading.space import Column, Space
from fuzzer.oracle import Expectation
from fuzzer.oracle.lanes import Index

_MOST_BITS = 32
_POSITIONS = (*LANE_IDS, *GROUP_IDS, "llvm.amdgcn.wave.id")


def spaces_of(case: Case, expectation: Expectation) -> list[Space]:
    """One for each set of given values, and none if no input is open. `expectation` is of the case's own
    launch. Raises `Unsupported`, with the reason."""
    if case.chosen.is_folded and case.chosen.guessed:
        name = case.chosen.guessed[0]
        raise Unsupported(f"%{name} is an index or bounds a loop; give its values with --arg")
    return list(_Survey(case, expectation).spaces()) if case.chosen.open else []


def _first_of_each(rows: Iterable[Bytes], count: int) -> Index:
    """The numbers of the rows that differ from all before them, with these tables side by side."""
    table = np.concatenate([np.zeros((count, 1), np.uint8), *rows], axis=1)
    return np.sort(np.unique(table, axis=0, return_index=True)[1])


class _Survey:
    def __init__(self, case: Case, expectation: Expectation) -> None:
        self._kernel = kernel = lowered(case.kernel)
        self._launch, self._chosen, self._expectation = case.launch, case.chosen, expectation
        self._lanes = case.launch.groups * case.launch.lanes
        self._loads = {
            each.name: buffers
            for each in kernel.instructions
            if (buffers := usage.loaded_buffers(kernel, [each]) & set(case.chosen.open))
        }
        """The open buffers that each load may read."""
        self._by_value = [p for p in kernel.params if p.name in case.chosen.open and p.type.kind != "ptr"]
        self._data = self._loads.keys() | {each.name for each in self._by_value}
        self._positions = {e.name for e in kernel.instructions if e.op.name in _POSITIONS and self._lanes > 1}

    def spaces(self) -> Iterator[Space]:
        self._check_lanes()
        for space in self._of_rows() if self._chosen.is_folded else self._of_runs():
            if space.bits > _MOST_BITS:
                names = ", ".join(dict.fromkeys(f"%{each.argument}" for each in space.columns))
                raise Unsupported(
                    f"its open inputs ({names}) have {space.bits:,} bits, and the limit is "
                    f"{_MOST_BITS}; fix some with --arg"
                )
            yield space

    def _sources(self, names: Iterable[str]) -> set[str]:
        """Up to the loads of inputs. A plain function's given values go with the open ones, row by row."""

        def is_input(each: Instruction) -> bool:
            is_row = self._chosen.is_folded and usage.loaded_buffers(self._kernel, [each])
            return each.name in self._loads or bool(is_row)

        return self._kernel.slice(names, lambda each: not is_input(each))

    def _is_positional(self, names: Iterable[str]) -> bool:
        return not self._positions.isdisjoint(self._sources(names))

    def _check_lanes(self) -> None:
        kernel = self._kernel
        if kernel.cooperates:
            raise Unsupported("its lanes cooperate, so a result may depend on the inputs of them all")
        if any(e.type.kind == "ptr" and e.op.name in ("load", "inttoptr") for e in kernel.instructions):
            raise Unsupported("it takes an address from memory or from an integer")
        for store in (each for each in kernel.instructions if each.op.name == "store"):
            is_result = buffer_behind(kernel, name_of(store.address))
            if self._is_positional(store.stored_uses if is_result else store.uses):
                raise Unsupported("what a lane stores depends on its position, and not only on open inputs")
        for name, buffers in self._loads.items():
            sources = self._sources(kernel.definitions[name].uses)
            if sources & self._data or any(each.op.name == "phi" for each in kernel.defining(sources)):
                raise Unsupported(
                    f"which elements of %{min(buffers)} a lane reads depends on a loop or on data"
                )

    def _takes_part(self) -> Mask:
        """The lanes of all runs that no test of their position sends past every store."""
        blocks, before = self._kernel.blocks, predecessors(self._kernel)
        storing = {b.label for b in blocks if any(each.op.name == "store" for each in b.instructions)}
        while more := {source for label in storing for source in before[label]} - storing:
            storing |= more
        lanes = np.ones(self._launch.runs * self._lanes, np.bool_)
        for last in (b.instructions[-1] for b in blocks if b.label in storing):
            if not self._is_positional(last.uses):
                continue
            sources, ways = self._sources(last.uses), [label in storing for label in last.labels]
            is_fixed = not sources & (self._data | usage.loop_phis(self._kernel))
            tested = self._expectation.values.get(last.uses[0])
            if last.op.name != "br" or all(ways) or not (is_fixed and tested):
                raise Unsupported("what a lane does depends on its position, and not only on open inputs")
            lanes &= tested[0].value.bits == ways[0]
        return lanes

    def _columns(self, load: Instruction, buffer: str, offsets: Index) -> Iterator[Column]:
        size, width = load.type.scalar.size, self._chosen.widths.get(buffer, load.type.scalar.width)
        for element in range(len(load.type.scalars)):
            yield Column(buffer, width, size, offsets + element * size)

    def _of_rows(self) -> Iterator[Space]:
        """A plain function has a row of each buffer for each lane."""
        self._takes_part()
        launch, first = self._launch, np.zeros(1, np.intp)
        steps = (each for each in self._kernel.instructions if each.op.name == "getelementptr")
        strides = {name_of(each.operands[0]): each.pointee.stride for each in steps}
        rows = {}
        for each in launch.arguments:
            size = self._lanes * strides.get(each.name, 0)
            rows[each.name] = padded(each.data, size)[:, :size].reshape(self._lanes, -1)
        columns = tuple(
            column
            for name, (buffer,) in self._loads.items()
            for column in self._columns(self._kernel.definitions[name], buffer, first)
        )
        for row in _first_of_each((rows[n] for n in rows if n not in self._chosen.open), self._lanes):
            arguments = tuple(replace(a, data=rows[a.name][row : row + 1]) for a in launch.arguments)
            yield Space(Launch(1, 1, arguments), columns, first, True, self._expectation.steps)

    def _of_runs(self) -> Iterator[Space]:
        launch, takes_part = self._launch, self._takes_part().reshape(-1, self._lanes)
        given = (each.data for each in launch.arguments if each.name not in self._chosen.open)
        for run in _first_of_each(given, launch.runs).tolist():
            if len(slots := np.flatnonzero(takes_part[run])):
                template = launch.only(slice(run, run + 1))
                columns = self._apart(self._columns_in(template, run * self._lanes + slots))
                yield Space(template, columns, slots, False, self._expectation.steps)

    def _columns_in(self, run: Launch, lanes: Index) -> Iterator[Column]:
        for param in self._by_value:
            scalar = param.type.scalar
            for element in range(len(param.type.scalars)):
                yield Column(param.name, scalar.width, scalar.size, np.array([element * scalar.size]))
        sizes = {each.name: each.data.size for each in run.arguments if each.is_buffer}
        for name, buffers in self._loads.items():
            load, buffer = self._kernel.definitions[name], min(buffers)
            offsets = offsets_of(load, buffer, list(sizes), self._expectation.values)
            at = None if offsets is None else offsets[lanes]
            if at is None or at.min() < 0 or at.max() + load.type.size > sizes[buffer]:
                raise Unsupported(f"which elements of %{buffer} a lane reads could not be worked out")
            yield from self._columns(load, buffer, at[:1] if (at == at[0]).all() else at)

    @staticmethod
    def _apart(columns: Iterable[Column]) -> tuple[Column, ...]:
        """What is loaded twice is one input. No other two may share a byte."""
        distinct = {(each.argument, each.size, each.offsets.tobytes()): each for each in columns}.values()
        for name in dict.fromkeys(each.argument for each in distinct):
            spans = [
                each.offsets[:, None] + np.arange(each.size) for each in distinct if each.argument == name
            ]
            if len(np.unique(places := np.concatenate(spans, axis=None))) < len(places):
                raise Unsupported(f"the elements of %{name} that its lanes read overlap")
        return tuple(distinct)
