"""What a lane may receive when a value goes to it from another lane.

The search follows one lane at a time. So the receiver gets a choice of its own among all the values that
the sender may hold. That forgets how the two lanes' choices agree, which only ever allows more.
"""

import numpy as np

from fuzzer.floats import Bits, Mask
from fuzzer.oracle.enclosing import narrowed
from fuzzer.oracle.graph import Node, apply, enclosed
from fuzzer.oracle.lanes import Index, Lanes, unchanged
from fuzzer.oracle.search import Search, chunks

_MOST_VALUES = 16
_MOST_NODES = 128
"""Behind a value. A sorting network would otherwise be searched from its start at every exchange."""


def moved(node: Node, source: Index, receivers: Mask) -> Node:
    """In each of `receivers`, the value of its `source` lane."""
    if node.loose is None or not (loose := node.loose[source] & receivers).any():
        result = Node(node.type, node.value.take(source))
    else:
        value, others = _outcomes(node, np.unique(source[loose]))
        options = [Node(node.type, each.take(source)) for each in (value, *map(Lanes, others))]
        result = apply(node.type, unchanged, options, lambda _, *bits: bits)
    # The compiler may see through a move of a uniform value.
    result.contracted, result.tiny = node.contracted, node.tiny
    return enclosed(result, node.enclosure and node.enclosure.take(source))


def _outcomes(node: Node, senders: Index) -> tuple[Lanes, Bits]:
    """The reference with the vagueness of every execution, and rows of the values that a lane may hold."""
    bits, vague, taint = (part.copy() for part in node.value.full())
    if _is_deep(node):
        vague[senders] = node.type.ones
        return Lanes(bits, vague, taint), np.empty((0, len(bits)), np.uint64)
    others, rows = np.tile(bits, (_MOST_VALUES, 1)), 0
    for lanes in chunks(senders):
        search = Search(lanes)
        lane, values = search.outcomes(node)
        np.bitwise_or.at(vague, lanes[lane], values.full()[1])
        np.bitwise_or.at(taint, lanes[lane], values.full()[2])
        pairs = np.unique(np.stack([lane.astype(np.uint64), values.bits]), axis=1)
        lane = pairs[0].astype(np.intp)
        rank = np.arange(len(lane)) - np.searchsorted(lane, lane)
        fits = rank < _MOST_VALUES
        others[rank[fits], lanes[lane[fits]]] = pairs[1, fits]
        vague[lanes[lane[~fits]]] = vague[lanes[search.undecided]] = node.type.ones
        rows = max(rows, int(rank.max(initial=0)) + 1)
    return Lanes(bits, vague, taint) if vague.any() else Lanes(bits), others[:rows]


def _is_deep(node: Node) -> bool:
    found, pending = {node}, [node]
    while pending and len(found) <= _MOST_NODES:
        new = [each for each in pending.pop().operands if each.loose is not None and each not in found]
        found.update(new)
        pending += new
    return bool(pending)


def fixed(node: Node, among: Mask) -> Lanes:
    """The reference, made wholly vague wherever another execution may differ from it."""
    node = narrowed(node)
    if node.loose is None or not (loose := node.loose & among).any():
        return node.value
    value, others = _outcomes(node, np.flatnonzero(loose))
    return value.blurred(np.asarray((others != value.bits).any(axis=0)), node.type.ones)
