"""Which operations GlobalISel refuses, and on which types, found by asking it.

One refusal costs a whole kernel, so the generator has to know. The answer depends only on the compiler and
the target. An operation that crashes the compiler is not refused: that is a finding.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from fuzzer.errors import CompilerCrash, Unsupported
from fuzzer.ir.model import Block, Function, Instruction, Param, Ref, Value, instruction, splat
from fuzzer.ir.op import Op
from fuzzer.ir.ops import OPS
from fuzzer.ir.types import BFLOAT, FLOAT, FLOATS, GLOBAL, HALF, I1, I32, INTEGERS, VOID, Type, vector

Compile = Callable[[Function], str]
"""To assembly."""
_LENGTH = 3
"""The legaliser pads or splits such a vector, so it meets the rules for the other lengths too."""
_PLAIN, _SCALAR, _VECTOR = range(3)
"""The stages. An operation that is refused on float and i32 is taken to be refused on every type."""


class _Instance(NamedTuple):
    op: Op
    result: Type
    operands: tuple[Type, ...]

    @property
    def types(self) -> tuple[Type, ...]:
        return (*_fields(self.result), *self.operands)

    @property
    def stage(self) -> int:
        if any(each.kind == "vector" for each in self.types):
            return _VECTOR
        return _PLAIN if self.op.form != "cast" and {*self.types} <= {FLOAT, I32, I1} else _SCALAR

    @property
    def names(self) -> list[str]:
        """Each name that would make the generator leave it out, the broadest first."""
        pairs = [each.scalar.text for each in self.types]
        pairs += [f"<{each.scalar}>" for each in self.types if each.kind == "vector"]
        return [self.op.name, *(f"{self.op.name} {pair}" for pair in pairs)]


def refused(compile: Compile, lacks: frozenset[str]) -> frozenset[str]:
    """As `generate` takes them: `OP`, `TYPE`, `OP TYPE` and, for vectors alone, `OP <TYPE>`. `lacks` are
    operations that need no trying."""
    has_bfloat = _knows_bfloat(compile)
    floats = [each for each in FLOATS.values() if each != BFLOAT or has_bfloat]
    ops = [op for op in OPS.values() if op.weight and op.signature and op.name not in lacks]
    instances = [each for op in ops for each in _instances(op, floats)]
    # Refusals cluster by type, and halving is quickest when they lie together.
    instances.sort(key=lambda each: BFLOAT in (type.scalar for type in each.types))
    # Each refusal ends the compiler's process, so nothing is tried that an earlier stage has ruled out.
    names: set[str] = set()
    good: list[_Instance] = []
    for stage in (_PLAIN, _SCALAR, _VECTOR):
        tried = [each for each in instances if each.stage == stage and names.isdisjoint(each.names)]
        bad = list(_search(compile, tried))
        good += [each for each in tried if each not in bad]
        names |= _cover(bad, good)
    if not _accepts(compile, _function([_Instance(OPS["bitcast"], FLOAT, (I32,))], constants=True)):
        names.add("bitcast constant")
    return frozenset(names if has_bfloat else {*names, BFLOAT.text})


def _accepts(compile: Compile, function: Function) -> bool:
    try:
        with suppress(CompilerCrash):
            compile(function)
    except Unsupported:
        return False
    return True


def _knows_bfloat(compile: Compile) -> bool:
    """Where its types are only sizes, GlobalISel refuses bfloat or takes it for half."""
    try:
        return compile(addition(HALF)) != compile(addition(BFLOAT))
    except (Unsupported, CompilerCrash):
        return False


def addition(type: Type) -> Function:
    return _function([_Instance(OPS["fadd"], type, (type, type))])


def _instances(op: Op, floats: Sequence[Type]) -> Iterator[_Instance]:
    variables = [word for word in dict.fromkeys(op.result_pattern + op.operand_pattern) if word in "FGIJ"]
    has_logic = op.form == "cast" or op.name in ("and", "or", "xor")
    integers = [each for each in INTEGERS if each != I1 or has_logic]
    exponents = [I32] if "F" in variables else integers
    options = [{"I": integers, "J": exponents}.get(word, floats) for word in variables]
    for is_vector, scalars in product((False, True) if variables else (False,), product(*options)):
        types = (vector(each, _LENGTH) if is_vector else each for each in scalars)
        result, operands = op.instantiate(dict(zip(variables, types, strict=True)))
        if op.bind(result, operands) is not None:
            yield _Instance(op, result, operands)


def _fields(type: Type) -> tuple[Type, ...]:
    return type.members if type.kind == "struct" else (type,)


def _function(instances: Sequence[_Instance], constants: bool = False) -> Function:
    """Each operand varies by lane, or else is a constant."""
    memory, body = Param("memory", GLOBAL), list[Instruction]()
    loaded: dict[tuple[int, Type], Ref] = {}

    def emit(op: str, type: Type, *operands: Value, **details: object) -> Ref:
        body.append(instruction(f"v{len(body)}" if type != VOID else "", op, type, *operands, **details))
        return body[-1].ref

    def operand(word: str, position: int, type: Type) -> Value:
        if constants or word.startswith("#"):
            return splat(type, 3)
        if (position, type) not in loaded:
            loaded[position, type] = emit("load", type, address, flags=("volatile",))
        return loaded[position, type]

    address = emit("getelementptr", GLOBAL, memory.ref, emit("llvm.amdgcn.workitem.id.x", I32), pointee=I32)
    for op, result, types in instances:
        operands = map(operand, op.operand_pattern or "I", range(len(types)), types)
        value = emit(op.name, result, *operands, predicate="ult" if op.form == "compare" else "")
        for index, field in enumerate(_fields(result)):
            part = value if field == result else emit("extractvalue", field, value, index=index)
            emit("store", VOID, part, address, flags=("volatile",))
    emit("ret", VOID)
    return Function("probe", (memory,), (Block("entry", tuple(body)),))


def _search(compile: Compile, instances: Sequence[_Instance]) -> Iterator[_Instance]:
    """Most are accepted, so many are tried at once, and halved only if that fails."""
    try:
        compile(_function(instances))
        return
    except Unsupported:
        if len(instances) == 1:
            yield instances[0]
    except CompilerCrash:
        pass  # it may hide a refusal of another one
    if middle := len(instances) // 2:
        yield from _search(compile, instances[:middle])
        yield from _search(compile, instances[middle:])


def _cover(bad: Sequence[_Instance], good: Sequence[_Instance]) -> set[str]:
    """Names that leave out every bad instance, and few good ones."""
    lost = Counter(name for each in good for name in set(each.names))
    names: set[str] = set()
    for each in bad:
        if names.isdisjoint(each.names):
            names.add(min(each.names, key=lost.__getitem__))
    return names
