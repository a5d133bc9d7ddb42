; PyTorch's signed ordinal of i8, smallest first: encode, key and decode, 16 elements a load
; RUN-LAUNCH: 1 2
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

define amdgpu_kernel void @a_ordinal_i8_smallest_vector(ptr addrspace(1) noalias %x, ptr addrspace(1) noalias %coded, ptr addrspace(1) noalias %ordinal, ptr addrspace(1) noalias %key, ptr addrspace(1) noalias %value, ptr addrspace(1) noalias %index) #0 {
entry:
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %first = mul i32 %group, 256
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %item = add i32 %first, %lane
  %at = getelementptr <16 x i8>, ptr addrspace(1) %x, i32 %item
  %x.i = load <16 x i8>, ptr addrspace(1) %at, align 16
  %zext = zext <16 x i8> %x.i to <16 x i32>
  %shl = shl <16 x i32> %zext, <i32 24, i32 24, i32 24, i32 24, i32 24, i32 24, i32 24, i32 24, i32 24, i32 24, i32 24, i32 24, i32 24, i32 24, i32 24, i32 24>
  %xor = xor <16 x i32> %shl, <i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1>
  %at1 = getelementptr <16 x i32>, ptr addrspace(1) %ordinal, i32 %item
  store <16 x i32> %xor, ptr addrspace(1) %at1, align 16
  %mul = mul i32 %item, 16
  %start = insertelement <16 x i32> poison, i32 %mul, i32 0
  %starts = shufflevector <16 x i32> %start, <16 x i32> poison, <16 x i32> zeroinitializer
  %positions = add <16 x i32> %starts, <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>
  %not.index = xor <16 x i32> %positions, <i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1>
  %zext1 = zext <16 x i32> %xor to <16 x i64>
  %shl1 = shl <16 x i64> %zext1, <i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32>
  %zext2 = zext <16 x i32> %not.index to <16 x i64>
  %packed = or <16 x i64> %shl1, %zext2
  %at2 = getelementptr <16 x i64>, ptr addrspace(1) %key, i32 %item
  store <16 x i64> %packed, ptr addrspace(1) %at2, align 16
  %at3 = getelementptr <16 x i64>, ptr addrspace(1) %coded, i32 %item
  %coded.i = load <16 x i64>, ptr addrspace(1) %at3, align 16
  %trunc = trunc <16 x i64> %coded.i to <16 x i32>
  %position = xor <16 x i32> %trunc, <i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1>
  %lshr = lshr <16 x i64> %coded.i, <i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32>
  %trunc1 = trunc <16 x i64> %lshr to <16 x i32>
  %xor1 = xor <16 x i32> %trunc1, <i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1>
  %lshr1 = lshr <16 x i32> %xor1, <i32 24, i32 24, i32 24, i32 24, i32 24, i32 24, i32 24, i32 24, i32 24, i32 24, i32 24, i32 24, i32 24, i32 24, i32 24, i32 24>
  %trunc2 = trunc <16 x i32> %lshr1 to <16 x i8>
  %at4 = getelementptr <16 x i8>, ptr addrspace(1) %value, i32 %item
  store <16 x i8> %trunc2, ptr addrspace(1) %at4, align 16
  %zext3 = zext <16 x i32> %position to <16 x i64>
  %at5 = getelementptr <16 x i64>, ptr addrspace(1) %index, i32 %item
  store <16 x i64> %zext3, ptr addrspace(1) %at5, align 16
  ret void
}

declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
