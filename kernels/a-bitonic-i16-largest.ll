; PyTorch's bitonic top-k: the 8 largest i16 of each row, in order
; RUN-LAUNCH: 3 64
; RUN-ARG: x = i16 0xfffc, 0xfffe, 0xffc7, 0xd9a3, 0x9183, 0xff87, 0xfffe, 0xb3e1, 0xc02d, 0xf13d, 0xc02d,
; RUN-ARG: x = 0xffa3, 0xb3e1, 0x8001, 0xa711, 0xffc7, 0xebde, 0xc139, 0xf9a1, 0xfeb2, 0xfffe, 0xfe77, 0xfffa,
; RUN-ARG: x = 0xfffe*2, 0xf9a1, 0xfffc, 0xffd4, 0xf33b, 0xffd4, 0xffff, 0xea7f, 0xff93, 0xfffe, 0xfd14,
; RUN-ARG: x = 0xffec, 0xcc37, 0xebde, 0xf8c0, 0xffff, 0xfec2, 0xb3e1, 0xd46e, 0xffff, 0xdd62, 0x8001, 0xfec2,
; RUN-ARG: x = 0xf9a1, 0xff93, 0xebde, 0xffd2, 0xfffb, 0xc02d, 0xfffb, 0xff67, 0xd29c, 0xb3e1, 0xfffe, 0xfff8,
; RUN-ARG: x = 0xb3e1, 0xfffe, 0xffba, 0xffc7, 0xfc00, 0xfffe, 0xfe77, 0x9183, 0xfffe, 0xfd14, 0x9183, 0xffd4,
; RUN-ARG: x = 0x0b06, 0xdd62, 0xfc01, 0xffff, 0xf377, 0x8001, 0xfffe, 0xfc00, 0xfffa, 0x9c6f, 0xfff1, 0xe8f3,
; RUN-ARG: x = 0xfd14, 0xd9a3, 0xa711, 0xffea, 0xffec, 0xffff, 0xf074, 0xffe0, 0xc7e7, 0xf074, 0xfff8, 0xffc7,
; RUN-ARG: x = 0xfffe, 0xffec, 0xc139, 0xffd4, 0xfffe, 0xdd62, 0xfff8, 0xffff, 0xfffa, 0xfffe, 0xffec, 0xfff8,
; RUN-ARG: x = 0xfffa*2, 0xfffc, 0xfffa, 0xfc01, 0xffec, 0xffe0, 0xff8a, 0xb3e1, 0xffff, 0x8001, 0xffff,
; RUN-ARG: x = 0xd46e, 0xfc01, 0xff87, 0xf074, 0xa711, 0xfffa, 0xff93, 0xffea, 0xd1d3, 0xfffc, 0xc7e7, 0xfffc,
; RUN-ARG: x = 0xffc7, 0xffe0, 0x8000, 0xff8a, 0xfffc, 0xf868, 0xffff, 0xf377, 0xfc01, 0x7c01, 0xfffe, 0x8000,
; RUN-ARG: x = 0xfc01, 0x7f81, 0x0000, 0xfffe, 0x7f81, 0x7ffe, 0x7fff, 0xffff, 0x0000, 0x8000, 0x8001, 0x7fff,
; RUN-ARG: x = 0x0001, 0x7c01, 0x8001, 0x7ffe, 0x0001, 0xff81*2, 0xffff, 0x8001, 0x8000, 0x8001, 0x8000*2
; RUN-ARG: bounds = i32 0x00000000, 0x0000008b, 0x000000a3, 0x000000a8
; RUN-ARG: values = i16 0x5a5a*24
; RUN-ARG: indices = i64 0x5a5a5a5a5a5a5a5a*24
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @bitonic_topk(ptr addrspace(1) noalias %x, ptr addrspace(1) noalias %bounds, ptr addrspace(1) noalias %values, ptr addrspace(1) noalias %indices) #0 {
entry:
  %row = call i32 @llvm.amdgcn.workgroup.id.x()
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %bounds, i32 %row
  %start = load i32, ptr addrspace(1) %at
  %add = add i32 %row, 1
  %at1 = getelementptr i32, ptr addrspace(1) %bounds, i32 %add
  %end = load i32, ptr addrspace(1) %at1
  %length = sub i32 %end, %start
  %x.row = getelementptr i16, ptr addrspace(1) %x, i32 %start
  %mul = mul i32 %row, 8
  %values.row = getelementptr i16, ptr addrspace(1) %values, i32 %mul
  %mul1 = mul i32 %row, 8
  %indices.row = getelementptr i64, ptr addrspace(1) %indices, i32 %mul1
  br label %tile.head

