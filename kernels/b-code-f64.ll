; ATen's unsigned radix code of f64: encode and decode
; RUN-LAUNCH: 1 32
; RUN-ARG: x = double 0xfff0000000000000, 0x7fffffffffffffff, 0x0000000000000001, 0xd0dbc74d4700374c,
; RUN-ARG: x = 0xa30febcfd9c2825f, 0x4510bdf882d9d721, 0xef60e8078f56bfed, 0x043b27b61342f01d,
; RUN-ARG: x = 0x7ff8000000000005, 0x3ff0000000000000, 0x7ff8000000000000, 0xffffffffffffffff,
; RUN-ARG: x = 0xffefffffffffffff, 0xbff0000000000000, 0xfff8000000000005, 0xd0327a782cde513b,
; RUN-ARG: x = 0x0000000000000000, 0xfff0000000000001, 0x8b2b01e7a1dc7fbf, 0x7ff0000000000000,
; RUN-ARG: x = 0xbac0495ff8829a45, 0x0a7d3da94ecde8b8, 0x7ff0000000000001, 0xfff8000000000000,
; RUN-ARG: x = 0x7fefffffffffffff, 0x8000000000000001, 0x8000000000000000, 0x9b4c7b7180edb27f,
; RUN-ARG: x = 0xe9aa5979a6401c4e*4
; RUN-ARG: coded = i64 0x000fffffffffffff, 0xffffffffffffffff, 0x8000000000000001, 0x2f2438b2b8ffc8b3,
; RUN-ARG: coded = 0x5cf01430263d7da0, 0xc510bdf882d9d721, 0x109f17f870a94012, 0x843b27b61342f01d,
; RUN-ARG: coded = 0xffffffffffffffff, 0xbff0000000000000, 0xffffffffffffffff*2, 0x0010000000000000,
; RUN-ARG: coded = 0x400fffffffffffff, 0xffffffffffffffff, 0x2fcd8587d321aec4, 0x8000000000000000,
; RUN-ARG: coded = 0xffffffffffffffff, 0x74d4fe185e238040, 0xfff0000000000000, 0x453fb6a0077d65ba,
; RUN-ARG: coded = 0x8a7d3da94ecde8b8, 0xffffffffffffffff*2, 0xffefffffffffffff, 0x7ffffffffffffffe,
; RUN-ARG: coded = 0x7fffffffffffffff, 0x64b3848e7f124d80, 0x1655a68659bfe3b1*4
; RUN-ARG: code = i64 0x0000000000000000*32
; RUN-ARG: value = double 0x0000000000000000*32
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @b_code_f64(ptr addrspace(1) noalias %x, ptr addrspace(1) noalias %coded, ptr addrspace(1) noalias %code, ptr addrspace(1) noalias %value) #0 {
entry:
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %first = mul i32 %group, 256
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %item = add i32 %first, %lane
  %at = getelementptr double, ptr addrspace(1) %x, i32 %item
  %x.i = load double, ptr addrspace(1) %at, align 8
  %is.nan = fcmp uno double %x.i, %x.i
  %bits = bitcast double %x.i to i64
  %negative = icmp slt i64 %bits, 0
  %toggles = select i1 %negative, i64 -1, i64 -9223372036854775808
  %twiddled = xor i64 %bits, %toggles
  %select = select i1 %is.nan, i64 -1, i64 %twiddled
  %at1 = getelementptr i64, ptr addrspace(1) %code, i32 %item
  store i64 %select, ptr addrspace(1) %at1, align 8
  %at2 = getelementptr i64, ptr addrspace(1) %coded, i32 %item
  %coded.i = load i64, ptr addrspace(1) %at2, align 8
  %positive = icmp slt i64 %coded.i, 0
  %toggles1 = select i1 %positive, i64 -9223372036854775808, i64 -1
  %untwiddled = xor i64 %coded.i, %toggles1
  %number = bitcast i64 %untwiddled to double
  %at3 = getelementptr double, ptr addrspace(1) %value, i32 %item
  store double %number, ptr addrspace(1) %at3, align 8
  ret void
}

declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
