; vLLM's 11-bit radix merge: the 40 best by 16 score and 14 id bits
; RUN-LAUNCH: 2 256
; RUN-UNORDERED: ids = 40
; RUN-ARG: candidates = float 0x7ec30000, 0x4581b000, 0x7f860000, 0x4581e800, 0x7c410000, 0xbf800000, 0x7fee0000,
; RUN-ARG: candidates = 0x45802800, 0x00800000, 0xbf800000, 0x7ff90000, 0x45853000, 0x7f800000, 0x45864800, 0x7fc60000,
; RUN-ARG: candidates = 0xbf800000, 0x7ffa0000, 0x45818800, 0x45140000, 0xbf800000, 0x733a0000, 0xbf800000, 0x7fbb0000,
; RUN-ARG: candidates = 0x44154000, 0x7c410000, 0x458ee000, 0x7f8b0000, 0x45819000, 0x7ffe0000, 0x4582c800, 0x2ec60000,
; RUN-ARG: candidates = 0x4581c000, 0x655b0000, 0x45806800, 0x7ffe0000, 0x458eb800, 0x4c360000, 0x45854000, 0x47e60000,
; RUN-ARG: candidates = 0x4581d000, 0x7f810000, 0x45812800, 0x7ffe0000, 0x4581e000, 0xff810000, 0x4583a800, 0x45140000,
; RUN-ARG: candidates = 0x4581f800, 0x0f390000, 0x4580c000, 0x7ffe0000, 0x45848000, 0x7ffe0000, 0x467ffc00, 0x7ff90000,
; RUN-ARG: candidates = 0x45819800, 0x7c010000, 0x4581a800, 0x7ffd0000, 0x4581b800, 0x7f800000, 0x45f21800, 0x7b390000,
; RUN-ARG: candidates = 0x45815000, 0xe19d0000, 0x45818000, 0x7fee0000, 0x45815800, 0x6a7e0000, 0x45810800, 0x7f5a0000,
; RUN-ARG: candidates = 0x45cb4000, 0x7c010000, 0x45826000, 0xffff0000, 0x458d2000, 0x7f2a0000, 0x4580b000, 0x733a0000,
; RUN-ARG: candidates = 0xc0000000, 0x7ff00000, 0x45816800, 0xc6930000, 0x45813800, 0x7ffe0000, 0x458ab000, 0xe19d0000,
; RUN-ARG: candidates = 0x45a49000, 0x7fbf0000, 0x45b12000, 0x82bd0000, 0x4581a000, 0x7ec30000, 0x00000000, 0x4f110000,
; RUN-ARG: candidates = 0x45bad800, 0x632c0000, 0x45810000, 0x7ff00000, 0x4581c800, 0x7f7f0000, 0x458ad000, 0xeb6e0000,
; RUN-ARG: candidates = 0x45813000, 0x7ffe0000, 0x45afd000, 0xff800000, 0x4581f000, 0xeb6e0000, 0x45817000, 0x7fff0000,
; RUN-ARG: candidates = 0x45e4a800, 0x7fff0000, 0x45e89000, 0x7fff0000, 0x45956800, 0x58230000, 0x45800000, 0x0f390000,
; RUN-ARG: candidates = 0xc0000000, 0xfffe0000, 0x45b00800, 0x00010000, 0x45d1a000, 0x7ffe0000, 0x45a21000, 0x7f7f0000,
; RUN-ARG: candidates = 0x45812000, 0x4c360000, 0x45ac7000, 0xdd620000, 0x44db6000, 0x7f8b0000, 0xbf800000, 0x7f7f0000,
; RUN-ARG: candidates = 0x4581d800, 0xff7f0000, 0x4588c000, 0x7ff00000, 0x45947800, 0x7ff10000, 0x4665b000, 0xc6930000,
; RUN-ARG: candidates = 0x462ca800, 0x7ffd0000, 0x458d3800, 0x7fa20000, 0x464e5c00, 0x6a7e0000, 0x45ec9800, 0x7f800000,
; RUN-ARG: candidates = 0x45557000, 0xfffe0000, 0x451e7000, 0xff810000, 0x45198000, 0x7f810000, 0x451aa000, 0x00010000,
; RUN-ARG: candidates = 0x45186000, 0x00800000, 0xbf800000, 0xff7f0000, 0xbf800000, 0x807f0000, 0x45182000, 0xfc010000,
; RUN-ARG: candidates = 0x45a1f800, 0xff7f0000, 0x4521c000, 0x7ffe0000, 0xc0000000, 0x80010000, 0x46749000, 0x80800000,
; RUN-ARG: candidates = 0x451ce000, 0xff800000, 0x45189000, 0xfffe0000, 0xbf800000, 0x00010000, 0xc0000000, 0x80800000,
; RUN-ARG: candidates = 0x45190000, 0xfffe0000, 0x45193000, 0x80010000, 0x43f60000, 0x00000000, 0x45187000, 0xfc010000,
; RUN-ARG: candidates = 0x45185000, 0x80000000, 0xc0000000, 0xff7f0000, 0x451a8000, 0xff810000, 0x451f9000, 0x00800000,
; RUN-ARG: candidates = 0x45147000, 0xff800000, 0x45184000, 0x7ffe0000, 0x45181000, 0x807f0000, 0x464c5800, 0xfc010000,
; RUN-ARG: candidates = 0xc0000000, 0x00800000, 0xbf800000, 0xff810000, 0xbf800000, 0xff810000, 0x451ea000, 0x7f810000,
; RUN-ARG: candidates = 0xc0000000, 0x807f0000, 0x4519f000, 0x3f800000, 0x451df000, 0xffc00000, 0x467ffc00, 0x80000000,
; RUN-ARG: candidates = 0x4518b000, 0x7f800000, 0xc0000000, 0x7ffe0000, 0xbf800000, 0x00010000, 0x45240000, 0x00800000,
; RUN-ARG: candidates = 0x45196000, 0x807f0000, 0x00000000, 0x3f800000, 0x4518f000, 0x00010000, 0x457d7000, 0xffbf0000,
; RUN-ARG: candidates = 0x44df8000
; RUN-ARG: bounds = i32 0x00000000, 0x0000004b, 0x00000078
; RUN-ARG: ids = i32 0x5a5a5a5a*80
target triple = "amdgcn-amd-amdhsa"

