; Wrong sign of zero because amdgpu-isel rewrites `srl(x, 48) -> s_lshr_b64`
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*32
; RUN-ARG: a = 0x3c00*8
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <8 x half> %a) #0 {
entry:
  %shufflevector = shufflevector <8 x half> %a, <8 x half> zeroinitializer, <32 x i32> <i32 4, i32 7, i32 12, i32 2, i32 1, i32 5, i32 6, i32 14, i32 0, i32 7, i32 6, i32 11, i32 15, i32 15, i32 8, i32 4, i32 2, i32 14, i32 3, i32 8, i32 15, i32 9, i32 15, i32 9, i32 15, i32 0, i32 1, i32 3, i32 8, i32 7, i32 7, i32 7>
  %fneg = fneg <32 x half> %shufflevector
  store <32 x half> %fneg, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
