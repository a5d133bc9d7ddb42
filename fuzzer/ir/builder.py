"""The IR builder. It names values, infers their types, and places blocks and phis.

For example:

    b = Builder()
    rows, sums = b.buffer("rows"), b.buffer("sums")
    row, total = b.global_id(64), b.variable("total", splat(I32, 0))
    with b.count("i", 0, 8) as i:
        x = b.load(I32, rows, b.add(b.mul(row, 8), i), name="x")
        with b.when(b.compare("sgt", x, 0)):
            total.value = b.add(total.value, x)
    b.store(total.value, sums, row)
    kernel = b.finish("row_sums")
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from fuzzer.ir.model import Block, Function, Instruction, Names, Param, Ref, Value, final, resolved, splat
from fuzzer.ir.op import Op
from fuzzer.ir.ops import GROUP_IDS, LANE_IDS, OPS
from fuzzer.ir.types import GLOBAL, I32, VOID, Type

Operand = Value | int
"""A Python integer is a constant's raw bits, in every element if the type is a vector."""


@dataclass(eq=False)
class Variable:
    """A value that may be assigned anywhere, until the end of the `with` block that it was made in."""

    name: str
    value: Value


def typed(operand: Operand, type: Type) -> Value:
    return splat(type, operand) if isinstance(operand, int) else operand


def _type_among(*operands: Operand) -> Type:
    return next((each.type for each in operands if not isinstance(each, int)), I32)


class Emitter(ABC):
    """The part of a builder that computes values. A subclass says where the instructions go."""

    stem = ""
    """What a value is named after if no name is suggested. Empty for its operation."""

    @abstractmethod
    def emit(self, op: str, type: Type, *operands: Value, name: str = "", **details: Any) -> Ref:
        """Appends an instruction. `name` is a suggestion, and `details` are fields of `Instruction`."""

    def apply(self, op: str, *operands: Operand, name: str = "", **details: Any) -> Ref:
        """`emit`, with the types of the result and of integers read off the table of operations."""
        result, types = OPS[op].infer([None if isinstance(each, int) else each.type for each in operands])
        return self.emit(op, result, *map(typed, operands, types), name=name, **details)

    def add(self, a: Operand, b: Operand, name: str = "") -> Ref:
        return self.apply("add", a, b, name=name)

    def sub(self, a: Operand, b: Operand, name: str = "") -> Ref:
        return self.apply("sub", a, b, name=name)

    def mul(self, a: Operand, b: Operand, name: str = "") -> Ref:
        return self.apply("mul", a, b, name=name)

    def and_(self, a: Operand, b: Operand, name: str = "") -> Ref:
        return self.apply("and", a, b, name=name)

    def or_(self, a: Operand, b: Operand, name: str = "") -> Ref:
        return self.apply("or", a, b, name=name)

    def xor(self, a: Operand, b: Operand, name: str = "") -> Ref:
        return self.apply("xor", a, b, name=name)

    def shl(self, a: Operand, b: Operand, name: str = "") -> Ref:
        return self.apply("shl", a, b, name=name)

    def lshr(self, a: Operand, b: Operand, name: str = "") -> Ref:
        return self.apply("lshr", a, b, name=name)

    def compare(self, predicate: str, a: Operand, b: Operand, name: str = "") -> Ref:
        """`fcmp` or `icmp`, as the operands' type demands."""
        op = "fcmp" if _type_among(a, b).is_float else "icmp"
        return self.apply(op, a, b, name=name or self.stem or predicate, predicate=predicate)

    def select(self, condition: Value, a: Operand, b: Operand, name: str = "") -> Ref:
        type = _type_among(a, b)
        return self.apply("select", condition, typed(a, type), typed(b, type), name=name)

    def resize(self, value: Value, scalar: Type, name: str = "", signed: bool = False) -> Value:
        """An integer, or each of a vector's, truncated, extended or left alone."""
        type = value.type.shaped(scalar)
        if value.type == type:
            return value
        op = "trunc" if type.width < value.type.width else "sext" if signed else "zext"
        return self.emit(op, type, value, name=name)

    def bitcast(self, value: Value, type: Type, name: str = "") -> Value:
        return value if value.type == type else self.emit("bitcast", type, value, name=name)

    def extract(self, vector: Value, index: Operand, name: str = "") -> Ref:
        return self.apply("extractelement", vector, index, name=name)

    def vector(self, type: Type, elements: Sequence[Value]) -> Value:
        value: Value = splat(type, "poison")
        for index, element in enumerate(elements):
            value = self.insert(value, element, index)
        return value

    def insert(self, vector: Value, element: Value, index: Operand, name: str = "") -> Ref:
        return self.apply("insertelement", vector, element, index, name=name)


