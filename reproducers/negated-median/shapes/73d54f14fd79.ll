; O2 stores 0xbf800000 (-1.0), which is not allowed; the reference is 0x3f800000 (+1.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000*3
; RUN-ARG: a = 0x3f800000
; RUN-ARG: b = 0x7fc00000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b) #0 {
entry:
  store float 0x7FF8000000000000, ptr addrspace(1) %out
  %maxnum = call float @llvm.maxnum.f32(float %b, float -1.0)
  %minnum = call float @llvm.minnum.f32(float %maxnum, float 1.0)
  %fneg = fneg float %minnum
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 4
  store float %fneg, ptr addrspace(1) %out.at
  %out.at1 = getelementptr i8, ptr addrspace(1) %out, i32 8
  store float %a, ptr addrspace(1) %out.at1
  ret void
}

declare float @llvm.maxnum.f32(float, float)
declare float @llvm.minnum.f32(float, float)

attributes #0 = { "target-cpu"="gfx950" }
