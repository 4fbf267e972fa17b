// Cuts a value's bits at other places, for bitcasts, memory and the arguments of kernels.
#include "lower/legalize/splitter.h"

static uint32_t bits_of_part(const Form *form, const Type *type, uint32_t position) {
    return MIN(type_scalar_bits(type) - position % form->limbs * LIMB_BITS, LIMB_BITS);
}

static Type *integer_like(Context *ctx, const Type *part) {
    return type_integer(ctx, type_scalar_bits(part));
}

void bits_add(Splitter *s, Bits *bits, Value *integer) {
    vec_push(s->arena, &bits->pieces, (Piece){integer, type_scalar_bits(integer->type)});
}

Bits bits_from_parts(Splitter *s, Type *type, Value *const *parts) {
    const Form *form = form_of(s->z, type);
    Type *integer = integer_like(s->ctx, form->part);
    Bits bits = {0};
    for (uint32_t i = 0; i < form->count; i++) {
        // An undefined lane must not spoil the others that share an integer with it.
        Attr *constant = value_as_constant(parts[i]);
        Value *value = constant && const_is_undefined(constant)
                           ? build_zero(s->b, integer)
                           : build_cast(s->b, OP_BITCAST, parts[i], integer);
        vec_push(s->arena, &bits.pieces, (Piece){value, bits_of_part(form, type, i)});
    }
    return bits;
}

// `count` bits of a piece, moved from position `from` to position `to` of an integer.
static Value *move_field(Builder *b, Piece piece, uint32_t from, uint32_t count, uint32_t to,
                         Type *integer) {
    if (type_is_bool(piece.value->type) && !type_is_bool(integer))
        return fold_select(b, piece.value, build_int(b, integer, (uint64_t)1 << to),
                           build_zero(b, integer));
    Value *field = fold_resize(b, fold_binary_int(b, OP_LSHR, piece.value, from), integer, false);
    if (from + count < piece.bits && to + count < integer->number)
        field = fold_binary_int(b, OP_AND, field, low_bits_mask(count));
    return fold_binary_int(b, OP_SHL, field, to);
}

Value *bits_take(Splitter *s, Bits *bits, uint32_t count, Type *integer) {
    Value *result = build_zero(s->b, integer);
    for (uint32_t taken = 0; taken < count && bits->next < bits->pieces.count;) {
        Piece piece = bits->pieces.items[bits->next];
        uint32_t length = MIN(piece.bits - bits->used, count - taken);
        Value *field = move_field(s->b, piece, bits->used, length, taken, integer);
        result = fold_binary(s->b, OP_OR, result, field);
        taken += length;
        bits->used += length;
        if (bits->used == piece.bits) {
            bits->next++;
            bits->used = 0;
        }
    }
    return result;
}

Value **bits_take_parts(Splitter *s, Bits *bits, Type *type) {
    const Form *form = form_of(s->z, type);
    Type *integer = integer_like(s->ctx, form->part);
    Value **parts = new_parts(s, form->count);
    for (uint32_t i = 0; i < form->count; i++) {
        Value *value = bits_take(s, bits, bits_of_part(form, type, i), integer);
        parts[i] = build_cast(s->b, OP_BITCAST, value, form->part);
    }
    return parts;
}
