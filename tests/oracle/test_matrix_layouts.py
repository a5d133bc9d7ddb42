"""The oracle's layouts, against the emulator's: numpy's product must land where the tables say."""

from itertools import product

import numpy as np
import pytest

from fuzzer.floats import SmallFormat
from fuzzer.ir.compound import OPAQUE
from fuzzer.ir.model import Instruction, Ref, splat
from fuzzer.ir.types import BFLOAT, DOUBLE, FLOAT, HALF, I1, I16, I32, I64, vector
from fuzzer.oracle.matrix_layouts import layout_of
from tests.emulator.harness import GFX90A, GFX942, GFX950, GFX1100, GFX1201, WIDE_GFX1201, intrinsic

PAIRS = [f".{a}.{b}" for a, b in product(("fp8", "bf8"), repeat=2)]
CDNA = (GFX90A, GFX942, GFX950)


def mfma(name, inputs, count, modifiers=(0, 0, 0)):
    scalar = {"f32": FLOAT, "i32": I32, "f64": DOUBLE}[name.removeprefix("scale.")[:3]]
    result = vector(scalar, count) if count > 1 else scalar
    return f"mfma.{name}", result, (inputs, inputs, result, *(splat(I32, each) for each in modifiers))


def mfma_forms():
    def single(targets, result, suffix, inputs, depth):
        for target in targets:
            yield target, *mfma(f"{result}.32x32x{depth}{suffix}", inputs, 16)
            yield target, *mfma(f"{result}.16x16x{2 * depth}{suffix}", inputs, 4)

    for result, suffix, inputs, depth, targets, with_one_block in (
        ("f32", "f32", FLOAT, 1, CDNA, CDNA),
        ("f32", "f16", vector(HALF, 4), 4, CDNA, CDNA),
        ("f32", "bf16.1k", vector(I16, 4), 4, CDNA, CDNA),
        ("f32", "bf16", vector(I16, 2), 2, [GFX90A], [GFX90A]),
        ("i32", "i8", I32, 4, CDNA, [GFX90A]),
    ):
        for target, (size, count) in product(targets, ((32, 32), (16, 16), (4, 4))):
            yield target, *mfma(f"{result}.{size}x{size}x{depth}{suffix}", inputs, count)
        yield from single(with_one_block, result, suffix, inputs, 2 * depth)
    for target in CDNA:
        yield target, *mfma("f64.16x16x4f64", DOUBLE, 4)
        yield target, *mfma("f64.4x4x4f64", DOUBLE, 1)
    for pair in PAIRS:
        yield from single((GFX942, GFX950), "f32", pair, I64, 16)
    yield from single((GFX942, GFX950), "i32", ".i8", I64, 16)
    yield from single([GFX942], "f32", ".xf32", vector(FLOAT, 2), 4)
    yield from single([GFX950], "f32", ".f16", vector(HALF, 8), 16)
    yield from single([GFX950], "f32", ".bf16", vector(BFLOAT, 8), 16)
    yield from single([GFX950], "i32", ".i8", vector(I32, 4), 32)
    for (shape, count), (a, b, words) in product(
        (("16x16x128", 4), ("32x32x64", 16)), ((0, 1, 8), (4, 4, 4))
    ):
        yield GFX950, *mfma(f"scale.f32.{shape}.f8f6f4", vector(I32, words), count, (a, b, 0, 0, 0, 0))
    for blgp in range(1, 8):
        yield GFX942, *mfma("f32.16x16x4f16", vector(HALF, 4), 16, (blgp % 3, blgp % (1 << blgp % 3), blgp))
    yield GFX942, *mfma("f32.4x4x1f32", FLOAT, 4, (3, 5, 0))
    yield GFX942, *mfma("f32.32x32x2f32", FLOAT, 16, (0, 0, 3))
    yield GFX90A, *mfma("f32.16x16x16f16", vector(HALF, 4), 4, (0, 0, 2))


def wmma_forms():
    floats, integers, no, yes = vector(FLOAT, 8), vector(I32, 8), splat(I1, 0), splat(I1, 1)
    for target, count in ((GFX1100, 16), (GFX1201, 8)):
        for word, scalar in (("f16", HALF), ("bf16", I16)):
            inputs = vector(scalar, count)
            yield target, f"wmma.f32.16x16x16.{word}", floats, (inputs, inputs, floats)
            for tied, high in product(("", ".tied"), (no, yes)) if target is GFX1100 else [("", no)]:
                yield target, f"wmma.{word}.16x16x16.{word}{tied}", inputs, (inputs, inputs, inputs, high)
        for depth, bits in ((16, 8), (16, 4), *([(32, 4)] if target is GFX1201 else [])):
            words = count * depth * bits // 512
            inputs = vector(I32, words) if words > 1 else I32
            for a, b in ((no, yes), (yes, no)):
                operands = (a, inputs, b, inputs, integers, a)
                yield target, f"wmma.i32.16x16x{depth}.iu{bits}", integers, operands
    for pair in PAIRS:
        yield GFX1201, f"wmma.f32.16x16x16{pair}", floats, (vector(I32, 2), vector(I32, 2), floats)


