"""Stand-ins for the functions of AMD's maths library, for assembly that calls one and is not linked.

Each is a row like an instruction's. Its body is that row on the calling convention's registers, and a return.
"""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from fuzzer.devices.emulator.floatunit import Unit
from fuzzer.devices.emulator.inaccuracy import pushed
from fuzzer.devices.emulator.ops.row import AluOp, Value
from fuzzer.floats import F16, F32, F64, Format
from fuzzer.floats.formats import Doubles
from fuzzer.floats.rounding import round_real

_SAME_NAME = ("exp", "exp2", "expm1", "log", "log2", "log10", "log1p", "sqrt", "cbrt")
_ANGLES = ("sin", "cos", "tan", "sinh", "cosh", "tanh")
_UNARY: dict[str, Callable[..., Doubles]] = {
    **{name: getattr(np, name) for name in (*_SAME_NAME, *_ANGLES)},
    **{f"a{name}": getattr(np, f"arc{name}") for name in _ANGLES},
    **{name: np.vectorize(getattr(math, name), otypes=[float]) for name in ("erf", "erfc")},
    "exp10": partial(np.power, 10.0),
    "rsqrt": lambda x: 1 / np.sqrt(x),
}
_BINARY: dict[str, Callable[..., Doubles]] = {
    # numpy takes an exponent of one half for a square root, which differs at -0 and -inf.
    "pow": lambda x, y: np.power(np.where((y == 0.5) & ((x == 0) | np.isinf(x)), np.abs(x), x), y),
    "atan2": np.arctan2,
    "hypot": np.hypot,
}
_ULPS = 1.0
"""OpenCL allows each at least this, except a square root."""


def _call(function: Callable[..., Doubles], u: Unit, *operands: Value) -> Value:
    value = function(*(u.fmt.to_double(u.fmt.quieted(each)) for each in operands))
    if u.error and function is not np.sqrt:
        value = pushed(u.fmt, value, _ULPS, u.error)
    u.doubt("library", lambda: ~np.isnan(value))
    return u.with_nans(round_real(u.fmt, value, u.rounding), *operands, invalid="library")


def _row(name: str, function: Callable[..., Doubles], arity: int, fmt: Format) -> AluOp:
    return AluOp(f"__ocml_{name}_{fmt}", f"{fmt} ={f' {fmt}' * arity}", partial(_call, function), fmt)


_ROWS = [
    _row(name, function, arity, fmt)
    for arity, table in enumerate((_UNARY, _BINARY), 1)
    for name, function in table.items()
    for fmt in (F16, F32, F64)
]
FUNCTIONS = {row.name: row for row in _ROWS}


def body(name: str) -> list[str]:
    row = FUNCTIONS[name]
    places = [f"v[{2 * n}:{2 * n + 1}]" if row.unit is F64 else f"v{n}" for n in range(len(row.sources))]
    return [f"{name} {', '.join([places[0], *places])}", "s_setpc_b64 s[30:31]"]
