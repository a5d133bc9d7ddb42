"""Compiling a kernel with buffer accesses, or with intrinsics that the table of operations does not know.

Nothing says which releases and targets have these, and on which types. So where the compiler fails on one
even by itself, the kernel is `unsupported`, and no `crash`.
"""

from fuzzer.errors import CompilerCrash, InputError, Unsupported
from fuzzer.ir.code import Code
from fuzzer.ir.compound import BUFFER_ACCESSES, OPAQUE
from fuzzer.ir.model import Block, Const, Function, Instruction, Param
from fuzzer.ir.types import GLOBAL, I32, VOID
from fuzzer.judge.bench import Setup
from fuzzer.toolchains import Compiled
from fuzzer.toolchains.levels import Level


def compile_kernel(kernel: Function, text: str, setup: Setup, level: Level) -> Compiled:
    """`text` is the kernel as printed for this setup."""
    try:
        code = setup.toolchain.compile(text, setup.target, level, object_code=setup.device.needs_object_code)
    except (CompilerCrash, InputError):
        for each in _foreign(kernel):
            try:
                alone = setup.toolchain.dialect.print_module(_alone(kernel, each), setup.target)
                setup.toolchain.compile(alone, setup.target, level)
            except (CompilerCrash, InputError) as error:
                why = f"this toolchain cannot compile {_name(each)} for {setup.target.name}: {error}"
                raise Unsupported(why) from None
        raise
    # An intrinsic that LLVM has never heard of becomes a call.
    if "llvm." in code.assembly and (
        lacking := [n for n in map(_name, _foreign(kernel)) if n in code.assembly]
    ):
        raise Unsupported(f"this toolchain lacks {lacking[0]}")
    return code


def _foreign(kernel: Function) -> list[Instruction]:
    found = (each for each in kernel.everything if each.op is OPAQUE or each.op in BUFFER_ACCESSES)
    return list({(_name(each), each.type, *(o.type for o in each.operands)): each for each in found}.values())


def _name(call: Instruction) -> str:
    return call.callee or call.op.name


def _alone(kernel: Function, call: Instruction) -> Function:
    """The call, on values that differ by lane."""
    code = Code(kernel)
    memory = Param(code.names.fresh("memory"), GLOBAL)
    lane = code("llvm.amdgcn.workitem.id.x", I32)
    address = code("getelementptr", GLOBAL, memory.ref, lane, pointee=I32)
    operands = (
        each if isinstance(each, Const) else code("load", each.type, address, flags=("volatile",))
        for each in call.operands
    )
    result = code(call.op.name, call.type, *operands, callee=call.callee, flags=call.flags)
    if call.type != VOID:
        code("store", VOID, result, address)
    code("ret", VOID)
    return Function("alone", (memory,), (Block("entry.alone", tuple(code.body)),), kernel.attributes)
