; O2 stores 0xbc003c00 (-0.00782680511), which is not allowed; the reference is 0xbc00bc00 (-0.00785732269)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000*2
; RUN-ARG: a = 0x3f800000*2
; RUN-ARG: b = 0x3c00*4
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <2 x float> %a, <4 x half> %b) #0 {
entry:
  %fneg = fneg <4 x half> %b
  %bitcast = bitcast <4 x half> %fneg to double
  %bitcast1 = bitcast double %bitcast to <2 x float>
  %fmul = fmul <2 x float> %bitcast1, %a
  store <2 x float> %fmul, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
