; Profile counters are dropped, with one warning.
; RUN: %run %s 2>&1 | grep -c 'warning: profile counters are left out' | grep -x 1
; EXPECT: 5
@name = private constant [4 x i8] c"test"
define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  call void @llvm.instrprof.increment(ptr @name, i64 0, i32 2, i32 0)
  call void @llvm.instrprof.increment.step(ptr @name, i64 0, i32 2, i32 1, i64 3)
  store i32 5, ptr addrspace(1) %out
  ret void
}
