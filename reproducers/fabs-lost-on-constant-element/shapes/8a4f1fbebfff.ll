; O2 stores 0x00000001 (1), which is not allowed; the reference is 0x00000000 (0)
; RUN-TOOLCHAIN: triton
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000*2
; RUN-ARG: a = 0x3c00
; RUN-ARG: b = 0x0001, 0x7c00
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, half %a, <2 x i16> %b) #0 {
entry:
  %insertelement = insertelement <2 x half> <half -1.0, half -1.0>, half %a, i32 0
  %bitcast = bitcast <2 x half> %insertelement to <2 x i16>
  %and = and <2 x i16> %bitcast, <i16 32767, i16 32767>
  %icmp = icmp ugt <2 x i16> %and, %b
  %zext = zext <2 x i1> %icmp to <2 x i32>
  store <2 x i32> %zext, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
