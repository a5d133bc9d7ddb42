; O0 stores 0x01 (1), O2 stores 0x01 (1), which is not allowed; the reference is 0x00 (0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i8 0x00*4
; RUN-ARG: a = i8 0x01*8
; RUN-ARG: b = 0x00000000
; RUN-ARG: c = 0x01*4
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, i32 %b, <4 x i8> %c) #0 {
entry:
  %make.buffer.rsrc = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %a, i16 0, i64 8192, i32 159744)
  %addrspacecast = addrspacecast ptr addrspace(8) %make.buffer.rsrc to ptr addrspace(7)
  %a.at = getelementptr i8, ptr addrspace(7) %addrspacecast, i32 %b
  %a.at1 = getelementptr i8, ptr addrspace(7) %a.at, i32 4
  %a.value = load <4 x i8>, ptr addrspace(7) %a.at1, !range !{i8 0, i8 85}
  %usub.sat = call <4 x i8> @llvm.usub.sat.v4i8(<4 x i8> %c, <4 x i8> %a.value)
  store <4 x i8> %usub.sat, ptr addrspace(1) %out
  ret void
}

declare <4 x i8> @llvm.usub.sat.v4i8(<4 x i8>, <4 x i8>)
declare ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1), i16, i64, i32)

attributes #0 = { "target-cpu"="gfx950" }
