; O2 stores 0x00000001 (1), which is not allowed; the reference is 0x00000000 (0)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000*2
; RUN-ARG: a = 0x3c00, 0x0000
; RUN-ARG: b = 0x0000000000000001*2
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, <2 x half> %a, <2 x i64> %b) #0 {
entry:
  %fpext = fpext <2 x half> %a to <2 x float>
  %fpext1 = fpext <2 x float> %fpext to <2 x double>
  %fsub = fsub <2 x double> <double 0x7FF8000000000000, double 0.0>, %fpext1
  %fptrunc = fptrunc <2 x double> %fsub to <2 x float>
  %fpext2 = fpext <2 x float> %fptrunc to <2 x double>
  %bitcast = bitcast <2 x double> %fpext2 to <2 x i64>
  %select = select <2 x i1> <i1 true, i1 false>, <2 x i64> %b, <2 x i64> %bitcast
  %icmp = icmp slt <2 x i64> %select, zeroinitializer
  %zext = zext <2 x i1> %icmp to <2 x i32>
  store <2 x i32> %zext, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "target-cpu"="gfx950" }
