; O0 stores 0x7febb455 (+qNaN(0x2bb455)), which is not allowed; the reference is 0x7fabb455 (+sNaN(0x2bb455))
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000*2
; RUN-ARG: a = i32 0xffabb455, 0x00000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr <2 x i32>, ptr addrspace(1) %a, i32 %lane
  %a.value = load <2 x i32>, ptr addrspace(1) %a.at
  %xor = xor <2 x i32> %a.value, <i32 -2147483648, i32 -2147483648>
  %bitcast = bitcast <2 x i32> %xor to i64
  %bitcast1 = bitcast i64 %bitcast to <2 x float>
  %fabs = call <2 x float> @llvm.fabs.v2f32(<2 x float> %bitcast1)
  store <2 x float> %fabs, ptr addrspace(1) %out
  ret void
}

declare <2 x float> @llvm.fabs.v2f32(<2 x float>)
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