@higher = internal addrspace(3) global [1 x i32] poison, align 16
@boundary = internal addrspace(3) global [1 x i32] poison, align 16
@bins = internal addrspace(3) global [2048 x i32] poison, align 16
@wave.totals = internal addrspace(3) global [4 x i32] poison, align 16
@found = internal addrspace(3) global [3 x i32] poison, align 16

define amdgpu_kernel void @merge_topk(ptr addrspace(1) noalias %candidates, ptr addrspace(1) noalias %bounds, ptr addrspace(1) noalias %ids) #0 {
entry:
  %row = call i32 @llvm.amdgcn.workgroup.id.x()
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %bounds, i32 %row
  %start = load i32, ptr addrspace(1) %at
  %add = add i32 %row, 1
  %at1 = getelementptr i32, ptr addrspace(1) %bounds, i32 %add
  %end = load i32, ptr addrspace(1) %at1
  %mul = mul i32 %row, 40
  %ids.row = getelementptr i32, ptr addrspace(1) %ids, i32 %mul
  %ult = icmp ult i32 %lane, 40
  br i1 %ult, label %fill.then, label %fill.end

fill.then:
  %at2 = getelementptr i32, ptr addrspace(1) %ids.row, i32 %lane
  store i32 -1, ptr addrspace(1) %at2
  br label %fill.end

fill.end:
  %ult1 = icmp ult i32 %lane, 1
  br i1 %ult1, label %fill.then1, label %fill.end1

