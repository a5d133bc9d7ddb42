"""What each node of a selection DAG means, in the IR's operations. A node that is absent is not judged."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial, reduce

from fuzzer.errors import Unsupported
from fuzzer.ir.model import Instruction, Ref
from fuzzer.ir.ops import FCMP_PREDICATES, OPS
from fuzzer.ir.types import BFLOAT, FLOAT, FLOATS, HALF, I1, I8, I16, I32, Type, integer, struct, vector
from fuzzer.oracle.values import Nodes, Values
from fuzzer.triage.cause.terms import REGISTER, Term

_FLOATS = {each.mangled: each for each in FLOATS.values()}


def type_named(name: str) -> Type:
    """From a DAG's spelling, such as `v2f16`."""
    count = name.removeprefix("v").rstrip("0123456789").rstrip("bfi") if name.startswith("v") else ""
    scalar = name.removeprefix(f"v{count}")
    if not (scalar in _FLOATS or (scalar[1:].isdigit() and scalar[0] == "i" and int(scalar[1:]) <= 64)):
        raise Unsupported(f"the type {name} of a DAG")
    element = _FLOATS.get(scalar) or integer(int(scalar[1:]))
    return vector(element, int(count)) if count else element


def type_of(value: Nodes) -> Type:
    return vector(value[0].type, len(value)) if len(value) > 1 else value[0].type


@dataclass(frozen=True)
class Computing:
    """One node that is being computed."""

    term: Term
    values: Values
    ieee: bool
    unspecified: Callable[[Type], Nodes]
    """Gives bits that may be anything."""

    @property
    def type(self) -> Type:
        return type_named(self.term.type)

    @property
    def narrow(self) -> Type:
        """The type that is its last operand."""
        return type_named(self.term.operands[-1].detail).scalar

    def constant(self, bits: int, type: Type | None = None) -> Nodes:
        return [self.values.constant(each, bits & each.ones) for each in (type or self.type).scalars]

    def do(
        self,
        name: str,
        *operands: Nodes | int,
        to: Type | None = None,
        predicate: str = "",
        own: bool = False,
    ) -> Nodes:
        """Of the first operand's type, unless `to` says otherwise. `own` gives it the node's flags."""
        like = type_of(next(each for each in operands if not isinstance(each, int)))
        given = [self.constant(each, like) if isinstance(each, int) else each for each in operands]
        op = OPS.get(name) or OPS.get(f"llvm.{name}") or OPS[f"llvm.amdgcn.{name}"]
        flags = tuple(each for each in self.term.detail.split() if own and each in op.flags)
        refs = tuple(Ref("", type_of(each)) for each in given)
        return self.values.compute(Instruction("", op, to or like, refs, flags, predicate), given)

    def resize(self, value: Nodes, scalar: Type, signed: bool = False) -> Nodes:
        width = value[0].type.width
        op = "trunc" if scalar.width < width else "sext" if signed else "zext"
        return value if scalar.width == width else self.do(op, value, to=type_of(value).shaped(scalar))

    def compare(self, predicate: str, a: Nodes, b: Nodes | int) -> Nodes:
        op = "fcmp" if a[0].type.is_float else "icmp"
        return self.do(op, a, b, to=type_of(a).shaped(I1), predicate=predicate, own=True)

    def select(self, condition: Nodes, yes: Nodes, no: Nodes) -> Nodes:
        return self.do("select", self.resize(condition, I1), yes, no, to=type_of(yes))

    def any_extend(self, value: Nodes, scalar: Type) -> Nodes:
        if scalar.width <= value[0].type.width:
            return self.resize(value, scalar)
        high = self.do("and", self.unspecified(type_of(value).shaped(scalar)), ~value[0].type.ones)
        return self.do("or", self.resize(value, scalar), high)


Meaning = Callable[..., Nodes]
"""`meaning(computing, *operands)`. A node's second result follows its first."""


def _same(name: str, operands: int = 3) -> Meaning:
    return lambda c, *given: c.do(name, *given[:operands], to=c.type, own=True)


def _with_second(name: str, second: Type) -> Meaning:
    return lambda c, *given: c.do(name, *given, to=struct(c.type, c.type.shaped(second)))


def _shift(name: str) -> Meaning:
    return lambda c, *given: c.do(name, *given[:-1], c.resize(given[-1], c.type.scalar), own=True)


def _count(name: str, zero_is_poison: bool) -> Meaning:
    return lambda c, a: c.do(name, a, c.constant(zero_is_poison, I1))


def _find_bit(name: str) -> Meaning:
    return lambda c, a: c.select(c.compare("eq", a, 0), c.constant(-1), _count(name, False)(c, a))


