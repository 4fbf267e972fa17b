; An indirect call chooses among the functions of its type whose address is taken. One that no call
; can reach is dropped, with what it needs.
; RUN: %run %s --entry=test --verify-each --print-after=lower_function_pointers 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not=@missing
; CHECK: ; After lower_function_pointers
; CHECK: call {{.*}}i32 @indirect_call(i32 7, i32
; CHECK: switch i32
; EXPECT: 49 1
target triple = "spirv64"

@table = constant [3 x ptr] [ptr @twice, ptr @alias, ptr @uncalled]
@alias = alias i32 (i32), ptr @square
declare void @missing()

define void @test(ptr %out, ptr %in) {
  %index = load i32, ptr %in
  %at = getelementptr ptr, ptr @table, i32 %index
  %f = load ptr, ptr %at
  %y = call i32 %f(i32 7)
  store i32 %y, ptr %out
  %is_square = icmp eq ptr %f, @square
  %flag = zext i1 %is_square to i32
  %second = getelementptr i32, ptr %out, i32 1
  store i32 %flag, ptr %second
  ret void
}

define i32 @twice(i32 %x) {
  %y = add i32 %x, %x
  ret i32 %y
}

define i32 @square(i32 %x) {
  %y = mul i32 %x, %x
  ret i32 %y
}

define void @uncalled() {
  call void @missing()
  ret void
}
