"""One bug gets one id, two bugs get two, and a repeat is recognised without compiling."""

from dataclasses import replace
from functools import partial

import pytest

from fuzzer import shipped
from fuzzer.findings.bugs import bug_of
from fuzzer.findings.record import Signature
from fuzzer.triage.cause.agreement import agrees_in_rewrite, agrees_in_shape
from fuzzer.triage.cause.catalogue import Catalogue
from fuzzer.triage.cause.identify import Repeat, identify
from fuzzer.triage.cause.matching import recognise, recognise_damage
from fuzzer.triage.cause.patterns import learn
from fuzzer.triage.cause.signature import shape_of
from fuzzer.triage.focus import Focus
from fuzzer.triage.reduce.problem import crash_signature
from tests.support import corpus_text


def zero_minus(type, reader, zero="0.0"):
    return f"""define {type} @f({type} %x, {type} %y) {{
      %d = fsub {type} {zero}, %x
      %r = {reader}
      ret {type} %r
    }}"""


@pytest.fixture(scope="module")
def judged(judged, setup):
    """Several of these bugs need the disputed rule `pack`."""
    target = replace(setup.target, confirmed_rules=frozenset({"pack"}))
    return partial(judged, setup=replace(setup, target=target))


@pytest.fixture(scope="module")
def identified(judged):
    def run(*source):
        judgement = judged(*source)
        return identify(Focus.on(judgement, judgement.symptoms[0]))

    return run


@pytest.fixture(scope="module")
def original(identified):
    return identified(corpus_text("zero-minus-x-times-y"))


@pytest.mark.parametrize(
    "source",
    [
        (zero_minus("float", "fmul float %y, %d"), "x=0", "y=-7.25"),
        (zero_minus("half", "fmul half %d, 10.0"), "x=0"),
        (zero_minus("half", "call half @llvm.floor(half %d)"), "x=0"),
        (zero_minus("float", "call float @llvm.amdgcn.rcp(float %d)"), "x=0"),
    ],
)
def test_the_id_ignores_constants_formats_and_readers(identified, original, source):
    assert identified(*source).id == original.id


def test_the_id_ignores_vector_widths(identified):
    text = """define <3 x bfloat> @f(<3 x i64> %n) {
      %r = sitofp <3 x i64> %n to <3 x bfloat>
      ret <3 x bfloat> %r
    }"""
    assert identified(text, "n=1,2,0x01010001").id == identified(corpus_text("int-to-bfloat")).id


def test_a_float_read_as_another_has_one_id_whatever_the_formats_and_the_source(identified):
    constant = """define half @f(half %x) {
      %h = bitcast bfloat 0xR7C01 to half
      %r = call half @llvm.minimumnum(half %x, half %h)
      ret half %r
    }"""
    computed = """define <2 x float> @f(double %d, <2 x float> %x) {
      %m = fmul double %d, %d
      %v = bitcast double %m to <2 x float>
      %r = call <2 x float> @llvm.maximumnum(<2 x float> %v, <2 x float> %x)
      ret <2 x float> %r
    }"""
    # The square's low word is a signalling NaN as a float.
    found = identified(computed, "d=0x3ff000003fc00001", "x=1,1")
    assert found.id == identified(constant, "x=1").id


def test_a_mode_that_is_not_switched_back_has_one_id_whatever_suffers(identified):
    def after_a_division(victim):
        text = f"""define amdgpu_kernel void @k(ptr addrspace(1) %p, ptr addrspace(1) %q,
                                               float %a, float %b, float %x) #0 {{
          %d = fdiv float %a, %b
          store float %d, ptr addrspace(1) %p
          %r = {victim}
          store float %r, ptr addrspace(1) %q
          ret void
        }}
        attributes #0 = {{ "denormal-fp-math"="preserve-sign,ieee" }}"""
        return identified(text, "a=1", "b=3", "x=0x007fffff").id

    ids = {after_a_division(each) for each in ("fmul float %x, 4.0", "fadd float %x, %x")}
    assert [bug_of(each).name for each in ids] == ["division-resets-denormal-mode"]


