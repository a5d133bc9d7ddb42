"""The intrinsics that convert to and from the FP8 and MX formats.

Each number goes through one operation of one operand: `narrow.FORMAT`, from a float to the format's bits, or
`widen.FORMAT`, back. A scale is applied beside it in double precision, where that is exact.
"""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import product
from typing import NamedTuple

import numpy as np

from fuzzer.floats import Bits, Mask, SmallFormat, small
from fuzzer.floats.rounding import round_real
from fuzzer.ir.lower.ptx import NARROWING, WIDENING
from fuzzer.ir.op import Op, Role, Rule, Site
from fuzzer.ir.types import BFLOAT, DOUBLE, FLOAT, HALF, I1, I8, I16, I32, Type, integer, vector
from fuzzer.oracle.graph import Node
from fuzzer.oracle.modes import Modes
from fuzzer.oracle.steps import Steps

_MOST_NOISE = 1 - 2.0**-32
"""That a seed can add, as a share of the last place."""
_PTX_FORMATS = {"e4m3": small.E4M3, "e5m2": small.E5M2}
_PROMISES = ("nnan", "ninf", "nsz")


# --- One number ---


def _rounded(fmt: SmallFormat, saturates: bool, noise: float | None, s: Site, a: Bits) -> Bits:
    return fmt.from_double(s.f.to_double(a), saturates, None if noise is None else np.array([noise]))


def _clipped(fmt: SmallFormat, s: Site, a: Bits) -> Bits:
    """Whether an infinity saturates differs between GPUs, and has not been captured on any."""
    return fmt.from_double(np.clip(s.f.to_double(a), -fmt.largest, fmt.largest))


def _with_nan(fmt: SmallFormat, nan: int, rule: Rule, s: Site, a: Bits) -> Bits:
    result = rule(s, a)
    return np.where(fmt.is_nan(result), np.uint64(nan), result)


def _is_nan(s: Site, a: Bits) -> Mask:
    return s.f.is_nan(a)


@cache
def narrowing(fmt: SmallFormat, saturations: tuple[bool, ...], stochastic: bool) -> Op:
    """To nearest even or, whatever the seed, to either neighbour. A NaN may be any of the format's, and MX
    leaves open what it becomes in a format that has none. `saturations` is that of `Modes`."""
    noises = (None, 0.0, _MOST_NOISE) if stochastic else (None,)
    rules: list[Rule] = [partial(_rounded, fmt, *each) for each in product(saturations, noises)]
    if any(saturations):
        rules.append(partial(_clipped, fmt))
    nans = np.flatnonzero(np.isnan(fmt.values)).tolist()
    if len(nans) > 1:
        # What does not saturate, and rounds away from zero, gives a NaN wherever any of them does.
        outermost = partial(_rounded, fmt, all(saturations), noises[-1])
        rules += [partial(_with_nan, fmt, nan, outermost) for nan in nans]
    first, *others = rules
    unbounded = None if nans else _is_nan
    return Op(f"narrow.{fmt}", "cast", Role.MATH, "I: F", (first,), tuple(others), unbounded=unbounded)


@cache
def widening(fmt: SmallFormat) -> Op:
    """To a float or a double, which hold every value."""
    return Op(
        f"widen.{fmt}",
        "cast",
        Role.MATH,
        "F: I",
        (lambda s, a: round_real(s.result.format, fmt.to_double(a)),),
    )


# --- The intrinsics ---


class _Form(NamedTuple):
    """An intrinsic's signature."""

    small: str
    """What `Target.small_formats` calls the format."""
    numbers: int
    """How many it converts."""
    result: Type
    operands: tuple[tuple[str, Type], ...]
    """Each after its role. The numbers come from each `source` in turn. `from` and `to` are constants that
    pick a part of the source, and of the `old` value whose other parts stay."""


_SCALE, _SEED, _WORD = ("scale", FLOAT), ("seed", I32), ("source", I32)
_FLOATS = (("source", FLOAT),) * 2
_WIDE = {"f32": FLOAT, "f16": HALF, "bf16": BFLOAT}


def _unscaled(name: str) -> Iterator[tuple[str, _Form]]:
    yield f"f32.{name}", _Form(name, 1, FLOAT, (_WORD, ("from", I32)))
    yield f"pk.f32.{name}", _Form(name, 2, vector(FLOAT, 2), (_WORD, ("from", I1)))
    yield f"pk.{name}.f32", _Form(name, 2, I32, (*_FLOATS, ("old", I32), ("to", I1)))
    yield f"sr.{name}.f32", _Form(name, 1, I32, (_FLOATS[0], _SEED, ("old", I32), ("to", I32)))


