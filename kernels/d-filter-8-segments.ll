; FusedIndexTopK's sampled threshold, filter into 8 segments and radix select, up to the flag
; RUN-LAUNCH: 4 128
; RUN-UNORDERED: indices = 24
; RUN-ARG: scores = float 0x7f7fffff*426, 0xbf800000, 0x00000001, 0x00000000, 0x007fffff, 0x3f800000, 0x00000000,
; RUN-ARG: scores = 0xbf800000, 0x00000001, 0xffbfffff, 0x00800000, 0x00000000, 0xbf800000, 0xff800000, 0xffbfffff,
; RUN-ARG: scores = 0xbf800000, 0x00000000, 0xff800000, 0x3f800000, 0x7ffffffe, 0x7f7fffff*699, 0xff800001,
; RUN-ARG: scores = 0xc0700000, 0xc0ec0000, 0xc0f80000, 0x40a00000, 0x40d00000, 0x3fd00000, 0x40680000, 0x3f200000,
; RUN-ARG: scores = 0xff800000, 0x40a00000, 0xc1000000, 0x40b40000, 0xc0f00000, 0x40680000, 0xc0a80000, 0x40b80000,
; RUN-ARG: scores = 0x3f200000, 0x3f800000, 0xbfa00000, 0xc0f40000, 0xc0c40000, 0x40280000, 0x40100000, 0x3fe00000,
; RUN-ARG: scores = 0xbff00000, 0x40fc0000, 0xff7fffff, 0x40380000, 0x40180000, 0x40400000, 0xbff00000, 0xc0bc0000,
; RUN-ARG: scores = 0x40600000, 0x3ec00000, 0xc0480000, 0x7f800001, 0x40c40000, 0x40dc0000, 0xc0180000, 0x3f900000,
; RUN-ARG: scores = 0xc0380000, 0x3fc00000, 0xc0280000, 0xbfe00000, 0xffffffff, 0xc08c0000, 0x3ff00000, 0xc0d80000,
; RUN-ARG: scores = 0x40a80000, 0x40900000, 0xc0880000, 0x40c00000, 0xc0e40000, 0x00000000, 0xc0b40000, 0xbf600000,
; RUN-ARG: scores = 0x40940000, 0xc08c0000, 0xc0e80000, 0xbfd00000, 0xc09c0000, 0xc0d40000, 0x80000000, 0xc0500000,
; RUN-ARG: scores = 0x40300000, 0xc09c0000, 0x40e00000, 0xc0100000, 0xc0cc0000, 0x40000000, 0x40d80000, 0x00800000,
; RUN-ARG: scores = 0x40e80000, 0xbe000000, 0xbfa00000, 0x3ff00000, 0x40fc0000, 0x40e40000, 0xbf400000, 0x40800000,
; RUN-ARG: scores = 0x7f800000, 0x3ec00000, 0x40900000, 0xbfb00000, 0x40700000, 0x40580000, 0x40dc0000, 0xc0c80000,
; RUN-ARG: scores = 0x40680000, 0x00800000, 0x40ec0000, 0xc0fc0000, 0x40b80000, 0x40f40000, 0x40e80000, 0xc0b40000,
; RUN-ARG: scores = 0x40f00000, 0x40c40000, 0xff800001, 0x7f7fffff*224, 0xff800000, 0x7fffffff, 0x7f800001,
; RUN-ARG: scores = 0xff800001, 0xff800000, 0x7ffffffe, 0xff7fffff, 0xfffffffe, 0xff800000, 0x80000001, 0x7ffffffe,
; RUN-ARG: scores = 0x7f800001, 0x7fc00000, 0xbf800000, 0x7f800000, 0xbf800000, 0xffbfffff, 0xff800001, 0x007fffff,
; RUN-ARG: scores = 0xff7fffff, 0x80000001, 0x80000000, 0xff800001, 0xbf800000, 0x3f800000*410, 0x807fffff*2,
; RUN-ARG: scores = 0x80000001, 0x7fbfffff, 0xffc00000, 0xfffffffe, 0xffc00000, 0xbf800000, 0x7fc00000, 0x7f7fffff,
; RUN-ARG: scores = 0xffc00000, 0x80800000, 0xffffffff, 0x7ffffffe, 0x00000001, 0x80000001, 0x7f800000, 0x807fffff,
; RUN-ARG: scores = 0x007fffff, 0xffffffff, 0x7f800000, 0x7ffffffe, 0x00000001, 0x7ffffffe, 0x7f7fffff*24,
; RUN-ARG: scores = 0xffc00000*18, 0xc09c0000, 0xffc00000*19, 0xbff00000, 0xffc00000*44, 0xc0a80000, 0xffc00000*25,
; RUN-ARG: scores = 0xbe000000, 0xffc00000*40, 0xc0c40000, 0xffc00000*38, 0x40d00000, 0xffc00000*7, 0xbf200000,
; RUN-ARG: scores = 0xffc00000*31, 0x40e80000, 0xffc00000*17, 0x3fe00000, 0xffc00000*28, 0xc09c0000, 0xffc00000*71,
; RUN-ARG: scores = 0xc0700000, 0xffc00000*15, 0x40b40000, 0xffc00000*37, 0x40b40000, 0xffc00000*22, 0x40a80000,
; RUN-ARG: scores = 0xffc00000*57, 0x40580000, 0xffc00000*37, 0x40d80000, 0xffc00000*9, 0x3f600000, 0xffc00000*29,
; RUN-ARG: scores = 0x40e00000, 0xffc00000*30, 0x3fc00000, 0xffc00000*19, 0xc0c40000, 0x40840000, 0xffc00000,
; RUN-ARG: scores = 0x40980000, 0xffc00000*31, 0x3ec00000, 0xffc00000*2
; RUN-ARG: ranges = i32 0x000001aa, 0x000001bd, 0x000001ee, 0x00000252, 0x000000a8, 0x00000272, 0x00000000,
; RUN-ARG: ranges = 0x0000028a
; RUN-ARG: indices = i32 0x5a5a5a5a*96
; RUN-ARG: flags = i32 0x5a5a5a5a*4
; RUN-ARG: paths = i32 0x5a5a5a5a*4
; RUN-ARG: thresholds = float 0x5a5a5a5a*4
target triple = "amdgcn-amd-amdhsa"

