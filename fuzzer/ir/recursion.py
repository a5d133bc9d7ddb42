"""Recursion, as copies of a function for each depth. The last copy stops where it would go deeper."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from fuzzer.ir.compound import CALL
from fuzzer.ir.model import Function, Instruction, Names, splat
from fuzzer.ir.rewrite import Expander, Expansion, expanded, simplified
from fuzzer.ir.types import VOID

DEEPEST = 32
_MOST_INSTRUCTIONS = 10_000
"""With all calls inlined. A function that calls itself twice doubles at each level, and so gets fewer."""


def unrolled(root: Function, helpers: Iterable[Function], names: Names) -> Function:
    """`helpers` are all that the root reaches, in any order, and its own copy if it is among them."""
    by_name = {each.name: each for each in helpers}
    sizes, depth = dict.fromkeys(by_name, 0), 0
    while depth < DEEPEST:
        sizes = {name: _size(each, sizes) for name, each in by_name.items()}
        if depth and _size(root, sizes) > _MOST_INSTRUCTIONS:
            break
        depth += 1
    copies: list[Function] = []
    below: dict[str, str] = {}
    why = f"oracle: recursion that is more than {depth} calls deep"
    for level in range(depth, 0, -1):
        own = {name: names.fresh(f"{name}.{level}") for name in by_name}
        copies += (replace(_calling(each, below.get, why), name=own[name]) for name, each in by_name.items())
        below = own
    result = replace(_calling(root, below.get, why), helpers=tuple(copies))
    return replace(result, helpers=result.used_helpers)


def _size(function: Function, callees: dict[str, int]) -> int:
    return sum(1 + (callees[each.callee] if each.op is CALL else 0) for each in function.instructions)


def _calling(function: Function, copy_of: Callable[[str], str | None], why: str) -> Function:
    def expand(code: Expander, each: Instruction) -> Expansion:
        if each.op is not CALL:
            return "keep"
        if callee := copy_of(each.callee):
            code.body.append(replace(each, callee=callee))
            return None
        code.stop(why)
        return None if each.type == VOID else splat(each.type, "poison")

    return simplified(expanded(function, expand))
