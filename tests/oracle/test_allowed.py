"""The exact set of results that LangRef allows, rule by rule. A row is (body, inputs, set[, attributes])."""

import pytest

from tests.oracle.harness import FLUSH, FLUSH_F32, LEFT_OUT, check, run, signed

ONE, TWO, MINUS = 0x3F800000, 0x40000000, 0x80000000
ZEROS = {0, MINUS}
NAN16, NAN32 = signed(16, 0x7E00), signed(32, 0x7FC00000)
FROM_7D01 = signed(16, 0x7E00, 0x7D01, 0x7F01)
WIDENED_7D01 = signed(32, 0x7FC00000, 0x7FA02000, 0x7FE02000)
WIDEN = "%e = fpext half %h to float"
SIGN_OF_E = f"{WIDEN}; %c = call float @llvm.copysign.f32(float 1.0, float %e)"
NO_IEEE = '"amdgpu-ieee"="false"'

ARITHMETIC = [
    ("half: fadd half %h, %g", "h=1.0 g=2.0", {0x4200}),
    *(
        (f"half: {op} half %h, %g", "h=0x7d01 g=1.0", FROM_7D01)
        for op in ("fadd", "fsub", "fmul", "fdiv", "frem")
    ),
    ("half: fadd half %h, %g", "h=1.0 g=0x7e00", NAN16),
    ("half: fmul half %h, %g", "h=0xfe05 g=0x7d01", FROM_7D01 | signed(16, 0x7E05)),
    ("half: fsub half %h, %h", "h=0x7c00", NAN16),
    ("half: fmul half %h, 0.0", "h=0x7c00", NAN16),
    ("half: call half @llvm.sqrt.f16(half %h)", "h=-1.0", NAN16),
    ("half: call half @llvm.floor.f16(half %h)", "h=0x7d01", FROM_7D01),
    ("half: call half @llvm.ldexp.f16.i32(half %h, i32 %i)", "h=0x7d01 i=0x7e05", FROM_7D01),
    (
        "half: call half @llvm.fma.f16(half %h, half %g, half %k)",
        "h=0x7e01 g=0x7e02 k=0x7e04",
        signed(16, 0x7E00, 0x7E01, 0x7E02, 0x7E04),
    ),
    ("half: %a = fadd half %h, 1.0; fmul half %a, %g", "h=0x7d01 g=0x7e05", FROM_7D01 | signed(16, 0x7E05)),
    ("half: fsub half -0.0, %h", "h=0x7e00", NAN16),
    ("half: fsub half -0.0, %h", "h=0.0", {0x8000}),
    ("half: fsub half 0.0, %h", "h=0.0", {0}),
    (
        "double: fadd double %d, 1.0",
        "d=0x7ff0000000000001",
        signed(64, 0x7FF8 << 48, 0x7FF0 << 48 | 1, 0x7FF8 << 48 | 1),
    ),
    # A NaN that an earlier operation dropped is no longer a source of payloads.
    (
        "half: %a = call half @llvm.minimumnum.f16(half %h, half 1.0); fadd half %a, %g",
        "h=0x7e05 g=0x7e00",
        NAN16,
    ),
    (
        "half: %a = fadd half %h, 1.0; %s = select i1 false, half %a, half %g; fadd half %s, 1.0",
        "h=0x7e05 g=0x7e00",
        NAN16,
    ),
]

CONVERSIONS = [
    ("float: fpext half %h to float", "h=0x7d01", WIDENED_7D01),
    ("float: fpext bfloat %b to float", "b=0x7f81", signed(32, 0x7FC00000, 0x7F810000, 0x7FC10000)),
    ("half: fptrunc float %x to half", "x=0x7fa03fff", FROM_7D01),
    ("half: fptrunc float %x to half", "x=0x7f801fff", NAN16),
    ("half: fptrunc double %d to half", "d=0x3ff0020000000001", {0x3C01}),
    (f"half: {WIDEN}; fptrunc float %e to half", "h=0x7d01", FROM_7D01),
    ("float: %t = fptrunc float %x to half; fpext half %t to float", "x=0x7fc00001", NAN32),
    ("i32: fptosi float %x to i32", "x=0x7fc00000", LEFT_OUT),
    ("i8: fptoui float %x to i8", "x=256.0", LEFT_OUT),
    ("i8: fptoui float %x to i8", "x=-0.5", {0}),
    (f"i32: {WIDEN}; call i32 @llvm.fptosi.sat.i32.f32(float %e)", "h=0x7d01", {0}),
]

