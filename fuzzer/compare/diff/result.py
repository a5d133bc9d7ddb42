"""What comparing two builds of a kernel finds. It is plain data, for a worker to send."""

from dataclasses import asdict, dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Any

from fuzzer.errors import InputError


class Status(StrEnum):
    SAME = "same"
    CHANGED = "changed"
    NOT_COMPARED = "not_compared"
    ONLY_OLD = "only_old"
    ONLY_NEW = "only_new"


@dataclass(frozen=True)
class Tolerance:
    """A float may move by either amount, and a NaN may become another. With neither, no bit may change."""

    max_ulp: int | None = None
    max_abs: float | None = None

    def __post_init__(self) -> None:
        for flag, value in (("--max-ulp", self.max_ulp), ("--max-abs", self.max_abs)):
            if value is not None and not value >= 0:
                raise InputError(f"{flag} takes a number from 0, not {value}")

    @property
    def is_exact(self) -> bool:
        return self.max_ulp is None and self.max_abs is None


@dataclass(frozen=True)
class DifferingInstruction:
    line: int
    text: str
    result: str


@dataclass(frozen=True)
class WorstElement:
    run: int
    index: int
    old: str
    new: str
    inputs: dict[str, str] = field(default_factory=dict)
    old_instructions: list[DifferingInstruction] = field(default_factory=list)
    new_instructions: list[DifferingInstruction] = field(default_factory=list)
    """Where the builds part on the way to it, as the emulator runs them."""
    estimate: str = ""
    """The instructions on the way whose low bits the emulator only estimates."""


@dataclass(frozen=True)
class BufferDiff:
    """One buffer that either build writes. Counts are of elements."""

    name: str
    type: str
    compared: int
    changed: int = 0
    failing: int = 0
    """How many of the changed are past the tolerance."""
    max_ulp: int = 0
    max_abs: float | None = 0.0
    """Both are between numbers. An integer has no ULP, and `max_abs` is None where it is infinite."""
    histogram: dict[str, int] = field(default_factory=dict)
    """Of the distance between numbers: in ULP, or for integers the difference."""
    nans: int = 0
    """In the old build."""
    nans_appeared: int = 0
    nans_vanished: int = 0
    nans_with_other_bits: int = 0
    is_float: bool = True
    worst: WorstElement | None = None

    @property
    def nan_changes(self) -> int:
        return self.nans_appeared + self.nans_vanished + self.nans_with_other_bits

    @property
    def summary(self) -> str:
        parts = [f"{self.changed:,} of {self.compared:,} changed"]
        if self.histogram.keys() - {"0"}:
            size = "infinity" if self.max_abs is None else f"{self.max_abs:.3g}"
            parts.append(f"by up to {self.max_ulp:,} ULP and {size}" if self.is_float else f"by up to {size}")
        special = (
            (self.histogram.get("0", 0), "zero", "changed sign"),
            (self.nans_appeared, "NaN", "appeared"),
            (self.nans_vanished, "NaN", "vanished"),
            (self.nans_with_other_bits, "NaN", "changed bits"),
        )
        return ", ".join(parts + [f"{n:,} {what}{'s' * (n > 1)} {how}" for n, what, how in special if n])


@dataclass(frozen=True)
class KernelDiff:
    name: str
    status: Status
    message: str
    old_file: Path | None = None
    new_file: Path | None = None
    fails: bool = False
    """Whether it fails the gate."""
    buffers: list[BufferDiff] = field(default_factory=list)
    old_version: str = ""
    new_version: str = ""
    target: str = ""
    device: str = ""
    emulated: bool | None = None
    simulated: bool = False
    notes: tuple[str, ...] = ()

    @property
    def compared(self) -> int:
        return sum(each.compared for each in self.buffers)

    @property
    def changed(self) -> int:
        return sum(each.changed for each in self.buffers)

    @property
    def max_ulp(self) -> int:
        return max((each.max_ulp for each in self.buffers), default=0)

    @property
    def nan_changes(self) -> int:
        return sum(each.nan_changes for each in self.buffers)

    @property
    def setting(self) -> str:
        """Empty if nothing was run."""
        how = "emulated, not run on hardware" if self.emulated else f"run on hardware ({self.device})"
        how = "simulated, not run on hardware" if self.simulated else how
        return f"{self.old_version} to {self.new_version}, {self.target}, {how}" if self.device else ""

    def __repr__(self) -> str:
        mark = " [emulated]" if self.emulated else " [simulated]" if self.simulated else ""
        return f"{self.name}: {self.status}: {self.message}{mark}"

    def as_json(self) -> dict[str, Any]:
        totals = {name: getattr(self, name) for name in ("compared", "changed", "max_ulp", "nan_changes")}
        files = {"old_file": self.old_file, "new_file": self.new_file}
        return asdict(self) | totals | {name: path and str(path) for name, path in files.items()}


class Differences(list[KernelDiff]):
    """A `KernelDiff` for each kernel. It is true exactly when `fuzz diff` would give status 0."""

    @property
    def failures(self) -> list[KernelDiff]:
        """Those that fail the gate, or that could not be compared."""
        return [each for each in self if each.fails or each.status is Status.NOT_COMPARED]

    @property
    def has_pair(self) -> bool:
        return any(each.old_file and each.new_file for each in self)

    @property
    def status(self) -> int:
        if any(each.fails for each in self):
            return 1
        return 2 if self.failures or not self.has_pair else 0

    def __bool__(self) -> bool:
        return not self.status

    def __repr__(self) -> str:
        heading = f"{len(self.failures)} of {len(self)} failed" if self.has_pair else NO_PAIR
        return "\n".join([heading, *map(repr, self.failures)])


NO_PAIR = "no kernel has the same name, types and constants in both builds"
