; Appended to a test, so that it can write its results one after another.
@cursor = internal addrspace(1) global ptr addrspace(1) null

define internal void @start(ptr addrspace(1) %out) {
  store ptr addrspace(1) %out, ptr addrspace(1) @cursor
  ret void
}

define internal void @put(i32 %value) {
  %at = load ptr addrspace(1), ptr addrspace(1) @cursor
  store i32 %value, ptr addrspace(1) %at
  %next = getelementptr i32, ptr addrspace(1) %at, i64 1
  store ptr addrspace(1) %next, ptr addrspace(1) @cursor
  ret void
}

define internal void @put.f32(float %value) {
  %bits = bitcast float %value to i32
  call void @put(i32 %bits)
  ret void
}

define internal void @put.i1(i1 %value) {
  %wide = zext i1 %value to i32
  call void @put(i32 %wide)
  ret void
}

; The low word first.
define internal void @put.i64(i64 %value) {
  %low = trunc i64 %value to i32
  %shifted = lshr i64 %value, 32
  %high = trunc i64 %shifted to i32
  call void @put(i32 %low)
  call void @put(i32 %high)
  ret void
}

define internal void @put.v4i32(<4 x i32> %value) {
  %halves = bitcast <4 x i32> %value to <2 x i64>
  %low = extractelement <2 x i64> %halves, i32 0
  %high = extractelement <2 x i64> %halves, i32 1
  call void @put.i64(i64 %low)
  call void @put.i64(i64 %high)
  ret void
}

define internal void @put.v4f32(<4 x float> %value) {
  %bits = bitcast <4 x float> %value to <4 x i32>
  call void @put.v4i32(<4 x i32> %bits)
  ret void
}

define internal void @put.v4i1(<4 x i1> %value) {
  %wide = zext <4 x i1> %value to <4 x i32>
  call void @put.v4i32(<4 x i32> %wide)
  ret void
}
