"""What tells a miscompile from others: the rewrite behind it or, for want of that, its shape."""

import re
from collections.abc import Iterable, Iterator

from fuzzer.devices.audit.breach import HAZARD, Breach
from fuzzer.findings.record import Signature
from fuzzer.floats import as_bits
from fuzzer.ir.lower import lowered
from fuzzer.ir.ops import ATOMICS, COOPERATIVE
from fuzzer.oracle import allowed_values
from fuzzer.oracle.lanes import UNSAFE
from fuzzer.targets import Target
from fuzzer.triage.cause.blame import BACK_END, JIT, MIDDLE_END
from fuzzer.triage.cause.dag.reading import BUILDING, COMBINE, PROMOTION, SELECTION
from fuzzer.triage.cause.located import Located
from fuzzer.triage.cause.terms import CONSTANT, Rewrite, Term, prominent, walk
from fuzzer.triage.draft import operations, operations_behind, stores
from fuzzer.triage.focus import Focus
from fuzzer.triage.shape import (
    circumstances,
    essential,
    family,
    modes,
    needed_types,
    needs_denormal_result,
)

EFFECTS = dict.fromkeys(("value", "nan-vs-number", "zero-sign", "missing-store", "accuracy"), "number")
"""Which of these a wrong number turns out to be is mostly a matter of the inputs."""
_KIN = (
    (r"max", "min"),
    (r"minimumnum|minnum_ieee", "minnum"),
    (r"[su](?=int|itofp|min|div|rem|add|sub|mul|dot)|(?<=fpto)[su]", ""),
    (r"^(and|or|xor)$", "logic"),
    (r"^f?(floor|ceil|rint|nearbyint|roundeven|round)$|^ftrunc$", "round"),
    (r"fshr", "fshl"),
    (r"^rem$", "div"),
    (r"^vselect$", "select"),
    (r"^fmuladd$|^fmad$", "fma"),
    (r"(?<=_cmp)_[a-z]+|^[sv]_|_(?:[fbiu]+|fp)\d+(?=_|$)", ""),
)
"""A compiler handles the operations that these bring together in one piece of code."""
_MODIFIERS = {"fneg", "fabs", "fsub"}
"""What instruction selection folds into an operand of any instruction."""
_RESIZES = ("truncate", "zero_extend", "sign_extend")
_ARITHMETIC = re.compile("f(add|sub|mul|div|rem)")
_READERS = re.compile("fabs|copysign|fcmp|icmp|is.fpclass|class|select|logic|[al]shr|[sz]ext|trunc")
"""The IR's operations that test a sign or a class, or act on such a test."""
_MNEMONIC = re.compile(r"^\t(?!ld\.|cvta|ret|s_(?:load|wait|endpgm))([a-z][\w.]+)", re.MULTILINE)
_MOST_TELLING_STORES = _MOST_TELLING_OPERATIONS = 3
CROWDED, HUGE = "crowded", "huge"
FOLDS = " folds "
_BREAKS = "breaks "
"""With a rule of the ISA, it stands in for a rewrite."""
FORMAT = re.compile(r"b?f(?:16|64)$")
_READS_FLOATS = re.compile(r"f(16|32|64)$")
"""A mnemonic ends with the type of its operands."""
_INTEGER = re.compile(r"(v\d+)?i\d+")
ASSUMPTIONS = {"nnan", "ninf", "nsz"}
_FLAGS = ("nnan", "ninf", "nsz", "contract", "arcp", "afn", "reassoc")


def kin(op: str) -> str:
    name = op.rpartition("::")[2].lower()
    for pattern, replacement in _KIN:
        name = re.sub(pattern, replacement, name)
    return name


def back_end_of(target: Target) -> str:
    return "nvptx" if target.is_nvidia else "amdgpu"


def can_show_on(signature: Signature, target: Target) -> bool:
    return {"nvptx", "amdgpu"}.intersection(signature.place.split()) <= {back_end_of(target)}


