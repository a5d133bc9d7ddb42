"""The exact search: every value that loose nodes can take, in some of the lanes.

The search keeps a table with a row for each lane and each distinct way that its choices have gone so
far, and a column for each node that is still needed. It replays nodes in order. A choice multiplies
rows; dropping a column merges them; an observed result strikes out those that contradict it.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from fuzzer.errors import Unsupported
from fuzzer.floats import Bits, Mask
from fuzzer.oracle import nans
from fuzzer.oracle.graph import Draw, Node, ancestry
from fuzzer.oracle.lanes import Index, Lanes

# A lane is given up as undecided when it needs more than its share of the rows, and more than the floor.
_ROWS = 1 << 17
_ROWS_PER_LANE_FLOOR = 256
_SMALL_POOL = 8
CHUNK = 2048
"""The most lanes that one search should be given."""


class Unfollowed(Unsupported):
    """The kernel's course depends on a value that is not known. Its enclosure may yet decide it."""


class Observation(NamedTuple):
    node: Node
    bits: Bits
    compared: Bits
    """The bits that count. Both arrays have one element per lane of the search."""


class _Table:
    def __init__(self, lanes: int) -> None:
        self.lane: Index = np.arange(lanes)
        """Each row's position among the lanes of the search, in increasing order."""
        self.columns: dict[Node, Lanes] = {}
        self._merged_at = lanes

    def keep(self, rows: Index) -> None:
        self.lane = self.lane[rows]
        self.columns = {node: column.take(rows) for node, column in self.columns.items()}

    def branch(self, node: Node, options: Bits, valid: Mask) -> Index:
        """Split each row into one for each of its valid options, which have a column per row. Returns the
        option that each new row took."""
        rows, which = np.divmod(valid.T.ravel().nonzero()[0], len(valid))
        self.keep(rows)
        self.columns[node] = Lanes(options[which, rows], *self.columns[node][1:])
        return which

    def merge(self) -> None:
        """Remove duplicate rows, once there are enough rows for that to pay."""
        if len(self.lane) <= 2 * self._merged_at:
            return
        keys = [part for column in self.columns.values() for part in column if part is not None]
        keys.append(self.lane.view(np.uint64))
        order = np.lexsort(keys)
        ordered = np.stack(keys)[:, order]
        self.keep(order[np.append(True, (ordered[:, 1:] != ordered[:, :-1]).any(axis=0))])
        self._merged_at = len(self.lane)