@bins = internal addrspace(3) global [256 x i32] poison, align 16
@wave.totals = internal addrspace(3) global [2 x i32] poison, align 16
@found = internal addrspace(3) global [3 x i32] poison, align 16
@codes = internal addrspace(3) global [320 x i32] poison, align 16
@stored.indices = internal addrspace(3) global [320 x i16] poison, align 16
@counts = internal addrspace(3) global [8 x i32] poison, align 16
@taken = internal addrspace(3) global [1 x i32] poison, align 16

define amdgpu_kernel void @threshold_topk(ptr addrspace(1) noalias %scores, ptr addrspace(1) noalias %ranges, ptr addrspace(1) noalias %indices, ptr addrspace(1) noalias %flags, ptr addrspace(1) noalias %paths, ptr addrspace(1) noalias %thresholds) #0 {
entry:
  %row = call i32 @llvm.amdgcn.workgroup.id.x()
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %mul = mul i32 %row, 650
  %scores.row = getelementptr float, ptr addrspace(1) %scores, i32 %mul
  %mul1 = mul i32 %row, 2
  %at = getelementptr i32, ptr addrspace(1) %ranges, i32 %mul1
  %start = load i32, ptr addrspace(1) %at
  %add = add i32 %mul1, 1
  %at1 = getelementptr i32, ptr addrspace(1) %ranges, i32 %add
  %end = load i32, ptr addrspace(1) %at1
  %mul2 = mul i32 %row, 24
  %indices.row = getelementptr i32, ptr addrspace(1) %indices, i32 %mul2
  %length = sub i32 %end, %start
  %ugt = icmp ugt i32 %length, 33
  br i1 %ugt, label %sample.then, label %sample.end

sample.then:
  br label %pass.head

pass.head:
  %prefix = phi i32 [ 0, %sample.then ], [ %prefix5, %owner.end ]
  %mask = phi i32 [ 0, %sample.then ], [ %mask5, %owner.end ]
  %needed = phi i32 [ 12, %sample.then ], [ %needed5, %owner.end ]
  %shift = phi i32 [ 32, %sample.then ], [ %shift1, %owner.end ]
  %more = icmp ugt i32 %shift, 0
  br i1 %more, label %pass.body, label %pass.end

pass.body:
  %sub = sub i32 %shift, 8
  %shift1 = call i32 @llvm.smax.i32(i32 %sub, i32 0)
  %at2 = getelementptr <2 x i32>, ptr addrspace(3) @bins, i32 %lane
  store <2 x i32> zeroinitializer, ptr addrspace(3) %at2, align 8
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  br label %sample.head