fill.then1:
  %at3 = getelementptr i32, ptr addrspace(3) @higher, i32 %lane
  store i32 0, ptr addrspace(3) %at3
  br label %fill.end1

fill.end1:
  %ult2 = icmp ult i32 %lane, 1
  br i1 %ult2, label %fill.then2, label %fill.end2

fill.then2:
  %at4 = getelementptr i32, ptr addrspace(3) @boundary, i32 %lane
  store i32 0, ptr addrspace(3) %at4
  br label %fill.end2

fill.end2:
  br label %pass.head

pass.head:
  %prefix = phi i64 [ 0, %fill.end2 ], [ %prefix5, %index.end1 ]
  %mask = phi i64 [ 0, %fill.end2 ], [ %mask5, %index.end1 ]
  %needed = phi i32 [ 40, %fill.end2 ], [ %needed5, %index.end1 ]
  %tied = phi i32 [ -1, %fill.end2 ], [ %tied5, %index.end1 ]
  %shift = phi i32 [ 64, %fill.end2 ], [ %shift1, %index.end1 ]
  %more = icmp ugt i32 %shift, 34
  %ugt = icmp ugt i32 %tied, %needed
  %and = and i1 %more, %ugt
  br i1 %and, label %pass.body, label %pass.end

pass.body:
  %sub = sub i32 %shift, 11
  %shift1 = call i32 @llvm.smax.i32(i32 %sub, i32 34)
  %zext = zext i32 %shift1 to i64
  %at5 = getelementptr <8 x i32>, ptr addrspace(3) @bins, i32 %lane
  store <8 x i32> zeroinitializer, ptr addrspace(3) %at5, align 16
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %index.first = add i32 %lane, %start
  br label %index.head

index.head:
  %index = phi i32 [ %index.first, %pass.body ], [ %index.next, %count.end ]
  %more1 = icmp slt i32 %index, %end
  br i1 %more1, label %index.body, label %index.end

index.body:
  %at6 = getelementptr <2 x float>, ptr addrspace(1) %candidates, i32 %index
  %pair = load <2 x float>, ptr addrspace(1) %at6
  %extractelement = extractelement <2 x float> %pair, i32 1
  %id = fptosi float %extractelement to i32
  %score = extractelement <2 x float> %pair, i32 0
  %bits = bitcast float %score to i32
  %negative = icmp slt i32 %bits, 0
  %toggles = select i1 %negative, i32 -1, i32 -2147483648
  %twiddled = xor i32 %bits, %toggles
  %lshr = lshr i32 %twiddled, 16
  %zext1 = zext i32 %lshr to i64
  %xor = xor i32 %id, -1
  %zext2 = zext i32 %xor to i64
  %and1 = and i64 %zext2, 16383
  %shl = shl i64 %zext1, 14
  %or = or i64 %shl, %and1
  %shl1 = shl i64 %or, 34
  %empty = icmp slt i32 %id, 0
  %select = select i1 %empty, i64 0, i64 %shl1
  %and2 = and i64 %select, %mask
  %matches = icmp eq i64 %and2, %prefix
  br i1 %matches, label %count.then, label %count.end

count.then:
  %xor1 = xor i64 %select, %prefix
  %lshr1 = lshr i64 %xor1, %zext
  %digit = trunc i64 %lshr1 to i32
  %at7 = getelementptr i32, ptr addrspace(3) @bins, i32 %digit
  %ticket = atomicrmw add ptr addrspace(3) %at7, i32 1 syncscope("workgroup") monotonic
  br label %count.end

count.end:
  %index.next = add i32 %index, 256
  br label %index.head

