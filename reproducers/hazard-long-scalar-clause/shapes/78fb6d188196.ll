; in the O2 code, `s_load_dwordx2 s[10:11], s[0:1], 0x0` at assembly line 73 needs an s_nop to end the clause after `s_load_dword s42, s[10:11], 0x0` at line 67
; RUN-TOOLCHAIN: triton
; RUN-LEVELS: O0,O2
; RUN-LAUNCH: 1 1
; RUN-ARG: out = i32 0x00000000*52
; RUN-ARG: a = i32 0x00000001
; RUN-ARG: b = i64 0x0000000000000001*2
; RUN-ARG: c = i32 0x00000001*2
; RUN-ARG: d = i32 0x00000001
; RUN-ARG: e = i32 0x00000001
; RUN-ARG: f = 0x00000001
; RUN-ARG: g = float 0x3f800000
; RUN-ARG: h = float 0x3f800000
; RUN-ARG: a1 = 0x0000000000000001
; RUN-ARG: b1 = i64 0x0000000000000001
; RUN-ARG: c1 = bfloat 0x3f80*2
; RUN-ARG: d1 = 0x01*2
; RUN-ARG: e1 = i64 0x0000000000000001
; RUN-ARG: f1 = i64 0x0000000000000001*2
; RUN-ARG: g1 = i8 0x01, 0x02*3
; RUN-ARG: h1 = 0x00000001
; RUN-ARG: a2 = i8 0x01*2, 0x00*2
; RUN-ARG: b2 = 0x00000000
; RUN-ARG: c2 = 0x0000000000000001
; RUN-ARG: d2 = 0x0000000000000001*2
; RUN-ARG: e2 = 0x00000001
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %a, ptr addrspace(1) %b, ptr addrspace(1) %c, ptr addrspace(1) %d, ptr addrspace(1) %e, i32 %f, ptr addrspace(1) %g, ptr addrspace(1) %h, i64 %a1, ptr addrspace(1) %b1, ptr addrspace(1) %c1, <2 x i8> %d1, ptr addrspace(1) %e1, ptr addrspace(1) %f1, ptr addrspace(1) %g1, i32 %h1, ptr addrspace(1) %a2, i32 %b2, i64 %c2, <2 x i64> %d2, i32 %e2) #0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a2.at = getelementptr <2 x i8>, ptr addrspace(1) %a2, i32 %lane
  %a2.value = load <2 x i8>, ptr addrspace(1) %a2.at
  %g1.at = getelementptr i8, ptr addrspace(1) %g1, i32 %lane
  %g1.value = load i8, ptr addrspace(1) %g1.at
  %workgroup.id.x = call i32 @llvm.amdgcn.workgroup.id.x()
  %add = add i32 %b2, %lane
  %a.at = getelementptr i32, ptr addrspace(1) %a, i32 %workgroup.id.x
  %a.value = load i32, ptr addrspace(1) %a.at
  %b.at = getelementptr <2 x i64>, ptr addrspace(1) %b, i32 %workgroup.id.x
  %b.value = load <2 x i64>, ptr addrspace(1) %b.at
  %c.at = getelementptr <2 x i32>, ptr addrspace(1) %c, i32 %workgroup.id.x
  %c.value = load <2 x i32>, ptr addrspace(1) %c.at
  %d.at = getelementptr i32, ptr addrspace(1) %d, i32 %workgroup.id.x
  %d.value = load i32, ptr addrspace(1) %d.at
  %e.at = getelementptr i32, ptr addrspace(1) %e, i32 %workgroup.id.x
  %e.value = load i32, ptr addrspace(1) %e.at
  %g.at = getelementptr float, ptr addrspace(1) %g, i32 %add
  %g.value = load float, ptr addrspace(1) %g.at
  %h.at = getelementptr float, ptr addrspace(1) %h, i32 %workgroup.id.x
  %h.value = load float, ptr addrspace(1) %h.at
  %b1.at = getelementptr i64, ptr addrspace(1) %b1, i32 %add
  %b1.value = load i64, ptr addrspace(1) %b1.at
  %c1.at = getelementptr bfloat, ptr addrspace(1) %c1, i32 %workgroup.id.x
  %c1.value = load bfloat, ptr addrspace(1) %c1.at
  %e1.at = getelementptr i64, ptr addrspace(1) %e1, i32 %workgroup.id.x
  %e1.value = load i64, ptr addrspace(1) %e1.at
  %f1.at = getelementptr <2 x i64>, ptr addrspace(1) %f1, i32 %workgroup.id.x
  %f1.value = load <2 x i64>, ptr addrspace(1) %f1.at
  %out.at = getelementptr [288 x i8], ptr addrspace(1) %out, i32 %add
  %out.at1 = getelementptr i8, ptr addrspace(1) %out.at, i32 12
  store i32 %h1, ptr addrspace(1) %out.at1
  %out.at2 = getelementptr i8, ptr addrspace(1) %out.at, i32 32
  store <2 x i64> %b.value, ptr addrspace(1) %out.at2
  %and = and <2 x i32> %c.value, <i32 1, i32 1>
  %add1 = add <2 x i32> %and, <i32 1, i32 1>
  %out.at3 = getelementptr i8, ptr addrspace(1) %out.at, i32 56
  store <2 x i32> %add1, ptr addrspace(1) %out.at3
  %trunc = trunc i32 %d.value to i2
  %icmp = icmp ugt i2 %trunc, 0
  %sext = sext i1 %icmp to i32
  %umin = call i32 @llvm.umin.i32(i32 %e.value, i32 %e2)
  %and1 = and i32 %sext, %umin
  %trunc1 = trunc i32 %a.value to i31
  %trunc2 = trunc i32 %f to i31
  %and2 = and i31 %trunc1, %trunc2
  %zext = zext i31 %and2 to i32
  %xor = xor i32 %and1, %zext
  %out.at4 = getelementptr i8, ptr addrspace(1) %out.at, i32 68
  store i32 %xor, ptr addrspace(1) %out.at4
  %fptosi.sat = call i32 @llvm.fptosi.sat.i32.f32(float %g.value)
  %extractelement = extractelement <2 x i8> %a2.value, i32 %fptosi.sat
  %out.at5 = getelementptr i8, ptr addrspace(1) %out.at, i32 81
  store i8 %extractelement, ptr addrspace(1) %out.at5
  %out.at6 = getelementptr i8, ptr addrspace(1) %out.at, i32 83
  store i8 %g1.value, ptr addrspace(1) %out.at6
  %xor1 = xor i64 %c2, %b1.value
  %out.at7 = getelementptr i8, ptr addrspace(1) %out.at, i32 96
  store i64 %xor1, ptr addrspace(1) %out.at7
  %fptrunc = fptrunc float %h.value to bfloat
  %fcmp = fcmp uge bfloat %fptrunc, %c1.value
  %zext1 = zext i1 %fcmp to i32
  %out.at8 = getelementptr i8, ptr addrspace(1) %out.at, i32 128
  store i32 %zext1, ptr addrspace(1) %out.at8
  %xor2 = xor <2 x i8> %d1, <i8 1, i8 1>
  %sext1 = sext <2 x i8> %xor2 to <2 x i16>
  %out.at9 = getelementptr i8, ptr addrspace(1) %out.at, i32 136
  store <2 x i16> %sext1, ptr addrspace(1) %out.at9
  %and3 = and i64 %e1.value, %a1
  %uitofp = uitofp i64 %and3 to float
  %out.at10 = getelementptr i8, ptr addrspace(1) %out.at, i32 152
  store float %uitofp, ptr addrspace(1) %out.at10
  %out.at11 = getelementptr i8, ptr addrspace(1) %out.at, i32 160
  store <2 x i64> %d2, ptr addrspace(1) %out.at11
  %out.at12 = getelementptr i8, ptr addrspace(1) %out.at, i32 192
  store <2 x i64> %f1.value, ptr addrspace(1) %out.at12
  ret void
}

declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.workitem.id.x()
declare i32 @llvm.fptosi.sat.i32.f32(float)
declare i32 @llvm.umin.i32(i32, i32)

attributes #0 = { "target-cpu"="gfx942" }
