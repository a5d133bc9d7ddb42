; PyTorch's signed ordinal of f32, largest first: encode, key and decode
; RUN-LAUNCH: 1 32
; RUN-ARG: x = float 0xff800000, 0x7fffffff, 0x00000001, 0xd0dbc74d, 0xa30febcf, 0x4510bdf8, 0xef60e807,
; RUN-ARG: x = 0x043b27b6, 0x7fc00005, 0x3f800000, 0x7fc00000, 0xffffffff, 0xff7fffff, 0xbf800000, 0xffc00005,
; RUN-ARG: x = 0xd0327a78, 0x00000000, 0xff800001, 0x8b2b01e7, 0x7f800000, 0xbac0495f, 0x0a7d3da9, 0x7f800001,
; RUN-ARG: x = 0xffc00000, 0x7f7fffff, 0x80000001, 0x80000000, 0x9b4c7b71, 0xe9aa5979*4
; RUN-ARG: coded = i64 0x7ffffffffffffffe, 0x7ffffffffffffff7, 0x7ffffffffffffff5, 0x7ffffffffffffff4,
; RUN-ARG: coded = 0x7ffffffffffffff1, 0x7fffffffffffffee, 0x7fffffffffffffe9, 0x7fffffffffffffe8,
; RUN-ARG: coded = 0x7f800000ffffffec, 0x7f7fffffffffffe7, 0x4510bdf8fffffffa, 0x3f800000fffffff6,
; RUN-ARG: coded = 0x0a7d3da9ffffffea, 0x043b27b6fffffff8, 0x00000001fffffffd, 0x00000000ffffffef,
; RUN-ARG: coded = 0xffffffffffffffe5, 0xfffffffeffffffe6, 0xf4d4fe18ffffffed, 0xe4b3848effffffe4,
; RUN-ARG: coded = 0xdcf01430fffffffb, 0xc53fb6a0ffffffeb, 0xc07ffffffffffff2, 0xafcd8587fffffff0,
; RUN-ARG: coded = 0xaf2438b2fffffffc, 0x9655a686ffffffe3, 0x9655a686ffffffe2, 0x9655a686ffffffe1,
; RUN-ARG: coded = 0x9655a686ffffffe0, 0x909f17f8fffffff9, 0x80800000fffffff3, 0x807fffffffffffff
; RUN-ARG: ordinal = i32 0x00000000*32
; RUN-ARG: key = i64 0x0000000000000000*32
; RUN-ARG: value = float 0x00000000*32
; RUN-ARG: index = i64 0x0000000000000000*32
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @a_ordinal_f32_largest(ptr addrspace(1) noalias %x, ptr addrspace(1) noalias %coded, ptr addrspace(1) noalias %ordinal, ptr addrspace(1) noalias %key, ptr addrspace(1) noalias %value, ptr addrspace(1) noalias %index) #0 {
entry:
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %first = mul i32 %group, 256
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %item = add i32 %first, %lane
  %at = getelementptr float, ptr addrspace(1) %x, i32 %item
  %x.i = load float, ptr addrspace(1) %at, align 4
  %bits = bitcast float %x.i to i32
  %magnitude = and i32 %bits, 2147483647
  %is.nan = icmp ugt i32 %magnitude, 2139095040
  %collapsed = select i1 %is.nan, i32 2147483647, i32 %bits
  %negative = icmp slt i32 %collapsed, 0
  %xor = xor i32 %collapsed, 2147483647
  %flipped = select i1 %negative, i32 %xor, i32 %collapsed
  %at1 = getelementptr i32, ptr addrspace(1) %ordinal, i32 %item
  store i32 %flipped, ptr addrspace(1) %at1, align 4
  %not.index = xor i32 %item, -1
  %zext = zext i32 %flipped to i64
  %shl = shl i64 %zext, 32
  %zext1 = zext i32 %not.index to i64
  %packed = or i64 %shl, %zext1
  %at2 = getelementptr i64, ptr addrspace(1) %key, i32 %item
  store i64 %packed, ptr addrspace(1) %at2, align 8
  %at3 = getelementptr i64, ptr addrspace(1) %coded, i32 %item
  %coded.i = load i64, ptr addrspace(1) %at3, align 8
  %trunc = trunc i64 %coded.i to i32
  %position = xor i32 %trunc, -1
  %lshr = lshr i64 %coded.i, 32
  %trunc1 = trunc i64 %lshr to i32
  %negative1 = icmp slt i32 %trunc1, 0
  %xor1 = xor i32 %trunc1, 2147483647
  %flipped1 = select i1 %negative1, i32 %xor1, i32 %trunc1
  %number = bitcast i32 %flipped1 to float
  %bits1 = bitcast float %number to i32
  %is.sentinel = icmp eq i32 %bits1, 2147483647
  br i1 %is.sentinel, label %reload.then, label %reload.end

reload.then:
  %at4 = getelementptr float, ptr addrspace(1) %x, i32 %position
  %fetched = load float, ptr addrspace(1) %at4
  br label %reload.end

reload.end:
  %restored = phi float [ %number, %entry ], [ %fetched, %reload.then ]
  %at5 = getelementptr float, ptr addrspace(1) %value, i32 %item
  store float %restored, ptr addrspace(1) %at5, align 4
  %zext2 = zext i32 %position to i64
  %at6 = getelementptr i64, ptr addrspace(1) %index, i32 %item
  store i64 %zext2, ptr addrspace(1) %at6, align 8
  ret void
}

declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
