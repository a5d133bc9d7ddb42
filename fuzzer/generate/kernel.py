"""A whole case: many independent expressions in one kernel, which spreads LLVM's fixed cost."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from math import ceil
from random import Random

from fuzzer.generate.calls import CALLS, FLOAT_DOTS, MATRICES, calls_lacking
from fuzzer.generate.chains import for_sifting
from fuzzer.generate.expression import Expression, Lacking, once
from fuzzer.generate.frame import Frame
from fuzzer.generate.policies import POLICIES, signed_in_part
from fuzzer.generate.producers import Producers, Typing
from fuzzer.generate.profile import SCALAR_WEIGHTS, draw_profile, draw_spacing, swarmed
from fuzzer.generate.sifting import LINKS, Link, MiddleEnd, draw_link, emit_chain, sift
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
_ANCHORED_SHARE, _SIGNED_SHARE = 0.6, 0.4
_SIFTED = Theme("sifted", 0.12, change=for_sifting, size=3.0)
_SUMMING = frozenset((*MATRICES, *FLOAT_DOTS))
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
    middle_end: MiddleEnd | None = None,
) -> Case:
    """`without` is what the toolchain lacks, or a profile leaves out: operations (`llvm.frexp`), attributes,
    scalar types (`bfloat`), operations on a type (`fdiv half`) or on its vectors alone (`fdiv <half>`),
    `bitcast constant`, a theme, what a release brought (`LLVM 19`), and the names in `PROFILES`.
    With a `middle_end`, some seeds give the chains that it rewrites."""
    if whole := whole_kernel(Random(f"kernel {seed}"), wave_size, without):
        return whole
    if middle_end and is_sifted(seed):
        kernel = _Kernel(seed, without, target, [_SIFTED])
        kernel.add_sifted(middle_end, ceil(expressions * kernel.size))
        kernel.add(I32, Expression.value)  # so that something is stored, however little it rewrites
        return kernel.finish()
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


def is_sifted(seed: int) -> bool:
    return Random(f"sifted {seed}").random() < _SIFTED.share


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


def _signed_operand(expression: Expression, type: Type) -> Value | None:
    """A matrix instruction has a modifier only for a sign operation that it reads directly."""
    is_signed = type.is_float and type.count and expression.rng.random() < _SIGNED_SHARE
    return signed_in_part(expression, type, 1) if is_signed else None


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
        feed = partial(_signed_operand, expression) if op in MATRICES else None
        type, depth = self.rng.choice(types), self.rng.choice((1, depth, depth))
        value: Value = expression.operation(op, type, depth, feed=feed)
        if op in _SUMMING and self.rng.random() < 0.5:
            value = self._summed_further(expression, value)
        if value.type.scalar == I1 or self.rng.random() < 0.4:
            return value
        if value.type.count and self.rng.random() < 0.4:
            value = expression.extract(value, self.rng.randrange(value.type.count))
        return expression.around(value, 1)

    def _summed_further(self, expression: Expression, value: Value) -> Value:
        """Kernels pass one matrix instruction's result straight to the next, which needs its own waits."""
        readers = [
            (op, typing)
            for op in self.anchors[-1]
            if op in _SUMMING and value.type in (typing := Typing(*op.instantiate({}))).operands
        ]
        if not readers:
            return value
        op, typing = self.rng.choice(readers)
        return expression.operation(op, typing.result, 1, typing=typing, feed=once(value))

    def _shaped_at_random(self, scalar: Type) -> Type:
        is_vector = self.rng.random() < self._profile.vectors
        return vector(scalar, self.producers.lengths.draw(self.rng)) if is_vector else scalar

    def _expression(self) -> Expression:
        return Expression(self.rng, self._profile, self.producers, self._frame, self._shaped, self._leaves)

    def add_sifted(self, middle_end: MiddleEnd, count: int) -> None:
        links: list[Link] = []
        for _ in range(LINKS):
            with suppress(Lacking):
                type = self._shaped_at_random(self.producers.scalars.draw(self.rng))
                links += filter(None, [draw_link(self._expression(), type)])
        for chain in sift(self.rng, links, self._frame, middle_end, count):
            self._store(emit_chain(self._frame, [links[each] for each in chain]))

    def add(self, scalar: Type, grow: Grow) -> None:
        rng, profile = self.rng, self._profile
        if scalar.text in profile.without:
            return
        type, expression = self._shaped_at_random(scalar), self._expression()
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