index.end:
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %stretch = sub i32 255, %lane
  %at8 = getelementptr <8 x i32>, ptr addrspace(3) @bins, i32 %stretch
  %counts = load <8 x i32>, ptr addrspace(3) %at8, align 16
  %count = extractelement <8 x i32> %counts, i32 0
  %count1 = extractelement <8 x i32> %counts, i32 1
  %add1 = add i32 %count, %count1
  %count2 = extractelement <8 x i32> %counts, i32 2
  %add2 = add i32 %add1, %count2
  %count3 = extractelement <8 x i32> %counts, i32 3
  %add3 = add i32 %add2, %count3
  %count4 = extractelement <8 x i32> %counts, i32 4
  %add4 = add i32 %add3, %count4
  %count5 = extractelement <8 x i32> %counts, i32 5
  %add5 = add i32 %add4, %count5
  %count6 = extractelement <8 x i32> %counts, i32 6
  %add6 = add i32 %add5, %count6
  %count7 = extractelement <8 x i32> %counts, i32 7
  %add7 = add i32 %add6, %count7
  %place = and i32 %lane, 63
  br label %distance.head

distance.head:
  %running = phi i32 [ %add7, %index.end ], [ %running1, %distance.body ]
  %distance = phi i32 [ 1, %index.end ], [ %distance.next, %distance.body ]
  %more2 = icmp ult i32 %distance, 64
  br i1 %more2, label %distance.body, label %distance.end

distance.body:
  %sub1 = sub i32 %place, %distance
  %and3 = and i32 %sub1, 63
  %source = shl i32 %and3, 2
  %lower = call i32 @llvm.amdgcn.ds.bpermute(i32 %source, i32 %running)
  %uge = icmp uge i32 %place, %distance
  %select1 = select i1 %uge, i32 %lower, i32 0
  %running1 = add i32 %running, %select1
  %distance.next = shl i32 %distance, 1
  br label %distance.head

distance.end:
  %sub2 = sub i32 %running, %add7
  %lshr2 = lshr i32 %lane, 6
  %wave = call i32 @llvm.amdgcn.readfirstlane(i32 %lshr2)
  %and4 = and i32 %lane, 63
  %eq = icmp eq i32 %and4, 63
  br i1 %eq, label %last.lane.then, label %last.lane.end

last.lane.then:
  %at9 = getelementptr i32, ptr addrspace(3) @wave.totals, i32 %wave
  store i32 %running, ptr addrspace(3) %at9
  br label %last.lane.end

last.lane.end:
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %share = load i32, ptr addrspace(3) @wave.totals
  %ugt1 = icmp ugt i32 %wave, 0
  %select2 = select i1 %ugt1, i32 %share, i32 0
  %before = add i32 %sub2, %select2
  %at10 = getelementptr i32, ptr addrspace(3) @wave.totals, i32 1
  %share1 = load i32, ptr addrspace(3) %at10
  %total = add i32 %share, %share1
  %ugt2 = icmp ugt i32 %wave, 1
  %select3 = select i1 %ugt2, i32 %share1, i32 0
  %before1 = add i32 %before, %select3
  %at11 = getelementptr i32, ptr addrspace(3) @wave.totals, i32 2
  %share2 = load i32, ptr addrspace(3) %at11
  %total1 = add i32 %total, %share2
  %ugt3 = icmp ugt i32 %wave, 2
  %select4 = select i1 %ugt3, i32 %share2, i32 0
  %before2 = add i32 %before1, %select4
  %at12 = getelementptr i32, ptr addrspace(3) @wave.totals, i32 3
  %share3 = load i32, ptr addrspace(3) %at12
  %total2 = add i32 %total1, %share3
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %add8 = add i32 %before2, %add7
  %uge1 = icmp uge i32 %add8, %needed
  %eq1 = icmp eq i32 %stretch, 0
  %or1 = or i1 %uge1, %eq1
  %ult3 = icmp ult i32 %before2, %needed
  %and5 = and i1 %ult3, %or1
  br i1 %and5, label %owner.then, label %owner.end

owner.then:
  %mul1 = mul i32 %stretch, 8
  %add9 = add i32 %mul1, 7
  %sub3 = sub i32 %needed, %before2
  %extractelement1 = extractelement <8 x i32> %counts, i32 7
  br label %walk.head

