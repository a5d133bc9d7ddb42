"""What each LLVM lacks or spells differently, and a kernel's text for one of them."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from fuzzer.errors import Unsupported
from fuzzer.ir.compound import BUFFER_ACCESSES, MAKE_RESOURCE
from fuzzer.ir.model import Const, Function, Instruction
from fuzzer.ir.op import FAST_MATH
from fuzzer.ir.ops import WAVE_REDUCTIONS
from fuzzer.ir.printer import print_module
from fuzzer.ir.rewrite import Expander, Expansion, expanded
from fuzzer.ir.types import I32, I64, Type
from fuzzer.targets import Target

OLDEST = 16


@dataclass(frozen=True)
class Feature:
    """Something that LLVM gained in one release: flags of some operations, or the operations."""

    since: int
    """The first release in which the AMDGPU back end compiles it."""
    ops: tuple[str, ...]
    flags: tuple[str, ...]
    use: str
    """An instruction that needs it, with the operands of `example`."""
    declares: str = ""
    attribute: str = ""
    only: Callable[[Type], bool] | None = None
    """The result types that it is about, if not all."""

    @property
    def example(self) -> str:
        return (
            f"define amdgpu_kernel void @k(ptr addrspace(1) %p, i32 %i, float %x) {self.attribute} {{\n"
            f"  {self.use}\n  ret void\n}}\n{self.declares}\n"
        )


def _call(
    since: int, ops: tuple[str, ...], callee: str, *operands: str, only: Callable[[Type], bool] | None = None
) -> Feature:
    """`callee` is a result type and a name."""
    types = ", ".join(operand.rpartition(" ")[0] for operand in operands)
    result = callee.partition(" @")[0]
    use = f"%r = call {callee}({', '.join(operands)})\n  store {result} %r, ptr addrspace(1) %p"
    return Feature(since, ops, (), use, f"declare {callee}({types})", only=only)


def _amdgcn(*names: str) -> tuple[str, ...]:
    return tuple(f"llvm.amdgcn.{name}" for name in names)


def _dpp(since: int, type: str, suffix: str, only: Callable[[Type], bool]) -> Feature:
    operands = (f"{type} 0.0", f"{type} 1.0", "i32 1", "i32 15", "i32 15", "i1 0")
    return _call(
        since, _amdgcn("update.dpp"), f"{type} @llvm.amdgcn.update.dpp.{suffix}", *operands, only=only
    )


_LANE_READS = _amdgcn("readfirstlane", "readlane", "permlane16", "permlanex16", "permlane64")
_FIRST_REDUCTIONS = _amdgcn("wave.reduce.umin", "wave.reduce.umax")
_LATER_REDUCTIONS = tuple(op.name for op in WAVE_REDUCTIONS if op.name not in _FIRST_REDUCTIONS)
_LONG_COUNT = _call(
    22, (), f"ptr addrspace(8) @{MAKE_RESOURCE.name}.p8.p1", "ptr addrspace(1) %p", "i16 0", "i64 4", "i32 0"
)
_DENORMAL_FPENV = Feature(23, (), (), "", attribute="denormal_fpenv(preservesign)")
FEATURES = (
    _call(17, ("llvm.ldexp", "llvm.frexp"), "float @llvm.ldexp.f32.i32", "float %x", "i32 %i"),
    Feature(18, ("zext",), ("nneg",), "%r = zext nneg i32 %i to i64"),
    Feature(18, ("or",), ("disjoint",), "%r = or disjoint i32 %i, 1"),
    Feature(19, ("uitofp",), ("nneg",), "%r = uitofp nneg i32 %i to float"),
    Feature(19, ("trunc",), ("nuw", "nsw"), "%r = trunc nuw nsw i32 %i to i8"),
    Feature(19, ("getelementptr",), ("nusw", "nuw"), "%r = getelementptr nuw i8, ptr addrspace(1) %p, i32 1"),
    _call(19, ("llvm.minimum", "llvm.maximum"), "float @llvm.minimum.f32", "float %x", "float 1.0"),
    Feature(20, ("icmp",), ("samesign",), "%r = icmp samesign ult i32 %i, 1"),
    Feature(20, ("fpext", "fptrunc"), FAST_MATH, "%r = fpext nnan float %x to double"),
    _call(20, ("llvm.minimumnum", "llvm.maximumnum"), "float @llvm.minimumnum.f32", "float %x", "float 1.0"),
    _call(19, ("llvm.scmp", "llvm.ucmp"), "i8 @llvm.scmp.i8.i32", "i32 %i", "i32 1"),
    _call(
        19,
        ("llvm.vector.reduce.fmaximum", "llvm.vector.reduce.fminimum"),
        "float @llvm.vector.reduce.fmaximum.v2f32",
        "<2 x float> zeroinitializer",
    ),
    _call(19, _LANE_READS, "float @llvm.amdgcn.readfirstlane.f32", "float %x", only=lambda type: type != I32),
    _dpp(19, "float", "f32", lambda type: type.is_float),
    _dpp(22, "half", "f16", lambda type: type.width == 16),
    _call(17, _FIRST_REDUCTIONS, "i32 @llvm.amdgcn.wave.reduce.umin.i32", "i32 %i", "i32 0"),
    _call(22, _LATER_REDUCTIONS, "i32 @llvm.amdgcn.wave.reduce.add.i32", "i32 %i", "i32 0"),
    _call(
        22,
        _FIRST_REDUCTIONS,
        "i64 @llvm.amdgcn.wave.reduce.umin.i64",
        "i64 1",
        "i32 0",
        only=lambda type: type == I64,
    ),
    _LONG_COUNT,
    _DENORMAL_FPENV,
)
_SINCE = {
    **dict.fromkeys((op.name for op in (MAKE_RESOURCE, *BUFFER_ACCESSES)), 17),
    # Before code object 5 became the default, the implicit arguments had another layout.
    "llvm.amdgcn.implicitarg.ptr": 18,
}
"""What needs no trying, since snapshots of these releases are long gone."""

_RANGE_CHECK = 28
"""Where an RDNA resource's flags choose it. Only the third kind is that of CDNA's raw buffers."""
_ON_TARGET: dict[str, Callable[[Instruction, Target], bool]] = {
    **dict.fromkeys(
        _amdgcn("permlane16.swap", "permlane32.swap"), lambda _, target: "gfx950" in target.instruction_groups
    ),
    **dict.fromkeys(_amdgcn("permlane16", "permlanex16", "permlane64"), lambda _, target: target.is_rdna),
    "llvm.amdgcn.ballot": lambda each, target: each.type.width >= target.wave_size,
    MAKE_RESOURCE.name: lambda each, target: not target.is_rdna or _constant(each) >> _RANGE_CHECK & 3 == 3,
}
"""Whether a target has an operation, for those that not all have."""


def _constant(each: Instruction) -> int:
    last = each.operands[-1]
    return last.elements[0] if isinstance(last, Const) and isinstance(last.elements[0], int) else 0


@dataclass(frozen=True)
class Dialect:
    """The IR that one LLVM reads. It prints kernels in that form."""

    missing: frozenset[Feature]
    too_new: frozenset[str] = frozenset()
    release: int = 1000
    """The last of which it surely has everything. For a snapshot, that is the one before its own."""

    @classmethod
    def of(cls, major: int, snapshot: bool, compiles: Callable[[str], bool]) -> "Dialect":
        """A snapshot, such as ROCm's or Triton's, has some of its release's features, so those are tried."""

        def has(feature: Feature) -> bool:
            if snapshot and feature.since == major:
                return compiles(feature.example)
            return feature.since <= major

        too_new = frozenset(op for op, since in _SINCE.items() if since > major)
        missing = frozenset(feature for feature in FEATURES if not has(feature))
        return cls(missing, too_new, major - 1 if snapshot else major)

    @cached_property
    def lacks(self) -> frozenset[str]:
        whole = (feature for feature in self.missing if not feature.flags and not feature.only)
        return self.too_new.union(*(feature.ops for feature in whole))

    @cached_property
    def _lacks_on_some_types(self) -> list[tuple[tuple[str, ...], Callable[[Type], bool]]]:
        return [(feature.ops, feature.only) for feature in self.missing if feature.only]

    @cached_property
    def _lost_flags(self) -> frozenset[tuple[str, str]]:
        return frozenset((op, flag) for each in self.missing for op in each.ops for flag in each.flags)

    def is_before(self, release: int) -> bool:
        return self.release < release

    def lacks_flag(self, op: str, flag: str) -> bool:
        return (op, flag) in self._lost_flags

    @property
    def has_denormal_fpenv(self) -> bool:
        return _DENORMAL_FPENV not in self.missing

    @property
    def resource_count(self) -> Type:
        """The type of the count that `make.buffer.rsrc` takes."""
        return I32 if _LONG_COUNT in self.missing else I64

    def restricted(self, kernel: Function) -> Function:
        """Without the flags that are missing. Raises `Unsupported` for an operation that is."""
        if not (self.lacks or self._lost_flags or self._lacks_on_some_types):
            return kernel
        return kernel.mapped(lambda function: function.rewritten(self._restricted))

    def spelled(self, kernel: Function) -> Function:
        """Only for the printer: the oracle would not understand its attributes."""
        kernel = self.restricted(kernel)
        if kernel.calls(MAKE_RESOURCE.name):
            kernel = kernel.mapped(lambda function: expanded(function, self._with_own_count))
        if not self.has_denormal_fpenv:
            return kernel
        return kernel.mapped(lambda each: replace(each, attributes=with_denormal_fpenv(each.attributes)))

    def print_module(self, kernel: Function, target: Target) -> str:
        """Raises `Unsupported` for what this release or the target lacks."""
        self._check_target(kernel, target)
        return print_module(self.spelled(kernel), target)

    def check(self, kernel: Function, target: Target) -> None:
        """Likewise, for a kernel that the compiler gets as its author wrote it."""
        self._check_target(kernel, target)
        self.restricted(kernel)

    def _check_target(self, kernel: Function, target: Target) -> None:
        for each in (each for each in kernel.everything if each.op.name in _ON_TARGET):
            if not target.is_nvidia and not _ON_TARGET[each.op.name](each, target):
                form = "with these flags" if each.op is MAKE_RESOURCE else f"of {each.type}"
                raise Unsupported(f"{target.name} lacks {each.op.name} {form}")

    def _with_own_count(self, code: Expander, each: Instruction) -> Expansion:
        """The oracle does not judge a resource whose count needs more than 32 bits."""
        if each.op is not MAKE_RESOURCE:
            return "keep"
        base, stride, count, flags = each.operands
        count = code.cast(count, self.resource_count)
        return code.emit(each.op.name, each.type, base, stride, count, flags)

    def _restricted(self, each: Instruction) -> Iterator[Instruction]:
        name = each.op.name
        if name in self.lacks:
            raise Unsupported(f"this toolchain lacks {name}")
        if any(name in ops and only(each.type) for ops, only in self._lacks_on_some_types):
            raise Unsupported(f"this toolchain lacks {name} of {each.type}")
        # A flag only ever allows more results, so whatever is right without it is right with it.
        kept = tuple(flag for flag in each.flags if (name, flag) not in self._lost_flags)
        yield each if kept == each.flags else replace(each, flags=kept)


def with_denormal_fpenv(given: Mapping[str, str | None]) -> dict[str, str | None]:
    """LLVM upgrades the string attributes only in bitcode. In text it accepts them, and ignores them."""
    attributes = dict(given)
    scopes = {
        "": attributes.pop("denormal-fp-math", ""),
        "float: ": attributes.pop("denormal-fp-math-f32", ""),
    }
    parts = [scope + modes.replace("-", "").replace(",", "|") for scope, modes in scopes.items() if modes]
    return {**attributes, f"denormal_fpenv({', '.join(parts)})": None} if parts else attributes
