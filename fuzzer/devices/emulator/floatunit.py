"""The MODE register, and the stages that float instructions share: flushing, NaNs, omod and clamp."""

from collections.abc import Callable
from functools import partial, reduce
from itertools import combinations

import numpy as np

from fuzzer.devices.emulator.rules import Doubts, some, unconfirmed
from fuzzer.errors import Unsupported
from fuzzer.floats import BF16, F16, F32, FORMATS, Bits, Direction, Format, Mask, Rounding, arith
from fuzzer.floats.formats import constant
from fuzzer.targets import Target

DEFAULT_MODE = 0x3F0
# Bits of MODE, above its fields for rounding and denormals.
DX10_CLAMP, IEEE, FP16_OVERFLOW, GPR_INDEXING = 1 << 8, 1 << 9, 1 << 23, 1 << 27


def implied_mode(target: Target) -> int:
    """The bits of MODE that a GPU lacks, behaving as if they were set."""
    return 0 if target.has_ieee_mode else IEEE | DX10_CLAMP


_union = partial(reduce, np.logical_or)


class Unit:
    """The float arithmetic of one format, under one value of the MODE register."""

    def __init__(
        self, fmt: Format, mode: int, target: Target, doubts: Doubts, peers: dict[Format, "Unit"], error: int
    ) -> None:
        mode |= implied_mode(target)
        fields = mode if fmt is F32 else mode >> 2
        # MODE has no fields for bf16, which only conversions produce.
        direction, denormals = (0, 3) if fmt is BF16 else (fields & 3, fields >> 4 & 3)
        self.fmt = fmt
        saturate = fmt is F16 and bool(mode & FP16_OVERFLOW)
        self.rounding = Rounding(Direction(direction), not denormals & 2, saturate)
        self.flushes_inputs = not denormals & 1
        self.ieee = bool(mode & IEEE)
        """Whether arithmetic quiets a signalling NaN."""
        self.clamps_nans = bool(mode & DX10_CLAMP)
        self.target = target
        self.error = error
        """-1 or 1 for the lowest or the highest result that an approximation may give, or 0 for the best."""
        self.peers = peers
        """The units of every format under the same MODE."""
        self.default_nan = constant(fmt.sign | fmt.qnan)
        self.is_nan = fmt.is_nan
        self._doubts = doubts
        self._unconfirmed = unconfirmed(target, fmt)

    def doubt(self, rule: str, where: Callable[[], Mask]) -> None:
        """Note that `rule` decides some lanes. They are worked out only if that would be news."""
        if rule in self._unconfirmed and rule not in self._doubts.found:
            self._doubts.note(rule, where())

    def input(self, x: Bits) -> Bits:
        return self.fmt.flushed(x) if self.flushes_inputs else x

    def output(self, x: Bits) -> Bits:
        """Flush a result that needed no rounding."""
        return self.fmt.flushed(x) if self.rounding.flush else x

    def is_denormal(self, x: Bits) -> Mask:
        return np.not_equal(self.fmt.flushed(x), x)

    def rounded(self, operation: Callable[[Rounding], Bits], rule: str = "tininess") -> Bits:
        """The result of an operation that can round up to the smallest normal number."""
        result = operation(self.rounding)
        if self.rounding.flush:
            kept = self.rounding._replace(flush=False)
            self.doubt(
                rule,
                lambda: np.not_equal(self.fmt.flushed(operation(kept)), result) & ~self.is_nan(result),
            )
        return result

    def with_nans(self, result: Bits, *operands: Bits, invalid: str = "default-nan") -> Bits:
        """Replace each NaN of a result by the first NaN operand, or else by the default NaN."""
        fmt = self.fmt
        is_nan = self.is_nan(result)
        if not some(is_nan):
            return result
        # Leaving out the operands without NaNs, such as constants, saves a third of the time.
        nans = [(x, nan) for x in operands if some(nan := fmt.is_nan(x))]
        chosen = self.default_nan
        for x, nan in reversed(nans):
            chosen = np.where(nan, x, chosen)
        if self.ieee and nans:
            chosen = fmt.with_quiet_bit(chosen)
        self.doubt(invalid, lambda: is_nan > _union([nan for _, nan in nans]) if nans else is_nan)
        if len(nans) > 1:
            self.doubt("two-nans", lambda: _union([self._differ(*a, *b) for a, b in combinations(nans, 2)]))
            self.doubt(
                "later-snan", lambda: _union([self._overtakes(*a, b) for a, (b, _) in combinations(nans, 2)])
            )
        return np.where(is_nan, chosen, result)

    def _differ(self, x: Bits, x_nan: Mask, y: Bits, y_nan: Mask) -> Mask:
        """Where two NaNs would give different results."""
        if self.ieee:
            x, y = self.fmt.with_quiet_bit(x), self.fmt.with_quiet_bit(y)
        differ: Mask = x_nan & y_nan & (x != y)
        return differ

    def _overtakes(self, x: Bits, x_nan: Mask, y: Bits) -> Mask:
        """Where `y` would win if a signalling NaN came before a quiet one."""
        return x_nan & ~self.fmt.is_snan(x) & self.fmt.is_snan(y)

    def doubt_signalling(self, result: Bits) -> Bits:
        """For the instructions that may quiet a NaN even with IEEE mode off."""
        if not self.ieee:
            self.doubt("ieee-off-quieting", lambda: self.fmt.is_snan(result))
        return result

    def scaled(self, x: Bits, power: int, always_flushes: bool) -> Bits:
        """The output modifier: `mul:2`, `mul:4` or `div:2`."""
        fmt = self.fmt
        self.doubt("omod", lambda: fmt.is_finite(x) & (x != 0))
        applies = not self.ieee and (self.rounding.flush or always_flushes)
        if self.target.has_ieee_mode and not applies:
            return x
        product = arith.ldexp(fmt, x, np.array([power]), self.rounding._replace(flush=True))
        return np.where(fmt.is_nan(x), x, np.where(x & fmt.inf, product, 0))

    def clamped(self, x: Bits) -> Bits:
        fmt = self.fmt
        self.doubt("clamp-zero", lambda: np.equal(x, fmt.sign))
        inside = np.where(fmt.is_negative(x), 0, np.minimum(x, fmt.one))
        return np.where(fmt.is_nan(x), 0 if self.clamps_nans else x, inside)


def units_for(mode: int, target: Target, doubts: Doubts, error: int) -> dict[Format, Unit]:
    modelled = 0x3FF | FP16_OVERFLOW | (0 if target.is_rdna else GPR_INDEXING)
    if unknown := mode & ~modelled:
        raise Unsupported(f"emulator: MODE bit {unknown.bit_length() - 1}")
    units: dict[Format, Unit] = {}
    units.update({fmt: Unit(fmt, mode, target, doubts, units, error) for fmt in FORMATS})
    return units
