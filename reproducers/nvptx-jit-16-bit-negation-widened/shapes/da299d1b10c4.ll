; O0 stores 0x7fff (32767), O2 stores 0x7fff (32767), which is not allowed; the reference is 0x8001 (-32767)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i16 0x0000*2
; RUN-ARG: a = 0x8000
; RUN-ARG: b = 0x0001
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, i16 %a, i16 %b) #0 {
entry:
  %sub = sub i16 0, %a
  %sadd.sat = call i16 @llvm.sadd.sat.i16(i16 %sub, i16 %b)
  store i16 %sadd.sat, ptr addrspace(1) %out
  ret void
}

declare i16 @llvm.sadd.sat.i16(i16, i16)

attributes #0 = { "target-cpu"="sm_90" }
