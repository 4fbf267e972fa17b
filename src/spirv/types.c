// The SPIR-V type of each IR type.
#include "spirv/core.h"

// The specification's universal limits.
enum { MOST_MEMBERS = 16383, MOST_PARAMETERS = 255 };

static const SpvStorageClass storage_classes[] = {
    [SPACE_PRIVATE] = SpvStorageClassFunction,
    [SPACE_GLOBAL] = SpvStorageClassCrossWorkgroup,
    [SPACE_CONSTANT] = SpvStorageClassUniformConstant,
    [SPACE_LOCAL] = SpvStorageClassWorkgroup,
    [SPACE_GENERIC] = SpvStorageClassGeneric,
    [SPACE_DEVICE] = SpvStorageClassCrossWorkgroup,
    [SPACE_HOST] = SpvStorageClassCrossWorkgroup,
    [SPACE_INPUT] = SpvStorageClassInput,
    [SPACE_OUTPUT] = SpvStorageClassOutput,
    [SPACE_CODE] = SpvStorageClassCodeSectionINTEL,
    [SPACE_SHADER_PRIVATE] = SpvStorageClassPrivate,
    [SPACE_STORAGE_BUFFER] = SpvStorageClassStorageBuffer,
    [SPACE_UNIFORM] = SpvStorageClassUniform,
    [SPACE_PUSH_CONSTANT] = SpvStorageClassPushConstant,
};

SpvStorageClass storage_class(Emitter *e, uint64_t address_space) {
    bool has_shaders = target_has(e->target, SHADERS);
    if (address_space >= (has_shaders ? COUNT_OF(storage_classes) : SPACE_SHADER_PRIVATE) ||
        (address_space == SPACE_OUTPUT && !has_shaders))
        fail_at(e->ctx, e->w.op,
                "address space %llu has no meaning for %s" NOTE
                "0 is private, 1 global, 2 constant, 3 local and 4 generic",
                (unsigned long long)address_space, e->target->platform->api_name);
    return storage_classes[address_space];
}

_Noreturn static void fail_type(Emitter *e, const Type *type) {
    fail_at(e->ctx, e->w.op, "SPIR-V has no type for %s", type_text(e->ctx, type));
}

static Id make_number(Emitter *e, Type *type) {
    uint32_t bits = type_scalar_bits(type);
    if (bits == 1)
        return intern(&e->w, SpvOpTypeBool, 0, 0, NULL);
    if (type->kind == TYPE_BFLOAT) {
        require_feature(e, SpvCapabilityBFloat16TypeKHR, "the type bfloat");
        e->has_bfloat = true;
        return intern(&e->w, SpvOpTypeFloat, 0, WORDS(bits, SpvFPEncodingBFloat16KHR));
    }
    if (type->traits)
        fail_type(e, type);
    if (type_is_integer(type)) {
        if (bits != 32)
            require_capability(&e->w, bits == 8    ? SpvCapabilityInt8
                                      : bits == 16 ? SpvCapabilityInt16
                                                   : SpvCapabilityInt64);
        return intern(&e->w, SpvOpTypeInt, 0, WORDS(bits, 0));
    }
    // A kernel that only points to halves needs less; define_value sees those that do more.
    e->has_half |= bits == 16;
    if (bits != 32)
        require_capability(&e->w, bits == 64 ? SpvCapabilityFloat64
                                  : !target_has(e->target, OPENCL_INSTRUCTIONS)
                                      ? SpvCapabilityFloat16
                                      : SpvCapabilityFloat16Buffer);
    return intern(&e->w, SpvOpTypeFloat, 0, WORDS(bits));
}

static Id make_vector(Emitter *e, Type *type) {
    if (type->traits & (HAS_ODD_VECTOR | HAS_SCALABLE))
        fail_type(e, type);
    if (type->number > 4)
        require_capability(&e->w, SpvCapabilityVector16);
    return intern(&e->w, SpvOpTypeVector, 0, WORDS(emit_type(e, type->element), type_lanes(type)));
}

static Id make_array(Emitter *e, Type *type) {
    if (!type->number)
        fail_type(e, type);
    Id element = emit_type(e, type->element);
    Type *counter = type->number > INT32_MAX ? e->ctx->i64 : e->ctx->i32;
    Id length = emit_constant(e, const_int(e->ctx, counter, type->number));
    return intern(&e->w, SpvOpTypeArray, 0, WORDS(element, length));
}

