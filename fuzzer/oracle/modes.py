"""What a function's attributes say about its floating-point environment."""

from collections.abc import Mapping

from fuzzer.errors import InputError, Unsupported
from fuzzer.floats import BF16, F32, FORMATS, Format
from fuzzer.targets import DEFAULT_TARGET, Target

# Older front ends say with an attribute what flags would say of every operation.
_IMPLIED_FLAGS = {
    "no-nans-fp-math": ("nnan",),
    "no-infs-fp-math": ("ninf",),
    "no-signed-zeros-fp-math": ("nsz",),
    "approx-func-fp-math": ("afn",),
    "unsafe-fp-math": ("reassoc", "nsz"),
}


def implied_flags(attributes: Mapping[str, str | None]) -> tuple[str, ...]:
    return tuple(
        flag for key, flags in _IMPLIED_FLAGS.items() if attributes.get(key) == "true" for flag in flags
    )


class Modes:
    def __init__(
        self,
        attributes: Mapping[str, str | None],
        target: Target = DEFAULT_TARGET,
        saturations: tuple[bool, ...] = (False,),
    ) -> None:
        self.target, self.saturations = target, saturations
        """The values that MODE's FP16 overflow bit may have."""
        general = attributes.get("denormal-fp-math") or "ieee"
        self._general = _flushing(general)
        self._single = _flushing(attributes.get("denormal-fp-math-f32") or general)
        if target.is_nvidia and (any(self._general) or len(set(self._single)) > 1):
            # The attribute describes the hardware's mode, and there LLVM could only count on a false one.
            raise Unsupported(
                "oracle: on NVPTX only float has a denormal mode, for operands and results alike"
            )
        self.flushed_results = {fmt for fmt in FORMATS if any(results for results, _ in self._settings(fmt))}
        self.flushed_operands = {fmt for fmt in FORMATS if any(used for _, used in self._settings(fmt))}
        """Those that may be. LangRef says that operands must, but LLVM deletes `fmul x, 1.0` all the same."""
        self.ieee = target.has_ieee_mode and attributes.get("amdgpu-ieee", "true") == "true"
        self.flags = implied_flags(attributes)

    def _settings(self, fmt: Format) -> list[tuple[bool, bool]]:
        # LangRef promises IEEE results for every type but bfloat, which is computed in float. Either
        # attribute may therefore flush it.
        if fmt is BF16:
            return [self._general, self._single]
        return [self._single if fmt is F32 else self._general]

    def canonical_is_flushed(self, fmt: Format) -> bool:
        return all(results and operands for results, operands in self._settings(fmt))


def _flushing(setting: str) -> tuple[bool, bool]:
    """Whether results and operands are flushed."""
    results, _, operands = setting.partition(",")
    for mode in (results, operands or results):
        if mode in ("positive-zero", "dynamic"):
            raise Unsupported(f"oracle: the denormal mode {mode}")
        if mode not in ("ieee", "preserve-sign"):
            raise InputError(f"{setting!r} is not a denormal mode")
    return results != "ieee", (operands or results) != "ieee"
