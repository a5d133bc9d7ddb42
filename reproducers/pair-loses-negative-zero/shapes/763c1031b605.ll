; O0 stores 0x3c00 (+1.0), O2 stores 0x3c00 (+1.0), which is not allowed; the reference is 0xbc00 (-1.0)
; RUN-TOOLCHAIN: rocm-7.2
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = half 0x3c00*4
; RUN-ARG: b = 0x3c00*4
; RUN-ARG: c = 0x3c00*2
; RUN-ARG: d = 0x3c00*8
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, <4 x half> %b, <2 x half> %c, <8 x half> %d) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr <4 x half>, ptr addrspace(1) %a, i32 %lane
  %a.value = load <4 x half>, ptr addrspace(1) %a.at
  %copysign = call <4 x half> @llvm.copysign.v4f16(<4 x half> %b, <4 x half> <half 0xHFE00, half 0xHFE00, half 0xHFE00, half 0xHFE00>)
  %shufflevector = shufflevector <4 x half> %copysign, <4 x half> %a.value, <8 x i32> <i32 7, i32 6, i32 0, i32 5, i32 4, i32 5, i32 7, i32 1>
  %shufflevector1 = shufflevector <8 x half> %shufflevector, <8 x half> %d, <2 x i32> <i32 2, i32 3>
  %copysign1 = call <2 x half> @llvm.copysign.v2f16(<2 x half> %c, <2 x half> %shufflevector1)
  store <2 x half> %copysign1, ptr addrspace(1) %out
  ret void
}

declare <2 x half> @llvm.copysign.v2f16(<2 x half>, <2 x half>)
declare <4 x half> @llvm.copysign.v4f16(<4 x half>, <4 x half>)
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx1201" }
