"""Faults planted in a selection kernel, or in its assembly, are caught."""

import pytest

from fuzzer.ir.case import Case
from fuzzer.ir.types import I32
from fuzzer.judge import Verdict, judge
from fuzzer.topk import codecs
from fuzzer.topk.selection import ordinal
from tests.support import replacing, tampered
from tests.topk.selecting import KERNELS, broken_laws, emulated

INDICES, VALUES = "indices of a sort", "values of a sort"
SHIFTED = codecs.shifted


def no_nan_collapse(patch):
    patch.setattr(codecs, "collapsed", codecs.bits_of)


def index_not_inverted(patch):
    """In both directions, so that every index still points at its value."""
    patch.setattr(codecs, "ordinal_key", codecs.pack)
    patch.setattr(codecs, "key_index", lambda e, key: e.resize(key, I32))


def wrong_shift(patch):
    patch.setattr(codecs, "shifted", lambda e, op, bits, count: SHIFTED(e, op, bits, count - 1))


def no_reload(patch):
    patch.setattr(codecs, "is_sentinel", lambda e, value: e.compare("false", value, value))


def zero_filled_threshold(patch):
    patch.setattr(ordinal, "filler", lambda scalar, largest: 0)


def padding_by_ordinal(patch):
    patch.setattr(ordinal, "is_real", lambda g, key: g.compare("ne", codecs.high_half(g, key), 1 << 31))


def key_zero_decoded(patch):
    patch.setattr(
        codecs,
        "compact_id",
        lambda e, key, s, i: e.and_(e.xor(e.resize(e.lshr(key, 64 - s - i), I32), -1), 2**i - 1),
    )


def zeros_kept_apart(patch):
    patch.setattr(codecs, "threshold_code", lambda e, score: codecs.twiddle(e, codecs.bits_of(e, score)))


def wrong_segment(patch):
    long_index = codecs.long_index
    patch.setattr(codecs, "long_index", lambda e, short, segment: long_index(e, short, e.xor(segment, 1)))


@pytest.mark.parametrize(
    ("plant", "name", "law"),
    [
        (no_nan_collapse, "a-bitonic-f32-largest", INDICES),
        (no_nan_collapse, "a-radix-f32-smallest", INDICES),
        (index_not_inverted, "a-bitonic-i8-largest", INDICES),
        (index_not_inverted, "a-radix-i32-smallest", INDICES),
        (wrong_shift, "a-bitonic-i8-smallest", INDICES),
        (wrong_shift, "a-radix-i8-largest", INDICES),
        (no_reload, "a-bitonic-f32-smallest", VALUES),
        (no_reload, "a-radix-f32-largest", VALUES),
        (zero_filled_threshold, "a-radix-i8-smallest", INDICES),
        (padding_by_ordinal, "a-bitonic-i32-largest", INDICES),
        (padding_by_ordinal, "a-radix-f32-smallest", INDICES),
        (key_zero_decoded, "c-merge-s16-i16", "ids of a sort"),
        (zeros_kept_apart, "d-filter-8-segments", INDICES),
        (wrong_segment, "d-filter-8-segments", INDICES),
    ],
)
def test_the_sort_catches_a_fault_in_the_kernel(plant, name, law, monkeypatch, setup):
    plant(monkeypatch)
    (launch,) = KERNELS[name].full(64, 0)
    assert law in broken_laws(KERNELS[name], launch, emulated(KERNELS[name], launch, setup))


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("a-bitonic-f32-largest", "0x7f800001", "0x7fc00000"),
        ("a-radix-f16-largest", "v_cmp_gt_i64", "v_cmp_gt_u64"),
        ("c-merge-s16-i16", "ds_add_rtn_u32", "ds_and_rtn_b32"),
        ("d-filter-8-segments", "v_cmp_ge_f32", "v_cmp_gt_f32"),
    ],
)
def test_the_oracle_and_the_sort_catch_a_fault_in_the_assembly(name, old, new, setup):
    kernel, launch = KERNELS[name], KERNELS[name].small(64, 0)
    case = Case(kernel.build(64), launch, unordered=kernel.unordered)
    judgement = judge(case, tampered(setup, replacing(old, new, at=["O2"])))
    assert judgement.verdict is Verdict.MISCOMPILE
    broken = {level: any(kernel.check(launch, run.buffers)) for level, run in judgement.executions.items()}
    assert broken == {"O0": False, "O2": True}
