; FusedIndexTopK's sampled threshold, filter into 8 segments and radix select, then the repair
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
@best = internal addrspace(3) global [24 x i64] poison, align 16
@pool = internal addrspace(3) global [48 x i64] poison, align 16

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
  %second.half = getelementptr i64, ptr addrspace(3) @pool, i32 24
  %ult14 = icmp ult i32 %lane, 24
  br i1 %ult14, label %fill.then3, label %fill.end3

fill.then3:
  %at39 = getelementptr i64, ptr addrspace(3) @best, i32 %lane
  store i64 0, ptr addrspace(3) %at39
  br label %fill.end3

fill.end3:
  br label %chunk.head

chunk.head:
  %chunk = phi i32 [ %start, %fill.end3 ], [ %chunk.next, %slot.end3 ]
  %more9 = icmp slt i32 %chunk, %end
  br i1 %more9, label %chunk.body, label %chunk.end

chunk.body:
  %ult15 = icmp ult i32 %lane, 24
  br i1 %ult15, label %carry.then, label %carry.end

carry.then:
  %at40 = getelementptr i64, ptr addrspace(3) @best, i32 %lane
  %load6 = load i64, ptr addrspace(3) %at40
  %at41 = getelementptr i64, ptr addrspace(3) @pool, i32 %lane
  store i64 %load6, ptr addrspace(3) %at41
  %at42 = getelementptr i64, ptr addrspace(3) %second.half, i32 %lane
  store i64 0, ptr addrspace(3) %at42
  br label %carry.end

carry.end:
  %add9 = add i32 %chunk, 384
  %umin = call i32 @llvm.umin.i32(i32 %add9, i32 %end)
  %ult16 = icmp ult i32 %lane, 1
  br i1 %ult16, label %fill.then4, label %fill.end4

fill.then4:
  %at43 = getelementptr i32, ptr addrspace(3) @taken, i32 %lane
  store i32 0, ptr addrspace(3) %at43
  br label %fill.end4

fill.end4:
  br label %pass.head2

pass.head2:
  %prefix13 = phi i64 [ 0, %fill.end4 ], [ %prefix18, %owner.end2 ]
  %mask13 = phi i64 [ 0, %fill.end4 ], [ %mask18, %owner.end2 ]
  %needed13 = phi i32 [ 24, %fill.end4 ], [ %needed18, %owner.end2 ]
  %tied13 = phi i32 [ -1, %fill.end4 ], [ %tied18, %owner.end2 ]
  %shift13 = phi i32 [ 64, %fill.end4 ], [ %shift14, %owner.end2 ]
  %more10 = icmp ugt i32 %shift13, 22
  %ugt4 = icmp ugt i32 %tied13, %needed13
  %and17 = and i1 %more10, %ugt4
  br i1 %and17, label %pass.body2, label %pass.end2

pass.body2:
  %sub12 = sub i32 %shift13, 8
  %shift14 = call i32 @llvm.smax.i32(i32 %sub12, i32 22)
  %zext12 = zext i32 %shift14 to i64
  %at44 = getelementptr <2 x i32>, ptr addrspace(3) @bins, i32 %lane
  store <2 x i32> zeroinitializer, ptr addrspace(3) %at44, align 8
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %index.first1 = add i32 %lane, %chunk
  br label %index.head1

index.head1:
  %index2 = phi i32 [ %index.first1, %pass.body2 ], [ %index.next1, %occupied.end2 ]
  %more11 = icmp slt i32 %index2, %umin
  br i1 %more11, label %index.body1, label %index.end1

index.body1:
  %at45 = getelementptr float, ptr addrspace(1) %scores.row, i32 %index2
  %score2 = load float, ptr addrspace(1) %at45
  %is.zero2 = fcmp oeq float %score2, 0.0
  %bits2 = bitcast float %score2 to i32
  %select10 = select i1 %is.zero2, i32 0, i32 %bits2
  %negative2 = icmp slt i32 %select10, 0
  %toggles3 = select i1 %negative2, i32 -1, i32 -2147483648
  %twiddled2 = xor i32 %select10, %toggles3
  %zext13 = zext i32 %twiddled2 to i64
  %shl13 = shl i64 %zext13, 32
  %zext14 = zext i32 %index2 to i64
  %packed4 = or i64 %shl13, %zext14
  %lshr10 = lshr i64 %packed4, 32
  %trunc6 = trunc i64 %lshr10 to i32
  %trunc7 = trunc i64 %packed4 to i32
  %ne4 = icmp ne i32 %trunc6, 0
  br i1 %ne4, label %occupied.then2, label %occupied.end2

