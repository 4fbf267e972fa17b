// A few units are all loaded before any is stored, so the two sides may overlap. A loop runs
// backwards if it has to.
#include "lower/expand/units.h"

#include "lower/expand/expansion.h"

enum { UNROLLED_UNITS = 16 }; // more than this are moved by a loop

// Loads unit `index`, or stores it if there is a `value`.
static Value *access_unit(Builder *b, const Units *units, Value *start, Value *index,
                          Value *value) {
    Value *address = build_offset(b, start, units->type, index);
    Op *access = value ? build_store(b, value, address, units->alignment)
                       : build_load(b, units->type, address, units->alignment);
    access->flags |= units->flags;
    access->ordering = units->ordering;
    function_note_op(b->ctx, b->function, access);
    return &access->value;
}

static bool is_unrolled(const Units *units) {
    Attr *count = value_as(units->count, ATTR_INTEGER);
    return count && count->number <= UNROLLED_UNITS;
}

void fill_units(Builder *b, const Units *units, Value *start, Value *value) {
    if (is_unrolled(units)) {
        for (uint64_t i = 0; i < value_as_constant(units->count)->number; i++)
            access_unit(b, units, start, build_int(b, units->count->type, i), value);
        return;
    }
    BuiltLoop loop = counted_loop_begin(b, units->count, 0, NULL);
    access_unit(b, units, start, loop.index, value);
    loop_end(b, &loop, NULL);
}

static Value *is_after(Builder *b, Value *first, Value *second) {
    if (first->type != second->type) {
        Type *generic = type_pointer(b->ctx, SPACE_GENERIC);
        first = build_cast(b, OP_ADDRSPACECAST, first, generic);
        second = build_cast(b, OP_ADDRSPACECAST, second, generic);
    }
    return build_compare(b, ICMP_UGT, first, second);
}

void copy_units(Builder *b, const Units *units, Value *to, Value *from, bool may_overlap) {
    if (is_unrolled(units)) {
        Value *values[UNROLLED_UNITS];
        uint64_t count = value_as_constant(units->count)->number;
        for (uint64_t i = 0; i < count; i++)
            values[i] = access_unit(b, units, from, build_int(b, units->count->type, i), NULL);
        for (uint64_t i = 0; i < count; i++)
            access_unit(b, units, to, build_int(b, units->count->type, i), values[i]);
        return;
    }
    Value *backwards = may_overlap ? is_after(b, to, from) : NULL;
    Value *last = may_overlap ? build_binary_int(b, OP_SUB, units->count, 1) : NULL;
    BuiltLoop loop = counted_loop_begin(b, units->count, 0, NULL);
    Value *index = loop.index;
    if (may_overlap)
        index = build_select(b, backwards, build_binary(b, OP_SUB, last, index), index);
    access_unit(b, units, to, index, access_unit(b, units, from, index, NULL));
    loop_end(b, &loop, NULL);
}

Value *build_repeated_byte(Builder *b, Value *byte, Type *type) {
    const Attr *known = value_as(byte, ATTR_INTEGER);
    if (known && !known->number)
        return build_zero(b, type);
    if (known && type_scalar_bits(type) <= 64)
        return build_int(b, type, known->number * (UINT64_MAX / 0xFF));
    Value *value = build_resize(b, byte, type_scalar(type), false);
    for (uint64_t bits = 8; bits < type_scalar_bits(type); bits *= 2)
        value = build_binary(b, OP_OR, value, build_shift(b, OP_SHL, value, bits));
    return build_splat(b, type, value);
}
