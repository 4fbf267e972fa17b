; A throw is a trap only if nothing would catch it.
; RUN: not %spry %s --entry=test -o %t.spv 2>&1 | FileCheck %s --check-prefix=CAUGHT
; RUN: grep -v 'call void @__cxa_end_catch' %s \
; RUN:   | %compile - --entry=test --print-after=refuse_caught_throws 2>&1 | FileCheck %s
; CAUGHT: error: the program throws and catches exceptions
; CHECK: ; After refuse_caught_throws
; CHECK: invoke void @__cxa_throw
target triple = "spirv64"

declare void @__cxa_throw(ptr) noreturn
declare ptr @__cxa_allocate_exception(i64)
declare void @__cxa_end_catch()
declare i32 @personality(...)

define void @test(ptr %out) personality ptr @personality {
  %exception = call ptr @__cxa_allocate_exception(i64 4)
  store i32 1, ptr %exception
  invoke void @__cxa_throw(ptr %exception) to label %never unwind label %pad
never:
  unreachable
pad:
  landingpad { ptr, i32 } catch ptr null
  call void @__cxa_end_catch()
  ret void
}
