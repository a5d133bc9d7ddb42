"""The search in random cases. Tasks run in this process, and the clock counts them."""

import json
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from fuzzer import api
from fuzzer.campaign import agenda
from fuzzer.campaign.folder import Folder
from fuzzer.compare import referee
from fuzzer.generate import generate
from fuzzer.loading import read_cases
from fuzzer.workers.survey import release
from tests.compare.planted import TWO_STORES, both, flip_nan
from tests.support import replacing

TASK_SECONDS = 1000
old_bug = replacing("v_mul_f32", "v_min_f32")
new_bug = both(replacing("v_sub_f32", "v_add_f32", ("O2",)), replacing("v_subrev_f32", "v_add_f32", ("O2",)))

# Both stores are wrong on the new toolchain. The first, and a part of the second, were wrong before.
TANGLED = """; RUN-ARG: x = 0.5
; RUN-ARG: y = 3.0
; RUN-ARG: z = 1.25
define amdgpu_kernel void @k(ptr addrspace(1) %a, ptr addrspace(1) %b, float %x, float %y, float %z) {
  %product = fmul float %x, %y
  store float %product, ptr addrspace(1) %a
  %hidden = call float @llvm.maxnum.f32(float %product, float %y)
  %difference = fsub float %hidden, %z
  store float %difference, ptr addrspace(1) %b
  ret void
}
"""


@pytest.fixture
def search(plant, inline, monkeypatch, tmp_path):
    def tick(name, _):
        inline.now += TASK_SECONDS

    inline.before = tick
    monkeypatch.setattr(agenda, "_BATCH", 1)
    monkeypatch.setattr(agenda, "OVERTIME_SECONDS", 0)

    def run(old, new, tasks, text=None, **fields):
        plant(old=old, new=new)
        release()
        source = (lambda *_, **__: read_cases(text)["k"]) if text else partial(generate, expressions=4)
        monkeypatch.setattr(referee, "generate", source)
        (stored := tmp_path / "stored.ll").write_text("define i32 @f(i32 %x) {\nret i32 %x\n}")
        options, seconds = api.Options(device="emulator"), tasks * TASK_SECONDS
        return api.regress(
            api.Bump("old", "new", (stored,), options, seconds=seconds, out=tmp_path, **fields)
        )

    return run


def replayed(file):
    return api.regress(api.Bump("old", "new", (Path(file),), api.Options(device="emulator"))).entries[0]


def test_a_bug_gets_one_reproducer_which_is_right_on_the_old_toolchain(search, tmp_path):
    comparison = search(old_bug, both(old_bug, new_bug), 4, TANGLED)
    (entry,) = comparison.as_json()["regressed"]
    assert (comparison.status, entry["hits"], comparison.fresh.unreduced) == (1, 3, 0)
    (folder,) = (tmp_path / "reproducers").iterdir()
    assert entry["file"] == str(folder / "reduced.ll")
    again = replayed(entry["file"])
    assert (again.old, again.new) == ("pass", "miscompile")
    assert "fsub" in (folder / "reduced.ll").read_text()
    assert json.loads((folder / "finding.json").read_text())["regressed_from"]["version"] == "old 1.0"


def test_known_excuses_a_reduced_regression(search, tmp_path):
    assert search(None, new_bug, 2, TANGLED).status == 1
    known = (tmp_path / "reproducers").rename(tmp_path / "accepted")
    comparison = search(None, new_bug, 3, TANGLED, known=(known,))
    assert (comparison.status, [entry["known"] for entry in comparison.as_json()["regressed"]]) == (0, [True])


def test_a_regression_that_there_was_no_time_to_reduce_still_fails(search):
    comparison = search(None, new_bug, 1, TANGLED)
    (entry,) = comparison.as_json()["regressed"]
    assert (comparison.status, comparison.fresh.unreduced) == (1, 1)
    assert replayed(entry["file"]).outcome == "regressed"


def test_a_bug_on_both_sides_is_no_regression(search):
    bug = replacing("v_add_f32", "v_min_f32")
    comparison = search(bug, bug, 12)
    assert comparison.fresh.outcomes["still_failing"]
    assert (comparison.status, comparison.fresh.cases) == (0, 12)


def test_changed_bits_gate_and_only_a_few_cases_are_kept(search, tmp_path):
    comparison = search(None, flip_nan(), 7, TWO_STORES, fail_on=api.Gate.CHANGED)
    assert (comparison.status, comparison.fresh.changed, len(comparison.changed)) == (1, 7, 5)
    assert len(list(tmp_path.glob("cases/*.ll"))) == 5


def dies_on_a_subtraction(assembly, level):
    if "v_sub" in assembly:
        raise KeyError("v_sub")
    return assembly


@pytest.mark.parametrize(
    ("trouble", "message"),
    [
        (replacing("v_sub_f32", "v_from_the_future"), "only the old toolchain"),
        (dies_on_a_subtraction, "internal error"),
    ],
)
def test_a_fresh_case_that_cannot_be_judged_is_an_error(search, trouble, message):
    comparison = search(None, trouble, 1, TANGLED)
    assert comparison.status == 2
    assert message in comparison.errors[0]


def test_a_killed_search_loses_no_regression(search, inline, tmp_path):
    def killed_while_reducing(name, _):
        if name == "triage":
            raise SystemExit

    tick, inline.before = inline.before, killed_while_reducing
    with pytest.raises(SystemExit):
        search(None, new_bug, 9, TANGLED)
    inline.before = tick
    comparison = search(None, new_bug, 3, TWO_STORES)
    (entry,) = comparison.as_json()["regressed"]
    assert "fsub" in Path(entry["file"]).read_text() and not list(tmp_path.glob("pending/*"))


def test_one_search_at_a_time_has_the_folder(search, tmp_path):
    with closing(Folder(tmp_path, print)), pytest.raises(api.InputError, match="another run is using"):
        search(None, None, 1)


def test_a_folder_holds_nothing_against_the_next_bump(search, tmp_path):
    assert search(None, new_bug, 3, TANGLED).status == 1
    assert search(None, new_bug, 3, TANGLED).status == 1
    assert search(None, None, 3, TANGLED).status == 0
    assert not (tmp_path / "summary.json").exists()


@pytest.mark.parametrize(("gate", "status"), [("divergence", 1), ("miscompile", 0)])
def test_a_new_divergence_is_listed_even_if_it_is_not_reduced(search, gate, status):
    comparison = search(None, flip_nan(("O2",)), 1, TWO_STORES, fail_on=api.Gate(gate))
    (entry,) = comparison.as_json()["regressed"]
    assert (comparison.status, entry["regression"], comparison.fresh.unreduced) == (status, "divergence", 1)
    assert replayed(entry["file"]).regression == "divergence"
