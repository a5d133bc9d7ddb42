"""Whether the bits that devices left in memory are ones that a legal execution gives."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial

import numpy as np

from fuzzer.floats import Bits, Mask
from fuzzer.launch import Bytes
from fuzzer.oracle import nans
from fuzzer.oracle.bounds.judging import is_narrow
from fuzzer.oracle.expectation import Expectation
from fuzzer.oracle.graph import Node, ancestry
from fuzzer.oracle.lanes import UNSPECIFIED, Index, union
from fuzzer.oracle.memory import Store
from fuzzer.oracle.search import Observation, Search, chunks


@dataclass(eq=False)
class Assessment:
    """One store's results. Arrays have a column for each of `store.lanes`, and a row for each result."""

    store: Store
    reference: Bits
    seen: Bits
    judged: Bits
    """The bits that were compared: not those that are overwritten, vague, or past the search's reach."""
    impossible: Mask
    """No execution stores this."""
    inconsistent: Mask
    """Some execution stores this, but none that also explains the lane's other stores."""
    as_expected: bool = False
    """Every result is the reference in all judged bits, and none is wrong. So it is with most stores."""

    missing: Mask | None = None
    """The device did not write there, though every execution does."""
    enclosed: Mask | None = None
    """The lanes that only an enclosure judges, which are those of `judged` that no exact set does."""
    bounded: Mask | None = None
    """Those of them in which it holds more than one value."""
    outside: Mask | None = None
    """The result is not in its enclosure. That is `impossible` too, unless the bound is one of our own."""

    @property
    def wrong(self) -> Mask:
        wrong = self.impossible | self.inconsistent
        return wrong if self.missing is None else wrong | self.missing

    @property
    def unspecified(self) -> Mask:
        """The lanes that store poison or undef, frozen or not."""
        return self.store.node.value.take(self.store.lanes).tainted(UNSPECIFIED)

    @property
    def unexpected(self) -> Mask:
        return ((self.seen ^ self.reference) & self.judged).astype(np.bool_)


def assess(expectation: Expectation, results: Sequence[Mapping[str, Bytes]]) -> list[Assessment]:
    """Judge the final buffers of several executions, such as one per optimisation level."""
    results = [expectation.arranged(each) for each in results]
    changed_fields = cache(partial(_changed_fields, expectation, results))
    assessments = []
    for store in expectation.stores:
        if isinstance(at := store.places, slice):
            changed = changed_fields(store.buffer, len(store.lanes), at.step)
            if not any(changed[at.start : at.start + store.node.type.size]):
                assessments.append(_as_expected(store, len(results)))
                continue
        seen = np.array([store.read(each[store.buffer]) for each in results], np.uint64)
        assessments.append(assess_store(store, seen))
    for group in _sharing_choices([each for each in assessments if each.store.node.loose is not None]):
        if all(each.as_expected for each in group):
            continue
        for row in range(len(results)):
            # Equal results have equal verdicts, and the levels mostly agree.
            twin = next(other for other in range(row + 1) if all(_same(each, row, other) for each in group))
            if twin == row:
                _together(group, row)
            for each in group:
                each.inconsistent[row] = each.inconsistent[twin]
                each.as_expected &= not each.inconsistent[row].any()
    for each in assessments:
        hold_to_enclosure(each, expectation.buffers[each.store.buffer].shape[1])
    return assessments


