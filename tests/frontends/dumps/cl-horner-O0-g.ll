; ModuleID = 'horner.cl'
source_filename = "horner.cl"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

@COEFFICIENTS = hidden addrspace(4) constant [4 x float] [float 1.000000e+00, float -5.000000e-01, float 0.000000e+00, float 0x37D0000000000000], align 4, !dbg !0

; Function Attrs: convergent noinline norecurse nounwind optnone
define protected amdgpu_kernel void @horner(ptr addrspace(1) noundef align 4 %0, ptr addrspace(1) noundef align 4 %1, i32 noundef %2) #0 !dbg !16 !kernel_arg_addr_space !24 !kernel_arg_access_qual !25 !kernel_arg_type !26 !kernel_arg_base_type !26 !kernel_arg_type_qual !27 {
  %4 = alloca ptr addrspace(1), align 8, addrspace(5)
  %5 = alloca ptr addrspace(1), align 8, addrspace(5)
  %6 = alloca i32, align 4, addrspace(5)
  %7 = addrspacecast ptr addrspace(5) %4 to ptr
  %8 = addrspacecast ptr addrspace(5) %5 to ptr
  %9 = addrspacecast ptr addrspace(5) %6 to ptr
  store ptr addrspace(1) %0, ptr %7, align 8
    #dbg_declare(ptr addrspace(5) %4, !28, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !29)
  store ptr addrspace(1) %1, ptr %8, align 8
    #dbg_declare(ptr addrspace(5) %5, !30, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !31)
  store i32 %2, ptr %9, align 4
    #dbg_declare(ptr addrspace(5) %6, !32, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !33)
  %10 = load ptr addrspace(1), ptr %7, align 8, !dbg !34
  %11 = load ptr addrspace(1), ptr %8, align 8, !dbg !34
  %12 = load i32, ptr %9, align 4, !dbg !34
  call void @__clang_ocl_kern_imp_horner(ptr addrspace(1) noundef align 4 %10, ptr addrspace(1) noundef align 4 %11, i32 noundef %12) #4, !dbg !34
  ret void, !dbg !35
}

; Function Attrs: convergent noinline norecurse nounwind optnone
define protected void @__clang_ocl_kern_imp_horner(ptr addrspace(1) noundef align 4 %0, ptr addrspace(1) noundef align 4 %1, i32 noundef %2) #1 !dbg !36 !kernel_arg_addr_space !24 !kernel_arg_access_qual !25 !kernel_arg_type !26 !kernel_arg_base_type !26 !kernel_arg_type_qual !27 {
  %4 = alloca ptr addrspace(1), align 8, addrspace(5)
  %5 = alloca ptr addrspace(1), align 8, addrspace(5)
  %6 = alloca i32, align 4, addrspace(5)
  %7 = alloca float, align 4, addrspace(5)
  %8 = alloca i32, align 4, addrspace(5)
  %9 = addrspacecast ptr addrspace(5) %4 to ptr
  %10 = addrspacecast ptr addrspace(5) %5 to ptr
  %11 = addrspacecast ptr addrspace(5) %6 to ptr
  store ptr addrspace(1) %0, ptr %9, align 8
    #dbg_declare(ptr addrspace(5) %4, !37, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !38)
  store ptr addrspace(1) %1, ptr %10, align 8
    #dbg_declare(ptr addrspace(5) %5, !39, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !40)
  store i32 %2, ptr %11, align 4
    #dbg_declare(ptr addrspace(5) %6, !41, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !42)
    #dbg_declare(ptr addrspace(5) %7, !43, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !44)
  store float 0.000000e+00, ptr addrspace(5) %7, align 4, !dbg !44
    #dbg_declare(ptr addrspace(5) %8, !45, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !47)
  store i32 0, ptr addrspace(5) %8, align 4, !dbg !47
  br label %12, !dbg !48

12:                                               ; preds = %36, %3
  %13 = load i32, ptr addrspace(5) %8, align 4, !dbg !49
  %14 = load i32, ptr %11, align 4, !dbg !51
  %15 = icmp slt i32 %13, %14, !dbg !52
  br i1 %15, label %16, label %39, !dbg !53

