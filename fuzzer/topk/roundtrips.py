"""The codec kernels. Each encodes the buffer `x`, and decodes the buffer `coded`.

`coded` comes from the numpy reference and not from the kernel's own encoder. The compiler therefore cannot
fold one half into the other, and a fault in one cannot cancel a fault in the other.
"""

from collections.abc import Iterator

import numpy as np

from fuzzer.floats import Bits, Mask
from fuzzer.ir.model import Value
from fuzzer.ir.types import BFLOAT, DOUBLE, FLOAT, HALF, I8, I16, I32, I64, Type, integer
from fuzzer.launch import Launch
from fuzzer.topk import codecs, patterns, reference
from fuzzer.topk.elementwise import WIDEST_LOAD, Columns, Elementwise, Table, WorkItem, positions
from fuzzer.topk.kernel import Breach

FLOATS = (FLOAT, HALF, BFLOAT)
SCALARS = (*FLOATS, I32, I16, I8)
COMPACT_WIDTHS = ((32, 32), (32, 16), (16, 14), (16, 16), (16, 17), (16, 20))
"""Score bits and id bits."""


def _scattered(bits: Bits, count: int) -> Bits:
    """A number below `count`, a power of two, for each position. They start with the least and greatest."""
    at = positions(bits)
    return np.where(at == 1, np.uint64(count - 1), at * 0x9E3779B1 % count)


class Ordinal(Elementwise):
    def __init__(self, scalar: Type, largest: bool, vectors: bool) -> None:
        direction = "largest" if largest else "smallest"
        self.scalar, self.largest, self.length = scalar, largest, WIDEST_LOAD // scalar.size if vectors else 1
        self.name = f"a-ordinal-{scalar.mangled}-{direction}" + ("-vector" if vectors else "")
        self.description = (
            f"PyTorch's signed ordinal of {scalar.mangled}, {direction} first: encode, key and decode"
            + (f", {self.length} elements a load" if vectors else "")
        )
        self.inputs = {"x": scalar, "coded": I64}
        self.outputs = {"ordinal": I32, "key": I64, "value": scalar, "index": I64}

    def body(self, lane: WorkItem) -> None:
        code = codecs.ordinal(lane.b, lane.load("x"), self.largest)
        lane.store("ordinal", code)
        lane.store("key", codecs.ordinal_key(lane.b, code, lane.position()))
        value, index = self._decode(lane, lane.load("coded"))
        lane.store("value", value)
        lane.store("index", lane.b.resize(index, I64))

    def _decode(self, lane: WorkItem, key: Value) -> tuple[Value, Value]:
        """A scalar reloads behind a branch, and a vector through a select."""
        b = lane.b
        if self.length > 1 or not self.scalar.is_float:
            return codecs.decode_key(b, key, self.scalar, self.largest, lambda at: lane.gather("x", at))
        index = codecs.key_index(b, key)
        decoded = codecs.ordinal_value(b, codecs.high_half(b, key), self.scalar, self.largest)
        value = b.variable("restored", decoded)
        with b.when(codecs.is_sentinel(b, decoded), "reload"):
            value.value = lane.gather("x", index)
        return value.value, index

    def columns(self, bits: Bits) -> Columns:
        keys = reference.ordinal_key(reference.ordinal(self.scalar, bits, self.largest), positions(bits))
        return {"x": bits, "coded": np.sort(keys.view(np.int64), kind="stable")[::-1].view(np.uint64)}

    def laws(self, t: Table) -> Iterator[Breach]:
        code = reference.ordinal(self.scalar, t["x"], self.largest)
        yield from t.expect("ordinal", "ordinal", code, "x")
        yield from t.expect("key", "key", reference.ordinal_key(code, positions(code)), "x")
        index = 2**32 - 1 - t["coded"] % 2**32
        yield from t.expect("index", "index", index, "coded")
        yield from t.expect("round trip", "value", t["x"][index.view(np.int64)], "coded")
        yield from t.require("order", self._in_order(t), "value", "index")

    def _in_order(self, t: Table) -> Mask:
        """Whether each decoded value may follow the one before, by numpy's comparisons alone."""
        values = reference.numbers(self.scalar, t["value"])
        ahead, behind = values[:-1], values[1:]
        high, low = (ahead, behind) if self.largest else (behind, ahead)
        nans, zeros = (np.isnan(high), np.isnan(low)), (np.signbit(high), np.signbit(low))
        above = (high > low) | (nans[0] & ~nans[1]) | ((high == low) & ~zeros[0] & zeros[1])
        tied = (nans[0] & nans[1]) | (t["value"][:-1] == t["value"][1:])
        return np.concatenate([[True], above | (tied & (t["index"][:-1] < t["index"][1:]))])


