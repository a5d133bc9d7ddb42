"""What a finding's notes say, on cases of their own and on the ledger's."""

import json
import re
import shutil
import subprocess
from dataclasses import replace

import pytest

from fuzzer import shipped
from fuzzer.errors import InputError
from fuzzer.findings.bugs import Bug
from fuzzer.findings.record import Cause, FindingRecord
from fuzzer.findings.verdicts import Replay, Verdicts
from fuzzer.judge import Bench, Options, judge
from fuzzer.triage.cause.known import cases_in
from fuzzer.triage.focus import Focus
from fuzzer.triage.reduce.problem import Goal, Problem
from fuzzer.triage.reduce.schedule import reduce, result_of
from fuzzer.triage.reduce.survey import survey
from fuzzer.triage.severity import grade
from fuzzer.triage.writeup.finding import write_up
from fuzzer.triage.writeup.refresh import refresh
from fuzzer.triage.writeup.rulings import ruling
from tests.support import replacing, tampered
from tests.toolchains.installed import program, spec_of

SELECT = "%c = fcmp one float %a, 1.5\n%r = select i1 %c, float %a, float 1.5"
NARROWED = (
    "%w = fpext bfloat %a to float\n%s = fsub float %w, 0xFFF0000000000000\n%r = fptrunc float %s to half"
)
COMBINE = {
    "stage": "back end",
    "pass": "amdgpu-isel",
    "step": "combine",
    "rewrite": "select(setcc(x, 1.5), x, 1.5) -> x",
    "before": "t9: f32 = select t7, t3, t5",
    "after": "t3: f32 = bitcast t2",
    "language": "dag",
    "checked": True,
}


def kernel(body, stored="float", attributes="", **arguments):
    """Each argument is its type and its value. The body defines `%r`."""
    values = "".join(f"; RUN-ARG: {name} = {each.split()[-1]}\n" for name, each in arguments.items())
    params = "".join(f", {each.rpartition(' ')[0]} %{name}" for name, each in arguments.items())
    lines = (*body.split("\n"), f"store {stored} %r, ptr addrspace(1) %out", "ret void")
    head = f"define amdgpu_kernel void @kernel(ptr addrspace(1) %out{params}) {attributes} {{\n"
    return (
        f"; RUN-LAUNCH: 1 1\n; RUN-ARG: out = i32 0*2\n{values}{head}"
        + "".join(f"  {e}\n" for e in lines)
        + "}\n"
    )


def first(judgement):
    return Focus.on(judgement, judgement.symptoms[0])


def cause(**changes):
    return Cause.model_validate(COMBINE | changes)


@pytest.fixture(scope="module")
def select(judged):
    return first(judged(kernel(SELECT, a="float 0xffc12345")))


@pytest.fixture(scope="module")
def bench():
    with Bench(Options(device="emulator")) as bench:
        yield bench


@pytest.fixture(scope="module")
def listed(bench):
    def replay(name):
        (case,) = cases_in(shipped.REPRODUCERS / name / "reduced.ll")
        return first(judge(case, bench.setup(case)))

    return replay


@pytest.fixture(scope="module")
def subtracting(setup):
    """A compiler that subtracts where it should add, at O2."""
    return tampered(setup, replacing("_add_", "_sub_", at=["O2"]))


def test_the_notes_give_the_cause(select):
    finding = write_up("new", select, "a test", cause=cause(exposed_by=["InstCombinePass"]))
    assert finding.title.endswith("because amdgpu-isel rewrites `select(setcc(x, 1.5), x, 1.5) -> x`")
    for wanted in (
        f"# [AMDGPU] {finding.title}\n",
        "- Pass: `amdgpu-isel`, in combine\n",
        "- Exposed by `InstCombinePass`",
        "Before:\n\n```text\nt9: f32 = select t7, t3, t5\n```",
        "After:\n\n```text\nt3: f32 = bitcast t2\n```",
    ):
        assert wanted in finding.notes
    assert "not evaluated" not in finding.notes and "in its place" not in finding.notes


def test_the_notes_say_what_a_cause_falls_short_of(select):
    finding = write_up(
        "new", select, "a test", cause=cause(checked=False, toolchain_version="LLVM 1 (other)")
    )
    assert "because" not in finding.title and "were not evaluated" in finding.notes
    assert "LLVM 1 (other) shows the same fault, and was bisected in its place" in finding.notes


