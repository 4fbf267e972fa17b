// What MLIR says differently from LLVM IR gives the right values.
// RUN: %run %s

llvm.mlir.global internal constant @table(dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>) {addr_space = 2 : i32} : !llvm.array<2 x array<3 x i32>>
llvm.mlir.global internal constant @same(dense<9> : tensor<4xi32>) {addr_space = 2 : i32} : !llvm.array<4 x i32>
llvm.mlir.global internal constant @text("ab\00") {addr_space = 2 : i32}
llvm.mlir.global internal constant @record() {addr_space = 2 : i32} : !llvm.struct<(i32, array<2 x i32>)> {
  %0 = llvm.mlir.zero : !llvm.struct<(i32, array<2 x i32>)>
  %1 = llvm.mlir.constant(21 : i32) : i32
  %2 = llvm.mlir.constant(22 : i32) : i32
  %3 = llvm.insertvalue %1, %0[0] : !llvm.struct<(i32, array<2 x i32>)>
  %unused = llvm.insertvalue %2, %3[0] : !llvm.struct<(i32, array<2 x i32>)>
  %4 = llvm.insertvalue %2, %3[1, 1] : !llvm.struct<(i32, array<2 x i32>)>
  llvm.return %4 : !llvm.struct<(i32, array<2 x i32>)>
}
llvm.mlir.global internal @shared() {addr_space = 3 : i32} : i32

llvm.func internal @put(%out: !llvm.ptr<1>, %value: i32) -> !llvm.ptr<1> {
  llvm.store %value, %out : i32, !llvm.ptr<1>
  %next = llvm.getelementptr %out[1] : (!llvm.ptr<1>) -> !llvm.ptr<1>, i32
  llvm.return %next : !llvm.ptr<1>
}

llvm.func internal @copy(%out: !llvm.ptr<1>, %from: !llvm.ptr<2>, %at: i32) -> !llvm.ptr<1> {
  %p = llvm.getelementptr %from[%at] : (!llvm.ptr<2>, i32) -> !llvm.ptr<2>, i32
  %value = llvm.load %p : !llvm.ptr<2> -> i32
  %next = llvm.call @put(%out, %value) : (!llvm.ptr<1>, i32) -> !llvm.ptr<1>
  llvm.return %next : !llvm.ptr<1>
}

// KERNEL: globals
// EXPECT: 5 9 21 22 98 2
llvm.func @globals(%out: !llvm.ptr<1>, %in: !llvm.ptr<1>) attributes {gpu.kernel} {
  %zero = llvm.mlir.constant(0 : index) : i32
  %two = llvm.mlir.constant(2 : index) : i32
  %four = llvm.mlir.constant(4 : i64) : i32
  %table = llvm.mlir.addressof @table : !llvm.ptr<2>
  %same = llvm.mlir.addressof @same : !llvm.ptr<2>
  %record = llvm.mlir.addressof @record : !llvm.ptr<2>
  %0 = llvm.call @copy(%out, %table, %four) : (!llvm.ptr<1>, !llvm.ptr<2>, i32) -> !llvm.ptr<1>
  %1 = llvm.call @copy(%0, %same, %two) : (!llvm.ptr<1>, !llvm.ptr<2>, i32) -> !llvm.ptr<1>
  %2 = llvm.call @copy(%1, %record, %zero) : (!llvm.ptr<1>, !llvm.ptr<2>, i32) -> !llvm.ptr<1>
  %3 = llvm.call @copy(%2, %record, %two) : (!llvm.ptr<1>, !llvm.ptr<2>, i32) -> !llvm.ptr<1>
  %text = llvm.mlir.addressof @text : !llvm.ptr<2>
  %second = llvm.getelementptr %text[0, 1] : (!llvm.ptr<2>) -> !llvm.ptr<2>, !llvm.array<3 x i8>
  %byte = llvm.load %second : !llvm.ptr<2> -> i8
  %letter = llvm.zext %byte : i8 to i32
  %4 = llvm.call @put(%3, %letter) : (!llvm.ptr<1>, i32) -> !llvm.ptr<1>
  %shared = llvm.mlir.addressof @shared : !llvm.ptr<3>
  llvm.store %two, %shared : i32, !llvm.ptr<3>
  %back = llvm.load %shared : !llvm.ptr<3> -> i32
  llvm.store %back, %4 : i32, !llvm.ptr<1>
  llvm.return
}

