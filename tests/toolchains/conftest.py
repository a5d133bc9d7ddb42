from contextlib import closing

import pytest

from fuzzer.toolchains import open_toolchain
from tests.toolchains.installed import EVERY, spec_of


@pytest.fixture(scope="module", params=EVERY)
def name(request):
    return request.param


@pytest.fixture(scope="module")
def spec(name, tmp_path_factory):
    return spec_of(name, tmp_path_factory.mktemp("toolchain"))


@pytest.fixture(scope="module")
def each(spec):
    with closing(open_toolchain(spec)) as toolchain:
        yield toolchain
