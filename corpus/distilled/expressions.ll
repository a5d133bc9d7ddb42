; Short expressions whose O2 code for gfx950 is the most varied. Written by benchmarks/distil.py.

define <8 x i8> @e1911(double %x0, <8 x i8> %x1) {
entry:
  %v0 = call <2 x float> @llvm.sqrt.v2f32(<2 x float> <float 0xFFF0000000000000, float -0.0>)
  %v1 = call <2 x float> @llvm.rint.v2f32(<2 x float> %v0)
  %v2 = bitcast <2 x float> %v1 to double
  %v3 = call double @llvm.minnum.f64(double %v2, double %x0)
  %v4 = fsub nnan ninf double %v3, 0.0
  %v5 = bitcast double %v4 to <8 x i8>
  %v6 = call <8 x i8> @llvm.sadd.sat.v8i8(<8 x i8> %v5, <8 x i8> %x1)
  %v7 = shufflevector <8 x i8> <i8 -64, i8 64, i8 0, i8 6, i8 -1, i8 -2, i8 -128, i8 2>, <8 x i8> %x1, <8 x i32> <i32 9, i32 9, i32 5, i32 15, i32 3, i32 11, i32 10, i32 2>
  %v8 = and <8 x i8> %v7, %v6
  %v9 = call <8 x i8> @llvm.bitreverse.v8i8(<8 x i8> %v8)
  %v10 = call <8 x i8> @llvm.smin.v8i8(<8 x i8> %v9, <8 x i8> <i8 8, i8 1, i8 -64, i8 127, i8 -128, i8 -2, i8 16, i8 2>)
  ret <8 x i8> %v10
}

define <2 x half> @e1517(<2 x double> %x0, <2 x half> %x1, <2 x half> %x2) {
entry:
  %v0 = fptrunc <2 x double> <double 1.0, double 0x4AC728F7FA2B88BB> to <2 x half>
  %v1 = fptrunc <2 x double> %x0 to <2 x half>
  %v2 = call <2 x half> @llvm.fmuladd.v2f16(<2 x half> %x1, <2 x half> %v0, <2 x half> %v1)
  %v3 = shufflevector <2 x half> %x2, <2 x half> %x2, <2 x i32> <i32 2, i32 2>
  %v4 = fcmp ogt <2 x half> %v3, %v2
  %v5 = select <2 x i1> %v4, <2 x half> %v2, <2 x half> %x1
  ret <2 x half> %v5
}

define <8 x i8> @e1495(i32 %x0, <8 x i8> %x1) {
entry:
  %v0 = call i32 @llvm.sadd.sat.i32(i32 %x0, i32 6)
  %v1 = insertelement <8 x i8> <i8 -1, i8 1, i8 3, i8 0, i8 7, i8 15, i8 -1, i8 24>, i8 7, i32 %v0
  %v2 = xor <8 x i8> <i8 -1, i8 32, i8 31, i8 127, i8 4, i8 0, i8 7, i8 15>, %v1
  %v3 = call <8 x i8> @llvm.smin.v8i8(<8 x i8> %v2, <8 x i8> <i8 32, i8 32, i8 32, i8 32, i8 32, i8 32, i8 32, i8 32>)
  %v4 = sub <8 x i8> %v3, %x1
  %v5 = call <8 x i8> @llvm.usub.sat.v8i8(<8 x i8> %v4, <8 x i8> %x1)
  %v6 = ashr <8 x i8> %v5, <i8 5, i8 5, i8 5, i8 5, i8 5, i8 5, i8 5, i8 5>
  %v7 = xor <8 x i8> %x1, %v6
  %v8 = add nuw <8 x i8> %v7, %x1
  ret <8 x i8> %v8
}

define <8 x i8> @e1882(<4 x half> %x0, i8 %x1, <8 x i8> %x2) {
entry:
  %v0 = fadd <4 x half> <half -1.5, half -1.5, half -1.5, half -1.5>, %x0
  %v1 = fdiv <4 x half> %v0, %v0
  %v2 = bitcast <4 x half> %v1 to <8 x i8>
  %v3 = call <8 x i8> @llvm.sadd.sat.v8i8(<8 x i8> <i8 0, i8 2, i8 16, i8 -1, i8 0, i8 0, i8 -32, i8 -2>, <8 x i8> %v2)
  %v4 = insertelement <8 x i8> %v3, i8 %x1, i32 2
  %v5 = xor <8 x i8> %v4, %x2
  %v6 = add <8 x i8> %v5, %v2
  %v7 = and <8 x i8> %x2, <i8 7, i8 7, i8 7, i8 7, i8 7, i8 7, i8 7, i8 7>
  %v8 = ashr <8 x i8> %v6, %v7
  ret <8 x i8> %v8
}