walk.head:
  %bin = phi i32 [ %add9, %owner.then ], [ %sub5, %walk.body ]
  %left = phi i32 [ %sub3, %owner.then ], [ %sub4, %walk.body ]
  %count8 = phi i32 [ %extractelement1, %owner.then ], [ %count9, %walk.body ]
  %ult4 = icmp ult i32 %count8, %left
  %ne = icmp ne i32 %bin, 0
  %and6 = and i1 %ult4, %ne
  br i1 %and6, label %walk.body, label %walk.end

walk.body:
  %sub4 = sub i32 %left, %count8
  %sub5 = sub i32 %bin, 1
  %at13 = getelementptr i32, ptr addrspace(3) @bins, i32 %sub5
  %count9 = load i32, ptr addrspace(3) %at13
  br label %walk.head

walk.end:
  store i32 %bin, ptr addrspace(3) @found
  %at14 = getelementptr i32, ptr addrspace(3) @found, i32 1
  store i32 %left, ptr addrspace(3) %at14
  %at15 = getelementptr i32, ptr addrspace(3) @found, i32 2
  store i32 %count8, ptr addrspace(3) %at15
  br label %owner.end

owner.end:
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %load = load i32, ptr addrspace(3) @found
  %digit1 = call i32 @llvm.amdgcn.readfirstlane(i32 %load)
  %at16 = getelementptr i32, ptr addrspace(3) @found, i32 1
  %load1 = load i32, ptr addrspace(3) %at16
  %needed5 = call i32 @llvm.amdgcn.readfirstlane(i32 %load1)
  %at17 = getelementptr i32, ptr addrspace(3) @found, i32 2
  %load2 = load i32, ptr addrspace(3) %at17
  %tied5 = call i32 @llvm.amdgcn.readfirstlane(i32 %load2)
  %zext3 = zext i32 %digit1 to i64
  %shl2 = shl i64 %zext3, %zext
  %prefix5 = or i64 %prefix, %shl2
  %mask5 = shl i64 -1, %zext
  %index.first1 = add i32 %lane, %start
  br label %index.head1

index.head1:
  %index1 = phi i32 [ %index.first1, %owner.end ], [ %index.next1, %higher.end ]
  %more3 = icmp slt i32 %index1, %end
  br i1 %more3, label %index.body1, label %index.end1

index.body1:
  %at18 = getelementptr <2 x float>, ptr addrspace(1) %candidates, i32 %index1
  %pair1 = load <2 x float>, ptr addrspace(1) %at18
  %extractelement2 = extractelement <2 x float> %pair1, i32 1
  %id1 = fptosi float %extractelement2 to i32
  %score1 = extractelement <2 x float> %pair1, i32 0
  %bits1 = bitcast float %score1 to i32
  %negative1 = icmp slt i32 %bits1, 0
  %toggles1 = select i1 %negative1, i32 -1, i32 -2147483648
  %twiddled1 = xor i32 %bits1, %toggles1
  %lshr3 = lshr i32 %twiddled1, 16
  %zext4 = zext i32 %lshr3 to i64
  %xor2 = xor i32 %id1, -1
  %zext5 = zext i32 %xor2 to i64
  %and7 = and i64 %zext5, 16383
  %shl3 = shl i64 %zext4, 14
  %or2 = or i64 %shl3, %and7
  %shl4 = shl i64 %or2, 34
  %empty1 = icmp slt i32 %id1, 0
  %select5 = select i1 %empty1, i64 0, i64 %shl4
  %and8 = and i64 %select5, %mask
  %eq2 = icmp eq i64 %and8, %prefix
  %and9 = and i64 %select5, %mask5
  %ugt4 = icmp ugt i64 %and9, %prefix5
  %higher = and i1 %eq2, %ugt4
  br i1 %higher, label %higher.then, label %higher.end

