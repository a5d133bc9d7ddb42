"""A `pass` has judged enough, has seen every result written, and has looked at every lane."""

import re
from dataclasses import replace

import pytest

from fuzzer.devices import Emulator
from fuzzer.judge import Verdict
from fuzzer.launch import Execution
from fuzzer.targets import DEFAULT_TARGET
from tests.support import replacing, tampered, without_stores

G = "ptr addrspace(1)"


def kernel(body, lanes=64, values="float 1.5*8, 0.0*8, -2.0*48", before=""):
    """`%x` is the lane's float from `%from`, and `%to` its place in `%out`."""
    lines = "\n".join(body.split("; "))
    return f"""; RUN-LAUNCH: 1 {lanes}
        ; RUN-ARG: in = {values}
        {before}
        define amdgpu_kernel void @k({G} %in, {G} %out) {{
          %lane = call i32 @llvm.amdgcn.workitem.id.x()
          %from = getelementptr float, {G} %in, i32 %lane
          %to = getelementptr float, {G} %out, i32 %lane
          %x = load float, {G} %from
          {lines}
          ret void
        }}"""


EXP = "%e = call float @llvm.exp2.f32(float %x)"


def stored(value="%r", place="%to"):
    return f"store float {value}, {G} {place}"


UNKNOWN = "%m = fadd float %x, -7.0; %e = call float @llvm.pow.f32(float %m, float %x)"
"""LLVM promises nothing of a negative number's power."""


def exact_below(count):
    return f"{UNKNOWN}; %c = icmp ult i32 %lane, {count}; %r = select i1 %c, float %x, float %e; {stored()}"


@pytest.mark.parametrize(
    ("count", "least", "verdict"),
    [
        (32, 0.5, "pass"),
        (31, 0.5, "unsupported"),
        (1, 0, "pass"),
        (0, 0, "unsupported"),
        (63, 1, "unsupported"),
    ],
)
def test_a_pass_needs_its_share(judged, setup, count, least, verdict):
    result = judged(kernel(exact_below(count)), setup=replace(setup, min_judged=least))
    assert (result.verdict, result.judged_share) == (verdict, count / 64)
    assert verdict == "pass" or "llvm.pow.f32" in result.message


@pytest.mark.parametrize(
    ("value", "verdict"),
    [
        ("%e = fadd ninf float %x, 0x7FF0000000000000", "pass"),
        ("%p = fadd ninf float %x, 0x7FF0000000000000; %e = freeze float %p", "pass"),
        ("%e = call float @llvm.exp2.f32(float poison)", "pass"),
        # These may be poison for all that the oracle knows, which is no excuse for not judging them.
        (UNKNOWN.replace("%e", "%p") + "; %e = fadd nnan float %p, 1.0", "unsupported"),
        (
            UNKNOWN.replace("%e", "%p") + "; %i = fptosi float %p to i32; %e = bitcast i32 %i to float",
            "unsupported",
        ),
    ],
)
def test_poison_is_no_specified_result(judged, value, verdict):
    result = judged(kernel(exact_below(2).replace(UNKNOWN, value)))
    assert (result.verdict, result.judged, result.unjudged) == (verdict, 2, 62)
    assert result.unspecified == (62 if verdict == "pass" else 0)


class Blind(Emulator):
    """As a GPU, it shows only the bytes that are left."""

    target = DEFAULT_TARGET

    def run(self, *launch):
        return Execution(super().run(*launch).buffers)


