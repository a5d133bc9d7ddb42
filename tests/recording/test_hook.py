"""What `fuzz record` saves, from the real Tritons on a stand-in driver."""

import base64
import json
import shutil
import sys
from types import SimpleNamespace

import numpy as np
import pytest

from fuzzer.recording.hook import journal, launchers, saving
from fuzzer.recording.hook.tensors import View

RELEASES = pytest.mark.parametrize("release", ["3.8", "3.9"])


def records(cache, name):
    return [json.loads(path.read_text()) for path in cache.glob(f"*/{name}.launch.json")]


def contents(argument, dtype):
    return np.frombuffer(base64.b64decode(argument.pop("contents")), dtype).tolist()


@RELEASES
def test_the_program_launches_what_it_would_have(served, release):
    cache, result = served(release)
    assert result.returncode == 0
    assert [(name, grid[0], count) for name, grid, count in json.loads(result.stdout)] == [
        *[("scale", groups, 6) for groups in (0, 3, 2)],
        *[("tuned", groups, 3) for groups in (5, 3, 5)],
        ("direct", 1, 2),
        ("nested", 1, 4),
    ]
    assert result.stderr.splitlines()[-1] == f"recorded 6 launches in {cache}"
    assert not list(cache.glob("*/.*"))


@RELEASES
def test_the_first_launch_is_saved_as_it_was_before_the_kernel_ran(served, release):
    (record,) = records(served(release)[0], "scale")
    x, out, *scalars = record["arguments"]
    assert record["grid"] == [3, 1, 1]
    assert (contents(x, "<f4"), contents(out, "<f4")) == (list(range(4, 244)), list(range(52, 292)))
    assert x == {"name": "x_ptr", "type": "*fp32", "length": 240, "element_size": 4}
    assert out == x | {"name": "out_ptr", "shares": "x_ptr"}
    assert {each["name"]: each["value"] for each in scalars} == {"stride": 100, "n_cols": 40, "factor": 0.1}


@RELEASES
def test_every_way_to_launch_is_seen(served, release):
    cache, _ = served(release)
    assert sorted(each["grid"][0] for each in records(cache, "tuned")) == [3, 5]
    (direct,) = records(cache, "direct")
    assert direct["grid"] == [1, 2, 3]
    assert [each.get("length", each.get("value")) for each in direct["arguments"]] == [None, "-inf"]
    (raced,) = records(cache, "in_worker")
    assert raced["grid"][0] == raced["arguments"][0]["length"] == raced["arguments"][1]["value"]


@RELEASES
def test_tuples_and_descriptors_are_saved_as_the_compiled_kernel_takes_them(served, release):
    cache, _ = served(release)
    (record,), (ir,) = records(cache, "nested"), cache.glob("*/nested.llir")
    header = next(line for line in ir.read_text().splitlines() if line.startswith("define"))
    kinds = [each.split()[0] for each in header.partition("(")[2].split(", ")]
    assert [each["type"].replace("*fp32", "ptr") for each in record["arguments"]] == kinds[:-2]
    assert record["arguments"][1] == {"name": "pair.1", "type": "i32", "value": -7}


def test_a_cache_that_cannot_be_written_costs_one_warning(served, record_with, tmp_path):
    # Permissions do not stop root, but a folder in each record's place does.
    cache = shutil.copytree(served("3.9")[0], tmp_path / "cache")
    for path in list(cache.glob("*/*.launch.json")):
        path.unlink()
        path.mkdir()
    for group in cache.glob("*/__grp__*"):
        group.write_text(group.read_text().replace(str(served("3.9")[0]), str(cache)))
    result = record_with("3.9", cache, "serve.py")
    assert (result.returncode, result.stdout) == (0, served("3.9")[1].stdout)
    assert result.stderr.count("cannot record") == 1
    assert result.stderr.endswith("could not record 6 launches: direct, in_worker, nested, scale, tuned\n")
    assert not list(cache.glob("*/.*"))


