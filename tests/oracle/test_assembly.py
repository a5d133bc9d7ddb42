"""Inline assembly: AMD's through the emulator, and the PTX that Triton writes."""

from dataclasses import replace

import numpy as np
import pytest

from fuzzer.errors import InputError, Unsupported
from fuzzer.judge import Bench, Options, Verdict, judge
from fuzzer.oracle import allowed_values, interpret
from fuzzer.targets import NVIDIA_TARGETS
from tests.oracle.harness import case_of
from tests.support import replacing, tampered
from tests.toolchains.installed import spec_of

G = "ptr addrspace(1)"
INPUT = (0x11223344, 0x3F800000, 7, 0xC0400000)


def kernel(body, attributes="", lanes=4):
    """`%x` is the lane's element of `%in`, and `%r` goes to its element of `%out`."""
    lines = body.replace(" | ", "\n")
    return f"""; RUN-LAUNCH: 1 {lanes}
; RUN-ARG: in = i32 {", ".join(map(str, INPUT * (lanes // 4)))}
@lds = addrspace(3) global [64 x i32] poison
define amdgpu_kernel void @k({G} %out, {G} %in) {attributes} {{
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr i32, {G} %in, i32 %lane
  %to = getelementptr i32, {G} %out, i32 %lane
  %slot = getelementptr i32, ptr addrspace(3) @lds, i32 %lane
  %x = load i32, {G} %from
  %odd = trunc i32 %lane to i1
  {lines}
  store i32 %r, {G} %to
  ret void
}}"""


def asm(text, constraints, *operands, type="i32", name="r"):
    text = text.replace("\n", "\\0A")
    result = "" if type == "void" else f"%{name} = "
    return f'{result}call {type} asm sideeffect "{text}", "{constraints}"({", ".join(operands)})'


@pytest.fixture(scope="module")
def assembling():
    with Bench(Options("gfx942", spec_of("llvm-22"), "emulator")) as bench:
        yield bench.setup()


def words(expectation):
    return expectation.buffers["out"].view("<u4")[0, :4].tolist()


X = "i32 %x"
TWO_STEPS = "v_add_u32 $0, 1, $1\nv_add_u32 $0, $0, $1"
AMD = {
    "empty": (asm("", "=v,0", X), INPUT),
    "waits": (asm("s_waitcnt vmcnt(0) ; why\ns_nop 1", "=v,0,~{memory}", X), INPUT),
    "constant": (asm("v_lshrrev_b32 $0,${2},$1", "=v,v,n", X, "i32 28"), (1, 3, 0, 12)),
    "early clobber": (asm(TWO_STEPS, "=&v,v", X), [2 * x + 1 & 0xFFFFFFFF for x in INPUT]),
    "tied": (asm("v_xor_b32 $0, $0, $2", "=v,0,s", X, "i32 7"), [x ^ 7 for x in INPUT]),
    "named register": (asm("v_not_b32 v3, v3", "={v3},0", X), [~x & 0xFFFFFFFF for x in INPUT]),
    "listed clobber": (
        asm("v_cmp_eq_u32 vcc, 7, $1\ns_nop 1\nv_cndmask_b32 $0, 0, 1, vcc", "=v,v,~{vcc}", X),
        (0, 0, 1, 0),
    ),
    "pair": (
        "%w = zext i32 %x to i64 | "
        + asm("v_lshlrev_b64 $0, 8, $1", "=v,v", "i64 %w", type="i64", name="s")
        + " | %h = lshr i64 %s, 32 | %r = trunc i64 %h to i32",
        (0x11, 0x3F, 0, 0xC0),
    ),
    "half": (
        "%f = bitcast i32 %x to float | "
        + asm("v_cvt_f16_f32 $0, $1", "=v,v", "float %f", type="i16", name="h")
        + " | %r = zext i16 %h to i32",
        (0, 0x3C00, 0, 0xC200),
    ),
    "across lanes": (
        asm("s_nop 1\nv_mov_b32_dpp $0, $1 quad_perm:[3,2,1,0] row_mask:0xf bank_mask:0xf", "=v,v", X),
        INPUT[::-1],
    ),
    "mask": (
        asm("v_cmp_gt_i32 $0, $1, 7\ns_nop 4", "=s,v", X, type="i64", name="m")
        + " | %r = trunc i64 %m to i32",
        (3,) * 4,
    ),
    "load": (asm("global_load_dword $0, $1, off\ns_waitcnt vmcnt(0)", "=v,v", f"{G} %from"), INPUT),
    "barrier": (
        "store i32 %x, ptr addrspace(3) %slot | "
        + asm("s_waitcnt lgkmcnt(0)\ns_barrier", "~{memory}", type="void")
        + " | %r = load i32, ptr addrspace(3) @lds",
        INPUT[:1] * 4,
    ),
}