def layout(target, name, result, operands):
    values = tuple(each if isinstance(each, tuple) else Ref("x", each) for each in operands)
    return layout_of(Instruction("r", OPAQUE, result, values, callee=f"llvm.amdgcn.{name}"), target)


def encoded(operand, numbers):
    if isinstance(operand.element, int):
        return numbers.astype(np.uint64) & np.uint64((1 << operand.width) - 1)
    if isinstance(operand.element, SmallFormat):
        return operand.element.from_double(numbers.astype(float))
    if operand.element.name == "bf16":
        return numbers.astype("f4").view("u4").astype(np.uint64) >> np.uint64(16)
    return numbers.astype(f"f{operand.width // 8}").view(f"u{operand.width // 8}").astype(np.uint64)


def packed(elements, width):
    bits = elements[..., None] >> np.arange(width, dtype=np.uint64) & np.uint64(1)
    return np.packbits(bits.astype(np.uint8).reshape(len(elements), -1), axis=1, bitorder="little")


def label(form):
    target, name, _, operands = form
    return "-".join([target.name, name, *(str(o.elements[0]) for o in operands if isinstance(o, tuple))])


@pytest.mark.parametrize("form", [*mfma_forms(), *wmma_forms()], ids=label)
def test_the_emulator_puts_the_product_where_the_layout_says(form):
    target, name, result, operands = form
    found, random = layout(*form), np.random.default_rng(0)
    passed = [f"{o.type} {o.elements[0]}" if isinstance(o, tuple) else None for o in operands]
    is_plain = target.is_rdna or not any(o.elements[0] for o in operands[3:]) or "scale" in name
    matrices = []
    for operand, at, copies in zip(found[:3], found.operands, (*found.copies, ()), strict=True):
        held = random.integers(-3, 4, (target.wave_size, operands[at].width // operand.width))
        if isinstance(operand.element, int) and not operand.signed:
            held %= 1 << operand.width
        places = np.zeros_like(held)
        for each in (operand, *copies):
            held[each.lane, each.position] = held[operand.lane, operand.position]
            np.add.at(places, (each.lane, each.position), 1)
        if is_plain:
            is_spaced = target is GFX1100 and operand is found.c and operand.width == 16
            assert (places.max(), places.mean()) == (1, 0.5 if is_spaced else 1)
        matrices.append(held[operand.lane, operand.position])
        passed[at] = (str(operands[at]), packed(encoded(operand, held), operand.width))

    got = intrinsic(target, name, str(result), *passed).view(f"u{found.c.width // 8}")
    a, b, c = matrices
    assert (got[found.c.lane, found.c.position] == encoded(found.c, a @ b + c)).all()


@pytest.mark.parametrize(
    "form",
    [
        (GFX942, *mfma("f64.16x16x4f64", DOUBLE, 4, (0, 0, 1))),
        (GFX942, *mfma("f32.32x32x8f16", vector(HALF, 4), 16, (1, 0, 0))),
        (GFX942, *mfma("f32.32x32x8f16", vector(HALF, 4), 16, (0, 0, 1))),
        (GFX942, *mfma("f32.32x32x4f16", vector(HALF, 4), 32, (1, 2, 0))),
        (GFX942, *mfma("f32.32x32x8f16", vector(HALF, 2), 16)),
        (GFX90A, *mfma("f32.32x32x16.fp8.fp8", I64, 16)),
        (GFX950, *mfma("scale.f32.16x16x128.f8f6f4", vector(I32, 8), 4, (0, 0, 0, 128, 0, 127))),
        (GFX1201, *mfma("f32.32x32x8f16", vector(HALF, 4), 16)),
        (WIDE_GFX1201, "wmma.f32.16x16x16.f16", vector(FLOAT, 4), (*[vector(HALF, 4)] * 2, vector(FLOAT, 4))),
        (GFX942, "exp2.f32", FLOAT, (FLOAT,)),
    ],
    ids=label,
)
def test_what_is_not_modelled_has_no_layout(form):
    assert layout(*form) is None
