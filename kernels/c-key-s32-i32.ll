; vLLM's key of 32 score bits and 32 id bits: encode and decode
; RUN-LAUNCH: 1 32
; RUN-ARG: x = float 0xff800000, 0x7fffffff, 0x00000001, 0xd0dbc74d, 0xa30febcf, 0x4510bdf8, 0xef60e807,
; RUN-ARG: x = 0x043b27b6, 0x7fc00005, 0x3f800000, 0x7fc00000, 0xffffffff, 0xff7fffff, 0xbf800000, 0xffc00005,
; RUN-ARG: x = 0xd0327a78, 0x00000000, 0xff800001, 0x8b2b01e7, 0x7f800000, 0xbac0495f, 0x0a7d3da9, 0x7f800001,
; RUN-ARG: x = 0xffc00000, 0x7f7fffff, 0x80000001, 0x80000000, 0x9b4c7b71, 0xe9aa5979*4
; RUN-ARG: id = i32 0x00000000, 0x7fffffff, 0x3c6ef362, 0x5aa66d13, 0x78dde6c4, 0x17156075, 0x354cda26,
; RUN-ARG: id = 0x538453d7, 0x71bbcd88, 0x0ff34739, 0x2e2ac0ea, 0x7fffffff, 0x6a99b44c, 0x08d12dfd, 0x2708a7ae,
; RUN-ARG: id = 0x4540215f, 0x63779b10, 0x01af14c1, 0x1fe68e72, 0x3e1e0823, 0x5c5581d4, 0x7a8cfb85, 0x18c47536,
; RUN-ARG: id = 0x36fbeee7, 0x55336898, 0x736ae249, 0x11a25bfa, 0x2fd9d5ab, 0x4e114f5c, 0xfffffffe, 0xffffffff,
; RUN-ARG: id = 0xfffffffe
; RUN-ARG: coded = i64 0x007fffffffffffff, 0xffffffff80000000, 0x80000001c3910c9d, 0x2f2438b2a55992ec,
; RUN-ARG: coded = 0x5cf014308722193b, 0xc510bdf8e8ea9f8a, 0x109f17f8cab325d9, 0x843b27b6ac7bac28,
; RUN-ARG: coded = 0xffc000058e443277, 0xbf800000f00cb8c6, 0xffc00000d1d53f15, 0x0000000080000000,
; RUN-ARG: coded = 0x0080000095664bb3, 0x407ffffff72ed202, 0x003ffffad8f75851, 0x2fcd8587babfdea0,
; RUN-ARG: coded = 0x800000009c8864ef, 0x007ffffefe50eb3e, 0x74d4fe18e019718d, 0xff800000c1e1f7dc,
; RUN-ARG: coded = 0x453fb6a0a3aa7e2b, 0x8a7d3da98573047a, 0xff800001e73b8ac9, 0x003fffffc9041118,
; RUN-ARG: coded = 0xff7fffffaacc9767, 0x7ffffffe8c951db6, 0x7fffffffee5da405, 0x64b3848ed0262a54,
; RUN-ARG: coded = 0x1655a686b1eeb0a3, 0x0000000000000000*3
; RUN-ARG: key = i64 0x0000000000000000*32
; RUN-ARG: decoded = i32 0x00000000*32
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @c_key_s32_i32(ptr addrspace(1) noalias %x, ptr addrspace(1) noalias %id, ptr addrspace(1) noalias %coded, ptr addrspace(1) noalias %key, ptr addrspace(1) noalias %decoded) #0 {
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
  %and = and i64 %zext1, 4294967295
  %shl = shl i64 %zext, 32
  %or = or i64 %shl, %and
  %empty = icmp slt i32 %id.i, 0
  %select = select i1 %empty, i64 0, i64 %or
  %at2 = getelementptr i64, ptr addrspace(1) %key, i32 %item
  store i64 %select, ptr addrspace(1) %at2, align 8
  %at3 = getelementptr i64, ptr addrspace(1) %coded, i32 %item
  %coded.i = load i64, ptr addrspace(1) %at3, align 8
  %trunc = trunc i64 %coded.i to i32
  %xor1 = xor i32 %trunc, -1
  %at4 = getelementptr i32, ptr addrspace(1) %decoded, i32 %item
  store i32 %xor1, ptr addrspace(1) %at4, align 4
  ret void
}

declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
