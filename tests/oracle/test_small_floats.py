"""The FP8 and MX intrinsics and the integer dots: against ml_dtypes, and against compiled code."""

import json
import re

import ml_dtypes
import numpy as np
import pytest

from fuzzer import check
from fuzzer.devices import emulator
from fuzzer.ir.parser import parse
from fuzzer.judge import Options
from fuzzer.oracle import allowed_values, assess, interpret
from fuzzer.oracle.small_floats import FORMS
from tests.emulator.harness import GFX90A, GFX942, GFX950, GFX1100, GFX1201, compiled, in_out
from tests.floats.test_small import DTYPES, cast
from tests.toolchains.installed import spec_of

SATURATE = "call void @llvm.amdgcn.s.setreg(i32 1473, i32 1)"
SCALED = "@llvm.amdgcn.cvt.scalef32.pk"
WIDE = {"f32": ("float", np.float32), "f16": ("half", np.float16), "bf16": ("bfloat", ml_dtypes.bfloat16)}
CONSTANT = re.compile(r" (?:\d+|undef)$")
EIGHT_BITS = [(target, name) for target in (GFX942, GFX950, GFX1201) for name in ("fp8", "bf8")]


def kernel_text(body, result, words_in=1, words_out=1):
    return f"""define amdgpu_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {{
      %lane = call i32 @llvm.amdgcn.workitem.id.x()
      %group = call i32 @llvm.amdgcn.workgroup.id.x()
      %first = mul i32 %group, 64
      %id = add i32 %first, %lane
      %from = getelementptr [{words_in} x i32], ptr addrspace(1) %in, i32 %id
      %to = getelementptr [{words_out} x i32], ptr addrspace(1) %out, i32 %id
      %i = load i32, ptr addrspace(1) %from
      %x = bitcast i32 %i to float
      {body}
      store {result} %r, ptr addrspace(1) %to, align 4
      ret void
    }}"""


