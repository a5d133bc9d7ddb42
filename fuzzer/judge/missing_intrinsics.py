"""Telling a crash from an intrinsic that the target or the toolchain does not have.

LLVM aborts on both in the same way. A target plainly lacks an intrinsic if the call fails even by itself, and
compiles for some other GPU. One that compiles for none, though the verifier accepts it, is a crash.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from fuzzer.errors import CompilerCrash, FuzzError, InputError, Unsupported
from fuzzer.ir.builtins import find_intrinsic
from fuzzer.ir.compound import BUFFER_ACCESSES
from fuzzer.ir.lexer import END, Tokens
from fuzzer.ir.ops import OF_SOME_GPUS
from fuzzer.ir.parser import source_map_of
from fuzzer.ir.source import Source, appended, without_processor
from fuzzer.ir.source_map import Definition
from fuzzer.targets import Target
from fuzzer.toolchains import Level, Toolchain

# Every generation that LLVM knows, and not only nanfuzz's targets.
_AMD_GPUS = (
    *("gfx950", "gfx1250", "gfx1201", "gfx1100", "gfx1030", "gfx942", "gfx90a", "gfx908", "gfx1010"),
    *("gfx900", "gfx803", "gfx700", "gfx600", "gfx1201:+wavefrontsize64", "gfx1100:+wavefrontsize64"),
)
_NVIDIA_GPUS = ("sm_90a", "sm_100a", "sm_120a")
_SEEN_ON: set[tuple[str, str]] = set()
"""Intrinsics, each with a GPU that it has compiled for. That goes first: a failure costs a process."""
_LACKING: dict[object, str] = {}
"""What `_lacks` has said of a call. One that compiles for no GPU costs a process for each."""
_ALONE = '@"call alone"'
_OTHER_TARGETS = re.compile(r"llvm\.(?:amdgcn|nvvm|r600|x86|aarch64|arm|riscv|ppc|wasm|spv|dx|s390|mips)\.")
_INLINE_ASSEMBLY = re.compile(r"(?i)inline.?asm|asm parser|constraint")


def check_intrinsics(own: Iterable[Definition], assembly: str) -> None:
    """One that LLVM has never heard of becomes a call."""
    if "llvm." in assembly:
        for name in sorted({name for each in own for name in each.mentions if name.startswith("llvm.")}):
            if re.search(rf"{re.escape(name)}(?![\w.])", assembly) and not name.startswith("llvm.dbg"):
                raise Unsupported(f"this toolchain lacks {name}")


def what_is_lacking(
    crash: CompilerCrash, ir: str, source: Source, toolchain: Toolchain, target: Target, level: Level
) -> str:
    """Empty if the crash is the compiler's fault. `ir` is what it was given."""
    if "have an asm parser" in str(crash):
        return "this toolchain has no assembler for inline assembly; try --toolchain rocm-7.2 or llvm-22"
    if _INLINE_ASSEMBLY.search(str(crash)):
        return f"the compiler does not take the inline assembly: {crash}"
    for name, function, module in _calls_alone(ir, source):
        if (key := (toolchain.version, toolchain.workarounds, target, level, function)) not in _LACKING:
            _LACKING[key] = _lacks(module(), name, toolchain, target, level)
        if _LACKING[key]:
            return _LACKING[key]
    return ""


def _lacks(text: str, name: str, toolchain: Toolchain, target: Target, level: Level) -> str:
    try:
        toolchain.compile(text, target, level)
    except InputError:
        return ""
    except FuzzError as error:
        is_own = name.startswith("llvm.nvvm." if target.is_nvidia else "llvm.amdgcn.")
        others = _NVIDIA_GPUS if target.is_nvidia else _AMD_GPUS
        likeliest_first = sorted(others, key=lambda each: (name, each) not in _SEEN_ON)
        having = (each for each in likeliest_first if _compiles(text, toolchain, target, each, level))
        if not is_own or (gpu := next(having, "")):
            _SEEN_ON.update([(name, gpu)] if is_own else [])
            return f"this toolchain cannot compile {name} for {target.name}: {error}"
    return ""


def _compiles(text: str, toolchain: Toolchain, target: Target, gpu: str, level: Level) -> bool:
    name, _, features = gpu.partition(":")
    text = re.sub(
        rf"({_ALONE}.*) {{$", rf'\1 "target-features"="{features}" {{', without_processor(text), flags=re.M
    )
    with suppress(FuzzError):
        toolchain.compile(text, replace(target, name=name), level)
        return True
    return False


def _is_doubtful(name: str) -> bool:
    """Nothing says which targets have it. For those in the table of operations, the dialect does."""
    op = find_intrinsic(name)
    return bool(_OTHER_TARGETS.match(name)) and (op is None or op in BUFFER_ACCESSES or op in OF_SOME_GPUS)


def _calls_alone(ir: str, source: Source) -> Iterator[tuple[str, str, Callable[[], str]]]:
    """For each call of a doubtful intrinsic: its name, a function with that alone, on values that differ by
    lane, and what makes a module of it."""
    if not any(map(_is_doubtful, re.findall(r"@(llvm\.[\w.]+)", ir))):
        return
    source_map = source_map_of(ir)
    own = source_map.reached_definitions((source.symbol, source.function))
    features = "".join(f' "{key}"="{value}"' for key, value in own[0].attributes.items()) if own else ""
    calls = (call for each in own for call in _calls(ir[each.span.start : each.span.end]))
    for name, result, arguments in dict.fromkeys(calls):
        params = [each for each in arguments if each.rpartition(" ")[2].startswith("%")]
        call = f"call {result} @{name}({', '.join(arguments)})"
        if result != "void":
            call = f"%result = {call}\nstore volatile {result} %result, ptr addrspace(1) null"
        alone = f"define void {_ALONE}({', '.join(params)}){features} {{\n{call}\nret void\n}}\n"
        edits = [*source_map.leaving_out(source_map.definitions), appended(source_map, alone)]
        yield name, alone, partial(source_map.edited, edits)


def _calls(body: str) -> Iterator[tuple[str, str, tuple[str, ...]]]:
    """The callee, the result type and the arguments, each of which is a constant or a name of its own."""
    tokens, before = Tokens(body), list[str]()
    while tokens.peek() != END:
        token = tokens.peek()
        if not (token.startswith("@") and _is_doubtful(token[1:]) and tokens.peek(1) == "("):
            before.append(tokens.next())
            continue
        tokens.next()
        tokens.next()
        arguments: list[list[str]] = [[]]
        while not tokens.accept(")"):
            if tokens.accept(","):
                arguments.append([])
            else:
                arguments[-1] += tokens.group()
        for position, words in enumerate(filter(None, arguments)):
            words[-1] = f"%a{position}" if words[-1].startswith("%") else words[-1]
        yield token[1:], _last_type(before), tuple(" ".join(words) for words in arguments if words)


def _last_type(tokens: list[str]) -> str:
    depth = 0
    for count, token in enumerate(reversed(tokens), 1):
        if token in ")]}>":
            depth += 1
        elif token in "([{<":
            depth -= 1
        if not depth and token not in ("(", "addrspace"):
            return " ".join(tokens[-count:])
    return ""
