; Crash compiling `zext` at O2, in amdgpu-isel (`AMDGPUTargetLowering::performLoadCombine`)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i16 0x0000*4
; RUN-ARG: a = i8 0x01*8
; RUN-ARG: b = 0x00000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, i32 %b) #0 {
entry:
  %addrspacecast = addrspacecast ptr addrspace(1) %a to ptr addrspace(4)
  %a.at = getelementptr i8, ptr addrspace(4) %addrspacecast, i32 %b
  %a.at1 = getelementptr i8, ptr addrspace(4) %a.at, i32 4
  %a.value = load <4 x i8>, ptr addrspace(4) %a.at1, !range !{i8 1, i8 119}
  %zext = zext <4 x i8> %a.value to <4 x i16>
  store <4 x i16> %zext, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
