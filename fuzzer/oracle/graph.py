"""The record of one execution: a node per scalar computed, holding every lane's reference value.

A node is *loose* in the lanes where some other legal execution may give it another value. That is a
cheap over-approximation. A loose node keeps its rule and operands, so that the search can replay it
exactly; the others are constants.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from typing import NamedTuple

import numpy as np

from fuzzer.floats import Bits, Mask
from fuzzer.ir.model import Element
from fuzzer.ir.types import I1, Type
from fuzzer.oracle.bounds.enclosure import Enclosure, chosen
from fuzzer.oracle.bounds.interval import either, point
from fuzzer.oracle.lanes import POISON, UNDEF, Lanes, filled, selected, unchanged, union

Rule = Callable[..., Lanes]
Choices = Callable[..., Iterable[Bits]]
"""`choices(result, *operands)`, on bits: other legal results, equal to `result` where there is none."""


class Origin(NamedTuple):
    """Where a float's NaN payloads come from."""

    sources: tuple["Node", ...]
    computed: bool = False
    """By a math operation, which may also quiet them or give the preferred NaN."""
    gate: "Node | None" = None
    """The condition that picks the first of two sources."""


class Draw(NamedTuple):
    """Marks a node that is its operand, except that a NaN becomes any of the node's possible NaNs."""

    either_sign: bool
    quiet_only: bool = False
    any_payload: bool = False
    """The target adds payloads of its own, so that every quiet NaN is possible."""


class Product(NamedTuple):
    """A `contract` multiplication, perhaps since negated or extended, that an addition may fuse with."""

    left: "Node"
    right: "Node"
    negated: bool
    nsz: bool


class Sum(NamedTuple):
    """A `contract` addition. What reads it may be judged as long as it cannot turn back into a product."""

    addends: Sequence["Node"]
    depth: int
    """How many such additions lie on the longest way to it."""


class Ramp(NamedTuple):
    """A value that is `start + step * i` in lane i, with no freedom. Most addresses are."""

    start: int
    step: int


class Node:
    """One scalar that was computed: its reference value in each lane, and what freedom it has."""

    origin: Origin | None = None
    draw: Draw | None = None
    product: Product | None = None
    sum: Sum | None = None
    ramp: Ramp | None = None
    twin: "Node | None" = None
    """The node that this one is a bitcast of, bit for bit."""
    tiny = 0
    """Magnitudes below this were denormal before an `fpext`, so each arithmetic use may flush them."""
    contracted = False
    """Computed, however distantly, from an operation that `contract` may rearrange."""
    fusable = False
    """Its choice is whether `contract` fuses. LLVM may copy an addition and rewrite only one copy."""
    enclosure: Enclosure | None = None
    """Holds its value in every execution. Without one, nothing is known where it is loose or vague."""
    _blind: "Node | None" = None
    _counter = count()

    def __init__(
        self,
        type: Type,
        value: Lanes,
        loose: Mask | None = None,
        rule: Rule | None = None,
        operands: Sequence["Node"] = (),
        choices: Choices | None = None,
    ) -> None:
        self.order = next(self._counter)
        """Operands come before their users."""
        self.type = type
        self.value = value
        self.loose = loose if loose is not None and np.count_nonzero(loose) else None
        self.rule = rule
        self.operands = tuple(operands) if self.loose is not None else ()
        self.choices = choices
        for operand in operands:
            if operand.contracted:
                self.contracted = True

    @property
    def blind(self) -> "Node":
        """The value as arithmetic sees it: the same numbers, but a NaN's bits mean nothing.

        Arithmetic draws its own NaN afresh, so it need not know which NaN its operands turned out to
        be. Reading their blind nodes keeps those choices out of every search that passes through it.
        """
        return self._blind or self

    def forget_choices_where_vague(self) -> None:
        """No search can judge those lanes, and the enclosure says that none of the choices is poison."""
        if self.loose is None or self.value.vague is None or not self.enclosure:
            return
        self.loose = self.loose & ((self.value.vague != self.type.ones) | self.enclosure.wild)
        if not self.loose.any():
            self.loose, self.operands, self.origin, self._blind = None, (), None, None

    def seen_as(self, blind: "Node", origin: Origin) -> None:
        self._blind = blind if blind is not self else None
        self.origin = origin if self.loose is not None else None


def unclear(node: Node) -> Mask | None:
    return union((node.loose, None if node.value.vague is None else node.value.vague > 0))


def enclosure_of(node: Node) -> Enclosure:
    if node.enclosure:
        return node.enclosure
    exact, free = Enclosure.of(point(node.type, node.value.bits)), union((unclear(node), node.blind.loose))
    return exact if free is None else exact.made_wild(free)


