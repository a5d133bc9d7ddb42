; O0 stores 0x00 (0), which is not allowed; the reference is 0x01 (1)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i8 0x00*4
; RUN-ARG: a = i8 0x01*4
; RUN-ARG: b = 0x01
; RUN-ARG: c = 0x00000000
; RUN-ARG: d = 0x00000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, i8 %b, i32 %c, i32 %d) #0 {
entry:
  %out.at = getelementptr [336 x i8], ptr addrspace(1) %out, i32 0
  %make.buffer.rsrc = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %a, i16 0, i64 8192, i32 159744)
  %addrspacecast = addrspacecast ptr addrspace(8) %make.buffer.rsrc to ptr addrspace(7)
  %a.at = getelementptr i8, ptr addrspace(7) %addrspacecast, i32 %c
  %a.value = load <4 x i8>, ptr addrspace(7) %a.at, !range !{i8 0, i8 -128}
  %insertelement = insertelement <4 x i8> %a.value, i8 %b, i32 %d
  %out.at1 = getelementptr i8, ptr addrspace(1) %out.at, i32 0
  store <4 x i8> %insertelement, ptr addrspace(1) %out.at1
  ret void
}

declare ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1), i16, i64, i32)

attributes #0 = { "target-cpu"="gfx950" }
