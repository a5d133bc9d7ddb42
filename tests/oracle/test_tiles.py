"""The intrinsics of Triton's model kernels that move data, order it or set MODE."""

import numpy as np
import pytest

from fuzzer import Options, check
from fuzzer.errors import Undefined, Unsupported
from fuzzer.ir.lower import lowered
from fuzzer.ir.verify import verify
from tests.emulator.harness import GFX950, GFX1201
from tests.oracle import harness
from tests.oracle.together import ACQUIRE, RELEASE, expect, text_of, words

COUNTING = ("RUN-ARG: in = i32 " + ", ".join(map(str, range(1000, 1512))),)
SIGNAL, WAIT = (
    "call void @llvm.amdgcn.s.barrier.signal(i32 -1)",
    "call void @llvm.amdgcn.s.barrier.wait(i16 -1)",
)
LANE = np.arange(64)


def results(body, target=GFX950, lanes=64):
    """What the oracle expects. The compiled kernel must give the same."""
    text = text_of(body, lanes, directives=COUNTING)
    verify(lowered(harness.case_of(text).kernel))
    (result,) = check(text, Options(target.name, device="emulator"))
    assert result.verdict == "pass", result.message
    return words(expect(body, lanes, directives=COUNTING, target=target))


def test_the_number_of_a_wave():
    body = "%wave = call i32 @llvm.amdgcn.wave.id(); put %wave"
    assert results(body, GFX1201, 96) == [0] * 32 + [1] * 32 + [2] * 32


def test_a_target_without_the_intrinsic_is_no_crash():
    text = text_of(
        "%v = call <2 x i32> @llvm.amdgcn.ds.read.tr8.b64.v2i32(L @lds); store <2 x i32> %v, G %out"
    )
    (result,) = check(text, Options("gfx942", device="emulator"), arguments=["in=0"])
    assert result.verdict == "unsupported"


def exchange(barrier):
    return f"""store i32 %lane, L %mine; {barrier}; %other = xor i32 %lane, 32
        %at = getelementptr i32, L @lds, i32 %other; %x = load i32, L %at; put %x"""


def test_a_barrier_in_two_halves():
    assert results(exchange(f"{RELEASE}; {SIGNAL}; {WAIT}; {ACQUIRE}"), GFX1201) == (LANE ^ 32).tolist()
    with pytest.raises(Undefined, match="race"):
        expect(exchange(f"{SIGNAL}; {WAIT}"), target=GFX1201)


@pytest.mark.parametrize(
    ("barrier", "why"),
    [
        (f"{SIGNAL}; {RELEASE}; {WAIT}", "lie apart"),
        (SIGNAL, "lie apart"),
        (WAIT, "lie apart"),
        (f"{SIGNAL}; {WAIT}".replace("-1", "2"), "other than the workgroup's"),
    ],
)
def test_other_uses_of_the_halves_are_refused(barrier, why):
    with pytest.raises(Unsupported, match=why):
        expect(exchange(barrier), target=GFX1201)


def loaded(call, word):
    """Each lane's address is that of the mirrored lane's 16 bytes."""
    return f"""%mirrored = xor i32 %lane, 63; %offset = mul i32 %mirrored, 16
        %from = getelementptr i8, G %in, i32 %offset
        %rsrc = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(G %in, i16 0, i64 512, i32 159744)
        call void @llvm.amdgcn.{call}; call void @llvm.amdgcn.s.waitcnt(i32 0); sync
        %word = {word}; %at = getelementptr i32, L @lds, i32 %word; %x = load i32, L %at; put %x"""


@pytest.mark.parametrize(
    ("call", "word", "wanted"),
    [
        # Only the first lane's address in LDS counts.
        ("global.load.lds(G %from, L %mine, i32 4, i32 8, i32 0)", "add i32 %lane, 2", 1254 - 4 * LANE),
        ("global.load.lds(G %from, L @lds, i32 1, i32 0, i32 0)", "add i32 %lane, 0", 1252 - 4 * LANE & 255),
        ("load.to.lds.p1(G %from, L @lds, i32 12, i32 0, i32 0)", "mul i32 %lane, 4", 1252 - 4 * LANE),
        (
            "raw.ptr.buffer.load.lds(ptr addrspace(8) %rsrc, L @lds, i32 16, i32 %offset, "
            "i32 0, i32 0, i32 0)",
            "mul i32 %lane, 3",
            np.where(3 * LANE // 4 < 32, 0, 1252 - 3 * LANE // 4 * 4 + 3 * LANE % 4),
        ),
    ],
)
def test_a_load_straight_into_lds(call, word, wanted):
    assert results(loaded(call, word)) == wanted.tolist()


def test_an_asynchronous_load_has_ended_by_its_wait():
    call = """global.load.async.lds(G %from, L @lds, i32 4, i32 0, i32 0)
        call void @llvm.amdgcn.asyncmark(); call void @llvm.amdgcn.wait.asyncmark(i16 0)"""
    found = words(expect(loaded(call, "add i32 %lane, 0"), directives=COUNTING))
    assert found == (1252 - 4 * LANE).tolist()


@pytest.mark.parametrize("word", [0, 1])
@pytest.mark.parametrize(("name", "type"), [("tr16.b64.v4f16", "<4 x half>"), ("tr8.b64.v2i32", "<2 x i32>")])
def test_a_transposing_read(name, type, word):
    body = f"""%low = mul i32 %lane, 16909061; %high = xor i32 %low, 1347440720
        %half = insertelement <2 x i32> poison, i32 %low, i32 0
        %pair = insertelement <2 x i32> %half, i32 %high, i32 1
        %at = getelementptr i64, L @lds, i32 %lane; store <2 x i32> %pair, L %at
        %read = call {type} @llvm.amdgcn.ds.read.{name}(L %at)
        %words = bitcast {type} %read to <2 x i32>
        %x = extractelement <2 x i32> %words, i32 {word}; put %x"""
    stored = np.stack([LANE * 16909061, LANE * 16909061 ^ 1347440720], axis=1).astype("<u4")
    matrices = stored.view("<u2" if "16" in name else "u1").reshape(4, -1, 16)
    assert results(body) == matrices.swapaxes(1, 2).copy().view("<u4").reshape(64, 2)[:, word].tolist()


def test_a_half_may_saturate_once_the_overflow_bit_is_set():
    overflowing = "%r = fptrunc float %x to half; out0 half %r"
    harness.check(overflowing, "x=-1e6", {0xFC00})
    harness.check(
        f"call void @llvm.amdgcn.s.setreg(i32 1473, i32 1); {overflowing}", "x=-1e6", {0xFC00, 0xFBFF}
    )


def test_the_rest_of_mode_is_refused():
    with pytest.raises(Unsupported, match=r"s\.setreg of anything but"):
        expect("call void @llvm.amdgcn.s.setreg(i32 2049, i32 3); put 0")