ORDINAL = (
    f"{WIDEN}; %n = bitcast float %e to i32; %m = ashr i32 %n, 31; %f = or i32 %m, -2147483648;"
    "%o = xor i32 %n, %f"
)
SIGNS = [
    ("half: fneg half %h", "h=0x7d01", {0xFD01}),
    ("half: call half @llvm.fabs.f16(half %h)", "h=0xfd01", {0x7D01}),
    ("half: call half @llvm.copysign.f16(half %h, half %g)", "h=0x7d01 g=0xfe00", {0xFD01}),
    (f"float: {WIDEN}; fneg float %e", "h=0x7e00", NAN32),
    (f"float: {WIDEN}; fsub float -0.0, %e", "h=0x7e00", NAN32),
    (f"float: {WIDEN}; call float @llvm.fabs.f32(float %e)", "h=0xfe00", {0x7FC00000}),
    (f"float: {WIDEN}; call float @llvm.copysign.f32(float %e, float -1.0)", "h=0x7e00", {0xFFC00000}),
    (f"{SIGN_OF_E}; out0 float %c", "h=0x7d01", signed(32, ONE)),
    (f"float: {SIGN_OF_E}; fmul float %c, %c", "h=0x7d01", {ONE}),
    (f"float: {SIGN_OF_E}; fadd float %c, 1.0", "h=0x7d01", {0, TWO}),
    (f"i8: {WIDEN}; %u = fcmp uno float %e, 0.0; zext i1 %u to i8", "h=0x7d01", {1}),
    (
        f"i8: {WIDEN}; %u = call i1 @llvm.is.fpclass.f32(float %e, i32 1); zext i1 %u to i8",
        "h=0x7d01",
        {0, 1},
    ),
    (f"i8: {WIDEN}; %u = call i1 @llvm.is.fpclass.f32(float %e, i32 1); zext i1 %u to i8", "h=0x7f01", {0}),
    (f"{ORDINAL}; out0 i32 %o", "h=0x7e00", {0xFFC00000, 0x003FFFFF}),
    (f"i32: {ORDINAL}; %u = fcmp uno float %e, %e; select i1 %u, i32 -1, i32 %o", "h=0x7d01", {0xFFFFFFFF}),
    (f"i32: {WIDEN}; %n = bitcast float %e to i32; xor i32 %n, %n", "h=0x7d01", {0}),
]

ROUND_TRIP = "%n = bitcast float %e to i32; %f = bitcast i32 %n to float"
JOINT = [
    (
        f"{WIDEN}; %n = fneg float %e; out0 float %e; out1 float %n",
        "h=0x7d01",
        {(e, e ^ MINUS) for e in WIDENED_7D01},
    ),
    (f"{WIDEN}; out0 float %e; out1 float %e", "h=0x7d01", {(e, e) for e in WIDENED_7D01}),
    (
        f"{SIGN_OF_E}; %n = fneg float %e; out0 float %e; out1 float %c; out2 float %n",
        "h=0x7e00",
        {(e, ONE | e & MINUS, e ^ MINUS) for e in NAN32},
    ),
    (
        f"{WIDEN}; %t = fptrunc float %e to half; out0 float %e; out1 half %t",
        "h=0x7d01",
        {(e, t) for e in WIDENED_7D01 for t in FROM_7D01},
    ),
    (
        f"{WIDEN}; %f = fpext half %h to float; out0 float %e; out1 float %f",
        "h=0x7e00",
        {(e, f) for e in NAN32 for f in NAN32},
    ),
    (
        f"{WIDEN}; {ROUND_TRIP}; %m = call float @llvm.minnum.f32(float %f, float 1.0);"
        "%u = fcmp uno float %m, 0.0; %r = zext i1 %u to i8; out0 float %e; out1 i8 %r",
        "h=0x7d01",
        {(e, r) for e in WIDENED_7D01 for r in (0, 1)},
    ),
]


