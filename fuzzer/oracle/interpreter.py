"""Runs a kernel over all its lanes at once: control flow, arguments and memory accesses.

A block runs under a *gate*, an i1 node that says which lanes are in it. Where a branch depends on a
free choice the gates are loose: the lane goes both ways, and phis and stores select by the gate. One
graph therefore covers every legal execution, whichever way it branches.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from fuzzer import limits
from fuzzer.errors import InputError, Undefined, Unsupported
from fuzzer.floats import Bits, Mask
from fuzzer.ir.flow import reverse_postorder
from fuzzer.ir.model import Block, Const, Function, Instruction, Param, Value
from fuzzer.ir.ops import OPS
from fuzzer.ir.types import I1, I32, Type, pointer
from fuzzer.launch import Argument, Bytes, Launch
from fuzzer.oracle.graph import Node, apply, select
from fuzzer.oracle.lanes import Index, Lanes
from fuzzer.oracle.memory import Buffer, Store, where
from fuzzer.oracle.modes import Modes
from fuzzer.oracle.scalars import exact, undefined_where
from fuzzer.oracle.search import settle
from fuzzer.oracle.values import OFFSET_BIAS, OFFSET_BITS, Nodes, Values
from fuzzer.targets import DEFAULT_TARGET, Target

_FREE_ROUNDS = 32
"""How often a branch may split lanes that a free choice brought to it. Each time makes every later
search longer, and some execution of such a loop may never leave it."""


class LaneUndefined(Undefined):
    """Undefined behaviour that some lanes' inputs cause, and that other inputs might avoid."""

    def __init__(self, what: str, line: int, lanes: Mask) -> None:
        super().__init__(f"{where(line)}{what}, in lane {lanes.argmax()}")
        self.lanes = lanes


@dataclass(frozen=True, eq=False)
class Expectation:
    buffers: Mapping[str, Bytes]
    """The reference contents of every buffer."""
    written: Mapping[str, Mask]
    """For each buffer that the kernel stores to, the bytes that it stores."""
    stores: Sequence[Store]
    extents: Mapping[str, tuple[int, int]]
    """How many bytes of each buffer the loads span, and how many all accesses do."""
    values: Mapping[str, Nodes]
    """What each name last held."""
    steps: int


def interpret(
    kernel: Function, launch: Launch, max_steps: int = limits.STEPS, target: Target = DEFAULT_TARGET
) -> Expectation:
    """Raises `Undefined`, `Unsupported`, or `InputError` for a kernel that does not end."""
    return _Interpreter(kernel, launch, target).run(max_steps)


