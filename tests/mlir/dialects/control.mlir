// The func, cf and scf dialects give the values that MLIR's own lowering gives.
// RUN: mlir-values %s %t
// RUN: mlir-values %s %t --target-env=vulkan1.3
// RUN: mlir-forms %s

// WITH: 0 10 3 | -4 3 2 | 5 5 1 | 7 2 1
func.func @loops(%from: i32, %to: i32, %step: i32) -> (i32, i32, i32) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %signed:2 = scf.for %i = %from to %to step %step iter_args(%sum = %zero, %last = %one)
      -> (i32, i32) : i32 {
    %next = arith.addi %sum, %last : i32
    scf.yield %next, %i : i32, i32
  }
  %unsigned = scf.for unsigned %i = %from to %to step %step iter_args(%n = %zero) -> i32 : i32 {
    %next = arith.addi %n, %one : i32
    scf.yield %next : i32
  } {a.note}
  return %signed#0, %signed#1, %unsigned : i32, i32, i32
}

// WITH: 48 18 | 7 0 | 1 99
func.func @common_divisor(%a: i32, %b: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %last:2 = scf.while (%x = %a, %y = %b) : (i32, i32) -> (i32, i32) {
    %more = arith.cmpi ne, %y, %zero : i32
    scf.condition(%more) %y, %x : i32, i32
  } do {
  ^bb0(%y: i32, %x: i32):
    %rest = arith.remui %x, %y : i32
    scf.yield %y, %rest : i32, i32
  } attributes {a.note}
  return %last#1 : i32
}

// WITH: 0 1 | 1 2 | 1 -5 | 0 9
func.func @choices(%c: i1, %i: index) -> (index, i8) {
  %0 = scf.if %c -> index {
    %double = arith.addi %i, %i : index
    scf.yield %double : index
  } else {
    scf.yield %i : index
  }
  scf.if %c {
  }
  %1 = scf.index_switch %i -> i8
  case 2 {
    %two = arith.constant 20 : i8
    scf.yield %two : i8
  }
  case -5 {
    %five = arith.constant 50 : i8
    scf.yield %five : i8
  }
  default {
    %other = arith.constant 9 : i8
    scf.yield %other : i8
  }
  return %0, %1 : index, i8
}

// Blocks that stand above those that dominate them, and one that nothing reaches.
// WITH: 0 5 | 1 5 | -1 5 | 3 5
func.func @branches(%flag: i32, %a: i32) -> i32 {
  %0 = scf.execute_region -> i32 no_inline {
    cf.br ^first
  ^join(%x: i32):
    %sum = arith.addi %x, %double : i32
    scf.yield %sum : i32
  ^unreached:
    cf.br ^join(%a : i32)
  ^first:
    %double = arith.addi %a, %a : i32
    cf.switch %flag : i32, [default: ^test, 1: ^join(%a : i32), -1: ^join(%flag : i32)]
  ^test:
    %less = arith.cmpi slt, %flag, %a : i32
    cf.assert %less, "the flag is too large"
    %odd = arith.trunci %flag : i32 to i1
    cf.cond_br %odd weights([1, 2]), ^join(%double : i32), ^join(%flag : i32)
  }
  return %0 : i32
}

// WITH: 3 4 | 0 2 | 5 1
func.func @nests(%rows: index, %columns: index) -> (index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %0:2 = scf.parallel (%i, %j) = (%c0, %c1) to (%rows, %columns) step (%c1, %c2) init (%c0, %c1)
      -> (index, index) {
    %product = arith.muli %i, %j : index
    scf.reduce(%product, %j : index, index) {
    ^bb0(%x: index, %y: index):
      %sum = arith.addi %x, %y : index
      scf.reduce.return %sum : index
    }, {
    ^bb0(%x: index, %y: index):
      %most = arith.maxui %x, %y : index
      scf.reduce.return %most : index
    }
  }
  return %0#0, %0#1 : index, index
}

func.func private @twice(%a: i32) -> i32 attributes {no_inline} {
  %0 = arith.addi %a, %a : i32
  return %0 : i32
}

func.func @calls(%a: i32) -> i32 {
  %0 = call @twice(%a) : (i32) -> i32
  %f = constant @twice : (i32) -> i32
  %1 = call_indirect %f(%0) : (i32) -> i32
  return %1 : i32
}

func.func @with_the_llvm_dialect(%i: index, %c: i1) -> index {
  %wide = builtin.unrealized_conversion_cast %i : index to i64
  %0 = scf.if %c -> i64 {
    %swapped = llvm.intr.bswap(%wide) : (i64) -> i64
    scf.yield %swapped : i64
  } else {
    %known = llvm.mlir.constant(5 : i64) : i64
    scf.yield %known : i64
  }
  %1 = builtin.unrealized_conversion_cast %0 : i64 to index
  return %1 : index
}