NEEDED = {
    "exact": stored("%x"),
    "approximate": f"{EXP}; {stored('%e')}",
    "with flags": f"{EXP}; %r = fmul fast float %e, %x; {stored()}",
    "through integers": f"{EXP}; %b = bitcast float %e to i32; %r = add nuw i32 %b, 1; store i32 %r, {G} %to",
    "after a branch on it": f"{EXP}; %c = fcmp ogt float %e, 1.0; br i1 %c, label %a, label %b; "
    f"a:; br label %b; b:; {stored('%e')}",
}
IN_PLACE = {
    "a function of what was there": f"{EXP}; {stored('%e', '%from')}",
    "a quotient of what was there": f"%r = fdiv arcp float %x, 3.0; {stored('%r', '%from')}",
    "fast arithmetic on what was there": "%s = fmul fast float %x, %x; %r = fsub fast float %x, %s; "
    + stored("%r", "%from"),
    "a float atomic": f'%r = atomicrmw fadd {G} %to, float %x syncscope("agent") monotonic',
}
LOD = (
    "declare float @llvm.amdgcn.image.getlod.1d.f32.f32(i32, float, <8 x i32>, <4 x i32>, i1, i32, i32) "
    "memory(none)"
)
DELETABLE = {
    "poison": stored("poison"),
    "frozen poison": f"%r = freeze float poison; {stored()}",
    "undef among its operands": f"{EXP}; %r = fadd nnan float %e, undef; {stored()}",
    "a function of poison": f"%r = call float @llvm.exp2.f32(float poison); {stored()}",
    "a constant that breaks a flag": "%e = call float @llvm.log2.f32(float -1.0); "
    f"%r = fadd nnan float %e, %x; {stored()}",
    "overwritten with poison": f"{EXP}; {stored('%e')}; {stored('poison')}",
    "an intrinsic that may give undef": "%r = call float @llvm.amdgcn.image.getlod.1d.f32.f32("
    f"i32 0, float %x, <8 x i32> zeroinitializer, <4 x i32> zeroinitializer, i1 0, i32 0, i32 0); {stored()}",
    "what was loaded": stored("%x", "%from"),
    "what was loaded, times one": f"%r = fmul afn float %x, 1.0; {stored('%r', '%from')}",
    "what was loaded, to the power one": "%r = call float @llvm.pow.f32(float %x, float 1.0); "
    + stored("%r", "%from"),
    "what was loaded, once terms cancel": f"{EXP}; %s = fadd fast float %x, %e; %r = fsub fast float %s, %e; "
    + stored("%r", "%from"),
    "what was loaded, once a constant cancels": "%y = fmul float %x, 0x4630000000000000; "
    f"%s = fadd fast float %x, %y; %r = fsub fast float %s, %y; {stored('%r', '%from')}",
    "what was loaded, by a choice": f"{EXP}; %c = fcmp olt float %e, 0.0; "
    f"%r = select i1 %c, float %e, float %x; {stored('%r', '%from')}",
    "an atomic sum with what may fold to zero": "%e = call float @llvm.log2.f32(float 1.0); "
    f'%n = fneg float %e; %r = atomicrmw fadd {G} %to, float %n syncscope("agent") monotonic',
    "an integer atomic with what may fold to zero": "%e = call float @llvm.exp2.f32(float 0.5); "
    "%b = bitcast float %e to i32; %c = icmp eq i32 %b, 1068827890; %v = sext i1 %c to i32; "
    f"%r = atomicrmw or {G} %to, i32 %v monotonic",
    "under a branch that may not be taken": f"{EXP}; %c = fcmp olt float %e, 0.0; "
    f"br i1 %c, label %a, label %b; a:; {stored('%e')}; br label %b; b:",
}


@pytest.mark.parametrize("skims", [False, True])
@pytest.mark.parametrize("name", NEEDED | IN_PLACE)
def test_a_result_must_be_written(judged, setup, name, skims):
    text, setup = kernel((NEEDED | IN_PLACE)[name]), replace(setup, skims=skims)
    assert not judged(text).verdict.is_finding
    result = judged(text, setup=tampered(setup, without_stores(at=["O2"])))
    assert (result.verdict, result.kind, result.symptoms[0].levels) == (
        "miscompile",
        "missing-store",
        ("O2",),
    )


@pytest.mark.parametrize("name", NEEDED)
def test_a_gpu_shows_it_by_keeping_two_different_fillings(judged, setup, name):
    blind = replace(setup, device=Blind())
    assert judged(kernel(NEEDED[name]), setup=tampered(blind, without_stores())).kind == "missing-store"


def test_a_result_may_equal_what_was_there(judged, setup):
    text = kernel(f"{EXP}; {stored('%e')}", values="float -inf*64")
    for device in (setup.device, Blind()):
        assert judged(text, setup=replace(setup, device=device)).verdict is Verdict.PASS


@pytest.mark.parametrize("name", DELETABLE)
def test_a_store_that_llvm_may_delete(judged, setup, name):
    for each in (setup, tampered(setup, without_stores())):
        result = judged(kernel(DELETABLE[name], before=LOD), setup=each)
        assert not result.verdict.fails(Verdict.MISCOMPILE)
        assert result.kind != "missing-store"


@pytest.mark.parametrize(("flag", "is_needed"), [("ninf", False), ("nnan", True)])
def test_a_store_may_go_if_only_another_execution_makes_it_poison(judged, setup, flag, is_needed):
    """The quotient is finite in the reference, and infinite where the divisor is flushed."""
    body = f"%q = fdiv float 1.0, 0x380FFFFFC0000000; %r = fadd {flag} float %q, %x; {stored()}"
    flushing = '%out) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {'
    result = judged(kernel(body).replace("%out) {", flushing), setup=tampered(setup, without_stores()))
    assert (result.verdict is Verdict.MISCOMPILE) == is_needed


def test_a_store_of_poison_may_go_after_a_branch_that_is_not_judged(judged):
    text = """define amdgpu_kernel void @k(ptr addrspace(1) %out, double %x) {
      %overflows = fptoui double %x to i1
      %either = freeze i1 %overflows
      br i1 %either, label %then, label %end
    then:
      br label %end
    end:
      %poison = fptoui float 0x7FF0000000000000 to i16
      store i16 %poison, ptr addrspace(1) %out
      ret void
    }"""
    assert judged(text, "x=3").verdict is Verdict.UNSUPPORTED


