; LLVM ERROR: Do not know how to promote this operator's operand!
; RUN-TOOLCHAIN: rocm-7.2
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000*3
; RUN-ARG: a = 0x00000001*3
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <3 x i32> %a) #0 {
entry:
  %trunc = trunc <3 x i32> %a to <3 x i24>
  %shl = shl <3 x i24> <i24 1, i24 1, i24 1>, %trunc
  %sext = sext <3 x i24> %shl to <3 x i32>
  store <3 x i32> %sext, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx1201" }