sample.head:
  %sample = phi i32 [ %lane, %pass.body ], [ %sample.next, %usable.end ]
  %more1 = icmp slt i32 %sample, 128
  br i1 %more1, label %sample.body, label %sample.end1

sample.body:
  %mul3 = mul i32 %sample, 650
  %index = udiv i32 %mul3, 128
  %at3 = getelementptr float, ptr addrspace(1) %scores.row, i32 %index
  %score = load float, ptr addrspace(1) %at3
  %fabs = call float @llvm.fabs.f32(float %score)
  %finite = fcmp olt float %fabs, 0x7FF0000000000000
  %uge = icmp uge i32 %index, %start
  %ult = icmp ult i32 %index, %end
  %and = and i1 %uge, %ult
  %and1 = and i1 %finite, %and
  br i1 %and1, label %usable.then, label %usable.end

usable.then:
  %is.zero = fcmp oeq float %score, 0.0
  %bits = bitcast float %score to i32
  %select = select i1 %is.zero, i32 0, i32 %bits
  %negative = icmp slt i32 %select, 0
  %toggles = select i1 %negative, i32 -1, i32 -2147483648
  %twiddled = xor i32 %select, %toggles
  %and2 = and i32 %twiddled, %mask
  %matches = icmp eq i32 %and2, %prefix
  br i1 %matches, label %count.then, label %count.end

count.then:
  %xor = xor i32 %twiddled, %prefix
  %lshr = lshr i32 %xor, %shift1
  %at4 = getelementptr i32, ptr addrspace(3) @bins, i32 %lshr
  %ticket = atomicrmw add ptr addrspace(3) %at4, i32 1 syncscope("workgroup") monotonic
  br label %count.end

count.end:
  br label %usable.end

usable.end:
  %sample.next = add i32 %sample, 128
  br label %sample.head

sample.end1:
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %stretch = sub i32 127, %lane
  %at5 = getelementptr <2 x i32>, ptr addrspace(3) @bins, i32 %stretch
  %counts = load <2 x i32>, ptr addrspace(3) %at5, align 8
  %count = extractelement <2 x i32> %counts, i32 0
  %count1 = extractelement <2 x i32> %counts, i32 1
  %add1 = add i32 %count, %count1
  %place = and i32 %lane, 63
  br label %distance.head

distance.head:
  %running = phi i32 [ %add1, %sample.end1 ], [ %running1, %distance.body ]
  %distance = phi i32 [ 1, %sample.end1 ], [ %distance.next, %distance.body ]
  %more2 = icmp ult i32 %distance, 64
  br i1 %more2, label %distance.body, label %distance.end

distance.body:
  %sub1 = sub i32 %place, %distance
  %and3 = and i32 %sub1, 63
  %source = shl i32 %and3, 2
  %lower = call i32 @llvm.amdgcn.ds.bpermute(i32 %source, i32 %running)
  %uge1 = icmp uge i32 %place, %distance
  %select1 = select i1 %uge1, i32 %lower, i32 0
  %running1 = add i32 %running, %select1
  %distance.next = shl i32 %distance, 1
  br label %distance.head

distance.end:
  %sub2 = sub i32 %running, %add1
  %lshr1 = lshr i32 %lane, 6
  %wave = call i32 @llvm.amdgcn.readfirstlane(i32 %lshr1)
  %and4 = and i32 %lane, 63
  %eq = icmp eq i32 %and4, 63
  br i1 %eq, label %last.lane.then, label %last.lane.end

last.lane.then:
  %at6 = getelementptr i32, ptr addrspace(3) @wave.totals, i32 %wave
  store i32 %running, ptr addrspace(3) %at6
  br label %last.lane.end

last.lane.end:
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %share = load i32, ptr addrspace(3) @wave.totals
  %ugt1 = icmp ugt i32 %wave, 0
  %select2 = select i1 %ugt1, i32 %share, i32 0
  %before = add i32 %sub2, %select2
  %at7 = getelementptr i32, ptr addrspace(3) @wave.totals, i32 1
  %share1 = load i32, ptr addrspace(3) %at7
  %total = add i32 %share, %share1
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %add2 = add i32 %before, %add1
  %uge2 = icmp uge i32 %add2, %needed
  %eq1 = icmp eq i32 %stretch, 0
  %or = or i1 %uge2, %eq1
  %ult1 = icmp ult i32 %before, %needed
  %and5 = and i1 %ult1, %or
  br i1 %and5, label %owner.then, label %owner.end

