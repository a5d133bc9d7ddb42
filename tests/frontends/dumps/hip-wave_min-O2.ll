; ModuleID = 'wave_min.hip'
source_filename = "wave_min.hip"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

@__hip_cuid_ = addrspace(1) global i8 0
@llvm.compiler.used = appending addrspace(1) global [1 x ptr] [ptr addrspacecast (ptr addrspace(1) @__hip_cuid_ to ptr)], section "llvm.metadata"

; Function Attrs: convergent mustprogress nofree norecurse nounwind willreturn memory(argmem: readwrite)
define protected amdgpu_kernel void @wave_min(ptr addrspace(1) noundef readonly captures(none) %0, ptr addrspace(1) noundef writeonly captures(none) %1, ptr addrspace(1) noundef writeonly captures(none) %2) local_unnamed_addr #0 {
  %4 = tail call i32 @llvm.amdgcn.workgroup.id.x()
  %5 = tail call align 8 dereferenceable(256) ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %6 = getelementptr inbounds nuw i8, ptr addrspace(4) %5, i64 12
  %7 = load i16, ptr addrspace(4) %6, align 4, !range !8, !invariant.load !9, !noundef !9
  %8 = zext nneg i16 %7 to i32
  %9 = mul i32 %4, %8
  %10 = tail call i32 @llvm.amdgcn.workitem.id.x()
  %11 = add i32 %9, %10
  %12 = sext i32 %11 to i64
  %13 = getelementptr inbounds float, ptr addrspace(1) %0, i64 %12
  %14 = load float, ptr addrspace(1) %13, align 4, !tbaa !10
  %15 = tail call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %16 = tail call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %15)
  %17 = shl i32 %16, 2
  %18 = xor i32 %17, 128
  %19 = bitcast float %14 to i32
  %20 = tail call i32 @llvm.amdgcn.ds.bpermute(i32 %18, i32 %19)
  %21 = bitcast i32 %20 to float
  %22 = fcmp contract ogt float %14, %21
  %23 = select contract i1 %22, float %21, float %14
  %24 = shl i32 %16, 2
  %25 = xor i32 %24, 64
  %26 = bitcast float %23 to i32
  %27 = tail call i32 @llvm.amdgcn.ds.bpermute(i32 %25, i32 %26)
  %28 = bitcast i32 %27 to float
  %29 = fcmp contract ogt float %23, %28
  %30 = select contract i1 %29, float %28, float %23
  %31 = shl i32 %16, 2
  %32 = xor i32 %31, 32
  %33 = bitcast float %30 to i32
  %34 = tail call i32 @llvm.amdgcn.ds.bpermute(i32 %32, i32 %33)
  %35 = bitcast i32 %34 to float
  %36 = fcmp contract ogt float %30, %35
  %37 = select contract i1 %36, float %35, float %30
  %38 = shl i32 %16, 2
  %39 = xor i32 %38, 16
  %40 = bitcast float %37 to i32
  %41 = tail call i32 @llvm.amdgcn.ds.bpermute(i32 %39, i32 %40)
  %42 = bitcast i32 %41 to float
  %43 = fcmp contract ogt float %37, %42
  %44 = select contract i1 %43, float %42, float %37
  %45 = shl i32 %16, 2
  %46 = xor i32 %45, 8
  %47 = bitcast float %44 to i32
  %48 = tail call i32 @llvm.amdgcn.ds.bpermute(i32 %46, i32 %47)
  %49 = bitcast i32 %48 to float
  %50 = fcmp contract ogt float %44, %49
  %51 = select contract i1 %50, float %49, float %44
  %52 = shl i32 %16, 2
  %53 = xor i32 %52, 4
  %54 = bitcast float %51 to i32
  %55 = tail call i32 @llvm.amdgcn.ds.bpermute(i32 %53, i32 %54)
  %56 = bitcast i32 %55 to float
  %57 = fcmp contract ogt float %51, %56
  %58 = select contract i1 %57, float %56, float %51
  %59 = fcmp contract uno float %14, 0.000000e+00
  %60 = tail call i64 @llvm.amdgcn.ballot.i64(i1 %59)
  %61 = getelementptr inbounds float, ptr addrspace(1) %1, i64 %12
  store float %58, ptr addrspace(1) %61, align 4, !tbaa !10
  %62 = and i32 %11, 63
  %63 = icmp eq i32 %62, 0
  br i1 %63, label %64, label %68

