"""What front ends emit. Each row states its result, and the compiled kernel must give the same."""

from dataclasses import replace

import numpy as np
import pytest

from fuzzer.errors import CompilerCrash, Undefined, Unsupported
from fuzzer.ir.lower import lowered
from fuzzer.ir.parser import parse
from fuzzer.ir.printer import print_module
from fuzzer.ir.verify import verify
from fuzzer.judge import Verdict, judge
from fuzzer.oracle import interpret
from fuzzer.oracle.pointers import written_global
from fuzzer.targets import DEFAULT_TARGET, TARGETS
from tests.oracle.harness import case_of
from tests.support import replacing, tampered

G, P = "ptr addrspace(1)", "ptr addrspace(5)"
INPUT = (10, 20, 30, 40, 50, 60, 70, 80)
OPEN = None
"""A result that is not judged."""

PRELUDE = f"""
%pair = type {{ i8, i32 }}
%nested = type {{ [2 x %pair], <2 x i16> }}
@table = addrspace(4) constant [2 x %pair] [%pair {{ i8 1, i32 2 }}, %pair {{ i8 3, i32 4 }}]
@packed = addrspace(4) constant <{{ i8, i32, [3 x i8] }}> <{{ i8 1, i32 258, [3 x i8] c"abc" }}>
@flat = private constant [4 x i32] [i32 9, i32 8, i32 7, i32 6]
@counts = addrspace(1) global [4 x i32] [i32 5, i32 6, i32 7, i32 8]

define i32 @twice(i32 noundef %x) noinline {{
  %r = shl i32 %x, 1
  ret i32 %r
}}
define fastcc signext i8 @least(i32 %x, i32 %y) noinline {{
  %c = icmp ult i32 %x, %y
  br i1 %c, label %first, label %second
first:
  %a = trunc i32 %x to i8
  ret i8 %a
second:
  %d = call i32 @twice(i32 %y)
  %b = trunc i32 %d to i8
  ret i8 %b
}}
define void @spoil({P} byval(%pair) align 4 %p) noinline {{
  store i8 99, {P} %p
  ret void
}}
define void @bump(ptr %p) noinline {{
  %x = load i32, ptr %p
  %y = add i32 %x, 1
  store i32 %y, ptr %p
  ret void
}}
define i32 @stale(i32 %x) noinline {{
  %slot = alloca i32, addrspace(5)
  %old = load i32, {P} %slot
  store i32 %x, {P} %slot
  ret i32 %old
}}
define %nested @make(i32 %x) noinline {{
  %r = insertvalue %nested zeroinitializer, i32 %x, 0, 1, 1
  ret %nested %r
}}
"""


def kernel(body, more=""):
    """`%x` is the lane's element of `%in`, and `%r` goes to its element of `%out`."""
    lines = body.replace("; ", "\n  ")
    return f"""; RUN-LAUNCH: 1 4
; RUN-ARG: in = i32 {", ".join(map(str, INPUT))}
define amdgpu_kernel void @k({G} %out, {G} %in{more}) {{
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr i32, {G} %in, i32 %lane
  %to = getelementptr i32, {G} %out, i32 %lane
  %x = load i32, {G} %from
  %bytes = shl i32 %lane, 2
  {lines}
  store i32 %r, {G} %to
  ret void
}}
{PRELUDE}"""


def case(text, *arguments):
    """The kernel alone, as a file of its own."""
    header = "".join(line for line in text.splitlines(keepends=True) if line.startswith("; RUN-"))
    function = parse(text).functions["k"]
    if isinstance(function, Unsupported):
        raise function
    return case_of(header + print_module(function, DEFAULT_TARGET), arguments)


def resource(count, stride=0):
    operands = f"{G} %in, i16 {stride}, i64 {count}, i32 159744"
    return f"%buffer = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1({operands})"


def buffer(what, type, data="", offset="%bytes", wave=0):
    operands = f"{data}ptr addrspace(8) %buffer, i32 {offset}, i32 {wave}, i32 0"
    return f"call {type} @llvm.amdgcn.raw.ptr.buffer.{what}({operands})"


def stack(name, type):
    return f"%{name} = alloca {type}, align 16, addrspace(5)"


