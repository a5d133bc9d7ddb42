"""Passes that simplify inputs, constants and types. What survives them is what the bug needs."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from fuzzer.errors import FuzzError
from fuzzer.floats import F32, Bits, arith, as_bits
from fuzzer.floats.rounding import round_real
from fuzzer.generate.calls import drawn_as
from fuzzer.ir.case import Case
from fuzzer.ir.data import from_bytes, padded, to_bytes
from fuzzer.ir.model import Const, Instruction, Value, splat
from fuzzer.ir.types import FLOAT, Type, struct
from fuzzer.judge import Verdict, judge
from fuzzer.triage.draft import Draft, fits_in_memory, operations, stores
from fuzzer.triage.focus import Focus
from fuzzer.triage.reduce.problem import OTHER_FLOATS, Problem, simple_values
from fuzzer.triage.reduce.rarity import Rarity, rare_constants, run_rarity
from fuzzer.triage.reduce.rows import SEED, Rows
from fuzzer.triage.shape import family

_MOST_ELEMENTS = 16


def _is_immediate(each: Instruction, position: int) -> bool:
    pattern = (drawn_as(each) or each.op).operand_pattern
    return pattern[position].startswith("#") if pattern else each.op.name == "shufflevector" and position == 2


def _constants(focus: Focus) -> list[Const]:
    """Those that could as well be variables."""
    found = []
    for each in operations(focus.kernel):
        operands = (each.operands[at] for at in range(len(each.operands)) if not _is_immediate(each, at))
        found += [operand for operand in operands if isinstance(operand, Const)]
    return [each for each in dict.fromkeys(found) if fits_in_memory(each.type)]


def _with_constant(draft: Draft, old: Const, new: Value) -> Draft:
    """Everywhere at once, since a fold often needs two constants to be equal."""
    computing = {id(each) for each in operations(draft.kernel)}

    def rewrite(each: Instruction) -> list[Instruction]:
        operands = tuple(
            new if o == old and not _is_immediate(each, at) else o for at, o in enumerate(each.operands)
        )
        return [replace(each, operands=operands) if id(each) in computing else each]

    draft.kernel = draft.kernel.rewritten(rewrite)
    return draft


def constants_to_inputs(problem: Problem) -> None:
    def edit(focus: Focus, constant: Const) -> Draft:
        draft = focus.draft()
        return _with_constant(draft, constant, draft.input(constant.type, focus.bits(constant)))

    problem.each(_constants, edit)


def _simpler(scalar: Type, bits: int) -> list[int]:
    """One, which says that any value will do; failing that, the plainest values of the same class."""
    first, *rest = simple_values(scalar)
    if not scalar.is_float:
        return [first, *rest]
    # A denormal is often just a zero in waiting, and then the denormal mode is no part of the bug.
    fmt, x = scalar.format, as_bits([bits, *rest])
    classes = np.where(fmt.is_nan(x), 0, fmt.classify(fmt.flushed(as_bits(x & fmt.magnitude))))
    return [first, *(value for value, same in zip(rest, classes[1:] == classes[0], strict=True) if same)]


def simplify_constants(problem: Problem) -> None:
    def options(focus: Focus) -> list[tuple[Const, int]]:
        return [(c, bits) for c in _constants(focus) for bits in _simpler(c.type.scalar, focus.bits(c)[0])]

    def edit(focus: Focus, option: tuple[Const, int]) -> Draft:
        old, bits = option
        return _with_constant(focus.draft(), old, Const(old.type, (bits,) * len(old.elements)))

    problem.each(options, edit)


def _ordinary_stand_in(constant: Const, bits: int) -> Const | None:
    """For a very large or very small float, an ordinary one that leans the same way."""
    fmt = constant.type.format
    if not 0 < (magnitude := bits & fmt.magnitude) <= fmt.inf:
        return None
    size = round_real(fmt, np.array([1024.0 if magnitude > fmt.one else 1 / 1024])).item()
    return splat(constant.type, size | bits & fmt.sign)


def ordinary_constants(problem: Problem) -> None:
    """An infinity or an extreme constant often just suits the input that was tried. So put an ordinary one
    in its place, and look for inputs that suit that."""
    focus = problem.best
    if problem.goal.verdict is not Verdict.MISCOMPILE or not focus.symptom.spot or problem.needs_source:
        return
    for old in rare_constants(focus.kernel) if len(stores(focus.kernel)) == 1 else ():
        if old.type.is_float and (new := _ordinary_stand_in(old, focus.bits(old)[0])):
            problem.check_time()
            case = _with_constant(focus.draft(), old, new).finish()
            with suppress(FuzzError):
                if problem.is_untried(case.kernel.blocks) and _restart_on_other_inputs(problem, case):
                    return


def _restart_on_other_inputs(problem: Problem, case: Case) -> bool:
    levels = tuple(each for each in problem.setup.levels if each.name == problem.goal.levels[0])
    judgement = judge(case, replace(problem.setup, levels=levels))
    if not judgement.executions:
        return False
    if not (rows := Rows(judgement)).count:
        return (
            bool(problem.goal.find(judgement)) and not run_rarity(judgement).any() and problem.restart(case)
        )
    tried = np.vstack([rows.first, *rows.fresh(np.random.default_rng(SEED))])
    indices, judgement = rows.defined(tried)
    failing = rows.plainest_first(tried[indices], judgement, rows.showing(judgement, problem.goal.fits))
    # A case that still needs a rare value gains nothing, and may well show another bug.
    if not len(failing) or run_rarity(judgement)[failing[0]] > Rarity.ORDINARY:
        return False
    return problem.restart(replace(case, launch=rows.launch(tried[indices[failing[:1]]])))


def _set(focus: Focus, name: str, indices: range, bits: int) -> Draft:
    draft, scalar = focus.draft(), focus.case.element_types[name]
    data = draft.arguments[name].data.copy()
    filling = to_bytes(as_bits([bits] * len(indices)), scalar)
    data[0, indices.start * scalar.size : indices.stop * scalar.size] = filling
    draft.arguments[name] = replace(draft.arguments[name], data=data)
    return draft


def simplify_inputs(problem: Problem) -> None:
    def options(focus: Focus) -> list[tuple[str, range, int]]:
        types, expectation, found = focus.case.element_types, focus.judgement.expectation, []
        for argument in focus.case.launch.arguments:
            read = expectation.extents[argument.name][0] if expectation and argument.is_buffer else None
            values = from_bytes(argument.data[0, :read], types[argument.name]).tolist()
            if len(values) > 1:
                found.append(
                    (argument.name, range(len(values)), next(iter(simple_values(types[argument.name]))))
                )
            for index, bits in enumerate(values if len(values) <= _MOST_ELEMENTS else ()):
                one = range(index, index + 1)
                found += [(argument.name, one, new) for new in _simpler(types[argument.name], bits)]
        return found

    problem.each(options, lambda focus, option: _set(focus, *option))


def negate_inputs(problem: Problem) -> None:
    """Drop a negation, and negate an input instead."""

    def options(focus: Focus) -> list[tuple[Instruction, str]]:
        floats = [name for name, scalar in focus.case.element_types.items() if scalar.is_float]
        negations = [each for each in operations(focus.kernel) if family(each) == "fneg"]
        return [
            (each, name) for each in negations for name in floats if name in focus.kernel.slice([each.name])
        ]

    def edit(focus: Focus, option: tuple[Instruction, str]) -> Draft:
        (negation, name), draft = option, focus.draft()
        scalar, argument = focus.case.element_types[name], draft.arguments[name]
        negated = as_bits(from_bytes(argument.data, scalar) ^ scalar.format.sign)
        draft.arguments[name] = replace(argument, data=to_bytes(negated, scalar))
        return draft.substitute({negation.name: negation.operands[-1]})

    problem.each(options, edit)


def _as_float(scalar: Type, x: Bits) -> Bits:
    """The same value, except that a denormal stays a denormal and a signalling NaN signalling."""
    fmt = scalar.format
    denormal = as_bits(x >> fmt.width - 1 << 31 | F32.mantissa)
    number = np.where(fmt.flushed(x) != x, denormal, arith.convert(fmt, F32, x))
    return np.where(fmt.is_snan(x), F32.inf | 1, np.where(fmt.is_nan(x), fmt.nan_as(F32, x), number))


def _retyped(focus: Focus, old: Type) -> Draft:
    def convert(type: Type) -> Type:
        if type.kind == "struct":
            return struct(*map(convert, type.members))
        return type.shaped(FLOAT) if type.scalar == old else type

    def operand(value: Value) -> Value:
        if isinstance(value, Const) and value.type.scalar == old:
            return Const(convert(value.type), tuple(_as_float(old, as_bits(focus.bits(value))).tolist()))
        return value._replace(type=convert(value.type))

    def rewrite(each: Instruction) -> list[Instruction]:
        operands = tuple(map(operand, each.operands))
        return [
            replace(each, type=convert(each.type), pointee=convert(each.pointee), operands=operands, align=0)
        ]

    draft = focus.draft()
    params = tuple(replace(param, type=convert(param.type)) for param in draft.kernel.params)
    draft.kernel = replace(draft.kernel.rewritten(rewrite), params=params)
    for name in [each.name for each in draft.kernel.instructions if each.op.form == "cast"]:
        if (cast := draft.kernel.definitions[name]).type == cast.operands[0].type:
            draft.kernel = draft.kernel.substituted({name: cast.operands[0]})
    for name, scalar in focus.case.element_types.items():
        if scalar == old:
            argument = draft.arguments[name]
            data = to_bytes(_as_float(old, from_bytes(argument.data, old)), FLOAT)
            draft.arguments[name] = replace(argument, data=padded(data) if argument.is_buffer else data)
    return draft


def prefer_float(problem: Problem) -> None:
    """A bug that does not care about the format then has one shape."""
    problem.each(lambda _: OTHER_FLOATS, _retyped)