16:                                               ; preds = %12
  %17 = load float, ptr addrspace(5) %7, align 4, !dbg !54
  %18 = load ptr addrspace(1), ptr %9, align 8, !dbg !55
  %19 = call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !56
  %20 = call align 8 dereferenceable(256) ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr(), !dbg !56
  %21 = getelementptr i8, ptr addrspace(4) %20, i32 12, !dbg !56
  %22 = load i16, ptr addrspace(4) %21, align 2, !dbg !56, !range !57, !invariant.load !23, !noundef !23
  %23 = zext i16 %22 to i32, !dbg !56
  %24 = mul i32 %19, %23, !dbg !56
  %25 = call i32 @llvm.amdgcn.workitem.id.x(), !dbg !56
  %26 = add i32 %24, %25, !dbg !56
  %27 = zext i32 %26 to i64, !dbg !55
  %28 = getelementptr inbounds nuw float, ptr addrspace(1) %18, i64 %27, !dbg !55
  %29 = load float, ptr addrspace(1) %28, align 4, !dbg !55
  %30 = load i32, ptr addrspace(5) %8, align 4, !dbg !58
  %31 = srem i32 %30, 4, !dbg !59
  %32 = sext i32 %31 to i64, !dbg !60
  %33 = getelementptr inbounds [4 x float], ptr addrspace(4) @COEFFICIENTS, i64 0, i64 %32, !dbg !60
  %34 = load float, ptr addrspace(4) %33, align 4, !dbg !60
  %35 = call float @llvm.fmuladd.f32(float %17, float %29, float %34), !dbg !61
  store float %35, ptr addrspace(5) %7, align 4, !dbg !62
  br label %36, !dbg !63

36:                                               ; preds = %16
  %37 = load i32, ptr addrspace(5) %8, align 4, !dbg !64
  %38 = add nsw i32 %37, 1, !dbg !64
  store i32 %38, ptr addrspace(5) %8, align 4, !dbg !64
  br label %12, !dbg !65, !llvm.loop !66

39:                                               ; preds = %12
  %40 = load float, ptr addrspace(5) %7, align 4, !dbg !68
  %41 = load ptr addrspace(1), ptr %10, align 8, !dbg !69
  %42 = call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !70
  %43 = call align 8 dereferenceable(256) ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr(), !dbg !70
  %44 = getelementptr i8, ptr addrspace(4) %43, i32 12, !dbg !70
  %45 = load i16, ptr addrspace(4) %44, align 2, !dbg !70, !range !57, !invariant.load !23, !noundef !23
  %46 = zext i16 %45 to i32, !dbg !70
  %47 = mul i32 %42, %46, !dbg !70
  %48 = call i32 @llvm.amdgcn.workitem.id.x(), !dbg !70
  %49 = add i32 %47, %48, !dbg !70
  %50 = zext i32 %49 to i64, !dbg !69
  %51 = getelementptr inbounds nuw float, ptr addrspace(1) %41, i64 %50, !dbg !69
  store float %40, ptr addrspace(1) %51, align 4, !dbg !71
  ret void, !dbg !72
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef i32 @llvm.amdgcn.workgroup.id.x() #2

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef align 4 ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr() #2

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #2

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fmuladd.f32(float, float, float) #3

