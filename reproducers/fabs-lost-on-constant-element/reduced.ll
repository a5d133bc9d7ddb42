; Wrong value because amdgpu-isel rewrites `truncate(bitcast(fabs(BUILD_VECTOR(APFloat(58368), x)))) -> -7168`
; RUN-TOOLCHAIN: triton
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0x3c00*2
; RUN-ARG: b = 0x3c00
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <2 x half> %a, half %b) #0 {
entry:
  %insertelement = insertelement <2 x half> <half -1024.0, half -1024.0>, half %b, i32 1
  %fcmp = fcmp oeq <2 x half> %insertelement, %a
  %fabs = call <2 x half> @llvm.fabs.v2f16(<2 x half> %insertelement)
  %select = select <2 x i1> %fcmp, <2 x half> %insertelement, <2 x half> %fabs
  store <2 x half> %select, ptr addrspace(1) %out
  ret void
}

declare <2 x half> @llvm.fabs.v2f16(<2 x half>)

attributes #0 = { "target-cpu"="gfx950" }
