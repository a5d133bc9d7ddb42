"""Variables on the stack become values, so that unoptimised code reads like optimised code. What is indexed
by a variable, or accessed in overlapping parts, stays in memory."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from fuzzer.ir.compound import ALLOCA, MAKE_RESOURCE
from fuzzer.ir.flow import predecessors
from fuzzer.ir.lower.accesses import copy, pieces, unrolled_length
from fuzzer.ir.model import (
    Block,
    Function,
    Instruction,
    Names,
    Ref,
    Value,
    final,
    instruction,
    known_bits,
    name_of,
    resolved,
    splat,
)
from fuzzer.ir.rewrite import Expander, Expansion, expanded
from fuzzer.ir.types import Type

_HARMLESS = (
    "alloca",
    "getelementptr",
    "addrspacecast",
    "insertvalue",
    "extractvalue",
    "phi",
    MAKE_RESOURCE.name,
)


class _Place(NamedTuple):
    alloca: str
    offset: int


def promoted(function: Function, chosen: Callable[[str], bool] = lambda _: True) -> Function:
    """`chosen` is asked about each alloca's name. The function must be `simplified`."""
    # A variable that held another's address may, once it is gone, let that one go too.
    while True:
        function = _with_fields_forwarded(function)
        places = {name: place for name, place in _places(function).items() if chosen(place.alloca)}
        if any(_copied_place(each, places) for each in function.instructions):
            function = _with_copies_split(function, places)
        elif slots := _slots(function, places):
            function = _Promotion(function, places, slots).result()
        else:
            return function


def swept(function: Function) -> Function:
    """Without the addresses and aggregates that nothing reads any more."""
    return function.without_unused(lambda each: each.op.name in _HARMLESS)


def _with_fields_forwarded(function: Function) -> Function:
    """An `extractvalue` of what was just inserted is that value."""
    values: dict[str, Value] = {}
    for each in (each for each in function.instructions if each.op.name == "extractvalue"):
        path, whole = (each.index, *each.inner), final(each.operands[0], values)
        while path and isinstance(whole, Ref) and (source := function.definitions.get(whole.name)):
            inserted = (source.index, *source.inner)
            if source.op.name != "insertvalue" or (inserted != path and inserted[: len(path)] == path):
                break
            if path[: len(inserted)] == inserted:
                path, whole = path[len(inserted) :], final(source.operands[1], values)
            else:
                whole = final(source.operands[0], values)
        if not path:
            values[each.name] = whole
    return swept(resolved(function, values)) if values else function


def _places(function: Function) -> dict[str, _Place]:
    """The addresses that are a fixed distance into an alloca."""
    places: dict[str, _Place] = {}
    for each in function.instructions:
        if each.op is ALLOCA:
            places[each.name] = _Place(each.name, 0)
        elif each.type.kind == "ptr" and each.op.name in ("addrspacecast", "bitcast", "getelementptr"):
            base, step = places.get(name_of(each.operands[0])), _displacement(each)
            if base and step is not None:
                places[each.name] = _Place(base.alloca, base.offset + step)
    return places


def _displacement(each: Instruction) -> int | None:
    if not (found := each.address_terms()):
        return None
    total, terms = found
    for position, stride in terms:
        index = each.operands[position]
        if (number := known_bits(index)) is None:
            return None
        total += (number - (number >> index.type.width - 1 << index.type.width)) * stride
    return total


def _copied_place(each: Instruction, places: Mapping[str, _Place]) -> _Place | None:
    ends = each.operands[:2] if unrolled_length(each) is not None else ()
    return next(filter(None, (places.get(name_of(end)) for end in ends)), None)


def _with_copies_split(function: Function, places: Mapping[str, _Place]) -> Function:
    def expand(code: Expander, each: Instruction) -> Expansion:
        if not (place := _copied_place(each, places)):
            return "keep"
        layout = function.definitions[place.alloca].pointee
        copy(code, each, list(pieces(unrolled_length(each) or 0, layout, place.offset)))
        return None

    return expanded(function, expand)


def _accessed_place(each: Instruction, places: Mapping[str, _Place]) -> _Place | None:
    return places.get(name_of(each.address)) if each.op.name in ("load", "store") else None


