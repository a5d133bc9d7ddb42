; Wrong value from `shufflevector` at O0, after amdgpu-lower-buffer-fat-pointers
; RUN-TOOLCHAIN: rocm-7.2
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i8 0x00*228
; RUN-ARG: a = i8 0x01*4
; RUN-ARG: b = 0x00000000
; RUN-ARG: c = 0x00000000
; RUN-ARG: d = 0x01*4
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, i32 %b, i32 %c, <4 x i8> %d) #0 {
entry:
  %out.at = getelementptr [320 x i8], ptr addrspace(1) %out, i32 %c
  %make.buffer.rsrc = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %a, i16 0, i64 8192, i32 822243328)
  %addrspacecast = addrspacecast ptr addrspace(8) %make.buffer.rsrc to ptr addrspace(7)
  %a.at = getelementptr i8, ptr addrspace(7) %addrspacecast, i32 %b
  %a.value = load <4 x i8>, ptr addrspace(7) %a.at, !range !{i8 0, i8 -128}
  %shufflevector = shufflevector <4 x i8> %d, <4 x i8> %a.value, <2 x i32> <i32 4, i32 6>
  %out.at1 = getelementptr i8, ptr addrspace(1) %out.at, i32 226
  store <2 x i8> %shufflevector, ptr addrspace(1) %out.at1
  ret void
}

declare ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1), i16, i64, i32)

attributes #0 = { "target-cpu"="gfx1201" }
