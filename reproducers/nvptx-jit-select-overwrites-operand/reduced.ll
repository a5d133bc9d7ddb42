; Wrong value from `llvm.maximumnum` + `llvm.fabs` + `select` at O0 and O2
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = bfloat 0x0000*94
; RUN-ARG: a = bfloat 0x3f80*2
; RUN-ARG: b = 0x0
; RUN-ARG: c = 0xbf80
; RUN-ARG: d = 0x3f80
; RUN-ARG: e = 0x3f80
; RUN-ARG: f = 0xbf80
; RUN-ARG: g = 0x0000000000000000
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, i1 %b, bfloat %c, bfloat %d, bfloat %e, bfloat %f, i64 %g) #0 {
entry:
  %a.at = getelementptr bfloat, ptr addrspace(1) %a, i64 %g
  %a.value = load bfloat, ptr addrspace(1) %a.at
  %out.at = getelementptr [224 x i8], ptr addrspace(1) %out, i64 %g
  %maximumnum = call bfloat @llvm.maximumnum.bf16(bfloat %f, bfloat %a.value)
  %out.at1 = getelementptr i8, ptr addrspace(1) %out.at, i64 96
  store bfloat %maximumnum, ptr addrspace(1) %out.at1
  %out.at2 = getelementptr i8, ptr addrspace(1) %out.at, i64 98
  store bfloat %e, ptr addrspace(1) %out.at2
  %out.at3 = getelementptr i8, ptr addrspace(1) %out.at, i64 100
  store half 0xH7EA9, ptr addrspace(1) %out.at3
  %fabs = call bfloat @llvm.fabs.bf16(bfloat %a.value)
  %select = select i1 %b, bfloat %a.value, bfloat %c
  %maximumnum1 = call bfloat @llvm.maximumnum.bf16(bfloat %fabs, bfloat %select)
  %out.at4 = getelementptr i8, ptr addrspace(1) %out.at, i64 102
  store bfloat %maximumnum1, ptr addrspace(1) %out.at4
  %fabs1 = call bfloat @llvm.fabs.bf16(bfloat %d)
  %out.at5 = getelementptr i8, ptr addrspace(1) %out.at, i64 164
  store bfloat %fabs1, ptr addrspace(1) %out.at5
  %out.at6 = getelementptr i8, ptr addrspace(1) %out.at, i64 176
  store <3 x i32> <i32 -65536, i32 -1065353218, i32 -65281>, ptr addrspace(1) %out.at6
  ret void
}

declare bfloat @llvm.fabs.bf16(bfloat)
declare bfloat @llvm.maximumnum.bf16(bfloat, bfloat)

attributes #0 = { "target-cpu"="sm_90" }
