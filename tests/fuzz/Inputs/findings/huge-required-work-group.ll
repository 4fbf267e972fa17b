define spir_kernel void @k() !reqd_work_group_size !{i32 4, i32 65536, i32 65536} {
  ret void
}
