; Aggregates as values, transfers, initialisers, and accesses that do not follow the declared type.
; REQUIRES: vulkan
; RUN: sed -e 's/BUFFER/target("spirv.VulkanBuffer", [0 x i32], 12, 1)/g' \
; RUN:     -e 's/TABLE/target("spirv.VulkanBuffer", { [2 x <4 x i32>] }, 2, 0)/g' %s \
; RUN:   | %compile - --reflect=%t.json
; RUN: %pipeline vkrun %t data=1,3,$(printf '0,%%.0s' {1..13})0 table=10,11,12,0x00220021,14,15,16,17 \
; RUN:   | FileCheck %s
target triple = "spirv1.6-unknown-vulkan1.3-compute"

%nest = type { i32, { ptr addrspace(11), [2 x i32] } }

@data = private constant [5 x i8] c"data\00"
@table = private constant [6 x i8] c"table\00"
@mixed = internal addrspace(10) constant [2 x { <2 x i32>, i16 }]
    [{ <2 x i32>, i16 } { <2 x i32> <i32 4, i32 5>, i16 6 },
     { <2 x i32>, i16 } { <2 x i32> <i32 7, i32 8>, i16 9 }]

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

; A pointer inside a nested aggregate goes through a select and a phi.
; CHECK: data: 1 3 20 3
define internal void @aggregates(i32 %one) {
entry:
  %second = call ptr addrspace(11) @cell(i32 1)
  %third = call ptr addrspace(11) @cell(i32 2)
  %reads = insertvalue %nest zeroinitializer, ptr addrspace(11) %second, 1, 0
  %aims = insertvalue %nest %reads, ptr addrspace(11) %third, 1, 0
  %writes = insertvalue %nest %aims, i32 20, 1, 1, 1
  %is_one = icmp eq i32 %one, 1
  %chosen = select i1 %is_one, %nest %writes, %nest %reads
  br i1 %is_one, label %write, label %read
write:
  %value = extractvalue %nest %chosen, 1, 1, 1
  %to = extractvalue %nest %chosen, 1, 0
  store i32 %value, ptr addrspace(11) %to
  br label %read
read:
  %merged = phi %nest [ %writes, %entry ], [ %reads, %write ]
  %from = extractvalue %nest %merged, 1, 0
  %three = load i32, ptr addrspace(11) %from
  call void @put(i32 3, i32 %three)
  ret void
}

; CHECK-SAME: {{^}} 197379 771 1 1 2
define internal void @transfers(i32 %one, i32 %three) {
  %words = alloca [4 x i32]
  %byte = trunc i32 %three to i8
  store [4 x i32] zeroinitializer, ptr %words
  call void @llvm.memset(ptr %words, i8 %byte, i32 %three, i1 false)
  %next = getelementptr i32, ptr %words, i32 1
  call void @llvm.memset(ptr %next, i8 3, i32 2, i1 false)
  %fifth = call ptr addrspace(11) @cell(i32 4)
  call void @llvm.memcpy(ptr addrspace(11) align 4 %fifth, ptr align 4 %words, i32 8, i1 false)
  store [4 x i32] [i32 1, i32 2, i32 3, i32 4], ptr %words
  %later = getelementptr i32, ptr %words, i32 %one
  %size = shl i32 %three, 2
  call void @llvm.memmove(ptr align 4 %later, ptr align 4 %words, i32 %size, i1 false)
  %seventh = call ptr addrspace(11) @cell(i32 6)
  call void @llvm.memcpy(ptr addrspace(11) align 4 %seventh, ptr align 4 %words, i32 12, i1 false)
  ret void
}

; CHECK-SAME: {{^}} 7 8 9 33 34
define internal void @constants(i32 %one, i32 %three) {
  %record = getelementptr { <2 x i32>, i16 }, ptr addrspace(10) @mixed, i32 %one
  %both = load { <2 x i32>, i16 }, ptr addrspace(10) %record
  %pair = extractvalue { <2 x i32>, i16 } %both, 0
  %tenth = call ptr addrspace(11) @cell(i32 9)
  store <2 x i32> %pair, ptr addrspace(11) %tenth, align 4
  %short = extractvalue { <2 x i32>, i16 } %both, 1
  %nine = zext i16 %short to i32
  call void @put(i32 11, i32 %nine)

  %table = call TABLE @llvm.spv.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr @table)
  %rows = call ptr addrspace(12) @llvm.spv.resource.getbasepointer(TABLE %table)
  %fourth = getelementptr i32, ptr addrspace(12) %rows, i32 %three
  %word = load i32, ptr addrspace(12) %fourth
  %low = and i32 %word, 255
  call void @put(i32 12, i32 %low)
  %upper = getelementptr i16, ptr addrspace(12) %fourth, i32 %one
  %half = load i16, ptr addrspace(12) %upper
  %high = zext i16 %half to i32
  call void @put(i32 13, i32 %high)
  ret void
}

; An atomic of 64 bits on a buffer that is otherwise made of words.
; CHECK-SAME: {{^}} 2 1{{$}}
define internal void @atomics() {
  %last = call ptr addrspace(11) @cell(i32 14)
  %old = atomicrmw add ptr addrspace(11) %last, i64 u0x100000002 monotonic
  ret void
}

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %first = call ptr addrspace(11) @cell(i32 0)
  %second = call ptr addrspace(11) @cell(i32 1)
  %one = load i32, ptr addrspace(11) %first
  %three = load i32, ptr addrspace(11) %second
  call void @aggregates(i32 %one)
  call void @transfers(i32 %one, i32 %three)
  call void @constants(i32 %one, i32 %three)
  call void @atomics()
  ret void
}
