define spir_kernel void @k(ptr %text) {
  call void @strcmp(ptr %text)
  ret void
}

declare i32 @strcmp(ptr, ptr)