def enclosed(node: Node, value: Enclosure | None) -> Node:
    """Give a new node its enclosure. An integer's is no wider than what the graph knows."""
    if value and node.type.kind == "int" and not (node.contracted and node.type is not I1):
        if (free := unclear(node)) is None or not free.any():
            return node
        if not free.all() and value.layout == (node.type,):
            part = either(free, value.parts[0], point(node.type, node.value.bits))
            value = replace(value, parts=(part,), wild=value.wild & free)
    node.enclosure = value
    return node


def constant(type: Type, element: Element, lanes: int) -> Node:
    if isinstance(element, int):
        node = Node(type, Lanes(filled(element, lanes)))
        node.ramp = Ramp(element, 0)
        return node
    taint = POISON if element == "poison" else UNDEF
    return Node(type, Lanes(*(filled(each, lanes) for each in (0, type.ones, taint))))


def flag(lanes: Mask) -> Node:
    return Node(I1, Lanes(lanes.astype(np.uint64)))


def apply(type: Type, rule: Rule, operands: Sequence[Node], choices: Choices | None = None) -> Node:
    value = rule(*[operand.value for operand in operands])
    loose = [operand.loose for operand in operands if operand.loose is not None]
    if choices:
        loose += [other != value.bits for other in choices(value.bits, *[o.value.bits for o in operands])]
    return Node(type, value, union(loose) if loose else None, rule, operands, choices)


def replaceable(node: Node, where: Callable[[Bits], Mask], other: Callable[[Bits], Bits]) -> Node:
    """The node, or `other` of it in the lanes that `where` picks. Only a search ever computes `other`."""

    def choices(bits: Bits, _: Bits) -> list[Bits]:
        return [np.where(where(bits), other(bits), bits)]

    return Node(
        node.type, node.value, union((node.loose, where(node.value.bits))), unchanged, [node], choices
    )


def blurred(node: Node, lanes: Mask) -> Node:
    """Vague in these lanes, whose freedom the oracle does not follow."""
    if not np.count_nonzero(lanes):
        return node
    ones = node.type.ones
    result = apply(node.type, lambda x, where: x.blurred(where.bits > 0, ones), [node, flag(lanes)])
    return enclosed(result, node.enclosure and node.enclosure.made_wild(lanes))


def carry(rule: Rule, operands: Sequence[Node]) -> Node:
    """`apply`, for an operation that passes on its first operand's NaN, but for the sign."""
    first, *rest = operands
    return carried(lambda each: apply(first.type, rule, (each, *rest)), first)


def carried(operation: Callable[[Node], Node], first: Node) -> Node:
    node = operation(first)
    node.seen_as(node if first.blind is first else operation(first.blind), Origin((first,)))
    node.tiny = first.tiny
    return node


def reinterpreted(type: Type, node: Node) -> Node:
    """A bitcast between scalars. LLVM folds a round trip away, so that gives the original node."""
    node = node.twin or node
    if node.type == type:
        return node
    cast = apply(type, unchanged, [node])
    cast.twin, cast.enclosure = node, node.enclosure
    if (value := node.enclosure) and type.is_float and not any(each.is_float for each in value.layout):
        cast.enclosure = replace(value, parts=(value.view(type),))
    return cast


def select(condition: Node, yes: Node, no: Node) -> Node:
    """Also joins the values that different lanes, or different executions, bring to one block."""
    taken = condition.value.bits.astype(np.bool_)
    if condition.value.vague is None and condition.loose is None:
        # This also keeps a counted loop from adding to the graph on every round.
        count = np.count_nonzero(taken)
        if yes is no or count in (0, len(taken)):
            return yes if count else no
    rule = partial(selected, yes.type.ones)
    value = rule(condition.value, yes.value, no.value)

    def build(a: Node, b: Node) -> Node:
        arms = (None if a.loose is None else a.loose & taken, None if b.loose is None else b.loose & ~taken)
        return Node(a.type, value, union((condition.loose, *arms)), rule, (condition, a, b))

    node = build(yes, no)
    if yes.type.kind == "float":
        blind = node if yes.blind is yes and no.blind is no else build(yes.blind, no.blind)
        node.seen_as(blind, Origin((yes, no), gate=condition))
    if condition.enclosure or yes.enclosure or no.enclosure:
        enclosed(node, _selected_enclosure(condition, yes, no))
    return node


def _selected_enclosure(condition: Node, yes: Node, no: Node) -> Enclosure:
    test = enclosure_of(condition)
    _, low, high, _ = test.view(I1)
    value = chosen(low | high > 0, low & high == 0, enclosure_of(yes), enclosure_of(no))
    return replace(value, wild=value.wild | test.wild, generous=value.generous or test.generous)


def ancestry(roots: Iterable[Node], parents: Callable[[Node], Iterable[Node]]) -> list[Node]:
    """The roots and all that `parents` leads to, operands before their users."""
    found, pending = set(), list(roots)
    while pending:
        node = pending.pop()
        if node not in found:
            found.add(node)
            pending += parents(node)
    return sorted(found, key=lambda node: node.order)
