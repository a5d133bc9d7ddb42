; PyTorch's signed ordinal of bf16, smallest first: encode, key and decode, 8 elements a load
; RUN-LAUNCH: 1 4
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

define amdgpu_kernel void @a_ordinal_bf16_smallest_vector(ptr addrspace(1) noalias %x, ptr addrspace(1) noalias %coded, ptr addrspace(1) noalias %ordinal, ptr addrspace(1) noalias %key, ptr addrspace(1) noalias %value, ptr addrspace(1) noalias %index) #0 {
entry:
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %first = mul i32 %group, 256
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %item = add i32 %first, %lane
  %at = getelementptr <8 x bfloat>, ptr addrspace(1) %x, i32 %item
  %x.i = load <8 x bfloat>, ptr addrspace(1) %at, align 16
  %bits = bitcast <8 x bfloat> %x.i to <8 x i16>
  %magnitude = and <8 x i16> %bits, <i16 32767, i16 32767, i16 32767, i16 32767, i16 32767, i16 32767, i16 32767, i16 32767>
  %is.nan = icmp ugt <8 x i16> %magnitude, <i16 32640, i16 32640, i16 32640, i16 32640, i16 32640, i16 32640, i16 32640, i16 32640>
  %collapsed = select <8 x i1> %is.nan, <8 x i16> <i16 32767, i16 32767, i16 32767, i16 32767, i16 32767, i16 32767, i16 32767, i16 32767>, <8 x i16> %bits
  %negative = icmp slt <8 x i16> %collapsed, zeroinitializer
  %xor = xor <8 x i16> %collapsed, <i16 32767, i16 32767, i16 32767, i16 32767, i16 32767, i16 32767, i16 32767, i16 32767>
  %flipped = select <8 x i1> %negative, <8 x i16> %xor, <8 x i16> %collapsed
  %zext = zext <8 x i16> %flipped to <8 x i32>
  %shl = shl <8 x i32> %zext, <i32 16, i32 16, i32 16, i32 16, i32 16, i32 16, i32 16, i32 16>
  %xor1 = xor <8 x i32> %shl, <i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1>
  %at1 = getelementptr <8 x i32>, ptr addrspace(1) %ordinal, i32 %item
  store <8 x i32> %xor1, ptr addrspace(1) %at1, align 16
  %mul = mul i32 %item, 8
  %start = insertelement <8 x i32> poison, i32 %mul, i32 0
  %starts = shufflevector <8 x i32> %start, <8 x i32> poison, <8 x i32> zeroinitializer
  %positions = add <8 x i32> %starts, <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %not.index = xor <8 x i32> %positions, <i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1>
  %zext1 = zext <8 x i32> %xor1 to <8 x i64>
  %shl1 = shl <8 x i64> %zext1, <i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32>
  %zext2 = zext <8 x i32> %not.index to <8 x i64>
  %packed = or <8 x i64> %shl1, %zext2
  %at2 = getelementptr <8 x i64>, ptr addrspace(1) %key, i32 %item
  store <8 x i64> %packed, ptr addrspace(1) %at2, align 16
  %at3 = getelementptr <8 x i64>, ptr addrspace(1) %coded, i32 %item
  %coded.i = load <8 x i64>, ptr addrspace(1) %at3, align 16
  %trunc = trunc <8 x i64> %coded.i to <8 x i32>
  %position = xor <8 x i32> %trunc, <i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1>
  %lshr = lshr <8 x i64> %coded.i, <i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32>
  %trunc1 = trunc <8 x i64> %lshr to <8 x i32>
  %xor2 = xor <8 x i32> %trunc1, <i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1>
  %lshr1 = lshr <8 x i32> %xor2, <i32 16, i32 16, i32 16, i32 16, i32 16, i32 16, i32 16, i32 16>
  %trunc2 = trunc <8 x i32> %lshr1 to <8 x i16>
  %negative1 = icmp slt <8 x i16> %trunc2, zeroinitializer
  %xor3 = xor <8 x i16> %trunc2, <i16 32767, i16 32767, i16 32767, i16 32767, i16 32767, i16 32767, i16 32767, i16 32767>
  %flipped1 = select <8 x i1> %negative1, <8 x i16> %xor3, <8 x i16> %trunc2
  %number = bitcast <8 x i16> %flipped1 to <8 x bfloat>
  %bits1 = bitcast <8 x bfloat> %number to <8 x i16>
  %is.sentinel = icmp eq <8 x i16> %bits1, <i16 32767, i16 32767, i16 32767, i16 32767, i16 32767, i16 32767, i16 32767, i16 32767>
  %from = extractelement <8 x i32> %position, i32 0
  %at4 = getelementptr bfloat, ptr addrspace(1) %x, i32 %from
  %one = load bfloat, ptr addrspace(1) %at4
  %fetched = insertelement <8 x bfloat> poison, bfloat %one, i32 0
  %from1 = extractelement <8 x i32> %position, i32 1
  %at5 = getelementptr bfloat, ptr addrspace(1) %x, i32 %from1
  %one1 = load bfloat, ptr addrspace(1) %at5
  %fetched1 = insertelement <8 x bfloat> %fetched, bfloat %one1, i32 1
  %from2 = extractelement <8 x i32> %position, i32 2
  %at6 = getelementptr bfloat, ptr addrspace(1) %x, i32 %from2
  %one2 = load bfloat, ptr addrspace(1) %at6
  %fetched2 = insertelement <8 x bfloat> %fetched1, bfloat %one2, i32 2
  %from3 = extractelement <8 x i32> %position, i32 3
  %at7 = getelementptr bfloat, ptr addrspace(1) %x, i32 %from3
  %one3 = load bfloat, ptr addrspace(1) %at7
  %fetched3 = insertelement <8 x bfloat> %fetched2, bfloat %one3, i32 3
  %from4 = extractelement <8 x i32> %position, i32 4
  %at8 = getelementptr bfloat, ptr addrspace(1) %x, i32 %from4
  %one4 = load bfloat, ptr addrspace(1) %at8
  %fetched4 = insertelement <8 x bfloat> %fetched3, bfloat %one4, i32 4
  %from5 = extractelement <8 x i32> %position, i32 5
  %at9 = getelementptr bfloat, ptr addrspace(1) %x, i32 %from5
  %one5 = load bfloat, ptr addrspace(1) %at9
  %fetched5 = insertelement <8 x bfloat> %fetched4, bfloat %one5, i32 5
  %from6 = extractelement <8 x i32> %position, i32 6
  %at10 = getelementptr bfloat, ptr addrspace(1) %x, i32 %from6
  %one6 = load bfloat, ptr addrspace(1) %at10
  %fetched6 = insertelement <8 x bfloat> %fetched5, bfloat %one6, i32 6
  %from7 = extractelement <8 x i32> %position, i32 7
  %at11 = getelementptr bfloat, ptr addrspace(1) %x, i32 %from7
  %one7 = load bfloat, ptr addrspace(1) %at11
  %fetched7 = insertelement <8 x bfloat> %fetched6, bfloat %one7, i32 7
  %select = select <8 x i1> %is.sentinel, <8 x bfloat> %fetched7, <8 x bfloat> %number
  %at12 = getelementptr <8 x bfloat>, ptr addrspace(1) %value, i32 %item
  store <8 x bfloat> %select, ptr addrspace(1) %at12, align 16
  %zext3 = zext <8 x i32> %position to <8 x i64>
  %at13 = getelementptr <8 x i64>, ptr addrspace(1) %index, i32 %item
  store <8 x i64> %zext3, ptr addrspace(1) %at13, align 16
  ret void
}

declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
