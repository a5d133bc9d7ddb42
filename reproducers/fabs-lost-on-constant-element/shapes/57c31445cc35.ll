; O2 stores 0x7fffffff (+qNaN(0x3fffff)), which is not allowed; the reference is 0xbf800000 (-1.0)
; RUN-TOOLCHAIN: triton
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000*3
; RUN-ARG: a = 0x3f800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a) #0 {
entry:
  %insertelement = insertelement <3 x float> <float -1.0, float -1.0, float -1.0>, float %a, i32 1
  %bitcast = bitcast <3 x float> %insertelement to <3 x i32>
  %and = and <3 x i32> %bitcast, <i32 2147483647, i32 2147483647, i32 2147483647>
  %icmp = icmp ugt <3 x i32> %and, <i32 2139095040, i32 2139095040, i32 2139095040>
  %select = select <3 x i1> %icmp, <3 x i32> <i32 2147483647, i32 2147483647, i32 2147483647>, <3 x i32> %bitcast
  store <3 x i32> %select, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx1100" }
