; O0 stores 0x7fff (+qNaN(0x3f)), O2 stores 0x7fff (+qNaN(0x3f)), which no execution gives together with the lane's other stores
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = bfloat 0x0000*2
; RUN-ARG: a = 0x3c00
; RUN-ARG: b = 0x7e00
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, half %a, half %b) #0 {
entry:
  %fmul = fmul half %b, %a
  %bitcast = bitcast half %fmul to bfloat
  %fneg = fneg bfloat %bitcast
  store bfloat %fneg, ptr addrspace(1) %out
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 2
  store bfloat %bitcast, ptr addrspace(1) %out.at
  ret void
}

attributes #0 = { "target-cpu"="sm_90" }
