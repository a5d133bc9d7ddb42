"""A whole function of the user's with a few small changes, on its own launch and inputs."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random

from fuzzer.generate.constants import Constants
from fuzzer.generate.snippets import has_fixed_operand, is_liftable, twins
from fuzzer.ir.builder import Builder
from fuzzer.ir.case import Case
from fuzzer.ir.model import Const, Function, Instruction, Names, Value, name_of
from fuzzer.ir.ops import FCMP_PREDICATES, ICMP_PREDICATES, WRITES
from fuzzer.ir.types import I1

Edit = Callable[[Random, Builder, Instruction], Instruction]
"""Gives the instruction's replacement, after any code that it needs."""


def _with_operand(each: Instruction, position: int, operand: Value) -> Instruction:
    return replace(each, operands=(*each.operands[:position], operand, *each.operands[position + 1 :]))


def _free_operand(rng: Random, each: Instruction) -> int:
    return rng.randrange(len(each.operands) - has_fixed_operand(each.op))


def _other_operation(without: frozenset[str], rng: Random, code: Builder, each: Instruction) -> Instruction:
    if each.op.form == "compare":
        predicates = FCMP_PREDICATES[1:-1] if each.op.name == "fcmp" else ICMP_PREDICATES
        return replace(each, predicate=rng.choice(predicates))
    op = rng.choice([op for op in twins(each) if op.name not in without] or [each.op])
    return replace(each, op=op, flags=tuple(flag for flag in each.flags if flag in op.flags), accuracy=0.0)


def _other_constant(rng: Random, code: Builder, each: Instruction) -> Instruction:
    position, constants = _free_operand(rng, each), Constants(rng, {})
    old = each.operands[position]
    new = constants.near(old) if isinstance(old, Const) and rng.random() < 0.5 else constants.draw(old.type)
    return _with_operand(each, position, new)


def _other_sign(rng: Random, code: Builder, each: Instruction) -> Instruction:
    old = each.operands[position := _free_operand(rng, each)]
    if old.type.is_float:
        op = rng.choice(("fneg", "llvm.fabs", "fsub"))
        zero = [rng.choice((0, old.type.format.sign))] if op == "fsub" else []
        return _with_operand(each, position, code.apply(op, *zero, old))
    is_negated = old.type.scalar != I1 and rng.random() < 0.5
    return _with_operand(each, position, code.sub(0, old) if is_negated else code.xor(old, -1))


def _swapped(rng: Random, code: Builder, each: Instruction) -> Instruction:
    can_swap = len(each.operands) > 1 and each.operands[-1].type == each.operands[-2].type
    if not can_swap or has_fixed_operand(each.op):
        return _other_sign(rng, code, each)
    return replace(each, operands=(*each.operands[:-2], each.operands[-1], each.operands[-2]))


def _steers(each: Instruction) -> bool:
    has_address = any(operand.type.scalar.kind == "ptr" for operand in each.operands)
    return has_address or bool(each.op.undefined) or (not each.name and each.op.name != "ret")


def _sites(function: Function) -> list[Instruction]:
    """Those that no address, branch, divisor or promise depends on, other than by way of memory."""
    needed: list[str] = []
    for each in function.instructions:
        if each.op in WRITES:
            needed.append(name_of(each.address))
        elif each.op.name.endswith(("store", "scatter")):
            needed += map(name_of, each.operands[1:])
        elif _steers(each):
            needed += each.uses
    steering = function.slice(needed)
    plain = (each for each in function.instructions if each.op.weight and each.type.kind != "struct")
    return [each for each in plain if is_liftable(each) and each.name not in steering]


def vary(case: Case, seed: int, without: frozenset[str] = frozenset()) -> Case | None:
    """None if nothing in it is safe to change. It may still turn out to be undefined."""
    rng, functions = Random(seed), (case.kernel, *case.kernel.used_helpers)
    if not (sites := [each for function in functions for each in _sites(function)]):
        return None
    chosen = set(map(id, rng.choices(sites, k=rng.randint(1, 3) + len(sites) // 50)))
    edits: list[Edit] = [partial(_other_operation, without), _other_constant, _other_sign, _swapped]

    def changed(function: Function) -> Function:
        names = Names(function.names)

        def rewrite(each: Instruction) -> list[Instruction]:
            if id(each) not in chosen:
                return [each]
            last = rng.choice(edits)(rng, code := Builder(names), each)
            return [*code.body, last]

        return function.rewritten(rewrite)

    return replace(case, kernel=case.kernel.mapped(changed), source=None, notes=())
