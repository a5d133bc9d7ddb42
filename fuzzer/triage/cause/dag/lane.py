"""A selection DAG, computed in the one lane that shows a symptom."""

from functools import cached_property

import numpy as np

from fuzzer.errors import Unsupported
from fuzzer.floats import as_bits
from fuzzer.floats.rounding import round_real
from fuzzer.ir.model import Const, Function
from fuzzer.ir.types import I8, Type, integer, vector
from fuzzer.judge import Spot
from fuzzer.oracle import allowed_values
from fuzzer.oracle.graph import Node
from fuzzer.oracle.lanes import Lanes, filled
from fuzzer.oracle.modes import Modes
from fuzzer.oracle.values import Nodes, Values
from fuzzer.triage.cause.dag.meanings import MEANINGS, QUIETING, Computing, number, type_named, type_of
from fuzzer.triage.cause.terms import CONSTANT, INPUT, Term
from fuzzer.triage.focus import Focus

_SPACING = 40
"""The arguments, and then each buffer, lie at a multiple of two to this power."""


def _unjudged(type: Type) -> Nodes:
    """For a node of unknown meaning. A result may not depend on it, as where it is another element."""
    return [Node(each, Lanes(filled(0, 1), filled(each.ones, 1), filled(0, 1))) for each in type.scalars]


