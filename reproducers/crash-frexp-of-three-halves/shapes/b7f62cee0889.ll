; LLVM ERROR: Do not know how to widen the result of this operator!
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = half 0x0000*6
; RUN-ARG: a = half 0x3c00*6
; RUN-ARG: b = 0x00000000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, i32 %b) #0 {
entry:
  %make.buffer.rsrc = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %a, i16 0, i64 256, i32 159744)
  %raw.ptr.buffer.load = call <6 x half> @llvm.amdgcn.raw.ptr.buffer.load.v6f16(ptr addrspace(8) %make.buffer.rsrc, i32 %b, i32 0, i32 0)
  store <6 x half> %raw.ptr.buffer.load, ptr addrspace(1) %out
  ret void
}

declare <6 x half> @llvm.amdgcn.raw.ptr.buffer.load.v6f16(ptr addrspace(8), i32, i32, i32)
declare ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1), i16, i64, i32)

attributes #0 = { "target-cpu"="gfx90a" }
