"""Whatever the text, the readers of IR and of assembly raise only our own errors.

`NANFUZZ_SEARCH=100` makes each search a hundred times as long.
"""

import os
import re
from contextlib import suppress
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fuzzer import limits, shipped
from fuzzer.devices import emulator
from fuzzer.devices.emulator import listing, machine
from fuzzer.errors import FuzzError, InputError
from fuzzer.loading import read_cases
from fuzzer.targets import DEFAULT_TARGET

SEARCH = settings(max_examples=250 * int(os.environ.get("NANFUZZ_SEARCH", "1")))
FILES = sorted([*shipped.CORPUS.glob("*.ll"), *shipped.REPRODUCERS.glob("*/reduced.ll")])
SMALL = [text for path in FILES if len(text := path.read_text()) < 2500]
STRANGERS = [
    *("", "\n", "-1", "0", "1", "64", "4096", "0x", "9" * 10, "9" * 19, "9" * 5000, "1e999", "nan"),
    *("\u00b2", "\u0663", "\ud800", "\r", "\\", *"\"'%@#!*,:;=|-+()[]{}<>."),
]
DIRECTIVES = ["ARG", "INPUTS", "LAUNCH", "LDS", "POINTERS", "UNORDERED", "REPEAT", "TOOLCHAIN", "LEVELS"]
KERNEL = """define amdgpu_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out, i32 %n) {
  %x = load i32, ptr addrspace(1) %in
  store i32 %x, ptr addrspace(1) %out
  ret void
}"""


def tokens(text):
    """They join to give the text again."""
    return re.findall(r"[%@]?[\w.]+|\s+|.", text)


def vocabulary(texts):
    return st.sampled_from(sorted({token for text in texts for token in tokens(text)}))


def mutated(text, words, rng):
    """With a few tokens replaced, inserted or deleted, or lines copied, deleted or cut off."""
    for word in words:
        pieces = tokens(text) if (by_token := rng.random() < 0.85) else text.splitlines(keepends=True)
        places = [index for index, piece in enumerate(pieces) if piece.strip()] or [0]
        at = rng.choice(places)
        if by_token:
            pieces[at : at + (rng.random() < 0.75)] = [word]
        else:
            pieces[at : at + rng.choice((0, 1, 1, len(pieces)))] = rng.choices(pieces, k=rng.randint(0, 1))
        text = "".join(pieces) or "\n"
    return text


def edits(words):
    return st.lists(words | st.sampled_from(STRANGERS), min_size=1, max_size=3)


IR_WORDS, RANDOM = vocabulary(SMALL), st.randoms(use_true_random=True)


@mock.patch.object(limits, "STEPS", 200)  # an edit can close a loop
def read(text):
    with suppress(InputError):
        read_cases(text)


@SEARCH
@given(st.text() | st.lists(IR_WORDS).map(" ".join), st.sampled_from(["{}", "define void @f() {{\n{}\n}}"]))
def test_arbitrary_ir(text, frame):
    read(frame.format(text))


DIRECTIVE_WORDS = st.sampled_from([*STRANGERS, *("in", "out", "n", " = ", " -> ", " ", "2", "half", "i64")])
DIRECTIVE_LINES = st.builds(
    "; RUN-{}: {}{}\n".format,
    st.sampled_from(DIRECTIVES),
    st.sampled_from(["", "in = ", "out = ", "n = ", "in -> "]),
    st.lists(DIRECTIVE_WORDS, max_size=5).map("".join) | st.text(),
)


@SEARCH
@given(st.lists(DIRECTIVE_LINES, min_size=1, max_size=3))
def test_arbitrary_directives(lines):
    read("".join(lines) + KERNEL)


@SEARCH
@given(st.sampled_from(SMALL), edits(IR_WORDS), RANDOM)
def test_mutated_case_files(text, words, rng):
    read(mutated(text, words, rng))


@pytest.fixture(scope="module")
def compiled(judged):
    """Real assembly without its comments, each with its case, and the words that it is made of."""
    found = []
    for judgement in map(judged, [text for text in SMALL if "RUN-LAUNCH: 1 1\n" in text][::3]):
        for level in judgement.executions:
            found.append((re.sub(r"\s*;.*", "", judgement.compiled[level].assembly), judgement.case))
    assert len(found) > 10
    return found, vocabulary(text for text, _ in found)


@SEARCH
@given(st.data())
def test_arbitrary_assembly(compiled, data):
    line = st.text() | st.lists(compiled[1] | st.sampled_from(STRANGERS)).map(" ".join)
    with suppress(FuzzError):
        listing.parse("\n".join(data.draw(st.lists(line, max_size=4))))


@SEARCH
@given(st.data(), RANDOM)
def test_mutated_assembly(compiled, data, rng):
    """Instructions are read as they are reached, so this runs them. Most edits are to the code."""
    assembly, case = data.draw(st.sampled_from(compiled[0]))
    parts = list(assembly.partition("s_endpgm"))
    index = rng.choice((0, 0, 2))
    parts[index] = mutated(parts[index], data.draw(edits(compiled[1])), rng)
    with suppress(FuzzError), mock.patch.object(machine, "VISIT_LIMIT", 100):
        emulator.run("".join(parts), case.kernel.name, DEFAULT_TARGET, case.launch)