def expect(target, body, result, inputs, words_out=1):
    inputs = np.resize(np.asarray(inputs).view(np.uint32), max(len(inputs), 64))
    launch = in_out(inputs, len(inputs) * words_out, len(inputs) // 64, 64)
    return interpret(parse(kernel_text(body, result, 1, words_out)).functions["k"], launch, target=target)


def assert_exactly(expectation, wanted, compared=slice(None)):
    """It is accepted and judged in full, and with its lowest bit flipped it is not."""
    given = wanted.view(np.uint8).reshape(1, -1)
    for store in assess(expectation, [{**expectation.buffers, "out": each} for each in (given, given ^ 1)]):
        assert not store.wrong[0, compared].any()
        assert store.wrong[1, compared].all()


def narrowed(name, before):
    return f"{before}\n%r = call i32 @llvm.amdgcn.cvt.pk.{name}.f32(float %x, float 0.0, i32 0, i1 0)"


def allowed(target, body, value):
    (store,) = expect(target, body, "i32", np.array([value], np.float32)).stores
    return set(allowed_values(store.node, 0))


@pytest.mark.parametrize(("target", "name"), EIGHT_BITS)
def test_every_pattern_widens_as_in_ml_dtypes(target, name):
    patterns = np.arange(256, dtype=np.uint32)
    call = f"%r = call float @llvm.amdgcn.cvt.f32.{name}(i32 %i, i32 2)"
    wanted = cast(patterns.astype(np.uint8).view(DTYPES[target.small_formats[name]]), np.float32)
    assert_exactly(expect(target, call, "float", patterns << 16 | 0x33005566), wanted)


@pytest.mark.parametrize("word", WIDE)
@pytest.mark.parametrize(("name", "part"), [("fp8", "i1 0"), ("bf8", "i1 0"), ("fp4", "i32 0")])
def test_every_pattern_widens_with_a_scale(name, part, word):
    fmt, (wide, dtype) = GFX950.small_formats[name], WIDE[word]
    patterns = np.resize(np.arange(1 << fmt.width, dtype=np.uint32), 256)
    body = f"""%v = call <2 x {wide}> {SCALED}.{word}.{name}(i32 %i, float -0.1875, {part})
        %r = extractelement <2 x {wide}> %v, i32 1"""
    numbers = cast(patterns.astype(np.uint8).view(DTYPES[fmt]), np.float32) / 8
    wanted = cast(numbers, dtype).view(f"u{np.dtype(dtype).itemsize}").astype(np.uint32)
    assert_exactly(expect(GFX950, body, wide, patterns << fmt.width), wanted)


@pytest.mark.parametrize("word", ["f16", "bf16"])
@pytest.mark.parametrize("saturates", [False, True])
@pytest.mark.parametrize(("target", "name"), EIGHT_BITS[:4])
def test_every_half_and_bfloat_narrows_as_in_ml_dtypes(target, name, saturates, word):
    fmt = target.small_formats[name]
    numbers = cast(np.arange(1 << 16, dtype=np.uint16).view(WIDE[word][1]), np.float32)
    body = narrowed(name, SATURATE * saturates)
    wanted = cast(np.clip(numbers, -fmt.largest, fmt.largest) if saturates else numbers, DTYPES[fmt])
    # E5M2's NaNs lie next to each other, and to its infinity.
    compared = np.isfinite(numbers) if fmt.inf else slice(None)
    assert_exactly(expect(target, body, "i32", numbers), wanted.view(np.uint8).astype(np.uint32), compared)


@pytest.mark.parametrize("word", ["f16", "bf16"])
@pytest.mark.parametrize("name", ["fp8", "bf8", "fp4"])
def test_every_half_and_bfloat_narrows_with_a_scale(name, word):
    fmt, (wide, dtype) = GFX950.small_formats[name], WIDE[word]
    old, part = ("i32", "i32") if name == "fp4" else ("<2 x i16>", "i1")
    body = f"""%v = bitcast i32 %i to <2 x {wide}>
        %p = call {old} {SCALED}.{name}.{word}({old} zeroinitializer, <2 x {wide}> %v, float 4.0, {part} 0)
        %r = bitcast {old} %p to i32"""
    patterns = np.arange(1 << 16, dtype=np.uint32)
    numbers = cast(patterns.astype(np.uint16).view(dtype), np.float32)
    with np.errstate(all="ignore"):
        wanted = cast(numbers / 4, DTYPES[fmt]).view(np.uint8).astype(np.uint32)
    assert_exactly(expect(GFX950, body, "i32", patterns), wanted, ~np.isnan(numbers))


@pytest.mark.parametrize(
    ("target", "name", "before", "value", "results"),
    [
        (GFX942, "fp8", "", 250.0, {0x80}),
        (GFX942, "fp8", SATURATE, -250.0, {0xFF}),
        (GFX942, "bf8", SATURATE, np.nan, {0x80}),
        (GFX950, "fp8", "", 500.0, {0x7F, 0xFF}),
        (GFX950, "fp8", SATURATE, np.inf, {0x7E, 0x7F, 0xFF}),
        (GFX950, "bf8", "", -1e6, {0xFC}),
        (GFX950, "bf8", "", np.nan, {0x7D, 0x7E, 0x7F, 0xFD, 0xFE, 0xFF}),
        (GFX950, "bf8", f"{SATURATE}\n{SATURATE.replace('i32 1)', 'i32 0)')}", 1e6, {0x7B, 0x7C}),
    ],
)
def test_special_values(target, name, before, value, results):
    assert allowed(target, narrowed(name, before), value) == results


@pytest.mark.parametrize(("value", "results"), [(1.01, {0x38, 0x39}), (-1.125, {0xB9})])
def test_stochastic_rounding_gives_a_neighbour(value, results):
    body = "%r = call i32 @llvm.amdgcn.cvt.sr.fp8.f32(float %x, i32 %lane, i32 0, i32 0)"
    assert allowed(GFX950, body, value) == results


@pytest.mark.parametrize(
    ("target", "call"),
    [
        (GFX90A, "cvt.f32.fp8(i32 %i, i32 0)"),
        (GFX950, "cvt.f32.fp8(i32 %i, i32 4)"),
        (GFX950, "cvt.f32.fp8(i32 %i, i32 %i)"),
        (GFX950, "cvt.f32.fp8(i32 %i)"),
    ],
)
def test_what_fits_no_form_is_not_judged(target, call):
    expectation = expect(target, f"%r = call float @llvm.amdgcn.{call}", "float", np.zeros(64, np.uint32))
    assert not any(each.judged.any() for each in assess(expectation, [expectation.buffers]))


def assert_compiled_code_passes(target, callee, result, operands):
    """An operand is a constant, or a type that each lane loads."""
    loads = "".join(
        f"%p{n} = getelementptr [32 x i32], ptr addrspace(1) %from, i32 {n}\n"
        f"%a{n} = load {each}, ptr addrspace(1) %p{n}, align 4\n"
        for n, each in enumerate(operands)
        if not CONSTANT.search(each)
    )
    passed = (each if CONSTANT.search(each) else f"{each} %a{n}" for n, each in enumerate(operands))
    text = kernel_text(f"{loads}%r = call {result} @{callee}({', '.join(passed)})", result, 192, 32)
    # Each half of a word is an ordinary number in every format.
    halves = (
        np.random.default_rng(0).integers(0x3C00, 0x4300, (64 * 192, 2))
        | [[0x8000, 0], [0, 0x8000]] * 32 * 192
    )
    launch = in_out(halves.astype(np.uint16).view(np.uint32).ravel(), 64 * 32, lanes=64)
    got = emulator.run(compiled(text, target, 2), "k", target, launch).buffers
    stores = assess(interpret(parse(text).functions["k"], launch, target=target), [got])
    assert stores
    for each in stores:
        assert not each.wrong.any()
        assert (each.judged == (0xFF << 24 if "i32 undef" in operands else each.store.kept)).all()


@pytest.mark.parametrize("callee", [name for name in FORMS if "bf6" not in name and "bf8" not in name])
def test_each_conversion_agrees_with_its_instruction(callee):
    form = FORMS[callee]
    picks = {"from": {"i1": " 1", "i32": " 3"}, "to": {"i1": " 1", "i32": " 3"}}
    operands = [f"{type}{picks.get(role, {}).get(str(type), '')}" for role, type in form.operands]
    if "sr.pk.fp4" in callee:
        operands[0] = "i32 undef"  # LLVM 22 does not put the old value in the destination
    assert_compiled_code_passes(GFX950 if "scale" in callee else GFX942, callee, form.result, operands)


@pytest.mark.parametrize("clamp", ["i1 0", "i1 1"])
@pytest.mark.parametrize(
    ("target", "name", "factors"),
    [
        *((GFX942, f"{sign}dot2", ["<2 x i16>"] * 2) for sign in "su"),
        *((GFX942, f"{sign}dot{count}", ["i32"] * 2) for sign in "su" for count in (4, 8)),
        (GFX1100, "sudot4", ["i1 1", "i32", "i1 0", "i32"]),
        (GFX1100, "sudot8", ["i1 0", "i32", "i1 1", "i32"]),
    ],
)
def test_each_integer_dot_agrees_with_its_instruction(target, name, factors, clamp):
    near_the_end = "i32 4294967000" if name[0] == "u" else "i32 2147483640"
    assert_compiled_code_passes(target, f"llvm.amdgcn.{name}", "i32", [*factors, near_the_end, clamp])


@pytest.mark.parametrize("name", ["fp8-byte-to-float", "floats-to-fp8-pair", "scaled-fp8-to-float"])
def test_the_reported_cases(shared, name):
    row = json.loads((shared / "reported/expected.json").read_text())[f"{name}.ll"]
    options = Options(row["target"], spec_of(row["toolchain"]), "emulator")
    (result,) = check(shared / "reported" / f"{name}.ll", options)
    assert result.verdict == row["verdict"]
    assert {level: result.judgement.words(level)[:4] for level in row["words"]} == row["words"]