class _Interpreter:
    def __init__(self, kernel: Function, launch: Launch, target: Target) -> None:
        self._kernel, self._launch, self._target = kernel, launch, target
        self._count = launch.runs * launch.groups * launch.lanes
        self._values = Values(Modes(kernel.attributes, target), self._count)
        self._true, self._false = (self._values.constant(I1, bit) for bit in (1, 0))
        self._buffers: list[tuple[Buffer, Param]] = []
        self._names: dict[str, Nodes] = {
            param.name: self._argument(param, argument)
            for param, argument in zip(kernel.params, launch.arguments, strict=True)
        }
        self._edges: dict[str, list[tuple[str, Node]]] = {kernel.blocks[0].label: [("", self._true)]}
        """For each block, the lanes that are waiting to enter it and where they come from."""
        self._gate = self._true
        self._active: Mask = np.ones(self._count, np.bool_)
        """The lanes that are in the current block in some execution."""
        self._adrift: Node = self._false
        """Lanes that have branched on an unspecified value. What they store from then on is not judged."""
        self._visits: dict[str, tuple[Node, Nodes | None]] = {}
        """For each shared name, the gate that it was last defined under, and its value before that gate."""
        self._free_rounds = Counter[str]()
        self._shared = _used_across_blocks(kernel) if len(kernel.blocks) > 1 else set()

    def run(self, max_steps: int) -> Expectation:
        blocks = reverse_postorder(self._kernel)
        position = {block.label: index for index, block in enumerate(blocks)}
        steps, limit = 0, min(max_steps, limits.LANE_STEPS // self._count)
        while self._edges:
            # The earliest block first, so that lanes which parted meet again as soon as they can.
            block = blocks[min(map(position.__getitem__, self._edges))]
            steps += len(block.instructions)
            if steps > limit:
                raise InputError(
                    f"@{self._kernel.name} is still running after {limit:,} steps; is this an endless loop?",
                    block.instructions[-1].line,
                )
            self._run_block(block)
        buffers = [buffer for buffer, _ in self._buffers]
        return Expectation(
            {buffer.name: buffer.data for buffer in buffers},
            {buffer.name: mask for buffer in buffers if (mask := buffer.written()) is not None},
            [store for buffer in buffers for store in buffer.final_stores()],
            {buffer.name: (buffer.read_extent, buffer.extent) for buffer in buffers},
            self._names,
            steps,
        )

    def _argument(self, param: Param, argument: Argument) -> Nodes:
        if argument.is_buffer:
            self._buffers.append((Buffer(argument, self._count), param))
            return [self._values.constant(param.type, len(self._buffers) << OFFSET_BITS | OFFSET_BIAS)]
        scalar = _in_memory(param.type)
        columns = np.ascontiguousarray(argument.data).view(f"<u{scalar.size}").astype(np.uint64).T
        return [Node(scalar, Lanes(np.repeat(bits, self._count // len(bits)))) for bits in columns]

    def _read(self, value: Value) -> Nodes:
        if isinstance(value, Const):
            return [
                self._values.constant(*pair) for pair in zip(value.type.scalars, value.elements, strict=True)
            ]
        return self._names[value.name]

    def _define(self, name: str, nodes: Nodes) -> None:
        if name in self._shared:
            # Lanes that are elsewhere still need the value from their own last visit. Rounds under one
            # gate are by the same lanes, so they need not keep each other's.
            gate, older = self._visits.get(name, (None, None))
            if gate is not self._gate:
                older = None if self._gate is self._true else self._names.get(name)
                self._visits[name] = self._gate, older
            if older:
                nodes = [select(self._gate, new, old) for new, old in zip(nodes, older, strict=True)]
        self._names[name] = nodes

    def _run_block(self, block: Block) -> None:
        edges = self._edges.pop(block.label)
        gate = edges[0][1]
        for _, other in edges[1:]:
            gate = select(gate, self._true, other)
        self._active = self._possible(gate, np.ones(self._count, np.bool_))
        self._gate = self._true if gate.loose is None and self._active.all() else gate
        phis = [(each.name, self._phi(each, edges)) for each in block.instructions if each.op.name == "phi"]
        for name, nodes in phis:
            self._define(name, nodes)
        for instruction in block.instructions[len(phis) : -1]:
            if instruction.op.name == "store":
                self._store(instruction)
            else:
                self._define(instruction.name, self._compute(instruction))
        self._leave(block)

    def _phi(self, phi: Instruction, edges: Sequence[tuple[str, Node]]) -> Nodes:
        incoming = dict(zip(phi.labels, phi.operands, strict=True))
        nodes = self._read(incoming[edges[0][0]])
        for label, gate in edges[1:]:
            nodes = [
                select(gate, new, old) for new, old in zip(self._read(incoming[label]), nodes, strict=True)
            ]
        return [self._values.scalars.flagged(phi, node, ()) for node in nodes]

    def _compute(self, instruction: Instruction) -> Nodes:
        op = instruction.op
        if op.name == "load":
            return self._load(instruction)
        if not instruction.operands:
            return [Node(I32, Lanes(self._identity(op.short_name)))]
        operands = [self._read(operand) for operand in instruction.operands]
        if op.undefined:
            for pair in zip(*operands, strict=True):
                self._forbid(
                    undefined_where(op, pair), f"{op.name} may divide by zero or overflow", instruction
                )
        return self._values.compute(instruction, operands)

    def _identity(self, which: str) -> Bits:
        index, launch = np.arange(self._count, dtype=np.uint64), self._launch
        if which == "workitem.id.x":
            return index % launch.lanes
        return index // launch.lanes % launch.groups if which == "workgroup.id.x" else np.zeros_like(index)

    def _possible(self, condition: Node, among: Mask) -> Mask:
        """The lanes in which some execution makes an i1 true."""
        bits, vague, _ = settle(condition, among)
        possible = bits > 0 if vague is None else bits | vague > 0
        return among & (possible if condition.loose is None else possible | condition.loose)

    def _forbid(self, condition: Node, what: str, instruction: Instruction) -> None:
        """The case is undefined if any legal execution reaches this point with the condition true."""
        lanes = self._possible(select(self._gate, condition, self._false), self._active)
        if lanes.any():
            raise LaneUndefined(what, instruction.line, lanes)

    def _leave(self, block: Block) -> None:
        last = block.instructions[-1]
        if last.op.name == "unreachable":
            self._forbid(self._true, "`unreachable` is reached", last)
        if not last.labels:
            return
        gate = self._gate
        if last.operands:
            (subject,) = self._read(last.operands[0])
            if last.op.name == "br":
                tests = [(last.labels[0], subject)]
            else:
                cases = zip(last.labels[1:], last.operands[1:], strict=True)
                tests = [
                    (to, exact(OPS["icmp"], I1, subject, *self._read(n), predicate="eq")) for to, n in cases
                ]
            for label, test in tests:
                condition = self._decided(test, last)
                self._enter(block, label, select(condition, gate, self._false))
                gate = select(condition, self._false, gate)
            if self._gate.loose is not None and gate is not self._gate and gate.loose is not None:
                self._count_free_round(block)
        self._enter(block, last.labels[-1] if last.op.name == "br" else last.labels[0], gate)

    def _count_free_round(self, block: Block) -> None:
        self._free_rounds[block.label] += 1
        if self._free_rounds[block.label] > _FREE_ROUNDS:
            raise Unsupported("oracle: a long loop that depends on a free choice")

    def _decided(self, condition: Node, branch: Instruction) -> Node:
        """A branch condition with no vague bit left: an unspecified one becomes a choice."""
        _, vague, _ = settle(condition, self._active)
        if vague is None or not vague[self._active].any():
            return condition if vague is None else apply(I1, lambda x: Lanes(x.bits), [condition])
        tainted = apply(I1, lambda x: Lanes(np.minimum(x.full()[1], x.full()[2])), [condition])
        self._forbid(tainted, "a branch depends on poison or undef", branch)
        unspecified = Node(I1, Lanes(vague * self._active))
        self._adrift = select(unspecified, self._true, self._adrift)
        return apply(I1, lambda x, _: Lanes(x.bits), [condition, unspecified], lambda x, _, flip: [x ^ flip])

    def _enter(self, block: Block, label: str, gate: Node) -> None:
        if gate is self._true or self._possible(gate, self._active).any():
            self._edges.setdefault(label, []).append((block.label, gate))

    def _places(self, access: Instruction, type: Type) -> Iterator[tuple[Buffer, Index, Index]]:
        """The buffers that an access reaches, each with the lanes that do and their offsets in it."""
        (address,) = self._read(access.operands[-1])
        bits, vague, taint = settle(address, self._active)
        if (
            vague is not None
            and taint is not None
            and (lanes := self._active & (vague > 0) & (taint > 0)).any()
        ):
            raise LaneUndefined("an address is poison or undef", access.line, lanes)
        if any(free is not None and free[self._active].any() for free in (vague, address.loose)):
            raise Unsupported("oracle: an address that depends on a free choice")
        active = np.flatnonzero(self._active)
        addresses = bits[active].view(np.int64)
        numbers, offsets = addresses >> OFFSET_BITS, (addresses & (1 << OFFSET_BITS) - 1) - OFFSET_BIAS
        if (offsets & (access.align or type.align) - 1).any():
            raise Undefined(f"{where(access.line)}an address is less aligned than the {access.op.name} says")
        one_buffer = numbers.min() == numbers.max()
        for number in numbers[:1] if one_buffer else np.unique(numbers):
            if not 0 < number <= len(self._buffers):
                raise Undefined(f"{where(access.line)}an address is in none of the buffers")
            buffer, param = self._buffers[number - 1]
            promise = "readonly" if access.op.name == "store" else "writeonly"
            if promise in param.attributes or (promise, param.type) == ("readonly", pointer(4)):
                raise Undefined(f"{where(access.line)}%{param.name} is {promise}")
            chosen = slice(None) if one_buffer else numbers == number
            yield buffer, active[chosen], offsets[chosen]

    def _load(self, load: Instruction) -> Nodes:
        scalar, nodes = _in_memory(load.type), list[Node]()
        for buffer, lanes, offsets in self._places(load, load.type):
            starts = range(0, load.type.size, scalar.size)
            loaded = [buffer.load(scalar, lanes, offsets + start, load.line) for start in starts]
            if nodes:
                here = Node(I1, Lanes(np.isin(np.arange(self._count), lanes).astype(np.uint64)))
                loaded = [select(here, new, old) for new, old in zip(loaded, nodes, strict=True)]
            nodes = loaded
        return nodes

    def _store(self, store: Instruction) -> None:
        type = store.operands[0].type
        scalar = _in_memory(type)
        for buffer, lanes, offsets in self._places(store, type):
            for element, node in enumerate(self._read(store.operands[0])):
                at = offsets + element * scalar.size
                if self._gate.loose is not None:
                    node = select(self._gate, node, buffer.peek(scalar, lanes, at, store.line))
                if self._adrift is not self._false:
                    node = select(self._adrift, self._values.constant(scalar, "undef"), node)
                buffer.store(store, element, node, lanes, at)


def _in_memory(type: Type) -> Type:
    """The scalar of a type that is laid out as whole bytes, one element after another."""
    scalar = type.scalar
    packed = type.kind == "vector" and scalar.width % 8
    if scalar.kind not in ("int", "float") or packed or scalar.size != scalar.align:
        raise Unsupported(f"oracle: {type} in memory")
    return scalar


def _used_across_blocks(function: Function) -> set[str]:
    shared: set[str] = set()
    for block in function.blocks:
        local = {each.name for each in block.instructions}
        for each in block.instructions:
            shared.update(name for name in each.uses if name not in local or each.op.name == "phi")
    return shared