// Two edges to one block may bring different values, which no phi can.
// KERNEL: edges
// EXPECT: -7 1 30
llvm.func spir_kernelcc @edges(%out: !llvm.ptr<1>, %in: !llvm.ptr<1>) {
  %one = llvm.load %in : !llvm.ptr<1> -> i32
  %minus = llvm.mlir.constant(-7 : index) : i32
  %thirty = llvm.mlir.constant(30 : i32) : i32
  %no = llvm.icmp "sgt" %minus, %one : i32
  llvm.cond_br %no, ^a(%one, %minus : i32, i32), ^a(%minus, %one : i32, i32)
^a(%x: i32, %y: i32):
  %0 = llvm.call @put(%out, %x) : (!llvm.ptr<1>, i32) -> !llvm.ptr<1>
  %1 = llvm.call @put(%0, %y) : (!llvm.ptr<1>, i32) -> !llvm.ptr<1>
  llvm.switch %x : i32, ^b(%x : i32) [
    7: ^b(%y : i32),
    -7: ^b(%thirty : i32)
  ]
^b(%z: i32):
  llvm.store %z, %1 : i32, !llvm.ptr<1>
  llvm.return
}

// KERNEL: intrinsics
// EXPECT: 31 4 8 0 1 0x01010101
llvm.func spir_kernelcc @intrinsics(%out: !llvm.ptr<1>, %in: !llvm.ptr<1>) {
  %one = llvm.load %in : !llvm.ptr<1> -> i32
  %zeros = "llvm.intr.ctlz"(%one) <{is_zero_poison = false}> : (i32) -> i32
  %0 = llvm.call @put(%out, %zeros) : (!llvm.ptr<1>, i32) -> !llvm.ptr<1>
  %v = llvm.load %in {alignment = 4 : i64} : !llvm.ptr<1> -> vector<4xi32>
  %most = llvm.call_intrinsic "llvm.vector.reduce.umax"(%v) : (vector<4xi32>) -> i32
  %1 = llvm.call @put(%0, %most) : (!llvm.ptr<1>, i32) -> !llvm.ptr<1>
  %pair = llvm.mlir.constant([8 : i32, 0x7FC00000 : f32]) : !llvm.struct<(i32, f32)>
  %eight = llvm.extractvalue %pair[0] : !llvm.struct<(i32, f32)>
  %2 = llvm.call @put(%1, %eight) : (!llvm.ptr<1>, i32) -> !llvm.ptr<1>
  %nan = llvm.extractvalue %pair[1] : !llvm.struct<(i32, f32)>
  %f = llvm.sitofp %one : i32 to f32
  %ordered = llvm.fcmp "ord" %f, %nan : f32
  %unordered = llvm.fcmp "uno" %f, %nan : f32
  %a = llvm.zext %ordered : i1 to i32
  %b = llvm.zext %unordered : i1 to i32
  %3 = llvm.call @put(%2, %a) : (!llvm.ptr<1>, i32) -> !llvm.ptr<1>
  %4 = llvm.call @put(%3, %b) : (!llvm.ptr<1>, i32) -> !llvm.ptr<1>
  %byte = llvm.trunc %one : i32 to i8
  "llvm.intr.memset.inline"(%4, %byte) <{isVolatile = false, len = 4 : i64}> : (!llvm.ptr<1>, i8) -> ()
  llvm.return
}
