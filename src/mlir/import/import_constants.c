// From the attributes and operations that MLIR makes constants with, to LLVM's constants.
#include "mlir/import/importer.h"

static Attr **new_parts(Importer *im, const Op *user, Arena *arena, uint64_t count) {
    if (count > im->part_budget)
        fail_at(im->ctx, user,
                "the constants have too many elements" NOTE
                "write a large one as dense<...>, with a value for each element");
    im->part_budget -= count;
    return NEW_ARRAY(arena, Attr *, count);
}

static Attr *import_number(Context *ctx, Attr *number, Type *type) {
    if (number->type == type)
        return number;
    // True is 1 in any width.
    bool is_signed = number->code == ATTR_INTEGER && !(number->type->flags & TYPE_IS_UNSIGNED) &&
                     number->type != ctx->i1;
    if (is_signed && !number->count)
        return const_signed(ctx, type, attr_signed_value(number));
    return const_bits(ctx, type, MAX(number->count, 1), const_words(number));
}

// Takes the elements from `*next` on.
static Attr *import_dense(Importer *im, const Op *user, const Attr *dense, Type *type,
                          uint64_t *next) {
    Context *ctx = im->ctx;
    if (type->kind != TYPE_ARRAY && !type_is_vector(type))
        return import_constant(im, user, dense_element(ctx, dense, (*next)++), type);
    if (!type->number)
        return const_zero(ctx, type);
    Attr *repeated = NULL;
    if (dense_is_splat(dense)) {
        repeated = import_dense(im, user, dense, type->element, &(uint64_t){0});
        if (type_is_vector(type) || const_is_zero(repeated))
            return type_is_vector(type) ? const_splat(ctx, type, repeated) : const_zero(ctx, type);
    } else if (const_data_element_size(type) &&
               type->element == type_as_shaped(dense->type).element) {
        *next += type->number;
        return const_data(ctx, type, dense_element_bytes(dense, *next - type->number));
    }
    ArenaMark mark = arena_mark(&ctx->scratch);
    Attr **parts = new_parts(im, user, &ctx->scratch, type->number);
    for (uint64_t i = 0; i < type->number; i++)
        parts[i] = repeated ? repeated : import_dense(im, user, dense, type->element, next);
    Attr *constant = const_aggregate(ctx, type, parts);
    arena_rewind(&ctx->scratch, mark);
    return constant;
}

static Attr *import_resource(Importer *im, const Op *user, const Attr *attr) {
    Attr *dense = dense_from_resource(im->ctx, attr);
    Attr *const *resource = attr->items[0]->items;
    if (!dense)
        fail_at(im->ctx, user, "the resource '%.*s' has %s", STR_ARG(attr_str(resource[0])),
                resource[1] ? "the wrong size for its type" : "no data");
    return dense;
}

static Attr *import_list(Importer *im, const Op *user, const Attr *list, Type *type) {
    Attr **parts = NEW_ARRAY(im->arena, Attr *, list->count);
    for (uint32_t i = 0; i < list->count; i++)
        parts[i] = import_constant(im, user, list->items[i], type_part(type, i));
    return const_aggregate(im->ctx, type, parts);
}

static Attr *import_address(Importer *im, const Op *user, const Attr *reference, Type *type) {
    Attr *address = &import_symbol_ref(im, user, reference)->address;
    if (address->type == type)
        return address;
    Expression cast = {.code = OP_ADDRSPACECAST, .operand_count = 1, .operands = &address};
    return const_expression(im->ctx, type, &cast);
}

Attr *import_constant(Importer *im, const Op *user, Attr *value, Type *type) {
    switch (value->code) {
    case ATTR_LLVM_ZERO:
        return const_zero(im->ctx, type);
    case ATTR_LLVM_UNDEF:
        return const_undef(im->ctx, type);
    case ATTR_LLVM_POISON:
        return const_poison(im->ctx, type);
    default:
        break;
    }
    if (type_is_pointer(type))
        return import_address(im, user, value, type);
    if (value->code == ATTR_STRING)
        return const_data(im->ctx, type, value->bytes);
    if (value->code == ATTR_DENSE_RESOURCE)
        value = import_resource(im, user, value);
    if (value->code == ATTR_DENSE)
        return import_dense(im, user, value, type, &(uint64_t){0});
    return value->code == ATTR_ARRAY ? import_list(im, user, value, type)
                                     : import_number(im->ctx, value, type);
}

static Attr *metadata_operand(Importer *im, const Op *op) {
    Attr *metadata = import_metadata(im, op_attachment(op, SPRY_OPERAND));
    return attr_with_items(im->ctx, ATTR_METADATA, op->type, 0, 1, &metadata);
}

Attr *import_leaf_constant(Importer *im, const Op *op) {
    switch (op_def_id(op)) {
    case OP_CONSTANT:
    case OP_ADDRESS_OF:
        return import_constant(im, op, op->attr, op->type);
    case OP_UNDEF:
        return op->type->kind == TYPE_METADATA ? metadata_operand(im, op)
                                               : const_undef(im->ctx, op->type);
    case OP_POISON:
        return const_poison(im->ctx, op->type);
    case OP_ZERO:
    case DEF_NO_TOKEN:
        return const_zero(im->ctx, op->type);
    default:
        return NULL;
    }
}

// ---- Aggregates that are built a part at a time

// Null for an expression.
static Attr **spread(Importer *im, const Op *user, const Attr *whole) {
    uint64_t count = type_part_count(whole->type);
    Attr **parts = new_parts(im, user, im->arena, count);
    for (uint64_t i = 0; i < count; i++)
        if (!(parts[i] = const_part(im->ctx, whole, i)))
            return NULL;
    return parts;
}

static bool replace_part(Importer *im, const Op *user, Attr **parts, Attr *part,
                         const int32_t *positions, uint32_t count) {
    Attr **slot = &parts[(uint32_t)*positions];
    if (count > 1) {
        Attr **inner = spread(im, user, *slot);
        if (!inner || !replace_part(im, user, inner, part, positions + 1, count - 1))
            return false;
        part = const_aggregate(im->ctx, (*slot)->type, inner);
    }
    *slot = part;
    return true;
}

bool fold_insertion(Importer *im, const Op *op, Attr *whole, Attr *part, const Attr *positions) {
    Attr **parts = whole ? spread(im, op, whole)
                         : map_get(&im->open_aggregates, KEY(op_operand(op, 0))).pointer;
    if (!parts || !replace_part(im, op, parts, part, positions->ints, positions->count))
        return false;
    map_slot(im->arena, &im->open_aggregates, KEY(op))->pointer = parts;
    return true;
}

Attr *close_aggregate(Importer *im, const Value *value) {
    Attr **parts = map_get(&im->open_aggregates, KEY(value)).pointer;
    return parts ? const_aggregate(im->ctx, value->type, parts) : NULL;
}
