"""nanfuzz: a differential fuzzer for the NaN semantics of GPU compilers.

The names here are its public Python API; see docs/api.md.
"""

from typing import TYPE_CHECKING

__all__ = ["InputError", "Options", "Overrides", "Verdict", "check", "diff", "reduce"]

if TYPE_CHECKING:
    from fuzzer.api import InputError, Options, Overrides, Verdict, check, diff, reduce
else:

    def __getattr__(name):
        """On first use, since a compiler's process imports this package and needs none of them."""
        if name not in __all__:
            raise AttributeError(f"module 'fuzzer' has no attribute {name!r}")
        from fuzzer import api

        return getattr(api, name)