def _call(name, *operands, flags=""):
    return f"half: call {flags} half @llvm.{name}.f16({', '.join(f'half %{each}' for each in operands)})"


def _extremes(end, number, zero):
    num, imum, imumnum = (_call(end + how, "h", "g") for how in ("num", "imum", "imumnum"))
    for order in ("h={} g={}", "g={} h={}"):
        for body in (num, imum, imumnum):
            yield body, order.format(-1.0, 2.0), {number}
            yield body, order.format(0.0, -0.0), {0, 0x8000} if body is num else {zero}
            yield body, order.format("0x7e05", "0x7d01"), FROM_7D01 | signed(16, 0x7E05)
        quiet, signalling = order.format("0x7e05", 1.0), order.format("0x7d01", 1.0)
        yield from ((num, quiet, {0x3C00}), (num, signalling, FROM_7D01 | {0x3C00}))
        yield from ((imum, quiet, signed(16, 0x7E00, 0x7E05)), (imum, signalling, FROM_7D01))
        yield from ((imumnum, quiet, {0x3C00}), (imumnum, signalling, {0x3C00}))


MIN_OF_SUM = "half: %a = fadd half %h, 1.0; call half @llvm.minnum.f16(half %a, half 1.0)"
EXTREMES = [
    *_extremes("min", 0xBC00, 0x8000),
    *_extremes("max", 0x4000, 0),
    (MIN_OF_SUM, "h=0x7d01", FROM_7D01 | {0x3C00}),
    (MIN_OF_SUM, "h=0x7f01", {0x3C00}),
]