tile.head:
  %best = phi i64 [ -9223372036854775808, %entry ], [ %max38, %tile.body ]
  %best1 = phi i64 [ -9223372036854775808, %entry ], [ %min30, %tile.body ]
  %best2 = phi i64 [ -9223372036854775808, %entry ], [ %max39, %tile.body ]
  %best3 = phi i64 [ -9223372036854775808, %entry ], [ %min31, %tile.body ]
  %best4 = phi i64 [ -9223372036854775808, %entry ], [ %max42, %tile.body ]
  %best5 = phi i64 [ -9223372036854775808, %entry ], [ %min34, %tile.body ]
  %best6 = phi i64 [ -9223372036854775808, %entry ], [ %max43, %tile.body ]
  %best7 = phi i64 [ -9223372036854775808, %entry ], [ %min35, %tile.body ]
  %tile = phi i32 [ 0, %entry ], [ %tile.next, %tile.body ]
  %more = icmp slt i32 %tile, %length
  br i1 %more, label %tile.body, label %tile.end

tile.body:
  %first = add i32 %tile, %lane
  %inside = icmp ult i32 %first, %length
  %clamped = select i1 %inside, i32 %first, i32 0
  %at2 = getelementptr i16, ptr addrspace(1) %x.row, i32 %clamped
  %element = load i16, ptr addrspace(1) %at2
  %zext = zext i16 %element to i32
  %shl = shl i32 %zext, 16
  %not.index = xor i32 %first, -1
  %zext1 = zext i32 %shl to i64
  %shl1 = shl i64 %zext1, 32
  %zext2 = zext i32 %not.index to i64
  %packed = or i64 %shl1, %zext2
  %key = select i1 %inside, i64 %packed, i64 -9223372036854775808
  %index = add i32 %first, 64
  %inside1 = icmp ult i32 %index, %length
  %clamped1 = select i1 %inside1, i32 %index, i32 0
  %at3 = getelementptr i16, ptr addrspace(1) %x.row, i32 %clamped1
  %element1 = load i16, ptr addrspace(1) %at3
  %zext3 = zext i16 %element1 to i32
  %shl2 = shl i32 %zext3, 16
  %not.index1 = xor i32 %index, -1
  %zext4 = zext i32 %shl2 to i64
  %shl3 = shl i64 %zext4, 32
  %zext5 = zext i32 %not.index1 to i64
  %packed1 = or i64 %shl3, %zext5
  %key1 = select i1 %inside1, i64 %packed1, i64 -9223372036854775808
  %index1 = add i32 %first, 128
  %inside2 = icmp ult i32 %index1, %length
  %clamped2 = select i1 %inside2, i32 %index1, i32 0
  %at4 = getelementptr i16, ptr addrspace(1) %x.row, i32 %clamped2
  %element2 = load i16, ptr addrspace(1) %at4
  %zext6 = zext i16 %element2 to i32
  %shl4 = shl i32 %zext6, 16
  %not.index2 = xor i32 %index1, -1
  %zext7 = zext i32 %shl4 to i64
  %shl5 = shl i64 %zext7, 32
  %zext8 = zext i32 %not.index2 to i64
  %packed2 = or i64 %shl5, %zext8
  %key2 = select i1 %inside2, i64 %packed2, i64 -9223372036854775808
  %index2 = add i32 %first, 192
  %inside3 = icmp ult i32 %index2, %length
  %clamped3 = select i1 %inside3, i32 %index2, i32 0
  %at5 = getelementptr i16, ptr addrspace(1) %x.row, i32 %clamped3
  %element3 = load i16, ptr addrspace(1) %at5
  %zext9 = zext i16 %element3 to i32
  %shl6 = shl i32 %zext9, 16
  %not.index3 = xor i32 %index2, -1
  %zext10 = zext i32 %shl6 to i64
  %shl7 = shl i64 %zext10, 32
  %zext11 = zext i32 %not.index3 to i64
  %packed3 = or i64 %shl7, %zext11
  %key3 = select i1 %inside3, i64 %packed3, i64 -9223372036854775808
  %index3 = add i32 %first, 256
  %inside4 = icmp ult i32 %index3, %length
  %clamped4 = select i1 %inside4, i32 %index3, i32 0
  %at6 = getelementptr i16, ptr addrspace(1) %x.row, i32 %clamped4
  %element4 = load i16, ptr addrspace(1) %at6
  %zext12 = zext i16 %element4 to i32
  %shl8 = shl i32 %zext12, 16
  %not.index4 = xor i32 %index3, -1
  %zext13 = zext i32 %shl8 to i64
  %shl9 = shl i64 %zext13, 32
  %zext14 = zext i32 %not.index4 to i64
  %packed4 = or i64 %shl9, %zext14
  %key4 = select i1 %inside4, i64 %packed4, i64 -9223372036854775808
  %index4 = add i32 %first, 320
  %inside5 = icmp ult i32 %index4, %length
  %clamped5 = select i1 %inside5, i32 %index4, i32 0
  %at7 = getelementptr i16, ptr addrspace(1) %x.row, i32 %clamped5
  %element5 = load i16, ptr addrspace(1) %at7
  %zext15 = zext i16 %element5 to i32
  %shl10 = shl i32 %zext15, 16
  %not.index5 = xor i32 %index4, -1
  %zext16 = zext i32 %shl10 to i64
  %shl11 = shl i64 %zext16, 32
  %zext17 = zext i32 %not.index5 to i64
  %packed5 = or i64 %shl11, %zext17
  %key5 = select i1 %inside5, i64 %packed5, i64 -9223372036854775808
  %index5 = add i32 %first, 384
  %inside6 = icmp ult i32 %index5, %length
  %clamped6 = select i1 %inside6, i32 %index5, i32 0
  %at8 = getelementptr i16, ptr addrspace(1) %x.row, i32 %clamped6
  %element6 = load i16, ptr addrspace(1) %at8
  %zext18 = zext i16 %element6 to i32
  %shl12 = shl i32 %zext18, 16
  %not.index6 = xor i32 %index5, -1
  %zext19 = zext i32 %shl12 to i64
  %shl13 = shl i64 %zext19, 32
  %zext20 = zext i32 %not.index6 to i64
  %packed6 = or i64 %shl13, %zext20
  %key6 = select i1 %inside6, i64 %packed6, i64 -9223372036854775808
  %index6 = add i32 %first, 448
  %inside7 = icmp ult i32 %index6, %length
  %clamped7 = select i1 %inside7, i32 %index6, i32 0
  %at9 = getelementptr i16, ptr addrspace(1) %x.row, i32 %clamped7
  %element7 = load i16, ptr addrspace(1) %at9
  %zext21 = zext i16 %element7 to i32
  %shl14 = shl i32 %zext21, 16
  %not.index7 = xor i32 %index6, -1
  %zext22 = zext i32 %shl14 to i64
  %shl15 = shl i64 %zext22, 32
  %zext23 = zext i32 %not.index7 to i64
  %packed7 = or i64 %shl15, %zext23
  %key7 = select i1 %inside7, i64 %packed7, i64 -9223372036854775808
  %max = call i64 @llvm.smax.i64(i64 %key, i64 %key1)
  %min = call i64 @llvm.smin.i64(i64 %key, i64 %key1)
  %max1 = call i64 @llvm.smax.i64(i64 %key2, i64 %key3)
  %min1 = call i64 @llvm.smin.i64(i64 %key2, i64 %key3)
  %max2 = call i64 @llvm.smax.i64(i64 %max, i64 %min1)
  %max3 = call i64 @llvm.smax.i64(i64 %min, i64 %max1)
  %min2 = call i64 @llvm.smin.i64(i64 %max, i64 %min1)
  %min3 = call i64 @llvm.smin.i64(i64 %min, i64 %max1)
  %max4 = call i64 @llvm.smax.i64(i64 %max2, i64 %max3)
  %min4 = call i64 @llvm.smin.i64(i64 %max2, i64 %max3)
  %max5 = call i64 @llvm.smax.i64(i64 %min2, i64 %min3)
  %min5 = call i64 @llvm.smin.i64(i64 %min2, i64 %min3)
  %max6 = call i64 @llvm.smax.i64(i64 %key4, i64 %key5)
  %min6 = call i64 @llvm.smin.i64(i64 %key4, i64 %key5)
  %max7 = call i64 @llvm.smax.i64(i64 %key6, i64 %key7)
  %min7 = call i64 @llvm.smin.i64(i64 %key6, i64 %key7)
  %max8 = call i64 @llvm.smax.i64(i64 %max6, i64 %min7)
  %max9 = call i64 @llvm.smax.i64(i64 %min6, i64 %max7)
  %min8 = call i64 @llvm.smin.i64(i64 %max6, i64 %min7)
  %min9 = call i64 @llvm.smin.i64(i64 %min6, i64 %max7)
  %max10 = call i64 @llvm.smax.i64(i64 %max8, i64 %max9)
  %min10 = call i64 @llvm.smin.i64(i64 %max8, i64 %max9)
  %max11 = call i64 @llvm.smax.i64(i64 %min8, i64 %min9)
  %min11 = call i64 @llvm.smin.i64(i64 %min8, i64 %min9)
  %max12 = call i64 @llvm.smax.i64(i64 %max4, i64 %min11)
  %max13 = call i64 @llvm.smax.i64(i64 %min4, i64 %max11)
  %max14 = call i64 @llvm.smax.i64(i64 %max5, i64 %min10)
  %max15 = call i64 @llvm.smax.i64(i64 %min5, i64 %max10)
  %min12 = call i64 @llvm.smin.i64(i64 %max4, i64 %min11)
  %min13 = call i64 @llvm.smin.i64(i64 %min4, i64 %max11)
  %min14 = call i64 @llvm.smin.i64(i64 %max5, i64 %min10)
  %min15 = call i64 @llvm.smin.i64(i64 %min5, i64 %max10)
  %max16 = call i64 @llvm.smax.i64(i64 %max12, i64 %max14)
  %max17 = call i64 @llvm.smax.i64(i64 %max13, i64 %max15)
  %min16 = call i64 @llvm.smin.i64(i64 %max12, i64 %max14)
  %min17 = call i64 @llvm.smin.i64(i64 %max13, i64 %max15)
  %max18 = call i64 @llvm.smax.i64(i64 %max16, i64 %max17)
  %min18 = call i64 @llvm.smin.i64(i64 %max16, i64 %max17)
  %max19 = call i64 @llvm.smax.i64(i64 %min16, i64 %min17)
  %min19 = call i64 @llvm.smin.i64(i64 %min16, i64 %min17)
  %max20 = call i64 @llvm.smax.i64(i64 %min12, i64 %min14)
  %max21 = call i64 @llvm.smax.i64(i64 %min13, i64 %min15)
  %min20 = call i64 @llvm.smin.i64(i64 %min12, i64 %min14)
  %min21 = call i64 @llvm.smin.i64(i64 %min13, i64 %min15)
  %max22 = call i64 @llvm.smax.i64(i64 %max20, i64 %max21)
  %min22 = call i64 @llvm.smin.i64(i64 %max20, i64 %max21)
  %max23 = call i64 @llvm.smax.i64(i64 %min20, i64 %min21)
  %min23 = call i64 @llvm.smin.i64(i64 %min20, i64 %min21)
  %max24 = call i64 @llvm.smax.i64(i64 %best, i64 %min23)
  %max25 = call i64 @llvm.smax.i64(i64 %best1, i64 %max23)
  %max26 = call i64 @llvm.smax.i64(i64 %best2, i64 %min22)
  %max27 = call i64 @llvm.smax.i64(i64 %best3, i64 %max22)
  %max28 = call i64 @llvm.smax.i64(i64 %best4, i64 %min19)
  %max29 = call i64 @llvm.smax.i64(i64 %best5, i64 %max19)
  %max30 = call i64 @llvm.smax.i64(i64 %best6, i64 %min18)
  %max31 = call i64 @llvm.smax.i64(i64 %best7, i64 %max18)
  %max32 = call i64 @llvm.smax.i64(i64 %max24, i64 %max28)
  %max33 = call i64 @llvm.smax.i64(i64 %max25, i64 %max29)
  %max34 = call i64 @llvm.smax.i64(i64 %max26, i64 %max30)
  %max35 = call i64 @llvm.smax.i64(i64 %max27, i64 %max31)
  %min24 = call i64 @llvm.smin.i64(i64 %max24, i64 %max28)
  %min25 = call i64 @llvm.smin.i64(i64 %max25, i64 %max29)
  %min26 = call i64 @llvm.smin.i64(i64 %max26, i64 %max30)
  %min27 = call i64 @llvm.smin.i64(i64 %max27, i64 %max31)
  %max36 = call i64 @llvm.smax.i64(i64 %max32, i64 %max34)
  %max37 = call i64 @llvm.smax.i64(i64 %max33, i64 %max35)
  %min28 = call i64 @llvm.smin.i64(i64 %max32, i64 %max34)
  %min29 = call i64 @llvm.smin.i64(i64 %max33, i64 %max35)
  %max38 = call i64 @llvm.smax.i64(i64 %max36, i64 %max37)
  %min30 = call i64 @llvm.smin.i64(i64 %max36, i64 %max37)
  %max39 = call i64 @llvm.smax.i64(i64 %min28, i64 %min29)
  %min31 = call i64 @llvm.smin.i64(i64 %min28, i64 %min29)
  %max40 = call i64 @llvm.smax.i64(i64 %min24, i64 %min26)
  %max41 = call i64 @llvm.smax.i64(i64 %min25, i64 %min27)
  %min32 = call i64 @llvm.smin.i64(i64 %min24, i64 %min26)
  %min33 = call i64 @llvm.smin.i64(i64 %min25, i64 %min27)
  %max42 = call i64 @llvm.smax.i64(i64 %max40, i64 %max41)
  %min34 = call i64 @llvm.smin.i64(i64 %max40, i64 %max41)
  %max43 = call i64 @llvm.smax.i64(i64 %min32, i64 %min33)
  %min35 = call i64 @llvm.smin.i64(i64 %min32, i64 %min33)
  %tile.next = add i32 %tile, 512
  br label %tile.head

