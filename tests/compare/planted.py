"""Cases, and edits to their assembly that plant a bug in one store."""

from tests.support import replacing

# The constants reach the assembly as they are, so an edit to one of them is a bug in one store.
TWO_STORES = """; RUN-ARG: x = 0
; RUN-ARG: y = 0x7fc00001
define amdgpu_kernel void @k(ptr addrspace(1) %a, ptr addrspace(1) %b, ptr addrspace(1) %c,
                             i32 %x, float %y) {
  %first = xor i32 %x, 4369
  store i32 %first, ptr addrspace(1) %a
  %second = xor i32 %x, 8738
  store i32 %second, ptr addrspace(1) %b
  %nan = fmul float %y, 3.0
  store float %nan, ptr addrspace(1) %c
  ret void
}
"""


def break_first(at=("O0", "O2")):
    return replacing("0x1111", "0x1112", at)


def break_second(at=("O0", "O2")):
    return replacing("0x2222", "0x2223", at)


def flip_nan(at=("O0", "O2")):
    """A legal change: the product's NaN gets the other sign."""

    def edit(assembly, level):
        lines = assembly.splitlines()
        for index, line in enumerate(lines):
            if "v_mul_f32" in line and level in at:
                result = line.split()[1].rstrip(",")
                lines[index] += f"\n\tv_xor_b32_e32 {result}, 0x80000000, {result}"
        return "\n".join(lines)

    return edit


def raising(error, at=("O0", "O2")):
    def edit(assembly, level):
        if level in at:
            raise error
        return assembly

    return edit


def both(first, second):
    return lambda assembly, level: second(first(assembly, level), level)
