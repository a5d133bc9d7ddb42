"""A crash is told by where the compiler was, and not only by its message."""

from dataclasses import replace

import pytest

from fuzzer import shipped
from fuzzer.judge import Bench, Options
from fuzzer.targets import find_target
from fuzzer.triage.cause import catalogue
from fuzzer.triage.cause.crashes import may_be_one_crash, site_of, stack_of
from fuzzer.triage.cause.identify import identify
from fuzzer.triage.cause.matching import recognise
from fuzzer.triage.cause.patterns import learn
from fuzzer.triage.cause.search import find_cause
from fuzzer.triage.writeup.notes import title
from tests.toolchains.installed import spec_of
from tests.triage.test_cause import shown, shown_in
from tests.triage.test_other_shapes import focus_of, name_of

WIDENED, RETYPED = "crash-range-on-widened-load", "crash-range-on-retyped-vector"


@pytest.mark.parametrize(
    ("name", "site"),
    [
        ("crash-dot-product-of-byte-pair", "SITargetLowering::performAddCombine"),
        ("crash-shuffle-of-saturating-conversions", "VectorCombine::foldShuffleOfIntrinsics"),
        ("crash-minimum-of-shuffled-denormals", "SITargetLowering::performFCanonicalizeCombine"),
        ("crash-two-bfloat-maxima", "SelectionDAG::RemoveNodeFromCSEMaps"),
    ],
)
def test_the_cause_and_the_title_name_the_function_at_fault(setup, name, site):
    focus = shown(name, setup)
    cause = find_cause(focus)
    assert site_of(cause.stack) == site
    assert site in title(focus, cause)


def test_asking_for_a_stack_leaves_the_compiler_as_it_was(setup):
    first = shown("crash-minimum-of-shuffled-denormals", setup)
    assert stack_of(first)
    assert shown("crash-minimum-of-shuffled-denormals", setup).symptom.message == first.symptom.message


def test_a_pattern_does_not_excuse_another_bug_that_fails_the_same_assertion(setup):
    known, other = shown(WIDENED, setup), shown(RETYPED, setup)
    pattern = learn("known", known)
    assert pattern.signature == learn("other", other).signature
    assert recognise(known, [pattern]) == ({"known"}, None)
    assert recognise(other, [pattern])[1] is not None


def test_a_crash_that_the_ledger_lacks_is_new_although_its_assertion_is_known(setup, monkeypatch):
    rest = [each for each in catalogue._ledger(shipped.REPRODUCERS) if each.folder.name != RETYPED]
    monkeypatch.setattr(catalogue, "_ledger", lambda _: rest)
    found = identify(shown(RETYPED, setup)).id
    assert "performloadcombine" in found
    assert not catalogue.ledger_id(found)


def test_one_fault_that_fails_another_assertion_is_known(judged):
    sum_of_squares = """define i8 @f(<8 x i8> %x) {
      %p = mul <8 x i8> %x, %x
      %r = call i8 @llvm.vector.reduce.add(<8 x i8> %p)
      ret i8 %r
    }"""
    judgement = judged(sum_of_squares)
    assert "TRUNCATE" in judgement.symptoms[0].message
    assert name_of(judgement) == "crash-dot-product-of-byte-pair"


def test_a_bare_signal_is_a_repeat_only_in_the_same_function(setup):
    known = shown("crash-minimum-of-shuffled-denormals", setup)
    other = shown("crash-high-half-of-wave-reduction", replace(setup, target=find_target("gfx1100")))
    pattern = learn("known", known)
    assert known.symptom.message == other.symptom.message
    assert recognise(focus_of(known.judgement), [pattern]) == ({"known"}, None)
    assert recognise(other, [pattern])[1] is not None


def test_without_a_stack_only_a_message_tells():
    assert may_be_one_crash("Assertion `x' failed.", ["A::f"], [])
    assert not may_be_one_crash("the compiler was killed by SIGSEGV", ["A::f"], [])


def test_a_function_that_one_build_has_inlined_is_the_same_site():
    assert may_be_one_crash("", ["SelectionDAG::getNode", "A::f", "A::g"], ["SelectionDAG::getNode", "A::g"])


def test_invalid_ir_is_one_bug_whichever_step_of_a_toolchain_rejects_it():
    name = "crash-narrowed-lane-read-out-of-order"
    with Bench(Options("gfx1100", spec_of("triton-3.9"), "emulator")) as bench:
        judgement = shown(name, bench.setup()).judgement
        assert "a pass left invalid IR" in judgement.symptoms[0].message
        assert name_of(judgement) == name


def test_a_crash_of_nvptx_does_not_name_one_of_amdgpu(setup, monkeypatch):
    """Its case fails the same assertion there, and a stored pattern may lack a stack."""
    (path,) = (shipped.REPRODUCERS / "nvptx-crash-range-on-unaligned-vector").glob("shapes/*.ll")
    own, other = shown(RETYPED, setup), shown_in(path, setup)
    assert other.symptom.message == own.symptom.message
    patterns = {
        replace(pattern, stack=()): shapes
        for pattern, shapes in catalogue._ledger_patterns(shipped.REPRODUCERS).items()
        if shapes[0].folder.name.startswith("nvptx-")
    }
    monkeypatch.setattr(catalogue, "_ledger_patterns", lambda _: patterns)
    assert catalogue.Catalogue(setup, ledger_patterns=True).recognise(own)[0] == set()
