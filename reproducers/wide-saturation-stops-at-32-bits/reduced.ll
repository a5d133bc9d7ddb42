; Wrong value because amdgpu-isel rewrites `fp_to_uint_sat(x, i64) -> fp_extend, fp_to_uint_sat, umin, zero_extend`
; RUN-TOOLCHAIN: triton
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i64 0x0000000000000000
; RUN-ARG: a = 0x7c00
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, half %a) #0 {
entry:
  %fptoui.sat = call i64 @llvm.fptoui.sat.i64.f16(half %a)
  store i64 %fptoui.sat, ptr addrspace(1) %out
  ret void
}

declare i64 @llvm.fptoui.sat.i64.f16(half)

attributes #0 = { "target-cpu"="gfx950" }
