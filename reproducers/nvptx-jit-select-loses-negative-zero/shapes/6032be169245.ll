; O0 stores 0x00000000 (+0.0), which is not allowed; the reference is 0x80000000 (-0.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000
; RUN-ARG: a = 0x00000000
; RUN-ARG: b = 0x00000001
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, i32 %a, i32 %b) #0 {
entry:
  %icmp = icmp sge i32 %a, %b
  %uitofp = uitofp i1 %icmp to float
  %fsub = fsub float -0.0, %uitofp
  store float %fsub, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" "target-cpu"="sm_90" }