@pytest.mark.parametrize("name", AMD)
def test_a_statement_means_its_instructions(assembling, name):
    body, results = AMD[name]
    judgement = judge(case_of(kernel(body)), assembling)
    assert (judgement.verdict, judgement.unjudged) == (Verdict.PASS, 0), judgement.message
    assert words(judgement.expectation) == list(results)
    is_emulated = name not in ("empty", "waits", "load", "barrier")
    assert any("not independent" in note for note in judgement.notes) == is_emulated


def test_a_fault_in_the_code_around_a_statement_is_found(assembling):
    case = case_of(kernel("%y = mul i32 %x, %x | " + asm("v_not_b32 $0, $1", "=v,v", "i32 %y")))
    wrong = tampered(assembling, replacing("v_mul_lo_u32", "v_mul_hi_u32"))
    assert judge(case, wrong).verdict is Verdict.MISCOMPILE


@pytest.mark.parametrize(
    ("body", "why"),
    [
        (asm(TWO_STEPS, "=v,v", X), "$0 may share a register with $1; mark it early-clobber (=&v)"),
        (asm("v_add_co_u32 $0, vcc, -1, $1", "=v,v", X), "it changes vcc"),
        (asm("v_mov_b32 v9, $1\nv_mov_b32 $0, v9", "=v,v", X), "it changes v9"),
        (asm("v_not_b32 $1, $1\nv_mov_b32 $0, $1", "=v,v", X), "it overwrites its input $1"),
        (asm("v_mov_b32 $0, $1", "=v,s", X), "differs between lanes in a scalar register"),
        (
            asm("global_load_dword $0, $1, off", "=v,v", f"{G} %from"),
            "inline assembly breaks a rule of the ISA",
        ),
    ],
)
def test_the_authors_faults_are_not_the_compilers(assembling, body, why):
    judgement = judge(case_of(kernel(body)), assembling)
    assert judgement.verdict is Verdict.UNDEFINED
    assert why in judgement.message


@pytest.mark.parametrize("text", ["; def $0", "v_add_u32 $0, $0, $1", "v_cndmask_b32 $0, 0, $1, vcc"])
def test_a_result_that_goes_by_what_a_register_held_is_not_judged(assembling, text):
    judgement = judge(case_of(kernel(asm(text, "=v,v", X))), assembling)
    assert "nothing to judge" in judgement.message


def test_an_approximation_may_be_at_either_end_of_its_error(assembling):
    judgement = judge(case_of(kernel(asm("v_rcp_f32 $0, $1\ns_nop 0", "=v,v", X))), assembling)
    third = allowed_values(judgement.expectation.stores[0].node, 3)
    assert judgement.verdict is Verdict.PASS
    assert 0xBEAAAAAB in third
    assert 1 < len(third) <= 3


def test_a_statement_runs_in_the_kernels_denormal_mode(assembling):
    body, flush = asm("v_mul_f32 $0, 1.0, $1", "=v,v", X), '"denormal-fp-math-f32"="preserve-sign"'
    results = [judge(case_of(kernel(body, each)), assembling) for each in ("", flush)]
    assert [(each.verdict, words(each.expectation)[2]) for each in results] == [("pass", 7), ("pass", 0)]


def test_what_reads_the_machine_is_refused_by_name(assembling):
    judgement = judge(case_of(kernel(asm("s_getreg_b32 $0, hwreg(HW_REG_HW_ID)", "=s"))), assembling)
    assert (judgement.verdict, "s_getreg_b32" in judgement.message) == (Verdict.UNSUPPORTED, True)


def test_llvmlite_prints_a_statement_as_it_was_written(setup):
    assert (
        judge(case_of(kernel(AMD["constant"][0])), replace(setup, checks_encoding=True)).verdict
        is Verdict.PASS
    )


def test_constraints_must_fit_the_operands():
    with pytest.raises(InputError, match="do not fit"):
        case_of(kernel(asm("", "=v", X)))


