"""`check --exhaustive` tries each input once, or says that it did not."""

import json
import os
import re
import signal
import subprocess
import sys
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from fuzzer import Options, check
from fuzzer.checking import exhaustive
from fuzzer.checking.exhaustive import Exhaustive, exhausted
from fuzzer.judge import judge
from fuzzer.judge.run import judge_again
from fuzzer.loading import read_cases, space
from fuzzer.loading.columns import spaces_of
from fuzzer.oracle import interpret
from fuzzer.toolchains import find_levels
from fuzzer.workers import PoolPlan
from tests.support import tampered

EMULATOR = Options(device="emulator")


def function(parameters, *body):
    return f"define i32 @f({parameters}) {{\n" + "\n".join(body) + "\nret i32 %r\n}"


def kernel(parameters, *body, guard="icmp ult i32 %i, 100"):
    """`%at` is the lane's element of `%x`, and `%a` what that holds."""
    return f"""define amdgpu_kernel void @f(ptr addrspace(1) %out, ptr addrspace(1) %x{parameters}) {{
      %i = call i32 @llvm.amdgcn.workitem.id.x()
      %inside = {guard}
      br i1 %inside, label %work, label %end
    work:
      %at = getelementptr i8, ptr addrspace(1) %x, i32 %i
      %a = load i8, ptr addrspace(1) %at
      {os.linesep.join(body)}
      %to = getelementptr i32, ptr addrspace(1) %out, i32 %i
      store i32 %r, ptr addrspace(1) %to
      br label %end
    end:
      ret void
    }}"""


JOINED = (
    "%wide = zext i8 %a to i32",
    "%high = zext T %b to i32",
    "%up = shl i32 %high, 8",
    "%r = xor i32 %up, %wide",
)
"""Each input has a result of its own: the numbers from 0."""


def joined(type):
    return [line.replace("T", type) for line in JOINED]


def searched(text, setup, *arguments, seconds=np.inf):
    (case,) = read_cases(text, arguments).values()
    return exhausted(judge(case, setup), "f", EMULATOR, Exhaustive(PoolPlan(1), seconds))


@pytest.mark.parametrize(
    ("text", "arguments", "expected"),
    [
        (function("i8 %a, i5 %b", *joined("i5")), (), range(1 << 13)),
        (function("i8 %a, i16 %b, i64 %unused", *joined("i16")), ["b=1,2"], range(256, 768)),
        (function("i1 %a", "%r = zext i1 %a to i32"), (), range(2)),
        (
            function("<2 x i8> %v", "%h = bitcast <2 x i8> %v to i16", "%r = zext i16 %h to i32"),
            (),
            range(1 << 16),
        ),
        (kernel(", i8 %b", *joined("i8")), (), range(1 << 16)),
        (
            kernel(", ptr addrspace(1) %y", "%b = load i8, ptr addrspace(1) %y", *joined("i8")),
            (),
            range(1 << 16),
        ),
        (kernel(", i8 %b", *joined("i8"), guard="icmp ugt i32 %i, 200"), ["b=0,1"], range(512)),
    ],
    ids=["plain", "given", "one bit", "vector", "by value", "shared load", "last lanes"],
)
def test_the_chunks_hold_each_input_once(monkeypatch, text, arguments, expected):
    monkeypatch.setattr(space, "_CHUNK_LANES", 1 << 12)
    (case,), seen = read_cases(text, arguments).values(), Counter()
    for each in spaces_of(case, interpret(case.kernel, case.launch)):
        for inputs in map(each.chunk, range(each.chunks)):
            (store,) = interpret(case.kernel, each.launch(inputs)).stores
            lanes = store.lanes[each.counted_lanes(inputs)[store.lanes]]
            seen.update(store.node.value.bits[lanes].tolist())
    assert seen == Counter(expected)


@pytest.mark.parametrize("form", ["plain", "kernel"])
def test_undefined_inputs_are_tried_and_not_judged(form):
    body = "%q = sdiv i8 %a, %b", "%r = sext i8 %q to i32"
    text = function("i8 %a, i8 %b", *body) if form == "plain" else kernel(", i8 %b", *body)
    (result,) = check(text, EMULATOR, exhaustive=True)
    found = result.as_json(with_words=False)
    assert (found["verdict"], found["exhaustive"]) == ("pass", True)
    assert (found["inputs_tried"], found["judged"]) == (65536, 65536 - 257)
    assert "on 257 the behaviour is undefined" in " ".join(found["notes"])


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (function("i32 %a, i1 %b", "%r = select i1 %b, i32 %a, i32 7"), "(%a, %b) have 33 bits"),
        (kernel("", "%w = zext i8 %a to i32", "%r = add i32 %w, %i"), "depends on its position"),
        (
            kernel("", "%w = zext i8 %a to i32", "%r = call i32 @llvm.amdgcn.readfirstlane(i32 %w)"),
            "lanes cooperate",
        ),
        (
            kernel(
                "",
                "%next = getelementptr i8, ptr addrspace(1) %at, i32 1",
                "%b = load i8, ptr addrspace(1) %next",
                *joined("i8"),
            ),
            "overlap",
        ),
    ],
    ids=["wide", "position", "cooperation", "stencil"],
)
def test_what_cannot_be_searched_does_not_pass(setup, text, reason):
    result, coverage = searched(text, setup)
    assert (result.verdict, coverage) == ("unsupported", None)
    assert reason in result.message


