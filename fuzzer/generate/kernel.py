"""A whole case: many independent expressions in one kernel, which spreads LLVM's fixed cost."""

from random import Random

from fuzzer.generate.expression import Expression
from fuzzer.generate.frame import Frame
from fuzzer.generate.producers import Producers
from fuzzer.generate.profile import draw_profile
from fuzzer.ir.case import Case
from fuzzer.ir.model import Ref, Value
from fuzzer.ir.types import I1, I32, vector

EXPRESSIONS = 32


def generate(seed: int, expressions: int = EXPRESSIONS, without: frozenset[str] = frozenset()) -> Case:
    """`without` names operations to leave out, for a toolchain that lacks them."""
    rng = Random(seed)
    profile = draw_profile(rng, without)
    producers, frame = Producers(profile), Frame()

    def store(value: Value) -> None:
        if value.type.scalar == I1:
            value = frame.emit("zext", value.type.shaped(I32), value)
        frame.store(value, ("volatile",) if rng.random() < profile.volatile else (), profile.adjacent_stores)

    for _ in range(expressions):
        type = producers.scalars.draw(rng)
        if rng.random() < profile.vectors:
            type = vector(type, producers.lengths.draw(rng))
        expression = Expression(rng, profile, producers, frame)
        result = expression.value(type, rng.randint(max(profile.depth - 1, 1), profile.depth))
        store(result)
        # A second use changes which folds apply, and must see the same NaN as the first.
        inner = [
            v for v in expression.values if isinstance(v, Ref) and v != result and v.type.kind != "struct"
        ]
        if inner and rng.random() < 0.15:
            store(rng.choice(inner))
    return Case(*frame.finish(profile.attributes, seed))