SUM = "%r = call i32 @llvm.vector.reduce.add(<4 x i32> %v)"
EVEN = "%bit = and i32 %lane, 1; %even = icmp eq i32 %bit, 0"
MASK = f"{EVEN}; %mask = insertelement <2 x i1> <i1 true, i1 true>, i1 %even, i32 1"
PAIR_SUM = "%r = call i32 @llvm.vector.reduce.add.v2i32(<2 x i32> %v)"
AGAIN = f"%r = load i32, {G} %from"

ROWS = {
    "call": ("%r = call i32 @twice(i32 %x)", (20, 40, 60, 80)),
    "two returns": (
        "%b = call fastcc signext i8 @least(i32 %x, i32 25); %r = zext i8 %b to i32",
        (10, 20, 50, 50),
    ),
    "byval is a copy": (
        f"{stack('p', '%pair')}; store i8 7, {P} %p; call void @spoil({P} byval(%pair) align 4 %p); "
        f"%b = load i8, {P} %p; %r = zext i8 %b to i32",
        (7,) * 4,
    ),
    "a pointer in an alloca": (
        f"{stack('v', 'i32')}; {stack('p', 'ptr')}; %g = addrspacecast {P} %v to ptr; store i32 %x, ptr %g; "
        f"store ptr %g, {P} %p; %h = load ptr, {P} %p; call void @bump(ptr %h); %r = load i32, {P} %v",
        (11, 21, 31, 41),
    ),
    "an alloca of another machine": (
        "%v = alloca i32; store i32 %x, ptr %v; %r = load i32, ptr %v",
        INPUT[:4],
    ),
    "a variable in a loop": (
        f"{stack('s', 'i32')}; store i32 0, {P} %s; br label %loop; loop:; "
        f"%i = phi i32 [ 0, %entry ], [ %j, %loop ]; %a = load i32, {P} %s; %b = add i32 %a, %x; "
        f"store i32 %b, {P} %s; %j = add i32 %i, 1; %more = icmp ule i32 %j, %lane; "
        f"br i1 %more, label %loop, label %end; end:; %r = load i32, {P} %s",
        (10, 40, 90, 160),
    ),
    "a helper's variables do not last": (
        "br label %loop; loop:; %i = phi i32 [ 0, %entry ], [ 1, %loop ]; %r = call i32 @stale(i32 %x); "
        "%more = icmp eq i32 %i, 0; br i1 %more, label %loop, label %end; end:",
        (OPEN,) * 4,
    ),
    "an indexed array": (
        f"{stack('a', '[4 x i32]')}; call void @llvm.memcpy.p5.p1.i64({P} %a, {G} %from, i64 12, i1 false); "
        f"%at = getelementptr i32, {P} %a, i32 %lane; %r = load i32, {P} %at",
        (10, 30, 50, OPEN),
    ),
    "a union": (
        f"{stack('u', 'i32')}; store i32 %x, {P} %u; %high = getelementptr i8, {P} %u, i32 1; "
        f"store i8 1, {P} %high; %r = load i32, {P} %u",
        (266, 276, 286, 296),
    ),
    "memset of some length": (
        f"{stack('u', 'i32')}; store i32 0, {P} %u; "
        f"call void @llvm.memset.p5.i32({P} %u, i8 1, i32 %lane, i1 false); %r = load i32, {P} %u",
        (0, 1, 0x101, 0x10101),
    ),
    "memmove": (
        f"{stack('u', '[2 x i32]')}; store i64 u0x0807060504030201, {P} %u; "
        f"%v = getelementptr i8, {P} %u, i32 1; "
        f"call void @llvm.memmove.p5.p5.i32({P} %v, {P} %u, i32 6, i1 false); %r = load i32, {P} %u",
        (0x03020101,) * 4,
    ),
    "nested aggregates": (
        f"{stack('n', '%nested')}; %a = call %nested @make(i32 %x); store %nested %a, {P} %n; "
        f"%b = load %nested, {P} %n; %c = extractvalue %nested %b, 0, 1; %r = extractvalue %pair %c, 1",
        INPUT[:4],
    ),
    "a table of structs": (
        "%i = and i32 %lane, 1; "
        "%at = getelementptr [2 x %pair], ptr addrspace(4) @table, i32 0, i32 %i, i32 1; "
        "%r = load i32, ptr addrspace(4) %at",
        (2, 4, 2, 4),
    ),
    "a packed table": (
        "%r = load i32, ptr addrspace(4) "
        "getelementptr (i8, ptr addrspace(4) @packed, i32 add (i32 1, i32 2)), align 1",
        (0x62610000,) * 4,
    ),
    "a table of another machine": (
        "%at = getelementptr i32, ptr @flat, i32 %lane; %r = load i32, ptr %at",
        (9, 8, 7, 6),
    ),
    "a pointer beside an indexed array": (
        f"{stack('s', '{ [4 x i32], ptr }')}; store [4 x i32] [i32 1, i32 2, i32 3, i32 4], {P} %s; "
        f"%p = getelementptr i8, {P} %s, i32 16; store {G} %from, {P} %p; %q = load {G}, {P} %p; "
        f"%at = getelementptr i32, {P} %s, i32 %lane; %a = load i32, {P} %at; %b = load i32, {G} %q; "
        "%r = add i32 %a, %b",
        (11, 22, 33, 44),
    ),
    "an array of pointers": (
        f"{stack('a', '[2 x ptr]')}; {stack('v', 'i32')}; store i32 7, {P} %v; "
        f"%g = addrspacecast {G} %from to ptr; %h = addrspacecast {P} %v to ptr; store ptr %g, {P} %a; "
        f"%second = getelementptr ptr, {P} %a, i32 1; store ptr %h, {P} %second; {EVEN}; "
        f"%at = getelementptr ptr, {P} %a, i32 %bit; %p = load ptr, {P} %at; %r = load i32, ptr %p",
        (10, 7, 30, 7),
    ),
    "the distance within a buffer": (
        f"%a = ptrtoint {G} %from to i64; %b = ptrtoint {G} %in to i64; %d = sub i64 %a, %b; "
        "%r = trunc i64 %d to i32",
        (0, 4, 8, 12),
    ),
    "the distance between buffers": (
        f"%a = ptrtoint {G} %out to i64; %b = ptrtoint {G} %in to i64; %d = sub i64 %a, %b; "
        "%r = trunc i64 %d to i32",
        (OPEN,) * 4,
    ),
    "a writable global": (
        f"%at = getelementptr i32, {G} @counts, i32 %lane; %g = addrspacecast {G} %at to ptr; "
        f"call void @bump(ptr %g); %r = load i32, {G} %at",
        (6, 7, 8, 9),
    ),
    "i24": (
        f"store i24 u0x010203, {G} %from; %a = load i24, {G} %from; %r = zext i24 %a to i32",
        (0x010203,) * 4,
    ),
    "a vector of bits": (
        f"%v = load <4 x i1>, {G} %from; %b = extractelement <4 x i1> %v, i32 1; %r = zext i1 %b to i32",
        (1, OPEN, OPEN, OPEN),
    ),
    "i128": (
        f"%w = load i128, {G} %from, align 4; %s = lshr i128 %w, 56; %t = trunc i128 %s to i16; "
        "%z = zext i16 %t to i128; %u = or i128 %z, 18446744073709551616; %v = bitcast i128 %u to <4 x i32>; "
        + SUM,
        tuple(256 * each + 1 for each in INPUT[2:6]),
    ),
    "masked load": (
        f"{MASK}; %v = call <2 x i32> @llvm.masked.load.v2i32.p1({G} align 4 %from, <2 x i1> %mask, "
        f"<2 x i32> splat (i32 1)); {PAIR_SUM}",
        (30, 21, 70, 41),
    ),
    "gather": (
        f"{MASK}; %at = getelementptr i32, {G} %from, <2 x i32> <i32 4, i32 0>; %v = call <2 x i32> "
        f"@llvm.masked.gather.v2i32.v2p1(<2 x {G}> %at, i32 4, <2 x i1> %mask, "
        f"<2 x i32> splat (i32 1)); {PAIR_SUM}",
        (60, 61, 100, 81),
    ),
    "masked store": (
        f"{EVEN}; %mask = insertelement <2 x i1> zeroinitializer, i1 %even, i32 0; call void "
        f"@llvm.masked.store.v2i32.p1(<2 x i32> splat (i32 1), {G} align 4 %from, <2 x i1> %mask); {AGAIN}",
        (1, 20, 1, 40),
    ),
    "scmp": ("%r = call i32 @llvm.scmp.i32.i32(i32 %x, i32 20)", (0xFFFFFFFF, 0, 1, 1)),
    "perm": (
        "%r = call i32 @llvm.amdgcn.perm(i32 %x, i32 u0x80000000, i32 u0x090d0c04)",
        tuple(0xFFFF0000 | each for each in INPUT[:4]),
    ),
    "alignbyte": (
        "%r = call i32 @llvm.amdgcn.alignbyte(i32 1, i32 0, i32 %lane)",
        (0, 1 << 24, 1 << 16, 256),
    ),
    "buffer load": (f"{resource(8)}; %r = {buffer('load', 'i32')}", (10, 20, 0, 0)),
    "each word is checked": (
        f"{resource(20)}; %v = {buffer('load', '<4 x i32>')}; {SUM}",
        (100, 140, 120, 90),
    ),
    "a lane that is masked off": (
        f"{resource(2147483646)}; {EVEN}; %at = select i1 %even, i32 %bytes, i32 -2147483648; "
        f"%r = {buffer('load', 'i32', offset='%at', wave=4)}",
        (20, 0, 40, 0),
    ),
    "buffer store": (f"{resource(8)}; {buffer('store', 'void', 'i32 1, ')}; {AGAIN}", (1, 1, 30, 40)),
    "buffer atomic": (
        f"{resource(8)}; %old = {buffer('atomic.add', 'i32', 'i32 1, ')}; {AGAIN}",
        (11, 21, 30, 40),
    ),
    "buffer cmpswap": (
        f"{resource(16)}; %old = {buffer('atomic.cmpswap', 'i32', 'i32 1, i32 20, ')}; {AGAIN}",
        (10, 1, 30, 40),
    ),
    "the dispatch packet": (
        "%d = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr(); "
        "%at = getelementptr i32, ptr addrspace(4) %d, i32 3; "
        "%r = load i32, ptr addrspace(4) %at",
        (4,) * 4,
    ),
    "a work-item function": (
        "%a = call i64 @_Z13get_global_idj(i32 0); %b = call i64 @__ockl_get_local_size(i32 0); "
        "%c = mul i64 %a, %b; %r = trunc i64 %c to i32",
        (0, 4, 8, 12),
    ),
    "wave.reduce": (
        f"{EVEN}; br i1 %even, label %some, label %all; some:; "
        "%s = call i32 @llvm.amdgcn.wave.reduce.add.i32(i32 %x, i32 0); br label %all; all:; "
        "%r = phi i32 [ %s, %some ], [ 0, %entry ]",
        (40, 0, 40, 0),
    ),
    "ds.permute": (
        "%at = and i32 %bytes, 8; %r = call i32 @llvm.amdgcn.ds.permute(i32 %at, i32 %x)",
        (20, 0, 40, 0),
    ),
    "a rotating swizzle": ("%r = call i32 @llvm.amdgcn.ds.swizzle(i32 %x, i32 u0xc020)", (20, 30, 40, OPEN)),
    "mov.dpp": (
        "%r = call i32 @llvm.amdgcn.mov.dpp.i32(i32 %x, i32 27, i32 15, i32 15, i1 true)",
        (40, 30, 20, 10),
    ),
}


