"""Scalar constants: every spelling that LLVM 16 to 24 reads, and one that they all read."""

import re
from functools import lru_cache

import numpy as np

from fuzzer.floats import F32, F64, Format, arith, as_bits
from fuzzer.floats.rounding import round_real
from fuzzer.ir.types import Type

_DECIMAL = re.compile(r"[-+]?([0-9]+(?:\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]+)?")
_SPECIAL = re.compile(r"([-+]?)(inf|qnan|nan|snan)(?:\(0x([0-9a-f]+)\))?", re.IGNORECASE)
_HEX_PREFIX = {"f16": "0xH", "bf16": "0xR"}


def read_integer(text: str, width: int) -> int | None:
    """Decimal or hexadecimal, signed or not. None if it is no integer or does not fit."""
    if text in ("true", "false"):
        return int(text == "true") if width == 1 else None
    match = re.fullmatch(r"([-+]?)(?:[us]?0[xX]([0-9a-fA-F]{1,256})|([0-9]{1,310}))", text)
    if not match:
        return None
    value = int(match[1] + match[2], 16) if match[2] else int(match[1] + match[3])
    return value & (1 << width) - 1 if -(1 << width - 1) <= value < 1 << width else None


def read_float(text: str, fmt: Format) -> int | None:
    """A decimal, rounded to the format, or `inf`, `-qnan`, `snan(0x1)` and the like."""
    if _DECIMAL.fullmatch(text):
        return int(round_real(fmt, np.array([float(text)]))[0])
    match = _SPECIAL.fullmatch(text)
    if not match:
        return None
    word = match[2].lower()
    payload = int(match[3], 16) if match[3] else int(word == "snan")
    if payload >= fmt.quiet or (word == "inf" and payload) or (word == "snan" and not payload):
        return None
    return (fmt.sign if match[1] == "-" else 0) | (fmt.inf if word in ("inf", "snan") else fmt.qnan) | payload


def read_literal(text: str, type: Type) -> int | None:
    """The bits of an IR literal, or None if it is not one of this type."""
    if type.kind == "int":
        return read_integer(text, type.width)
    if type.kind != "float":
        return 0 if (text, type.kind) == ("null", "ptr") else None
    fmt = type.format
    for prefix in (_HEX_PREFIX.get(fmt.name, "f0x"), "f0x"):
        if text.startswith(prefix):
            return read_integer("0x" + text.removeprefix(prefix), fmt.width)
    if not text.startswith("0x"):
        return read_float(text, fmt)
    # Plain hexadecimal is a double's bits whatever the type, and must convert exactly.
    double = read_integer(text, 64)
    if double is None:
        return None
    bits = _convert(F64, fmt, double)
    return bits if _convert(fmt, F64, bits) == double else None


def _convert(source: Format, result: Format, bits: int) -> int:
    x = as_bits(bits)
    return int((source.nan_as(result, x) if source.is_nan(x)[0] else arith.convert(source, result, x))[0])


@lru_cache(maxsize=4096)
def write_literal(bits: int, type: Type) -> str:
    if type.kind == "ptr":
        return "null"
    if type.kind == "int":
        if type.width == 1:
            return "true" if bits else "false"
        return str(bits - (bits >> type.width - 1 << type.width))
    fmt = type.format
    if bits & fmt.magnitude < fmt.inf:
        decimal = repr(float(fmt.to_double(as_bits(bits))[0]))
        # LLVM reads a decimal as a double and insists that it converts exactly.
        if len(decimal) <= 9 and "e" not in decimal:
            return decimal
    if fmt.name in _HEX_PREFIX:
        return f"{_HEX_PREFIX[fmt.name]}{bits:04X}"
    return f"0x{_convert(F32, F64, bits) if fmt is F32 else bits:016X}"


def hex_bits(bits: int, width: int) -> str:
    return f"0x{bits:0{-(-width // 4)}x}"


def describe(bits: int, type: Type) -> str:
    """A scalar's bits and, beside them, its value."""
    value = type.format.describe(bits) if type.kind == "float" else write_literal(bits, type)
    return f"{hex_bits(bits, type.width)} ({value})"
