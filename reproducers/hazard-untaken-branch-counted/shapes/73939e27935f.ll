; in the O2 code, `global_load_ushort v1, v1, s[4:5]` at assembly line 47 needs 1 more wait state after `v_cmp_nle_f32_e64 s[4:5], s6, 1.0` at line 59
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*52
; RUN-ARG: a = 0x3f800000
; RUN-ARG: b = 0x0001
; RUN-ARG: c = 0x3c00
; RUN-ARG: d = i16 0x0001*2
; RUN-ARG: e = i16 0x0001*2
; RUN-ARG: f = 0x0001
; RUN-ARG: g = 0x1
; RUN-ARG: h = 0x00000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, float %a, i16 %b, half %c, ptr addrspace(1) noalias %d, ptr addrspace(1) %e, i16 %f, i1 %g, i32 %h) #0 {
entry:
  %workgroup.id.x = call i32 @llvm.amdgcn.workgroup.id.x()
  %d.at = getelementptr i16, ptr addrspace(1) %d, i32 %workgroup.id.x
  %d.value = load i16, ptr addrspace(1) %d.at
  %e.at = getelementptr i16, ptr addrspace(1) %e, i32 %workgroup.id.x
  %e.value = load i16, ptr addrspace(1) %e.at
  %out.at = getelementptr [208 x i8], ptr addrspace(1) %out, i32 %workgroup.id.x
  %out.at1 = getelementptr i8, ptr addrspace(1) %out.at, i32 62
  store half %c, ptr addrspace(1) %out.at1
  switch i32 %h, label %block [
    i32 0, label %block1
    i32 2, label %block2
  ]

block:
  %fcmp = fcmp ult float 1.0, %a
  br label %block3

block1:
  %icmp = icmp uge i16 %b, %d.value
  br label %block3

block2:
  br label %block3

block3:
  %phi = phi i1 [ %fcmp, %block ], [ %icmp, %block1 ], [ %g, %block2 ]
  %select = select i1 %phi, i16 %f, i16 %e.value
  %out.at2 = getelementptr i8, ptr addrspace(1) %out.at, i32 100
  store i16 %select, ptr addrspace(1) %out.at2
  ret void
}

declare i32 @llvm.amdgcn.workgroup.id.x()

attributes #0 = { "target-cpu"="gfx950" }
