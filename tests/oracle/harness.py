"""Small kernels in a shorthand, and a check of the exact set of results that the oracle allows for them.

A body is IR with `;` between instructions. `out0 T v` stores to the first 64-bit slot of the output, and
`out1` to the next. A body that starts `T: ` stores its last expression. An input's name gives its type.
"""

import re
from dataclasses import replace
from itertools import product

import numpy as np

from fuzzer.loading import read_cases
from fuzzer.oracle import allowed_values, assess, interpret

TYPES = {"half": "hgk", "bfloat": "b", "float": "xyz", "double": "d", "i32": "ij", "i16": "s"}
PTR = "ptr addrspace(1)"
LEFT_OUT = "left out"
FLUSH = '"denormal-fp-math"="preserve-sign,preserve-sign"'
FLUSH_F32 = '"denormal-fp-math-f32"="preserve-sign,preserve-sign"'


def signed(width, *magnitudes):
    return {each | sign << width - 1 for each in magnitudes for sign in (0, 1)}


def case_of(text, arguments=()):
    (case,) = read_cases(text, arguments).values()
    if isinstance(case, Exception):
        raise case
    return case


def run(body, inputs="", attributes="", lanes=1, enclosing=None):
    """`%lane` is the work-item's number."""
    lines = [line.strip() for line in body.split(";")]
    if match := re.fullmatch(r"(half|bfloat|float|double|i\d+): (.*)", lines[0]):
        lines[0] = match[2]
        lines[-1:] = [f"%result = {lines[-1]}", f"out0 {match[1]} %result"]
    code = re.sub(r"\bout(\d) (.*)", rf"store \2, {PTR} %out\1", "\n".join(lines))
    names = [each.partition("=")[0] for each in inputs.split()]
    params = "".join(f", {type} %{name}" for name in names for type in TYPES if name in TYPES[type])
    slots = "".join(f"%out{n} = getelementptr i64, {PTR} %out, i32 {n}\n" for n in range(4))
    case = case_of(
        f"; RUN-LAUNCH: 1 {lanes}\n"
        f"define amdgpu_kernel void @f({PTR} %out{params}) {attributes} {{\nentry:\n"
        f"%lane = call i32 @llvm.amdgcn.workitem.id.x()\n{slots}{code}\nret void\n}}",
        ["out=i64 0*4", *inputs.split()],
    )
    # Reading a case pads a buffer that the kernel overruns.
    out, *rest = case.launch.arguments
    return interpret(
        case.kernel,
        replace(case.launch, arguments=(replace(out, data=out.data[:, :32]), *rest)),
        enclosing=enclosing,
    )


def planted(expectation, results):
    """The assessments of results that are each a tuple of slots, as if devices had left them."""
    buffers = [np.array([[*slots, 0, 0, 0][:4]], "<u8").view(np.uint8) for slots in results]
    return assess(expectation, [{"out": each} for each in buffers])


def accepted(expectation, results):
    wrong = np.any([each.wrong.any(axis=1) for each in planted(expectation, results)], axis=0)
    return {slots for slots, bad in zip(results, wrong, strict=True) if not bad}


def check(body, inputs, allowed, attributes=""):
    """`allowed` holds the bits of one slot, or tuples of several. The wrong results that are planted are
    those one bit away, and every other combination of the slots' own values."""
    expectation = run(body, inputs, attributes)
    reference = tuple(expectation.buffers["out"].view("<u8")[0].tolist())
    if allowed is LEFT_OUT:
        (assessment,) = planted(expectation, [tuple(each ^ 1 for each in reference)])
        assert not assessment.judged.any()
        assert not assessment.wrong.any()
        return
    allowed = {each if isinstance(each, tuple) else (each,) for each in allowed}
    columns = [set(column) for column in zip(*allowed, strict=True)]
    assert reference[: len(columns)] in allowed
    candidates = set(product(*columns))
    for store in expectation.stores:
        slot, width = int(store.offsets[0]) // 8, store.node.type.width
        if len(expectation.stores) == len(columns):
            found = allowed_values(store.node, int(store.lanes[0]))
            assert set(map(hex, found)) == set(map(hex, columns[slot]))
        for slots, bit in product(allowed, range(width)):
            candidates.add((*slots[:slot], slots[slot] ^ 1 << bit, *slots[slot + 1 :]))
    assert accepted(expectation, sorted(candidates)) == allowed
