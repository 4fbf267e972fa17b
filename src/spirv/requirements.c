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
    bool is_implied = needs.capability == SpvCapabilityMatrix && target_has(e->target, SHADERS);
    if (needs.capability != NO_CAPABILITY && !is_implied)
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

static bool is_arithmetic(const Op *op) {
    if (op->code == OP_SPIRV)
        return op->instruction == SpvOpFMod ||
               (op->instruction >= SpvOpIsNan && op->instruction <= SpvOpSignBitSet);
    return op_info(op)->shape == SHAPE_FLOAT_BINARY || op->code == OP_FNEG || op->code == OP_FCMP ||
           op->code == OP_EXTENDED || op->code == OP_EXTENDED_ACCESS;
}

void require_for_bfloat(Emitter *e, const Op *op) {
    const Type *first = op->operand_count ? op_operand(op, 0)->type : NULL;
    if (!((op->type->traits | (first ? first->traits : 0)) & HAS_BFLOAT))
        return;
    if (op->code == OP_SPIRV && op->instruction == SpvOpDot)
        require_feature(e, SpvCapabilityBFloat16DotProductKHR, "a dot product of bfloat");
    else if (is_arithmetic(op))
        require_feature(e, SpvCapabilityBFloat16ArithmeticINTEL, "arithmetic on bfloat");
}

void require_for_atomic(Emitter *e, SpvOp opcode, const Type *type) {
    static const SpvCapability by_type[][4] = {
        {SpvCapabilityAtomicFloat16AddEXT, SpvCapabilityAtomicFloat32AddEXT,
         SpvCapabilityAtomicFloat64AddEXT, SpvCapabilityAtomicBFloat16AddINTEL},
        {SpvCapabilityAtomicFloat16MinMaxEXT, SpvCapabilityAtomicFloat32MinMaxEXT,
         SpvCapabilityAtomicFloat64MinMaxEXT, SpvCapabilityAtomicBFloat16MinMaxINTEL},
    };
    uint32_t bits = type_scalar_bits(type);
    bool is_add = opcode == SpvOpAtomicFAddEXT;
    if (is_add || opcode == SpvOpAtomicFMinEXT || opcode == SpvOpAtomicFMaxEXT) {
        const char *name = grammar_name("Op", opcode);
        require_feature(e, by_type[!is_add][type->kind == TYPE_BFLOAT ? 3 : MIN(bits / 32, 2)],
                        name);
        // The extensions for 16 bits build on these.
        Extension base =
            is_add ? SPV_EXT_shader_atomic_float_add : SPV_EXT_shader_atomic_float_min_max;
        if (target_allows(e->target, base))
            require_extension(&e->w, base, name);
        return;
    }
    if (bits == 16 && opcode != SpvOpAtomicExchange)
        require_feature(e, SpvCapabilityInt16AtomicsINTEL, "an atomic on i16");
    if (bits == 64)
        require_capability(&e->w, SpvCapabilityInt64Atomics);
    require_for_opcode(e, opcode);
}
