"""Control flow, memory, undefined behaviour and the oracle's own limits."""

import numpy as np
import pytest

from fuzzer import limits
from fuzzer.errors import InputError, Undefined, Unsupported
from fuzzer.oracle import LaneUndefined, OutOfBounds, allowed_values, assess, interpret, search
from tests.oracle.harness import LEFT_OUT, PTR, accepted, case_of, check, planted, run, signed

NAN32 = signed(32, 0x7FC00000)
WIDEN = "%e = fpext half %h to float; %n = bitcast float %e to i32"
FREE = f"{WIDEN}; %c = icmp slt i32 %n, 0"
UNSPECIFIED = (
    "%f = call { half, i32 } @llvm.frexp.f16.i32(half %h); %n = extractvalue { half, i32 } %f, 1;"
    "%c = icmp slt i32 %n, 0"
)
BRANCH = "br i1 %c, label %a, label %b"
DIAMOND = f"{BRANCH}; a:; br label %end; b:; br label %end; end:"
SWITCH = (
    "switch i32 %t, label %a [ i32 0, label %b  i32 3, label %d ];"
    "a:; br label %end; b:; br label %end; d:; br label %end;"
    "end:; %r = phi i32 [10, %a], [20, %b], [30, %d]; out0 i32 %r"
)


def loop(rounds, type="i32", start="1", step="mul i32 %v, 3"):
    """Leaves `%w`, which is `step` applied at least once."""
    return (
        f"br label %loop; loop:; %k = phi i32 [0, %entry], [%l, %loop];"
        f"%v = phi {type} [{start}, %entry], [%w, %loop]; %w = {step}; %l = add i32 %k, 1;"
        f"%more = icmp ult i32 %l, {rounds}; br i1 %more, label %loop, label %done; done:"
    )


CONTROL = [
    (f"{FREE}; {DIAMOND}; %r = phi i32 [1, %a], [2, %b]; out0 i32 %r", "h=-1.0", {1}),
    (
        f"{FREE}; {DIAMOND}; %r = phi i32 [1, %a], [2, %b]; out0 i32 %r; out1 float %e",
        "h=0x7e00",
        {(1, 0xFFC00000), (2, 0x7FC00000)},
    ),
    (f"{FREE}; {BRANCH}; a:; out0 i32 1; br label %b; b:", "h=0x7e00", {0, 1}),
    (f"{FREE}; {BRANCH}; a:; out0 i32 1; ret void; b:; out1 i32 2", "h=0x7e00", {(1, 0), (0, 2)}),
    (f"{FREE}; out0 i32 5; {BRANCH}; a:; out0 i32 1; br label %b; b:", "h=0x7e00", {5, 1}),
    (f"{WIDEN}; %c = fcmp ord float %e, 0.0; {BRANCH}; a:; unreachable; b:; out0 i32 1", "h=0x7d01", {1}),
    (f"{UNSPECIFIED}; {DIAMOND}; %r = phi i32 [1, %a], [2, %b]; out0 i32 %r", "h=0x7e00", LEFT_OUT),
    (f"%c = freeze i1 poison; {BRANCH}; a:; out0 i32 1; br label %b; b:", "", LEFT_OUT),
    *((f"%t = add i32 %i, 0; {SWITCH}", f"i={i}", {r}) for i, r in ((0, 20), (3, 30), (2, 10))),
    (f"{WIDEN}; %t = lshr i32 %n, 30; {SWITCH}", "h=0x7e00", {10, 30}),
    (f"{loop('%i')}; out0 i32 %w", "i=4", {81}),
    (
        f"{WIDEN}; %t = lshr i32 %n, 30; {loop('%t')}; out0 i32 %w; out1 float %e",
        "h=0x7e00",
        {(3, 0x7FC00000), (27, 0xFFC00000)},
    ),
    (
        f"{loop(1100, 'half', '%h', 'fadd half %v, 1.0')}; out0 half %w",
        "h=0x7e05",
        signed(16, 0x7E00, 0x7E05),
    ),
    (
        f"{FREE}; br i1 %c, label %loop, label %end; {loop(200).partition(';')[2]}; out0 i32 %l;"
        "br label %end; end:",
        "h=0x7e00",
        {0, 200},
    ),
    (
        "br label %loop; loop:; %p = phi i32 [1, %entry], [%q, %loop];"
        "%q = phi i32 [2, %entry], [%p, %loop]; %c = icmp eq i32 %p, 1; br i1 %c, label %loop, label %b;"
        "b:; out0 i32 %p; out1 i32 %q",
        "",
        {(2, 1)},
    ),
]

