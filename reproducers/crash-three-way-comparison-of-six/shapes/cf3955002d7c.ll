; Assertion `N1.getValueType().bitsLT(VT) && "Invalid zext node, dst < src!"' failed.
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000*6
; RUN-ARG: a = 0x0000000000000001*6
; RUN-ARG: b = 0x0000000000000001*6
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <6 x i64> %a, <6 x i64> %b) #0 {
entry:
  %ucmp = call <6 x i32> @llvm.ucmp.v6i32.v6i64(<6 x i64> %a, <6 x i64> %b)
  store <6 x i32> %ucmp, ptr addrspace(1) %out
  ret void
}

declare <6 x i32> @llvm.ucmp.v6i32.v6i64(<6 x i64>, <6 x i64>)

attributes #0 = { "target-cpu"="gfx950" }
