; ATen's unsigned radix code of bf16: encode and decode
; RUN-LAUNCH: 1 32
; RUN-ARG: x = bfloat 0xff80, 0x7fff, 0x0001, 0xd0db, 0xa30f, 0x4510, 0xef60, 0x043b, 0x7fc5, 0x3f80, 0x7fc0,
; RUN-ARG: x = 0xffff, 0xff7f, 0xbf80, 0xffc5, 0xd032, 0x0000, 0xff81, 0x8b2b, 0x7f80, 0xbac0, 0x0a7d, 0x7f81,
; RUN-ARG: x = 0xffc0, 0x7f7f, 0x8001, 0x8000, 0x9b4c, 0xe9aa*4
; RUN-ARG: coded = i32 0x0000007f, 0x0000ffff, 0x00008001, 0x00002f24, 0x00005cf0, 0x0000c510, 0x0000109f,
; RUN-ARG: coded = 0x0000843b, 0x0000ffff, 0x0000bf80, 0x0000ffff*2, 0x00000080, 0x0000407f, 0x0000ffff,
; RUN-ARG: coded = 0x00002fcd, 0x00008000, 0x0000ffff, 0x000074d4, 0x0000ff80, 0x0000453f, 0x00008a7d,
; RUN-ARG: coded = 0x0000ffff*2, 0x0000ff7f, 0x00007ffe, 0x00007fff, 0x000064b3, 0x00001655*4
; RUN-ARG: code = i32 0x00000000*32
; RUN-ARG: value = bfloat 0x0000*32
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @b_code_bf16(ptr addrspace(1) noalias %x, ptr addrspace(1) noalias %coded, ptr addrspace(1) noalias %code, ptr addrspace(1) noalias %value) #0 {
entry:
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %first = mul i32 %group, 256
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %item = add i32 %first, %lane
  %at = getelementptr bfloat, ptr addrspace(1) %x, i32 %item
  %x.i = load bfloat, ptr addrspace(1) %at, align 2
  %is.nan = fcmp uno bfloat %x.i, %x.i
  %bits = bitcast bfloat %x.i to i16
  %negative = icmp slt i16 %bits, 0
  %toggles = select i1 %negative, i16 -1, i16 -32768
  %twiddled = xor i16 %bits, %toggles
  %select = select i1 %is.nan, i16 -1, i16 %twiddled
  %zext = zext i16 %select to i32
  %at1 = getelementptr i32, ptr addrspace(1) %code, i32 %item
  store i32 %zext, ptr addrspace(1) %at1, align 4
  %at2 = getelementptr i32, ptr addrspace(1) %coded, i32 %item
  %coded.i = load i32, ptr addrspace(1) %at2, align 4
  %trunc = trunc i32 %coded.i to i16
  %positive = icmp slt i16 %trunc, 0
  %toggles1 = select i1 %positive, i16 -32768, i16 -1
  %untwiddled = xor i16 %trunc, %toggles1
  %number = bitcast i16 %untwiddled to bfloat
  %at3 = getelementptr bfloat, ptr addrspace(1) %value, i32 %item
  store bfloat %number, ptr addrspace(1) %at3, align 2
  ret void
}

declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