occupied.then2:
  %xor5 = xor i32 %trunc7, -1
  %shl14 = shl i32 %xor5, 22
  %zext15 = zext i32 %trunc6 to i64
  %shl15 = shl i64 %zext15, 32
  %zext16 = zext i32 %shl14 to i64
  %packed5 = or i64 %shl15, %zext16
  %and18 = and i64 %packed5, %mask13
  %matches2 = icmp eq i64 %and18, %prefix13
  br i1 %matches2, label %count.then2, label %count.end2

count.then2:
  %xor6 = xor i64 %packed5, %prefix13
  %lshr11 = lshr i64 %xor6, %zext12
  %digit3 = trunc i64 %lshr11 to i32
  %at46 = getelementptr i32, ptr addrspace(3) @bins, i32 %digit3
  %ticket4 = atomicrmw add ptr addrspace(3) %at46, i32 1 syncscope("workgroup") monotonic
  br label %count.end2

count.end2:
  br label %occupied.end2

occupied.end2:
  %index.next1 = add i32 %index2, 128
  br label %index.head1

index.end1:
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %stretch2 = sub i32 127, %lane
  %at47 = getelementptr <2 x i32>, ptr addrspace(3) @bins, i32 %stretch2
  %counts2 = load <2 x i32>, ptr addrspace(3) %at47, align 8
  %count11 = extractelement <2 x i32> %counts2, i32 0
  %count12 = extractelement <2 x i32> %counts2, i32 1
  %add10 = add i32 %count11, %count12
  %place2 = and i32 %lane, 63
  br label %distance.head2

distance.head2:
  %running8 = phi i32 [ %add10, %index.end1 ], [ %running9, %distance.body2 ]
  %distance6 = phi i32 [ 1, %index.end1 ], [ %distance.next2, %distance.body2 ]
  %more12 = icmp ult i32 %distance6, 64
  br i1 %more12, label %distance.body2, label %distance.end2

distance.body2:
  %sub13 = sub i32 %place2, %distance6
  %and19 = and i32 %sub13, 63
  %source2 = shl i32 %and19, 2
  %lower2 = call i32 @llvm.amdgcn.ds.bpermute(i32 %source2, i32 %running8)
  %uge6 = icmp uge i32 %place2, %distance6
  %select11 = select i1 %uge6, i32 %lower2, i32 0
  %running9 = add i32 %running8, %select11
  %distance.next2 = shl i32 %distance6, 1
  br label %distance.head2

distance.end2:
  %sub14 = sub i32 %running8, %add10
  %lshr12 = lshr i32 %lane, 6
  %wave2 = call i32 @llvm.amdgcn.readfirstlane(i32 %lshr12)
  %and20 = and i32 %lane, 63
  %eq5 = icmp eq i32 %and20, 63
  br i1 %eq5, label %last.lane.then2, label %last.lane.end2

last.lane.then2:
  %at48 = getelementptr i32, ptr addrspace(3) @wave.totals, i32 %wave2
  store i32 %running8, ptr addrspace(3) %at48
  br label %last.lane.end2

last.lane.end2:
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %share4 = load i32, ptr addrspace(3) @wave.totals
  %ugt5 = icmp ugt i32 %wave2, 0
  %select12 = select i1 %ugt5, i32 %share4, i32 0
  %before2 = add i32 %sub14, %select12
  %at49 = getelementptr i32, ptr addrspace(3) @wave.totals, i32 1
  %share5 = load i32, ptr addrspace(3) %at49
  %total10 = add i32 %share4, %share5
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %add11 = add i32 %before2, %add10
  %uge7 = icmp uge i32 %add11, %needed13
  %eq6 = icmp eq i32 %stretch2, 0
  %or7 = or i1 %uge7, %eq6
  %ult17 = icmp ult i32 %before2, %needed13
  %and21 = and i1 %ult17, %or7
  br i1 %and21, label %owner.then2, label %owner.end2

