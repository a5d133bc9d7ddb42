import pytest

from fuzzer.devices.linker import find_linker
from fuzzer.errors import InputError


def test_linkers_are_preferred_in_order(tmp_path, monkeypatch):
    monkeypatch.setenv("ROCM_PATH", str(tmp_path / "rocm"))
    monkeypatch.setenv("PATH", f"{tmp_path}/absent:{tmp_path}/bin")
    names = [
        "rocm/llvm/bin/ld.lld",
        "rocm/lib/llvm/bin/ld.lld",
        "bin/ld.lld",
        "bin/ld.lld-22",
        "bin/ld.lld-9",
    ]
    for name in [*names, "bin/ld.lld-wrapper"]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch(0o755)
    (tmp_path / "bin/ld.lld-23").touch(0o644)
    for name in names:
        assert find_linker() == tmp_path / name
        (tmp_path / name).unlink()
    with pytest.raises(InputError, match="install lld"):
        find_linker()


def test_a_toolchains_own_linker_comes_first(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    (tmp_path / "build/bin").mkdir(parents=True)
    for name in ("ld.lld", "ld.lld-19", "build/bin/ld.lld"):
        (tmp_path / name).touch(0o755)
    assert find_linker("llvm-19") == tmp_path / "ld.lld-19"
    assert find_linker(str(tmp_path / "build")) == tmp_path / "build/bin/ld.lld"