owner.then:
  %mul4 = mul i32 %stretch, 2
  %add3 = add i32 %mul4, 1
  %sub3 = sub i32 %needed, %before
  %extractelement = extractelement <2 x i32> %counts, i32 1
  br label %walk.head

walk.head:
  %bin = phi i32 [ %add3, %owner.then ], [ %sub5, %walk.body ]
  %left = phi i32 [ %sub3, %owner.then ], [ %sub4, %walk.body ]
  %count2 = phi i32 [ %extractelement, %owner.then ], [ %count3, %walk.body ]
  %ult2 = icmp ult i32 %count2, %left
  %ne = icmp ne i32 %bin, 0
  %and6 = and i1 %ult2, %ne
  br i1 %and6, label %walk.body, label %walk.end

walk.body:
  %sub4 = sub i32 %left, %count2
  %sub5 = sub i32 %bin, 1
  %at8 = getelementptr i32, ptr addrspace(3) @bins, i32 %sub5
  %count3 = load i32, ptr addrspace(3) %at8
  br label %walk.head

walk.end:
  store i32 %bin, ptr addrspace(3) @found
  %at9 = getelementptr i32, ptr addrspace(3) @found, i32 1
  store i32 %left, ptr addrspace(3) %at9
  %at10 = getelementptr i32, ptr addrspace(3) @found, i32 2
  store i32 %count2, ptr addrspace(3) %at10
  br label %owner.end

owner.end:
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %load = load i32, ptr addrspace(3) @found
  %digit = call i32 @llvm.amdgcn.readfirstlane(i32 %load)
  %at11 = getelementptr i32, ptr addrspace(3) @found, i32 1
  %load1 = load i32, ptr addrspace(3) %at11
  %needed5 = call i32 @llvm.amdgcn.readfirstlane(i32 %load1)
  %at12 = getelementptr i32, ptr addrspace(3) @found, i32 2
  %load2 = load i32, ptr addrspace(3) %at12
  %tied5 = call i32 @llvm.amdgcn.readfirstlane(i32 %load2)
  %shl = shl i32 %digit, %shift1
  %prefix5 = or i32 %prefix, %shl
  %mask5 = shl i32 -1, %shift1
  br label %pass.head

pass.end:
  %too.few = icmp eq i32 %prefix, 0
  %positive = icmp slt i32 %prefix, 0
  %toggles1 = select i1 %positive, i32 -2147483648, i32 -1
  %untwiddled = xor i32 %prefix, %toggles1
  %number = bitcast i32 %untwiddled to float
  %select3 = select i1 %too.few, float 0xFFF0000000000000, float %number
  br label %sample.end

sample.end:
  %threshold5 = phi float [ 0xFFF0000000000000, %entry ], [ %select3, %pass.end ]
  %is.short = icmp ule i32 %length, 24
  %ult3 = icmp ult i32 %lane, 24
  %and7 = and i1 %is.short, %ult3
  br i1 %and7, label %short.then, label %short.end

short.then:
  %ult4 = icmp ult i32 %lane, %length
  %add4 = add i32 %start, %lane
  %select4 = select i1 %ult4, i32 %add4, i32 -1
  %at13 = getelementptr i32, ptr addrspace(1) %indices.row, i32 %lane
  store i32 %select4, ptr addrspace(1) %at13
  br label %short.end

short.end:
  %xor1 = xor i1 %is.short, true
  br i1 %xor1, label %long.then, label %long.end

long.then:
  %ult5 = icmp ult i32 %lane, 8
  br i1 %ult5, label %fill.then, label %fill.end

fill.then:
  %at14 = getelementptr i32, ptr addrspace(3) @counts, i32 %lane
  store i32 0, ptr addrspace(3) %at14
  br label %fill.end

fill.end:
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %index.first = add i32 %lane, %start
  br label %index.head

index.head:
  %index1 = phi i32 [ %index.first, %fill.end ], [ %index.next, %passes.end ]
  %more3 = icmp slt i32 %index1, %end
  br i1 %more3, label %index.body, label %index.end

