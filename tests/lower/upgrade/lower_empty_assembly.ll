; RUN: %run --print-after=lower_empty_assembly %s 2>&1 | FileCheck %s
; CHECK: store volatile i32
; CHECK-NEXT: [[HIDDEN:%[0-9]+]] = load volatile i32
; CHECK-NEXT: fence syncscope("singlethread") seq_cst
; CHECK-NOT: asm
; CHECK: store i32 [[HIDDEN]]
; EXPECT: 1 1 1
target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x = load i32, ptr addrspace(1) %in
  %y = call i32 asm sideeffect "", "=r,0,~{memory}"(i32 %x)
  store i32 %y, ptr addrspace(1) %out
  %pair = call { i64, i32 } asm "", "=r,=r,r,1"(ptr addrspace(1) %in, i32 %x)
  %z = extractvalue { i64, i32 } %pair, 1
  %second = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i32 %z, ptr addrspace(1) %second
  %caller = call ptr @llvm.returnaddress(i32 0)
  %is_unknown = icmp eq ptr %caller, null
  %flag = zext i1 %is_unknown to i32
  %third = getelementptr i32, ptr addrspace(1) %out, i32 2
  store i32 %flag, ptr addrspace(1) %third
  ret void
}
