; PyTorch's radix top-k: the 24 largest i32 of each row, in order
; RUN-LAUNCH: 3 128
; RUN-ARG: x = i32 0xfffffffe, 0x7fffffff, 0x7ffedb60, 0x7fffffff, 0x7ffff377, 0x80000000, 0x7ffffeb2,
; RUN-ARG: x = 0x7fffffff, 0x68110fb9, 0x11835a62, 0x3ab16613, 0x7fffffd4, 0x7fffffba, 0x7fffcc37,
; RUN-ARG: x = 0x7fffffff*3, 0x7ffeb4a3, 0x7fffffff, 0x7ffffe77, 0x5d73aa3d, 0x00000001, 0x7fea8a3e,
; RUN-ARG: x = 0xd46e08b2, 0x4139fe6a, 0x7ffeb4a3, 0x461af97a, 0xd29ce0f7, 0x7fffffff, 0x7fffd9a3, 0x7fffffff,
; RUN-ARG: x = 0x7ffeb4a3, 0x7ffffec2, 0x7ffedb60, 0x7fffffff*3, 0x7fffff93, 0x6a569bb7, 0x00000000,
; RUN-ARG: x = 0x7fffffff, 0x461af97a, 0x7fffffff*2, 0x7fffff5b, 0xd46e08b2, 0x7c00369f, 0xd29ce0f7,
; RUN-ARG: x = 0x7fffffff, 0xb3e1018f, 0xcfc1f47f, 0x7fef304c, 0x7fffd1d3, 0x7ff8bb1f, 0x7ffffffe, 0x78c00ac2,
; RUN-ARG: x = 0x7fffff93, 0x78c00ac2, 0x7fffffff, 0x632da3cb, 0x7fffff93, 0x7fffffff, 0xd46e08b2, 0x7fffcc37,
; RUN-ARG: x = 0x78c00ac2, 0x7ffffd14, 0x4139fe6a, 0x7fffffff*2, 0x4139fe6a, 0x7fffffff, 0x8d77f2ad,
; RUN-ARG: x = 0x7fe02ef8, 0x7ffffffb, 0xcfc1f47f, 0x7fffffff, 0xa711bfb6, 0x7ffe4f2b, 0x7fffffff, 0xcfc1f47f,
; RUN-ARG: x = 0x7fffffff, 0x11835a62, 0x7ffffb38, 0x7ffff13d, 0x7ffffec2, 0x7fffe55a, 0x7fffffff, 0x7ffd3083,
; RUN-ARG: x = 0x79a120bd, 0x78c00ac2, 0x253dc0f8, 0x7fffffd4, 0x7ffe6d01, 0x8d77f2ad, 0x7fffff93, 0x7fffffff,
; RUN-ARG: x = 0x80000000, 0x7fffffff*2, 0x7ffffe77, 0x7fffffff, 0x7ffe6d01, 0x7ffffffa, 0x7ffffd14,
; RUN-ARG: x = 0x7ff24812, 0xffffffff, 0x7fffe55d, 0x7fffc02d, 0x7ffff377, 0x733b2393, 0x7fffffff, 0x79a120bd,
; RUN-ARG: x = 0x7fffffff, 0xcfc1f47f, 0x7ffffffc, 0x7ffffff8, 0x7ffff074, 0x7fa311a2, 0x6a569bb7, 0x7fea8a3e,
; RUN-ARG: x = 0x7fffc7e7, 0x632da3cb, 0xb3e1018f, 0x7fffffff, 0x7fffd1d3, 0x7fffcc37, 0x7fffffff, 0x80000000,
; RUN-ARG: x = 0x7fffffff, 0x00000001, 0x7ffffffe, 0x7f8768d6, 0x7ffffffa, 0x7fff9c6f, 0x7ffffd14, 0xffffffff,
; RUN-ARG: x = 0x7fffffff, 0xd29ce0f7, 0x7fffffff, 0x00000001, 0x7fffffff, 0x7ffffffe, 0x7fffffff,
; RUN-ARG: x = 0xffffffff*2, 0x80000001, 0xfffffffe, 0x00000000, 0x80000001, 0x7ffffffe, 0xfffffffe,
; RUN-ARG: x = 0x80000000*2, 0x00000001, 0x00000000, 0x80000000, 0x80000001*3, 0x80000000*3, 0x80000001,
; RUN-ARG: x = 0x80000000*2, 0x80000001*2, 0x80000000*2, 0x80000001*5, 0x80000000*2
; RUN-ARG: bounds = i32 0x00000000, 0x0000008b, 0x0000009b, 0x000000b0
; RUN-ARG: values = i32 0x5a5a5a5a*72
; RUN-ARG: indices = i64 0x5a5a5a5a5a5a5a5a*72
target triple = "amdgcn-amd-amdhsa"