owner.then2:
  %mul7 = mul i32 %stretch2, 2
  %add12 = add i32 %mul7, 1
  %sub15 = sub i32 %needed13, %before2
  %extractelement2 = extractelement <2 x i32> %counts2, i32 1
  br label %walk.head2

walk.head2:
  %bin2 = phi i32 [ %add12, %owner.then2 ], [ %sub17, %walk.body2 ]
  %left2 = phi i32 [ %sub15, %owner.then2 ], [ %sub16, %walk.body2 ]
  %count13 = phi i32 [ %extractelement2, %owner.then2 ], [ %count14, %walk.body2 ]
  %ult18 = icmp ult i32 %count13, %left2
  %ne5 = icmp ne i32 %bin2, 0
  %and22 = and i1 %ult18, %ne5
  br i1 %and22, label %walk.body2, label %walk.end2

walk.body2:
  %sub16 = sub i32 %left2, %count13
  %sub17 = sub i32 %bin2, 1
  %at50 = getelementptr i32, ptr addrspace(3) @bins, i32 %sub17
  %count14 = load i32, ptr addrspace(3) %at50
  br label %walk.head2

walk.end2:
  store i32 %bin2, ptr addrspace(3) @found
  %at51 = getelementptr i32, ptr addrspace(3) @found, i32 1
  store i32 %left2, ptr addrspace(3) %at51
  %at52 = getelementptr i32, ptr addrspace(3) @found, i32 2
  store i32 %count13, ptr addrspace(3) %at52
  br label %owner.end2

owner.end2:
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %load7 = load i32, ptr addrspace(3) @found
  %digit4 = call i32 @llvm.amdgcn.readfirstlane(i32 %load7)
  %at53 = getelementptr i32, ptr addrspace(3) @found, i32 1
  %load8 = load i32, ptr addrspace(3) %at53
  %needed18 = call i32 @llvm.amdgcn.readfirstlane(i32 %load8)
  %at54 = getelementptr i32, ptr addrspace(3) @found, i32 2
  %load9 = load i32, ptr addrspace(3) %at54
  %tied18 = call i32 @llvm.amdgcn.readfirstlane(i32 %load9)
  %zext17 = zext i32 %digit4 to i64
  %shl16 = shl i64 %zext17, %zext12
  %prefix18 = or i64 %prefix13, %shl16
  %mask18 = shl i64 -1, %zext12
  br label %pass.head2

pass.end2:
  %index.first2 = add i32 %lane, %chunk
  br label %index.head2

index.head2:
  %index3 = phi i32 [ %index.first2, %pass.end2 ], [ %index.next2, %occupied.end3 ]
  %more13 = icmp slt i32 %index3, %umin
  br i1 %more13, label %index.body2, label %index.end2

index.body2:
  %at55 = getelementptr float, ptr addrspace(1) %scores.row, i32 %index3
  %score3 = load float, ptr addrspace(1) %at55
  %is.zero3 = fcmp oeq float %score3, 0.0
  %bits3 = bitcast float %score3 to i32
  %select13 = select i1 %is.zero3, i32 0, i32 %bits3
  %negative3 = icmp slt i32 %select13, 0
  %toggles4 = select i1 %negative3, i32 -1, i32 -2147483648
  %twiddled3 = xor i32 %select13, %toggles4
  %zext18 = zext i32 %twiddled3 to i64
  %shl17 = shl i64 %zext18, 32
  %zext19 = zext i32 %index3 to i64
  %packed6 = or i64 %shl17, %zext19
  %lshr13 = lshr i64 %packed6, 32
  %trunc8 = trunc i64 %lshr13 to i32
  %trunc9 = trunc i64 %packed6 to i32
  %ne6 = icmp ne i32 %trunc8, 0
  br i1 %ne6, label %occupied.then3, label %occupied.end3

occupied.then3:
  %xor7 = xor i32 %trunc9, -1
  %shl18 = shl i32 %xor7, 22
  %zext20 = zext i32 %trunc8 to i64
  %shl19 = shl i64 %zext20, 32
  %zext21 = zext i32 %shl18 to i64
  %packed7 = or i64 %shl19, %zext21
  %uge8 = icmp uge i64 %packed7, %prefix13
  br i1 %uge8, label %chosen.then1, label %chosen.end1

