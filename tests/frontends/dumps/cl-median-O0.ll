; ModuleID = 'median.cl'
source_filename = "median.cl"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

; Function Attrs: convergent noinline norecurse nounwind optnone
define hidden void @order(ptr noundef %0, ptr noundef %1) #0 {
  %3 = alloca ptr, align 8, addrspace(5)
  %4 = alloca ptr, align 8, addrspace(5)
  %5 = alloca float, align 4, addrspace(5)
  %6 = addrspacecast ptr addrspace(5) %3 to ptr
  %7 = addrspacecast ptr addrspace(5) %4 to ptr
  store ptr %0, ptr %6, align 8
  store ptr %1, ptr %7, align 8
  %8 = load ptr, ptr %6, align 8
  %9 = load float, ptr %8, align 4
  store float %9, ptr addrspace(5) %5, align 4
  %10 = load ptr, ptr %7, align 8
  %11 = load float, ptr %10, align 4
  %12 = load float, ptr addrspace(5) %5, align 4
  %13 = fcmp olt float %11, %12
  br i1 %13, label %14, label %20

14:                                               ; preds = %2
  %15 = load ptr, ptr %7, align 8
  %16 = load float, ptr %15, align 4
  %17 = load ptr, ptr %6, align 8
  store float %16, ptr %17, align 4
  %18 = load float, ptr addrspace(5) %5, align 4
  %19 = load ptr, ptr %7, align 8
  store float %18, ptr %19, align 4
  br label %20

20:                                               ; preds = %14, %2
  ret void
}

; Function Attrs: convergent noinline norecurse nounwind optnone
define protected amdgpu_kernel void @median(ptr addrspace(1) noundef align 4 %0, ptr addrspace(1) noundef align 4 %1) #1 !kernel_arg_addr_space !5 !kernel_arg_access_qual !6 !kernel_arg_type !7 !kernel_arg_base_type !7 !kernel_arg_type_qual !8 {
  %3 = alloca ptr addrspace(1), align 8, addrspace(5)
  %4 = alloca ptr addrspace(1), align 8, addrspace(5)
  %5 = addrspacecast ptr addrspace(5) %3 to ptr
  %6 = addrspacecast ptr addrspace(5) %4 to ptr
  store ptr addrspace(1) %0, ptr %5, align 8
  store ptr addrspace(1) %1, ptr %6, align 8
  %7 = load ptr addrspace(1), ptr %5, align 8
  %8 = load ptr addrspace(1), ptr %6, align 8
  call void @__clang_ocl_kern_imp_median(ptr addrspace(1) noundef align 4 %7, ptr addrspace(1) noundef align 4 %8) #4
  ret void
}

; Function Attrs: convergent noinline norecurse nounwind optnone
define protected void @__clang_ocl_kern_imp_median(ptr addrspace(1) noundef align 4 %0, ptr addrspace(1) noundef align 4 %1) #2 !kernel_arg_addr_space !5 !kernel_arg_access_qual !6 !kernel_arg_type !7 !kernel_arg_base_type !7 !kernel_arg_type_qual !8 {
  %3 = alloca ptr addrspace(1), align 8, addrspace(5)
  %4 = alloca ptr addrspace(1), align 8, addrspace(5)
  %5 = alloca [3 x float], align 4, addrspace(5)
  %6 = alloca i32, align 4, addrspace(5)
  %7 = addrspacecast ptr addrspace(5) %3 to ptr
  %8 = addrspacecast ptr addrspace(5) %4 to ptr
  store ptr addrspace(1) %0, ptr %7, align 8
  store ptr addrspace(1) %1, ptr %8, align 8
  store i32 0, ptr addrspace(5) %6, align 4
  br label %9

9:                                                ; preds = %30, %2
  %10 = load i32, ptr addrspace(5) %6, align 4
  %11 = icmp slt i32 %10, 3
  br i1 %11, label %12, label %33

12:                                               ; preds = %9
  %13 = load ptr addrspace(1), ptr %7, align 8
  %14 = call i32 @llvm.amdgcn.workgroup.id.x()
  %15 = call align 8 dereferenceable(256) ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %16 = getelementptr i8, ptr addrspace(4) %15, i32 12
  %17 = load i16, ptr addrspace(4) %16, align 2, !range !9, !invariant.load !10, !noundef !10
  %18 = zext i16 %17 to i32
  %19 = mul i32 %14, %18
  %20 = call i32 @llvm.amdgcn.workitem.id.x()
  %21 = add i32 %19, %20
  %22 = load i32, ptr addrspace(5) %6, align 4
  %23 = add i32 %21, %22
  %24 = zext i32 %23 to i64
  %25 = getelementptr inbounds nuw float, ptr addrspace(1) %13, i64 %24
  %26 = load float, ptr addrspace(1) %25, align 4
  %27 = load i32, ptr addrspace(5) %6, align 4
  %28 = sext i32 %27 to i64
  %29 = getelementptr inbounds [3 x float], ptr addrspace(5) %5, i64 0, i64 %28
  store float %26, ptr addrspace(5) %29, align 4
  br label %30

30:                                               ; preds = %12
  %31 = load i32, ptr addrspace(5) %6, align 4
  %32 = add nsw i32 %31, 1
  store i32 %32, ptr addrspace(5) %6, align 4
  br label %9