@keys = internal addrspace(3) global [32 x i64] poison, align 16
@taken = internal addrspace(3) global [1 x i32] poison, align 16
@bins = internal addrspace(3) global [256 x i32] poison, align 16
@wave.totals = internal addrspace(3) global [2 x i32] poison, align 16
@found = internal addrspace(3) global [3 x i32] poison, align 16

define amdgpu_kernel void @radix_topk(ptr addrspace(1) noalias %x, ptr addrspace(1) noalias %bounds, ptr addrspace(1) noalias %values, ptr addrspace(1) noalias %indices) #0 {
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
  %mul = mul i32 %row, 24
  %values.row = getelementptr i32, ptr addrspace(1) %values, i32 %mul
  %mul1 = mul i32 %row, 24
  %indices.row = getelementptr i64, ptr addrspace(1) %indices, i32 %mul1
  %ult = icmp ult i32 %lane, 1
  br i1 %ult, label %fill.then, label %fill.end

fill.then:
  %at2 = getelementptr i32, ptr addrspace(3) @taken, i32 %lane
  store i32 0, ptr addrspace(3) %at2
  br label %fill.end

fill.end:
  %ult1 = icmp ult i32 %lane, 32
  br i1 %ult1, label %fill.then1, label %fill.end1

fill.then1:
  %at3 = getelementptr i64, ptr addrspace(3) @keys, i32 %lane
  store i64 -9223372036854775808, ptr addrspace(3) %at3
  br label %fill.end1

fill.end1:
  br label %pass.head

pass.head:
  %prefix = phi i32 [ 0, %fill.end1 ], [ %prefix5, %owner.end ]
  %mask = phi i32 [ 0, %fill.end1 ], [ %mask5, %owner.end ]
  %needed = phi i32 [ 24, %fill.end1 ], [ %needed5, %owner.end ]
  %shift = phi i32 [ 32, %fill.end1 ], [ %shift1, %owner.end ]
  %more = icmp ugt i32 %shift, 0
  br i1 %more, label %pass.body, label %pass.end

pass.body:
  %sub = sub i32 %shift, 8
  %shift1 = call i32 @llvm.smax.i32(i32 %sub, i32 0)
  %at4 = getelementptr <2 x i32>, ptr addrspace(3) @bins, i32 %lane
  store <2 x i32> zeroinitializer, ptr addrspace(3) %at4, align 8
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  br label %index.head

index.head:
  %index = phi i32 [ %lane, %pass.body ], [ %index.next, %count.end ]
  %more1 = icmp slt i32 %index, %length
  br i1 %more1, label %index.body, label %index.end

index.body:
  %at5 = getelementptr i32, ptr addrspace(1) %x.row, i32 %index
  %element = load i32, ptr addrspace(1) %at5
  %unsigned = xor i32 %element, -2147483648
  %and = and i32 %unsigned, %mask
  %matches = icmp eq i32 %and, %prefix
  br i1 %matches, label %count.then, label %count.end

count.then:
  %xor = xor i32 %unsigned, %prefix
  %lshr = lshr i32 %xor, %shift1
  %at6 = getelementptr i32, ptr addrspace(3) @bins, i32 %lshr
  %ticket = atomicrmw add ptr addrspace(3) %at6, i32 1 syncscope("workgroup") monotonic
  br label %count.end

count.end:
  %index.next = add i32 %index, 128
  br label %index.head

