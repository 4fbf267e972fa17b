gpu.module @m {
  %c = arith.constant true
  %sum = arith.addi %inner, %inner : i8
  scf.if %c {
    %inner = arith.constant 20 : i8
    other.unknown %inner
  }
}

  %c = arith.constant true
gpu.module @m {
  %c = arith.constant true
  %sum = arith.addi %inner, %inner : i8
  scf.if %c {
    %inner = arith.consTant 20 : i8
    other.unknown %inner
  }
}
