"""The parser's part for one instruction."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from fuzzer.errors import InputError, Unsupported
from fuzzer.floats import F32, as_bits
from fuzzer.ir.assembly import read_assembly
from fuzzer.ir.attributes import is_modelled
from fuzzer.ir.builtins import find_intrinsic, hint_name, is_library_math, is_pure
from fuzzer.ir.compound import AS_WRITTEN, BY_NAME, CALL, MASKED, OPAQUE
from fuzzer.ir.constrained import predicate_among, unconstrained
from fuzzer.ir.lexer import Tokens, unquote
from fuzzer.ir.literals import read_literal
from fuzzer.ir.lower.named import find_named
from fuzzer.ir.model import Instruction, Value, known_bits, splat
from fuzzer.ir.op import FAST_MATH, Op
from fuzzer.ir.ops import (
    ACCESSES,
    ASSUME,
    FCMP_PREDICATES,
    FLOAT_UPDATES,
    ICMP_PREDICATES,
    INTEGER_UPDATES,
    OPS,
    ORDERINGS,
)
from fuzzer.ir.parse_globals import EXPRESSIONS, GlobalParser, checked_alignment
from fuzzer.ir.parts import Edit, Standing
from fuzzer.ir.printer import print_name
from fuzzer.ir.source_map import Call, Flag
from fuzzer.ir.types import FLOAT, I1, I32, VOID, Type, array, pointer, struct
from fuzzer.ir.verify import field_at, well_typed

_OTHER_INSTRUCTIONS = ("ptrtoaddr", "invoke", "callbr", "indirectbr", "resume", "landingpad", "va_arg")
_CALL_WORDS = ("call", "tail", "musttail", "notail")
_INDIRECT = (*EXPRESSIONS, "bitcast", "null", "undef", "poison")
_ASSEMBLY_WORDS = ("asm", "sideeffect", "alignstack", "inteldialect", "unwind")
_REFLECT = "__nvvm_reflect"
_REFLECTED = {"__CUDA_FTZ": "nvvm-reflect-ftz", "__CUDA_PREC_SQRT": "nvvm-reflect-prec-sqrt"}
_OTHER_UPDATES = ("usub_cond", "usub_sat", "fmaximum", "fminimum", "fmaximumnum", "fminimumnum")


class _Argument(NamedTuple):
    value: Value
    attributes: list[str]
    written: Edit


class InstructionParser(GlobalParser, ABC):
    def __init__(self, tokens: Tokens) -> None:
        super().__init__(tokens)
        self.defined: dict[str, int] = {}
        """Where the definition of each function starts."""
        self.conventions: list[tuple[str, str]] = []
        """Each callee of the current function, with the convention that it is called by."""

    def instruction(self) -> Instruction | None:
        """None for debug records and the like. The name is empty where the text gives none."""
        tokens = self.tokens
        line, first, name = tokens.line, tokens.position, ""
        if tokens.peek().startswith("#dbg_") or tokens.peek() == "uselistorder":
            tokens.next()
            tokens.rest_of_line()
            self.add_part("#dbg", tokens.span(first))
            return None
        if tokens.peek().startswith("%"):
            name = self.local()
            tokens.expect("=")
        if tokens.peek() in _CALL_WORDS[1:]:
            tokens.next()
        word = tokens.peek()
        if word in _OTHER_INSTRUCTIONS:
            raise Unsupported(f"the instruction {word}")
        if word != "call" and (word not in OPS or OPS[word].form == "call"):
            raise tokens.error("an instruction")
        tokens.next()
        result = self._call(first) if word == "call" else self._operation(OPS[word])
        if isinstance(result, str):
            self._suffixes(Instruction("", OPAQUE, VOID))
            self.add_part(result, tokens.span(first))
            return None
        result, align = self._suffixes(result)
        if result.op is ASSUME:
            self.add_part(ASSUME.name, tokens.span(first), Standing.MODELLED)
        if name and result.type == VOID:
            raise InputError(f"{word} has no result to call %{name}", line)
        if align and result.op not in ACCESSES:
            raise InputError(f"{word} takes no alignment", line)
        return replace(result, name=name, line=line, align=align or result.align)

    def value(self, type: Type) -> Value:
        if self.tokens.peek().startswith("@"):
            return self.variable(type)
        return (
            self.hoisted(type, self._expression) if self.tokens.peek() in EXPRESSIONS else super().value(type)
        )

    def _expression(self) -> Instruction:
        op = OPS[self.tokens.next()]
        flags = self._flags(op.name, op.flags)
        predicate = self.tokens.next() if op.form == "compare" else ""
        if op.name == "getelementptr" and self.tokens.peek() == "inrange":
            self.attribute()
        self.tokens.expect("(")
        if op.form in ("plain", "compare"):
            if predicate and predicate not in ICMP_PREDICATES:
                raise InputError(f"{predicate[:40]!r} is not a predicate of icmp", self.tokens.line)
            operands = self._operands(2)
            type = operands[0].type.shaped(I1) if predicate else operands[0].type
            result = Instruction("", op, type, operands, predicate=predicate)
        else:
            result = self._operation(op)
        self.tokens.expect(")")
        return replace(result, flags=flags)

    def _flags(self, op: str, allowed: tuple[str, ...]) -> tuple[str, ...]:
        found: set[str] = set()
        while self.tokens.peek() in allowed or (self.tokens.peek() == "fast" and "nnan" in allowed):
            word = self.tokens.next()
            for flag in FAST_MATH if word == "fast" else (word,):
                found.add(flag)
                self.definition.flags.append(Flag(op, flag, self.tokens.span(self.tokens.position - 1)))
        return tuple(flag for flag in allowed if flag in found)

    def _suffixes(self, each: Instruction) -> tuple[Instruction, int]:
        """With what its metadata says, and its `, align N`."""
        tokens, align = self.tokens, 0
        while tokens.accept(","):
            line, first = tokens.line, tokens.position - 1
            if tokens.accept("align"):
                align = checked_alignment(str(tokens.number()), line)
                continue
            if not tokens.peek().startswith("!"):
                raise tokens.error("`align` or metadata")
            kind, node, removal = self.attachment(first)
            if node is None:
                continue
            held = self._with_metadata(each, kind, node, line)
            # A hint to vectorise a loop also allows its sums to be reordered.
            reorders = kind == "!llvm.loop" and "llvm.loop.vectorize" in tokens.text
            self.add_part(
                kind, removal, Standing.MODELLED if held else Standing.UNCHECKED if reorders else None
            )
            each = held or each
        return each, align

    def _with_metadata(self, each: Instruction, kind: str, node: list[str], line: int) -> Instruction | None:
        """None if the model has no place for it."""
        if kind == "!fpmath":
            bits = read_literal(node[-2], FLOAT) if node[-3:-2] == ["float"] else None
            if not bits or bits >= F32.inf:
                raise InputError("!fpmath takes one positive float", line)
            accuracy = float(F32.to_double(as_bits(bits))[0])
            return replace(each, accuracy=accuracy) if each.type.is_float and each.op is not CALL else None
        if each.op.name != "load" and each.op.form != "call":
            return None
        promises = each.promises.with_one(kind, node, each.type, line)
        return promises and replace(each, promises=promises)

    def _call(self, first: int) -> Instruction | str:
        """For a hint, which the model leaves out, its name. The statement starts at `first`."""
        tokens, flags_at = self.tokens, self.tokens.position
        flags = self._flags("call", FAST_MATH)
        flags_removal = tokens.span(flags_at) if flags else None
        convention, attributes = self.prefix()
        type = self.value_type(void=True)
        promises = self.promised(type, attributes)
        if tokens.peek() == "(":
            tokens.group()
        if tokens.peek() == "asm":
            return self._assembly(type)
        callee_at, callee = tokens.position, self._callee()
        written = tokens.written(callee_at)
        if callee == _REFLECT and callee not in self.defined:
            return self._reflected(type)
        if plain := unconstrained(callee):
            return self._constrained(plain, Instruction("", OPAQUE, type, flags=flags, promises=promises))
        if hint := hint_name(callee):
            if tokens.peek() != "(":
                raise tokens.error("`(`")
            tokens.group()
            self._call_attributes()
            return hint
        op = CALL if callee in self.defined else find_intrinsic(callee)
        row = None if op else find_named(callee)
        if not (op or row) and callee.startswith("llvm.") and not is_pure(callee, self.declared(callee)):
            raise Unsupported(f"the intrinsic @{callee}")
        tokens.expect("(")
        arguments = self.separated(partial(self._argument, op in MASKED), ")")
        whole_call = tokens.span(callee_at)
        if self._call_attributes() and op is ASSUME:
            return "an operand bundle of llvm.assume"
        operands = _with_alignment(op, arguments) if op in MASKED else [each.value for each in arguments]
        shape = f"{type}({', '.join(str(each.type) for each in operands)})"
        if row and not re.fullmatch(row.shape, shape):
            raise Unsupported(f"the intrinsic @{callee} as {shape}")
        op = BY_NAME[row.cooperates] if row else op
        if not op and is_library_math(callee, (type, *(each.type for each in operands))):
            op = OPAQUE
            self.notes.append(f"@{callee} is not defined, and was taken to be the device library's")
        if not op and not callee.startswith("llvm."):
            helper = self.supplied(callee, operands)
            self.definition.repairs.append(whole_call._replace(text=f"@{print_name(helper)}()"))
            return Instruction("", CALL, type, callee=helper, promises=promises)
        if not op and (type == VOID or any(each.kind == "ptr" for each in type.scalars)):
            raise Unsupported(f"the intrinsic @{callee}")
        if op and op not in (CALL, OPAQUE) and not callee.startswith("llvm."):
            self.notes.append(f"@{callee} is not defined, and was taken to be {op.name}")
        op = op or OPAQUE
        kept = tuple(flag for flag in flags if flag in op.flags and (type.is_float or op is not OPAQUE))
        if flags_removal and kept != flags:
            self.add_part("the fast-math flags of a call", flags_removal)
        named = callee if op in (CALL, OPAQUE, *BY_NAME) else ""
        call = Instruction("", op, type, tuple(operands), kept, callee=named, promises=promises)
        if op is CALL:
            self.conventions.append((callee, convention))
        elif not callee.startswith("llvm.") and not well_typed(call):
            raise Unsupported(f"the call to @{callee}, which this file does not define")
        else:
            texts = tuple(each.written for each in arguments)
            fitting = call if well_typed(call) else replace(call, op=OPAQUE, callee=callee)
            self.definition.calls.append(Call(fitting, tokens.span(first).start, written, texts))
        return call

    def _assembly(self, type: Type) -> Instruction:
        tokens, words = self.tokens, list[str]()
        while tokens.peek() in _ASSEMBLY_WORDS:
            words.append(tokens.next())
        text = tokens.next()
        tokens.expect(",")
        constraints = tokens.next()
        if not all(re.fullmatch('"[^"]*"', each) for each in (text, constraints)):
            raise InputError(
                "inline assembly takes its text and its constraints, as two strings", tokens.line
            )
        callee = f"{' '.join(words)} {text}, {constraints}"
        assembly = read_assembly(callee)
        tokens.expect("(")
        operands = tuple(each.value for each in self.separated(partial(self._argument, False), ")"))
        self._call_attributes()
        outputs = 0 if type == VOID else len(type.results)
        if (len(assembly.outputs), len(assembly.operands)) != (outputs, outputs + len(operands)):
            raise InputError("the constraints of this inline assembly do not fit its operands", tokens.line)
        return Instruction("", AS_WRITTEN[assembly.cooperates], type, operands, callee=callee)

    def _constrained(self, plain: str, call: Instruction) -> Instruction:
        tokens, metadata = self.tokens, list[str]()

        def argument() -> list[Value]:
            if not tokens.accept("metadata"):
                return [self._argument(False).value]
            tokens.accept("!")
            metadata.append(unquote(tokens.next().removeprefix("!")))
            return []

        tokens.expect("(")
        operands = tuple(value for each in self.separated(argument, ")") for value in each)
        self._call_attributes()
        self.add_part("constrained intrinsics", Edit(0, 0))
        row = find_named(plain)
        op = OPS.get(plain) or find_intrinsic(plain) or (BY_NAME[row.cooperates] if row else OPAQUE)
        return replace(
            call,
            op=op,
            operands=operands,
            flags=tuple(flag for flag in call.flags if flag in op.flags),
            predicate=predicate_among(metadata),
            callee=plain if op in (OPAQUE, *BY_NAME) else "",
        )

    def _reflected(self, type: Type) -> Instruction:
        """NVIDIA's library asks whether to flush denormals, and a flag of the module answers."""
        names = (unquote(token[1:]) for token in self.tokens.group() if token.startswith("@"))
        self._call_attributes()
        question = " ".join(word for name in names for word in self.metadata.get(f"@{name}", ()))
        flag = next((flag for asked, flag in _REFLECTED.items() if asked in question), None)
        if not flag or type != I32:
            raise Unsupported(f"@{_REFLECT} of anything but {' or '.join(_REFLECTED)}")
        found = re.search(rf'!"{flag}", i32 ([01])\b', self.tokens.text)
        return Instruction("", OPS["bitcast"], I32, (splat(I32, int(found[1]) if found else 0),))

    def _callee(self) -> str:
        tokens = self.tokens
        if tokens.peek().startswith("@"):
            return unquote(tokens.next()[1:])
        if tokens.peek().startswith("%") or tokens.peek() in _INDIRECT:
            raise Unsupported("indirect calls")
        raise tokens.error("the name of a function")

    def _argument(self, is_masked: bool) -> _Argument:
        """The alignment of a masked access is an operand in the model."""
        first, type, attributes = self.tokens.position, self.value_type(), self.attributes()
        for each in attributes:
            if not (is_masked and each.name == "align"):
                self.add_attribute(each)
        return _Argument(self.value(type), [each.word for each in attributes], self.tokens.written(first))

    @abstractmethod
    def declared(self, name: str) -> list[str]:
        """The attributes of a function's declaration."""

    @abstractmethod
    def supplied(self, callee: str, arguments: list[Value]) -> str:
        """The name of a helper with no parameters that does what this call to a device library would."""

    def _call_attributes(self) -> bool:
        """Whether there is an operand bundle among them."""
        tokens, has_bundle = self.tokens, False
        while not (tokens.at_line_start or tokens.peek() in (",", "}", *_CALL_WORDS) or tokens.peek() in OPS):
            if tokens.peek().startswith("%") or tokens.peek().endswith(":"):
                break
            if tokens.peek() == "[":
                has_bundle = bool(tokens.group())
            else:
                for each in self.group() if tokens.peek().startswith("#") else [self.located_attribute()]:
                    # The group may be a function's too, where it says how floats behave.
                    self.add_attribute(each, Standing.HARMLESS if is_modelled(each.name) else None)
        return has_bundle

    def _operation(self, op: Op) -> Instruction:
        tokens = self.tokens
        atomic = op.name in ("load", "store") and tokens.accept("atomic")
        if op.name == "cmpxchg":
            tokens.accept("weak")  # it only allows more failures
        blank = Instruction("", op, VOID, flags=self._flags(op.name, op.flags))
        if op.form == "own":
            parse: Callable[[Instruction], Instruction] = getattr(
                self, "_listed" if op.gives else f"_{op.name}"
            )
            return self._ordered(parse(blank)) if atomic else parse(blank)
        if op.form == "cast":
            operand = self.operand()
            tokens.expect("to")
            return replace(blank, type=self.value_type(), operands=(operand,))
        predicate = ""
        if op.form == "compare":
            if tokens.peek() not in (FCMP_PREDICATES if op.name == "fcmp" else ICMP_PREDICATES):
                raise tokens.error(f"a predicate of {op.name}")
            predicate = tokens.next()
        operands = [self.operand()]
        type = operands[0].type
        for _ in op.operand_pattern[1:]:
            tokens.expect(",")
            operands.append(self.value(type))
        result = type.shaped(I1) if predicate else type
        return replace(blank, type=result, operands=tuple(operands), predicate=predicate)

    def _operands(self, count: int) -> tuple[Value, ...]:
        operands = [self.operand()]
        while len(operands) < count:
            self.tokens.expect(",")
            operands.append(self.operand())
        return tuple(operands)

    def _more(self) -> bool:
        """Consume a comma, unless it introduces a suffix."""
        following = self.tokens.peek(1)
        return following != "align" and not following.startswith("!") and self.tokens.accept(",")

    def _label(self) -> str:
        self.tokens.expect("label")
        return self.local()

    def _listed(self, blank: Instruction) -> Instruction:
        assert blank.op.gives
        operands = self._operands(blank.op.arity)
        return replace(blank, type=blank.op.gives(*(each.type for each in operands)), operands=operands)

    def _indexed(self, each: Instruction) -> tuple[Instruction, Type]:
        """With its indices, and the type of the field that they lead to."""
        self.tokens.expect(",")
        index, inner = self.tokens.number(), []
        while self._more():
            inner.append(self.tokens.number())
        each, aggregate = replace(each, index=index, inner=tuple(inner)), each.operands[0].type
        if not (field := field_at(each, aggregate)):
            path = ", ".join(map(str, (index, *inner)))
            raise InputError(f"{aggregate} has no field {path[:40]}", self.tokens.line)
        return each, field

    def _extractvalue(self, blank: Instruction) -> Instruction:
        each, field = self._indexed(replace(blank, operands=self._operands(1)))
        return replace(each, type=field)

    def _insertvalue(self, blank: Instruction) -> Instruction:
        operands = self._operands(2)
        return self._indexed(replace(blank, type=operands[0].type, operands=operands))[0]

    def _alloca(self, blank: Instruction) -> Instruction:
        tokens, type, align, space = self.tokens, self.type(), 0, 0
        while not tokens.peek(1).startswith("!") and tokens.accept(","):
            if tokens.accept("align"):
                align = checked_alignment(str(tokens.number()), tokens.line)
            elif tokens.peek() == "addrspace":
                space = 5 if self.attribute() == "addrspace(5)" else 0
            elif (count := known_bits(self.operand())) is not None:
                type = type if count == 1 else array(type, count)
            else:
                raise Unsupported("an alloca whose size is not a constant")
        self.definition.moves_memory |= not space
        return replace(blank, type=pointer(space), pointee=type, align=align)

    def _phi(self, blank: Instruction) -> Instruction:
        type, tokens = self.value_type(), self.tokens
        values: list[Value] = []
        labels = []
        while not values or self._more():
            tokens.expect("[")
            values.append(self.value(type))
            tokens.expect(",")
            labels.append(self.local())
            tokens.expect("]")
        return replace(blank, type=type, operands=tuple(values), labels=tuple(labels))

    def _getelementptr(self, blank: Instruction) -> Instruction:
        pointee = self.type()
        self.tokens.expect(",")
        operands = [self.operand()]
        while self._more():
            operands.append(self.operand())
        widest = max((each.type for each in operands), key=lambda type: type.count)
        if operands[0].type.scalar.kind != "ptr":
            widest = operands[0].type
        return replace(
            blank, type=widest.shaped(operands[0].type.scalar), operands=tuple(operands), pointee=pointee
        )

    def _load(self, blank: Instruction) -> Instruction:
        type = self.value_type()
        self.tokens.expect(",")
        return replace(blank, type=type, operands=self._operands(1))

    def _ordered(self, each: Instruction, count: int = 1) -> Instruction:
        tokens, scope, words = self.tokens, "", list[str]()
        if tokens.accept("syncscope"):
            tokens.expect("(")
            scope = unquote(tokens.next())
            tokens.expect(")")
        while len(words) < count:
            if tokens.peek() not in ORDERINGS:
                raise tokens.error("a memory ordering")
            words.append(tokens.next())
        return replace(each, ordering=" ".join(words), scope=scope)

    def _fence(self, blank: Instruction) -> Instruction:
        return self._ordered(blank)

    def _atomicrmw(self, blank: Instruction) -> Instruction:
        if self.tokens.peek() in _OTHER_UPDATES:
            raise Unsupported(f"atomicrmw {self.tokens.peek()}")
        if self.tokens.peek() not in INTEGER_UPDATES + FLOAT_UPDATES:
            raise self.tokens.error("an operation of atomicrmw")
        update, operands = self.tokens.next(), self._operands(2)
        return self._ordered(replace(blank, type=operands[1].type, operands=operands, predicate=update))

    def _cmpxchg(self, blank: Instruction) -> Instruction:
        operands = self._operands(3)
        return self._ordered(replace(blank, type=struct(operands[1].type, I1), operands=operands), 2)

    def _br(self, blank: Instruction) -> Instruction:
        if self.tokens.peek() == "label":
            return replace(blank, labels=(self._label(),))
        condition, labels = self._operands(1), []
        for _ in range(2):
            self.tokens.expect(",")
            labels.append(self._label())
        return replace(blank, operands=condition, labels=tuple(labels))

    def _switch(self, blank: Instruction) -> Instruction:
        operands: list[Value] = []
        labels = []
        while not (operands and self.tokens.accept("]")):
            operands.append(self.operand())
            self.tokens.expect(",")
            labels.append(self._label())
            if len(labels) == 1:
                self.tokens.expect("[")
        return replace(blank, operands=tuple(operands), labels=tuple(labels))

    def _ret(self, blank: Instruction) -> Instruction:
        return blank if self.tokens.accept("void") else replace(blank, operands=self._operands(1))

    def _unreachable(self, blank: Instruction) -> Instruction:
        return blank


def _with_alignment(op: Op, arguments: list[_Argument]) -> list[Value]:
    """The operands of a masked access in their older form, where the alignment is one of them."""
    operands, at = [each.value for each in arguments], op.immediates[0]
    if len(operands) == 3:
        stated = (
            word.removeprefix("align ") for word in arguments[at - 1].attributes if word.startswith("align ")
        )
        operands.insert(at, splat(I32, int(next(stated, "1")[:10])))
    return operands
