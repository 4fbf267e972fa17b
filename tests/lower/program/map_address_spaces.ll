; AMDGPU's private and constant memory become flat, and its 32-bit pointers keep their size.
; RUN: %compile %s --target-env=opencl --verify-each --print-after=map_address_spaces 2>&1 | FileCheck %s
; RUN: env CLRUN_OPTIONS=-cl-std=CL3.0 clrun %t.spv %s
; CHECK: ; After map_address_spaces
; CHECK: @table = internal constant [2 x i32]
; CHECK: define spir_kernel void @test(ptr addrspace(1) %out, ptr %in)
; CHECK: alloca { i32, i32, i32 }
; CHECK-NOT: addrspace(5)
; CHECK: call void @llvm.memcpy.p0.p0.i64
; EXPECT: 20 1 99 12 1
target datalayout = "e-p:64:64-p1:64:64-p3:32:32-p4:64:64-p5:32:32-i64:64-A5-G1"
target triple = "amdgcn-amd-amdhsa"

%links = type { ptr addrspace(5), ptr addrspace(3), i32 }
@table = internal addrspace(4) constant [2 x i32] [i32 10, i32 20]
@shared = internal addrspace(3) global i32 poison

define amdgpu_kernel void @test(ptr addrspace(1) %out, ptr addrspace(4) %in) {
  %own = alloca i32, addrspace(5)
  %links = alloca %links, addrspace(5)
  call void @llvm.memcpy.p5.p4.i64(ptr addrspace(5) %own, ptr addrspace(4) getelementptr (i8, ptr addrspace(4) @table, i64 4), i64 4, i1 false)
  %one = load i32, ptr addrspace(4) %in
  store i32 %one, ptr addrspace(3) @shared
  %second = getelementptr i8, ptr addrspace(5) %links, i32 4
  %third = getelementptr i8, ptr addrspace(5) %links, i32 8
  store i32 99, ptr addrspace(5) %third
  store ptr addrspace(3) @shared, ptr addrspace(5) %second
  store ptr addrspace(5) %own, ptr addrspace(5) %links
  %all = load volatile %links, ptr addrspace(5) %links
  %to_own = extractvalue %links %all, 0
  %to_shared = extractvalue %links %all, 1
  %c = extractvalue %links %all, 2
  %a = load i32, ptr addrspace(5) %to_own
  %b = load i32, ptr addrspace(3) %to_shared
  %end = getelementptr %links, ptr addrspace(5) %links, i32 1
  %from = ptrtoint ptr addrspace(5) %links to i32
  %to = ptrtoint ptr addrspace(5) %end to i32
  %size = sub i32 %to, %from
  %v0 = insertelement <4 x i32> poison, i32 %a, i32 0
  %v1 = insertelement <4 x i32> %v0, i32 %b, i32 1
  %v2 = insertelement <4 x i32> %v1, i32 %c, i32 2
  %v3 = insertelement <4 x i32> %v2, i32 %size, i32 3
  store <4 x i32> %v3, ptr addrspace(1) %out
  store ptr addrspace(3) null, ptr addrspace(5) %second
  %none = load volatile ptr addrspace(3), ptr addrspace(5) %second
  %is_null = icmp eq ptr addrspace(3) %none, null
  %e = zext i1 %is_null to i32
  %last = getelementptr i32, ptr addrspace(1) %out, i64 4
  store i32 %e, ptr addrspace(1) %last
  ret void
}
