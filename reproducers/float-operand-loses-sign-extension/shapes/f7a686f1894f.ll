; O2 stores 0x0000ffff (+9.18340949e-41), which is not allowed; the reference is 0xffffffff (-qNaN(0x3fffff))
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = float 0x00000000*3
; RUN-ARG: a = i16 0x0001*2, 0xffff, 0x0000
; RUN-ARG: b = 0x3f800000*3
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, <3 x float> %b) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr <3 x i16>, ptr addrspace(1) %a, i32 %lane
  %a.value = load <3 x i16>, ptr addrspace(1) %a.at
  %sext = sext <3 x i16> %a.value to <3 x i32>
  %bitcast = bitcast <3 x i32> %sext to <3 x float>
  %fmul = fmul <3 x float> %bitcast, %b
  store <3 x float> %fmul, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
