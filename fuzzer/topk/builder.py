"""Writing a kernel as structured code. The builder names the values and places the blocks and phis.

For example:

    b = Builder("row_sums")
    rows, sums = b.buffer("rows"), b.buffer("sums")
    row, total = b.global_id(64), b.variable("total", splat(I32, 0))
    with b.count("i", 0, 8) as i:
        x = b.load(I32, rows, b.add(b.mul(row, 8), i), name="x")
        with b.when(b.compare("sgt", x, 0)):
            total.value = b.add(total.value, x)
    b.store(total.value, sums, row)
    kernel = b.finish()
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partialmethod

from fuzzer.ir.model import Block, Function, Instruction, Names, Param, Ref, Value, instruction, splat
from fuzzer.ir.types import GLOBAL, I1, I32, VOID, Type

Operand = Value | int
"""A Python integer is a constant's raw bits, in every element if the type is a vector."""


@dataclass(eq=False)
class Variable:
    """Assign to `value` anywhere. It lives until the end of the `with` block that it was made in."""

    name: str
    value: Value


_State = dict[Variable, Value]


def typed(operand: Operand, type: Type) -> Value:
    return splat(type, operand) if isinstance(operand, int) else operand


def _type_among(*operands: Operand, default: Type = I32) -> Type:
    return next((each.type for each in operands if not isinstance(each, int)), default)


