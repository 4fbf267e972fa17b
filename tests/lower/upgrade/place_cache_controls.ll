; Each form of a cache control decorates the very pointer that is accessed, or is dropped.
; DEFINE: %{allowed} = --spirv-ext=+SPV_INTEL_cache_controls
; RUN: %spry %s %{allowed} -o %t.spv --verify-each --print-after=place_cache_controls 2>%t.ll
; RUN: clrun %t.spv %s
; RUN: FileCheck %s --check-prefix=AFTER < %t.ll
; RUN: spirv-dis %t.spv | FileCheck %s
; RUN: %dis %s | not grep Cache
; RUN: %dis %s --spirv-ext=+all --target-env=vulkan1.3 | not grep Cache
; The extension allows a control for each level, but spirv-val only one in all.
; RUN: sed 's/!0, !1/!0/; s/{6442:.223/{9999:\\223/' %s | %compile - %{allowed}
; AFTER: getelementptr i32, ptr addrspace(1) %out, i32 0, !spirv.Decorations

; CHECK: OpExtension "SPV_INTEL_cache_controls"
; CHECK: OpDecorate [[BYTES:%.*]] CacheControlLoadINTEL 0 Streaming
; CHECK: OpDecorate [[BYTES]] CacheControlLoadINTEL 1 Uncached
; CHECK: OpDecorate [[CAST:%.*]] CacheControlLoadINTEL 0 Streaming
; CHECK: OpDecorate [[CAST]] CacheControlLoadINTEL 1 Uncached
; CHECK: OpDecorate [[AHEAD:%.*]] CacheControlLoadINTEL 2 Cached
; CHECK: OpDecorate [[AHEAD]] CacheControlLoadINTEL 3 Uncached
; CHECK: OpDecorate [[STORED:%.*]] CacheControlStoreINTEL 0 WriteBack
; CHECK: OpLoad %uint [[CAST]]
; CHECK: prefetch [[AHEAD]]
; CHECK: OpStore [[STORED]]
; EXPECT: 3
target triple = "spir64-unknown-unknown"

@hints = private addrspace(1) constant [32 x i8] c"{44:\224\22}{6442:\222,1\22}{6442:\223,0\22}", section "llvm.metadata"

declare ptr addrspace(1) @llvm.ptr.annotation.p1.p1(ptr addrspace(1), ptr addrspace(1), ptr addrspace(1), i32, ptr addrspace(1))
declare spir_func void @_Z20__spirv_ocl_prefetchPU3AS1Khm(ptr addrspace(1), i64)

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %third = getelementptr i8, ptr addrspace(1) %in, i64 8, !spirv.Decorations !{!0, !1}
  %x = load i32, ptr addrspace(1) %third
  %ahead = call ptr addrspace(1) @llvm.ptr.annotation.p1.p1(ptr addrspace(1) %in, ptr addrspace(1) @hints, ptr addrspace(1) null, i32 0, ptr addrspace(1) null)
  call spir_func void @_Z20__spirv_ocl_prefetchPU3AS1Khm(ptr addrspace(1) %ahead, i64 4)
  store i32 %x, ptr addrspace(1) %out, !spirv.DecorationCacheControlINTEL !{!2}
  ret void
}

!0 = !{i32 6442, i32 0, i32 2}
!1 = !{i32 6442, i32 1, i32 0}
!2 = !{i32 6443, i32 0, i32 2, i32 1}
