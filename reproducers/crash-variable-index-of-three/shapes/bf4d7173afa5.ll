; LLVM ERROR: Cannot select: v6i32 = insert_vector_elt
; RUN-TOOLCHAIN: rocm-7.2
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i64 0x0000000000000000*3
; RUN-ARG: a = 0x00000001
; RUN-ARG: b = 0x0000000000000001
; RUN-ARG: c = 0x0000000000000001*3
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i32 %a, i64 %b, <3 x i64> %c) #0 {
entry:
  %insertelement = insertelement <3 x i64> %c, i64 %b, i32 %a
  store <3 x i64> %insertelement, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx1201" }
