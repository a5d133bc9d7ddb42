; vLLM's key of 16 score bits and 20 id bits: encode and decode
; RUN-LAUNCH: 1 32
; RUN-ARG: x = float 0xff800000, 0x7fffffff, 0x00000001, 0xd0dbc74d, 0xa30febcf, 0x4510bdf8, 0xef60e807,
; RUN-ARG: x = 0x043b27b6, 0x7fc00005, 0x3f800000, 0x7fc00000, 0xffffffff, 0xff7fffff, 0xbf800000, 0xffc00005,
; RUN-ARG: x = 0xd0327a78, 0x00000000, 0xff800001, 0x8b2b01e7, 0x7f800000, 0xbac0495f, 0x0a7d3da9, 0x7f800001,
; RUN-ARG: x = 0xffc00000, 0x7f7fffff, 0x80000001, 0x80000000, 0x9b4c7b71, 0xe9aa5979*4
; RUN-ARG: id = i32 0x00000000, 0x000fffff, 0x000ef362, 0x00066d13, 0x000de6c4, 0x00056075, 0x000cda26,
; RUN-ARG: id = 0x000453d7, 0x000bcd88, 0x00034739, 0x000ac0ea, 0x000fffff, 0x0009b44c, 0x00012dfd, 0x0008a7ae,
; RUN-ARG: id = 0x0000215f, 0x00079b10, 0x000f14c1, 0x00068e72, 0x000e0823, 0x000581d4, 0x000cfb85, 0x00047536,
; RUN-ARG: id = 0x000beee7, 0x00036898, 0x000ae249, 0x00025bfa, 0x0009d5ab, 0x00014f5c, 0xfffffffe, 0xffffffff,
; RUN-ARG: id = 0xfffffffe
; RUN-ARG: coded = i64 0x007ffffff0000000, 0xffff000000000000, 0x800010c9d0000000, 0x2f24992ec0000000,
; RUN-ARG: coded = 0x5cf02193b0000000, 0xc510a9f8a0000000, 0x109f325d90000000, 0x843bbac280000000,
; RUN-ARG: coded = 0xffc0432770000000, 0xbf80cb8c60000000, 0xffc053f150000000, 0x0000000000000000,
; RUN-ARG: coded = 0x008064bb30000000, 0x407fed2020000000, 0x003f758510000000, 0x2fcdfdea00000000,
; RUN-ARG: coded = 0x8000864ef0000000, 0x007f0eb3e0000000, 0x74d49718d0000000, 0xff801f7dc0000000,
; RUN-ARG: coded = 0x453fa7e2b0000000, 0x8a7d3047a0000000, 0xff80b8ac90000000, 0x003f411180000000,
; RUN-ARG: coded = 0xff7fc97670000000, 0x7fff51db60000000, 0x7fffda4050000000, 0x64b362a540000000,
; RUN-ARG: coded = 0x1655eb0a30000000, 0x0000000000000000*3
; RUN-ARG: key = i64 0x0000000000000000*32
; RUN-ARG: decoded = i32 0x00000000*32
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @c_key_s16_i20(ptr addrspace(1) noalias %x, ptr addrspace(1) noalias %id, ptr addrspace(1) noalias %coded, ptr addrspace(1) noalias %key, ptr addrspace(1) noalias %decoded) #0 {
entry:
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %first = mul i32 %group, 256
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %item = add i32 %first, %lane
  %at = getelementptr float, ptr addrspace(1) %x, i32 %item
  %x.i = load float, ptr addrspace(1) %at, align 4
  %at1 = getelementptr i32, ptr addrspace(1) %id, i32 %item
  %id.i = load i32, ptr addrspace(1) %at1, align 4
  %bits = bitcast float %x.i to i32
  %negative = icmp slt i32 %bits, 0
  %toggles = select i1 %negative, i32 -1, i32 -2147483648
  %twiddled = xor i32 %bits, %toggles
  %lshr = lshr i32 %twiddled, 16
  %zext = zext i32 %lshr to i64
  %xor = xor i32 %id.i, -1
  %zext1 = zext i32 %xor to i64
  %and = and i64 %zext1, 1048575
  %shl = shl i64 %zext, 20
  %or = or i64 %shl, %and
  %shl1 = shl i64 %or, 28
  %empty = icmp slt i32 %id.i, 0
  %select = select i1 %empty, i64 0, i64 %shl1
  %at2 = getelementptr i64, ptr addrspace(1) %key, i32 %item
  store i64 %select, ptr addrspace(1) %at2, align 8
  %at3 = getelementptr i64, ptr addrspace(1) %coded, i32 %item
  %coded.i = load i64, ptr addrspace(1) %at3, align 8
  %lshr1 = lshr i64 %coded.i, 28
  %trunc = trunc i64 %lshr1 to i32
  %xor1 = xor i32 %trunc, -1
  %empty1 = icmp eq i64 %coded.i, 0
  %and1 = and i32 %xor1, 1048575
  %select1 = select i1 %empty1, i32 -1, i32 %and1
  %at4 = getelementptr i32, ptr addrspace(1) %decoded, i32 %item
  store i32 %select1, ptr addrspace(1) %at4, align 4
  ret void
}

declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
