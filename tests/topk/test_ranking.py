"""A finding says what a NaN's sign does to a top-k, and says it only where the sign is the cause."""

import re
from pathlib import Path

from fuzzer import api, shipped
from fuzzer.ir.types import DOUBLE, FLOAT, HALF
from fuzzer.topk.impact import effects
from fuzzer.triage.writeup.ranking import first_ranking
from tests.support import replacing, tampered

DOCS = Path(__file__).parents[2] / "docs"
EXAMPLE = DOCS / "examples" / "nan-sign-in-top-1.ll"
EMULATED = api.Options(device="emulator")


def test_only_a_and_b_are_blind_to_the_sign():
    def changes(scalar):
        nan = scalar.format.qnan
        return {each.codec[0]: each.changes for each in effects(scalar, nan, nan | scalar.format.sign)}

    assert changes(FLOAT) == {"A": False, "B": False, "C": True, "D": True, "F": True}
    assert changes(HALF) == {"A": False, "B": False, "F": True}
    assert changes(DOUBLE) == {"B": False, "F": True}


def test_the_manuals_divergence_is_harmless_under_a_and_changes_the_winner_under_c():
    under_a, under_c = api.check([EXAMPLE], EMULATED)
    assert (under_a.verdict, under_a.as_json()["topk"]) == ("pass", None)
    record = under_c.as_json()
    assert (record["verdict"], record["outputs"]["O0"][0], record["outputs"]["O2"][0]) == (
        "divergence",
        "0x00000001",
        "0x00000000",
    )
    assert (record["topk"]["source"], record["topk"]["nans"]) == (
        "score",
        {"O0": "0xffc00000", "O2": "0x7fc00000"},
    )
    manual = (DOCS / "kernels.md").read_text()
    assert [line for line in under_c.ranking.lines() if line not in manual] == []


def test_the_notes_of_a_divergence_tabulate_the_codecs():
    notes = api.reduce(shipped.CORPUS / "negated-product-nan.ll", EMULATED).finding.notes
    assert "| A (PyTorch's ordinal) | 0x7fffffff | 0x7fffffff | stays first (above +inf) |" in notes
    assert "| 0x003fffff | 0xffc00000 | moves from last (below -inf) to first (above +inf) |" in notes


def test_a_wrong_sign_is_set_against_the_reference(judged, setup):
    text = "define float @f(float %x) {\n %y = fneg float %x\n ret float %y\n}"
    faulty = tampered(setup, replacing("0x80000000", "0"))
    assert first_ranking(judged(text, "x=0x7fc00001", setup=faulty)).nans == {
        "reference": 0xFFC00001,
        "O0": 0x7FC00001,
    }
    assert first_ranking(judged(text, "x=1.0", setup=faulty)) is None


def test_a_code_that_differs_by_a_payload_is_not_put_down_to_the_sign(judged, setup):
    def commuted(assembly, level):
        return (
            re.sub(r"(v_add_f32\w* v\d+), (v\d+), (v\d+)", r"\1, \3, \2", assembly)
            if level == "O2"
            else assembly
        )

    text = """define i32 @f(float %x, float %y) {
      %sum = fadd float %x, %y
      %bits = bitcast float %sum to i32
      %code = add i32 %bits, 5
      ret i32 %code
    }"""
    payloads, signs = (
        judged(text, "x=0x7fc00001", f"y={y:#x}", setup=tampered(setup, commuted))
        for y in (0x7FC00002, 0xFFC00001)
    )
    assert payloads.verdict == signs.verdict == "divergence"
    assert first_ranking(payloads) is None and first_ranking(signs).source == "sum"
