// Making constants in their one form, and taking them apart.
#include "ir/constant.h"

#include "support/bigint.h"

// The words past `count` are `fill`.
static Attr *from_words(Context *ctx, Type *type, uint32_t count, const uint64_t *words,
                        uint64_t fill) {
    if (type_is_vector(type))
        return const_splat(ctx, type, from_words(ctx, type->element, count, words, fill));
    AttrKind kind = type_is_float(type) ? ATTR_FLOAT : ATTR_INTEGER;
    uint32_t bits = type->kind == TYPE_INDEX ? 64 : type_scalar_bits(type);
    if (bits <= 64)
        return attr_without_items(ctx, kind, type, count ? words[0] & low_bits_mask(bits) : 0);
    ArenaMark mark = arena_mark(&ctx->scratch);
    uint32_t size = bigint_word_count(bits);
    uint64_t *all = NEW_ARRAY(&ctx->scratch, uint64_t, size);
    for (uint32_t i = 0; i < size; i++)
        all[i] = i < count ? words[i] : fill;
    all[size - 1] &= low_bits_mask((bits - 1) % 64 + 1);
    Attr *constant = attr_get(ctx, kind, type, all[0], PAYLOAD_WORDS, size, all);
    arena_rewind(&ctx->scratch, mark);
    return constant;
}

Attr *const_bits(Context *ctx, Type *type, uint32_t count, const uint64_t *words) {
    return from_words(ctx, type, count, words, 0);
}

Attr *const_int(Context *ctx, Type *type, uint64_t number) {
    if (type_is_integer(type) && type->number <= 64)
        return attr_without_items(ctx, ATTR_INTEGER, type, number & low_bits_mask(type->number));
    return from_words(ctx, type, 1, &number, 0);
}

Attr *const_signed(Context *ctx, Type *type, int64_t number) {
    return from_words(ctx, type, 1, &(uint64_t){(uint64_t)number}, number < 0 ? UINT64_MAX : 0);
}

Attr *const_float(Context *ctx, Type *type, double value) {
    return const_int(ctx, type, float_from_double(type_float_format(type_scalar(type)), value));
}

Attr *const_zero(Context *ctx, Type *type) {
    if (type_is_integer(type) || type_is_float(type))
        return const_int(ctx, type, 0);
    return attr_without_items(ctx, ATTR_ZERO, type, 0);
}

Attr *const_undef(Context *ctx, Type *type) {
    return attr_without_items(ctx, ATTR_UNDEF, type, 0);
}

Attr *const_poison(Context *ctx, Type *type) {
    return attr_without_items(ctx, ATTR_POISON, type, 0);
}

Attr *const_literal(Context *ctx, uint32_t word) {
    return attr_without_items(ctx, ATTR_LITERAL, ctx->i32, word);
}

bool const_is_zero(const Attr *constant) {
    if (constant->code != ATTR_INTEGER && constant->code != ATTR_FLOAT)
        return constant->code == ATTR_ZERO;
    for (uint32_t i = 1; i < constant->count; i++)
        if (constant->words[i])
            return false;
    return constant->number == 0;
}

// The kind of a constant made only of parts like this one, if it has a short form.
static AttrKind uniform_kind(const Attr *part) {
    if (const_is_zero(part))
        return ATTR_ZERO;
    return const_is_undefined(part) ? part->code : ATTR_AGGREGATE;
}

Attr *const_splat(Context *ctx, Type *type, Attr *element) {
    if (!type_is_vector(type))
        return element;
    if (uniform_kind(element) != ATTR_AGGREGATE)
        return attr_without_items(ctx, uniform_kind(element), type, 0);
    if (type->flags & TYPE_IS_SCALABLE)
        return attr_with_items(ctx, ATTR_SPLAT, type, 0, 1, &element);
    if (type->number > LIMIT_VECTOR_LENGTH)
        fail_at(ctx, NULL, "a vector is longer than %d elements, which is Spry's limit",
                LIMIT_VECTOR_LENGTH);
    ArenaMark mark = arena_mark(&ctx->scratch);
    Attr **parts = NEW_ARRAY(&ctx->scratch, Attr *, type->number);
    for (uint32_t i = 0; i < type->number; i++)
        parts[i] = element;
    Attr *splat = attr_with_items(ctx, ATTR_AGGREGATE, type, 0, (uint32_t)type->number, parts);
    arena_rewind(&ctx->scratch, mark);
    return splat;
}

