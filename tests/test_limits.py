"""Input past each limit is refused by name, before the work that the limit guards against."""

import re
from pathlib import Path

import pytest

from fuzzer import limits
from fuzzer.errors import InputError, Unsupported
from fuzzer.judge import judge
from fuzzer.loading import load_cases, read_cases

EMPTY = "define amdgpu_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {\n  ret void\n}\n"
SCALAR = "define i8 @f(i8 %x) {\n  ret i8 %x\n}\n"
NO_EXIT = """define i32 @f(i1 %c) {
entry:
  br i1 %c, label %loop, label %end
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  br label %loop
end:
  ret i32 0
}"""
NEVER_ODD = """define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 2
  %done = icmp eq i32 %next, %n
  br i1 %done, label %end, label %loop
end:
  store i32 %i, ptr addrspace(1) %out
  ret void
}"""

NEVER_LARGE = """define float @f(float %x) {
entry:
  br label %loop
loop:
  %old = phi float [ %x, %entry ], [ %new, %loop ]
  %new = fadd float %old, %old
  %done = fcmp ogt float %new, 100.0
  br i1 %done, label %end, label %loop
end:
  ret float %new
}"""


def nested(depth):
    return "[1 x " * depth + "i8" + "]" * depth


def stepping_over(type):
    return EMPTY.replace("  ret", f"  %p = getelementptr {type}, ptr addrspace(1) %in, i32 0\n  ret")


def loading(space, size, initial):
    load = f"  %x = load i8, ptr addrspace({space}) @g\n  store i8 %x, ptr addrspace(1) %out\n  ret"
    return f"@g = addrspace({space}) {initial.format(f'[{size} x i8]')}\n{EMPTY.replace('  ret', load)}"


def buffers(count, size):
    lines = "".join(f"; RUN-ARG: p{n} = i64 0*{size // 8}\n" for n in range(count))
    params = ", ".join(f"ptr addrspace(1) %p{n}" for n in range(count))
    return f"{lines}define amdgpu_kernel void @k({params}) {{\n  ret void\n}}"


def calling(depth, times, last="fence acquire"):
    """A kernel and `depth` helpers, each of which but the last calls the next one `times` over."""
    calls = [f"  call void @f{level}()\n" * times for level in range(depth)]
    bodies = [*calls[1:], f"  {last}\n"]
    helpers = (f"define void @f{level}() {{\n{body}  ret void\n}}\n" for level, body in enumerate(bodies))
    return EMPTY.replace("  ret", f"{calls[0]}  ret") + "".join(helpers)


ON_THE_STACK = """; RUN-LAUNCH: 1 1024
define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %array = alloca [SIZE x i8], addrspace(5)
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i8, ptr addrspace(5) %array, i32 %lane
  store i8 1, ptr addrspace(5) %at
  ret void
}"""

