"""What LLVM would refuse is refused first, with the user's own line."""

import llvmlite.binding as llvm
import pytest

from fuzzer.errors import InputError, Unsupported
from fuzzer.ir.parser import parse


def function(statement):
    return f"define void @f(float %x, i32 %n, ptr %p, {{i32}} %s) {{\nentry:\n{statement}\nret void\n}}"


INVALID_STATEMENTS = {
    "%r = fadd float %x, %n": "%n is i32, not float",
    "%r = fadd i32 %n, %n": "fadd cannot take (i32, i32)",
    "%r = fadd float %x, %y": "%y is not defined",
    "%r = fadd float x, %x": "'x' is not a constant",
    "%r = fadd float %r, %x": "may not be defined yet",
    "%r = fadd half 0x7e00, 0.0": "a double's bits",
    "%r = fadd float %x, %x, align 4": "takes no alignment",
    "%r = fdiv float %x, %x, !fpmath !{float -1.0}": "positive float",
    "%r = fnag float %x": "expected an instruction",
    "%x = fneg float 1.0": "defined twice",
    "%r = fpext float %x to half": "fpext cannot take",
    "%r = bitcast {i32} %s to {i32}": "bitcast cannot take",
    "%r = addrspacecast ptr %p to ptr": "addrspacecast cannot take",
    "%r = getelementptr i32, ptr %p, i32 0, i32 0": "an index does not fit",
    "%r = getelementptr {i32}, ptr %p, i32 0, i32 1": "an index does not fit",
    "%r = getelementptr {i32}, ptr %p, i32 0, i64 0": "an index does not fit",
    "%r = getelementptr {i32}, ptr %p, i32 0, i32 %n": "an index does not fit",
    "%r = getelementptr [2 x void], ptr %p, i32 0": "void cannot be part",
    "%r = load i32, ptr %p, align 8589934592": "alignment",
    "%r = call i1 @llvm.is.fpclass.f32(float %x, i32 1024)": "from 0 to 1023",
    "%r = call i1 @llvm.is.fpclass.f32(float %x, i32 %n)": "not a constant",
    "%r = phi i32 [ 0, %entry ]": "predecessor",
    '%"a\\00" = fneg float %x': "NUL",
    f"%{'a' * 2000} = fneg float %x": "name is longer",
    "switch i32 %n, label %a [ i32 undef, label %a ] a:": "distinct constants",
    "%r = atomicrmw add ptr %p, float %x monotonic": "not one for that type",
    "%r = atomicrmw mul ptr %p, i32 1 monotonic": "an operation of atomicrmw",
    "%r = atomicrmw add ptr %p, i32 1 unordered": "cannot have the ordering",
    "%r = atomicrmw add ptr %p, i1 true monotonic": "atomically",
    "%r = atomicrmw add ptr %p, i32 1, align 4": "a memory ordering",
    "%r = cmpxchg ptr %p, i32 0, i32 1 monotonic release": "cannot have the ordering",
    "%r = load atomic i32, ptr %p release, align 4": "cannot have the ordering",
    "fence monotonic": "cannot have the ordering",
    "%r = inttoptr float %x to ptr": "inttoptr cannot take",
    "%r = load i8, ptr getelementptr (i8, ptr null, i32 %n)": "not a constant",
    "br label %entry": "branched to",
    "ret i32 0": "returns void",
}
INVALID_HEADS = {
    "void @f(i32 noalias %n)": "for pointers",
    "void @f(ptr readonly writeonly %p)": "both readonly and writeonly",
    "void @f(i32 %n, i32 %n)": "same name",
    "void @llvm.f()": "cannot be called",
    "void @f() noinline optnone minsize": "optnone",
    'void @f() "denormal-fp-math"="flush"': "not a value",
    'void @f() "no-nans-fp-math"="yes"': "not a value",
}
INVALID = {function(text): cause for text, cause in INVALID_STATEMENTS.items()}
INVALID |= {f"\n\ndefine {head} {{\nret void\n}}": cause for head, cause in INVALID_HEADS.items()}