tile.end:
  br label %distance.head

distance.head:
  %best8 = phi i64 [ %best, %tile.end ], [ %max58, %distance.body ]
  %best9 = phi i64 [ %best1, %tile.end ], [ %min42, %distance.body ]
  %best10 = phi i64 [ %best2, %tile.end ], [ %max59, %distance.body ]
  %best11 = phi i64 [ %best3, %tile.end ], [ %min43, %distance.body ]
  %best12 = phi i64 [ %best4, %tile.end ], [ %max62, %distance.body ]
  %best13 = phi i64 [ %best5, %tile.end ], [ %min46, %distance.body ]
  %best14 = phi i64 [ %best6, %tile.end ], [ %max63, %distance.body ]
  %best15 = phi i64 [ %best7, %tile.end ], [ %min47, %distance.body ]
  %distance = phi i32 [ 1, %tile.end ], [ %distance.next, %distance.body ]
  %more1 = icmp ult i32 %distance, 64
  br i1 %more1, label %distance.body, label %distance.end

distance.body:
  %partner = xor i32 %lane, %distance
  %source = shl i32 %partner, 2
  %lshr = lshr i64 %best8, 32
  %trunc = trunc i64 %best8 to i32
  %bpermute = call i32 @llvm.amdgcn.ds.bpermute(i32 %source, i32 %trunc)
  %zext24 = zext i32 %bpermute to i64
  %trunc1 = trunc i64 %lshr to i32
  %bpermute1 = call i32 @llvm.amdgcn.ds.bpermute(i32 %source, i32 %trunc1)
  %zext25 = zext i32 %bpermute1 to i64
  %shl16 = shl i64 %zext25, 32
  %other = or i64 %shl16, %zext24
  %source1 = shl i32 %partner, 2
  %lshr1 = lshr i64 %best9, 32
  %trunc2 = trunc i64 %best9 to i32
  %bpermute2 = call i32 @llvm.amdgcn.ds.bpermute(i32 %source1, i32 %trunc2)
  %zext26 = zext i32 %bpermute2 to i64
  %trunc3 = trunc i64 %lshr1 to i32
  %bpermute3 = call i32 @llvm.amdgcn.ds.bpermute(i32 %source1, i32 %trunc3)
  %zext27 = zext i32 %bpermute3 to i64
  %shl17 = shl i64 %zext27, 32
  %other1 = or i64 %shl17, %zext26
  %source2 = shl i32 %partner, 2
  %lshr2 = lshr i64 %best10, 32
  %trunc4 = trunc i64 %best10 to i32
  %bpermute4 = call i32 @llvm.amdgcn.ds.bpermute(i32 %source2, i32 %trunc4)
  %zext28 = zext i32 %bpermute4 to i64
  %trunc5 = trunc i64 %lshr2 to i32
  %bpermute5 = call i32 @llvm.amdgcn.ds.bpermute(i32 %source2, i32 %trunc5)
  %zext29 = zext i32 %bpermute5 to i64
  %shl18 = shl i64 %zext29, 32
  %other2 = or i64 %shl18, %zext28
  %source3 = shl i32 %partner, 2
  %lshr3 = lshr i64 %best11, 32
  %trunc6 = trunc i64 %best11 to i32
  %bpermute6 = call i32 @llvm.amdgcn.ds.bpermute(i32 %source3, i32 %trunc6)
  %zext30 = zext i32 %bpermute6 to i64
  %trunc7 = trunc i64 %lshr3 to i32
  %bpermute7 = call i32 @llvm.amdgcn.ds.bpermute(i32 %source3, i32 %trunc7)
  %zext31 = zext i32 %bpermute7 to i64
  %shl19 = shl i64 %zext31, 32
  %other3 = or i64 %shl19, %zext30
  %source4 = shl i32 %partner, 2
  %lshr4 = lshr i64 %best12, 32
  %trunc8 = trunc i64 %best12 to i32
  %bpermute8 = call i32 @llvm.amdgcn.ds.bpermute(i32 %source4, i32 %trunc8)
  %zext32 = zext i32 %bpermute8 to i64
  %trunc9 = trunc i64 %lshr4 to i32
  %bpermute9 = call i32 @llvm.amdgcn.ds.bpermute(i32 %source4, i32 %trunc9)
  %zext33 = zext i32 %bpermute9 to i64
  %shl20 = shl i64 %zext33, 32
  %other4 = or i64 %shl20, %zext32
  %source5 = shl i32 %partner, 2
  %lshr5 = lshr i64 %best13, 32
  %trunc10 = trunc i64 %best13 to i32
  %bpermute10 = call i32 @llvm.amdgcn.ds.bpermute(i32 %source5, i32 %trunc10)
  %zext34 = zext i32 %bpermute10 to i64
  %trunc11 = trunc i64 %lshr5 to i32
  %bpermute11 = call i32 @llvm.amdgcn.ds.bpermute(i32 %source5, i32 %trunc11)
  %zext35 = zext i32 %bpermute11 to i64
  %shl21 = shl i64 %zext35, 32
  %other5 = or i64 %shl21, %zext34
  %source6 = shl i32 %partner, 2
  %lshr6 = lshr i64 %best14, 32
  %trunc12 = trunc i64 %best14 to i32
  %bpermute12 = call i32 @llvm.amdgcn.ds.bpermute(i32 %source6, i32 %trunc12)
  %zext36 = zext i32 %bpermute12 to i64
  %trunc13 = trunc i64 %lshr6 to i32
  %bpermute13 = call i32 @llvm.amdgcn.ds.bpermute(i32 %source6, i32 %trunc13)
  %zext37 = zext i32 %bpermute13 to i64
  %shl22 = shl i64 %zext37, 32
  %other6 = or i64 %shl22, %zext36
  %source7 = shl i32 %partner, 2
  %lshr7 = lshr i64 %best15, 32
  %trunc14 = trunc i64 %best15 to i32
  %bpermute14 = call i32 @llvm.amdgcn.ds.bpermute(i32 %source7, i32 %trunc14)
  %zext38 = zext i32 %bpermute14 to i64
  %trunc15 = trunc i64 %lshr7 to i32
  %bpermute15 = call i32 @llvm.amdgcn.ds.bpermute(i32 %source7, i32 %trunc15)
  %zext39 = zext i32 %bpermute15 to i64
  %shl23 = shl i64 %zext39, 32
  %other7 = or i64 %shl23, %zext38
  %max44 = call i64 @llvm.smax.i64(i64 %best8, i64 %other7)
  %max45 = call i64 @llvm.smax.i64(i64 %best9, i64 %other6)
  %max46 = call i64 @llvm.smax.i64(i64 %best10, i64 %other5)
  %max47 = call i64 @llvm.smax.i64(i64 %best11, i64 %other4)
  %max48 = call i64 @llvm.smax.i64(i64 %best12, i64 %other3)
  %max49 = call i64 @llvm.smax.i64(i64 %best13, i64 %other2)
  %max50 = call i64 @llvm.smax.i64(i64 %best14, i64 %other1)
  %max51 = call i64 @llvm.smax.i64(i64 %best15, i64 %other)
  %max52 = call i64 @llvm.smax.i64(i64 %max44, i64 %max48)
  %max53 = call i64 @llvm.smax.i64(i64 %max45, i64 %max49)
  %max54 = call i64 @llvm.smax.i64(i64 %max46, i64 %max50)
  %max55 = call i64 @llvm.smax.i64(i64 %max47, i64 %max51)
  %min36 = call i64 @llvm.smin.i64(i64 %max44, i64 %max48)
  %min37 = call i64 @llvm.smin.i64(i64 %max45, i64 %max49)
  %min38 = call i64 @llvm.smin.i64(i64 %max46, i64 %max50)
  %min39 = call i64 @llvm.smin.i64(i64 %max47, i64 %max51)
  %max56 = call i64 @llvm.smax.i64(i64 %max52, i64 %max54)
  %max57 = call i64 @llvm.smax.i64(i64 %max53, i64 %max55)
  %min40 = call i64 @llvm.smin.i64(i64 %max52, i64 %max54)
  %min41 = call i64 @llvm.smin.i64(i64 %max53, i64 %max55)
  %max58 = call i64 @llvm.smax.i64(i64 %max56, i64 %max57)
  %min42 = call i64 @llvm.smin.i64(i64 %max56, i64 %max57)
  %max59 = call i64 @llvm.smax.i64(i64 %min40, i64 %min41)
  %min43 = call i64 @llvm.smin.i64(i64 %min40, i64 %min41)
  %max60 = call i64 @llvm.smax.i64(i64 %min36, i64 %min38)
  %max61 = call i64 @llvm.smax.i64(i64 %min37, i64 %min39)
  %min44 = call i64 @llvm.smin.i64(i64 %min36, i64 %min38)
  %min45 = call i64 @llvm.smin.i64(i64 %min37, i64 %min39)
  %max62 = call i64 @llvm.smax.i64(i64 %max60, i64 %max61)
  %min46 = call i64 @llvm.smin.i64(i64 %max60, i64 %max61)
  %max63 = call i64 @llvm.smax.i64(i64 %min44, i64 %min45)
  %min47 = call i64 @llvm.smin.i64(i64 %min44, i64 %min45)
  %distance.next = shl i32 %distance, 1
  br label %distance.head

