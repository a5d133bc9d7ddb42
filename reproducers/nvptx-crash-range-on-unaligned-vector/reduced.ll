; Crash compiling a load and store at O0, in nvptx-isel
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i8 0x00*736
; RUN-ARG: a = i8 0x01*8
; RUN-ARG: b = 0x00000001
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, i32 %b) #0 {
entry:
  %out.at = getelementptr [496 x i8], ptr addrspace(1) %out, i32 %b
  %a.at = getelementptr i8, ptr addrspace(1) %a, i32 %b
  %a.at1 = getelementptr i8, ptr addrspace(1) %a.at, i32 3
  %a.value = load <4 x i8>, ptr addrspace(1) %a.at1, align 1, !range !{i8 -64, i8 64}
  %out.at1 = getelementptr i8, ptr addrspace(1) %out.at, i32 236
  store <4 x i8> %a.value, ptr addrspace(1) %out.at1
  ret void
}

attributes #0 = { "target-cpu"="sm_90" }
