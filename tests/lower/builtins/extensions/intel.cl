// What only Intel's GPUs do, by its names in OpenCL C. The operands are those that
// cl_intel_subgroup_matrix_multiply_accumulate and cl_intel_subgroup_2d_block_io give.
// REQUIRES: new-validator
// RUN: %opencl -O2 %s -o %t.bc
// RUN: %dis --spirv-ext=+all %t.bc | FileCheck %s --implicit-check-not=Import{{$}}
// RUN: not %spry %t.bc -o %t.spv 2>&1 | FileCheck %s --check-prefix=FORBIDDEN
// RUN: not %spry --spirv-ext=+all --target-env=vulkan1.3 %t.bc -o %t.spv 2>&1 | FileCheck %s --check-prefix=VULKAN
// FORBIDDEN: error: {{.*}} needs SPV_INTEL_subgroup_matrix_multiply_accumulate
// VULKAN: error: {{.*}} needs SPV_INTEL_{{.*}}, which is for OpenCL and not for Vulkan
#define BUILTIN __attribute__((overloadable, convergent))
#define REGION global void *, int, int, int, int2

BUILTIN int2 intel_sub_group_u8_i8_matrix_mad_k32(ushort2, int8, int2);
BUILTIN int intel_sub_group_i4_u4_matrix_mad_k64(short, uint8, int);
BUILTIN short intel_sub_group_bf16_bf16_matrix_mad_k16(short, int8, short);
BUILTIN float intel_sub_group_f16_f16_matrix_mad_k16(short, int8, float);

// CHECK: AccumulateINTEL %v2uint %uint_32 {{.*}} MatrixBSignedComponentsINTEL|MatrixAPackedInt8INTEL|MatrixBPackedInt8INTEL{{$}}
// CHECK: AccumulateINTEL %uint %uint_64 {{.*}} MatrixASignedComponentsINTEL|MatrixAPackedInt4INTEL|MatrixBPackedInt4INTEL{{$}}
// CHECK: AccumulateINTEL %ushort %uint_16 {{.*}} MatrixCBFloat16INTEL|MatrixResultBFloat16INTEL|MatrixAPackedBFloat16INTEL|MatrixBPackedBFloat16INTEL{{$}}
// CHECK: AccumulateINTEL %float %uint_16 {{.*}} MatrixAPackedFloat16INTEL|MatrixBPackedFloat16INTEL{{$}}
kernel void products(global float *out, ushort2 a, int8 b) {
    int2 c = intel_sub_group_u8_i8_matrix_mad_k32(a, b, (int2)1);
    int d = intel_sub_group_i4_u4_matrix_mad_k64((short)a.x, as_uint8(b), c.y);
    short e = intel_sub_group_bf16_bf16_matrix_mad_k16((short)a.y, b, (short)d);
    *out = intel_sub_group_f16_f16_matrix_mad_k16(e, b, 1.0f);
}

BUILTIN void intel_sub_group_2d_block_prefetch_8b_4r32x2c(REGION);
BUILTIN void intel_sub_group_2d_block_read_16b_8r16x1c(REGION, private ushort *);
BUILTIN void intel_sub_group_2d_block_read_transform_8b_32r16x1c(REGION, private uint *);
BUILTIN void intel_sub_group_2d_block_read_transpose_32b_16r8x1c(REGION, private uint *);
BUILTIN void intel_sub_group_2d_block_write_32b_8r16x1c(REGION, private uint *);

// The sizes are an element's bytes, and the width, height and number of blocks.
// CHECK: PrefetchINTEL %uint_1 %uint_32 %uint_4 %uint_2 {{%[^ ]*}} %uint_256 %uint_64 %uint_512 {{%[^ ]*$}}
// CHECK: LoadINTEL %uint_2 %uint_16 %uint_8 %uint_1 {{%[^ ]*}} %uint_256 %uint_64 %uint_512
// CHECK: OpBitcast %_ptr_CrossWorkgroup_uint
// CHECK: LoadTransformINTEL %uint_1 %uint_16 %uint_32 %uint_1
// CHECK: LoadTransposeINTEL %uint_4 %uint_8 %uint_16 %uint_1 [[BASE:%[^ ]*]] {{.*}} [[DATA:%[^ ]*$]]
// CHECK: StoreINTEL %uint_4 %uint_16 %uint_8 %uint_1 [[DATA]] [[BASE]] %uint_256 %uint_64 %uint_512
kernel void blocks(global void *base, int2 at) {
    uint data[8];
    intel_sub_group_2d_block_prefetch_8b_4r32x2c(base, 256, 64, 512, at);
    intel_sub_group_2d_block_read_16b_8r16x1c(base, 256, 64, 512, at, (private ushort *)data);
    intel_sub_group_2d_block_read_transform_8b_32r16x1c(base, 256, 64, 512, at, data);
    intel_sub_group_2d_block_read_transpose_32b_16r8x1c(base, 256, 64, 512, at, data);
    intel_sub_group_2d_block_write_32b_8r16x1c(base, 256, 64, 512, at, data);
}

BUILTIN ushort2 intel_sub_group_media_block_read_us2(int2, int, int, read_only image2d_t);
BUILTIN void intel_sub_group_media_block_write_us2(int2, int, int, ushort2, write_only image2d_t);

// CHECK: [[TEXELS:%.*]] = OpSubgroupImageMediaBlockReadINTEL %v2ushort {{.*}} %uint_16 %uint_2
// CHECK: OpSubgroupImageMediaBlockWriteINTEL {{.*}} %uint_8 %uint_4 [[TEXELS]]
kernel void media(read_only image2d_t from, write_only image2d_t to, int2 at) {
    ushort2 texels = intel_sub_group_media_block_read_us2(at, 16, 2, from);
    intel_sub_group_media_block_write_us2(at, 8, 4, texels, to);
}
