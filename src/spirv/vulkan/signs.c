// Signed integer types. LLVM's integers have no sign and so neither have those of the output, but
// for the places where Vulkan looks: texels, their offsets, and inputs and outputs.
#include "spirv/vulkan/shaders.h"

Id emit_signed_type(Emitter *e, Type *type) {
    if (type->kind == TYPE_ARRAY)
        return intern(
            &e->w, SpvOpTypeArray, 0,
            WORDS(emit_signed_type(e, type->element), emit_u32(e, (uint32_t)type->number)));
    if (type_is_vector(type))
        return intern(&e->w, SpvOpTypeVector, 0,
                      WORDS(emit_signed_type(e, type->element), type_lanes(type)));
    emit_type(e, type); // for its capability
    return intern(&e->w, SpvOpTypeInt, 0, WORDS(type_scalar_bits(type), 1));
}

Id emit_sign_change(Emitter *e, Id value, Type *type, bool to_signed) {
    Id result = to_signed ? emit_signed_type(e, type) : emit_type(e, type);
    if (type->kind != TYPE_ARRAY)
        return emit(e, SpvOpBitcast, result, 1, &value);
    Id before = to_signed ? emit_type(e, type->element) : emit_signed_type(e, type->element);
    Id *elements = NEW_ARRAY(e->local, Id, type->number);
    for (uint32_t i = 0; i < type->number; i++) {
        Id element = emit(e, SpvOpCompositeExtract, before, WORDS(value, i));
        elements[i] = emit_sign_change(e, element, type->element, to_signed);
    }
    return emit(e, SpvOpCompositeConstruct, result, (uint32_t)type->number, elements);
}