static Id make_struct(Emitter *e, Type *type) {
    if (type->flags & TYPE_IS_OPAQUE) {
        Id id = new_id(&e->w);
        uint32_t start = begin_instruction(&e->w, SECTION_GLOBALS, SpvOpTypeOpaque);
        put_words(&e->w, SECTION_GLOBALS, 1, &id);
        put_string(&e->w, SECTION_GLOBALS, type_name(type));
        end_instruction(&e->w, SECTION_GLOBALS, start);
        return id;
    }
    if (type->count > MOST_MEMBERS)
        fail_at(e->ctx, e->w.op, "a struct has more than %d members, SPIR-V's limit", MOST_MEMBERS);
    Id *members = NEW_ARRAY(e->w.arena, Id, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        members[i] = emit_type(e, type->members[i]);
    Id id = declare(&e->w, SpvOpTypeStruct, 0, type->count, members);
    write_name(&e->w, id, type_name(type));
    if ((type->flags & TYPE_IS_PACKED) && target_has(e->target, KERNEL_DECORATIONS))
        decorate(&e->w, id, SpvDecorationCPacked, 0, NULL);
    return id;
}

static Id make_type(Emitter *e, Type *type) {
    switch (type->kind) {
    case TYPE_VOID:
        return intern(&e->w, SpvOpTypeVoid, 0, 0, NULL);
    case TYPE_INTEGER:
    case TYPE_HALF:
    case TYPE_BFLOAT:
    case TYPE_FLOAT:
    case TYPE_DOUBLE:
        return make_number(e, type);
    case TYPE_POINTER:
        return emit_pointer_type(e, type, e->ctx->i8);
    case TYPE_VECTOR:
        return make_vector(e, type);
    case TYPE_ARRAY:
        return make_array(e, type);
    case TYPE_STRUCT:
        return make_struct(e, type);
    case TYPE_FUNCTION:
        return emit_function_type(e, type, NULL);
    case TYPE_TARGET:
        return emit_handle_type(e, type);
    default:
        fail_type(e, type);
    }
}

// By the rules of OpenCL C, whatever the data layout says. The parts have their entries already.
static uint8_t natural_alignment(Emitter *e, Type *type) {
    uint8_t alignment = 1;
    if (type->kind == TYPE_ARRAY)
        return e->types.items[type->element->index].alignment;
    if (type->kind == TYPE_STRUCT) {
        for (uint32_t i = 0; i < type->count && !(type->flags & TYPE_IS_PACKED); i++)
            alignment = MAX(alignment, e->types.items[type->members[i]->index].alignment);
        return alignment;
    }
    uint32_t bits = type_scalar_bits(type) ? type_scalar_bits(type) : e->target->pointer_bits;
    return (uint8_t)(floor_log2(next_power_of_two(bits / 8 * type_lanes(type))) + 1);
}

void declare_type(Emitter *e, Type *type) {
    Id id = make_type(e, type);
    vec_extend_to(e->w.arena, &e->types, e->ctx->type_count);
    e->types.items[type->index].id = id;
    e->types.items[type->index].alignment = natural_alignment(e, type);
}

static Id make_pointer(Emitter *e, uint64_t space, Id pointee) {
    SpvStorageClass class = storage_class(e, space);
    if (class == SpvStorageClassGeneric)
        require_capability(&e->w, SpvCapabilityGenericPointer);
    if (class == SpvStorageClassCodeSectionINTEL) {
        require_extension(&e->w, SPV_INTEL_function_pointers, "a pointer to code");
        require_capability(&e->w, SpvCapabilityFunctionPointersINTEL);
    }
    return intern(&e->w, SpvOpTypePointer, 0, WORDS(class, pointee));
}

Id declare_pointer_type(Emitter *e, const Type *pointer, Type *pointee) {
    TypeInfo *info = type_info(e, pointee);
    uint64_t space = pointer->number;
    if (space >= COMMON_ADDRESS_SPACES)
        return make_pointer(e, space, info->id);
    if (!info->pointers[space])
        info->pointers[space] = make_pointer(e, space, info->id);
    return info->pointers[space];
}

Id emit_type_with_pointee(Emitter *e, Type *type, Type *pointee) {
    return pointee && type_is_pointer(type) ? emit_pointer_type(e, type, pointee)
                                            : emit_type(e, type);
}

Id emit_function_type(Emitter *e, Type *type, const SymbolInfo *info) {
    if (type->count > MOST_PARAMETERS)
        fail_at(e->ctx, e->w.op,
                "a function has more than %d parameters, SPIR-V's limit" NOTE
                "pass them in a struct",
                MOST_PARAMETERS);
    Id ids[MOST_PARAMETERS + 1];
    ids[0] = emit_passed_type(e, type->element, info ? info->result_pointee : NULL);
    for (uint32_t i = 0; i < type->count; i++)
        ids[i + 1] = emit_passed_type(e, type->members[i], info ? info->param_pointees[i] : NULL);
    return intern(&e->w, SpvOpTypeFunction, 0, type->count + 1, ids);
}
