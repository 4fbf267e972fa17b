// Lists the features that a host must enable, by the names of their members in Vulkan's structures.
#include "ir/access.h"
#include "ir/metadata.h"
#include "spirv/vulkan/shaders.h"

static const struct {
    uint16_t capability;
    char name[48];
} features[] = {
    {SpvCapabilityInt8, "shaderInt8"},
    {SpvCapabilityInt16, "shaderInt16"},
    {SpvCapabilityInt64, "shaderInt64"},
    {SpvCapabilityFloat16, "shaderFloat16"},
    {SpvCapabilityFloat64, "shaderFloat64"},
    {SpvCapabilityBFloat16TypeKHR, "shaderBFloat16Type"},
    {SpvCapabilityBFloat16DotProductKHR, "shaderBFloat16DotProduct"},
    {SpvCapabilityFloat8EXT, "shaderFloat8"},
    {SpvCapabilityStorageBuffer8BitAccess, "storageBuffer8BitAccess"},
    {SpvCapabilityStorageBuffer16BitAccess, "storageBuffer16BitAccess"},
    {SpvCapabilityUniformAndStorageBuffer8BitAccess, "uniformAndStorageBuffer8BitAccess"},
    {SpvCapabilityUniformAndStorageBuffer16BitAccess, "uniformAndStorageBuffer16BitAccess"},
    {SpvCapabilityStoragePushConstant8, "storagePushConstant8"},
    {SpvCapabilityStoragePushConstant16, "storagePushConstant16"},
    {SpvCapabilityStorageInputOutput16, "storageInputOutput16"},
    {SpvCapabilityPhysicalStorageBufferAddresses, "bufferDeviceAddress"},
    {SpvCapabilityStorageImageReadWithoutFormat, "shaderStorageImageReadWithoutFormat"},
    {SpvCapabilityStorageImageWriteWithoutFormat, "shaderStorageImageWriteWithoutFormat"},
    {SpvCapabilityStorageImageExtendedFormats, "shaderStorageImageExtendedFormats"},
    {SpvCapabilityImageCubeArray, "imageCubeArray"},
    {SpvCapabilitySampledCubeArray, "imageCubeArray"},
    {SpvCapabilityImageGatherExtended, "shaderImageGatherExtended"},
    {SpvCapabilityMinLod, "shaderResourceMinLod"},
    {SpvCapabilityClipDistance, "shaderClipDistance"},
    {SpvCapabilityCullDistance, "shaderCullDistance"},
    {SpvCapabilitySampleRateShading, "sampleRateShading"},
    {SpvCapabilityGeometry, "geometryShader"},
    {SpvCapabilityMultiViewport, "multiViewport"},
    {SpvCapabilityShaderLayer, "shaderOutputLayer"},
    {SpvCapabilityShaderViewportIndex, "shaderOutputViewportIndex"},
    {SpvCapabilityComputeDerivativeGroupQuadsKHR, "computeDerivativeGroupQuads"},
    {SpvCapabilityComputeDerivativeGroupLinearKHR, "computeDerivativeGroupLinear"},
    {SpvCapabilityInt64ImageEXT, "shaderImageInt64Atomics"},
    {SpvCapabilityMultiView, "multiview"},
    {SpvCapabilityDrawParameters, "shaderDrawParameters"},
    {SpvCapabilityDemoteToHelperInvocationEXT, "shaderDemoteToHelperInvocation"},
    {SpvCapabilityDotProduct, "shaderIntegerDotProduct"},
    {SpvCapabilityGroupNonUniformRotateKHR, "shaderSubgroupRotate"},
    {SpvCapabilityExpectAssumeKHR, "shaderExpectAssume"},
    {SpvCapabilityCooperativeMatrixKHR, "cooperativeMatrix"},
    {SpvCapabilityBFloat16CooperativeMatrixKHR, "shaderBFloat16CooperativeMatrix"},
    {SpvCapabilityFloat8CooperativeMatrixEXT, "shaderFloat8CooperativeMatrix"},
    {SpvCapabilityVulkanMemoryModel, "vulkanMemoryModel"},
    {SpvCapabilityVulkanMemoryModelDeviceScope, "vulkanMemoryModelDeviceScope"},
    {SpvCapabilityRuntimeDescriptorArray, "runtimeDescriptorArray"},
#define INDEXING(kind)                                                                             \
    {SpvCapability##kind##ArrayDynamicIndexing, "shader" #kind "ArrayDynamicIndexing"}, {          \
        SpvCapability##kind##ArrayNonUniformIndexing, "shader" #kind "ArrayNonUniformIndexing"     \
    }
    INDEXING(UniformBuffer),
    INDEXING(StorageBuffer),
    INDEXING(SampledImage),
    INDEXING(StorageImage),
    INDEXING(UniformTexelBuffer),
    INDEXING(StorageTexelBuffer),
};