def test_a_store_may_go_if_poison_that_is_not_selected_leaves_its_value_open(judged):
    text = """define half @f(float %x, half %y) {
      %overflows = fadd ninf float %x, %x
      %halves = bitcast float %overflows to <2 x half>
      %chosen = select nnan <2 x i1> zeroinitializer, <2 x half> %halves, <2 x half> <half 0.125, half 0.125>
      %tiny = bitcast <2 x half> %chosen to float
      %zero = fptrunc float %tiny to half
      %r = fdiv nnan ninf half %y, %zero
      ret half %r
    }"""
    assert judged(text, "x=0xff000000", "y=1").verdict is Verdict.UNSUPPORTED


def test_one_missing_lane_is_seen(judged, setup):
    def edit(assembly, _):
        return re.sub(r"(?m)^\s*global_store", r"s_and_b32 exec_lo, exec_lo, -9\n\g<0>", assembly)

    result = judged(kernel(NEEDED["approximate"]), setup=tampered(setup, edit))
    assert (result.kind, result.symptoms[0].lanes.tolist()) == ("missing-store", [3])


FENCES = (
    'fence syncscope("workgroup") release; call void @llvm.amdgcn.s.barrier(); '
    'fence syncscope("workgroup") acquire'
)
TOP_BYTE = "%b = bitcast float %x to i32; %r = lshr i32 %b, 24"
MEETINGS = {
    "global memory": f"{TOP_BYTE}; store i32 %r, {G} %out",
    "beside a barrier": f"{TOP_BYTE}; {FENCES}; store i32 %r, {G} %out",
    "LDS": f"{TOP_BYTE}; store i32 %r, ptr addrspace(3) @slot; {FENCES}; "
    f"%s = load i32, ptr addrspace(3) @slot; store i32 %s, {G} %to",
}


@pytest.mark.parametrize("name", MEETINGS)
@pytest.mark.parametrize(("lanes", "odd"), [(64, 20), (192, 70)])
@pytest.mark.parametrize("low_byte", [0x10, 0x7F])
def test_the_last_lane_hides_no_other(judged, setup, name, lanes, odd, low_byte):
    """The wrong code takes the low byte, which equals the top one in all lanes but one."""
    values = f"0x3f00003f*{odd}, {0x3F000000 | low_byte:#x}, 0x3f00003f*{lanes - odd - 1}"
    text = kernel(MEETINGS[name], lanes, values, "@slot = internal addrspace(3) global i32 poison")
    setup = replace(setup, levels=setup.levels[:1])
    assert judged(text, setup=setup).verdict is Verdict.PASS

    def edit(assembly, _):
        return re.sub(r"v_lshrrev_b32\S* (v\d+), \w+, (v\d+)", r"v_bfe_u32 \1, \2, 0, 8", assembly)

    result = judged(text, setup=tampered(setup, edit))
    assert (result.verdict, result.symptoms[0].spot.seen) == ("miscompile", {"O0": low_byte})
    assert name == "LDS" or result.symptoms[0].lanes.tolist() == [odd]


def test_lanes_that_meet_are_each_held_to_their_own_nans(judged, setup):
    text = kernel(f"%r = fadd float %x, 1.0; {stored('%r', '%out')}", values="0x7fc00001*32, 0x7fc00002*32")
    assert not judged(text).verdict.is_finding
    assert judged(text, setup=tampered(setup, replacing("v_add_f32", "v_max_f32"))).kind == "nan-vs-number"


@pytest.mark.parametrize(
    "passing",
    [
        "%c = icmp ult i32 %lane, 100; %r = select i1 %c, i32 %b, i32 7",
        "%c = icmp ult i32 %lane, 9; br label %a; a:; br i1 %c, label %y, label %z; y:; br label %z; z:; "
        "%r = phi i32 [7, %y], [%b, %a]",
    ],
)
def test_bits_that_are_only_passed_on_keep_their_kind(judged, passing):
    product = "%d = fsub float 0.0, %x; %p = fmul float %d, 9.0; %b = bitcast float %p to i32"
    assert judged(kernel(f"{product}; {passing}; store i32 %r, {G} %to")).kind == "zero-sign"


def test_a_kernel_with_nothing_but_an_atomic_on_a_pair_is_judged(judged):
    text = """; RUN-LAUNCH: 1 1
    define amdgpu_kernel void @k(ptr addrspace(1) %out, <2 x half> %x) {
      %old = atomicrmw fadd ptr addrspace(1) %out, <2 x half> %x syncscope("agent") monotonic
      ret void
    }"""
    result = judged(text, "out=half 1*2", "x=2*2")
    assert (result.verdict, result.words("O2")) == (Verdict.PASS, ["0x42004200"])
