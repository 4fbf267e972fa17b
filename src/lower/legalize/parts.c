// Keeps the parts that stand for each value, and converts between parts and whole values.
#include "lower/legalize/splitter.h"

// Parts that are only copied make no operations, but they take time and memory too.
enum { PARTS_PER_OPERATION = 8 };

void spend_parts(Splitter *s, uint64_t count) {
    if (count / PARTS_PER_OPERATION > s->ctx->op_budget)
        fail_at(s->ctx, s->op,
                "splitting a value into %llu parts makes the code too large" NOTE
                "keep large values in memory, and loop over them",
                (unsigned long long)count);
    s->ctx->op_budget -= count / PARTS_PER_OPERATION;
}

Value **new_parts(Splitter *s, uint64_t count) {
    spend_parts(s, count);
    return NEW_ARRAY(s->arena, Value *, count);
}

const Form *checked_form(Splitter *s, Type *type) {
    if (type_scalar_bits(type) > LIMIT_COMPILED_INTEGER_BITS)
        fail_at(s->ctx, s->op, "%s is wider than the %d bits that Spry compiles",
                type_text(s->ctx, type_scalar(type)), LIMIT_COMPILED_INTEGER_BITS);
    return form_of(s->z, type);
}

Value **split_whole(Splitter *s, Type *type, Value *whole) {
    const Form *form = checked_form(s, type);
    Value **parts = new_parts(s, form->count);
    for (uint32_t i = 0; i < form->count; i++)
        parts[i] = form->count == 1 ? whole : build_extract(s->b, whole, i);
    return parts;
}

Value *join_parts(Splitter *s, Type *type, Value *const *parts) {
    const Form *form = form_of(s->z, type);
    return form->count == 1 ? parts[0] : build_composite(s->b, form->whole, parts);
}

Value **parts_of(Splitter *s, Value *value) {
    const Form *form = checked_form(s, value->type);
    Attr *constant = value_as_constant(value);
    if (constant) {
        Value **parts = new_parts(s, form->count);
        split_constant(s->z, constant, parts, s->op);
        return parts;
    }
    return form->whole == value->type ? split_whole(s, value->type, value) : s->parts[value->index];
}

Value *whole_of(Splitter *s, Value *value) {
    if (!value->type || is_legal(s->z, value->type))
        return value;
    return join_parts(s, value->type, parts_of(s, value));
}

void define_parts(Splitter *s, Value *value, Value **parts) {
    if (checked_form(s, value->type)->whole == value->type)
        value_replace_uses(value, join_parts(s, value->type, parts));
    else
        s->parts[value->index] = parts;
}

void define_whole(Splitter *s, Value *value, Value *whole) {
    if (is_legal(s->z, value->type))
        value_replace_uses(value, whole);
    else
        s->parts[value->index] = split_whole(s, value->type, whole);
}

Op *rebuild_op(Splitter *s, Type *type, uint32_t count, Value *const *operands) {
    return build_insert(s->b, op_create_like(s->ctx, s->op, type, count, operands));
}