chosen.then1:
  %ticket5 = atomicrmw add ptr addrspace(3) @taken, i32 1 syncscope("workgroup") monotonic
  %at56 = getelementptr i64, ptr addrspace(3) %second.half, i32 %ticket5
  store i64 %packed6, ptr addrspace(3) %at56
  br label %chosen.end1

chosen.end1:
  br label %occupied.end3

occupied.end3:
  %index.next2 = add i32 %index3, 128
  br label %index.head2

index.end2:
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %ult19 = icmp ult i32 %lane, 1
  br i1 %ult19, label %fill.then5, label %fill.end5

fill.then5:
  %at57 = getelementptr i32, ptr addrspace(3) @taken, i32 %lane
  store i32 0, ptr addrspace(3) %at57
  br label %fill.end5

fill.end5:
  br label %pass.head3

pass.head3:
  %prefix21 = phi i64 [ 0, %fill.end5 ], [ %prefix30, %owner.end3 ]
  %mask21 = phi i64 [ 0, %fill.end5 ], [ %mask30, %owner.end3 ]
  %needed21 = phi i32 [ 24, %fill.end5 ], [ %needed30, %owner.end3 ]
  %tied21 = phi i32 [ -1, %fill.end5 ], [ %tied30, %owner.end3 ]
  %shift21 = phi i32 [ 64, %fill.end5 ], [ %shift22, %owner.end3 ]
  %more14 = icmp ugt i32 %shift21, 22
  %ugt6 = icmp ugt i32 %tied21, %needed21
  %and23 = and i1 %more14, %ugt6
  br i1 %and23, label %pass.body3, label %pass.end3

pass.body3:
  %sub18 = sub i32 %shift21, 8
  %shift22 = call i32 @llvm.smax.i32(i32 %sub18, i32 22)
  %zext22 = zext i32 %shift22 to i64
  %at58 = getelementptr <2 x i32>, ptr addrspace(3) @bins, i32 %lane
  store <2 x i32> zeroinitializer, ptr addrspace(3) %at58, align 8
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  br label %slot.head2

slot.head2:
  %slot3 = phi i32 [ %lane, %pass.body3 ], [ %slot.next2, %occupied.end4 ]
  %more15 = icmp slt i32 %slot3, 48
  br i1 %more15, label %slot.body2, label %slot.end2

slot.body2:
  %at59 = getelementptr i64, ptr addrspace(3) @pool, i32 %slot3
  %candidate = load i64, ptr addrspace(3) %at59
  %lshr14 = lshr i64 %candidate, 32
  %trunc10 = trunc i64 %lshr14 to i32
  %trunc11 = trunc i64 %candidate to i32
  %ne7 = icmp ne i32 %trunc10, 0
  br i1 %ne7, label %occupied.then4, label %occupied.end4

occupied.then4:
  %xor8 = xor i32 %trunc11, -1
  %shl20 = shl i32 %xor8, 22
  %zext23 = zext i32 %trunc10 to i64
  %shl21 = shl i64 %zext23, 32
  %zext24 = zext i32 %shl20 to i64
  %packed8 = or i64 %shl21, %zext24
  %and24 = and i64 %packed8, %mask21
  %matches3 = icmp eq i64 %and24, %prefix21
  br i1 %matches3, label %count.then3, label %count.end3

count.then3:
  %xor9 = xor i64 %packed8, %prefix21
  %lshr15 = lshr i64 %xor9, %zext22
  %digit5 = trunc i64 %lshr15 to i32
  %at60 = getelementptr i32, ptr addrspace(3) @bins, i32 %digit5
  %ticket6 = atomicrmw add ptr addrspace(3) %at60, i32 1 syncscope("workgroup") monotonic
  br label %count.end3

count.end3:
  br label %occupied.end4

occupied.end4:
  %slot.next2 = add i32 %slot3, 128
  br label %slot.head2

slot.end2:
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %stretch3 = sub i32 127, %lane
  %at61 = getelementptr <2 x i32>, ptr addrspace(3) @bins, i32 %stretch3
  %counts3 = load <2 x i32>, ptr addrspace(3) %at61, align 8
  %count15 = extractelement <2 x i32> %counts3, i32 0
  %count16 = extractelement <2 x i32> %counts3, i32 1
  %add13 = add i32 %count15, %count16
  %place3 = and i32 %lane, 63
  br label %distance.head3

