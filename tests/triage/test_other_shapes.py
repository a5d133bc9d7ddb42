"""A known bug is named in shapes that the ledger has no case of, and a bug that it lacks is not."""

from dataclasses import replace

import pytest

from fuzzer import shipped
from fuzzer.findings.bugs import bug_of
from fuzzer.findings.record import Signature
from fuzzer.targets import find_target
from fuzzer.triage.cause import catalogue
from fuzzer.triage.cause.agreement import sets_off
from fuzzer.triage.cause.identify import identify
from fuzzer.triage.cause.matching import recognise
from fuzzer.triage.cause.misfits import first_misfit
from fuzzer.triage.cause.search import find_cause
from fuzzer.triage.focus import Focus
from tests.triage.test_cause import shown, shown_in


def focus_of(judgement):
    return Focus.on(judgement, judgement.symptoms[0])


def name_of(judgement):
    bug = bug_of(identify(focus_of(judgement)).id)
    return bug and bug.name


@pytest.fixture
def ledger_with(monkeypatch):
    """Keeps only the shapes that a test accepts."""
    whole = catalogue._ledger(shipped.REPRODUCERS)
    return lambda keeps: monkeypatch.setattr(catalogue, "_ledger", lambda _: list(filter(keeps, whole)))


SIGN_COPIED = """define <2 x bfloat> @f(bfloat %x) {
  %m = call bfloat @llvm.minnum(bfloat -1.0, bfloat %x)
  %s = call bfloat @llvm.copysign(bfloat -1.0, bfloat %m)
  %v = insertelement <2 x bfloat> poison, bfloat %s, i32 0
  %r = insertelement <2 x bfloat> %v, bfloat %m, i32 1
  ret <2 x bfloat> %r
}"""
GREATER_TAKEN_FOR_A_SUM = """define i8 @f(i8 %x) {
  %p = mul i8 %x, %x
  %m = call i8 @llvm.umax(i8 %p, i8 %x)
  %r = add i8 %m, %p
  ret i8 %r
}"""
ZERO_EQUALS_A_DENORMAL = """; RUN-LAUNCH: 1 1
define amdgpu_kernel void @f(ptr addrspace(1) %out, ptr addrspace(1) %also, float %x) #0 {
  %c = fcmp oeq float %x, 0x380FFFFFC0000000
  %s = select i1 %c, float %x, float 1.0
  %b = bitcast float %s to i32
  %t = icmp slt i32 %b, 1
  %z = zext i1 %t to i32
  store i32 %z, ptr addrspace(1) %out
  store float %s, ptr addrspace(1) %also
  ret void
}
attributes #0 = { "denormal-fp-math"="preserve-sign,preserve-sign" }"""
OTHER_SHAPES = {
    "fabs-of-maximum-dropped": (SIGN_COPIED, "x=0x7f81"),
    "or-taken-for-dot-product-add": (GREATER_TAKEN_FOR_A_SUM, "x=1"),
    "flushed-equality-implies-sign": (ZERO_EQUALS_A_DENORMAL, "x=0"),
}


@pytest.mark.parametrize("name", OTHER_SHAPES)
def test_a_bugs_reproducer_alone_names_another_shape(judged, ledger_with, name):
    ledger_with(lambda each: each.shape.file == "reduced.ll")
    assert name_of(judged(*OTHER_SHAPES[name])) == name


@pytest.mark.parametrize("name", OTHER_SHAPES)
def test_no_experiment_turns_it_into_another_bug(judged, ledger_with, name):
    ledger_with(lambda each: each.folder.name != name)
    assert name_of(judged(*OTHER_SHAPES[name])) is None


IN_A_WAVE = """; RUN-LAUNCH: 2 32x2
define amdgpu_kernel void @f(ptr addrspace(1) %out) {
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %sum = call i32 @llvm.amdgcn.wave.reduce.add.i32(i32 1, i32 0)
  %low = trunc i32 %sum to i16
  %half = bitcast i16 %low to half
  %at = getelementptr [2 x [32 x half]], ptr addrspace(1) %out, i32 %group, i32 %y, i32 %x
  store half %half, ptr addrspace(1) %at
  ret void
}"""


