"""The memory shapes of Triton's kernels, each around a negation and an addition of f32."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from fuzzer.floats import F32, Bits
from fuzzer.ir.model import Value
from fuzzer.ir.types import FLOAT, GLOBAL, I8, I32, I64
from fuzzer.launch import Launch
from fuzzer.topk import patterns, reference
from fuzzer.topk.elementwise import Columns, Elementwise, Table, Types, WorkItem, positions
from fuzzer.topk.kernel import Breach

_FAR = 1 << 28
"""The offset of a masked-off lane, so that an access there faults."""


class AccessPattern(Elementwise):
    """One way to load or store, around `-v` (`negf`) or `v + y[i]` (`addf`)."""

    scalar, lanes, sweeps = FLOAT, 128, False

    def __init__(self, shape: str, how: str, adds: bool, steering: Types) -> None:
        self.adds, body = adds, "addf" if adds else "negf"
        self.name, self.description = f"e-{shape}-{body}", f"{body} of f32, {how}"
        self.inputs = {"x": FLOAT, **({"y": FLOAT} if adds else {}), **steering}
        self.outputs = {"out": FLOAT}

    def compute(self, lane: WorkItem, value: Value) -> Value:
        return lane.b.apply("fadd", value, lane.load("y")) if self.adds else lane.b.apply("fneg", value)

    @abstractmethod
    def steering(self, bits: Bits, identity: bool) -> Columns:
        """The other buffers. With `identity`, those that make the shape contiguous."""

    def columns(self, bits: Bits, identity: bool = False) -> Columns:
        x, y = patterns.paired(FLOAT, bits)
        return {"x": x, "y": y, **self.steering(bits, identity)}

    def full(self, seed: int) -> Iterator[Launch]:
        for identity in (False, True) if self.steering(patterns.landmarks(FLOAT), False) else (False,):
            yield self.launch(self.columns(patterns.many(FLOAT, seed), identity))

    @np.errstate(all="ignore")
    def result(self, t: Table, value: Bits, stored: Bits) -> Bits:
        """What the body makes of `value`. A sum that is a NaN may be any NaN, so it is the one `stored`."""
        if not self.adds:
            return (value + F32.sign) % 2**32
        total = reference.numbers(FLOAT, value) + reference.numbers(FLOAT, t["y"])
        return np.where(np.isnan(total) & reference.is_nan(FLOAT, stored), stored, total.view(np.uint32))

    def expect(self, t: Table, value: Bits, *shown: str) -> Iterator[Breach]:
        addends = ["y"] if self.adds else []
        return t.expect("result", "out", self.result(t, value, t["out"]), *shown, *addends)


def _permutation(bits: Bits, identity: bool) -> Bits:
    return positions(bits) if identity else patterns.Draws(int(bits[0])).shuffled(positions(bits))


def _masked_offsets(bits: Bits, identity: bool) -> dict[str, Bits]:
    """Distinct offsets, with one lane in four masked off."""
    mask = (patterns.Draws(int(bits[1])).bits(2, len(bits)) > 0) | identity
    return {"mask": mask.astype(np.uint64), "offset": np.where(mask, _permutation(bits, identity), _FAR)}


class Contiguous(AccessPattern):
    def __init__(self, adds: bool) -> None:
        super().__init__("contiguous", "in order", adds, {})

    def body(self, lane: WorkItem) -> None:
        lane.store("out", self.compute(lane, lane.load("x")))

    def steering(self, bits: Bits, identity: bool) -> Columns:
        return {}

    def laws(self, t: Table) -> Iterator[Breach]:
        return self.expect(t, t["x"], "x")


class Gather(AccessPattern):
    def __init__(self, adds: bool) -> None:
        how = "gathered under a mask, with `other` in the lanes that are off"
        super().__init__("gather", how, adds, {"offset": I32, "mask": I8, "other": FLOAT})

    def body(self, lane: WorkItem) -> None:
        value, offset = lane.b.variable("v", lane.load("other")), lane.load("offset")
        with lane.b.when(lane.b.compare("ne", lane.load("mask"), 0, "active"), "fetch"):
            value.value = lane.gather("x", offset)
        lane.store("out", self.compute(lane, value.value))

    def steering(self, bits: Bits, identity: bool) -> Columns:
        return {**_masked_offsets(bits, identity), "other": bits[::-1]}

    def laws(self, t: Table) -> Iterator[Breach]:
        value = np.where(t["mask"], t["x"][t["offset"] * t["mask"]], t["other"])
        return self.expect(t, value, "mask", "offset", "other")


class Scatter(AccessPattern):
    def __init__(self, adds: bool) -> None:
        super().__init__("scatter", "scattered under a mask", adds, {"offset": I32, "mask": I8})

    def body(self, lane: WorkItem) -> None:
        value, offset = self.compute(lane, lane.load("x")), lane.load("offset")
        with lane.b.when(lane.b.compare("ne", lane.load("mask"), 0, "active"), "write"):
            lane.b.store(value, lane.buffers["out"], offset)

    def steering(self, bits: Bits, identity: bool) -> Columns:
        return {**_masked_offsets(bits, identity), "out": bits[::-1]}

    def laws(self, t: Table) -> Iterator[Breach]:
        active, expected = t["mask"] > 0, t.initial("out")
        offsets = t["offset"] * t["mask"]
        expected[offsets[active]] = self.result(t, t["x"], t["out"][offsets])[active]
        return t.expect("result", "out", expected)


class Pointers(AccessPattern):
    def __init__(self, adds: bool) -> None:
        super().__init__("pointers", "loaded through a table of pointers", adds, {"table": I64})

    def body(self, lane: WorkItem) -> None:
        address = lane.b.load(GLOBAL, lane.buffers["table"], lane.position(), "address")
        lane.store("out", self.compute(lane, lane.b.load(FLOAT, address, name="v")))

    def parameters(self) -> Types:
        return {name: type for name, type in super().parameters().items() if name != "x"}

    def steering(self, bits: Bits, identity: bool) -> Columns:
        return {"table": _permutation(bits, identity) * FLOAT.size}

    def launch(self, columns: Columns) -> Launch:
        launch = super().launch(columns)
        x, *others = (replace(a, pointee="x") if a.name == "table" else a for a in launch.arguments)
        return replace(launch, arguments=(*others, replace(x, passed=False)))

    def laws(self, t: Table) -> Iterator[Breach]:
        return self.expect(t, t["x"][t["table"] // FLOAT.size], "table")


ACCESS_PATTERNS: tuple[AccessPattern, ...] = tuple(
    shape(adds) for shape in (Contiguous, Gather, Scatter, Pointers) for adds in (False, True)
)
