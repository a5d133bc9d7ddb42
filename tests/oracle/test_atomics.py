"""Atomics: what no order of lanes can change is judged, and nothing else."""

from functools import reduce
from itertools import permutations

import numpy as np
import pytest

from fuzzer.errors import Undefined, Unsupported
from fuzzer.judge.compare import stray_stores
from tests.oracle.test_waves import NAN, below
from tests.oracle.together import COUNTER, TICKET, device, expect, words, wrong

ONES = (1 << 32) - 1
APPEND = "%slot = add i32 %first, %ticket; %to = getelementptr i32, G %out, i32 %slot; store i32 %row, G %to"


def as_signed(n):
    return n - (n >> 31 << 32)


UPDATES = {
    "add": lambda a, b: a + b & ONES,
    "sub": lambda a, b: a - b & ONES,
    "and": int.__and__,
    "or": int.__or__,
    "xor": int.__xor__,
    "umin": min,
    "umax": max,
    "min": lambda a, b: min(a, b, key=as_signed),
    "max": lambda a, b: max(a, b, key=as_signed),
}


@pytest.mark.parametrize("update", UPDATES)
def test_commuting_updates_leave_exact_memory(update):
    values = np.random.default_rng(1).integers(0, 1 << 32, 200).tolist()
    body = (
        "%at = getelementptr i32, G %in, i32 %row; %v = load i32, G %at; %bin = urem i32 %v, 37;"
        f"%to = getelementptr i32, G %out, i32 %bin; %old = atomicrmw {update} G %to, i32 %v monotonic"
    )
    prologue = f"store i32 -99, G %own; sync; {body}"
    found = words(expect(prologue, 200, directives=[f"RUN-ARG: in = {', '.join(map(str, values))}"]))
    assert found == [
        reduce(UPDATES[update], (v for v in values if v % 37 == n), -99 & ONES) for n in range(200)
    ]


@pytest.mark.parametrize(
    ("code", "left"),
    [
        ("%o = atomicrmw uinc_wrap G %out, i32 4 monotonic", 2),
        ("%o = atomicrmw udec_wrap G %out, i32 4 monotonic", 3),
        ("%o = atomicrmw nand G %out, i32 -1 monotonic", ONES),
        ("%o = cmpxchg G %out, i32 0, i32 9 monotonic monotonic", 9),
        ("store atomic i32 5, G %out monotonic, align 4", 5),
        ("%o = atomicrmw xchg G %out, i32 %lane monotonic", None),
        ("%o = cmpxchg G %out, i32 0, i32 %lane monotonic monotonic", None),
        ("%o = atomicrmw add G %out, i32 2 monotonic; %p = atomicrmw and G %out, i32 %lane monotonic", None),
    ],
)
def test_other_updates_are_judged_if_their_order_is_no_matter(code, left):
    assert words(expect(code, 7))[0] == left


def test_an_uncontended_result_is_exact():
    body = "store i32 %lane, L %mine; %old = atomicrmw add L %mine, i32 5 monotonic; put %old"
    assert words(expect(body, 4)) == [0, 1, 2, 3]


def test_a_contended_result_is_not_judged():
    assert words(expect(f"{COUNTER}; {TICKET}; put %ticket", 3, 50)) == [None] * 150


def test_slots_that_are_then_summed_are_judged():
    body = (
        f"{COUNTER}; {TICKET}; %n = add i32 %ticket, 1; %to = getelementptr i32, L @lds, i32 %n;"
        "store i32 %lane, L %to; sync; %at = getelementptr i32, L %mine, i32 1; %v = load i32, L %at;"
        "%sum = getelementptr i32, G %out, i32 %group; %o = atomicrmw add G %sum, i32 %v monotonic"
    )
    assert words(expect(body, 130, 2))[:3] == [sum(range(130))] * 2 + [0]


def test_an_unordered_row_is_judged_as_a_multiset():
    expectation = expect(f"{COUNTER}; {TICKET}; {APPEND}", 3, 2, ["RUN-UNORDERED: out = 3"])
    assert None not in words(expectation)
    assert [wrong(expectation, [*row, 5, 3, 4]) for row in permutations(range(3))] == [0] * 6
    assert wrong(expectation, [2, 2, 1, 3, 4, 5]) == 1
    assert wrong(expectation, [0, 1, 3, 2, 4, 5]) == 2


