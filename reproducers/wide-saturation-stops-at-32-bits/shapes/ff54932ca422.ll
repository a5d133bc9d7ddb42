; O0 stores 0x00000000ffffffff (4294967295), O2 stores 0x00000000ffffffff (4294967295), which is not allowed; the reference is 0xffffffffffffffff (-1)
; RUN-TOOLCHAIN: triton
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i64 0x0000000000000000
; RUN-ARG: a = 0x7f7f
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, bfloat %a) #0 {
entry:
  %fptoui.sat = call i64 @llvm.fptoui.sat.i64.bf16(bfloat %a)
  store i64 %fptoui.sat, ptr addrspace(1) %out
  ret void
}

declare i64 @llvm.fptoui.sat.i64.bf16(bfloat)

attributes #0 = { "target-cpu"="gfx1201" }
