; PyTorch's signed ordinal of i16, largest first: encode, key and decode
; RUN-LAUNCH: 1 32
; RUN-ARG: x = i16 0xfffe, 0xd032, 0x0001, 0xdcf9, 0x9b4c, 0xbac0, 0x2cf7, 0xef60, 0x0a7d, 0x0002, 0xa30f,
; RUN-ARG: x = 0xe9aa, 0xc000, 0x8002, 0x043b, 0xd0db, 0x0000, 0xffff, 0xbaca, 0x7ffe, 0x0899, 0x8b2b, 0x7fff,
; RUN-ARG: x = 0x4510, 0x4000, 0x8001, 0x8000, 0xdb7e, 0x00b3*4
; RUN-ARG: coded = i64 0x7fff0000ffffffe9, 0x7ffe0000ffffffec, 0x45100000ffffffe8, 0x40000000ffffffe7,
; RUN-ARG: coded = 0x2cf70000fffffff9, 0x0a7d0000fffffff7, 0x08990000ffffffeb, 0x043b0000fffffff1,
; RUN-ARG: coded = 0x00b30000ffffffe3, 0x00b30000ffffffe2, 0x00b30000ffffffe1, 0x00b30000ffffffe0,
; RUN-ARG: coded = 0x00020000fffffff6, 0x00010000fffffffd, 0x00000000ffffffef, 0xffff0000ffffffee,
; RUN-ARG: coded = 0xfffe0000ffffffff, 0xef600000fffffff8, 0xe9aa0000fffffff4, 0xdcf90000fffffffc,
; RUN-ARG: coded = 0xdb7e0000ffffffe4, 0xd0db0000fffffff0, 0xd0320000fffffffe, 0xc0000000fffffff3,
; RUN-ARG: coded = 0xbaca0000ffffffed, 0xbac00000fffffffa, 0xa30f0000fffffff5, 0x9b4c0000fffffffb,
; RUN-ARG: coded = 0x8b2b0000ffffffea, 0x80020000fffffff2, 0x80010000ffffffe6, 0x80000000ffffffe5
; RUN-ARG: ordinal = i32 0x00000000*32
; RUN-ARG: key = i64 0x0000000000000000*32
; RUN-ARG: value = i16 0x0000*32
; RUN-ARG: index = i64 0x0000000000000000*32
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @a_ordinal_i16_largest(ptr addrspace(1) noalias %x, ptr addrspace(1) noalias %coded, ptr addrspace(1) noalias %ordinal, ptr addrspace(1) noalias %key, ptr addrspace(1) noalias %value, ptr addrspace(1) noalias %index) #0 {
entry:
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %first = mul i32 %group, 256
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %item = add i32 %first, %lane
  %at = getelementptr i16, ptr addrspace(1) %x, i32 %item
  %x.i = load i16, ptr addrspace(1) %at, align 2
  %zext = zext i16 %x.i to i32
  %shl = shl i32 %zext, 16
  %at1 = getelementptr i32, ptr addrspace(1) %ordinal, i32 %item
  store i32 %shl, ptr addrspace(1) %at1, align 4
  %not.index = xor i32 %item, -1
  %zext1 = zext i32 %shl to i64
  %shl1 = shl i64 %zext1, 32
  %zext2 = zext i32 %not.index to i64
  %packed = or i64 %shl1, %zext2
  %at2 = getelementptr i64, ptr addrspace(1) %key, i32 %item
  store i64 %packed, ptr addrspace(1) %at2, align 8
  %at3 = getelementptr i64, ptr addrspace(1) %coded, i32 %item
  %coded.i = load i64, ptr addrspace(1) %at3, align 8
  %trunc = trunc i64 %coded.i to i32
  %position = xor i32 %trunc, -1
  %lshr = lshr i64 %coded.i, 32
  %trunc1 = trunc i64 %lshr to i32
  %lshr1 = lshr i32 %trunc1, 16
  %trunc2 = trunc i32 %lshr1 to i16
  %at4 = getelementptr i16, ptr addrspace(1) %value, i32 %item
  store i16 %trunc2, ptr addrspace(1) %at4, align 2
  %zext3 = zext i32 %position to i64
  %at5 = getelementptr i64, ptr addrspace(1) %index, i32 %item
  store i64 %zext3, ptr addrspace(1) %at5, align 8
  ret void
}

declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