class Builder:
    def __init__(self, name: str) -> None:
        self._name, self._names, self._label = name, Names(("entry",)), "entry"
        self._params: list[Param] = []
        self._blocks: dict[str, list[Instruction]] = {"entry": []}
        self._variables: list[Variable] = []

    def param(self, name: str, type: Type, *attributes: str) -> Ref:
        """Declare parameters first, so that they get the names asked for."""
        self._params.append(Param(self._names.fresh(name), type, attributes))
        return self._params[-1].ref

    def buffer(self, name: str) -> Ref:
        return self.param(name, GLOBAL, "noalias")

    def finish(self, attributes: Mapping[str, str | None] | None = None) -> Function:
        self.emit("ret", VOID)
        blocks = tuple(Block(label, tuple(body)) for label, body in self._blocks.items())
        return _without_idle_phis(Function(self._name, tuple(self._params), blocks, attributes or {}))

    # --- Instructions ---

    def emit(self, op: str, type: Type, *operands: Operand, name: str = "", **details: object) -> Ref:
        """An integer operand takes the type of the first operand that has one, else the result's."""
        like = _type_among(*operands, default=type)
        name = "" if type == VOID else self._names.fresh(name or op.rpartition(".")[2])
        values = (typed(each, like) for each in operands)
        self._blocks[self._label].append(instruction(name, op, type, *values, **details))
        return Ref(name, type)

    def apply(self, op: str, *operands: Operand, name: str = "", **details: object) -> Ref:
        """An operation whose result has the type of its operands."""
        return self.emit(op, _type_among(*operands), *operands, name=name, **details)

    add = partialmethod(apply, "add")
    sub = partialmethod(apply, "sub")
    mul = partialmethod(apply, "mul")
    and_ = partialmethod(apply, "and")
    or_ = partialmethod(apply, "or")
    xor = partialmethod(apply, "xor")
    shl = partialmethod(apply, "shl")
    lshr = partialmethod(apply, "lshr")

    def compare(self, predicate: str, a: Operand, b: Operand, name: str = "") -> Ref:
        """`fcmp` or `icmp`, as the operands' type demands."""
        type = _type_among(a, b)
        op = "fcmp" if type.is_float else "icmp"
        return self.emit(op, type.shaped(I1), a, b, name=name or predicate, predicate=predicate)

    def select(self, condition: Value, a: Operand, b: Operand, name: str = "") -> Ref:
        type = _type_among(a, b)
        return self.emit("select", type, condition, typed(a, type), typed(b, type), name=name)

    def resize(self, value: Value, type: Type, name: str = "", signed: bool = False) -> Value:
        """An integer truncated, extended or left alone."""
        if value.type == type:
            return value
        op = "trunc" if type.width < value.type.width else "sext" if signed else "zext"
        return self.emit(op, type, value, name=name)

    def bitcast(self, value: Value, type: Type, name: str = "") -> Value:
        return value if value.type == type else self.emit("bitcast", type, value, name=name)

    def extract(self, vector: Value, index: Operand, name: str = "") -> Ref:
        return self.emit("extractelement", vector.type.scalar, vector, typed(index, I32), name=name)

    def insert(self, vector: Value, element: Value, index: Operand, name: str = "") -> Ref:
        return self.emit("insertelement", vector.type, vector, element, typed(index, I32), name=name)

    def lane_id(self) -> Ref:
        """The work-item's number within its workgroup."""
        return self.emit("llvm.amdgcn.workitem.id.x", I32, name="lane")

    def group_id(self) -> Ref:
        return self.emit("llvm.amdgcn.workgroup.id.x", I32, name="group")

    def global_id(self, lanes: int) -> Ref:
        """The work-item's number within a grid whose workgroups have `lanes` each."""
        return self.add(self.mul(self.group_id(), lanes, name="first"), self.lane_id(), name="item")

    # --- Memory, as arrays of the type accessed ---

    def address(self, type: Type, base: Value, index: Operand, name: str = "") -> Value:
        if index == 0:
            return base
        return self.emit("getelementptr", base.type, base, typed(index, I32), name=name or "at", pointee=type)

    def load(self, type: Type, base: Value, index: Operand = 0, name: str = "", **details: object) -> Ref:
        return self.emit("load", type, self.address(type, base, index), name=name, **details)

    def store(self, value: Value, base: Value, index: Operand = 0, **details: object) -> None:
        self.emit("store", VOID, value, self.address(value.type, base, index), name="", **details)

    # --- Control flow ---

    def variable(self, name: str, value: Operand) -> Variable:
        """An integer makes an i32."""
        self._variables.append(Variable(name, typed(value, I32)))
        return self._variables[-1]

    @contextmanager
    def when(self, condition: Value, name: str = "if") -> Iterator[None]:
        then, end = self._labels(name, "then", "end")
        skipped, before = self._label, self._state()
        self.emit("br", VOID, condition, labels=(then, end))
        self._enter(then)
        yield
        taken = self._jump(end)
        self._enter(end)
        self._variables = list(before)
        for variable, old in before.items():
            if variable.value != old:
                variable.value = self.emit(
                    "phi", old.type, old, variable.value, name=variable.name, labels=(skipped, taken)
                )

    @contextmanager
    def loop(self, condition: Callable[[], Value], name: str = "while") -> Iterator[None]:
        """`condition` emits the test that comes before each round."""
        head, body, end = self._labels(name, "head", "body", "end")
        before, entered = self._state(), self._jump(head)
        self._enter(head)
        phis = {each: Ref(self._names.fresh(each.name), old.type) for each, old in before.items()}
        for variable, phi in phis.items():
            variable.value = phi
        self.emit("br", VOID, condition(), labels=(body, end))
        tested = self._state()
        self._enter(body)
        yield
        labels = entered, self._jump(head)
        self._blocks[head][:0] = [
            instruction(phi.name, "phi", phi.type, before[each], each.value, labels=labels)
            for each, phi in phis.items()
        ]
        self._enter(end)
        self._variables = list(tested)
        for variable, value in tested.items():
            variable.value = value

    @contextmanager
    def count(self, name: str, start: Operand, stop: Operand, step: Operand = 1) -> Iterator[Value]:
        """Like `range`, with a positive step."""
        counter = self.variable(name, start)
        with self.loop(lambda: self.compare("slt", counter.value, stop, name="more"), name):
            yield counter.value
            counter.value = self.add(counter.value, step, name=f"{name}.next")
        self._variables.remove(counter)

    def _state(self) -> _State:
        return {each: each.value for each in self._variables}

    def _labels(self, name: str, *parts: str) -> list[str]:
        return [self._names.fresh(f"{name}.{part}") for part in parts]

    def _enter(self, label: str) -> None:
        self._label, self._blocks[label] = label, []

    def _jump(self, label: str) -> str:
        """Ends the current block, and gives its label."""
        self.emit("br", VOID, labels=(label,))
        return self._label


def _without_idle_phis(function: Function) -> Function:
    """A loop makes a phi for every variable. Drop those of one value, and those that nothing needs."""
    same: dict[str, Value] = {}

    def source(value: Value) -> Value:
        return source(same[value.name]) if isinstance(value, Ref) and value.name in same else value

    phis = {each.name: each for each in function.instructions if each.op.name == "phi"}
    known = -1
    while len(same) > known:
        known = len(same)
        for name, phi in phis.items():
            if name not in same and len(values := set(map(source, phi.operands)) - {phi.ref}) == 1:
                same[name] = values.pop()
    function = function.substituted({name: source(value) for name, value in same.items()})
    needed = function.slice(use for i in function.instructions if i.name not in phis for use in i.uses)
    return function.rewritten(lambda each: [each] if each.name not in phis or each.name in needed else [])