define <4 x i8> @e1624(float %x0, i32 %x1, float %x2, <4 x i8> %x3, <4 x i8> %x4) {
entry:
  %v0 = call float @llvm.ldexp.f32.i32(float %x0, i32 %x1)
  %v1 = fdiv float %v0, %x2
  %v2 = call float @llvm.fabs.f32(float %v1)
  %v3 = call float @llvm.ldexp.f32.i32(float %v2, i32 -1077936128)
  %v4 = call float @llvm.amdgcn.fract.f32(float %v3)
  %v5 = bitcast float %v4 to <4 x i8>
  %v6 = xor <4 x i8> %v5, <i8 -1, i8 8, i8 0, i8 24>
  %v7 = mul <4 x i8> %v6, %x3
  %v8 = call <4 x i8> @llvm.umax.v4i8(<4 x i8> %v7, <4 x i8> <i8 24, i8 24, i8 24, i8 24>)
  %v9 = add <4 x i8> %v8, %x3
  %v10 = call <4 x i8> @llvm.usub.sat.v4i8(<4 x i8> %v9, <4 x i8> %x4)
  ret <4 x i8> %v10
}

define <4 x i8> @e1730(i16 %x0, <4 x i8> %x1, i32 %x2) {
entry:
  %v0 = uitofp i16 %x0 to half
  %v1 = fpext half %v0 to float
  %v2 = bitcast float %v1 to <4 x i8>
  %v3 = or <4 x i8> %x1, %v2
  %v4 = and i32 %x2, 3
  %v5 = insertelement <4 x i8> %x1, i8 1, i32 %v4
  %v6 = xor <4 x i8> %v3, %v5
  %v7 = xor <4 x i8> %v6, %x1
  %v8 = call <4 x i8> @llvm.smin.v4i8(<4 x i8> %v7, <4 x i8> %x1)
  %v9 = call <4 x i8> @llvm.umin.v4i8(<4 x i8> %v8, <4 x i8> %v3)
  ret <4 x i8> %v9
}

define <8 x i8> @e1841(<8 x i8> %x0, <8 x i8> %x1, <8 x i8> %x2) {
entry:
  %v0 = call <8 x i8> @llvm.smin.v8i8(<8 x i8> %x0, <8 x i8> <i8 18, i8 -1, i8 2, i8 1, i8 1, i8 127, i8 0, i8 -4>)
  %v1 = call <8 x i8> @llvm.smax.v8i8(<8 x i8> <i8 17, i8 17, i8 17, i8 17, i8 17, i8 17, i8 17, i8 17>, <8 x i8> %v0)
  %v2 = sub <8 x i8> %v1, %x0
  %v3 = call <8 x i8> @llvm.abs.v8i8(<8 x i8> %v2, i1 false)
  %v4 = call { <8 x i8>, <8 x i1> } @llvm.usub.with.overflow.v8i8(<8 x i8> %v3, <8 x i8> %x1)
  %v5 = extractvalue { <8 x i8>, <8 x i1> } %v4, 0
  %v6 = and <8 x i8> %x2, <i8 7, i8 7, i8 7, i8 7, i8 7, i8 7, i8 7, i8 7>
  %v7 = call <8 x i8> @llvm.ushl.sat.v8i8(<8 x i8> %v5, <8 x i8> %v6)
  ret <8 x i8> %v7
}

