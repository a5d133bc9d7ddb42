"""The public Python API, and the examples of its page."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import fuzzer
from fuzzer import InputError, Options, check, reduce, shipped

EMULATED = Options(device="emulator")
IDENTITY = "define i8 @same(i8 %x) { ret i8 %x }"
MISCOMPILED = shipped.REPRODUCERS / "negated-median"
PAGE = (Path(__file__).parents[1] / "docs" / "api.md").read_text()
EXAMPLES = "\n".join(
    each for each in re.findall(r"(?s)```python\n(.*?)```", PAGE) if "import triton" not in each
)
"""The one that needs Triton is run in `compare/test_tensors.py`."""


@pytest.mark.parametrize(("name", "fixture"), re.findall(r"def (test_\w+)\((\w*)\)", EXAMPLES))
def test_example(name, fixture, tmp_path):
    names = {}
    exec(EXAMPLES, names)
    names[name](*[tmp_path] * bool(fixture))


def test_a_bare_path_is_one_source(tmp_path):
    (tmp_path / "a.ll").write_text(IDENTITY)
    for source in (tmp_path / "a.ll", str(tmp_path)):
        results = check(source, EMULATED)
        assert [(each.file, each.function) for each in results] == [(tmp_path / "a.ll", "same")]
        assert results
        assert results.verdict == "pass"


def test_a_finding_is_false_and_says_why():
    results = check([IDENTITY, MISCOMPILED], EMULATED, fail_on="miscompile")
    assert not results
    assert results.verdict == "miscompile"
    assert results.failures == [results[1]]
    assert re.fullmatch(r"1 of 2 failed\n.*reduced.ll @kernel: miscompile .*O2.*\[emulated\]", str(results))
    assert check(MISCOMPILED, EMULATED, known=str(MISCOMPILED))


def test_what_is_not_judged_is_no_pass(tmp_path):
    undefined = "; RUN-ARG: x = 0\ndefine i8 @f(i8 %x) { %y = udiv i8 1, %x ret i8 %y }"
    results = check([IDENTITY, tmp_path, tmp_path / "missing.ll", "define nonsense", undefined], EMULATED)
    assert [each.verdict for each in results.failures] == ["unsupported"] * 3 + ["undefined"]
    assert not results
    assert results.verdict == "undefined"


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: check([]), "nothing to check"),
        (lambda: check(IDENTITY, fail_on="pass"), "fail_on"),
        (lambda: check(IDENTITY, Options(target="gfx1")), "gfx1"),
        (lambda: reduce(IDENTITY, EMULATED), "<string>: there is no finding"),
    ],
)
def test_misuse_raises_at_once(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


def test_every_public_name_is_documented():
    assert all(getattr(fuzzer, name) and f"`{name}" in PAGE for name in fuzzer.__all__)
    assert not hasattr(fuzzer, "run_campaign")


def test_importing_the_package_loads_nothing():
    code = (
        "import fuzzer, sys; print([name for name in sys.modules if name.startswith(('fuzzer.', 'numpy'))])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"


def test_a_shipped_bug_is_known():
    assert reduce(shipped.CORPUS / "int-to-bfloat.ll", Options(device="emulator")).known
    assert not reduce(shipped.CORPUS / "negated-product-nan.ll", Options(device="emulator")).known
