// Rewrites constants: to follow replaced symbols, as legal parts, and as legal initialisers.
#include "ir/analysis/constant_bits.h"
#include "ir/analysis/gep.h"
#include "lower/legalize/splitter.h"

// ---- Replaced symbols

static Attr *resolve(Legalizer *z, Attr *constant, const Op *user, uint32_t depth) {
    if (!(constant->flags & HAS_ADDRESS))
        return constant;
    if (depth > LIMIT_NESTING)
        fail_at(z->ctx, user, "aliases form a cycle, or nest deeper than %d", LIMIT_NESTING);
    if (constant->code == ATTR_ADDRESS) {
        Attr *replacement = map_get(&z->replacements, KEY(constant)).pointer;
        return replacement ? resolve(z, replacement, user, depth + 1) : constant;
    }
    if (constant->code != ATTR_AGGREGATE && constant->code != ATTR_EXPRESSION &&
        constant->code != ATTR_WRAPPED)
        return constant;
    Attr *result = map_get(&z->resolved, KEY(constant)).pointer;
    if (result)
        return result;
    Attr **items = NEW_ARRAY(z->arena, Attr *, constant->count);
    for (uint32_t i = 0; i < constant->count; i++)
        items[i] = constant->items[i] ? resolve(z, constant->items[i], user, depth + 1) : NULL;
    result = constant->code == ATTR_AGGREGATE
                 ? const_aggregate(z->ctx, constant->type, items)
                 : attr_with_items(z->ctx, constant->code, constant->type, constant->number,
                                   constant->count, items);
    map_slot(z->arena, &z->resolved, KEY(constant))->pointer = result;
    return result;
}

Attr *resolve_constant(Legalizer *z, Attr *constant, const Op *user) {
    return z->replacements.count ? resolve(z, constant, user, 0) : constant;
}

// ---- In registers

// The generic space does not include code, so a function's address gets there as a number.
static Attr *flat_function_address(Legalizer *z, Attr *address) {
    Expression cast = {.code = OP_PTRTOINT, .operand_count = 1, .operands = &address};
    address = const_expression(z->ctx, type_integer(z->ctx, z->target->pointer_bits), &cast);
    cast.code = OP_INTTOPTR;
    return const_expression(z->ctx, z->ctx->pointers[SPACE_GENERIC], &cast);
}

static Attr *whole_constant(Legalizer *z, Attr *constant, const Op *user) {
    Type *type = constant->type;
    const Form *form = form_of(z, type);
    if (form->whole == type)
        return constant;
    // Zero is a value that undef may take, and it keeps spare bits clear.
    if (const_is_undefined(constant) || const_is_zero(constant))
        return const_zero(z->ctx, form->whole);
    if (type_is_pointer(type))
        return flat_function_address(z, constant);
    Attr *whole = map_get(&z->wholes, KEY(constant)).pointer;
    if (whole)
        return whole;
    uint64_t count = type_is_aggregate(type) ? type_part_count(type) : form->count;
    Attr **items = NEW_ARRAY(z->arena, Attr *, count);
    if (type_is_aggregate(type)) {
        for (uint64_t i = 0; i < count; i++)
            items[i] = whole_constant(z, const_part(z->ctx, constant, i), user);
    } else {
        Value **parts = NEW_ARRAY(z->arena, Value *, count);
        split_constant(z, constant, parts, user);
        for (uint64_t i = 0; i < count; i++)
            items[i] = value_as_constant(parts[i]);
    }
    whole = type_is_aggregate(type) || count > 1 ? const_aggregate(z->ctx, form->whole, items)
                                                 : items[0];
    map_slot(z->arena, &z->wholes, KEY(constant))->pointer = whole;
    return whole;
}

void split_constant(Legalizer *z, Attr *constant, Value **parts, const Op *user) {
    Type *type = constant->type;
    const Form *form = form_of(z, type);
    if (type_is_vector(type)) {
        for (uint32_t lane = 0; lane < type_lanes(type); lane++)
            split_constant(z, const_part(z->ctx, constant, lane),
                           parts + (size_t)lane * form->limbs, user);
    } else if (form->whole == type || !type_scalar_bits(type)) {
        parts[0] = &whole_constant(z, constant, user)->value;
    } else {
        for (uint32_t i = 0; i < form->limbs; i++) {
            uint64_t word = const_is_undefined(constant) ? 0 : const_words(constant)[i];
            parts[i] = &const_int(z->ctx, form->part, word)->value;
        }
    }
}

// ---- In memory

static _Noreturn void fail_expression(Legalizer *z, const Attr *constant, const Op *user) {
    fail_at(z->ctx, user,
            "an initialiser cannot hold this constant expression of type %s" NOTE
            "compute the value in a kernel",
            type_text(z->ctx, constant->type));
}

static Attr *const_cast(Context *ctx, Opcode code, Attr *operand, Type *type) {
    Expression cast = {.code = code, .operand_count = 1, .operands = &operand};
    return operand->type == type ? operand : const_expression(ctx, type, &cast);
}

static Attr *const_space_cast(Context *ctx, Attr *pointer, Type *type) {
    if (pointer->type != type)
        pointer = const_cast(ctx, OP_ADDRSPACECAST, pointer, ctx->pointers[SPACE_GENERIC]);
    return const_cast(ctx, OP_ADDRSPACECAST, pointer, type);
}

