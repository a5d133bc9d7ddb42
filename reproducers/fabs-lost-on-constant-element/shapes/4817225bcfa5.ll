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
  %insertelement = insertelement <2 x half> <half poison, half -1.0>, half %a, i64 0
  %fabs = call <2 x half> @llvm.fabs.v2f16(<2 x half> %insertelement)
  %bitcast = bitcast <2 x half> %fabs to <2 x i16>
  %icmp = icmp ult <2 x i16> %b, %bitcast
  %zext = zext <2 x i1> %icmp to <2 x i32>
  store <2 x i32> %zext, ptr addrspace(1) %out
  ret void
}

declare <2 x half> @llvm.fabs.v2f16(<2 x half>)

attributes #0 = { "target-cpu"="gfx950" }