define <8 x i16> @e1557(<3 x i16> %x0, <8 x i16> %x1, <8 x float> %x2, i16 %x3) {
entry:
  %v0 = shufflevector <3 x i16> <i16 0, i16 32767, i16 4>, <3 x i16> %x0, <8 x i32> <i32 5, i32 1, i32 4, i32 0, i32 1, i32 1, i32 2, i32 0>
  %v1 = add nuw nsw <8 x i16> %v0, %x1
  %v2 = xor <8 x i16> %v1, %x1
  %v3 = fptrunc nnan <8 x float> <float 0x7FF0000000000000, float -0.0, float 0.25, float -0.0, float 0xFFF0000000000000, float -1.0, float 0x7FFAA5A5A0000000, float -0.0> to <8 x half>
  %v4 = fptrunc <8 x float> %x2 to <8 x half>
  %v5 = fsub <8 x half> %v3, %v4
  %v6 = fptosi <8 x half> %v5 to <8 x i16>
  %v7 = mul <8 x i16> %v6, <i16 2048, i16 32256, i16 4, i16 -1, i16 8, i16 0, i16 -1, i16 -1>
  %v8 = and <8 x i16> %v7, %x1
  %v9 = add nuw <8 x i16> %v8, %v2
  %v10 = insertelement <8 x i16> %v9, i16 %x3, i32 3
  ret <8 x i16> %v10
}

define <8 x i8> @e1735(i32 %x0, <8 x i8> %x1) {
entry:
  %v0 = and i32 %x0, 6
  %v1 = and i32 %x0, -6
  %v2 = insertelement <8 x i8> <i8 -1, i8 1, i8 3, i8 0, i8 7, i8 15, i8 -1, i8 24>, i8 7, i32 %v1
  %v3 = sub <8 x i8> %v2, %x1
  %v4 = call <8 x i8> @llvm.usub.sat.v8i8(<8 x i8> %v3, <8 x i8> %x1)
  %v5 = call <8 x i8> @llvm.uadd.sat.v8i8(<8 x i8> %v4, <8 x i8> <i8 8, i8 8, i8 8, i8 8, i8 8, i8 8, i8 8, i8 8>)
  %v6 = insertelement <8 x i8> %v5, i8 7, i32 %v0
  %v7 = sub <8 x i8> %v6, %x1
  %v8 = call <8 x i8> @llvm.usub.sat.v8i8(<8 x i8> %v7, <8 x i8> %x1)
  %v9 = mul nsw <8 x i8> %v8, <i8 8, i8 8, i8 8, i8 8, i8 8, i8 8, i8 8, i8 8>
  ret <8 x i8> %v9
}

define <4 x i8> @e1510(i32 %x0, float %x1, <4 x i8> %x2, <4 x i8> %x3) {
entry:
  %v0 = uitofp i32 %x0 to float
  %v1 = call float @llvm.floor.f32(float %v0)
  %v2 = call ninf float @llvm.floor.f32(float %v1)
  %v3 = fadd float %v2, %x1
  %v4 = bitcast float %v3 to <4 x i8>
  %v5 = or <4 x i8> %x2, %v4
  %v6 = mul <4 x i8> %v5, %x2
  %v7 = or <4 x i8> %v6, %x2
  %v8 = call <4 x i8> @llvm.sadd.sat.v4i8(<4 x i8> %v7, <4 x i8> %x3)
  %v9 = add <4 x i8> %v8, %x3
  %v10 = call <4 x i8> @llvm.smin.v4i8(<4 x i8> %v9, <4 x i8> %x3)
  ret <4 x i8> %v10
}

define <3 x bfloat> @e1658(<3 x half> %x0, <3 x i32> %x1, <3 x double> %x2) {
entry:
  %v0 = fpext <3 x half> %x0 to <3 x float>
  %v1 = call <3 x float> @llvm.ldexp.v3f32.v3i32(<3 x float> %v0, <3 x i32> %x1)
  %v2 = fptrunc <3 x float> %v1 to <3 x bfloat>
  %v3 = call <3 x double> @llvm.ceil.v3f64(<3 x double> %x2)
  %v4 = fptrunc <3 x double> %v3 to <3 x bfloat>
  %v5 = call <3 x bfloat> @llvm.minimumnum.v3bf16(<3 x bfloat> %v2, <3 x bfloat> %v4)
  ret <3 x bfloat> %v5
}

