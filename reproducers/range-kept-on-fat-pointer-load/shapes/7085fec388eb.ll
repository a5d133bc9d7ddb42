; O0 stores 0x01 (1), O2 stores 0x01 (1), which is not allowed; the reference is 0x00 (0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i8 0x00*40
; RUN-ARG: a = i8 0x01*4
; RUN-ARG: b = 0x00000000
; RUN-ARG: c = 0x01*4
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, i32 %b, <4 x i8> %c) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %out.at = getelementptr [272 x i8], ptr addrspace(1) %out, i32 %lane
  %make.buffer.rsrc = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %a, i16 0, i64 8192, i32 159744)
  %addrspacecast = addrspacecast ptr addrspace(8) %make.buffer.rsrc to ptr addrspace(7)
  %a.at = getelementptr i8, ptr addrspace(7) %addrspacecast, i32 %b
  %a.value = load <4 x i8>, ptr addrspace(7) %a.at, !range !{i8 0, i8 -128}
  %sub = sub <4 x i8> %c, %a.value
  %out.at1 = getelementptr i8, ptr addrspace(1) %out.at, i32 36
  store <4 x i8> %sub, ptr addrspace(1) %out.at1
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1), i16, i64, i32)

attributes #0 = { "target-cpu"="gfx950" }
