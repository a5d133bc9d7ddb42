import json

import pytest

from fuzzer.doctor import VectorFile, compare
from fuzzer.errors import InputError

ADD = {
    "target": "gfx942:xnack-",
    "instruction": "v_add_f32_e32 v6, v0, v1",
    "mode": {"raw": "0x3f0"},
    "inputs": {"v0": "0x00000001", "v1": "0x00000001"},
    "outputs": {"v6": "0x00000002"},
}


@pytest.fixture
def written(tmp_path):
    def write(*changes):
        (tmp_path / "vectors.json").write_text(json.dumps({"vectors": [ADD | each for each in changes]}))
        return tmp_path / "vectors.json"

    return write


@pytest.mark.parametrize(
    ("change", "outcome"),
    [
        ({}, "matched"),
        ({"outputs": {"v6": "0x3"}}, "mismatched"),
        ({"outputs": {"v6": "0x3"}, "ulps": 1}, "matched"),
        ({"outputs": {"v6": "0x4"}, "ulps": 1}, "mismatched"),
        ({"outputs": {"v6": "0xffff0002"}, "output_mask": "0xffff"}, "matched"),
        ({"mode": {"raw": "0x3c0"}}, "mismatched"),
        ({"target": "gfx1030"}, "unsupported"),
        ({"target": "sm_90"}, "unsupported"),
        ({"instruction": "v_invented_f32 v6, v0"}, "unsupported"),
        ({"instruction": "v_add_f32 v6"}, "unsupported"),
        ({"instruction": "global_load_dword v6, v[0:1], off"}, "unsupported"),
        ({"outputs": {"v[0:3]": "0x0"}}, "unsupported"),
    ],
)
def test_each_vector_is_counted_once(written, change, outcome):
    counts = compare(VectorFile.read(written(change)).vectors).as_json()
    assert {name for name in ("matched", "mismatched", "unsupported") if counts[name]} == {outcome}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"target": None}, "'target': Input should be a valid string"),
        ({"mode": "0x3f0"}, "'mode.raw': Field required"),
        ({"inputs": {"v0": 1}}, "'inputs.v0': must be at most 64 bits, as a string"),
        ({"inputs": {"v0": "0x100000000"}}, "'inputs': `v0` must be at most 32 bits"),
        ({"outputs": {"result": "0x1"}}, "'outputs': 'result' is not a register"),
        ({"outputs": {}}, "it has no instruction, or no output"),
    ],
)
def test_a_malformed_vector_is_named(written, change, message):
    with pytest.raises(InputError, match=f"vector 2: {message}"):
        VectorFile.read(written({}, change))


@pytest.mark.parametrize(
    "data", [b"", b"\xff\xfe\xfd", b"[" * 100_000, b"[]", b'{"vectors": []}', b'{"vectors": [1]}'], ids=len
)
def test_a_file_that_is_not_vectors_is_refused(tmp_path, data):
    (tmp_path / "file").write_bytes(data)
    with pytest.raises(InputError):
        VectorFile.read(tmp_path / "file")


def test_a_file_is_written_back_as_it_was_read(written, tmp_path):
    first = VectorFile.read(written({"rule": "tininess", "ulps": 1}, {"output_mask": "0xffff"}))
    first.write(tmp_path / "again.json")
    assert VectorFile.read(tmp_path / "again.json") == first
    row = json.loads((tmp_path / "again.json").read_text())["vectors"][0]
    assert (row["inputs"], row["mode"]["raw"], row["mode"]["ieee"]) == (ADD["inputs"], "0x3f0", 1)


def test_the_command_shows_a_mismatch_and_fails(fuzz, written):
    result = fuzz("doctor", "--vectors", written({}, {"outputs": {"v6": "0x3"}}))
    assert result.returncode == 1
    assert "hardware  v6=0x00000003\n  emulator  v6=0x00000002\n1 matched, 1 mismatched" in result.stdout


def test_the_published_captures(fuzz, shared):
    result = fuzz("doctor", "--vectors", shared / "reference/hardware-vectors.json", "--json")
    counts = json.loads(result.stdout)
    assert (result.returncode, counts["mismatched"], counts["unsupported"], counts["matched"]) == (
        0,
        0,
        0,
        165,
    )