index.body:
  %at15 = getelementptr float, ptr addrspace(1) %scores.row, i32 %index1
  %score1 = load float, ptr addrspace(1) %at15
  %oge = fcmp oge float %score1, %threshold5
  br i1 %oge, label %passes.then, label %passes.end

passes.then:
  %lshr2 = lshr i32 %index1, 4
  %segment = and i32 %lshr2, 7
  %at16 = getelementptr i32, ptr addrspace(3) @counts, i32 %segment
  %ticket1 = atomicrmw add ptr addrspace(3) %at16, i32 1 syncscope("workgroup") monotonic
  %ult6 = icmp ult i32 %ticket1, 40
  br i1 %ult6, label %room.then, label %room.end

room.then:
  %mul5 = mul i32 %segment, 40
  %slot = add i32 %mul5, %ticket1
  %is.zero1 = fcmp oeq float %score1, 0.0
  %bits1 = bitcast float %score1 to i32
  %select5 = select i1 %is.zero1, i32 0, i32 %bits1
  %negative1 = icmp slt i32 %select5, 0
  %toggles2 = select i1 %negative1, i32 -1, i32 -2147483648
  %twiddled1 = xor i32 %select5, %toggles2
  %at17 = getelementptr i32, ptr addrspace(3) @codes, i32 %slot
  store i32 %twiddled1, ptr addrspace(3) %at17
  %lshr3 = lshr i32 %index1, 7
  %shl1 = shl i32 %lshr3, 4
  %and8 = and i32 %index1, 15
  %or1 = or i32 %shl1, %and8
  %trunc = trunc i32 %or1 to i16
  %at18 = getelementptr i16, ptr addrspace(3) @stored.indices, i32 %slot
  store i16 %trunc, ptr addrspace(3) %at18
  br label %room.end

room.end:
  br label %passes.end

passes.end:
  %index.next = add i32 %index1, 128
  br label %index.head

index.end:
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  br label %segment.head

segment.head:
  %total1 = phi i32 [ 0, %index.end ], [ %add5, %segment.body ]
  %fullest = phi i32 [ 0, %index.end ], [ %umax, %segment.body ]
  %segment1 = phi i32 [ 0, %index.end ], [ %segment.next, %segment.body ]
  %more4 = icmp slt i32 %segment1, 8
  br i1 %more4, label %segment.body, label %segment.end

segment.body:
  %at19 = getelementptr i32, ptr addrspace(3) @counts, i32 %segment1
  %count4 = load i32, ptr addrspace(3) %at19
  %add5 = add i32 %total1, %count4
  %umax = call i32 @llvm.umax.i32(i32 %fullest, i32 %count4)
  %segment.next = add i32 %segment1, 1
  br label %segment.head

segment.end:
  %ult7 = icmp ult i32 %total1, 24
  %select6 = select i1 %ult7, i32 4, i32 2
  %overflows = icmp ugt i32 %fullest, 40
  %select7 = select i1 %overflows, i32 3, i32 %select6
  %path2 = call i32 @llvm.amdgcn.readfirstlane(i32 %select7)
  %eq2 = icmp eq i32 %path2, 2
  br i1 %eq2, label %fast.then, label %fast.end

fast.then:
  %ult8 = icmp ult i32 %lane, 1
  br i1 %ult8, label %fill.then1, label %fill.end1

fill.then1:
  %at20 = getelementptr i32, ptr addrspace(3) @taken, i32 %lane
  store i32 0, ptr addrspace(3) %at20
  br label %fill.end1

fill.end1:
  br label %pass.head1

pass.head1:
  %prefix6 = phi i64 [ 0, %fill.end1 ], [ %prefix11, %owner.end1 ]
  %mask6 = phi i64 [ 0, %fill.end1 ], [ %mask11, %owner.end1 ]
  %needed6 = phi i32 [ 24, %fill.end1 ], [ %needed11, %owner.end1 ]
  %tied6 = phi i32 [ -1, %fill.end1 ], [ %tied11, %owner.end1 ]
  %shift6 = phi i32 [ 64, %fill.end1 ], [ %shift7, %owner.end1 ]
  %more5 = icmp ugt i32 %shift6, 22
  %ugt2 = icmp ugt i32 %tied6, %needed6
  %and9 = and i1 %more5, %ugt2
  br i1 %and9, label %pass.body1, label %pass.end1

