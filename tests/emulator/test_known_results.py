"""Results known from outside: hardware captures, and compiler bugs traced by reading assembly."""

import json
import re

from fuzzer.devices import emulator
from fuzzer.launch import Launch
from fuzzer.targets import TARGETS
from tests.emulator.harness import GFX950, argument, compiled, words


def captures(shared, target):
    document = json.loads((shared / "reference/hardware-vectors.json").read_text())
    rows = next(value for value in document.values() if isinstance(value, list))
    return [row for row in rows if row["target"] == target and "dot" not in row["instruction"]]


def differences(row, instruction, mask=0xFFFFFFFF):
    inputs = {name: int(bits, 16) for name, bits in row["inputs"].items()}
    outcome = emulator.run_sequence(instruction, GFX950, inputs, row["outputs"], int(row["mode"]["raw"], 16))
    mask &= int(row.get("output_mask", "0xffffffff"), 16)
    return [
        (instruction, row["inputs"], hex(outcome.registers[name][0]), bits)
        for name, bits in row["outputs"].items()
        if (int(outcome.registers[name][0]) ^ int(bits, 16)) & mask
    ]


def test_gfx950_captures(shared):
    rows = captures(shared, "gfx950")
    assert len(rows) >= 11
    assert [wrong for row in rows for wrong in differences(row, row["instruction"])] == []


def test_gfx1100_captures_of_the_rules_that_carry_over(shared):
    rows = [row for row in captures(shared, "gfx1100") if "cndmask_b16" not in row["instruction"]]
    assert len(rows) > 50
    wrong = []
    for row in rows:
        # CDNA has no dual issue, names no register halves, and treats the other half differently.
        text = row["instruction"].replace("v_dual_", "v_").replace(" :: ", "\n")
        wrong += differences(row, text.replace(".l", ""), 0xFFFF if "v6.l" in text else 0xFFFFFFFF)
    assert wrong == []


def test_known_compiler_bugs_give_the_expected_words(shared):
    wrong, compared = [], 0
    for name, case in json.loads((shared / "cases/expected.json").read_text()).items():
        ir = (shared / "cases" / name).read_text()
        if not (directive := re.search("RUN-INPUTS: (.*)", ir)):
            continue
        inputs = [int(word, 0) for word in directive[1].split(",")]
        count = argument("n", len(inputs), is_buffer=False)
        arguments = argument("in", inputs), argument("out", [0] * len(inputs)), count
        launch = Launch(1, 1 if "RUN-LAUNCH: 1 1" in ir else 256, arguments)
        for key, result in case["results"].items():
            toolchain, target = key.split("/")
            for level in (0, 2) if toolchain == "llvmlite" else ():
                execution = emulator.run(compiled(ir, TARGETS[target], level), "k", TARGETS[target], launch)
                expected = [int(word, 16) for word in result[f"O{level}"]]
                compared += 1
                if words(execution)[0, : len(expected)].tolist() != expected:
                    wrong.append((name, target, level, words(execution)[0].tolist(), expected))
    assert compared >= 60
    assert wrong == []