def _scaled(name: str, word: str, wide: Type) -> Iterator[tuple[str, _Form]]:
    if name.endswith("6"):
        many, packed = vector(wide, 32), vector(I32, 6)
        yield f"pk32.{word}.{name}", _Form(name, 32, many, (("source", packed), _SCALE))
        yield f"sr.pk32.{name}.{word}", _Form(name, 32, packed, (("source", many), _SEED, _SCALE))
        stem, sources = ("2xpk16", [vector(FLOAT, 16)] * 2) if wide == FLOAT else ("pk32", [many])
        yield f"{stem}.{name}.{word}", _Form(name, 32, packed, (*(("source", x) for x in sources), _SCALE))
        return
    is_byte, two = name.endswith("8"), vector(wide, 2)
    old, part = (vector(I16, 2), I1) if is_byte else (I32, I32)
    pair = _FLOATS if wide == FLOAT else (("source", two),)
    yield f"pk.{word}.{name}", _Form(name, 2, two, (_WORD, _SCALE, ("from", part)))
    yield f"pk.{name}.{word}", _Form(name, 2, old, (("old", old), *pair, _SCALE, ("to", part)))
    stem, count, source = ("sr", 1, wide) if is_byte else ("sr.pk", 2, two)
    operands = (("old", I32), ("source", source), _SEED, _SCALE, ("to", I32))
    yield f"{stem}.{name}.{word}", _Form(name, count, I32, operands)
    if is_byte and wide == FLOAT:
        yield f"f32.{name}", _Form(name, 1, FLOAT, (_WORD, _SCALE, ("from", I32)))
    if is_byte and wide == HALF:
        yield f"f16.{name}", _Form(name, 1, two, (("old", two), _WORD, _SCALE, ("from", I32), ("to", I1)))


FORMS = {f"llvm.amdgcn.cvt.{key}": form for name in ("fp8", "bf8") for key, form in _unscaled(name)}
FORMS |= {
    f"llvm.amdgcn.cvt.scalef32.{key}": form
    for name, wide in product(("fp8", "bf8", "fp6", "bf6", "fp4"), _WIDE.items())
    for key, form in _scaled(name, *wide)
}


def converted(steps: Steps, modes: Modes, operands: Sequence[Sequence[Node]]) -> list[Node] | None:
    """None for a call that is no such conversion of the target's."""
    call = steps.call
    if call.callee.startswith((NARROWING, WIDENING)):
        return [_as_ptx_does(steps, operands[0][0])]
    if not (form := FORMS.get(call.callee)) or not (fmt := modes.target.small_formats.get(form.small)):
        return None
    roles, types = zip(*form.operands, strict=True)
    if (call.type, *(each.type for each in call.operands)) != (form.result, *types):
        return None
    given, bits = dict(zip(roles, operands, strict=True)), integer(fmt.width)
    is_narrowing = given["source"][0].type.kind == "float"
    starts = {}
    for role, width in (("from", fmt.width), ("to", fmt.width if is_narrowing else call.type.scalar.width)):
        if role in roles:
            part = steps.immediate(roles.index(role))
            if part is None or part * form.numbers * width >= 32:
                return None
            starts[role] = part * form.numbers
    scale = _factor(steps, given["scale"][0]) if "scale" in given else None
    if is_narrowing:
        op = narrowing(fmt, modes.saturations, "seed" in given)
        sources = (nodes for role, nodes in zip(roles, operands, strict=True) if role == "source")
        numbers = [number for turn in zip(*sources, strict=True) for number in turn]
        results = [steps.apply(op, bits, _divided(steps, number, scale)) for number in numbers]
    else:
        numbers = steps.recut(given["source"], bits)[starts.get("from", 0) :][: form.numbers]
        results = [_widened(steps, fmt, number, scale) for number in numbers]
    if "old" in given:
        # Front ends pass undef or poison for the parts that a later conversion fills.
        kept = steps.recut([steps.apply("freeze", x.type, x) for x in given["old"]], results[0].type)
        results = [*kept[: starts["to"]], *results, *kept[starts["to"] + form.numbers :]]
    return steps.recut(results, call.type.scalar)


def _as_ptx_does(steps: Steps, number: Node) -> Node:
    """`.satfinite` saturates an infinity too."""
    fmt = _PTX_FORMATS[steps.call.callee.rpartition(".")[2]]
    if steps.call.callee.startswith(WIDENING):
        return steps.apply("fptrunc", HALF, steps.apply(widening(fmt), FLOAT, number))
    clipped = partial(_clipped, fmt)
    nans = (partial(_with_nan, fmt, int(nan), clipped) for nan in np.flatnonzero(np.isnan(fmt.values)))
    return steps.apply(Op(f"narrow.{fmt}", "cast", Role.MATH, "I: F", (clipped,), tuple(nans)), I8, number)


def _factor(steps: Steps, scale: Node) -> Node:
    """Only the exponent of a scale counts, as an E8M0."""
    exponent = steps.apply("lshr", I32, *steps.recut([scale], I32), FLOAT.format.mantissa_bits)
    return steps.apply(widening(small.E8M0), DOUBLE, steps.apply("trunc", I8, exponent))


def _divided(steps: Steps, number: Node, scale: Node | None) -> Node:
    return steps.apply("fdiv", DOUBLE, steps.apply("fpext", DOUBLE, number), scale) if scale else number


def _widened(steps: Steps, fmt: SmallFormat, number: Node, scale: Node | None) -> Node:
    wide, flags = steps.call.type.scalar, tuple(flag for flag in steps.call.flags if flag in _PROMISES)
    if not scale:
        return steps.apply(widening(fmt), wide, number, flags=flags)
    exact = steps.apply("fmul", DOUBLE, steps.apply(widening(fmt), DOUBLE, number), scale)
    return steps.apply("fptrunc", wide, exact, flags=flags)