pass.body1:
  %sub6 = sub i32 %shift6, 8
  %shift7 = call i32 @llvm.smax.i32(i32 %sub6, i32 22)
  %zext = zext i32 %shift7 to i64
  %at21 = getelementptr <2 x i32>, ptr addrspace(3) @bins, i32 %lane
  store <2 x i32> zeroinitializer, ptr addrspace(3) %at21, align 8
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  br label %slot.head

slot.head:
  %slot1 = phi i32 [ %lane, %pass.body1 ], [ %slot.next, %filled.end ]
  %more6 = icmp slt i32 %slot1, 320
  br i1 %more6, label %slot.body, label %slot.end

slot.body:
  %segment2 = udiv i32 %slot1, 40
  %at22 = getelementptr i32, ptr addrspace(3) @counts, i32 %segment2
  %count5 = load i32, ptr addrspace(3) %at22
  %urem = urem i32 %slot1, 40
  %ult9 = icmp ult i32 %urem, %count5
  br i1 %ult9, label %filled.then, label %filled.end

filled.then:
  %at23 = getelementptr i16, ptr addrspace(3) @stored.indices, i32 %slot1
  %stored = load i16, ptr addrspace(3) %at23
  %zext1 = zext i16 %stored to i32
  %lshr4 = lshr i32 %zext1, 4
  %shl2 = shl i32 %lshr4, 7
  %shl3 = shl i32 %segment2, 4
  %or2 = or i32 %shl2, %shl3
  %and10 = and i32 %zext1, 15
  %or3 = or i32 %or2, %and10
  %at24 = getelementptr i32, ptr addrspace(3) @codes, i32 %slot1
  %code = load i32, ptr addrspace(3) %at24
  %zext2 = zext i32 %code to i64
  %shl4 = shl i64 %zext2, 32
  %zext3 = zext i32 %or3 to i64
  %packed = or i64 %shl4, %zext3
  %lshr5 = lshr i64 %packed, 32
  %trunc1 = trunc i64 %lshr5 to i32
  %trunc2 = trunc i64 %packed to i32
  %ne1 = icmp ne i32 %trunc1, 0
  br i1 %ne1, label %occupied.then, label %occupied.end

occupied.then:
  %xor2 = xor i32 %trunc2, -1
  %shl5 = shl i32 %xor2, 22
  %zext4 = zext i32 %trunc1 to i64
  %shl6 = shl i64 %zext4, 32
  %zext5 = zext i32 %shl5 to i64
  %packed1 = or i64 %shl6, %zext5
  %and11 = and i64 %packed1, %mask6
  %matches1 = icmp eq i64 %and11, %prefix6
  br i1 %matches1, label %count.then1, label %count.end1

count.then1:
  %xor3 = xor i64 %packed1, %prefix6
  %lshr6 = lshr i64 %xor3, %zext
  %digit1 = trunc i64 %lshr6 to i32
  %at25 = getelementptr i32, ptr addrspace(3) @bins, i32 %digit1
  %ticket2 = atomicrmw add ptr addrspace(3) %at25, i32 1 syncscope("workgroup") monotonic
  br label %count.end1

count.end1:
  br label %occupied.end

occupied.end:
  br label %filled.end

filled.end:
  %slot.next = add i32 %slot1, 128
  br label %slot.head

slot.end:
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %stretch1 = sub i32 127, %lane
  %at26 = getelementptr <2 x i32>, ptr addrspace(3) @bins, i32 %stretch1
  %counts1 = load <2 x i32>, ptr addrspace(3) %at26, align 8
  %count6 = extractelement <2 x i32> %counts1, i32 0
  %count7 = extractelement <2 x i32> %counts1, i32 1
  %add6 = add i32 %count6, %count7
  %place1 = and i32 %lane, 63
  br label %distance.head1

distance.head1:
  %running4 = phi i32 [ %add6, %slot.end ], [ %running5, %distance.body1 ]
  %distance3 = phi i32 [ 1, %slot.end ], [ %distance.next1, %distance.body1 ]
  %more7 = icmp ult i32 %distance3, 64
  br i1 %more7, label %distance.body1, label %distance.end1

distance.body1:
  %sub7 = sub i32 %place1, %distance3
  %and12 = and i32 %sub7, 63
  %source1 = shl i32 %and12, 2
  %lower1 = call i32 @llvm.amdgcn.ds.bpermute(i32 %source1, i32 %running4)
  %uge3 = icmp uge i32 %place1, %distance3
  %select8 = select i1 %uge3, i32 %lower1, i32 0
  %running5 = add i32 %running4, %select8
  %distance.next1 = shl i32 %distance3, 1
  br label %distance.head1

