; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = i32 0xffffff00
; RUN-ARG: b = i32 0x00000007
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, ptr addrspace(1) %b) #0 {
entry:
  %a.value = load i32, ptr addrspace(1) %a, !range !0, !noundef !1
  %b.value = load i32, ptr addrspace(1) %b, !range !0, !noundef !1
  %udiv = udiv i32 %a.value, %b.value
  store i32 %udiv, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }

!0 = !{i32 -1024, i32 1024}
!1 = !{}
