"""Sorting stored cases, with bugs planted in one toolchain or the other."""

from xml.etree import ElementTree

import pytest

from fuzzer import api
from fuzzer.errors import CompilerCrash, InputError, Unsupported
from tests.compare.planted import TWO_STORES, both, break_first, break_second, flip_nan, raising
from tests.support import replacing

LISTS = ("regressed", "fixed", "still_failing", "changed", "not_compared")
O0, O2 = ("O0",), ("O2",)
crash = raising(CompilerCrash("LLVM ERROR: planted"), O2)
fault = replacing("s_endpgm", "s_trap 2\n\ts_endpgm", O2)
beyond_the_emulator = replacing("s_endpgm", "v_from_the_future v0\n\ts_endpgm", O2)
no_such_target = raising(InputError("this toolchain does not know the target gfx950"))


@pytest.fixture
def compare(plant, tmp_path):
    def run(old, new, *texts, **fields):
        plant(old=old, new=new)
        paths = [tmp_path / f"{index}.ll" for index in range(len(texts) or 1)]
        for path, text in zip(paths, texts or [TWO_STORES], strict=True):
            path.write_text(text)
        return api.regress(api.Bump("old", "new", tuple(paths), api.Options(device="emulator"), **fields))

    return run


def listed(comparison):
    return " ".join(name for name in LISTS if comparison.as_json()[name])


# The statuses are those of --fail-on miscompile, divergence and changed.
BUMPS = {
    "nothing happens": (None, None, "", "000"),
    "a store breaks": (None, break_first(O2), "regressed", "111"),
    "a store is mended": (break_first(), None, "fixed", "000"),
    "a store stays broken": (break_first(), break_first(), "still_failing", "000"),
    "wrong in another way": (break_first(), replacing("0x1111", "0x1113"), "still_failing", "000"),
    "a second store breaks": (break_first(), both(break_first(), break_second()), "regressed", "111"),
    "one mended, one broken": (break_first(), break_second(), "regressed", "111"),
    "one of two mended": (both(break_first(), break_second()), break_first(), "still_failing", "000"),
    "a new divergence": (None, flip_nan(O2), "regressed changed", "011"),
    "a divergence beside a bug": (
        break_first(),
        both(break_first(), flip_nan(O2)),
        "regressed changed",
        "011",
    ),
    "a divergence goes": (flip_nan(O0), None, "fixed changed", "001"),
    "both levels change alike": (None, flip_nan(), "changed", "001"),
    "a new crash": (None, crash, "regressed", "111"),
    "a crash beside a bug": (break_first(), both(break_first(), crash), "regressed", "111"),
    "a crash stays": (crash, crash, "still_failing", "000"),
    "a crash turns into wrong code": (crash, break_first(O2), "regressed", "111"),
    "a crash turns into a divergence": (crash, flip_nan(O2), "still_failing", "000"),
    "a new fault": (None, fault, "regressed", "111"),
    "a fault turns into wrong code": (fault, break_first(O2), "still_failing", "000"),
    "a level is lost": (None, beyond_the_emulator, "not_compared", "222"),
    "the failing level is lost": (break_first(O2), beyond_the_emulator, "not_compared", "222"),
    "a level is lost beside a bug": (
        break_first(),
        both(break_first(), beyond_the_emulator),
        "not_compared",
        "222",
    ),
    "one level lost, one broken": (None, both(break_first(), beyond_the_emulator), "regressed", "111"),
    "a target is lost": (None, no_such_target, "not_compared", "222"),
    "nothing to compare with": (raising(Unsupported("no")), break_first(), "not_compared", "222"),
}


@pytest.mark.parametrize(("old", "new", "lists", "statuses"), BUMPS.values(), ids=BUMPS)
def test_lists_and_status(compare, old, new, lists, statuses):
    comparison = compare(old, new)
    assert listed(comparison) == lists
    for comparison.fail_on, status in zip(api.Gate, map(int, statuses), strict=True):
        suite = ElementTree.fromstring(api.as_junit(comparison)).find("testsuite")
        from_junit = 1 if int(suite.get("failures")) else 2 * bool(int(suite.get("errors")))
        assert (comparison.status, from_junit) == (status, status)