def results(expectation):
    known = expectation.buffers["out"].view("<u4")[0].tolist()
    (store,) = (each for each in expectation.stores if each.buffer == "out")
    return tuple(
        OPEN if vague else bits for bits, vague in zip(known, store.node.value.full()[1], strict=False)
    )


@pytest.mark.parametrize(("body", "expected"), ROWS.values(), ids=ROWS)
def test_the_oracle_and_the_compiler_give(setup, body, expected):
    judgement = judge(case(kernel(body)), setup)
    assert results(judgement.expectation) == expected
    assert judgement.verdict is (Verdict.PASS if any(expected) else Verdict.UNSUPPORTED), judgement.message
    verify(lowered(judgement.case.kernel))


def test_permlanex16_reads_the_other_row():
    selectors = "i32 u0x89abcdef, i32 u0x01234567"
    body = f"%r = call i32 @llvm.amdgcn.permlanex16(i32 0, i32 %lane, {selectors}, i1 0, i1 0)"
    found = case(kernel(body).replace("RUN-LAUNCH: 1 4", "RUN-LAUNCH: 1 32"))
    assert results(interpret(found.kernel, found.launch, target=TARGETS["gfx1100"])) == tuple(range(32))[::-1]


def test_which_globals_a_kernel_may_write():
    read = f"%r = load i32, {G} @counts"
    assert written_global(lowered(case(kernel(read)).kernel)) is None
    assert written_global(lowered(case(kernel(ROWS["a writable global"][0])).kernel)) == "@counts"