64:                                               ; preds = %3
  %65 = ashr exact i32 %11, 6
  %66 = sext i32 %65 to i64
  %67 = getelementptr inbounds i64, ptr addrspace(1) %2, i64 %66
  store i64 %60, ptr addrspace(1) %67, align 8, !tbaa !12
  br label %68

68:                                               ; preds = %64, %3
  ret void
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef align 4 ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

; Function Attrs: convergent mustprogress nocallback nocreateundeforpoison nofree nounwind willreturn memory(none)
declare i64 @llvm.amdgcn.ballot.i64(i1) #2

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind willreturn memory(none)
declare i32 @llvm.amdgcn.mbcnt.hi(i32, i32) #3

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind willreturn memory(none)
declare i32 @llvm.amdgcn.mbcnt.lo(i32, i32) #3

; Function Attrs: convergent mustprogress nocallback nofree nounwind willreturn memory(none)
declare i32 @llvm.amdgcn.ds.bpermute(i32, i32) #4

attributes #0 = { convergent mustprogress nofree norecurse nounwind willreturn memory(argmem: readwrite) "amdgpu-agpr-alloc"="0" "amdgpu-flat-work-group-size"="1,128" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx950" "target-features"="+16-bit-insts,+ashr-pk-insts,+atomic-buffer-global-pk-add-f16-insts,+atomic-buffer-pk-add-bf16-inst,+atomic-ds-pk-add-16-insts,+atomic-fadd-rtn-insts,+atomic-flat-pk-add-16-insts,+atomic-fmin-fmax-global-f64,+atomic-global-pk-add-bf16-inst,+bf8-cvt-scale-insts,+bitop3-insts,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot1-insts,+dot10-insts,+dot12-insts,+dot13-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+f16bf16-to-fp6bf6-cvt-scale-insts,+f32-to-f16bf16-cvt-sr-insts,+fp4-cvt-scale-insts,+fp6bf6-cvt-scale-insts,+fp8-conversion-insts,+fp8-cvt-scale-insts,+fp8-insts,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+gfx940-insts,+gfx950-insts,+lerp-inst,+mai-insts,+permlane16-swap,+permlane32-swap,+prng-inst,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64" "uniform-work-group-size"="true" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { convergent mustprogress nocallback nocreateundeforpoison nofree nounwind willreturn memory(none) }
attributes #3 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind willreturn memory(none) }
attributes #4 = { convergent mustprogress nocallback nofree nounwind willreturn memory(none) }

!llvm.module.flags = !{!0, !1, !2, !3}
!llvm.errno.tbaa = !{!4}

!0 = !{i32 1, !"amdhsa_code_object_version", i32 600}
!1 = !{i32 1, !"amdgpu_printf_kind", !"hostcall"}
!2 = !{i32 1, !"wchar_size", i32 4}
!3 = !{i32 8, !"PIC Level", i32 2}
!4 = !{!5, !5, i64 0}
!5 = !{!"int", !6, i64 0}
!6 = !{!"omnipotent char", !7, i64 0}
!7 = !{!"Simple C++ TBAA"}
!8 = !{i16 1, i16 1025}
!9 = !{}
!10 = !{!11, !11, i64 0}
!11 = !{!"float", !6, i64 0}
!12 = !{!13, !13, i64 0}
!13 = !{!"long", !6, i64 0}