33:                                               ; preds = %9
  %34 = getelementptr inbounds [3 x float], ptr addrspace(5) %5, i64 0, i64 0
  %35 = addrspacecast ptr addrspace(5) %34 to ptr
  %36 = getelementptr inbounds [3 x float], ptr addrspace(5) %5, i64 0, i64 0
  %37 = getelementptr inbounds float, ptr addrspace(5) %36, i32 1
  %38 = addrspacecast ptr addrspace(5) %37 to ptr
  call void @order(ptr noundef %35, ptr noundef %38) #4
  %39 = getelementptr inbounds [3 x float], ptr addrspace(5) %5, i64 0, i64 0
  %40 = getelementptr inbounds float, ptr addrspace(5) %39, i32 1
  %41 = addrspacecast ptr addrspace(5) %40 to ptr
  %42 = getelementptr inbounds [3 x float], ptr addrspace(5) %5, i64 0, i64 0
  %43 = getelementptr inbounds float, ptr addrspace(5) %42, i32 2
  %44 = addrspacecast ptr addrspace(5) %43 to ptr
  call void @order(ptr noundef %41, ptr noundef %44) #4
  %45 = getelementptr inbounds [3 x float], ptr addrspace(5) %5, i64 0, i64 0
  %46 = addrspacecast ptr addrspace(5) %45 to ptr
  %47 = getelementptr inbounds [3 x float], ptr addrspace(5) %5, i64 0, i64 0
  %48 = getelementptr inbounds float, ptr addrspace(5) %47, i32 1
  %49 = addrspacecast ptr addrspace(5) %48 to ptr
  call void @order(ptr noundef %46, ptr noundef %49) #4
  %50 = getelementptr inbounds [3 x float], ptr addrspace(5) %5, i64 0, i64 1
  %51 = load float, ptr addrspace(5) %50, align 4
  %52 = load ptr addrspace(1), ptr %8, align 8
  %53 = call i32 @llvm.amdgcn.workgroup.id.x()
  %54 = call align 8 dereferenceable(256) ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %55 = getelementptr i8, ptr addrspace(4) %54, i32 12
  %56 = load i16, ptr addrspace(4) %55, align 2, !range !9, !invariant.load !10, !noundef !10
  %57 = zext i16 %56 to i32
  %58 = mul i32 %53, %57
  %59 = call i32 @llvm.amdgcn.workitem.id.x()
  %60 = add i32 %58, %59
  %61 = zext i32 %60 to i64
  %62 = getelementptr inbounds nuw float, ptr addrspace(1) %52, i64 %61
  store float %51, ptr addrspace(1) %62, align 4
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef i32 @llvm.amdgcn.workgroup.id.x() #3

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef align 4 ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr() #3

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #3

attributes #0 = { convergent noinline norecurse nounwind optnone "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx942" "target-features"="+16-bit-insts,+atomic-buffer-global-pk-add-f16-insts,+atomic-ds-pk-add-16-insts,+atomic-fadd-rtn-insts,+atomic-flat-pk-add-16-insts,+atomic-fmin-fmax-global-f64,+atomic-global-pk-add-bf16-inst,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot1-insts,+dot10-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+fp8-conversion-insts,+fp8-insts,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+gfx940-insts,+lerp-inst,+mai-insts,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64,+xf32-insts" }
attributes #1 = { convergent noinline norecurse nounwind optnone "amdgpu-flat-work-group-size"="1,256" "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx942" "target-features"="+16-bit-insts,+atomic-buffer-global-pk-add-f16-insts,+atomic-ds-pk-add-16-insts,+atomic-fadd-rtn-insts,+atomic-flat-pk-add-16-insts,+atomic-fmin-fmax-global-f64,+atomic-global-pk-add-bf16-inst,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot1-insts,+dot10-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+fp8-conversion-insts,+fp8-insts,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+gfx940-insts,+lerp-inst,+mai-insts,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64,+xf32-insts" "uniform-work-group-size"="false" }
attributes #2 = { convergent noinline norecurse nounwind optnone "amdgpu-flat-work-group-size"="1,256" "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx942" "target-features"="+16-bit-insts,+atomic-buffer-global-pk-add-f16-insts,+atomic-ds-pk-add-16-insts,+atomic-fadd-rtn-insts,+atomic-flat-pk-add-16-insts,+atomic-fmin-fmax-global-f64,+atomic-global-pk-add-bf16-inst,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot1-insts,+dot10-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+fp8-conversion-insts,+fp8-insts,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+gfx940-insts,+lerp-inst,+mai-insts,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64,+xf32-insts" }
attributes #3 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #4 = { convergent nounwind }

!llvm.module.flags = !{!0, !1, !2, !3}
!opencl.ocl.version = !{!4}

!0 = !{i32 1, !"amdhsa_code_object_version", i32 600}
!1 = !{i32 1, !"wchar_size", i32 4}
!2 = !{i32 8, !"PIC Level", i32 2}
!3 = !{i32 7, !"frame-pointer", i32 2}
!4 = !{i32 2, i32 0}
!5 = !{i32 1, i32 1}
!6 = !{!"none", !"none"}
!7 = !{!"float*", !"float*"}
!8 = !{!"const", !""}
!9 = !{i16 1, i16 1025}
!10 = !{}
