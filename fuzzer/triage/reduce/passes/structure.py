"""Passes that take away what a front end adds: helpers, variables on the stack and buffer resources.

The other passes need plain operations to work on. So these go on even from a case that is larger.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from fuzzer.errors import FuzzError, Unsupported
from fuzzer.ir.builder import Builder
from fuzzer.ir.compound import ALLOCA, CALL
from fuzzer.ir.data import buffer_behind, from_bytes
from fuzzer.ir.lower import is_plain, lowered
from fuzzer.ir.lower.calls import inlined
from fuzzer.ir.lower.stack import promoted
from fuzzer.ir.model import Const, Function, Instruction, Value, name_of, splat
from fuzzer.ir.op import Role
from fuzzer.ir.ops import ASSUME, TERMINATORS, WRITES
from fuzzer.ir.rewrite import simplified
from fuzzer.ir.types import I32, vector
from fuzzer.oracle import interpret
from fuzzer.triage.draft import Draft, fits_in_memory
from fuzzer.triage.focus import Focus
from fuzzer.triage.reduce.passes.control import redirected
from fuzzer.triage.reduce.passes.memory import without
from fuzzer.triage.reduce.problem import Problem


def _try(problem: Problem, change: Callable[[Function], Function]) -> None:
    problem.check_time()
    with suppress(FuzzError):
        if (kernel := change(problem.best.kernel)).blocks != problem.best.kernel.blocks:
            problem.restart(replace(problem.best.one_run(), kernel=kernel))


def _compound(kernel: Function) -> int:
    return sum(each.op.role is Role.COMPOUND for each in kernel.everything)


def lower(problem: Problem) -> None:
    """Most bugs need none of it."""
    if not is_plain(problem.best.kernel):
        _try(problem, lambda k: lowered(k) if _compound(lowered(k)) < _compound(k) else k)


def inline_helpers(problem: Problem) -> None:
    # Callers come first, and what they called is the kernel's to call from then on.
    for helper in reversed(problem.best.kernel.used_helpers):
        _try(problem, partial(_inlined, helper.name))


def _returned(focus: Focus, call: Instruction) -> list[int]:
    """The oracle keeps no value for a call that it could simplify away, so that call's is stored here."""
    if focus.judgement.expectation and call.name in focus.judgement.expectation.values:
        return focus.bits(call.ref)
    draft, code = focus.draft(), Builder()
    place = draft.place_of_each_lane(call.type)
    code.store(call.ref, place)
    draft.replace(call, call, *code.body)
    case = draft.finish()
    expectation = interpret(case.kernel, case.launch, target=focus.judgement.setup.target)
    data = expectation.buffers[buffer_behind(case.kernel, name_of(place))][0]
    start = focus.lane % draft.lanes * call.type.stride
    return list(from_bytes(data[start : start + call.type.size], call.type.scalar).tolist())


def cut_calls(problem: Problem) -> None:
    """A call gives each element in a vector register of its own, and so do as many loads."""
    for name in [each.name for each in problem.best.kernel.instructions if each.op is CALL]:
        problem.check_time()
        focus, draft = problem.best, problem.best.draft()
        if (call := focus.kernel.definitions.get(name)) and fits_in_memory(call.type):
            code, known = Builder(draft.names), focus.bits(call.ref)
            with suppress(FuzzError):
                known = _returned(focus, call)
            elements = [draft.input(call.type.scalar, [bits], per_lane=True) for bits in known]
            value = code.vector(call.type, elements) if call.type.count else elements[0]
            draft.replace(call, *code.body)
            with suppress(FuzzError):
                problem.restart(draft.substitute({name: value}).finish())


