; LLVM ERROR: Cannot select: i32 = extract_vector_elt
; RUN-TOOLCHAIN: rocm-7.2
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = double 0x0000000000000000
; RUN-ARG: a = 0x00000001
; RUN-ARG: b = 0x3ff0000000000000*3
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i32 %a, <3 x double> %b) #0 {
entry:
  %extractelement = extractelement <3 x double> %b, i32 %a
  store double %extractelement, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx1201" }