def test_different_bugs_get_different_ids(identified):
    names = [
        "zero-minus-x-times-y",
        "negated-median-with-nan",
        "median-constant-zeros",
        "negated-product-nan",
    ]
    assert len({identified(corpus_text(name)).id for name in names}) == len(names)


def test_a_repeat_is_recognised(judged, original):
    repeat = judged(zero_minus("float", "call float @llvm.fma(float %y, float %d, float -0.0)"))
    assert recognise(Focus.on(repeat, repeat.symptoms[0]), [original.pattern]) == ({original.id}, None)


def test_a_known_bug_does_not_hide_another_in_the_same_store(judged, original):
    text = """define float @f(float %x, float %y, i32 %n) {
      %d = fsub float 0.0, %x
      %narrow = uitofp i32 %n to bfloat
      %wide = fpext bfloat %narrow to float
      %m = fmul float %d, %wide
      %r = fdiv float 1.0, %m
      ret float %r
    }"""
    both = judged(text, "x=0,1", "n=1,0x01010001")
    (symptom,) = both.symptoms
    assert list(symptom.lanes) == [0, 1]
    assert recognise(Focus.on(both, symptom), [original.pattern]) == ({original.id}, 1)
    assert "itofp" in identify(Focus(both, symptom, 1)).id


def test_a_bug_that_needs_two_stores_is_not_lost_to_a_third_that_fails(judged):
    text = """define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %p, bfloat %a, float %x) {
      store half 0.0, ptr addrspace(1) %out
      %rint = call bfloat @llvm.rint.bf16(bfloat %a)
      %at = getelementptr i8, ptr addrspace(1) %out, i32 2
      store bfloat %rint, ptr addrspace(1) %at
      %d = fsub float 0.0, %x
      %m = fmul float %d, 3.0
      store float %m, ptr addrspace(1) %p
      ret void
    }"""
    both = judged(text, "a=0xfd12", "x=0")
    ids = {identify(Focus.on(both, each)).id.rsplit("-", 1)[0] for each in both.symptoms}
    assert ids == {"miscompile-pack", "miscompile-fsub"}


def test_a_select_on_an_ordering_is_another_bug_than_one_on_equality(identified):
    text = """define float @f(float %x, float %y) {
      %c = fcmp nnan ule float %x, %y
      %r = select i1 %c, float %y, float %x
      ret float %r
    }"""
    assert (
        identified(text, "x=0", "y=0x80000000").id != identified(corpus_text("select-ordered-ne-constant")).id
    )


def test_an_snan_that_math_may_pass_on_is_recognised(judged, identified):
    text = """define half @f(half %x) #0 {
      %s = fadd half %x, %x
      %r = call half @llvm.canonicalize(half %s)
      ret half %r
    }
    attributes #0 = { "amdgpu-ieee"="false" }"""
    known, repeat = identified(text, "x=0x7c01"), judged(text, "x=0x7d00")
    assert not known.pattern.tree.operands[0].family
    assert recognise(Focus.on(repeat, repeat.symptoms[0]), [known.pattern]) == ({known.id}, None)


def test_a_repeat_in_another_format_leaves_a_pattern_for_that_format(judged, setup, original):
    repeat = judged(zero_minus("half", "fmul half %y, %d"), "x=0", "y=3")
    focus = Focus.on(repeat, repeat.symptoms[0])
    assert recognise(focus, [original.pattern]) == (set(), 0)
    found = identify(focus, catalogue=Catalogue(setup, [original.pattern]))
    assert recognise(focus, [found.pattern]) == ({original.id}, None)


def test_a_reduction_ends_once_a_pattern_explains_its_case(judged, setup, original):
    text = """define float @f(float %x, float %y, i1 %c) {
      %zero = select i1 %c, float 0.0, float 0.0
      %d = fsub float %zero, %x
      %r = fmul float %y, %d
      ret float %r
    }"""
    repeat = judged(text, "x=0", "y=3", "c=1")
    focus = Focus.on(repeat, repeat.symptoms[0])
    assert recognise(focus, [original.pattern]) == (set(), 0)
    with pytest.raises(Repeat) as raised:
        identify(focus, catalogue=Catalogue(setup, [original.pattern]))
    assert raised.value.findings == {original.id}


