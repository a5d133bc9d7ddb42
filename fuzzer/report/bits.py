"""A finding's results laid out bit by bit, in the fields of their format, with the differences marked."""

import re
from functools import reduce
from itertools import groupby
from operator import or_
from typing import NamedTuple

from fuzzer.findings.record import StoredBits
from fuzzer.ir.types import FLOATS


class Column(NamedTuple):
    name: str
    low: int
    width: int

    def digits(self, bits: int) -> str:
        return f"{bits >> self.low & (1 << self.width) - 1:0{self.width}b}"


class Row(NamedTuple):
    name: str
    text: str
    wrong: bool
    cells: list[list[tuple[str, bool]]]
    """For each column, runs of digits and whether they are marked."""


class BitTable(NamedTuple):
    columns: list[tuple[str, bool]]
    """Each name, and whether a bit under it is marked."""
    rows: list[Row]


def bit_table(results: StoredBits) -> BitTable | None:
    """A wrong result is marked against the reference. Legal results are marked against one another."""
    shown = {"reference": results.reference, **results.levels}
    if not 0 < results.width <= 64 or not all(
        re.fullmatch("0x[0-9a-f]{1,16}", each.bits) for each in shown.values()
    ):
        return None
    values = {name: int(each.bits, 16) for name, each in shown.items()}
    marks = dict.fromkeys(values, 0)
    for level in results.levels:
        others = list(results.levels)
        if results.wrong:
            others = ["reference"] if level in results.wrong else []
        marks[level] = reduce(or_, (values[level] ^ values[other] for other in others), 0)
    columns = _columns(results.type, int(results.width), list(values.values()))
    rows = [
        Row(
            name,
            each.text,
            name in results.wrong,
            [_runs(c, values[name], marks[name]) for c in columns],
        )
        for name, each in shown.items()
    ]
    return BitTable([(c.name, "1" in c.digits(reduce(or_, marks.values()))) for c in columns], rows)


def _columns(type: str, width: int, values: list[int]) -> list[Column]:
    """Highest bits first. Floats that are packed in one integer each get their fields."""
    if type not in FLOATS or width % FLOATS[type].width:
        return [Column("bits", 0, width)]
    fmt, columns = FLOATS[type].format, []
    fraction = fmt.mantissa_bits
    for low in reversed(range(0, width, fmt.width)):
        columns += [Column("sign", low + fmt.width - 1, 1)]
        columns += [Column("exponent", low + fraction, fmt.width - 1 - fraction)]
        if any(value >> low & fmt.magnitude > fmt.inf for value in values):
            columns += [Column("quiet", low + fraction - 1, 1), Column("payload", low, fraction - 1)]
        else:
            columns += [Column("fraction", low, fraction)]
    return columns


def _runs(column: Column, bits: int, marks: int) -> list[tuple[str, bool]]:
    pairs = zip(column.digits(bits), column.digits(marks), strict=True)
    return [("".join(d for d, _ in run), mark == "1") for mark, run in groupby(pairs, lambda pair: pair[1])]
