// The module and --reflect give a host the same facts.
// RUN: %opencl -O2 -cl-kernel-arg-info %s -o %t.bc
// RUN: %dis --target-env=vulkan1.2 --reflect=%t.json %t.bc | FileCheck %s
// RUN: %python -m json.tool %t.json > /dev/null
// RUN: FileCheck %s --check-prefix=JSON < %t.json

// CHECK: OpExtension "SPV_KHR_non_semantic_info"
// CHECK: OpExecutionMode %k LocalSize 8 2 1
// CHECK: [[ATTRIBUTES:%[0-9]+]] = OpString "reqd_work_group_size(8,2,1) intel_reqd_sub_group_size(16)"
// CHECK: [[TYPE:%[0-9]+]] = OpString "float3"
// CHECK: OpDecorate %out Aliased
// CHECK-NOT: OpDecorate %in Aliased
// CHECK: OpDecorate %in NonWritable
// CHECK-NOT: OpDecorate %in Aliased
// CHECK: SpecConstantWorkgroupSize %uint_0 %uint_1 %uint_2
// CHECK: PushConstantRegionOffset %uint_0 %uint_12
// CHECK: LiteralSampler %uint_0 %uint_0 %uint_18
// CHECK: [[K:%[0-9]+]] = OpExtInst {{.*}} Kernel %k %{{[0-9]+}} %uint_5 %uint_0 [[ATTRIBUTES]]
// CHECK: PropertyRequiredWorkgroupSize [[K]] %uint_8 %uint_2 %uint_1
// CHECK: ArgumentSampledImage [[K]] %uint_4 %uint_1 %uint_4
// CHECK: ArgumentStorageBuffer [[K]] %uint_0 %uint_1 %uint_0
// CHECK: ArgumentInfo %{{[0-9]+}} [[TYPE]]
// CHECK-NEXT: ArgumentPodPushConstant [[K]] %uint_2 %uint_16 %uint_16
// CHECK: ArgumentWorkgroup [[K]] %uint_3 %uint_3 %uint_1

// JSON: "workgroup_size": [8, 2, 1],
// JSON-NEXT: "subgroup_size": 16,
// JSON-NEXT: "arguments": [
// JSON-NEXT: {"kind": "image", "ordinal": 4, "name": "image", "place": "descriptor", "set": 1, "binding": 4, "descriptor_type": "sampled_image"},
// JSON-NEXT: {"kind": "buffer", "ordinal": 0, "name": "out", "place": "descriptor", "set": 1, "binding": 0, "descriptor_type": "storage_buffer"},
// JSON-NEXT: {"kind": "buffer", "ordinal": 1, "name": "in",
// JSON-NEXT: {"kind": "value", "ordinal": 2, "name": "v", "place": "push_constants", "offset": 16, "size": 16},
// JSON-NEXT: {"kind": "local_memory", "ordinal": 3, "name": "count", "place": "specialization", "constant_id": 3},
// JSON-NEXT: {"kind": "local_size", "place": "specialization", "constant_id": 0},
// JSON-NEXT: {"kind": "region_offset", "place": "push_constants", "offset": 0, "size": 12},
// JSON-NEXT: {"kind": "literal_sampler", "place": "descriptor", "set": 0, "binding": 0, "descriptor_type": "sampler", "number": 18}
// JSON: "features": ["shaderSharedInt64Atomics", "shaderInt8", "shaderInt64", "storageBuffer8BitAccess", "subgroupSizeControl"]
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
constant sampler_t edge = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

__attribute__((reqd_work_group_size(8, 2, 1), intel_reqd_sub_group_size(16))) kernel void
k(global char *out, global const int *restrict in, float3 v, local long *count, read_only image2d_t image) {
    *out = 1;
    atom_add(count, *in + read_imagei(image, edge, v.xy).x);
}
