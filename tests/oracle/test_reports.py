"""What bug reports hold: recursion, fat pointers, constrained intrinsics and rarer intrinsics."""

from dataclasses import replace

import pytest

from fuzzer.errors import Unsupported
from fuzzer.judge import Verdict, judge
from fuzzer.targets import TARGETS
from tests.oracle.harness import case_of, check, run
from tests.oracle.test_assembly import INPUT, G, kernel, words
from tests.support import replacing, tampered

FACTORIAL = """define i32 @f(i32 %n) {
  %done = icmp ule i32 %n, 1
  br i1 %done, label %one, label %more
one:
  ret i32 1
more:
  %m = sub i32 %n, 1
  %below = call i32 @f(i32 %m)
  %r = mul i32 %below, %n
  ret i32 %r
}"""
PARITY = """define i32 @even(i32 %n) {
  %done = icmp eq i32 %n, 0
  br i1 %done, label %yes, label %more
yes:
  ret i32 1
more:
  %m = sub i32 %n, 1
  %r = call i32 @odd(i32 %m)
  ret i32 %r
}
define i32 @odd(i32 %n) {
  %e = call i32 @even(i32 %n)
  %r = xor i32 %e, 1
  ret i32 %r
}"""


def results(judgement):
    return [int(word, 16) for word in judgement.words()]


def test_recursion_is_followed(judged, setup):
    judgement = judged(FACTORIAL, "n=0,1,5,12")
    assert (judgement.verdict, results(judgement)) == (Verdict.PASS, [1, 1, 120, 479001600])
    wrong = tampered(setup, replacing("v_mul_lo_u32", "v_mul_hi_u32", at=["O0"]))
    assert judged(FACTORIAL, "n=5", setup=wrong).verdict is Verdict.MISCOMPILE


def test_functions_may_call_each_other(judged):
    judgement = judged(kernel("%r = call i32 @even(i32 %lane)") + "\n" + PARITY)
    assert (judgement.verdict, words(judgement.expectation)) == (Verdict.PASS, [1, 0, 1, 0])


def test_recursion_past_the_limit_is_refused_unless_the_inputs_are_ours(judged):
    assert "recursion that is more than 32 calls deep" in judged(FACTORIAL, "n=40").message
    judgement = judged(FACTORIAL)
    assert judgement.verdict is Verdict.PASS
    assert any("more than 32 calls deep were left out" in note for note in judgement.notes)


FAT = "ptr addrspace(7)"


def fat(count):
    operands = f"{G} %in, i16 0, i64 {count}, i32 159744"
    return (
        f"%buffer = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1({operands}) | "
        f"%fat = addrspacecast ptr addrspace(8) %buffer to {FAT} | "
        f"%at = getelementptr i32, {FAT} %fat, i32 %lane | "
    )


FAT_ROWS = {
    "out of range": (fat(8) + f"%r = load i32, {FAT} %at", (*INPUT[:2], 0, 0)),
    "made at once": (
        f"%p = call {FAT} @llvm.amdgcn.make.buffer.rsrc.p7.p1({G} %in, i16 0, i64 16, i32 159744) | "
        f"%q = getelementptr {{ i32, [3 x i32] }}, {FAT} %p, i64 0, i32 1, i64 1 | %r = load i32, {FAT} %q",
        (7,) * 4,
    ),
    "select": (
        fat(16) + f"%p = select i1 %odd, {FAT} %at, {FAT} %fat | %r = load i32, {FAT} %p",
        (INPUT[0], INPUT[1], INPUT[0], INPUT[3]),
    ),
    "store": (fat(8) + f"store i32 5, {FAT} %at | %r = load volatile i32, {G} %from", (5, 5, *INPUT[2:])),
    "atomic": (
        fat(16) + f"%old = atomicrmw add {FAT} %at, i32 1 monotonic | %r = load i32, {FAT} %at",
        [x + 1 for x in INPUT],
    ),
    "exchange": (
        fat(16) + f"%old = cmpxchg {FAT} %at, i32 7, i32 8 monotonic monotonic | "
        "%did = extractvalue { i32, i1 } %old, 1 | %r = zext i1 %did to i32",
        (0, 0, 1, 0),
    ),
    "loop": (
        fat(16) + f"br label %head | head: | br label %loop | loop: | "
        f"%p = phi {FAT} [%fat, %head], [%next, %loop] | "
        f"%r = load i32, {FAT} %p | %next = getelementptr i8, {FAT} %p, i32 4 | "
        f"%end = icmp eq {FAT} %p, %at | "
        "br i1 %end, label %done, label %loop | done:",
        INPUT,
    ),
}


@pytest.mark.parametrize("name", FAT_ROWS)
def test_fat_pointers(judged, name):
    body, expected = FAT_ROWS[name]
    judgement = judged(kernel(body))
    assert (judgement.verdict, judgement.unjudged) == (Verdict.PASS, 0), judgement.message
    assert words(judgement.expectation) == list(expected)


def constrained(type, name, operands, *metadata):
    listed = ", ".join((operands, *(f'metadata !"{each}"' for each in (*metadata, "fpexcept.strict"))))
    return f"call {type} @llvm.experimental.constrained.{name}({listed}) strictfp"


