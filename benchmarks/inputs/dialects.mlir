// A kernel in the dialects above LLVM's. A large text is many copies of it, each with its own name.
gpu.func @NAME(%a: memref<?x?xf32>, %b: memref<64x64xf32>, %out: memref<?xf32>, %scale: f32)
    workgroup(%tile: memref<64xf32, #gpu.address_space<workgroup>>) kernel {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c64 = arith.constant 64 : index
  %zero = arith.constant 0.0 : f32
  %one = arith.constant 1.0 : f32
  %zeros = arith.constant dense<0.0> : vector<4xf32>
  %thread = gpu.thread_id x
  %block = gpu.block_id x
  %start = arith.muli %block, %c64 : index
  %row = arith.addi %start, %thread : index
  %rows = memref.dim %a, %c0 : memref<?x?xf32>
  %columns = memref.dim %a, %c1 : memref<?x?xf32>
  %is_inside = arith.cmpi ult, %row, %rows : index
  %length = scf.if %is_inside -> f32 {
    %sums = scf.for %j = %c0 to %columns step %c4 iter_args(%partial = %zeros) -> vector<4xf32> {
      %four = vector.load %a[%row, %j] : memref<?x?xf32>, vector<4xf32>
      %more = vector.fma %four, %four, %partial : vector<4xf32>
      scf.yield %more : vector<4xf32>
    }
    %sum = vector.reduction <add>, %sums : vector<4xf32> into f32
    %root = math.sqrt %sum : f32
    scf.yield %root : f32
  } else {
    scf.yield %zero : f32
  }
  memref.store %length, %tile[%thread] : memref<64xf32, #gpu.address_space<workgroup>>
  gpu.barrier
  %product = affine.for %k = 0 to 64 iter_args(%partial = %zero) -> f32 {
    %left = affine.load %tile[%k] : memref<64xf32, #gpu.address_space<workgroup>>
    %right = affine.load %b[%k, (%k * 3 + symbol(%thread)) mod 64] : memref<64x64xf32>
    %term = arith.mulf %left, %right : f32
    %more = arith.addf %partial, %term : f32
    affine.yield %more : f32
  }
  %scaled = arith.mulf %product, %scale : f32
  %negated = arith.negf %scaled : f32
  %power = math.exp %negated : f32
  %divisor = arith.addf %one, %power : f32
  %sigmoid = arith.divf %one, %divisor : f32
  %number = arith.index_cast %row : index to i32
  %bias = arith.sitofp %number : i32 to f32
  %is_positive = arith.cmpf ogt, %scaled, %zero : f32
  %chosen = arith.select %is_positive, %sigmoid, %bias : f32
  scf.if %is_inside {
    memref.store %chosen, %out[%row] : memref<?xf32>
  }
  gpu.return
}
