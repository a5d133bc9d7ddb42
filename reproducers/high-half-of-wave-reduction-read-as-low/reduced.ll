; Wrong value after amdgpu-isel leaves a scalar high half of wave_reduce in a copy
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 64
; RUN-ARG: out = half 0x0000*128
; RUN-ARG: a = 0x4400, 0xc400
; RUN-ARG: b = i32 0x00000005, 0xfffffffb, 0x00000001, 0x3f800000, 0x00000001*2, 0x00000000, 0xe594c3fb,
; RUN-ARG: b = 0x00000005, 0x00000001, 0xffffffff, 0x00000001, 0xfffffffd, 0x00001000, 0x00010000, 0x000000ff,
; RUN-ARG: b = 0x00000001, 0x000003e8, 0x00000001, 0x00000000, 0x00000100, 0x00000001*2, 0xfffffffe,
; RUN-ARG: b = 0x0000000a, 0x000003e8, 0x00000001, 0x000003e8, 0x00000001*2, 0xfffffff6, 0x00000010,
; RUN-ARG: b = 0x00000001, 0x00000002, 0x00000001, 0xffffffff, 0xfffffffe, 0xfffffffd, 0xfffff000, 0xffffff01,
; RUN-ARG: b = 0x000000ff, 0xffffff01, 0xffffffff, 0xfffffffc, 0xffffff9c, 0x00000001, 0x00000002, 0x00000005,
; RUN-ARG: b = 0x00000007, 0xfffffffd, 0x00000001, 0xe6195074, 0xfffffff6, 0x00000001, 0x00000000, 0x00000010,
; RUN-ARG: b = 0x00000001, 0x00000003, 0x00000000, 0x00000001*3, 0xfffffff9*2
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <2 x half> %a, ptr addrspace(1) %b) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %b.at = getelementptr i32, ptr addrspace(1) %b, i32 %lane
  %b.value = load i32, ptr addrspace(1) %b.at
  %out.at = getelementptr <2 x half>, ptr addrspace(1) %out, i32 %lane
  %wave.reduce.min = call i32 @llvm.amdgcn.wave.reduce.min.i32(i32 %b.value, i32 0)
  %bitcast = bitcast i32 %wave.reduce.min to <2 x half>
  %fdiv = fdiv <2 x half> %a, %bitcast
  store <2 x half> %fdiv, ptr addrspace(1) %out.at
  ret void
}

declare i32 @llvm.amdgcn.wave.reduce.min.i32(i32, i32)
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx1100" }