higher.then:
  %ticket1 = atomicrmw add ptr addrspace(3) @higher, i32 1 syncscope("workgroup") monotonic
  %lshr4 = lshr i64 %select5, 34
  %trunc = trunc i64 %lshr4 to i32
  %xor3 = xor i32 %trunc, -1
  %empty2 = icmp eq i64 %select5, 0
  %and10 = and i32 %xor3, 16383
  %select6 = select i1 %empty2, i32 -1, i32 %and10
  %at19 = getelementptr i32, ptr addrspace(1) %ids.row, i32 %ticket1
  store i32 %select6, ptr addrspace(1) %at19
  br label %higher.end

higher.end:
  %index.next1 = add i32 %index1, 256
  br label %index.head1

index.end1:
  br label %pass.head

pass.end:
  %index.first2 = add i32 %lane, %start
  br label %index.head2

index.head2:
  %index2 = phi i32 [ %index.first2, %pass.end ], [ %index.next2, %boundary.end ]
  %more4 = icmp slt i32 %index2, %end
  br i1 %more4, label %index.body2, label %index.end2

index.body2:
  %at20 = getelementptr <2 x float>, ptr addrspace(1) %candidates, i32 %index2
  %pair2 = load <2 x float>, ptr addrspace(1) %at20
  %extractelement3 = extractelement <2 x float> %pair2, i32 1
  %id2 = fptosi float %extractelement3 to i32
  %score2 = extractelement <2 x float> %pair2, i32 0
  %bits2 = bitcast float %score2 to i32
  %negative2 = icmp slt i32 %bits2, 0
  %toggles2 = select i1 %negative2, i32 -1, i32 -2147483648
  %twiddled2 = xor i32 %bits2, %toggles2
  %lshr5 = lshr i32 %twiddled2, 16
  %zext6 = zext i32 %lshr5 to i64
  %xor4 = xor i32 %id2, -1
  %zext7 = zext i32 %xor4 to i64
  %and11 = and i64 %zext7, 16383
  %shl5 = shl i64 %zext6, 14
  %or3 = or i64 %shl5, %and11
  %shl6 = shl i64 %or3, 34
  %empty3 = icmp slt i32 %id2, 0
  %select7 = select i1 %empty3, i64 0, i64 %shl6
  %and12 = and i64 %select7, %mask
  %matches1 = icmp eq i64 %and12, %prefix
  br i1 %matches1, label %boundary.then, label %boundary.end

boundary.then:
  %sub6 = sub i32 40, %needed
  %ticket2 = atomicrmw add ptr addrspace(3) @boundary, i32 1 syncscope("workgroup") monotonic
  %slot = add i32 %sub6, %ticket2
  %ult5 = icmp ult i32 %slot, 40
  br i1 %ult5, label %room.then, label %room.end

room.then:
  %lshr6 = lshr i64 %select7, 34
  %trunc1 = trunc i64 %lshr6 to i32
  %xor5 = xor i32 %trunc1, -1
  %empty4 = icmp eq i64 %select7, 0
  %and13 = and i32 %xor5, 16383
  %select8 = select i1 %empty4, i32 -1, i32 %and13
  %at21 = getelementptr i32, ptr addrspace(1) %ids.row, i32 %slot
  store i32 %select8, ptr addrspace(1) %at21
  br label %room.end

room.end:
  br label %boundary.end

boundary.end:
  %index.next2 = add i32 %index2, 256
  br label %index.head2

index.end2:
  ret void
}

declare i32 @llvm.amdgcn.ds.bpermute(i32, i32)
declare i32 @llvm.amdgcn.readfirstlane(i32)
declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.workitem.id.x()
declare i32 @llvm.smax.i32(i32, i32)
declare void @llvm.amdgcn.s.barrier()

attributes #0 = { "amdgpu-flat-work-group-size"="256,256" "target-cpu"="gfx950" }
