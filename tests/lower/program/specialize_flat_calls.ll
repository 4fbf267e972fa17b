; A function gets a copy for each kind of memory that it is called with, so no pointer is generic.
; RUN: %run %s --verify-each --print-after=specialize_flat_calls 2>&1 | FileCheck %s
; RUN: spirv-dis %t.spv | not grep Generic
; CHECK: ; After specialize_flat_calls
; CHECK-DAG: define internal ptr @next(ptr %p)
; CHECK-DAG: define internal ptr addrspace(1) @next.{{[0-9]+}}(ptr addrspace(1) %p)
; CHECK-DAG: define internal ptr addrspace(3) @next.{{[0-9]+}}(ptr addrspace(3) %p)
; EXPECT: 2 4
;
; No copy pays once a pointer must be generic.
; RUN: sed 's/;STORE//' %s | %dis - | FileCheck %s --check-prefix=FLAT --implicit-check-not='"next.'
; FLAT: OpCapability GenericPointer
target triple = "spirv64"

@shared = internal addrspace(3) global [2 x i32] poison

define internal ptr @next(ptr %p) {
  %slot = alloca ptr
  store ptr %p, ptr %slot
  %q = load ptr, ptr %slot
  %r = getelementptr i32, ptr %q, i32 1
  ret ptr %r
}

define internal void @move(ptr %to, ptr %from) {
  %source = call ptr @next(ptr %from)
  %x = load i32, ptr %source
  store i32 %x, ptr %to
  ret void
}

define spir_kernel void @test(ptr %out, ptr %in) {
  %own = alloca [2 x i32]
  ;STORE store ptr %out, ptr %own
  %own.1 = call ptr @next(ptr %own)
  %shared.1 = call ptr @next(ptr addrspacecast (ptr addrspace(3) @shared to ptr))
  call void @move(ptr %own.1, ptr %in)
  call void @move(ptr %shared.1, ptr %own)
  call void @move(ptr %out, ptr addrspacecast (ptr addrspace(3) @shared to ptr))
  %out.1 = call ptr @next(ptr %out)
  %end = ptrtoint ptr %out.1 to i32
  %start = ptrtoint ptr %out to i32
  %distance = sub i32 %end, %start
  store i32 %distance, ptr %out.1
  ret void
}
