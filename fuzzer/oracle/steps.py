"""Plain operations on nodes, from which the meaning of an intrinsic is put together."""

from collections.abc import Callable, Sequence

from fuzzer.ir.model import Instruction, Ref, known_bits
from fuzzer.ir.op import Op
from fuzzer.ir.ops import OPS
from fuzzer.ir.types import Type, vector
from fuzzer.oracle.graph import Node

Compute = Callable[[Instruction, Sequence[Sequence[Node]]], Sequence[Node]]


class Steps:
    """Each step is an instruction on the line of the call, so it gets all the rules that one would."""

    def __init__(self, call: Instruction, compute: Compute, constant: Callable[[Type, int], Node]) -> None:
        self.call, self._compute, self._constant = call, compute, constant

    def immediate(self, position: int) -> int | None:
        return known_bits(self.call.operands[position])

    def apply(self, op: Op | str, type: Type, *operands: Node | int, flags: tuple[str, ...] = ()) -> Node:
        """A number is a constant of the result's type."""
        nodes = [self._constant(type, x & type.ones) if isinstance(x, int) else x for x in operands]
        return self._run(op, type, [[node] for node in nodes], flags)[0]

    def recut(self, nodes: Sequence[Node], scalar: Type) -> list[Node]:
        """The same string of bits, in pieces of another type."""
        count = len(nodes) * nodes[0].type.width // scalar.width
        return list(self._run("bitcast", vector(scalar, count), [nodes]))

    def _run(
        self, op: Op | str, type: Type, operands: Sequence[Sequence[Node]], flags: tuple[str, ...] = ()
    ) -> Sequence[Node]:
        found = OPS[op] if isinstance(op, str) else op
        refs = tuple(Ref("", vector(x[0].type, len(x)) if x[1:] else x[0].type) for x in operands)
        return self._compute(
            Instruction(self.call.name, found, type, refs, flags, line=self.call.line), operands
        )
