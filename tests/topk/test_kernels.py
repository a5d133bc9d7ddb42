"""The codec and memory kernels pass, their files are current, and planted faults do not pass."""

import re
from dataclasses import replace

import numpy as np
import pytest

from fuzzer import shipped
from fuzzer.checking import sweep
from fuzzer.checking.laws import BROKEN, Examiner
from fuzzer.errors import InputError
from fuzzer.ir.types import FLOAT
from fuzzer.judge import Verdict, judge
from fuzzer.launch import Execution
from fuzzer.loading import load_cases, read_cases
from fuzzer.targets import DEFAULT_TARGET
from fuzzer.topk import codecs, patterns
from fuzzer.topk.accesses import Contiguous, Gather, Pointers, Scatter
from fuzzer.topk.catalogue import ELEMENTWISE, KERNELS, find_kernels, print_kernel
from fuzzer.topk.kernel import given
from fuzzer.triage.cause.known import Known
from tests.support import replacing, tampered


def on_few(kernel, setup, **more):
    return Examiner(setup, **more).trial(kernel, kernel.small(64, 0))


def test_the_files_are_what_the_builders_write():
    """After changing a builder, run `fuzz kernels --write kernels`."""
    assert sorted(path.stem for path in shipped.KERNELS.glob("*.ll")) == list(KERNELS)
    texts = {name: print_kernel(kernel, DEFAULT_TARGET) for name, kernel in KERNELS.items()}
    assert [
        name for name, text in texts.items() if (shipped.KERNELS / f"{name}.ll").read_text() != text
    ] == []


@pytest.mark.parametrize("kernel", ELEMENTWISE, ids=lambda each: each.name)
def test_each_file_passes_and_keeps_its_laws_and_no_output_is_unchecked(kernel, setup):
    (case,) = load_cases(shipped.KERNELS / f"{kernel.name}.ll").values()
    judgement = judge(case, setup)
    assert (judgement.verdict, judgement.unjudged) == (Verdict.PASS, 0)
    buffers = judgement.executions["O2"].buffers
    assert not list(kernel.check(case.launch, buffers))
    for name in judgement.expectation.written:
        assert list(kernel.check(case.launch, {**buffers, name: ~buffers[name]})), name


@pytest.mark.parametrize(
    ("name", "inputs"),
    [
        ("a-ordinal-f16-smallest-vector", 1 << 16),
        ("a-ordinal-i8-largest", 256),
        ("f-sglang", patterns.SAMPLE),
    ],
)
def test_full_launches_pass(name, inputs, setup):
    result = Examiner(setup).examine(KERNELS[name], seed=3)
    assert (result.verdict, result.counts["inputs_tried"]) == (Verdict.PASS, inputs + 32)


def test_narrow_types_run_on_every_pattern():
    narrow = [
        each for each in ELEMENTWISE if re.search(r"-(b?f16|i16|i8)\b", each.name) and each.name[0] != "c"
    ]
    assert len(narrow) == 16 + 4 + 2 + 4
    for kernel in narrow:
        (launch,), width = kernel.full(64, 5), 8 if "i8" in kernel.name else 16
        assert len(np.unique(given(launch)["x"].view(f"u{width // 8}"))) == 1 << width


@pytest.mark.parametrize("adds", [False, True])
def test_every_shape_at_identity_offsets_equals_the_contiguous_form(adds, setup):
    outputs = []
    for shape in (each(adds) for each in (Contiguous, Gather, Scatter, Pointers)):
        launch = shape.launch(shape.columns(patterns.few(FLOAT, 0, 256), identity=True))
        judgement = judge(shape.kernel().case(64, launch), setup)
        outputs += [each.buffers["out"].tobytes() for each in judgement.executions.values()]
    assert len(outputs) == 8 and len(set(outputs)) == 1


def test_names_are_whole_or_prefixes_or_globs():
    def names(*patterns):
        return [kernel.name for kernel in find_kernels(patterns)]

    assert names("a-ordinal-f32-largest") == ["a-ordinal-f32-largest"]
    assert len(names("a-ordinal")) == 24 and len(names()) == len(KERNELS)
    assert names("e-*-negf", "e-gather-n") == [
        f"e-{shape}-negf" for shape in ("contiguous", "gather", "pointers", "scatter")
    ]
    with pytest.raises(InputError, match="no kernel matches 'b-cod-f32'; the nearest are b-code-f32"):
        names("d-code", "b-cod-f32")


# --- Faults in a kernel. The compiler is right, so only the laws can tell. ---


def shifted_too_little(e, op, bits, count, shifted=codecs.shifted):
    return shifted(e, op, bits, count - (op == "shl"))


KERNEL_FAULTS = {
    "no NaN collapse": ("collapsed", codecs.bits_of, "ordinal"),
    "index not inverted": ("ordinal_key", codecs.pack, "key"),
    "wrong shift": ("shifted", shifted_too_little, "ordinal"),
    "no reload": ("is_sentinel", lambda e, value: e.compare("false", value, value), "round trip"),
}


@pytest.mark.parametrize("name", ["a-ordinal-f16-largest", "a-ordinal-bf16-smallest-vector"])
@pytest.mark.parametrize("fault", KERNEL_FAULTS)
def test_a_fault_in_a_kernel_breaks_a_law(fault, name, setup, monkeypatch):
    function, faulty, law = KERNEL_FAULTS[fault]
    monkeypatch.setattr(codecs, function, faulty)
    result = on_few(KERNELS[name], setup, fail_on=Verdict.MISCOMPILE)
    assert (result.verdict, result.fails) == (BROKEN, True)
    assert f"in the oracle's reference, {law}: element " in result.message
    assert any(each.startswith(f"at O2, {law}: ") for each in result.breaches)


