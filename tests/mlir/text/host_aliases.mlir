// An alias in host code stays an alias, whatever lines, brackets and slashes it stands for.
// RUN: %spry --emit=mlir %s -o %t.mlir
// RUN: FileCheck %s < %t.mlir
// RUN: %spry --emit=mlir %t.mlir -o - | FileCheck %s
// RUN: mlir-opt --allow-unregistered-dialect %t.mlir \
// RUN:   | diff <(mlir-opt --allow-unregistered-dialect %s) -

// CHECK: [[BUFFER:![a-z0-9]+]] = memref<64xi32>
// CHECK: [[ORIGIN:#[a-z0-9]+]] = #host.origin<file://kernels>
// CHECK: @main(%a: [[BUFFER]]) attributes {host.origin = [[ORIGIN]]} {
// CHECK: @other() attributes {host.a = #origin<"a dialect">, host.b = #

#origin = #host.origin<file://kernels>
#lines = #host.lines<first,
  (second)>
#named = #origin<"like an alias">
!buffer = memref<64xi32>
func.func @main(%a: !buffer) attributes {host.origin = #origin} {
  %0 = tensor.empty() : tensor<1xf32>
  return // #lines
}
func.func private @other() attributes {host.a = #origin<"a dialect">, host.b = #named} {
  %0 = tensor.empty() : tensor<1xf32>
  return
}
