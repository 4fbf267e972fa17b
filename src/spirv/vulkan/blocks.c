// The declared members of a buffer or of the push constants: their types, and their reflection.
#include "spirv/vulkan/shaders.h"

static Id emit_part(Emitter *e, const BlockPart *part, uint64_t space) {
    if (part->type) {
        require_narrow_storage(e, space, part->type);
        return emit_type(e, part->type);
    }
    if (part->stride) {
        Id array = declare_array(e, emit_part(e, part->parts, space), part->count);
        decorate(&e->w, array, SpvDecorationArrayStride, 1, &part->stride);
        return array;
    }
    Id *members = NEW_ARRAY(e->local, Id, part->count);
    for (uint32_t i = 0; i < part->count; i++)
        members[i] = emit_part(e, &part->parts[i], space);
    Id id = declare(&e->w, SpvOpTypeStruct, 0, part->count, members);
    write_name(&e->w, id, part->type_name);
    for (uint32_t i = 0; i < part->count; i++) {
        write_member_name(&e->w, id, i, part->parts[i].name);
        decorate_offset(e, id, i, part->parts[i].offset);
    }
    return id;
}

Id emit_declared_block(Emitter *e, const ShaderVariable *source) {
    return emit_part(e, source->block, source->global->address.type->number);
}

// One member stands for an array and its elements.
static SpryMember reflect_member(Emitter *e, const BlockPart *part) {
    bool is_array = part_is_array(part);
    const BlockPart *element = is_array ? part->parts : part;
    SpryMember member = {.name = arena_copy_str(e->w.output, part->name).data,
                         .type_name = arena_copy_str(e->w.output, element->type_name).data,
                         .offset = part->offset,
                         .size = part->size,
                         .count = is_array ? part->count : 1,
                         .stride = is_array ? part->stride : 0};
    if (element->type) {
        member.number_type = number_type_of(element->type);
        member.bits = type_scalar_bits(element->type);
        member.components = type_lanes(element->type);
    } else if (element->stride) {
        member.is_array_of_arrays = true;
        member.members = reflect_members(e, &(BlockPart){.count = 1, .parts = element});
    } else {
        member.members = reflect_members(e, element);
    }
    return member;
}

SpryMembers reflect_members(Emitter *e, const BlockPart *whole) {
    uint32_t count = whole->count;
    SpryMember *members = NEW_ARRAY(e->w.output, SpryMember, count);
    for (uint32_t i = 0; i < count; i++)
        members[i] = reflect_member(e, &whole->parts[i]);
    return (SpryMembers){members, count};
}