def test_the_order_law_catches_a_fault_that_the_reference_shares():
    kernel = KERNELS["a-ordinal-f16-largest"]
    launch = kernel.small(64, 0)
    value, index = (given(launch)[name].copy() for name in ("value", "index"))
    index.view(np.uint64)[0] = np.arange(32)
    value.view(np.uint16)[0, :2] = 0x8000, 0x0000
    breaches = kernel.check(launch, {**given(launch), "value": value, "index": index})
    assert any(each.law == "order" and each.detail.startswith("element 1 ") for each in breaches)


# --- Faults in the assembly ---


def substituting(pattern, new, at=("O2",)):
    def edit(assembly, level):
        changed, count = re.subn(pattern, new, assembly) if level in at else (assembly, 1)
        assert count
        return changed

    return edit


ASSEMBLY_FAULTS = {
    "no NaN collapse": (substituting("0x7c01", "0x8000"), "ordinal"),
    "index not inverted": (substituting(r"v_not_b32_e32 (v\d+, v0)\n", r"v_mov_b32_e32 \1\n"), "key"),
    "wrong shift": (substituting(r"(v_lshlrev_b32_e32 v\d+), 16,", r"\1, 15,"), "ordinal"),
    "no reload": (substituting(r"global_load_ushort .*\n(\.LBB)", r"\1"), "round trip"),
}


@pytest.mark.parametrize("fault", ASSEMBLY_FAULTS)
def test_a_fault_in_the_assembly_is_a_miscompile_that_breaks_a_law(fault, setup):
    edit, law = ASSEMBLY_FAULTS[fault]
    faulty = tampered(setup, edit)
    result = on_few(KERNELS["a-ordinal-f16-smallest"], faulty)
    assert (result.verdict, result.fails) == (Verdict.MISCOMPILE, True)
    assert result.breaches[0].startswith(f"at O2, {law}: ")
    assert (
        result.as_json()["outputs"]["O0"] == result.as_json()["expected"] != result.as_json()["outputs"]["O2"]
    )
    (saved,) = read_cases(result.case).values()
    assert judge(saved, faulty).verdict is Verdict.MISCOMPILE


def test_a_known_miscompile_excuses_the_laws_that_it_breaks(setup, tmp_path):
    faulty = tampered(setup, replacing("0x80000000", "0x40000000"))
    kernel = KERNELS["e-contiguous-negf"]
    (tmp_path / "known.ll").write_text(on_few(kernel, faulty).case)
    result = on_few(kernel, faulty, known=Known([tmp_path]))
    assert (result.verdict, result.known, result.fails) == (Verdict.MISCOMPILE, True, False)
    assert result.breaches


# --- The exhaustive sweep ---

NANS = range(0x7FA00000, 0x7FA10000)


def swept(name, setup, chunk=NANS):
    kernel = KERNELS[name]
    return sweep.sweep_chunk(Examiner(setup), kernel, sweep.compile_once(kernel, setup), chunk)


def test_the_chunks_cover_every_pattern_once(setup):
    chunks = sweep.chunks(sweep.PATTERNS, setup)
    assert [each.start for each in chunks] + [2**32] == [0] + [each.stop for each in chunks]


@pytest.mark.parametrize("kernel", [each for each in ELEMENTWISE if each.sweep], ids=lambda each: each.name)
def test_a_chunk_holds_its_patterns_and_passes(kernel, setup):
    top = range(2**32 - 4096, 2**32)
    launch = kernel.sweep(np.array(top, np.uint64))
    assert given(launch)["x"].view(np.uint32).tolist() == [list(top)]
    result = swept(kernel.name, setup, top)
    assert (result.verdict, result.counts["swept"]) == (Verdict.PASS, 4096)


class Glitching:
    """A device that gets one pattern wrong, in launches of at least so many."""

    def __init__(self, device, pattern, least=0):
        self._device, self._pattern, self._least = device, pattern, least

    def __getattr__(self, name):
        return getattr(self._device, name)

    def run(self, code, kernel, target, launch):
        buffers = {
            name: each.copy() for name, each in self._device.run(code, kernel, target, launch).buffers.items()
        }
        x = buffers["x"].view(np.uint32)
        buffers["code"].view(np.uint32)[(x == self._pattern) & (x.size >= self._least)] ^= 1
        return Execution(buffers)


def test_the_sweep_finds_one_wrong_pattern_and_the_oracle_confirms_it(setup):
    faulty = replace(setup, device=Glitching(setup.device, 0x7FA0BEEF))
    assert Examiner(faulty).examine(KERNELS["b-code-f32"], 0).verdict is Verdict.PASS
    result = swept("b-code-f32", faulty)
    assert result.verdict is Verdict.MISCOMPILE and "0x7fa0beef" in result.breaches[0]


def test_a_wrong_pattern_that_the_oracle_never_sees_is_no_pass(setup):
    result = swept("b-code-f32", replace(setup, device=Glitching(setup.device, 0x7FA0BEEF, len(NANS))))
    assert (result.verdict, result.fails) == (BROKEN, True) and "0x7fa0beef" in result.message


def test_the_sweep_reports_levels_that_differ_within_the_laws(setup):
    negating = substituting(r"v_cvt_f16_f32_e32 (v\d+), (v\d+)", r"v_cvt_f16_f32_e64 \1, -\2")
    result = swept("f-sglang", tampered(setup, negating))
    assert (result.verdict, result.breaches) == (Verdict.DIVERGENCE, ())
    assert any("the sign of a NaN changes the code" in each for each in result.remarks)
