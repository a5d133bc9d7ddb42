"""A function in the plain operations that the oracle runs and that launches are inferred from.

Parameters stay, and so do the names of values that are still computed. The compiler never sees this form,
except where the reducer finds that a bug survives it.
"""

from fuzzer.ir.lower.accesses import expand_copy, split_access
from fuzzer.ir.lower.barriers import with_whole_barriers
from fuzzer.ir.lower.buffers import without_resources
from fuzzer.ir.lower.calls import inlined
from fuzzer.ir.lower.fat_pointers import without_fat_pointers
from fuzzer.ir.lower.intrinsics import expand_intrinsic
from fuzzer.ir.lower.stack import promoted, swept
from fuzzer.ir.lower.wide import without_wide_integers
from fuzzer.ir.model import Function
from fuzzer.ir.op import Role
from fuzzer.ir.ops import ACCESSES, OPS
from fuzzer.ir.rewrite import expanded, simplified

_INSERTVALUE = OPS["insertvalue"]
_KEPT = "lowered"


def is_plain(function: Function) -> bool:
    for each in function.instructions:
        op = each.op
        if op.role is Role.COMPOUND or op is _INSERTVALUE or each.type.scalar.width > 64:
            return False
        if op in ACCESSES and (not each.accessed.is_plain or (op.name == "atomicrmw" and each.type.count)):
            return False
    return True


def lowered(function: Function) -> Function:
    """The function itself if it is plain. Raises `Unsupported`."""
    kept = vars(function)  # as `cached_property` does: a function is immutable, but not hashable
    if _KEPT not in kept:
        kept[_KEPT] = None if is_plain(function) else _lower(function)
        if kept[_KEPT]:
            vars(kept[_KEPT])[_KEPT] = None
    return kept[_KEPT] or function


def _lower(function: Function) -> Function:
    function = without_wide_integers(inlined(simplified(function)))
    function = without_fat_pointers(simplified(expanded(function, expand_intrinsic)))
    function = expanded(function, split_access)
    function = expanded(promoted(simplified(function)), expand_copy)
    return swept(simplified(without_resources(with_whole_barriers(function))))
