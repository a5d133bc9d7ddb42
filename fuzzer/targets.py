"""What each supported GPU is."""

from dataclasses import dataclass, replace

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

    @property
    def is_rdna(self) -> bool:
        return self.family.startswith("rdna")

    @property
    def has_ieee_mode(self) -> bool:
        """gfx12 has no such bit, and LLVM ignores `amdgpu-ieee` there."""
        return self.family != "rdna4"

    @property
    def permute_span(self) -> int:
        """`ds.bpermute` stays within aligned groups of this many lanes."""
        return 32 if self.family == "rdna3" else self.wave_size

    @property
    def features(self) -> str:
        """What LLVM must be told besides the name, as `--mattr` takes it."""
        return "+wavefrontsize64" if self.is_rdna and self.wave_size == 64 else ""

    def with_features(self, *lists: str) -> "Target":
        """RDNA's waves have 32 lanes unless the last word on `wavefrontsize64` turns it on."""
        said = [each for each in ",".join(lists).split(",") if each[1:] == "wavefrontsize64"]
        return replace(self, wave_size=64 if said[-1][0] == "+" else 32) if said and self.is_rdna else self


TARGETS = {
    target.name: target
    for target in (
        *(Target("gfx950", "cdna4"), Target("gfx942", "cdna3"), Target("gfx90a", "cdna2")),
        *(Target("gfx1201", "rdna4", 32), Target("gfx1100", "rdna3", 32)),
    )
}
"""AMD's, which the emulator runs: CDNA and then RDNA, each newest first."""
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
