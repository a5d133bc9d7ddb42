"""What each supported GPU is."""

from dataclasses import dataclass

from fuzzer.errors import InputError


@dataclass(frozen=True)
class Target:
    name: str
    family: str
    wave_size: int = 64
    triple: str = "amdgcn-amd-amdhsa"

    @property
    def is_nvidia(self) -> bool:
        return self.triple.startswith("nvptx")


TARGETS = {
    target.name: target
    for target in (Target("gfx950", "cdna4"), Target("gfx942", "cdna3"), Target("gfx90a", "cdna2"))
}
"""AMD's, which the emulator runs."""
NVIDIA_TARGETS = {
    f"sm_{number}": Target(f"sm_{number}", family, 32, "nvptx64-nvidia-cuda")
    for number, family in ((90, "hopper"), (89, "ada"), (86, "ampere"), (80, "ampere"))
}
DEFAULT_TARGET = TARGETS["gfx950"]


def find_target(name: str) -> Target:
    """Look a target up by its processor name; feature suffixes such as `:xnack-` are ignored."""
    targets = TARGETS | NVIDIA_TARGETS
    try:
        return targets[name.partition(":")[0]]
    except KeyError:
        raise InputError(f"unknown target {name!r}; the targets are {', '.join(targets)}") from None