PAST = {
    "FILE_BYTES": (lambda n: EMPTY.ljust(n + 1), "larger than 32 MiB"),
    "TOKENS": (lambda n: "," * (n + 1), "1,000,000 tokens"),
    "NAME_LENGTH": (lambda n: SCALAR.replace("%x", "%" + "x" * (n + 1)), "960 bytes"),
    "NESTING": (lambda n: stepping_over(nested(100 * n)), "deeper than 64"),
    "TYPE_LENGTH": (lambda n: stepping_over("{" + "i8, " * (n // 4) + "i8}"), "16,384 characters"),
    "TYPE_BYTES": (lambda n: stepping_over(f"[{n + 1} x i8]"), "256 TiB"),
    "VECTOR_ELEMENTS": (lambda n: SCALAR.replace("i8", f"<{n + 1} x i8>"), "1 to 1024"),
    "STRUCT_FIELDS": (lambda n: SCALAR.replace("i8", "{" + "i8, " * n + "i8}"), "more than 64 fields"),
    "INTEGER_BITS": (lambda n: SCALAR.replace("i8", f"i{n + 1}"), "i1025"),
    "VALUE_SCALARS": (lambda n: SCALAR.replace("i8", f"[{n + 1} x i8]"), "1,025 scalars"),
    "CALL_DEPTH": (lambda n: calling(n, 1, 'call void asm "", ""()'), "deeper than 64"),
    "INLINED_INSTRUCTIONS": (lambda n: calling(3, 1 + round(n ** (1 / 3))), "50,000 instructions"),
    "LAUNCH_STACK_BYTES": (lambda n: ON_THE_STACK.replace("SIZE", str(n // 1024 + 1)), "bytes of stack"),
    "LISTED_VALUES": (lambda n: f"; RUN-ARG: in = {'0 ' * (n + 1)}\n{EMPTY}", "2,097,152 words"),
    "BUFFER_BYTES": (lambda n: buffers(1, n + 8), "64 MiB"),
    "LAUNCH_BYTES": (lambda n: buffers(5, n // 4), "256 MiB"),
    "LDS_BYTES": (lambda n: f"; RUN-LDS: {n + 1}\n{EMPTY}", "163,840"),
    "LAUNCH_LDS_BYTES": (
        lambda n: f"; RUN-LAUNCH: {n // 65536 + 1} 1\n{loading(3, 65536, 'global {} poison')}",
        "LDS",
    ),
    "TABLE_BYTES": (lambda n: loading(4, n + 1, "constant {} zeroinitializer"), "256 KiB"),
    "WORKGROUP_LANES": (lambda n: f"; RUN-LAUNCH: 1 {n + 1}\n{EMPTY}", "1,024 lanes"),
    "LAUNCH_LANES": (lambda n: f"; RUN-LAUNCH: {n + 1} 1\n{EMPTY}", "1,048,576 in all"),
    "REPEATS": (lambda n: f"; RUN-REPEAT: {n + 1}\n{EMPTY}", "1,000,000"),
}
STEP_LIMITS = {"STEPS": (300, ["n=7"]), "GUESSED_STEPS": (300, []), "LANE_STEPS": (300 * 64, ["n=7"])}


def refusal(text, setup, arguments=()):
    try:
        case, *_ = read_cases(text, arguments).values()
    except InputError as error:
        return str(error)
    if isinstance(case, Unsupported):
        return str(case)
    judgement = judge(case, setup)
    assert judgement.verdict == "unsupported"
    return judgement.message


@pytest.mark.parametrize("name", PAST)
def test_input_past_a_limit(name, setup):
    make, cause = PAST[name]
    message = refusal(make(getattr(limits, name)), setup)
    assert re.search(cause, message)
    assert len(message) < 400


@pytest.mark.parametrize("name", STEP_LIMITS)
def test_a_loop_past_a_limit(name, setup, monkeypatch):
    value, arguments = STEP_LIMITS[name]
    monkeypatch.setattr(limits, name, value)
    text = f"; RUN-LAUNCH: 1 64\n{NEVER_ODD}" if arguments else NEVER_LARGE
    assert re.match(r"line \d: .*after 300 steps.*endless loop", refusal(text, setup, arguments))


def test_every_limit_has_a_test_and_is_documented():
    page = (Path(__file__).parents[1] / "docs" / "limits.md").read_text()
    names = set(filter(str.isupper, vars(limits)))
    assert names == PAST.keys() | STEP_LIMITS.keys()
    assert all(f"`{name}`" in page for name in names)


@pytest.mark.parametrize(
    "text",
    [
        stepping_over(nested(limits.NESTING - 1)),
        SCALAR.replace("%x", "%" + "x" * limits.NAME_LENGTH),
        f"; RUN-LAUNCH: 1024 {limits.WORKGROUP_LANES}\n{EMPTY}",
        f"; RUN-INPUTS: 0*{limits.LAUNCH_LANES}\n{EMPTY}",
    ],
    ids=["nesting", "name", "launch", "words"],
)
def test_input_at_a_limit_is_read(text):
    (case,) = read_cases(text).values()
    assert not isinstance(case, Unsupported)


def test_too_many_input_words(setup):
    text = f"; RUN-INPUTS: 0*{limits.LAUNCH_LANES + 1}\n{EMPTY}"
    assert "1,048,577 words; the limit is 1,048,576" in refusal(text, setup)


def test_a_file_without_an_end_is_not_read_to_it():
    with pytest.raises(InputError, match="larger than 32 MiB"):
        load_cases(Path("/dev/zero"))


def test_a_loop_without_an_exit_is_refused_without_counting_steps(setup):
    assert re.match(r"line 7: .*no branch leads out", refusal(NO_EXIT, setup, ["c=true"]))


def test_a_loop_without_an_exit_is_harmless_where_no_lane_enters_it(judged):
    assert judged(NO_EXIT, "c=false").verdict == "pass"