@pytest.mark.parametrize(
    ("changes", "ending"),
    [
        ({"rewrite": None}, "from `fcmp` + `select` at O2, in amdgpu-isel"),
        ({"rewrite": None, "pass": None}, "from `fcmp` + `select` at O2"),
        ({"rewrite": f"select({'x, ' * 90}y) ->\n`x`"}, "... -> 'x'`"),
    ],
)
def test_a_title_is_one_short_line(select, changes, ending):
    title = write_up("new", select, "a test", cause=cause(**changes)).title
    assert title.endswith(ending) and len(title) <= 120


def test_a_new_bug_claims_only_the_versions_that_were_run(select):
    notes = write_up("new", select, "a test", cause=cause(), seen_on=["LLVM 21.1.8"]).notes
    assert f"- Seen with: {select.judgement.setup.toolchain.version}; LLVM 21.1.8\n" in notes
    assert re.search(r"fuzz bisect reduced.ll --toolchain llvm-16 .* llvm-21 --toolchain llvmlite\n", notes)


def test_a_known_bug_gets_what_the_ledger_knows(select):
    facts = {
        "affected": "LLVM 3 to 4",
        "fixed_in": "LLVM 5",
        "workaround": "--llc-arg=-x",
        "upstream": "a link",
    }
    facts |= {"name": "its-name", "summary": "Its cause.", "disputed": "Some doubt."}
    notes = write_up("new", select, "a test", cause=cause(), bug=Bug(**facts)).notes
    assert [each for each in facts.values() if each not in notes] == [] and "fuzz bisect" not in notes
    assert (
        "This is `select-equal-constant`"
        in write_up("select-equal-constant", select, "", cause=cause()).notes
    )


def test_the_plainest_input_is_in_the_case_the_table_and_the_assembly(select, judged):
    finding = write_up("new", select, "a test", cause=cause())
    assert (
        "ffc12345" not in finding.case + finding.notes + json.dumps(finding.evidence) + finding.record.message
    )
    assert "| Input `float %a` | 0x7fc00000 (+qNaN) |" in finding.notes and "s4=0x7fc00000" in finding.notes
    assert judged(finding.case).message == finding.record.message
    assert re.search(r"\| Ordinary numbers.* \| 0 of 256 ", finding.notes)


def test_another_input_can_be_vetoed(select):
    assert "0xffc12345" in write_up("new", select, "a test", cause=cause(), accept=lambda _: False).case


def test_a_survey_compiles_nothing_and_counts_what_fails(judged, setup):
    compiled = []

    def ignore_the_sign(assembly, level):
        compiled.append(level)
        return (
            assembly.replace("s_bitset0_b32", ";").replace("0x7fffffff", "-1") if level == "O2" else assembly
        )

    text = kernel("%r = call float @llvm.fabs.f32(float %a)", a="float -3.1e30")
    focus = first(judged(text, setup=tampered(setup, ignore_the_sign)))
    found = survey(focus)
    assert compiled == ["O0", "O2"]
    assert list(found.plainest.judgement.inputs_of(found.plainest.symptom.spot).values()) == [
        "0xbf800000 (-1.0)"
    ]
    assert [0.4 < each.failing / each.tried < 0.6 for each in found.shares] == [True, True]
    assert survey(focus).shares == found.shares and survey(found.plainest).plainest is found.plainest


def test_rows_with_undefined_behaviour_are_left_out(judged, setup):
    body = "%m = and i32 %b, 63\n%q = udiv i32 %a, %m\n%r = xor i32 %a, %q"
    wrong = tampered(setup, replacing("_xor_", "_or_", at=["O2"]))
    found = survey(first(judged(kernel(body, "i32", a="i32 123456789", b="i32 1"), setup=wrong)))
    assert found.plainest.judgement.verdict == "miscompile"
    assert found.shares and all(0 < each.tried < 256 for each in found.shares)


def test_an_index_stays_as_it_is(judged, subtracting):
    body = "%e = extractelement <4 x i32> <i32 5, i32 9, i32 11, i32 17>, i32 %i\n%r = add i32 %a, %e"
    found = survey(first(judged(kernel(body, "i32", a="i32 123456789", i="i32 3"), setup=subtracting)))
    assert found.held == ["i"]
    assert [each.data[0, 0] for each in found.plainest.case.launch.arguments[1:]] == [1, 3]


