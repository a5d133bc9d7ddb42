"""Holding a kernel to what it promises: `range`, `nofpclass`, `noundef`, `llvm.assume` and its workgroup."""

from functools import partial
from typing import NamedTuple

import numpy as np

from fuzzer.errors import Undefined
from fuzzer.floats import Mask
from fuzzer.ir.attributes import GROUP_SIZE, declared_lanes
from fuzzer.ir.model import Function
from fuzzer.ir.promises import Promises
from fuzzer.ir.types import I32, Type
from fuzzer.launch import Launch, spell_shape
from fuzzer.oracle.bounds.comparisons import classified
from fuzzer.oracle.bounds.interval import Interval, point
from fuzzer.oracle.graph import Node, apply, carry, enclosed, unclear
from fuzzer.oracle.lanes import UNSAFE, UNSPECIFIED, Lanes, filled, poisoned


def check_workgroup(kernel: Function, launch: Launch) -> None:
    given = f"the launch has workgroups of {spell_shape(launch.block)} lanes"
    if kernel.block and kernel.block != launch.block:
        raise Undefined(f"{given}, but !reqd_work_group_size promises {spell_shape(kernel.block)}")
    least, most = declared_lanes(kernel.attributes) or (launch.lanes, launch.lanes)
    if not least <= launch.lanes <= most:
        raise Undefined(f'{given}, but "{GROUP_SIZE}" promises {least} to {most}')


def _kept(promises: Promises, type: Type, value: Lanes) -> Lanes:
    if type.is_float:
        broken = type.format.classify(value.bits) & promises.nofpclass > 0
    else:
        inside = [
            value.bits - np.uint64(low) & type.ones < (high - low) & type.ones
            for low, high in promises.ranges
        ]
        broken = ~np.logical_or.reduce(inside)
    return poisoned(value, broken, [value], type.ones)


def _may_break(promises: Promises, value: Interval) -> Mask:
    if value.type.is_float:
        return classified(value, point(I32, filled(promises.nofpclass, len(value.low)))).high > 0
    ones = value.type.ones
    inside = [
        (value.low - np.uint64(low) & ones < (high - low) & ones)
        & (value.span <= np.uint64((high - 1) & ones) - value.low & ones)
        for low, high in promises.ranges
    ]
    return ~np.asarray(np.logical_or.reduce(inside))


def held_to(promises: Promises, node: Node) -> Node:
    """Poison where it is outside the ranges, or in one of the classes."""
    if not promises.ranges and not promises.nofpclass:
        return node
    rule, value = partial(_kept, promises, node.type), node.enclosure
    kept = apply(node.type, rule, [node]) if promises.ranges else carry(rule, [node])
    return enclosed(kept, value and value.made_wild(_may_break(promises, value.view(node.type))))


class Violation(NamedTuple):
    """The lanes that break a promise, which is undefined behaviour. Only the reference execution is looked
    at, which costs no search."""

    promise: str
    message: str
    certain: Mask
    possible: Mask
    """Where another execution, or a value that is not judged, may break it too."""


def noundef_violation(node: Node) -> Violation:
    unsafe = node.value.tainted(UNSAFE)
    possible = unsafe if node.loose is None else unsafe | node.loose
    if node.enclosure:
        possible = possible & node.enclosure.wild
    return Violation(
        "noundef", "a noundef value is poison or undef", unsafe & node.value.tainted(UNSPECIFIED), possible
    )


def assume_violation(condition: Node) -> Violation:
    value, unknown = condition.value, unclear(condition)
    certain = (value.bits | value.full()[1] == 0) | value.tainted(UNSPECIFIED)
    possible = certain if unknown is None else certain | unknown
    return Violation("llvm.assume", "the condition of llvm.assume does not hold", certain, possible)