# (1 + 2**-12)**2 - 1 loses its last term unless it is fused.
NEAR_ONE, SEPARATE, FUSED = "x=0x3f800800", 0x3A000000, 0x3A000400
SQUARE = "%p = fmul contract float %x, %x"
FLAGS = [
    ("float: fadd nnan float %x, 1.0", "x=0x7fc00000", LEFT_OUT),
    ("float: fsub nnan float %x, %x", "x=0x7f800000", LEFT_OUT),
    ("float: fadd nnan float %x, 1.0", "x=0x7f800000", {0x7F800000}),
    ("float: fadd ninf float %x, %x", "x=0x7f7fffff", LEFT_OUT),
    ("float: fdiv ninf float 1.0, %x", "x=0x7f800000", LEFT_OUT),
    ("float: fadd ninf float %x, 1.0", "x=0x7fc00000", NAN32),
    ("float: fneg nnan float %x", "x=0x7fc00000", LEFT_OUT),
    ("i8: %c = fcmp nnan olt float %x, 1.0; zext i1 %c to i8", "x=0x7fc00000", LEFT_OUT),
    ("float: select nnan i1 true, float %x, float 1.0", "x=0x7fc00000", LEFT_OUT),
    (_call("minnum", "h", "g", flags="nnan"), "h=0x7e00 g=1.0", LEFT_OUT),
    ("float: fadd float %x, 1.0", "x=0x7fc00000", LEFT_OUT, '"no-nans-fp-math"="true"'),
    ("float: fsub nsz float %x, %x", "x=1.0", ZEROS),
    ("float: fadd nsz float %x, %x", "x=1.0", {TWO}),
    ("float: fneg nsz float %x", "x=0.0", ZEROS),
    ("float: select nsz i1 true, float %x, float 1.0", "x=0.0", ZEROS),
    ("float: fdiv nsz float 1.0, %x", "x=0.0", signed(32, 0x7F800000)),
    ("float: %a = fsub nsz float %x, %x; fdiv float 1.0, %a", "x=1.0", signed(32, 0x7F800000)),
    ("float: %a = fsub nsz float %x, %x; fadd float 0.0, %a", "x=1.0", {0}),
    (_call("copysign", "h", "g", flags="nsz"), "h=1.0 g=0.0", signed(16, 0x3C00)),
    # A flag frees only what it names.
    ("float: %d = fsub arcp float 0.0, %x; fmul arcp afn float %d, 5.0", "x=0.0", {0}),
    ("float: call reassoc arcp float @llvm.floor.f32(float %x)", "x=1.5", {ONE}),
    (f"float: {SQUARE}; fadd contract float %p, -1.0", NEAR_ONE, {SEPARATE, FUSED}),
    (f"float: {SQUARE}; fsub contract float %p, 1.0", NEAR_ONE, {SEPARATE, FUSED}),
    (f"float: {SQUARE}; fsub contract float 1.0, %p", NEAR_ONE, {SEPARATE | MINUS, FUSED | MINUS}),
    (
        f"float: {SQUARE}; %n = fneg float %p; fadd contract float 1.0, %n",
        NEAR_ONE,
        {SEPARATE | MINUS, FUSED | MINUS},
    ),
    (f"float: {SQUARE}; fadd float %p, -1.0", NEAR_ONE, {SEPARATE}),
    ("float: %p = fmul float %x, %x; fadd contract float %p, -1.0", NEAR_ONE, {SEPARATE}),
    (f"float: {SQUARE}; fsub contract float %p, %p", NEAR_ONE, {0, *signed(32, 0x33800000)}),
    (
        "float: %p = fmul contract half %h, %h; %e = fpext half %p to float; fadd contract float %e, -1.0",
        "h=0x3c01",
        {0x3B000000, 0x3B001000},
    ),
    (
        f"{SQUARE}; %a = fadd contract float %p, -1.0; %b = fsub contract float %p, 1.0; out0 float %a;"
        "out1 float %b",
        NEAR_ONE,
        {(a, b) for a in (SEPARATE, FUSED) for b in (SEPARATE, FUSED)},
    ),
    ("float: fdiv contract float %x, 2.0", "x=1.0", {0x3F000000}),
    ("float: %e = fpext contract half %h to float; fmul contract float %e, 2.0", "h=1.0", {0x40000000}),
    (f"float: {SQUARE}; call contract float @llvm.minnum(float %p, float 1.0)", NEAR_ONE, {0x3F800000}),
    (
        f"float: {SQUARE}; %s = fadd contract float %p, -1.0; fmul contract float %s, 2.0",
        NEAR_ONE,
        {SEPARATE + (1 << 23), FUSED + (1 << 23)},
    ),
    (f"float: {SQUARE}; %s = fadd contract float %p, -0.0; fadd contract float %s, -1.0", NEAR_ONE, LEFT_OUT),
    ("float: %s = fadd contract float %x, %x; fadd contract float %s, -1.0", NEAR_ONE, LEFT_OUT),
    ("float: %s = fadd ninf float %x, -1.0; fmul contract float %x, %s", NEAR_ONE, LEFT_OUT),
    (f"float: {SQUARE}; %q = fmul float %p, 1.0; fadd contract float %q, -1.0", NEAR_ONE, LEFT_OUT),
    ("float: call float @llvm.fmuladd.f32(float %x, float %x, float -1.0)", NEAR_ONE, {SEPARATE, FUSED}),
    ("float: call float @llvm.fma.f32(float %x, float %x, float -1.0)", NEAR_ONE, {FUSED}),
    (
        "float: call float @llvm.fmuladd.f32(float %x, float %x, float %y)",
        "x=0x7f7fffff y=0xff800000",
        NAN32 | {0xFF800000},
    ),
]

