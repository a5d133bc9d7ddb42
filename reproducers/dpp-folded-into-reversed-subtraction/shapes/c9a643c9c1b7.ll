; O2 stores 0xffffffff (-1), which is not allowed; the reference is 0xffff8000 (-32768)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 64
; RUN-ARG: out = i32 0x00000000*128
; RUN-ARG: a = i32 0xffffffff*2, 0x80000000*2, 0x00000001*2, 0x7fffffff*2, 0x00000002*2, 0xfffffffe*2,
; RUN-ARG: a = 0x80000001*2, 0x00000003*2, 0x00000007*2, 0x00010000*2, 0x0000ffff*2, 0x00008000*2,
; RUN-ARG: a = 0xffff8000*2, 0xffff0000*2, 0x00000020*2, 0x0000001f*2, 0xffff8000, 0xffff0000*2, 0x00000020*2,
; RUN-ARG: a = 0x0000001f*2, 0x00000000*2, 0xffffffff*2, 0x80000000*2, 0x00000001*2, 0x7fffffff*2,
; RUN-ARG: a = 0x00000002*2, 0xfffffffe*2, 0x80000001*2, 0x00000003*2, 0x00000007*2, 0x00010000*2,
; RUN-ARG: a = 0x0000ffff*2, 0x00008000*2, 0xffff8000, 0x00000007, 0x0000ffff, 0x00010000, 0x00008000,
; RUN-ARG: a = 0x0000ffff, 0xffff8000, 0x00008000, 0xffff0000, 0xffff8000, 0x00000020, 0xffff0000, 0x0000001f,
; RUN-ARG: a = 0x00000020, 0x00000000, 0x0000001f, 0xffffffff, 0x00000000, 0x80000000, 0xffffffff, 0x00000001,
; RUN-ARG: a = 0x80000000, 0x7fffffff, 0x00000001, 0x00000002, 0x7fffffff, 0xfffffffe, 0x00000002, 0x80000001,
; RUN-ARG: a = 0xfffffffe, 0x00000003, 0x80000001, 0x00000007, 0x00000003, 0x00010000, 0x00000002, 0x00000003,
; RUN-ARG: a = 0xfffffffe, 0x00000007, 0x80000001, 0x00010000, 0x00000003, 0x0000ffff, 0x00000007, 0x00008000,
; RUN-ARG: a = 0x00010000, 0xffff8000, 0x0000ffff, 0xffff0000, 0x00008000, 0x00000020, 0xffff8000, 0x0000001f,
; RUN-ARG: a = 0xffff0000, 0x00000000, 0x00000020, 0xffffffff, 0x0000001f, 0x80000000, 0x00000000, 0x00000001,
; RUN-ARG: a = 0x00000000, 0x00000001
; RUN-ARG: b = 0x0000000000000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, i64 %b) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.at = getelementptr <2 x i32>, ptr addrspace(1) %a, i32 %lane
  %a.value = load <2 x i32>, ptr addrspace(1) %a.at
  %out.at = getelementptr <2 x i32>, ptr addrspace(1) %out, i32 %lane
  %update.dpp = call i64 @llvm.amdgcn.update.dpp.i64(i64 1, i64 %b, i32 284, i32 15, i32 9, i1 false)
  %bitcast = bitcast i64 %update.dpp to <2 x i32>
  %sub = sub <2 x i32> %a.value, %bitcast
  store <2 x i32> %sub, ptr addrspace(1) %out.at
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare i64 @llvm.amdgcn.update.dpp.i64(i64, i64, i32, i32, i32, i1)

attributes #0 = { "target-cpu"="gfx950" }