@pytest.mark.parametrize(
    ("body", "inputs", "allowed"),
    [
        (
            "float: " + constrained("float", "fadd.f32", "float %x, float 1.0", "round.dynamic"),
            "x=1",
            {0x40000000},
        ),
        ("half: " + constrained("half", "fptrunc.f16.f32", "float %x", "round.tonearest"), "x=1", {0x3C00}),
        ("float: " + constrained("float", "trunc.f32", "float %x"), "x=1.5", {0x3F800000}),
        (
            f"i32: %c = {constrained('i1', 'fcmps.f32', 'float %x, float 1.0', 'olt')}; zext i1 %c to i32",
            "x=0",
            {1},
        ),
        ("i32: call i32 @llvm.lround.i32.f32(float %x)", "x=2.5", {3}),
        ("i32: call i32 @llvm.lrint.i32.f32(float %x)", "x=2.5", {2}),
        ("float: call float @llvm.convert.from.fp16.f32(i16 %s)", "s=0x3c00", {0x3F800000}),
        ("i32: call i32 @llvm.amdgcn.frexp.exp.i32.f32(float %x)", "x=8", {4}),
        ("i32: call i32 @llvm.amdgcn.frexp.exp.i32.f32(float %x)", "x=inf", {0}),
        ("float: call float @llvm.amdgcn.fma.legacy(float %x, float 0.0, float 1.0)", "x=-inf", {0x3F800000}),
    ],
)
def test_what_an_intrinsic_gives(body, inputs, allowed):
    check(body, inputs, allowed)


def test_a_constrained_intrinsic_in_another_rounding_mode_is_refused():
    with pytest.raises(Unsupported, match=r"round\.upward"):
        run("float: " + constrained("float", "fadd.f32", "float %x, float 1.0", "round.upward"), "x=1")


def test_the_compiler_gets_the_constrained_intrinsic(judged):
    call = constrained("float", "fmul.f32", "float %x, float %y", "round.dynamic")
    judgement = judged(f"define float @f(float %x, float %y) strictfp {{\n%r = {call}\nret float %r\n}}")
    assert judgement.verdict.is_judged
    assert "call float @f(" in judgement.programs["O0"].ir
    assert "constrained.fmul" in judgement.programs["O0"].ir


@pytest.mark.parametrize("target", ["gfx942", "gfx1201"])
@pytest.mark.parametrize(
    ("call", "expected"),
    [
        (
            "<2 x i16> @llvm.amdgcn.cvt.pknorm.i16(float %f, float 0.25)",
            (0x20000000, 0x20007FFF, 0x20000000, 0x20008001),
        ),
        (
            "<2 x i16> @llvm.amdgcn.cvt.pknorm.u16(float %f, float 0.25)",
            (0x40000000, 0x4000FFFF, 0x40000000, 0x40000000),
        ),
        (
            "<2 x i16> @llvm.amdgcn.cvt.pk.i16(i32 %x, i32 -2)",
            (0xFFFE7FFF, 0xFFFE7FFF, 0xFFFE0007, 0xFFFE8000),
        ),
        ("i64 @llvm.amdgcn.fcmp.i64.f32(float %f, float 0.5, i32 4)", (13,) * 4),
        ("i64 @llvm.amdgcn.icmp.i64.i32(i32 %x, i32 7, i32 38)", (3,) * 4),
        ("float @llvm.powi.f32.i32(float %f, i32 3)", (0, 0x3F800000, 0, 0xC1D80000)),
    ],
)
def test_an_intrinsic_compiles_to_what_it_means(setup, target, call, expected):
    type = call.partition(" @")[0]
    call = call.replace("i64", "i32") if target == "gfx1201" else call
    cast = "trunc i64" if call.startswith("i64") else f"bitcast {type.replace('i64', 'i32')}"
    case = case_of(kernel(f"%f = bitcast i32 %x to float | %v = call {call} | %r = {cast} %v to i32"))
    judgement = judge(case, replace(setup, target=TARGETS[target]))
    assert judgement.verdict is Verdict.PASS, judgement.message
    assert [int(word, 16) for word in judgement.words("O2")] == list(expected)


def test_a_legacy_fma_ignores_the_other_factor_of_a_zero(judged, setup):
    text = """define float @f(float %x, float %y, float %z) {
      %r = call float @llvm.amdgcn.fma.legacy(float %x, float %y, float %z)
      ret float %r
    }"""
    judgement = judged(text, "x=0,2", "y=inf,3", "z=1,1", setup=replace(setup, target=TARGETS["gfx1201"]))
    assert (judgement.verdict, results(judgement)) == (Verdict.PASS, [0x3F800000, 0x40E00000])


def test_repeated_squaring_is_no_miscompile_of_an_integer_power(judged):
    text = "define float @f(float %x) {\n%r = call float @llvm.powi(float %x, i32 128)\nret float %r\n}"
    assert judged(text, "x=0x3f808001").verdict is Verdict.PASS


@pytest.mark.parametrize("callee", ["llvm.pow.f16", "__ocml_pow_f16"])
@pytest.mark.parametrize("operands", [("x=0x7C01", "y=0"), ("x=1", "y=0x7C01")])
def test_a_power_may_take_a_signalling_nan_for_a_quiet_one(judged, callee, operands):
    text = f"define half @f(half %x, half %y) {{\n%r = call half @{callee}(half %x, half %y)\nret half %r\n}}"
    result = judged(f"{text}\ndeclare half @{callee}(half, half)", *operands)
    assert result.executions and not result.symptoms
