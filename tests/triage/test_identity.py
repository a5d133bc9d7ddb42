"""One bug gets one id, two bugs get two, and a repeat is recognised without compiling."""

import pytest

from fuzzer.triage.focus import Focus
from fuzzer.triage.identify import identify
from fuzzer.triage.patterns import recognise
from fuzzer.triage.problem import crash_signature
from tests.support import corpus_text


def zero_minus(type, reader, zero="0.0"):
    return f"""define {type} @f({type} %x, {type} %y) {{
      %d = fsub {type} {zero}, %x
      %r = {reader}
      ret {type} %r
    }}"""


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


def test_a_crash_signature_drops_node_numbers_and_vector_widths():
    first = crash_signature("LLVM ERROR: Cannot select: t434: bf16 = fminnum_ieee nnan # D:1 t682, t764")
    assert first == crash_signature("LLVM ERROR: Cannot select: t7: v2bf16 = fminnum_ieee t3, t5")
    assert first != crash_signature("LLVM ERROR: Cannot select: t7: bf16 = fsqrt t3")
