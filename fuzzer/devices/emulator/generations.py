"""A target as the emulator reads it: the facts of `fuzzer.targets`, for one wave size."""

from dataclasses import replace
from functools import cache

from fuzzer.errors import Unsupported
from fuzzer.targets import FAMILIES, Target

# Bits of MODE, above its fields for rounding and denormals.
DX10_CLAMP, IEEE, FP16_OVERFLOW, GPR_INDEXING = 1 << 8, 1 << 9, 1 << 23, 1 << 27


class Generation:
    """Plain attributes, since every instruction reads them."""

    def __init__(self, target: Target) -> None:
        traits = FAMILIES[target.family]
        self.family, self.features, self.is_rdna = target.family, target.instruction_groups, target.is_rdna
        self.wave_size, self.permute_span = target.wave_size, target.permute_span
        self.lds_bytes, self.lds_granule = traits.lds_bytes, traits.lds_granule
        self.first_nan_wins = traits.first_nan_wins
        self.mode_bits = 0x3FF | (FP16_OVERFLOW if target.is_rdna else GPR_INDEXING)
        """Those that are modelled."""
        self.implied_mode = 0 if target.has_ieee_mode else IEEE | DX10_CLAMP
        """The bits of MODE that it lacks, behaving as if they were set."""


_generation = cache(Generation)


def generation_of(target: Target, wave_size: int = 0) -> Generation:
    """With waves of the target's size, unless another is given."""
    if target.family not in FAMILIES:
        raise Unsupported(f"emulator: target {target.name}")
    wave_size = wave_size or target.wave_size
    if wave_size != 64 and not target.is_rdna:
        raise Unsupported(f"emulator: waves of {wave_size} lanes on {target.family}")
    return _generation(replace(target, wave_size=wave_size))