MEMORY = [
    (f"out0 i32 %i; %r = load i32, {PTR} %out; out1 i32 %r", "i=7", {(7, 7)}),
    (f"out0 i32 %i; %r = load i16, {PTR} %out; out1 i16 %r", "i=0x10007", {(0x10007, 7)}),
    (f"{WIDEN}; out0 float %e; %r = load i32, {PTR} %out; out1 i32 %r", "h=0x7e00", {(e, e) for e in NAN32}),
    (
        f"{WIDEN}; out0 float %e; %r = load float, {PTR} %out; %s = fneg float %r; out0 float %s",
        "h=0x7e00",
        NAN32,
    ),
    (f"out0 i32 poison; %r = load i32, {PTR} %out; %s = and i32 %r, 0; out0 i32 %s", "", LEFT_OUT),
    (
        f"{WIDEN}; out0 float %e; %r = load i16, {PTR} %out; %s = zext i16 %r to i32;"
        "%t = trunc i32 %s to i1; %u = sext i1 %t to i32; out0 i32 %u",
        "h=0x7e00",
        LEFT_OUT,
    ),
    (f"{WIDEN}; out0 float %e; out0 i32 7", "h=0x7e00", {7}),
    (f"{WIDEN}; out0 float %e; out0 i16 7", "h=0x7e00", {e | 7 for e in NAN32}),
]


@pytest.mark.parametrize("row", CONTROL + MEMORY, ids=lambda row: " ".join(row[:2]))
def test_allowed_set(row):
    check(*row)


OWN_SLOT = f"%own = getelementptr i64, {PTR} %out, i32 %lane"
BY_LANE = "%c = icmp eq i32 %lane, 0; " + BRANCH


def test_lanes_leave_a_loop_at_different_times():
    expectation = run(f"{OWN_SLOT}; {loop('%lane')}; store i32 %w, {PTR} %own", lanes=4)
    assert accepted(expectation, [(3, 3, 9, 27), (27, 27, 27, 27), (3, 3, 9, 9)]) == {(3, 3, 9, 27)}


def test_lanes_may_store_equal_bits_to_one_address():
    assert accepted(run("out0 i32 7", lanes=4), [(7,), (6,)]) == {(7,)}
    results = [(0x7FC00000,), (0xFFC00000,), (0x7FC00001,)]
    assert accepted(run(f"{WIDEN}; out0 float %e", "h=0x7e00", lanes=4), results) == set(results[:2])


def test_the_lane_that_had_a_choice_may_store_last():
    for arms in (("%n", "2143289344"), ("2143289344", "%n")):
        body = "{}; {}; a:; out0 i32 {}; ret void; b:; out0 i32 {}".format(WIDEN, BY_LANE, *arms)
        assert accepted(run(body, "h=0x7e00", lanes=2), [(0xFFC00000,)])


def test_wrong_results_are_told_apart():
    expectation = run(f"{WIDEN}; out0 float %e; out1 float %e", "h=0x7e00")
    results = [(0x7FC00000, 0xFFC00000), (0xFFC00000, 0), (0x7FC00000, 0xFFC00000), (0xFFC00000,) * 2]
    first, second = planted(expectation, results)
    assert not first.wrong.any()
    assert second.inconsistent[:, 0].tolist() == [True, False, True, False]
    assert second.impossible[:, 0].tolist() == [False, True, False, False]


def test_copies_of_a_contracted_sum_may_be_fused_differently():
    """VectorCombine copies an element's addition when a shuffle repeats it, and then one copy is fused."""
    body = "%p = fmul contract float %x, %x; %s = fadd contract float %p, -1.0; out0 float %s; out1 float %s"
    fused, separate, neither = 0x3A000400, 0x3A000000, 0x3A000200
    results = [(fused, fused), (fused, separate), (separate, fused), (separate, neither)]
    assert accepted(run(body, "x=0x3f800800"), results) == set(results[:3])


def test_only_the_vague_bits_are_left_out():
    expectation = run("i32: %f = freeze i32 poison; and i32 %f, 255")
    assert accepted(expectation, [(0,), (0xFF,), (0x100,)]) == {(0,), (0xFF,)}


def test_every_half_keeps_its_own_freedom():
    """Spans several chunks of the search, with loose lanes beside exact ones."""
    case = case_of("define half @f(half %h) {\n%r = fmul half %h, 1.0\nret half %r\n}")
    expectation = interpret(case.kernel, case.launch)
    h = expectation.buffers["h"].view("<u2")
    nan, quiet = h & 0x7FFF > 0x7C00, h & 0x200 > 0
    assert len(np.unique(h)) == 1 << 16
    assert np.count_nonzero(nan) == 2046
    results = [h, h ^ 0x8000, np.where(nan, h ^ 0x200, h)]
    (assessment,) = assess(expectation, [{"result": each.view(np.uint8)} for each in results])
    assert np.array_equal(assessment.wrong, np.concatenate([nan & False, ~nan, nan & quiet]))


