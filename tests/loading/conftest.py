import pytest

from fuzzer.judge import Bench, Options, judge
from fuzzer.loading import read_cases


@pytest.fixture(scope="session")
def bench():
    with Bench(Options(device="emulator")) as opened:
        yield opened


@pytest.fixture(scope="session")
def load():
    """The one case of a text."""

    def only_case(text, *arguments):
        (case,) = read_cases(text, arguments).values()
        return case

    return only_case


@pytest.fixture(scope="session")
def check(bench, load):
    """The judgement on the one case of a text, which must be that it is compiled correctly."""

    def passing(text, *arguments):
        case = load(text, *arguments)
        result = judge(case, bench.setup(case))
        assert result.verdict in ("pass", "divergence"), result.message
        return result

    return passing