def _is_crowded(reduced: Focus) -> bool:
    """Whether it fails only among many other stores. Those sway the choice of registers, and any would do."""
    return bool(reduced.symptom.spot and reduced.store) and len(stores(reduced.kernel)) > _MOST_TELLING_STORES


def shape_of(reduced: Focus) -> list[str]:
    """The operations that the case needs, and the formats and modes."""
    kernel, needed = reduced.kernel, essential(reduced.case)
    if is_crowded := _is_crowded(reduced):
        behind = operations_behind(kernel, reduced.store)
        needed = [each for each in needed if each in behind]
    if kernel.cooperates and len(needed) > _MOST_TELLING_OPERATIONS:
        # Such a case keeps much arithmetic that only brings its lanes together.
        together = {family(each) for each in kernel.instructions if each.op in COOPERATIVE and each.name}
        return [*(sorted(together) or ["lds"]), "lanes"]
    names = {family(each) for each in kernel.instructions if each in needed or each.op in ATOMICS}
    if len(kernel.blocks) > 1:
        # Any instruction that costs nothing would do to fill a block.
        return [*sorted(names - {"bitcast", "fneg", "fabs"}), "branches"]
    if is_crowded:
        return [*(sorted(names) or ["move"]), CROWDED]
    several = ["stores"] * (len(stores(kernel)) > 1) + ["lanes"] * kernel.cooperates
    flags = {flag for each in needed for flag in each.flags if flag in _FLAGS}
    conditions = [*sorted(modes(kernel)), *sorted(flags), *["denormal"] * needs_denormal_result(reduced)]
    return [*(sorted(names) or ["move"]), *needed_types(reduced.case), *conditions, *several]


def signature_of(reduced: Focus, stage: str, located: Located | None, is_global_isel: bool) -> Signature:
    huge, effect = _huge_operands(reduced), reduced.symptom.kind
    shape = [*shape_of(reduced), *circumstances(reduced.kernel), *huge]
    # After a visit of InstCombine, a result that is no longer judged is nearly always one that may be poison.
    checked = located if located and (located.checked or (stage == MIDDLE_END and located.step)) else None
    own_back_end = f"{back_end_of(reduced.judgement.setup.target)} {BACK_END}"
    if fault := _fault_of_many_rewrites(reduced, stage, located, checked):
        place = BACK_END if fault == PROMOTION else own_back_end
        return Signature(place=place, rewrite=fault, shape=shape, effect=effect)
    if checked and checked.rewrite:
        # Every target shares the middle end and most of the combiner.
        place = stage if stage == MIDDLE_END or checked.step in (COMBINE, BUILDING) else own_back_end
        huge = huge if kin(checked.rewrite.old.op) == "div" else set()
        found = _of_rewrite(checked, checked.rewrite, modes(reduced.kernel) | huge)
        found.tests, found.trusts = (_of_the_nan(reduced, each) for each in (found.tests, found.trusts))
        return found.model_copy(update={"place": place, "shape": shape, "effect": effect})
    place = (
        stage if stage == MIDDLE_END else own_back_end.replace(BACK_END, stage) + " gisel" * is_global_isel
    )
    guess = _rewrite(located, located.rewrite)[0] if located and located.rewrite else ""
    return Signature(place=place, guess=guess, shape=shape, code=_code(reduced), effect=effect)


def _fault_of_many_rewrites(
    reduced: Focus, stage: str, located: Located | None, checked: Located | None
) -> str:
    """The name of one that is a single bug whichever rewrite shows it. The first that applies counts."""
    in_back_end, is_whole_pass = stage not in (MIDDLE_END, JIT), checked and not checked.step
    if located and located.misfit:
        return located.misfit.name
    if in_back_end and not is_whole_pass and _has_poison_beside(reduced):
        return "poison spread"
    if in_back_end and _updates_with_poison(reduced):
        return "poison spread by an atomic"
    if not checked:
        return ""
    is_across_blocks = len(reduced.kernel.blocks) > 1 and stage == BACK_END and is_whole_pass
    if is_across_blocks and not (checked.rewrite and checked.rewrite.language == "asm"):
        return f"{checked.pass_name} across blocks"
    return PROMOTION if checked.step == PROMOTION else ""


