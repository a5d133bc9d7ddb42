"""A rough run of a function's index arithmetic, for guessing a launch. No verdict rests on it.

The oracle can run only a launch that is already right. Here every branch is taken, loops make two trips,
nothing is undefined, and what is not understood is zero.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from math import prod

import numpy as np
from numpy.typing import NDArray

from fuzzer.floats import Bits
from fuzzer.ir.flow import reverse_postorder
from fuzzer.ir.integers import signed
from fuzzer.ir.model import Const, Function, Instruction, Value
from fuzzer.ir.op import Site
from fuzzer.launch import AXES, Shape, coordinates
from fuzzer.loading.usage import own_target

Offsets = NDArray[np.int64]

_BASE_SHIFT = 40
_IMPLICIT, _DISPATCH, _FIRST_BUFFER = 1, 2, 3
"""A pointer is the number of what it points into, shifted, plus an offset."""
_UNCHANGED = ("freeze", "bitcast", "addrspacecast", "inttoptr", "ptrtoint", "readfirstlane")


class Sketch:
    """A rough run of the first two workgroups and the last along each axis. `steps` says what the buffers of
    indices hold: 0, then the step, then twice that."""

    def __init__(self, function: Function, grid: Shape, block: Shape, steps: Mapping[str, int]) -> None:
        self.function = function
        corners = np.array(list(product(*(sorted({0, min(1, n - 1), n - 1}) for n in grid))), np.uint64)
        self.groups: Bits = np.repeat(corners, prod(block), axis=0)
        """Each lane's workgroup ids."""
        item = np.tile(np.arange(prod(block), dtype=np.uint64), len(corners))
        self._bases = {p.name: number for number, p in enumerate(function.params, _FIRST_BUFFER)}
        self._steps = {self._bases[name]: step for name, step in steps.items() if name in self._bases}
        self._sources: dict[str, Bits | int] = {
            "mbcnt.lo": item % own_target(function).wave_size,
            "wave.id": item // own_target(function).wave_size,
            "wavefrontsize": own_target(function).wave_size,
            "implicitarg.ptr": _IMPLICIT << _BASE_SHIFT,
            "dispatch.ptr": _DISPATCH << _BASE_SHIFT,
        }
        self._sizes: dict[int, int] = {}
        """By address, as code object version 5 and HSA's dispatch packet lay them out."""
        implicit, packet = _IMPLICIT << _BASE_SHIFT, _DISPATCH << _BASE_SHIFT
        for axis, ids in enumerate(coordinates(item, block)):
            self._sources[f"workitem.id.{AXES[axis]}"] = ids
            self._sources[f"workgroup.id.{AXES[axis]}"] = self.groups[:, axis]
            self._sizes |= {implicit + 4 * axis: grid[axis], implicit + 12 + 2 * axis: block[axis]}
            self._sizes |= {
                packet + 4 + 2 * axis: block[axis],
                packet + 12 + 4 * axis: grid[axis] * block[axis],
            }
        self._code = [each for block in reverse_postorder(function) for each in block.instructions]
        self._order = {each.name: position for position, each in enumerate(self._code)}
        self._shape = 1, len(item)
        self._held: dict[str, list[Bits]] = {}

    def values(self, wanted: Sequence[Value], scalars: Mapping[str, int | Sequence[int]]) -> list[Bits]:
        """Each by trip, alternative and lane; a vector's elements count as more lanes. A by-value parameter
        with a list of values makes the alternatives."""
        self._shape = max(map(np.size, scalars.values()), default=1), len(self.groups)
        self._held = {}
        for param in self.function.params:
            value = self._bases[param.name] << _BASE_SHIFT if param.type.kind == "ptr" else 0
            column = np.array(scalars.get(param.name, value), np.uint64).reshape(-1, 1)
            self._held[param.name] = [self._spread(column)] * len(param.type.scalars)
        roots = (each.name for each in wanted if not isinstance(each, Const))
        needed = self.function.slice(roots, lambda each: not each.type.is_float)
        trips = []
        for trip in range(2):
            earlier = dict(self._held)
            for each in (each for each in self._code if each.name in needed):
                self._held[each.name] = (
                    self._phi(each, earlier, trip) if each.op.name == "phi" else self._run(each)
                )
            trips.append([np.hstack([e.reshape(self._shape) for e in self._read(each)]) for each in wanted])
        return [np.stack(pair) for pair in zip(*trips, strict=True)]

    def offsets(
        self, accesses: Sequence[Instruction], scalars: Mapping[str, int | Sequence[int]]
    ) -> Iterable[Offsets]:
        """Where in its buffer each access starts, shaped as `values` are."""
        return map(_offset, self.values([each.address for each in accesses], scalars))

    def _spread(self, value: Bits | int) -> Bits:
        return np.broadcast_to(np.asarray(value, np.uint64), self._shape).ravel()

    def _read(self, value: Value) -> list[Bits]:
        if isinstance(value, Const):
            return [self._spread(each if isinstance(each, int) else 0) for each in value.elements]
        return self._held.get(value.name) or [self._spread(0)] * len(value.type.scalars)

    def _phi(self, phi: Instruction, earlier: Mapping[str, list[Bits]], trip: int) -> list[Bits]:
        """What comes round a loop, once something has; else the first thing that was computed."""
        order = self._order
        for name in phi.uses if trip else ():
            if order.get(name, -1) >= order[phi.name] and name in earlier:
                return earlier[name]
        ready = [o for o in phi.operands if isinstance(o, Const) or order.get(o.name, -1) < order[phi.name]]
        return self._read(min(ready or phi.operands, key=lambda each: isinstance(each, Const)))

    def _run(self, each: Instruction) -> list[Bits]:
        name, count = each.op.short_name, len(each.type.scalars)
        nothing = [self._spread(0)] * count
        if name in self._sources:
            return [self._spread(self._sources[name])]
        if each.type.is_float or not each.operands:
            return nothing
        operands = [self._read(operand) for operand in each.operands]
        if name in _UNCHANGED:
            return operands[0] if len(operands[0]) == count else nothing
        match name:
            case "mbcnt.hi":
                return operands[1]
            case "load":
                return [self._loaded(operands[-1][0], each.type.scalar.size, at) for at in range(count)]
            case "getelementptr":
                return [_stepped(each, [operand[0] for operand in operands])]
            case "extractelement":
                return [operands[0][int(operands[1][0][0]) % len(operands[0])]]
            case "insertelement":
                return [operands[1][0] if at == operands[2][0][0] else e for at, e in enumerate(operands[0])]
            case "shufflevector":
                return [(operands[0] + operands[1])[int(pick[0])] for pick in operands[2]]
        columns = [[operand[at % len(operand)] for operand in operands] for at in range(count)]
        if name == "select":
            return [np.where(test, first, second) for test, first, second in columns]
        if len(each.op.compute) != 1 or any(operand.type.is_float for operand in each.operands):
            return nothing
        site = Site(tuple(operand.type.scalar for operand in each.operands), each.type.scalar, each.predicate)
        with np.errstate(all="ignore"):
            return [each.op.compute[0](site, *column).astype(np.uint64) for column in columns]

    def _loaded(self, address: Bits, size: int, element: int) -> Bits:
        address, value = address + size * element, np.zeros_like(address)
        for base, step in self._steps.items():
            inside = address >> _BASE_SHIFT == base
            value[inside] = _offset(address[inside]) // size * step
        for place, number in self._sizes.items():
            value[address == place] = number
        return value


def _offset(address: Bits) -> Offsets:
    return signed(_BASE_SHIFT, address)


def _stepped(gep: Instruction, operands: Sequence[Bits]) -> Bits:
    fields, terms = gep.address_terms() or (0, [])
    address = operands[0] + fields
    for at, stride in terms:
        address = address + (signed(gep.operands[at].type.scalar.width, operands[at]) * stride).view(
            np.uint64
        )
    return address
