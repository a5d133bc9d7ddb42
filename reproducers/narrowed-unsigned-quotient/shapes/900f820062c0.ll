; O0 stores 0x00000fff (4095), which is not allowed; the reference is 0x00000000 (0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000*100
; RUN-ARG: a = i32 0x00000000*2, 0xffffffff*2, 0xfffff3ed, 0x0000031f, 0x00000001*2, 0x00000d7d, 0x00000d7e,
; RUN-ARG: a = 0x00000002*2, 0xfffffffe*2, 0xfffff2a8, 0x000001da, 0x00000003*2, 0x00000007*2, 0x00000c94,
; RUN-ARG: a = 0x000000c8, 0x0000073c, 0xfffffb6f, 0x00000ae7, 0xffffff1b, 0x00000946, 0xfffffd7a, 0x00000d7c,
; RUN-ARG: a = 0x00000d7d, 0x00000020*2, 0x0000001f*2, 0x00000d7e, 0x00000002*2, 0xfffffffe*2
; RUN-ARG: b = 0x00000001
; RUN-ARG: c = 0x00000098
; RUN-ARG: d = 0x00000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, i32 %b, i32 %c, i32 %d) #0 {
entry:
  %out.at = getelementptr [304 x i8], ptr addrspace(1) %out, i32 %b
  %a.at = getelementptr i8, ptr addrspace(1) %a, i32 %c
  %a.at1 = getelementptr i8, ptr addrspace(1) %a.at, i32 0
  %a.value = load i32, ptr addrspace(1) %a.at1, !range !{i32 -3455, i32 3455}
  %and = and i32 %d, 1
  %urem = urem i32 %a.value, %and
  %out.at1 = getelementptr i8, ptr addrspace(1) %out.at, i32 92
  store i32 %urem, ptr addrspace(1) %out.at1
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
