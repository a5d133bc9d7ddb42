"""The constants of one expression. Folds test for special values, and for constants that match."""

from collections.abc import Callable
from random import Random

from fuzzer.floats import Bits, as_bits
from fuzzer.generate.values import boundaries, edges
from fuzzer.ir.model import Const, Element
from fuzzer.ir.types import Type


class Constants:
    def __init__(
        self, rng: Random, mentioned: dict[Type, list[int]], tamed: Callable[[Type, Bits], Bits] | None = None
    ) -> None:
        """`mentioned` collects the scalars of the whole kernel, for its inputs."""
        self._rng, self._mentioned, self._tamed = rng, mentioned, tamed
        self._own: dict[Type, list[int]] = {}
        self._kinship = rng.choice((0.1, 0.2, 0.9))
        """That a constant is related to an earlier one."""

    def draw(self, type: Type) -> Const:
        rng, count = self._rng, len(type.scalars)
        if count == 1 or rng.random() < 0.55:
            return self.of(type, *[self._scalar(type.scalar)] * count)
        return self.of(type, *(self._scalar(type.scalar) for _ in range(count)))

    def of(self, type: Type, *elements: Element) -> Const:
        if self._tamed and type.is_float:
            elements = tuple(
                int(self._tamed(type.scalar, as_bits([x]))[0]) if isinstance(x, int) else x for x in elements
            )
        numbers = [each for each in elements if isinstance(each, int)]
        for pool in (self._own, self._mentioned):
            pool.setdefault(type.scalar, []).extend(numbers)
        return Const(type, elements)

    def near(self, constant: Const) -> Const:
        """The same, negated or a neighbour, in every element."""
        scalar, how = constant.type.scalar, self._rng.random()
        return self.of(
            constant.type, *(_related(scalar, x, how) if isinstance(x, int) else x for x in constant.elements)
        )

    def _scalar(self, scalar: Type) -> int:
        rng, kind = self._rng, self._rng.random()
        if rng.random() < self._kinship and (own := self._own.get(scalar)):
            return _related(scalar, rng.choice(own), rng.random())
        if kind < 0.75:
            return rng.choice(edges(scalar))
        if kind < 0.85:
            return rng.choice(boundaries(scalar))
        return self._power_of_two(scalar) if kind < 0.96 else rng.getrandbits(scalar.width)

    def _power_of_two(self, scalar: Type) -> int:
        rng = self._rng
        if not scalar.is_float:
            power = 1 << rng.randrange(scalar.width)
            return rng.choice((power, power - 1, -power)) & scalar.ones
        fmt = scalar.format
        # Near 1.0, or where the reciprocal or a product leaves the normal range.
        exponent = rng.choice(
            (fmt.bias + rng.randint(-8, 8), rng.randint(1, 3), 2 * fmt.bias - rng.randrange(3))
        )
        return exponent << fmt.mantissa_bits | (fmt.sign if rng.random() < 0.3 else 0)


def _related(scalar: Type, bits: int, how: float) -> int:
    if how < 0.45:
        return bits
    if how < 0.85:
        return (
            bits ^ scalar.format.sign if scalar.is_float else (-bits if how < 0.65 else ~bits) & scalar.ones
        )
    return bits + (1 if how < 0.925 else -1) & scalar.ones
