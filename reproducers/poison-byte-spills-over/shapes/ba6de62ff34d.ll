; O2 stores 0xff (-1), which is not allowed; the reference is 0x01 (1)
; RUN-TOOLCHAIN: triton
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i8 0x00*4
; RUN-ARG: a = 0x01
; RUN-ARG: b = 0x00
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i8 %a, i8 %b) #0 {
entry:
  %cttz = call i8 @llvm.cttz.i8(i8 %b, i1 true)
  store i8 %cttz, ptr addrspace(1) %out
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 1
  store i8 %a, ptr addrspace(1) %out.at
  ret void
}

declare i8 @llvm.cttz.i8(i8, i1)

attributes #0 = { "target-cpu"="gfx950" }
