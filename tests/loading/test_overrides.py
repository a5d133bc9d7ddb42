"""Flags and directives that replace a guess, and the guesses that they leave."""

import json

import numpy as np
import pytest
from click.testing import CliRunner

import fuzzer
from fuzzer.cli.check import check as check_command
from fuzzer.errors import InputError
from fuzzer.ir.case import print_case
from fuzzer.judge import judge
from fuzzer.loading import Overrides, load_cases, read_cases
from fuzzer.targets import DEFAULT_TARGET
from tests.loading.test_cooperative import THROUGH_TABLE
from tests.loading.test_inputs import COPY, guarded, kernel, numbers, read, values

FLOATS = kernel(", i32 %n", guarded(read("x", "float") + "store float %x, ptr addrspace(1) %to"), scale=64)
_IDS = [f"{unit}.id.{axis}" for unit in ("workitem", "workgroup") for axis in "xyz"]
IDS = (
    "define amdgpu_kernel void @k(ptr addrspace(1) %out) {\n%sum0 = add i32 0, 0\n"
    + "".join(
        f"%id{n} = call i32 @llvm.amdgcn.{name}() %part{n} = shl i32 %id{n}, {2 * n}\n"
        f"%sum{n + 1} = or i32 %sum{n}, %part{n}\n"
        for n, name in enumerate(_IDS)
    )
    + "%to = getelementptr i32, ptr addrspace(1) %out, i32 %sum6\n"
    + "store i32 %sum6, ptr addrspace(1) %to ret void }"
)


def only(text, *arguments, **flags):
    (case,) = read_cases(text, arguments, Overrides(**flags)).values()
    return case


@pytest.mark.parametrize(
    ("directive", "flags"),
    [
        ("RUN-LAUNCH: 2x3x2 4x2x3", {}),
        ("RUN-GRID: 2, 3, 2\n; RUN-BLOCK: (4, 2, 3)", {}),
        ("RUN-LAUNCH: 1 4x2x3", {"grid": "2,3,2"}),
        ("RUN-LAUNCH: 0x10 0x10", {"grid": (2, 3, 2), "block": [4, 2, 3]}),
    ],
)
def test_three_axes(directive, flags, bench):
    case = only(f"; {directive}\n{IDS}", **flags)
    result = judge(case, bench.setup(case))
    wanted = {sum(n << 2 * at for at, n in enumerate(ids)) for ids in np.ndindex(4, 2, 3, 2, 3, 2)}
    assert (result.verdict, set(numbers(result)), case.inputs_tried) == ("pass", wanted, 288)
    again = only(print_case(case, DEFAULT_TARGET)).launch
    assert (again.grid, again.block) == ((2, 3, 2), (4, 2, 3))


def test_the_bound_follows_the_grid_that_is_given():
    assert values(only(FLOATS, grid=8), "n", "<u4")[0] == 480


def test_a_number_is_a_position():
    assert set(values(only(FLOATS, "2=5"), "n", "<u4").tolist()) == {5}


def test_clangs_suffix_may_be_left_off():
    assert values(only(FLOATS.replace("%in", "%in.coerce"), "in=1.0"), "in.coerce", "<f4").tolist() == [1.0]


def test_special_values_on_which_lanes_race_are_left_out():
    body = (
        read("x", "float")
        + """%nan = fcmp uno float %x, 0.0 %flag = zext i1 %nan to i32
        call void @llvm.amdgcn.s.barrier() store i32 %flag, ptr addrspace(1) %out"""
    )
    case = only(kernel("", body))
    assert not np.isnan(values(case, "in", "<f4")).any()
    assert any(note.startswith("only small numbers were kept") and "race" in note for note in case.notes)


def test_lanes_that_would_all_store_to_one_place_are_one_lane(check):
    body = read("x", "float") + "store float %x, ptr addrspace(1) %out"
    case = check(kernel("", body).replace("call i32 @llvm.amdgcn.workgroup.id.x()", "add i32 0, 0")).case
    assert (case.launch.lanes, case.launch.runs) == (1, 4096)


def test_a_size_sets_the_grid_and_the_bound():
    case = only(FLOATS, sizes=["in=100"])
    assert (case.launch.grid, values(case, "n", "<u4")[0]) == ((2, 1, 1), 100)
    assert case.launch.arguments[0].data.shape[1] == 400
    assert 0x7FC00000 in values(case, "in", "<u4")


def test_a_buffer_of_a_given_size_does_not_grow(bench):
    case = only(f"; RUN-SIZE: out = 10\n{kernel('', COPY)}")
    result = judge(case, bench.setup(case))
    assert result.verdict == "undefined"
    assert result.message.endswith("give the real one with --grid, --block")


def test_a_smaller_workgroup_is_tried_and_the_failure_is_told():
    body = """%half = lshr i32 %lane, 1 %at = getelementptr i32, ptr addrspace(3) @lds, i32 %half
        %old = atomicrmw add ptr addrspace(3) %at, i32 1 monotonic store i32 1, ptr addrspace(1) %to"""
    case = only("@lds = addrspace(3) global [64 x i32] undef\n" + kernel("", body, scale=2048))
    assert case.launch.block == (128, 1, 1)
    assert any(note.startswith("on 4 workgroups of 256 lanes it is undefined") for note in case.notes)


