; The examples that embed the library. Python cannot load an instrumented one.
; UNSUPPORTED: instrumented
; RUN: %run %s
; RUN: example_embed %s %t.c.spv && cmp %t.c.spv %t.spv
; RUN: %python %root/examples/compile.py %build/libspry.so %s %t.py.spv && cmp %t.py.spv %t.spv
; RUN: not %python %root/examples/compile.py %build/libspry.so %t.spv %t.bad 2>&1 | grep 'SPIR-V already'
; EXPECT: 42
define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  store i32 42, ptr addrspace(1) %out
  ret void
}
