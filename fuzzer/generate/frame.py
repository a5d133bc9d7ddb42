"""The kernel around the expressions: its blocks, its inputs and the row that each lane stores to."""

from collections import Counter, deque
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from functools import partial
from math import prod
from random import Random
from typing import Any, Literal, NamedTuple

import numpy as np

from fuzzer.floats import Bits
from fuzzer.generate.calls import CALLS
from fuzzer.generate.inputs import CROSSED_ROWS, column, cross, mentioned, tamed
from fuzzer.generate.profile import Profile
from fuzzer.ir.builder import Builder
from fuzzer.ir.case import Case
from fuzzer.ir.compound import CALL
from fuzzer.ir.data import padded, to_bytes
from fuzzer.ir.model import Function, Global, Ref, Value, splat
from fuzzer.ir.ops import LANE_IDS
from fuzzer.ir.promises import Promises
from fuzzer.ir.types import GLOBAL, I8, I32, PRIVATE, Type, array
from fuzzer.launch import Argument, Launch
from fuzzer.targets import Target

ROWS = 1024
_ALIGN = 16
_WIDEST_IN_FEW_REGISTERS = 512
"""Under a spacing's limit there is no place for a tuple of 32 SGPRs, and the compiler rightly gives up."""

Spread = Literal["lane", "group", "argument"]
"""How an input varies: by lane, by workgroup, or not at all."""
Keep = Callable[[Bits], Bits]
"""Makes a column keep what the kernel says of it."""


class KernelInput(NamedTuple):
    name: str
    spread: Spread
    value: Ref
    address: Value | None
    keep: Keep | None = None


class Table(NamedTuple):
    """A buffer of inputs that nothing else reads or writes."""

    base: Ref
    row: Value
    """The number of the lane's own."""
    row_bytes: int
    size: int


class Result(NamedTuple):
    value: Value
    offset: int
    align: int
    flags: tuple[str, ...]


def _fits_few_registers(kernel: Function) -> bool:
    types = [each.type for each in kernel.params] + [each.type for each in kernel.instructions]
    return all(each.width <= _WIDEST_IN_FEW_REGISTERS for each in types if each.kind == "vector")


