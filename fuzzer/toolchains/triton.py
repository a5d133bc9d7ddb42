"""The LLVM with which an installed Triton compiles for AMD GPUs."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from fuzzer.errors import CompilerCrash, InputError, Unsupported
from fuzzer.targets import Target
from fuzzer.toolchains import diagnostics
from fuzzer.toolchains.base import Compiled, Library
from fuzzer.toolchains.levels import LEVELS, Level
from fuzzer.toolchains.symbols import symbols_of
from fuzzer.toolchains.workarounds import Workarounds, check_options, option_name

_PASS_MANAGER_TALK = re.compile(r"^ *(?:Running|Invalidating|Clearing|Skipping) [a-z].*\n", re.MULTILINE)
_NEED_INSTRUMENTATION = ("opt-bisect", "opt-disable")
"""Options that act through the pass manager's callbacks, which Triton installs only to dump IR."""
_ENTRY_POINT = "triton_amdgpu_compile"
_CODEGEN = 3
"""Triton generates code at this level or at 0."""


class Triton(Library):
    script = "triton_backend.py"

    def __init__(self, name: str, python: str, workarounds: Workarounds, timeout: float) -> None:
        super().__init__(name, python, workarounds, timeout)
        self._own_features: dict[str, str] = {}

    def _find_version(self) -> str:
        return self._snapshot_version()

    def _check_workarounds(self) -> None:
        extra = self.workarounds
        if not extra.llc_args + extra.opt_args:
            return
        listing = self._process.call("set_options", ("-help-hidden",), last=True).log
        switches = check_options(extra.llc_args + extra.opt_args, listing)
        for each in extra.opt_args:
            if option_name(each).startswith(_NEED_INSTRUMENTATION):
                raise InputError(f"its middle end would ignore {each}")
        if self._process.call("has_own_code_generator").value:
            for each in extra.llc_args:
                if option_name(each) not in switches or each.partition("=")[2] not in ("", "1", "true"):
                    raise InputError(f"its code generator can only have a switch turned on, unlike {each}")

    def _compile(self, ir: str, target: Target, level: Level, object_code: bool) -> Compiled:
        job = *self._job(ir, target, level), level.codegen > 0, self._features(target), self._llc_args(level)
        parser = self._option_parser if level.llc_args else None
        reply = self._call(level, "emit", *job, object_code, parser)
        # Triton prints an error, and returns the assembly of what was left.
        if re.search("^error: ", reply.log, re.MULTILINE):
            raise diagnostics.failure(reply.log, 1)
        return Compiled(reply.value[0], reply.value[1], reply.log)

    @cached_property
    def _option_parser(self) -> tuple[str, int] | None:
        """Where a code generator in a library of its own has it. Bisecting needs options with values."""
        if not (path := self._process.call("code_generator_path").value):
            return None
        start, parser = map(symbols_of(path).address_of, (_ENTRY_POINT, "LLVMParseCommandLineOptions"))
        return (_ENTRY_POINT, parser - start) if start and parser else None

    def _optimize(self, ir: str, target: Target, level: Level) -> str:
        optimized: str = self._call(
            replace(level, global_isel=False), "optimize", *self._job(ir, target, level)
        ).value
        return optimized

    def _verify(self, ir: str, target: Target) -> None:
        """Its code generator may be another LLVM than its middle end, with a stricter verifier."""
        with suppress(CompilerCrash, Unsupported):
            self._compile(ir, target, LEVELS["O0"], object_code=False)

    def changes(self, ir: str, target: Target, level: Level) -> list[tuple[str, str]]:
        reply = self._process.call("print_passes", *self._job(ir, target, level), last=True)
        modules = diagnostics.changed_modules(reply.value, _PASS_MANAGER_TALK.sub("", reply.log))
        exported = self._process.call("exported", [module for _, module in modules]).value
        return [(name, module) for (name, _), module in zip(modules, exported, strict=True)]

    def command(self, file: str, target: Target, level: Level) -> str:
        return super().command(file, target, replace(level, codegen=_CODEGEN if level.codegen else 0))

    def _features(self, target: Target) -> str:
        """What this release always passes, and then the user's."""
        if target.name not in self._own_features:
            self._own_features[target.name] = self._process.call("own_features", target.name).value
        return ",".join(filter(None, (self._own_features[target.name], self.workarounds.mattr)))

    def _job(self, ir: str, target: Target, level: Level) -> tuple[object, ...]:
        if target.is_nvidia:
            raise InputError(f"only Triton's AMD path is driven; use llvmlite or llvm-NN for {target.name}")
        mattr = self.workarounds.mattr
        return self._retargeted(ir, target), target.name, mattr, self._opt_args(level), level.pipeline