def signature_of_breach(reduced: Focus, breach: Breach) -> Signature:
    """A compiler misses a hazard's whole row, but a wait only of some instruction, or on some path."""
    mnemonics = [
        kin(each.text.split()[0].removesuffix("_e32").removesuffix("_e64"))
        for each in (breach.first, breach.second)
        if each
    ]
    needs = [] if breach.kind == HAZARD else mnemonics[:1]
    needs += ["branches"] if len(reduced.kernel.blocks) > 1 else []
    return Signature(
        place=f"{back_end_of(reduced.judgement.setup.target)} {BACK_END}",
        rewrite=_BREAKS + breach.rule,
        needs=needs,
        has=needs,
        shape=[breach.kind, *mnemonics],
        code=[*_code(reduced), breach.missing] if "branches" in needs else [],
        effect=breach.kind,
    )


def is_bare_breach(signature: Signature) -> bool:
    """It says only which rule is broken. Where the known bug of that rule is fixed, the cause is another."""
    return signature.rewrite.startswith(_BREAKS) and not signature.needs


def _of_rewrite(located: Located, rewrite: Rewrite, conditions: frozenset[str]) -> Signature:
    name, core = _rewrite(located, rewrite)
    own = {*(_loosely(each, located, rewrite) for each in core), *_flags_needed(core, rewrite), *conditions}
    if located.step == SELECTION or located.step.endswith("legalisation"):
        own |= _formats(core)  # each has code of its own there
    if located.step == COMBINE and rewrite.old.type == "i64":
        own.add("i64")  # the GPU has to split it
    if rewrite.language == "asm":
        own |= {f"into {'float' if _READS_FLOATS.search(each.op) else 'integer'}" for each in rewrite.added}
    read = [each for term in core for each in _read_by(term) if each not in core]
    context = {f"of {kin(each.op)}" for each in read} | _special_constants(core)
    # A rewrite of one operation by itself can only have gone by what it knew of the operands.
    goes_by_operands = len(core) == 1 and not (located.step == SELECTION and rewrite.instruction != "copy")
    signature = Signature(
        rewrite=name,
        needs=sorted(own | context if goes_by_operands else own),
        has=sorted(own | _flags(core) | context | {kin(each.op) for each in (*read, *_folded(rewrite))}),
    )
    if rewrite.language == "llvm" and all(map(_is_reader, (rewrite.old, *rewrite.added))):
        signature.tests = sorted(_makers(rewrite.old, conditions))
        signature.trusts = signature.tests if goes_by_operands else []
    elif rewrite.language == "llvm" and goes_by_operands and all(map(_is_reader, rewrite.added)):
        signature.tests = sorted({maker for each in read for maker in _makers(each, conditions)})
        # An addition of zero is dropped on the belief that its operand is no -0.
        signature.trusts = signature.tests if rewrite.old.op in ("fadd", "fsub") else []
    return signature


def _code(reduced: Focus) -> list[str]:
    """The mnemonics of the level that goes wrong, the symptom's kind, and the traits that apply."""
    code, expectation = (
        reduced.judgement.compiled.get(reduced.symptom.levels[0]),
        reduced.judgement.expectation,
    )
    nodes = (node for each in (expectation.values.values() if expectation else ()) for node in each)
    traits = {
        "nan": any(n.type.format.is_nan(n.value.bits[reduced.lane]) for n in nodes if n.type.is_float),
        "one store": len(stores(reduced.kernel)) == 1,
        CROWDED: _is_crowded(reduced),
        "unoptimised": reduced.symptom.levels == ("O0",),
    }
    uniform = (
        f"uniform {operand.type.mangled}"
        for each in operations_behind(reduced.kernel, reduced.store)
        for operand in each.operands
        if traits[CROWDED] and not (reduced.is_per_lane(operand) or reduced.is_constant(operand))
    )
    ranged = (f"range of {each.type.mangled}" for each in reduced.kernel.instructions if each.promises.ranges)
    mnemonics = _MNEMONIC.findall(code.assembly if code else "")
    return sorted(
        {
            *mnemonics,
            *uniform,
            *ranged,
            *circumstances(reduced.kernel),
            *modes(reduced.kernel),
            reduced.symptom.kind,
            *(name for name in traits if traits[name]),
        }
    )


