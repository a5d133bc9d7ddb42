; O2 stores 0x01fe (+3.03983688e-05), which is not allowed; the reference is 0xffff (-qNaN(0x1ff))
; RUN-TOOLCHAIN: rocm-7.2
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i8 0x00*668
; RUN-ARG: out1 = half 0x0000*2
; RUN-ARG: a = i8 0x01, 0xff, 0x80, 0x01
; RUN-ARG: b = i32 0x00000001*2
; RUN-ARG: c = 0x00000001
; RUN-ARG: d = 0x0001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %out1, ptr addrspace(1) %a, ptr addrspace(1) noalias %b, i32 %c, i16 %d) #0 {
entry:
  %a.at = getelementptr i8, ptr addrspace(1) %a, i32 %c
  %a.value = load i8, ptr addrspace(1) %a.at
  %b.at = getelementptr i32, ptr addrspace(1) %b, i32 %c
  %b.value = load i32, ptr addrspace(1) %b.at
  %out.at = getelementptr [448 x i8], ptr addrspace(1) %out, i32 %c
  %sext = sext i8 %a.value to i16
  %bitcast = bitcast i16 %sext to half
  %ldexp = call half @llvm.ldexp.f16.i32(half %bitcast, i32 %b.value)
  store half %ldexp, ptr addrspace(1) %out1
  %zext = zext i8 %a.value to i16
  %icmp = icmp ule i16 %zext, %d
  %zext1 = zext i1 %icmp to i8
  %out.at1 = getelementptr i8, ptr addrspace(1) %out.at, i32 217
  store i8 %zext1, ptr addrspace(1) %out.at1
  ret void
}

declare half @llvm.ldexp.f16.i32(half, i32)

attributes #0 = { "target-cpu"="gfx942" }
