"""From options, and a case's own defaults, to the toolchain, target and device that judge it."""

import shlex
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from fuzzer.builds import SHIPPED, Build
from fuzzer.devices import DEFAULT_TIMEOUT, Device, Devices
from fuzzer.errors import InputError, Unsupported
from fuzzer.generate import generate
from fuzzer.generate.profile import AMDGPU, PROFILES
from fuzzer.generate.sifting import MiddleEnd
from fuzzer.ir import nvptx
from fuzzer.ir.case import Case
from fuzzer.targets import DEFAULT_TARGET, Target, find_target
from fuzzer.toolchains import (
    DEFAULT_LEVELS,
    LEVELS,
    Level,
    Toolchain,
    Workarounds,
    find_levels,
    is_named,
    open_toolchain,
)
from fuzzer.toolchains.levels import AS_SHIPPED
from fuzzer.toolchains.prebuilt import Prebuilt

DEFAULT_TOOLCHAIN = "llvmlite"
DEFAULT_PROFILE = "all"
_RELEASES = range(17, 23)
"""Those that brought something which the generator uses."""
DEFAULT_MIN_JUDGED = 0.5
DEFAULT_CASE_TIMEOUT = 120.0


class RuleEvidence(NamedTuple):
    """Whether one of the emulator's rules holds on a GPU."""

    target: str
    rule: str
    holds: bool


@dataclass(frozen=True)
class Options:
    """What the user asked for. An empty option leaves the choice to the case, then to the default."""

    target: str = ""
    toolchain: str = ""
    device: str = "auto"
    levels: tuple[str, ...] = ()
    mattr: str = ""
    llc_args: tuple[str, ...] = ()
    opt_args: tuple[str, ...] = ()
    gpu: int = 0
    """Counted among those that the visibility variables leave."""
    gpu_timeout: float = DEFAULT_TIMEOUT
    """Seconds after which a kernel on a GPU has hung."""
    min_judged: float = DEFAULT_MIN_JUDGED
    """The share of its specified results that must be judged for a case to pass."""
    case_timeout: float = DEFAULT_CASE_TIMEOUT
    """Seconds for reading and judging one of a file's functions."""
    emulator_error: int = 0
    """-1 or 1 makes the emulator's approximate instructions give the lowest or highest that they may."""
    confirmed: tuple[RuleEvidence, ...] = ()
    """What `fuzzer.doctor.read_evidence` gives."""
    profile: str = DEFAULT_PROFILE
    """What random cases keep to: `all`, or `shipped` for what Triton and HIP emit."""

    def __post_init__(self) -> None:
        if not 0 <= self.min_judged <= 1:
            raise InputError(f"--min-judged is a share from 0 to 1, not {self.min_judged}")
        if self.profile not in PROFILES:
            raise InputError(f"--profile is {' or '.join(PROFILES)}, not {self.profile!r}")
        if not self.case_timeout > 0:
            raise InputError(f"--case-timeout is a positive time, not {self.case_timeout}")


