import pytest

from fuzzer.judge import Bench, Options, judge


@pytest.fixture(scope="module")
def verdict_of():
    with Bench(Options(device="emulator")) as bench:
        yield lambda case: judge(case, bench.setup(case))
