"""The PTX that Triton writes as inline assembly, as plain operations.

PTX has no register allocation to depend on: each operand is a register of its own.
"""

import re
from collections.abc import Callable, Sequence
from functools import partial

from fuzzer.errors import Unsupported
from fuzzer.ir.assembly import OPERAND, Assembly
from fuzzer.ir.literals import read_integer
from fuzzer.ir.lower.accesses import load, store
from fuzzer.ir.lower.named import shuffle
from fuzzer.ir.model import Const, Ref, Value, splat
from fuzzer.ir.rewrite import Expander
from fuzzer.ir.types import BFLOAT, DOUBLE, FLOAT, GLOBAL, HALF, I1, I8, I32, I64, Type, integer, vector

_LINE = re.compile(r"[{} ]*(?:@(!?)(\S+) )?([\w.:]+) ?(.*)")
_OPERANDS = re.compile(r"\{[^}]*\}|\[[^\]]*\]|[^\s,]+")
_FLOATS = {"f16": HALF, "bf16": BFLOAT, "f32": FLOAT, "f64": DOUBLE}
_TYPE = re.compile(r"([bus]|b?f)(8|16|32|64)(x2)?")
_SCOPES = {"cta": "workgroup", "gpu": "agent", "sys": ""}
_ORDERINGS = {"acquire": "acquire", "release": "release", "acq_rel": "acq_rel"}
_UPDATES = {"add": "add", "and": "and", "or": "or", "xor": "xor", "exch": "xchg", "max": "max", "min": "min"}


class _Instruction:
    """One that is being expanded. It reads and writes the statement's registers by their names."""

    def __init__(self, code: Expander, registers: dict[str, Value], opcode: str, operands: str) -> None:
        self.code, self.registers, self.opcode = code, registers, opcode
        self.words, self.operands = opcode.split("."), _OPERANDS.findall(operands)

    def refusal(self) -> Unsupported:
        return Unsupported(f"oracle: PTX's {self.opcode[:60]} in inline assembly")

    @property
    def type(self) -> Type:
        """That its last word names."""
        if not (found := _TYPE.fullmatch(self.words[-1])):
            raise self.refusal()
        scalar = _FLOATS.get(found[1] + found[2]) or integer(int(found[2]))
        return vector(scalar, 2) if found[3] else scalar

    def read(self, name: str, type: Type) -> Value:
        """A register that is wider than `type` gives its low bits."""
        if name in self.registers:
            return self._converted(self.registers[name], type)
        bits = read_integer(re.sub("^0[fFdD]", "0x", name).removesuffix("U"), type.width)
        if bits is None or (type.is_float and not re.match("0[fFdD]", name)):
            raise self.refusal()
        return self.code.cast(splat(integer(type.width), bits), type)

    def write(self, name: str, value: Value, signed: bool = False) -> None:
        if name not in self.registers:
            raise self.refusal()
        self.registers[name] = self._converted(value, self.registers[name].type, signed)

    def _converted(self, value: Value, type: Type, signed: bool = False) -> Value:
        code = self.code
        if value.type.width == type.width:
            return code.cast(value, type)
        whole = code.cast(value, integer(value.type.width))
        return code.cast(code.resize(whole, integer(type.width), signed=signed), type)

    def address(self, operand: str) -> Value:
        name, _, offset = operand.strip("[]").replace(" ", "").partition("+")
        if name not in self.registers:
            raise self.refusal()
        base = self.registers[name]
        base = self.code.cast(base, GLOBAL) if base.type == I64 else base
        if base.type.kind != "ptr":
            raise Unsupported("oracle: an address in shared memory that inline assembly takes as a number")
        return self.code.offset(base, self.read(offset or "0", I64))


def _listed(operand: str) -> list[str]:
    return operand.strip("{}").replace(",", " ").split()


def _declare(it: _Instruction) -> None:
    type = I1 if ".pred" in it.operands else _Instruction(it.code, {}, it.operands[0], "").type
    for declared in it.operands[1:]:
        name, _, count = declared.rstrip(">").partition("<")
        for each in [f"{name}{n}" for n in range(int(count))] if re.fullmatch(r"\d{1,3}", count) else [name]:
            it.registers[each] = it.code.apply("freeze", splat(type, "undef"))