def _slots(function: Function, places: Mapping[str, _Place]) -> dict[_Place, Type]:
    """The parts of allocas that can be values, each with the type to hold it in."""
    accesses: dict[_Place, list[Type]] = {}
    escaped, indexed, only_read = set[str](), set[str](), _only_read(function)
    for each in function.instructions:
        if place := _accessed_place(each, places):
            accesses.setdefault(place, []).append(each.accessed)
        if each.name not in places:
            uses = each.uses[:-1] if place else each.uses
            users = indexed if each.name in only_read else escaped
            users.update(places[name].alloca for name in uses if name in places)
    ends = {place: place.offset + max(type.size for type in types) for place, types in accesses.items()}
    ordered, overlapping = sorted(accesses), set[_Place]()
    for index, place in enumerate(ordered):
        for other in ordered[index + 1 :]:
            if other.alloca != place.alloca or other.offset >= ends[place]:
                break
            overlapping |= {place, other}
    return {
        place: max(types, key=lambda type: (type.kind == "ptr", type.is_float))
        for place, types in accesses.items()
        if place.alloca not in escaped and place not in overlapping and _interchangeable(set(types))
        # Launches are inferred from where pointers go. No number that is read from where one lay is judged.
        if place.alloca not in indexed or all(type.kind == "ptr" for type in types)
        if place.offset >= 0 and ends[place] <= function.definitions[place.alloca].pointee.stride
    }


def _only_read(function: Function) -> set[str]:
    """The computed addresses through which nothing happens but loads of numbers."""

    def derives(each: Instruction) -> bool:
        return each.type.kind == "ptr" and each.op.name in ("getelementptr", "addrspacecast", "phi", "select")

    others = (
        e for e in function.instructions if not derives(e) and (e.op.name != "load" or e.type.kind == "ptr")
    )
    used = function.slice((name for each in others for name in each.uses), derives)
    return {each.name for each in function.instructions if derives(each)} - used


def _interchangeable(types: set[Type]) -> bool:
    if len(types) == 1:
        return True
    if len({type.width for type in types}) > 1 or any(type.is_aggregate for type in types):
        return False
    kinds = {type.scalar.kind for type in types}
    return "ptr" not in kinds or all(type.width == 64 and type.kind in ("ptr", "int") for type in types)


class _Promotion:
    """Turns stack slots into values: a load walks back to the last store, and leaves a phi at each join."""

    def __init__(
        self, function: Function, places: Mapping[str, _Place], slots: Mapping[_Place, Type]
    ) -> None:
        self._places, self._slots, self._before = places, slots, predecessors(function)
        self._at_end: dict[tuple[str, _Place], Value] = {}
        self._at_start: dict[tuple[str, _Place], Ref] = {}
        self._loaded: dict[str, Value] = {}
        self._function = expanded(function, self._expand)

    def _expand(self, code: Expander, each: Instruction) -> Expansion:
        place = _accessed_place(each, self._places)
        if place is None or place not in self._slots:
            return "keep"
        if each.op.name == "load":
            held = code.cast(self._held(code.label, place, code.names), each.type)
            self._loaded[each.name] = code.promised(held, each.promises)
        else:
            self._at_end[code.label, place] = code.cast(each.stored, self._slots[place])
        return None

    def _held(self, label: str, place: _Place, names: Names) -> Value:
        """After what has been read of a block."""
        key = label, place
        if key not in self._at_end and key not in self._at_start:
            self._at_start[key] = Ref(names.fresh(f"{place.alloca}.held"), self._slots[place])
        return self._at_end.get(key) or self._at_start[key]

    def _phis(self) -> Iterator[tuple[str, Instruction]]:
        names = Names((*self._function.names, *self._loaded, *(ref.name for ref in self._at_start.values())))
        done = 0
        while pending := list(self._at_start.items())[done:]:
            done += len(pending)
            for (label, place), ref in pending:
                edges = tuple(self._before[label])
                values = (self._held(edge, place, names) for edge in edges)
                yield label, instruction(ref.name, "phi", ref.type, *values, labels=edges)

    def result(self) -> Function:
        phis, values = list(self._phis()), dict(self._loaded)
        while sum(self._forward(phi, values) for _, phi in phis):
            phis = [pair for pair in phis if pair[1].name not in values]
        blocks = (
            Block(b.label, (*(phi for label, phi in phis if label == b.label), *b.instructions))
            for b in self._function.blocks
        )
        return swept(resolved(replace(self._function, blocks=tuple(blocks)), values))

    @staticmethod
    def _forward(phi: Instruction, values: dict[str, Value]) -> bool:
        """A phi of one value, apart from itself, is that value."""
        others = {final(value, values) for value in phi.operands} - {phi.ref}
        if len(others) <= 1:
            values[phi.name] = next(iter(others), splat(phi.type, "undef"))
        return len(others) <= 1
