; error: ran out of registers during register allocation in function 'kernel'
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000*20
; RUN-ARG: a = 0x01*4
; RUN-ARG: b = 0x01*4
; RUN-ARG: c = 0x3f800000*32
; RUN-ARG: d = 0x00000001
; RUN-ARG: e = 0x3f800000
; RUN-ARG: f = half 0x3c00, 0x0000
; RUN-ARG: g = i32 0x00000001*6
; RUN-ARG: h = float 0x3f800000*4
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <4 x i8> %a, <4 x i8> %b, <32 x float> %c, i32 %d, float %e, ptr addrspace(1) %f, ptr addrspace(1) %g, ptr addrspace(1) %h) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %f.at = getelementptr half, ptr addrspace(1) %f, i32 %lane
  %f.value = load half, ptr addrspace(1) %f.at
  %g.at = getelementptr <6 x i32>, ptr addrspace(1) %g, i32 %lane
  %g.value = load <6 x i32>, ptr addrspace(1) %g.at
  %h.at = getelementptr <4 x float>, ptr addrspace(1) %h, i32 %lane
  %h.value = load <4 x float>, ptr addrspace(1) %h.at
  %opaque = call <6 x i32> @llvm.amdgcn.cvt.scalef32.sr.pk32.fp6.f32(<32 x float> %c, i32 %d, float %e)
  store <6 x i32> %opaque, ptr addrspace(1) %out
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 32
  store <6 x i32> %g.value, ptr addrspace(1) %out.at
  %fshl = call <4 x i8> @llvm.fshl.v4i8(<4 x i8> %a, <4 x i8> %b, <4 x i8> <i8 1, i8 1, i8 1, i8 1>)
  %bitcast = bitcast <4 x i8> %fshl to i32
  %ldexp = call half @llvm.ldexp.f16.i32(half %f.value, i32 %bitcast)
  %out.at1 = getelementptr i8, ptr addrspace(1) %out, i32 56
  store half %ldexp, ptr addrspace(1) %out.at1
  %out.at2 = getelementptr i8, ptr addrspace(1) %out, i32 64
  store <4 x float> %h.value, ptr addrspace(1) %out.at2
  ret void
}

declare <4 x i8> @llvm.fshl.v4i8(<4 x i8>, <4 x i8>, <4 x i8>)
declare <6 x i32> @llvm.amdgcn.cvt.scalef32.sr.pk32.fp6.f32(<32 x float>, i32, float)
declare half @llvm.ldexp.f16.i32(half, i32)
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