def test_an_input_that_shows_another_kind_of_fault_is_not_taken(judged, setup):
    wrong = tampered(setup, replacing("v_add_f32", "v_sub_f32", at=["O2"]))
    focus = first(judged(kernel("%r = fadd float %a, %b", a="float inf", b="float inf"), setup=wrong))
    assert survey(focus).plainest.symptom.kind == focus.symptom.kind == "nan-vs-number"


def test_the_reducer_trades_an_infinite_constant_for_an_ordinary_one(judged, setup):
    start = first(judged(kernel(NARROWED, "half", a="bfloat 0xfc00")))
    reduce(problem := Problem(start, Goal.of(start.symptom).at_its_root(), setup))
    finding = write_up("new", result_of(problem), "a test")
    assert "-1024.0" in finding.case and "(-65536.0)" in finding.notes
    assert finding.record.severity == "high"


@pytest.mark.parametrize(
    ("flags", "attributes", "severity"),
    [
        ("", "", "high"),
        ("contract", '"denormal-fp-math-f32"="ieee"', "high"),
        ("nnan", "", "medium"),
        ("", '"denormal-fp-math-f32"="preserve-sign,preserve-sign"', "medium"),
        ("", '"denormal-fp-math"="ieee,preserve-sign"', "low"),
        ("", '"amdgpu-ieee"="false"', "low"),
    ],
)
def test_severity_by_mode(judged, subtracting, flags, attributes, severity):
    text = kernel(f"%r = fadd {flags} float %a, %b", attributes=attributes, a="float 1e30", b="float 3e30")
    focus = survey(first(judged(text, setup=subtracting))).plainest
    assert grade(focus).severity == severity
    assert grade(focus, needs_global_isel=True).severity == "low"


@pytest.mark.parametrize(
    ("name", "severity", "rule"),
    [
        ("bitop3-wrong-table", "high", "every bit of the result is defined"),
        ("float-to-i1-as-equality", "high", "on `fptoui`: it rounds toward zero"),
        ("switch-default-gets-wrong-value", "high", "on `phi`"),
        ("narrowed-unsigned-quotient", "high", "on `udiv`: the quotient is exact"),
        ("negated-halves-as-float-modifier", "high", "on `fneg`: it sets the sign bit"),
        ("unsigned-conversion-of-signed-assumed-exact", "high", "on `sitofp` and `uitofp`"),
        ("half-of-merged-store-dropped", "high", "whatever is stored beside it"),
        ("select-equal-constant", "medium", "on `select`"),
        ("pair-loses-negative-zero", "medium", "they move a value"),
        ("zero-minus-x-as-negation", "medium", "fixes the sign of a zero"),
        ("poison-byte-spills-over", "medium", "each element of a vector is poison or not by itself"),
        ("element-index-past-the-vector", "medium", "only makes the result poison"),
        ("bfloat-fma-rounds-twice", "medium", "rounds the exact result once"),
        ("ldexp-as-denormal-multiply", "medium", "on `llvm.ldexp`"),
        ("overflowing-conversion-assumed-exact", "medium", "on `sitofp`"),
        ("infinity-or-nan-taken-for-infinity", "medium", "`ninf` only for an infinity"),
        ("legacy-product-as-fmul", "medium", "does not define `llvm.amdgcn.fmul.legacy`"),
        ("exp2-of-widened-half-flushes", "medium", "must keep to its bound"),
        ("division-by-minus-one-assumed-quiet", "low", "on `llvm.maximumnum`: if one operand is a NaN"),
        ("bitcast-assumed-quiet", "low", "on `llvm.minimumnum`"),
        ("division-resets-denormal-mode", "low", "Under `ieee` it is kept"),
        ("canonicalize-ieee-off", "low", "a signalling NaN must be quieted"),
    ],
)
def test_the_severity_and_the_rule_of_a_known_bug(listed, name, severity, rule):
    focus = survey(listed(name)).plainest
    assert grade(focus).severity == severity
    assert rule in ruling(focus)


