// The getters of spry/reflection.h.
#include "spirv/reflection.h"

#include "api/spry/result.h"

const char *spry_result_reflection_json(const SpryResult *result) {
    return result && result->reflection ? result->reflection->json : NULL;
}

const SpryEntryPoint *spry_result_entry_point(const SpryResult *result, size_t index) {
    const Reflection *all = result ? result->reflection : NULL;
    return all && index < all->entry_points.count ? &all->entry_points.items[index] : NULL;
}

const char *spry_result_vulkan_feature(const SpryResult *result, size_t index) {
    const Reflection *all = result ? result->reflection : NULL;
    return all && index < all->features.count ? all->features.items[index] : NULL;
}

const char *spry_entry_point_name(const SpryEntryPoint *entry) {
    return entry ? entry->name : NULL;
}

SpryStage spry_entry_point_stage(const SpryEntryPoint *entry) {
    return entry ? entry->stage : 0;
}

uint32_t spry_entry_point_workgroup_size(const SpryEntryPoint *entry, unsigned axis) {
    return entry && axis < COUNT_OF(entry->workgroup_size) ? entry->workgroup_size[axis] : 0;
}

const SpryVariable *spry_entry_point_variable(const SpryEntryPoint *entry, SpryVariableKind kind,
                                              size_t index) {
    bool exists =
        entry && (unsigned)kind < VARIABLE_KIND_COUNT && index < entry->variables[kind].count;
    return exists ? entry->variables[kind].items[index] : NULL;
}

#define GETTER(Result, name, field, otherwise)                                                     \
    Result spry_variable_##name(const SpryVariable *variable) {                                    \
        return variable ? variable->field : (otherwise);                                           \
    }

GETTER(const char *, name, name, NULL)
GETTER(uint32_t, count, count, 0)
GETTER(uint64_t, size, size, 0)
GETTER(uint32_t, set, set, 0)
GETTER(uint32_t, binding, binding, 0)
GETTER(SpryDescriptorType, descriptor_type, descriptor_type, SPRY_DESCRIPTOR_SAMPLER)
GETTER(bool, is_writable, is_writable, false)
GETTER(bool, is_counter, is_counter, false)
GETTER(bool, is_signed, is_signed, false)
GETTER(uint32_t, image_format, format, 0)
GETTER(SpryNumberType, number_type, number_type, SPRY_NUMBER_NONE)
GETTER(uint32_t, bits, bits, 0)
GETTER(uint32_t, components, components, 0)
GETTER(int32_t, location, location, -1)
GETTER(int32_t, built_in, built_in, -1)
GETTER(int32_t, constant_id, id, -1)
GETTER(uint64_t, default_bits, default_bits, 0)

// ---- Members

static const SpryMember *member_of(const SpryMembers *members, size_t index) {
    return index < members->count ? &members->items[index] : NULL;
}

const SpryMember *spry_variable_member(const SpryVariable *variable, size_t index) {
    return variable ? member_of(&variable->members, index) : NULL;
}

const SpryMember *spry_member_member(const SpryMember *member, size_t index) {
    return member ? member_of(&member->members, index) : NULL;
}

#undef GETTER
#define GETTER(Result, field, otherwise)                                                           \
    Result spry_member_##field(const SpryMember *member) {                                         \
        return member ? member->field : (otherwise);                                               \
    }

GETTER(const char *, name, NULL)
GETTER(const char *, type_name, NULL)
GETTER(uint32_t, offset, 0)
GETTER(uint32_t, size, 0)
GETTER(uint32_t, count, 0)
GETTER(uint32_t, stride, 0)
GETTER(SpryNumberType, number_type, SPRY_NUMBER_NONE)
GETTER(uint32_t, bits, 0)
GETTER(uint32_t, components, 0)

// ---- Kernels

uint32_t spry_entry_point_subgroup_size(const SpryEntryPoint *entry) {
    return entry ? entry->subgroup_size : 0;
}

const SpryArgument *spry_entry_point_argument(const SpryEntryPoint *entry, size_t index) {
    return entry ? entry_point_argument(entry, index) : NULL;
}

#undef GETTER
#define GETTER(Result, name, field, otherwise)                                                     \
    Result spry_argument_##name(const SpryArgument *argument) {                                    \
        return argument ? argument->field : (otherwise);                                           \
    }

GETTER(SprySupplyKind, kind, kind, SPRY_SUPPLY_BUFFER)
GETTER(int32_t, ordinal, ordinal, -1)
GETTER(const char *, name, name.data, NULL)
GETTER(SpryPlace, place, place, SPRY_PLACE_DESCRIPTOR)
GETTER(uint32_t, set, set, 0)
GETTER(uint32_t, binding, binding, 0)
GETTER(SpryDescriptorType, descriptor_type, descriptor_type, SPRY_DESCRIPTOR_SAMPLER)
GETTER(uint32_t, offset, offset, 0)
GETTER(uint32_t, size, size, 0)
GETTER(uint32_t, constant_id, constant_id, 0)
GETTER(uint32_t, number, number, 0)

const void *spry_argument_data(const SpryArgument *argument, size_t *size) {
    size_t length = argument ? argument->data.length : 0;
    if (size)
        *size = length;
    return length ? argument->data.data : NULL;
}

static const KernelProgram *program_of(const SpryResult *result) {
    return result && result->reflection ? result->reflection->program : NULL;
}

bool spry_result_relocation(const SpryResult *result, size_t index, uint32_t *pointer,
                            uint32_t *target) {
    const KernelProgram *program = program_of(result);
    if (!program || index >= program->relocations.count || !pointer || !target)
        return false;
    *pointer = program->relocations.items[index].pointer;
    *target = program->relocations.items[index].target;
    return true;
}

static const PrintfString *printf_string(const SpryResult *result, size_t id) {
    const KernelProgram *program = program_of(result);
    return program && id < program->strings.count ? &program->strings.items[id] : NULL;
}

const char *spry_result_printf_string(const SpryResult *result, size_t id) {
    const PrintfString *string = printf_string(result, id);
    return string ? string->text.data : NULL;
}

uint32_t spry_result_printf_size(const SpryResult *result, size_t id, size_t index) {
    const PrintfString *string = printf_string(result, id);
    return string && index < string->count ? string->sizes[index] : 0;
}
