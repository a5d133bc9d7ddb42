"""What a function's attributes say about its floating-point environment."""

from collections.abc import Callable, Mapping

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
_KEEP_SIGN, _LOSE_SIGN = frozenset(("preserve-sign", "dynamic")), frozenset(("positive-zero", "dynamic"))
"""The denormal modes that may flush. `dynamic` may turn out to be any other."""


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
        if target.is_nvidia and (set(self._general) != {"ieee"} or len(set(self._single)) > 1):
            # The attribute describes the hardware's mode, and there LLVM could only count on a false one.
            raise Unsupported(
                "oracle: on NVPTX only float has a denormal mode, for operands and results alike"
            )
        self.flushed_results = self._formats(lambda results, _: results != "ieee")
        self.flushed_operands = self._formats(lambda _, operands: operands != "ieee")
        """Those that may be. LangRef says that operands must, but LLVM deletes `fmul x, 1.0` all the same."""
        self.signed_flushes = self._formats(lambda *both: not _KEEP_SIGN.isdisjoint(both))
        self.positive_flushes = self._formats(lambda *both: not _LOSE_SIGN.isdisjoint(both))
        """Those in which a negative denormal may become -0, and +0."""
        self.ieee = target.has_ieee_mode and attributes.get("amdgpu-ieee", "true") == "true"
        self.flags = implied_flags(attributes)

    def _formats(self, holds: Callable[[str, str], bool]) -> set[Format]:
        return {fmt for fmt in FORMATS if any(holds(*each) for each in self._settings(fmt))}

    def zero_signs(self, fmt: Format) -> list[int]:
        """Masks that turn a denormal into each zero that it may be flushed to."""
        if fmt not in self.positive_flushes:
            return [fmt.sign]
        return [fmt.sign, 0] if fmt in self.signed_flushes else [0]

    def _settings(self, fmt: Format) -> list[tuple[str, str]]:
        # LangRef promises IEEE results for every type but bfloat, which is computed in float. Either
        # attribute may therefore flush it.
        if fmt is BF16:
            return [self._general, self._single]
        return [self._single if fmt is F32 else self._general]

    def canonical_is_flushed(self, fmt: Format) -> bool:
        return all(each == ("preserve-sign",) * 2 for each in self._settings(fmt))


def _flushing(setting: str) -> tuple[str, str]:
    """The modes of results and of operands."""
    results, _, operands = setting.partition(",")
    if not {results, operands or results} <= {"ieee", *_KEEP_SIGN, *_LOSE_SIGN}:
        raise InputError(f"{setting!r} is not a denormal mode")
    return results, operands or results
