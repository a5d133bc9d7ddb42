"""What differs between GPU generations, as data."""

from dataclasses import dataclass

from fuzzer.errors import Unsupported
from fuzzer.targets import Target


@dataclass(frozen=True, eq=False)
class Generation:
    family: str
    features: frozenset[str]
    """The groups of instructions that only some generations have; see `Op.needs`."""
    lds_bytes: int = 64 << 10
    lds_granule: int = 512
    """A workgroup's LDS is a whole number of these."""
    first_nan_wins: frozenset[str] = frozenset()
    """The min/max forms that return src0 for two NaNs, as `format/operands`. The rest return src1."""


_GENERATIONS = {
    generation.family: generation
    for generation in (
        Generation("cdna2", frozenset({"mad-f32"})),
        Generation("cdna3", frozenset({"gfx940"})),
        Generation(
            "cdna4",
            frozenset({"gfx940", "gfx950"}),
            lds_bytes=160 << 10,
            lds_granule=1280,
            first_nan_wins=frozenset({"f16/2", "f16/3", "f32/3"}),
        ),
    )
}


def generation_of(target: Target) -> Generation:
    if target.family not in _GENERATIONS:
        raise Unsupported(f"emulator: target {target.name}")
    return _GENERATIONS[target.family]