uint32_t const_data_element_size(const Type *type) {
    if (type->kind != TYPE_ARRAY || type_is_vector(type->element))
        return 0;
    uint32_t bits = type_scalar_bits(type->element);
    return bits >= 8 && bits <= 64 && is_power_of_two(bits) ? bits / 8 : 0;
}

Attr *const_data(Context *ctx, Type *type, const void *bytes) {
    uint32_t size = (uint32_t)type->number * const_data_element_size(type);
    for (uint32_t i = 0; i < size; i++)
        if (((const char *)bytes)[i])
            return attr_get(ctx, ATTR_DATA, type, 0, PAYLOAD_BYTES, size, bytes);
    return const_zero(ctx, type);
}

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "data holds the low bytes of numbers");

static Attr *pack_numbers(Context *ctx, Type *type, Attr *const *parts) {
    ArenaMark mark = arena_mark(&ctx->scratch);
    size_t size = const_data_element_size(type);
    char *bytes = arena_alloc(&ctx->scratch, type->number, size);
    for (size_t i = 0; i < type->number; i++)
        memcpy(bytes + i * size, &parts[i]->number, size);
    Attr *data = const_data(ctx, type, bytes);
    arena_rewind(&ctx->scratch, mark);
    return data;
}

Attr *const_aggregate(Context *ctx, Type *type, Attr *const *parts) {
    uint32_t count = (uint32_t)type_part_count(type);
    AttrKind kind = count ? uniform_kind(parts[0]) : ATTR_ZERO;
    bool only_numbers = const_data_element_size(type) != 0;
    for (uint32_t i = 0; i < count; i++) {
        if (kind != ATTR_AGGREGATE && uniform_kind(parts[i]) != kind)
            kind = ATTR_AGGREGATE;
        only_numbers &= parts[i]->code == ATTR_INTEGER || parts[i]->code == ATTR_FLOAT;
    }
    if (kind != ATTR_AGGREGATE)
        return attr_without_items(ctx, kind, type, 0);
    if (only_numbers)
        return pack_numbers(ctx, type, parts);
    return attr_with_items(ctx, ATTR_AGGREGATE, type, 0, count, parts);
}

Attr *const_part(Context *ctx, const Attr *constant, uint64_t position) {
    Type *type = type_part(constant->type, position);
    switch (constant->code) {
    case ATTR_ZERO:
        return const_zero(ctx, type);
    case ATTR_UNDEF:
    case ATTR_POISON:
        return attr_without_items(ctx, constant->code, type, 0);
    case ATTR_AGGREGATE:
        return constant->items[position];
    case ATTR_SPLAT:
        return constant->items[0];
    case ATTR_DATA: {
        uint64_t bits = 0, size = const_data_element_size(constant->type);
        memcpy(&bits, constant->bytes + position * size, size);
        return const_int(ctx, type, bits);
    }
    default:
        return NULL;
    }
}

Attr *const_splat_element(Context *ctx, Attr *constant) {
    if (!type_is_vector(constant->type))
        return constant;
    for (uint32_t i = 1; constant->code == ATTR_AGGREGATE && i < constant->count; i++)
        if (constant->items[i] != constant->items[0])
            return NULL;
    return const_part(ctx, constant, 0);
}

// `number` holds the opcode, mode, flags, and whether a slot follows the operands.
Attr *const_expression(Context *ctx, Type *type, const Expression *expression) {
    ArenaMark mark = arena_mark(&ctx->scratch);
    uint32_t count = expression->operand_count;
    Attr **items = NEW_ARRAY(&ctx->scratch, Attr *, count + 1);
    copy_bytes(items, expression->operands, count * sizeof(Attr *));
    items[count] = expression->slot;
    bool has_slot = expression->slot != NULL;
    uint64_t number = expression->code | (uint64_t)expression->mode << 8 |
                      (uint64_t)expression->flags << 16 | (uint64_t)has_slot << 32;
    Attr *constant = attr_with_items(ctx, ATTR_EXPRESSION, type, number, count + has_slot, items);
    arena_rewind(&ctx->scratch, mark);
    return constant;
}

Expression const_as_expression(const Attr *constant) {
    bool has_slot = constant->number >> 32;
    return (Expression){.code = (uint8_t)constant->number,
                        .mode = (uint8_t)(constant->number >> 8),
                        .flags = (uint16_t)(constant->number >> 16),
                        .operand_count = constant->count - has_slot,
                        .operands = constant->items,
                        .slot = has_slot ? constant->items[constant->count - 1] : NULL};
}
