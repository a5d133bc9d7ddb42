; ModuleID = 'saxpy.hip'
source_filename = "saxpy.hip"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

@__hip_cuid_ = addrspace(1) global i8 0
@llvm.compiler.used = appending addrspace(1) global [1 x ptr] [ptr addrspacecast (ptr addrspace(1) @__hip_cuid_ to ptr)], section "llvm.metadata"

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite)
define protected amdgpu_kernel void @_Z5saxpyifPKfPf(i32 noundef %0, float noundef %1, ptr addrspace(1) noundef readonly captures(none) %2, ptr addrspace(1) noundef captures(none) %3) local_unnamed_addr #0 !dbg !12 {
    #dbg_value(i32 %0, !21, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !26)
    #dbg_value(float %1, !22, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !26)
    #dbg_value(ptr addrspace(1) %2, !23, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !26)
    #dbg_value(ptr addrspace(1) %3, !24, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !26)
  %5 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !27
  %6 = tail call align 8 dereferenceable(256) ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr(), !dbg !27
  %7 = getelementptr inbounds nuw i8, ptr addrspace(4) %6, i64 12, !dbg !27
  %8 = load i16, ptr addrspace(4) %7, align 4, !dbg !27, !range !28, !invariant.load !29, !noundef !29
  %9 = zext nneg i16 %8 to i32, !dbg !27
  %10 = mul i32 %5, %9, !dbg !27
  %11 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !27
  %12 = add i32 %10, %11, !dbg !27
    #dbg_value(i32 %12, !25, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !26)
  %13 = icmp slt i32 %12, %0, !dbg !30
  br i1 %13, label %14, label %22, !dbg !30

14:                                               ; preds = %4
    #dbg_value(ptr addrspace(1) %3, !24, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !26)
    #dbg_value(ptr addrspace(1) %3, !24, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !26)
    #dbg_value(ptr addrspace(1) %2, !23, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !26)
    #dbg_value(ptr addrspace(1) %2, !23, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !26)
  %15 = sext i32 %12 to i64, !dbg !32
  %16 = getelementptr inbounds float, ptr addrspace(1) %2, i64 %15, !dbg !32
  %17 = load float, ptr addrspace(1) %16, align 4, !dbg !32, !tbaa !33
  %18 = fmul contract float %1, %17, !dbg !35
  %19 = getelementptr inbounds float, ptr addrspace(1) %3, i64 %15, !dbg !36
  %20 = load float, ptr addrspace(1) %19, align 4, !dbg !36, !tbaa !33
  %21 = fadd contract float %18, %20, !dbg !37
  store float %21, ptr addrspace(1) %19, align 4, !dbg !38, !tbaa !33
  br label %22, !dbg !39

22:                                               ; preds = %14, %4
  ret void, !dbg !40
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef i32 @llvm.amdgcn.workgroup.id.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef align 4 ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #1

attributes #0 = { mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite) "amdgpu-agpr-alloc"="0" "amdgpu-flat-work-group-size"="1,1024" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx950" "target-features"="+16-bit-insts,+ashr-pk-insts,+atomic-buffer-global-pk-add-f16-insts,+atomic-buffer-pk-add-bf16-inst,+atomic-ds-pk-add-16-insts,+atomic-fadd-rtn-insts,+atomic-flat-pk-add-16-insts,+atomic-fmin-fmax-global-f64,+atomic-global-pk-add-bf16-inst,+bf8-cvt-scale-insts,+bitop3-insts,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot1-insts,+dot10-insts,+dot12-insts,+dot13-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+f16bf16-to-fp6bf6-cvt-scale-insts,+f32-to-f16bf16-cvt-sr-insts,+fp4-cvt-scale-insts,+fp6bf6-cvt-scale-insts,+fp8-conversion-insts,+fp8-cvt-scale-insts,+fp8-insts,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+gfx940-insts,+gfx950-insts,+lerp-inst,+mai-insts,+permlane16-swap,+permlane32-swap,+prng-inst,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64" "uniform-work-group-size"="true" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.errno.tbaa = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "saxpy.hip", directory: ".", checksumkind: CSK_MD5, checksum: "285c8d36b9d7f8c740e06936e64ad753")
!2 = !{i32 1, !"amdhsa_code_object_version", i32 600}
!3 = !{i32 1, !"amdgpu_printf_kind", !"hostcall"}
!4 = !{i32 7, !"Dwarf Version", i32 5}
!5 = !{i32 2, !"Debug Info Version", i32 3}
!6 = !{i32 1, !"wchar_size", i32 4}
!7 = !{i32 8, !"PIC Level", i32 2}
!8 = !{!9, !9, i64 0}
!9 = !{!"int", !10, i64 0}
!10 = !{!"omnipotent char", !11, i64 0}
!11 = !{!"Simple C++ TBAA"}
!12 = distinct !DISubprogram(name: "saxpy", linkageName: "_Z5saxpyifPKfPf", scope: !1, file: !1, line: 5, type: !13, scopeLine: 5, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !20)
!13 = !DISubroutineType(types: !14)
!14 = !{null, !15, !16, !17, !19}
!15 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!16 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!17 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !18, size: 64, dwarfAddressSpace: 1)
!18 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !16)
!19 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !16, size: 64, dwarfAddressSpace: 1)
!20 = !{!21, !22, !23, !24, !25}
!21 = !DILocalVariable(name: "n", arg: 1, scope: !12, file: !1, line: 5, type: !15)
!22 = !DILocalVariable(name: "a", arg: 2, scope: !12, file: !1, line: 5, type: !16)
!23 = !DILocalVariable(name: "x", arg: 3, scope: !12, file: !1, line: 5, type: !17)
!24 = !DILocalVariable(name: "y", arg: 4, scope: !12, file: !1, line: 5, type: !19)
!25 = !DILocalVariable(name: "i", scope: !12, file: !1, line: 6, type: !15)
!26 = !DILocation(line: 0, scope: !12)
!27 = !DILocation(line: 6, column: 11, scope: !12)
!28 = !{i16 1, i16 1025}
!29 = !{}
!30 = !DILocation(line: 7, column: 9, scope: !31)
!31 = distinct !DILexicalBlock(scope: !12, file: !1, line: 7, column: 7)
!32 = !DILocation(line: 7, column: 25, scope: !31)
!33 = !{!34, !34, i64 0}
!34 = !{!"float", !10, i64 0}
!35 = !DILocation(line: 7, column: 23, scope: !31)
!36 = !DILocation(line: 7, column: 32, scope: !31)
!37 = !DILocation(line: 7, column: 30, scope: !31)
!38 = !DILocation(line: 7, column: 19, scope: !31)
!39 = !DILocation(line: 7, column: 14, scope: !31)
!40 = !DILocation(line: 8, column: 1, scope: !12)
