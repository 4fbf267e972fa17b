; What attributes, linkage and metadata of functions and parameters become.
; REQUIRES: new-validator
; RUN: %dis %s > %t.txt
; RUN: FileCheck %s --implicit-check-not=OptNone --implicit-check-not=LinkOnceODR < %t.txt
; RUN: FileCheck %s --check-prefix=LINKAGE < %t.txt
; RUN: %dis %s --spirv-ext=+SPV_EXT_optnone,+SPV_KHR_linkonce_odr | FileCheck %s --check-prefix=EXT
; RUN: %dis %s --spirv-ext=+all,-SPV_EXT_optnone | FileCheck %s --check-prefix=INTEL
; RUN: sed s/spirv64-unknown-unknown/spirv64-amd-amdhsa/ %s | %dis - | FileCheck %s --check-prefix=AMD
; RUN: sed "s/!intel_reqd_sub_group_size !{i32 16}//" %s | %dis - --spirv-max-version=1.0 | FileCheck %s --check-prefix=OLD
target triple = "spirv64-unknown-unknown"

; CHECK: Version: 1.1
; CHECK: OpEntryPoint Kernel %kernel "kernel"
; CHECK-DAG: OpExecutionMode %kernel LocalSize 8 4 1
; CHECK-DAG: OpExecutionMode %kernel SubgroupSize 16
; CHECK-DAG: OpExecutionMode %kernel VecTypeHint 262149
; CHECK-DAG: OpName %sized "sized"
; CHECK-DAG: OpDecorate %sized MaxByteOffset 24
; CHECK-DAG: OpDecorate %sized Alignment 8
; CHECK-DAG: OpDecorate %read FuncParamAttr NoWrite
; CHECK-DAG: OpDecorate %alone FuncParamAttr NoAlias
; CHECK-DAG: OpDecorate %zero FuncParamAttr Zext
; CHECK-DAG: OpDecorate %sign FuncParamAttr Sext
; CHECK-DAG: OpDecorate %result FuncParamAttr Sret
; CHECK-DAG: OpDecorate %copy FuncParamAttr ByVal
; CHECK-DAG: OpDecorate %pure FuncParamAttr Zext
; CHECK-DAG: OpDecorate %shaky Volatile
; CHECK-DAG: OpDecorate %marked Restrict
; CHECK-DAG: OpDecorate %table Alignment 64
; CHECK-DAG: OpDecorate %table Volatile
; OLD: Version: 1.0
; OLD-NOT: MaxByteOffset
; AMD: OpDecorate %reference FuncParamAttr ByVal

; LINKAGE-NOT: "hidden" Export
; LINKAGE-NOT: %reference FuncParamAttr
; LINKAGE: OpDecorate %never LinkageAttributes "never" Export
; LINKAGE: OpDecorate %shared LinkageAttributes "shared" Export
; LINKAGE-NOT: "hidden" Export
; LINKAGE: OpDecorate %outside LinkageAttributes "outside" Import
; LINKAGE-NOT: LinkageAttributes "kernel"
; EXT-DAG: OpExtension "SPV_EXT_optnone"
; EXT-DAG: LinkageAttributes "shared" LinkOnceODR
; EXT-DAG: %untouched = OpFunction %void DontInline|OptNone
; INTEL: OpExtension "SPV_INTEL_optnone"

%pair = type { i32, float }
@table = addrspace(1) global i32 0, align 64, !spirv.Decorations !{!{i32 21}}

; CHECK: %never = OpFunction %void DontInline
define spir_func void @never() noinline { ret void }
; CHECK: %three = OpFunction %void None
define spir_func void @three(<3 x i32> %lanes) noinline { ret void }
; CHECK: %always = OpFunction %void Inline
define spir_func void @always() alwaysinline { ret void }
; CHECK: %untouched = OpFunction %void DontInline {{%}}
define spir_func void @untouched() noinline optnone { ret void }
; CHECK: %pure = OpFunction %uchar Pure
define spir_func zeroext i8 @pure() memory(none) { ret i8 1 }
; CHECK: %reads = OpFunction %void None
define spir_func void @reads() memory(read) {
  call spir_func void @shared()
  ret void
}
define linkonce_odr spir_func void @shared() { ret void }
define internal spir_func void @hidden() { ret void }
declare spir_func void @outside()

; CHECK: %result = OpFunctionParameter %_ptr_Function_pair
; CHECK: %copy = OpFunctionParameter %_ptr_Function_pair
; CHECK: %reference = OpFunctionParameter %_ptr_Function_double
define spir_func void @parameters(ptr sret(%pair) %result, ptr align 8 dereferenceable(24) %sized,
    ptr readonly %read, ptr noalias %alone, i8 zeroext %zero, i16 signext %sign,
    ptr byval(%pair) %copy, ptr byref(double) %reference) {
  ret void
}

; CHECK: %hinted = OpFunction %_ptr_CrossWorkgroup_ulong
; CHECK: %longs = OpFunctionParameter %_ptr_CrossWorkgroup_ulong
define spir_func ptr addrspace(1) @hinted(ptr addrspace(1) %longs) {
  call void @llvm.spv.assign.ptr.type.p1(ptr addrspace(1) %longs, metadata i64 poison, i32 1)
  ret ptr addrspace(1) %longs
}
declare void @llvm.spv.assign.ptr.type.p1(ptr addrspace(1), metadata, i32)

; CHECK: %shaky = OpFunctionParameter %_ptr_CrossWorkgroup_v4float
; CHECK: %marked = OpFunctionParameter %_ptr_CrossWorkgroup_ushort
define spir_kernel void @kernel(ptr addrspace(1) %shaky, ptr addrspace(1) %marked)
    !kernel_arg_type !{!"float4*", !"ushort*"} !kernel_arg_type_qual !{!"volatile", !""}
    !spirv.ParameterDecorations !{!{}, !{!{i32 19}}} !reqd_work_group_size !{i32 8, i32 4, i32 1}
    !intel_reqd_sub_group_size !{i32 16} !vec_type_hint !{<4 x float> poison, i32 0} {
  call spir_func void @outside()
  ret void
}

!spirv.ExecutionMode = !{!0}
!0 = !{ptr @kernel, i32 18, i32 2, i32 3, i32 4}
