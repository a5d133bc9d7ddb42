; ATen's unsigned radix code of i8: encode and decode
; RUN-LAUNCH: 1 32
; RUN-ARG: x = i8 0xfe, 0xd0, 0x01, 0xdc, 0x9b, 0xba, 0x2c, 0xef, 0x0a, 0x02, 0xa3, 0xe9, 0xc0, 0x82, 0x04,
; RUN-ARG: x = 0xd0, 0x00, 0xff, 0xba, 0x7e, 0x08, 0x8b, 0x7f, 0x45, 0x40, 0x81, 0x80, 0xdb, 0x00*4
; RUN-ARG: coded = i32 0x0000007e, 0x00000050, 0x00000081, 0x0000005c, 0x0000001b, 0x0000003a, 0x000000ac,
; RUN-ARG: coded = 0x0000006f, 0x0000008a, 0x00000082, 0x00000023, 0x00000069, 0x00000040, 0x00000002, 0x00000084,
; RUN-ARG: coded = 0x00000050, 0x00000080, 0x0000007f, 0x0000003a, 0x000000fe, 0x00000088, 0x0000000b, 0x000000ff,
; RUN-ARG: coded = 0x000000c5, 0x000000c0, 0x00000001, 0x00000000, 0x0000005b, 0x00000080*4
; RUN-ARG: code = i32 0x00000000*32
; RUN-ARG: value = i8 0x00*32
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @b_code_i8(ptr addrspace(1) noalias %x, ptr addrspace(1) noalias %coded, ptr addrspace(1) noalias %code, ptr addrspace(1) noalias %value) #0 {
entry:
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %first = mul i32 %group, 256
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %item = add i32 %first, %lane
  %at = getelementptr i8, ptr addrspace(1) %x, i32 %item
  %x.i = load i8, ptr addrspace(1) %at, align 1
  %add = add i8 %x.i, -128
  %zext = zext i8 %add to i32
  %at1 = getelementptr i32, ptr addrspace(1) %code, i32 %item
  store i32 %zext, ptr addrspace(1) %at1, align 4
  %at2 = getelementptr i32, ptr addrspace(1) %coded, i32 %item
  %coded.i = load i32, ptr addrspace(1) %at2, align 4
  %trunc = trunc i32 %coded.i to i8
  %sub = sub i8 %trunc, -128
  %at3 = getelementptr i8, ptr addrspace(1) %value, i32 %item
  store i8 %sub, ptr addrspace(1) %at3, align 1
  ret void
}

declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
