// The memref dialect's views give the values that MLIR's own lowering gives.
// RUN: mlir-values %s %t
// RUN: mlir-values %s %t --target-env=vulkan1.3
// RUN: mlir-forms %s

!any = memref<?x?xi32, strided<[?, ?], offset: ?>>

memref.global "private" constant @numbers : memref<4x6xi32> = dense<[
  [0, 1, 2, 3, 4, 5], [6, 7, 8, 9, 10, 11], [12, 13, 14, 15, 16, 17], [18, 19, 20, 21, 22, 23]]>

// It depends on each element and on its place.
func.func private @digest(%m: !any) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %start = arith.constant 1 : i32
  %factor = arith.constant 31 : i32
  %rows = memref.dim %m, %c0 : !any
  %columns = memref.dim %m, %c1 : !any
  %all = affine.for %i = 0 to %rows iter_args(%outer = %start) -> i32 {
    %row = affine.for %j = 0 to %columns iter_args(%inner = %outer) -> i32 {
      %element = affine.load %m[%i, %j] : !any
      %scaled = arith.muli %inner, %factor : i32
      %next = arith.addi %scaled, %element : i32
      affine.yield %next : i32
    }
    %marked = arith.xori %row, %factor : i32
    affine.yield %marked : i32
  }
  return %all : i32
}

// WITH: 0 2 1 | 1 3 2 | 2 1 -1 | 1 0 1
func.func @subviews(%at: index, %size: index, %step: index) -> (i32, i32, i32, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.get_global @numbers : memref<4x6xi32>
  %part = memref.subview %m[%at, 1] [2, %size] [1, %step]
      : memref<4x6xi32> to memref<2x?xi32, strided<[6, ?], offset: ?>>
  %any = memref.cast %part : memref<2x?xi32, strided<[6, ?], offset: ?>> to !any
  %0 = call @digest(%any) : (!any) -> i32
  %turned = memref.transpose %any (i, j) -> (j, i) : !any to !any
  %1 = call @digest(%turned) : (!any) -> i32
  %column = memref.subview %m[1, %at] [2, 1] [2, 1]
      : memref<4x6xi32> to memref<2xi32, strided<[12], offset: ?>>
  %2 = memref.load %column[%c1] : memref<2xi32, strided<[12], offset: ?>>
  %one = memref.subview %any[1, 0] [1, 1] [1, 1] : !any to memref<1xi32, strided<[?], offset: ?>>
  %base, %offset, %sizes, %strides = memref.extract_strided_metadata %one
      : memref<1xi32, strided<[?], offset: ?>> -> memref<i32>, index, index, index
  %first = memref.extract_aligned_pointer_as_index %m : memref<4x6xi32> -> index
  %same = memref.extract_aligned_pointer_as_index %base : memref<i32> -> index
  %distance = arith.subi %first, %same : index
  return %0, %1, %2, %offset, %distance : i32, i32, i32, index, index
}

// WITH: 0 2 3 | 3 4 5 | 1 1 7
func.func @reinterpreted(%offset: index, %rows: index, %stride: index) -> (i32, i32) {
  %m = memref.get_global @numbers : memref<4x6xi32>
  %aligned = memref.assume_alignment %m, 4 : memref<4x6xi32>
  %any = memref.reinterpret_cast %aligned to offset: [%offset], sizes: [%rows, 2], strides: [%stride, 2]
      : memref<4x6xi32> to !any
  %0 = call @digest(%any) : (!any) -> i32
  %copy = memref.alloca() : memref<4x2xi32>
  %top = memref.subview %copy[0, 0] [%rows, 2] [1, 1] : memref<4x2xi32> to memref<?x2xi32, strided<[2, 1]>>
  memref.copy %any, %top : !any to memref<?x2xi32, strided<[2, 1]>>
  %copied = memref.cast %top : memref<?x2xi32, strided<[2, 1]>> to !any
  %1 = call @digest(%copied) : (!any) -> i32
  return %0, %1 : i32, i32
}