distance.end1:
  %sub8 = sub i32 %running4, %add6
  %lshr7 = lshr i32 %lane, 6
  %wave1 = call i32 @llvm.amdgcn.readfirstlane(i32 %lshr7)
  %and13 = and i32 %lane, 63
  %eq3 = icmp eq i32 %and13, 63
  br i1 %eq3, label %last.lane.then1, label %last.lane.end1

last.lane.then1:
  %at27 = getelementptr i32, ptr addrspace(3) @wave.totals, i32 %wave1
  store i32 %running4, ptr addrspace(3) %at27
  br label %last.lane.end1

last.lane.end1:
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %share2 = load i32, ptr addrspace(3) @wave.totals
  %ugt3 = icmp ugt i32 %wave1, 0
  %select9 = select i1 %ugt3, i32 %share2, i32 0
  %before1 = add i32 %sub8, %select9
  %at28 = getelementptr i32, ptr addrspace(3) @wave.totals, i32 1
  %share3 = load i32, ptr addrspace(3) %at28
  %total5 = add i32 %share2, %share3
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %add7 = add i32 %before1, %add6
  %uge4 = icmp uge i32 %add7, %needed6
  %eq4 = icmp eq i32 %stretch1, 0
  %or4 = or i1 %uge4, %eq4
  %ult10 = icmp ult i32 %before1, %needed6
  %and14 = and i1 %ult10, %or4
  br i1 %and14, label %owner.then1, label %owner.end1

owner.then1:
  %mul6 = mul i32 %stretch1, 2
  %add8 = add i32 %mul6, 1
  %sub9 = sub i32 %needed6, %before1
  %extractelement1 = extractelement <2 x i32> %counts1, i32 1
  br label %walk.head1

walk.head1:
  %bin1 = phi i32 [ %add8, %owner.then1 ], [ %sub11, %walk.body1 ]
  %left1 = phi i32 [ %sub9, %owner.then1 ], [ %sub10, %walk.body1 ]
  %count8 = phi i32 [ %extractelement1, %owner.then1 ], [ %count9, %walk.body1 ]
  %ult11 = icmp ult i32 %count8, %left1
  %ne2 = icmp ne i32 %bin1, 0
  %and15 = and i1 %ult11, %ne2
  br i1 %and15, label %walk.body1, label %walk.end1

walk.body1:
  %sub10 = sub i32 %left1, %count8
  %sub11 = sub i32 %bin1, 1
  %at29 = getelementptr i32, ptr addrspace(3) @bins, i32 %sub11
  %count9 = load i32, ptr addrspace(3) %at29
  br label %walk.head1

walk.end1:
  store i32 %bin1, ptr addrspace(3) @found
  %at30 = getelementptr i32, ptr addrspace(3) @found, i32 1
  store i32 %left1, ptr addrspace(3) %at30
  %at31 = getelementptr i32, ptr addrspace(3) @found, i32 2
  store i32 %count8, ptr addrspace(3) %at31
  br label %owner.end1

owner.end1:
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %load3 = load i32, ptr addrspace(3) @found
  %digit2 = call i32 @llvm.amdgcn.readfirstlane(i32 %load3)
  %at32 = getelementptr i32, ptr addrspace(3) @found, i32 1
  %load4 = load i32, ptr addrspace(3) %at32
  %needed11 = call i32 @llvm.amdgcn.readfirstlane(i32 %load4)
  %at33 = getelementptr i32, ptr addrspace(3) @found, i32 2
  %load5 = load i32, ptr addrspace(3) %at33
  %tied11 = call i32 @llvm.amdgcn.readfirstlane(i32 %load5)
  %zext6 = zext i32 %digit2 to i64
  %shl7 = shl i64 %zext6, %zext
  %prefix11 = or i64 %prefix6, %shl7
  %mask11 = shl i64 -1, %zext
  br label %pass.head1

pass.end1:
  br label %slot.head1

slot.head1:
  %slot2 = phi i32 [ %lane, %pass.end1 ], [ %slot.next1, %filled.end1 ]
  %more8 = icmp slt i32 %slot2, 320
  br i1 %more8, label %slot.body1, label %slot.end1

