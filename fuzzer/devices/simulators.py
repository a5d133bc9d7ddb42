"""Telling a GPU from a simulator behind the same runtime, by what the runtime's process has open."""

import os
import re
from collections.abc import Collection

_SIMULATORS = re.compile(r"/lib(rocjitsu|dtif)[^/]*\.so")
_DRIVERS = re.compile(r"/dev/(kfd|nvidia\w+|dxg)")


def simulator_among(files: Collection[str]) -> str:
    """Why the results are not a GPU's, or nothing. A simulator that nobody has named here still has no use
    for the kernel's driver."""
    for file in sorted(files):
        if found := _SIMULATORS.search(file):
            return f"{found[1]} is loaded"
    if os.environ.get("HSA_MODEL_TOPOLOGY"):
        return "HSA_MODEL_TOPOLOGY is set"
    return "" if any(map(_DRIVERS.fullmatch, files)) else "the runtime uses no GPU driver"
