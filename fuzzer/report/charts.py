"""The numbers behind the page's pictures: plots over time, and the map of operations by type."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from fuzzer.ir.types import FLOATS
from fuzzer.report.stored import FINDINGS, Campaign

LEFT, RIGHT, TOP, BOTTOM = 38, 346, 8, 128
"""The plotting area, in the picture's units."""
SHADES = 5
_TIME_STEPS = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 14400, 21600, 43200)

Points = Sequence[tuple[float, float]]


class Plot(NamedTuple):
    paths: dict[str, str]
    """SVG path data, by series."""
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]


def duration(seconds: float) -> str:
    """In its two largest units."""
    hours, rest = divmod(round(seconds), 3600)
    parts = ((hours, "h"), (rest // 60, "min"), (0 if hours else rest % 60, "s"))
    return " ".join(f"{count:,} {unit}" for count, unit in parts if count) or "0 s"


def short(number: float) -> str:
    """To three figures."""
    rounded = float(f"{number:.3g}")
    scale, suffix = next(((s, x) for s, x in ((1e9, "G"), (1e6, "M"), (1e3, "k")) if rounded >= s), (1, ""))
    return f"{rounded / scale:g}{suffix}"


def _round_step(least: float) -> int:
    power = 10 ** math.floor(math.log10(max(least, 1)))
    return int(next(power * each for each in (1, 2, 5, 10) if power * each >= least))


def _plot(series: Mapping[str, Points], seconds: float, *, stairs: bool = False) -> Plot | None:
    points = [point for each in series.values() for point in each]
    if not any(y for _, y in points):
        return None
    end, most = max(seconds, 1, *(x for x, _ in points)), max(y for _, y in points)
    y_step = _round_step(most / 4)
    top = y_step * math.ceil(most / y_step)
    x_step = next((step for step in _TIME_STEPS if 4 * step >= end), 86400 * _round_step(end / 4 / 86400))

    def x_at(x: float) -> float:
        return round(LEFT + (RIGHT - LEFT) * x / end, 1)

    def y_at(y: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * y / top, 1)

    def path(line: Points) -> str:
        if stairs:
            return f"M{LEFT} {BOTTOM}" + "".join(f"H{x_at(x)}V{y_at(y)}" for x, y in line) + f"H{RIGHT}"
        return f"M{LEFT} {BOTTOM}" + "".join(f"L{x_at(x)} {y_at(y)}" for x, y in line)

    return Plot(
        {name: path(line) for name, line in series.items()},
        [(x_at(x), duration(x) if x else "0") for x in range(0, int(end) + 1, x_step)],
        [(y_at(y), short(y)) for y in range(0, top + 1, y_step)],
    )


def findings_plot(campaign: Campaign) -> Plot | None:
    """From when each was first seen, which is finer than the timeline."""
    seen = [each for each in campaign.findings if each.seen]
    times = {v.value: sorted(each.first_seen for each in seen if each.verdict is v) for v in FINDINGS}
    series = {name: [(time, n) for n, time in enumerate(each, 1)] for name, each in times.items()}
    return _plot(series, campaign.summary.seconds, stairs=True)


def timeline_plot(campaign: Campaign, figure: str) -> Plot | None:
    points = sorted((point.seconds, getattr(point, figure)) for point in campaign.summary.timeline)
    return _plot({figure: points}, campaign.summary.seconds)


class CoverageMap(NamedTuple):
    types: list[str]
    rows: dict[str, list[tuple[int, int]]]
    """By operation: for each type the count, and a shade from 0 to `SHADES` on a log scale."""


def coverage_map(coverage: Mapping[str, Mapping[str, int]]) -> CoverageMap | None:
    most = max((count for row in coverage.values() for count in row.values()), default=0)
    if not most:
        return None
    types = sorted({type for row in coverage.values() for type in row}, key=_type_order)

    def cell(count: int) -> tuple[int, int]:
        return count, math.ceil(SHADES * (math.log1p(count) / math.log1p(most)))

    ops = sorted(coverage, key=lambda op: (op.startswith("llvm."), op))
    return CoverageMap(types, {op: [cell(coverage[op].get(type, 0)) for type in types] for op in ops})


def _type_order(type: str) -> tuple[int, int, str]:
    """Floats before integers, and narrow before wide."""
    return [*FLOATS, type].index(type), len(type), type
