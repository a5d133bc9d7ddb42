; Assertion `Operand && Operand->isReg() && isSameReg(*Operand, *getReplacedOperand())' failed.
; RUN-TOOLCHAIN: triton
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 32x2
; RUN-ARG: out = bfloat 0x0000*64
; RUN-ARG: a = 0x1
; RUN-ARG: b = 0x00000001
; RUN-ARG: c = 0x0000000000000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i1 %a, i32 %b, i64 %c) #0 {
entry:
  %out.at = getelementptr [80 x i8], ptr addrspace(1) %out, i32 %b
  %uitofp = uitofp i64 %c to bfloat
  %out.at1 = getelementptr i8, ptr addrspace(1) %out.at, i32 44
  store bfloat %uitofp, ptr addrspace(1) %out.at1
  %ballot = call i64 @llvm.amdgcn.ballot.i64(i1 %a)
  %trunc = trunc i64 %ballot to i16
  %bitcast = bitcast i16 %trunc to bfloat
  %out.at2 = getelementptr i8, ptr addrspace(1) %out.at, i32 46
  store bfloat %bitcast, ptr addrspace(1) %out.at2
  ret void
}

declare i64 @llvm.amdgcn.ballot.i64(i1)

attributes #0 = { "target-cpu"="gfx950" }
