; PyTorch's signed ordinal of f32, largest first: encode, key and decode, 4 elements a load
; RUN-LAUNCH: 1 8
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

define amdgpu_kernel void @a_ordinal_f32_largest_vector(ptr addrspace(1) noalias %x, ptr addrspace(1) noalias %coded, ptr addrspace(1) noalias %ordinal, ptr addrspace(1) noalias %key, ptr addrspace(1) noalias %value, ptr addrspace(1) noalias %index) #0 {
entry:
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %first = mul i32 %group, 256
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %item = add i32 %first, %lane
  %at = getelementptr <4 x float>, ptr addrspace(1) %x, i32 %item
  %x.i = load <4 x float>, ptr addrspace(1) %at, align 16
  %bits = bitcast <4 x float> %x.i to <4 x i32>
  %magnitude = and <4 x i32> %bits, <i32 2147483647, i32 2147483647, i32 2147483647, i32 2147483647>
  %is.nan = icmp ugt <4 x i32> %magnitude, <i32 2139095040, i32 2139095040, i32 2139095040, i32 2139095040>
  %collapsed = select <4 x i1> %is.nan, <4 x i32> <i32 2147483647, i32 2147483647, i32 2147483647, i32 2147483647>, <4 x i32> %bits
  %negative = icmp slt <4 x i32> %collapsed, zeroinitializer
  %xor = xor <4 x i32> %collapsed, <i32 2147483647, i32 2147483647, i32 2147483647, i32 2147483647>
  %flipped = select <4 x i1> %negative, <4 x i32> %xor, <4 x i32> %collapsed
  %at1 = getelementptr <4 x i32>, ptr addrspace(1) %ordinal, i32 %item
  store <4 x i32> %flipped, ptr addrspace(1) %at1, align 16
  %mul = mul i32 %item, 4
  %start = insertelement <4 x i32> poison, i32 %mul, i32 0
  %starts = shufflevector <4 x i32> %start, <4 x i32> poison, <4 x i32> zeroinitializer
  %positions = add <4 x i32> %starts, <i32 0, i32 1, i32 2, i32 3>
  %not.index = xor <4 x i32> %positions, <i32 -1, i32 -1, i32 -1, i32 -1>
  %zext = zext <4 x i32> %flipped to <4 x i64>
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
  %negative1 = icmp slt <4 x i32> %trunc1, zeroinitializer
  %xor1 = xor <4 x i32> %trunc1, <i32 2147483647, i32 2147483647, i32 2147483647, i32 2147483647>
  %flipped1 = select <4 x i1> %negative1, <4 x i32> %xor1, <4 x i32> %trunc1
  %number = bitcast <4 x i32> %flipped1 to <4 x float>
  %bits1 = bitcast <4 x float> %number to <4 x i32>
  %is.sentinel = icmp eq <4 x i32> %bits1, <i32 2147483647, i32 2147483647, i32 2147483647, i32 2147483647>
  %from = extractelement <4 x i32> %position, i32 0
  %at4 = getelementptr float, ptr addrspace(1) %x, i32 %from
  %one = load float, ptr addrspace(1) %at4
  %fetched = insertelement <4 x float> poison, float %one, i32 0
  %from1 = extractelement <4 x i32> %position, i32 1
  %at5 = getelementptr float, ptr addrspace(1) %x, i32 %from1
  %one1 = load float, ptr addrspace(1) %at5
  %fetched1 = insertelement <4 x float> %fetched, float %one1, i32 1
  %from2 = extractelement <4 x i32> %position, i32 2
  %at6 = getelementptr float, ptr addrspace(1) %x, i32 %from2
  %one2 = load float, ptr addrspace(1) %at6
  %fetched2 = insertelement <4 x float> %fetched1, float %one2, i32 2
  %from3 = extractelement <4 x i32> %position, i32 3
  %at7 = getelementptr float, ptr addrspace(1) %x, i32 %from3
  %one3 = load float, ptr addrspace(1) %at7
  %fetched3 = insertelement <4 x float> %fetched2, float %one3, i32 3
  %select = select <4 x i1> %is.sentinel, <4 x float> %fetched3, <4 x float> %number
  %at8 = getelementptr <4 x float>, ptr addrspace(1) %value, i32 %item
  store <4 x float> %select, ptr addrspace(1) %at8, align 16
  %zext2 = zext <4 x i32> %position to <4 x i64>
  %at9 = getelementptr <4 x i64>, ptr addrspace(1) %index, i32 %item
  store <4 x i64> %zext2, ptr addrspace(1) %at9, align 16
  ret void
}

declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.workitem.id.x()

attributes #0 = { "target-cpu"="gfx950" }
