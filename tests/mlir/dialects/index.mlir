// The index and ub dialects give the values that MLIR's own lowering gives.
// RUN: mlir-values %s %t
// RUN: mlir-forms %s

func.func @arithmetic(%a: index, %b: index) -> (index, index, index, index, index, index, index,
    index, index, index) {
  %0 = index.add %a, %b
  %1 = index.sub %a, %b
  %2 = index.mul %a, %b
  %3 = index.and %a, %b
  %4 = index.or %a, %b
  %5 = index.xor %a, %b
  %6 = index.mins %a, %b
  %7 = index.minu %a, %b
  %8 = index.maxs %a, %b
  %9 = index.maxu %a, %b
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9 : index, index, index, index, index, index, index,
    index, index, index
}

// WITH: 7 2 | -7 2 | 7 -2 | -7 -2 | 6 3 | -6 3 | 0 5 | 0 -5 | 1 -7 | 127 1 | -128 3 | -128 -128
func.func @divisions(%a: index, %b: index) -> (index, index, index, index, index, index, index) {
  %0 = index.divs %a, %b
  %1 = index.divu %a, %b
  %2 = index.rems %a, %b
  %3 = index.remu %a, %b
  %4 = index.floordivs %a, %b
  %5 = index.ceildivs %a, %b
  %6 = index.ceildivu %a, %b
  return %0, %1, %2, %3, %4, %5, %6 : index, index, index, index, index, index, index
}

// WITH: -5 0 | -5 3 | 1234 63
func.func @shifts(%a: index, %b: index) -> (index, index, index) {
  %0 = index.shl %a, %b
  %1 = index.shrs %a, %b
  %2 = index.shru %a, %b
  return %0, %1, %2 : index, index, index
}

func.func @comparisons(%a: index, %b: index) -> (i1, i1, i1, i1, i1, i1, i1, i1, i1, i1) {
  %0 = index.cmp eq(%a, %b)
  %1 = index.cmp ne(%a, %b)
  %2 = index.cmp slt(%a, %b)
  %3 = index.cmp sle(%a, %b)
  %4 = index.cmp sgt(%a, %b)
  %5 = index.cmp sge(%a, %b)
  %6 = index.cmp ult(%a, %b)
  %7 = index.cmp ule(%a, %b)
  %8 = index.cmp ugt(%a, %b)
  %9 = index.cmp uge(%a, %b)
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9 : i1, i1, i1, i1, i1, i1, i1, i1, i1, i1
}

func.func @casts(%a: i8, %i: index) -> (index, index, i16) {
  %0 = index.casts %a : i8 to index
  %1 = index.castu %a : i8 to index
  %2 = index.casts %i : index to i16
  return %0, %1, %2 : index, index, i16
}

func.func @constants() -> (index, i1, index) {
  %0 = index.constant -42
  %1 = index.bool.constant true
  %2 = index.sizeof
  return %0, %1, %2 : index, i1, index
}

// WITH: 1 7
func.func @undefined(%yes: i1, %a: i32) -> i32 {
  %poison = ub.poison : i32
  cf.cond_br %yes, ^fine, ^never
^never:
  ub.unreachable
^fine:
  %0 = arith.select %yes, %a, %poison : i32
  return %0 : i32
}