distance.end:
  %eq = icmp eq i32 %lane, 0
  %mine = select i1 %eq, i64 %best8, i64 -9223372036854775808
  %eq1 = icmp eq i32 %lane, 1
  %mine1 = select i1 %eq1, i64 %best9, i64 %mine
  %eq2 = icmp eq i32 %lane, 2
  %mine2 = select i1 %eq2, i64 %best10, i64 %mine1
  %eq3 = icmp eq i32 %lane, 3
  %mine3 = select i1 %eq3, i64 %best11, i64 %mine2
  %eq4 = icmp eq i32 %lane, 4
  %mine4 = select i1 %eq4, i64 %best12, i64 %mine3
  %eq5 = icmp eq i32 %lane, 5
  %mine5 = select i1 %eq5, i64 %best13, i64 %mine4
  %eq6 = icmp eq i32 %lane, 6
  %mine6 = select i1 %eq6, i64 %best14, i64 %mine5
  %eq7 = icmp eq i32 %lane, 7
  %mine7 = select i1 %eq7, i64 %best15, i64 %mine6
  %real = icmp ne i64 %mine7, -9223372036854775808
  br i1 %real, label %real.then, label %real.end

real.then:
  %trunc16 = trunc i64 %mine7 to i32
  %position = xor i32 %trunc16, -1
  %lshr8 = lshr i64 %mine7, 32
  %trunc17 = trunc i64 %lshr8 to i32
  %lshr9 = lshr i32 %trunc17, 16
  %trunc18 = trunc i32 %lshr9 to i16
  %at10 = getelementptr i16, ptr addrspace(1) %values.row, i32 %lane
  store i16 %trunc18, ptr addrspace(1) %at10
  %sext = sext i32 %position to i64
  %at11 = getelementptr i64, ptr addrspace(1) %indices.row, i32 %lane
  store i64 %sext, ptr addrspace(1) %at11
  br label %real.end

real.end:
  ret void
}

declare i32 @llvm.amdgcn.ds.bpermute(i32, i32)
declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.workitem.id.x()
declare i64 @llvm.smax.i64(i64, i64)
declare i64 @llvm.smin.i64(i64, i64)

attributes #0 = { "amdgpu-flat-work-group-size"="64,64" "target-cpu"="gfx950" }
