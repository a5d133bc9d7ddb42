from fuzzer.doctor import take_inventory


def test_what_is_there_and_what_is_missing(hip, cuda, monkeypatch, tmp_path):
    hip.set(architectures=["gfx1030", "gfx90a:xnack+"])
    cuda.inject("cuInit", 100)
    monkeypatch.setenv("PATH", str(tmp_path))
    inventory = take_inventory("llvm-99")
    items = {item.name: item for item in (*inventory.toolchains, inventory.linker, *inventory.gpus)}
    expected = {
        "llvm-99": (False, "needs llc-99"),
        "llvmlite": (True, "LLVM "),
        "ld.lld": (False, "install lld"),
        "hip 0": (False, "the GPU is a gfx1030"),
        "hip 1": (False, "install lld"),
        "cuda": (False, "CUDA_ERROR_NO_DEVICE"),
    }
    for name, (usable, detail) in expected.items():
        assert items[name].usable == usable
        assert detail in items[name].detail


def test_a_gpu_on_which_only_o2_launches_is_not_usable(hip, monkeypatch):
    monkeypatch.setattr("fuzzer.doctor.inventory.versions_on_path", lambda _: [])
    assert take_inventory().gpus[0].usable
    monkeypatch.setattr("fuzzer.toolchains.base.loadable", lambda ir: ir)
    gpu = take_inventory().gpus[0]
    assert not gpu.usable
    assert "a trivial kernel fails: hipModuleLaunchKernel returned hipErrorIllegalState" in gpu.detail
