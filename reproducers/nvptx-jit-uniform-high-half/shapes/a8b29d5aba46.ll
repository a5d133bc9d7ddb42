; O0 stores 0x7fffffff (+qNaN(0x3fffff)), which is not allowed; the reference is 0x453504f4 (+2896.30957)
; RUN-TOOLCHAIN: llvmlite
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 16 16
; RUN-ARG: out = float 0x00000000*1957
; RUN-ARG: a = 0x3f800000*4
; RUN-ARG: b = float 0x00000000, 0x80000000, 0x3f800000, 0x7fc00000, 0x7f800001, 0xbf800000, 0xffc00001,
; RUN-ARG: b = 0xffa00000, 0x40400000, 0x7f800000, 0xff800000, 0x007fffff, 0x807fffff, 0x7f7fffff, 0xff7fffff,
; RUN-ARG: b = 0x00800000, 0x80800000, 0xbf800000, 0xffc00001, 0xffa00000, 0x40400000, 0x7f800000, 0xff800000,
; RUN-ARG: b = 0x007fffff, 0x807fffff, 0x7f7fffff, 0xff7fffff, 0x00800000, 0x80800000, 0x00000000, 0x80000000
; RUN-ARG: c = float 0xbe22f982, 0x80800000, 0xbf900001, 0x3fd813a7, 0x4b000000, 0x0000feff*2, 0xc0340976,
; RUN-ARG: c = 0xdeffffff, 0x7fffffff, 0xffc00000, 0xbe22f982, 0xc0020200, 0xb3c00000, 0x9b16f33f, 0x00000000,
; RUN-ARG: c = 0x000000ff, 0xbd8bb45f, 0x42475160, 0xffc00000, 0xbf200000, 0xdf7fffff, 0xbe800000, 0x3ffd33f4,
; RUN-ARG: c = 0x4affffff, 0x7fc00000, 0xc18e15b4, 0x46e58001, 0x000000ff, 0xd9800000, 0x4b000001, 0x4080fda4
; RUN-ARG: d = float 0x00000000*4, 0x80000000*4, 0x3f800000*4, 0x7fc00000*4, 0x7f800001*4, 0xbf800000*4,
; RUN-ARG: d = 0xffc00001*4, 0xffa00000*4, 0x40400000*4, 0x7f800000*4, 0xff800000*4, 0x007fffff*4,
; RUN-ARG: d = 0x807fffff*4, 0x7f7fffff*4, 0xff7fffff*4, 0x00800000*4, 0x80800000*4, 0x807fffff, 0x7f7fffff,
; RUN-ARG: d = 0xff7fffff, 0x00800000, 0x7f7fffff, 0xff7fffff, 0x00800000, 0x80800000, 0xff7fffff, 0x00800000,
; RUN-ARG: d = 0x80800000, 0x00000000, 0x00800000, 0x80800000, 0x00000000, 0x80000000, 0x80800000, 0x00000000,
; RUN-ARG: d = 0x80000000, 0x3f800000, 0x00000000, 0x80000000, 0x3f800000, 0x7fc00000, 0x80000000, 0x3f800000,
; RUN-ARG: d = 0x7fc00000, 0x7f800001, 0x3f800000, 0x7fc00000, 0x7f800001, 0xbf800000, 0x7fc00000, 0x7f800001,
; RUN-ARG: d = 0xbf800000, 0xffc00001, 0x7f800001, 0xbf800000, 0xffc00001, 0xffa00000, 0xbf800000, 0xffc00001,
; RUN-ARG: d = 0xffa00000, 0x40400000, 0xffc00001, 0xffa00000, 0x40400000, 0x7f800000, 0xffa00000, 0x40400000,
; RUN-ARG: d = 0x7f800000, 0xff800000, 0x40400000, 0x7f800000, 0xff800000
; RUN-ARG: e = i32 0x00000001*16
; RUN-ARG: f = i32 0x00000001*7, 0x00000000*9
; RUN-ARG: g = i32 0x00000001*15, 0x00000000
; RUN-ARG: h = 0x3c00*3
; RUN-ARG: a1 = 0x00000001
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr addrspace(1) %out, <4 x float> %a, ptr addrspace(1) %b, ptr addrspace(1) %c, ptr addrspace(1) %d, ptr addrspace(1) %e, ptr addrspace(1) %f, ptr addrspace(1) %g, <3 x half> %h, i32 %a1) #0 {
entry:
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %g.at = getelementptr i32, ptr addrspace(1) %g, i32 %lane
  %g.value = load i32, ptr addrspace(1) %g.at
  %f.at = getelementptr i32, ptr addrspace(1) %f, i32 %lane
  %f.value = load i32, ptr addrspace(1) %f.at
  %e.at = getelementptr i32, ptr addrspace(1) %e, i32 %lane
  %e.value = load i32, ptr addrspace(1) %e.at
  %workgroup.id.x = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %add = add i32 %workgroup.id.x, %lane
  %b.at = getelementptr float, ptr addrspace(1) %b, i32 %add
  %c.at = getelementptr <2 x float>, ptr addrspace(1) %c, i32 %workgroup.id.x
  %c.value = load <2 x float>, ptr addrspace(1) %c.at
  %d.at = getelementptr <3 x float>, ptr addrspace(1) %d, i32 %add
  %d.value = load <3 x float>, ptr addrspace(1) %d.at
  %out.at = getelementptr [256 x i8], ptr addrspace(1) %out, i32 %add
  %sqrt = call <4 x float> @llvm.sqrt.v4f32(<4 x float> %a)
  %out.at1 = getelementptr i8, ptr addrspace(1) %out.at, i32 32
  store <4 x float> %sqrt, ptr addrspace(1) %out.at1
  %b.value = load float, ptr addrspace(1) %b.at
  %fptosi.sat = call i32 @llvm.fptosi.sat.i32.f32(float %b.value)
  %out.at2 = getelementptr i8, ptr addrspace(1) %out.at, i32 48
  store i32 %fptosi.sat, ptr addrspace(1) %out.at2
  %extractelement = extractelement <3 x half> %h, i32 %e.value
  %out.at3 = getelementptr i8, ptr addrspace(1) %out.at, i32 64
  store half %extractelement, ptr addrspace(1) %out.at3
  %sqrt1 = call <3 x float> @llvm.sqrt.v3f32(<3 x float> %d.value)
  %extractelement1 = extractelement <3 x float> %sqrt1, i32 %f.value
  %out.at4 = getelementptr i8, ptr addrspace(1) %out.at, i32 68
  store float %extractelement1, ptr addrspace(1) %out.at4
  %sqrt2 = call <2 x float> @llvm.sqrt.v2f32(<2 x float> %c.value)
  %and = and i32 %g.value, %a1
  %extractelement2 = extractelement <2 x float> %sqrt2, i32 %and
  %out.at5 = getelementptr i8, ptr addrspace(1) %out.at, i32 144
  store float %extractelement2, ptr addrspace(1) %out.at5
  ret void
}

declare <2 x float> @llvm.sqrt.v2f32(<2 x float>)
declare <3 x float> @llvm.sqrt.v3f32(<3 x float>)
declare <4 x float> @llvm.sqrt.v4f32(<4 x float>)
declare i32 @llvm.fptosi.sat.i32.f32(float)
declare i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" "target-cpu"="sm_90" }