class Tensor:
    """On a device, from which the copy comes back as a NumPy array."""

    is_cuda, dtype, device = True, "torch.uint8", SimpleNamespace(type="cpu")

    def __init__(self, length):
        self._array, self.shape = np.ones(length, np.uint8), (length,)
        self.detach = self.cpu = self.as_strided = lambda *_: self
        self.stride, self.element_size = lambda: (1,), lambda: 1
        self.data_ptr = lambda: self._array.ctypes.data


@pytest.fixture
def save(tmp_path, monkeypatch):
    monkeypatch.setenv(journal.FOLDER_VARIABLE, str(tmp_path))
    monkeypatch.setenv(journal.CONTENTS_VARIABLE, "1")
    monkeypatch.setattr(saving, "_journal", journal.Journal())

    def run(name, *tensors):
        saving.save_launch(
            tmp_path / name, (1, 1, 1), [(f"p{n}", "*i8") for n in range(len(tensors))], tensors
        )
        return json.loads((tmp_path / f"{name}.launch.json").read_text())["arguments"]

    return run


def test_contents_keep_within_their_limits_and_short_buffers_are_whole(save, monkeypatch):
    monkeypatch.setattr(saving, "BUFFER_BYTES", 50)
    monkeypatch.setattr(saving, "LAUNCH_BYTES", 100)
    for name, lengths, kept in (("a", [500], [50]), ("b", [500, 10, 500], [45, 10, 45])):
        arguments = save(name, *map(Tensor, lengths))
        assert [len(contents(each, "u1")) for each in arguments] == kept
        assert [each["length"] for each in arguments] == lengths


@pytest.mark.parametrize("obstacle", ["graph", "disk", "unasked"])
def test_contents_are_left_out_where_they_would_do_harm(save, monkeypatch, capsys, obstacle):
    cuda = SimpleNamespace(is_current_stream_capturing=lambda: obstacle == "graph")
    monkeypatch.setitem(sys.modules, "torch", SimpleNamespace(cuda=cuda))
    monkeypatch.setattr(saving, "SPARE_DISK_BYTES", (obstacle == "disk") << 70)
    saving._journal.wants_contents = obstacle != "unasked"
    for name in "ab":
        assert save(name, Tensor(8)) == [{"name": "p0", "type": "*i8", "length": 8, "element_size": 1}]
    assert capsys.readouterr().err.count("left out") == (obstacle != "unasked")


def test_only_one_process_saves_a_kernel(save, monkeypatch):
    save("a", Tensor(8))
    monkeypatch.setattr(saving, "_journal", journal.Journal())
    assert save("a", Tensor(9))[0]["length"] == 8


@pytest.mark.parametrize(
    ("shape", "strides", "length"),
    [((), (), 1), ((5, 5), (0, 0), 1), ((0, 7), (7, 1), 0), ((4, 3), (1, 10), 24)],
)
def test_a_view_ends_at_its_last_element(shape, strides, length):
    tensor = Tensor(1)
    tensor.shape, tensor.stride = shape, lambda: strides
    assert View.of(tensor).length == length


def test_inductors_static_launcher(save, tmp_path):
    class Kernel:
        arg_names, full_constexprs, arg_tys = ("x", "BLOCK", "n", "eps"), (1,), "Oif"
        function, cubin_path = None, str(tmp_path / "fused.hsaco")

        def load_kernel(self, device):
            self.function, self.cubin_path = 1, None

        def run(self, x, y, z, stream, *arguments):
            return x

    launchers.hook_inductor(SimpleNamespace(StaticallyLaunchedTritonKernel=Kernel))
    kernel = Kernel()
    kernel.load_kernel(0)
    assert [kernel.run(groups, 1, 1, 0, Tensor(8), groups, 0.5) for groups in (4, 5)] == [4, 5]
    x, n, eps = json.loads((tmp_path / "fused.launch.json").read_text())["arguments"]
    assert (x["type"], x["length"], n["name"], n["value"], eps["value"]) == ("*uint8", 8, "n", 4, 0.5)
