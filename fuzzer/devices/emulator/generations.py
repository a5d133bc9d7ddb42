"""What differs between GPU generations, as data."""

from dataclasses import dataclass, replace
from functools import cache

from fuzzer.errors import Unsupported
from fuzzer.targets import Target

# Bits of MODE, above its fields for rounding and denormals.
DX10_CLAMP, IEEE, FP16_OVERFLOW, GPR_INDEXING = 1 << 8, 1 << 9, 1 << 23, 1 << 27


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
    wave_size: int = 64
    permute_span: int = 64
    """`ds_permute` and `ds_bpermute` stay within aligned groups of this many lanes."""
    mode_bits: int = 0x3FF | GPR_INDEXING
    """Those that are modelled."""
    implied_mode: int = 0
    """The bits of MODE that it lacks, behaving as if they were set."""

    @property
    def is_rdna(self) -> bool:
        return "rdna" in self.features


_GENERATIONS = {
    generation.family: generation
    for generation in (
        Generation("cdna2", frozenset({"cdna", "mad-f32"})),
        Generation("cdna3", frozenset({"cdna", "gfx940"})),
        Generation(
            "cdna4",
            frozenset({"cdna", "gfx940", "gfx950"}),
            lds_bytes=160 << 10,
            lds_granule=1280,
            first_nan_wins=frozenset({"f16/2", "f16/3", "f32/3"}),
        ),
        Generation(
            "rdna3",
            frozenset({"rdna", "gfx11"}),
            first_nan_wins=frozenset({"f16/2", "f16/3", "f32/2", "f32/3", "f64/2"}),
            permute_span=32,
            mode_bits=0x3FF | FP16_OVERFLOW,
        ),
        Generation(
            "rdna4",
            frozenset({"rdna", "gfx12"}),
            mode_bits=0x3FF | FP16_OVERFLOW,
            implied_mode=IEEE | DX10_CLAMP,
        ),
    )
}


def generation_of(target: Target, wave_size: int = 0) -> Generation:
    """With waves of the target's size, unless another is given."""
    if target.family not in _GENERATIONS:
        raise Unsupported(f"emulator: target {target.name}")
    return _with_waves_of(_GENERATIONS[target.family], wave_size or target.wave_size)


@cache
def _with_waves_of(generation: Generation, size: int) -> Generation:
    if size != generation.wave_size and not generation.is_rdna:
        raise Unsupported(f"emulator: waves of {size} lanes on {generation.family}")
    return replace(generation, wave_size=size, permute_span=min(size, generation.permute_span))