def test_the_message_is_about_the_store_that_regressed(compare):
    (entry,) = compare(break_first(), both(break_first(), break_second(O2))).entries
    assert (entry.old, entry.new) == ("miscompile", "miscompile")
    assert entry.message.startswith("byte 0 of %b: O2 stored 0x00002222")
    assert "now stores 0x00002223" in entry.message


def test_a_lane_that_breaks_is_not_hidden_by_one_that_was_broken(compare):
    text = "; RUN-ARG: x = 4369, 4370, 4371\ndefine i32 @f(i32 %x) {\n"
    text += "%r = call i32 @llvm.umin.i32(i32 %x, i32 4400)\nret i32 %r\n}"
    last_is_wrong, two_are_wrong = (replacing("0x1130", limit) for limit in ("0x1112", "0x1111"))
    (entry,) = compare(last_is_wrong, two_are_wrong, text).entries
    assert entry.outcome == "regressed"
    assert "stored 0x00001112" in entry.message
    assert listed(compare(two_are_wrong, last_is_wrong, text)) == "still_failing"


def test_poison_bits_are_no_change(compare):
    text = TWO_STORES.replace("x = 0", "x = 0x7fffffff").replace("xor i32 %x, 4369", "add nsw i32 %x, 4369")
    assert listed(compare(None, break_first(), text)) == ""
    assert listed(compare(None, break_first(), text.replace("nsw", ""))) == "regressed"


def test_a_target_that_only_the_new_toolchain_knows_is_no_error(compare):
    def old(assembly, level):
        return no_such_target(assembly, level) if "gfx950" in assembly else assembly

    older_gpu = TWO_STORES.replace("%y) {", '%y) "target-cpu"="gfx90a" {')
    comparison = compare(old, break_first(()), TWO_STORES, older_gpu)
    assert (listed(comparison), comparison.compared, comparison.status) == ("not_compared", 1, 0)


def test_a_file_cannot_choose_its_toolchain(compare):
    assert listed(compare(None, break_first(), f"; RUN-TOOLCHAIN: old\n{TWO_STORES}")) == "regressed"


def test_a_bad_file_is_an_error_and_the_rest_are_compared(compare):
    comparison = compare(None, None, "define i32 @f( {", TWO_STORES)
    assert (comparison.status, comparison.compared) == (2, 1)
    assert "0.ll" in comparison.errors[0]


@pytest.mark.parametrize("name", ["missing.ll", "."])
def test_a_path_without_cases_is_an_error(tmp_path, name):
    with pytest.raises(InputError, match=r"no such file|no \.ll file"):
        api.regress(api.Bump("llvmlite", "llvmlite", (tmp_path / name,)))


def test_known_excuses_only_the_bug_that_it_shows(compare, tmp_path):
    (known := tmp_path / "known").mkdir()
    (known / "xor.ll").write_text(TWO_STORES.replace("fmul", "fadd"))
    excused = compare(None, break_first(), known=(known,))
    assert (listed(excused), excused.status) == ("regressed", 0)
    another_bug = replacing("v_mul_f32", "v_min_f32")
    assert compare(None, both(break_first(), another_bug), known=(known,)).status == 1
    assert compare(another_bug, both(break_first(), another_bug), known=(known,)).status == 0


def test_junit_is_valid_whatever_the_text(compare):
    message = 'LLVM ERROR: <a b="&">]]> \x00\x1b[31m \ud800 \uffff é'
    root = ElementTree.fromstring(api.as_junit(compare(None, raising(CompilerCrash(message)))).encode())
    assert root.find(".//failure").get("message").endswith(r'<a b="&">]]> \x00\x1b[31m \ud800 \uffff é')
