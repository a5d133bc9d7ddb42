"""CPU time and peak memory of `fuzz check`, at a usual size of input and at ten times that.

python benchmarks/limits.py [DIMENSION...]
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

ELEMENTWISE = """define amdgpu_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %base = mul i32 %group, 256
  %i = add i32 %base, %lane
  %from = getelementptr float, ptr addrspace(1) %in, i32 %i
  %to = getelementptr float, ptr addrspace(1) %out, i32 %i
  %x = load float, ptr addrspace(1) %from
  %y = fmul float %x, 3.0
  store float %y, ptr addrspace(1) %to
  ret void
}
"""


def instructions(count):
    """A chain of arithmetic on inferred inputs, NaNs among them."""
    names = ("fadd", "fmul", "fsub")
    body = "".join(f"  %v{n + 1} = {names[n % 3]} float %v{n}, %y\n" for n in range(count))
    return f"define float @f(float %v0, float %y) {{\n{body}  ret float %v{count}\n}}\n"


def blocks(count):
    """A row of branches that lanes take differently."""
    body = "".join(
        f"b{n}:\n  %c{n} = fcmp olt float %v{n}, %y\n  br i1 %c{n}, label %t{n}, label %j{n}\n"
        f"t{n}:\n  %w{n} = fadd float %v{n}, 1.0\n  br label %j{n}\n"
        f"j{n}:\n  %v{n + 1} = phi float [ %v{n}, %b{n} ], [ %w{n}, %t{n} ]\n  br label %b{n + 1}\n"
        for n in range(count // 3)
    )
    return f"define float @f(float %v0, float %y) {{\n{body}b{count // 3}:\n  ret float %v{count // 3}\n}}\n"


def words(count):
    return f"; RUN-INPUTS: {', '.join(hex(n * 0x9E3779B1 % 2**32) for n in range(count))}\n{ELEMENTWISE}"


def lanes(count):
    return f"; RUN-LAUNCH: {count // 256} 256\n; RUN-ARG: in = 1.5*{count}\n{ELEMENTWISE}"


def steps(count):
    """A loop of six instructions."""
    return f"""; RUN-ARG: x = 1.5, nan, -0.0
; RUN-ARG: n = {count // 6}
define float @f(float %x, i32 %n) {{
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %old = phi float [ %x, %entry ], [ %new, %loop ]
  %new = fadd float %old, %x
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret float %new
}}
"""


def functions(count):
    return "".join(instructions(3).replace("@f", f"@f{n}") for n in range(count))


USUAL = {instructions: 500, blocks: 90, words: 65_536, lanes: 65_536, steps: 9_000, functions: 20}


def measure(text):
    """CPU seconds of the command and its compiler, and megabytes of the larger of them."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "case.ll")
        file.write_text(text)
        command = [sys.executable, "-m", "fuzzer", "check", file, "--device=emulator", "--fail-on=miscompile"]
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
    if code := os.waitstatus_to_exitcode(status):
        sys.exit(f"fuzz check gave status {code}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main():
    seconds, megabytes = min(measure(instructions(1)) for _ in range(3))
    print(f"One instruction: {seconds:.1f} s, {megabytes:.0f} MB\n")
    print("| Dimension | Sizes | CPU seconds | Peak MB | Growth of time |\n|---|---|---|---|---|")
    for make, size in USUAL.items():
        if make.__name__ in (sys.argv[1:] or [make.__name__]):
            (time, memory), (time10, memory10) = measure(make(size)), measure(make(10 * size))
            print(
                f"| {make.__name__} | {size:,}, {10 * size:,} | {time:.1f}, {time10:.1f} "
                f"| {memory:.0f}, {memory10:.0f} | {time10 / time:.1f}x |",
                flush=True,
            )


if __name__ == "__main__":
    main()
