; O2 stores 0x00000003 (3), which is not allowed; the reference is 0x00000002 (2)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000*3
; RUN-ARG: a = 0x7c00, 0x3c00*2
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, <3 x half> %a) #0 {
entry:
  %fptoui = fptoui <3 x half> %a to <3 x i32>
  %uadd.sat = call <3 x i32> @llvm.uadd.sat.v3i32(<3 x i32> %fptoui, <3 x i32> %fptoui)
  store <3 x i32> %uadd.sat, ptr addrspace(1) %out
  ret void
}

declare <3 x i32> @llvm.uadd.sat.v3i32(<3 x i32>, <3 x i32>)

attributes #0 = { "target-cpu"="sm_90" }