def test_calls_and_the_stack_reach_the_compiler(setup):
    judgement = judge(case(kernel(ROWS["a pointer in an alloca"][0])), setup)
    assert all("s_swappc" in code.assembly for code in judgement.compiled.values())
    assert "scratch_store" in judgement.compiled["O0"].assembly


def test_a_fault_in_a_helper_is_found(setup):
    wrong = tampered(setup, replacing("v_lshlrev_b32_e32 v0, 1,", "v_lshlrev_b32_e32 v0, 2,"))
    assert judge(case(kernel(ROWS["call"][0])), wrong).verdict is Verdict.MISCOMPILE


@pytest.mark.parametrize(
    ("body", "error", "cause"),
    [
        (f"{resource(6)}; %r = {buffer('load', 'i32')}", Unsupported, "edge of its range"),
        (f"{resource(16)}; %r = {buffer('load', 'i32', wave=4)}", Unsupported, "edge of its range"),
        (f"{resource(1 << 32)}; %r = {buffer('load', 'i32')}", Unsupported, "4 GiB"),
        (f"{resource(16, stride=-32768)}; %r = {buffer('load', 'i32')}", Unsupported, "swizzled"),
        (f"store {G} %from, {G} %in; %r = add i32 %x, 1", Unsupported, "a pointer that is stored to %in"),
        ("call void @llvm.trap(); %r = add i32 %x, 1", Undefined, "llvm.trap is reached"),
        (
            f"{stack('a', '[3 x i32]')}; %at = getelementptr i32, {P} %a, i32 %lane; %r = load i32, {P} %at",
            Undefined,
            "of the alloca %a, past its end",
        ),
    ],
)
def test_what_cannot_be_run_is_named(body, error, cause):
    found = case(kernel(body))
    with pytest.raises(error, match=cause):
        interpret(found.kernel, found.launch)


