"""The intrinsics that the model holds by name, as rows that the generator can draw like any operation."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import product

from fuzzer.ir.compound import BY_NAME, OPAQUE
from fuzzer.ir.lower.named import find_named
from fuzzer.ir.model import Instruction
from fuzzer.ir.op import FAST_MATH, Op, Role
from fuzzer.ir.ops import OPS
from fuzzer.ir.types import BFLOAT, DOUBLE, FLOAT, HALF, Type
from fuzzer.oracle.small_floats import FORMS
from fuzzer.targets import SMALL_NAMES, Target

_OLDEST = 16


@dataclass(frozen=True, eq=False)
class Call(Op):
    groups: tuple[str, ...] = ()
    """A GPU has it if it has any of these groups of instructions. With none, all have."""
    since: int = _OLDEST
    """The first LLVM that compiles it in this form."""
    choices: Mapping[int, Sequence[int]] = field(default_factory=dict)
    """What each immediate may be, by its position. One that is not listed is zero."""

    @property
    def held_as(self) -> Op:
        return BY_NAME[0] if find_named(self.name) else OPAQUE

    def callee(self, result: Type, operands: tuple[Type, ...]) -> str:
        overloads = [each.mangled for each in (self.bind(result, operands) or {}).values()]
        return ".".join((self.name, *overloads, *["i32"] * (self.name == "llvm.powi")))


def _call(
    name: str,
    signature: str,
    groups: str = "",
    since: int = _OLDEST,
    choices: Mapping[int, Sequence[int]] = {},
    scalars: Sequence[Type] = (),
    vectors: bool = False,
) -> Call:
    """`scalars` and `vectors` say what its first operand may be, if the signature leaves that open."""
    gives_floats = "f" in signature.partition(":")[0].lower()
    return Call(
        *(f"llvm.{name}", "call", Role.STRUCTURE, signature),
        accepts=(lambda a, _: a.scalar in scalars and (vectors or not a.count)) if scalars else None,
        other_flags=FAST_MATH if gives_floats else (),
        groups=tuple(groups.split()),
        since=since,
        choices=choices,
    )


_FLAG = (0, 1)
_NARROW, _HARDWARE = (HALF, FLOAT), (HALF, FLOAT, DOUBLE)

FUNCTIONS = (
    *(
        _call(name, "F: F", since=19, scalars=(*_NARROW, BFLOAT), vectors=True)
        for name in ("exp", "exp2", "exp10", "log", "log2", "log10", "sin", "cos")
    ),
    _call("pow", "F: F F", since=19, scalars=_NARROW, vectors=True),
    _call("powi", "F: F #i32", since=19, choices={1: range(-3, 6)}, scalars=_NARROW, vectors=True),
    *(_call(f"amdgcn.{name}", "F: F", since=17, scalars=_NARROW) for name in ("exp2", "log", "sin", "cos")),
    *(_call(f"amdgcn.{name}", "F: F", scalars=_HARDWARE) for name in ("sqrt", "rsq")),
)
"""Each is held to a bound."""

CONVERSIONS = (
    *(_call(name, "I: F", since=20, scalars=(FLOAT, DOUBLE)) for name in ("lrint", "lround")),
    _call("amdgcn.frexp.mant", "F: F", scalars=_HARDWARE),
    _call("amdgcn.frexp.exp.i32.f32", "i32: float"),
    _call("amdgcn.frexp.exp.i16.f16", "i16: half"),
    _call("amdgcn.fma.legacy", "float: float float float", "rdna"),
    *(_call(f"amdgcn.cvt.pk.{name}", "v2i16: i32 i32") for name in ("i16", "u16")),
    *(_call(f"amdgcn.cvt.pknorm.{name}", "v2i16: float float") for name in ("i16", "u16")),
)


def _small_floats() -> Iterator[Call]:
    """Every form that the oracle knows."""
    for name, form in FORMS.items():
        is_scaled = "scalef32" in name
        groups = [group for group, names in SMALL_NAMES.items() if form.small in names]
        width = int(form.small[-1])
        widths = {"from": width, "to": 16 if name.endswith(("32.f16.fp8", "32.f16.bf8")) else width}
        words, choices = [], {}
        for position, (role, type) in enumerate(form.operands):
            words.append("#" * (role in widths) + type.mangled)
            if role in widths:
                choices[position] = range(32 // (form.numbers * widths[role]))
        signature = f"{form.result.mangled}: {' '.join(words)}"
        having = "gfx950" if is_scaled else " ".join(groups)
        yield _call(name.removeprefix("llvm."), signature, having, 20 if is_scaled else 19, choices)


SMALL_FLOATS = tuple(_small_floats())

INTEGER_DOTS = (
    *(_call(f"amdgcn.{sign}dot2", "i32: v2i16 v2i16 i32 #i1", "cdna", choices={3: _FLAG}) for sign in "su"),
    *(
        _call(f"amdgcn.{sign}dot{count}", "i32: i32 i32 i32 #i1", since=19, choices={3: _FLAG})
        for sign, count in product("su", (4, 8))
    ),
    *(
        _call(
            f"amdgcn.sudot{n}",
            "i32: #i1 i32 #i1 i32 i32 #i1",
            "rdna",
            choices=dict.fromkeys((0, 2, 5), _FLAG),
        )
        for n in (4, 8)
    ),
)
_BYTE_FORMATS = [f"{a}.{b}" for a, b in product(("fp8", "bf8"), repeat=2)]
FLOAT_DOTS = (
    _call("amdgcn.fdot2", "float: v2f16 v2f16 float #i1"),
    _call("amdgcn.fdot2.f16.f16", "half: v2f16 v2f16 half", "rdna"),
    _call("amdgcn.fdot2.bf16.bf16", "bfloat: v2bf16 v2bf16 bfloat", "rdna", 19),
    _call("amdgcn.fdot2.f32.bf16", "float: v2bf16 v2bf16 float #i1", "rdna gfx950", 20),
    _call("amdgcn.fdot2c.f32.bf16", "float: v2bf16 v2bf16 float #i1", "gfx950", 20),
    *(_call(f"amdgcn.dot4.f32.{pair}", "float: i32 i32 float", "gfx12", 19) for pair in _BYTE_FORMATS),
)


def _mfma(name: str, result: str, factor: str, group: str = "cdna") -> Call:
    """A form of sixteen blocks can broadcast one of A's, and swizzle B's lanes."""
    choices = (
        {3: (0, 0, 1, 2), 5: (0,) * 8 + tuple(range(8))} if "4x4x" in name[:9] and "f64" not in name else {}
    )
    signature = f"{result}: {factor} {factor} {result} #i32 #i32 #i32"
    return _call(f"amdgcn.mfma.{name}", signature, group, 20 if group == "gfx950" else 19, choices)


def _wmma(name: str, result: str, factor: str, group: str) -> Call:
    name, choices = f"amdgcn.wmma.{name}.{result}.{factor}", dict[int, Sequence[int]]()
    if ".iu" in name:
        operands, choices = f"#i1 {factor} #i1 {factor} {result} #i1", dict.fromkeys((0, 2, 5), _FLAG)
    else:
        operands = f"{factor} {factor} {result}" + " #i1" * result.endswith("16")
    return _call(name, f"{result}: {operands}", group, 19, choices)


MATRICES = (
    _mfma("f32.4x4x1f32", "v4f32", "float"),
    _mfma("f32.16x16x4f32", "v4f32", "float"),
    _mfma("f32.32x32x2f32", "v16f32", "float"),
    _mfma("f32.4x4x4f16", "v4f32", "v4f16"),
    _mfma("f32.16x16x16f16", "v4f32", "v4f16"),
    _mfma("f32.32x32x8f16", "v16f32", "v4f16"),
    _mfma("f32.16x16x16bf16.1k", "v4f32", "v4i16"),
    _mfma("f64.4x4x4f64", "double", "double"),
    _mfma("f64.16x16x4f64", "v4f64", "double"),
    _mfma("i32.4x4x4i8", "v4i32", "i32"),
    _mfma("i32.16x16x16i8", "v4i32", "i32", "gfx90a"),
    _mfma("i32.16x16x32.i8", "v4i32", "i64", "gfx940"),
    *(_mfma(f"f32.16x16x32.{pair}", "v4f32", "i64", "gfx940") for pair in _BYTE_FORMATS[:2]),
    _mfma("f32.16x16x8.xf32", "v4f32", "v2f32", "gfx942"),
    _mfma("f32.16x16x32.f16", "v4f32", "v8f16", "gfx950"),
    _mfma("f32.16x16x32.bf16", "v4f32", "v8bf16", "gfx950"),
    _mfma("i32.16x16x64.i8", "v4i32", "v4i32", "gfx950"),
    _wmma("f32.16x16x16.f16", "v8f32", "v16f16", "gfx11"),
    _wmma("f32.16x16x16.bf16", "v8f32", "v16i16", "gfx11"),
    _wmma("f16.16x16x16.f16", "v16f16", "v16f16", "gfx11"),
    _wmma("i32.16x16x16.iu8", "v8i32", "v4i32", "gfx11"),
    _wmma("i32.16x16x16.iu4", "v8i32", "v2i32", "gfx11"),
    _wmma("f32.16x16x16.f16", "v8f32", "v8f16", "gfx12"),
    _wmma("f32.16x16x16.bf16", "v8f32", "v8i16", "gfx12"),
    _wmma("f16.16x16x16.f16", "v8f16", "v8f16", "gfx12"),
    _wmma("i32.16x16x16.iu8", "v8i32", "v2i32", "gfx12"),
    _wmma("i32.16x16x32.iu4", "v8i32", "v2i32", "gfx12"),
    _wmma("f32.16x16x16.fp8.bf8", "v8f32", "v2i32", "gfx12"),
)
"""The whole wave must be active."""

CALLS = {
    each.name: each
    for each in (*FUNCTIONS, *CONVERSIONS, *SMALL_FLOATS, *INTEGER_DOTS, *FLOAT_DOTS, *MATRICES)
}
DRAWN: Mapping[str, Op] = {**OPS, **CALLS}


def drawn_as(each: Instruction) -> Op | None:
    """The row that would give this instruction."""
    if not each.callee:
        return each.op
    parts, types = each.callee.split("."), tuple(operand.type for operand in each.operands)
    rows = (CALLS.get(".".join(parts[:end])) for end in range(len(parts), 1, -1))
    return next((row for row in rows if row and row.bind(each.type, types) is not None), None)


@cache
def calls_lacking(target: Target, without: frozenset[str]) -> frozenset[str]:
    def has(call: Call) -> bool:
        is_on_target = not call.groups or not target.instruction_groups.isdisjoint(call.groups)
        fits_wave = "wmma" not in call.name or target.wave_size == 32
        return is_on_target and fits_wave and f"LLVM {call.since}" not in without

    return frozenset(name for name, call in CALLS.items() if not has(call))
