"""`fuzz.toml`, as far as the plan that `fuzz run` makes of it."""

import signal
from pathlib import Path

import pytest

from fuzzer import api
from fuzzer.cli import fuzz as command
from fuzzer.errors import InputError

NIGHTLY = """target = ["gfx950", "gfx942"]
toolchain = ["llvm-22", "triton:env/bin/python", "build"]
levels = ["O0", "O3"]
seed = 1

[run]
seed = 7
budget = "1h30m"
out = "night"
no-corpus = true
gpus = [3]
"""


class Planned(Exception):
    pass


@pytest.fixture
def plan_of(tmp_path, monkeypatch):
    def stop(plan, *_):
        raise Planned(plan)

    def plan_of(text, *flags, file="fuzz.toml"):
        (tmp_path / file).write_bytes(text.encode())
        with pytest.raises(Planned) as caught:
            command(["run", *flags], standalone_mode=False)
        return caught.value.args[0]

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(api, "run_campaign", stop)
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    return plan_of


@pytest.mark.parametrize(
    "text", [NIGHTLY, "\ufeff" + NIGHTLY.replace("\n", "\r\n")], ids=["plain", "windows"]
)
def test_options_come_from_the_file_and_paths_from_its_folder(plan_of, tmp_path, text):
    (tmp_path / "ci" / "build").mkdir(parents=True)
    plan = plan_of(text, "--config", "ci/night.toml", file="ci/night.toml")
    assert (plan.seed, plan.seconds, plan.out, plan.corpus) == (7, 5400, Path("ci/night"), None)
    assert (plan.targets, plan.options.levels, plan.gpus) == (("gfx950", "gfx942"), ("O0", "O3"), (3,))
    assert plan.toolchains == ("llvm-22", f"triton:{tmp_path}/ci/env/bin/python", f"{tmp_path}/ci/build")


def test_flags_win(plan_of):
    plan = plan_of(NIGHTLY, "--seed", "2", "--target", "gfx90a", "--corpus", "mine", "--gpu", "1")
    assert (plan.seed, plan.targets, plan.corpus) == (2, ("gfx90a",), Path("mine"))
    assert (plan.gpus, plan.options.gpu, plan.seconds) == ((), 1, 5400)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("budjet = 5", "'budjet' is no option; did you mean 'budget'"),
        ("[runs]", "'runs' is no command"),
        ("[check]\ncases = 1", "'cases' is no option of `fuzz check`"),
        ("jobs = 1.5", "jobs must be a whole number"),
        ("jobs = true", "jobs must be a whole number"),
        ("jobs = 0", "jobs: 0 is not in the range"),
        ("no-corpus = 'no'", "no-corpus must be true or false"),
        ("budget = 'soon'", "budget: 'soon' is not a length of time"),
        ("target = [950]", "target must be a string"),
        ("budget = 8h", "line 1"),
    ],
)
def test_mistakes_name_the_file_and_the_key(plan_of, text, message):
    with pytest.raises(InputError, match=f"^fuzz.toml: .*{message}"):
        plan_of(text)


def test_a_command_with_one_target_needs_a_flag_beside_a_list(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("fuzz.toml").write_text('target = ["gfx950", "gfx942"]\nseed = 3\nbudget = 60')
    with pytest.raises(InputError, match="takes one target"):
        command(["generate"], standalone_mode=False)
    command(["generate", "--target", "gfx90a"], standalone_mode=False)
    assert "--seed 3 --target gfx90a" in capsys.readouterr().out