def test_a_helper_must_share_the_denormal_mode():
    text = kernel(ROWS["call"][0]).replace("noinline {", 'noinline "denormal-fp-math"="preserve-sign" {', 1)
    with pytest.raises(Unsupported, match="@twice has other floating-point attributes"):
        lowered(parse(text).functions["k"])


AS_FLOAT = "%f = bitcast i32 %x to float"


@pytest.mark.parametrize(
    ("statement", "name"),
    [
        ("%g = call float @llvm.exp2.f32(float %f)", "llvm.exp2.f32"),
        ("%g = fdiv afn float 1.0, %f", "fdiv afn"),
        ("%g = fdiv float 1.0, %f, !fpmath !{float 2.5}", "fdiv !fpmath"),
        (
            "%s = call contract float @llvm.sqrt.f32(float %f); %g = fdiv contract float 1.0, %s",
            "fdiv contract",
        ),
        (f"%g = atomicrmw fadd {G} %from, float 1.0 monotonic", "atomicrmw fadd"),
    ],
)
def test_what_is_inexact_is_named_and_has_no_exact_value(setup, statement, name):
    body = (
        f"{AS_FLOAT}; {statement}; %b = bitcast float %g to i32; {EVEN}; %r = select i1 %even, i32 %b, i32 %x"
    )
    judgement = judge(case(kernel(body)), replace(setup, min_judged=0.25))
    assert results(judgement.expectation) == (OPEN, 20, OPEN, 40)
    assert (judgement.verdict, judgement.expectation.inexact) == (Verdict.PASS, [name])
    assert judgement.unjudged_because == ([name] if judgement.unjudged else [])


def test_a_branch_on_what_is_inexact_is_not_called_undefined(setup):
    body = (
        f"{AS_FLOAT}; %g = call float @llvm.pow.f32(float -2.0, float %f); %r = fptosi float %g to i32; "
        "%c = icmp eq i32 %r, 0; br i1 %c, label %a, label %b; a:; br label %b; b:"
    )
    judgement = judge(case(kernel(body)), setup)
    assert judgement.verdict is Verdict.UNSUPPORTED
    assert "may depend on llvm.pow.f32" in judgement.message