def test_a_value_that_packing_changes_has_one_id_whatever_made_it(identified):
    def packed(maker):
        text = f"""define <2 x half> @f(half %x, half %y) #0 {{
          %made = {maker}
          %r = insertelement <2 x half> <half poison, half 1.0>, half %made, i32 0
          ret <2 x half> %r
        }}
        attributes #0 = {{ "denormal-fp-math"="ieee,preserve-sign" }}"""
        return identified(text, "x=0x0400", "y=0.5").id

    (name,) = set(map(packed, ("fmul half %x, %y", "call half @llvm.fma(half %x, half %y, half 0.0)")))
    assert name.startswith("miscompile-pack-flush")


def test_a_bug_that_needs_two_stores_is_recognised_by_the_bits_that_it_flips(judged, identified):
    def beside(first, value):
        return f"""define amdgpu_kernel void @k(ptr addrspace(1) %out, bfloat %a) {{
          store half {first}, ptr addrspace(1) %out
          %r = {value}
          %at = getelementptr i8, ptr addrspace(1) %out, i32 2
          store bfloat %r, ptr addrspace(1) %at
          ret void
        }}"""

    known = identified(beside("0.0", "call bfloat @llvm.rint.bf16(bfloat %a)"), "a=0xfd12")
    repeat = judged(beside("1.0", "call bfloat @llvm.floor.bf16(bfloat %a)"), "a=0x7c81")
    other = judged(corpus_text("int-to-bfloat"))
    repeat, other = (Focus.on(each, each.symptoms[0]) for each in (repeat, other))
    assert recognise_damage(repeat, [known.pattern]) == {known.id}
    assert recognise_damage(other, [known.pattern]) == set()
    assert recognise(repeat, [known.pattern]) == (set(), 0)


def test_an_operation_that_is_narrowed_has_one_id_whichever_it_is(identified):
    def narrowed(operation):
        text = f"""define half @f(bfloat %x, bfloat %y) {{
          %a = fpext bfloat %x to float
          %b = fpext bfloat %y to float
          %wide = {operation} float %a, %b
          %r = fptrunc float %wide to half
          ret half %r
        }}"""
        return identified(text, "x=0x4980", "y=0x4980").id

    (name,) = set(map(narrowed, ("fsub", "fdiv")))
    assert name.startswith("miscompile-narrowed")


def test_a_crash_signature_drops_node_numbers_and_vector_widths():
    first = crash_signature("LLVM ERROR: Cannot select: t434: bf16 = fminnum_ieee nnan # D:1 t682, t764")
    assert first == crash_signature("LLVM ERROR: Cannot select: t7: v2bf16 = fminnum_ieee t3, t5")
    assert first != crash_signature("LLVM ERROR: Cannot select: t7: bf16 = fsqrt t3")


@pytest.mark.parametrize(
    "divisor",
    [
        "call i32 @llvm.ctpop.i32(i32 %x)",
        "lshr i32 %x, 28",
    ],
)
def test_the_id_ignores_what_showed_that_an_integer_is_narrow(identified, divisor):
    text = f"""define i32 @f(i32 %x) {{
      %d = {divisor}
      %q = udiv i32 -1, %d
      ret i32 %q
    }}"""
    assert bug_of(identified(text, "x=0x10000000").id).name == "narrowed-unsigned-quotient"


def test_a_fold_into_a_float_operand_is_another_bug_than_into_an_integer_one(identified):
    def named(reader):
        text = f"""define i32 @f(i32 %x, i32 %y) {{
          %h = trunc i32 %x to i16
          %s = ashr i16 %h, 8
          {reader}
          ret i32 %r
        }}"""
        return bug_of(identified(text, "x=-1", "y=0x3c00").id).name

    product = """%a = bitcast i16 %s to half
          %t = trunc i32 %y to i16
          %b = bitcast i16 %t to half
          %m = fmul half %a, %b
          %i = bitcast half %m to i16
          %r = zext i16 %i to i32"""
    assert named(product) == "float-operand-loses-sign-extension"
    assert named("%z = zext i16 %s to i32\n%r = xor i32 %x, %z") == "high-byte-shift-sign-extended"


