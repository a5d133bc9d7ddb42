"""The options that a user passes through to the compiler."""

import re
import shlex
from collections.abc import Iterable
from dataclasses import dataclass

from fuzzer.errors import InputError

_FEATURES = re.compile(r"(?!.*help)[-+][\w.][-\w.]*(?:,[-+][\w.][-\w.]*)*", re.ASCII)
_LISTED = re.compile(r"^  --?([^\s=\[]+)(\[?=| <)?", re.MULTILINE)


@dataclass(frozen=True)
class Workarounds:
    """The values of `--mattr`, `--llc-arg` and `--opt-arg`."""

    mattr: str = ""
    llc_args: tuple[str, ...] = ()
    opt_args: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.mattr and not _FEATURES.fullmatch(self.mattr):
            raise InputError(f"--mattr takes features such as -fma-mix-insts,+xnack, not {self.mattr!r}")
        for argument in (*self.llc_args, *self.opt_args):
            # Anything else would be taken for the compiler's input file.
            if not re.match("--?[A-Za-z]", argument):
                raise InputError(
                    f"{argument!r} is not an LLVM option, which is one word: -name or -name=value"
                )

    def __str__(self) -> str:
        """As on nanfuzz's command line."""
        words = [f"--mattr={self.mattr}"] if self.mattr else []
        words += [f"--llc-arg={each}" for each in self.llc_args]
        return shlex.join(words + [f"--opt-arg={each}" for each in self.opt_args])


def option_name(argument: str) -> str:
    return argument.lstrip("-").partition("=")[0]


def check_options(arguments: Iterable[str], listing: str) -> frozenset[str]:
    """LLVM as a library ignores an option that it does not know, so look each up in `listing`, the output
    of `-help-hidden`. Returns the names of the options that need no value."""
    takes_value = dict(_LISTED.findall(listing))
    for argument in arguments:
        name = option_name(argument)
        if name not in takes_value or name.startswith(("help", "version")):
            raise InputError(f"its LLVM has no option -{name}")
        if takes_value[name] in ("=", " <") and "=" not in argument:
            raise InputError(f"-{name} needs a value: -{name}=VALUE")
    return frozenset(name for name, value in takes_value.items() if not value)
