import pytest

from fuzzer.errors import Unsupported
from fuzzer.ir.ops import OPS
from fuzzer.ir.parser import parse
from fuzzer.targets import DEFAULT_TARGET, TARGETS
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


def with_call(call):
    return kernel_of(
        f"define amdgpu_kernel void @k(ptr addrspace(1) %p, i64 %n) {{\n%r = call {call}\nret void\n}}"
    )


def resource(count, flags=0x27000):
    return f"ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc(ptr addrspace(1) %p, i16 0, {count}, i32 {flags})"


@pytest.mark.parametrize(
    ("call", "has", "lacks"),
    [
        ("{i32, i32} @llvm.amdgcn.permlane16.swap(i32 1, i32 2, i1 0, i1 0)", "gfx950", "gfx942"),
        ("i32 @llvm.amdgcn.permlane64(i32 1)", "gfx1100", "gfx950"),
        ("i32 @llvm.amdgcn.ballot(i1 true)", "gfx1100", "gfx950"),
        (resource("i64 4"), "gfx950", "gfx1201"),
    ],
)
def test_what_a_target_lacks_is_refused(call, has, lacks):
    assert release(22).print_module(with_call(call), TARGETS[has])
    with pytest.raises(Unsupported, match=f"{lacks} lacks llvm.amdgcn"):
        release(22).print_module(with_call(call), TARGETS[lacks])


@pytest.mark.parametrize(
    ("major", "count", "spelling"),
    [
        (19, "i64 4", "rsrc.p1(ptr addrspace(1) %p, i16 0, i32 4,"),
        (19, "i64 %n", "trunc i64 %n to i32"),
        (22, "i32 4", "rsrc.p8.p1(ptr addrspace(1) %p, i16 0, i64 4,"),
    ],
)
def test_a_resource_gets_the_count_of_its_release(major, count, spelling):
    assert spelling in release(major).print_module(with_call(resource(count)), DEFAULT_TARGET)
