; PyTorch's bitonic top-k: the 8 largest i32 of each row, in order
; RUN-LAUNCH: 3 64
; RUN-ARG: x = i32 0x7ffe6d01, 0x7fffffd4, 0x7ffffffc, 0x7fffffd4, 0x7fffffff, 0x7ffe4f2b, 0x80000000,
; RUN-ARG: x = 0x7fffe55a, 0xd29ce0f7, 0x00000000, 0x79a120bd, 0x11835a62, 0x7fffd1d3, 0x7c00369f, 0x7fff661d,
; RUN-ARG: x = 0x7ffeb4a3, 0x7ffff377, 0xffffffff, 0x8d77f2ad, 0x78c00ac2, 0x7fffff93, 0x00000000, 0x7dd9bbe3,
; RUN-ARG: x = 0x7ffffffb, 0x80000001, 0x7ffffd14, 0x7ffffffa, 0x733b2393, 0x7ffffb38, 0xd46e08b2, 0x80000000,
; RUN-ARG: x = 0x7fffcc37, 0x7ffffffe, 0x7ffffff8, 0x7ffe6d01, 0x7fffffd4, 0x7fffcc37, 0x7ff10e28, 0x4139fe6a,
; RUN-ARG: x = 0x632da3cb, 0xa711bfb6, 0x3ab16613, 0x7ffedb60, 0x7fffff93, 0x733b2393, 0x6a569bb7,
; RUN-ARG: x = 0x7fffff93*2, 0x6a569bb7, 0x80000001, 0x7fffffff, 0x7fffd9a3, 0x7fffffba, 0xb3e1018f,
; RUN-ARG: x = 0x7fffe55d, 0x00000001, 0xe8f3120d, 0xcfc1f47f*2, 0x7ffff377, 0xffffffff, 0x7fffffd2,
; RUN-ARG: x = 0x80000000, 0x7ffff074, 0x733b2393, 0x7fffffff, 0x00000000, 0x7fe02ef8, 0xcfc1f47f, 0x7ffffd14,
; RUN-ARG: x = 0x7ffffffb, 0x7fffffff, 0x68110fb9, 0x7fff9c6f, 0xd46e08b2, 0x7fea8a3e, 0x7fa311a2, 0xd29ce0f7,
; RUN-ARG: x = 0x7ffffec2, 0x7f8768d6, 0x7ffeb4a3, 0x7ff24812, 0x7fffcc37, 0x7ffffe77, 0x78c00ac2, 0xfffffffe,
; RUN-ARG: x = 0x7ffedb60, 0x4139fe6a, 0xe8f3120d, 0x7ffff13d, 0x7ffeb4a3, 0x80000000, 0x7fffff93, 0x79a120bd,
; RUN-ARG: x = 0x7ffffffa, 0x7f8768d6, 0x7fffffff, 0x7ffffffe, 0xcfc1f47f, 0x7fffff93, 0xb3e1018f, 0x461af97a,
; RUN-ARG: x = 0xfffffffe, 0x7ffffec2, 0x4139fe6a, 0x3ab16613, 0xa711bfb6, 0x78c00ac2, 0x00000001, 0x7fffc7e7,
; RUN-ARG: x = 0x7fea8a3e, 0x7ffedb60, 0x7ff10e28, 0x253dc0f8, 0x7fffffff, 0x5d73aa3d, 0x7fffd1d3, 0x7fffffff,
; RUN-ARG: x = 0x78c00ac2, 0x7fffff5b, 0x7ffffd14, 0x8d77f2ad, 0x6a569bb7, 0x7ffffeb2, 0x632da3cb, 0x11835a62,
; RUN-ARG: x = 0xd29ce0f7, 0x7fffc02d, 0x7ff8bb1f, 0x7fef304c, 0xb3e1018f, 0x7ffffe77, 0x8d77f2ad, 0x11835a62,
; RUN-ARG: x = 0x461af97a, 0x7ffd3083, 0x7ffffffa, 0xd46e08b2, 0x80000000, 0xffffffff, 0x7fffffff, 0x00000000,
; RUN-ARG: x = 0x80000001, 0x00000000, 0x00000001, 0x7ffffffe, 0x80000000, 0x80000001, 0x7ffffffe, 0xfffffffe,
; RUN-ARG: x = 0xffffffff, 0x00000001, 0xfffffffe, 0x80000000, 0x7fffffff, 0x80000000*3, 0x80000001*2
; RUN-ARG: bounds = i32 0x00000000, 0x0000008b, 0x0000009b, 0x000000a0
; RUN-ARG: values = i32 0x5a5a5a5a*24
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
  %x.row = getelementptr i32, ptr addrspace(1) %x, i32 %start
  %mul = mul i32 %row, 8
  %values.row = getelementptr i32, ptr addrspace(1) %values, i32 %mul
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
  %at2 = getelementptr i32, ptr addrspace(1) %x.row, i32 %clamped
  %element = load i32, ptr addrspace(1) %at2
  %not.index = xor i32 %first, -1
  %zext = zext i32 %element to i64
  %shl = shl i64 %zext, 32
  %zext1 = zext i32 %not.index to i64
  %packed = or i64 %shl, %zext1
  %key = select i1 %inside, i64 %packed, i64 -9223372036854775808
  %index = add i32 %first, 64
  %inside1 = icmp ult i32 %index, %length
  %clamped1 = select i1 %inside1, i32 %index, i32 0
  %at3 = getelementptr i32, ptr addrspace(1) %x.row, i32 %clamped1
  %element1 = load i32, ptr addrspace(1) %at3
  %not.index1 = xor i32 %index, -1
  %zext2 = zext i32 %element1 to i64
  %shl1 = shl i64 %zext2, 32
  %zext3 = zext i32 %not.index1 to i64
  %packed1 = or i64 %shl1, %zext3
  %key1 = select i1 %inside1, i64 %packed1, i64 -9223372036854775808
  %index1 = add i32 %first, 128
  %inside2 = icmp ult i32 %index1, %length
  %clamped2 = select i1 %inside2, i32 %index1, i32 0
  %at4 = getelementptr i32, ptr addrspace(1) %x.row, i32 %clamped2
  %element2 = load i32, ptr addrspace(1) %at4
  %not.index2 = xor i32 %index1, -1
  %zext4 = zext i32 %element2 to i64
  %shl2 = shl i64 %zext4, 32
  %zext5 = zext i32 %not.index2 to i64
  %packed2 = or i64 %shl2, %zext5
  %key2 = select i1 %inside2, i64 %packed2, i64 -9223372036854775808
  %index2 = add i32 %first, 192
  %inside3 = icmp ult i32 %index2, %length
  %clamped3 = select i1 %inside3, i32 %index2, i32 0
  %at5 = getelementptr i32, ptr addrspace(1) %x.row, i32 %clamped3
  %element3 = load i32, ptr addrspace(1) %at5
  %not.index3 = xor i32 %index2, -1
  %zext6 = zext i32 %element3 to i64
  %shl3 = shl i64 %zext6, 32
  %zext7 = zext i32 %not.index3 to i64
  %packed3 = or i64 %shl3, %zext7
  %key3 = select i1 %inside3, i64 %packed3, i64 -9223372036854775808
  %index3 = add i32 %first, 256
  %inside4 = icmp ult i32 %index3, %length
  %clamped4 = select i1 %inside4, i32 %index3, i32 0
  %at6 = getelementptr i32, ptr addrspace(1) %x.row, i32 %clamped4
  %element4 = load i32, ptr addrspace(1) %at6
  %not.index4 = xor i32 %index3, -1
  %zext8 = zext i32 %element4 to i64
  %shl4 = shl i64 %zext8, 32
  %zext9 = zext i32 %not.index4 to i64
  %packed4 = or i64 %shl4, %zext9
  %key4 = select i1 %inside4, i64 %packed4, i64 -9223372036854775808
  %index4 = add i32 %first, 320
  %inside5 = icmp ult i32 %index4, %length
  %clamped5 = select i1 %inside5, i32 %index4, i32 0
  %at7 = getelementptr i32, ptr addrspace(1) %x.row, i32 %clamped5
  %element5 = load i32, ptr addrspace(1) %at7
  %not.index5 = xor i32 %index4, -1
  %zext10 = zext i32 %element5 to i64
  %shl5 = shl i64 %zext10, 32
  %zext11 = zext i32 %not.index5 to i64
  %packed5 = or i64 %shl5, %zext11
  %key5 = select i1 %inside5, i64 %packed5, i64 -9223372036854775808
  %index5 = add i32 %first, 384
  %inside6 = icmp ult i32 %index5, %length
  %clamped6 = select i1 %inside6, i32 %index5, i32 0
  %at8 = getelementptr i32, ptr addrspace(1) %x.row, i32 %clamped6
  %element6 = load i32, ptr addrspace(1) %at8
  %not.index6 = xor i32 %index5, -1
  %zext12 = zext i32 %element6 to i64
  %shl6 = shl i64 %zext12, 32
  %zext13 = zext i32 %not.index6 to i64
  %packed6 = or i64 %shl6, %zext13
  %key6 = select i1 %inside6, i64 %packed6, i64 -9223372036854775808
  %index6 = add i32 %first, 448
  %inside7 = icmp ult i32 %index6, %length
  %clamped7 = select i1 %inside7, i32 %index6, i32 0
  %at9 = getelementptr i32, ptr addrspace(1) %x.row, i32 %clamped7
  %element7 = load i32, ptr addrspace(1) %at9
  %not.index7 = xor i32 %index6, -1
  %zext14 = zext i32 %element7 to i64
  %shl7 = shl i64 %zext14, 32
  %zext15 = zext i32 %not.index7 to i64
  %packed7 = or i64 %shl7, %zext15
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
  %zext16 = zext i32 %bpermute to i64
  %trunc1 = trunc i64 %lshr to i32
  %bpermute1 = call i32 @llvm.amdgcn.ds.bpermute(i32 %source, i32 %trunc1)
  %zext17 = zext i32 %bpermute1 to i64
  %shl8 = shl i64 %zext17, 32
  %other = or i64 %shl8, %zext16
  %source1 = shl i32 %partner, 2
  %lshr1 = lshr i64 %best9, 32
  %trunc2 = trunc i64 %best9 to i32
  %bpermute2 = call i32 @llvm.amdgcn.ds.bpermute(i32 %source1, i32 %trunc2)
  %zext18 = zext i32 %bpermute2 to i64
  %trunc3 = trunc i64 %lshr1 to i32
  %bpermute3 = call i32 @llvm.amdgcn.ds.bpermute(i32 %source1, i32 %trunc3)
  %zext19 = zext i32 %bpermute3 to i64
  %shl9 = shl i64 %zext19, 32
  %other1 = or i64 %shl9, %zext18
  %source2 = shl i32 %partner, 2
  %lshr2 = lshr i64 %best10, 32
  %trunc4 = trunc i64 %best10 to i32
  %bpermute4 = call i32 @llvm.amdgcn.ds.bpermute(i32 %source2, i32 %trunc4)
  %zext20 = zext i32 %bpermute4 to i64
  %trunc5 = trunc i64 %lshr2 to i32
  %bpermute5 = call i32 @llvm.amdgcn.ds.bpermute(i32 %source2, i32 %trunc5)
  %zext21 = zext i32 %bpermute5 to i64
  %shl10 = shl i64 %zext21, 32
  %other2 = or i64 %shl10, %zext20
  %source3 = shl i32 %partner, 2
  %lshr3 = lshr i64 %best11, 32
  %trunc6 = trunc i64 %best11 to i32
  %bpermute6 = call i32 @llvm.amdgcn.ds.bpermute(i32 %source3, i32 %trunc6)
  %zext22 = zext i32 %bpermute6 to i64
  %trunc7 = trunc i64 %lshr3 to i32
  %bpermute7 = call i32 @llvm.amdgcn.ds.bpermute(i32 %source3, i32 %trunc7)
  %zext23 = zext i32 %bpermute7 to i64
  %shl11 = shl i64 %zext23, 32
  %other3 = or i64 %shl11, %zext22
  %source4 = shl i32 %partner, 2
  %lshr4 = lshr i64 %best12, 32
  %trunc8 = trunc i64 %best12 to i32
  %bpermute8 = call i32 @llvm.amdgcn.ds.bpermute(i32 %source4, i32 %trunc8)
  %zext24 = zext i32 %bpermute8 to i64
  %trunc9 = trunc i64 %lshr4 to i32
  %bpermute9 = call i32 @llvm.amdgcn.ds.bpermute(i32 %source4, i32 %trunc9)
  %zext25 = zext i32 %bpermute9 to i64
  %shl12 = shl i64 %zext25, 32
  %other4 = or i64 %shl12, %zext24
  %source5 = shl i32 %partner, 2
  %lshr5 = lshr i64 %best13, 32
  %trunc10 = trunc i64 %best13 to i32
  %bpermute10 = call i32 @llvm.amdgcn.ds.bpermute(i32 %source5, i32 %trunc10)
  %zext26 = zext i32 %bpermute10 to i64
  %trunc11 = trunc i64 %lshr5 to i32
  %bpermute11 = call i32 @llvm.amdgcn.ds.bpermute(i32 %source5, i32 %trunc11)
  %zext27 = zext i32 %bpermute11 to i64
  %shl13 = shl i64 %zext27, 32
  %other5 = or i64 %shl13, %zext26
  %source6 = shl i32 %partner, 2
  %lshr6 = lshr i64 %best14, 32
  %trunc12 = trunc i64 %best14 to i32
  %bpermute12 = call i32 @llvm.amdgcn.ds.bpermute(i32 %source6, i32 %trunc12)
  %zext28 = zext i32 %bpermute12 to i64
  %trunc13 = trunc i64 %lshr6 to i32
  %bpermute13 = call i32 @llvm.amdgcn.ds.bpermute(i32 %source6, i32 %trunc13)
  %zext29 = zext i32 %bpermute13 to i64
  %shl14 = shl i64 %zext29, 32
  %other6 = or i64 %shl14, %zext28
  %source7 = shl i32 %partner, 2
  %lshr7 = lshr i64 %best15, 32
  %trunc14 = trunc i64 %best15 to i32
  %bpermute14 = call i32 @llvm.amdgcn.ds.bpermute(i32 %source7, i32 %trunc14)
  %zext30 = zext i32 %bpermute14 to i64
  %trunc15 = trunc i64 %lshr7 to i32
  %bpermute15 = call i32 @llvm.amdgcn.ds.bpermute(i32 %source7, i32 %trunc15)
  %zext31 = zext i32 %bpermute15 to i64
  %shl15 = shl i64 %zext31, 32
  %other7 = or i64 %shl15, %zext30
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
  %at10 = getelementptr i32, ptr addrspace(1) %values.row, i32 %lane
  store i32 %trunc17, ptr addrspace(1) %at10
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
