"""A whole case: many independent expressions in one kernel, which spreads LLVM's fixed cost."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from math import ceil
from random import Random

from fuzzer.generate.calls import CALLS, MATRICES, calls_lacking
from fuzzer.generate.expression import Expression, Lacking
from fuzzer.generate.frame import Frame
from fuzzer.generate.policies import POLICIES
from fuzzer.generate.producers import Producers
from fuzzer.generate.profile import SCALAR_WEIGHTS, draw_profile, draw_spacing, swarmed
from fuzzer.generate.snippets import Snippet, mutant
from fuzzer.generate.themes import Theme, draw_themes
from fuzzer.generate.topk import draw_scalar, through_codec, whole_kernel
from fuzzer.ir.case import Case
from fuzzer.ir.model import Ref, Value
from fuzzer.ir.types import I1, I32, Type, vector
from fuzzer.targets import DEFAULT_TARGET, Target

EXPRESSIONS = 32
_CODEC_SHARES = (0.0, 0.0, 0.06, 0.2)
"""Further expressions that pass through a top-k codec, as a share of the plain ones."""
_ANCHORED_SHARE = 0.6
_TYPES = [*SCALAR_WEIGHTS, *(vector(each, count) for each in SCALAR_WEIGHTS for count in (2, 4))]
_TYPES += dict.fromkeys(
    op.instantiate({})[0] for op in CALLS.values() if op.result_pattern[0].startswith("v")
)
"""What an operation of a theme may give."""

Grow = Callable[[Expression, Type, int], Value]


def generate(
    seed: int,
    expressions: int = EXPRESSIONS,
    without: frozenset[str] = frozenset(),
    wave_size: int = DEFAULT_TARGET.wave_size,
    target: Target = DEFAULT_TARGET,
) -> Case:
    """`without` is what the toolchain lacks, or a profile leaves out: operations (`llvm.frexp`), attributes,
    scalar types (`bfloat`), operations on a type (`fdiv half`) or on its vectors alone (`fdiv <half>`),
    `bitcast constant`, a theme, what a release brought (`LLVM 19`), and the names in `PROFILES`."""
    if whole := whole_kernel(Random(f"kernel {seed}"), wave_size, without):
        return whole
    kernel = _Kernel(seed, without, target, draw_themes(Random(f"themes {seed}"), without))
    expressions = ceil(expressions * kernel.size)
    for _ in range(expressions):
        is_anchored = kernel.anchors and kernel.rng.random() < _ANCHORED_SHARE
        kernel.add(
            kernel.producers.scalars.draw(kernel.rng), kernel.anchored if is_anchored else Expression.value
        )
    for _ in range(round(expressions * kernel.rng.choice(_CODEC_SHARES))):
        kernel.add(draw_scalar(kernel.rng), through_codec)
    return kernel.finish()


def mutate(
    seed: int,
    parents: Sequence[Snippet],
    without: frozenset[str] = frozenset(),
    target: Target = DEFAULT_TARGET,
) -> Case:
    """A case whose expressions are these, changed and spliced together."""
    kernel = _Kernel(seed, without, target, ())
    for _ in range(EXPRESSIONS):
        kernel.add(I32, lambda expression, *_: mutant(expression, parents))
    kernel.add(I32, Expression.value)  # so that something is stored, whatever is lacking
    return kernel.finish()


class _Kernel:
    def __init__(self, seed: int, without: frozenset[str], target: Target, themes: Sequence[Theme]) -> None:
        self._seed, self.rng = seed, Random(seed)
        without |= calls_lacking(target, without)
        profile = draw_profile(self.rng, without, draw_spacing(Random(f"spacing {seed}"), without))
        for theme in themes:
            profile = theme.change(self.rng, profile)
        self._profile, self._frame = profile, Frame(profile, target)
        self.size = min({profile.spacing.size, *(each.size for each in themes)} - {1.0}, default=1.0)
        ops = [op for each in themes for op in each.ops if op.name not in without]
        own = [op for each in themes for op in each.anchors if op.name not in without]
        self.anchors = [each for each in (ops, own, own) if each]
        self._frame.repeats_in_halves = "gfx11" in target.instruction_groups and any(
            op in MATRICES for op in own
        )
        self.producers = Producers(profile, ops)
        policies = (*POLICIES, *(policy for each in themes for policy in each.policies))
        self._policies = {
            each: swarmed(self.rng, each.weight, 0.35) for each in policies if each.needs not in without
        }
        self._leaves = {
            leaf: share * self.rng.choice((0, 1, 1)) or share / 8
            for each in themes
            for leaf, share in each.leaves.items()
        }

    def _shaped(self, expression: Expression, type: Type, depth: int) -> Value:
        fitting = [policy for policy in self._policies if policy.fits(type)]
        (policy,) = self.rng.choices(fitting, [self._policies[each] for each in fitting])
        return policy.build(expression, type, depth)

    def anchored(self, expression: Expression, type: Type, depth: int) -> Value:
        """Grown from one of the themes' operations, both ways. It keeps the type if it can."""
        op = self.rng.choice(self.rng.choice(self.anchors))
        types = (
            [type]
            if self.producers.offers(op, type)
            else [each for each in _TYPES if self.producers.offers(op, each)]
        )
        if not types:
            raise Lacking
        value: Value = expression.operation(op, self.rng.choice(types), self.rng.choice((1, depth, depth)))
        if value.type.scalar == I1 or self.rng.random() < 0.4:
            return value
        if value.type.count and self.rng.random() < 0.4:
            value = expression.extract(value, self.rng.randrange(value.type.count))
        return expression.around(value, 1)

    def add(self, scalar: Type, grow: Grow) -> None:
        rng, profile, type = self.rng, self._profile, scalar
        if scalar.text in profile.without:
            return
        if rng.random() < profile.vectors:
            type = vector(scalar, self.producers.lengths.draw(rng))
        expression = Expression(rng, profile, self.producers, self._frame, self._shaped, self._leaves)
        with suppress(Lacking):
            result = grow(expression, type, rng.randint(max(profile.depth - 1, 1), profile.depth))
            self._store(result)
            # A second use changes which folds apply, and must see the same NaN as the first.
            inner = [
                v
                for v in expression.values
                if isinstance(v, Ref) and (v.type.is_plain or v.type.scalar == I1)
            ]
            if inner and rng.random() < 0.15 and (second := rng.choice(inner)) != result:
                self._store(second)

    def _store(self, value: Value) -> None:
        if value.type.scalar == I1:
            value = self._frame.resize(value, I32)
        flags = ("volatile",) if self.rng.random() < self._profile.volatile else ()
        frame, spacing, adjacent = self._frame, self._profile.spacing, self._profile.adjacent_stores
        if spacing.twice and self.rng.random() < spacing.twice:
            frame.store_result(frame.place_result(value, flags, adjacent))
        frame.held.append(frame.place_result(value, flags, adjacent))
        frame.store_held(spacing.held)

    def finish(self) -> Case:
        return self._frame.case(self._seed)
