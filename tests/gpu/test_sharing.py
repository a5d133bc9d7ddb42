"""Many workers, and few processes on the GPU."""

import json
import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from fuzzer.devices import Devices
from fuzzer.devices.sharing import PROCESSES_PER_GPU, share_gpus
from fuzzer.errors import DeviceFault, InputError
from tests.gpu.test_commands import DOUBLING
from tests.gpu.test_faults import GFX942, LAUNCH, compiled
from tests.toolchains.test_process import ended, eventually


@pytest.fixture
def worker(hip):
    """Makes what one worker has."""
    hip.set(architectures=["gfx942"], queues=PROCESSES_PER_GPU)
    share_gpus(secrets.token_bytes())
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(closing(Devices("hip", **options)))
    share_gpus(b"")


def stored(devices, code):
    return devices.choose(None).run(code, "k", GFX942, LAUNCH).buffers["out"].view("<u4").item()


def test_more_workers_than_queues_launch_at_once(hip, worker):
    code, workers = compiled(), [worker() for _ in range(3 * PROCESSES_PER_GPU)]
    with ThreadPoolExecutor(len(workers)) as threads:
        assert set(threads.map(lambda each: stored(each, code), workers)) == {12345}
    assert 1 < len(hip.calls("hipInit")) <= PROCESSES_PER_GPU


def test_the_others_go_on_when_the_first_worker_has_ended(hip, worker):
    code, first, second = compiled(), worker(), worker()
    assert stored(first, code) == stored(second, code)
    (process,) = hip.details("hipInit", "process")
    first.close()
    eventually(lambda: ended(process))
    assert stored(second, code) == 12345


def test_failures_reach_the_worker(hip, worker):
    hip.set(faults_at="0x3039")
    with pytest.raises(DeviceFault, match="Memory access fault"):
        stored(worker(), compiled())
    with pytest.raises(InputError, match=r"^there is no AMD GPU 1"):
        worker(gpu=1).choose(None)


def test_a_commands_workers_share_the_gpu(hip, fuzz, tmp_path):
    hip.set(queues=PROCESSES_PER_GPU)
    files = [tmp_path / f"{number}.ll" for number in range(PROCESSES_PER_GPU + 2)]
    for file in files:
        file.write_text(DOUBLING)
    result = fuzz("check", *files, "--jobs", len(files), "--device", "hip", "--json")
    assert [json.loads(line)["verdict"] for line in result.stdout.splitlines()] == ["pass"] * len(files)
    assert len(set(hip.details("hipModuleLaunchKernel", "process"))) <= PROCESSES_PER_GPU
    eventually(lambda: all(map(ended, hip.details("hipInit", "process"))))
