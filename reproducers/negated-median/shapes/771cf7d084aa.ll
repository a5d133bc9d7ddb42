; O2 stores 0xc0000000 (-2.0), which is not allowed; the reference is 0xbf800000 (-1.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000*3
; RUN-ARG: a = 0x7fc00000
; RUN-ARG: b = 0x3f800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b) #0 {
entry:
  store float %b, ptr addrspace(1) %out
  %maxnum = call float @llvm.maxnum.f32(float %a, float 1.0)
  %minnum = call float @llvm.minnum.f32(float %maxnum, float 2.0)
  %fneg = fneg float %minnum
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 4
  store float %fneg, ptr addrspace(1) %out.at
  %out.at1 = getelementptr i8, ptr addrspace(1) %out, i32 8
  store float 0xFFF8000020000000, ptr addrspace(1) %out.at1
  ret void
}

declare float @llvm.maxnum.f32(float, float)
declare float @llvm.minnum.f32(float, float)

attributes #0 = { "target-cpu"="gfx950" }
