"""Constrained intrinsics. In the default environment each gives what its plain operation does."""

import re
from collections.abc import Sequence

from fuzzer.errors import Unsupported
from fuzzer.ir.ops import FCMP_PREDICATES, OPS

_CONSTRAINED = re.compile(r"llvm\.experimental\.constrained\.(\w+)((?:\.\w+)*)")
_DEFAULT_ROUNDINGS = ("round.dynamic", "round.tonearest")


def unconstrained(callee: str) -> str:
    """The instruction, such as `fadd`, or else the intrinsic. Empty for any other callee."""
    if not (found := _CONSTRAINED.fullmatch(callee)):
        return ""
    name = "fcmp" if found[1] == "fcmps" else found[1]
    is_instruction = name in OPS and OPS[name].signature and name != "trunc"
    return name if is_instruction else f"llvm.{name}{found[2]}"


def predicate_among(metadata: Sequence[str]) -> str:
    """Of a call's metadata arguments. Exceptions are not modelled, since no GPU traps on one by default."""
    for word in metadata:
        if word.startswith("round.") and word not in _DEFAULT_ROUNDINGS:
            raise Unsupported(f"a constrained intrinsic that counts on the mode {word[:40]}")
    return next((word for word in metadata if word in FCMP_PREDICATES), "")