CANONICAL = "call float @llvm.canonicalize.f32(float %x)"
FLUSH_RESULTS, FLUSH_OPERANDS = (
    f'"denormal-fp-math"="{mode}"' for mode in ("preserve-sign,ieee", "ieee,preserve-sign")
)
DENORMALS = [
    ("float: fmul float %x, 1.0", "x=0x80000001", {0x80000001}),
    ("float: fmul float %x, 1.0", "x=0x80000001", {0x80000001, MINUS}, FLUSH),
    ("float: fmul float %x, 1.0", "x=0x80000001", {0x80000001, MINUS}, FLUSH_F32),
    (
        "float: fmul float %x, 1.0",
        "x=0x80000001",
        {0x80000001},
        f'{FLUSH} "denormal-fp-math-f32"="ieee,ieee"',
    ),
    ("half: fmul half %h, 1.0", "h=0x0001", {1}, FLUSH_F32),
    ("half: fmul half %h, 1.0", "h=0x0001", {0, 1}, FLUSH),
    *(("bfloat: fmul bfloat %b, 1.0", "b=0x0001", {0, 1}, mode) for mode in (FLUSH, FLUSH_F32)),
    ("float: fmul float %x, 2.0", "x=0x00400000", {0x00800000}, FLUSH_RESULTS),
    ("float: fmul float %x, 2.0", "x=0x00400000", {0, 0x00800000}, FLUSH_OPERANDS),
    ("float: fmul float %x, 0.5", "x=0x00800000", {0, 0x00400000}, FLUSH_RESULTS),
    ("float: fmul float %x, 0.5", "x=0x00800000", {0x00400000}, FLUSH_OPERANDS),
    ("float: fmul float %x, 0.5", "x=0x00ffffff", {0, 0x00800000}, FLUSH),
    ("float: fneg float %x", "x=0x00000001", {0x80000001}, FLUSH),
    ("i8: %c = fcmp oeq float %x, 0.0; zext i1 %c to i8", "x=0x00000001", {0, 1}, FLUSH),
    (
        "i8: %c = call i1 @llvm.is.fpclass.f32(float %x, i32 128); zext i1 %c to i8",
        "x=0x00000001",
        {1},
        FLUSH,
    ),
    (
        f"{WIDEN}; %n = fneg float %e; %t = fptrunc float %n to half; %u = fmul float %n, 2.0;"
        "out0 float %e; out1 half %t; out2 float %u",
        "h=0x0001",
        {(e, t, u) for e in (0, 0x33800000) for t in (0x8000, 0x8001) for u in (MINUS, 0xB4000000)},
        FLUSH,
    ),
    (f"float: {WIDEN}; fmul float %e, 1.0", "h=0x0400", {0x38800000}, FLUSH),
    (f"float: {CANONICAL}", "x=0x80000001", {0x80000001}),
    (f"float: {CANONICAL}", "x=0x80000001", {MINUS}, FLUSH),
    (f"float: {CANONICAL}", "x=0x7f800001", signed(32, 0x7FC00000, 0x7FC00001)),
    (f"float: {CANONICAL}", "x=0x7f800001", signed(32, 0x7FC00000, 0x7FC00001), NO_IEEE),
    (
        f"float: %c = {CANONICAL}; fmul float %c, 1.0",
        "x=0x7f800001",
        signed(32, 0x7FC00000, 0x7FC00001, 0x7F800001),
    ),
    (f"float: %c = {CANONICAL}; fmul float %c, 1.0", "x=0x00000001", {0, 1}, FLUSH),
]

