"""Features of assembly, the pool of expressions that showed them, and going on past a known crash."""

from fuzzer import shipped
from fuzzer.campaign.feedback import Parents, novelties
from fuzzer.campaign.salvage import salvaged
from fuzzer.generate import mutate
from fuzzer.ir.verify import verify
from fuzzer.judge import Verdict, judge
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


def test_only_an_expression_with_new_code_is_kept(judged):
    seen = set()
    assert len(novelties(judged(kernel("%r0 = fmul float %x, %y"), "x=2", "y=3"), seen)) == 1
    second = kernel(
        "%r0 = fmul float %y, %x", "%a = call float @llvm.fabs.f32(float %x)\n%r1 = fmul float %a, %y"
    )
    (new,) = novelties(judged(second, "x=2", "y=3"), seen)
    assert [each.op.name for each in new.snippet.code] == ["llvm.fabs", "fmul"]
    assert not novelties(judged(second, "x=2", "y=3"), seen)


def test_the_pool_survives_its_files_and_gives_valid_mutants(setup):
    pool, again = Parents(0), Parents(0)
    for seed in range(4):
        pool.add(novelties(judge(setup.generate(seed)[1], setup), set()))
    again.restore(pool.as_ir(), pool.seen)
    assert len(pool.snippets) > 24 and again.as_ir() == pool.as_ir()
    verify(mutate(*again.mutant(7)).kernel)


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
