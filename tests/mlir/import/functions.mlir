// A func.func keeps its parameters' attributes and its debug info, and index is as wide as a pointer.
// RUN: %spry --emit=llvm --bare-pointers %s -o - | FileCheck %s
// RUN: %dis --bare-pointers %s | FileCheck %s --check-prefix=SPIRV

// CHECK: define spir_kernel void @k(ptr addrspace(1) %{{.*}}, i32 %{{.*}}, ptr byval(i64) %{{.*}}) {{.*}}!dbg
// CHECK: call i32 @_Z13get_global_idj(i32 0), !dbg [[ID:![0-9]+]]
// CHECK: [[ID]] = !DILocation(line: [[@LINE+12]], column: 10
// SPIRV: OpMemoryModel Physical32
// SPIRV: LocalSize 4 1 1

#file = #llvm.di_file<"functions.mlir" in "">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file,
                              isOptimized = false, emissionKind = Full>
#k = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, scope = #file, name = "k",
                         file = #file, subprogramFlags = Definition, type = <>>
module attributes {llvm.target_triple = "spir"} {
  func.func @k(%out: memref<4xindex>, %n: index, %big: !llvm.ptr {llvm.byval = i64})
      attributes {gpu.kernel, gpu.known_block_size = array<i32: 4, 1, 1>} {
    %i = gpu.global_id x
    memref.store %n, %out[%i] : memref<4xindex>
    return
  } loc(fused<#k>["functions.mlir":1:1])
}
