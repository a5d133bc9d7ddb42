; O2 stores 0x7fffffff (2147483647), which is not allowed; the reference is 0x7fc00000 (2143289344)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = 0x3f800000*2
; RUN-ARG: b = 0x7fc00000
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, <2 x float> %a, float %b) #0 {
entry:
  %insertelement = insertelement <2 x float> %a, float %b, i32 0
  %bitcast = bitcast <2 x float> %insertelement to i64
  %trunc = trunc i64 %bitcast to i32
  %and = and i32 %trunc, 2147483647
  store i32 %and, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="sm_90" }
