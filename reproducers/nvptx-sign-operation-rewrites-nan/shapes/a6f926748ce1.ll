; O0 stores 0x7fff (+qNaN(0x1ff)), O2 stores 0x7fff (+qNaN(0x1ff)), which is not allowed; the reference is 0x8000 (-0.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0x3f800000
; RUN-ARG: b = 0xbf800fff
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, float %a, float %b) #0 {
entry:
  %fmul = fmul contract float %b, %b
  %fsub = fsub contract float %fmul, %a
  %bitcast = bitcast float %fsub to <2 x half>
  %fneg = fneg <2 x half> %bitcast
  store <2 x half> %fneg, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="sm_90" }
