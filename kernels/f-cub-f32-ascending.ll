; The radix sort code of CUB and rocPRIM for f32, ascending
; RUN-LAUNCH: 1 32
; RUN-ARG: x = float 0xff800000, 0x7fffffff, 0x00000001, 0xd0dbc74d, 0xa30febcf, 0x4510bdf8, 0xef60e807,
; RUN-ARG: x = 0x043b27b6, 0x7fc00005, 0x3f800000, 0x7fc00000, 0xffffffff, 0xff7fffff, 0xbf800000, 0xffc00005,
; RUN-ARG: x = 0xd0327a78, 0x00000000, 0xff800001, 0x8b2b01e7, 0x7f800000, 0xbac0495f, 0x0a7d3da9, 0x7f800001,
; RUN-ARG: x = 0xffc00000, 0x7f7fffff, 0x80000001, 0x80000000, 0x9b4c7b71, 0xe9aa5979*4
; RUN-ARG: coded = i32 0x007fffff, 0xffffffff, 0x80000001, 0x2f2438b2, 0x5cf01430, 0xc510bdf8, 0x109f17f8,
; RUN-ARG: coded = 0x843b27b6, 0xffc00005, 0xbf800000, 0xffc00000, 0x00000000, 0x00800000, 0x407fffff, 0x003ffffa,
; RUN-ARG: coded = 0x2fcd8587, 0x80000000, 0x007ffffe, 0x74d4fe18, 0xff800000, 0x453fb6a0, 0x8a7d3da9, 0xff800001,
; RUN-ARG: coded = 0x003fffff, 0xff7fffff, 0x7ffffffe, 0x7fffffff, 0x64b3848e, 0x1655a686*4
; RUN-ARG: code = i32 0x00000000*32
; RUN-ARG: value = float 0x00000000*32
; RUN-ARG: digits = i32 0x00000000*32
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @f_cub_f32_ascending(ptr addrspace(1) noalias %x, ptr addrspace(1) noalias %coded, ptr addrspace(1) noalias %code, ptr addrspace(1) noalias %value, ptr addrspace(1) noalias %digits) #0 {
entry:
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %first = mul i32 %group, 256
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %item = add i32 %first, %lane
  %at = getelementptr float, ptr addrspace(1) %x, i32 %item
  %x.i = load float, ptr addrspace(1) %at, align 4
  %bits = bitcast float %x.i to i32
  %negative = icmp slt i32 %bits, 0
  %toggles = select i1 %negative, i32 -1, i32 -2147483648
  %twiddled = xor i32 %bits, %toggles
  %at1 = getelementptr i32, ptr addrspace(1) %code, i32 %item
  store i32 %twiddled, ptr addrspace(1) %at1, align 4
  %icmp = icmp eq i32 %twiddled, 2147483647
  %select = select i1 %icmp, i32 -2147483648, i32 %twiddled
  %at2 = getelementptr i32, ptr addrspace(1) %digits, i32 %item
  store i32 %select, ptr addrspace(1) %at2, align 4
  %at3 = getelementptr i32, ptr addrspace(1) %coded, i32 %item
  %coded.i = load i32, ptr addrspace(1) %at3, align 4
  %positive = icmp slt i32 %coded.i, 0
  %toggles1 = select i1 %positive, i32 -2147483648, i32 -1
  %untwiddled = xor i32 %coded.i, %toggles1
  %number = bitcast i32 %untwiddled to float
  %at4 = getelementptr float, ptr addrspace(1) %value, i32 %item
  store float %number, ptr addrspace(1) %at4, align 4
  ret void
}

declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