class Builder(Emitter):
    """A function in the making, or code that will be put into one whose `names` it shares."""

    def __init__(self, names: Names | None = None, stem: str = "") -> None:
        self.names, self.stem = names or Names(("entry",)), stem
        self.line = 0
        """Of the source file, for new instructions."""
        self.params: list[Param] = []
        self._blocks: dict[str, list[Instruction]] = {}
        self._variables: list[Variable] = []
        self.enter("" if names else "entry")  # code for another function has no label of its own yet

    def param(self, name: str, type: Type, *attributes: str) -> Ref:
        """Declare parameters first, so that they get the names asked for."""
        self.params.append(Param(self.names.fresh(name), type, attributes))
        return self.params[-1].ref

    def buffer(self, name: str) -> Ref:
        return self.param(name, GLOBAL, "noalias")

    @property
    def blocks(self) -> tuple[Block, ...]:
        return tuple(Block(label, tuple(body)) for label, body in self._blocks.items() if body)

    def finish(self, name: str, result: Value | None = None) -> Function:
        """Ends the function: a kernel or, with a `result`, a plain function that returns it."""
        self.ret(result)
        function = _without_idle_phis(Function(name, tuple(self.params), self.blocks))
        return replace(function, convention="", returns=result.type) if result else function

    # --- Instructions ---

    def emit(self, op: str, type: Type, *operands: Value, name: str = "", **details: Any) -> Ref:
        name = "" if type is VOID else self.names.fresh(name or self.stem or op.rpartition(".")[2])
        self.body.append(Instruction(name, OPS[op], type, operands, line=self.line, **details))
        return Ref(name, type)

    def reserve(self, name: str, type: Type) -> Ref:
        """A value that can be used now, and be defined later."""
        return Ref(self.names.fresh(name), type)

    def define(self, ref: Ref, op: str | Op, *operands: Value, **details: Any) -> Ref:
        """`emit`, for a value that has its name already. The operation need not be in the table."""
        found = OPS[op] if isinstance(op, str) else op
        self.body.append(Instruction(ref.name, found, ref.type, operands, line=self.line, **details))
        return ref

    def lane_id(self) -> Ref:
        """The work-item's number within its workgroup."""
        return self.apply(LANE_IDS[0], name="lane")

    def group_id(self, name: str = "group") -> Ref:
        return self.apply(GROUP_IDS[0], name=name)

    def global_id(self, lanes: int) -> Ref:
        """The work-item's number within a grid whose workgroups have `lanes` each."""
        return self.add(self.mul(self.group_id(), lanes, name="first"), self.lane_id(), name="item")

    def row_id(self, group: Value, lanes: int) -> Ref:
        """The same, where the workgroup's number is at hand."""
        lane = self.lane_id()
        return self.add(self.mul(group, lanes, name="first"), lane, name="row")

    # --- Memory, as arrays of the type accessed ---

    def address(self, type: Type, base: Value, index: Operand, name: str = "") -> Value:
        if index == 0:
            return base
        return self.emit(
            "getelementptr", base.type, base, typed(index, I32), name=name or self.stem or "at", pointee=type
        )

    def load(self, type: Type, base: Value, index: Operand = 0, name: str = "", **details: Any) -> Ref:
        return self.emit("load", type, self.address(type, base, index), name=name, **details)

    def store(self, value: Value, base: Value, index: Operand = 0, **details: Any) -> None:
        self.emit("store", VOID, value, self.address(value.type, base, index), **details)

    def barrier(self) -> None:
        """The workgroup's lanes wait for each other, and see each other's stores."""
        self.emit("fence", VOID, ordering="release", scope="workgroup")
        self.apply("llvm.amdgcn.s.barrier")
        self.emit("fence", VOID, ordering="acquire", scope="workgroup")

    # --- Blocks ---

    def enter(self, label: str) -> None:
        """Starts a block. Instructions go to its `body` from now on."""
        self.label, self.body = label, list[Instruction]()
        self._blocks[label] = self.body

    def jump(self, label: str) -> str:
        """Ends the current block, and gives its label."""
        self.emit("br", VOID, labels=(label,))
        return self.label

    def branch(self, condition: Value, *labels: str) -> None:
        self.emit("br", VOID, condition, labels=labels)

    def ret(self, result: Value | None = None) -> None:
        self.emit("ret", VOID, *([result] if result else []))

    def phi(self, incoming: Mapping[str, Value], name: str = "") -> Ref:
        """`incoming` has the value from each predecessor."""
        values = list(incoming.values())
        return self.emit("phi", values[0].type, *values, name=name, labels=tuple(incoming))

    def close_phi(self, label: str, phi: Ref, incoming: Mapping[str, Value]) -> None:
        """Defines a reserved phi at the very top of a block, once all that it joins is known."""
        self.define(phi, "phi", *incoming.values(), labels=tuple(incoming))
        self._blocks[label].insert(0, self.body.pop())

    # --- Structured control flow ---

    def variable(self, name: str, value: Operand) -> Variable:
        """An integer makes an i32."""
        self._variables.append(Variable(name, typed(value, I32)))
        return self._variables[-1]

    @contextmanager
    def when(self, condition: Value, name: str = "if") -> Iterator[None]:
        then, end = self._labels(name, "then", "end")
        skipped, before = self.label, self._state()
        self.branch(condition, then, end)
        self.enter(then)
        yield
        taken = self.jump(end)
        self.enter(end)
        self._variables = list(before)
        for variable, old in before.items():
            if variable.value != old:
                variable.value = self.phi({skipped: old, taken: variable.value}, variable.name)

    @contextmanager
    def loop(self, condition: Callable[[], Value], name: str = "while") -> Iterator[None]:
        """`condition` emits the test that comes before each round."""
        head, body, end = self._labels(name, "head", "body", "end")
        before, entered = self._state(), self.jump(head)
        self.enter(head)
        phis = {each: self.reserve(each.name, old.type) for each, old in before.items()}
        for variable, phi in phis.items():
            variable.value = phi
        self.branch(condition(), body, end)
        tested = self._state()
        self.enter(body)
        yield
        repeated = self.jump(head)
        for variable, phi in reversed(phis.items()):
            self.close_phi(head, phi, {entered: before[variable], repeated: variable.value})
        self.enter(end)
        self._variables = list(tested)
        for variable, value in tested.items():
            variable.value = value

    @contextmanager
    def count(
        self, name: str, start: Operand, stop: Operand, step: Operand = 1, below: str = "slt"
    ) -> Iterator[Value]:
        """Like `range`, with a positive step. `below` is the predicate that compares with `stop`."""
        counter = self.variable(name, start)
        with self.loop(lambda: self.compare(below, counter.value, stop, name="more"), name):
            yield counter.value
            counter.value = self.add(counter.value, step, name=f"{name}.next")
        self._variables.remove(counter)

    def _state(self) -> dict[Variable, Value]:
        return {each: each.value for each in self._variables}

    def _labels(self, name: str, *parts: str) -> list[str]:
        return [self.names.fresh(f"{name}.{part}") for part in parts]


def _without_idle_phis(function: Function) -> Function:
    """A loop makes a phi for every variable. Drop those of one value, and those that nothing needs."""
    same: dict[str, Value] = {}
    phis = {each.name: each for each in function.instructions if each.op.name == "phi"}
    known = -1
    while len(same) > known:
        known = len(same)
        for name, phi in phis.items():
            if name not in same and len(values := {final(o, same) for o in phi.operands} - {phi.ref}) == 1:
                same[name] = values.pop()
    return resolved(function, same).without_unused(lambda each: each.name in phis)