static Attr *byte_gep(Legalizer *z, const Attr *constant, const Op *user) {
    Expression gep = const_as_expression(constant);
    uint64_t offset = 0;
    if (!const_gep_add_offset(z->layout, &gep, &offset))
        fail_expression(z, constant, user);
    Type *index_type = type_integer(z->ctx, z->target->pointer_bits);
    Attr *operands[] = {storage_constant(z, gep.operands[0], user),
                        const_int(z->ctx, index_type, offset)};
    gep.operands = operands;
    gep.operand_count = COUNT_OF(operands);
    gep.slot = attr_type(z->ctx, z->ctx->i8);
    return const_expression(z->ctx, operands[0]->type, &gep);
}

static bool operands_are_legal(Legalizer *z, const Expression *expression) {
    for (uint32_t i = 0; i < expression->operand_count; i++) {
        Type *type = expression->operands[i]->type;
        if (!type_is_pointer(type) && !is_legal_in_memory(z, type))
            return false;
    }
    return true;
}

static Attr *storage_expression(Legalizer *z, const Attr *constant, const Op *user) {
    Expression expression = const_as_expression(constant);
    Type *type = storage_type(z, constant->type);
    if (!type_is_pointer(constant->type) && type != constant->type)
        fail_expression(z, constant, user);
    if (expression.code == OP_GEP &&
        (!is_legal_in_memory(z, expression.slot->type) || !operands_are_legal(z, &expression)))
        return byte_gep(z, constant, user);
    if (!operands_are_legal(z, &expression))
        fail_expression(z, constant, user);
    Attr **operands = NEW_ARRAY(z->arena, Attr *, expression.operand_count);
    for (uint32_t i = 0; i < expression.operand_count; i++)
        operands[i] = storage_constant(z, expression.operands[i], user);
    if (expression.code == OP_ADDRSPACECAST && !target_has(z->target, LOGICAL_POINTERS))
        return const_space_cast(z->ctx, operands[0], type);
    expression.operands = operands;
    return const_expression(z->ctx, type, &expression);
}

static Attr *storage_bits(Legalizer *z, Attr *constant, Type *storage, const Op *user) {
    uint64_t *words = constant_bits_create(z->arena, 8 * layout_size(z->layout, storage));
    const Attr *misfit = constant_bits_write(z->layout, words, 0, constant);
    if (misfit)
        fail_expression(z, misfit, user);
    return constant_bits_read(z->layout, words, 0, storage);
}

static Attr *storage_leaf(Legalizer *z, Attr *constant, Type *storage, const Op *user) {
    Type *type = constant->type;
    Type *unit = storage->kind == TYPE_ARRAY ? storage->element : storage;
    if (!type_is_vector(type) || form_of(z, type->element)->whole != unit ||
        layout_bits(z->layout, type->element) != layout_bits(z->layout, unit))
        return storage_bits(z, constant, storage, user);
    uint64_t count = storage == unit ? 1 : storage->number;
    Attr **units = NEW_ARRAY(z->arena, Attr *, count);
    for (uint64_t i = 0; i < count; i++)
        units[i] = i < type->number ? storage_constant(z, const_part(z->ctx, constant, i), user)
                                    : const_zero(z->ctx, unit);
    return storage == unit ? units[0] : const_aggregate(z->ctx, storage, units);
}

static Attr *storage_composite(Legalizer *z, Attr *constant, Type *storage, const Op *user) {
    Type *type = constant->type;
    const uint32_t *positions = form_of(z, type)->positions;
    Attr **items = NEW_ARRAY(z->arena, Attr *, type_part_count(storage));
    for (uint64_t i = 0; i < type_part_count(type); i++)
        if (storage == type || layout_size(z->layout, type_part(type, i)))
            items[positions ? positions[i] : i] =
                storage_constant(z, const_part(z->ctx, constant, i), user);
    for (uint64_t i = 0; i < type_part_count(storage); i++)
        if (!items[i])
            items[i] = const_zero(z->ctx, type_part(storage, i));
    return const_aggregate(z->ctx, storage, items);
}

Attr *storage_constant(Legalizer *z, Attr *constant, const Op *user) {
    Type *type = constant->type, *storage = storage_type(z, type);
    if (storage == type && !(constant->flags & HAS_EXPRESSION))
        return constant;
    if (const_is_undefined(constant))
        return const_undef(z->ctx, storage);
    if (const_is_zero(constant) || layout_size(z->layout, type) == 0)
        return const_zero(z->ctx, storage);
    Attr *result = map_get(&z->stored, KEY(constant)).pointer;
    if (result)
        return result;
    if (constant->code == ATTR_EXPRESSION)
        result = storage_expression(z, constant, user);
    else if (constant->code == ATTR_ADDRESS)
        result = flat_function_address(z, constant);
    else if (type_is_pointer(type))
        fail_expression(z, constant, user);
    else if (type_is_aggregate(type) || storage == type)
        result = storage_composite(z, constant, storage, user);
    else
        result = storage_leaf(z, constant, storage, user);
    map_slot(z->arena, &z->stored, KEY(constant))->pointer = result;
    return result;
}
