"""Going on past a known crash, and past a known bug that spoils other registers."""

from fuzzer import shipped
from fuzzer.campaign.salvage import salvaged, unspoilt
from fuzzer.findings.bugs import bug_of
from fuzzer.judge import Verdict, judge
from fuzzer.triage.cause.catalogue import Catalogue
from fuzzer.triage.cause.known import cases_in
from fuzzer.triage.cause.patterns import learn
from fuzzer.triage.focus import Focus


def kernel(*bodies):
    code = "".join(
        f"{body}\n %to{n} = getelementptr i8, ptr addrspace(1) %out, i32 {8 * n}\n"
        f" store float %r{n}, ptr addrspace(1) %to{n}\n"
        for n, body in enumerate(bodies)
    )
    return f"define amdgpu_kernel void @k(ptr addrspace(1) %out, float %x, float %y) {{\n{code} ret void\n}}"


def test_a_known_crash_does_not_hide_a_miscompile_beside_it(judged, setup):
    (case,) = cases_in(shipped.REPRODUCERS / "crash-bfloat-to-i1" / "reduced.ll")
    known = judge(case, setup)
    pattern = learn("crash", Focus.on(known, known.symptoms[0]))
    crashing = "%b = fptrunc float %x to bfloat\n%i = fptoui bfloat %b to i1\n%r0 = uitofp i1 %i to float"
    whole = judged(kernel(crashing, "%d = fsub float 0.0, %y\n%r1 = fmul float %d, %x"), "x=1", "y=0")
    assert {each.verdict for each in whole.symptoms} == {Verdict.CRASH}
    assert list(salvaged(whole, [], None)) == [whole]
    assert [each.verdict for each in salvaged(whole, [pattern], lambda case: judge(case, setup))] == [
        Verdict.CRASH,
        Verdict.MISCOMPILE,
    ]


STRAY = """; RUN-LAUNCH: 1 1
; RUN-ARG: at = {index}
; RUN-ARG: v = 1*16
; RUN-ARG: x = 1
; RUN-ARG: y = 0
; RUN-ARG: out = i32 0*32
define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %at, <16 x i32> %v, float %x, float %y) {{
  %stray = insertelement <16 x i32> %v, i32 99999, i32 %at
  store <16 x i32> %stray, ptr addrspace(1) %out
  %d = fsub float 0.0, %y
  %r = fmul float %d, %x
  %to = getelementptr i8, ptr addrspace(1) %out, i32 96
  store float %r, ptr addrspace(1) %to
  ret void
}}"""


def test_an_insertion_past_the_end_is_named_by_the_ledger_and_hides_nothing(judged, setup):
    catalogue = Catalogue(setup, ledger_patterns=True)
    whole = judged(STRAY.format(index=16))
    assert "fault" in {each.kind for each in whole.symptoms}
    rest, (name,) = unspoilt(whole, catalogue, lambda case: judge(case, setup))
    assert bug_of(name).name == "element-index-past-the-vector"
    assert {each.kind for each in rest.symptoms} == {"zero-sign"}


def test_an_insertion_within_the_vector_excuses_nothing(judged, setup):
    whole = judged(STRAY.format(index=15))
    assert unspoilt(whole, Catalogue(setup, ledger_patterns=True), None) == (whole, set())


def test_what_reads_an_atomic_goes_with_it(judged, setup):
    (case,) = cases_in(shipped.REPRODUCERS / "crash-bfloat-to-i1" / "reduced.ll")
    known = judge(case, setup)
    crashing = """%b = fptrunc float %x to bfloat
      %i = fptoui bfloat %b to i1
      %w = zext i1 %i to i32
      %place = getelementptr i8, ptr addrspace(1) %out, i32 16
      %old = atomicrmw add ptr addrspace(1) %place, i32 %w monotonic
      %r0 = uitofp i32 %old to float"""
    whole = judged("; RUN-LAUNCH: 1 1\n" + kernel(crashing, "%r1 = fmul float %y, %x"), "x=1", "y=2")
    pattern = learn("crash", Focus.on(known, known.symptoms[0]))
    *_, rest = salvaged(whole, [pattern], lambda case: judge(case, setup))
    assert (rest.verdict, rest.judged) == (Verdict.PASS, 1)
