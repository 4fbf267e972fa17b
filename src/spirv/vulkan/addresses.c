// Memory at device addresses. What is accessed there is the one member of a block, since only a
// member can be Coherent.
#include "spirv/vulkan/shaders.h"

void write_memory_model(Emitter *e) {
    SpvAddressingModel model = SpvAddressingModelLogical;
    if (target_has(e->target, DEVICE_ADDRESSES)) {
        model = SpvAddressingModelPhysicalStorageBuffer64;
        if (e->w.version < SPIRV_VERSION(1, 5))
            declare_extension(&e->w, SPV_KHR_physical_storage_buffer);
        require_capability(&e->w, SpvCapabilityPhysicalStorageBufferAddresses);
    }
    SpvMemoryModel memory = SpvMemoryModelGLSL450;
    if (has_vulkan_memory_model(e->module)) {
        memory = SpvMemoryModelVulkan;
        if (e->w.version < SPIRV_VERSION(1, 5))
            declare_extension(&e->w, SPV_KHR_vulkan_memory_model);
        require_capability(&e->w, SpvCapabilityVulkanMemoryModel);
        require_capability(&e->w, SpvCapabilityVulkanMemoryModelDeviceScope);
    }
    write_instruction(&e->w, SECTION_MEMORY_MODEL, SpvOpMemoryModel, WORDS(model, memory));
}

// A matrix is loaded from an array of no length.
static Id member_type(Emitter *e, Type *type) {
    if (type->kind != TYPE_ARRAY)
        return emit_type(e, type);
    Id array = declare(&e->w, SpvOpTypeRuntimeArray, 0, WORDS(emit_type(e, type->element)));
    decorate(&e->w, array, SpvDecorationArrayStride, WORDS(type_scalar_bits(type->element) / 8));
    return array;
}

static Id block_of(Emitter *e, Type *type) {
    Id block = (Id)map_get(&e->shaders->device_blocks, KEY(type)).number;
    if (block)
        return block;
    require_narrow_storage(e, SPACE_STORAGE_BUFFER, type);
    block = declare(&e->w, SpvOpTypeStruct, 0, WORDS(member_type(e, type)));
    decorate(&e->w, block, SpvDecorationBlock, 0, NULL);
    write_instruction(&e->w, SECTION_DECORATIONS, SpvOpMemberDecorate,
                      WORDS(block, 0, SpvDecorationOffset, 0));
    map_slot(e->w.arena, &e->shaders->device_blocks, KEY(type))->number = block;
    vec_push(e->w.arena, &e->shaders->device_block_ids, block);
    return block;
}

static Id pointer_on_device(Emitter *e, Id type) {
    return intern(&e->w, SpvOpTypePointer, 0, WORDS(SpvStorageClassPhysicalStorageBuffer, type));
}

void emit_device_pointer(Emitter *e, Op *conversion) {
    Type *type = conversion->element_type;
    Id number = emit_value(e, op_operand(conversion, 0)), member = emit_u32(e, 0);
    // Without 64-bit integers, an address is two words.
    SpvOp opcode =
        type_is_vector(op_operand(conversion, 0)->type) ? SpvOpBitcast : SpvOpConvertUToPtr;
    Id block = emit(e, opcode, pointer_on_device(e, block_of(e, type)), 1, &number);
    bool is_array = type->kind == TYPE_ARRAY;
    if (is_array)
        type = type->element;
    Id id = emit(e, SpvOpAccessChain, pointer_on_device(e, emit_type(e, type)), 2U + is_array,
                 (Id[]){block, member, member});
    define_pointer(e, &conversion->value, id, type);
}

void decorate_device_blocks(Emitter *e) {
    const Words *blocks = &e->shaders->device_block_ids;
    bool is_coherent = e->shaders->orders_device_memory && !has_vulkan_memory_model(e->module);
    for (uint32_t i = 0; is_coherent && i < blocks->count; i++)
        write_instruction(&e->w, SECTION_DECORATIONS, SpvOpMemberDecorate,
                          WORDS(blocks->items[i], 0, SpvDecorationCoherent));
}
