"""Reducing and naming findings in kernels whose lanes cooperate."""

import re

import pytest

from fuzzer.judge import Verdict
from fuzzer.triage.cause.identify import identify
from fuzzer.triage.focus import Focus
from tests.loading.test_cooperative import DIRECTIVES, THROUGH_TABLE
from tests.oracle.test_atomics import APPEND
from tests.oracle.test_shared import exchange
from tests.oracle.together import COUNTER, TICKET, text_of
from tests.support import replacing, tampered
from tests.triage.test_reduce import reduced
from tests.triage.test_reduce import text_of as printed

SLOTS = text_of(f"{COUNTER}; {TICKET}; {APPEND}", 128, 2, ["RUN-UNORDERED: out = 128"])
MAXIMUM = text_of(
    '%n = sub i32 70, %row; %old = atomicrmw umax G %out, i32 %n syncscope("agent") monotonic', 64, 2
)


@pytest.mark.parametrize(
    ("text", "edit", "lanes"),
    [
        (SLOTS, replacing("ds_add_rtn_u32", "ds_or_rtn_b32"), 128),
        (MAXIMUM, replacing("_max_u32", "_min_u32"), 64),
        (DIRECTIVES + THROUGH_TABLE, replacing("offset:12", "offset:8"), 4),
    ],
    ids=["slots", "maximum", "table"],
)
def test_a_reduced_case_keeps_its_workgroup_and_is_right_when_compiled_right(
    judged, setup, text, edit, lanes
):
    broken = tampered(setup, edit)
    result = reduced(judged(text, setup=broken))
    assert (result.case.launch.lanes, result.kernel.cooperates) == (lanes, True)
    assert judged(printed(result), setup=broken).verdict is Verdict.MISCOMPILE
    assert judged(printed(result)).verdict is Verdict.PASS


def test_a_bug_before_lanes_meet_becomes_an_ordinary_case(judged, setup):
    body = "%v = mul i32 %row, 12345; %bits = call i32 @llvm.bitreverse.i32(i32 %v);"
    body += exchange("sync", value="%bits")
    original = judged(text_of(body, 128, 2), setup=tampered(setup, replacing("v_bfrev_b32", "v_not_b32")))
    found = identify(Focus.on(original, original.symptoms[0]))
    assert (found.reduced.case.launch.lanes, found.reduced.kernel.cooperates) == (1, False)
    assert found.id.startswith("miscompile-bitreverse")


def test_a_float_is_still_a_float_after_it_passes_through_lds(judged, setup):
    body = "%x = load float, G %in; %y = fmul float %x, %x; %bits = bitcast float %y to i32;"
    text = text_of(body + exchange("sync", value="%bits"), 128, directives=["RUN-ARG: in = nan"])
    negated = tampered(
        setup,
        lambda code, level: (
            re.sub(r"v_mul_f32_e\d+ (v\d+), ", r"v_mul_f32_e64 \1, -", code) if level == "O2" else code
        ),
    )
    result = judged(text, setup=negated)
    assert (result.verdict, result.kind) == (Verdict.DIVERGENCE, "nan-sign")
    assert not reduced(result).kernel.cooperates


def test_a_bug_in_an_atomic_is_named_after_it(judged, setup):
    original = judged(MAXIMUM, setup=tampered(setup, replacing("_max_u32", "_min_u32")))
    found = identify(Focus.on(original, original.symptoms[0]))
    assert (found.id.startswith("miscompile-atomicrmw"), found.pattern) == (True, None)