define <2 x i64> @e1836(float %x0, <2 x i64> %x1, i64 %x2) {
entry:
  %v0 = call nnan float @llvm.fma.f32(float %x0, float 0.0, float %x0)
  %v1 = insertelement <2 x float> poison, float %v0, i32 0
  %v2 = call float @llvm.fma.f32(float %x0, float %x0, float %x0)
  %v3 = insertelement <2 x float> %v1, float %v2, i32 1
  %v4 = call <2 x i32> @llvm.fptoui.sat.v2i32.v2f32(<2 x float> %v3)
  %v5 = sext <2 x i32> %v4 to <2 x i64>
  %v6 = call <2 x i64> @llvm.bswap.v2i64(<2 x i64> %v5)
  %v7 = call <2 x i64> @llvm.ssub.sat.v2i64(<2 x i64> %v6, <2 x i64> %x1)
  %v8 = insertelement <2 x i64> %v7, i64 %x2, i32 0
  ret <2 x i64> %v8
}

define <4 x double> @e1720(<4 x double> %x0) {
entry:
  %v0 = call { <4 x double>, <4 x i32> } @llvm.frexp.v4f64.v4i32(<4 x double> %x0)
  %v1 = extractvalue { <4 x double>, <4 x i32> } %v0, 0
  %v2 = call <4 x double> @llvm.sqrt.v4f64(<4 x double> %v1)
  %v3 = call <4 x double> @llvm.copysign.v4f64(<4 x double> %v2, <4 x double> <double 0x8010000000000000, double 0x8010000000000000, double 0x8010000000000000, double 0x8010000000000000>)
  %v4 = insertelement <4 x double> %v3, double 0x3FF02FFFFFFFFFFF, i32 1
  %v5 = call ninf <4 x double> @llvm.minimum.v4f64(<4 x double> %v4, <4 x double> %x0)
  %v6 = call <4 x double> @llvm.ceil.v4f64(<4 x double> %v5)
  %v7 = call <4 x double> @llvm.sqrt.v4f64(<4 x double> %v6)
  ret <4 x double> %v7
}

define <8 x i8> @e1999(float %x0, i32 %x1, <8 x i8> %x2, <8 x i8> %x3) {
entry:
  %v0 = fcmp uno float %x0, %x0
  %v1 = zext i1 %v0 to i32
  %v2 = call i32 @llvm.sadd.sat.i32(i32 %x1, i32 %v1)
  %v3 = insertelement <8 x i8> <i8 -1, i8 1, i8 3, i8 0, i8 7, i8 15, i8 -1, i8 24>, i8 7, i32 %v2
  %v4 = xor <8 x i8> <i8 -1, i8 32, i8 31, i8 127, i8 4, i8 0, i8 7, i8 15>, %v3
  %v5 = call <8 x i8> @llvm.usub.sat.v8i8(<8 x i8> %v4, <8 x i8> <i8 32, i8 32, i8 32, i8 32, i8 32, i8 32, i8 32, i8 32>)
  %v6 = sub <8 x i8> %v5, %x2
  %v7 = call <8 x i8> @llvm.usub.sat.v8i8(<8 x i8> %v6, <8 x i8> %x3)
  %v8 = call <8 x i8> @llvm.smax.v8i8(<8 x i8> %v7, <8 x i8> %x2)
  ret <8 x i8> %v8
}

define <4 x i8> @e1674(i16 %x0, <4 x i8> %x1, i32 %x2, i8 %x3, <4 x i8> %x4) {
entry:
  %v0 = uitofp i16 %x0 to half
  %v1 = fpext half %v0 to float
  %v2 = bitcast float %v1 to <4 x i8>
  %v3 = call <4 x i8> @llvm.umin.v4i8(<4 x i8> %x1, <4 x i8> %v2)
  %v4 = and i32 %x2, 3
  %v5 = insertelement <4 x i8> %x1, i8 %x3, i32 %v4
  %v6 = xor <4 x i8> %v3, %v5
  %v7 = call <4 x i8> @llvm.smin.v4i8(<4 x i8> %v6, <4 x i8> %x1)
  %v8 = or <4 x i8> %x1, %x4
  %v9 = call <4 x i8> @llvm.smin.v4i8(<4 x i8> %v7, <4 x i8> %v8)
  %v10 = call <4 x i8> @llvm.umin.v4i8(<4 x i8> %v9, <4 x i8> %v3)
  ret <4 x i8> %v10
}

