; O2 stores 0x0000fff3 (+9.18172793e-41), which is not allowed; the reference is 0xfffffff3 (-qNaN(0x3ffff3))
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x3f800000
; RUN-ARG: b = 0x8400
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, half %b) #0 {
entry:
  %frexp = call { half, i32 } @llvm.frexp.f16.i32(half %b)
  %extractvalue = extractvalue { half, i32 } %frexp, 1
  %bitcast = bitcast i32 %extractvalue to float
  %fmul = fmul float %bitcast, %a
  store float %fmul, ptr addrspace(1) %out
  ret void
}

declare { half, i32 } @llvm.frexp.f16.i32(half)

attributes #0 = { "target-cpu"="gfx950" }
