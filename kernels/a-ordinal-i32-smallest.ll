; PyTorch's signed ordinal of i32, smallest first: encode, key and decode
; RUN-LAUNCH: 1 32
; RUN-ARG: x = i32 0xfffffffe, 0xd0327a78, 0x00000001, 0xdcf94b3a, 0x9b4c7b71, 0xbac0495f, 0x2cf7c449,
; RUN-ARG: x = 0xef60e807, 0x0a7d3da9, 0x00000002, 0xa30febcf, 0xe9aa5979, 0xc0000000, 0x80000002, 0x043b27b6,
; RUN-ARG: x = 0xd0dbc74d, 0x00000000, 0xffffffff, 0xbacab307, 0x7ffffffe, 0x08991073, 0x8b2b01e7, 0x7fffffff,
; RUN-ARG: x = 0x4510bdf8, 0x40000000, 0x80000001, 0x80000000, 0xdb7ed8bf, 0x00b37868*4
; RUN-ARG: coded = i64 0x7fffffffffffffe5, 0x7ffffffeffffffe6, 0x7ffffffdfffffff2, 0x74d4fe18ffffffea,
; RUN-ARG: coded = 0x64b3848efffffffb, 0x5cf01430fffffff5, 0x453fb6a0fffffffa, 0x45354cf8ffffffed,
; RUN-ARG: coded = 0x3ffffffffffffff3, 0x2fcd8587fffffffe, 0x2f2438b2fffffff0, 0x24812740ffffffe4,
; RUN-ARG: coded = 0x2306b4c5fffffffc, 0x1655a686fffffff4, 0x109f17f8fffffff8, 0x00000001ffffffff,
; RUN-ARG: coded = 0x00000000ffffffee, 0xffffffffffffffef, 0xfffffffefffffffd, 0xfffffffdfffffff6,
; RUN-ARG: coded = 0xff4c8797ffffffe3, 0xff4c8797ffffffe2, 0xff4c8797ffffffe1, 0xff4c8797ffffffe0,
; RUN-ARG: coded = 0xfbc4d849fffffff1, 0xf766ef8cffffffeb, 0xf582c256fffffff7, 0xd3083bb6fffffff9,
; RUN-ARG: coded = 0xbfffffffffffffe7, 0xbaef4207ffffffe8, 0x80000001ffffffec, 0x80000000ffffffe9
; RUN-ARG: ordinal = i32 0x00000000*32
; RUN-ARG: key = i64 0x0000000000000000*32
; RUN-ARG: value = i32 0x00000000*32
; RUN-ARG: index = i64 0x0000000000000000*32
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @a_ordinal_i32_smallest(ptr addrspace(1) noalias %x, ptr addrspace(1) noalias %coded, ptr addrspace(1) noalias %ordinal, ptr addrspace(1) noalias %key, ptr addrspace(1) noalias %value, ptr addrspace(1) noalias %index) #0 {
entry:
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %first = mul i32 %group, 256
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %item = add i32 %first, %lane
  %at = getelementptr i32, ptr addrspace(1) %x, i32 %item
  %x.i = load i32, ptr addrspace(1) %at, align 4
  %xor = xor i32 %x.i, -1
  %at1 = getelementptr i32, ptr addrspace(1) %ordinal, i32 %item
  store i32 %xor, ptr addrspace(1) %at1, align 4
  %not.index = xor i32 %item, -1
  %zext = zext i32 %xor to i64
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
  %xor1 = xor i32 %trunc1, -1
  %at4 = getelementptr i32, ptr addrspace(1) %value, i32 %item
  store i32 %xor1, ptr addrspace(1) %at4, align 4
  %zext2 = zext i32 %position to i64
  %at5 = getelementptr i64, ptr addrspace(1) %index, i32 %item
  store i64 %zext2, ptr addrspace(1) %at5, align 8
  ret void
}

declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
