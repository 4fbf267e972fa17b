// Host code may use the vector dialect on tensors and scalable vectors, which no kernel can.
// RUN: mlir-forms %s --no-compile

func.func @tensors(%t: tensor<?x8xf32>, %i: index, %pad: f32, %mask: vector<4xi1>, %where: vector<4xindex>) -> tensor<?x8xf32> {
  %0 = vector.transfer_read %t[%i, %i], %pad {in_bounds = [true], note} : tensor<?x8xf32>, vector<4xf32>
  %1 = vector.transfer_write %0, %t[%i, %i], %mask : vector<4xf32>, tensor<?x8xf32>
  %2 = vector.mask %mask { vector.transfer_write %0, %1[%i, %i] : vector<4xf32>, tensor<?x8xf32> } {note} : vector<4xi1> -> tensor<?x8xf32>
  %3 = vector.gather %2[%i, %i] [%where], %mask, %0 : tensor<?x8xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %4 = vector.scatter %2[%i, %i] [%where], %mask, %3 : tensor<?x8xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32> -> tensor<?x8xf32>
  vector.mask %mask { } : vector<4xi1>
  return %4 : tensor<?x8xf32>
}

func.func @scalable(%m: memref<?x?xf32>, %i: index, %pad: f32, %short: vector<2xf32>) -> f32 {
  %mask = vector.create_mask %i, %i : vector<[4]x2xi1>
  %0 = vector.transfer_read %m[%i, %i], %pad, %mask {permutation_map = affine_map<(i, j) -> (j, i)>} : memref<?x?xf32>, vector<2x[4]xf32>
  %1 = vector.extract %0[1] : vector<[4]xf32> from vector<2x[4]xf32>
  %2 = vector.outerproduct %short, %1, %0 : vector<2xf32>, vector<[4]xf32>
  %3 = vector.multi_reduction <add>, %2, %1 [0] : vector<2x[4]xf32> to vector<[4]xf32>
  %4 = vector.transpose %2, [1, 0] : vector<2x[4]xf32> to vector<[4]x2xf32>
  %5 = vector.interleave %1, %3 : vector<[4]xf32> -> vector<[8]xf32>
  vector.store %5, %m[%i, %i] : memref<?x?xf32>, vector<[8]xf32>
  %6 = vector.reduction <add>, %5 fastmath<reassoc> : vector<[8]xf32> into f32
  return %6 : f32
}
