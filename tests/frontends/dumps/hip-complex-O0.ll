; ModuleID = 'complex.hip'
source_filename = "complex.hip"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

%struct.Complex = type { float, float }

@__hip_cuid_ = addrspace(1) global i8 0
@llvm.compiler.used = appending addrspace(1) global [1 x ptr] [ptr addrspacecast (ptr addrspace(1) @__hip_cuid_ to ptr)], section "llvm.metadata"

; Function Attrs: convergent mustprogress noinline nounwind optnone
define hidden [2 x i32] @_Z5times7ComplexS_([2 x i32] %0, [2 x i32] %1) #0 {
  %3 = alloca %struct.Complex, align 4, addrspace(5)
  %4 = alloca %struct.Complex, align 4, addrspace(5)
  %5 = alloca %struct.Complex, align 4, addrspace(5)
  %6 = addrspacecast ptr addrspace(5) %3 to ptr
  %7 = addrspacecast ptr addrspace(5) %4 to ptr
  %8 = addrspacecast ptr addrspace(5) %5 to ptr
  store [2 x i32] %0, ptr %7, align 4
  store [2 x i32] %1, ptr %8, align 4
  %9 = getelementptr inbounds nuw %struct.Complex, ptr %6, i32 0, i32 0
  %10 = getelementptr inbounds nuw %struct.Complex, ptr %7, i32 0, i32 0
  %11 = load float, ptr %10, align 4
  %12 = getelementptr inbounds nuw %struct.Complex, ptr %8, i32 0, i32 0
  %13 = load float, ptr %12, align 4
  %14 = fmul contract float %11, %13
  %15 = getelementptr inbounds nuw %struct.Complex, ptr %7, i32 0, i32 1
  %16 = load float, ptr %15, align 4
  %17 = getelementptr inbounds nuw %struct.Complex, ptr %8, i32 0, i32 1
  %18 = load float, ptr %17, align 4
  %19 = fmul contract float %16, %18
  %20 = fsub contract float %14, %19
  store float %20, ptr %9, align 4
  %21 = getelementptr inbounds nuw %struct.Complex, ptr %6, i32 0, i32 1
  %22 = getelementptr inbounds nuw %struct.Complex, ptr %7, i32 0, i32 0
  %23 = load float, ptr %22, align 4
  %24 = getelementptr inbounds nuw %struct.Complex, ptr %8, i32 0, i32 1
  %25 = load float, ptr %24, align 4
  %26 = fmul contract float %23, %25
  %27 = getelementptr inbounds nuw %struct.Complex, ptr %7, i32 0, i32 1
  %28 = load float, ptr %27, align 4
  %29 = getelementptr inbounds nuw %struct.Complex, ptr %8, i32 0, i32 0
  %30 = load float, ptr %29, align 4
  %31 = fmul contract float %28, %30
  %32 = fadd contract float %26, %31
  store float %32, ptr %21, align 4
  %33 = load [2 x i32], ptr %6, align 4
  ret [2 x i32] %33
}

