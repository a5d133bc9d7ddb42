; O0 stores 0x7fff (+qNaN(0x3f)), O2 stores 0x7fff (+qNaN(0x3f)), which no execution gives together with the lane's other stores
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = bfloat 0x0000*4
; RUN-ARG: a = 0x7e00, 0x3c00
; RUN-ARG: b = 0x3c00*2
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, <2 x half> %a, <2 x half> %b) #0 {
entry:
  %fmul = fmul <2 x half> %a, %b
  %bitcast = bitcast <2 x half> %fmul to float
  %bitcast1 = bitcast float %bitcast to <2 x bfloat>
  %fneg = fneg <2 x bfloat> %bitcast1
  store <2 x bfloat> %fneg, ptr addrspace(1) %out
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 4
  store float %bitcast, ptr addrspace(1) %out.at
  ret void
}

attributes #0 = { "target-cpu"="sm_90" }