distance.head3:
  %running12 = phi i32 [ %add13, %slot.end2 ], [ %running13, %distance.body3 ]
  %distance9 = phi i32 [ 1, %slot.end2 ], [ %distance.next3, %distance.body3 ]
  %more16 = icmp ult i32 %distance9, 64
  br i1 %more16, label %distance.body3, label %distance.end3

distance.body3:
  %sub19 = sub i32 %place3, %distance9
  %and25 = and i32 %sub19, 63
  %source3 = shl i32 %and25, 2
  %lower3 = call i32 @llvm.amdgcn.ds.bpermute(i32 %source3, i32 %running12)
  %uge9 = icmp uge i32 %place3, %distance9
  %select14 = select i1 %uge9, i32 %lower3, i32 0
  %running13 = add i32 %running12, %select14
  %distance.next3 = shl i32 %distance9, 1
  br label %distance.head3

distance.end3:
  %sub20 = sub i32 %running12, %add13
  %lshr16 = lshr i32 %lane, 6
  %wave3 = call i32 @llvm.amdgcn.readfirstlane(i32 %lshr16)
  %and26 = and i32 %lane, 63
  %eq7 = icmp eq i32 %and26, 63
  br i1 %eq7, label %last.lane.then3, label %last.lane.end3

last.lane.then3:
  %at62 = getelementptr i32, ptr addrspace(3) @wave.totals, i32 %wave3
  store i32 %running12, ptr addrspace(3) %at62
  br label %last.lane.end3

last.lane.end3:
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %share6 = load i32, ptr addrspace(3) @wave.totals
  %ugt7 = icmp ugt i32 %wave3, 0
  %select15 = select i1 %ugt7, i32 %share6, i32 0
  %before3 = add i32 %sub20, %select15
  %at63 = getelementptr i32, ptr addrspace(3) @wave.totals, i32 1
  %share7 = load i32, ptr addrspace(3) %at63
  %total11 = add i32 %share6, %share7
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %add14 = add i32 %before3, %add13
  %uge10 = icmp uge i32 %add14, %needed21
  %eq8 = icmp eq i32 %stretch3, 0
  %or8 = or i1 %uge10, %eq8
  %ult20 = icmp ult i32 %before3, %needed21
  %and27 = and i1 %ult20, %or8
  br i1 %and27, label %owner.then3, label %owner.end3

owner.then3:
  %mul8 = mul i32 %stretch3, 2
  %add15 = add i32 %mul8, 1
  %sub21 = sub i32 %needed21, %before3
  %extractelement3 = extractelement <2 x i32> %counts3, i32 1
  br label %walk.head3

walk.head3:
  %bin3 = phi i32 [ %add15, %owner.then3 ], [ %sub23, %walk.body3 ]
  %left3 = phi i32 [ %sub21, %owner.then3 ], [ %sub22, %walk.body3 ]
  %count17 = phi i32 [ %extractelement3, %owner.then3 ], [ %count18, %walk.body3 ]
  %ult21 = icmp ult i32 %count17, %left3
  %ne8 = icmp ne i32 %bin3, 0
  %and28 = and i1 %ult21, %ne8
  br i1 %and28, label %walk.body3, label %walk.end3

walk.body3:
  %sub22 = sub i32 %left3, %count17
  %sub23 = sub i32 %bin3, 1
  %at64 = getelementptr i32, ptr addrspace(3) @bins, i32 %sub23
  %count18 = load i32, ptr addrspace(3) %at64
  br label %walk.head3

walk.end3:
  store i32 %bin3, ptr addrspace(3) @found
  %at65 = getelementptr i32, ptr addrspace(3) @found, i32 1
  store i32 %left3, ptr addrspace(3) %at65
  %at66 = getelementptr i32, ptr addrspace(3) @found, i32 2
  store i32 %count17, ptr addrspace(3) %at66
  br label %owner.end3