slot.body1:
  %segment3 = udiv i32 %slot2, 40
  %at34 = getelementptr i32, ptr addrspace(3) @counts, i32 %segment3
  %count10 = load i32, ptr addrspace(3) %at34
  %urem1 = urem i32 %slot2, 40
  %ult12 = icmp ult i32 %urem1, %count10
  br i1 %ult12, label %filled.then1, label %filled.end1

filled.then1:
  %at35 = getelementptr i16, ptr addrspace(3) @stored.indices, i32 %slot2
  %stored1 = load i16, ptr addrspace(3) %at35
  %zext7 = zext i16 %stored1 to i32
  %lshr8 = lshr i32 %zext7, 4
  %shl8 = shl i32 %lshr8, 7
  %shl9 = shl i32 %segment3, 4
  %or5 = or i32 %shl8, %shl9
  %and16 = and i32 %zext7, 15
  %or6 = or i32 %or5, %and16
  %at36 = getelementptr i32, ptr addrspace(3) @codes, i32 %slot2
  %code1 = load i32, ptr addrspace(3) %at36
  %zext8 = zext i32 %code1 to i64
  %shl10 = shl i64 %zext8, 32
  %zext9 = zext i32 %or6 to i64
  %packed2 = or i64 %shl10, %zext9
  %lshr9 = lshr i64 %packed2, 32
  %trunc3 = trunc i64 %lshr9 to i32
  %trunc4 = trunc i64 %packed2 to i32
  %ne3 = icmp ne i32 %trunc3, 0
  br i1 %ne3, label %occupied.then1, label %occupied.end1

occupied.then1:
  %xor4 = xor i32 %trunc4, -1
  %shl11 = shl i32 %xor4, 22
  %zext10 = zext i32 %trunc3 to i64
  %shl12 = shl i64 %zext10, 32
  %zext11 = zext i32 %shl11 to i64
  %packed3 = or i64 %shl12, %zext11
  %uge5 = icmp uge i64 %packed3, %prefix6
  br i1 %uge5, label %chosen.then, label %chosen.end

chosen.then:
  %ticket3 = atomicrmw add ptr addrspace(3) @taken, i32 1 syncscope("workgroup") monotonic
  %trunc5 = trunc i64 %packed2 to i32
  %at37 = getelementptr i32, ptr addrspace(1) %indices.row, i32 %ticket3
  store i32 %trunc5, ptr addrspace(1) %at37
  br label %chosen.end

chosen.end:
  br label %occupied.end1

occupied.end1:
  br label %filled.end1

filled.end1:
  %slot.next1 = add i32 %slot2, 128
  br label %slot.head1

slot.end1:
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  br label %fast.end

fast.end:
  br label %long.end

long.end:
  %path10 = phi i32 [ 1, %short.end ], [ %path2, %fast.end ]
  %failed = icmp uge i32 %path10, 3
  br i1 %failed, label %failed.then, label %failed.end

failed.then:
  %ult13 = icmp ult i32 %lane, 24
  br i1 %ult13, label %fill.then2, label %fill.end2

fill.then2:
  %at38 = getelementptr i32, ptr addrspace(1) %indices.row, i32 %lane
  store i32 -1, ptr addrspace(1) %at38
  br label %fill.end2

fill.end2:
  br label %failed.end

failed.end:
  %eq5 = icmp eq i32 %lane, 0
  br i1 %eq5, label %report.then, label %report.end

report.then:
  %zext12 = zext i1 %failed to i32
  %at39 = getelementptr i32, ptr addrspace(1) %flags, i32 %row
  store i32 %zext12, ptr addrspace(1) %at39
  %at40 = getelementptr i32, ptr addrspace(1) %paths, i32 %row
  store i32 %path10, ptr addrspace(1) %at40
  %at41 = getelementptr float, ptr addrspace(1) %thresholds, i32 %row
  store float %threshold5, ptr addrspace(1) %at41
  br label %report.end

report.end:
  ret void
}

declare float @llvm.fabs.f32(float)
declare i32 @llvm.amdgcn.ds.bpermute(i32, i32)
declare i32 @llvm.amdgcn.readfirstlane(i32)
declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.workitem.id.x()
declare i32 @llvm.smax.i32(i32, i32)
declare i32 @llvm.umax.i32(i32, i32)
declare void @llvm.amdgcn.s.barrier()

attributes #0 = { "amdgpu-flat-work-group-size"="128,128" "target-cpu"="gfx950" }
