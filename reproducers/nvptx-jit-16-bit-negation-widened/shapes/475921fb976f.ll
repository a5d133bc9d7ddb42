; O0 stores 0x8000 (-32768), O2 stores 0x8000 (-32768), which is not allowed; the reference is 0x0000 (0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i16 0x0000*2
; RUN-ARG: a = 0x8000
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, i16 %a) #0 {
entry:
  %sub = sub i16 0, %a
  %ssub.sat = call i16 @llvm.ssub.sat.i16(i16 %a, i16 %sub)
  store i16 %ssub.sat, ptr addrspace(1) %out
  ret void
}

declare i16 @llvm.ssub.sat.i16(i16, i16)

attributes #0 = { "target-cpu"="sm_90" }
