"""The tables that end a check of several functions."""

from collections import Counter

import pytest

from fuzzer.checking.reasons import Unjudged, without_details
from fuzzer.cli.closing import closing_lines
from fuzzer.judge import Verdict


@pytest.mark.parametrize(
    ("first", "second", "are_one"),
    [
        ("line 3: udiv may overflow, in lane 0", "line 1290: udiv may overflow, in lane 17", True),
        ("lanes race on %out; the launch was guessed; give --grid", 'lanes race on %"a b"', True),
        ("a call to @helper.1", "a call to @other", True),
        ("llvm.amdgcn.div.scale.f32 is unknown", "llvm.amdgcn.div.scale.v2bf16.p1 is unknown", True),
        ("only 1,024 of 4,096 results (25%)", "only 7 of 65,536 results (0.01%)", True),
        ("llvm.exp2.f32 is unknown", "llvm.exp10.f32 is unknown", False),
        ("a call to @llvm.log.f32", "a call to @llvm.sin.f32", False),
        ("emulator: instruction v_sat_pk_u8_i16", "emulator: instruction v_cubeid_f32", False),
        ("the type ptr addrspace(7)", "the type ptr addrspace(2)", False),
    ],
)
def test_only_details_are_left_out_of_a_reason(first, second, are_one):
    assert (without_details(first) == without_details(second)) == are_one


def test_rare_reasons_are_counted_together():
    unjudged = [Unjudged(Verdict.UNSUPPORTED, f"reason {letter}", "f.ll") for letter in "abcdefghijkll"]
    lines = [
        " ".join(line.plain.split()) for line in closing_lines(Counter(u.verdict for u in unjudged), unjudged)
    ]
    reasons = [line for line in lines if " reason " in line]
    assert (len(reasons), reasons[0]) == (10, "unsupported 2 reason l")
    assert "2 for 2 other reasons" in lines


def test_a_folder_ends_with_the_tables_and_then_the_summary(fuzz, tmp_path):
    divides = "define i8 @{0}(i8 %{0}) {{\n%r = udiv i8 %{0}, 0\nret i8 %r\n}}\n"
    (tmp_path / "[bold]\x1b.ll").write_text(divides.format("a") + divides.format("b"))
    (tmp_path / "good.ll").write_text("define i8 @f(i8 %x) {\nret i8 %x\n}")
    done = fuzz("check", ".", "--jobs=1", "--device=emulator", cwd=tmp_path)
    assert [" ".join(line.split()) for line in done.stdout.splitlines()[-9:]] == [
        "verdict functions share",
        "pass 1 33.3%",
        "undefined 2 66.7%",
        "",
        "not judged functions commonest reasons",
        "undefined 2 udiv may divide by zero or overflow",
        r"as in [bold]\x1b.ll @a",
        "",
        "1 pass, 2 undefined",
    ]
