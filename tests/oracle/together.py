"""Kernels whose lanes cooperate, in a shorthand.

A body is IR with `;` between instructions. `%lane` and `%group` are the ids and `%row` the lane's number in
the grid. `put v` stores an i32 in `out[row]`, `sync` is a barrier with its fences, and `L` and `G` are the
types of pointers to LDS and to buffers. `@lds` is 256 words, and `%mine` is the lane's own.
"""

import re

import numpy as np

from fuzzer.oracle import assess, interpret
from fuzzer.targets import DEFAULT_TARGET
from tests.oracle.harness import case_of

RELEASE, ACQUIRE = (f'fence syncscope("workgroup") {ordering}' for ordering in ("release", "acquire"))
BARRIER = "call void @llvm.amdgcn.s.barrier()"
SYNC = f"{RELEASE}; {BARRIER}; {ACQUIRE}"
COUNTER = "store i32 0, L @lds; sync"
TICKET = '%ticket = atomicrmw add L @lds, i32 1 syncscope("workgroup") monotonic'


def text_of(body, lanes=64, groups=1, directives=()):
    code = re.sub(r"\bsync\b", SYNC, body).replace(";", "\n")
    code = re.sub(r"\bput (\S+)", r"store i32 \1, G %own", code)
    text = f"""@lds = internal addrspace(3) global [256 x i32] poison, align 16
    define amdgpu_kernel void @f(G %out, G %in) {{
    entry:
      %lane = call i32 @llvm.amdgcn.workitem.id.x()
      %group = call i32 @llvm.amdgcn.workgroup.id.x()
      %first = mul i32 %group, {lanes}
      %row = add i32 %first, %lane
      %own = getelementptr i32, G %out, i32 %row
      %mine = getelementptr i32, L @lds, i32 %lane
      {code}
      ret void
    }}"""
    text = re.sub(r"\bL\b", "ptr addrspace(3)", re.sub(r"\bG\b", "ptr addrspace(1)", text))
    lines = (f"RUN-LAUNCH: {groups} {lanes}", f"RUN-ARG: out = i32 0*{groups * lanes}", *directives)
    return "".join(f"; {line}\n" for line in lines) + text


def expect(body, lanes=64, groups=1, directives=(), target=DEFAULT_TARGET):
    given = any(line.startswith("RUN-ARG: in") for line in directives)
    case = case_of(text_of(body, lanes, groups, directives), [] if given else ["in=0"])
    return interpret(case.kernel, case.launch, target=target, unordered=case.unordered_rows)


def words(expectation):
    """`out`, with None for each word that is not judged in full."""
    found = expectation.buffers["out"].view("<u4")[0].tolist()
    for each in assess(expectation, [expectation.buffers]):
        for offset in (
            each.store.offsets[each.judged != each.store.kept] if each.store.buffer == "out" else ()
        ):
            found[offset // 4] = None
    return found


def device(expectation, out):
    """The buffers of a device that left these words in `out`."""
    return {**expectation.buffers, "out": np.array([out], "<u4").view(np.uint8)}


def wrong(expectation, out):
    return sum(int(each.wrong.sum()) for each in assess(expectation, [device(expectation, out)]))
