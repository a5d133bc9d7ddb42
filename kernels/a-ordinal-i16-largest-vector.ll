; PyTorch's signed ordinal of i16, largest first: encode, key and decode, 8 elements a load
; RUN-LAUNCH: 1 4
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

define amdgpu_kernel void @a_ordinal_i16_largest_vector(ptr addrspace(1) noalias %x, ptr addrspace(1) noalias %coded, ptr addrspace(1) noalias %ordinal, ptr addrspace(1) noalias %key, ptr addrspace(1) noalias %value, ptr addrspace(1) noalias %index) #0 {
entry:
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %first = mul i32 %group, 256
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %item = add i32 %first, %lane
  %at = getelementptr <8 x i16>, ptr addrspace(1) %x, i32 %item
  %x.i = load <8 x i16>, ptr addrspace(1) %at, align 16
  %zext = zext <8 x i16> %x.i to <8 x i32>
  %shl = shl <8 x i32> %zext, <i32 16, i32 16, i32 16, i32 16, i32 16, i32 16, i32 16, i32 16>
  %at1 = getelementptr <8 x i32>, ptr addrspace(1) %ordinal, i32 %item
  store <8 x i32> %shl, ptr addrspace(1) %at1, align 16
  %mul = mul i32 %item, 8
  %start = insertelement <8 x i32> poison, i32 %mul, i32 0
  %starts = shufflevector <8 x i32> %start, <8 x i32> poison, <8 x i32> zeroinitializer
  %positions = add <8 x i32> %starts, <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %not.index = xor <8 x i32> %positions, <i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1>
  %zext1 = zext <8 x i32> %shl to <8 x i64>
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
  %lshr1 = lshr <8 x i32> %trunc1, <i32 16, i32 16, i32 16, i32 16, i32 16, i32 16, i32 16, i32 16>
  %trunc2 = trunc <8 x i32> %lshr1 to <8 x i16>
  %at4 = getelementptr <8 x i16>, ptr addrspace(1) %value, i32 %item
  store <8 x i16> %trunc2, ptr addrspace(1) %at4, align 16
  %zext3 = zext <8 x i32> %position to <8 x i64>
  %at5 = getelementptr <8 x i64>, ptr addrspace(1) %index, i32 %item
  store <8 x i64> %zext3, ptr addrspace(1) %at5, align 16
  ret void
}

declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
