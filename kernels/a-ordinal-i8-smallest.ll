; PyTorch's signed ordinal of i8, smallest first: encode, key and decode
; RUN-LAUNCH: 1 32
; RUN-ARG: x = i8 0xfe, 0xd0, 0x01, 0xdc, 0x9b, 0xba, 0x2c, 0xef, 0x0a, 0x02, 0xa3, 0xe9, 0xc0, 0x82, 0x04,
; RUN-ARG: x = 0xd0, 0x00, 0xff, 0xba, 0x7e, 0x08, 0x8b, 0x7f, 0x45, 0x40, 0x81, 0x80, 0xdb, 0x00*4
; RUN-ARG: coded = i64 0x7fffffffffffffe5, 0x7effffffffffffe6, 0x7dfffffffffffff2, 0x74ffffffffffffea,
; RUN-ARG: coded = 0x64fffffffffffffb, 0x5cfffffffffffff5, 0x45fffffffffffffa, 0x45ffffffffffffed,
; RUN-ARG: coded = 0x3ffffffffffffff3, 0x2ffffffffffffffe, 0x2ffffffffffffff0, 0x24ffffffffffffe4,
; RUN-ARG: coded = 0x23fffffffffffffc, 0x16fffffffffffff4, 0x10fffffffffffff8, 0x01ffffffffffffff,
; RUN-ARG: coded = 0x00ffffffffffffee, 0xffffffffffffffef, 0xffffffffffffffe3, 0xffffffffffffffe2,
; RUN-ARG: coded = 0xffffffffffffffe1, 0xffffffffffffffe0, 0xfefffffffffffffd, 0xfdfffffffffffff6,
; RUN-ARG: coded = 0xfbfffffffffffff1, 0xf7ffffffffffffeb, 0xf5fffffffffffff7, 0xd3fffffffffffff9,
; RUN-ARG: coded = 0xbfffffffffffffe7, 0xbaffffffffffffe8, 0x81ffffffffffffec, 0x80ffffffffffffe9
; RUN-ARG: ordinal = i32 0x00000000*32
; RUN-ARG: key = i64 0x0000000000000000*32
; RUN-ARG: value = i8 0x00*32
; RUN-ARG: index = i64 0x0000000000000000*32
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @a_ordinal_i8_smallest(ptr addrspace(1) noalias %x, ptr addrspace(1) noalias %coded, ptr addrspace(1) noalias %ordinal, ptr addrspace(1) noalias %key, ptr addrspace(1) noalias %value, ptr addrspace(1) noalias %index) #0 {
entry:
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %first = mul i32 %group, 256
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %item = add i32 %first, %lane
  %at = getelementptr i8, ptr addrspace(1) %x, i32 %item
  %x.i = load i8, ptr addrspace(1) %at, align 1
  %zext = zext i8 %x.i to i32
  %shl = shl i32 %zext, 24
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
  %lshr1 = lshr i32 %xor1, 24
  %trunc2 = trunc i32 %lshr1 to i8
  %at4 = getelementptr i8, ptr addrspace(1) %value, i32 %item
  store i8 %trunc2, ptr addrspace(1) %at4, align 1
  %zext3 = zext i32 %position to i64
  %at5 = getelementptr i64, ptr addrspace(1) %index, i32 %item
  store i64 %zext3, ptr addrspace(1) %at5, align 8
  ret void
}

declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