@pytest.mark.parametrize(("text", "cause"), INVALID.items(), ids=INVALID.values())
def test_invalid_ir(text, cause):
    with pytest.raises(RuntimeError):
        llvm.parse_assembly(text).verify()
    with pytest.raises(InputError, match=r"^line 3: ") as caught:
        parse(text)
    assert cause in str(caught.value)


@pytest.mark.parametrize(
    ("definition", "error", "cause"),
    [
        ("addrspace(3) global i32 7", Unsupported, "initial value"),
        ("addrspace(5) global i32 0", Unsupported, "not in global, constant or LDS memory"),
        ("external addrspace(1) global i32", Unsupported, "no initial value"),
        ("addrspace(4) constant [99999999 x i32] zeroinitializer", Unsupported, "over 256 KiB"),
        ("addrspace(4) constant [1 x ptr] [ptr null]", Unsupported, "anything but numbers"),
        ("addrspace(4) constant [2 x i32] [i32 1]", InputError, "do not make"),
        ('addrspace(4) constant [2 x i8] c"abc"', InputError, "this string"),
        ("addrspace(4) constant i32 @g", InputError, "nest deeper"),
        ("addrspace(3) global i32 poison, align 3", InputError, "power of two"),
        ("addrspace(4) constant i32 0", InputError, r"@g is ptr addrspace\(4\), not"),
    ],
)
def test_a_global_is_read_only_if_it_is_used(definition, error, cause):
    assert not parse(f"@g = {definition}\n{function('')}").functions["f"].globals
    text = f"@g = {definition}\n" + function("%r = load i32, ptr addrspace(3) @g")
    if error is Unsupported:
        assert cause in str(parse(text).functions["f"])
    else:
        with pytest.raises(InputError, match=cause):
            parse(text)


DOUBLING = "%t0 = type {i8}\n" + "".join(f"%t{n + 1} = type {{%t{n}, %t{n}}}\n" for n in range(20))


@pytest.mark.parametrize(
    ("type", "cause"),
    [
        ("[1 x " * 5000 + "i8" + "]" * 5000, "nest deeper"),
        ("[999999999999 x [999999999999 x i8]]", "larger than"),
        (f"[{'9' * 5000} x i8]", "expected a number"),
        ("<999999999 x i8>", "1 to 1024"),
        ("%t20", "longer than"),
        ("%self", "nest deeper"),
    ],
    ids=["deep", "huge", "digits", "vector", "doubling", "recursive"],
)
def test_types_past_a_limit(type, cause):
    with pytest.raises(InputError, match=cause):
        parse(f"{DOUBLING}%self = type {{%self}}\n" + function(f"%r = getelementptr {type}, ptr %p, i32 0"))


@pytest.mark.parametrize(
    ("statement", "name"),
    [
        ("call void @g()", "the call to @g, which this file does not define"),
        ("%r = alloca i32, i32 %n, addrspace(5)", "an alloca whose size is not a constant"),
        (
            'call void asm "s_nop 0", "*m"(ptr elementtype(i32) %p)',
            "inline assembly with the constraint '*m'",
        ),
        ("%r = load i32, ptr addrspace(9) null", "address space 9"),
        ("%r = load i32, ptr @g", "@g, which is not a variable of this file"),
        ('fence syncscope("cluster") acquire', "the syncscope 'cluster'"),
        ("%r = call i64 @llvm.amdgcn.s.memtime()", "the intrinsic @llvm.amdgcn.s.memtime"),
        ("%r = zext i32 %n to i2048", "the type i2048"),
    ],
)
def test_valid_ir_beyond_the_model_is_named(statement, name):
    reason = parse(function(statement)).functions["f"]
    assert isinstance(reason, Unsupported)
    assert str(reason).startswith(name)