def inline_in_registers(problem: Problem) -> None:
    """A helper gets its operands in vector registers, and gives a vector back a word at a time. A bug that
    needs only that shows without the call, where its cause can be found."""
    focus = problem.best
    calls = [each for each in focus.kernel.instructions if each.op is CALL and fits_in_memory(each.type)]
    if len(calls) != 1 or not focus.store or focus.store.stored != calls[0].ref or focus.kernel.cooperates:
        return
    (call,), draft = calls, focus.draft()
    operands = tuple(
        draft.input(each.type, focus.bits(each), per_lane=True) if fits_in_memory(each.type) else each
        for each in call.operands
    )
    draft.replace(call, replace(call, operands=operands))
    code, step = Builder(draft.names), max(32 // call.type.scalar.width, 1)
    for start in range(0, call.type.count, step):
        elements = tuple(range(call.type.count)[start : start + step])
        word = code.apply("shufflevector", call.ref, call.ref, Const(vector(I32, len(elements)), elements))
        code.store(word, draft.output(word.type.size))
    draft.replace(focus.store, *code.body or [focus.store])
    with suppress(FuzzError):
        case = draft.finish()
        problem.restart(replace(case, kernel=_inlined(call.callee, case.kernel)))


def _inlined(helper: str, kernel: Function) -> Function:
    """What the helper was promised of a kernel's parameter goes on that: IR has no other place for it."""
    kernel, params = inlined(kernel, only=helper), {param.ref for param in kernel.params}
    casts = [each for each in kernel.instructions if each.op.name == "bitcast" and any(each.promises)]
    moved = {each.operands[0]: each for each in casts if each.operands[0] in params}
    promised = (replace(p, promises=moved[p.ref].promises) if p.ref in moved else p for p in kernel.params)
    kernel = replace(kernel, params=tuple(promised)).substituted({e.name: ref for ref, e in moved.items()})
    return kernel.without_unused(lambda each: each in moved.values())


def _with_function(focus: Focus, old: Function, new: Function) -> Draft:
    helpers = tuple(new if each is old else each for each in focus.kernel.helpers)
    return focus.draft(new if old is focus.kernel else replace(focus.kernel, helpers=helpers))


def promote_variables(problem: Problem) -> None:
    def allocas(focus: Focus) -> list[tuple[Function, str]]:
        functions = (focus.kernel, *focus.kernel.used_helpers)
        return [(f, each.name) for f in functions for each in f.instructions if each.op is ALLOCA]

    def promote(focus: Focus, chunk: Sequence[tuple[Function, str]]) -> Draft | None:
        function = chunk[0][0]
        names = {name for owner, name in chunk if owner is function}
        with suppress(Unsupported):
            return _with_function(focus, function, promoted(simplified(function), names.__contains__))
        return None

    problem.chunks(allocas, promote)


def drop_effects(problem: Problem) -> None:
    """Calls, copies, assumptions and stores to buffer resources."""

    def effects(focus: Focus) -> list[Instruction]:
        unnamed = (each for each in focus.kernel.instructions if not each.name)
        return [each for each in unnamed if each.op.role is Role.COMPOUND or each.op is ASSUME]

    problem.chunks(effects, without)


def trim_helpers(problem: Problem) -> None:
    """In a helper that the bug needs, a value gives way to an operand or a zero, and a branch to one way."""

    def edits(focus: Focus) -> list[tuple[Function, Instruction, Value | str | None]]:
        found: list[tuple[Function, Instruction, Value | str | None]] = []
        for helper in focus.kernel.used_helpers:
            for each in reversed(list(helper.instructions)):
                if each.op in TERMINATORS:
                    found += [(helper, each, label) for label in each.labels if len(each.labels) > 1]
                elif not each.name:
                    found.append((helper, each, None))
                elif each.op is not ALLOCA:
                    others = [o for o in each.operands if o.type == each.type and each.op.name != "phi"]
                    found += [(helper, each, value) for value in (*others, splat(each.type, 0))]
        return found

    def edit(focus: Focus, option: tuple[Function, Instruction, Value | str | None]) -> Draft:
        helper, old, new = option
        if isinstance(new, str):
            home = next(block for block in helper.blocks if block.instructions[-1] is old)
            changed = redirected(helper, {home.label: new})
        else:
            changed = helper.rewritten(lambda each: () if each is old else (each,))
            changed = changed.substituted({old.name: new} if new else {})
        changed = changed.without_unused(lambda e: bool(e.name) and e.op not in WRITES and e.op is not CALL)
        return _with_function(focus, helper, changed)

    problem.each(edits, edit)
