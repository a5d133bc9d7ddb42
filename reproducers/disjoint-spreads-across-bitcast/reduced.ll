; Wrong value because VectorCombinePass rewrites `or disjoint(bitcast(x), -128) -> bitcast(or disjoint(x, -32640))`
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i8 0x00*4
; RUN-ARG: a = 0xfc18
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i16 %a) #0 {
entry:
  %sub = sub i16 1, %a
  %bitcast = bitcast i16 %sub to <2 x i8>
  %or = or disjoint <2 x i8> %bitcast, <i8 -128, i8 -128>
  store <2 x i8> %or, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