def test_what_reads_a_wrong_value_goes_although_lanes_cooperate(judged):
    judgement = judged(IN_A_WAVE)
    found = identify(focus_of(judgement))
    assert bug_of(found.id).name == "wave-sum-of-constant-folded"
    assert found.plainest.cause.rewrite == "wave.reduce.add(1, 0) -> 1"
    assert found.reduced.case.launch.grid == (1, 1, 1)
    assert recognise(focus_of(judgement), [found.pattern]) == ({found.id}, None)


def test_a_pattern_with_a_promise_excuses_only_inputs_that_have_it(judged):
    text = (shipped.REPRODUCERS / "narrowed-unsigned-quotient" / "shapes" / "promised-ranges.ll").read_text()
    judgement, plain = judged(text), judged(text.replace("!range !0, ", ""))
    found = identify(focus_of(judgement))
    assert bug_of(found.id).name == "narrowed-unsigned-quotient"
    assert recognise(focus_of(judgement), [found.pattern])[1] is None
    unpromised = Focus.on(replace(judgement, case=plain.case), judgement.symptoms[0])
    assert recognise(unpromised, [found.pattern])[1] is not None


@pytest.mark.parametrize(
    ("name", "pass_name", "opcode"),
    [
        ("half-of-merged-store-dropped", "si-fix-sgpr-copies", "REG_SEQUENCE"),
        ("word-copied-as-16-bits", "amdgpu-isel", "COPY"),
    ],
)
def test_registers_that_do_not_fit_are_a_cause(setup, name, pass_name, opcode):
    cause = identify(shown(name, replace(setup, target=find_target("gfx1100")))).plainest.cause
    assert (cause.pass_name, cause.language, cause.checked) == (pass_name, "mir", False)
    assert opcode in cause.after


def test_halves_that_fit_are_no_misfit():
    code = """
      %1:vgpr_16 = COPY %0.hi16:vgpr_32
      %3:vgpr_32 = REG_SEQUENCE %1:vgpr_16, %subreg.lo16, %2:vgpr_16, %subreg.hi16
      %4:vreg_64 = REG_SEQUENCE %3:vgpr_32, %subreg.sub0, %3:vgpr_32, %subreg.sub1
      %5:vgpr_32 = COPY %1:vgpr_16"""
    assert first_misfit([("", "first", code)]) is None
    misfit = code.replace("%subreg.sub1", "%subreg.hi16")
    assert first_misfit([("", "first", code), ("", "second", misfit)]).pass_name == "second"


def test_a_crash_without_a_message_is_known_by_its_misfit(judged, setup):
    path = shipped.REPRODUCERS / "crash-high-half-of-wave-reduction" / "reduced.ll"
    text = path.read_text().replace("reduce.or", "reduce.xor")
    judgement = judged(text, setup=replace(setup, target=find_target("gfx1100")))
    assert name_of(judgement) == path.parent.name


def test_a_crash_on_a_kindred_operation_is_known(judged, ledger_with):
    ledger_with(lambda each: each.shape.file == "reduced.ll")
    path = shipped.REPRODUCERS / "crash-maximum-number-of-32-halves" / "reduced.ll"
    assert name_of(judged(path.read_text().replace("maximumnum", "minimumnum"))) == path.parent.name


@pytest.mark.parametrize("name", ["crash-range-on-widened-load", "crash-range-on-retyped-vector"])
def test_crashes_with_one_message_are_told_apart_without_a_reduction(setup, name):
    found, _ = catalogue.Catalogue(setup, ledger_patterns=True).recognise(shown(name, setup))
    assert [bug_of(each).name for each in found] == [name]


def test_of_two_folds_the_one_that_changed_a_result_is_the_cause(setup):
    path = shipped.REPRODUCERS / "high-byte-shift-sign-extended" / "shapes" / "ce7f6f3304e4.ll"
    assert (
        find_cause(shown_in(path, setup)).rewrite == "v_cvt_f32_u32(v_ashrrev_i16(x)) -> v_cvt_f32_u32_sdwa"
    )


def test_a_crash_with_another_message_at_each_level_is_one_bug(setup):
    folder = shipped.REPRODUCERS / "crash-range-on-widened-load"
    judgement = shown_in(folder / "shapes" / "8bff1029b3b1.ll", setup).judgement
    assert len({each.message for each in judgement.symptoms}) == 2
    names = {bug_of(identify(Focus.on(judgement, each)).id).name for each in judgement.symptoms}
    assert names == {folder.name}


