"""The same kernel for NVPTX. The model always holds AMDGPU's spelling: the printer translates it for an
NVIDIA target, and the parser translates it back."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from fuzzer.errors import Unsupported
from fuzzer.ir.builder import Builder
from fuzzer.ir.compound import ALLOCA, ASSEMBLY, OPAQUE
from fuzzer.ir.lower import lowered
from fuzzer.ir.lower.ptx import NARROWING, WIDENING
from fuzzer.ir.model import KERNEL, Block, Function, Instruction, Names, Ref, Value, instruction, splat
from fuzzer.ir.op import Op, Role
from fuzzer.ir.ops import OPS
from fuzzer.ir.types import I32, I64, VOID, Type, pointer

_AMDGCN = "llvm.amdgcn."
_WHOLE_WARP, _LAST_LANE = splat(I32, -1), splat(I32, 31)
_SCOPES = {"wavefront": "block", "workgroup": "block", "agent": "device"}
_SCOPES_BACK = {theirs: ours for ours, theirs in _SCOPES.items()}
_BARRIERS = {"s.barrier": "workgroup", "wave.barrier": "wavefront"}
_SAME_SPACES = (0, 1, 3)
"""Flat, global and shared memory have the same numbers on both."""


def _nvvm(name: str, signature: str) -> Op:
    return Op(f"llvm.nvvm.{name}", "call", Role.STRUCTURE, signature)


_SHUFFLE = _nvvm("shfl.sync.idx.i32", "i32: i32 i32 i32 i32")
# Each AMDGPU intrinsic that has a twin, and the operands that the twin takes first.
_TWINS: dict[str, tuple[Op, tuple[Value, ...]]] = {
    **{
        f"{ours}.id.{axis}": (_nvvm(f"read.ptx.sreg.{theirs}.{axis}", "i32:"), ())
        for ours, theirs in (("workitem", "tid"), ("workgroup", "ctaid"))
        for axis in "xyz"
    },
    "s.barrier": (_nvvm("barrier0", "void:"), ()),
    "wave.barrier": (_nvvm("bar.warp.sync", "void: i32"), (_WHOLE_WARP,)),
    "ballot": (_nvvm("vote.ballot.sync", "i32: i32 i1"), (_WHOLE_WARP,)),
}
_TWINS_BACK = {theirs: (ours, leading) for ours, (theirs, leading) in _TWINS.items()} | {
    # What LLVM 21 and later make of `barrier0`.
    _nvvm("barrier.cta.sync.aligned.all", "void: i32"): ("s.barrier", (splat(I32, 0),))
}
NVVM_OPS = {op.name: op for op in (*_TWINS_BACK, _SHUFFLE)}


def _call(code: Builder, twin: Op, *operands: Value) -> Ref:
    return code.define(code.reserve(code.stem, I32), twin, *operands)


def _shuffled(each: Instruction, lane: Value) -> Instruction:
    if each.type != I32:
        raise Unsupported(f"{each.op.name} of {each.type} on NVPTX")
    value = each.operands[1 if each.op.short_name == "ds.bpermute" else 0]
    return replace(each, op=_SHUFFLE, operands=(_WHOLE_WARP, value, lane, _LAST_LANE))


def _count_below(code: Builder, each: Instruction) -> Instruction:
    lane = code.and_(_call(code, _TWINS["workitem.id.x"][0]), _LAST_LANE)
    below = code.and_(each.operands[0], code.sub(code.shl(1, lane), 1))
    return instruction(each.name, "add", I32, code.apply("llvm.ctpop", below), each.operands[1])


# The oracle judges these on NVPTX only where the whole warp is active, so the first lane is lane 0.
_EXPANSIONS: dict[str, Callable[[Builder, Instruction], Instruction]] = {
    "ds.bpermute": lambda code, each: _shuffled(each, code.lshr(each.operands[0], 2)),
    "readlane": lambda code, each: _shuffled(each, each.operands[1]),
    "readfirstlane": lambda code, each: _shuffled(each, splat(I32, 0)),
    "mbcnt.lo": _count_below,
    "mbcnt.hi": lambda code, each: instruction(each.name, "add", I32, each.operands[1], splat(I32, 0)),
}
LACKS = frozenset(
    op.name
    for op in OPS.values()
    if op.name.startswith(_AMDGCN) and op.short_name not in _TWINS | _EXPANSIONS
)
LACKS |= {"denormal-fp-math", "AMDGPU"}
"""The operations that mean an AMD instruction, a denormal mode for any type but float, and whatever else the
generator makes for that back end alone."""


def _translated(kernel: Function, translate: Callable[[Builder, Instruction], Instruction]) -> Function:
    names = Names(kernel.names)

    def rewrite(each: Instruction) -> Iterator[Instruction]:
        last = translate(code := Builder(names, "warp"), each)
        yield from (*code.body, last)

    return kernel.rewritten(rewrite)


def _check_space(type: Type) -> None:
    if type.kind == "ptr" and type not in map(pointer, _SAME_SPACES):
        raise Unsupported(f"{type} on NVPTX")


def _to_nvvm(code: Builder, each: Instruction) -> Instruction:
    name = each.op.short_name
    if each.op is ALLOCA or (each.op is OPAQUE and each.callee.startswith((_AMDGCN, "__ocml_"))):
        raise Unsupported(f"{each.callee or 'an array on the stack'} on NVPTX")
    if each.op in ASSEMBLY or each.callee.startswith((NARROWING, WIDENING)):
        raise Unsupported("such inline assembly, printed afresh for NVPTX")
    if each.ordering:
        return replace(each, scope=_SCOPES.get(each.reach, each.reach))
    if not each.op.name.startswith(_AMDGCN):
        return each
    if each.op.name in LACKS:
        raise Unsupported(f"{each.op.name} on NVPTX")
    if name in _EXPANSIONS:
        return _EXPANSIONS[name](code, each)
    twin, leading = _TWINS[name]
    if each.type == I64:
        return instruction(each.name, "zext", I64, _call(code, twin, *leading, *each.operands))
    return replace(each, op=twin, operands=(*leading, *each.operands))


def to_nvptx(kernel: Function) -> Function:
    """Only for the printer. Raises `Unsupported` for what NVPTX has no equal of. Its stack and its
    calls follow other conventions, so it gets the lowered kernel."""
    kernel = lowered(kernel)
    for param in kernel.params:
        _check_space(param.type)
    return replace(
        _translated(kernel, _to_nvvm),
        params=tuple(
            replace(p, attributes=tuple(a for a in p.attributes if a != "inreg")) for p in kernel.params
        ),
        attributes={key: value for key, value in kernel.attributes.items() if not key.startswith("amdgpu-")},
        convention="ptx_kernel" if kernel.convention == KERNEL else kernel.convention,
    )


def _from_nvvm(code: Builder, each: Instruction) -> Instruction:
    if each.scope in _SCOPES_BACK:
        return replace(each, scope=_SCOPES_BACK[each.scope])
    if each.op.name not in NVVM_OPS:
        return each
    if each.op is _SHUFFLE:
        if each.operands[::3] == (_WHOLE_WARP, _LAST_LANE):
            address = code.shl(each.operands[2], 2)
            return replace(each, op=OPS[f"{_AMDGCN}ds.bpermute"], operands=(address, each.operands[1]))
    else:
        ours, leading = _TWINS_BACK[each.op]
        if each.operands[: len(leading)] == leading:
            return replace(each, op=OPS[_AMDGCN + ours], operands=each.operands[len(leading) :])
    raise Unsupported(f"{each.op.name} on part of a warp or workgroup")


def from_nvptx(function: Function) -> Function:
    foreign = any(each.op.name in NVVM_OPS or each.scope in _SCOPES_BACK for each in function.instructions)
    if not foreign:
        return function
    translated = _translated(function, _from_nvvm)
    return replace(translated, blocks=tuple(map(_fenced, translated.blocks)))


def _fenced(block: Block) -> Block:
    """NVIDIA's barriers order memory by themselves. One that has a fence before it stays as it is."""
    body: list[Instruction] = []
    for each in block.instructions:
        scope = _BARRIERS.get(each.op.short_name)
        if scope and not (body and body[-1].op.name == "fence"):
            fence = partial(instruction, "", "fence", VOID, scope=scope, line=each.line)
            body += fence(ordering="release"), each, fence(ordering="acquire")
        else:
            body.append(each)
    return Block(block.label, tuple(body))
