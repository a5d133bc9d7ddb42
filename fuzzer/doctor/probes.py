"""For each unverified rule of the emulator, instructions and operands whose result that rule decides.

Sources are v0 to v5, a double taking an even pair, and the result is v6 or v[6:7]. Only lane 0 is
enabled. A probe may also change v0 to v31, VCC, SCC, s[20:23], s26, `LDS_BYTES` of LDS and the 32 bytes of
global memory at `POINTER`. Instructions are spelled as on CDNA if it has them, and `Probe.on` respells them.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import permutations, product
from typing import NamedTuple

from fuzzer.devices import emulator
from fuzzer.floats import BF16, F16, F32, F64, Format
from fuzzer.targets import Target

DEFAULT, IEEE_OFF, FLUSH, IEEE_OFF_FLUSH, FLUSH_OPERANDS = 0x3F0, 0x1F0, 0x300, 0x100, 0x3A0
FLUSH_SINGLES, FLUSH_OTHERS, UPWARD_SINGLES = 0x3C0, 0x330, 0x3F1
SATURATING = DEFAULT | 1 << 23
"""Values of MODE."""
LDS_BYTES = 8
POINTER = "s[24:25]"
_MEMORY_DONE = "s_waitcnt vmcnt(0)"

_RESPELLINGS = {
    "gfx940": {"RETURN": "sc0"},
    "gfx90a": {"RETURN": "glc"},
    "gfx11": {"RETURN": "glc"},
    "rdna": {
        "atomic_swap ": "atomic_swap_b32 ",
        "atomic_swap_x2": "atomic_swap_b64",
        "s23, 0x27000": "s23, 0x16000",  # the range check of an indexed buffer
        r"\bvcc\b": "vcc_lo",
        "s_mov_b64 exec,": "s_mov_b32 exec_lo,",
        "ds_write": "ds_store",
        "ds_read": "ds_load",
        r"buffer_load_dword (.*), 0": r"buffer_load_b32 \1, null",
        "s23, 0x20000": "s23, 0x30016000",  # a format of 32 bits, and the range check of a raw buffer
    },
    "gfx12": {
        r"v_(min|max|med)(3?)_f": r"v_\1\2_num_f",
        r"(ds|atomic)_(min|max)_f": r"\1_\2_num_f",
        "RETURN": "th:TH_ATOMIC_RETURN",
        r"s_waitcnt vmcnt\(0\)": "s_wait_loadcnt 0",
        r"s_waitcnt lgkmcnt\(0\)": "s_wait_dscnt 0",
    },
}
"""By instruction group. No pattern matches what another one writes."""


class Probe(NamedTuple):
    """Some instructions, and rows of operands on which one unverified rule decides their result."""

    rule: str
    instruction: str
    rows: Sequence[tuple[int, ...]]
    """Each has the values of v0, v1 and so on."""
    mode: int = DEFAULT
    ulps: int = 0
    needs: tuple[str, ...] = ()
    """One of these instruction groups, where the emulator takes more than the assembler does."""

    @property
    def pointer(self) -> str:
        return POINTER if POINTER in self.instruction else ""

    def on(self, target: Target) -> "Probe":
        text = re.sub(r"(?m)^\w+", lambda name: emulator.spelling(name[0], target), self.instruction)
        for group in target.instruction_groups & _RESPELLINGS.keys():
            for old, new in _RESPELLINGS[group].items():
                text = re.sub(old, new, text)
        return self._replace(instruction=text)


class _Values:
    """Special values of one format. The NaNs differ in sign and payload, so a result shows which won."""

    def __init__(self, fmt: Format) -> None:
        self.fmt, self.one, self.inf, self.minus = fmt, fmt.one, fmt.inf, fmt.sign
        self.quiet = [fmt.qnan | fmt.quiet >> 1 | 1, fmt.sign | fmt.qnan | fmt.quiet >> 2 | 2, fmt.qnan | 3]
        self.signalling = [fmt.inf | fmt.quiet >> 3 | 4, fmt.sign | fmt.inf | fmt.quiet >> 4 | 5]
        self.nans = [*self.quiet[:2], *self.signalling]
        self.denormals = [1, fmt.sign | fmt.quiet]
        self.smallest_normal = fmt.mantissa + 1

    def power(self, exponent: int) -> int:
        return self.fmt.bias + exponent << self.fmt.mantissa_bits

    def probe(self, rule: str, name: str, rows: Sequence[tuple[int, ...]], mode: int = DEFAULT) -> Probe:
        """Of an instruction whose sources and result all have this format."""
        count, text = len(rows[0]), f"v_{name}_{self.fmt.name}"
        if self.fmt is not F64:
            return Probe(rule, f"{text} v6, " + ", ".join(f"v{n}" for n in range(count)), rows, mode)
        sources = ", ".join(f"v[{2 * n}:{2 * n + 1}]" for n in range(count))
        return Probe(rule, f"{text} v[6:7], {sources}", _halved(rows), mode)


def _halved(rows: Sequence[tuple[int, ...]]) -> list[tuple[int, ...]]:
    return [tuple(word for bits in row for word in (bits & 0xFFFFFFFF, bits >> 32)) for row in rows]


def _each(values: Sequence[int], *rest: int) -> list[tuple[int, ...]]:
    return [(value, *rest) for value in values]


def _every_format(v: _Values) -> Iterator[Probe]:
    two_nans = list(permutations(v.nans, 2))
    yield v.probe("nan-bits", "add", [*_each(v.nans, v.one), *((v.one, nan) for nan in v.nans)])
    rule = "nan-bits" if v.fmt is F32 else "default-nan"  # AMD documents it for f32
    yield v.probe(rule, "add", [(v.inf, v.minus | v.inf)])
    yield v.probe(rule, "mul", [(0, v.inf), (v.inf, v.minus)])
    for name in ("add", "mul"):
        yield v.probe("two-nans", name, two_nans)
    yield v.probe("two-nans", "fma", list(permutations([*v.quiet[:2], v.signalling[0], v.one], 3)))
    yield v.probe("later-snan", "fma", [(v.quiet[0], v.one, nan) for nan in v.signalling])
    yield v.probe("fma-invalid-product", "fma", [(0, v.inf, nan) for nan in v.nans])
    yield v.probe("frexp-nan", "frexp_mant", _each(v.nans))
    for name, mode in product(("min", "max"), (DEFAULT, IEEE_OFF)):
        yield v.probe("min-max-two-nans", name, two_nans, mode)
    yield v.probe("tininess", "mul", [(v.smallest_normal, v.one - 1), (v.one - 1, v.smallest_normal)], FLUSH)
    yield v.probe("tininess", "fma", [(v.smallest_normal, v.one - 1, 0)], FLUSH)
    halved = v.probe("tininess", "ldexp", [(2 * v.smallest_normal - 1,)], FLUSH)
    yield halved._replace(instruction=f"{halved.instruction}, -1")
    yield v.probe("fixup-quotient", "div_fixup", [(v.smallest_normal >> 2, v.inf - 1, v.one)], FLUSH_OPERANDS)
    for name in ("sqrt", "rsq"):
        yield v.probe("approximation-nan", name, _each([v.minus | v.one, v.minus | v.inf]))
    clamped = v.probe("clamp-zero", "max", [(v.minus, v.minus)])
    yield clamped._replace(instruction=f"{clamped.instruction} clamp")


def _below_double(v: _Values) -> Iterator[Probe]:
    for name in ("sub", "subrev"):
        yield v.probe("sub-nan-sign", name, [*_each(v.nans, v.one), *((v.one, nan) for nan in v.nans)])
    for name in ("add", "sub", "mul", "min_num", "minimum"):
        steps = [f"v_readfirstlane_b32 s2{n}, v{n}" for n in range(2)]
        steps += [f"s_{name}_{v.fmt.name} s22, s20, s21", "v_mov_b32_e32 v6, s22"]
        yield Probe("scalar-float", "\n".join(steps), list(permutations([*v.nans, v.one], 2)))
    for name in ("min3", "max3", "med3"):
        yield v.probe("min-max-two-nans", name, list(permutations(v.quiet)))
    yield v.probe("med3-zeros", "med3", list(product((0, v.minus), repeat=3)))
    tiny = [(v.denormals[1], v.power(4), 0), (v.smallest_normal, v.power(-1), 0), (0, 0, v.denormals[0])]
    yield v.probe("mad-denormal", "mad", tiny)
    yield v.probe("approximation-nan", "log", _each([v.minus | v.one]))
    for name in ("sin", "cos"):
        yield v.probe("approximation-nan", name, _each([v.inf, v.minus | v.inf]))
    inexact = _each(
        [v.power(1) | v.fmt.quiet, v.power(2) | v.fmt.mantissa // 3, v.power(-3) | v.fmt.mantissa // 7]
    )
    for name in ("rcp", "rsq", "sqrt", "exp", "log"):
        yield v.probe("approximation", name, inexact)._replace(ulps=1)
    sums = [(v.one, v.one), (v.smallest_normal, 0), (v.minus, v.minus)]
    for mode, modifier in product((DEFAULT, IEEE_OFF, FLUSH, IEEE_OFF_FLUSH), ("mul:2", "div:2")):
        yield Probe("omod", f"v_add_{v.fmt.name}_e64 v6, v0, v1 {modifier}", sums, mode)


def _division(v: _Values, extreme: int) -> Iterator[Probe]:
    """`extreme` is an exponent that, with its negation, is far enough apart to need rescaling."""
    sizes = [v.denormals[0], v.power(-extreme) | 1, v.one | 3, v.power(extreme) | 5, v.inf - 1]
    rows = [(source, *pair) for pair in permutations(sizes, 2) for source in pair]
    scale = v.probe("div-scale", "div_scale", rows)
    destination, _, sources = scale.instruction.partition(", ")
    yield scale._replace(instruction=f"{destination}, vcc, {sources}")
    flag = "v_cndmask_b32_e64 v6, 0, 1, vcc"
    yield scale._replace(instruction=f"{destination}, vcc, {sources}\n{flag}")
    fmas = v.probe("div-scale", "div_fmas", [(v.one, v.one | 1, v.power(n) | 1) for n in (-extreme, 0, 1, 9)])
    yield fmas._replace(instruction=f"v_cmp_eq_u32_e32 vcc, v0, v0\n{fmas.instruction}")


def _conversions(h: _Values, s: _Values, d: _Values) -> Iterator[Probe]:
    awkward = _each([*s.nans, s.inf | 1, *s.denormals, s.power(-20)], s.one)
    for mode in (DEFAULT, IEEE_OFF_FLUSH):
        yield Probe("bf16-convert", "v_cvt_pk_bf16_f32 v6, v0, v1", awkward, mode)
        yield Probe("bf16-convert", "v_cvt_f32_bf16 v6, v0", _each([0x7F81, 0xFFC1, 0x0001, 0x8040]), mode)
        yield Probe("packed-f16-convert", "v_cvt_pk_f16_f32 v6, v0, v1", awkward, mode)
    # Below the smallest normal number by half a denormal's last place, by less, and by more.
    for wide, narrow, text in (
        (s, h, "f16_f32 v6, v0"),
        (s, h, "pk_f16_f32 v6, v0, v0"),
        (d, s, "f32_f64 v6, v[0:1]"),
    ):
        last_place = 1 << wide.fmt.mantissa_bits - narrow.fmt.mantissa_bits
        sizes = [
            wide.power(1 - narrow.fmt.bias) - gap for gap in (last_place, last_place >> 1, 1, 2 * last_place)
        ]
        rows = _each([*sizes, wide.minus | sizes[0]])
        yield Probe("convert-tininess", f"v_cvt_{text}", _halved(rows) if wide is d else rows, FLUSH)
    yield Probe("nan-bits", "v_cvt_f16_f32 v6, v0", _each(s.nans))
    yield Probe("nan-bits", "v_cvt_f32_f16 v6, v0", _each(h.nans))
    yield Probe("nan-bits", "v_cvt_f64_f32 v[6:7], v0", _each(s.nans))
    yield Probe("nan-bits", "v_cvt_f32_f64 v6, v[0:1]", _halved(_each(d.nans)))
    for v, names in ((h, ("i16", "u16")), (s, ("i32", "u32", "flr_i32", "rpi_i32")), (d, ("i32", "u32"))):
        rows = _each([*v.quiet[:2], v.inf, v.minus | v.inf, v.inf - 1, v.minus | v.inf - 1])
        for name in names:
            text = f"v_cvt_{name}_{v.fmt.name} v6, "
            if v is d:
                yield Probe("float-to-int", f"{text}v[0:1]", _halved(rows))
            else:
                yield Probe("float-to-int", f"{text}v0", rows)


def _others(h: _Values, s: _Values) -> Iterator[Probe]:
    pairs = [(a, s.one, b, b) for a, b in permutations(s.nans, 2)]
    for name in ("add", "mul"):
        yield Probe("packed-f32-nan", f"v_pk_{name}_f32 v[6:7], v[0:1], v[2:3]", pairs)
    addends = [(*row, s.quiet[2], s.quiet[2]) for row in pairs]
    yield Probe("packed-f32-nan", "v_pk_fma_f32 v[6:7], v[0:1], v[2:3], v[4:5]", addends)

    for v, name in ((h, "add"), (h, "mul"), (s, "mul_legacy")):
        yield v.probe("ieee-off-quieting", name, _each(v.signalling, v.one), IEEE_OFF)
    for v, name in ((h, "ldexp"), (s, "ldexp"), (h, "pack_b32")):
        yield v.probe("ieee-off-quieting", name, _each(v.signalling, 1), IEEE_OFF)

    yield h.probe("pack", "pack_b32", list(permutations([*h.signalling, h.one], 2)))
    for mode in (FLUSH, FLUSH_OPERANDS, 0x350):  # the last flushes only results
        yield h.probe("pack", "pack_b32", list(permutations([*h.denormals, h.one], 2)), mode)

    for name in ("minimum3", "maximum3"):
        yield s.probe("minimum-nan", name, list(permutations([s.quiet[0], s.signalling[1], s.one])))
    select = "v_cmp_ne_u32_e32 vcc, v0, v0\nv_cndmask_b32_e64 v6, -v0, v1, vcc"
    yield Probe("select-modifiers", select, _each([*s.signalling, *s.denormals], 0), FLUSH)

    # Half way between two halves after rounding to f32, and just above that before.
    ties = [(s.one | 1 << 12, s.one, s.power(-40)), (s.one | 3 << 12, s.one, s.minus | s.power(-40))]
    for half in ("lo", "hi"):
        yield Probe("mix-rounding", f"v_fma_mix{half}_f16 v6, v0, v1, v2", ties)
        # Rounded up to f32 this is a tie, which then goes up to the even half. Rounded once it goes down.
        below = [(s.one | 3 << 12, s.one, s.minus | s.power(-40))]
        yield Probe(
            "mix-directed", f"v_fma_mix{half}_f16 v6, v0, v1, v2", below, UPWARD_SINGLES, needs=("cdna",)
        )
    widen = "v_fma_mix_f32 v6, v0, v1, v2 op_sel_hi:[1,0,0]"
    for mode in (FLUSH_SINGLES, FLUSH_OTHERS):
        yield Probe("mix-denormal", widen, _each(h.denormals, s.one, 0), mode)

    for name in ("min3", "max3", "med3"):
        yield h.probe("high-half", name, [(h.one, h.power(1), h.power(2))])
    yield Probe("inline-constant", "v_cvt_f32_bf16 v6, 1.0", [()])
    yield Probe("inline-constant", "v_ldexp_f16_e64 v6, v0, -2.0", [(h.one,)])
    pair = "v_dot2_f32_f16 v6, v0, 1.0, 0\ns_nop 7"
    yield Probe("inline-constant", pair, [(h.power(1) << 16 | h.one,)])
    for constant in ("1.0", "-1"):
        yield Probe("packed-constant", f"v_pk_mul_f32 v[6:7], v[0:1], {constant}", [(s.power(1), s.power(2))])


def _lanes_and_memory() -> Iterator[Probe]:
    every_lane, one_lane = "s_mov_b64 exec, -1\nv_mov_b32_e32 v1, 7", "s_mov_b64 exec, 1"
    for bound in ("", " bound_ctrl:1"):
        for source in (15, 31):
            move = f"v_mov_b32_dpp v6, v1 row_bcast:{source} row_mask:0xf bank_mask:0xf{bound}"
            yield Probe("dpp-broadcast", f"{every_lane}\n{move}\n{one_lane}", [()])
        for size in (16, 32):
            swap = f"v_permlane{size}_swap_b32_e64 v1, v6{bound}"
            yield Probe("permlane-disabled", f"{every_lane}\n{one_lane}\n{swap}", [()])
    for bound in ("", " op_sel:[0,1]"):
        across = f"s_mov_b32 s20, 0\nv_permlanex16_b32 v6, v0, s20, s20{bound}"
        yield Probe("permlane-disabled", across, [(7,)])
    # The buffer is the first bytes of the next instruction, which are not zero.
    for records in (1, 3):
        resource = f"s_getpc_b64 s[20:21]\ns_and_b32 s21, s21, 0xffff\ns_mov_b32 s22, {records}"
        load = "s_mov_b32 s23, 0x20000\nbuffer_load_dword v6, off, s[20:23], 0\ns_waitcnt vmcnt(0)"
        yield Probe("buffer-range", f"{resource}\n{load}", [()])
    # The second dword, past the end of a buffer or of a record that holds only the first.
    filled = f"v_mov_b32_e32 v4, 0\nglobal_atomic_swap v5, v4, v0, {POINTER} offset:4 RETURN\n{_MEMORY_DONE}"
    base = f"{filled}\ns_mov_b64 s[20:21], {POINTER}\ns_and_b32 s21, s21, 0xffff"
    raw = "s_mov_b32 s22, 4\ns_mov_b32 s23, 0x20000\ns_mov_b32 s26, 4"
    indexed = "s_or_b32 s21, s21, 0x40000\ns_mov_b32 s22, 1\ns_mov_b32 s23, 0x27000\ns_mov_b32 s26, 0"
    for resource, place in ((raw, "off, s[20:23], s26"), (indexed, "v4, s[20:23], s26 idxen offset:4")):
        swap = f"buffer_atomic_swap v6, {place} RETURN\n{_MEMORY_DONE}"
        yield Probe("buffer-range", f"{base}\n{resource}\n{swap}", [(7,)])


def _in_lds(name: str, bits: int) -> str:
    old, operand, new = ("v[0:1]", "v[2:3]", "v[6:7]") if bits == 64 else ("v0", "v1", "v6")
    steps = f"ds_write_b{bits} v4, {old}\nds_{name} v4, {operand}\nds_read_b{bits} {new}, v4"
    return f"v_mov_b32_e32 v4, 0\n{steps}\ns_waitcnt lgkmcnt(0)"


def _in_global_memory(name: str, bits: int) -> str:
    """Swaps write and read it, since no cache lies between two atomics."""
    old, operand, new, swap = (
        ("v[0:1]", "v[2:3]", "v[6:7]", "swap_x2") if bits == 64 else ("v0", "v1", "v6", "swap")
    )
    steps = (
        f"global_atomic_{verb} {new}, v4, {data}, {POINTER} RETURN\n{_MEMORY_DONE}"
        for verb, data in ((swap, old), (name, operand), (swap, old))
    )
    return "\n".join(["v_mov_b32_e32 v4, 0", *steps])


def _atomics(v: _Values) -> Iterator[Probe]:
    """On the first bytes of LDS and of global memory, whose units differ."""
    bits, tie = max(v.fmt.width, 32), (v.one | 1, v.power(-v.fmt.mantissa_bits - 1))
    sums = [tie, (1, 1), (v.inf, v.minus | v.inf), *permutations(v.nans, 2)]
    pairs = [(0, v.minus), (v.minus, 0), (1, 2), *permutations([*v.quiet[:2], v.signalling[0], v.one], 2)]
    if v.fmt.width == 16:
        name, recent = f"pk_add_{v.fmt.name}", ("gfx940", "gfx12")
        yield Probe("float-atomic", _in_lds(name, bits), sums, needs=recent)
        groups = (*recent, "gfx90a") if v.fmt is F16 else recent
        yield Probe("float-atomic", _in_global_memory(name, bits), sums, needs=groups)
        return
    for (name, rows), steps in product(
        (("add", sums), ("min", pairs), ("max", pairs)), (_in_lds, _in_global_memory)
    ):
        rule = "float-atomic" if name == "add" else "atomic-min-max"
        yield Probe(rule, steps(f"{name}_f{bits}", bits), _halved(rows) if v.fmt is F64 else rows)


def _small_formats(s: _Values) -> Iterator[Probe]:
    infinities = [(s.inf, s.minus | s.inf), (s.inf - 1, s.minus | s.inf - 1)]
    for name in ("fp8", "bf8"):
        narrow = f"v_cvt_pk_{name}_f32 v6, v0, v1"
        yield Probe("fp8-nan", narrow, [*_each(s.nans, s.one), *infinities])
        yield Probe("fp8-nan", f"v_cvt_f32_{name} v6, v0", _each([0x7F, 0xFF, 0x80, 0x7D]))
        yield Probe("small-constant", f"v_cvt_pk_f32_{name} v[6:7], -2.0", [()])
        yield Probe("fp8-infinity", narrow, infinities, SATURATING)
        inexact = [s.one | 1 << 19, s.power(1) - 1, s.minus | s.power(-18) | 1]
        rows = list(product(inexact, (0, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF)))
        yield Probe("stochastic-rounding", f"v_cvt_sr_{name}_f32 v6, v0, v1", rows)
    scales = (0, s.power(-126), s.inf, s.minus | s.one | 1)
    yield Probe("scaled-convert", "v_cvt_scalef32_f32_fp8 v6, v0, v1", list(product((1, 0x38), scales)))
    pairs = [(s.denormals[1], s.one, scale) for scale in scales]
    yield Probe("scaled-convert", "v_cvt_scalef32_pk_fp4_f32 v6, v0, v1, v2", pairs)


def _dots(v: _Values, s: _Values) -> Iterator[Probe]:
    ones = v.one << 16 | v.one
    special = [(v.quiet[0], ones, 0), (v.inf, 0, s.quiet[0]), (ones, ones, s.signalling[0]), (1, ones, 0)]
    accumulating = "v_mov_b32_e32 v6, v2\nv_dot2{}_f32_{} v6, v0, v1"
    forms = [f"v_dot2_f32_{v.fmt.name} v6, v0, v1, v2", accumulating.format("c", v.fmt.name)]
    for text in (f"{each}\ns_nop 7" for each in forms):
        yield Probe("dot-rounding", text, special)
        yield Probe("dot-rounding", text, [(ones, ones, s.power(24)), (ones | v.minus, ones, s.one)], ulps=2)
    yield Probe("dot-absolute", f"{forms[0]} neg_hi:[0,0,1]\ns_nop 7", [(ones, ones, s.one | s.minus)])


def _matrix(text: str, v: _Values, s: _Values, needs: str, terms: int) -> Iterator[Probe]:
    """A is v[8:15], B is v[16:23] and the sums are v[24:31]. Every register of each gets lane 0's v0, v1 or
    v2 in every lane, so that whatever the layout, a result is v2 plus `terms` times one product."""
    lines = [f"v_readfirstlane_b32 s{20 + n}, v{n}" for n in range(3)]
    lines += ["s_mov_b64 exec, -1", *(f"v_mov_b32_e32 v{8 + n}, s{20 + n // 8}" for n in range(24))]
    lines += [text, "s_nop 15", "s_mov_b64 exec, 1", "v_mov_b32_e32 v6, v24"]

    def probe(rows: Sequence[tuple[int, int, int]], ulps: int = 0) -> Probe:
        copies = 0x10001 if v.fmt.width == 16 else 1
        filled = [(a * copies, b * copies, c) for a, b, c in rows]
        return Probe("matrix-rounding", "\n".join(lines), filled, ulps=ulps, needs=(needs,))

    yield probe([(0, v.inf, 0), (v.quiet[0], v.one, 0), (v.one, v.one, s.signalling[0]), (1, v.one, 0)])
    # A rounding of half a unit each, if the GPU adds the products one at a time.
    yield probe([(v.power(-12), v.power(-12), s.one)], terms // 2)


def _matrices(h: _Values, b: _Values, s: _Values) -> Iterator[Probe]:
    yield from _matrix("v_mfma_f32_16x16x4f32 v[24:27], v8, v16, v[24:27]", s, s, "cdna", 4)
    for v, older in ((h, "f16"), (b, "bf16_1k")):
        mfma, wmma = f"v_mfma_f32_16x16x16{older}", f"v_wmma_f32_16x16x16_{v.fmt.name}"
        yield from _matrix(f"{mfma} v[24:27], v[8:9], v[16:17], v[24:27]", v, s, "cdna", 16)
        yield from _matrix(f"{wmma} v[24:31], v[8:15], v[16:23], v[24:31]", v, s, "gfx11", 16)
        yield from _matrix(f"{wmma} v[24:31], v[8:11], v[16:19], v[24:31]", v, s, "gfx12", 16)


def _all() -> Iterator[Probe]:
    half, bfloat, single, double = map(_Values, (F16, BF16, F32, F64))
    for values in (half, single, double):
        yield from _every_format(values)
    for values in (half, single):
        yield from _below_double(values)
    yield from _division(single, 110)
    yield from _division(double, 1000)
    yield from _conversions(half, single, double)
    yield from _others(half, single)
    yield from _lanes_and_memory()
    for values in (half, bfloat, single, double):
        yield from _atomics(values)
    yield from _small_formats(single)
    for values in (half, bfloat):
        yield from _dots(values, single)
    yield from _matrices(half, bfloat, single)


PROBES = tuple(_all())
