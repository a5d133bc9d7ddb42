; Wrong value from `lshr` + `fneg` at O2, after amdgpu-isel
; RUN-TOOLCHAIN: rocm-7.2
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i8 0x00*776
; RUN-ARG: a = i8 0x01*2, 0x82, 0x2d
; RUN-ARG: b = 0x3f800000*2
; RUN-ARG: c = 0x0000000000000001
; RUN-ARG: d = 0xfffffffffffff000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, <2 x float> %b, i64 %c, i64 %d) #0 {
entry:
  %out.at = getelementptr [464 x i8], ptr addrspace(1) %out, i64 %c
  %a.at = getelementptr i8, ptr addrspace(1) %a, i64 %d
  %a.at1 = getelementptr i8, ptr addrspace(1) %a.at, i64 4098
  %a.value = load <2 x i8>, ptr addrspace(1) %a.at1, !range !{i8 16, i8 -112}, !noundef !{}
  %lshr = lshr <2 x i8> %a.value, <i8 1, i8 1>
  %fneg = fneg <2 x float> %b
  %out.at1 = getelementptr i8, ptr addrspace(1) %out.at, i64 250
  store <2 x i8> %lshr, ptr addrspace(1) %out.at1
  %out.at2 = getelementptr i8, ptr addrspace(1) %out.at, i64 304
  store <2 x float> %fneg, ptr addrspace(1) %out.at2
  ret void
}

attributes #0 = { "target-cpu"="gfx1201" }
