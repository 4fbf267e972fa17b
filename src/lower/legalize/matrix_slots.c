// To LLVM a cooperative matrix is as large as a pointer, so its optimiser steps over one and copies
// one in bytes. In SPIR-V it has no size, so those are done in matrices again.
//
//   %second = getelementptr i8, ptr %both, i64 8   =>   %second = getelementptr %matrix, %both, 1
//   %bits = load i64, ptr %second                       %m = load %matrix, ptr %second
//   store i64 %bits, ptr %both                          store %matrix %m, ptr %both
#include "intrinsics/ids.gen.h"
#include "ir/analysis/gep.h"
#include "lower/logical/references.h"
#include "target/matrices.h"
#include "target/shader.h"

enum { MOST_STEPS = 16, MOST_COPIED = 256, MOST_SEARCHED = 256 };

// The matrix of which a type has one or more and nothing else, or null.
static Type *only_matrix_in(Type *type) {
    while (type->kind == TYPE_ARRAY || (type->kind == TYPE_STRUCT && type->count == 1))
        type = type_part(type, 0);
    return is_matrix(type) ? type : NULL;
}

static bool finds_matrix(const Type *type, uint32_t *steps) {
    if (!(type->traits & HAS_HANDLE))
        return false;
    if (++*steps > MOST_SEARCHED || is_matrix(type))
        return true;
    for (uint32_t i = 0; type->kind == TYPE_STRUCT && i < type->count; i++)
        if (finds_matrix(type->members[i], steps))
            return true;
    return type->kind == TYPE_ARRAY && finds_matrix(type->element, steps);
}

static bool may_hold_matrix(const Type *type) {
    return finds_matrix(type, &(uint32_t){0});
}

static Type *matrix_behind(Value *pointer) {
    for (int steps = 0; steps < MOST_STEPS; steps++) {
        const Op *op = value_as_op(pointer);
        if (!op || (op->code != OP_ALLOCA && op->code != OP_GEP && op->code != OP_ADDRSPACECAST))
            break;
        Type *matrix = op->code == OP_ADDRSPACECAST ? NULL : only_matrix_in(op->element_type);
        if (matrix || op->code == OP_ALLOCA)
            return matrix;
        pointer = op_operand(op, 0);
    }
    return NULL;
}

// A constant place in a variable that has other things beside its matrices.
typedef struct Spot {
    Op *slot; // null if the pointer is no such place
    uint64_t offset;
} Spot;

// With logical pointers, no offset reaches the driver.
static Spot spot_of(Lowering *l, Value *pointer) {
    uint64_t offset = 0;
    for (int steps = 0; steps < MOST_STEPS && !target_has(l->target, LOGICAL_POINTERS); steps++) {
        Op *op = value_as_op(pointer);
        if (op && op->code == OP_ALLOCA) {
            Type *type = op->element_type;
            bool is_mixed = type_traits(l->ctx, type) & HAS_HANDLE && may_hold_matrix(type) &&
                            !only_matrix_in(type);
            return (Spot){is_mixed && offset <= layout_size(&l->module->layout, type) ? op : NULL,
                          offset};
        }
        if (!op || (op->code == OP_GEP ? !gep_add_offset(&l->module->layout, op, &offset)
                                       : op->code != OP_ADDRSPACECAST))
            break;
        pointer = op_operand(op, 0);
    }
    return (Spot){0};
}

static Type *matrix_at(Lowering *l, Value *pointer) {
    Spot spot = spot_of(l, pointer);
    if (!spot.slot)
        return matrix_behind(pointer);
    Type *leaf = leaf_at_offset(&l->module->layout, spot.slot->element_type, &spot.offset);
    return is_matrix(leaf) ? leaf : NULL;
}

static Value *build_matrix_step(Builder *b, Layout *layout, Value *pointer, Type *matrix,
                                Value *bytes) {
    return build_offset(b, pointer, matrix,
                        build_binary_int(b, OP_SDIV, bytes, layout_size(layout, matrix)));
}

static Value *build_member_address(Builder *b, Layout *layout, Spot spot) {
    Value *pointer = &spot.slot->value, *zero = build_zero(b, b->ctx->i32);
    Type *type = spot.slot->element_type;
    while (spot.offset && type_is_aggregate(type) && may_hold_matrix(type)) {
        uint64_t part = part_at_offset(layout, type, spot.offset);
        Value *index = build_int(b, b->ctx->i32, part);
        pointer =
            &build_op(b, OP_GEP, pointer->type, type, LIST(Value *, pointer, zero, index))->value;
        spot.offset -= layout_offset(layout, type, part);
        type = type_part(type, part);
    }
    if (spot.offset && is_matrix(type))
        return build_matrix_step(b, layout, pointer, type, build_int(b, b->ctx->i64, spot.offset));
    return build_byte_offset(b, pointer, spot.offset);
}