def test_a_trigger_does_not_excuse_a_bug_that_needs_other_lanes():
    known = Signature(place="amdgpu back end", shape=["phi", "branches"])
    new = known.model_copy(update={"code": ["v_writelane_b32"], "shape": ["atomicrmw"]})
    assert sets_off(["v_writelane_b32"], known, new)
    assert not sets_off(["v_writelane_b32"], known, new.model_copy(update={"shape": ["atomicrmw", "lanes"]}))


def test_a_belief_is_about_the_operation_that_makes_the_nan(judged, ledger_with):
    """The `minnum` only shows that the factor is a number."""
    ledger_with(lambda each: each.shape.file == "reduced.ll" or "zero-times" not in each.folder.name)
    text = """define float @f(float %x) {
      %m = call float @llvm.minnum(float 1.0, float %x)
      %size = call float @llvm.fabs(float %m)
      %negative = fneg float %size
      %p = fmul float %negative, -0.0
      %r = call float @llvm.fabs(float %p)
      ret float %r
    }"""
    assert name_of(judged(text, "x=-inf")) == "fabs-of-zero-times-infinity-dropped"


def test_a_shift_that_takes_an_argument_apart_is_not_blamed(setup):
    path = shipped.REPRODUCERS / "pair-loses-negative-zero" / "shapes" / "long-shuffle.ll"
    assert find_cause(shown_in(path, setup)).rewrite.endswith("-> s_and_b32")


def test_a_bug_in_a_function_that_is_not_inlined_is_named(judged, ledger_with):
    ledger_with(lambda each: each.shape.file == "reduced.ll")
    text = """; RUN-LAUNCH: 1 1
    define amdgpu_kernel void @f(ptr addrspace(1) %out, <4 x half> %x) {
      %r = call <4 x half> @last_is_zero(<4 x half> %x)
      store <4 x half> %r, ptr addrspace(1) %out
      ret void
    }
    define internal <4 x half> @last_is_zero(<4 x half> %x) noinline {
      %r = insertelement <4 x half> %x, half -0.0, i32 3
      ret <4 x half> %r
    }"""
    assert name_of(judged(text)) == "pair-loses-negative-zero"


def test_a_rule_that_is_broken_after_its_known_bug_was_fixed_is_another_bug(setup, ledger_with):
    name = "hazard-vcc-halves-share-one-state"
    judgement = shown(name, replace(setup, target=find_target("gfx1201"))).judgement
    assert name_of(judgement) == name
    assert find_cause(focus_of(judgement)).pass_name == "amdgpu-wait-sgpr-hazards"
    ledger_with(lambda each: each.folder.name != name)
    assert name_of(judgement) is None


def test_the_plain_load_that_starts_an_atomics_loop_is_not_blamed(setup):
    path = shipped.REPRODUCERS / "half-of-merged-store-dropped" / "shapes" / "beside-an-atomic.ll"
    cause = find_cause(shown_in(path, replace(setup, target=find_target("gfx1100"))))
    assert cause.pass_name == "si-fix-sgpr-copies"


def test_a_select_is_not_blamed_for_what_its_comparison_saw(setup):
    focus = shown("comparison-sees-unflushed-negation", replace(setup, target=find_target("gfx1100")))
    assert find_cause(focus).rewrite.startswith("setcc")


def test_a_call_that_only_hides_a_constant_gives_way_to_an_input(judged):
    text = """; RUN-LAUNCH: 1 1
    define amdgpu_kernel void @f(ptr addrspace(1) %out, half %x) #0 {
      %zero = call half @zero()
      %difference = fsub half 0.0, %zero
      %r = fmul half %difference, %x
      store half %r, ptr addrspace(1) %out
      ret void
    }
    define internal half @zero() noinline #0 {
      ret half 0.0
    }
    attributes #0 = { "denormal-fp-math"="preserve-sign,preserve-sign" }"""
    assert name_of(judged(text, "x=1")) == "zero-minus-x-as-negation"


