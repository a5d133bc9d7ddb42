"""The launch that a function gets from its directives, or from its own code."""

import numpy as np
import pytest

from fuzzer.ir.case import print_case
from fuzzer.targets import DEFAULT_TARGET


def kernel(params, body, scale=256):
    return f"""define amdgpu_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out{params}) {{
      entry:
        %lane = call i32 @llvm.amdgcn.workitem.id.x()
        %group = call i32 @llvm.amdgcn.workgroup.id.x()
        %first = mul i32 %group, {scale}
        %i = add i32 %first, %lane
        %to = getelementptr i32, ptr addrspace(1) %out, i32 %i
        {body}
        ret void
      }}"""


def read(name, type, index="%i", buffer="%in"):
    return f"""%{name}.at = getelementptr {type}, ptr addrspace(1) {buffer}, i32 {index}
        %{name} = load {type}, ptr addrspace(1) %{name}.at
    """


def guarded(body):
    return f"%ok = icmp ult i32 %i, %n br i1 %ok, label %go, label %end go: {body} br label %end end:"


def values(case, name, dtype):
    (data,) = (each.data for each in case.launch.arguments if each.name == name)
    return np.ascontiguousarray(data).view(dtype).ravel()


def numbers(result):
    return [int(word, 16) for word in result.words("O2")]


COPY = read("x", "i32") + "store i32 %x, ptr addrspace(1) %to"
WIDEN = "%w = fpext half %h to float store float %w, ptr addrspace(1) %to"


@pytest.mark.parametrize(
    "directive",
    [
        "; RUN-INPUTS: 0x7e00, 4294967295, 0x0, 0",
        ";RUN-INPUTS:[0X7E00,-1,0x0*2,]",
        "  ;; RUN-INPUTS : 32256 0xffffffff 0 * 2 ; a NaN and 3 others",
        "; run_inputs: 0x00007e00\t-0x1 0 0\n; RUN-LLVM-BUILD: build/llvm\n; RUN-REPEAT: 3",
    ],
)
def test_fuzzx_inputs(directive, check):
    result = check(f"{directive}\n{kernel(', i32 %n', guarded(COPY))}")
    assert numbers(result) == [0x7E00, 0xFFFFFFFF, 0, 0]
    assert (result.case.launch.groups, result.case.launch.lanes) == (1, 256)
    assert not any("padded" in note for note in result.case.notes)


def test_indexing_past_n_pads_with_a_note(check):
    result = check(f"; RUN-INPUTS: 7*257\n{kernel('', COPY)}")
    assert numbers(result) == [7] * 257 + [0] * 255
    assert result.case.notes == tuple(
        f"%{name} is accessed past its end, and was padded with zeros to 2048 bytes" for name in ("in", "out")
    )


def test_run_arg_lines_add_up_and_the_option_overrides(check):
    text = f"; RUN-LAUNCH: 1 3\n; RUN-ARG: in = float 1.0\n; RUN-ARG: %in = -0.0, inf\n{kernel('', COPY)}"
    assert numbers(check(text)) == [0x3F800000, 0x80000000, 0x7F800000]
    assert numbers(check(text, "in=1 2 3")) == [1, 2, 3]


def test_a_given_buffer_gets_a_lane_for_each_element(check):
    assert numbers(check(kernel("", COPY, scale=64), "in=5*128")) == [5] * 128


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("define half @f(half %h, float %unused) { ret half %h }", "h"),
        ("define bfloat @f(ptr %p) { %h = load bfloat, ptr %p ret bfloat %h }", "p"),
        (kernel(", half %h", WIDEN), "h"),
        (kernel("", read("h", "half") + WIDEN, scale=64), "in"),
        (kernel(", i32 %n", guarded(read("h", "half") + WIDEN)), "in"),
    ],
    ids=["function", "pointer", "by value", "buffer", "bounded"],
)
def test_a_lone_16_bit_input_takes_every_pattern(text, name, load):
    case = load(text)
    assert len(np.unique(values(case, name, "<u2"))) == 1 << 16
    assert f"%{name} takes every bit pattern" in case.notes


def test_each_given_value_meets_every_pattern(load):
    case = load("define half @f(half %x, half %y) { %r = fadd half %x, %y ret half %r }", "y=1,2")
    pairs = values(case, "y", "<u2").astype(int) << 16 | values(case, "x", "<u2")
    assert set(pairs.tolist()) == {y << 16 | x for y in (0x3C00, 0x4000) for x in range(1 << 16)}


def test_special_values_are_crossed(check):
    case = check(
        "define float @f(half %x, float %y) { %w = fpext half %x to float\n"
        "%r = call float @llvm.copysign(float %y, float %w) ret float %r }"
    ).case
    pairs = set(zip(values(case, "x", "<u2").tolist(), values(case, "y", "<u4").tolist(), strict=True))
    assert {(x, y) for x in (0, 0x8000, 0x7E00, 0x7C01) for y in (0x7FC00000, 0xFF800000, 1 << 31)} <= pairs
    assert case.notes == ("special values were chosen for %x, %y",)


