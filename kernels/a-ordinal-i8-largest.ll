; PyTorch's signed ordinal of i8, largest first: encode, key and decode
; RUN-LAUNCH: 1 32
; RUN-ARG: x = i8 0xfe, 0xd0, 0x01, 0xdc, 0x9b, 0xba, 0x2c, 0xef, 0x0a, 0x02, 0xa3, 0xe9, 0xc0, 0x82, 0x04,
; RUN-ARG: x = 0xd0, 0x00, 0xff, 0xba, 0x7e, 0x08, 0x8b, 0x7f, 0x45, 0x40, 0x81, 0x80, 0xdb, 0x00*4
; RUN-ARG: coded = i64 0x7f000000ffffffe9, 0x7e000000ffffffec, 0x45000000ffffffe8, 0x40000000ffffffe7,
; RUN-ARG: coded = 0x2c000000fffffff9, 0x0a000000fffffff7, 0x08000000ffffffeb, 0x04000000fffffff1,
; RUN-ARG: coded = 0x02000000fffffff6, 0x01000000fffffffd, 0x00000000ffffffef, 0x00000000ffffffe3,
; RUN-ARG: coded = 0x00000000ffffffe2, 0x00000000ffffffe1, 0x00000000ffffffe0, 0xff000000ffffffee,
; RUN-ARG: coded = 0xfe000000ffffffff, 0xef000000fffffff8, 0xe9000000fffffff4, 0xdc000000fffffffc,
; RUN-ARG: coded = 0xdb000000ffffffe4, 0xd0000000fffffffe, 0xd0000000fffffff0, 0xc0000000fffffff3,
; RUN-ARG: coded = 0xba000000fffffffa, 0xba000000ffffffed, 0xa3000000fffffff5, 0x9b000000fffffffb,
; RUN-ARG: coded = 0x8b000000ffffffea, 0x82000000fffffff2, 0x81000000ffffffe6, 0x80000000ffffffe5
; RUN-ARG: ordinal = i32 0x00000000*32
; RUN-ARG: key = i64 0x0000000000000000*32
; RUN-ARG: value = i8 0x00*32
; RUN-ARG: index = i64 0x0000000000000000*32
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @a_ordinal_i8_largest(ptr addrspace(1) noalias %x, ptr addrspace(1) noalias %coded, ptr addrspace(1) noalias %ordinal, ptr addrspace(1) noalias %key, ptr addrspace(1) noalias %value, ptr addrspace(1) noalias %index) #0 {
entry:
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %first = mul i32 %group, 256
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %item = add i32 %first, %lane
  %at = getelementptr i8, ptr addrspace(1) %x, i32 %item
  %x.i = load i8, ptr addrspace(1) %at, align 1
  %zext = zext i8 %x.i to i32
  %shl = shl i32 %zext, 24
  %at1 = getelementptr i32, ptr addrspace(1) %ordinal, i32 %item
  store i32 %shl, ptr addrspace(1) %at1, align 4
  %not.index = xor i32 %item, -1
  %zext1 = zext i32 %shl to i64
  %shl1 = shl i64 %zext1, 32
  %zext2 = zext i32 %not.index to i64
  %packed = or i64 %shl1, %zext2
  %at2 = getelementptr i64, ptr addrspace(1) %key, i32 %item
  store i64 %packed, ptr addrspace(1) %at2, align 8
  %at3 = getelementptr i64, ptr addrspace(1) %coded, i32 %item
  %coded.i = load i64, ptr addrspace(1) %at3, align 8
  %trunc = trunc i64 %coded.i to i32
  %position = xor i32 %trunc, -1
  %lshr = lshr i64 %coded.i, 32
  %trunc1 = trunc i64 %lshr to i32
  %lshr1 = lshr i32 %trunc1, 24
  %trunc2 = trunc i32 %lshr1 to i8
  %at4 = getelementptr i8, ptr addrspace(1) %value, i32 %item
  store i8 %trunc2, ptr addrspace(1) %at4, align 1
  %zext3 = zext i32 %position to i64
  %at5 = getelementptr i64, ptr addrspace(1) %index, i32 %item
  store i64 %zext3, ptr addrspace(1) %at5, align 8
  ret void
}

declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
