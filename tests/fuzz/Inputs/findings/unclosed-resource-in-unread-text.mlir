#loc1 = loc("f")
module attributes {spry.source_filename = "<stdin>"} {
  llvm.func internal @apply(%arg0: !llvm.ptr loc("f")) attributes {dso_local} {
    %0 = llvm.mlir.addressof @self : !llvm.ptr loc(#loc)
    llvm.return loc(#loc)
  } loc(#loc)
  llvm.func @self() {
    %0 = llvm.mlir.addressof @self : !llvm.ptr loc(#loc)
    llvm.call @apply(%0) : (!llvm.ptr) -> () loc(#loc)
    llvm.retudense_resource<rn loc(#loc)
  } loc(#loc)
} loc(#loc)
#loc = loc(unknown)