def test_a_loop_bound_is_small_and_its_buffer_is_filled(check):
    case = check("""define float @sum(ptr %p, i32 %n) {
      entry: br label %loop
      loop:
        %left = phi i32 [ %n, %entry ], [ %next, %loop ]
        %sum = phi float [ 0.0, %entry ], [ %more, %loop ]
        %next = sub i32 %left, 1
        %at = getelementptr float, ptr %p, i32 %next
        %x = load float, ptr %at
        %more = fadd float %sum, %x
        %done = icmp eq i32 %next, 0
        br i1 %done, label %end, label %loop
      end: ret float %more
    }""").case
    assert set(values(case, "n", "<u4").tolist()) == {8}
    assert (values(case, "p", "<u4").reshape(-1, 8) == 0x7FC00000).any(axis=0).all()
    assert "%n is a bound, and was taken to be 8" in case.notes


def test_a_buffer_of_indices_counts_up(check):
    body = (
        read("j", "i32", buffer="%index") + read("x", "float", "%j") + "store float %x, ptr addrspace(1) %to"
    )
    result = check(kernel(", ptr addrspace(1) %index", body))
    assert values(result.case, "index", "<u4")[:1024].tolist() == list(range(1024))
    assert numbers(result) == values(result.case, "in", "<u4")[:1024].tolist()
    assert 0x7FC00000 in numbers(result)


def test_a_float_that_picks_an_address_keeps_its_special_values(check):
    case = check("""define i32 @f(ptr %table, ptr %p) {
        %x = load float, ptr %p
        %nan = fcmp uno float %x, 0.0
        %i = zext i1 %nan to i32
        %at = getelementptr i32, ptr %table, i32 %i
        %r = load i32, ptr %at
        ret i32 %r
    }""").case
    assert 0x7FC00000 in values(case, "p", "<u4")


def test_every_buffer_that_may_be_read_is_filled(load):
    case = load("""define float @f(ptr %a, ptr %b, i1 %c) {
        %p = select i1 %c, ptr %a, ptr %b
        %x = load float, ptr %p
        ret float %x
    }""")
    assert all(0x7FC00000 in values(case, name, "<u4") for name in "ab")


DIVIDE = "%q = sdiv i32 %a, %b store i32 %q, ptr addrspace(1) %to"


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("define i32 @f(i32 %a, i32 %b) { %q = sdiv i32 %a, %b ret i32 %q }", "b"),
        (kernel(", i32 %b", read("a", "i32") + DIVIDE), "b"),
        (kernel(", i32 %a", read("b", "i32") + DIVIDE), "in"),
        (kernel("", "%j = add i32 %i, 1024 " + read("a", "i32") + read("b", "i32", "%j") + DIVIDE), "in"),
    ],
    ids=["function", "uniform", "by lane", "strided"],
)
def test_undefined_inputs_are_avoided(text, name, check):
    case = check(text).case
    assert len(np.unique(values(case, name, "<u4"))) > 20
    assert case.notes.count("values on which the behaviour is undefined were left out") == 1


def test_given_values_stay_even_if_undefined(load):
    case = load("define i32 @f(i32 %a, i32 %b) { %q = sdiv i32 %a, %b ret i32 %q }", "b=0,1")
    assert set(values(case, "b", "<u4").tolist()) == {0, 1}


def test_a_printed_case_reads_back(load):
    text = kernel(', <3 x half> %"a; b=c", i1 %0', read("h", "half") + WIDEN)
    case = load(text, "in=snan,1,2", '"a; b=c"=1 2 3', "0=true")
    again = load(print_case(case, DEFAULT_TARGET))
    assert again.kernel.blocks == case.kernel.blocks
    assert [(a.name, a.data.tobytes()) for a in again.launch.arguments] == [
        (a.name, a.data.tobytes()) for a in case.launch.arguments
    ]
    assert again.notes == ()


def reinterpreting(outer, inner):
    return f"define {inner} @f({outer} %x) {{ %v = bitcast {outer} %x to {inner} ret {inner} %v }}"


@pytest.mark.parametrize(
    ("outer", "inner", "dtype", "nan"),
    [
        ("i32", "float", np.uint32, 0x7FC00000),
        ("i32", "<2 x half>", np.uint16, 0x7E00),
        ("i64", "<2 x float>", np.uint32, 0x7FC00000),
        ("<3 x i32>", "<6 x bfloat>", np.uint16, 0x7FC0),
        ("<2 x i16>", "float", np.uint32, 0x7FC00000),
        ("<2 x i64>", "<8 x half>", np.uint16, 0x7E00),
    ],
)
def test_an_integer_argument_is_drawn_as_the_floats_in_it(outer, inner, dtype, nan, check):
    drawn = values(check(reinterpreting(outer, inner)).case, "x", dtype)
    assert (drawn == nan).mean() > 0.005


@pytest.mark.parametrize(
    ("outer", "inner", "given", "words"),
    [
        ("i32", "<2 x half>", "0x40003c00", [0x40003C00]),
        ("i64", "<2 x float>", "0x400000003f800000", [0x3F800000, 0x40000000]),
        ("<2 x i16>", "float", "1, 2", [0x00020001]),
    ],
)
def test_a_given_integer_argument_keeps_its_bits(outer, inner, given, words, check):
    assert numbers(check(reinterpreting(outer, inner), f"x={given}")) == words
