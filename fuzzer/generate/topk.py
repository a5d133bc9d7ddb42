"""Top-k code in generated cases: codecs between random expressions, and now and then a whole kernel.

A codec reads a float's bits, so the compiler may fold it with whatever made that float, and may fold a
decoder with whatever reads its result. The shipped kernels load and store, and so show neither.
"""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from fuzzer.generate.expression import Expression
from fuzzer.generate.profile import CODEC
from fuzzer.ir.case import Case
from fuzzer.ir.model import Value
from fuzzer.ir.types import BFLOAT, DOUBLE, FLOAT, HALF, I32, Type
from fuzzer.topk import codecs
from fuzzer.topk.catalogue import ELEMENTWISE
from fuzzer.topk.roundtrips import COMPACT_WIDTHS, FLOATS
from fuzzer.topk.selection import KERNELS as SELECTIONS

_ELEMENTWISE_SHARE, _SELECTION_SHARE = 0.01, 0.004
"""Of all cases. A selection costs several ordinary cases, and the others far less than one."""

Decoder = Callable[[Value], Value]


class _Encoded(NamedTuple):
    code: Value
    decode: Decoder | None = None
    """Gives a float back from any integer of the code's type."""


def _index(e: Expression, like: Value, mask: int) -> Value:
    return e.and_(e.value(like.type.shaped(I32), 0), mask)


def _ordinal(e: Expression, x: Value) -> _Encoded:
    largest, scalar = e.rng.random() < 0.5, x.type.scalar
    code = codecs.ordinal(e, x, largest)
    if e.rng.random() < 0.5:
        return _Encoded(code, lambda c: codecs.ordinal_value(e, c, scalar, largest))
    key = codecs.ordinal_key(e, code, _index(e, x, 0x7FFFFFFF))
    # `x` is what the reload would find at the key's index.
    return _Encoded(key, lambda k: codecs.decode_key(e, k, scalar, largest, lambda _: x)[0])


def _radix(e: Expression, x: Value) -> _Encoded:
    return _Encoded(codecs.radix_code(e, x), lambda c: codecs.radix_value(e, c, x.type.scalar))


def _compact(e: Expression, x: Value) -> _Encoded:
    score = x if x.type.scalar == FLOAT else e.emit("fpext", x.type.shaped(FLOAT), x)
    return _Encoded(
        codecs.compact_key(e, score, e.value(x.type.shaped(I32), 0), *e.rng.choice(COMPACT_WIDTHS))
    )


def _threshold(e: Expression, x: Value) -> _Encoded:
    return _Encoded(codecs.threshold_code(e, x), lambda c: codecs.twiddled_value(e, c, FLOAT))


def _triton(e: Expression, x: Value) -> _Encoded:
    key = codecs.triton_key(e, x, _index(e, x, 255), 256)
    return _Encoded(key, lambda k: codecs.triton_value(e, k, x.type.scalar))


def _cub(e: Expression, x: Value) -> _Encoded:
    descending = e.rng.random() < 0.5
    code = codecs.cub_code(e, x, descending)
    code = codecs.cub_digits(e, code) if e.rng.random() < 0.5 else code
    return _Encoded(code, lambda c: codecs.cub_value(e, c, x.type.scalar, descending))


def _coarse(e: Expression, x: Value) -> _Encoded:
    return _Encoded(codecs.coarse_bin(e, x))


class _Fragment(NamedTuple):
    encode: Callable[[Expression, Value], _Encoded]
    types: tuple[Type, ...]
    weight: float


_FRAGMENTS = (
    _Fragment(_ordinal, FLOATS, 5),
    _Fragment(_radix, (*FLOATS, DOUBLE), 2),
    _Fragment(_compact, (FLOAT, BFLOAT), 3),
    _Fragment(_threshold, (FLOAT,), 2),
    _Fragment(_triton, FLOATS, 1),
    _Fragment(_cub, (*FLOATS, DOUBLE), 1),
    _Fragment(_coarse, (FLOAT,), 1),
)
_SCALARS = {FLOAT: 6, HALF: 3, BFLOAT: 1.5, DOUBLE: 0.5}


def draw_scalar(rng: Random) -> Type:
    return rng.choices(list(_SCALARS), list(_SCALARS.values()))[0]


def through_codec(e: Expression, type: Type, depth: int) -> Value:
    """The code of a random expression of this type, or a random expression of its decoding."""
    fitting = [each for each in _FRAGMENTS if type.scalar in each.types]
    (fragment,) = e.rng.choices(fitting, [each.weight for each in fitting])
    code, decode = fragment.encode(e, e.value(type, depth, CODEC))
    if not decode or e.rng.random() < 0.55:
        return code
    # A round trip often folds away whole. Comparing with another code, as a selection does, keeps it.
    if e.rng.random() < 0.5:
        code = e.apply(e.rng.choice(("llvm.smax", "llvm.umax")), code, e.value(code.type, 0))
    return e.around(decode(code), depth - 1)


def whole_kernel(rng: Random, wave_size: int, without: frozenset[str]) -> Case | None:
    """For a small share of seeds, a shipped kernel on fresh inputs."""
    draw = rng.random()
    if draw >= _ELEMENTWISE_SHARE + _SELECTION_SHARE:
        return None
    kernel = rng.choice(ELEMENTWISE if draw < _ELEMENTWISE_SHARE else SELECTIONS)
    case = kernel.case(wave_size, kernel.small(wave_size, rng.getrandbits(32)))
    used = {name for each in case.kernel.instructions for name in (each.op.name, each.type.scalar.text)}
    return case if without.isdisjoint(used) else None