class Frame(Builder):
    """The builder of a generated kernel. It loads every input at the top, and lays out the results."""

    def __init__(self, profile: Profile, target: Target) -> None:
        super().__init__(stem="v")
        self._profile, self.target, self.modes = profile, target, profile.attributes
        self.lanes = prod(profile.block)
        self._rows: dict[Spread, int] = {"lane": ROWS, "group": ROWS // self.lanes, "argument": 1}
        has_snans = "signalling NaNs" not in profile.without
        is_tame = profile.is_ordinary or not has_snans
        self.tamed = partial(tamed, is_ordinary=profile.is_ordinary, has_snans=has_snans) if is_tame else None
        self.constants: dict[Type, list[int]] = {}
        """The scalars that the kernel mentions. Its inputs will include them."""
        self._out, self._slot = self.buffer("out"), self.reserve("slot", GLOBAL)
        self._prologue = b = Builder(self.names)
        self._group, self.lane = b.group_id(), b.lane_id()
        self.positions = [self._group, self.lane, self.lane]
        for axis, stride in ((1, profile.block[0]), (2, prod(profile.block[:2]))):
            if profile.block[axis] > 1:
                self.positions.append(b.apply(LANE_IDS[axis]))
                self.lane = b.add(self.lane, b.mul(self.positions[-1], stride), name="lane")
        self._row = b.add(b.mul(self._group, self.lanes, name="first"), self.lane, name="row")
        self._inputs: dict[Hashable, KernelInput] = {}
        self._globals: tuple[Global, ...] = ()
        self.repeats_in_halves = False
        """Whether each sixteen rows are followed by their like, as gfx11's matrix instructions need."""
        self._row_bytes = 0
        self.held: deque[Result] = deque()
        """Results that are yet to be stored."""
        self._helpers: list[Function] = []

    def emit(self, op: str, type: Type, *operands: Value, name: str = "", **details: Any) -> Ref:
        if call := CALLS.get(op):
            op, details["callee"] = (
                call.held_as.name,
                call.callee(type, tuple(each.type for each in operands)),
            )
        return super().emit(op, type, *operands, name=name, **details)

    def input(self, type: Type, spread: Spread, number: int) -> KernelInput:
        key = (type, spread, number)
        if key not in self._inputs:
            self._inputs[key] = self._new_input(type, spread)
        return self._inputs[key]

    def _new_input(self, type: Type, spread: Spread) -> KernelInput:
        if spread == "argument":
            value = self.param(type.mangled, type)
            return KernelInput(value.name, spread, value, None)
        value = self.reserve(type.mangled, type)
        buffer, index = self.buffer(f"{value.name}.in"), self._row if spread == "lane" else self._group
        address = self._prologue.address(type, buffer, index, f"{value.name}.at")
        return KernelInput(buffer.name, spread, self._prologue.define(value, "load", address), address)

    def own_argument(self, type: Type, keep: Keep, promises: Promises) -> Ref:
        found = self._new_input(type, "argument")
        self._inputs[found.name], self.params[-1] = (
            found._replace(keep=keep),
            replace(self.params[-1], promises=promises),
        )
        return found.value

    def table(self, row: Type, spread: Spread, keep: Keep | None = None) -> Table:
        base = self.buffer(f"{row.mangled}.table")
        self._inputs[base.name] = KernelInput(base.name, spread, Ref("", row), base, keep)
        return Table(
            base, self._row if spread == "lane" else self._group, row.stride, row.stride * self._rows[spread]
        )

    def on_stack(self, type: Type) -> Ref:
        return self._prologue.emit("alloca", PRIVATE, name="local", pointee=type, align=_ALIGN)

    def lds(self, lane_bytes: int) -> Ref:
        self._globals = (Global("shared", array(I8, self.lanes * lane_bytes), _ALIGN),)
        return self._globals[0].ref

    def index(self, rng: Random, spread: Spread) -> Value:
        """An i32 that has exactly one allowed value, whatever the compiler does."""
        return self.input(I32, spread, rng.randrange(2)).value

    def unbounded(self, count: Value) -> Ref:
        """Another number below four, whose bound the compiler cannot know, so that a loop stays one."""
        return self.xor(count, self.lshr(self._group, 2))

    def gather(self, input: KernelInput, index: Value) -> Ref:
        """Loads another row of an input, here. Any index will do."""
        own, rows = self._row if input.spread == "lane" else self._group, self._rows[input.spread]
        return self.load(input.value.type, Ref(input.name, GLOBAL), self.and_(self.add(own, index), rows - 1))

    def outline(self) -> None:
        """Makes a call of the last instruction."""
        last, helper = self.body.pop(), Builder()
        arguments = list(dict.fromkeys(each for each in last.operands if isinstance(each, Ref)))
        for each in arguments:
            helper.param(each.name, each.type)
        helper.body.append(last)
        self._helpers.append(helper.finish(f"helper{len(self._helpers)}", last.ref))
        self.define(last.ref, CALL, *arguments, callee=self._helpers[-1].name)

    def place_result(self, value: Value, flags: tuple[str, ...], adjacent: bool) -> Result:
        """A store that is not `adjacent` leaves a gap, so that the compiler cannot merge it with the next."""
        align = min(value.type.align, _ALIGN)
        offset = -(-self._row_bytes // align) * align
        self._row_bytes = offset + value.type.size + (0 if adjacent else 1)
        return Result(value, offset, align, flags)

    def store_result(self, result: Result) -> None:
        address = self.address(I8, self._slot, splat(I32, result.offset), "to")
        self.store(result.value, address, flags=result.flags, align=result.align)

    def store_held(self, keep: int = 0) -> None:
        """Stores all but the latest results that are held."""
        while len(self.held) > keep:
            self.store_result(self.held.popleft())

    def interrupt(self, rng: Random) -> None:
        """Stores a held result, in a block that one row or one workgroup skips."""
        if self.held:
            # The first rows are the crossed ones, of which none can be spared.
            row = rng.randrange(CROSSED_ROWS + self.lanes, ROWS)
            skipper = (self._row, row) if rng.random() < 0.4 else (self._group, row // self.lanes)
            with self.when(self.compare("ne", *skipper)):
                self.store_result(self.held.popleft())

    def case(self, seed: int) -> Case:
        profile, modes, spacing = self._profile, self.modes, self._profile.spacing
        self.store_held()
        self.ret()
        stride = -(-self._row_bytes // _ALIGN) * _ALIGN
        self._prologue.define(self._slot, "getelementptr", self._out, self._row, pointee=array(I8, stride))
        helpers = tuple(replace(each, attributes={**modes, "noinline": None}) for each in self._helpers)
        params = tuple(replace(each, attributes=()) if spacing.aliased else each for each in self.params)
        kernel = Function("kernel", params, self.blocks, modes, helpers=helpers)
        if "amdgpu-num-sgpr" not in spacing.registers or _fits_few_registers(kernel):
            kernel = replace(kernel, attributes={**modes, **spacing.registers})
        kernel = replace(
            kernel, globals=self._globals, block=profile.block if profile.requires_block else None
        )
        out = Argument("out", np.zeros((1, ROWS * stride), np.uint8), is_buffer=True)
        arguments = (out, *self._arguments(np.random.PCG64(seed)))
        launch = Launch.shaped((self._rows["group"], 1, 1), profile.block, arguments)
        return Case(kernel.with_prologue(self._prologue.body), launch)

    def _arguments(self, source: np.random.BitGenerator) -> Iterator[Argument]:
        """All the columns of a type are drawn at once. A vector has a column for each element."""
        shapes = {each: (self._rows[each.spread], _elements(each)) for each in self._inputs.values()}
        sizes, ranks = Counter[Type](), Counter[Type]()
        for each, shape in shapes.items():
            sizes[each.value.type.scalar] += prod(shape)
        drawn = {s: column(source, s, size, mentioned(s, self.constants)) for s, size in sizes.items()}
        for each, shape in shapes.items():
            scalar = each.value.type.scalar
            table, drawn[scalar] = drawn[scalar][: prod(shape)].reshape(shape), drawn[scalar][prod(shape) :]
            for element in range(shape[1] if each.spread == "lane" else 0):
                table[:CROSSED_ROWS, element] = cross(scalar, ranks.total(), ranks[scalar])
                ranks[scalar] += 1
            if self.repeats_in_halves and each.spread == "lane":
                table = table[np.arange(ROWS) & ~16]
            bits = self.tamed(scalar, table.ravel()) if self.tamed else table.ravel()
            bits = each.keep(bits) if each.keep else bits
            data, is_buffer = to_bytes(bits.reshape(1, -1), scalar), each.address is not None
            yield Argument(each.name, padded(data) if is_buffer else data, is_buffer)


def _elements(input: KernelInput) -> int:
    type = input.value.type
    return (type.stride if input.address else type.size) // type.scalar.size