// WITH: 2
func.func @regrouped(%a: index) -> (i32, i32, i32) {
  %c0 = arith.constant 0 : index
  %m = memref.get_global @numbers : memref<4x6xi32>
  %any = memref.cast %m : memref<4x6xi32> to memref<4x?xi32>
  %split = memref.expand_shape %any [[0], [1, 2]] output_shape [4, %a, 3]
      : memref<4x?xi32> into memref<4x?x3xi32>
  %joined = memref.collapse_shape %split [[0, 1], [2]] : memref<4x?x3xi32> into memref<?x3xi32>
  %cast = memref.cast %joined : memref<?x3xi32> to !any
  %0 = call @digest(%cast) : (!any) -> i32

  %column = memref.subview %m[0, 2] [4, 1] [1, 1] : memref<4x6xi32> to memref<4x1xi32, strided<[6, 1], offset: 2>>
  %line = memref.collapse_shape %column [[0, 1]]
      : memref<4x1xi32, strided<[6, 1], offset: 2>> into memref<4xi32, strided<[6], offset: 2>>
  %square = memref.expand_shape %line [[0, 1]] output_shape [2, 2]
      : memref<4xi32, strided<[6], offset: 2>> into memref<2x2xi32, strided<[12, 6], offset: 2>>
  %cast1 = memref.cast %square : memref<2x2xi32, strided<[12, 6], offset: 2>> to !any
  %1 = call @digest(%cast1) : (!any) -> i32

  %corner = memref.subview %m[3, 5] [1, 1] [1, 1] : memref<4x6xi32> to memref<1x1xi32, strided<[6, 1], offset: 23>>
  %cell = memref.collapse_shape %corner []
      : memref<1x1xi32, strided<[6, 1], offset: 23>> into memref<i32, strided<[], offset: 23>>
  %2 = memref.load %cell[] : memref<i32, strided<[], offset: 23>>
  return %0, %1, %2 : i32, i32, i32
}

func.func private @describe(%m: memref<*xi32>, %which: index) -> (index, index, i32) {
  %rank = memref.rank %m : memref<*xi32>
  %size = memref.dim %m, %which : memref<*xi32>
  %any = memref.cast %m : memref<*xi32> to !any
  %digest = call @digest(%any) : (!any) -> i32
  return %rank, %size, %digest : index, index, i32
}

// WITH: 2 12 0 | 8 3 1
func.func @reshaped(%rows: i32, %columns: i32, %which: index) -> (i32, index, index, i32, index, index, i32) {
  %c2 = arith.constant 2 : index
  %m = memref.get_global @numbers : memref<4x6xi32>
  %shape = memref.alloca() : memref<2xi32>
  affine.store %rows, %shape[0] : memref<2xi32>
  affine.store %columns, %shape[1] : memref<2xi32>
  %ranked = memref.reshape %m(%shape) : (memref<4x6xi32>, memref<2xi32>) -> memref<?x?xi32>
  %any = memref.cast %ranked : memref<?x?xi32> to !any
  %0 = call @digest(%any) : (!any) -> i32
  %unranked = memref.cast %ranked : memref<?x?xi32> to memref<*xi32>
  %1:3 = call @describe(%unranked, %which) : (memref<*xi32>, index) -> (index, index, i32)
  %sizes = memref.alloca(%c2) : memref<?xindex>
  %wide = arith.index_cast %columns : i32 to index
  affine.store %wide, %sizes[0] : memref<?xindex>
  affine.store %c2, %sizes[1] : memref<?xindex>
  %other = memref.reshape %unranked(%sizes) : (memref<*xi32>, memref<?xindex>) -> memref<*xi32>
  %2:3 = call @describe(%other, %which) : (memref<*xi32>, index) -> (index, index, i32)
  return %0, %1#0, %1#1, %1#2, %2#0, %2#1, %2#2 : i32, index, index, i32, index, index, i32
}

// WITH: 0 3 | 8 2
func.func @spaces(%shift: index, %rows: index) -> i32 {
  %bytes = memref.alloca() {alignment = 4} : memref<32xi8>
  %far = memref.memory_space_cast %bytes : memref<32xi8> to memref<32xi8, 4>
  affine.for %i = 0 to 32 {
    %byte = arith.index_cast %i : index to i8
    affine.store %byte, %far[%i] : memref<32xi8, 4>
  }
  %near = memref.memory_space_cast %far : memref<32xi8, 4> to memref<32xi8>
  %words = memref.view %near[%shift][%rows] : memref<32xi8> to memref<?x2xi32>
  %any = memref.cast %words : memref<?x2xi32> to !any
  %0 = call @digest(%any) : (!any) -> i32
  return %0 : i32
}