def passes_lit(notes, folder, release):
    """With that release's `llc` and `opt`, and a shell's `!` for LLVM's `not`."""
    text = notes.split("## Lit test")[1].split("```llvm\n")[1].split("```")[0]
    (folder / "test.ll").write_text(text)
    *compilers, checker = re.search("RUN: (.*)", text)[1].replace("%s", "test.ll").split(" | ")
    command = " | ".join(program(f"{each[:3]}-{release}") + each[3:] for each in compilers)
    output = subprocess.run(["bash", "-o", "pipefail", "-c", command], cwd=folder, capture_output=True)
    if output.returncode:
        assert b"Stack dump" in output.stderr
        return False
    checked = subprocess.run([program("FileCheck-22"), "test.ll"], cwd=folder, input=output.stdout)
    return checked.returncode == checker.startswith("not ")


@pytest.mark.parametrize(
    ("name", "buggy", "fixed", "run"),
    [
        ("select-as-absolute-value", 19, 22, "RUN: opt .* -passes=instcombine < %s | FileCheck"),
        ("bfloat-select-as-minimum", 19, 22, "RUN: llc .* -O0"),
        ("crash-i1-to-bfloat", 19, 22, "RUN: llc .* -O0"),
        ("select-equal-constant", 22, 20, "RUN: llc .* -O2"),
    ],
)
def test_the_lit_test_tells_a_buggy_release_from_another(listed, tmp_path, name, buggy, fixed, run):
    program(f"llc-{buggy}")
    notes = write_up("new", listed(name), "a test").notes
    assert re.search(run.replace("|", r"\|"), notes)
    assert not passes_lit(notes, tmp_path, buggy) and passes_lit(notes, tmp_path, fixed)


def test_text_that_lit_would_obey_gets_no_lit_test(judged):
    focus = first(judged(kernel(SELECT, attributes='"note"="RUN: false"', a="float nan")))
    notes = write_up("new", focus, "a test", cause=cause()).notes
    assert "RUN: false" in notes and "## Lit test" not in notes


def test_refreshing_a_folder_keeps_what_people_wrote(select, setup, tmp_path):
    written = write_up("an-id", select, "a test", cause=cause(), accept=lambda _: False)
    written.updated(summary="Its cause.", also=["other"], severity=None).save(tmp_path)
    once = refresh(tmp_path, setup)
    assert "0x7fc00000" in (tmp_path / "reduced.ll").read_text() and "Its cause." in once.notes
    record = json.loads((tmp_path / "finding.json").read_text())
    assert (record["severity"], record["also"], record["cause"]["pass"]) == (
        "medium",
        ["other"],
        "amdgpu-isel",
    )

    verdicts = Verdicts.of(tmp_path)
    verdicts.add(
        Replay(toolchain_version="LLVM 9.0.1", target="gfx950", device="emulator", verdict="miscompile")
    )
    verdicts.write(tmp_path / "verdicts.json")
    twice = refresh(tmp_path, setup, cause(rewrite="x -> y"))
    assert twice.case != once.case and twice.case.split("\n")[1:] == once.case.split("\n")[1:]
    assert "shows it with: LLVM 9\n" in twice.notes and Verdicts.of(tmp_path).replays == verdicts.replays

    with pytest.raises(InputError, match="gives no miscompile"):
        refresh(tmp_path, replace(setup, levels=setup.levels[:1]))


def refreshed(name, folder, toolchain=""):
    """A copy of one of the ledger's folders."""
    shutil.copytree(shipped.REPRODUCERS / name, folder, dirs_exist_ok=True)
    (case,), record = cases_in(folder / "reduced.ll"), FindingRecord.read(folder / "finding.json")
    with Bench(Options(toolchain=toolchain, device="emulator", confirmed=record.assumed)) as bench:
        return refresh(folder, bench.setup(case))


def test_refreshing_keeps_the_disputed_rule_that_a_finding_rests_on(tmp_path):
    refreshed("pack-quiets-bfloat", tmp_path)
    assert FindingRecord.read(tmp_path / "finding.json").unverified == ["pack"]


def test_refreshing_names_a_toolchain_as_the_record_does(tmp_path):
    spec = spec_of("triton-3.9")
    finding = refreshed("16-bit-overflow-of-unextended-operands", tmp_path, spec)
    assert "\nfuzz check reduced.ll\n" in finding.notes and "RUN-TOOLCHAIN: triton\n" in finding.case
    assert [file.name for file in tmp_path.glob("*.*") if spec in file.read_text()] == []
