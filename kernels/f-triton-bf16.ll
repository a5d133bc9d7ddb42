; The key of triton_kernels' top-k for bf16: encode and decode
; RUN-LAUNCH: 1 32
; RUN-ARG: x = bfloat 0xff80, 0x7fff, 0x0001, 0xd0db, 0xa30f, 0x4510, 0xef60, 0x043b, 0x7fc5, 0x3f80, 0x7fc0,
; RUN-ARG: x = 0xffff, 0xff7f, 0xbf80, 0xffc5, 0xd032, 0x0000, 0xff81, 0x8b2b, 0x7f80, 0xbac0, 0x0a7d, 0x7f81,
; RUN-ARG: x = 0xffc0, 0x7f7f, 0x8001, 0x8000, 0x9b4c, 0xe9aa*4
; RUN-ARG: column = i32 0x00000000, 0x00007fff, 0x00007362, 0x00006d13, 0x000066c4, 0x00006075, 0x00005a26,
; RUN-ARG: column = 0x000053d7, 0x00004d88, 0x00004739, 0x000040ea, 0x00003a9b, 0x0000344c, 0x00002dfd, 0x000027ae,
; RUN-ARG: column = 0x0000215f, 0x00001b10, 0x000014c1, 0x00000e72, 0x00000823, 0x000001d4, 0x00007b85, 0x00007536,
; RUN-ARG: column = 0x00006ee7, 0x00006898, 0x00006249, 0x00005bfa, 0x000055ab, 0x00004f5c, 0x0000490d, 0x000042be,
; RUN-ARG: column = 0x00003c6f
; RUN-ARG: coded = i32 0x007f8000, 0xffff0001, 0x80010c9e, 0x2f2412ed, 0x5cf0193c, 0xc5101f8b, 0x109f25da,
; RUN-ARG: coded = 0x843b2c29, 0xffc53278, 0xbf8038c7, 0xffc03f16, 0x00004565, 0x00804bb4, 0x407f5203, 0x003a5852,
; RUN-ARG: coded = 0x2fcd5ea1, 0x800064f0, 0x007e6b3f, 0x74d4718e, 0xff8077dd, 0x453f7e2c, 0x8a7d047b, 0xff810aca,
; RUN-ARG: coded = 0x003f1119, 0xff7f1768, 0x7ffe1db7, 0x7fff2406, 0x64b32a55, 0x165530a4, 0x165536f3, 0x16553d42,
; RUN-ARG: coded = 0x16554391
; RUN-ARG: key = i32 0x00000000*32
; RUN-ARG: value = bfloat 0x0000*32
; RUN-ARG: index = i32 0x00000000*32
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @f_triton_bf16(ptr addrspace(1) noalias %x, ptr addrspace(1) noalias %column, ptr addrspace(1) noalias %coded, ptr addrspace(1) noalias %key, ptr addrspace(1) noalias %value, ptr addrspace(1) noalias %index) #0 {
entry:
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %first = mul i32 %group, 256
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %item = add i32 %first, %lane
  %at = getelementptr bfloat, ptr addrspace(1) %x, i32 %item
  %x.i = load bfloat, ptr addrspace(1) %at, align 2
  %at1 = getelementptr i32, ptr addrspace(1) %column, i32 %item
  %column.i = load i32, ptr addrspace(1) %at1, align 4
  %bits = bitcast bfloat %x.i to i16
  %negative = icmp slt i16 %bits, 0
  %toggles = select i1 %negative, i16 -1, i16 -32768
  %twiddled = xor i16 %bits, %toggles
  %zext = zext i16 %twiddled to i32
  %shl = shl i32 %zext, 16
  %sub = sub i32 32768, %column.i
  %or = or i32 %shl, %sub
  %at2 = getelementptr i32, ptr addrspace(1) %key, i32 %item
  store i32 %or, ptr addrspace(1) %at2, align 4
  %at3 = getelementptr i32, ptr addrspace(1) %coded, i32 %item
  %coded.i = load i32, ptr addrspace(1) %at3, align 4
  %lshr = lshr i32 %coded.i, 16
  %trunc = trunc i32 %lshr to i16
  %positive = icmp slt i16 %trunc, 0
  %toggles1 = select i1 %positive, i16 -32768, i16 -1
  %untwiddled = xor i16 %trunc, %toggles1
  %number = bitcast i16 %untwiddled to bfloat
  %at4 = getelementptr bfloat, ptr addrspace(1) %value, i32 %item
  store bfloat %number, ptr addrspace(1) %at4, align 2
  %and = and i32 %coded.i, 65535
  %sub1 = sub i32 32768, %and
  %at5 = getelementptr i32, ptr addrspace(1) %index, i32 %item
  store i32 %sub1, ptr addrspace(1) %at5, align 4
  ret void
}

declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