@pytest.mark.parametrize(
    ("body", "inputs", "message"),
    [
        *((f"i32: {op} i32 1, %i", "i=0", "divide") for op in ("udiv", "sdiv", "urem", "srem")),
        ("i32: srem i32 %i, -1", "i=0x80000000", "overflow"),
        ("i32: udiv i32 1, poison", "", "divide"),
        ("i32: sdiv i32 poison, -1", "", "overflow"),
        (f"i32: {WIDEN}; %s = lshr i32 %n, 31; %t = xor i32 %s, 1; udiv i32 1, %t", "h=0x7e00", "divide"),
        (f"%c = fcmp nnan olt half %h, 1.0; {DIAMOND}", "h=0x7e00", "branch depends on poison"),
        (f"%c = icmp eq i32 undef, 0; {DIAMOND}", "", "branch depends on poison"),
        (f"%t = shl i32 1, %i; {SWITCH}", "i=32", "branch depends on poison"),
        (f"{WIDEN}; %c = icmp samesign eq i32 %n, 0; {DIAMOND}", "h=0x7e00", "branch depends on poison"),
        (f"{FREE}; {BRANCH}; a:; unreachable; b:", "h=0x7e00", "unreachable"),
        (f"%p = getelementptr i8, {PTR} %out, i32 poison; store i8 0, {PTR} %p", "", "address is poison"),
        (f"%p = getelementptr i8, {PTR} %out, i32 2; store i32 0, {PTR} %p", "", "less aligned"),
        (f"%r = load i32, {PTR} %out1, align 16", "", "less aligned"),
        (f"%p = getelementptr i8, {PTR} %out, i32 -1; store i8 0, {PTR} %p", "", "before the beginning"),
        (f"%p = getelementptr i8, {PTR} %out, i32 32; %r = load i8, {PTR} %p", "", "past its end"),
        (f"store i8 0, {PTR} null", "", "none of the buffers"),
        ("out0 i32 %lane", "", "race"),
        (f"{BY_LANE}; a:; out0 i32 1; ret void; b:; out0 i32 2", "", "race"),
        (f"{OWN_SLOT}; %r = load i32, {PTR} %out; store i32 1, {PTR} %own", "", "race"),
        (f"{OWN_SLOT}; store i32 1, {PTR} %own; %r = load i32, {PTR} %out", "", "race"),
    ],
)
def test_undefined_behaviour(body, inputs, message):
    with pytest.raises(Undefined, match=message):
        run(body, inputs, lanes=2)


def test_undefined_behaviour_says_what_would_avoid_it():
    with pytest.raises(LaneUndefined) as division:
        run("%t = xor i32 %lane, 2; %r = udiv i32 1, %t", lanes=4)
    assert division.value.lanes.tolist() == [False, False, True, False]
    with pytest.raises(OutOfBounds) as access:
        run(f"{OWN_SLOT}; store i32 1, {PTR} %own", lanes=6)
    assert (access.value.buffer, access.value.needed) == ("out", 44)


def test_a_guarded_division_is_defined():
    check(
        f"{WIDEN}; %s = lshr i32 %n, 31; %c = icmp ne i32 %s, 0; {BRANCH};"
        "a:; %r = udiv i32 6, %s; out0 i32 %r; br label %b; b:",
        "h=0x7e00",
        {0, 6},
    )


def test_an_address_from_a_free_choice_is_unsupported():
    with pytest.raises(Unsupported, match="address"):
        run(f"{FREE}; %p = select i1 %c, {PTR} %out0, {PTR} %out1; store i8 1, {PTR} %p", "h=0x7e00")


def test_an_endless_loop_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "LANE_STEPS", 500)
    run(loop(50))
    with pytest.raises(InputError, match="endless loop"):
        run(loop(-1))


def test_the_caller_may_allow_fewer_steps():
    case = case_of(f"define void @f() {{\nentry:\n{loop(50).replace(';', chr(10))}\nret void\n}}")
    with pytest.raises(InputError, match="after 100 steps"):
        interpret(case.kernel, case.launch, max_steps=100)


@pytest.mark.parametrize("condition", [FREE, UNSPECIFIED])
def test_a_loop_that_only_some_executions_leave_is_unsupported(condition):
    with pytest.raises(Unsupported, match="loop"):
        run(f"br label %a; a:; {condition}; {BRANCH}; b:", "h=0x7e00")


def free_bits(count):
    """`%t`, whose low bits are the signs of as many NaNs."""
    steps = [
        f"%e{n} = fpext half %h to float; %n{n} = bitcast float %e{n} to i32;"
        f"%t{n + 1} = call i32 @llvm.fshl.i32(i32 %t{n}, i32 %n{n}, i32 1)"
        for n in range(count)
    ]
    return f"%t0 = add i32 0, 0; {';'.join(steps)}; %t = add i32 %t{count}, 0"


def test_a_search_that_gives_up_judges_nothing(monkeypatch):
    monkeypatch.setattr(search, "_ROWS", 1 << 10)
    assert accepted(run(f"{free_bits(8)}; out0 i32 %t", "h=0x7e00"), [(0xA5,), (0x100,)]) == {(0xA5,)}
    body = f"{free_bits(12)}; out0 i32 %t"
    check(body, "h=0x7e00", LEFT_OUT)
    assert allowed_values(run(body, "h=0x7e00").stores[0].node, 0) == []
    assert accepted(run(f"{body}; out1 i32 %t", "h=0x7e00"), [(5, 5)])
    with pytest.raises(Unsupported, match="too many free choices"):
        run(f"{free_bits(12)}; {SWITCH}", "h=0x7e00")