owner.end3:
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %load10 = load i32, ptr addrspace(3) @found
  %digit6 = call i32 @llvm.amdgcn.readfirstlane(i32 %load10)
  %at67 = getelementptr i32, ptr addrspace(3) @found, i32 1
  %load11 = load i32, ptr addrspace(3) %at67
  %needed30 = call i32 @llvm.amdgcn.readfirstlane(i32 %load11)
  %at68 = getelementptr i32, ptr addrspace(3) @found, i32 2
  %load12 = load i32, ptr addrspace(3) %at68
  %tied30 = call i32 @llvm.amdgcn.readfirstlane(i32 %load12)
  %zext25 = zext i32 %digit6 to i64
  %shl22 = shl i64 %zext25, %zext22
  %prefix30 = or i64 %prefix21, %shl22
  %mask30 = shl i64 -1, %zext22
  br label %pass.head3

pass.end3:
  br label %slot.head3

slot.head3:
  %slot4 = phi i32 [ %lane, %pass.end3 ], [ %slot.next3, %occupied.end5 ]
  %more17 = icmp slt i32 %slot4, 48
  br i1 %more17, label %slot.body3, label %slot.end3

slot.body3:
  %at69 = getelementptr i64, ptr addrspace(3) @pool, i32 %slot4
  %candidate1 = load i64, ptr addrspace(3) %at69
  %lshr17 = lshr i64 %candidate1, 32
  %trunc12 = trunc i64 %lshr17 to i32
  %trunc13 = trunc i64 %candidate1 to i32
  %ne9 = icmp ne i32 %trunc12, 0
  br i1 %ne9, label %occupied.then5, label %occupied.end5

occupied.then5:
  %xor10 = xor i32 %trunc13, -1
  %shl23 = shl i32 %xor10, 22
  %zext26 = zext i32 %trunc12 to i64
  %shl24 = shl i64 %zext26, 32
  %zext27 = zext i32 %shl23 to i64
  %packed9 = or i64 %shl24, %zext27
  %uge11 = icmp uge i64 %packed9, %prefix21
  br i1 %uge11, label %chosen.then2, label %chosen.end2

chosen.then2:
  %ticket7 = atomicrmw add ptr addrspace(3) @taken, i32 1 syncscope("workgroup") monotonic
  %at70 = getelementptr i64, ptr addrspace(3) @best, i32 %ticket7
  store i64 %candidate1, ptr addrspace(3) %at70
  br label %chosen.end2

chosen.end2:
  br label %occupied.end5

occupied.end5:
  %slot.next3 = add i32 %slot4, 128
  br label %slot.head3

slot.end3:
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %chunk.next = add i32 %chunk, 384
  br label %chunk.head

chunk.end:
  %ult22 = icmp ult i32 %lane, 24
  br i1 %ult22, label %output.then, label %output.end

output.then:
  %at71 = getelementptr i64, ptr addrspace(3) @best, i32 %lane
  %candidate2 = load i64, ptr addrspace(3) %at71
  %ne10 = icmp ne i64 %candidate2, 0
  br i1 %ne10, label %occupied.then6, label %occupied.end6

occupied.then6:
  %trunc14 = trunc i64 %candidate2 to i32
  %at72 = getelementptr i32, ptr addrspace(1) %indices.row, i32 %lane
  store i32 %trunc14, ptr addrspace(1) %at72
  br label %occupied.end6

occupied.end6:
  br label %output.end

output.end:
  br label %failed.end

failed.end:
  %flag13 = phi i1 [ %failed, %long.end ], [ false, %output.end ]
  %eq9 = icmp eq i32 %lane, 0
  br i1 %eq9, label %report.then, label %report.end

report.then:
  %zext28 = zext i1 %flag13 to i32
  %at73 = getelementptr i32, ptr addrspace(1) %flags, i32 %row
  store i32 %zext28, ptr addrspace(1) %at73
  %at74 = getelementptr i32, ptr addrspace(1) %paths, i32 %row
  store i32 %path10, ptr addrspace(1) %at74
  %at75 = getelementptr float, ptr addrspace(1) %thresholds, i32 %row
  store float %threshold5, ptr addrspace(1) %at75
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
declare i32 @llvm.umin.i32(i32, i32)
declare void @llvm.amdgcn.s.barrier()

attributes #0 = { "amdgpu-flat-work-group-size"="128,128" "target-cpu"="gfx950" }
