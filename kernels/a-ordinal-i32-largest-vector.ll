; PyTorch's signed ordinal of i32, largest first: encode, key and decode, 4 elements a load
; RUN-LAUNCH: 1 8
; RUN-ARG: x = i32 0xfffffffe, 0xd0327a78, 0x00000001, 0xdcf94b3a, 0x9b4c7b71, 0xbac0495f, 0x2cf7c449,
; RUN-ARG: x = 0xef60e807, 0x0a7d3da9, 0x00000002, 0xa30febcf, 0xe9aa5979, 0xc0000000, 0x80000002, 0x043b27b6,
; RUN-ARG: x = 0xd0dbc74d, 0x00000000, 0xffffffff, 0xbacab307, 0x7ffffffe, 0x08991073, 0x8b2b01e7, 0x7fffffff,
; RUN-ARG: x = 0x4510bdf8, 0x40000000, 0x80000001, 0x80000000, 0xdb7ed8bf, 0x00b37868*4
; RUN-ARG: coded = i64 0x7fffffffffffffe9, 0x7ffffffeffffffec, 0x4510bdf8ffffffe8, 0x40000000ffffffe7,
; RUN-ARG: coded = 0x2cf7c449fffffff9, 0x0a7d3da9fffffff7, 0x08991073ffffffeb, 0x043b27b6fffffff1,
; RUN-ARG: coded = 0x00b37868ffffffe3, 0x00b37868ffffffe2, 0x00b37868ffffffe1, 0x00b37868ffffffe0,
; RUN-ARG: coded = 0x00000002fffffff6, 0x00000001fffffffd, 0x00000000ffffffef, 0xffffffffffffffee,
; RUN-ARG: coded = 0xfffffffeffffffff, 0xef60e807fffffff8, 0xe9aa5979fffffff4, 0xdcf94b3afffffffc,
; RUN-ARG: coded = 0xdb7ed8bfffffffe4, 0xd0dbc74dfffffff0, 0xd0327a78fffffffe, 0xc0000000fffffff3,
; RUN-ARG: coded = 0xbacab307ffffffed, 0xbac0495ffffffffa, 0xa30febcffffffff5, 0x9b4c7b71fffffffb,
; RUN-ARG: coded = 0x8b2b01e7ffffffea, 0x80000002fffffff2, 0x80000001ffffffe6, 0x80000000ffffffe5
; RUN-ARG: ordinal = i32 0x00000000*32
; RUN-ARG: key = i64 0x0000000000000000*32
; RUN-ARG: value = i32 0x00000000*32
; RUN-ARG: index = i64 0x0000000000000000*32
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @a_ordinal_i32_largest_vector(ptr addrspace(1) noalias %x, ptr addrspace(1) noalias %coded, ptr addrspace(1) noalias %ordinal, ptr addrspace(1) noalias %key, ptr addrspace(1) noalias %value, ptr addrspace(1) noalias %index) #0 {
entry:
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %first = mul i32 %group, 256
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %item = add i32 %first, %lane
  %at = getelementptr <4 x i32>, ptr addrspace(1) %x, i32 %item
  %x.i = load <4 x i32>, ptr addrspace(1) %at, align 16
  %at1 = getelementptr <4 x i32>, ptr addrspace(1) %ordinal, i32 %item
  store <4 x i32> %x.i, ptr addrspace(1) %at1, align 16
  %mul = mul i32 %item, 4
  %start = insertelement <4 x i32> poison, i32 %mul, i32 0
  %starts = shufflevector <4 x i32> %start, <4 x i32> poison, <4 x i32> zeroinitializer
  %positions = add <4 x i32> %starts, <i32 0, i32 1, i32 2, i32 3>
  %not.index = xor <4 x i32> %positions, <i32 -1, i32 -1, i32 -1, i32 -1>
  %zext = zext <4 x i32> %x.i to <4 x i64>
  %shl = shl <4 x i64> %zext, <i64 32, i64 32, i64 32, i64 32>
  %zext1 = zext <4 x i32> %not.index to <4 x i64>
  %packed = or <4 x i64> %shl, %zext1
  %at2 = getelementptr <4 x i64>, ptr addrspace(1) %key, i32 %item
  store <4 x i64> %packed, ptr addrspace(1) %at2, align 16
  %at3 = getelementptr <4 x i64>, ptr addrspace(1) %coded, i32 %item
  %coded.i = load <4 x i64>, ptr addrspace(1) %at3, align 16
  %trunc = trunc <4 x i64> %coded.i to <4 x i32>
  %position = xor <4 x i32> %trunc, <i32 -1, i32 -1, i32 -1, i32 -1>
  %lshr = lshr <4 x i64> %coded.i, <i64 32, i64 32, i64 32, i64 32>
  %trunc1 = trunc <4 x i64> %lshr to <4 x i32>
  %at4 = getelementptr <4 x i32>, ptr addrspace(1) %value, i32 %item
  store <4 x i32> %trunc1, ptr addrspace(1) %at4, align 16
  %zext2 = zext <4 x i32> %position to <4 x i64>
  %at5 = getelementptr <4 x i64>, ptr addrspace(1) %index, i32 %item
  store <4 x i64> %zext2, ptr addrspace(1) %at5, align 16
  ret void
}

declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
