; negf of f32, loaded through a table of pointers
; RUN-LAUNCH: 1 32
; RUN-POINTERS: table -> x
; RUN-ARG: table = i64 0x0000000000000068, 0x0000000000000044, 0x000000000000007c, 0x000000000000004c,
; RUN-ARG: table = 0x000000000000003c, 0x0000000000000070, 0x0000000000000024, 0x0000000000000064,
; RUN-ARG: table = 0x0000000000000030, 0x0000000000000050, 0x000000000000001c, 0x0000000000000038,
; RUN-ARG: table = 0x0000000000000004, 0x0000000000000040, 0x000000000000000c, 0x0000000000000014,
; RUN-ARG: table = 0x0000000000000034, 0x0000000000000074, 0x000000000000006c, 0x0000000000000008,
; RUN-ARG: table = 0x000000000000002c, 0x0000000000000048, 0x0000000000000058, 0x0000000000000020,
; RUN-ARG: table = 0x0000000000000000, 0x0000000000000060, 0x0000000000000018, 0x0000000000000028,
; RUN-ARG: table = 0x0000000000000010, 0x0000000000000054, 0x0000000000000078, 0x000000000000005c
; RUN-ARG: out = float 0x00000000*32
; RUN-ARG: x = float 0xff800000, 0x7fffffff, 0x00000001, 0xd0dbc74d, 0xa30febcf, 0x4510bdf8, 0xef60e807,
; RUN-ARG: x = 0x043b27b6, 0x7fc00005, 0x3f800000, 0x7fc00000, 0xffffffff, 0xff7fffff, 0xbf800000, 0xffc00005,
; RUN-ARG: x = 0xd0327a78, 0x00000000, 0xff800001, 0x8b2b01e7, 0x7f800000, 0xbac0495f, 0x0a7d3da9, 0x7f800001,
; RUN-ARG: x = 0xffc00000, 0x7f7fffff, 0x80000001, 0x80000000, 0x9b4c7b71, 0xe9aa5979*4
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @e_pointers_negf(ptr addrspace(1) noalias %table, ptr addrspace(1) noalias %out) #0 {
entry:
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %first = mul i32 %group, 128
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %item = add i32 %first, %lane
  %at = getelementptr ptr addrspace(1), ptr addrspace(1) %table, i32 %item
  %address = load ptr addrspace(1), ptr addrspace(1) %at
  %v = load float, ptr addrspace(1) %address
  %fneg = fneg float %v
  %at1 = getelementptr float, ptr addrspace(1) %out, i32 %item
  store float %fneg, ptr addrspace(1) %at1, align 4
  ret void
}

declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