MEDIAN = _call("amdgcn.fmed3", "h", "g", "k")
PACK = "i32: %p = call <2 x half> @llvm.amdgcn.cvt.pkrtz(float %x, float %y); bitcast <2 x half> %p to i32"
LEGACY = "float: call float @llvm.amdgcn.fmul.legacy(float %x, float %y)"
RCP = "float: call float @llvm.amdgcn.rcp.f32(float %x)"
AMDGPU = [
    (MEDIAN, "h=2.0 g=-1.0 k=1.0", {0x3C00}),
    (MEDIAN, "h=0.0 g=-0.0 k=-1.0", {0x8000}),
    (MEDIAN, "h=1.0 g=2.0 k=0x7e00", {0x3C00}),
    (MEDIAN, "h=0x7d01 g=1.0 k=2.0", {0x3C00, 0x4000}),
    (MEDIAN, "h=1.0 g=2.0 k=0x7d01", FROM_7D01 | {0x3C00}),
    (MEDIAN, "h=0x7d01 g=1.0 k=2.0", {0x3C00}, NO_IEEE),
    (MEDIAN, "h=1.0 g=2.0 k=0x7d01", {0x3C00}, NO_IEEE),
    (MEDIAN, "h=0x7e00 g=0x7e00 k=0x7e00", NAN16),
    (PACK, "x=0x3f803fff y=1e9", {0x7BFF3C01}),
    (PACK, "x=0x7fa02000 y=1.0", {0x3C000000 | low for low in FROM_7D01}),
    (LEGACY, "x=-0.0 y=0x7fc00000", {0}),
    (LEGACY, "x=0x7f800000 y=-0.0", {0}),
    (LEGACY, "x=-1.0 y=2.0", {TWO | MINUS}),
    (LEGACY, "x=1.0 y=0x7fc00000", NAN32),
    (RCP, "x=3.0", {0x3EAAAAAA, 0x3EAAAAAB, 0x3EAAAAAC}),
    (RCP, "x=0x807fffff", {0xFF800000}),
    (RCP, "x=0x7f000000", {0}),
    (RCP, "x=0x7fc00000", NAN32),
    (_call("amdgcn.rcp", "h"), "h=3.0", {0x3555}),
    (_call("amdgcn.rcp", "h"), "h=0xfc00", {0x8000}),
    # 2**24 / 65408 is 256.501 denormal steps.
    (_call("amdgcn.rcp", "h"), "h=65408.0", {0x0100, 0x0101}),
    ("double: call double @llvm.amdgcn.rcp.f64(double %d)", "d=3.0", LEFT_OUT),
    ("double: call double @llvm.amdgcn.rcp.f64(double %d)", "d=0.0", {0x7FF << 52}),
    (_call("amdgcn.fract", "h"), "h=0x8001", {0x3BFF}),
    (_call("amdgcn.fract", "h"), "h=0x7c00", NAN16),
    ("i8: %c = call i1 @llvm.amdgcn.class.f16(half %h, i32 %i); zext i1 %c to i8", "h=0x7d01 i=1", {1}),
    (
        "i8: %c = call i1 @llvm.amdgcn.class.f16(half %h, i32 %i); zext i1 %c to i8",
        "h=0x7d01 i=0xfffffffe",
        {0},
    ),
]

