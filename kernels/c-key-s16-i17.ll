; vLLM's key of 16 score bits and 17 id bits: encode and decode
; RUN-LAUNCH: 1 32
; RUN-ARG: x = float 0xff800000, 0x7fffffff, 0x00000001, 0xd0dbc74d, 0xa30febcf, 0x4510bdf8, 0xef60e807,
; RUN-ARG: x = 0x043b27b6, 0x7fc00005, 0x3f800000, 0x7fc00000, 0xffffffff, 0xff7fffff, 0xbf800000, 0xffc00005,
; RUN-ARG: x = 0xd0327a78, 0x00000000, 0xff800001, 0x8b2b01e7, 0x7f800000, 0xbac0495f, 0x0a7d3da9, 0x7f800001,
; RUN-ARG: x = 0xffc00000, 0x7f7fffff, 0x80000001, 0x80000000, 0x9b4c7b71, 0xe9aa5979*4
; RUN-ARG: id = i32 0x00000000, 0x0001ffff, 0x0000f362, 0x00006d13, 0x0001e6c4, 0x00016075, 0x0000da26,
; RUN-ARG: id = 0x000053d7, 0x0001cd88, 0x00014739, 0x0000c0ea, 0x0001ffff, 0x0001b44c, 0x00012dfd, 0x0000a7ae,
; RUN-ARG: id = 0x0000215f, 0x00019b10, 0x000114c1, 0x00008e72, 0x00000823, 0x000181d4, 0x0000fb85, 0x00007536,
; RUN-ARG: id = 0x0001eee7, 0x00016898, 0x0000e249, 0x00005bfa, 0x0001d5ab, 0x00014f5c, 0xfffffffe, 0xffffffff,
; RUN-ARG: id = 0xfffffffe
; RUN-ARG: coded = i64 0x007fffff80000000, 0xffff000000000000, 0x8000864e80000000, 0x2f24c97600000000,
; RUN-ARG: coded = 0x5cf00c9d80000000, 0xc5104fc500000000, 0x109f92ec80000000, 0x843bd61400000000,
; RUN-ARG: coded = 0xffc0193b80000000, 0xbf805c6300000000, 0xffc09f8a80000000, 0x0000000000000000,
; RUN-ARG: coded = 0x008025d980000000, 0x407f690100000000, 0x003fac2880000000, 0x2fcdef5000000000,
; RUN-ARG: coded = 0x8000327780000000, 0x007f759f00000000, 0x74d4b8c680000000, 0xff80fbee00000000,
; RUN-ARG: coded = 0x453f3f1580000000, 0x8a7d823d00000000, 0xff80c56480000000, 0x003f088c00000000,
; RUN-ARG: coded = 0xff7f4bb380000000, 0x7fff8edb00000000, 0x7fffd20280000000, 0x64b3152a00000000,
; RUN-ARG: coded = 0x1655585180000000, 0x0000000000000000*3
; RUN-ARG: key = i64 0x0000000000000000*32
; RUN-ARG: decoded = i32 0x00000000*32
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @c_key_s16_i17(ptr addrspace(1) noalias %x, ptr addrspace(1) noalias %id, ptr addrspace(1) noalias %coded, ptr addrspace(1) noalias %key, ptr addrspace(1) noalias %decoded) #0 {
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
  %and = and i64 %zext1, 131071
  %shl = shl i64 %zext, 17
  %or = or i64 %shl, %and
  %shl1 = shl i64 %or, 31
  %empty = icmp slt i32 %id.i, 0
  %select = select i1 %empty, i64 0, i64 %shl1
  %at2 = getelementptr i64, ptr addrspace(1) %key, i32 %item
  store i64 %select, ptr addrspace(1) %at2, align 8
  %at3 = getelementptr i64, ptr addrspace(1) %coded, i32 %item
  %coded.i = load i64, ptr addrspace(1) %at3, align 8
  %lshr1 = lshr i64 %coded.i, 31
  %trunc = trunc i64 %lshr1 to i32
  %xor1 = xor i32 %trunc, -1
  %empty1 = icmp eq i64 %coded.i, 0
  %and1 = and i32 %xor1, 131071
  %select1 = select i1 %empty1, i32 -1, i32 %and1
  %at4 = getelementptr i32, ptr addrspace(1) %decoded, i32 %item
  store i32 %select1, ptr addrspace(1) %at4, align 4
  ret void
}

declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