FROM, ODD, SLOT = f"{G} %from", "i1 %odd", "ptr addrspace(3) %slot"
WIDENED = " | %r = zext i16 %h to i32"
PTX = {
    "masked load": (
        asm("mov.u32 $0, 0x5;\n@$2 ld.global.L1::evict_last.b32 { $0 }, [ $1 + 0 ];", "=r,l,b", FROM, ODD),
        (5, INPUT[1], 5, INPUT[3]),
    ),
    "tied load": (
        asm("@!$3 ld.global.b32 { $0 }, [ $2 + 0 ];", "=r,0,l,b", "i32 9", FROM, ODD),
        (INPUT[0], 9, INPUT[2], 9),
    ),
    "vector load": (
        asm("ld.global.v2.b16 { $0, $1 }, [ $2 + 0 ];", "=c,=c,l", FROM, type="{ i16, i16 }", name="p")
        + " | %h = extractvalue { i16, i16 } %p, 1"
        + WIDENED,
        (0x1122, 0x3F80, 0, 0xC040),
    ),
    "byte": (
        asm("ld.global.b8 { $0 }, [ $1 + 1 ];", "=c,l", FROM, type="i16", name="h") + WIDENED,
        (0x33, 0, 0, 0),
    ),
    "masked store": (
        f"store i32 1, {SLOT} | "
        + asm("@$2 st.shared::cta.b32 [ $0 + 0 ], $1;", "r,r,b", SLOT, X, ODD, type="void")
        + f" | %r = load i32, {SLOT}",
        (1, INPUT[1], 1, INPUT[3]),
    ),
    "copy": (
        f"%n = select {ODD}, i32 4, i32 0 | "
        + asm(
            "cp.async.ca.shared.global [ $0 + 0 ], [ $1 + 0 ], 0x4, $2;",
            "r,l,r",
            SLOT,
            FROM,
            "i32 %n",
            type="void",
        )
        + f" | %r = load i32, {SLOT}",
        (0, INPUT[1], 0, INPUT[3]),
    ),
    "atomic": (
        asm("atom.global.gpu.relaxed.max.u32 $0, [ $1 + 0 ], $2;", "=r,l,r", FROM, "i32 9", name="old")
        + f" | %r = load i32, {FROM}",
        (*INPUT[:2], 9, INPUT[3]),
    ),
    "parts": (
        asm("{ .reg .b16 a<2>; mov.b32 {a0, a1}, $1; mov.b32 $0, {a1, a0}; }", "=r,r", X),
        (0x33441122, 0x3F80, 0x70000, 0xC040),
    ),
    "pair of halves": (
        asm("cvt.rn.f16x2.f32 $0, $1, $2;", "=r,r,r", X, "i32 1073741824"),
        (0x4000, 0x3C004000, 0x4000, 0xC2004000),
    ),
    "pair of bytes": (
        asm("cvt.rn.satfinite.e4m3x2.f32 $0, $1, $2;", "=h,r,r", X, "i32 2139095040", type="i16", name="h")
        + WIDENED,
        (0x7E, 0x387E, 0x7E, 0xC47E),
    ),
    "butterfly": (
        "%r = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %x, i32 3, i32 31)",
        INPUT[::-1],
    ),
    "barrier": (
        f"store i32 %x, {SLOT} | call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0) | "
        "%r = load i32, ptr addrspace(3) @lds",
        INPUT[:1] * 4,
    ),
    "up": ("%r = call i32 @llvm.nvvm.shfl.sync.up.i32(i32 -1, i32 %x, i32 2, i32 0)", INPUT[:2] * 2),
    "flushing": (
        "%f = bitcast i32 %x to float | "
        "%g = call float @llvm.nvvm.fma.rn.ftz.f(float %f, float 1.0, float 0.0)"
        " | %r = bitcast float %g to i32",
        (*INPUT[:2], 0, INPUT[3]),
    ),
}


def on_nvidia(text):
    case = case_of(text)
    return interpret(case.kernel, case.launch, target=NVIDIA_TARGETS["sm_90"])


@pytest.mark.parametrize("name", PTX)
def test_tritons_ptx(name):
    body, results = PTX[name]
    expectation = on_nvidia(kernel(body, lanes=32))
    assert words(expectation) == list(results)
    assert not any(np.any(each.node.value.vague) for each in expectation.stores)


def test_other_ptx_is_refused_by_name():
    with pytest.raises(Unsupported, match=r"PTX's lop3\.b32"):
        on_nvidia(kernel(asm("lop3.b32 $0, $1, $1, $1, 0x96;", "=r,r", X)))


@pytest.mark.parametrize("flag", [0, 1])
def test_the_module_answers_whether_nvidias_library_flushes(flag):
    module = f"""
    @.str = constant [11 x i8] c"__CUDA_FTZ\\00"
    !0 = !{{i32 4, !"nvvm-reflect-ftz", i32 {flag}}}"""
    assert words(on_nvidia(kernel("%r = call i32 @__nvvm_reflect(ptr @.str)") + module)) == [flag] * 4