def test_a_table_and_the_lds():
    case = only(THROUGH_TABLE, "table=0 0 0 4", "x=1.0 2.5", pointers=["0=x"], lds=64)
    assert (case.launch.lds_bytes, case.launch.arguments[0].pointee) == (64, "x")
    assert values(case, "x", "<f4").tolist() == [1.0, 2.5]


TWO = "define float @_Z3negf(float %x) { ret float %x }\ndefine half @other(half %y) { ret half %y }"


def test_one_function_is_picked():
    assert list(read_cases(TWO, overrides=Overrides(function="neg"))) == ["_Z3negf"]
    assert list(read_cases(f"; RUN-FUNCTION: @other\n; RUN-ARG: x = 1\n{TWO}")) == ["other"]
    with pytest.raises(InputError, match="no function 'eg'; the functions are _Z3negf, other"):
        read_cases(TWO, overrides=Overrides(function="eg"))


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        *(({"grid": grid}, "--grid takes one to three") for grid in (0, "", "-1", "2x", "1,2,3,4", "four")),
        ({"block": "64x32"}, "at most 1,024 lanes"),
        ({"grid": 1 << 19}, "1,048,576 in all"),
        ({"lds": -1}, "--lds takes a number of bytes"),
        ({"sizes": ["in=0"]}, "a number of elements"),
        ({"sizes": ["inn=4"]}, "--size inn: there is no such parameter"),
        ({"sizes": ["n=4"]}, "it is no buffer"),
        ({"sizes": ["in=100000000"]}, "at most 64 MiB"),
        ({"pointers": ["in"]}, "TABLE=BUFFER"),
    ],
)
def test_a_bad_flag_is_refused(flags, message):
    with pytest.raises(InputError, match=message):
        only(FLOATS, **flags)


@pytest.mark.parametrize("dtype", ["<f4", ">f4"])
def test_an_array_from_a_file(dtype, tmp_path):
    np.save(tmp_path / "a=b.npy", np.asfortranarray(np.arange(70, dtype=dtype).reshape(7, 10)))
    (tmp_path / "k.ll").write_text(f"; RUN-ARG: in = @a=b.npy\n{FLOATS}")
    for case in (load_cases(tmp_path / "k.ll")["k"], only(FLOATS, f"in=@{tmp_path}/a=b.npy")):
        assert values(case, "in", "<f4").tolist() == list(range(70))
        assert (case.launch.groups, values(case, "n", "<u4")[0]) == (2, 70)


def test_an_array_of_another_type_needs_its_type_named(tmp_path):
    np.save(tmp_path / "x.npy", np.ones(2))
    with pytest.raises(InputError, match="holds float64, but the kernel takes float"):
        only(FLOATS, f"in=@{tmp_path}/x.npy")
    assert values(only(FLOATS, f"in=float @{tmp_path}/x.npy"), "in", "<f8").tolist() == [1, 1]


def test_files_that_are_not_read(tmp_path):
    (folder := tmp_path / "case").mkdir()
    np.save(tmp_path / "outside.npy", np.ones(2, np.float32))
    np.save(folder / "objects.npy", np.array([{}, 1], object))
    np.save(folder / "words.npy", np.array(["1.0"]))
    (folder / "link.npy").symlink_to(tmp_path / "outside.npy")
    (folder / "short.npy").write_bytes((tmp_path / "outside.npy").read_bytes()[:-1])
    for name, message in {
        **dict.fromkeys(("../outside.npy", "link.npy", tmp_path / "outside.npy"), "outside the folder"),
        **dict.fromkeys(("objects.npy", "short.npy", "k.ll"), "not an array of numbers"),
        "words.npy": "must hold numbers",
        "missing.npy": "no such file",
    }.items():
        (folder / "k.ll").write_text(f"; RUN-ARG: in = @{name}\n{FLOATS}")
        with pytest.raises(InputError, match=f"line 1: RUN-ARG in: cannot read .*{message}"):
            load_cases(folder / "k.ll")
    with pytest.raises(InputError, match="only a case in a file"):
        only(f"; RUN-ARG: in = @x.npy\n{FLOATS}")


def test_the_command_and_the_api_take_the_flags(tmp_path):
    (tmp_path / "k.llir").write_text(FLOATS)
    flags = "--grid 1 --block 2 --size out=3 --arg 0=1.0,2.0 --arg n=2 --function k --device emulator --json"
    shown = json.loads(CliRunner().invoke(check_command, [str(tmp_path), *flags.split()]).stdout)
    assert shown["expected"] == ["0x3f800000", "0x40000000", "0x00000000"]
    overrides = fuzzer.Overrides(grid=1, block=2, sizes=["out=3"])
    (result,) = fuzzer.check(FLOATS, arguments=["0=1.0,2.0", "n=2"], overrides=overrides)
    assert result.as_json()["expected"] == shown["expected"]