@dataclass(frozen=True)
class Setup:
    """The toolchain, target, device and levels with which a case is judged."""

    toolchain: Toolchain
    target: Target
    device: Device
    levels: tuple[Level, ...]
    cpu_seconds: dict[str, float] = field(default_factory=dict)
    """By stage, the compiler's and the GPU's processes included."""
    min_judged: float = DEFAULT_MIN_JUDGED
    target_is_default: bool = False
    """Whether neither the user, nor the file, nor a GPU said which."""
    checks_encoding: bool = False
    """Whether the emulator also runs each level's code object."""
    profile: str = DEFAULT_PROFILE
    skims: bool = False
    """Whether to leave out what finds less than a fresh case would: all that follows a crash, and bounds
    that reject nothing. It is for generated cases, which call nothing that the target lacks."""

    def as_json(self) -> dict[str, Any]:
        extra = self.toolchain.workarounds
        return {
            "target": self.target.name,
            "toolchain": self.toolchain.name,
            "toolchain_version": self.toolchain.version,
            "mattr": extra.mattr,
            "llc_args": list(extra.llc_args),
            "opt_args": list(extra.opt_args),
            "device": self.device.name,
            "emulated": self.device.target is None,
            "simulated": self.device.simulated,
        }

    @property
    def lacks(self) -> frozenset[str]:
        """What the toolchain cannot compile for the target at some level, or the profile leaves out, as
        `generate` takes it."""
        lacks, target = self.toolchain.lacks | PROFILES[self.profile], self.target
        lacks |= {f"LLVM {each}" for each in _RELEASES if self.toolchain.dialect.is_before(each)}
        if target.permute_span < target.wave_size:
            lacks |= {"llvm.amdgcn.ds.bpermute"}  # kernels use it to reach the whole wave
        if any(level.global_isel for level in self.levels):
            return lacks | self.toolchain.refused_by_global_isel(self.target) | {AMDGPU, "odd widths"}
        return lacks | (nvptx.LACKS if self.target.is_nvidia else frozenset())

    @property
    def middle_end(self) -> MiddleEnd | None:
        """None if no level has one."""

        def optimize(ir: str) -> str:
            with self.timed("compile"):
                return self.toolchain.optimize(ir, self.target, LEVELS["O1"])

        is_used = any(level.pipeline for level in self.levels)
        return MiddleEnd(self.toolchain.dialect.spelled, optimize) if is_used else None

    def generate(self, seed: int) -> tuple[str, Case]:
        """A random case from what the toolchain has, after the command that prints it."""
        toolchain, command = self.toolchain, ["fuzz", "generate", "--seed", str(seed)]
        if toolchain.name != DEFAULT_TOOLCHAIN:
            command += ["--toolchain", toolchain.name]
        if self.target.name != DEFAULT_TARGET.name:
            command += ["--target", self.target.name]
        if self.target.features:
            command.append(f"--mattr={self.target.features}")
        levels = tuple(level.name for level in self.levels if self.levels != DEFAULT_LEVELS)
        if levels:
            command += ["--levels", ",".join(levels)]
        if self.profile != DEFAULT_PROFILE:
            command += ["--profile", self.profile]
        command += (f"--opt-arg={each}" for each in toolchain.workarounds.opt_args)
        target, middle_end = self.target, self.middle_end
        case = generate(
            seed, without=self.lacks, wave_size=target.wave_size, target=target, middle_end=middle_end
        )
        kernel = toolchain.dialect.restricted(case.kernel)
        return shlex.join(command), replace(case, kernel=kernel, levels=levels)

    @contextmanager
    def timed(self, stage: str) -> Iterator[None]:
        """Less whatever is timed within it."""

        def used() -> float:
            spent = time.process_time() + self.toolchain.cpu_seconds + self.device.cpu_seconds
            return spent - sum(self.cpu_seconds.values())

        start = used()
        try:
            yield
        finally:
            self.cpu_seconds[stage] = used() - start + self.cpu_seconds.get(stage, 0.0)


