; The example that embeds the library.
; RUN: %run %s
; RUN: example_embed %s %t.c.spv && cmp %t.c.spv %t.spv
; EXPECT: 42
define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  store i32 42, ptr addrspace(1) %out
  ret void
}