NEEDLE = function("i18 %a", "%w = zext i18 %a to i32", "%c = icmp eq i32 %w, 77777", "%r = zext i1 %c to i32")


def with_a_needle(setup, value):
    """The comparison is also true of another value."""
    compare = re.compile(r"v_cmp_eq_u32_e32 vcc, \w+, (v\d+)")
    added = rf"\g<0>\ns_mov_b64 s[0:1], vcc\nv_cmp_eq_u32_e32 vcc, {value}, \1\ns_or_b64 vcc, vcc, s[0:1]"
    return tampered(
        setup, lambda assembly, level: compare.sub(added, assembly) if level == "O2" else assembly
    )


def test_one_wrong_input_is_found_and_ends_the_search(setup):
    result, coverage = searched(NEEDLE, with_a_needle(setup, 0x1A2B3))
    assert (result.verdict, result.symptoms[0].levels) == ("miscompile", ("O2",))
    assert "1a2b3" in str(result.inputs_of(result.symptoms[0].spot))
    assert result.judged == coverage.tried == 2 << 16 < coverage.total


def test_a_divergence_does_not_end_the_search(setup):
    text = """define { float, i1 } @f(i18 %a) {
      %bits = trunc i18 %a to i16
      %half = bitcast i16 %bits to half
      %wide = fpext half %half to float
      %factor = uitofp i18 %a to float
      %product = fmul float %wide, %factor
      %negated = fsub float -0.0, %product
      %first = insertvalue { float, i1 } poison, float %negated, 0
      %equal = icmp eq i18 %a, 77777
      %both = insertvalue { float, i1 } %first, i1 %equal, 1
      ret { float, i1 } %both
    }"""
    result, coverage = searched(text, setup)
    assert (result.verdict, result.judged, coverage.tried) == ("divergence", 2 << 18, 1 << 18)
    result, coverage = searched(text, with_a_needle(setup, 0x3A2B3))
    assert (result.verdict, coverage.tried) == ("miscompile", 1 << 18)


def test_a_search_that_runs_out_of_time_is_incomplete(setup, monkeypatch):
    monkeypatch.setattr(exhaustive, "_STRETCH", 1)
    result, coverage = searched(NEEDLE, setup, seconds=0)
    assert (result.verdict, coverage.tried) == ("unsupported", 1 << 16)
    assert "incomplete" in result.message


def test_nothing_is_compiled_for_a_chunk(setup):
    compiled = []
    counting = tampered(setup, lambda assembly, level: compiled.append(level) or assembly)
    result, coverage = searched(NEEDLE, counting)
    assert (result.verdict, coverage.tried, compiled) == ("pass", 1 << 18, ["O0", "O2"])


def test_levels_with_the_same_code_run_once_and_are_judged_as_ever(setup):
    (case,) = read_cases(NEEDLE, ["a=1,2,77777"]).values()
    first = judge(case, replace(with_a_needle(setup, 2), levels=find_levels(("O0", "O1", "O2", "O3"))))
    again = judge_again(first, case.launch)
    assert again.executions["O1"] is again.executions["O3"]
    assert [(each.levels, each.message) for each in again.symptoms] == [(("O2",), first.message)]
    assert all(again.words(level) == first.words(level) for level in first.executions)


def test_workers_share_one_function(monkeypatch):
    monkeypatch.setattr(exhaustive, "_STRETCH", 1)
    (result,) = check(NEEDLE, replace(EMULATOR, levels=("O2",)), exhaustive=True, jobs=2)
    assert (result.verdict, result.exhaustive, result.judgement.judged) == ("pass", True, 1 << 18)


def test_the_command_keeps_progress_out_of_its_json(fuzz, tmp_path):
    (tmp_path / "f.ll").write_text(NEEDLE)
    done = fuzz("check", "f.ll", "--exhaustive", "--json", "--device=emulator", cwd=tmp_path)
    assert (done.returncode, json.loads(done.stdout)["inputs_tried"]) == (0, 1 << 18)
    assert "f.ll @f: 0 of 262,144 inputs" in done.stderr
    (tmp_path / "fuzz.toml").write_text("exhaustive = true")  # as it was written for `fuzz kernels`
    assert not json.loads(fuzz("check", "f.ll", "--json", cwd=tmp_path).stdout)["exhaustive"]


def test_an_interrupted_search_says_how_far_it_got(tmp_path):
    (tmp_path / "f.ll").write_text(function("i32 %a", "%r = mul i32 %a, 3"))
    command = [sys.executable, "-m", "fuzzer", "check", tmp_path / "f.ll", "--exhaustive", "--jobs=1"]
    with subprocess.Popen(command, text=True, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert re.search(r"@f is incomplete, at [\d,]+ of 4,294,967,296 inputs", process.stderr.read())
        assert (process.wait(), process.stdout.read()) == (130, "")
