; vLLM's key of 16 score bits and 16 id bits: encode and decode
; RUN-LAUNCH: 1 32
; RUN-ARG: x = float 0xff800000, 0x7fffffff, 0x00000001, 0xd0dbc74d, 0xa30febcf, 0x4510bdf8, 0xef60e807,
; RUN-ARG: x = 0x043b27b6, 0x7fc00005, 0x3f800000, 0x7fc00000, 0xffffffff, 0xff7fffff, 0xbf800000, 0xffc00005,
; RUN-ARG: x = 0xd0327a78, 0x00000000, 0xff800001, 0x8b2b01e7, 0x7f800000, 0xbac0495f, 0x0a7d3da9, 0x7f800001,
; RUN-ARG: x = 0xffc00000, 0x7f7fffff, 0x80000001, 0x80000000, 0x9b4c7b71, 0xe9aa5979*4
; RUN-ARG: id = i32 0x00000000, 0x0000ffff, 0x0000f362, 0x00006d13, 0x0000e6c4, 0x00006075, 0x0000da26,
; RUN-ARG: id = 0x000053d7, 0x0000cd88, 0x00004739, 0x0000c0ea, 0x0000ffff, 0x0000b44c, 0x00002dfd, 0x0000a7ae,
; RUN-ARG: id = 0x0000215f, 0x00009b10, 0x000014c1, 0x00008e72, 0x00000823, 0x000081d4, 0x0000fb85, 0x00007536,
; RUN-ARG: id = 0x0000eee7, 0x00006898, 0x0000e249, 0x00005bfa, 0x0000d5ab, 0x00004f5c, 0xfffffffe, 0xffffffff,
; RUN-ARG: id = 0xfffffffe
; RUN-ARG: coded = i64 0x007fffff00000000, 0xffff000000000000, 0x80000c9d00000000, 0x2f2492ec00000000,
; RUN-ARG: coded = 0x5cf0193b00000000, 0xc5109f8a00000000, 0x109f25d900000000, 0x843bac2800000000,
; RUN-ARG: coded = 0xffc0327700000000, 0xbf80b8c600000000, 0xffc03f1500000000, 0x0000000000000000,
; RUN-ARG: coded = 0x00804bb300000000, 0x407fd20200000000, 0x003f585100000000, 0x2fcddea000000000,
; RUN-ARG: coded = 0x800064ef00000000, 0x007feb3e00000000, 0x74d4718d00000000, 0xff80f7dc00000000,
; RUN-ARG: coded = 0x453f7e2b00000000, 0x8a7d047a00000000, 0xff808ac900000000, 0x003f111800000000,
; RUN-ARG: coded = 0xff7f976700000000, 0x7fff1db600000000, 0x7fffa40500000000, 0x64b32a5400000000,
; RUN-ARG: coded = 0x1655b0a300000000, 0x0000000000000000*3
; RUN-ARG: key = i64 0x0000000000000000*32
; RUN-ARG: decoded = i32 0x00000000*32
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @c_key_s16_i16(ptr addrspace(1) noalias %x, ptr addrspace(1) noalias %id, ptr addrspace(1) noalias %coded, ptr addrspace(1) noalias %key, ptr addrspace(1) noalias %decoded) #0 {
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
  %and = and i64 %zext1, 65535
  %shl = shl i64 %zext, 16
  %or = or i64 %shl, %and
  %shl1 = shl i64 %or, 32
  %empty = icmp slt i32 %id.i, 0
  %select = select i1 %empty, i64 0, i64 %shl1
  %at2 = getelementptr i64, ptr addrspace(1) %key, i32 %item
  store i64 %select, ptr addrspace(1) %at2, align 8
  %at3 = getelementptr i64, ptr addrspace(1) %coded, i32 %item
  %coded.i = load i64, ptr addrspace(1) %at3, align 8
  %lshr1 = lshr i64 %coded.i, 32
  %trunc = trunc i64 %lshr1 to i32
  %xor1 = xor i32 %trunc, -1
  %empty1 = icmp eq i64 %coded.i, 0
  %and1 = and i32 %xor1, 65535
  %select1 = select i1 %empty1, i32 -1, i32 %and1
  %at4 = getelementptr i32, ptr addrspace(1) %decoded, i32 %item
  store i32 %select1, ptr addrspace(1) %at4, align 4
  ret void
}

declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
