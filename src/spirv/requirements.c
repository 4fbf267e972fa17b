// Declares the capabilities, extensions and version that instructions and enumerants need.
#include "spirv/emitter.h"

static void require_origin(Writer *w, Origin origin, const char *what) {
    if (origin.version <= w->version)
        return;
    if (origin.extension != EXTENSION_COUNT)
        require_extension(w, origin.extension, what);
    else
        require_version(w, origin.version, what);
}

static void require(Emitter *e, const char *kind, uint32_t value, const char *what) {
    Needs needs = grammar_needs(e->ctx, e->w.op, e->target, &e->w.capabilities, kind, value, what);
    require_origin(&e->w, needs.of_capability, what);
    // Shader implies Matrix, and a kernel has no use for it.
    if (needs.capability != NO_CAPABILITY && needs.capability != SpvCapabilityMatrix)
        require_capability(&e->w, (SpvCapability)needs.capability);
    require_origin(&e->w, needs.own, what);
}

void require_feature(Emitter *e, SpvCapability capability, const char *what) {
    require(e, "Capability", capability, what);
}

void require_for_enumerant(Emitter *e, const char *kind, uint32_t value) {
    require(e, kind, value, grammar_name(kind, value));
}

void require_for_opcode(Emitter *e, SpvOp opcode) {
    require_for_enumerant(e, "Op", opcode);
}

void require_for_atomic(Emitter *e, SpvOp opcode, const Type *type) {
    static const SpvCapability by_width[][3] = {
        {SpvCapabilityAtomicFloat16AddEXT, SpvCapabilityAtomicFloat32AddEXT,
         SpvCapabilityAtomicFloat64AddEXT},
        {SpvCapabilityAtomicFloat16MinMaxEXT, SpvCapabilityAtomicFloat32MinMaxEXT,
         SpvCapabilityAtomicFloat64MinMaxEXT},
    };
    uint32_t bits = type_scalar_bits(type);
    bool is_add = opcode == SpvOpAtomicFAddEXT;
    if (is_add || opcode == SpvOpAtomicFMinEXT || opcode == SpvOpAtomicFMaxEXT) {
        require_feature(e, by_width[!is_add][MIN(bits / 32, 2)], grammar_name("Op", opcode));
        // The extension for halves builds on this one.
        if (is_add && target_allows(e->target, SPV_EXT_shader_atomic_float_add))
            require_extension(&e->w, SPV_EXT_shader_atomic_float_add, "AtomicFAddEXT");
        return;
    }
    if (bits == 64)
        require_capability(&e->w, SpvCapabilityInt64Atomics);
    require_for_opcode(e, opcode);
}
