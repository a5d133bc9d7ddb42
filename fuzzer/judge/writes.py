"""What a device wrote, beyond the bits that it left: results that are missing, and lanes that were hidden."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from fuzzer.floats import Bits, Mask
from fuzzer.ir.lower import lowered
from fuzzer.ir.model import Function
from fuzzer.launch import Execution, Launch, Writes
from fuzzer.oracle import Assessment, Expectation, Store, assess, assess_store, hold_to_enclosure, must_write
from fuzzer.oracle.lanes import words_at


class DeviceRun(NamedTuple):
    """One level's execution, and the means to repeat it on other inputs."""

    execution: Execution
    again: Callable[[Launch], Execution]
    """Runs the same code on another launch."""


def stored_by_each_lane(store: Store, writes: Writes) -> Bits:
    """What each of a store's lanes last wrote at its place. A byte that it did not write counts as right,
    since another lane's store may stand for it."""
    size, lanes = store.node.type.size, len(store.node.value.bits)
    data = store.node.value.bits[store.lanes].astype(f"<u{size}").view(np.uint8)
    wanted = ((store.offsets[:, None] + np.arange(size)) * lanes + store.lanes[:, None]).ravel()
    if len(writes.places):
        keys, from_end = np.unique((writes.places * lanes + writes.lanes)[::-1], return_index=True)
        at = np.minimum(keys.searchsorted(wanted), len(keys) - 1)
        data = np.where(keys[at] == wanted, writes.values[::-1][from_end[at]], data)
    return data.view(f"<u{size}").astype(np.uint64)


def assess_runs(
    kernel: Function, launch: Launch, expectation: Expectation, runs: Sequence[DeviceRun], skims: bool = False
) -> tuple[list[Assessment], list[Assessment]]:
    """Of the results that stay in memory, and of the lanes that met at an address and did not win. If it
    `skims`, a result that is not judged can be missing only where its store changed nothing in any lane."""
    final = assess(expectation, [each.execution.buffers for each in runs])
    _MissingStores(lowered(kernel), launch, expectation).mark(final, runs, skims)
    journals = [cache(each.execution.writes) for each in runs if each.execution.writes]
    hidden = [
        assess_store(store, np.array([stored_by_each_lane(store, each(store.buffer)) for each in journals]))
        for store in (expectation.hidden if len(journals) == len(runs) else ())
    ]
    for each in hidden:
        hold_to_enclosure(each, expectation.buffers[each.store.buffer].shape[1])
    return final, hidden


def is_wrong(kernel: Function, launch: Launch, expectation: Expectation, run: DeviceRun) -> bool:
    final, hidden = assess_runs(kernel, launch, expectation, [run])
    return any(each.wrong.any() or np.any(each.outside) for each in final + hidden)


class _MissingStores:
    """Finds the results that an execution never wrote."""

    def __init__(self, kernel: Function, launch: Launch, expectation: Expectation) -> None:
        self._kernel, self._launch, self._expectation = kernel, launch, expectation
        self._initial = {each.name: each.data for each in launch.arguments}

    def mark(self, assessments: Sequence[Assessment], runs: Sequence[DeviceRun], skims: bool) -> None:
        """`runs` has an entry for each row of the assessments."""
        unwritten = [cache(self._unwritten(each)) for each in runs]
        for each in assessments:
            store = each.store
            is_all_right = each.as_expected and each.judged is store.kept
            if is_all_right or store.buffer in self._expectation.unordered:
                continue
            unjudged = (each.judged != store.kept) & ~each.unspecified
            if each.enclosed is not None:
                unjudged |= each.enclosed
            if each.as_expected and not unjudged.any():
                continue
            initial = np.ascontiguousarray(self._initial[store.buffer])
            unchanged = (each.seen ^ store.read(initial)) & store.kept == 0
            if skims and not each.impossible.any() and not unchanged.all(axis=1).any():
                continue
            missing = unchanged & (unjudged | each.impossible)
            is_gone = np.zeros((len(runs), 1), np.bool_)
            for row in np.flatnonzero(missing.any(axis=1)):
                marks = words_at(unwritten[row](store.buffer).view(np.uint8), store.node.type.size)
                is_unwritten = marks[store.offsets] * np.uint64(0xFF) & store.kept == store.kept
                is_gone[row] = is_unwritten.all() and not self._may_be_taken_for_poison(store)
                missing[row] &= is_unwritten
            # Whether a store must happen can take a long search, so only those that did not are asked about.
            if (doubted := unjudged & missing.any(axis=0)).any():
                doubted = must_write(self._kernel, self._expectation, store, initial, doubted)
            # A judged result is wrong either way, and has this kind if the whole store is gone.
            missing &= doubted | (each.impossible & is_gone)
            if missing.any():
                each.missing, each.as_expected = missing, False

    def _may_be_taken_for_poison(self, store: Store) -> bool:
        """LLVM deletes the store of a value that it takes for poison. What is wrong is then the value."""
        sources = self._kernel.slice(store.instruction.stored_uses) & self._kernel.definitions.keys()
        return any({"nnan", "ninf"} & set(self._kernel.definitions[name].flags) for name in sources)

    def _unwritten(self, run: DeviceRun) -> Callable[[str], Mask]:
        execution = run.execution

        def by_journal(name: str) -> Mask:
            assert execution.writes
            found = np.ones(self._initial[name].size, np.bool_)
            found[execution.writes(name).places] = False
            return found

        @cache
        def again() -> Execution:
            arguments = tuple(
                replace(each, data=np.where(self._unread(each.name), ~each.data, each.data))
                if each.name in self._expectation.written
                else each
                for each in self._launch.arguments
            )
            return run.again(replace(self._launch, arguments=arguments))

        def by_refilling(name: str) -> Mask:
            """A byte that the kernel does not read, and that keeps either of two values, is not written."""
            initial = self._initial[name]
            kept = (execution.buffers[name] == initial) & (again().buffers[name] == ~initial)
            return np.ravel(kept & self._unread(name))

        return by_journal if execution.writes else by_refilling

    def _unread(self, name: str) -> Mask:
        return np.arange(self._initial[name].shape[1]) >= self._expectation.extents[name][0]
