; O0 stores 0x01 (1), O2 stores 0x01 (1), which is not allowed; the reference is 0x00 (0)
; RUN-TOOLCHAIN: rocm-7.2
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i8 0x00*464
; RUN-ARG: a = i8 0x01*8
; RUN-ARG: b = 0x00000001
; RUN-ARG: c = 0x01*4
; RUN-ARG: d = 0x00000800
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, i32 %b, <4 x i8> %c, i32 %d) #0 {
entry:
  %sext = sext i32 %b to i64
  %out.at = getelementptr [320 x i8], ptr addrspace(1) %out, i64 %sext
  %make.buffer.rsrc = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %a, i16 0, i64 8192, i32 822243328)
  %addrspacecast = addrspacecast ptr addrspace(8) %make.buffer.rsrc to ptr addrspace(7)
  %a.at = getelementptr i8, ptr addrspace(7) %addrspacecast, i32 %d
  %a.at1 = getelementptr i8, ptr addrspace(7) %a.at, i32 -2044
  %a.value = load <4 x i8>, ptr addrspace(7) %a.at1, !range !{i8 0, i8 -128}
  %sub = sub <4 x i8> %c, %a.value
  %out.at1 = getelementptr i8, ptr addrspace(1) %out.at, i64 140
  store <4 x i8> %sub, ptr addrspace(1) %out.at1
  ret void
}

declare ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1), i16, i64, i32)

attributes #0 = { "target-cpu"="gfx1201" }
