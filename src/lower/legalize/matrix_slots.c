// To LLVM a cooperative matrix is as large as a pointer, so its optimiser steps over one and copies
// one in bytes. In SPIR-V it has no size, so those are done in matrices again.
//
//   %second = getelementptr i8, ptr %both, i64 8   =>   %second = getelementptr %matrix, %both, 1
//   %bits = load i64, ptr %second                       %m = load %matrix, ptr %second
//   store i64 %bits, ptr %both                          store %matrix %m, ptr %both
#include "intrinsics/ids.gen.h"
#include "lower/lower.h"
#include "target/matrices.h"
#include "target/shader.h"

enum { MOST_STEPS = 16, MOST_COPIED = 256 };

// The matrix of which a type has one or more and nothing else, or null.
static Type *only_matrix_in(Type *type) {
    while (type->kind == TYPE_ARRAY || (type->kind == TYPE_STRUCT && type->count == 1))
        type = type_part(type, 0);
    return is_matrix(type) ? type : NULL;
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

static void step_in_matrices(Builder *b, Layout *layout, Op *gep) {
    Type *matrix = matrix_behind(op_operand(gep, 0));
    if (!matrix || gep->operand_count != 2 || type_is_vector(gep->type) ||
        type_traits(b->ctx, gep->element_type) & HAS_HANDLE)
        return;
    Value *index = build_resize(b, op_operand(gep, 1), b->ctx->i64, true);
    index = build_binary_int(b, OP_MUL, index, layout_size(layout, gep->element_type));
    index = build_binary_int(b, OP_SDIV, index, layout_size(layout, matrix));
    op_replace(b->ctx, gep, build_offset(b, op_operand(gep, 0), matrix, index));
}

static void store_matrix(Builder *b, Layout *layout, Op *store) {
    Value *bits = op_operand(store, 0), *pointer = op_operand(store, 1);
    Op *load = value_defined_by(bits, OP_LOAD);
    Type *matrix = matrix_behind(pointer);
    if (!matrix && load)
        matrix = matrix_behind(op_operand(load, 0));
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

// A memcpy, or a memset to zero.
static void transfer_matrices(Builder *b, Layout *layout, Op *call, bool copies) {
    Value *to = call_arg(call, 0), *from = call_arg(call, 1);
    const Attr *size = value_as(call_arg(call, 2), ATTR_INTEGER), *byte = value_as_constant(from);
    Type *matrix = matrix_behind(to);
    if (!matrix && copies)
        matrix = matrix_behind(from);
    if (!matrix)
        return;
    uint64_t each = layout_size(layout, matrix);
    if (!size || size->number % each || size->number / each > MOST_COPIED ||
        (!copies && !(byte && const_is_zero(byte))))
        fail_at(b->ctx, call, "a cooperative matrix has no bytes to copy or set");
    for (uint64_t i = 0; i < size->number / each; i++) {
        Value *index = build_int(b, b->ctx->i32, i), *value = build_zero(b, matrix);
        if (copies)
            value = &build_load(b, matrix, build_offset(b, from, matrix, index), 0)->value;
        build_store(b, value, build_offset(b, to, matrix, index), 0);
    }
    op_erase(b->ctx, call);
}

void retype_matrix_slots(Lowering *l, Symbol *function) {
    if (!may_have_matrices(l->ctx, l->target))
        return;
    Layout *layout = &l->module->layout;
    FOR_EACH_BLOCK (block, function_body(function)) {
        FOR_EACH_OP_SAFE (op, block) {
            Builder b = builder_before(function, op);
            uint32_t intrinsic = called_intrinsic(op);
            if (op->code == OP_GEP)
                step_in_matrices(&b, layout, op);
            else if (op->code == OP_STORE)
                store_matrix(&b, layout, op);
            else if (intrinsic == INTRINSIC_memcpy || intrinsic == INTRINSIC_memset)
                transfer_matrices(&b, layout, op, intrinsic == INTRINSIC_memcpy);
        }
    }
}
