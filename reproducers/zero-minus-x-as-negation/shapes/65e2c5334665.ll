; O2 stores 0x8000 (-0.0), which is not allowed; the reference is 0x0000 (+0.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*2
; RUN-ARG: a = 0x0000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, half %a) #0 {
entry:
  %insertelement = insertelement <2 x half> <half 1.0, half 1.0>, half %a, i32 1
  %fpext = fpext <2 x half> %insertelement to <2 x double>
  %fsub = fsub <2 x double> zeroinitializer, %fpext
  %fptrunc = fptrunc <2 x double> %fsub to <2 x half>
  store <2 x half> %fptrunc, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
