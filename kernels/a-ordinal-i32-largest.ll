; PyTorch's signed ordinal of i32, largest first: encode, key and decode
; RUN-LAUNCH: 1 32
; RUN-ARG: x = i32 0xfffffffe, 0xd0327a78, 0x00000001, 0xdcf94b3a, 0x9b4c7b71, 0xbac0495f, 0x2cf7c449,
; RUN-ARG: x = 0xef60e807, 0x0a7d3da9, 0x00000002, 0xa30febcf, 0xe9aa5979, 0xc0000000, 0x80000002, 0x043b27b6,
; RUN-ARG: x = 0xd0dbc74d, 0x00000000, 0xffffffff, 0xbacab307, 0x7ffffffe, 0x08991073, 0x8b2b01e7, 0x7fffffff,
; RUN-ARG: x = 0x4510bdf8, 0x40000000, 0x80000001, 0x80000000, 0xdb7ed8bf, 0x00b37868*4
; RUN-ARG: coded = i64 0x7fffffffffffffe9, 0x7ffffffeffffffec, 0x4510bdf8ffffffe8, 0x40000000ffffffe7,
; RUN-ARG: coded = 0x2cf7c449fffffff9, 0x0a7d3da9fffffff7, 0x08991073ffffffeb, 0x043b27b6fffffff1,
; RUN-ARG: coded = 0x00b37868ffffffe3, 0x00b37868ffffffe2, 0x00b37868ffffffe1, 0x00b37868ffffffe0,
; RUN-ARG: coded = 0x00000002fffffff6, 0x00000001fffffffd, 0x00000000ffffffef, 0xffffffffffffffee,
; RUN-ARG: coded = 0xfffffffeffffffff, 0xef60e807fffffff8, 0xe9aa5979fffffff4, 0xdcf94b3afffffffc,
; RUN-ARG: coded = 0xdb7ed8bfffffffe4, 0xd0dbc74dfffffff0, 0xd0327a78fffffffe, 0xc0000000fffffff3,
; RUN-ARG: coded = 0xbacab307ffffffed, 0xbac0495ffffffffa, 0xa30febcffffffff5, 0x9b4c7b71fffffffb,
; RUN-ARG: coded = 0x8b2b01e7ffffffea, 0x80000002fffffff2, 0x80000001ffffffe6, 0x80000000ffffffe5
; RUN-ARG: ordinal = i32 0x00000000*32
; RUN-ARG: key = i64 0x0000000000000000*32
; RUN-ARG: value = i32 0x00000000*32
; RUN-ARG: index = i64 0x0000000000000000*32
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @a_ordinal_i32_largest(ptr addrspace(1) noalias %x, ptr addrspace(1) noalias %coded, ptr addrspace(1) noalias %ordinal, ptr addrspace(1) noalias %key, ptr addrspace(1) noalias %value, ptr addrspace(1) noalias %index) #0 {
entry:
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %first = mul i32 %group, 256
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %item = add i32 %first, %lane
  %at = getelementptr i32, ptr addrspace(1) %x, i32 %item
  %x.i = load i32, ptr addrspace(1) %at, align 4
  %at1 = getelementptr i32, ptr addrspace(1) %ordinal, i32 %item
  store i32 %x.i, ptr addrspace(1) %at1, align 4
  %not.index = xor i32 %item, -1
  %zext = zext i32 %x.i to i64
  %shl = shl i64 %zext, 32
  %zext1 = zext i32 %not.index to i64
  %packed = or i64 %shl, %zext1
  %at2 = getelementptr i64, ptr addrspace(1) %key, i32 %item
  store i64 %packed, ptr addrspace(1) %at2, align 8
  %at3 = getelementptr i64, ptr addrspace(1) %coded, i32 %item
  %coded.i = load i64, ptr addrspace(1) %at3, align 8
  %trunc = trunc i64 %coded.i to i32
  %position = xor i32 %trunc, -1
  %lshr = lshr i64 %coded.i, 32
  %trunc1 = trunc i64 %lshr to i32
  %at4 = getelementptr i32, ptr addrspace(1) %value, i32 %item
  store i32 %trunc1, ptr addrspace(1) %at4, align 4
  %zext2 = zext i32 %position to i64
  %at5 = getelementptr i64, ptr addrspace(1) %index, i32 %item
  store i64 %zext2, ptr addrspace(1) %at5, align 8
  ret void
}

declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
