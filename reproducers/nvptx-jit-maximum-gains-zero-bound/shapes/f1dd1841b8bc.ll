; O0 stores 0xffff (-1), which is not allowed; the reference is 0x0000 (0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 16 1
; RUN-ARG: out = i8 0x00*3764
; RUN-ARG: a = i16 0x0001*14, 0xffff, 0x0001
; RUN-ARG: b = 0x3c00
; RUN-ARG: c = 0x3c00
; RUN-ARG: d = 0x01
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, half %b, half %c, i8 %d) #0 {
entry:
  %workgroup.id.x = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %a.at = getelementptr i16, ptr addrspace(1) %a, i32 %workgroup.id.x
  %a.value = load i16, ptr addrspace(1) %a.at
  %out.at = getelementptr [240 x i8], ptr addrspace(1) %out, i32 %workgroup.id.x
  %smin = call i8 @llvm.smin.i8(i8 %d, i8 1)
  %out.at1 = getelementptr i8, ptr addrspace(1) %out.at, i32 153
  store i8 %smin, ptr addrspace(1) %out.at1
  %smin1 = call i16 @llvm.smin.i16(i16 1, i16 %a.value)
  %smax = call i16 @llvm.smax.i16(i16 %smin1, i16 0)
  %out.at2 = getelementptr i8, ptr addrspace(1) %out.at, i32 156
  store i16 %smax, ptr addrspace(1) %out.at2
  %fcmp = fcmp ogt half %c, %b
  %zext = zext i1 %fcmp to i32
  %out.at3 = getelementptr i8, ptr addrspace(1) %out.at, i32 160
  store i32 %zext, ptr addrspace(1) %out.at3
  ret void
}

declare i16 @llvm.smax.i16(i16, i16)
declare i16 @llvm.smin.i16(i16, i16)
declare i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
declare i8 @llvm.smin.i8(i8, i8)

attributes #0 = { "target-cpu"="sm_90" }
