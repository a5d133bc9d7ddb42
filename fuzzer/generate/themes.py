"""The parts of the compiler that a case may turn to, beyond arithmetic. Each case draws its own few, so that
most stay cheap to judge, and those of one theme are dense in it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from math import prod
from random import Random

from fuzzer.generate import calls, integers, memory, vectors
from fuzzer.generate.addresses import addressed
from fuzzer.generate.chains import chained, for_chains
from fuzzer.generate.detours import from_other_lanes
from fuzzer.generate.expression import Leaf
from fuzzer.generate.facts import promised
from fuzzer.generate.policies import Policy, signed, signed_in_part
from fuzzer.generate.profile import AMDGPU, Profile, draw_modes
from fuzzer.ir.attributes import GROUP_SIZE
from fuzzer.ir.compound import REDUCTIONS
from fuzzer.ir.op import FAST_MATH, Op
from fuzzer.ir.ops import DIVISIONS, OPS
from fuzzer.ir.types import FLOAT, I1, I8, I16, I32, Type

_BLOCKS = (
    (64, 1, 1),
    (128, 1, 1),
    (128, 1, 1),
    (256, 1, 1),
    (32, 2, 1),
    (64, 2, 1),
    (16, 8, 1),
    (8, 4, 4),
    (1, 64, 1),
)


@dataclass(frozen=True, eq=False)
class Theme:
    name: str
    share: float
    """Of all cases."""
    ops: tuple[Op, ...] = ()
    """They are drawn like any other, and some expressions are grown around one."""
    anchors: tuple[Op, ...] = ()
    """Expressions are grown around these too, but they are not drawn within one, nor so within a branch."""
    policies: tuple[Policy, ...] = ()
    leaves: Mapping[Leaf, float] = field(default_factory=dict)
    """Each with its share of the inputs."""
    change: Callable[[Random, Profile], Profile] = lambda _, profile: profile
    size: float = 1.0
    """Its share of the usual number of expressions."""
    needs: str = AMDGPU


def _is_word(type: Type) -> bool:
    return type.is_int and type.scalar not in (I1, I8)


def _takes_a_mask(type: Type) -> bool:
    return type.scalar != I1 and (0 < type.count <= 8 or (type.is_int and not type.count))


def _of_integers(rng: Random, profile: Profile) -> Profile:
    scalars = {each: weight * (12 if each.is_int else 1) for each, weight in profile.scalars.items()}
    return replace(profile, scalars=scalars, policies=max(profile.policies, 0.2))


def _often_of_integers(rng: Random, profile: Profile) -> Profile:
    return _of_integers(rng, profile) if rng.random() < 0.6 else profile


def _with_other_lengths(profile: Profile, weight: float) -> Profile:
    """Each is widened or split in its own way, and has patterns for an element at a computed index."""
    lengths = (8, 16) if "three elements" in profile.without else (5, 6, 8, 16)
    return replace(profile, lengths={**profile.lengths, **{count: weight * 6 / count for count in lengths}})


def _one_by_one(rng: Random, profile: Profile) -> Profile:
    """Each operation is legalised anew for each type, length and mode, so none of them is favoured."""
    even = replace(
        profile,
        ops={op: float(op.name != "phi") for op in profile.ops},
        scalars={each: bool(weight) * (0.3 if each == I1 else 1) for each, weight in profile.scalars.items()},
        lengths={count: float(bool(weight)) for count, weight in profile.lengths.items()},
        attributes=draw_modes(rng, profile.without, flushing=0.4, lopsided=0.5),
        depth=1,
        vectors=0.65,
        policies=0.0,
        constants=0.15,
    )
    return _with_other_lengths(even, 1.0)


def _with_long_vectors(rng: Random, profile: Profile) -> Profile:
    if rng.random() < 0.3:
        return _one_by_one(rng, profile)
    return _with_other_lengths(_often_of_integers(rng, profile), 2.0)


def _for_functions(rng: Random, profile: Profile) -> Profile:
    """Their expansions differ most in how they keep denormals."""
    modes = draw_modes(rng, profile.without, flushing=0.4, lopsided=0.5)
    return _often_ordinary(rng, replace(profile, attributes=modes))


def _of_vectors(rng: Random, profile: Profile) -> Profile:
    profile = _with_other_lengths(_often_of_integers(rng, profile), 1.0)
    return replace(profile, vectors=0.6, policies=max(profile.policies, 0.35))


def _with_calls(rng: Random, profile: Profile) -> Profile:
    spacing = replace(profile.spacing, registers={}, calls=0.3)
    return replace(_often_of_integers(rng, profile), vectors=0.5, spacing=spacing)


def _often_ordinary(rng: Random, profile: Profile) -> Profile:
    """A bound is narrow only on ordinary numbers."""
    return replace(profile, is_ordinary=rng.random() < 0.6)


def _with_wide_operands(rng: Random, profile: Profile) -> Profile:
    """One instruction may need more registers than a spacing allows."""
    return replace(_often_ordinary(rng, profile), spacing=replace(profile.spacing, registers={}))


def _fast(rng: Random, profile: Profile) -> Profile:
    if "lone flags" in profile.without:
        return replace(profile, fast_math=FAST_MATH, flags=1.0, is_ordinary=True)
    flags = tuple(flag for flag in FAST_MATH if rng.random() < 0.5)
    profile = replace(profile, fast_math=flags, flags=rng.choice((0.4, 0.8)), accuracies=(0.0, 1.0, 2.5, 3.0))
    return _often_ordinary(rng, profile)


def _for_matrices(rng: Random, profile: Profile) -> Profile:
    """One NaN spoils a whole row. Modifiers take in the sign operations that the policies make."""
    return replace(_with_wide_operands(rng, profile), is_ordinary=True, depth=2, policies=0.7, constants=0.15)


def _in_a_workgroup(rng: Random, profile: Profile) -> Profile:
    block, attributes = rng.choice(_BLOCKS), dict(profile.attributes)
    lanes = prod(block)
    if is_required := rng.random() < 0.7:
        attributes[GROUP_SIZE] = f"{lanes},{lanes}"
    elif rng.random() < 0.5:
        attributes[GROUP_SIZE] = f"1,{lanes}"
    spacing = replace(profile.spacing, registers={}, lanes=0.15)
    profile = replace(
        profile, block=block, requires_block=is_required, attributes=attributes, spacing=spacing
    )
    return _of_integers(rng, profile)


def _named(*names: str) -> tuple[Op, ...]:
    return tuple(OPS[f"llvm.{name}"] for name in names)


_SIGNED_IN_PART = Policy(signed_in_part, 25, lambda type: type.width >= 32 and type.scalar != I1)
_BY_KNOWN_BITS = (
    *(
        OPS[name]
        for name in (*DIVISIONS, "mul", "sitofp", "uitofp", "icmp", "lshr", "ashr", "fdiv", "fcmp", "select")
    ),
    *_named("smin", "umax", "ctlz", "abs", "minnum", "maximum", "fabs", "sqrt", "copysign", "is.fpclass"),
)
"""How these are compiled depends most on what is known of their operands."""

THEMES = (
    Theme(
        "chains",
        0.15,
        policies=(Policy(chained, 50, lambda type: True), Policy(signed, 12, lambda type: type.is_float)),
        change=for_chains,
        size=1.5,
        needs="",
    ),
    Theme("lone operations", 0.06, change=_one_by_one, needs=""),
    Theme(
        "integers",
        0.12,
        policies=(
            Policy(
                integers.summed,
                6,
                lambda type: not type.count and (type == FLOAT or (type.is_int and type.width > 16)),
            ),
            Policy(integers.permuted, 8, _is_word),
            Policy(integers.of_odd_width, 6, lambda type: type.is_int and type.scalar != I1, "odd widths"),
            Policy(integers.scaled, 3, _is_word),
        ),
        change=_of_integers,
        size=0.75,
        needs="",
    ),
    Theme(
        "instructions",
        0.06,
        (
            *_named("amdgcn.perm", "amdgcn.alignbyte", "scmp", "ucmp"),
            *REDUCTIONS,
            *calls.CONVERSIONS,
            *calls.INTEGER_DOTS,
        ),
        change=_with_long_vectors,
        size=0.75,
    ),
    Theme("functions", 0.04, calls.FUNCTIONS, change=_for_functions, size=0.5),
    Theme("fast math", 0.04, change=_fast, size=0.5, needs=""),
    Theme(
        "small floats",
        0.04,
        calls.SMALL_FLOATS,
        policies=(_SIGNED_IN_PART._replace(weight=6),),
        change=_with_wide_operands,
        size=0.4,
    ),
    Theme(
        "matrices",
        0.04,
        calls.FLOAT_DOTS,
        calls.MATRICES,
        (_SIGNED_IN_PART,),
        change=_for_matrices,
        size=0.25,
    ),
    Theme(
        "facts",
        0.1,
        anchors=_BY_KNOWN_BITS,
        leaves={promised: 0.6},
        change=_often_of_integers,
        size=0.75,
        needs="",
    ),
    Theme(
        "lanes",
        0.06,
        policies=(Policy(integers.positioned, 12, lambda type: _is_word(type) and not type.count),),
        leaves={integers.position: 0.15, from_other_lanes: 0.4},
        change=_in_a_workgroup,
        size=0.6,
    ),
    Theme(
        "memory",
        0.08,
        leaves={
            addressed: 0.3,
            memory.stacked: 0.2,
            memory.shared: 0.08,
            memory.overwritten: 0.1,
            memory.exchanged: 0.14,
            memory.totalled: 0.05,
        },
        change=_often_of_integers,
        size=0.4,
    ),
    Theme(
        "vectors",
        0.08,
        policies=(
            Policy(vectors.sliced, 12, lambda type: type.scalar != I1 and type.count <= 4),
            Policy(vectors.joined, 10, lambda type: type.scalar != I1 and type.width >= 16),
            Policy(vectors.by_mask, 4, _takes_a_mask, "odd widths"),
            Policy(vectors.element_by_element, 12, lambda type: type.scalar != I1 and 0 < type.count <= 4),
        ),
        change=_of_vectors,
        size=0.5,
        needs="",
    ),
    Theme(
        "fixed point",
        0.06,
        policies=(
            Policy(integers.in_fixed_point, 20, lambda type: type.scalar in (I8, I16, I32)),
            Policy(integers.carried, 10, _is_word),
            Policy(integers.from_halves, 10, _is_word),
        ),
        change=lambda rng, profile: replace(_of_integers(rng, profile), policies=0.5),
        size=0.6,
        needs="",
    ),
    Theme("calls", 0.02, change=_with_calls, size=0.4),
)


def draw_themes(rng: Random, without: frozenset[str]) -> list[Theme]:
    drawn = [each for each in THEMES if rng.random() < each.share]
    return [each for each in drawn if without.isdisjoint((each.needs, each.name))]
