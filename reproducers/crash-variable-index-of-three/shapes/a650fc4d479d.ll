; LLVM ERROR: Cannot select: v6i32 = insert_vector_elt
; RUN-TOOLCHAIN: rocm-7.2
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = double 0x0000000000000000*3
; RUN-ARG: a = 0x00000001
; RUN-ARG: b = 0x3ff0000000000000*3
; RUN-ARG: c = 0x3ff0000000000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i32 %a, <3 x double> %b, double %c) #0 {
entry:
  %insertelement = insertelement <3 x double> %b, double %c, i32 %a
  store <3 x double> %insertelement, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx942" }