def _move(it: _Instruction) -> None:
    """A list on either side holds the parts of the other side, lowest first."""
    results, sources = map(_listed, it.operands)
    parts = vector(integer(it.type.width // (count := max(len(results), len(sources)))), count)
    if count == 1:
        is_whole = sources[0] in it.registers and it.registers[sources[0]].type.width == it.type.width
        it.write(results[0], it.registers[sources[0]] if is_whole else it.read(sources[0], it.type))
    elif len(results) == 1:
        it.write(results[0], it.code.vector(parts, [it.read(name, parts.scalar) for name in sources]))
    else:
        whole = it.read(sources[0], parts)
        for index, name in enumerate(results):
            it.write(name, it.code.element(whole, index))


def _load(it: _Instruction) -> None:
    """Any operand after the address is a policy for the cache."""
    names, address = _listed(it.operands[0]), it.address(it.operands[1])
    type = vector(it.type, len(names)) if names[1:] else it.type
    value = load(it.code, type, address, type.size)
    for index, name in enumerate(names):
        it.write(name, it.code.element(value, index) if names[1:] else value, it.words[-1].startswith("s"))


def _store(it: _Instruction) -> None:
    values = [it.read(name, it.type) for name in _listed(it.operands[1])]
    value = it.code.vector(vector(it.type, len(values)), values) if values[1:] else values[0]
    store(it.code, value, it.address(it.operands[0]), value.type.size)


def _update(it: _Instruction) -> None:
    results = _listed(it.operands[0]) if it.words[0] == "atom" else []
    address, sources = it.operands[bool(results) :][:2]
    update = next((_UPDATES[word] for word in it.words if word in _UPDATES), None)
    if not update:
        raise it.refusal()
    if update in ("add", "max", "min") and it.type.is_float:
        update = f"f{update}"
    elif update in ("max", "min") and it.words[-1].startswith("u"):
        update = f"u{update}"
    scope = next((_SCOPES[word] for word in it.words if word in _SCOPES), "agent")
    ordering = next((word for word in it.words if word in _ORDERINGS), "monotonic")
    first = it.address(address)
    for index, name in enumerate(_listed(sources)):
        operands = it.code.offset(first, index * it.type.size), it.read(name, it.type)
        old = it.code.emit("atomicrmw", it.type, *operands, predicate=update, ordering=ordering, scope=scope)
        if results:
            it.write(results[index], old)


def _copy_to_shared(it: _Instruction) -> None:
    """It completes at once. The source is whole or empty, and an empty one gives zeros."""
    code, size = it.code, it.read(it.operands[2], I32)
    if not isinstance(size, Const) or size.elements[0] not in (4, 8, 16):
        raise it.refusal()
    type = vector(I32, int(size.elements[0]) // 4)
    given = it.read(it.operands[3], I32) if it.operands[3:] else size
    is_whole = code.compare("eq", given, size)
    code.stop_if(code.and_(code.compare("ne", given, 0), code.xor(is_whole, 1)), "oracle: part of a cp.async")
    value = code.guarded(is_whole, partial(load, code, type, it.address(it.operands[1]), 4), splat(type, 0))
    assert value
    store(code, value, it.address(it.operands[0]), 4)


def _approximate(it: _Instruction) -> None:
    callee = f"llvm.nvvm.{it.words[0]}.approx.{it.type.mangled}"
    it.write(it.operands[0], it.code.emit("opaque", it.type, it.read(it.operands[1], it.type), callee=callee))


def _divide(it: _Instruction) -> None:
    operands = (it.read(name, FLOAT) for name in it.operands[1:])
    it.write(it.operands[0], it.code.apply("fdiv", *operands, accuracy=2.0))


def _convert(it: _Instruction) -> None:
    """Between floats. Of two sources, the first goes to the high half."""
    result = _Instruction(it.code, {}, it.words[-2], "").type
    op = "fpext" if result.scalar.width > it.type.width else "fptrunc"
    values = [it.code.emit(op, result.scalar, it.read(name, it.type)) for name in it.operands[:0:-1]]
    it.write(it.operands[0], it.code.vector(result, values) if result.count else values[0])


def _convert_to_bytes(it: _Instruction) -> None:
    """Of two sources, the first goes to the high byte."""
    callee = f"{NARROWING}{it.words[-2].removesuffix('x2')}"
    sources = [it.read(name, it.type) for name in it.operands[:0:-1]]
    numbers = sources if sources[1:] else [it.code.element(sources[0], at) for at in range(2)]
    values = [it.code.emit("opaque", I8, each, callee=callee) for each in numbers]
    it.write(it.operands[0], it.code.vector(vector(I8, 2), values))


def _convert_from_bytes(it: _Instruction) -> None:
    callee, pair = f"{WIDENING}{it.words[-1].removesuffix('x2')}", it.read(it.operands[1], vector(I8, 2))
    values = [it.code.emit("opaque", HALF, it.code.element(pair, at), callee=callee) for at in range(2)]
    it.write(it.operands[0], it.code.vector(vector(HALF, 2), values))


def _shuffle(it: _Instruction) -> None:
    value, distance, clamp, members = (it.read(name, I32) for name in it.operands[1:])
    it.write(it.operands[0], shuffle(it.words[2], it.code, None, members, value, distance, clamp))


NARROWING, WIDENING = "ptx.narrow.", "ptx.widen."
"""With the name of an FP8 format, the callees that convert one number to it, saturating, and back."""
_HINTS = r"(?:\.(?:L[12]::\w+|weak|volatile|nc|c[agsv]|w[bt]|lu))*"
_SPACE = r"(?:\.global|\.shared(?:::cta)?)?"
_INSTRUCTIONS: Sequence[tuple[str, tuple[int, ...], Callable[[_Instruction], None]]] = (
    (r"\.reg", tuple(range(2, 66)), _declare),
    (r"mov\.\w+", (2,), _move),
    (rf"ld{_HINTS}{_SPACE}{_HINTS}(?:\.v[248])?\.\w+", (2, 3), _load),
    (rf"st{_HINTS}{_SPACE}{_HINTS}(?:\.v[248])?\.\w+", (2, 3), _store),
    (r"red\.[\w.:]+", (2,), _update),
    (r"atom\.[\w.:]+", (3,), _update),
    (rf"cp\.async\.c[ag]\.shared\.global{_HINTS}", (3, 4), _copy_to_shared),
    (r"createpolicy\..*|cp\.async\.(?:commit_group|wait_\w+)", (0, 1, 2), lambda _: None),
    (r"(?:ex2|lg2|rcp|rsqrt|sqrt|sin|cos|tanh)\.approx(?:\.ftz)?\.f32", (2,), _approximate),
    (r"div\.full\.f32", (3,), _divide),
    (r"cvt\.rn\.b?f16\.f32|cvt\.f32\.b?f16", (2,), _convert),
    (r"cvt\.rn\.b?f16x2\.f32", (3,), _convert),
    (r"cvt\.rn\.satfinite\.(?:e4m3|e5m2)x2\.f32", (3,), _convert_to_bytes),
    (r"cvt\.rn\.satfinite\.(?:e4m3|e5m2)x2\.f16x2", (2,), _convert_to_bytes),
    (r"cvt\.rn\.f16x2\.(?:e4m3|e5m2)x2", (2,), _convert_from_bytes),
    (r"shfl\.sync\.(?:bfly|up|down|idx)\.b32", (5,), _shuffle),
)
"""A regular expression for the opcode, the numbers of operands, and the expansion."""


def expand_ptx(code: Expander, assembly: Assembly, operands: list[Value]) -> None:
    """The outputs among `operands` get their results."""
    registers = {f"${at}": value for at, value in enumerate(operands)}
    names = [f"${at if each.tied is None else each.tied}" for at, each in enumerate(assembly.operands)]
    for line in assembly.lines:
        found = _LINE.fullmatch(OPERAND.sub(lambda each: names[int(each[each.lastindex or 0])], line))
        if not found:
            raise Unsupported(f"oracle: {line[:40]!r} in inline assembly")
        it = _Instruction(code, registers, found[3], found[4])
        rows = (
            row for row in _INSTRUCTIONS if re.fullmatch(row[0], it.opcode) and len(it.operands) in row[1]
        )
        if not (row := next(rows, None)):
            raise it.refusal()
        if found[2]:
            _under(code.xor(it.read(found[2], I1), 1) if found[1] else it.read(found[2], I1), it, row[2])
        else:
            row[2](it)
    operands[:] = (registers[f"${at}"] for at in range(len(operands)))


def _under(predicate: Value, it: _Instruction, expand: Callable[[_Instruction], None]) -> None:
    code, old, skipped = it.code, dict(it.registers), it.code.label
    with code.when(predicate):
        expand(it)
        taken = code.label
    changed: dict[str, Ref] = {
        name: code.phi({taken: it.registers[name], skipped: value})
        for name, value in old.items()
        if it.registers[name] != value
    }
    it.registers.update(changed)
