"""The weights of one case. Each case draws its own (swarm testing): leaving most features out of a
case makes deep combinations of the rest far likelier than an even mix would."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random

from fuzzer.ir.op import Op
from fuzzer.ir.ops import DIVISIONS, OPS, SIGNS
from fuzzer.ir.types import BFLOAT, DOUBLE, FLOAT, HALF, I1, I8, I16, I32, I64, Type

AMDGPU = "AMDGPU"
"""In `without`: all that only that back end's SelectionDAG compiles."""
PROFILES = {
    "all": frozenset[str](),
    "shipped": frozenset(
        (
            *("amdgpu-ieee", "amdgpu-dx10-clamp", "denormal-fp-math", "amdgpu-num-vgpr"),
            *(
                "signalling NaNs",
                "lone flags",
                "odd widths",
                "three elements",
                "fat pointers",
            ),
            *("llvm.amdgcn.fmul.legacy", "llvm.amdgcn.fma.legacy"),
        )
    ),
}
"""What each leaves out. Neither Triton nor HIP emits the second's."""

SCALAR_WEIGHTS = {
    HALF: 9.0,
    FLOAT: 9.0,
    BFLOAT: 2.0,
    DOUBLE: 2.5,
    I1: 1.0,
    I8: 0.7,
    I16: 1.5,
    I32: 3.0,
    I64: 1.0,
}

LENGTHS = {2: 6.0, 3: 1.0, 4: 2.0, 8: 0.1}

_FLUSH = "preserve-sign,preserve-sign"
_FLUSHING_MODES = ({"denormal-fp-math": _FLUSH}, {"denormal-fp-math-f32": _FLUSH})
_LOPSIDED_MODES = (
    {"denormal-fp-math": _FLUSH, "denormal-fp-math-f32": "ieee,ieee"},
    {"denormal-fp-math": "preserve-sign,ieee"},
    {"denormal-fp-math": "ieee,preserve-sign"},
)
"""They flush all but `float`, only results, or only operands."""
_CANONICAL_SHARE = 0.06
"""Of all weights, what `canonicalize` gains in those modes. Nothing else shows a flush that is left out."""

# Where f16 NaNs meet sign operations is what this fuzzer is for, so some cases lean on these.
_FAVOURITE_OPS = ("fneg", "fsub", "fpext")
_FAVOURITE_SCALARS = (HALF, FLOAT)

EXTREMES = (
    *(f"llvm.{end}{how}" for end in ("min", "max") for how in ("num", "imum", "imumnum")),
    "llvm.amdgcn.fmed3",
)
CONVERSIONS = ("fpext", "fptrunc", "sitofp", "uitofp", "fptosi", "fptoui")
RESIZES = ("trunc", "zext", "sext")
_LOGIC = ("and", "or", "xor", "shl", "lshr", "ashr")

CODEC = "codec"
"""As a user of a value: a top-k encoder, in which the sign bit decides the most."""

# Back ends fold an operation with the ones that feed it. Each row multiplies the weight of a family of
# operations where they would feed another family.
_AFFINITIES: tuple[tuple[tuple[str, ...], tuple[str, ...], float], ...] = (
    (("fneg", "fsub"), ("fpext",), 10.0),
    (("fadd", "fsub"), ("fmul",), 2.0),
    (("fmul", "llvm.fma", "select", *EXTREMES), SIGNS, 1.5),
    (EXTREMES, EXTREMES, 3.0),
    ((*CONVERSIONS, "llvm.copysign"), CONVERSIONS, 2.0),
    ((*_LOGIC, *RESIZES, "icmp", "bitcast"), (*_LOGIC, *RESIZES, "bitcast"), 2.0),
    ((CODEC,), ("fsub", *SIGNS), 6.0),
    (DIVISIONS, ("and", *RESIZES), 4.0),
)


def _affinities() -> dict[str, dict[str, float]]:
    table: dict[str, dict[str, float]] = {}
    for users, feeders, factor in _AFFINITIES:
        for user in users:
            table.setdefault(user, {}).update(dict.fromkeys(feeders, factor))
    return table


AFFINITY: Mapping[str, Mapping[str, float]] = _affinities()


@dataclass(frozen=True)
class Spacing:
    """How far apart a case puts the instructions that depend on each other, which is what decides the waits,
    hazards and registers of its code. The floats are probabilities."""

    size: float = 1.0
    """Its share of the usual number of expressions, each of which costs more to compile and to judge."""
    held: int = 0
    """The results that are kept alive before one is stored."""
    twice: float = 0.0
    """That a held result is also stored at once, so that the compiler cannot put off computing it."""
    aliased: bool = False
    """Whether buffers lack `noalias`, so that no load can move past a store to come nearer to its use."""
    registers: Mapping[str, str] = field(default_factory=dict)
    """Attributes of the kernel that give the compiler more registers to fill, or so few that it spills."""
    blocks: float = 0.0
    """Added to the weight of branches, switches and loops, as a share of all the operations' weights."""
    together: float = 0.0
    """That a whole workgroup takes such a branch the same way."""
    gathers: float = 0.0
    """That an input is loaded where it is used, from a row that is computed."""
    lanes: float = 0.0
    """That a value comes from another lane."""
    calls: float = 0.0
    """That an operation is in a function of its own."""
    interruptions: float = 0.0
    """That a branch around a held result's store follows a value."""


_SPACED_SHARE = 0.125
_REGISTERS: tuple[dict[str, str], ...] = (
    {},
    *[{"amdgpu-flat-work-group-size": "64,64", "amdgpu-waves-per-eu": "1,1"}] * 2,
    {"amdgpu-num-vgpr": "40", "amdgpu-num-sgpr": "48"},
)