; Function Attrs: convergent mustprogress noinline norecurse nounwind optnone
define protected amdgpu_kernel void @rotate(ptr addrspace(1) noundef %0, ptr addrspace(1) noundef %1, ptr addrspace(4) noundef byref(%struct.Complex) align 4 %2) #1 {
  %4 = alloca ptr, align 8, addrspace(5)
  %5 = alloca ptr, align 8, addrspace(5)
  %6 = alloca %struct.Complex, align 4, addrspace(5)
  %7 = alloca ptr, align 8, addrspace(5)
  %8 = alloca ptr, align 8, addrspace(5)
  %9 = alloca %struct.Complex, align 4, addrspace(5)
  %10 = alloca %struct.Complex, align 4, addrspace(5)
  %11 = alloca %struct.Complex, align 4, addrspace(5)
  %12 = addrspacecast ptr addrspace(5) %4 to ptr
  %13 = addrspacecast ptr addrspace(5) %5 to ptr
  %14 = addrspacecast ptr addrspace(5) %6 to ptr
  %15 = addrspacecast ptr addrspace(5) %7 to ptr
  %16 = addrspacecast ptr addrspace(5) %8 to ptr
  %17 = addrspacecast ptr addrspace(5) %9 to ptr
  %18 = addrspacecast ptr addrspace(5) %10 to ptr
  %19 = addrspacecast ptr addrspace(5) %11 to ptr
  store ptr addrspace(1) %0, ptr %12, align 8
  %20 = load ptr, ptr %12, align 8
  store ptr addrspace(1) %1, ptr %13, align 8
  %21 = load ptr, ptr %13, align 8
  call void @llvm.memcpy.p0.p4.i64(ptr align 4 %14, ptr addrspace(4) align 4 %2, i64 8, i1 false)
  store ptr %20, ptr %15, align 8
  store ptr %21, ptr %16, align 8
  %22 = load ptr, ptr %15, align 8
  %23 = call i32 @llvm.amdgcn.workgroup.id.x()
  %24 = call align 8 dereferenceable(256) ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %25 = getelementptr i8, ptr addrspace(4) %24, i32 12
  %26 = load i16, ptr addrspace(4) %25, align 2, !range !5, !invariant.load !6, !noundef !6
  %27 = zext i16 %26 to i32
  %28 = mul i32 %23, %27
  %29 = call i32 @llvm.amdgcn.workitem.id.x()
  %30 = add i32 %28, %29
  %31 = zext i32 %30 to i64
  %32 = getelementptr inbounds nuw %struct.Complex, ptr %22, i64 %31
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %18, ptr align 4 %32, i64 8, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %19, ptr align 4 %14, i64 8, i1 false)
  %33 = load [2 x i32], ptr %18, align 4
  %34 = load [2 x i32], ptr %19, align 4
  %35 = call [2 x i32] @_Z5times7ComplexS_([2 x i32] %33, [2 x i32] %34) #4
  store [2 x i32] %35, ptr %17, align 4
  %36 = load ptr, ptr %16, align 8
  %37 = call i32 @llvm.amdgcn.workgroup.id.x()
  %38 = call align 8 dereferenceable(256) ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %39 = getelementptr i8, ptr addrspace(4) %38, i32 12
  %40 = load i16, ptr addrspace(4) %39, align 2, !range !5, !invariant.load !6, !noundef !6
  %41 = zext i16 %40 to i32
  %42 = mul i32 %37, %41
  %43 = call i32 @llvm.amdgcn.workitem.id.x()
  %44 = add i32 %42, %43
  %45 = zext i32 %44 to i64
  %46 = getelementptr inbounds nuw %struct.Complex, ptr %36, i64 %45
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %46, ptr align 4 %17, i64 8, i1 false)
  ret void
}

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p4.i64(ptr noalias writeonly captures(none), ptr addrspace(4) noalias readonly captures(none), i64, i1 immarg) #2

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef i32 @llvm.amdgcn.workgroup.id.x() #3

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef align 4 ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr() #3

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #3

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #2

attributes #0 = { convergent mustprogress noinline nounwind optnone "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx950" "target-features"="+16-bit-insts,+ashr-pk-insts,+atomic-buffer-global-pk-add-f16-insts,+atomic-buffer-pk-add-bf16-inst,+atomic-ds-pk-add-16-insts,+atomic-fadd-rtn-insts,+atomic-flat-pk-add-16-insts,+atomic-fmin-fmax-global-f64,+atomic-global-pk-add-bf16-inst,+bf8-cvt-scale-insts,+bitop3-insts,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot1-insts,+dot10-insts,+dot12-insts,+dot13-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+f16bf16-to-fp6bf6-cvt-scale-insts,+f32-to-f16bf16-cvt-sr-insts,+fp4-cvt-scale-insts,+fp6bf6-cvt-scale-insts,+fp8-conversion-insts,+fp8-cvt-scale-insts,+fp8-insts,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+gfx940-insts,+gfx950-insts,+lerp-inst,+mai-insts,+permlane16-swap,+permlane32-swap,+prng-inst,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64" }
attributes #1 = { convergent mustprogress noinline norecurse nounwind optnone "amdgpu-flat-work-group-size"="1,1024" "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx950" "target-features"="+16-bit-insts,+ashr-pk-insts,+atomic-buffer-global-pk-add-f16-insts,+atomic-buffer-pk-add-bf16-inst,+atomic-ds-pk-add-16-insts,+atomic-fadd-rtn-insts,+atomic-flat-pk-add-16-insts,+atomic-fmin-fmax-global-f64,+atomic-global-pk-add-bf16-inst,+bf8-cvt-scale-insts,+bitop3-insts,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot1-insts,+dot10-insts,+dot12-insts,+dot13-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+f16bf16-to-fp6bf6-cvt-scale-insts,+f32-to-f16bf16-cvt-sr-insts,+fp4-cvt-scale-insts,+fp6bf6-cvt-scale-insts,+fp8-conversion-insts,+fp8-cvt-scale-insts,+fp8-insts,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+gfx940-insts,+gfx950-insts,+lerp-inst,+mai-insts,+permlane16-swap,+permlane32-swap,+prng-inst,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64" "uniform-work-group-size"="true" }
attributes #2 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #3 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #4 = { convergent nounwind }

!llvm.module.flags = !{!0, !1, !2, !3, !4}

!0 = !{i32 1, !"amdhsa_code_object_version", i32 600}
!1 = !{i32 1, !"amdgpu_printf_kind", !"hostcall"}
!2 = !{i32 1, !"wchar_size", i32 4}
!3 = !{i32 8, !"PIC Level", i32 2}
!4 = !{i32 7, !"frame-pointer", i32 2}
!5 = !{i16 1, i16 1025}
!6 = !{}
