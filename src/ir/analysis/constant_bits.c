// A number may lie across two words, so there is always one more than is needed.
#include "ir/analysis/constant_bits.h"

#include "ir/context.h"
#include "ir/opcode.h"
#include "support/bigint.h"

uint64_t *constant_bits_create(Arena *arena, uint64_t bits) {
    return NEW_ARRAY(arena, uint64_t, bits / 64 + 2);
}

// Lanes are packed, even those that are no whole bytes.
static uint64_t part_position(Layout *layout, Type *type, uint64_t part) {
    if (type_is_vector(type))
        return part * layout_bits(layout, type->element);
    return 8 * layout_offset(layout, type, part);
}

// A pointer that is cast from null or from an integer that fits it has the same bits.
static Attr *without_pointer_casts(Layout *layout, Attr *constant) {
    while (constant->code == ATTR_EXPRESSION && type_is_pointer(constant->type) &&
           !(constant->flags & HAS_ADDRESS)) {
        Expression cast = const_as_expression(constant);
        Attr *source = cast.operands[0];
        if ((cast.code != OP_ADDRSPACECAST && cast.code != OP_INTTOPTR) ||
            layout_bits(layout, source->type) > layout_bits(layout, constant->type))
            break;
        constant = source;
    }
    return constant;
}

Attr *constant_bits_write(Layout *layout, uint64_t *words, uint64_t at, Attr *constant) {
    constant = without_pointer_casts(layout, constant);
    Type *type = constant->type;
    if (const_is_zero(constant) || const_is_undefined(constant))
        return NULL;
    if (constant->code == ATTR_INTEGER || constant->code == ATTR_FLOAT) {
        for (uint32_t i = 0; i < bigint_word_count(type_scalar_bits(type)); i++) {
            uint64_t word = const_words(constant)[i];
            words[at / 64 + i] |= word << at % 64;
            words[at / 64 + i + 1] |= word >> 1 >> (63 - at % 64);
        }
        return NULL;
    }
    if (constant->code != ATTR_AGGREGATE && constant->code != ATTR_DATA)
        return constant;
    Attr *misfit = NULL;
    for (uint64_t i = 0; !misfit && i < type_part_count(type); i++)
        misfit = constant_bits_write(layout, words, at + part_position(layout, type, i),
                                     const_part(layout->ctx, constant, i));
    return misfit;
}

Attr *constant_bits_read(Layout *layout, const uint64_t *words, uint64_t at, Type *type) {
    Context *ctx = layout->ctx;
    if (!type_is_vector(type) && type->kind != TYPE_ARRAY) {
        uint64_t word = bigint_extract(words + at / 64, 2, at % 64);
        return const_bits(ctx, type, 1, &(uint64_t){word & low_bits_mask(type_scalar_bits(type))});
    }
    ArenaMark mark = arena_mark(&ctx->scratch);
    Attr **parts = NEW_ARRAY(&ctx->scratch, Attr *, type->number);
    for (uint64_t i = 0; i < type->number; i++)
        parts[i] =
            constant_bits_read(layout, words, at + part_position(layout, type, i), type->element);
    Attr *whole = const_aggregate(ctx, type, parts);
    arena_rewind(&ctx->scratch, mark);
    return whole;
}
