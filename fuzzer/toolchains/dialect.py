"""What each LLVM lacks or spells differently, and a kernel's text for one of them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from fuzzer.errors import Unsupported
from fuzzer.ir.model import Function, Instruction
from fuzzer.ir.op import FAST_MATH
from fuzzer.ir.printer import print_module
from fuzzer.targets import Target

OLDEST = 16


@dataclass(frozen=True)
class Feature:
    """Flags of some operations or, without flags, the operations themselves."""

    since: int
    """The first release in which the AMDGPU back end compiles it."""
    ops: tuple[str, ...]
    flags: tuple[str, ...]
    use: str
    """An instruction that needs it, with the operands of `example`."""
    declares: str = ""
    attribute: str = ""

    @property
    def example(self) -> str:
        return (
            f"define amdgpu_kernel void @k(ptr addrspace(1) %p, i32 %i, float %x) {self.attribute} {{\n"
            f"  {self.use}\n  ret void\n}}\n{self.declares}\n"
        )


def _intrinsics(since: int, ops: tuple[str, ...], operand: str) -> Feature:
    type = operand.partition(" ")[0]
    callee = f"float @{ops[0]}.f32{'.i32' * (type == 'i32')}"
    use = f"%r = call {callee}(float %x, {operand})\n  store float %r, ptr addrspace(1) %p"
    return Feature(since, ops, (), use, f"declare {callee}(float, {type})")


_DENORMAL_FPENV = Feature(23, (), (), "", attribute="denormal_fpenv(preservesign)")
FEATURES = (
    _intrinsics(17, ("llvm.ldexp", "llvm.frexp"), "i32 %i"),
    Feature(18, ("zext",), ("nneg",), "%r = zext nneg i32 %i to i64"),
    Feature(18, ("or",), ("disjoint",), "%r = or disjoint i32 %i, 1"),
    Feature(19, ("uitofp",), ("nneg",), "%r = uitofp nneg i32 %i to float"),
    Feature(19, ("trunc",), ("nuw", "nsw"), "%r = trunc nuw nsw i32 %i to i8"),
    Feature(19, ("getelementptr",), ("nusw", "nuw"), "%r = getelementptr nuw i8, ptr addrspace(1) %p, i32 1"),
    _intrinsics(19, ("llvm.minimum", "llvm.maximum"), "float 1.0"),
    Feature(20, ("icmp",), ("samesign",), "%r = icmp samesign ult i32 %i, 1"),
    Feature(20, ("fpext", "fptrunc"), FAST_MATH, "%r = fpext nnan float %x to double"),
    _intrinsics(20, ("llvm.minimumnum", "llvm.maximumnum"), "float 1.0"),
    _DENORMAL_FPENV,
)


@dataclass(frozen=True)
class Dialect:
    missing: frozenset[Feature]

    @classmethod
    def of(cls, major: int, snapshot: bool, compiles: Callable[[str], bool]) -> "Dialect":
        """A snapshot, such as ROCm's or Triton's, has some of its release's features, so those are tried."""

        def has(feature: Feature) -> bool:
            return (
                compiles(feature.example) if snapshot and feature.since == major else feature.since <= major
            )

        return cls(frozenset(feature for feature in FEATURES if not has(feature)))

    @cached_property
    def lacks(self) -> frozenset[str]:
        return frozenset(op for feature in self.missing if not feature.flags for op in feature.ops)

    @cached_property
    def _lost_flags(self) -> frozenset[tuple[str, str]]:
        return frozenset((op, flag) for each in self.missing for op in each.ops for flag in each.flags)

    def restricted(self, kernel: Function) -> Function:
        """Without the flags that are missing. Raises `Unsupported` for an operation that is."""
        return kernel.rewritten(self._restricted) if self.lacks or self._lost_flags else kernel

    def spelled(self, kernel: Function) -> Function:
        """Only for the printer: the oracle would not understand its attributes."""
        kernel = self.restricted(kernel)
        return kernel if _DENORMAL_FPENV in self.missing else _with_denormal_fpenv(kernel)

    def print_module(self, kernel: Function, target: Target) -> str:
        return print_module(self.spelled(kernel), target)

    def _restricted(self, each: Instruction) -> Iterator[Instruction]:
        name = each.op.name
        if name in self.lacks:
            raise Unsupported(f"this toolchain lacks {name}")
        # A flag only ever allows more results, so whatever is right without it is right with it.
        kept = tuple(flag for flag in each.flags if (name, flag) not in self._lost_flags)
        yield each if kept == each.flags else replace(each, flags=kept)


def _with_denormal_fpenv(kernel: Function) -> Function:
    """LLVM upgrades the string attributes only in bitcode. In text it accepts them, and ignores them."""
    attributes = dict(kernel.attributes)
    scopes = {
        "": attributes.pop("denormal-fp-math", ""),
        "float: ": attributes.pop("denormal-fp-math-f32", ""),
    }
    parts = [scope + modes.replace("-", "").replace(",", "|") for scope, modes in scopes.items() if modes]
    return (
        replace(kernel, attributes={**attributes, f"denormal_fpenv({', '.join(parts)})": None})
        if parts
        else kernel
    )
