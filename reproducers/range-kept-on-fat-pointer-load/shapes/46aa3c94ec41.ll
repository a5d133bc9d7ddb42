; O0 stores 0x41df5fdf5fc00000 (+2105507199.0), O2 stores 0x41df5fdf5fc00000 (+2105507199.0), which is not allowed; the reference is 0x405fc00000000000 (+127.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = double 0x0000000000000000*8
; RUN-ARG: a = i8 0x00*8, 0x66, 0x60, 0x59, 0x53, 0x4d, 0x46, 0x40, 0x3a, 0x7d, 0x7e, 0x7d, 0x7e, 0x7f, 0x7d,
; RUN-ARG: a = 0x7f, 0x7d
; RUN-ARG: b = 0x00000010
; RUN-ARG: c = 0x00000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, i32 %b, i32 %c) #0 {
entry:
  %make.buffer.rsrc = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %a, i16 0, i64 8192, i32 159744)
  %addrspacecast = addrspacecast ptr addrspace(8) %make.buffer.rsrc to ptr addrspace(7)
  %a.at = getelementptr i8, ptr addrspace(7) %addrspacecast, i32 %b
  %a.at1 = getelementptr i8, ptr addrspace(7) %a.at, i32 4
  %a.value = load <4 x i8>, ptr addrspace(7) %a.at1, !range !{i8 0, i8 -128}
  %uitofp = uitofp <4 x i8> %a.value to <4 x double>
  %out.at = getelementptr <4 x double>, ptr addrspace(1) %out, i32 %c
  store <4 x double> %uitofp, ptr addrspace(1) %out.at
  ret void
}

declare ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1), i16, i64, i32)

attributes #0 = { "target-cpu"="gfx950" }
