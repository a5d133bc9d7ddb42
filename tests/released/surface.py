"""What a program can rely on, as JSON. To record a release, run this from a checkout of it:

PYTHONPATH=$PWD python PATH/surface.py PATH/COMMIT
"""

import dataclasses
import enum
import inspect
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import click

import fuzzer
from fuzzer import api, cli, shipped

FILES = {
    "pass.ll": "; RUN-ARG: a = 3\n; RUN-ARG: b = 5\n"
    "define i32 @f(i32 %a, i32 %b) {\n  %c = mul i32 %a, %b\n  ret i32 %c\n}\n",
    "undefined.ll": "; RUN-ARG: a = 0\ndefine i32 @f(i32 %a) {\n  %c = udiv i32 1, %a\n  ret i32 %c\n}\n",
    "unsupported.ll": "; RUN-ARG: a = -3\ndefine float @f(float %a) {\n"
    "  %c = call float @llvm.pow.f32(float %a, float %a)\n  ret float %c\n}\n",
    "divergence.ll": "; RUN-ARG: x = nan\n; RUN-ARG: y = 2\ndefine float @f(float %x, float %y) {\n"
    "  %p = fmul float %x, %y\n  %n = fsub float -0.0, %p\n  ret float %n\n}\n",
    "miscompile.ll": "; RUN-ARG: x = 1.5\ndefine i1 @f(float %x) {\n"
    "  %c = fptoui float %x to i1\n  ret i1 %c\n}\n",
    "bad.ll": "define i32 @f() {\n  ret i32 %nothing\n}\n",
}
EMULATED = "--device emulator --json"
SAME = f"regress --old llvmlite --new llvmlite {EMULATED}"
CAMPAIGN = f"run --cases 2 --seed 5 --jobs 1 --corpus corpus --out campaign {EMULATED}"
COMMANDS = (
    *(f"check {name} {EMULATED}" for name in FILES),
    f"check absent.ll {EMULATED}",
    f"check divergence.ll --fail-on miscompile {EMULATED}",
    f"check miscompile.ll --known corpus {EMULATED}",
    "check pass.ll --target gfx1",
    f"reduce miscompile.ll {EMULATED}",
    f"reduce pass.ll {EMULATED}",
    f"{SAME} pass.ll miscompile.ll",
    f"{SAME} bad.ll",
    f"kernels e-contiguous-negf {EMULATED}",
    "run",
    f"{CAMPAIGN} --fail-on divergence",
    "report absent",
)
_EXACT = ("verdict", "kind", "status", "known", "bad_input", "emulated", "expected", "format", "id")
"""The fields whose values are pinned. Of the others only the type is."""


def options():
    def described(param):
        default = param.default if isinstance(param.default, str | int | float | bool) else None
        facts = {
            "several": param.multiple or param.nargs != 1,
            "required": param.required,
            "default": default,
        }
        if isinstance(param, click.Option):
            facts["is_flag"] = param.is_flag
        return facts | {"choices": dict.fromkeys(map(str, getattr(param.type, "choices", ())), True)}

    return {
        name: {
            flag if isinstance(param, click.Option) else "argument": described(param)
            for param in command.params
            for flag in param.opts
        }
        for name, command in cli.fuzz.commands.items()
    }


def _parameters(function):
    found = {}
    for position, each in enumerate(inspect.signature(function).parameters.values()):
        facts = {} if each.kind is each.KEYWORD_ONLY else {"position": position}
        if each.default is not each.empty:
            is_plain = isinstance(each.default, str | int | float | tuple | None)
            facts["default"] = str(each.default) if is_plain else "some"
        found[each.name] = facts
    return found


def _described(thing):
    if not isinstance(thing, type):
        return {"parameters": _parameters(thing)}
    if issubclass(thing, enum.Enum):
        return {"values": {each.name: each.value for each in thing}}
    own = [each for each in thing.__mro__ if each.__module__.startswith("fuzzer")]
    names = {name for each in own for name in vars(each)}
    names |= {each.name for each in dataclasses.fields(thing)} if dataclasses.is_dataclass(thing) else set()
    public = sorted(name for name in names if not name.startswith("_"))
    return {"parameters": _parameters(thing), "attributes": dict.fromkeys(public, True)}


def python_api():
    return {
        module.__name__: {name: _described(getattr(module, name)) for name in module.__all__}
        for module in (fuzzer, api)
    }


def ledger_ids():
    records = (json.loads(each.read_text()) for each in sorted(shipped.REPRODUCERS.glob("*/finding.json")))
    return {name: True for record in records for name in (record["id"], *record.get("also", ()))}


def shape(value, name=""):
    if name in _EXACT:
        return value
    if name in ("coverage", "hits", "cells") and isinstance(value, dict):
        return "dict"  # its keys are data
    if isinstance(value, dict):
        return {key: shape(each, key) for key, each in value.items()}
    if isinstance(value, list):
        return {"first": shape(value[0])} if value else {}
    return "number" if type(value) in (int, float) else type(value).__name__


def outcome(command, folder):
    (folder / "corpus").mkdir(exist_ok=True)
    for name, text in FILES.items():
        (folder / name).write_text(text)
    for name in ("miscompile.ll", "divergence.ll"):
        shutil.copy(folder / name, folder / "corpus")
    done = subprocess.run(
        [sys.executable, "-m", "fuzzer", *command.split()], cwd=folder, capture_output=True, text=True
    )
    return {"status": done.returncode, "json": shape([json.loads(each) for each in done.stdout.splitlines()])}


def lost(released, now, path=""):
    """The places at which `now` lacks or changes something. It may add anything."""
    if not isinstance(released, dict) or not isinstance(now, dict):
        return [] if released == now else [f"{path}: {released!r} is now {now!r}"]
    gone = [f"{path}/{key} is gone" for key in released if key not in now]
    return gone + [
        line for key in released if key in now for line in lost(released[key], now[key], f"{path}/{key}")
    ]


def _by_lines(surface):
    """JSON with a line for each command, module and id."""

    def lines(part):
        return ",\n".join(f" {json.dumps(key)}: {json.dumps(value)}" for key, value in part.items())

    return "{" + ",\n".join(f'"{name}": {{\n{lines(part)}\n}}' for name, part in surface.items()) + "}\n"


def record(destination):
    with tempfile.TemporaryDirectory() as scratch:
        commands = {each: outcome(each, Path(scratch)) for each in COMMANDS}
        unstored = shutil.ignore_patterns(".lock", "report.html")
        shutil.copytree(Path(scratch, "campaign"), destination / "campaign", ignore=unstored)
    surface = {"options": options(), "api": python_api(), "ids": ledger_ids(), "commands": commands}
    (destination / "surface.json").write_text(_by_lines(surface))


if __name__ == "__main__":
    record(Path(sys.argv[1]))
