"""Operations that front ends emit, and that stand for several plainer ones.

The compiler gets them as they are. The oracle gets what `fuzzer.ir.lower` makes of them.
"""

from fuzzer.ir.op import FAST_MATH, Op, Role
from fuzzer.ir.types import ANY_FLOAT

_POINTER = r"ptr(?: addrspace\([0-5]\))?"
_RESOURCE = r"ptr addrspace\(8\)"
_NUMBER = rf"(?:i\d+|{ANY_FLOAT})"
_NUMBERS = rf"(?:{_NUMBER}|<\d+ x {_NUMBER}>)"
_VECTOR = rf"(<(\d+) x {_NUMBER}>)"
_LENGTH = "i(?:32|64)"
_PLACE = f"{_RESOURCE}, i32, i32, i32"
"""A resource, a lane's offset, the wave's offset and the cache policy."""
RESULT = -1


def _intrinsic(
    name: str,
    shape: str,
    overloads: tuple[int, ...] = (),
    immediates: tuple[int, ...] = (),
    flags: tuple[str, ...] = (),
) -> Op:
    name = f"llvm.{name}"
    return Op(
        name,
        "call",
        Role.COMPOUND,
        shape=shape,
        overloads=overloads,
        immediates=immediates,
        other_flags=flags,
    )


CALL = Op("call", "call", Role.COMPOUND, shape=".*")
"""Of a function that the file defines."""
OPAQUE = Op("opaque", "call", Role.STRUCTURE, shape=".*", other_flags=FAST_MATH)
"""An intrinsic or a library's function with no effect but its result, which is not judged."""
BY_NAME = tuple(
    Op(name, "call", Role.COMPOUND, shape=".*", other_flags=FAST_MATH) for name in ("named", "named.wave")
)
"""A row of `fuzzer.ir.lower.named`, which its callee names. The second is for one whose lanes cooperate."""
AS_WRITTEN = tuple(Op(name, "call", Role.COMPOUND, shape=".*") for name in ("asm", "asm.wave"))
"""Inline assembly, likewise. Its callee is its text and its constraints."""
EMULATED, EMULATED_WAVE = (
    Op(name, "call", Role.STRUCTURE, shape=".*") for name in ("emulated", "emulated.wave")
)
"""What is left of inline assembly once it is lowered: instructions that only an emulator can run."""
ASSEMBLY = frozenset((*AS_WRITTEN, EMULATED, EMULATED_WAVE))
ALLOCA = Op("alloca", "own", Role.COMPOUND)

COPIES = frozenset(
    _intrinsic(name, rf"void\({_POINTER}, {_POINTER}, {_LENGTH}, i1\)", (0, 1, 2), (3,))
    for name in ("memcpy", "memmove")
)
FILL = _intrinsic("memset", rf"void\({_POINTER}, i8, {_LENGTH}, i1\)", (0, 2), (3,))

# These have the alignment as an operand. LLVM 22 moved it to an attribute, and still reads this form.
MASKED = frozenset(
    op
    for load, store, address in (("load", "store", _POINTER), ("gather", "scatter", rf"<\2 x {_POINTER}>"))
    for op in (
        _intrinsic(f"masked.{load}", rf"{_VECTOR}\({address}, i32, <\2 x i1>, \1\)", (RESULT, 0), (1,)),
        _intrinsic(f"masked.{store}", rf"void\({_VECTOR}, {address}, i32, <\2 x i1>\)", (0, 1), (2,)),
    )
)

_INTEGER_STEPS = {name: name for name in ("add", "mul", "and", "or", "xor")}
_INTEGER_STEPS |= {name: f"llvm.{name}" for name in ("smax", "smin", "umax", "umin")}
_FLOAT_STEPS = {"fmax": "maxnum", "fmin": "minnum", "fmaximum": "maximum", "fminimum": "minimum"}
_FLOAT = f"({ANY_FLOAT})"
REDUCTIONS = {
    **{
        _intrinsic(f"vector.reduce.{name}", r"(i\d+)\(<\d+ x \1>\)", (0,)): step
        for name, step in _INTEGER_STEPS.items()
    },
    **{
        _intrinsic(f"vector.reduce.{name}", rf"{_FLOAT}\(<\d+ x \1>\)", (0,), flags=FAST_MATH): f"llvm.{step}"
        for name, step in _FLOAT_STEPS.items()
    },
    **{
        _intrinsic(f"vector.reduce.{name}", rf"{_FLOAT}\(\1, <\d+ x \1>\)", (1,), flags=FAST_MATH): name
        for name in ("fadd", "fmul")
    },
}
"""Each with the operation that it repeats."""

