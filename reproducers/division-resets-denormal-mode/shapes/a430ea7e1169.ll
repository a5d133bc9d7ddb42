; O0 stores 0x00000000 (+0.0), O2 stores 0x00000000 (+0.0), which is not allowed; the reference is 0x3f7ffffe (+0.999999881)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000*2
; RUN-ARG: a = 0x3f800000
; RUN-ARG: b = 0x007fffff
; RUN-ARG: c = 0x3f800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b, float %c) #0 {
entry:
  %fdiv = fdiv float %c, %a
  store float %fdiv, ptr addrspace(1) %out
  %frexp = call { float, i32 } @llvm.frexp.f32.i32(float %b)
  %extractvalue = extractvalue { float, i32 } %frexp, 0
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 4
  store float %extractvalue, ptr addrspace(1) %out.at
  ret void
}

declare { float, i32 } @llvm.frexp.f32.i32(float)

attributes #0 = { "denormal-fp-math"="preserve-sign,ieee" "target-cpu"="gfx950" }
