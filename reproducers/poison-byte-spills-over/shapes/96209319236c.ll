; O0 stores 0x00000001 (1), which is not allowed; the reference is 0x00000000 (0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = 0x00000001
; RUN-ARG: b = 0xffffffffffffffff, 0x0000000000000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i32 %a, <2 x i64> %b) #0 {
entry:
  %trunc = trunc nuw <2 x i64> %b to <2 x i1>
  %extractelement = extractelement <2 x i1> %trunc, i32 %a
  %zext = zext i1 %extractelement to i32
  store i32 %zext, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