def test_what_nobody_writes_moves_with_its_row():
    expectation = expect(below(2, "put 7"), 4, directives=["RUN-UNORDERED: out = 4"])
    for row, faults, strays in (([0, 7, 0, 7], 0, 0), ([0, 7, 0, 0], 1, 0), ([7, 7, 7, 0], 0, 1)):
        assert wrong(expectation, row) == faults
        assert len(list(stray_stores(expectation, "O0", device(expectation, row)))) == strays


def test_a_choice_in_an_unordered_row_does_not_hide_the_rest():
    body = f"{NAN}; %c = icmp eq i32 %lane, 0; %r = select i1 %c, i32 %bits, i32 %lane; put %r"
    expectation = expect(body, 3, directives=["RUN-UNORDERED: out = 3", "RUN-ARG: in = float nan"])
    assert wrong(expectation, [2, 1, 0xFFC00000]) == 0
    assert wrong(expectation, [2, 2, 0xFFC00000]) == 1


def first_writes(where="%out"):
    return (
        f"{TICKET}; %won = icmp eq i32 %ticket, 0; br i1 %won, label %w, label %e;"
        f"w:; store i32 %row, G {where}; br label %e; e:"
    )


def test_a_row_with_ties_is_left_out_whole():
    take_two = f"%c = icmp ult i32 %ticket, 2; br i1 %c, label %a, label %z; a:; {APPEND}; br label %z; z:"
    expectation = expect(f"{COUNTER}; {TICKET}; {take_two}", 3, directives=["RUN-UNORDERED: out = 3"])
    assert [wrong(expectation, [*pair, 0]) for pair in permutations(range(3), 2)] == [0] * 6


def test_any_winner_may_write_its_own_place():
    expectation = expect(f"{COUNTER}; {first_writes('%own')}")
    for winner in range(64):
        out = [n * (n == winner) for n in range(64)]
        assert not wrong(expectation, out)
        assert not list(stray_stores(expectation, "O0", device(expectation, out)))


@pytest.mark.parametrize(
    ("early", "late", "lanes", "groups"),
    [(0, 64, 128, 1), (64, 0, 128, 1), (0, 1, 1, 2), (1, 0, 1, 2), (0, 1, 2, 1), (1, 0, 2, 1)],
)
@pytest.mark.parametrize("update", ["add", "xchg"])
def test_a_later_round_of_another_lane_may_come_first(early, late, lanes, groups, update):
    body = (
        "br label %loop; loop:; %k = phi i32 [0, %entry], [%l, %next];"
        f"%who = select i1 %is.first, i32 {early}, i32 {late}; %c = icmp eq i32 %row, %who;"
        f"br i1 %c, label %try, label %next; try:; {first_writes()}; br label %next;"
        "next:; %l = add i32 %k, 1; br i1 %is.first, label %loop, label %done; done:"
    ).replace("%who =", "%is.first = icmp eq i32 %k, 0; %who =")
    body = body.replace('L @lds, i32 1 syncscope("workgroup")', "G %in, i32 1").replace(
        "rmw add", f"rmw {update}"
    )
    assert words(expect(body, lanes, groups))[0] is None


def test_either_arm_of_a_branch_may_come_first():
    arms = (f"{arm}:; {TICKET}; put %ticket; ret void;".replace("%ticket", f"%t{arm}") for arm in "ab")
    body = f"{COUNTER}; %c = icmp eq i32 %lane, 0; br i1 %c, label %a, label %b; {''.join(arms)} z:"
    assert words(expect(body, 2)) == [None, None]


def test_lanes_that_cannot_take_turns_are_unsupported():
    swap = "atomicrmw xchg G %out, i32 %lane monotonic"
    with pytest.raises(Unsupported, match="other than additions"):
        expect(f"%a = {swap}; %b = {swap}; %c = call i32 @llvm.amdgcn.readfirstlane(i32 %b)", 2)


def test_an_update_by_a_choice_is_not_fixed():
    body = f"{NAN}; %o = atomicrmw umax G %out, i32 %bits monotonic"
    assert words(expect(body, 2, directives=["RUN-ARG: in = float nan"])) == [None, 0]


def test_an_atomic_keeps_to_its_scope():
    with pytest.raises(Undefined, match="scope"):
        expect('%o = atomicrmw add G %out, i32 1 syncscope("workgroup") monotonic', 1, 2)


def test_synchronising_through_atomics_is_unsupported():
    last_one_reads = (
        "put 1; %t = atomicrmw add G %in, i32 1 acq_rel; %c = icmp eq i32 %t, 1;"
        "br i1 %c, label %a, label %z; a:; %r = load i32, G %out; br label %z; z:"
    )
    with pytest.raises(Unsupported, match="synchronise through atomics"):
        expect(last_one_reads, 1, 2)