index.end:
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %stretch = sub i32 127, %lane
  %at7 = getelementptr <2 x i32>, ptr addrspace(3) @bins, i32 %stretch
  %counts = load <2 x i32>, ptr addrspace(3) %at7, align 8
  %count = extractelement <2 x i32> %counts, i32 0
  %count1 = extractelement <2 x i32> %counts, i32 1
  %add1 = add i32 %count, %count1
  %place = and i32 %lane, 63
  br label %distance.head

distance.head:
  %running = phi i32 [ %add1, %index.end ], [ %running1, %distance.body ]
  %distance = phi i32 [ 1, %index.end ], [ %distance.next, %distance.body ]
  %more2 = icmp ult i32 %distance, 64
  br i1 %more2, label %distance.body, label %distance.end

distance.body:
  %sub1 = sub i32 %place, %distance
  %and1 = and i32 %sub1, 63
  %source = shl i32 %and1, 2
  %lower = call i32 @llvm.amdgcn.ds.bpermute(i32 %source, i32 %running)
  %uge = icmp uge i32 %place, %distance
  %select = select i1 %uge, i32 %lower, i32 0
  %running1 = add i32 %running, %select
  %distance.next = shl i32 %distance, 1
  br label %distance.head

distance.end:
  %sub2 = sub i32 %running, %add1
  %lshr1 = lshr i32 %lane, 6
  %wave = call i32 @llvm.amdgcn.readfirstlane(i32 %lshr1)
  %and2 = and i32 %lane, 63
  %eq = icmp eq i32 %and2, 63
  br i1 %eq, label %last.lane.then, label %last.lane.end

last.lane.then:
  %at8 = getelementptr i32, ptr addrspace(3) @wave.totals, i32 %wave
  store i32 %running, ptr addrspace(3) %at8
  br label %last.lane.end

last.lane.end:
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %share = load i32, ptr addrspace(3) @wave.totals
  %ugt = icmp ugt i32 %wave, 0
  %select1 = select i1 %ugt, i32 %share, i32 0
  %before = add i32 %sub2, %select1
  %at9 = getelementptr i32, ptr addrspace(3) @wave.totals, i32 1
  %share1 = load i32, ptr addrspace(3) %at9
  %total = add i32 %share, %share1
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %add2 = add i32 %before, %add1
  %uge1 = icmp uge i32 %add2, %needed
  %eq1 = icmp eq i32 %stretch, 0
  %or = or i1 %uge1, %eq1
  %ult2 = icmp ult i32 %before, %needed
  %and3 = and i1 %ult2, %or
  br i1 %and3, label %owner.then, label %owner.end

owner.then:
  %mul2 = mul i32 %stretch, 2
  %add3 = add i32 %mul2, 1
  %sub3 = sub i32 %needed, %before
  %extractelement = extractelement <2 x i32> %counts, i32 1
  br label %walk.head

walk.head:
  %bin = phi i32 [ %add3, %owner.then ], [ %sub5, %walk.body ]
  %left = phi i32 [ %sub3, %owner.then ], [ %sub4, %walk.body ]
  %count2 = phi i32 [ %extractelement, %owner.then ], [ %count3, %walk.body ]
  %ult3 = icmp ult i32 %count2, %left
  %ne = icmp ne i32 %bin, 0
  %and4 = and i1 %ult3, %ne
  br i1 %and4, label %walk.body, label %walk.end

walk.body:
  %sub4 = sub i32 %left, %count2
  %sub5 = sub i32 %bin, 1
  %at10 = getelementptr i32, ptr addrspace(3) @bins, i32 %sub5
  %count3 = load i32, ptr addrspace(3) %at10
  br label %walk.head

walk.end:
  store i32 %bin, ptr addrspace(3) @found
  %at11 = getelementptr i32, ptr addrspace(3) @found, i32 1
  store i32 %left, ptr addrspace(3) %at11
  %at12 = getelementptr i32, ptr addrspace(3) @found, i32 2
  store i32 %count2, ptr addrspace(3) %at12
  br label %owner.end

