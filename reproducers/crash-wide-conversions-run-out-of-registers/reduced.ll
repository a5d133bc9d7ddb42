; Crash compiling `llvm.amdgcn.cvt.scalef32.sr.pk32.fp6.f32` + `llvm.amdgcn.cvt.scalef32.pk32.f16.fp6` + `fptrunc` + `fpext` at O0, in regallocfast
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*12
; RUN-ARG: a = 0x3f800000*32
; RUN-ARG: b = 0x3f800000
; RUN-ARG: c = 0x3f800000
; RUN-ARG: d = 0x00000001
; RUN-ARG: e = i64 0x0000000000000001
; RUN-ARG: f = double 0x3ff0000000000000
; RUN-ARG: g = half 0x3c00*2
; RUN-ARG: h = 0x00000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <32 x float> %a, float %b, float %c, i32 %d, ptr addrspace(1) %e, ptr addrspace(1) %f, ptr addrspace(1) %g, i32 %h) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %g.at = getelementptr <2 x half>, ptr addrspace(1) %g, i32 %lane
  %g.value = load <2 x half>, ptr addrspace(1) %g.at
  %e.at = getelementptr i64, ptr addrspace(1) %e, i32 %lane
  %e.value = load i64, ptr addrspace(1) %e.at
  %f.at = getelementptr double, ptr addrspace(1) %f, i32 %lane
  %f.value = load double, ptr addrspace(1) %f.at
  %opaque = call <6 x i32> @llvm.amdgcn.cvt.scalef32.sr.pk32.fp6.f32(<32 x float> %a, i32 %h, float %c)
  %opaque1 = call <32 x half> @llvm.amdgcn.cvt.scalef32.pk32.f16.fp6(<6 x i32> %opaque, float %b)
  %extractelement = extractelement <32 x half> %opaque1, i32 %d
  store half %extractelement, ptr addrspace(1) %out
  %fptrunc = fptrunc double %f.value to half
  %fpext = fpext half %fptrunc to float
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 4
  store float %fpext, ptr addrspace(1) %out.at
  %out.at1 = getelementptr i8, ptr addrspace(1) %out, i32 8
  store <2 x half> %g.value, ptr addrspace(1) %out.at1
  %out.at2 = getelementptr i8, ptr addrspace(1) %out, i32 16
  store i64 %e.value, ptr addrspace(1) %out.at2
  ret void
}

declare <32 x half> @llvm.amdgcn.cvt.scalef32.pk32.f16.fp6(<6 x i32>, float)
declare <6 x i32> @llvm.amdgcn.cvt.scalef32.sr.pk32.fp6.f32(<32 x float>, i32, float)
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