class RadixCode(Elementwise):
    def __init__(self, scalar: Type) -> None:
        self.scalar, self.name = scalar, f"b-code-{scalar.mangled}"
        self.description = f"ATen's unsigned radix code of {scalar.mangled}: encode and decode"
        code = integer(max(scalar.width, 32))
        self.inputs, self.outputs = {"x": scalar, "coded": code}, {"code": code, "value": scalar}

    def body(self, lane: WorkItem) -> None:
        lane.store("code", codecs.radix_code(lane.b, lane.load("x")))
        lane.store("value", codecs.radix_value(lane.b, lane.load("coded"), self.scalar))

    def columns(self, bits: Bits) -> Columns:
        return {"x": bits, "coded": reference.radix_code(self.scalar, bits)}

    def laws(self, t: Table) -> Iterator[Breach]:
        yield from t.expect("code", "code", reference.radix_code(self.scalar, t["x"]), "x")
        sentinel = np.uint64(self.scalar.ones // 2)
        value = np.where(reference.is_nan(self.scalar, t["x"]), sentinel, t["x"])
        yield from t.expect("round trip", "value", value, "coded")


class CompactKey(Elementwise):
    def __init__(self, score_bits: int, id_bits: int) -> None:
        self.scalar, self.widths = FLOAT, (score_bits, id_bits)
        self.name = f"c-key-s{score_bits}-i{id_bits}"
        self.description = f"vLLM's key of {score_bits} score bits and {id_bits} id bits: encode and decode"
        self.inputs, self.outputs = {"x": FLOAT, "id": I32, "coded": I64}, {"key": I64, "decoded": I32}

    def body(self, lane: WorkItem) -> None:
        lane.store("key", codecs.compact_key(lane.b, lane.load("x"), lane.load("id"), *self.widths))
        lane.store("decoded", codecs.compact_id(lane.b, lane.load("coded"), *self.widths))

    def _last_id(self) -> int:
        return (1 << min(self.widths[1], 31)) - 1

    def columns(self, bits: Bits) -> Columns:
        ids = np.where(bits == FLOAT.ones, np.uint64(self._last_id()), _scattered(bits, self._last_id() + 1))
        # A repeated score becomes an empty slot, so that every pattern still has a real one.
        ids[1:] = np.where(bits[1:] == bits[:-1], I32.ones - ids[1:] % 2, ids[1:])
        return {"x": bits, "id": ids, "coded": reference.compact_key(bits, ids, *self.widths)}

    def full(self, seed: int) -> Iterator[Launch]:
        yield from super().full(seed)
        if self.widths[0] == 16:
            yield self.launch(self.columns(patterns.many(BFLOAT, seed) * 2**16))

    def laws(self, t: Table) -> Iterator[Breach]:
        yield from t.expect("key", "key", reference.compact_key(t["x"], t["id"], *self.widths), "x", "id")
        # The lowest NaN at the last id has the key of an empty slot.
        lowest = t["x"] >= 2**32 - 2 ** (32 - self.widths[0])
        empty = (t["id"] >= 2**31) | (lowest & (t["id"] == 2 ** self.widths[1] - 1))
        yield from t.expect("round trip", "decoded", np.where(empty, np.uint64(I32.ones), t["id"]), "coded")


class ThresholdCode(Elementwise):
    name, scalar = "d-code", FLOAT
    description = "FusedIndexTopK's code of f32, in which the zeros tie: encode, candidate and decode"

    def __init__(self) -> None:
        self.inputs, self.outputs = {"x": FLOAT, "coded": I32}, {"candidate": I64, "value": FLOAT}

    def body(self, lane: WorkItem) -> None:
        code = codecs.threshold_code(lane.b, lane.load("x"))
        lane.store("candidate", codecs.pack(lane.b, code, lane.position()))
        lane.store("value", codecs.twiddled_value(lane.b, lane.load("coded"), FLOAT))

    def columns(self, bits: Bits) -> Columns:
        return {"x": bits, "coded": reference.threshold_code(bits)}

    def laws(self, t: Table) -> Iterator[Breach]:
        x = t["x"]
        yield from t.expect("candidate", "candidate", reference.threshold_code(x) * 2**32 + positions(x), "x")
        yield from t.expect("round trip", "value", np.where(x == 2**31, np.uint64(0), x), "coded")


class ShortIndex(Elementwise):
    name, scalar, sweeps = "d-index", I32, False
    description = "FusedIndexTopK's 19-bit index as a segment and 16 bits: encode and decode"

    def __init__(self) -> None:
        self.inputs = {"x": I32, "coded": I16, "found.in": I32}
        self.outputs = {"short": I16, "segment": I32, "index": I32}

    def body(self, lane: WorkItem) -> None:
        index = lane.load("x")
        lane.store("short", codecs.short_index(lane.b, index))
        lane.store("segment", codecs.segment(lane.b, index))
        lane.store("index", codecs.long_index(lane.b, lane.load("coded"), lane.load("found.in")))

    def columns(self, bits: Bits) -> Columns:
        index = bits % 2**19
        return {"x": index, "coded": index // 128 * 16 + index % 16, "found.in": index // 16 % 8}

    def full(self, seed: int) -> Iterator[Launch]:
        yield self.launch(self.columns(np.arange(2**19, dtype=np.uint64)))

    def laws(self, t: Table) -> Iterator[Breach]:
        yield from t.expect("short index", "short", t["coded"], "x")
        yield from t.expect("segment", "segment", t["found.in"], "x")
        yield from t.expect("round trip", "index", t["x"], "coded", "found.in")


class TritonKey(Elementwise):
    WIDTH = 1 << 15

    def __init__(self, scalar: Type) -> None:
        self.scalar, self.name = scalar, f"f-triton-{scalar.mangled}"
        self.description = f"The key of triton_kernels' top-k for {scalar.mangled}: encode and decode"
        key = integer(2 * scalar.width)
        self.inputs = {"x": scalar, "column": I32, "coded": key}
        self.outputs = {"key": key, "value": scalar, "index": I32}

    def body(self, lane: WorkItem) -> None:
        lane.store("key", codecs.triton_key(lane.b, lane.load("x"), lane.load("column"), self.WIDTH))
        key = lane.load("coded")
        lane.store("value", codecs.triton_value(lane.b, key, self.scalar))
        lane.store("index", codecs.triton_column(lane.b, key, self.WIDTH))

    def columns(self, bits: Bits) -> Columns:
        column = _scattered(bits, self.WIDTH)
        return {
            "x": bits,
            "column": column,
            "coded": reference.triton_key(self.scalar, bits, column, self.WIDTH),
        }

    def laws(self, t: Table) -> Iterator[Breach]:
        yield from t.expect("key", "key", t["coded"], "x", "column")
        yield from t.expect("round trip", "value", t["x"], "coded")
        yield from t.expect("index", "index", t["column"], "coded")


class CubCode(Elementwise):
    def __init__(self, scalar: Type, descending: bool) -> None:
        direction = "descending" if descending else "ascending"
        self.scalar, self.descending, self.name = scalar, descending, f"f-cub-{scalar.mangled}-{direction}"
        self.description = f"The radix sort code of CUB and rocPRIM for {scalar.mangled}, {direction}"
        code = integer(scalar.width)
        self.inputs = {"x": scalar, "coded": code}
        self.outputs = {"code": code, "value": scalar} | ({"digits": code} if scalar.is_float else {})

    def body(self, lane: WorkItem) -> None:
        code = codecs.cub_code(lane.b, lane.load("x"), self.descending)
        lane.store("code", code)
        if self.scalar.is_float:
            lane.store("digits", codecs.cub_digits(lane.b, code))
        lane.store("value", codecs.cub_value(lane.b, lane.load("coded"), self.scalar, self.descending))

    def columns(self, bits: Bits) -> Columns:
        return {"x": bits, "coded": reference.cub_code(self.scalar, bits, self.descending)}

    def laws(self, t: Table) -> Iterator[Breach]:
        yield from t.expect("code", "code", t["coded"], "x")
        yield from t.expect("round trip", "value", t["x"], "coded")
        if self.scalar.is_float:
            half = np.uint64(2 ** (self.scalar.width - 1))
            yield from t.expect("zeros tie", "digits", np.where(t["x"] % half, t["coded"], half), "x")


class CoarseBin(Elementwise):
    name, scalar = "f-sglang", FLOAT
    description = "SGLang's coarse pass: the top byte of the code of an f32 rounded to f16"

    def __init__(self) -> None:
        self.inputs, self.outputs = {"x": FLOAT}, {"bin": I32}

    def body(self, lane: WorkItem) -> None:
        lane.store("bin", codecs.coarse_bin(lane.b, lane.load("x")))

    def columns(self, bits: Bits) -> Columns:
        return {"x": bits}

    def laws(self, t: Table) -> Iterator[Breach]:
        # The conversion may give any NaN, and NaNs fill the four bins at each end.
        free = reference.is_nan(FLOAT, t["x"]) & ((t["bin"] < 4) | (t["bin"] // 4 == 63))
        yield from t.expect("bin", "bin", np.where(free, t["bin"], reference.coarse_bin(t["x"])), "x")


class Exchange(Elementwise):
    name, scalar, sweeps = "f-triton-sort", FLOAT, False
    description = "The steps of tl.sort and tl.topk, which use no code: fcmp ogt with select, and maxnum"

    def __init__(self) -> None:
        self.inputs, self.outputs = {"x": FLOAT, "y": FLOAT}, {"low": FLOAT, "high": FLOAT, "top": FLOAT}

    def body(self, lane: WorkItem) -> None:
        x, y = lane.load("x"), lane.load("y")
        for name, value in zip(("low", "high"), codecs.exchange(lane.b, x, y), strict=True):
            lane.store(name, value)
        lane.store("top", lane.b.apply("llvm.maxnum", x, y))

    def columns(self, bits: Bits) -> Columns:
        return dict(zip("xy", patterns.paired(FLOAT, bits), strict=True))

    def laws(self, t: Table) -> Iterator[Breach]:
        x, y, top = (reference.numbers(FLOAT, t[name]) for name in ("x", "y", "top"))
        yield from t.expect("exchange", "low", np.where(x > y, t["y"], t["x"]), "x", "y")
        yield from t.expect("exchange", "high", np.where(x > y, t["x"], t["y"]), "x", "y")
        signalling = FLOAT.format.is_snan(t["x"]) | FLOAT.format.is_snan(t["y"])
        greater = np.where(np.isnan(x) | (y > x), y, x)
        holds = (top == greater) | (np.isnan(top) & (np.isnan(greater) | signalling))
        yield from t.require("maximum", holds, "x", "y", "top")


ROUND_TRIPS: tuple[Elementwise, ...] = (
    *(
        Ordinal(s, largest, vectors)
        for s in SCALARS
        for largest in (True, False)
        for vectors in (False, True)
    ),
    *(RadixCode(scalar) for scalar in (*SCALARS, DOUBLE, I64)),
    *(CompactKey(*widths) for widths in COMPACT_WIDTHS),
    ThresholdCode(),
    ShortIndex(),
    *(TritonKey(scalar) for scalar in FLOATS),
    *(CubCode(scalar, descending) for scalar in (*FLOATS, I32) for descending in (False, True)),
    CoarseBin(),
    Exchange(),
)
