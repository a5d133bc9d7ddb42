; O0 stores 0x00 (0), O2 stores 0x00 (0), which is not allowed; the reference is 0x01 (1)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i8 0x00*692
; RUN-ARG: a = i8 0x01*8
; RUN-ARG: b = 0x00000001
; RUN-ARG: c = 0x01*2
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, i32 %b, <2 x i8> %c) #0 {
entry:
  %out.at = getelementptr [384 x i8], ptr addrspace(1) %out, i32 %b
  %make.buffer.rsrc = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %a, i16 0, i64 4096, i32 159744)
  %addrspacecast = addrspacecast ptr addrspace(8) %make.buffer.rsrc to ptr addrspace(7)
  %a.at = getelementptr i8, ptr addrspace(7) %addrspacecast, i32 4
  %a.at1 = getelementptr i8, ptr addrspace(7) %a.at, i32 2
  %a.value = load <2 x i8>, ptr addrspace(7) %a.at1, !range !{i8 0, i8 70}
  %mul = mul <2 x i8> %a.value, %c
  %out.at1 = getelementptr i8, ptr addrspace(1) %out.at, i32 306
  store <2 x i8> %mul, ptr addrspace(1) %out.at1
  ret void
}

declare ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1), i16, i64, i32)

attributes #0 = { "target-cpu"="gfx950" }
