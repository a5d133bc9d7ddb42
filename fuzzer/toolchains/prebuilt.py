"""`--toolchain shipped`, which compiles nothing: each case brings its own code."""

from typing import NoReturn

from fuzzer.builds import SHIPPED
from fuzzer.errors import InputError
from fuzzer.targets import Target
from fuzzer.toolchains.base import Toolchain
from fuzzer.toolchains.workarounds import Workarounds

COMPILES_NOTHING = (
    f"--toolchain {SHIPPED} only runs code that is already built, so it is for `fuzz check`; this needs a "
    "compiler, such as --toolchain triton"
)


class Prebuilt(Toolchain):
    cpu_seconds = 0.0

    def __init__(self, producer: str, workarounds: Workarounds) -> None:
        if str(workarounds):
            raise InputError(f"--toolchain {SHIPPED} compiles nothing, so it cannot take {workarounds}")
        self.name, self.workarounds, self._producer = SHIPPED, workarounds, producer

    def _find_version(self) -> str:
        return f"{self._producer}, as shipped"

    def check(self, target: Target | None = None) -> None:
        pass

    def close(self) -> None:
        pass

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise InputError(COMPILES_NOTHING)

    compile = optimize = changes = _compile = _optimize = _refuse
