"""Instructions that compute a value, on whole vectors and structs. A value is a node per scalar."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial

import numpy as np

from fuzzer.errors import Unsupported
from fuzzer.ir.model import Const, Element, Instruction
from fuzzer.ir.op import Op, Role
from fuzzer.ir.ops import OPS
from fuzzer.ir.types import I1, I64, Type
from fuzzer.oracle.bounds.functions import approximate_op
from fuzzer.oracle.bounds.rules import Bounds
from fuzzer.oracle.enclosing import narrowed, repacked_enclosure
from fuzzer.oracle.graph import Node, apply, carry, constant, enclosed, reinterpreted, select
from fuzzer.oracle.integer_dots import integer_dot
from fuzzer.oracle.lanes import UNSPECIFIED, Lanes, filled, frozen, repacked, unchanged
from fuzzer.oracle.modes import Modes
from fuzzer.oracle.pointers import stepped, stepped_evenly
from fuzzer.oracle.scalars import Scalars, exact
from fuzzer.oracle.small_floats import converted
from fuzzer.oracle.steps import Steps

Nodes = Sequence[Node]


class Values:
    def __init__(self, modes: Modes, lanes: int, bounds: Bounds | None = None) -> None:
        self.scalars = Scalars(modes, bounds)
        self._modes, self._lanes = modes, lanes
        self._constants: dict[tuple[Type, Element], Node] = {}

    def constant(self, type: Type, element: Element) -> Node:
        if not (node := self._constants.get((type, element))):
            node = self._constants[type, element] = constant(type, element, self._lanes)
        return node

    def equals(self, node: Node, number: int) -> Node:
        return exact(OPS["icmp"], I1, narrowed(node), self.constant(node.type, number), predicate="eq")

    def compute(self, instruction: Instruction, operands: Sequence[Nodes]) -> Nodes:
        op, type = instruction.op, instruction.type
        if op.role is Role.STRUCTURE:
            return _structural(op)(self, instruction, *operands)
        if type.kind in ("int", "float"):
            return self.scalars.apply(instruction, [type], [operand[0] for operand in operands])
        if type.kind == "vector" and len(operands[0]) < type.count:
            # A packing intrinsic, which converts each operand to one element.
            return [self.scalars.apply(instruction, [type.scalar], operand)[0] for operand in operands]
        if type.kind == "vector" and all(len(operand) == type.count for operand in operands):
            return [
                self.scalars.apply(instruction, type.members, row)[0] for row in zip(*operands, strict=True)
            ]
        fields = [each.scalar for each in type.results]
        elements = [
            self.scalars.apply(instruction, fields, [operand[index % len(operand)] for operand in operands])
            for index in range(len(operands[0]))
        ]
        return [element[field] for field in range(len(fields)) for element in elements]

    def _select(self, instruction: Instruction, conditions: Nodes, yes: Nodes, no: Nodes) -> Nodes:
        if yes[0].type.kind == "ptr":
            conditions = list(map(narrowed, conditions))
        return [
            self.scalars.flagged(instruction, select(conditions[index % len(conditions)], a, b), (a, b))
            for index, (a, b) in enumerate(zip(yes, no, strict=True))
        ]

    def _bitcast(self, instruction: Instruction, parts: Nodes) -> Nodes:
        scalar, step = instruction.type.scalar, parts[0].type.width
        if scalar == parts[0].type or scalar.kind == "ptr":
            return parts
        if scalar.width == step:
            return [reinterpreted(scalar, part) for part in parts]
        nodes = []
        for low in range(0, instruction.type.width, scalar.width):
            overlapping = range(low // step, (low + scalar.width - 1) // step + 1)
            rule = partial(repacked, [index * step - low for index in overlapping], scalar.ones)
            sources = [parts[index] for index in overlapping]
            value = repacked_enclosure(sources, low % step, scalar.width)
            nodes.append(enclosed(apply(scalar, rule, sources), value))
        return nodes

    def _freeze(self, instruction: Instruction, nodes: Nodes) -> Nodes:
        return [
            enclosed(
                carry(frozen, [n]) if n.type.kind == "float" else apply(n.type, frozen, [n]), n.enclosure
            )
            for n in nodes
        ]

    def _addrspacecast(self, instruction: Instruction, pointer: Nodes) -> Nodes:
        return pointer

    def _inttoptr(self, instruction: Instruction, numbers: Nodes) -> Nodes:
        type = instruction.type.scalar
        if numbers[0].type != I64 or type.width != 64:
            raise Unsupported(f"oracle: inttoptr from {numbers[0].type} to {type}")
        return [apply(type, unchanged, [each]) for each in numbers]

    def _opaque(self, instruction: Instruction, *operands: Nodes) -> Nodes:
        steps = Steps(instruction, self.compute, self.constant)
        if known := converted(steps, self._modes, operands) or integer_dot(steps, operands):
            return known
        self.scalars.inexact[instruction.callee] = None
        if op := approximate_op(instruction, self._modes.target.is_nvidia):
            return self.compute(replace(instruction, op=op), operands)
        # LLVM folds these on poison. A target's intrinsic may take some that it never reads, after its first.
        read = operands[:1] if instruction.callee.startswith("llvm.amdgcn.") else operands
        zero = taint = filled(0, self._lanes)
        for node in (node for operand in read for node in operand if node.value.taint is not None):
            taint = taint | node.value.tainted(UNSPECIFIED) * np.uint64(UNSPECIFIED)
        anything = {
            each: Node(each, Lanes(zero, filled(each.ones, self._lanes), taint))
            for each in set(instruction.type.scalars)
        }
        return [anything[each] for each in instruction.type.scalars]

    def _extractvalue(self, instruction: Instruction, nodes: Nodes) -> Nodes:
        return nodes[instruction.operands[0].type.span((instruction.index, *instruction.inner))[0]]

    def _insertvalue(self, instruction: Instruction, nodes: Nodes, field: Nodes) -> Nodes:
        result = list(nodes)
        result[instruction.type.span((instruction.index, *instruction.inner))[0]] = field
        return result

    def _extractelement(self, instruction: Instruction, elements: Nodes, index: Nodes) -> Nodes:
        result, position = self.constant(instruction.type, "poison"), instruction.operands[1]
        if isinstance(position, Const):
            number = position.elements[0]
            return [elements[number] if isinstance(number, int) and number < len(elements) else result]
        for number, element in enumerate(elements[: index[0].type.ones + 1]):
            result = select(self.equals(index[0], number), element, result)
        return [result]

    def _insertelement(self, instruction: Instruction, elements: Nodes, new: Nodes, index: Nodes) -> Nodes:
        poison, position = self.constant(new[0].type, "poison"), instruction.operands[2]
        if isinstance(position, Const):
            number = position.elements[0]
            if isinstance(number, int) and number < len(elements):
                return [*elements[:number], new[0], *elements[number + 1 :]]
            return [poison] * len(elements)
        last = min(len(elements) - 1, index[0].type.ones)
        inside = exact(OPS["icmp"], I1, index[0], self.constant(index[0].type, last), predicate="ule")
        return [
            select(
                inside, select(self.equals(index[0], number), new[0], old) if number <= last else old, poison
            )
            for number, old in enumerate(elements)
        ]

    def _shufflevector(self, instruction: Instruction, first: Nodes, second: Nodes, _: Nodes) -> Nodes:
        mask, both = instruction.operands[2], [*first, *second]
        assert isinstance(mask, Const)
        return [
            both[n] if isinstance(n, int) else self.constant(first[0].type, "poison") for n in mask.elements
        ]

    def _getelementptr(self, instruction: Instruction, base: Nodes, *indices: Nodes) -> Nodes:
        if count := instruction.type.count:
            one = replace(instruction, type=instruction.type.scalar)
            rows = ([[each[at % len(each)]] for each in (base, *indices)] for at in range(count))
            return [self._getelementptr(one, *row)[0] for row in rows]
        if not (found := instruction.address_terms()):
            raise Unsupported(f"oracle: a getelementptr index that does not fit {instruction.pointee}")
        displacement, terms = found
        steps = [(narrowed(indices[position - 1][0]), stride) for position, stride in terms]
        if node := stepped_evenly(instruction.type, base[0], displacement, steps):
            return [node]
        scales = [(index.type.width, stride % (1 << 63)) for index, stride in steps]
        rule = partial(stepped, displacement % (1 << 63), scales, instruction.flags)
        return [apply(instruction.type, rule, [base[0], *(index for index, _ in steps)])]


@cache
def _structural(op: Op) -> Callable[..., Nodes]:
    method: Callable[..., Nodes] = getattr(Values, f"_{op.name}")
    return method