class Search:
    """The search for the legal values of some lanes. Results refer to a lane by its position among those."""

    def __init__(self, lanes: Index, usual_payloads: bool = False) -> None:
        """Where a NaN may have any payload, there are too many to list, and one outcome has them all as
        vague bits. With `usual_payloads` that outcome is left out, so that the others are judged in full."""
        self._lanes, self._usual_payloads = lanes, usual_payloads
        self.incomplete = False
        """Whether it has left such an outcome out."""
        self._pools: dict[Node, Bits] = {}
        self._is_loose: dict[Node, bool] = {}
        self.undecided: Mask = np.zeros(len(lanes), np.bool_)
        """Lanes with too many choices to follow. Nothing that the search says about them is complete."""

    def outcomes(self, node: Node) -> tuple[Index, Lanes]:
        """Every value of the node, each with its lane."""
        self._fill_pools([node])
        return self._outcomes(node)

    def outcomes_like(self, node: Node, seen: Bits, compared: Bits) -> tuple[Index, Lanes]:
        """`outcomes`, less some NaNs that explain no row of `seen`: a pool may have hundreds. The preferred
        NaN stays, so that no execution's vagueness is lost."""
        self._fill_pools([node])
        pool = self._pools.get(node, seen[:0])
        if node.origin and node.origin.computed and len(pool) > _SMALL_POOL:
            fmt = node.type.format
            like = [np.equal(fmt.absolute(pool ^ row) & compared, 0) for row in seen]
            self._pools[node] = nans.compacted(pool * np.any([pool == fmt.qnan, *like], axis=0))
        return self._outcomes(node)

    def any_per_lane(self, lane: Index, holds: Mask) -> Mask:
        return np.bincount(lane[holds], minlength=len(self._lanes)) > 0

    def contradicted(self, observations: Sequence[Observation]) -> list[Mask]:
        """For each observation, the lanes in which no execution gives it together with the earlier ones."""
        roots = [observation.node for observation in observations]
        self._fill_pools(roots)
        failures: dict[int, Mask] = {}
        self._replay(roots, observations, failures)
        return [failures[index] & ~self.undecided for index in range(len(observations))]

    def _outcomes(self, node: Node) -> tuple[Index, Lanes]:
        table = self._replay([node], (), {})
        return table.lane, table.columns[node]

    def _loose(self, node: Node) -> bool:
        if node not in self._is_loose:
            self._is_loose[node] = node.loose is not None and bool(np.count_nonzero(node.loose[self._lanes]))
        return self._is_loose[node]

    def _inputs(self, node: Node) -> Sequence[Node]:
        return node.operands if self._loose(node) else ()

    def _replay(
        self, roots: Sequence[Node], seen: Sequence[Observation], failures: dict[int, Mask]
    ) -> _Table:
        """Observed roots are checked and dropped. With no observations, the roots' columns are kept."""
        table = _Table(len(self._lanes))
        # One root is finished before the next begins, so that their own choices do not multiply each other's.
        in_turn = (ancestry([root], self._inputs) for root in sorted(roots, key=lambda each: each.order))
        nodes = [node for node in dict.fromkeys(chain(*in_turn)) if self._loose(node) or node in roots]
        last_user = {operand: node for node in nodes for operand in self._inputs(node)}
        kept = () if seen else roots
        for node in nodes:
            self._evaluate(table, node)
            for index, observation in enumerate(seen):
                if observation.node is node:
                    failures[index] = self._strike(table, observation)
            dead = [each for each in table.columns if last_user.get(each, node) is node and each not in kept]
            for each in dead:
                del table.columns[each]
            if dead and node is not nodes[-1]:
                table.merge()
            self._give_up_on_crowded_lanes(table)
        return table

    def _evaluate(self, table: _Table, node: Node) -> None:
        def column(each: Node) -> Lanes:
            return table.columns.get(each) or each.value.take(self._lanes[table.lane])

        if node.rule is None or not self._loose(node):
            table.columns[node] = column(node)
            return
        operands = [column(operand) for operand in node.operands]
        table.columns[node] = value = node.rule(*operands)
        if node.draw:
            self._draw(table, node, node.draw)
        elif node.choices:
            options = np.array([value.bits, *node.choices(value.bits, *[o.bits for o in operands])])
            if np.count_nonzero(options != value.bits):
                options.sort(axis=0)
                distinct = np.ones(options.shape, np.bool_)
                distinct[1:] = options[1:] > options[:-1]
                table.branch(node, options, distinct)

    def _draw(self, table: _Table, node: Node, draw: Draw) -> None:
        fmt, bits = node.type.format, table.columns[node].bits
        others = nans.drawn(fmt, draw, self._pools[node]).take(table.lane, axis=1)
        listed = 1 + len(others)
        self.incomplete |= draw.any_payload and self._usual_payloads
        if unlisted := draw.any_payload and not self._usual_payloads:
            others = np.vstack([others, *(np.full_like(bits, fmt.qnan | sign) for sign in (0, fmt.sign))])
        is_nan = fmt.is_nan(bits)
        valid = np.concatenate([~is_nan[None], is_nan & others.astype(np.bool_)])
        which = table.branch(node, np.concatenate([bits[None], others]), valid)
        if unlisted:
            bits, vague, taint = table.columns[node].full()
            table.columns[node] = Lanes(bits, vague | (which >= listed) * np.uint64(fmt.quiet - 1), taint)

    def _strike(self, table: _Table, observation: Observation) -> Mask:
        bits, vague, _ = table.columns[observation.node].full()
        agrees = np.equal(
            (bits ^ observation.bits[table.lane]) & observation.compared[table.lane] & ~vague, 0
        )
        failed = self.any_per_lane(table.lane, ~agrees) & ~self.any_per_lane(table.lane, agrees)
        table.keep(np.flatnonzero(agrees))
        return failed

    def _give_up_on_crowded_lanes(self, table: _Table) -> None:
        if len(table.lane) > _ROWS:
            rows = np.bincount(table.lane, minlength=len(self._lanes))
            crowded = rows > max(_ROWS // len(self._lanes), _ROWS_PER_LANE_FLOOR)
            self.undecided |= crowded
            table.keep(np.flatnonzero(~crowded[table.lane]))

    def _fill_pools(self, roots: Iterable[Node]) -> None:
        """Oldest first, so that no pool waits on another however long a loop has run."""

        def parents(node: Node) -> Sequence[Node]:
            sources = node.origin.sources if node.origin and self._loose(node) else ()
            return (*self._inputs(node), *sources)

        nodes = [node for node in ancestry(roots, parents) if self._loose(node)]
        wanted = {node for node in nodes if node.draw}
        for node in reversed(nodes):
            if node in wanted and node.origin:
                wanted.update(node.origin.sources)
        for node in sorted(wanted - self._pools.keys(), key=lambda each: each.order):
            self._pools[node] = self._pool(node, self._pools)

    def _pool(self, node: Node, pools: Mapping[Node, Bits]) -> Bits:
        fmt, origin = node.type.format, node.origin
        if not self._loose(node):
            return nans.pool_of(fmt, node.value.bits[self._lanes][None])
        if origin is None:
            lane, values = self._outcomes(node)
            rank = np.arange(len(lane)) - np.searchsorted(lane, lane)
            spread = np.zeros((rank.max(initial=0) + 1, len(self._lanes)), np.uint64)
            spread[rank, lane] = values.bits
            return nans.compacted(nans.pool_of(fmt, spread))
        if origin.computed:
            may_be_nan = fmt.is_nan(node.value.bits[self._lanes]) | self._looseness(node.blind)
            sources = [(each.type.format, pools[each]) for each in origin.sources]
            return nans.propagated(fmt, sources, may_be_nan, bool(node.draw and node.draw.any_payload))
        if origin.gate is None:
            return pools[origin.sources[0]]
        chosen, either = origin.gate.value.bits[self._lanes] > 0, self._looseness(origin.gate)
        yes, no = (pools[each] for each in origin.sources)
        return nans.compacted(np.concatenate([yes * (chosen | either), no * (~chosen | either)]))

    def _looseness(self, node: Node) -> Mask:
        return np.zeros(len(self._lanes), np.bool_) if node.loose is None else node.loose[self._lanes]


def chunks(lanes: Index) -> list[Index]:
    return [lanes[start : start + CHUNK] for start in range(0, len(lanes), CHUNK)]


def settle(node: Node, active: Mask) -> Lanes:
    """Make the node's looseness exact in the active lanes, and return its reference value with all the
    vagueness and taint that any execution gives it. Control flow and addresses need this much:
    where the search gives up, it cannot even be said whether the case is defined."""
    if node.loose is None:
        return node.value
    loose = node.loose.copy()
    bits, vague, taint = (part.copy() for part in node.value.full())
    for lanes in chunks(np.flatnonzero(loose & active)):
        search = Search(lanes)
        lane, values = search.outcomes(node)
        if search.undecided.any():
            raise Unfollowed("oracle: a branch, divisor or address that depends on too many free choices")
        found, reference = values.full(), node.value.take(lanes[lane]).full()
        differs = np.any([a != b for a, b in zip(found, reference, strict=True)], axis=0)
        loose[lanes] = search.any_per_lane(lane, differs)
        np.bitwise_or.at(vague, lanes[lane], found[1])
        np.bitwise_or.at(taint, lanes[lane], found[2])
    node.loose = loose if loose.any() else None
    return Lanes(bits, vague, taint)
