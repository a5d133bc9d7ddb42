; LLVM ERROR: Cannot select: i32 = extract_vector_elt
; RUN-TOOLCHAIN: rocm-7.2
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000
; RUN-ARG: a = 0x00000001
; RUN-ARG: b = 0x00000001*3
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i32 %a, <3 x i32> %b) #0 {
entry:
  switch i32 0, label %block [
    i32 3, label %block1
    i32 0, label %block2
  ]

block:
  br label %block3

block1:
  br label %block3

block2:
  br label %block3

block3:
  %extractelement = extractelement <3 x i32> %b, i32 %a
  store i32 %extractelement, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx942" }