def _huge_operands(reduced: Focus) -> set[str]:
    """An unsigned division of what would be a negative number takes other paths than that of a small one."""
    unsigned = (each for each in reduced.kernel.instructions if each.op.name in ("udiv", "urem"))
    operands = (operand for each in unsigned for operand in each.operands)
    return {HUGE for each in operands for bits in reduced.bits(each) if bits >> each.type.scalar.width - 1}


def _of_the_nan(reduced: Focus, makers: list[str]) -> list[str]:
    """Where a NaN is made, those that cannot give one go, since what is believed of them is true."""
    values = reduced.judgement.expectation.values if reduced.judgement.expectation else {}
    numbers, nans = set[str](), set[str]()
    for each in (each for each in operations(reduced.kernel) if makers and each.type.is_float):
        allowed = [bits for node in values.get(each.name, ()) for bits in allowed_values(node, reduced.lane)]
        is_number = allowed and not each.type.format.is_nan(as_bits(allowed)).any()
        (numbers if is_number else nans).add(kin(each.op.short_name))
    return sorted({*makers, "nan"} - (numbers - nans)) if nans.intersection(makers) else makers


def _is_reader(term: Term) -> bool:
    return term.moves or bool(_READERS.fullmatch(kin(term.op))) or _computes_with_float_bits(term)


def _computes_with_float_bits(term: Term) -> bool:
    """Any operation on integers goes by what is known of its operands' bits."""
    is_on_integers = all(_INTEGER.fullmatch(each.type) for each in (term, *term.operands))
    below = walk([term], lambda each: each.computes) if is_on_integers else []
    return any(each.op == "bitcast" and not _INTEGER.fullmatch(each.operands[0].type) for each in below)


def _has_poison_beside(reduced: Focus) -> bool:
    """Whether an operation gives poison in another element or store of the lane. The reducer makes inputs
    harmless where it can, so that is needed, and it makes no odds which operation it is."""
    kernel, expectation = lowered(reduced.kernel), reduced.judgement.expectation
    if not expectation or not (
        len(stores(kernel)) > 1 or any(each.type.count for each in operations(kernel))
    ):
        return False
    makers = (each.name for each in operations(kernel) if each.op.poison)
    nodes = (node for name in makers for node in expectation.values.get(name, ()))
    return any(node.value.tainted(UNSAFE)[reduced.lane] for node in nodes)


def _updates_with_poison(reduced: Focus) -> bool:
    """In any lane, and whichever operation made it."""
    values = reduced.judgement.expectation.values if reduced.judgement.expectation else {}
    operands = (
        name for each in reduced.kernel.instructions if each.op in ATOMICS for name in each.stored_uses
    )
    return any(node.value.tainted(UNSAFE).any() for name in operands for node in values.get(name, ()))


def _loosely(term: Term, located: Located, rewrite: Rewrite) -> str:
    """A rewrite that only moves arithmetic about treats all of it alike, unless it set out from there."""
    is_moved = all(term.op in {each.op for each in side} for side in (rewrite.removed, rewrite.added))
    is_visited = term is rewrite.old and bool(located.step)
    return "arithmetic" if is_moved and not is_visited and _ARITHMETIC.fullmatch(term.op) else kin(term.op)


def _makers(reader: Term, conditions: frozenset[str]) -> set[str]:
    """The other flags are true of any value that is not poison, so no analysis goes wrong by them."""
    below = walk([reader], lambda each: each.computes)
    found = [each for each in below if not _is_reader(each)]
    if not found and any(_picks_what_it_compares(each) for each in below if each is not reader):
        return {"compared", *conditions}
    return {kin(each.op) for each in found} | _flags(found) & {"nsz"} | _formats(found) - {"vector"}


