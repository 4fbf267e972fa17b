; Each work-group finds local variables as their initialisers say, however it gets at them.
; RUN: %run %s
; RUN: spirv-dis %t.spv | not grep "OpVariable .* Workgroup %"
target triple = "spirv64-unknown-unknown"

@table = internal addrspace(3) global [2 x [4 x i24]] [[4 x i24] [i24 1, i24 2, i24 3, i24 4],
                                                        [4 x i24] [i24 5, i24 6, i24 7, i24 8]]
@zeros = internal addrspace(3) global [100 x i32] zeroinitializer
@pair = internal addrspace(3) constant {i8, i32} {i8 1, i32 1000}
@alias = internal alias [100 x i32], ptr addrspace(3) @zeros

define internal i32 @count() {
  %last = getelementptr i32, ptr addrspace(3) @alias, i32 99
  atomicrmw add ptr addrspace(3) %last, i32 100 monotonic
  call spir_func void @_Z7barrierj(i32 1)
  %total = load i32, ptr addrspace(3) %last
  ret i32 %total
}

; KERNEL: test global=8 local=2 u32[8]
; EXPECT: 1201 1202 1203 1204 1205 1206 1207 1208
; KERNEL: test global=3,2 local=3,2 u32[3]
; EXPECT: 1601 1602 1603
define spir_kernel void @test(ptr addrspace(1) %out) {
  %slot = alloca i32
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %cell = getelementptr i24, ptr addrspace(3) @table, i64 %id
  %narrow = load i24, ptr addrspace(3) %cell
  %own = zext i24 %narrow to i32
  store i32 %own, ptr %slot
  %second = load i32, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @pair, i32 4)
  %counted = call i32 @count()
  %kept = load i32, ptr %slot
  %some = add i32 %kept, %second
  %all = add i32 %some, %counted
  %to = getelementptr i32, ptr addrspace(1) %out, i64 %id
  store i32 %all, ptr addrspace(1) %to
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
declare spir_func void @_Z7barrierj(i32)