@pytest.mark.parametrize(
    ("name", "type"),
    [("llvm.amdgcn.cvt.never.heard.of", "i32"), ("llvm.amdgcn.cvt.sr.fp8.f16", "half")],
)
def test_an_intrinsic_that_the_toolchain_or_target_lacks_is_no_crash(setup, name, type):
    operands = "i32 %x" if type == "i32" else "half 1.0, i32 %x, i32 %x, i32 0"
    judgement = judge(case(kernel(f"%r = call i32 @{name}({operands})")), setup)
    assert judgement.verdict is Verdict.UNSUPPORTED
    assert name in judgement.message
    assert "this toolchain" in judgement.message


def test_another_crash_beside_such_intrinsics_is_still_one(setup):
    def crashing(assembly, _):
        if "v_xor_b32" in assembly:
            raise CompilerCrash("planted")
        return assembly

    body = (
        f"{resource(16)}; %a = {buffer('load', 'float')}; %e = call float @llvm.exp2.f32(float %a); "
        f"{buffer('store', 'void', 'float %e, ')}; %r = xor i32 %x, %lane"
    )
    assert judge(case(kernel(body)), tampered(setup, crashing)).verdict is Verdict.CRASH


@pytest.mark.parametrize("attributes", ["nounwind readnone speculatable", "memory(none)", "#7"])
def test_a_declaration_can_say_that_an_intrinsic_has_no_effects(attributes):
    text = (
        kernel("%r = call i32 @llvm.amdgcn.sad.u8(i32 %x, i32 1, i32 2)")
        + "attributes #7 = { memory(none) }\n"
    )
    declaration = "declare i32 @llvm.amdgcn.sad.u8(i32, i32, i32)"
    assert isinstance(parse(text + declaration).functions["k"], Unsupported)
    assert not isinstance(parse(f"{text}{declaration} {attributes}").functions["k"], Unsupported)


def test_odd_parameters_and_nested_results(judged):
    text = """define [2 x { i8 }] @f(i8 %x) {
      %r = insertvalue [2 x { i8 }] [{ i8 } { i8 1 }, { i8 } poison], i8 %x, 1, 0
      ret [2 x { i8 }] %r
    }"""
    assert judged(text, "x=2").words("O0") == ["0x00000001", "0x00000002"]
    text = f"define amdgpu_kernel void @k({G} %out, i24 %x) {{\nstore i24 %x, {G} %out\nret void\n}}"
    assert judged(text, "x=0x123456").words("O2") == ["0x00123456"]


def test_y_and_z_ids_count_from_x_upwards():
    text = f"""; RUN-LAUNCH: 1x1x2 2x3
    define amdgpu_kernel void @k({G} %out) {{
      %x = call i32 @llvm.amdgcn.workitem.id.x()
      %y = call i32 @llvm.amdgcn.workitem.id.y()
      %z = call i32 @llvm.amdgcn.workgroup.id.z()
      %at = getelementptr [3 x [2 x i32]], {G} %out, i32 %z, i32 %y, i32 %x
      %sum = add i32 %y, %z
      store i32 %sum, {G} %at
      ret void
    }}"""
    found = case_of(text)
    written = interpret(found.kernel, found.launch).buffers["out"].view("<u4")[0]
    assert np.array_equal(written, np.repeat([0, 1, 2, 1, 2, 3], 2))


@pytest.mark.parametrize(
    ("parameter", "read"),
    [
        ("%pair %s", "%r = extractvalue %pair %s, 1"),
        (
            "ptr addrspace(4) byref(%pair) align 4 %s",
            "%at = getelementptr i8, ptr addrspace(4) %s, i32 4; %r = load i32, ptr addrspace(4) %at",
        ),
    ],
)
def test_a_struct_is_passed_field_by_field(setup, parameter, read):
    judgement = judge(case(kernel(read, more=f", {parameter}"), "s.0=1", "s.1=77"), setup)
    assert (judgement.verdict, results(judgement.expectation)) == (Verdict.PASS, (77,) * 4)
