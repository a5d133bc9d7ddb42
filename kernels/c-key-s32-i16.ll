; vLLM's key of 32 score bits and 16 id bits: encode and decode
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
; RUN-ARG: coded = i64 0x007fffffffff0000, 0xffffffff00000000, 0x800000010c9d0000, 0x2f2438b292ec0000,
; RUN-ARG: coded = 0x5cf01430193b0000, 0xc510bdf89f8a0000, 0x109f17f825d90000, 0x843b27b6ac280000,
; RUN-ARG: coded = 0xffc0000532770000, 0xbf800000b8c60000, 0xffc000003f150000, 0x0000000000000000,
; RUN-ARG: coded = 0x008000004bb30000, 0x407fffffd2020000, 0x003ffffa58510000, 0x2fcd8587dea00000,
; RUN-ARG: coded = 0x8000000064ef0000, 0x007ffffeeb3e0000, 0x74d4fe18718d0000, 0xff800000f7dc0000,
; RUN-ARG: coded = 0x453fb6a07e2b0000, 0x8a7d3da9047a0000, 0xff8000018ac90000, 0x003fffff11180000,
; RUN-ARG: coded = 0xff7fffff97670000, 0x7ffffffe1db60000, 0x7fffffffa4050000, 0x64b3848e2a540000,
; RUN-ARG: coded = 0x1655a686b0a30000, 0x0000000000000000*3
; RUN-ARG: key = i64 0x0000000000000000*32
; RUN-ARG: decoded = i32 0x00000000*32
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @c_key_s32_i16(ptr addrspace(1) noalias %x, ptr addrspace(1) noalias %id, ptr addrspace(1) noalias %coded, ptr addrspace(1) noalias %key, ptr addrspace(1) noalias %decoded) #0 {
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
  %zext = zext i32 %twiddled to i64
  %xor = xor i32 %id.i, -1
  %zext1 = zext i32 %xor to i64
  %and = and i64 %zext1, 65535
  %shl = shl i64 %zext, 16
  %or = or i64 %shl, %and
  %shl1 = shl i64 %or, 16
  %empty = icmp slt i32 %id.i, 0
  %select = select i1 %empty, i64 0, i64 %shl1
  %at2 = getelementptr i64, ptr addrspace(1) %key, i32 %item
  store i64 %select, ptr addrspace(1) %at2, align 8
  %at3 = getelementptr i64, ptr addrspace(1) %coded, i32 %item
  %coded.i = load i64, ptr addrspace(1) %at3, align 8
  %lshr = lshr i64 %coded.i, 16
  %trunc = trunc i64 %lshr to i32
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
