import json
import re
import shutil
from dataclasses import replace
from types import SimpleNamespace

import pytest

from fuzzer.devices import emulator
from fuzzer.doctor import compare
from fuzzer.doctor.capture import capture, probes_for, registers, results
from fuzzer.doctor.probes import PROBES
from fuzzer.errors import DeviceFault
from fuzzer.judge import Bench, Options
from fuzzer.targets import TARGETS

FP8 = ("fp8-nan", "fp8-infinity", "stochastic-rounding", "small-constant")


def rules_used(probe, target):
    """Those too that are settled for the target."""
    target = replace(target, refuted_rules=frozenset(emulator.RULES))
    columns = {name: [registers(row)[name] for row in probe.rows] for name in registers(probe.rows[0])}
    return emulator.run_sequence(
        probe.instruction, target, columns, results(probe), probe.mode, pointer=probe.pointer
    ).unverified


def test_every_rule_has_a_probe_and_every_probe_depends_on_its_rule():
    depending = [(t, p) for t in TARGETS.values() for p in probes_for(t) if p.rule in rules_used(p, t)]
    idle = [probe for probe in PROBES if not any((t, probe.on(t)) in depending for t in TARGETS.values())]
    assert [probe.instruction for probe in idle] == []
    assert {probe.rule for probe in PROBES} == set(emulator.RULES) - {"library"}


def test_a_target_skips_only_the_instructions_that_it_lacks():
    kept = probes_for(target := TARGETS["gfx950"])
    skipped = [probe for probe in PROBES if probe.on(target) not in kept and probe.rule != "scalar-float"]
    lacked = "v_mad_f32|v_permlanex16_b32|v_wmma|global_atomic_m.._f32"
    assert [probe.instruction for probe in skipped if not re.search(lacked, probe.instruction)] == []


@pytest.mark.parametrize(
    ("target", "lacks"),
    [
        ("gfx1100", {"scalar-float", "minimum-nan", *FP8}),
        ("gfx1151", {"minimum-nan", *FP8}),
        ("gfx1201", set()),
    ],
)
def test_rdna_is_probed_on_every_rule_whose_instructions_it_has(target, lacks):
    cdna = {"packed-f32-nan", "bf16-convert", "packed-f16-convert", "mad-denormal"}
    cdna |= {"dpp-broadcast", "mix-directed", "packed-constant", "scaled-convert", "library"}
    assert set(emulator.RULES) - {probe.rule for probe in probes_for(TARGETS[target])} == cdna | lacks


@pytest.mark.skipif(not shutil.which("llc-22"), reason="no llvm-22")
@pytest.mark.parametrize("target", ["gfx90a", "gfx942", "gfx1100", "gfx1151"])
def test_the_probes_assemble_and_their_kernel_records_what_each_computes(target):
    with Bench(Options(target, "llvm-22", "emulator")) as bench:
        setup = bench.setup()
        captured = capture(
            replace(
                setup, device=SimpleNamespace(needs_object_code=True, description="", run=setup.device.run)
            )
        )
    agreement = compare(captured.vectors)
    assert not captured.failures
    assert (agreement.matched, agreement.inexact) == (sum(len(p.rows) for p in probes_for(setup.target)), 0)


@pytest.mark.skipif(not shutil.which("llc-22"), reason="no llvm-22")
def test_a_probe_that_faults_costs_only_its_own_results(monkeypatch):
    def run(code, *rest):
        if "v_sub_f32" in code.assembly:
            raise DeviceFault("planted")
        return setup.device.run(code, *rest)

    chosen = [p for p in PROBES if p.rule == "sub-nan-sign"]
    monkeypatch.setattr("fuzzer.doctor.capture.probes_for", lambda _: chosen)
    with Bench(Options("gfx950", "llvm-22", "emulator")) as bench:
        setup = bench.setup()
        captured = capture(
            replace(setup, device=SimpleNamespace(needs_object_code=False, description="", run=run))
        )
    assert captured.failures == {"sub-nan-sign: planted": 1}
    assert len({vector.instruction for vector in captured.vectors}) == len(chosen) - 1


def test_a_simulator_is_probed_and_its_results_are_not_saved(hip, fuzz, tmp_path):
    # This GPU keeps the sign of a NaN that it subtracts.
    hip.set(misreads=["v_sub_f16_e32 v6, v0, v1", "v_add_f16_e32 v6, v0, v1"])
    result = fuzz("doctor", "--json", cwd=tmp_path)
    report = json.loads(result.stdout)
    assert result.returncode == 1
    assert report["gpus"][0] == {
        "name": "hip 0",
        "usable": True,
        "detail": "Stand-in GPU (gfx950:sramecc+:xnack-), target gfx950, HIP 7.15, simulated "
        "(the runtime uses no GPU driver)",
    }
    probes = report["probes"]
    assert (probes["mismatched"], probes["unsupported"], probes["failures"]) == (4, 0, {})
    assert {rule for each in probes["mismatches"] for rule in each["rules"]} == {"sub-nan-sign"}
    assert (probes["simulated"], probes["saved"], list(tmp_path.iterdir())) == (True, None, [])


def test_an_rdna_gpu_is_probed(hip, fuzz, tmp_path):
    hip.set(architectures=["gfx1201"])
    probes = json.loads(fuzz("doctor", "--json", cwd=tmp_path).stdout)["probes"]
    count = sum(len(probe.rows) for probe in probes_for(TARGETS["gfx1201"]))
    assert (probes["matched"], probes["failures"]) == (count, {})
