// The instructions of SPIR-V friendly IR that take vectors and aggregates apart. Their positions
// are literals, which calls give as constants.
#include "spirv/builtins/call.h"

// Makes literals of the arguments from `first` on, and returns the type that they select.
static Type *select_part(Call *c, Type *type, uint32_t first) {
    expect(c, c->count > first);
    for (uint32_t i = first; i < c->count; i++) {
        uint32_t position = expect_constant(c, c->args[i]);
        expect(c, (type_is_vector(type) || type_is_aggregate(type)) &&
                      position < type_part_count(type));
        type = type_part(type, position);
        c->args[i] = literal(position);
    }
    return type;
}

Operand spirv_extract(Call *c) {
    expect(c, c->count > 0);
    return compute(c, SpvOpCompositeExtract, select_part(c, c->args[0].type, 1), c->count, c->args);
}

Operand spirv_insert(Call *c) {
    expect(c, c->count > 1 && select_part(c, c->args[1].type, 2) == c->args[0].type);
    return compute(c, SpvOpCompositeInsert, c->args[1].type, c->count, c->args);
}

Operand spirv_shuffle(Call *c) {
    expect(c, type_is_vector(c->result) && c->count == 2 + type_lanes(c->result));
    uint32_t lanes = 0;
    for (uint32_t i = 0; i < 2; i++) {
        expect(c,
               type_is_vector(c->args[i].type) && c->args[i].type->element == c->result->element);
        lanes += type_lanes(c->args[i].type);
    }
    for (uint32_t i = 2; i < c->count; i++) {
        c->args[i] = literal(expect_constant(c, c->args[i]));
        expect(c, c->args[i].id < lanes || c->args[i].id == UINT32_MAX);
    }
    return compute(c, SpvOpVectorShuffle, c->result, c->count, c->args);
}

Operand spirv_undefined(Call *c) {
    expect(c, c->count == 0 && c->result != c->ctx->void_type);
    return of_id(c->result, emit_constant(c->e, const_undef(c->ctx, c->result)));
}
