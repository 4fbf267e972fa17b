; An invoke is a call, and what only its landing pad reached causes no error.
; RUN: %run %s --entry=test --verify-each --print-after=remove_exceptions 2>&1 | FileCheck %s
; CHECK: ; After remove_exceptions
; CHECK: call {{.*}}i32 @seven()
; CHECK-NOT: landingpad
; EXPECT: 7
target triple = "spirv64"

declare i32 @personality(...)
declare void @free_all()

define void @test(ptr %out, ptr %in) personality ptr @personality {
entry:
  %x = invoke i32 @seven() to label %next unwind label %pad
next:
  %y = phi i32 [ %x, %entry ]
  store i32 %y, ptr %out
  ret void
pad:
  %caught = landingpad { ptr, i32 } cleanup
  call void @clean_up()
  resume { ptr, i32 } %caught
}

define i32 @seven() {
  ret i32 7
}

define void @clean_up() {
  call void @free_all()
  ret void
}
