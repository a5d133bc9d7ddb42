"""LDS, barriers and races, and pointers in memory."""

import pytest

from fuzzer.errors import Undefined, Unsupported
from tests.oracle.test_waves import NAN, below
from tests.oracle.together import ACQUIRE, BARRIER, RELEASE, SYNC, TICKET, expect, words, wrong

WAVE_SYNC = SYNC.replace("workgroup", "wavefront").replace("s.barrier", "wave.barrier")


def exchange(between, distance=64, value="%row", space="L @lds"):
    """Each lane passes a value to the one whose number differs by `distance`."""
    kind = space[0]
    return (
        f"%to = getelementptr i32, {space}, i32 %lane; store i32 {value}, {kind} %to; {between};"
        f"%other = xor i32 %lane, {distance}; %from = getelementptr i32, {space}, i32 %other;"
        f"%got = load i32, {kind} %from; put %got"
    )


def test_each_workgroup_has_its_own_lds():
    assert words(expect(exchange("sync"), 128, 3)) == [n ^ 64 for n in range(384)]


def test_a_barrier_orders_buffers_within_a_workgroup_only():
    assert words(expect(exchange("sync", space="G %in"), 128)) == [n ^ 64 for n in range(128)]
    with pytest.raises(Undefined, match="race"):
        expect(exchange("sync", value="1", space="G %in"), 128, 2)


def test_a_wave_barrier_orders_its_wave():
    assert words(expect(exchange(WAVE_SYNC, 1), 128)) == [n ^ 1 for n in range(128)]


@pytest.mark.parametrize(
    "body",
    [
        *map(
            exchange, ("", BARRIER, f"{RELEASE}; {BARRIER}", f"{BARRIER}; {ACQUIRE}", f"{RELEASE}; {ACQUIRE}")
        ),
        exchange(f"{ACQUIRE}; {BARRIER}; {RELEASE}"),
        exchange(WAVE_SYNC),
        exchange(SYNC.replace("workgroup", "wavefront")),
        exchange("", 1),
        f"{RELEASE}; {exchange(f'{BARRIER}; {ACQUIRE}')}",
        f"{exchange('sync')}; store i32 0, L %mine",
        "store i32 %lane, L @lds",
        f"store i32 0, L @lds; {TICKET}",
        f"store i32 0, L @lds; sync; {TICKET}; %r = load i32, L @lds",
        "store i32 0, L %mine; %b = getelementptr i8, L @lds, i32 7; %r = load i8, L %b",
    ],
)
def test_a_missing_barrier_or_fence_is_a_race(body):
    with pytest.raises(Undefined, match="race on the same bytes of @lds"):
        expect(body, 128)


def test_what_one_wave_stores_to_one_word_of_lds_is_open_if_it_differs():
    assert words(expect("store i32 %lane, L @lds; sync; %r = load i32, L @lds; put %r", 2)) == [None, None]


def test_neighbouring_bytes_do_not_race():
    body = (
        "store i32 0, L %mine; sync; %b = getelementptr i8, L @lds, i32 %lane; %v = trunc i32 %lane to i8;"
        "store i8 %v, L %b; sync; %r = load i32, L %mine; put %r"
    )
    assert words(expect(body, 6)) == [0x03020100, 0x0504, 0, 0, 0, 0]


def test_a_barrier_is_for_the_whole_workgroup():
    with pytest.raises(Undefined, match="lane 64 does not reach this barrier"):
        expect(below(64, "sync"), 128)
    by_group = below(1, exchange("sync", 1)).replace("ult i32 %lane", "ult i32 %group")
    assert words(expect(by_group, 2, 2)) == [1, 0, 0, 0]


def test_lds_starts_undefined():
    assert words(expect("%r = load i32, L %mine; put %r", 2)) == [None, None]
    with pytest.raises(Undefined, match="address is poison or undef"):
        expect(f"{TICKET}; %p = getelementptr i32, G %out, i32 %ticket; store i32 1, G %p")


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("%p = getelementptr i32, L %mine, i32 255; store i32 0, L %p", "byte 1028 of @lds"),
        ("store i32 0, L @lds, align 32", "less aligned"),
        ("%p = addrspacecast G %out to L; store i32 0, L %p", "none of the buffers"),
    ],
)
def test_a_bad_access_to_lds_is_undefined(body, message):
    with pytest.raises(Undefined, match=message):
        expect(body, 2)


def test_a_choice_survives_lds():
    nan = ["RUN-ARG: in = float 0x7fc00005"]
    for distance in (0, 1):
        expectation = expect(f"{NAN}; {exchange('sync', distance, '%bits')}", 2, directives=nan)
        assert wrong(expectation, [0xFFC00005, 0x7FC00000]) == 0
        assert wrong(expectation, [0x7FC00004, 0x3F800000]) == 2
    top = "%b = getelementptr i8, L @lds, i32 3; %t = load i8, L %b; %r = zext i8 %t to i32; put %r"
    expectation = expect(f"{NAN}; store i32 %bits, L %mine; sync; {top}", 2, directives=nan)
    assert [wrong(expectation, [n, n]) for n in (0x7F, 0xFF, 0x17F)] == [0, 0, 2]


TABLE = ["RUN-POINTERS: in -> data", "RUN-ARG: in = 8, 0", "RUN-ARG: data = i32 5, 6, 7, 8"]
ENTRY = "%entry.at = getelementptr i64, G %in, i32 %lane"


@pytest.mark.parametrize(
    ("code", "result"),
    [
        ("%p = load G, G %entry.at", [7, 5]),
        ("%n = load i64, G %entry.at; %m = add i64 %n, 4; %p = inttoptr i64 %m to G", [8, 6]),
        ("%q = load G, G %entry.at; %n = ptrtoint G %q to i64; %p = inttoptr i64 %n to G", [7, 5]),
    ],
)
def test_a_table_leads_to_its_buffer(code, result):
    assert words(expect(f"{ENTRY}; {code}; %r = load i32, G %p; put %r", 2, directives=TABLE)) == result


@pytest.mark.parametrize(
    "code",
    [
        "%r = load i32, G %entry.at",
        "%n = load i64, G %entry.at; %r = trunc i64 %n to i32",
        "%r = ptrtoint G %out to i32",
        "%r = ptrtoint L %mine to i32",
    ],
)
def test_no_result_depends_on_where_a_buffer_lies(code):
    assert words(expect(f"{ENTRY}; {code}; put %r", 2, directives=TABLE)) == [None, None]


def test_a_table_is_not_written():
    with pytest.raises(Unsupported, match="table of pointers"):
        expect(f"{ENTRY}; store i64 0, G %entry.at", 2, directives=TABLE)
