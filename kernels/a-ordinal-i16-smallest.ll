; PyTorch's signed ordinal of i16, smallest first: encode, key and decode
; RUN-LAUNCH: 1 32
; RUN-ARG: x = i16 0xfffe, 0xd032, 0x0001, 0xdcf9, 0x9b4c, 0xbac0, 0x2cf7, 0xef60, 0x0a7d, 0x0002, 0xa30f,
; RUN-ARG: x = 0xe9aa, 0xc000, 0x8002, 0x043b, 0xd0db, 0x0000, 0xffff, 0xbaca, 0x7ffe, 0x0899, 0x8b2b, 0x7fff,
; RUN-ARG: x = 0x4510, 0x4000, 0x8001, 0x8000, 0xdb7e, 0x00b3*4
; RUN-ARG: coded = i64 0x7fffffffffffffe5, 0x7ffeffffffffffe6, 0x7ffdfffffffffff2, 0x74d4ffffffffffea,
; RUN-ARG: coded = 0x64b3fffffffffffb, 0x5cf0fffffffffff5, 0x453ffffffffffffa, 0x4535ffffffffffed,
; RUN-ARG: coded = 0x3ffffffffffffff3, 0x2fcdfffffffffffe, 0x2f24fffffffffff0, 0x2481ffffffffffe4,
; RUN-ARG: coded = 0x2306fffffffffffc, 0x1655fffffffffff4, 0x109ffffffffffff8, 0x0001ffffffffffff,
; RUN-ARG: coded = 0x0000ffffffffffee, 0xffffffffffffffef, 0xfffefffffffffffd, 0xfffdfffffffffff6,
; RUN-ARG: coded = 0xff4cffffffffffe3, 0xff4cffffffffffe2, 0xff4cffffffffffe1, 0xff4cffffffffffe0,
; RUN-ARG: coded = 0xfbc4fffffffffff1, 0xf766ffffffffffeb, 0xf582fffffffffff7, 0xd308fffffffffff9,
; RUN-ARG: coded = 0xbfffffffffffffe7, 0xbaefffffffffffe8, 0x8001ffffffffffec, 0x8000ffffffffffe9
; RUN-ARG: ordinal = i32 0x00000000*32
; RUN-ARG: key = i64 0x0000000000000000*32
; RUN-ARG: value = i16 0x0000*32
; RUN-ARG: index = i64 0x0000000000000000*32
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @a_ordinal_i16_smallest(ptr addrspace(1) noalias %x, ptr addrspace(1) noalias %coded, ptr addrspace(1) noalias %ordinal, ptr addrspace(1) noalias %key, ptr addrspace(1) noalias %value, ptr addrspace(1) noalias %index) #0 {
entry:
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %first = mul i32 %group, 256
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %item = add i32 %first, %lane
  %at = getelementptr i16, ptr addrspace(1) %x, i32 %item
  %x.i = load i16, ptr addrspace(1) %at, align 2
  %zext = zext i16 %x.i to i32
  %shl = shl i32 %zext, 16
  %xor = xor i32 %shl, -1
  %at1 = getelementptr i32, ptr addrspace(1) %ordinal, i32 %item
  store i32 %xor, ptr addrspace(1) %at1, align 4
  %not.index = xor i32 %item, -1
  %zext1 = zext i32 %xor to i64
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
  %xor1 = xor i32 %trunc1, -1
  %lshr1 = lshr i32 %xor1, 16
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