attributes #0 = { convergent noinline norecurse nounwind optnone "amdgpu-flat-work-group-size"="1,256" "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx942" "target-features"="+16-bit-insts,+atomic-buffer-global-pk-add-f16-insts,+atomic-ds-pk-add-16-insts,+atomic-fadd-rtn-insts,+atomic-flat-pk-add-16-insts,+atomic-fmin-fmax-global-f64,+atomic-global-pk-add-bf16-inst,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot1-insts,+dot10-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+fp8-conversion-insts,+fp8-insts,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+gfx940-insts,+lerp-inst,+mai-insts,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64,+xf32-insts" "uniform-work-group-size"="false" }
attributes #1 = { convergent noinline norecurse nounwind optnone "amdgpu-flat-work-group-size"="1,256" "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx942" "target-features"="+16-bit-insts,+atomic-buffer-global-pk-add-f16-insts,+atomic-ds-pk-add-16-insts,+atomic-fadd-rtn-insts,+atomic-flat-pk-add-16-insts,+atomic-fmin-fmax-global-f64,+atomic-global-pk-add-bf16-inst,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot1-insts,+dot10-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+fp8-conversion-insts,+fp8-insts,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+gfx940-insts,+lerp-inst,+mai-insts,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64,+xf32-insts" }
attributes #2 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #4 = { convergent nounwind }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!9, !10, !11, !12, !13, !14}
!opencl.ocl.version = !{!15}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "COEFFICIENTS", scope: !2, file: !3, line: 5, type: !5, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !3, isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug, globals: !4, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "horner.cl", directory: ".", checksumkind: CSK_MD5, checksum: "59034c960b2c92c73269a9b733b49a8f")
!4 = !{!0}
!5 = !DICompositeType(tag: DW_TAG_array_type, baseType: !6, size: 128, elements: !7)
!6 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!7 = !{!8}
!8 = !DISubrange(count: 4)
!9 = !{i32 1, !"amdhsa_code_object_version", i32 600}
!10 = !{i32 7, !"Dwarf Version", i32 5}
!11 = !{i32 2, !"Debug Info Version", i32 3}
!12 = !{i32 1, !"wchar_size", i32 4}
!13 = !{i32 8, !"PIC Level", i32 2}
!14 = !{i32 7, !"frame-pointer", i32 2}
!15 = !{i32 2, i32 0}
!16 = distinct !DISubprogram(name: "horner", scope: !3, file: !3, line: 7, type: !17, scopeLine: 7, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !2, retainedNodes: !23)
!17 = !DISubroutineType(cc: DW_CC_LLVM_DeviceKernel, types: !18)
!18 = !{null, !19, !21, !22}
!19 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !20, size: 64)
!20 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !6)
!21 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !6, size: 64)
!22 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!23 = !{}
!24 = !{i32 1, i32 1, i32 0}
!25 = !{!"none", !"none", !"none"}
!26 = !{!"float*", !"float*", !"int"}
!27 = !{!"const", !"", !""}
!28 = !DILocalVariable(name: "x", arg: 1, scope: !16, file: !3, line: 7, type: !19)
!29 = !DILocation(line: 7, column: 40, scope: !16)
!30 = !DILocalVariable(name: "out", arg: 2, scope: !16, file: !3, line: 7, type: !21)
!31 = !DILocation(line: 7, column: 57, scope: !16)
!32 = !DILocalVariable(name: "terms", arg: 3, scope: !16, file: !3, line: 7, type: !22)
!33 = !DILocation(line: 7, column: 66, scope: !16)
!34 = !DILocation(line: 7, column: 73, scope: !16)
!35 = !DILocation(line: 11, column: 1, scope: !16)
!36 = distinct !DISubprogram(name: "horner", linkageName: "__clang_ocl_kern_imp_horner", scope: !3, file: !3, line: 7, type: !17, scopeLine: 7, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !2, retainedNodes: !23)
!37 = !DILocalVariable(name: "x", arg: 1, scope: !36, file: !3, line: 7, type: !19)
!38 = !DILocation(line: 7, column: 40, scope: !36)
!39 = !DILocalVariable(name: "out", arg: 2, scope: !36, file: !3, line: 7, type: !21)
!40 = !DILocation(line: 7, column: 57, scope: !36)
!41 = !DILocalVariable(name: "terms", arg: 3, scope: !36, file: !3, line: 7, type: !22)
!42 = !DILocation(line: 7, column: 66, scope: !36)
!43 = !DILocalVariable(name: "sum", scope: !36, file: !3, line: 8, type: !6)
!44 = !DILocation(line: 8, column: 9, scope: !36)
!45 = !DILocalVariable(name: "i", scope: !46, file: !3, line: 9, type: !22)
!46 = distinct !DILexicalBlock(scope: !36, file: !3, line: 9, column: 3)
!47 = !DILocation(line: 9, column: 12, scope: !46)
!48 = !DILocation(line: 9, column: 8, scope: !46)
!49 = !DILocation(line: 9, column: 19, scope: !50)
!50 = distinct !DILexicalBlock(scope: !46, file: !3, line: 9, column: 3)
!51 = !DILocation(line: 9, column: 23, scope: !50)
!52 = !DILocation(line: 9, column: 21, scope: !50)
!53 = !DILocation(line: 9, column: 3, scope: !46)
!54 = !DILocation(line: 9, column: 41, scope: !50)
!55 = !DILocation(line: 9, column: 47, scope: !50)
!56 = !DILocation(line: 9, column: 49, scope: !50)
!57 = !{i16 1, i16 1025}
!58 = !DILocation(line: 9, column: 78, scope: !50)
!59 = !DILocation(line: 9, column: 80, scope: !50)
!60 = !DILocation(line: 9, column: 65, scope: !50)
!61 = !DILocation(line: 9, column: 63, scope: !50)
!62 = !DILocation(line: 9, column: 39, scope: !50)
!63 = !DILocation(line: 9, column: 35, scope: !50)
!64 = !DILocation(line: 9, column: 31, scope: !50)
!65 = !DILocation(line: 9, column: 3, scope: !50)
!66 = distinct !{!66, !53, !67}
!67 = !DILocation(line: 9, column: 83, scope: !46)
!68 = !DILocation(line: 10, column: 23, scope: !36)
!69 = !DILocation(line: 10, column: 3, scope: !36)
!70 = !DILocation(line: 10, column: 7, scope: !36)
!71 = !DILocation(line: 10, column: 21, scope: !36)
!72 = !DILocation(line: 11, column: 1, scope: !36)