MAKE_RESOURCE = _intrinsic(
    "amdgcn.make.buffer.rsrc",
    rf"ptr addrspace\([78]\)\(ptr(?: addrspace\([14]\))?, i16, {_LENGTH}, i32\)",
    (RESULT, 0),
)
BUFFER_LOAD = _intrinsic("amdgcn.raw.ptr.buffer.load", rf"{_NUMBERS}\({_PLACE}\)", (RESULT,), (3,))
BUFFER_STORE = _intrinsic("amdgcn.raw.ptr.buffer.store", rf"void\({_NUMBERS}, {_PLACE}\)", (0,), (4,))
_UPDATES = {name: name for name in ("add", "sub", "and", "or", "xor", "umin", "umax", "fadd", "fmin", "fmax")}
_UPDATES |= {"swap": "xchg", "smin": "min", "smax": "max", "inc": "uinc_wrap", "dec": "udec_wrap"}
BUFFER_UPDATES = {
    _intrinsic(
        f"amdgcn.raw.ptr.buffer.atomic.{name}", rf"({_NUMBERS})\(\1, {_PLACE}\)", (RESULT,), (4,)
    ): update
    for name, update in _UPDATES.items()
}
"""Each with what `atomicrmw` calls it."""
BUFFER_EXCHANGE = _intrinsic(
    "amdgcn.raw.ptr.buffer.atomic.cmpswap", rf"({_LENGTH})\(\1, \1, {_PLACE}\)", (RESULT,), (5,)
)
BUFFER_ATOMICS = frozenset((*BUFFER_UPDATES, BUFFER_EXCHANGE))
BUFFER_ACCESSES = BUFFER_ATOMICS | {BUFFER_LOAD, BUFFER_STORE}

IDENTITIES = (
    _intrinsic("expect", r"(i\d+)\(\1, \1\)", (RESULT,)),
    _intrinsic("arithmetic.fence", rf"({_NUMBERS})\(\1\)", (RESULT,)),
)
"""These give their first operand."""
TRAP = _intrinsic("trap", r"void\(\)")
MOVE_DPP = _intrinsic("amdgcn.mov.dpp", r"(i32)\(\1, i32, i32, i32, i1\)", (RESULT,), (1, 2, 3, 4))

_LDS = r"ptr addrspace\(3\)"
_TO_LDS = ("load.lds", "load.async.lds")
BUFFER_TO_LDS = frozenset(
    _intrinsic(f"amdgcn.raw.ptr.buffer.{name}", rf"void\({_RESOURCE}, {_LDS}(?:, i32){{5}}\)", (), (2, 5, 6))
    for name in _TO_LDS
)
"""After the addresses come the size, a lane's offset, the wave's, a constant one and the cache policy."""
GLOBAL_TO_LDS = frozenset(
    _intrinsic(f"amdgcn.{name}", rf"void\(ptr addrspace\(1\), {_LDS}(?:, i32){{3}}\)", overloads, (2, 3, 4))
    for name, overloads in (*((f"global.{name}", ()) for name in _TO_LDS), ("load.to.lds", (0,)))
)
"""The same, with only the constant offset."""
TRANSPOSING_READS = {
    _intrinsic(f"amdgcn.ds.read.tr{width}.b64", rf"{result}\({_LDS}\)", (RESULT,)): width
    for width, result in ((16, "<4 x (?:i16|half|bfloat)>"), (8, "<2 x i32>"))
}
"""Each with the width of the numbers that it moves."""
BARRIER_SIGNAL = _intrinsic("amdgcn.s.barrier.signal", r"void\(i32\)", immediates=(0,))
BARRIER_WAIT = _intrinsic("amdgcn.s.barrier.wait", r"void\(i16\)", immediates=(0,))
WAVE_WIDE = frozenset((*BUFFER_TO_LDS, *GLOBAL_TO_LDS, *TRANSPOSING_READS, BARRIER_SIGNAL, BARRIER_WAIT))
"""What a wave does as one, and only some GPUs have."""
TOGETHER = frozenset((BY_NAME[1], AS_WRITTEN[1], EMULATED_WAVE, MOVE_DPP, *BUFFER_ATOMICS, *WAVE_WIDE))
"""Those in which lanes cooperate."""

COMPOUND = (
    *(CALL, OPAQUE, ALLOCA, FILL, MAKE_RESOURCE, *IDENTITIES, TRAP, MOVE_DPP, *REDUCTIONS),
    *(*BY_NAME, *AS_WRITTEN, EMULATED, EMULATED_WAVE),
    *sorted((*COPIES, *MASKED, *BUFFER_ACCESSES, *WAVE_WIDE), key=lambda op: op.name),
)
