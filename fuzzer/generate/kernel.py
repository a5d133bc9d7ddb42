"""A whole case: many independent expressions in one kernel, which spreads LLVM's fixed cost."""

from collections.abc import Callable
from functools import partial
from random import Random

from fuzzer.generate.expression import Expression
from fuzzer.generate.frame import Frame
from fuzzer.generate.producers import Producers
from fuzzer.generate.profile import draw_profile
from fuzzer.generate.topk import draw_scalar, through_codec, whole_kernel
from fuzzer.ir.case import Case
from fuzzer.ir.model import Ref, Value
from fuzzer.ir.types import I1, I32, Type, vector
from fuzzer.targets import DEFAULT_TARGET

EXPRESSIONS = 32
_CODEC_SHARES = (0.0, 0.0, 0.06, 0.2)
"""Further expressions that pass through a top-k codec, as a share of the plain ones."""


def generate(
    seed: int,
    expressions: int = EXPRESSIONS,
    without: frozenset[str] = frozenset(),
    wave_size: int = DEFAULT_TARGET.wave_size,
) -> Case:
    """`without` names operations to leave out, for a toolchain that lacks them."""
    if whole := whole_kernel(Random(f"kernel {seed}"), wave_size, without):
        return whole
    rng = Random(seed)
    profile = draw_profile(rng, without)
    producers, frame = Producers(profile), Frame()

    def store(value: Value) -> None:
        if value.type.scalar == I1:
            value = frame.emit("zext", value.type.shaped(I32), value)
        frame.store(value, ("volatile",) if rng.random() < profile.volatile else (), profile.adjacent_stores)

    def add(scalar: Type, grow: Callable[[Expression, Type, int], Value]) -> None:
        type = scalar
        if rng.random() < profile.vectors:
            type = vector(type, producers.lengths.draw(rng))
        expression = Expression(rng, profile, producers, frame)
        result = grow(expression, type, rng.randint(max(profile.depth - 1, 1), profile.depth))
        store(result)
        # A second use changes which folds apply, and must see the same NaN as the first.
        inner = [
            v for v in expression.values if isinstance(v, Ref) and v != result and v.type.kind != "struct"
        ]
        if inner and rng.random() < 0.15:
            store(rng.choice(inner))

    for _ in range(expressions):
        add(producers.scalars.draw(rng), Expression.value)
    for _ in range(round(expressions * rng.choice(_CODEC_SHARES))):
        add(draw_scalar(rng), partial(through_codec, rng))
    return Case(*frame.finish(profile.attributes, seed))