static void retype_step(Lowering *l, Builder *b, Op *gep) {
    Layout *layout = &l->module->layout;
    if (type_is_vector(gep->type) || type_traits(b->ctx, gep->element_type) & HAS_HANDLE)
        return;
    Spot spot = spot_of(l, &gep->value);
    Type *matrix = matrix_at(l, op_operand(gep, 0));
    if (spot.slot) {
        Value *address = build_member_address(b, layout, spot);
        op_replace(b->ctx, gep, build_cast(b, OP_ADDRSPACECAST, address, gep->type));
    } else if (matrix && gep->operand_count == 2) {
        Value *bytes = build_resize(b, op_operand(gep, 1), b->ctx->i64, true);
        bytes = build_binary_int(b, OP_MUL, bytes, layout_size(layout, gep->element_type));
        op_replace(b->ctx, gep, build_matrix_step(b, layout, op_operand(gep, 0), matrix, bytes));
    }
}

static void store_matrix(Lowering *l, Builder *b, Op *store) {
    Layout *layout = &l->module->layout;
    Value *bits = op_operand(store, 0), *pointer = op_operand(store, 1);
    Op *load = value_defined_by(bits, OP_LOAD);
    Type *matrix = matrix_at(l, pointer);
    if (!matrix && load)
        matrix = matrix_at(l, op_operand(load, 0));
    if (!matrix || bits->type->traits & HAS_HANDLE || store->ordering ||
        layout_size(layout, bits->type) != layout_size(layout, matrix))
        return;
    if (load) {
        b->before = load;
        b->block = load->block;
        use_set(&store->operands[0], &build_load(b, matrix, op_operand(load, 0), 0)->value);
        if (!load->first_use)
            op_erase(b->ctx, load);
    } else if (value_as_constant(bits) && const_is_zero(value_as_constant(bits))) {
        use_set(&store->operands[0], build_zero(b, matrix));
    }
}

// The type of which a transfer of this size takes one or more whole, or null if it has no matrix.
static Type *transferred_type(Lowering *l, Value *pointer, uint64_t size) {
    Layout *layout = &l->module->layout;
    Spot spot = spot_of(l, pointer);
    if (!spot.slot)
        return matrix_behind(pointer);
    Type *type = spot.slot->element_type;
    while (type_is_aggregate(type) && may_hold_matrix(type)) {
        uint64_t part = part_at_offset(layout, type, spot.offset);
        uint64_t inside = spot.offset - layout_offset(layout, type, part);
        if (size > layout_size(layout, type_part(type, part)) - inside)
            break;
        spot.offset = inside;
        type = type_part(type, part);
    }
    if (!may_hold_matrix(type))
        return NULL;
    return type->kind == TYPE_ARRAY ? type->element : type;
}

// A memcpy or memmove, or a memset to zero.
static void transfer_matrices(Lowering *l, Builder *b, Op *call, bool copies) {
    Value *to = call_arg(call, 0), *from = call_arg(call, 1);
    const Attr *size = value_as(call_arg(call, 2), ATTR_INTEGER), *byte = value_as_constant(from);
    uint64_t bytes = size ? size->number : 1;
    Type *type = transferred_type(l, to, bytes);
    if (!type && copies)
        type = transferred_type(l, from, bytes);
    if (!type)
        return;
    uint64_t each = MAX(layout_size(&l->module->layout, type), 1U), count = bytes / each;
    if (!size || bytes % each || count > MOST_COPIED || (!copies && !(byte && const_is_zero(byte))))
        fail_at(b->ctx, call, "a cooperative matrix has no bytes to copy or set");
    Value *values[MOST_COPIED];
    for (uint64_t i = 0; i < count; i++) { // all of them first, since the two may overlap
        Value *index = build_int(b, b->ctx->i32, i);
        values[i] = copies ? &build_load(b, type, build_offset(b, from, type, index), 0)->value
                           : build_zero(b, type);
    }
    for (uint64_t i = 0; i < count; i++)
        build_store(b, values[i], build_offset(b, to, type, build_int(b, b->ctx->i32, i)), 0);
    op_erase(b->ctx, call);
}

void retype_matrix_slots(Lowering *l, Symbol *function) {
    if (!may_have_matrices(l->ctx, l->target))
        return;
    FOR_EACH_BLOCK (block, function_body(function)) {
        FOR_EACH_OP_SAFE (op, block) {
            Builder b = builder_before(function, op);
            uint32_t id = called_intrinsic(op);
            bool copies =
                id == INTRINSIC_memcpy || id == INTRINSIC_memcpy_inline || id == INTRINSIC_memmove;
            if (op->code == OP_GEP)
                retype_step(l, &b, op);
            else if (op->code == OP_STORE)
                store_matrix(l, &b, op);
            else if (copies || id == INTRINSIC_memset || id == INTRINSIC_memset_inline)
                transfer_matrices(l, &b, op, copies);
        }
    }
}
