"""Cross-lane operations, and which lanes execute them together."""

import pytest

from fuzzer.errors import Unsupported
from fuzzer.targets import find_target
from tests.oracle.together import expect, text_of, words, wrong

CALL = "%r = call i32 @llvm.amdgcn."
COUNT = "%b = call i64 @llvm.amdgcn.ballot.i64(i1 true); %p = call i64 @llvm.ctpop.i64(i64 %b);"
COUNT += "%n = trunc i64 %p to i32"
NAN = "%x = load float, G %in; %y = fadd float %x, 1.0; %bits = bitcast float %y to i32"


def dpp(control, rows=15, banks=15, zero="false"):
    return f"{CALL}update.dpp.i32(i32 999, i32 %lane, i32 {control}, i32 {rows}, i32 {banks}, i1 {zero})"


def swap(span, field):
    return (
        f"%o = add i32 %lane, 100; %s = call {{ i32, i32 }} @llvm.amdgcn.permlane{span}.swap"
        f"(i32 %lane, i32 %o, i1 false, i1 false); %r = extractvalue {{ i32, i32 }} %s, {field}"
    )


MOVES = [
    (f"%a = mul i32 %lane, 12; {CALL}ds.bpermute(i32 %a, i32 %lane)", lambda n: 3 * n % 64),
    (f"{CALL}ds.swizzle(i32 %lane, i32 {5 << 10 | 31})", lambda n: n ^ 5),
    (f"{CALL}ds.swizzle(i32 %lane, i32 {3 << 5 | 24})", lambda n: n // 8 * 8 + 3),
    (f"{CALL}ds.swizzle(i32 %lane, i32 {0x801B})", lambda n: n ^ 3),
    (f"{CALL}readfirstlane(i32 %lane)", lambda n: 0),
    (f"{CALL}readlane(i32 %lane, i32 37)", lambda n: 37),
    (f"%h = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0); {CALL}mbcnt.hi(i32 -1, i32 %h)", lambda n: n),
    (f"{CALL}mbcnt.lo(i32 6, i32 10)", lambda n: 10 + (n > 1) + (n > 2)),
    (dpp(0xB1), lambda n: n ^ 1),
    (dpp(0x103), lambda n: n + 3 if n % 16 < 13 else 999),
    (dpp(0x112, zero="true"), lambda n: n - 2 if n % 16 >= 2 else 0),
    (dpp(0x121), lambda n: n - 1 if n % 16 else n + 15),
    (dpp(0x130), lambda n: n + 1 if n < 63 else 999),
    (dpp(0x134), lambda n: (n + 1) % 64),
    (dpp(0x138), lambda n: n - 1 if n else 999),
    (dpp(0x13C), lambda n: (n - 1) % 64),
    (dpp(0x140, banks=1), lambda n: n // 16 * 16 + 15 - n % 16 if n % 16 < 4 else 999),
    (dpp(0x141), lambda n: n // 8 * 8 + 7 - n % 8),
    (dpp(0x142, rows=10), lambda n: [999, 15, 999, 47][n // 16]),
    (dpp(0x143), lambda n: 31 if n >= 32 else None),
    (dpp(0x155), lambda n: n // 16 * 16 + 5),
    (swap(16, 0), lambda n: 84 + n if n // 16 % 2 else n),
    (swap(32, 1), lambda n: n + 32 if n < 32 else 100 + n),
]


@pytest.mark.parametrize(("code", "result"), MOVES, ids=[code for code, _ in MOVES])
def test_each_lane_gets_its_source(code, result):
    assert words(expect(f"{code}; put %r", groups=2)) == [result(n) for n in range(64)] * 2


def test_a_report_shows_what_came_from_another_lane(judged):
    result = judged(text_of(f"{swap(32, 1)}; put %r"))
    assert result.verdict == "pass"
    assert list(result.inputs_of(result.samples[0])) == ["{ i32, i32 } %s"]


def test_waves_follow_the_target():
    body = f"{CALL}readfirstlane(i32 %lane); put %r"
    assert words(expect(body, 128)) == [0] * 64 + [64] * 64
    assert words(expect(body, target=find_target("sm_90"))) == [0] * 32 + [32] * 32
    assert words(expect(f"{COUNT}; put %n", 70, 2)) == ([64] * 64 + [6] * 6) * 2
    with pytest.raises(Unsupported, match="part of a warp"):
        expect(body, 40, target=find_target("sm_90"))


def below(limit, code):
    return f"%c = icmp ult i32 %lane, {limit}; br i1 %c, label %a, label %z; a:; {code}; br label %z; z:"


def test_an_inactive_lane_holds_anything():
    shift = f"%a1 = add i32 %lane, 1; %a4 = shl i32 %a1, 2; {CALL}ds.bpermute(i32 %a4, i32 %lane); put %r"
    assert words(expect(below(3, shift), 5)) == [1, 2, None, 0, 0]
    assert words(expect(shift, 3, 2)) == [1, 2, None] * 2
    assert words(expect(f"{CALL}readlane(i32 %lane, i32 %lane); put %r", 2)) == [None, None]


@pytest.mark.parametrize("test", ["%stay, label %body, label %done", "%leave, label %done, label %body"])
def test_lanes_that_leave_a_loop_wait_for_the_others(test):
    body = (
        "%rounds = add i32 %lane, %group; br label %head;"
        "head:; %k = phi i32 [0, %entry], [%l, %body]; %stay = icmp ult i32 %k, %rounds;"
        f"%leave = xor i1 %stay, true; br i1 {test};"
        f"body:; %l = add i32 %k, 1; br label %head; done:; {COUNT}; put %n"
    )
    assert words(expect(body, 5, 3)) == [5] * 15


def test_lanes_that_end_a_round_early_wait_for_the_next():
    body = (
        "br label %head; head:; %k = phi i32 [0, %entry], [%l, %head], [%l, %rest];"
        f"%sum = phi i32 [0, %entry], [%t, %head], [%t, %rest]; {COUNT}; %t = add i32 %sum, %n;"
        "%l = add i32 %k, 1; %skip = icmp eq i32 %k, %lane; br i1 %skip, label %head, label %rest;"
        "rest:; %more = icmp ult i32 %l, 6; br i1 %more, label %head, label %done; done:; put %t"
    )
    assert words(expect(body, 4)) == [24] * 4


def test_a_choice_survives_the_move_to_another_lane():
    body = f"{NAN}; {CALL}ds.swizzle(i32 %bits, i32 {1 << 10 | 31}); put %r"
    expectation = expect(body, 2, directives=["RUN-ARG: in = float 0x7fc00005"])
    assert wrong(expectation, [0xFFC00005, 0x7FC00000]) == 0
    assert wrong(expectation, [0x7FC00004, 0x3F800000]) == 2


def test_a_vote_on_a_choice_is_not_fixed():
    vote = "%b = call i64 @llvm.amdgcn.ballot.i64(i1 %c); %r = trunc i64 %b to i32; put %r"
    nan = ["RUN-ARG: in = float nan"]
    by_sign = expect(f"{NAN}; %c = icmp slt i32 %bits, 0; {vote}", 2, directives=nan)
    assert [wrong(by_sign, [n, n]) for n in (0, 3, 4)] == [0, 0, 2]
    assert words(expect(f"{NAN}; %c = icmp ne i32 %bits, 0; {vote}", 2, directives=nan)) == [3, 3]
    with pytest.raises(Unsupported, match="ballot under a branch"):
        expect(
            f"{NAN}; %c = icmp slt i32 %bits, 0; br i1 %c, label %a, label %z; a:; {vote}; br label %z; z:",
            2,
            directives=nan,
        )


def test_a_loop_with_two_entries_is_unsupported():
    body = (
        f"%c = icmp eq i32 %lane, 0; br i1 %c, label %a, label %d; a:; {COUNT}; br label %d;"
        "d:; br i1 false, label %a, label %z; z:"
    )
    with pytest.raises(Unsupported, match="several entries"):
        expect(body)
