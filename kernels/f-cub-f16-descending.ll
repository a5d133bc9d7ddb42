; The radix sort code of CUB and rocPRIM for f16, descending
; RUN-LAUNCH: 1 32
; RUN-ARG: x = half 0xfc00, 0x7fff, 0x0001, 0xd0db, 0xa30f, 0x4510, 0xef60, 0x043b, 0x7e05, 0x3c00, 0x7e00,
; RUN-ARG: x = 0xffff, 0xfbff, 0xbc00, 0xfe05, 0xd032, 0x0000, 0xfc01, 0x8b2b, 0x7c00, 0xbac0, 0x0a7d, 0x7c01,
; RUN-ARG: x = 0xfe00, 0x7bff, 0x8001, 0x8000, 0x9b4c, 0xe9aa*4
; RUN-ARG: coded = i16 0xfc00, 0x0000, 0x7ffe, 0xd0db, 0xa30f, 0x3aef, 0xef60, 0x7bc4, 0x01fa, 0x43ff, 0x01ff,
; RUN-ARG: coded = 0xffff, 0xfbff, 0xbc00, 0xfe05, 0xd032, 0x7fff, 0xfc01, 0x8b2b, 0x03ff, 0xbac0, 0x7582, 0x03fe,
; RUN-ARG: coded = 0xfe00, 0x0400, 0x8001, 0x8000, 0x9b4c, 0xe9aa*4
; RUN-ARG: code = i16 0x0000*32
; RUN-ARG: value = half 0x0000*32
; RUN-ARG: digits = i16 0x0000*32
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @f_cub_f16_descending(ptr addrspace(1) noalias %x, ptr addrspace(1) noalias %coded, ptr addrspace(1) noalias %code, ptr addrspace(1) noalias %value, ptr addrspace(1) noalias %digits) #0 {
entry:
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %first = mul i32 %group, 256
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %item = add i32 %first, %lane
  %at = getelementptr half, ptr addrspace(1) %x, i32 %item
  %x.i = load half, ptr addrspace(1) %at, align 2
  %bits = bitcast half %x.i to i16
  %negative = icmp slt i16 %bits, 0
  %toggles = select i1 %negative, i16 -1, i16 -32768
  %twiddled = xor i16 %bits, %toggles
  %xor = xor i16 %twiddled, -1
  %at1 = getelementptr i16, ptr addrspace(1) %code, i32 %item
  store i16 %xor, ptr addrspace(1) %at1, align 2
  %icmp = icmp eq i16 %xor, 32767
  %select = select i1 %icmp, i16 -32768, i16 %xor
  %at2 = getelementptr i16, ptr addrspace(1) %digits, i32 %item
  store i16 %select, ptr addrspace(1) %at2, align 2
  %at3 = getelementptr i16, ptr addrspace(1) %coded, i32 %item
  %coded.i = load i16, ptr addrspace(1) %at3, align 2
  %xor1 = xor i16 %coded.i, -1
  %positive = icmp slt i16 %xor1, 0
  %toggles1 = select i1 %positive, i16 -32768, i16 -1
  %untwiddled = xor i16 %xor1, %toggles1
  %number = bitcast i16 %untwiddled to half
  %at4 = getelementptr half, ptr addrspace(1) %value, i32 %item
  store half %number, ptr addrspace(1) %at4, align 2
  ret void
}

declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