class Bench:
    """Makes a `Setup` for each case. It opens each toolchain and device once, however many use it."""

    def __init__(self, options: Options, takes_builds: bool = False) -> None:
        """`takes_builds` lets the toolchain be `shipped`."""
        self.options, self._takes_builds = options, takes_builds
        self._toolchains: dict[str, Toolchain] = {}
        self._devices = Devices(options.device, options.gpu, options.gpu_timeout, options.emulator_error)

    def setup(self, case: Case | None = None, device: Device | None = None) -> Setup:
        """`device` replaces the one that the options would open, for a caller that runs nothing. Without a
        `case`, the setup is for judging many, and leaves the encoding out."""
        options = self.options
        if options.toolchain == SHIPPED and self._takes_builds:
            return self._as_shipped(case)
        named = options.target or _target_of(case, options.device)
        target = find_target(named) if named else None
        levels = find_levels(options.levels or (case.levels if case else ()))
        spec = options.toolchain or _toolchain_of(case) or DEFAULT_TOOLCHAIN
        if spec not in self._toolchains:
            extra = Workarounds(options.mattr, options.llc_args, options.opt_args)
            self._toolchains[spec] = open_toolchain(spec, extra)
        toolchain = self._toolchains[spec]
        # Any other target is checked by compiling for it, since the next case may bring its own.
        toolchain.check(target if options.target else None)
        features = named.split(":")[1:] + [each[1:] + each[0] for each in options.mattr.split(",") if each]
        device = device or self._devices.choose(target, features, toolchain.name)
        is_default = not (target or device.target)
        target = target or device.target or DEFAULT_TARGET
        target = self._settled(target.with_features(_features_of(case, target), options.mattr))
        for level in levels:
            toolchain.check_level(level, target)
        return Setup(
            toolchain,
            target,
            device,
            levels,
            min_judged=options.min_judged,
            target_is_default=is_default,
            checks_encoding=case is not None,
            profile=options.profile,
        )

    def _as_shipped(self, case: Case | None) -> Setup:
        options, build = self.options, case.build if case else None
        if set(options.levels) - {SHIPPED}:
            raise InputError(f"--toolchain {SHIPPED} has one level, `{SHIPPED}`, so it takes no --levels")
        workarounds = Workarounds(options.mattr, options.llc_args, options.opt_args)
        toolchain = Prebuilt(build.producer if build else "code", workarounds)
        if case and not (build and case.source and case.source.symbol == case.source.function):
            raise Unsupported("only a kernel that is launched as it is can be run from the code beside it")
        target, device = self.place(build, case)
        return Setup(toolchain, target, device, (AS_SHIPPED,), min_judged=options.min_judged)

    def place(self, build: Build | None, case: Case | None = None) -> tuple[Target, Device]:
        """Where code that is already built can run. Raises `Unsupported` if that is nowhere."""
        wanted = find_target(self.options.target) if self.options.target else None
        if not build:
            return wanted or DEFAULT_TARGET, self._devices.choose(wanted)
        processor = build.processor or (case.target if case else "") or self.options.target
        try:
            target = find_target(processor)
            if wanted and wanted.name != target.name:
                raise InputError(f"--target is {wanted.name}")
            device = self._devices.choose(target)
        except InputError as error:
            raise Unsupported(
                f"it was built for {processor or 'a GPU that it does not name'}: {error}"
            ) from None
        if not build.assembly and (target.is_nvidia or not device.target):
            only = f"the emulator needs the assembly, and there is only {build.path.name}"
            raise Unsupported(f"{only}: {build.unencoded}")
        return self._settled(target.with_features(_features_of(case, target))), device

    def _settled(self, target: Target) -> Target:
        """Where two GPUs of one target disagree, the rule is refuted."""
        own = [each for each in self.options.confirmed if each.target == target.name]
        refuted = frozenset(each.rule for each in own if not each.holds)
        confirmed = frozenset(each.rule for each in own) - refuted
        return replace(target, confirmed_rules=confirmed, refuted_rules=refuted) if own else target

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for toolchain in self._toolchains.values():
            toolchain.close()
        self._devices.close()


def _target_of(case: Case | None, device: str) -> str:
    """Asking for NVIDIA's GPU retargets a file that was written for one of AMD's."""
    named = case.target if case else ""
    return "" if device == "cuda" and named.startswith("gfx") else named


def _features_of(case: Case | None, target: Target) -> str:
    """A file's features describe its own processor, and are dropped for another."""
    if case is None or case.kernel.attributes.get("target-cpu", target.name) != target.name:
        return ""
    return case.kernel.attributes.get("target-features") or ""


def _toolchain_of(case: Case | None) -> str:
    """Anyone may have written the file, so it never chooses a program for us to run."""
    spec = case.toolchain if case else ""
    if spec and not is_named(spec):
        raise InputError(
            f"RUN-TOOLCHAIN is {spec[:200]!r}, but a file can only select a toolchain by its name, such as "
            "llvm-22; pass --toolchain, with that value if you trust it"
        )
    return spec
