; O2 stores 0x5553 (21843), which is not allowed; the reference is 0x0001 (1)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i16 0x0000*2
; RUN-ARG: a = i8 0x01, 0xff, 0x00*2
; RUN-ARG: b = 0x0001, 0xc001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, <2 x i16> %b) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr <2 x i8>, ptr addrspace(1) %a, i32 %lane
  %a.value = load <2 x i8>, ptr addrspace(1) %a.at
  %sext = sext <2 x i8> %a.value to <2 x i16>
  %udiv = udiv <2 x i16> %sext, %b
  store <2 x i16> %udiv, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
