"""What each supported GPU is."""

from dataclasses import dataclass

from fuzzer.errors import InputError


@dataclass(frozen=True)
class Target:
    name: str
    family: str
    wave_size: int = 64
    triple: str = "amdgcn-amd-amdhsa"


TARGETS = {
    target.name: target
    for target in (Target("gfx950", "cdna4"), Target("gfx942", "cdna3"), Target("gfx90a", "cdna2"))
}
DEFAULT_TARGET = TARGETS["gfx950"]


def find_target(name: str) -> Target:
    """Look a target up by its processor name; feature suffixes such as `:xnack-` are ignored."""
    try:
        return TARGETS[name.partition(":")[0]]
    except KeyError:
        raise InputError(f"unknown target {name!r}; the targets are {', '.join(TARGETS)}") from None
