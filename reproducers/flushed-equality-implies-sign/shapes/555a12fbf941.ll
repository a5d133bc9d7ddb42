; O2 stores 0x00000000 (0), which no execution gives together with the lane's other stores
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000*2
; RUN-ARG: a = 0x00000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a) #0 {
entry:
  %fcmp = fcmp oeq float %a, 0x380FFFFFC0000000
  %select = select i1 %fcmp, float %a, float 1.0
  %bitcast = bitcast float %select to i32
  %icmp = icmp slt i32 %bitcast, 1
  %zext = zext i1 %icmp to i32
  store i32 %zext, ptr addrspace(1) %out
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 4
  store i32 %bitcast, ptr addrspace(1) %out.at
  ret void
}

attributes #0 = { "denormal-fp-math"="preserve-sign,preserve-sign" "target-cpu"="gfx950" }