define <4 x i32> @e1737(<4 x i16> %x0, <4 x i32> %x1, <4 x i32> %x2) {
entry:
  %v0 = call <4 x i16> @llvm.fshr.v4i16(<4 x i16> %x0, <4 x i16> <i16 32704, i16 16256, i16 1, i16 -2>, <4 x i16> %x0)
  %v1 = call <4 x i16> @llvm.ctlz.v4i16(<4 x i16> <i16 -2, i16 1, i16 2, i16 3>, i1 false)
  %v2 = mul <4 x i16> %v1, %v0
  %v3 = add <4 x i16> %v2, %x0
  %v4 = zext <4 x i16> %v3 to <4 x i32>
  %v5 = call <4 x i32> @llvm.smin.v4i32(<4 x i32> %x1, <4 x i32> %v4)
  %v6 = call <4 x i32> @llvm.sadd.sat.v4i32(<4 x i32> %v5, <4 x i32> %v4)
  %v7 = add <4 x i32> %v6, %x2
  %v8 = or disjoint <4 x i32> %v7, %x1
  ret <4 x i32> %v8
}

define <8 x i8> @e1811(double %x0, <8 x i8> %x1) {
entry:
  %v0 = call <2 x float> @llvm.rint.v2f32(<2 x float> <float 0xFFF0000000000000, float 0xFFF0000000000000>)
  %v1 = bitcast <2 x float> %v0 to double
  %v2 = call double @llvm.minnum.f64(double %v1, double %x0)
  %v3 = fneg nsz double %v2
  %v4 = bitcast double %v3 to <8 x i8>
  %v5 = xor <8 x i8> %v4, %x1
  %v6 = add <8 x i8> %x1, %x1
  %v7 = shufflevector <8 x i8> <i8 -64, i8 64, i8 0, i8 6, i8 -1, i8 -2, i8 -128, i8 2>, <8 x i8> %v6, <8 x i32> <i32 9, i32 9, i32 5, i32 15, i32 3, i32 11, i32 10, i32 2>
  %v8 = call <8 x i8> @llvm.sadd.sat.v8i8(<8 x i8> %v7, <8 x i8> %v5)
  %v9 = call <8 x i8> @llvm.abs.v8i8(<8 x i8> %v8, i1 false)
  ret <8 x i8> %v9
}

define <8 x i8> @e1513(<8 x i8> %x0, double %x1) {
entry:
  %v0 = mul <8 x i8> %x0, %x0
  %v1 = and <8 x i8> <i8 33, i8 -128, i8 15, i8 1, i8 3, i8 -1, i8 24, i8 71>, %v0
  %v2 = bitcast <8 x i8> %v1 to double
  %v3 = freeze double %v2
  %v4 = call double @llvm.minimumnum.f64(double %v3, double %x1)
  %v5 = call ninf double @llvm.floor.f64(double %v4)
  %v6 = bitcast double %v5 to <8 x i8>
  %v7 = call <8 x i8> @llvm.smax.v8i8(<8 x i8> %v6, <8 x i8> %x0)
  %v8 = call { <8 x i8>, <8 x i1> } @llvm.umul.with.overflow.v8i8(<8 x i8> %v7, <8 x i8> %v6)
  %v9 = extractvalue { <8 x i8>, <8 x i1> } %v8, 0
  %v10 = and <8 x i8> %v9, <i8 0, i8 0, i8 -15, i8 -128, i8 24, i8 64, i8 -9, i8 -1>
  ret <8 x i8> %v10
}

define <4 x half> @e1829(<4 x i16> %x0, <4 x i16> %x1, <4 x i16> %x2) {
entry:
  %v0 = and <4 x i16> %x0, <i16 15, i16 15, i16 15, i16 15>
  %v1 = lshr <4 x i16> <i16 -1, i16 0, i16 -1, i16 -2>, %v0
  %v2 = bitcast <4 x i16> %v1 to <4 x half>
  %v3 = add <4 x i16> %x1, %x2
  %v4 = bitcast <4 x i16> %v3 to <4 x half>
  %v5 = fdiv <4 x half> %v4, %v4
  %v6 = fdiv <4 x half> %v5, %v2
  ret <4 x half> %v6
}

