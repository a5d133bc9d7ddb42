; O2 stores 0x00000000 (0), which is not allowed; the reference is 0x00000001 (1)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = 0x8000000000000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, double %a) #0 {
entry:
  %sqrt = call nnan nsz double @llvm.sqrt.f64(double %a)
  %fptrunc = fptrunc double %sqrt to half
  %bitcast = bitcast half %fptrunc to i16
  %icmp = icmp slt i16 %bitcast, 1
  %zext = zext i1 %icmp to i32
  store i32 %zext, ptr addrspace(1) %out
  ret void
}

declare double @llvm.sqrt.f64(double)

attributes #0 = { "target-cpu"="gfx950" }
