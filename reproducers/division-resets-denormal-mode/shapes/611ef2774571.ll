; O0 stores 0x00000001 (1), O2 stores 0x00000001 (1), which is not allowed; the reference is 0x00000000 (0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: out1 = i32 0x00000000
; RUN-ARG: a = 0x00000000
; RUN-ARG: b = 0x3f800000
; RUN-ARG: c = 0x3f800000
; RUN-ARG: d = 0x007fffff
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %out1, float %a, float %b, float %c, float %d) #0 {
entry:
  %fdiv = fdiv float %b, %c
  %frexp = call { float, i32 } @llvm.frexp.f32.i32(float %fdiv)
  %extractvalue = extractvalue { float, i32 } %frexp, 1
  store i32 %extractvalue, ptr addrspace(1) %out
  %fcmp = fcmp oeq float %d, %a
  %zext = zext i1 %fcmp to i32
  store i32 %zext, ptr addrspace(1) %out1
  ret void
}

declare { float, i32 } @llvm.frexp.f32.i32(float)

attributes #0 = { "denormal-fp-math"="preserve-sign,ieee" "target-cpu"="gfx950" }
