; O0 stores 0x7ff03c003c003c00 (+sNaN(0x3c003c003c00)), O2 stores 0x7ff03c003c003c00 (+sNaN(0x3c003c003c00)), which is not allowed; the reference is 0x7ff83c003c003c00 (+qNaN(0x3c003c003c00))
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = double 0x0000000000000000*2
; RUN-ARG: a = 0x3c00*8
; RUN-ARG: b = 0x3c00*7, 0x7ff0
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <8 x half> %a, <8 x half> %b) #0 {
entry:
  %fmul = fmul <8 x half> %b, %a
  %bitcast = bitcast <8 x half> %fmul to <2 x double>
  %canonicalize = call <2 x double> @llvm.canonicalize.v2f64(<2 x double> %bitcast)
  store <2 x double> %canonicalize, ptr addrspace(1) %out
  ret void
}

declare <2 x double> @llvm.canonicalize.v2f64(<2 x double>)

attributes #0 = { "target-cpu"="gfx950" }
