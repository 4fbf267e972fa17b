; Lanes without padding, objects' addresses in 32 bits, a long table, indexed push constants, and
; the allocas of a function that is inlined in a loop.
; REQUIRES: vulkan
; RUN: sed 's/BUFFER/target("spirv.VulkanBuffer", [0 x i32], 12, 1)/g' %s | %compile - --reflect=%t.json
; RUN: %pipeline vkrun %t data=1,$(printf '0,%%.0s' {1..11})0 push=10,11,12,13,14,15,16,17 | FileCheck %s
; RUN: FileCheck %s --check-prefix=JSON < %t.json
; RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=PUSH
target triple = "spirv1.6-unknown-vulkan1.3-compute"
target datalayout = "e-p:32:32"

@data = private constant [5 x i8] c"data\00"
@table = internal constant { [2 x i32], [69997 x i32], i32 } { [2 x i32] [i32 5, i32 6], [69997 x i32] zeroinitializer, i32 7 }
@push = external addrspace(13) externally_initialized global [32 x i8]

define internal ptr addrspace(11) @cell(i32 %index) {
  %buffer = call BUFFER @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @data)
  %cell = call ptr addrspace(11) @llvm.spv.resource.getpointer(BUFFER %buffer, i32 %index)
  ret ptr addrspace(11) %cell
}

define internal void @put(i32 %index, i32 %value) {
  %cell = call ptr addrspace(11) @cell(i32 %index)
  store i32 %value, ptr addrspace(11) %cell
  ret void
}

define internal void @put_equal(i32 %index, i32 %left, i32 %right) {
  %is_equal = icmp eq i32 %left, %right
  %number = zext i1 %is_equal to i32
  call void @put(i32 %index, i32 %number)
  ret void
}

; CHECK: data: 1 6 3
define internal void @lanes(i32 %one) {
  %bytes = alloca [16 x i8], align 16
  store [16 x i8] c"\00\01\02\03\04\05\06\07\08\09\0A\0B\0C\0D\0E\0F", ptr %bytes
  %fixed = getelementptr <4 x i24>, ptr %bytes, i32 0, i32 2
  %a = load i8, ptr %fixed
  %a32 = zext i8 %a to i32
  call void @put(i32 1, i32 %a32)
  %chosen = getelementptr <4 x i24>, ptr %bytes, i32 0, i32 %one
  %b = load i8, ptr %chosen
  %b32 = zext i8 %b to i32
  call void @put(i32 2, i32 %b32)
  ret void
}

; CHECK-SAME: {{^}} 0 0 0 1 8
define internal void @integers(i32 %one) {
  %a = alloca [4 x i32]
  %b = alloca [4 x i32]
  %first = call ptr addrspace(11) @cell(i32 0)
  %third = call ptr addrspace(11) @cell(i32 2)
  %is_one = icmp eq i32 %one, 1
  %either = select i1 %is_one, ptr %b, ptr %a
  %x = ptrtoint ptr %a to i32
  %y = ptrtoint ptr %b to i32
  %z = ptrtoint ptr %either to i32
  %start = ptrtoint ptr addrspace(11) %first to i32
  %end = ptrtoint ptr addrspace(11) %third to i32
  call void @put_equal(i32 3, i32 %x, i32 %y)
  call void @put_equal(i32 4, i32 %x, i32 0)
  call void @put_equal(i32 5, i32 %x, i32 %start)
  call void @put_equal(i32 6, i32 %y, i32 %z)
  %distance = sub i32 %end, %start
  call void @put(i32 7, i32 %distance)
  ret void
}

; CHECK-SAME: {{^}} 13
define internal void @long_table(i32 %one) {
  %second = getelementptr i32, ptr @table, i32 %one
  %six = load i32, ptr %second
  %last = getelementptr i32, ptr %second, i32 69998
  %seven = load i32, ptr %last
  %sum = add i32 %six, %seven
  call void @put(i32 8, i32 %sum)
  ret void
}

; Records of 12 bytes would make the block 36.
; CHECK-SAME: {{^}} 15 17
; JSON: "name": "push", "size": 32
; PUSH: OpDecorate %_arr_uint_uint_8 ArrayStride 4
define internal void @push_constants(i32 %one) {
  %indexed = getelementptr [3 x i32], ptr addrspace(13) @push, i32 %one, i32 2
  %a = load i32, ptr addrspace(13) %indexed
  call void @put(i32 9, i32 %a)
  %last = getelementptr i8, ptr addrspace(13) @push, i32 28
  %b = load i32, ptr addrspace(13) %last
  call void @put(i32 10, i32 %b)
  ret void
}

; CHECK-SAME: {{^}} 81
define internal void @swap_arrays(ptr addrspace(11) %in) {
entry:
  %a = alloca [16 x i32]
  %b = alloca [16 x i32]
  %one = load i32, ptr addrspace(11) %in
  %first = getelementptr i32, ptr %a, i32 %one
  store i32 1, ptr %first
  br label %step
step:
  %i = phi i32 [ 0, %entry ], [ %next, %step ]
  %from = phi ptr [ %a, %entry ], [ %to, %step ]
  %to = phi ptr [ %b, %entry ], [ %from, %step ]
  %p = getelementptr i32, ptr %from, i32 %one
  %q = getelementptr i32, ptr %to, i32 %one
  %old = load i32, ptr %p
  %new = mul i32 %old, 3
  store i32 %new, ptr %q
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 4
  br i1 %more, label %step, label %done
done:
  call void @put(i32 11, i32 %new)
  ret void
}

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %first = call ptr addrspace(11) @cell(i32 0)
  %one = load i32, ptr addrspace(11) %first
  call void @lanes(i32 %one)
  call void @integers(i32 %one)
  call void @long_table(i32 %one)
  call void @push_constants(i32 %one)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @swap_arrays(ptr addrspace(11) %first)
  %next = add i32 %i, %one
  %more = icmp ult i32 %next, 3
  br i1 %more, label %loop, label %done
done:
  ret void
}
