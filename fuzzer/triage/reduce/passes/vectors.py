"""The pass that narrows vectors, to a scalar where it can."""

from dataclasses import replace
from itertools import combinations

from fuzzer.generate.calls import Call, drawn_as
from fuzzer.ir.builder import Builder
from fuzzer.ir.model import Const, Instruction, Value, known_bits, splat
from fuzzer.ir.types import I32, Type, struct, vector
from fuzzer.triage.draft import Draft, is_operation, operations
from fuzzer.triage.focus import Focus
from fuzzer.triage.reduce.passes.memory import store_instead
from fuzzer.triage.reduce.problem import Problem

Picks = tuple[int, ...]
_MOST_OPERATIONS = 100


def _narrowed(type: Type, picks: Picks) -> Type:
    if type.kind == "struct":
        return struct(*(_narrowed(member, picks) for member in type.members))
    if type.kind != "vector":
        return type
    return type.scalar if len(picks) == 1 else vector(type.scalar, len(picks))


def _constant_index(each: Instruction) -> int | None:
    index = known_bits(each.operands[-1])
    return index if index is not None and index < each.operands[0].type.count else None


def _is_elementwise(each: Instruction) -> bool:
    if each.op.name in ("select", "extractvalue") or each.type.kind == "struct":
        return True
    if isinstance(row := drawn_as(each), Call) and row.result_pattern[0] not in "FI":
        return False  # it has one set of types
    moves_elements = each.op.name in ("insertelement", "shufflevector", "phi")
    return not moves_elements and each.operands[0].type.count == each.type.count


class _Projection:
    """Rebuilds values so that they compute only some of their elements."""

    def __init__(self, focus: Focus) -> None:
        self._focus, self.draft = focus, focus.draft()
        self.code = Builder(self.draft.names, "n")
        self._done: dict[tuple[Value, Picks], Value] = {}

    def of(self, value: Value, picks: Picks) -> Value:
        is_wide = any(each.kind == "vector" for each in (value.type, *value.type.members))
        if not is_wide:
            return value
        if (value, picks) not in self._done:
            self._done[value, picks] = self._build(value, picks)
        return self._done[value, picks]

    def _emit(self, each: Instruction, type: Type, *operands: Value) -> Value:
        """The same instruction at other types."""
        ref = self.code.reserve("n", type)
        row, types = drawn_as(each), tuple(operand.type for operand in operands)
        callee = row.callee(type, types) if isinstance(row, Call) else each.callee
        self.code.body.append(replace(each, name=ref.name, type=type, operands=operands, callee=callee))
        return ref

    def _build(self, value: Value, picks: Picks) -> Value:
        type = _narrowed(value.type, picks)
        if isinstance(value, Const):
            return Const(type, tuple(value.elements[pick] for pick in picks))
        each = self._focus.kernel.definitions.get(value.name)
        if each is None or not is_operation(each):
            bits = self._focus.bits(value)
            return self.draft.input(type, [bits[pick] for pick in picks], self._focus.is_per_lane(value))
        if each.op.name == "insertelement" and (index := _constant_index(each)) is not None:
            old, new, _ = each.operands
            if index not in picks or len(picks) == 1:
                return new if index in picks else self.of(old, picks)
            return self._emit(each, type, self.of(old, picks), new, splat(I32, picks.index(index)))
        if each.op.name == "shufflevector" and isinstance(mask := each.operands[2], Const):
            count, taken = each.operands[0].type.count, [mask.elements[pick] for pick in picks]
            places = [divmod(at, count) for at in taken if isinstance(at, int)]
            if len(places) == len(picks) and len({side for side, _ in places}) == 1:
                return self.of(each.operands[places[0][0]], tuple(at for _, at in places))
            if len(places) == len(picks):
                return self.code.vector(type, [self.of(each.operands[side], (at,)) for side, at in places])
        if _is_elementwise(each):
            return self._emit(each, type, *(self.of(operand, picks) for operand in each.operands))
        return self._taken_from(value, picks)

    def _taken_from(self, value: Value, picks: Picks) -> Value:
        if len(picks) == 1:
            return self.code.extract(value, picks[0])
        mask = Const(vector(I32, len(picks)), picks)
        return self.code.apply("shufflevector", value, splat(value.type, "poison"), mask)


def _store_fewer(focus: Focus, picks: Picks) -> Draft | None:
    assert focus.store
    projection = _Projection(focus)
    value = projection.of(focus.store.stored, picks)
    return store_instead(focus, projection.draft, value, *projection.code.body)


def _extract_early(focus: Focus, each: Instruction) -> Draft:
    projection = _Projection(focus)
    value = projection.of(each.operands[0], (focus.bits(each.operands[1])[0] % each.operands[0].type.count,))
    projection.draft.replace(each, *projection.code.body)
    return projection.draft.substitute({each.name: value})


def narrow_vectors(problem: Problem) -> None:
    def choices(focus: Focus) -> list[Picks]:
        count = focus.store.accessed.count if focus.store else 0
        wanted = focus.symptom.spot.store.element if focus.symptom.spot else 0
        pairs = [pair for pair in combinations(range(count), 2) if wanted in pair and count > 2][:3]
        # Elements that share a register, or a pair of them.
        runs = (
            tuple(range(wanted - wanted % length, count)[:length]) for length in (2, 4, 8) if length < count
        )
        return list(dict.fromkeys([(wanted,), *runs, *pairs])) if count else []

    def extractions(focus: Focus) -> list[Instruction]:
        return [each for each in operations(focus.kernel) if each.op.name == "extractelement"]

    if len(operations(problem.best.kernel)) <= _MOST_OPERATIONS:
        problem.each(choices, _store_fewer)
        problem.each(extractions, _extract_early)