def test_one_rewrite_on_two_false_beliefs_is_two_bugs():
    def belief(*makers):
        needs = ["icmp", "of bitcast"]
        return Signature(rewrite="icmp into icmp", needs=needs, has=needs, tests=makers, trusts=makers)

    assert agrees_in_rewrite(belief("f16", "sqrt"), belief("fpext", "sqrt"))
    assert not agrees_in_rewrite(belief("f16", "sqrt"), belief("f16", "minnum"))


def test_the_stores_that_only_crowd_a_case_are_no_part_of_its_shape(judged):
    def shape(*others):
        stores = "\n".join(
            f"%v{n} = {op} i32 %n, 3\n%p{n} = getelementptr i32, ptr addrspace(1) %q, i32 {n}\n"
            f"store i32 %v{n}, ptr addrspace(1) %p{n}"
            for n, op in enumerate(others)
        )
        text = f"""define amdgpu_kernel void @k(ptr addrspace(1) %p, ptr addrspace(1) %q, float %x, i32 %n) {{
          %d = fsub float 0.0, %x
          %m = fmul float %d, 3.0
          store float %m, ptr addrspace(1) %p
          {stores}
          ret void
        }}"""
        judgement = judged(text, "x=0", "n=1")
        return shape_of(Focus.on(judgement, judgement.symptoms[0]))

    assert shape("add", "xor", "mul") == shape("shl", "udiv", "sub", "and") == ["fmul", "fsub", "crowded"]
    assert shape("add") != shape("shl")


def test_a_reduction_that_will_be_resumed_is_not_bisected(judged):
    judgement = judged(corpus_text("zero-minus-x-times-y"))
    focus = Focus.on(judgement, judgement.symptoms[0])
    resumed, last = identify(focus, 0.0, will_resume=True), identify(focus, 0.0)
    assert (resumed.complete, resumed.id, resumed.plainest.cause) == (False, "", None)
    assert last.id and last.plainest.cause


def test_a_vector_that_a_call_returns_makes_no_other_bug(identified, original):
    source = """; RUN-LAUNCH: 1 1
    ; RUN-ARG: a = 0x3f800000*4
    define amdgpu_kernel void @k(ptr addrspace(1) %out, <4 x float> %a) {
      %zeros = call <4 x float> @difference(<4 x float> %a)
      %d = fsub <4 x float> zeroinitializer, %zeros
      %r = call <4 x float> @llvm.floor.v4f32(<4 x float> %d)
      store <4 x float> %r, ptr addrspace(1) %out
      ret void
    }
    define internal <4 x float> @difference(<4 x float> %x) noinline {
      %r = fsub <4 x float> %x, %x
      ret <4 x float> %r
    }
    declare <4 x float> @llvm.floor.v4f32(<4 x float>)"""
    assert identified(source).id == original.id


def test_a_copy_that_is_wrong_for_only_some_of_its_operands_values_is_the_cause(identified):
    source = """define <2 x double> @f(<4 x float> %x) {
      %parts = call { <4 x float>, <4 x i32> } @llvm.frexp.v4f32.v4i32(<4 x float> %x)
      %fractions = extractvalue { <4 x float>, <4 x i32> } %parts, 0
      %doubles = bitcast <4 x float> %fractions to <2 x double>
      %r = call <2 x double> @llvm.canonicalize.v2f64(<2 x double> %doubles)
      ret <2 x double> %r
    }"""
    found = identified(f"; RUN-ARG: x = 0x3f800000*3, 0xfff00000\n{source}")
    assert found.plainest.cause.rewrite == "fcanonicalize(x) -> copy"


def test_a_bug_that_needs_a_promise_is_not_taken_for_one_in_the_same_arithmetic(judged):
    plain = Signature(place="amdgpu back end", shape=["div", "vector"], effect="value")
    assert agrees_in_shape(plain, plain.model_copy(update={"shape": ["div", "sext", "vector"]}), slack=3)
    assert not agrees_in_shape(plain, plain.model_copy(update={"shape": ["div", "vector", "range"]}), slack=3)
    judgement = judged((shipped.REPRODUCERS / "24-bit-quotient/shapes/assumed-narrow.ll").read_text())
    assert learn("id", Focus.on(judgement, judgement.symptoms[0])).tree.circumstances == {"assume"}
