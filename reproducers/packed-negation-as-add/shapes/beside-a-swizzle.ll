; Wrong value from `llvm.amdgcn.ds.swizzle` + `bitcast` + `fneg` + `icmp` at O2, after amdgpu-isel
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 128
; RUN-ARG: out = i64 0x0000000000000000*128
; RUN-ARG: out1 = i32 0x00000000*128
; RUN-ARG: a = 0x7f800001
; RUN-ARG: b = 0x00000001
; RUN-ARG: c = 0x00000001
; RUN-ARG: d = 0x00000001
; RUN-ARG: e = 0x00000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %out1, i32 %a, i32 %b, i32 %c, i32 %d, i32 %e) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %out.at = getelementptr i64, ptr addrspace(1) %out, i32 %lane
  %out1.at = getelementptr i32, ptr addrspace(1) %out1, i32 %lane
  %ds.swizzle = call i32 @llvm.amdgcn.ds.swizzle(i32 %b, i32 26655)
  %bitcast = bitcast i32 %ds.swizzle to float
  %fneg = fneg float %bitcast
  %bitcast1 = bitcast float %fneg to i32
  %icmp = icmp slt i32 %bitcast1, %c
  %select = select i1 %icmp, i32 %d, i32 %e
  %zext = zext i32 %select to i64
  store i64 %zext, ptr addrspace(1) %out.at
  %bitcast2 = bitcast i32 %a to float
  %fneg1 = fneg float %bitcast2
  %bitcast3 = bitcast float %fneg1 to i32
  %icmp1 = icmp slt i32 %bitcast3, %c
  %select1 = select i1 %icmp1, i32 %d, i32 %e
  %xor = xor i32 %bitcast3, %select1
  store i32 %xor, ptr addrspace(1) %out1.at
  ret void
}

declare i32 @llvm.amdgcn.ds.swizzle(i32, i32)
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
