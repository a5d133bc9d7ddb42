"""The cases that some seeds gave in 67c0801. A change that is meant to alter the generator deletes this."""

import hashlib

import pytest

from fuzzer import api

DIGESTS = [
    (0, "gfx950", "cbe8eac8cb84a947"),
    (1, "gfx950", "44bc989cb254129b"),
    (7, "gfx942", "18723b7f379fba04"),
    (1301, "gfx1100", "03a18dd4d9e99e44"),
    (4294967301, "gfx1201", "b49dd3cdf51324e0"),
]


@pytest.mark.parametrize(("seed", "target", "digest"), DIGESTS)
def test_a_seed_gives_the_same_case(seed, target, digest):
    text = api.generate(seed, api.Options(target=target))
    assert hashlib.sha256(text.encode()).hexdigest().startswith(digest)
