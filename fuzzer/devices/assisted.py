"""The oracle, with the emulator behind its inline assembly. Neither knows the other."""

from collections.abc import Mapping
from functools import partial

from fuzzer import oracle
from fuzzer.devices.emulator.floatunit import DX10_CLAMP, IEEE
from fuzzer.devices.emulator.fragment import Fragment, run_fragment
from fuzzer.floats import Bits
from fuzzer.oracle.assembly import Request


def _emulate(request: Request) -> dict[str, Bits]:
    fragment = Fragment(request.text, request.target, _mode(request.attributes), request.active)
    return run_fragment(fragment, request.registers, request.error)


def _mode(attributes: Mapping[str, str | None]) -> int:
    """The MODE register of a kernel with these attributes."""
    general = attributes.get("denormal-fp-math") or "ieee"
    mode = 0
    for shift, setting in ((4, attributes.get("denormal-fp-math-f32") or general), (6, general)):
        results, operands = setting.partition(",")[0], setting.rpartition(",")[2]
        mode |= ((operands != "preserve-sign") | (results != "preserve-sign") << 1) << shift
    switches = {"amdgpu-ieee": IEEE, "amdgpu-dx10-clamp": DX10_CLAMP}
    return mode | sum(bit for key, bit in switches.items() if attributes.get(key) != "false")


interpret = partial(oracle.interpret, emulator=_emulate)
