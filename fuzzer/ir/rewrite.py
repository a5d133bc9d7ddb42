"""Replacing instructions by code that may branch, and tidying the control flow afterwards."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from fuzzer.ir.builder import Builder
from fuzzer.ir.flow import predecessors, reverse_postorder
from fuzzer.ir.model import Block, Const, Function, Instruction, Names, Value, resolved, splat
from fuzzer.ir.promises import Promises
from fuzzer.ir.types import I1, I8, I64, VOID, Type

Expansion = Value | None | Literal["keep"]
"""What stands for an instruction's result, or that the instruction stays."""


class Expander(Builder):
    """The builder of code that stands for an instruction. It folds what it can of constants."""

    def __init__(self, function: Function) -> None:
        super().__init__(Names(function.names))
        self.stand_for(function.blocks[0].instructions[0])

    def stand_for(self, source: Instruction) -> None:
        """New instructions take their line, and their names' stem, from this one."""
        self.line, self.stem = source.line, source.name or "part"

    def element(self, vector: Value, index: int) -> Value:
        if isinstance(vector, Const):
            return Const(vector.type.scalar, vector.elements[index : index + 1])
        return self.extract(vector, index)

    def field(self, aggregate: Value, path: tuple[int, ...]) -> Value:
        scalars, type = aggregate.type.span(path)
        if isinstance(aggregate, Const):
            return Const(type, aggregate.elements[scalars])
        return self.emit("extractvalue", type, aggregate, index=path[0], inner=path[1:])

    def cast(self, value: Value, type: Type) -> Value:
        """The same bits as another type, or an integer at another width."""
        kinds = value.type.kind, type.kind
        if value.type == type:
            return value
        if isinstance(value, Const) and value.elements in (("undef",), (0,)) and type.kind != "vector":
            return splat(type, value.elements[0])
        if "ptr" in kinds:
            ways = {("ptr", "ptr"): "addrspacecast", ("ptr", "int"): "ptrtoint"}
            return self.emit(ways.get(kinds, "inttoptr"), type, value)
        if value.type.width == type.width:
            return self.bitcast(value, type)
        if isinstance(value, Const):
            return splat(type, value.elements[0])
        return self.resize(value, type)

    def flagged(self, value: Value, call: Instruction) -> Value:
        """An operand or the result of a call, held to those of its flags that are about values."""
        flags = tuple(flag for flag in call.flags if flag in ("nnan", "ninf", "nsz"))
        if not flags or not value.type.is_float:
            return value
        return self.emit("select", value.type, splat(I1, 1), value, value, flags=flags)

    def promised(self, value: Value, promises: Promises) -> Value:
        """A cast to its own type holds the promises. Only one that can make it poison needs to be used."""
        cast = self.emit("bitcast", value.type, value, promises=promises) if any(promises) else value
        return cast if promises.ranges or promises.nofpclass else value

    def offset(self, address: Value, by: Value | int) -> Value:
        """`by` is an unsigned number of bytes."""
        step = splat(I64, by) if isinstance(by, int) else self.cast(by, I64)
        return address if step == splat(I64, 0) else self.address(I8, address, step)

    def guarded(
        self, condition: Value, then: Callable[[], Value | None], otherwise: Value | None = None
    ) -> Value | None:
        """Code for the lanes in which a condition holds. The others get `otherwise` for its result."""
        before = self.label
        with self.when(condition):
            result, last = then(), self.label
        return self.phi({last: result, before: otherwise}) if result and otherwise else None

    def stop(self, why: str) -> None:
        """An `unreachable`, with what the oracle says if it is reached. Code after it is dead."""
        self.emit("unreachable", VOID, predicate=why)
        self.enter(self.names.fresh("dead"))

    def stop_if(self, condition: Value, why: str) -> None:
        with self.when(condition):
            self.stop(why)


def expanded(function: Function, expand: Callable[[Expander, Instruction], Expansion]) -> Function:
    """Where the last new instruction gives the result, it takes over the old name."""
    code, ends, values = Expander(function), dict[str, str](), dict[str, Value]()
    for block in function.blocks:
        code.enter(block.label)
        for each in block.instructions:
            code.stand_for(each)
            last = code.body[-1] if code.body else None
            result = expand(code, each)
            if result and not isinstance(result, str):
                result = code.promised(result, each.promises)
            if isinstance(result, str):
                code.body.append(each)
            elif result and code.body and code.body[-1] is not last and code.body[-1].ref == result:
                code.body[-1] = replace(code.body[-1], name=each.name)
            elif result:
                values[each.name] = result
        ends[block.label] = code.label

    def relinked(each: Instruction) -> Instruction:
        labels = tuple(ends[label] for label in each.labels) if each.op.name == "phi" else each.labels
        return each if labels == each.labels else replace(each, labels=labels)

    blocks = (
        Block(b.label, tuple(map(relinked, b.instructions))) if b.label in ends else b for b in code.blocks
    )
    return resolved(replace(function, blocks=tuple(blocks)), values)


def simplified(function: Function) -> Function:
    """With its reachable blocks alone, in order, and no needless branch or phi."""
    return _merged(_pruned(replace(function, blocks=tuple(reverse_postorder(function)))))


def _pruned(function: Function) -> Function:
    """Phis lose the edges that are gone, and give way to their value if one is left."""
    before, blocks, values = predecessors(function), [], dict[str, Value]()
    for block in function.blocks:
        edges, body = tuple(before[block.label]), []
        for each in block.instructions:
            if each.op.name == "phi":
                incoming = dict(zip(each.labels, each.operands, strict=True))
                each = replace(each, labels=edges, operands=tuple(incoming[label] for label in edges))
                if len(edges) == 1:
                    values[each.name] = each.operands[0]
                    continue
            body.append(each)
        blocks.append(Block(block.label, tuple(body)))
    return resolved(replace(function, blocks=tuple(blocks)), values)


def _merged(function: Function) -> Function:
    """A block that is only reached by falling out of another becomes part of it."""
    before, bodies, homes = predecessors(function), dict[str, list[Instruction]](), dict[str, str]()
    for block in function.blocks:
        sources = before[block.label]
        home = homes.get(sources[0], sources[0]) if len(sources) == 1 else ""
        if home in bodies and len(bodies[home][-1].labels) == 1:
            bodies[home][-1:] = block.instructions
            homes[block.label] = home
        else:
            bodies[block.label] = list(block.instructions)
    blocks = tuple(Block(label, tuple(body)) for label, body in bodies.items())
    return replace(function, blocks=blocks).renamed(homes) if homes else function