owner.end:
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %load = load i32, ptr addrspace(3) @found
  %digit = call i32 @llvm.amdgcn.readfirstlane(i32 %load)
  %at13 = getelementptr i32, ptr addrspace(3) @found, i32 1
  %load1 = load i32, ptr addrspace(3) %at13
  %needed5 = call i32 @llvm.amdgcn.readfirstlane(i32 %load1)
  %at14 = getelementptr i32, ptr addrspace(3) @found, i32 2
  %load2 = load i32, ptr addrspace(3) %at14
  %tied5 = call i32 @llvm.amdgcn.readfirstlane(i32 %load2)
  %shl = shl i32 %digit, %shift1
  %prefix5 = or i32 %prefix, %shl
  %mask5 = shl i32 -1, %shift1
  br label %pass.head

pass.end:
  %threshold = xor i32 %prefix, -2147483648
  %sub6 = sub i32 24, %needed
  br label %tile.head

tile.head:
  %next.tie = phi i32 [ %sub6, %pass.end ], [ %next.tie1, %keep.end ]
  %tile = phi i32 [ 0, %pass.end ], [ %tile.next, %keep.end ]
  %more3 = icmp slt i32 %tile, %length
  br i1 %more3, label %tile.body, label %tile.end

tile.body:
  %index1 = add i32 %tile, %lane
  %inside = icmp ult i32 %index1, %length
  %clamped = select i1 %inside, i32 %index1, i32 0
  %at15 = getelementptr i32, ptr addrspace(1) %x.row, i32 %clamped
  %element1 = load i32, ptr addrspace(1) %at15
  %eq2 = icmp eq i32 %element1, %threshold
  %is.tie = and i1 %inside, %eq2
  %ballot = call i64 @llvm.amdgcn.ballot.i64(i1 %is.tie)
  %trunc = trunc i64 %ballot to i32
  %below = call i32 @llvm.amdgcn.mbcnt.lo(i32 %trunc, i32 0)
  %lshr2 = lshr i64 %ballot, 32
  %trunc1 = trunc i64 %lshr2 to i32
  %below1 = call i32 @llvm.amdgcn.mbcnt.hi(i32 %trunc1, i32 %below)
  %ctpop = call i64 @llvm.ctpop.i64(i64 %ballot)
  %trunc2 = trunc i64 %ctpop to i32
  %lshr3 = lshr i32 %lane, 6
  %wave1 = call i32 @llvm.amdgcn.readfirstlane(i32 %lshr3)
  %and5 = and i32 %lane, 63
  %eq3 = icmp eq i32 %and5, 63
  br i1 %eq3, label %last.lane.then1, label %last.lane.end1

last.lane.then1:
  %at16 = getelementptr i32, ptr addrspace(3) @wave.totals, i32 %wave1
  store i32 %trunc2, ptr addrspace(3) %at16
  br label %last.lane.end1

last.lane.end1:
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %share2 = load i32, ptr addrspace(3) @wave.totals
  %ugt1 = icmp ugt i32 %wave1, 0
  %select2 = select i1 %ugt1, i32 %share2, i32 0
  %before1 = add i32 %below1, %select2
  %at17 = getelementptr i32, ptr addrspace(3) @wave.totals, i32 1
  %share3 = load i32, ptr addrspace(3) %at17
  %total1 = add i32 %share2, %share3
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %add4 = add i32 %next.tie, %before1
  %select3 = select i1 %is.tie, i32 %add4, i32 24
  %sgt = icmp sgt i32 %element1, %threshold
  %and6 = and i1 %inside, %sgt
  br i1 %and6, label %above.then, label %above.end

above.then:
  %ticket1 = atomicrmw add ptr addrspace(3) @taken, i32 1 syncscope("workgroup") monotonic
  br label %above.end

above.end:
  %slot = phi i32 [ %select3, %last.lane.end1 ], [ %ticket1, %above.then ]
  %ult4 = icmp ult i32 %slot, 24
  br i1 %ult4, label %keep.then, label %keep.end

keep.then:
  %not.index = xor i32 %index1, -1
  %zext = zext i32 %element1 to i64
  %shl1 = shl i64 %zext, 32
  %zext1 = zext i32 %not.index to i64
  %packed = or i64 %shl1, %zext1
  %at18 = getelementptr i64, ptr addrspace(3) @keys, i32 %slot
  store i64 %packed, ptr addrspace(3) %at18
  br label %keep.end

