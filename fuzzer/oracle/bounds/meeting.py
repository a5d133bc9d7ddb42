"""What stays at an address where several lanes store enclosed values in no order."""

import numpy as np

from fuzzer.oracle.bounds.enclosure import Enclosure
from fuzzer.oracle.bounds.interval import Interval, unordered
from fuzzer.oracle.grid import Units
from fuzzer.oracle.lanes import Index


def of_any_sharer(value: Enclosure, places: Index) -> Enclosure:
    """For each lane, the hull over all that have its place."""
    order = np.argsort(places, kind="stable")
    first = np.append(True, np.diff(places[order]) != 0)
    if first.all():
        return value
    sharers, value = Units.starting_at(first), value.take(order)
    tags = value.tags
    if tags is not None:
        tags = tags * (sharers.over(np.minimum, tags) == sharers.over(np.maximum, tags))
    parts = tuple(_hull_over(sharers, part) for part in value.parts)
    return Enclosure(parts, sharers.over(np.logical_or, value.wild), value.generous, tags).take(
        np.argsort(order)
    )


def _hull_over(sharers: Units, part: Interval) -> Interval:
    if part.type.is_int:
        _, low, high, _ = part.unwrapped(signed=False)
        return part._replace(low=sharers.over(np.minimum, low), high=sharers.over(np.maximum, high))
    fmt = part.type.format
    low, high = sharers.over(np.minimum, fmt.order(part.low)), sharers.over(np.maximum, fmt.order(part.high))
    return Interval(
        part.type, unordered(fmt, low), unordered(fmt, high), sharers.over(np.logical_or, part.nan)
    )
