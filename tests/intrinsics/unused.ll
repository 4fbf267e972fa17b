; LLVM 22's own tools leave such declarations behind when they upgrade older bitcode.
; RUN: %run %s
; EXPECT: 7
declare void @llvm.lifetime.start.i64(i64)
declare void @llvm.lifetime.end.i64(i64)
declare float @llvm.trap(float)
; This one has the name that the call below comes to need.
declare i8 @llvm.ctpop.i32(float, float)

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %r = call i32 @llvm.ctpop(i32 127)
  store i32 %r, ptr addrspace(1) %out
  ret void
}