def test_a_known_fold_is_named_although_the_instruction_took_in_another_too(judged):
    text = """define i32 @f(<2 x i8> %x) {
      %wide = sext <2 x i8> %x to <2 x i16>
      %low = extractelement <2 x i16> %wide, i32 0
      %high = extractelement <2 x i16> %wide, i32 1
      %a = zext i16 %low to i32
      %b = zext i16 %high to i32
      %r = add i32 %a, %b
      ret i32 %r
    }"""
    assert name_of(judged(text, "x=1,-1")) == "high-byte-shift-sign-extended"


def test_a_node_of_unknown_meaning_in_another_element_does_not_end_the_search(setup, ledger_with):
    path = shipped.REPRODUCERS / "packed-negation-as-add" / "shapes" / "beside-a-swizzle.ll"
    ledger_with(lambda each: each.shape.file == "reduced.ll")
    focus = shown_in(path, setup)
    assert "xor" not in (find_cause(focus).rewrite or "")
    assert identify(focus).plainest.cause.rewrite == "fneg(x) -> v_pk_add_f32"


def test_a_rewrite_that_spreads_one_flag_is_the_same_with_another(judged, ledger_with):
    ledger_with(lambda each: each.shape.file == "reduced.ll")
    text = """define float @f(float %x, float %y) {
      %q = fdiv float %x, %y
      %r = fneg afn float %q
      ret float %r
    }"""
    assert name_of(judged(text, "x=5", "y=1.5")) == "contract-spreads-from-negation"


UNSEEN = {
    "fabs-of-zero-times-infinity-dropped": (
        "%m = call float @llvm.minnum(float %x, float -1.0)\n%p = fmul float %m, -0.0\n"
        "%r = call float @llvm.fabs(float %p)",
        "x=-inf",
    ),
    "no-infs-moved-onto-quotient": (
        "%q = fdiv float %x, 0.0\n%r = fneg nnan nsz float %q",
        "x=1",
    ),
    "nsz-difference-assumed-positive-zero": (
        "%d = fsub nsz float 0.0, %x\n%r = fadd float %d, 0.0",
        "x=0",
    ),
    "select-folded-into-flushing-minimum": (
        "%c = fcmp oge bfloat -1.0, %x\n%s = select nnan i1 %c, bfloat -1.0, bfloat %x\n"
        "%r = call bfloat @llvm.copysign(bfloat %s, bfloat %x)",
        "x=0x007F",
    ),
}


@pytest.mark.parametrize("name", UNSEEN)
def test_a_fold_is_known_whichever_flags_or_spelling_let_it_happen(judged, setup, ledger_with, name):
    ledger_with(lambda each: each.shape.file == "reduced.ll")
    body, argument = UNSEEN[name]
    modes = '"denormal-fp-math"="preserve-sign,preserve-sign"' * ("flushing" in name)
    type = "bfloat" if "bfloat" in body else "float"
    text = f"define {type} @f({type} %x) {modes} {{\n{body}\nret {type} %r\n}}"
    assert name_of(judged(text, argument, setup=replace(setup, levels=setup.levels[1:]))) == name


POISON_IN_A_HELPER = """define amdgpu_kernel void @f(ptr addrspace(1) %out, <4 x half> %x) {
  %r = call <4 x i8> @narrow(<4 x half> %x)
  store <4 x i8> %r, ptr addrspace(1) %out
  ret void
}
define internal <4 x i8> @narrow(<4 x half> %x) noinline {
  %r = fptoui <4 x half> %x to <4 x i8>
  ret <4 x i8> %r
}"""


def test_poison_that_spreads_in_a_helper_is_the_same_bug(judged, ledger_with):
    ledger_with(lambda each: each.shape.file == "reduced.ll")
    assert name_of(judged(POISON_IN_A_HELPER, "x=1,1,-1,1")) == "poison-byte-spills-over"


ACCUMULATOR_ON_CDNA3 = """; RUN-LAUNCH: 1 1
define amdgpu_kernel void @f(ptr addrspace(1) %out, <4 x half> %x, float %y, <16 x float> %z) {
  %p = call <16 x float> @llvm.amdgcn.mfma.f32.32x32x8f16(<4 x half> %x, <4 x half> %x, <16 x float> %z,
    i32 0, i32 0, i32 0)
  %r = call <16 x float> @llvm.amdgcn.mfma.f32.32x32x2f32(float %y, float %y, <16 x float> %p,
    i32 0, i32 0, i32 0)
  store <16 x float> %r, ptr addrspace(1) %out
  ret void
}"""


