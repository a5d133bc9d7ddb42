; O0 stores 0x0000 (+0.0), O2 stores 0x0000 (+0.0), which is not allowed; the reference is 0x3f80 (+1.0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = bfloat 0x0000*2
; RUN-ARG: a = 0x80000000
; RUN-ARG: b = 0x3f80
; RUN-ARG: c = bfloat 0x3f80, 0x0000
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, i32 %a, bfloat %b, ptr addrspace(1) %c) #0 {
entry:
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %c.at = getelementptr bfloat, ptr addrspace(1) %c, i32 %lane
  %c.value = load bfloat, ptr addrspace(1) %c.at
  %fmul = fmul bfloat %b, %c.value
  %ldexp = call bfloat @llvm.ldexp.bf16.i32(bfloat %c.value, i32 %a)
  %fadd = fadd bfloat %fmul, %ldexp
  store bfloat %fadd, ptr addrspace(1) %out
  ret void
}

declare bfloat @llvm.ldexp.bf16.i32(bfloat, i32)
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()

attributes #0 = { "target-cpu"="sm_90" }
