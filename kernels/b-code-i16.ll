; ATen's unsigned radix code of i16: encode and decode
; RUN-LAUNCH: 1 32
; RUN-ARG: x = i16 0xfffe, 0xd032, 0x0001, 0xdcf9, 0x9b4c, 0xbac0, 0x2cf7, 0xef60, 0x0a7d, 0x0002, 0xa30f,
; RUN-ARG: x = 0xe9aa, 0xc000, 0x8002, 0x043b, 0xd0db, 0x0000, 0xffff, 0xbaca, 0x7ffe, 0x0899, 0x8b2b, 0x7fff,
; RUN-ARG: x = 0x4510, 0x4000, 0x8001, 0x8000, 0xdb7e, 0x00b3*4
; RUN-ARG: coded = i32 0x00007ffe, 0x00005032, 0x00008001, 0x00005cf9, 0x00001b4c, 0x00003ac0, 0x0000acf7,
; RUN-ARG: coded = 0x00006f60, 0x00008a7d, 0x00008002, 0x0000230f, 0x000069aa, 0x00004000, 0x00000002, 0x0000843b,
; RUN-ARG: coded = 0x000050db, 0x00008000, 0x00007fff, 0x00003aca, 0x0000fffe, 0x00008899, 0x00000b2b, 0x0000ffff,
; RUN-ARG: coded = 0x0000c510, 0x0000c000, 0x00000001, 0x00000000, 0x00005b7e, 0x000080b3*4
; RUN-ARG: code = i32 0x00000000*32
; RUN-ARG: value = i16 0x0000*32
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @b_code_i16(ptr addrspace(1) noalias %x, ptr addrspace(1) noalias %coded, ptr addrspace(1) noalias %code, ptr addrspace(1) noalias %value) #0 {
entry:
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %first = mul i32 %group, 256
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %item = add i32 %first, %lane
  %at = getelementptr i16, ptr addrspace(1) %x, i32 %item
  %x.i = load i16, ptr addrspace(1) %at, align 2
  %add = add i16 %x.i, -32768
  %zext = zext i16 %add to i32
  %at1 = getelementptr i32, ptr addrspace(1) %code, i32 %item
  store i32 %zext, ptr addrspace(1) %at1, align 4
  %at2 = getelementptr i32, ptr addrspace(1) %coded, i32 %item
  %coded.i = load i32, ptr addrspace(1) %at2, align 4
  %trunc = trunc i32 %coded.i to i16
  %sub = sub i16 %trunc, -32768
  %at3 = getelementptr i16, ptr addrspace(1) %value, i32 %item
  store i16 %sub, ptr addrspace(1) %at3, align 2
  ret void
}

declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
