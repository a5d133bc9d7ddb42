; Wrong value from `llvm.smax` + `fmul` at O0 and O2
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i16 0x0000*4
; RUN-ARG: a = 0x3c00
; RUN-ARG: b = 0x3c00
; RUN-ARG: c = 0x0001
; RUN-ARG: d = 0xffff
; RUN-ARG: e = 0xffff
; RUN-ARG: f = i16 0x0001, 0x0000
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, half %a, half %b, i16 %c, i16 %d, i16 %e, ptr addrspace(1) %f) #0 {
entry:
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %f.at = getelementptr i16, ptr addrspace(1) %f, i32 %lane
  %f.value = load i16, ptr addrspace(1) %f.at
  %smax = call i16 @llvm.smax.i16(i16 %e, i16 %d)
  store i16 %smax, ptr addrspace(1) %out
  %smax1 = call i16 @llvm.smax.i16(i16 %c, i16 %f.value)
  %smax2 = call i16 @llvm.smax.i16(i16 %smax1, i16 0)
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 2
  store i16 %smax2, ptr addrspace(1) %out.at
  %fmul = fmul half %a, %b
  %out.at1 = getelementptr i8, ptr addrspace(1) %out, i32 4
  store half %fmul, ptr addrspace(1) %out.at1
  ret void
}

declare i16 @llvm.smax.i16(i16, i16)
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()

attributes #0 = { "target-cpu"="sm_90" }
