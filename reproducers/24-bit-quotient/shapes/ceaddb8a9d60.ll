; O0 stores 0x0000003f (63), which is not allowed; the reference is 0xffffffff (-1)
; RUN-TOOLCHAIN: rocm-7.2
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000*158
; RUN-ARG: a = i32 0x00000001*5, 0xffffffff, 0x00000001
; RUN-ARG: b = 0x00000001
; RUN-ARG: c = 0x00001010
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, i32 %b, i32 %c) #0 {
entry:
  %out.at = getelementptr [576 x i8], ptr addrspace(1) %out, i32 %b
  %a.at = getelementptr i8, ptr addrspace(1) %a, i32 %c
  %a.at1 = getelementptr i8, ptr addrspace(1) %a.at, i32 -4092
  %a.value = load <2 x i32>, ptr addrspace(1) %a.at1, align 4, !range !{i32 -64, i32 64}, !noundef !{}
  %and = and <2 x i32> %a.value, <i32 1, i32 1>
  %udiv = udiv <2 x i32> %a.value, %and
  %out.at1 = getelementptr i8, ptr addrspace(1) %out.at, i32 48
  store <2 x i32> %udiv, ptr addrspace(1) %out.at1
  ret void
}

attributes #0 = { "target-cpu"="gfx1201" }
