; ATen's unsigned radix code of i64: encode and decode
; RUN-LAUNCH: 1 32
; RUN-ARG: x = i64 0xfffffffffffffffe, 0xd0327a782cde513b, 0x0000000000000001, 0xdcf94b3a16db7f0e,
; RUN-ARG: x = 0x9b4c7b7180edb27f, 0xbac0495ff8829a45, 0x2cf7c449d8b927a6, 0xef60e8078f56bfed,
; RUN-ARG: x = 0x0a7d3da94ecde8b8, 0x0000000000000002, 0xa30febcfd9c2825f, 0xe9aa5979a6401c4e,
; RUN-ARG: x = 0xc000000000000000, 0x8000000000000002, 0x043b27b61342f01d, 0xd0dbc74d4700374c,
; RUN-ARG: x = 0x0000000000000000, 0xffffffffffffffff, 0xbacab307c3cfd379, 0x7ffffffffffffffe,
; RUN-ARG: x = 0x089910738de7951f, 0x8b2b01e7a1dc7fbf, 0x7fffffffffffffff, 0x4510bdf882d9d721,
; RUN-ARG: x = 0x4000000000000000, 0x8000000000000001, 0x8000000000000000, 0xdb7ed8bf64e6f5f0,
; RUN-ARG: x = 0x00b37868abbe90b0*4
; RUN-ARG: coded = i64 0x7ffffffffffffffe, 0x50327a782cde513b, 0x8000000000000001, 0x5cf94b3a16db7f0e,
; RUN-ARG: coded = 0x1b4c7b7180edb27f, 0x3ac0495ff8829a45, 0xacf7c449d8b927a6, 0x6f60e8078f56bfed,
; RUN-ARG: coded = 0x8a7d3da94ecde8b8, 0x8000000000000002, 0x230febcfd9c2825f, 0x69aa5979a6401c4e,
; RUN-ARG: coded = 0x4000000000000000, 0x0000000000000002, 0x843b27b61342f01d, 0x50dbc74d4700374c,
; RUN-ARG: coded = 0x8000000000000000, 0x7fffffffffffffff, 0x3acab307c3cfd379, 0xfffffffffffffffe,
; RUN-ARG: coded = 0x889910738de7951f, 0x0b2b01e7a1dc7fbf, 0xffffffffffffffff, 0xc510bdf882d9d721,
; RUN-ARG: coded = 0xc000000000000000, 0x0000000000000001, 0x0000000000000000, 0x5b7ed8bf64e6f5f0,
; RUN-ARG: coded = 0x80b37868abbe90b0*4
; RUN-ARG: code = i64 0x0000000000000000*32
; RUN-ARG: value = i64 0x0000000000000000*32
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @b_code_i64(ptr addrspace(1) noalias %x, ptr addrspace(1) noalias %coded, ptr addrspace(1) noalias %code, ptr addrspace(1) noalias %value) #0 {
entry:
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %first = mul i32 %group, 256
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %item = add i32 %first, %lane
  %at = getelementptr i64, ptr addrspace(1) %x, i32 %item
  %x.i = load i64, ptr addrspace(1) %at, align 8
  %add = add i64 %x.i, -9223372036854775808
  %at1 = getelementptr i64, ptr addrspace(1) %code, i32 %item
  store i64 %add, ptr addrspace(1) %at1, align 8
  %at2 = getelementptr i64, ptr addrspace(1) %coded, i32 %item
  %coded.i = load i64, ptr addrspace(1) %at2, align 8
  %sub = sub i64 %coded.i, -9223372036854775808
  %at3 = getelementptr i64, ptr addrspace(1) %value, i32 %item
  store i64 %sub, ptr addrspace(1) %at3, align 8
  ret void
}

declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
