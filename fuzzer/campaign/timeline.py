"""How a run's totals and memory changed over time, in a bounded number of points."""

from contextlib import suppress
from typing import Any

import psutil

MOST_POINTS = 240


def resident_mb(with_children: bool) -> float:
    """Of this process. Pages that a compiler shares with its fork count twice."""
    this, total = psutil.Process(), 0
    for each in (this, *(this.children(recursive=True) if with_children else ())):
        with suppress(psutil.Error):
            total += each.memory_info().rss
    return total / 2**20


class Timeline:
    def __init__(self) -> None:
        self.points: list[dict[str, Any]] = []
        self._step, self._peak = 1.0, 0.0
        self._workers: dict[str, float] = {}

    def weigh(self, worker: str, megabytes: float, workers: int) -> None:
        """Of more names than there are `workers`, those not heard from for longest have been replaced."""
        others = [each for each in self._workers.items() if each[0] != worker]
        self._workers = dict([*others, (worker, megabytes)][-workers:])
        self._peak = max(self._peak, sum(self._workers.values()))

    def is_due(self, seconds: float) -> bool:
        return not self.points or seconds >= self.points[-1]["seconds"] + self._step

    def mark(self, point: dict[str, Any]) -> None:
        if len(self.points) >= MOST_POINTS:
            self.points, self._step = self.points[::2], 2 * self._step
        memory = {
            "rss_mb": sum(self._workers.values()),
            "peak_rss_mb": self._peak,
            "main_rss_mb": resident_mb(with_children=False),
        }
        self.points.append(point | {name: round(value, 1) for name, value in memory.items()})
