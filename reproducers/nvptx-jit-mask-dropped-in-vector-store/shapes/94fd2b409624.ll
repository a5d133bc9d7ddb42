; O2 stores 0x3c00 (+1.0), which is not allowed; the reference is 0x0000 (+0.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000*2
; RUN-ARG: a = 0x3c00
; RUN-ARG: b = 0x3c00
; RUN-ARG: c = 0x00000001
; RUN-ARG: d = 0x3c00
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, half %a, half %b, i32 %c, half %d) #0 {
entry:
  store i32 %c, ptr addrspace(1) %out
  %fdiv = fdiv half %a, %b
  %bitcast = bitcast half %fdiv to i16
  %and = and i16 %bitcast, 1
  %bitcast1 = bitcast i16 %and to half
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 4
  store half %bitcast1, ptr addrspace(1) %out.at
  %out.at1 = getelementptr i8, ptr addrspace(1) %out, i32 6
  store half %d, ptr addrspace(1) %out.at1
  ret void
}

attributes #0 = { "target-cpu"="sm_90" }