def _setcc(c: Computing, a: Nodes, b: Nodes) -> Nodes:
    predicate = c.term.detail.split()[0]
    if not a[0].type.is_float:
        return c.compare(f"s{predicate}" if predicate in ("lt", "le", "gt", "ge") else predicate, a, b)
    predicate = {"o": "ord", "uo": "uno"}.get(predicate, predicate)
    if predicate in FCMP_PREDICATES:
        return c.compare(predicate, a, b)
    # The rest leave the answer for a NaN open.
    return c.select(
        c.compare("uno", a, b), c.unspecified(type_of(a).shaped(I1)), c.compare(f"o{predicate}", a, b)
    )


def _ieee_extreme(name: str, c: Computing, *given: Nodes) -> Nodes:
    """As IEEE 754-2008 has it, and the instruction in IEEE mode: a signalling NaN gives a quiet one."""

    def pick(a: Nodes, b: Nodes) -> Nodes:
        tests = [c.do("is.fpclass", x, c.constant(c.ieee, I32), to=type_of(x).shaped(I1)) for x in (a, b)]
        return c.select(
            c.do("or", *tests), c.do("canonicalize", c.do("fadd", a, b)), c.do(name, a, b, own=True)
        )

    return reduce(pick, given)


def _chain(name: str) -> Meaning:
    return lambda c, *given: reduce(partial(c.do, name), given)


def _extremes(end: str) -> dict[str, Meaning]:
    return {
        f"f{end}num_ieee": partial(_ieee_extreme, f"{end}imumnum"),
        f"F{end.upper()}3": partial(_ieee_extreme, f"{end}imumnum"),
        f"F{end.upper()}IMUM3": _chain(f"{end}imum"),
        f"S{end.upper()}3": _chain(f"s{end}"),
        f"U{end.upper()}3": _chain(f"u{end}"),
    }


def _median(sign: str) -> Meaning:
    low, high = f"{sign}min", f"{sign}max"
    return lambda c, a, b, x: c.do(high, c.do(low, a, b), c.do(low, c.do(high, a, b), x))


def _copysign(c: Computing, a: Nodes, sign: Nodes) -> Nodes:
    """The sign may be of another format."""
    bits = c.do("bitcast", sign, to=type_of(sign).shaped(integer(sign[0].type.width)))
    return c.select(c.compare("slt", bits, 0), c.do("fneg", c.do("fabs", a)), c.do("fabs", a))


def _product(signed: bool, width: int = 0, shift: int = 0) -> Meaning:
    """Of the operands' low `width` bits, and from the result's bit `shift` on; plus any third operand."""

    def meaning(c: Computing, a: Nodes, b: Nodes, *addend: Nodes) -> Nodes:
        if (width or c.type.scalar.width) > 32:
            raise Unsupported("the high half of a 64-bit product")
        factors = (
            c.resize(c.resize(x, integer(width or x[0].type.width)), integer(64), signed) for x in (a, b)
        )
        product = c.do("lshr", c.do("mul", *factors), shift and c.type.scalar.width)
        return reduce(partial(c.do, "add"), addend, c.resize(product, c.type.scalar))

    return meaning


def _byte_dot(signed: bool) -> Meaning:
    def meaning(c: Computing, a: Nodes, b: Nodes, addend: Nodes, clamp: Nodes) -> Nodes:
        if number(clamp):
            raise Unsupported("a dot product that clamps")
        factors = (c.resize(c.do("bitcast", x, to=vector(I8, 4)), I32, signed) for x in (a, b))
        return reduce(partial(c.do, "add"), ([each] for each in c.do("mul", *factors)), addend)

    return meaning


def _whole_product(signed: bool) -> Meaning:
    return lambda c, a, b: [*_product(signed)(c, a, b), *_product(signed, shift=1)(c, a, b)]


def _exponent(c: Computing, a: Nodes) -> Nodes:
    """The instruction's is zero for a NaN or an infinity."""
    is_finite = c.compare("olt", c.do("fabs", a), a[0].type.format.inf)
    exponent = c.do("frexp", a, to=struct(type_of(a), I32))[1:]
    return c.resize(c.select(is_finite, exponent, c.constant(0, I32)), c.type)


def _with_carry(name: str) -> Meaning:
    def meaning(c: Computing, a: Nodes, b: Nodes, carry: Nodes) -> Nodes:
        partial_result, first = _with_second(name, I1)(c, a, b)
        result, second = _with_second(name, I1)(c, [partial_result], c.resize(carry, c.type))
        return [result, *c.do("or", [first], [second])]

    return meaning


def _field(signed: bool) -> Meaning:
    def meaning(c: Computing, a: Nodes, offset: Nodes, width: Nodes) -> Nodes:
        if not (bits := number(width) & 31):
            return c.constant(0)
        shifted = c.do("ashr" if signed else "lshr", a, c.do("and", offset, 31))
        return c.resize(c.resize(shifted, integer(bits)), I32, signed)

    return meaning


