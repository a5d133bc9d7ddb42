import pytest

from fuzzer.errors import Unsupported
from fuzzer.ir.ops import OPS
from fuzzer.ir.parser import parse
from fuzzer.targets import DEFAULT_TARGET
from fuzzer.toolchains.dialect import FEATURES, Dialect


def release(major):
    return Dialect.of(major, False, lambda _: pytest.fail("a release needs no probe"))


def kernel_of(text):
    return parse(text).functions["k"]


@pytest.mark.parametrize("feature", [each for each in FEATURES if each.ops], ids=lambda each: each.ops[0])
def test_a_feature_is_kept_from_its_release_on_and_not_before(feature):
    assert all(set(feature.flags) <= set(OPS[op].flags) for op in feature.ops)
    kernel = kernel_of(feature.example)
    assert release(feature.since).restricted(kernel) == kernel
    if feature.flags:
        assert next(kernel.instructions).flags
        assert not next(release(feature.since - 1).restricted(kernel).instructions).flags
    else:
        with pytest.raises(Unsupported, match=f"lacks {feature.ops[0]}"):
            release(feature.since - 1).restricted(kernel)


def test_other_flags_stay():
    body = "%q = getelementptr inbounds nuw i8, ptr %p, i32 1\n%r = add nuw i32 1, 1\nret void"
    kernel = kernel_of(f"define amdgpu_kernel void @k(ptr %p) {{\n{body}\n}}")
    assert [each.flags for each in release(16).restricted(kernel).instructions] == [
        ("inbounds",),
        ("nuw",),
        (),
    ]


def test_a_snapshot_is_asked_about_its_own_release_only():
    early = Dialect.of(20, True, lambda example: "samesign" in example)
    assert {each.ops[0] for each in early.missing - release(20).missing} == {"fpext", "llvm.minimumnum"}


def test_the_new_denormal_spelling_reads_back():
    modes = {"denormal-fp-math": "preserve-sign,ieee", "denormal-fp-math-f32": "ieee"}
    words = " ".join(f'"{key}"="{value}"' for key, value in modes.items())
    kernel = kernel_of(f"define amdgpu_kernel void @k() {words} {{\nret void\n}}")
    text = release(23).print_module(kernel, DEFAULT_TARGET)
    assert "denormal_fpenv(preservesign|ieee, float: ieee)" in text
    assert modes.items() <= kernel_of(text).attributes.items()
    assert "denormal_fpenv" not in release(22).print_module(kernel, DEFAULT_TARGET)
