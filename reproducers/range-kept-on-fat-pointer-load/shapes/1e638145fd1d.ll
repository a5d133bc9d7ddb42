; O0 stores 0x00000001 (1), O2 stores 0x00000001 (1), which is not allowed; the reference is 0x00000000 (0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000*4
; RUN-ARG: a = i8 0x01*16
; RUN-ARG: b = 0x01*4
; RUN-ARG: c = 0xfff00008
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, <4 x i8> %b, i32 %c) #0 {
entry:
  %make.buffer.rsrc = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %a, i16 0, i64 8192, i32 159744)
  %addrspacecast = addrspacecast ptr addrspace(8) %make.buffer.rsrc to ptr addrspace(7)
  %a.at = getelementptr i8, ptr addrspace(7) %addrspacecast, i32 %c
  %a.at1 = getelementptr i8, ptr addrspace(7) %a.at, i32 1048580
  %a.value = load <4 x i8>, ptr addrspace(7) %a.at1, !range !{i8 0, i8 -128}
  %icmp = icmp ne <4 x i8> %a.value, %b
  %zext = zext <4 x i1> %icmp to <4 x i32>
  store <4 x i32> %zext, ptr addrspace(1) %out
  ret void
}

declare ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1), i16, i64, i32)

attributes #0 = { "target-cpu"="gfx950" }