def _picks_what_it_compares(term: Term) -> bool:
    """An analysis learns of such a select's value from its condition."""
    compared = {each.key for each in term.operands[0].operands} if term.op == "select" else set()
    return any(arm.key in compared and arm.op != CONSTANT for arm in term.operands[1:])


def _special_constants(terms: Iterable[Term]) -> set[str]:
    """The reducer would have made these 1 if it could."""
    constants = [each for term in terms for each in term.operands if each.op == CONSTANT]
    found = {word for each in constants for word in re.findall("nan|inf", each.detail.lower())}
    return found | {"negative" for each in constants if re.search(r"i\d+$", each.type) and "-" in each.detail}


def _flags(terms: Iterable[Term]) -> set[str]:
    return {word for each in terms for word in each.detail.split() if word in _FLAGS}


def _flags_needed(core: list[Term], rewrite: Rewrite) -> set[str]:
    """A rewrite that copies one operation's flags onto another does harm with any of the assumptions."""
    flags = _flags(core)
    for new in rewrite.added:
        before = [each for each in rewrite.removed if each.op == new.op and each is not rewrite.old]
        if before and _flags([new]) & ASSUMPTIONS & flags - _flags(before):
            return flags - ASSUMPTIONS | {"copied assumption"}
    return flags


def _rewrite(located: Located, rewrite: Rewrite) -> tuple[str, list[Term]]:
    """Its name, and the terms that it is about."""
    step = located.step
    core, root = prominent(rewrite.removed), kin(rewrite.old.op)
    if rewrite.language == "asm":
        core = _folded(rewrite) or core
        return f"{located.pass_name}{FOLDS}{kin(core[0].op)}", core[:1]
    if step == SELECTION:
        folded = [each for each in core if each is not rewrite.old]
        if folded and {each.op for each in folded} <= _MODIFIERS:
            constants = (each.detail for each in folded[0].operands if each.op == CONSTANT)
            sign = "".join(" of -0" for each in constants if each in ("-0", "APFloat(32768)"))
            return f"{folded[0].op}{sign} selected as a modifier", folded[:1]
        return f"{root} selected as {kin(rewrite.instruction)}", core
    if step.endswith("legalisation"):
        return " ".join((root, *sorted(_formats(core) - {"vector"}), "legalised")), core
    root = root if step else _loosely(core[-1], located, rewrite)
    # Many passes call on the same code to simplify a value to one that is there already.
    is_own = rewrite.added and rewrite.language == "llvm"
    return (
        f"{located.pass_name if is_own else rewrite.language} {root} into {_result(located, rewrite)}",
        core,
    )


def _folded(rewrite: Rewrite) -> list[Term]:
    """The machine instructions that another took in, which is itself left as it was."""
    kept = {each.op for each in rewrite.added}
    return [each for each in prominent(rewrite.removed) if each.op not in kept and rewrite.language == "asm"]


def _result(located: Located, rewrite: Rewrite) -> str:
    if rewrite.added:
        added = prominent(rewrite.added)
        unresized = [each for each in added if each.op not in _RESIZES]
        return _loosely((unresized or added)[-1], located, rewrite)
    if not rewrite.new or rewrite.new.op == CONSTANT:
        return "a constant"
    # The reducer would have made a select's arm an input if it could, or else plain arithmetic.
    is_needed = rewrite.new.computes and not (rewrite.new.moves or _ARITHMETIC.fullmatch(rewrite.new.op))
    return f"its {kin(rewrite.new.op)}" if is_needed and kin(rewrite.old.op) == "select" else "an operand"


def _read_by(term: Term) -> Iterator[Term]:
    """Its operands that are computed, seen through moves that do not reinterpret them."""
    for each in (each for each in term.operands if each.computes):
        yield from _read_by(each) if each.moves and each.op != "bitcast" else [each]


def _formats(terms: Iterable[Term]) -> set[str]:
    """The reducer turns every format that it can into `float`, and every vector into a scalar."""
    types = {each.type for term in terms for each in (term, *term.operands) if each.op != CONSTANT}
    found = {name for each in types for name in FORMAT.findall(each)}
    return found | {"vector" for each in types if each.startswith("v")}
