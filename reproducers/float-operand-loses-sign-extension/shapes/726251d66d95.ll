; O2 stores 0x3bf8 (+0.99609375), which is not allowed; the reference is 0xffff (-qNaN(0x1ff))
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = i32 0xffffffff
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr i32, ptr addrspace(1) %a, i32 %lane
  %a.value = load i32, ptr addrspace(1) %a.at
  %ashr = ashr i32 %a.value, 24
  %bitcast = bitcast i32 %ashr to <2 x half>
  %frexp = call { <2 x half>, <2 x i32> } @llvm.frexp.v2f16.v2i32(<2 x half> %bitcast)
  %extractvalue = extractvalue { <2 x half>, <2 x i32> } %frexp, 0
  store <2 x half> %extractvalue, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare { <2 x half>, <2 x i32> } @llvm.frexp.v2f16.v2i32(<2 x half>)

attributes #0 = { "target-cpu"="gfx950" }
