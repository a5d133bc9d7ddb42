; O0 stores 0x0080 (+1.17549435e-38), O2 stores 0x0080 (+1.17549435e-38), which is not allowed; the reference is 0x00ff (+2.34180515e-38)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000*2
; RUN-ARG: a = 0x007f
; RUN-ARG: b = 0x0080
; RUN-ARG: c = 0x3f800000
; RUN-ARG: d = 0x3f800000
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, bfloat %a, bfloat %b, float %c, float %d) #0 {
entry:
  %fdiv = fdiv float %c, %d
  %frexp = call { float, i32 } @llvm.frexp.f32.i32(float %fdiv)
  %extractvalue = extractvalue { float, i32 } %frexp, 1
  store i32 %extractvalue, ptr addrspace(1) %out
  %fadd = fadd bfloat %b, %a
  %out.at = getelementptr i8, ptr addrspace(1) %out, i32 4
  store bfloat %fadd, ptr addrspace(1) %out.at
  ret void
}

declare { float, i32 } @llvm.frexp.f32.i32(float)

attributes #0 = { "denormal-fp-math"="preserve-sign,ieee" "target-cpu"="gfx950" }
