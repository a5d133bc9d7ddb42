"""Runs a kernel over all its lanes at once: control flow, arguments and memory accesses.

A block runs under a *gate*, an i1 node that says which lanes are in it. Where a branch depends on a
free choice the gates are loose: the lane goes both ways, and phis and stores select by the gate. One
graph therefore covers every legal execution, whichever way it branches.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from fuzzer.errors import InputError, Undefined, Unsupported
from fuzzer.floats import Mask
from fuzzer.ir.compound import EMULATED, EMULATED_WAVE, OPAQUE
from fuzzer.ir.flow import Convergence, inescapable
from fuzzer.ir.model import Block, Const, Function, Instruction, Ref, Value
from fuzzer.ir.ops import ASSUME, BARRIER, COOPERATIVE, CROSS_LANE, OPS, SET_REGISTER
from fuzzer.ir.promises import Promises
from fuzzer.ir.types import I1, I32, LOCAL
from fuzzer.launch import AXES, Argument, coordinates
from fuzzer.oracle.accesses import Accesses, in_memory
from fuzzer.oracle.assembly import Emulator, Statements
from fuzzer.oracle.bounds.rules import Bounds
from fuzzer.oracle.enclosing import as_choice, licence_of, narrowed
from fuzzer.oracle.expectation import Expectation
from fuzzer.oracle.graph import Node, apply, flag, select
from fuzzer.oracle.grid import Grid
from fuzzer.oracle.lanes import UNSAFE, Index, Lanes
from fuzzer.oracle.matrices import Matrices
from fuzzer.oracle.memory import where
from fuzzer.oracle.mode_register import saturations
from fuzzer.oracle.modes import Modes
from fuzzer.oracle.promises import Violation, assume_violation, held_to, noundef_violation
from fuzzer.oracle.scalars import exact, undefined_where
from fuzzer.oracle.schedules import Schedule, with_stops
from fuzzer.oracle.search import Unfollowed, settle
from fuzzer.oracle.spaces import LaneUndefined, LaneUnsupported, Spaces, Tainted, Unknowable
from fuzzer.oracle.values import Nodes, Values
from fuzzer.oracle.waves import Wave, count_below
from fuzzer.targets import Target

Edges = dict[str, list[tuple[str, Node]]]
"""For each block, the lanes that are waiting to enter it and where they come from."""

_FREE_ROUNDS = 32
"""How often a branch may split lanes that a free choice brought to it. Each time makes every later
search longer, and some execution of such a loop may never leave it."""


class Endless(InputError):
    """The kernel did not end within the limit on steps."""


class Interpreter:
    def __init__(
        self,
        kernel: Function,
        grid: Grid,
        target: Target,
        schedule: Schedule,
        enclosing: bool = False,
        emulator: Emulator | None = None,
    ) -> None:
        self._kernel = kernel = with_stops(kernel, schedule.atomics) if schedule.turns else kernel
        self._grid, self._count, self._target, self._schedule = grid, grid.count, target, schedule
        modes = Modes(kernel.attributes, target, saturations(kernel))
        bounds = Bounds(modes, licence_of(kernel)) if enclosing else None
        self._values = Values(modes, self._count, bounds)
        self._matrices = Matrices(grid, modes) if enclosing else None
        self._statements = Statements(emulator, kernel, grid, target)
        self._generous = False
        self._true, self._false = (self._values.constant(I1, bit) for bit in (1, 0))
        self.spaces = Spaces(kernel, grid, enclosing)
        self._accesses = Accesses(kernel, grid, self.spaces, schedule)
        arguments = {argument.name: argument for argument in grid.launch.arguments}
        given = [each.ref for each in kernel.params] + [each.ref for each in kernel.used_globals]
        self._names: dict[str, Nodes] = {ref.name: self._given(ref, arguments.get(ref.name)) for ref in given}
        self._blocks = {block.label: block for block in kernel.blocks}
        self._order = Convergence(kernel, schedule.mirrored)
        self._edges: Edges = {kernel.blocks[0].label: [("", self._true)]}
        self._steps = self._max_steps = 0
        self._doomed = dict.fromkeys(inescapable(kernel), False)
        """Blocks with no way out, and whether each has run."""
        self._gate = self._true
        self._active: Mask = grid.everyone
        """The lanes that are in the current block in some execution."""
        self._adrift: Node = self._false
        """Lanes that have branched on an unspecified value. What they store from then on is not judged."""
        self._visits: dict[str, tuple[Node, Nodes | None]] = {}
        """For each shared name, the gate that it was last defined under, and its value before that gate."""
        self._doubted: set[str] = set()
        self._free_rounds = Counter[str]()
        self._shared = _used_across_blocks(kernel) if len(kernel.blocks) > 1 else set()

    def run(self, max_steps: int) -> Expectation:
        self._max_steps = max_steps
        for param in (param for param in self._kernel.params if any(param.promises)):
            self._names[param.name] = self._promised(self._names[param.name], param.promises, 0)
        try:
            self._drain(self._schedule.turns, None)
        except Tainted as fault:
            if not (inexact := ", ".join(self._inexact)):
                raise
            why = f"oracle: a branch or address may depend on {inexact}, which cannot be judged bit for bit"
            raise Unknowable(why, fault.line, fault.lanes) from None
        self.spaces.check_aliasing()
        buffers = self.spaces.buffers
        hidden = [store for buffer in buffers for store in buffer.hidden_stores()]
        return Expectation(
            {buffer.name: buffer.data for buffer in buffers},
            {buffer.name: mask for buffer in buffers if (mask := buffer.written()) is not None},
            [store for buffer in buffers for store in buffer.final_stores()],
            {buffer.name: (buffer.read_extent, buffer.extent) for buffer in buffers},
            self._names,
            self._steps,
            self._inexact,
            hidden=hidden,
            enclosing=self._matrices is not None,
            generous=self._generous,
            emulated=self._statements.has_run,
            allocation_dependence=self._statements.dependence,
            doubted=frozenset(self._doubted),
            lanes_meet_in_lds=any(
                each.type == LOCAL and each.memory.meetings is not None for each in self.spaces.regions
            ),
        )

    @property
    def _inexact(self) -> list[str]:
        return [*self._values.scalars.inexact, *self._accesses.inexact]

    def _drain(self, turns: Sequence[Index], held: Edges | None) -> None:
        """Run the waiting lanes to the end or, if there is a place to hold them, to their next barrier."""
        while self._edges:
            block = self._blocks[min(self._edges, key=self._rank)]
            if held is not None and block.instructions[0].op is BARRIER:
                held.setdefault(block.label, []).extend(self._edges.pop(block.label))
            elif turns and id(block.instructions[0]) in self._schedule.atomics:
                self._take_turns(turns[0], turns[1:])
            else:
                self._count_steps(block)
                self._run_block(block)

    def _count_steps(self, block: Block) -> None:
        self._steps += len(block.instructions)
        if self._doomed.get(block.label):
            why = "in an endless loop, from which no branch leads out."
        elif self._steps > self._max_steps:
            why = f"after {self._max_steps:,} steps; is this an endless loop?"
        else:
            if block.label in self._doomed:
                self._doomed[block.label] = True
            return
        raise Endless(f"@{self._kernel.name} is still running {why}", block.instructions[-1].line)

    def _rank(self, label: str) -> tuple[int, ...]:
        return max(self._order.rank(source, label) for source, _ in self._edges[label])

    def _take_turns(self, turn: Index, inner: Sequence[Index]) -> None:
        waiting, held = self._edges, Edges()
        for number in range(turn.max() + 1):
            self._edges, self._active = {}, turn == number
            for label, edges in waiting.items():
                for source, gate in edges:
                    self._enter(source, label, select(flag(self._active), gate, self._false))
            self._drain(inner, None if inner else held)
        self._edges = held

    def _given(self, param: Ref, argument: Argument | None) -> Nodes:
        if argument is None or argument.is_buffer:
            return [self._values.constant(param.type, self.spaces.addresses[param.name])]
        scalar = in_memory(param.type)
        columns = np.ascontiguousarray(argument.data).view(f"<u{scalar.size}").astype(np.uint64).T
        return [Node(scalar, Lanes(np.repeat(bits, self._count // len(bits)))) for bits in columns]

    def _read(self, value: Value) -> Nodes:
        if isinstance(value, Const):
            return list(map(self._values.constant, value.type.scalars, value.elements))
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
        self._active = self._possible(gate, self._grid.everyone)
        self._gate = gate
        if gate.loose is None and np.count_nonzero(self._active) == self._count:
            self._gate, self._active = self._true, self._grid.everyone
        phis = [(each.name, self._phi(each, edges)) for each in block.instructions if each.op.name == "phi"]
        for name, nodes in phis:
            self._define(name, nodes)
        for instruction in block.instructions[len(phis) : -1]:
            nodes = self._compute(instruction)
            if any(instruction.promises):
                nodes = self._promised(nodes, instruction.promises, instruction.line)
            if instruction.name:
                self._define(instruction.name, nodes)
        self._leave(block)

    def _promised(self, nodes: Nodes, promises: Promises, line: int) -> Nodes:
        nodes = [held_to(promises, node) for node in nodes]
        for node in nodes if promises.noundef else ():
            self._check(noundef_violation(node), line)
        return nodes

    def _check(self, violation: Violation, line: int) -> None:
        certainly_here = self._active if self._gate.loose is None else self._active & ~self._gate.loose
        if (lanes := violation.certain & certainly_here).any():
            raise LaneUndefined(violation.message, line, lanes)
        if violation.possible[self._active].any():
            self._doubted.add(violation.promise)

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
        operands = [self._read(operand) for operand in instruction.operands]
        if op in (EMULATED, EMULATED_WAVE):
            return self._statements.run(instruction, operands, self._active, self._gate.loose is None)
        if op in COOPERATIVE or (instruction.ordering and op.name == "store"):
            return self._cooperate(instruction, [each[0] for each in operands])
        if op.name == "load":
            return self._accesses.load(instruction, operands[0][0], self._active)
        if op.name == "store":
            adrift = None if self._adrift is self._false else self._adrift
            self._accesses.store(instruction, operands[0], operands[1][0], self._active, self._gate, adrift)
            return []
        if op is ASSUME:
            self._check(assume_violation(operands[0][0]), instruction.line)
            return []
        if op is SET_REGISTER:
            return []
        if op.name == "ptrtoint":
            return [self._accesses.as_number(instruction, each) for each in operands[0]]
        if not operands and op is not OPAQUE:
            return [self._ambient(instruction)]
        if (
            op is OPAQUE
            and self._matrices
            and (sums := self._matrices.compute(instruction, operands, self._active))
        ):
            self._values.scalars.inexact[instruction.callee] = None
            floats = [node for each in operands for node in each if node.type.is_float]
            return [self._values.scalars.flagged(instruction, node, floats) for node in sums]
        if op.undefined:
            operands = [list(map(narrowed, each)) for each in operands]
            for pair in zip(*operands, strict=True):
                self._forbid(
                    undefined_where(op, pair), f"{op.name} may divide by zero or overflow", instruction
                )
        return self._values.compute(instruction, operands)

    def _ambient(self, instruction: Instruction) -> Node:
        """The result of an instruction that has no operands."""
        name, grid = instruction.op.short_name, self._grid
        if instruction.type.kind == "ptr":
            return self._values.constant(instruction.type, self.spaces.address_of(instruction))
        if name == "wavefrontsize":
            return self._values.constant(I32, grid.wave_size)
        if name == "wave.id":
            return Node(I32, Lanes((grid.in_group // grid.wave_size).astype(np.uint64)))
        is_lane = name.startswith("workitem")
        number, shape = (
            (grid.in_group, grid.launch.block) if is_lane else (grid.group_in_run, grid.launch.grid)
        )
        if name[-1] != "x" or shape[1:] != (1, 1):
            number = coordinates(number, shape)[AXES.index(name[-1])]
        return Node(I32, Lanes(number.astype(np.uint64)))

    def _cooperate(self, instruction: Instruction, operands: Nodes) -> Nodes:
        op, active = instruction.op, self._active
        if op.short_name in ("mbcnt.lo", "mbcnt.hi"):
            return [count_below(self._grid, 1 if op.short_name == "mbcnt.hi" else 0, *operands)]
        if self._gate.loose is not None:
            raise Unfollowed(f"oracle: {op.short_name} under a branch that depends on a free choice")
        if not self._order.reducible:
            raise Unsupported(f"oracle: {op.short_name} in a kernel with a loop of several entries")
        # For NVIDIA these become `.sync` instructions that name all 32 lanes.
        if self._target.is_nvidia and (op in CROSS_LANE or op.short_name == "wave.barrier"):
            present = self._grid.waves.over(np.add, active.astype(np.intp))
            if (present[active] < self._grid.wave_size).any():
                raise Unsupported(f"oracle: {op.short_name} by part of a warp")
        if op in CROSS_LANE:
            return Wave(self._grid, self._target, active, instruction).compute(*operands)
        if operands:
            return self._accesses.update(instruction, operands, active)
        if op.name == "fence":
            self.spaces.clocks.fence(instruction, active)
            return []
        if op is BARRIER and (absent := self._grid.groups.over(np.logical_or, active) & ~active).any():
            message = f"lane {absent.argmax()} does not reach this barrier with the rest of its workgroup"
            raise Undefined(where(instruction.line) + message)
        self.spaces.clocks.barrier("workgroup" if op is BARRIER else "wavefront", active)
        return []

    def _possible(self, condition: Node, among: Mask) -> Mask:
        """The lanes in which some execution makes an i1 true."""
        if condition is self._true:
            return among
        bits, vague, _ = settle(condition, among)
        possible = bits > 0 if vague is None else bits | vague > 0
        return among & (possible if condition.loose is None else possible | condition.loose)

    def _forbid(
        self, condition: Node, what: str, instruction: Instruction, fault: type[LaneUndefined] = LaneUndefined
    ) -> None:
        """The case is undefined if any legal execution reaches this point with the condition true."""
        lanes = self._possible(select(self._gate, condition, self._false), self._active)
        if lanes.any():
            raise fault(what, instruction.line, lanes)

    def _leave(self, block: Block) -> None:
        last = block.instructions[-1]
        if last.op.name == "unreachable":
            if last.predicate.startswith("oracle:"):
                raise LaneUnsupported(last.predicate, self._active)
            self._forbid(self._true, last.predicate or "`unreachable` is reached", last)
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
                    (to, exact(OPS["icmp"], I1, narrowed(subject), *self._read(n), predicate="eq"))
                    for to, n in cases
                ]
            for label, test in tests:
                condition = self._decided(test, last)
                self._enter(block.label, label, select(condition, gate, self._false))
                gate = select(condition, self._false, gate)
            if self._gate.loose is not None and gate is not self._gate and gate.loose is not None:
                self._count_free_round(block)
        self._enter(block.label, last.labels[-1] if last.op.name == "br" else last.labels[0], gate)

    def _count_free_round(self, block: Block) -> None:
        self._free_rounds[block.label] += 1
        if self._free_rounds[block.label] > _FREE_ROUNDS:
            raise Unfollowed("oracle: a long loop that depends on a free choice")

    def _decided(self, condition: Node, branch: Instruction) -> Node:
        """A branch condition with no vague bit left: an unspecified one becomes a choice."""
        if (value := condition.enclosure) and (
            lanes := condition.value.full()[1].astype(np.bool_) & ~value.wild
        ).any():
            self._generous |= value.generous and bool(lanes[self._active].any())
            condition = as_choice(condition, lanes)
        _, vague, _ = settle(condition, self._active)
        if vague is None or not vague[self._active].any():
            return condition if vague is None else apply(I1, lambda x: Lanes(x.bits), [condition])
        tainted = apply(I1, lambda x: Lanes(x.tainted(UNSAFE).astype(np.uint64)), [condition])
        self._forbid(tainted, "a branch depends on poison or undef", branch, Tainted)
        unspecified = Node(I1, Lanes(vague * self._active))
        self._adrift = select(unspecified, self._true, self._adrift)
        return apply(I1, lambda x, _: Lanes(x.bits), [condition, unspecified], lambda x, _, flip: [x ^ flip])

    def _enter(self, source: str, label: str, gate: Node) -> None:
        if gate is self._true or self._possible(gate, self._active).any():
            self._edges.setdefault(label, []).append((source, gate))


def _used_across_blocks(function: Function) -> set[str]:
    shared: set[str] = set()
    for block in function.blocks:
        local = {each.name for each in block.instructions}
        for each in block.instructions:
            shared.update(name for name in each.uses if name not in local or each.op.name == "phi")
    return shared
