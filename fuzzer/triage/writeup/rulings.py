"""What the language reference says about a finding: the rule that it breaks, or that makes it legal."""

from fuzzer.ir.compound import OPAQUE
from fuzzer.judge import Verdict
from fuzzer.oracle.enclosing import LOOSE_FLAGS
from fuzzer.triage.focus import Focus
from fuzzer.triage.shape import essential, modes

_NANS = 'LangRef, "Behavior of Floating-Point NaN values"'

# The first row whose traits the finding has all of applies. A trait is a kind, an operation, a flag, a
# mode, or one of those added in `_traits`.
_FREEDOMS = (
    (
        "accuracy",
        'LangRef, "Fast-Math Flags", sets no bound on what `afn`, `arcp` and `reassoc` allow. The result is '
        "outside a generous bound of the fuzzer's own.",
    ),
    ("nan-bits", f"{_NANS}: a math operation that returns a NaN may choose its sign, quiet bit and payload."),
    ("nsz", 'LangRef, "Fast-Math Flags": with `nsz`, the sign of a zero is insignificant.'),
    ("loose", 'LangRef, "Fast-Math Flags": `afn`, `arcp` and `reassoc` allow other results.'),
    ("bounded", "The operation is approximate, and both results are within its bound."),
    ("contract", 'LangRef, "Fast-Math Flags": with `contract`, a multiply and an add may be fused.'),
    ("fmuladd", "LangRef: `llvm.fmuladd` may be fused or not."),
    ("flush", 'LangRef, "denormal-fp-math": under `preserve-sign`, a denormal may be flushed or kept.'),
    ("senses-snan zero-sign", "LangRef lets `llvm.minnum` and `llvm.maxnum` return either of two zeros."),
    ("senses-snan", f"{_NANS}: a math operation may treat a signalling NaN as a quiet one."),
    ("rcp", "`llvm.amdgcn.rcp` is an approximation, and both results are within its error."),
    ("", f"{_NANS}: the bits of a computed NaN are partly free, and this result depends on them."),
)
_RULES = (
    ("fault", "The kernel has no undefined behaviour on these inputs, so it must run to its end."),
    ("stray-store", "A kernel may write no memory but what its stores name."),
    (
        "missing-store",
        "A store may be left out only if it stores poison, or what is already there, or is overwritten.",
    ),
    (
        "bounded",
        "An approximate function must keep to its bound: the documented error of an `llvm.amdgcn` intrinsic, "
        "what `!fpmath` says, and otherwise OpenCL's. A sum in any order must keep to the usual one.",
    ),
    ("inconsistent", f"{_NANS}: an operation may choose its result, but then every use sees those bits."),
    (
        "canonicalize nan-quiet",
        'LangRef, "`llvm.canonicalize.*` Intrinsic": a signalling NaN must be quieted.',
    ),
    (
        "nan-bits",
        f"{_NANS}: where no floating-point math is done, a NaN keeps its bits, and `fneg`, `fabs` and "
        "`copysign` change only its sign. A math operation returns the preferred NaN or an operand's "
        "payload.",
    ),
    (
        "amdgcn",
        "An `llvm.amdgcn` intrinsic stands for its instruction, whose definition in the ISA fixes whether "
        "the result is a NaN, and every other result.",
    ),
    (
        "flush",
        'LangRef, "denormal-fp-math": only floating-point math may flush a denormal, to the zero of its '
        "sign, and `llvm.canonicalize` must flush it.",
    ),
    (
        "float",
        'LangRef, "Floating-Point Semantics" and the entries for these operations: a result that is not a '
        "NaN is correctly rounded, and the same bit for bit at every optimization level.",
    ),
    ("", "LangRef defines each of these operations exactly, and none of them gives poison here."),
)


def _traits(focus: Focus) -> set[str]:
    kind, spot = focus.symptom.kind, focus.symptom.spot
    traits = {kind, *modes(focus.kernel)}
    if kind in ("nan-sign", "nan-quiet", "nan-payload"):
        traits.add("nan-bits")
    for each in essential(focus.case):
        traits |= {each.op.short_name, *each.flags}
        if not LOOSE_FLAGS.isdisjoint(each.flags):
            traits.add("loose")
        if each.op is OPAQUE or each.accuracy or each.op.name == "atomicrmw":
            traits |= {"bounded"} if spot and spot.bound else set()
        if each.op.senses_snan:
            traits.add("senses-snan")
        if (each.callee or each.op.name).startswith("llvm.amdgcn."):
            traits.add("amdgcn")
        traits |= {"float" for value in (each.ref, *each.operands) if value.type.is_float}
    return traits


def ruling(focus: Focus) -> str:
    rows, traits = _FREEDOMS if focus.symptom.verdict is Verdict.DIVERGENCE else _RULES, _traits(focus)
    return next(text for needed, text in rows if traits.issuperset(needed.split()))