FREXP = "%f = call { float, i32 } @llvm.frexp.f32.i32(float %x); extractvalue { float, i32 } %f,"
PAIR = "%v = insertelement <2 x i16> poison, i16 %s, i32 0"
VAGUE = [
    ("i32: and i32 poison, 0", "", LEFT_OUT),
    ("i32: and i32 undef, 0", "", {0}),
    ("i32: add i32 undef, 1", "", LEFT_OUT),
    ("i32: freeze i32 poison", "", LEFT_OUT),
    ("i32: %f = freeze i32 poison; or i32 %f, -1", "", {0xFFFFFFFF}),
    (f"float: {WIDEN}; freeze float %e", "h=0x7e00", NAN32),
    ("i32: select i1 true, i32 %i, i32 poison", "i=7", {7}),
    ("i32: select i1 poison, i32 %i, i32 %i", "i=7", LEFT_OUT),
    (f"i16: {PAIR}; extractelement <2 x i16> %v, i32 %i", "s=7 i=0", {7}),
    (f"i16: {PAIR}; extractelement <2 x i16> %v, i32 %i", "s=7 i=1", LEFT_OUT),
    ("i16: extractelement <2 x i16> <i16 1, i16 2>, i32 %i", "i=2", LEFT_OUT),
    (
        "i32: %v = insertelement <2 x i16> <i16 1, i16 2>, i16 7, i32 %i; bitcast <2 x i16> %v to i32",
        "i=1",
        {0x70001},
    ),
    (
        "i32: %v = insertelement <2 x i16> <i16 1, i16 2>, i16 7, i32 %i; bitcast <2 x i16> %v to i32",
        "i=2",
        LEFT_OUT,
    ),
    (f"i16: {PAIR}; %n = bitcast <2 x i16> %v to i32; trunc i32 %n to i16", "s=7", LEFT_OUT),
    (
        f"i32: {PAIR};"
        "%w = shufflevector <2 x i16> %v, <2 x i16> <i16 1, i16 2>, <2 x i32> <i32 3, i32 0>;"
        "bitcast <2 x i16> %w to i32",
        "s=7",
        {0x70002},
    ),
    (f"i32: {FREXP} 1", "x=8.0", {4}),
    (f"i32: {FREXP} 1", "x=0x7fc00000", LEFT_OUT),
    (f"i32: {FREXP} 1", "x=0x7f800000", LEFT_OUT),
    (f"float: {FREXP} 0", "x=0x7f800000", {0x7F800000}),
    (f"float: {FREXP} 0", "x=0x7fc00000", NAN32),
    # Poison in some execution, though not in the reference.
    (f"i32: {SIGN_OF_E}; fptoui float %c to i32", "h=0x7e00", LEFT_OUT),
    (
        f"i32: {SIGN_OF_E}; %n = fptoui float %c to i32; %u = trunc i32 %n to i1;"
        "select i1 %u, i32 %i, i32 %i",
        "h=0x7e00 i=7",
        LEFT_OUT,
    ),
]

ROWS = [*ARITHMETIC, *CONVERSIONS, *SIGNS, *JOINT, *EXTREMES, *FLAGS, *DENORMALS, *AMDGPU, *VAGUE]


@pytest.mark.parametrize("row", ROWS, ids=lambda row: " ".join((*row[:2], *row[3:])))
def test_allowed_set(row):
    check(*row)


@pytest.mark.parametrize(
    ("body", "inputs", "reference"),
    [
        ("half: fadd half %h, %g", "h=0xfd01 g=0x7e05", 0xFF01),
        ("half: fadd half %h, %g", "h=1.0 g=0x7e05", 0x7E05),
        ("half: fsub half %h, %h", "h=0x7c00", 0x7E00),
        (f"float: {WIDEN}; fsub float -0.0, %e", "h=0x7e00", 0xFFC00000),
    ],
)
def test_the_reference_makes_the_usual_choices(body, inputs, reference):
    assert run(body, inputs).buffers["out"].view("<u8")[0, 0] == reference


TINY = MINUS | 1


@pytest.mark.parametrize(
    ("mode", "body", "inputs", "allowed"),
    [
        ("positive-zero", "float: fmul float %x, 1.0", f"x={TINY:#x}", {TINY, 0}),
        ("dynamic", "float: fmul float %x, 1.0", f"x={TINY:#x}", {TINY, 0, MINUS}),
        ("dynamic", "float: fmul float %x, 3.0", "x=1.5", {0x40900000}),
        ("dynamic", "float: fneg float %x", "x=0x1", {TINY}),
        ("dynamic", "float: call float @llvm.canonicalize(float %x)", f"x={TINY:#x}", {TINY, 0, MINUS}),
        ("positive-zero,ieee", "float: fmul float %x, 0.5", "x=0x80800000", {0x80400000, 0}),
        ("positive-zero,ieee", "float: fmul float %x, 0x4160000000000000", f"x={TINY:#x}", {0x80800000}),
        ("ieee,positive-zero", "float: fmul float %x, 0x4160000000000000", f"x={TINY:#x}", {0x80800000, 0}),
        ("positive-zero", "float: fmul float %x, 1.0", "x=-0.0", {MINUS}),
    ],
)
def test_the_other_denormal_modes(mode, body, inputs, allowed):
    check(body, inputs, allowed, f'"denormal-fp-math"="{mode}"')
