"""Replacing instructions by code that may branch, and tidying the control flow afterwards."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Literal

from fuzzer.ir.flow import predecessors, reverse_postorder
from fuzzer.ir.model import Block, Const, Function, Instruction, Names, Ref, Value, instruction, splat
from fuzzer.ir.promises import Promises
from fuzzer.ir.types import I1, I8, I32, I64, VOID, Type

Expansion = Value | None | Literal["keep"]
"""What stands for an instruction's result, or that the instruction stays."""


class Code:
    """Blocks in the making. New instructions take their line, and their names' stem, from `source`."""

    def __init__(self, function: Function) -> None:
        self.names = Names(function.names)
        self.blocks: list[Block] = []
        self.label = ""
        self.body: list[Instruction] = []
        self.source = function.blocks[0].instructions[0]

    def __call__(self, op: str, type: Type, *operands: Value, **details: object) -> Ref:
        name = "" if type == VOID else self.names.fresh(self.source.name or "part")
        self.body.append(instruction(name, op, type, *operands, line=self.source.line, **details))
        return self.body[-1].ref

    def start(self, label: str) -> None:
        """The current block has its terminator."""
        if self.body:
            self.blocks.append(Block(self.label, tuple(self.body)))
        self.label, self.body = label, []

    def test(self, predicate: str, a: Value, b: Value | int) -> Ref:
        return self("icmp", I1, a, splat(a.type, b) if isinstance(b, int) else b, predicate=predicate)

    def element(self, vector: Value, index: int) -> Value:
        if isinstance(vector, Const):
            return Const(vector.type.scalar, vector.elements[index : index + 1])
        return self("extractelement", vector.type.scalar, vector, splat(I32, index))

    def field(self, aggregate: Value, path: tuple[int, ...]) -> Value:
        scalars, type = aggregate.type.span(path)
        if isinstance(aggregate, Const):
            return Const(type, aggregate.elements[scalars])
        return self("extractvalue", type, aggregate, index=path[0], inner=path[1:])

    def vector(self, type: Type, elements: Sequence[Value]) -> Value:
        value: Value = splat(type, "poison")
        for index, element in enumerate(elements):
            value = self("insertelement", type, value, element, splat(I32, index))
        return value

    def cast(self, value: Value, type: Type) -> Value:
        """The same bits as another type, or an integer at another width."""
        kinds = value.type.kind, type.kind
        if value.type == type:
            return value
        if isinstance(value, Const) and value.elements in (("undef",), (0,)) and type.kind != "vector":
            return splat(type, value.elements[0])
        if "ptr" in kinds:
            ways = {("ptr", "ptr"): "addrspacecast", ("ptr", "int"): "ptrtoint"}
            return self(ways.get(kinds, "inttoptr"), type, value)
        if value.type.width == type.width:
            return self("bitcast", type, value)
        if isinstance(value, Const):
            return splat(type, value.elements[0])
        return self("zext" if value.type.width < type.width else "trunc", type, value)

    def promised(self, value: Value, promises: Promises) -> Value:
        """A cast to its own type holds the promises. Only one that can make it poison needs to be used."""
        cast = self("bitcast", value.type, value, promises=promises) if any(promises) else value
        return cast if promises.ranges or promises.nofpclass else value

    def offset(self, address: Value, by: Value | int) -> Value:
        """`by` is an unsigned number of bytes."""
        step = splat(I64, by) if isinstance(by, int) else self.cast(by, I64)
        return (
            address
            if step == splat(I64, 0)
            else self("getelementptr", address.type, address, step, pointee=I8)
        )

    def when(
        self, condition: Value, then: Callable[[], Value | None], otherwise: Value | None = None
    ) -> Value | None:
        """Code for the lanes in which a condition holds. The others get `otherwise` for its result."""
        before, taken, after = self.label, self.names.fresh("then"), self.names.fresh("after")
        self("br", VOID, condition, labels=(taken, after))
        self.start(taken)
        result, last = then(), self.label
        self("br", VOID, labels=(after,))
        self.start(after)
        if result is None or otherwise is None:
            return None
        return self("phi", result.type, result, otherwise, labels=(last, before))

    def stop(self, why: str) -> None:
        """An `unreachable`, with what the oracle says if it is reached. Code after it is dead."""
        self("unreachable", VOID, predicate=why)
        self.start(self.names.fresh("dead"))

    def repeat(self, count: Value, body: Callable[[Value], object]) -> None:
        before, head, inside, after = self.label, *map(self.names.fresh, ("head", "round", "after"))
        following = Ref(self.names.fresh("next"), count.type)
        self("br", VOID, labels=(head,))
        self.start(head)
        index = self("phi", count.type, splat(count.type, 0), following, labels=(before, inside))
        self("br", VOID, self.test("ult", index, count), labels=(inside, after))
        self.start(inside)
        body(index)
        self.body.append(instruction(following.name, "add", count.type, index, splat(count.type, 1)))
        self("br", VOID, labels=(head,))
        self.start(after)


def expanded(function: Function, expand: Callable[[Code, Instruction], Expansion]) -> Function:
    """Where the last new instruction gives the result, it takes over the old name."""
    code, ends, values = Code(function), dict[str, str](), dict[str, Value]()
    for block in function.blocks:
        code.start(block.label)
        for code.source in block.instructions:
            each, last = code.source, code.body[-1] if code.body else None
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
    code.start("")

    def relinked(each: Instruction) -> Instruction:
        labels = tuple(ends[label] for label in each.labels) if each.op.name == "phi" else each.labels
        return each if labels == each.labels else replace(each, labels=labels)

    blocks = (
        Block(b.label, tuple(map(relinked, b.instructions))) if b.label in ends else b for b in code.blocks
    )
    return resolved(replace(function, blocks=tuple(blocks)), values)


def final(value: Value, values: Mapping[str, Value]) -> Value:
    for _ in values:
        if not isinstance(value, Ref) or value.name not in values:
            break
        value = values[value.name]
    return value


def resolved(function: Function, values: Mapping[str, Value]) -> Function:
    """`Function.substituted`, where a replacement may itself be replaced."""
    return function.substituted({name: final(value, values) for name, value in values.items()})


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
    return replace(function, blocks=blocks).renamed(homes)
