; The key of triton_kernels' top-k for f32: encode and decode
; RUN-LAUNCH: 1 32
; RUN-ARG: x = float 0xff800000, 0x7fffffff, 0x00000001, 0xd0dbc74d, 0xa30febcf, 0x4510bdf8, 0xef60e807,
; RUN-ARG: x = 0x043b27b6, 0x7fc00005, 0x3f800000, 0x7fc00000, 0xffffffff, 0xff7fffff, 0xbf800000, 0xffc00005,
; RUN-ARG: x = 0xd0327a78, 0x00000000, 0xff800001, 0x8b2b01e7, 0x7f800000, 0xbac0495f, 0x0a7d3da9, 0x7f800001,
; RUN-ARG: x = 0xffc00000, 0x7f7fffff, 0x80000001, 0x80000000, 0x9b4c7b71, 0xe9aa5979*4
; RUN-ARG: column = i32 0x00000000, 0x00007fff, 0x00007362, 0x00006d13, 0x000066c4, 0x00006075, 0x00005a26,
; RUN-ARG: column = 0x000053d7, 0x00004d88, 0x00004739, 0x000040ea, 0x00003a9b, 0x0000344c, 0x00002dfd, 0x000027ae,
; RUN-ARG: column = 0x0000215f, 0x00001b10, 0x000014c1, 0x00000e72, 0x00000823, 0x000001d4, 0x00007b85, 0x00007536,
; RUN-ARG: column = 0x00006ee7, 0x00006898, 0x00006249, 0x00005bfa, 0x000055ab, 0x00004f5c, 0x0000490d, 0x000042be,
; RUN-ARG: column = 0x00003c6f
; RUN-ARG: coded = i64 0x0000007fffff8000, 0x0000ffffffff0001, 0x0000800000010c9e, 0x00002f2438b212ed,
; RUN-ARG: coded = 0x00005cf01430193c, 0x0000c510bdf81f8b, 0x0000109f17f825da, 0x0000843b27b62c29,
; RUN-ARG: coded = 0x0000ffc000053278, 0x0000bf80000038c7, 0x0000ffc000003f16, 0x0000000000004565,
; RUN-ARG: coded = 0x0000008000004bb4, 0x0000407fffff5203, 0x0000003ffffa5852, 0x00002fcd85875ea1,
; RUN-ARG: coded = 0x00008000000064f0, 0x0000007ffffe6b3f, 0x000074d4fe18718e, 0x0000ff80000077dd,
; RUN-ARG: coded = 0x0000453fb6a07e2c, 0x00008a7d3da9047b, 0x0000ff8000010aca, 0x0000003fffff1119,
; RUN-ARG: coded = 0x0000ff7fffff1768, 0x00007ffffffe1db7, 0x00007fffffff2406, 0x000064b3848e2a55,
; RUN-ARG: coded = 0x00001655a68630a4, 0x00001655a68636f3, 0x00001655a6863d42, 0x00001655a6864391
; RUN-ARG: key = i64 0x0000000000000000*32
; RUN-ARG: value = float 0x00000000*32
; RUN-ARG: index = i32 0x00000000*32
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @f_triton_f32(ptr addrspace(1) noalias %x, ptr addrspace(1) noalias %column, ptr addrspace(1) noalias %coded, ptr addrspace(1) noalias %key, ptr addrspace(1) noalias %value, ptr addrspace(1) noalias %index) #0 {
entry:
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %first = mul i32 %group, 256
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %item = add i32 %first, %lane
  %at = getelementptr float, ptr addrspace(1) %x, i32 %item
  %x.i = load float, ptr addrspace(1) %at, align 4
  %at1 = getelementptr i32, ptr addrspace(1) %column, i32 %item
  %column.i = load i32, ptr addrspace(1) %at1, align 4
  %bits = bitcast float %x.i to i32
  %negative = icmp slt i32 %bits, 0
  %toggles = select i1 %negative, i32 -1, i32 -2147483648
  %twiddled = xor i32 %bits, %toggles
  %zext = zext i32 %twiddled to i64
  %shl = shl i64 %zext, 16
  %sub = sub i32 32768, %column.i
  %zext1 = zext i32 %sub to i64
  %or = or i64 %shl, %zext1
  %at2 = getelementptr i64, ptr addrspace(1) %key, i32 %item
  store i64 %or, ptr addrspace(1) %at2, align 8
  %at3 = getelementptr i64, ptr addrspace(1) %coded, i32 %item
  %coded.i = load i64, ptr addrspace(1) %at3, align 8
  %lshr = lshr i64 %coded.i, 16
  %trunc = trunc i64 %lshr to i32
  %positive = icmp slt i32 %trunc, 0
  %toggles1 = select i1 %positive, i32 -2147483648, i32 -1
  %untwiddled = xor i32 %trunc, %toggles1
  %number = bitcast i32 %untwiddled to float
  %at4 = getelementptr float, ptr addrspace(1) %value, i32 %item
  store float %number, ptr addrspace(1) %at4, align 4
  %trunc1 = trunc i64 %coded.i to i32
  %and = and i32 %trunc1, 65535
  %sub1 = sub i32 32768, %and
  %at5 = getelementptr i32, ptr addrspace(1) %index, i32 %item
  store i32 %sub1, ptr addrspace(1) %at5, align 4
  ret void
}

declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