def hold_to_enclosure(assessment: Assessment, run_bytes: int) -> None:
    """Judge the lanes that the exact sets leave out. An enclosure too wide to count may still reject."""
    store = assessment.store
    if not store.node.enclosure:
        return
    left_out = (assessment.judged != store.kept) & (store.kept == store.node.type.ones)
    if not left_out.any():
        return
    value = store.node.enclosure.stored().take(store.lanes)
    outside = ~np.array([value.holds(row) for row in assessment.seen]) & left_out
    enclosed = left_out & is_narrow(value, store.offsets // run_bytes) | outside.any(axis=0)
    assessment.judged = np.where(enclosed, store.kept, assessment.judged)
    assessment.enclosed, assessment.bounded, assessment.outside = (
        enclosed,
        enclosed & ~value.is_point,
        outside,
    )
    if not value.generous:
        assessment.impossible |= outside
    assessment.as_expected &= not (assessment.unexpected.any() or outside.any())


def _changed_fields(
    expectation: Expectation, results: Sequence[Mapping[str, Bytes]], buffer: str, records: int, size: int
) -> bytes:
    """For each byte of a record, whether any result differs from the reference there in any lane."""
    expected, changed = expectation.buffers[buffer][0, : records * size], np.zeros(size, np.bool_)
    for each in results:
        # Reducing short records by column takes a hundred times as long as seeing that nothing differs.
        if (differs := each[buffer][0, : len(expected)] != expected).any():
            changed[differs.nonzero()[0] % size] = True
    return changed.tobytes()


def _as_expected(store: Store, results: int) -> Assessment:
    """For a store by all lanes, of which every result is the reference bit for bit."""
    reference, vague, _ = store.node.value
    seen, judged = np.array([reference] * results), store.kept if vague is None else store.kept & ~vague
    impossible, inconsistent = np.zeros(seen.shape, np.bool_), np.zeros(seen.shape, np.bool_)
    return Assessment(store, reference, seen, judged, impossible, inconsistent, as_expected=True)


def _same(assessment: Assessment, row: int, other: int) -> bool:
    return row == other or np.array_equal(assessment.seen[row], assessment.seen[other])


def assess_store(store: Store, seen: Bits) -> Assessment:
    """One store by itself. `seen` has a row for each result."""
    node = store.node
    reference, vague, _ = node.value.take(store.lanes)
    judged = store.kept if vague is None else store.kept & ~vague
    inconsistent = np.zeros(seen.shape, np.bool_)
    impossible = ((seen ^ reference) & judged).astype(np.bool_)
    if not np.count_nonzero(impossible):
        return Assessment(store, reference, seen, judged, impossible, inconsistent, as_expected=True)
    judged = judged.copy()

    def explain(columns: Index, search: Search) -> None:
        lane, (bits, vague, _) = search.outcomes_like(node, seen.take(columns, axis=1), store.kept[columns])
        places = columns[lane]
        compared = store.kept[places]
        if vague is not None:
            compared = compared & ~vague
            np.bitwise_and.at(judged, places, compared)
        for row, observed in enumerate(seen.take(places, axis=1)):
            explained = search.any_per_lane(lane, np.equal((observed ^ bits) & compared, 0))
            impossible[row, columns] = ~explained & ~search.undecided
        judged[columns[search.undecided]] = 0

    if node.loose is not None:
        (suspects,) = (np.logical_or.reduce(impossible) & node.loose[store.lanes]).nonzero()
        plain = nans.plainly_drawn(node.twin or node, store.lanes[suspects], seen.take(suspects, axis=1))
        if plain is not None:
            settled = np.logical_and.reduce(plain)
            impossible[:, suspects[settled]] = False
            suspects = suspects[~settled]
        for columns in chunks(suspects):
            explain(columns, search := Search(store.lanes[columns], usual_payloads=True))
            if search.incomplete and len(rest := columns[impossible[:, columns].any(axis=0)]):
                explain(rest, Search(store.lanes[rest]))
    return Assessment(store, reference, seen, judged, impossible, inconsistent)


def _sharing_choices(assessments: Sequence[Assessment]) -> list[list[Assessment]]:
    """The groups of two or more stores that depend on a common choice."""
    group_of: dict[Node, list[Assessment]] = {}
    groups: dict[int, tuple[list[Assessment], list[Node]]] = {}
    for assessment in assessments:
        members = [assessment]
        choices = [n for n in ancestry([assessment.store.node], lambda n: n.operands) if _chooses(n)]
        for key in {id(group_of[node]) for node in choices if node in group_of}:
            others, theirs = groups.pop(key)
            members += others
            choices += theirs
        choices = list(dict.fromkeys(choices))
        groups[id(members)] = members, choices
        group_of |= dict.fromkeys(choices, members)
    place = {assessment: index for index, assessment in enumerate(assessments)}
    return [sorted(members, key=place.__getitem__) for members, _ in groups.values() if len(members) > 1]


def _chooses(node: Node) -> bool:
    return node.loose is not None and bool(node.draw or node.choices)


def _may_be_copied(node: Node) -> Mask | None:
    """The lanes in which two stores of one value may have come from differently fused copies of it."""
    return union(each.loose for each in ancestry([node], lambda n: n.operands) if each.fusable)


def _together(group: Sequence[Assessment], row: int) -> None:
    """A computed NaN is one bit pattern, however many stores it reaches."""
    suspects = np.concatenate(
        [each.store.lanes[each.unexpected[row] & ~each.impossible[row]] for each in group]
    )
    for lanes in chunks(np.unique(suspects)):
        observations, places = [], []
        for each in group:
            columns = np.minimum(np.searchsorted(each.store.lanes, lanes), len(each.store.lanes) - 1)
            counts = (each.store.lanes[columns] == lanes) & ~each.impossible[row, columns]
            if (copied := _may_be_copied(each.store.node)) is not None:
                counts &= ~copied[lanes]
            observations.append(
                Observation(each.store.node, each.seen[row, columns], each.judged[columns] * counts)
            )
            places.append(columns)
        for each, columns, failed in zip(
            group, places, Search(lanes).contradicted(observations), strict=True
        ):
            each.inconsistent[row, columns[failed]] = True


def allowed_values(node: Node, lane: int) -> list[int]:
    """Every value that a node can take in one lane. Empty if there are too many, or any bit is vague.
    Where a NaN may have any payload, only the usual ones are listed."""
    search = Search(np.array([lane]), usual_payloads=True)
    _, values = search.outcomes(node)
    return [] if search.undecided[0] or values.full()[1].any() else np.unique(values.bits).tolist()
