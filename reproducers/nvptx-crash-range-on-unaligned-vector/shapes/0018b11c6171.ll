; Assertion `(!MMO->getRanges() || (mdconst::extract<ConstantInt>(MMO->getRanges()->getOperand(0)) ->getBitWidth() == MemVT.getScalarSizeInBits() && MemVT.isInteger())) && "Range metadata and load type must match!"' failed.
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000*4
; RUN-ARG: a = i8 0x01*22, 0x80*2
; RUN-ARG: b = 0x00000001
; RUN-ARG: c = 0x01*4
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, i32 %b, <4 x i8> %c) #0 {
entry:
  %addrspacecast = addrspacecast ptr addrspace(1) %a to ptr
  %a.at = getelementptr i8, ptr %addrspacecast, i32 %b
  %a.at1 = getelementptr i8, ptr %a.at, i32 17
  %a.value = load <4 x i8>, ptr %a.at1, align 1, !range !{i8 -128, i8 0}
  %icmp = icmp eq <4 x i8> %a.value, %c
  %zext = zext <4 x i1> %icmp to <4 x i32>
  store <4 x i32> %zext, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="sm_90" }
