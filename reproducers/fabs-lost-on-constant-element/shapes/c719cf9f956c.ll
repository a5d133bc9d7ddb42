; O2 stores 0x00000001 (1), which is not allowed; the reference is 0x00000000 (0)
; RUN-TOOLCHAIN: triton
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000*2
; RUN-ARG: a = 0x0001, 0x7c00
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <2 x i16> %a) #0 {
entry:
  %sadd.with.overflow = call { <2 x i32>, <2 x i1> } @llvm.sadd.with.overflow.v2i32(<2 x i32> <i32 65535, i32 2147483647>, <2 x i32> <i32 16, i32 65536>)
  %extractvalue = extractvalue { <2 x i32>, <2 x i1> } %sadd.with.overflow, 1
  %sitofp = sitofp <2 x i1> %extractvalue to <2 x half>
  %bitcast = bitcast <2 x half> %sitofp to <2 x i16>
  %and = and <2 x i16> %bitcast, <i16 32767, i16 32767>
  %icmp = icmp ugt <2 x i16> %and, %a
  %zext = zext <2 x i1> %icmp to <2 x i32>
  store <2 x i32> %zext, ptr addrspace(1) %out
  ret void
}

declare { <2 x i32>, <2 x i1> } @llvm.sadd.with.overflow.v2i32(<2 x i32>, <2 x i32>)

attributes #0 = { "target-cpu"="gfx942" }
