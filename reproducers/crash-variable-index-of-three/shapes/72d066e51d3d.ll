; LLVM ERROR: Cannot select: v3f32 = insert_vector_elt
; RUN-TOOLCHAIN: rocm-7.2
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000*3
; RUN-ARG: a = 0x3f800000*3
; RUN-ARG: b = 0x00000001
; RUN-ARG: c = 0x3f800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <3 x float> %a, i32 %b, float %c) #0 {
entry:
  %insertelement = insertelement <3 x float> %a, float %c, i32 %b
  store <3 x float> %insertelement, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx1201" }