define <4 x i32> @e1626(float %x0, float %x1) {
entry:
  %v0 = call float @llvm.canonicalize.f32(float %x0)
  %v1 = call nsz float @llvm.fmuladd.f32(float %v0, float 0x3FF0000020000000, float %x1)
  %v2 = bitcast float %v1 to <4 x i8>
  %v3 = sext <4 x i8> %v2 to <4 x i32>
  %v4 = add <4 x i32> <i32 256, i32 65535, i32 31, i32 0>, %v3
  %v5 = shl nuw <4 x i32> %v4, zeroinitializer
  %v6 = xor <4 x i32> %v5, <i32 31, i32 -213610781, i32 -1, i32 -1054867456>
  %v7 = mul <4 x i32> %v6, %v3
  %v8 = call <4 x i32> @llvm.ctlz.v4i32(<4 x i32> %v7, i1 false)
  ret <4 x i32> %v8
}

define i64 @e1670(float %x0) {
entry:
  %v0 = call float @llvm.fabs.f32(float %x0)
  %v1 = bitcast float %v0 to <4 x i8>
  %v2 = sub <4 x i8> zeroinitializer, %v1
  %v3 = bitcast <4 x i8> %v2 to float
  %v4 = call float @llvm.fabs.f32(float %v3)
  %v5 = fpext float %v4 to double
  %v6 = call i64 @llvm.fptosi.sat.i64.f64(double %v5)
  ret i64 %v6
}

define <4 x i8> @e1936(float %x0, <4 x i8> %x1) {
entry:
  %v0 = fmul float %x0, %x0
  %v1 = call nnan float @llvm.floor.f32(float %v0)
  %v2 = call float @llvm.roundeven.f32(float %v1)
  %v3 = call float @llvm.fma.f32(float %v2, float %v0, float 0x3810000000000000)
  %v4 = bitcast float %v3 to <4 x i8>
  %v5 = or <4 x i8> %x1, %v4
  %v6 = xor <4 x i8> %v5, %x1
  %v7 = call <4 x i8> @llvm.umax.v4i8(<4 x i8> %v6, <4 x i8> %x1)
  %v8 = bitcast <2 x half> <half 0xH37FF, half 0xH37FF> to <4 x i8>
  %v9 = call <4 x i8> @llvm.ssub.sat.v4i8(<4 x i8> %v7, <4 x i8> %v8)
  %v10 = call <4 x i8> @llvm.umin.v4i8(<4 x i8> %v9, <4 x i8> <i8 -54, i8 127, i8 0, i8 107>)
  ret <4 x i8> %v10
}

define <2 x i16> @e2012(<2 x i16> %x0, <2 x i16> %x1) {
entry:
  %v0 = call <2 x i16> @llvm.uadd.sat.v2i16(<2 x i16> %x0, <2 x i16> <i16 31, i16 31>)
  %v1 = call <2 x i16> @llvm.ushl.sat.v2i16(<2 x i16> %v0, <2 x i16> <i16 11, i16 11>)
  %v2 = and <2 x i16> %x1, <i16 15, i16 15>
  %v3 = call <2 x i16> @llvm.sshl.sat.v2i16(<2 x i16> %v1, <2 x i16> %v2)
  ret <2 x i16> %v3
}

define <4 x i32> @e2006(<4 x i16> %x0, <4 x i32> %x1) {
entry:
  %v0 = sub <4 x i16> <i16 7, i16 7, i16 2, i16 8>, %x0
  %v1 = call <4 x i16> @llvm.fshr.v4i16(<4 x i16> %v0, <4 x i16> %x0, <4 x i16> %x0)
  %v2 = mul <4 x i16> <i16 7, i16 7, i16 7, i16 -8>, %x0
  %v3 = shufflevector <4 x i16> %v1, <4 x i16> %v2, <4 x i32> <i32 5, i32 4, i32 2, i32 2>
  %v4 = call <4 x i16> @llvm.ctlz.v4i16(<4 x i16> %v3, i1 false)
  %v5 = mul <4 x i16> %v4, %v4
  %v6 = add <4 x i16> %v5, %x0
  %v7 = sext <4 x i16> %v6 to <4 x i32>
  %v8 = call <4 x i32> @llvm.smin.v4i32(<4 x i32> %x1, <4 x i32> %v7)
  %v9 = call <4 x i32> @llvm.uadd.sat.v4i32(<4 x i32> %v8, <4 x i32> %v7)
  ret <4 x i32> %v9
}

