// The gpu dialect, which mlir-runner cannot run. Work-groups here are one sub-group of 8 wherever
// lanes matter.
// RUN: %run --bare-pointers %s | FileCheck %s
// RUN: %run --bare-pointers --target-env=vulkan1.3 %s | FileCheck %s
// RUN: mlir-forms %s

!rows = memref<16x8xi32>
gpu.module @kernels {
  func.func private @put(%out: !rows, %row: index, %value: i32) -> index {
    %lane = gpu.thread_id x upper_bound 8
    %c1 = arith.constant 1 : index
    memref.store %value, %out[%row, %lane] : !rows
    %next = arith.addi %row, %c1 : index
    return %next : index
  }
  func.func private @put_valid(%out: !rows, %row: index, %value: i32, %valid: i1) -> index {
    %none = arith.constant -1 : i32
    %shown = arith.select %valid, %value, %none : i32
    %next = call @put(%out, %row, %shown) : (!rows, index, i32) -> index
    return %next : index
  }
  gpu.func @digit(%so_far: index, %digit: index) -> index {
    %c10 = arith.constant 10 : index
    %shifted = arith.muli %so_far, %c10 : index
    %sum = arith.addi %shifted, %digit : index
    gpu.return %sum : index
  }

  // The last work-item's indices.
  // KERNEL: indices global=6,8,2 local=2,4,1 u64[9]
  // EXPECT: 3 1 4 2 7 2 3 0 1
  gpu.func @indices(%out: memref<9xindex>) kernel {
    %x = gpu.global_id x
    %y = gpu.global_id y
    %z = gpu.global_id z
    %xy = arith.addi %x, %y : index
    %sum = arith.addi %xy, %z : index
    %c13 = arith.constant 13 : index
    %is_last = arith.cmpi eq, %sum, %c13 : index
    scf.if %is_last {
      %0 = gpu.thread_id y
      %at0 = index.constant 0
      memref.store %0, %out[%at0] : memref<9xindex>
      %1 = gpu.block_id z
      %at1 = index.constant 1
      memref.store %1, %out[%at1] : memref<9xindex>
      %2 = gpu.block_dim y
      %at2 = index.constant 2
      memref.store %2, %out[%at2] : memref<9xindex>
      %3 = gpu.grid_dim y
      %at3 = index.constant 3
      memref.store %3, %out[%at3] : memref<9xindex>
      %4 = gpu.global_id y
      %at4 = index.constant 4
      memref.store %4, %out[%at4] : memref<9xindex>
      %5 = gpu.cluster_id x
      %at5 = index.constant 5
      memref.store %5, %out[%at5] : memref<9xindex>
      %6 = gpu.cluster_dim x
      %at6 = index.constant 6
      memref.store %6, %out[%at6] : memref<9xindex>
      %7 = gpu.cluster_block_id x
      %at7 = index.constant 7
      memref.store %7, %out[%at7] : memref<9xindex>
      %8 = gpu.cluster_dim_blocks z
      %at8 = index.constant 8
      memref.store %8, %out[%at8] : memref<9xindex>
    }
    gpu.return
  }

  // KERNEL: lanes global=8 i32[128]
  // EXPECT: 801 801 801 801 801 801 801 801
  // EXPECT: 11 10 13 12 15 14 17 16
  // EXPECT: 12 13 14 15 -1 -1 -1 -1
  // EXPECT: -1 -1 10 11 12 13 14 15
  // EXPECT: 12 12 12 12 12 12 -1 -1
  // EXPECT: 13 14 15 16 17 10 11 12
  // EXPECT: 12 12 12 12 12 12 12 12
  // EXPECT: 10 10 10 10 10 10 10 10
  // EXPECT: 108 108 108 108 108 108 108 108
  // EXPECT: 22 24 22 24 30 32 30 32
  // EXPECT: 0 0 0 0 0 0 0 0
  gpu.func @lanes(%out: !rows) kernel attributes {intel_reqd_sub_group_size = 8 : i32} {
    %c0 = arith.constant 0 : index
    %c100 = arith.constant 100 : index
    %one = arith.constant 1 : i32
    %two = arith.constant 2 : i32
    %six = arith.constant 6 : i32
    %eight = arith.constant 8 : i32
    %ten = arith.constant 10 : i32
    %size = gpu.subgroup_size : index
    %count = gpu.num_subgroups : index
    %which = gpu.subgroup_id upper_bound 1 : index
    %hundreds = arith.muli %size, %c100 : index
    %both = arith.addi %hundreds, %count : index
    %all = arith.addi %both, %which : index
    %facts = arith.index_cast %all : index to i32
    %r1 = func.call @put(%out, %c0, %facts) : (!rows, index, i32) -> index
    %lane = gpu.lane_id
    %id = arith.index_cast %lane : index to i32
    %v = arith.addi %id, %ten : i32
    %wide = arith.sitofp %v : i32 to f64
    %xor, %xor_ok = gpu.shuffle xor %wide, %one, %eight : f64
    %narrow = arith.fptosi %xor : f64 to i32
    %r2 = func.call @put_valid(%out, %r1, %narrow, %xor_ok) : (!rows, index, i32, i1) -> index
    %down, %down_ok = gpu.shuffle down %v, %two, %six : i32
    %r3 = func.call @put_valid(%out, %r2, %down, %down_ok) : (!rows, index, i32, i1) -> index
    %up, %up_ok = gpu.shuffle up %v, %two, %eight : i32
    %r4 = func.call @put_valid(%out, %r3, %up, %up_ok) : (!rows, index, i32, i1) -> index
    %idx, %idx_ok = gpu.shuffle idx %v, %two, %six : i32
    %r5 = func.call @put_valid(%out, %r4, %idx, %idx_ok) : (!rows, index, i32, i1) -> index
    %turned, %turned_ok = gpu.rotate %v, 3, 8 : i32
    %r6 = func.call @put_valid(%out, %r5, %turned, %turned_ok) : (!rows, index, i32, i1) -> index
    %third = gpu.subgroup_broadcast %v, specific_lane %two : i32
    %r7 = func.call @put(%out, %r6, %third) : (!rows, index, i32) -> index
    %first = gpu.subgroup_broadcast %v, first_active_lane : i32
    %r8 = func.call @put(%out, %r7, %first) : (!rows, index, i32) -> index
    %sum = gpu.subgroup_reduce add %v uniform : (i32) -> i32
    %r9 = func.call @put(%out, %r8, %sum) : (!rows, index, i32) -> index
    %pairs = gpu.subgroup_reduce add %v cluster(size = 2, stride = 2) : (i32) -> i32
    %r10 = func.call @put(%out, %r9, %pairs) : (!rows, index, i32) -> index
    %bits = gpu.subgroup_reduce xor %v : (i32) -> i32
    %r11 = func.call @put(%out, %r10, %bits) : (!rows, index, i32) -> index
    gpu.return
  }

  // KERNEL: extremes global=4 f32[5] f32[4]=-0,0,nan,-0 f32[4]=-3,-0,0,-7
  // EXPECT: -0 0 nan -7 0
  gpu.func @extremes(%out: memref<5xf32>, %odd: memref<4xf32>, %plain: memref<4xf32>) kernel {
    %i = gpu.thread_id x
    %a = memref.load %odd[%i] : memref<4xf32>
    %b = memref.load %plain[%i] : memref<4xf32>
    %0 = gpu.all_reduce minnumf %a uniform {} : (f32) -> f32
    %at0 = index.constant 0
    memref.store %0, %out[%at0] : memref<5xf32>
    %1 = gpu.all_reduce maxnumf %a uniform {} : (f32) -> f32
    %at1 = index.constant 1
    memref.store %1, %out[%at1] : memref<5xf32>
    %2 = gpu.all_reduce minimumf %a uniform {} : (f32) -> f32
    %at2 = index.constant 2
    memref.store %2, %out[%at2] : memref<5xf32>
    %3 = gpu.all_reduce minimumf %b uniform {} : (f32) -> f32
    %at3 = index.constant 3
    memref.store %3, %out[%at3] : memref<5xf32>
    %4 = gpu.all_reduce maximumf %b uniform {} : (f32) -> f32
    %at4 = index.constant 4
    memref.store %4, %out[%at4] : memref<5xf32>
    gpu.return
  }

  // More work-items than there are slots, and no power of two.
  // KERNEL: groups global=15,10 local=15,10 i32[4]
  // EXPECT: 11325 151 -128 11325
  gpu.func @groups(%out: memref<4xi32>) kernel {
    %c1 = arith.constant 1 : index
    %c15 = arith.constant 15 : index
    %x = gpu.thread_id x
    %y = gpu.thread_id y
    %row = arith.muli %y, %c15 : index
    %flat = arith.addi %row, %x : index
    %next = arith.addi %flat, %c1 : index
    %v = arith.index_cast %next : index to i32
    %byte = arith.trunci %v : i32 to i8
    %0 = gpu.all_reduce add %v uniform {} : (i32) -> i32
    %1 = gpu.all_reduce xor %v uniform {} : (i32) -> i32
    %least = gpu.all_reduce minsi %byte uniform {} : (i8) -> i8
    %2 = arith.extsi %least : i8 to i32
    %3 = gpu.all_reduce %v uniform {
    ^bb0(%a: i32, %b: i32):
      %sum = arith.addi %a, %b : i32
      gpu.yield %sum : i32
    } : (i32) -> i32
    %at0 = index.constant 0
    memref.store %0, %out[%at0] : memref<4xi32>
    %at1 = index.constant 1
    memref.store %1, %out[%at1] : memref<4xi32>
    %at2 = index.constant 2
    memref.store %2, %out[%at2] : memref<4xi32>
    %at3 = index.constant 3
    memref.store %3, %out[%at3] : memref<4xi32>
    gpu.return
  }

  // KERNEL: memories global=4 i8[4] local[4]
  // EXPECT: 6 4 2 0
  gpu.func @memories(%out: memref<4xi8>)
      workgroup(%shared: memref<4xi8, #gpu.address_space<workgroup>> {llvm.align = 16 : i32})
      private(%own: memref<i8, #gpu.address_space<private>>)
      kernel attributes {known_block_size = array<i32: 4, 1, 1>} {
    %c3 = arith.constant 3 : index
    %dynamic = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
    %i = gpu.thread_id x
    %v = arith.index_cast %i : index to i8
    memref.store %v, %shared[%i] : memref<4xi8, #gpu.address_space<workgroup>>
    memref.store %v, %dynamic[%i] : memref<?xi8, #gpu.address_space<workgroup>>
    gpu.barrier
    %other = arith.subi %c3, %i : index
    %a = memref.load %shared[%other] : memref<4xi8, #gpu.address_space<workgroup>>
    memref.store %a, %own[] : memref<i8, #gpu.address_space<private>>
    %b = memref.load %dynamic[%other] : memref<?xi8, #gpu.address_space<workgroup>>
    %c = memref.load %own[] : memref<i8, #gpu.address_space<private>>
    %sum = arith.addi %b, %c : i8
    memref.store %sum, %out[%i] : memref<4xi8>
    gpu.return
  }

  // KERNEL: printing i32[1] i8=-5 f32=2.5
  // EXPECT: 0
  // CHECK: -5 2.50 7 1
  gpu.func @printing(%out: memref<i32>, %byte: i8, %real: f32) kernel {
    %seven = arith.constant 7 : index
    %true = arith.constant true
    gpu.printf "%d %.2f %ld %d\n", %byte, %real, %seven, %true : i8, f32, index, i1
    gpu.return
  }
}