def test_a_rule_is_known_where_its_case_needs_another_target(judged, setup):
    older = replace(setup, target=find_target("gfx942"))
    judgement = judged(ACCUMULATOR_ON_CDNA3, "x=1,1,1,1", "y=1", "z=1*16", setup=older)
    assert name_of(judgement) == "hazard-accumulator-across-passes"


def test_a_belief_about_differences_is_known_in_sums():
    def dropped_after(maker):
        belief = {"trusts": [maker, "nsz"], "tests": [maker, "nsz"], "needs": ["fadd", f"of {maker}"]}
        return Signature(
            place="middle end", rewrite="llvm fadd into an operand", effect="zero-sign", **belief
        )

    assert bug_of(catalogue.ledger_id_of_cause(dropped_after("fadd"))).name.startswith("nsz-difference")
    assert not catalogue.ledger_id_of_cause(dropped_after("fdiv"))


SUM_AFTER_A_FLUSHED_MINIMUM = """define float @f(float %x) #0 {
  %one = call float @llvm.copysign(float 1.0, float %x)
  %least = call float @llvm.minnum(float %one, float 0xB80FFFFFC0000000)
  %sum = fadd float %least, 0.0
  ret float %sum
}
attributes #0 = { "denormal-fp-math"="ieee,preserve-sign" }"""


def test_a_belief_that_answered_a_test_is_known_where_it_drops_an_operation(judged):
    assert name_of(judged(SUM_AFTER_A_FLUSHED_MINIMUM, "x=1.0")) == "minimum-with-denormal-assumed-nonzero"


MATRIX_RESULT_READ_PAST_A_SWITCH = """define amdgpu_kernel void @f(ptr addrspace(1) %out, i32 %a, float %b,
    float %c, float %d, float %e, float %f, <16 x float> %g, i32 %h) {
  %m = call <16 x float> @llvm.amdgcn.mfma.f32.32x32x2f32(float %e, float %f, <16 x float> %g, i32 0, i32 0,
    i32 0)
  %element = extractelement <16 x float> %m, i32 %h
  switch i32 %a, label %other [ i32 3, label %three  i32 1, label %one ]
other:
  br label %end
three:
  br label %end
one:
  br label %end
end:
  %chosen = phi float [ %d, %other ], [ %c, %three ], [ %b, %one ]
  store float %element, ptr addrspace(1) %out
  %at = getelementptr i8, ptr addrspace(1) %out, i32 4
  store float %chosen, ptr addrspace(1) %at
  ret void
}"""
NARROWED_PRODUCT = """define half @f(float %x, float %y) {
  %product = fmul float %x, %y
  %narrowed = fptrunc float %product to half
  ret half %narrowed
}"""


def test_a_trigger_holds_where_its_case_needs_another_target(judged, setup):
    arguments = ["out=float 0*2", "a=1", "g=1*16", "h=1", *(f"{name}=1" for name in "bcdef")]
    older = replace(setup, target=find_target("gfx90a"))
    judgement = judged(MATRIX_RESULT_READ_PAST_A_SWITCH, *arguments, setup=older)
    (late,) = (each for each in judgement.symptoms if each.breach.rule == "xdl-valu")
    assert bug_of(identify(Focus.on(judgement, late)).id).name == "hazard-shorter-path-not-counted"


def test_a_narrowed_product_is_known_with_registers_of_16_bits(judged, setup):
    judgement = judged(NARROWED_PRODUCT, "x=0", "y=-1.0", setup=replace(setup, target=find_target("gfx1100")))
    assert name_of(judgement) == "narrowed-product-loses-negative-zero"


def test_a_pass_on_ir_that_the_oracle_cannot_follow_is_not_blamed_for_a_later_one(setup):
    path = shipped.REPRODUCERS / "high-byte-shift-sign-extended" / "shapes" / "d23dbc19d900.ll"
    assert "atomicrmw xchg" in path.read_text()
    assert find_cause(shown_in(path, setup)).pass_name == "si-peephole-sdwa"
