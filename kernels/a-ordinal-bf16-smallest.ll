; PyTorch's signed ordinal of bf16, smallest first: encode, key and decode
; RUN-LAUNCH: 1 32
; RUN-ARG: x = bfloat 0xff80, 0x7fff, 0x0001, 0xd0db, 0xa30f, 0x4510, 0xef60, 0x043b, 0x7fc5, 0x3f80, 0x7fc0,
; RUN-ARG: x = 0xffff, 0xff7f, 0xbf80, 0xffc5, 0xd032, 0x0000, 0xff81, 0x8b2b, 0x7f80, 0xbac0, 0x0a7d, 0x7f81,
; RUN-ARG: x = 0xffc0, 0x7f7f, 0x8001, 0x8000, 0x9b4c, 0xe9aa*4
; RUN-ARG: coded = i64 0x7f80ffffffffffff, 0x7f7ffffffffffff3, 0x6f60fffffffffff9, 0x69aaffffffffffe3,
; RUN-ARG: coded = 0x69aaffffffffffe2, 0x69aaffffffffffe1, 0x69aaffffffffffe0, 0x50dbfffffffffffc,
; RUN-ARG: coded = 0x5032fffffffffff0, 0x3f80fffffffffff2, 0x3ac0ffffffffffeb, 0x230ffffffffffffb,
; RUN-ARG: coded = 0x1b4cffffffffffe4, 0x0b2bffffffffffed, 0x0001ffffffffffe6, 0x0000ffffffffffe5,
; RUN-ARG: coded = 0xffffffffffffffef, 0xfffefffffffffffd, 0xfbc4fffffffffff8, 0xf582ffffffffffea,
; RUN-ARG: coded = 0xc07ffffffffffff6, 0xbaeffffffffffffa, 0x8080ffffffffffe7, 0x807fffffffffffec,
; RUN-ARG: coded = 0x8000fffffffffffe, 0x8000fffffffffff7, 0x8000fffffffffff5, 0x8000fffffffffff4,
; RUN-ARG: coded = 0x8000fffffffffff1, 0x8000ffffffffffee, 0x8000ffffffffffe9, 0x8000ffffffffffe8
; RUN-ARG: ordinal = i32 0x00000000*32
; RUN-ARG: key = i64 0x0000000000000000*32
; RUN-ARG: value = bfloat 0x0000*32
; RUN-ARG: index = i64 0x0000000000000000*32
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @a_ordinal_bf16_smallest(ptr addrspace(1) noalias %x, ptr addrspace(1) noalias %coded, ptr addrspace(1) noalias %ordinal, ptr addrspace(1) noalias %key, ptr addrspace(1) noalias %value, ptr addrspace(1) noalias %index) #0 {
entry:
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %first = mul i32 %group, 256
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %item = add i32 %first, %lane
  %at = getelementptr bfloat, ptr addrspace(1) %x, i32 %item
  %x.i = load bfloat, ptr addrspace(1) %at, align 2
  %bits = bitcast bfloat %x.i to i16
  %magnitude = and i16 %bits, 32767
  %is.nan = icmp ugt i16 %magnitude, 32640
  %collapsed = select i1 %is.nan, i16 32767, i16 %bits
  %negative = icmp slt i16 %collapsed, 0
  %xor = xor i16 %collapsed, 32767
  %flipped = select i1 %negative, i16 %xor, i16 %collapsed
  %zext = zext i16 %flipped to i32
  %shl = shl i32 %zext, 16
  %xor1 = xor i32 %shl, -1
  %at1 = getelementptr i32, ptr addrspace(1) %ordinal, i32 %item
  store i32 %xor1, ptr addrspace(1) %at1, align 4
  %not.index = xor i32 %item, -1
  %zext1 = zext i32 %xor1 to i64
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
  %xor2 = xor i32 %trunc1, -1
  %lshr1 = lshr i32 %xor2, 16
  %trunc2 = trunc i32 %lshr1 to i16
  %negative1 = icmp slt i16 %trunc2, 0
  %xor3 = xor i16 %trunc2, 32767
  %flipped1 = select i1 %negative1, i16 %xor3, i16 %trunc2
  %number = bitcast i16 %flipped1 to bfloat
  %bits1 = bitcast bfloat %number to i16
  %is.sentinel = icmp eq i16 %bits1, 32767
  br i1 %is.sentinel, label %reload.then, label %reload.end

reload.then:
  %at4 = getelementptr bfloat, ptr addrspace(1) %x, i32 %position
  %fetched = load bfloat, ptr addrspace(1) %at4
  br label %reload.end

reload.end:
  %restored = phi bfloat [ %number, %entry ], [ %fetched, %reload.then ]
  %at5 = getelementptr bfloat, ptr addrspace(1) %value, i32 %item
  store bfloat %restored, ptr addrspace(1) %at5, align 2
  %zext3 = zext i32 %position to i64
  %at6 = getelementptr i64, ptr addrspace(1) %index, i32 %item
  store i64 %zext3, ptr addrspace(1) %at6, align 8
  ret void
}

declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
