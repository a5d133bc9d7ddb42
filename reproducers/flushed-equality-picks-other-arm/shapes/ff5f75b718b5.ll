; O2 stores 0x00000001 (1), which no execution gives together with the lane's other stores
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i8 0x00*12
; RUN-ARG: a = 0x000fffffffffffff
; RUN-ARG: b = 0x0000000000000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, double %a, double %b) #0 {
entry:
  %fcmp = fcmp oeq double %b, %a
  %select = select nsz i1 %fcmp, double %b, double %a
  store double %select, ptr addrspace(1) %out
  %zext = zext i1 %fcmp to i32
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 8
  store i32 %zext, ptr addrspace(1) %out.at
  ret void
}

attributes #0 = { "denormal-fp-math"="ieee,preserve-sign" "target-cpu"="gfx950" }