// `name` is that of a member in one of Vulkan's structures of features.
static void require_device_feature(Emitter *e, const char *name) {
    Reflection *reflection = e->shaders->reflection;
    for (uint32_t i = 0; i < reflection->features.count; i++)
        if (strcmp(reflection->features.items[i], name) == 0)
            return;
    vec_push(e->w.output, &reflection->features, arena_copy_str(e->w.output, str_from(name)).data);
}

// One capability covers buffers, images and the work-group's memory, which a device has apart.
static void note_atomic(Emitter *e, const Op *op) {
    Type *type = access_type(op);
    const char *memory = access_pointer(op)->type->number == SPACE_LOCAL ? "Shared" : "Buffer";
    const Op *texel = value_defined_by(access_pointer(op), OP_SPIRV);
    if (texel && texel->instruction == SpvOpImageTexelPointer)
        memory = "Image";
    uint32_t bits = type_scalar_bits(type);
    if (type_is_integer(type) && bits == 64)
        require_device_feature(e, arena_format(e->local, "shader%sInt64Atomics", memory).data);
    if (!type_is_float(type))
        return;
    const char *operation = "s";
    if (op->code == OP_ATOMICRMW && op->mode != ATOMIC_XCHG)
        operation = op->mode == ATOMIC_FADD || op->mode == ATOMIC_FSUB ? "Add" : "MinMax";
    require_device_feature(
        e, arena_format(e->local, "shader%sFloat%uAtomic%s", memory, bits, operation).data);
}

void note_device_features(Emitter *e, const Op *op) {
    if (op->ordering && is_access(op))
        note_atomic(e, op);
    if (op->code != OP_SPIRV)
        return;
    bool is_in_subgroup = (op->instruction >= SpvOpGroupNonUniformElect &&
                           op->instruction <= SpvOpGroupNonUniformQuadSwap) ||
                          op->instruction == SpvOpGroupNonUniformRotateKHR;
    for (uint32_t i = 1; is_in_subgroup && i < op->operand_count; i++) {
        Type *type = op_operand(op, i)->type, *scalar = type ? type_scalar(type) : NULL;
        uint32_t bits = scalar ? type_scalar_bits(scalar) : 0;
        if (bits == 8 || bits == 16 || scalar == e->ctx->i64)
            require_device_feature(e, "shaderSubgroupExtendedTypes");
    }
    if (op->instruction == SpvOpFmaKHR)
        require_device_feature(
            e, arena_format(e->local, "shaderFmaFloat%u", type_scalar_bits(op->type)).data);
    if (op->instruction == SpvOpReadClockKHR) {
        bool is_own = attr_number(value_as_constant(op_operand(op, 0))) == SpvScopeSubgroup;
        require_device_feature(e, is_own ? "shaderSubgroupClock" : "shaderDeviceClock");
    }
}

void list_device_features(Emitter *e) {
    for (size_t i = 0; i < COUNT_OF(features); i++)
        if (map_get(&e->w.capabilities, features[i].capability).number)
            require_device_feature(e, features[i].name);
    if (e->w.extensions[SPV_KHR_maximal_reconvergence])
        require_device_feature(e, "shaderMaximalReconvergence");
    const Reflection *reflection = e->shaders->reflection;
    for (uint32_t i = 0; i < reflection->entry_points.count; i++)
        if (reflection->entry_points.items[i].subgroup_size)
            require_device_feature(e, "subgroupSizeControl");
}