def _byte_to_float(index: int) -> Meaning:
    return lambda c, a: c.do("uitofp", c.do("and", c.do("lshr", a, 8 * index), 255), to=FLOAT)


def _from_bits(scalar: Type) -> Meaning:
    return lambda c, a: c.do("fpext", c.do("bitcast", c.resize(a, I16), to=scalar), to=c.type)


def _to_bits(scalar: Type) -> Meaning:
    return lambda c, a: c.resize(c.do("bitcast", c.do("fptrunc", a, to=scalar), to=I16), c.type)


def _saturating(name: str, signed: bool) -> Meaning:
    return lambda c, a: c.resize(c.do(name, a, to=c.type.shaped(c.narrow)), c.type.scalar, signed)


def number(value: Nodes) -> int:
    """The reference value of an index or an address."""
    bits, vague, taint = value[0].value.full()
    if vague[0] and not taint[0]:
        raise Unsupported("an index or an address that is not judged")
    return int(bits[0])


def _elements(c: Computing, *given: Nodes) -> Nodes:
    """An operand may be wider than an element, and those that are missing may be anything."""
    found = [each for value in given for each in c.resize(value, c.type.scalar)]
    return [*found, *c.unspecified(c.type)[len(found) :]] if len(found) < c.type.count else found


def _extract(c: Computing, value: Nodes, index: Nodes) -> Nodes:
    found = value[number(index) :][: len(c.type.scalars)]
    return c.any_extend(found, c.type.scalar) if found else c.unspecified(c.type)


def _insert(c: Computing, value: Nodes, part: Nodes, index: Nodes) -> Nodes:
    if (start := number(index)) >= len(value):
        return c.unspecified(c.type)
    return [*value[:start], *c.resize(part, c.type.scalar), *value[start + len(part) :]]


def _shuffle(c: Computing, first: Nodes, second: Nodes) -> Nodes:
    both, mask = [*first, *second], c.term.detail.strip("<>").split(",")
    return [both[int(each)] if each.isdigit() else c.unspecified(c.type)[0] for each in mask]


def _own_bit(c: Computing, mask: Nodes) -> Nodes:
    """A lane sees of a wave's mask only its own bit, which is kept as the lowest."""
    return c.resize(mask, I1)


def _left_out(c: Computing, mask: Nodes) -> Nodes:
    """The mask of the lanes that do not enter a branch's block."""
    scalar = type_named(c.term.text.split()[1].split(",")[-2])
    return c.resize(c.do("xor", _own_bit(c, mask), 1), scalar)


def _renamed(pairs: str) -> Sequence[tuple[str, str]]:
    """`node=operation`, or one word for both."""
    return [(word.partition("=")[0], word.rpartition("=")[2]) for word in pairs.split()]