class Lane:
    """Loads see memory as the launch gives it. Methods raise `Unsupported` for what they cannot compute."""

    def __init__(self, focus: Focus, kernel: Function, fill: int = 0) -> None:
        """The DAG was built from `kernel`. `fill` stands for the bits that it leaves unspecified."""
        assert focus.symptom.spot
        self._focus, self._kernel, self._spot, self._fill = focus, kernel, focus.symptom.spot, fill
        self._modes = Modes(kernel.attributes, focus.judgement.setup.target)
        self._values = Values(self._modes, 1)
        self._computed: dict[int, Nodes] = {}
        self.was_filled = self.met_unknown_node = False

    def value(self, term: Term) -> Nodes:
        return self._results(term)[: len(type_named(term.type).scalars)]

    def allowed(self, term: Term) -> list[list[int]]:
        """For each element. None are listed for one that is poison, or not judged."""
        return [allowed_values(each, 0) for each in self.value(term)]

    def holds(self, condition: Term) -> bool:
        if len(found := {bits & 1 for bits in self.allowed(condition)[0]}) != 1:
            raise Unsupported("a branch that may go either way")
        return bool(found.pop())

    def stores_to(self, place: Spot, effects: Term) -> list[Term]:
        return [store for store in effects.operands if self._bytes_at(place, store)]

    def stored(self, place: Spot, effects: Term) -> Node:
        """What the stores leave there."""
        found = {at: byte for store in effects.operands for at, byte in self._bytes_at(place, store).items()}
        if len(found) < (size := place.store.node.type.size):
            raise Unsupported("no store of the DAG writes there")
        return self._recut([found[at] for at in range(size)], integer(8 * size))[0]

    def _bytes_at(self, place: Spot, store: Term) -> dict[int, Node]:
        if store.op != "store":
            raise Unsupported(f"the node {store.op}")
        value, address = store.operands
        narrow, size = (
            type_named(store.detail.split()[-1] if store.detail else value.type),
            place.store.node.type.size,
        )
        first = number(self.value(address)) - self._address(place.store.buffer) - place.offset
        if not -narrow.size < first < size:
            return {}
        elements = self._computing(value).resize(self.value(value), narrow.scalar)
        data = self._computing(value).resize(elements, I8) if narrow.width < 8 else elements
        return {
            at: byte
            for at, byte in enumerate(self._recut(data, vector(I8, narrow.size)), first)
            if 0 <= at < size
        }

    def _results(self, term: Term) -> Nodes:
        if term.key not in self._computed:
            self._computed[term.key] = self._compute(term)
        return self._computed[term.key]

    def _compute(self, term: Term) -> Nodes:
        computing, launch = self._computing(term), self._focus.case.launch
        if term.op == CONSTANT:
            return self._constant(term, computing)
        if term.op == INPUT:
            group, lane = divmod(self._spot.lane % (launch.groups * launch.lanes), launch.lanes)
            given = {"lane": lane, "group": group, "arguments": 0}
            return (
                computing.constant(given[term.detail])
                if term.detail in given
                else self._unspecified(computing.type)
            )
        if term.op == "load":
            return self._load(term, computing)
        if term.op == "result":
            later = self._results(term.operands[0])[len(self.value(term.operands[0])) :]
            return later or _unjudged(computing.type)
        if not (meaning := MEANINGS.get(term.short_op)):
            self.met_unknown_node = True
            return _unjudged(computing.type)
        result = meaning(computing, *(self.value(each) for each in term.operands if each.type))
        if term.short_op not in QUIETING:
            return result
        return computing.select(
            computing.compare("uno", result, result), computing.do("canonicalize", result), result
        )

    def _computing(self, term: Term) -> Computing:
        return Computing(term, self._values, self._modes.ieee, self._unspecified)

    def _unspecified(self, type: Type) -> Nodes:
        self.was_filled = True
        return [self._values.constant(each, self._fill & each.ones) for each in type.scalars]

    def _recut(self, value: Nodes, type: Type) -> Nodes:
        return (
            value if type_of(value) == type else self._computing(Term("", "")).do("bitcast", value, to=type)
        )

    def _constant(self, term: Term, computing: Computing) -> Nodes:
        text, type = term.detail, computing.type
        if text in ("undef", "poison"):
            return self._unspecified(type)
        if "_param_" in text:  # NVPTX names each argument
            return computing.constant(self._arguments[1][int(text.rpartition("_")[2])])
        try:
            if type.is_float and not text.startswith("APFloat"):
                return computing.constant(self._float_printed_as(text, type))
            return computing.constant(int(text.removeprefix("APFloat(").removesuffix(")")))
        except ValueError:
            raise Unsupported(f"the operand {text}") from None

    def _float_printed_as(self, text: str, type: Type) -> int:
        """A dump gives seven digits and no NaN's bits, so a constant of the case that fits is taken first."""
        fmt = type.format
        operands = (operand for each in self._kernel.instructions for operand in each.operands)
        own = [
            bits >> shift & type.ones
            for each in operands
            if isinstance(each, Const)
            for bits in each.elements
            for shift in range(0, each.type.scalar.width, type.width)
            if isinstance(bits, int)
        ]
        for candidates in (own, [each ^ fmt.sign for each in own]):
            fitting = {bits for bits in candidates if f"{fmt.to_double(as_bits([bits]))[0]:.7g}" == text}
            if len(fitting) > 1:
                raise Unsupported(f"which constant {text} is")
            if fitting:
                return fitting.pop()
        power = np.copysign(2.0 ** np.round(np.log2(abs(float(text)) or 1)), float(text))
        return int(round_real(fmt, np.array([power if f"{power:.7g}" == text else float(text)]))[0])

    def _load(self, term: Term, computing: Computing) -> Nodes:
        how, _, name = term.detail.partition("ext from ")
        type = type_named(name) if name else computing.type
        region, offset = divmod(number(self.value(term.operands[0])), 1 << _SPACING)
        if region >= len(self._memory):
            raise Unsupported("a load from no buffer")
        data = self._memory[region][offset : offset + type.size].ljust(type.size, b"\0")
        loaded: Nodes = [self._values.constant(I8, byte) for byte in data]
        loaded = computing.resize(loaded, type) if type.width < 8 else self._recut(loaded, type)
        if how == "any" and type.is_int:
            return computing.any_extend(loaded, computing.type.scalar)
        if how == "any":
            return computing.do("fpext", loaded, to=computing.type)
        return computing.resize(loaded, computing.type.scalar, signed=how == "s")

    def _address(self, buffer: str) -> int:
        return 1 + [each.name for each in self._focus.case.launch.arguments].index(buffer) << _SPACING

    @cached_property
    def _arguments(self) -> tuple[bytes, list[int]]:
        """The kernel's argument segment, and where each parameter lies in it."""
        data, offsets = b"", []
        for param, given in zip(self._focus.kernel.params, self._focus.case.launch.arguments, strict=False):
            data += bytes(-len(data) % param.type.align)
            offsets.append(len(data))
            pointer = self._address(given.name).to_bytes(8, "little")
            own = pointer if given.is_buffer else given.data[self._spot.run].tobytes()
            data += own.ljust(param.type.stride, b"\0")
        return data, offsets

    @cached_property
    def _memory(self) -> list[bytes]:
        arguments = self._focus.case.launch.arguments
        return [self._arguments[0], *(each.data[self._spot.run].tobytes() for each in arguments)]