keep.end:
  %next.tie1 = add i32 %next.tie, %total1
  %tile.next = add i32 %tile, 128
  br label %tile.head

tile.end:
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %has.pair = icmp ult i32 %lane, 16
  br label %run.head

run.head:
  %run = phi i32 [ 2, %tile.end ], [ %run.next, %gap.end ]
  %more4 = icmp ult i32 %run, 64
  br i1 %more4, label %run.body, label %run.end

run.body:
  %lshr4 = lshr i32 %run, 1
  br label %gap.head

gap.head:
  %gap = phi i32 [ %lshr4, %run.body ], [ %gap.next, %pair.end ]
  %ne1 = icmp ne i32 %gap, 0
  br i1 %ne1, label %gap.body, label %gap.end

gap.body:
  br i1 %has.pair, label %pair.then, label %pair.end

pair.then:
  %shl2 = shl i32 %lane, 1
  %sub7 = sub i32 %gap, 1
  %and7 = and i32 %lane, %sub7
  %first = sub i32 %shl2, %and7
  %second = add i32 %first, %gap
  %at19 = getelementptr i64, ptr addrspace(3) @keys, i32 %first
  %x1 = load i64, ptr addrspace(3) %at19
  %at20 = getelementptr i64, ptr addrspace(3) @keys, i32 %second
  %y = load i64, ptr addrspace(3) %at20
  %and8 = and i32 %first, %run
  %falls = icmp eq i32 %and8, 0
  %max = call i64 @llvm.smax.i64(i64 %x1, i64 %y)
  %select4 = select i1 %falls, i32 %first, i32 %second
  %at21 = getelementptr i64, ptr addrspace(3) @keys, i32 %select4
  store i64 %max, ptr addrspace(3) %at21
  %min = call i64 @llvm.smin.i64(i64 %x1, i64 %y)
  %select5 = select i1 %falls, i32 %second, i32 %first
  %at22 = getelementptr i64, ptr addrspace(3) @keys, i32 %select5
  store i64 %min, ptr addrspace(3) %at22
  br label %pair.end

pair.end:
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %gap.next = lshr i32 %gap, 1
  br label %gap.head

gap.end:
  %run.next = shl i32 %run, 1
  br label %run.head

run.end:
  %ult5 = icmp ult i32 %lane, 24
  br i1 %ult5, label %output.then, label %output.end

output.then:
  %at23 = getelementptr i64, ptr addrspace(3) @keys, i32 %lane
  %key = load i64, ptr addrspace(3) %at23
  %real = icmp ne i64 %key, -9223372036854775808
  br i1 %real, label %real.then, label %real.end

real.then:
  %trunc3 = trunc i64 %key to i32
  %position = xor i32 %trunc3, -1
  %lshr5 = lshr i64 %key, 32
  %trunc4 = trunc i64 %lshr5 to i32
  %at24 = getelementptr i32, ptr addrspace(1) %values.row, i32 %lane
  store i32 %trunc4, ptr addrspace(1) %at24
  %sext = sext i32 %position to i64
  %at25 = getelementptr i64, ptr addrspace(1) %indices.row, i32 %lane
  store i64 %sext, ptr addrspace(1) %at25
  br label %real.end

real.end:
  br label %output.end

output.end:
  ret void
}

declare i32 @llvm.amdgcn.ds.bpermute(i32, i32)
declare i32 @llvm.amdgcn.mbcnt.hi(i32, i32)
declare i32 @llvm.amdgcn.mbcnt.lo(i32, i32)
declare i32 @llvm.amdgcn.readfirstlane(i32)
declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.workitem.id.x()
declare i32 @llvm.smax.i32(i32, i32)
declare i64 @llvm.amdgcn.ballot.i64(i1)
declare i64 @llvm.ctpop.i64(i64)
declare i64 @llvm.smax.i64(i64, i64)
declare i64 @llvm.smin.i64(i64, i64)
declare void @llvm.amdgcn.s.barrier()

attributes #0 = { "amdgpu-flat-work-group-size"="128,128" "target-cpu"="gfx950" }
