; FusedIndexTopK's 19-bit index as a segment and 16 bits: encode and decode
; RUN-LAUNCH: 1 32
; RUN-ARG: x = i32 0x0007fffe, 0x00027a78, 0x00000001, 0x00014b3a, 0x00047b71, 0x0000495f, 0x0007c449,
; RUN-ARG: x = 0x0000e807, 0x00053da9, 0x00000002, 0x0007ebcf, 0x00025979, 0x00000000, 0x00000002, 0x000327b6,
; RUN-ARG: x = 0x0003c74d, 0x00000000, 0x0007ffff, 0x0002b307, 0x0007fffe, 0x00011073, 0x000301e7, 0x0007ffff,
; RUN-ARG: x = 0x0000bdf8, 0x00000000, 0x00000001, 0x00000000, 0x0006d8bf, 0x00037868*4
; RUN-ARG: coded = i16 0xfffe, 0x4f48, 0x0001, 0x296a, 0x8f61, 0x092f, 0xf889, 0x1d07, 0xa7b9, 0x0002, 0xfd7f,
; RUN-ARG: coded = 0x4b29, 0x0000, 0x0002, 0x64f6, 0x78ed, 0x0000, 0xffff, 0x5667, 0xfffe, 0x2203, 0x6037, 0xffff,
; RUN-ARG: coded = 0x17b8, 0x0000, 0x0001, 0x0000, 0xdb1f, 0x6f08*4
; RUN-ARG: found.in = i32 0x00000007*2, 0x00000000, 0x00000003, 0x00000007, 0x00000005, 0x00000004, 0x00000000,
; RUN-ARG: found.in = 0x00000002, 0x00000000, 0x00000004, 0x00000007, 0x00000000*2, 0x00000003, 0x00000004,
; RUN-ARG: found.in = 0x00000000, 0x00000007, 0x00000000, 0x00000007*2, 0x00000006, 0x00000007*2, 0x00000000*3,
; RUN-ARG: found.in = 0x00000003, 0x00000006*4
; RUN-ARG: short = i16 0x0000*32
; RUN-ARG: segment = i32 0x00000000*32
; RUN-ARG: index = i32 0x00000000*32
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @d_index(ptr addrspace(1) noalias %x, ptr addrspace(1) noalias %coded, ptr addrspace(1) noalias %found.in, ptr addrspace(1) noalias %short, ptr addrspace(1) noalias %segment, ptr addrspace(1) noalias %index) #0 {
entry:
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %first = mul i32 %group, 256
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %item = add i32 %first, %lane
  %at = getelementptr i32, ptr addrspace(1) %x, i32 %item
  %x.i = load i32, ptr addrspace(1) %at, align 4
  %lshr = lshr i32 %x.i, 7
  %shl = shl i32 %lshr, 4
  %and = and i32 %x.i, 15
  %or = or i32 %shl, %and
  %trunc = trunc i32 %or to i16
  %at1 = getelementptr i16, ptr addrspace(1) %short, i32 %item
  store i16 %trunc, ptr addrspace(1) %at1, align 2
  %lshr1 = lshr i32 %x.i, 4
  %and1 = and i32 %lshr1, 7
  %at2 = getelementptr i32, ptr addrspace(1) %segment, i32 %item
  store i32 %and1, ptr addrspace(1) %at2, align 4
  %at3 = getelementptr i16, ptr addrspace(1) %coded, i32 %item
  %coded.i = load i16, ptr addrspace(1) %at3, align 2
  %at4 = getelementptr i32, ptr addrspace(1) %found.in, i32 %item
  %found.in.i = load i32, ptr addrspace(1) %at4, align 4
  %zext = zext i16 %coded.i to i32
  %lshr2 = lshr i32 %zext, 4
  %shl1 = shl i32 %lshr2, 7
  %shl2 = shl i32 %found.in.i, 4
  %or1 = or i32 %shl1, %shl2
  %and2 = and i32 %zext, 15
  %or2 = or i32 %or1, %and2
  %at5 = getelementptr i32, ptr addrspace(1) %index, i32 %item
  store i32 %or2, ptr addrspace(1) %at5, align 4
  ret void
}

declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