def draw_spacing(rng: Random, without: frozenset[str] = frozenset()) -> Spacing:
    if rng.random() >= _SPACED_SHARE:
        return Spacing()
    return Spacing(
        size=0.75,
        held=rng.choice((4, 16, 64)),
        twice=rng.choice((0.0, 0.5)),
        aliased=rng.random() < 0.75,
        registers=rng.choice([each for each in _REGISTERS if without.isdisjoint(each)]),
        blocks=rng.choice((0.0, 0.02, 0.06)),
        together=rng.choice((0.3, 0.8)),
        gathers=rng.choice((0.05, 0.2, 0.5)),
        lanes=rng.choice((0.0, 0.1, 0.2)),
        calls=rng.choice((0.0, 0.0, 0.08)),
        interruptions=rng.choice((0.0, 0.02, 0.05)),
    )


@dataclass(frozen=True)
class Profile:
    """The weights and settings that one case is drawn with. The floats are probabilities."""

    ops: Mapping[Op, float]
    scalars: Mapping[Type, float]
    lengths: Mapping[int, float]
    """Of vectors."""
    without: frozenset[str]
    attributes: Mapping[str, str]
    depth: int
    vectors: float
    """That an expression's result is a vector."""
    policies: float
    """That a value is built by one of the policies."""
    fast_math: tuple[str, ...]
    flags: float
    """That an operation gets each flag it may have."""
    contract: float
    constants: float
    """That a leaf is a constant."""
    uniform: float
    """That an input is the same for a whole workgroup, which selects scalar instructions."""
    reuse: float
    """That an operand is a value that its expression already has."""
    volatile: float
    adjacent_stores: bool
    """Lets the vectorisers join neighbouring expressions."""
    spacing: Spacing
    # Only themes set the rest.
    is_ordinary: bool = False
    """Whether its floats are zeros and numbers near one."""
    accuracies: tuple[float, ...] = ()
    """What `!fpmath` may say of a quotient or a root."""
    block: tuple[int, int, int] = (64, 1, 1)
    requires_block: bool = False
    """Whether `!reqd_work_group_size` tells the compiler of it."""


def swarmed(rng: Random, weight: float, sparse: float) -> float:
    """Left out with the probability `sparse`: never quite, so that every type keeps some operation."""
    return weight * (1e-3 if rng.random() < sparse else rng.choice((1, 1, 1, 4)))


def draw_modes(
    rng: Random, without: frozenset[str], flushing: float = 0.25, lopsided: float = 0.13
) -> dict[str, str]:
    """`flushing` is the share of cases that flush denormals, and `lopsided` a share of those."""
    modes = _LOPSIDED_MODES if rng.random() < lopsided else _FLUSHING_MODES
    denormals = [each for each in modes if without.isdisjoint(each)]
    attributes = dict(rng.choice(denormals)) if denormals and rng.random() < flushing else {}
    if rng.random() < 0.14:
        attributes["amdgpu-ieee"] = "false"
    if rng.random() < 0.08:
        attributes["amdgpu-dx10-clamp"] = "false"
    return {key: value for key, value in attributes.items() if key not in without}


def draw_profile(rng: Random, without: frozenset[str], spacing: Spacing) -> Profile:
    """`without` is as `generate` takes it."""
    # Where few operations are left, the rare ones get as much room as the common.
    sparse, evenness = rng.choice(((0.0, 1.0), (0.3, 1.0), (0.6, 1.0), (0.6, 0.5), (0.3, 0.5)))
    ops = {op: swarmed(rng, op.weight**evenness, sparse) for op in OPS.values() if op.weight}
    scalars = {
        each: swarmed(rng, weight**evenness, min(sparse, 0.6)) for each, weight in SCALAR_WEIGHTS.items()
    }
    if rng.random() < 0.25:
        ops |= {OPS[name]: 3 * OPS[name].weight for name in _FAVOURITE_OPS}
        scalars |= {scalar: 3 * SCALAR_WEIGHTS[scalar] for scalar in _FAVOURITE_SCALARS}
    ops[OPS["phi"]] += spacing.blocks * sum(ops.values())
    lengths = {
        count: swarmed(rng, weight, 0.3) * (count != 3 or "three elements" not in without)
        for count, weight in LENGTHS.items()
    }
    modes = draw_modes(rng, without)
    if any("preserve-sign" in each for each in modes.values()):
        ops[OPS["llvm.canonicalize"]] += _CANONICAL_SHARE * sum(ops.values())
    return Profile(
        ops={op: weight for op, weight in ops.items() if op.name not in without},
        scalars={scalar: 0.0 if scalar.text in without else weight for scalar, weight in scalars.items()},
        lengths=lengths,
        without=without,
        attributes=modes,
        depth=rng.choice((2, 2, 3, 3, 4)),
        vectors=rng.choice((0.0, 0.1, 0.25, 0.7)),
        policies=rng.choice((0.0, 0.2, 0.35, 0.5)),
        fast_math=tuple(
            flag for flag in ("nnan", "ninf", "nsz") if rng.random() < 0.6 and "lone flags" not in without
        ),
        flags=rng.choice((0.0, 0.0, 0.1, 0.4)),
        contract=rng.choice((0.0, 0.0, 0.3)),
        constants=rng.choice((0.15, 0.3, 0.45)),
        uniform=rng.choice((0.0, 0.0, 0.1, 0.1, 0.1, 0.6)),
        reuse=rng.choice((0.05, 0.15, 0.3)),
        volatile=rng.choice((0.0, 0.0, 0.15)),
        adjacent_stores=rng.random() < 0.2,
        spacing=spacing,
    )
