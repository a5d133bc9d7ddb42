; O2 stores 0x00000000 (0), which is not allowed; the reference is 0x00000001 (1)
; RUN-TOOLCHAIN: triton
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000*3
; RUN-ARG: a = 0x3f800000
; RUN-ARG: b = 0x00000001*3
; RUN-ARG: c = 0x00000001*2, 0x7f800000
; RUN-ARG: d = 0x00000001*2, 0x00000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, <3 x i32> %b, <3 x i32> %c, <3 x i32> %d) #0 {
entry:
  %insertelement = insertelement <3 x float> <float -1.0, float poison, float -1.0>, float %a, i64 1
  %fabs = call <3 x float> @llvm.fabs.v3f32(<3 x float> %insertelement)
  %bitcast = bitcast <3 x float> %fabs to <3 x i32>
  %icmp = icmp ugt <3 x i32> %bitcast, %c
  %select = select <3 x i1> %icmp, <3 x i32> %d, <3 x i32> %b
  store <3 x i32> %select, ptr addrspace(1) %out
  ret void
}

declare <3 x float> @llvm.fabs.v3f32(<3 x float>)

attributes #0 = { "target-cpu"="gfx1100" }