_AS_IN_THE_IR = _renamed("""
    add ptradd=add sub mul udiv sdiv urem srem and or xor smin smax umin umax ctpop bswap bitreverse freeze
    uaddsat=uadd.sat usubsat=usub.sat saddsat=sadd.sat ssubsat=ssub.sat ushlsat=ushl.sat sshlsat=sshl.sat
    truncate=trunc zero_extend=zext sign_extend=sext bitcast select vselect=select
    fadd fsub fmul fdiv frem fma fmuladd fneg fabs fsqrt=sqrt fcanonicalize=canonicalize fldexp=ldexp
    fminnum=minnum fmaxnum=maxnum fminimum=minimum fmaximum=maximum
    fminimumnum=minimumnum fmaximumnum=maximumnum is_fpclass=is.fpclass
    ffloor=floor fceil=ceil ftrunc=llvm.trunc frint=rint fnearbyint=rint froundeven=rint fround=round
    fp_extend=fpext fp_to_sint=fptosi fp_to_uint=fptoui sint_to_fp=sitofp uint_to_fp=uitofp
    fmed3 FMED3=fmed3 class FP_CLASS=class fract FRACT=fract rcp RCP=rcp RCP_IFLAG=rcp perm PERM=perm
    cvt.pkrtz CVT_PKRTZ_F16_F32=cvt.pkrtz fmul.legacy FMUL_LEGACY=fmul.legacy alignbyte
""")
QUIETING = dict(
    _renamed("""
    fadd fsub fmul fdiv frem fma fmad fsqrt fldexp fp_round fp_extend RCP FRACT FMUL_LEGACY frexp.mant
    ffloor fceil ftrunc frint fnearbyint froundeven fround
""")
).keys()
"""In the IR these may pass a signalling NaN on. SelectionDAG counts on it that they do not."""
NAMES_IN_IR = dict((*_AS_IN_THE_IR, *_renamed("setcc=fcmp fp_round=fptrunc fcopysign=copysign ftrunc")))
MEANINGS: dict[str, Meaning] = {
    **{node: _same(name) for node, name in _AS_IN_THE_IR},
    **{node: _shift(name) for node, name in _renamed("shl srl=lshr sra=ashr fshl fshr")},
    **{
        f"{sign}{op}o": _with_second(f"{sign}{op}.with.overflow", I1)
        for sign in "su"
        for op in ("add", "sub", "mul")
    },
    **{f"u{op}o_carry": _with_carry(f"u{op}.with.overflow") for op in ("add", "sub")},
    **{f"{name}_zero_undef": _count(name, True) for name in ("ctlz", "cttz")},
    **{name: _count(name, False) for name in ("ctlz", "cttz", "abs")},
    **{f"CVT_F32_UBYTE{index}": _byte_to_float(index) for index in range(4)},
    **_extremes("min"),
    **_extremes("max"),
    **dict.fromkeys(
        ("AssertZext", "AssertSext", "AssertAlign", "AssertNoFPClass", REGISTER), lambda c, a, *_: a
    ),
    **dict.fromkeys(("BUILD_VECTOR", "concat_vectors", "scalar_to_vector"), _elements),
    **dict.fromkeys(("extract_vector_elt", "extract_subvector"), _extract),
    **dict.fromkeys(("insert_vector_elt", "insert_subvector"), _insert),
    **dict.fromkeys(("fmad", "FMAD_FTZ", "fmad.ftz"), lambda c, a, b, x: c.do("fadd", c.do("fmul", a, b), x)),
    **dict.fromkeys(("fp_to_fp16", "FP_TO_FP16"), _to_bits(HALF)),
    **dict.fromkeys(("if", "else"), lambda c, a: [*_own_bit(c, a), *_left_out(c, a)]),
    **dict.fromkeys(("IF", "ELSE"), _left_out),
    "if.break": lambda c, a, mask: c.do("or", c.resize(a, c.type), mask),
    "loop": _own_bit,
    "fp_to_bf16": _to_bits(BFLOAT),
    "fp16_to_fp": _from_bits(HALF),
    "bf16_to_fp": _from_bits(BFLOAT),
    "fp_round": _same("fptrunc", 1),
    "fp_to_sint_sat": _saturating("fptosi.sat", True),
    "fp_to_uint_sat": _saturating("fptoui.sat", False),
    **dict.fromkeys(("fcopysign", "FCOPYSIGN"), _copysign),
    "ffrexp": _with_second("frexp", I32),
    "frexp.mant": lambda c, a: c.do("frexp", a, to=struct(c.type, I32))[:1],
    "frexp.exp": _exponent,
    "extract_element": lambda c, a, half: c.do("bitcast", a, to=vector(c.type, 2))[number(half) :][:1],
    **{f"{sign}mul_lohi": _whole_product(sign == "s") for sign in "su"},
    **{f"mul.{sign}24": _product(sign == "i", 24) for sign in "iu"},
    **{f"{sign}dot4": _byte_dot(sign == "s") for sign in "su"},
    "FFBH_I32": lambda c, a: _find_bit("ctlz")(c, c.do("xor", a, c.do("ashr", a, 31))),
    "setcc": _setcc,
    "select_cc": lambda c, a, b, yes, no: c.select(_setcc(c, a, b), yes, no),
    "vector_shuffle": _shuffle,
    "build_pair": lambda c, low, high: c.do("bitcast", [*low, *high], to=c.type),
    "any_extend": lambda c, a: c.any_extend(a, c.type.scalar),
    "sign_extend_inreg": lambda c, a: c.resize(c.resize(a, c.narrow), c.type.scalar, signed=True),
    "rotl": lambda c, a, count: _shift("fshl")(c, a, a, count),
    "rotr": lambda c, a, count: _shift("fshr")(c, a, a, count),
    "mulhu": _product(False, shift=1),
    "mulhs": _product(True, shift=1),
    **{f"{op}_U24": _product(False, 24, op == "MULHI") for op in ("MUL", "MAD", "MULHI")},
    **{f"{op}_I24": _product(True, 24, op == "MULHI") for op in ("MUL", "MAD", "MULHI")},
    "MAD_U64_U32": _product(False, 32),
    "MAD_I64_I32": _product(True, 32),
    "CLAMP": lambda c, a: c.do("minimumnum", c.do("maximumnum", a, 0), c.type.format.one),
    "SMED3": _median("s"),
    "UMED3": _median("u"),
    "BFE_U32": _field(False),
    "BFE_I32": _field(True),
    "FFBH_U32": _find_bit("ctlz"),
    "FFBL_B32": _find_bit("cttz"),
}
