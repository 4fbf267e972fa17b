// Replaces the operations that have no instruction in the target, or none that its drivers get
// right.
//
//   %r = fcmp uno float %a, %b         =>   IsNan(%a) or IsNan(%b)
//   %r = frem float %a, %b             =>   fmod(%a, %b), or a zero if that is as large as %b
//   %r = xor <2 x i1> %a, %b           =>   %a ? (%b ? false : true) : %b
//   %r = select i1 %c, {..} %a, %b     =>   a select of each part, or a branch and a phi
#include "ir/traits.h"
#include "lower/expand/expansion.h"
#include "target/matrices.h"

// Only fmod is promised to be exact. Intel's gives x for fmod(x, x) if x is subnormal, so a result
// that is not below the divisor becomes a zero of its sign.
static Value *repaired_remainder(Builder *b, Value *left, Value *right) {
    Type *type = left->type;
    Value *rest = &build_extended(b, OpenCLstd_Fmod, type, LIST(Value *, left, right))->value;
    Value *size = &build_extended(b, OpenCLstd_Fabs, type, 1, &rest)->value;
    Value *bound = &build_extended(b, OpenCLstd_Fabs, type, 1, &right)->value;
    Value *is_whole = build_compare(b, FCMP_OEQ, size, bound);
    Op *zero =
        build_extended(b, OpenCLstd_Copysign, type, LIST(Value *, build_zero(b, type), rest));
    return build_select(b, is_whole, &zero->value, rest);
}

static Value *compared_with_nan(Builder *b, const Op *op) {
    Value *left = &build_spirv(b, SpvOpIsNan, op->type, 1, &op->operands[0].value)->value;
    Value *right = &build_spirv(b, SpvOpIsNan, op->type, 1, &op->operands[1].value)->value;
    Value *either = build_binary(b, OP_OR, left, right);
    if (op->mode == FCMP_UNO)
        return either;
    return &build_spirv(b, SpvOpLogicalNot, op->type, 1, &either)->value;
}

// Intel's GPU compiler crashes on OpLogicalEqual, OpLogicalNotEqual and OpLogicalNot of vectors.
static Value *bools_compared(Builder *b, const Op *op) {
    Value *left = op_operand(op, 0), *right = op_operand(op, 1);
    Value *no = build_int(b, op->type, false);
    Value *inverse = build_select(b, right, no, build_int(b, op->type, true));
    if (op->code == OP_ICMP && op->mode == ICMP_EQ)
        return build_select(b, left, right, inverse);
    return build_select(b, left, inverse, right);
}

// ---- Before SPIR-V 1.4, OpSelect takes only numbers and pointers

static Value *select_by_branch(Builder *b, const Op *op) {
    Block *after = build_split(b), *other = build_block(b);
    Op *branch = build_cond_branch(b, op_operand(op, 0), after, other);
    edge_add_arg(b->ctx, op_edge(branch, 0), op_operand(op, 1));
    builder_move_to_end(b, other);
    build_branch(b, after, 1, &op->operands[2].value);
    return build_block_arg(b, after, op->type);
}

static Value *select_by_parts(Builder *b, const Op *op, Value *if_true, Value *if_false) {
    Type *type = if_true->type;
    if (type->kind == TYPE_TARGET)
        fail_at(b->ctx, op, "a shader cannot choose between resources at run time");
    if (!type_is_aggregate(type))
        return build_select(b, op_operand(op, 0), if_true, if_false);
    if (type_part_count(type) > UINT16_MAX)
        fail_at(b->ctx, op, "%s has more parts than one SPIR-V instruction can hold",
                type_text(b->ctx, type));
    ArenaMark mark = arena_mark(&b->ctx->scratch);
    uint32_t count = (uint32_t)type_part_count(type);
    Value **parts = NEW_ARRAY(&b->ctx->scratch, Value *, count);
    for (uint32_t i = 0; i < count; i++) {
        Value *first = build_extract(b, if_true, i);
        parts[i] = select_by_parts(b, op, first, build_extract(b, if_false, i));
    }
    Value *whole = &build_spirv(b, SpvOpCompositeConstruct, type, count, parts)->value;
    arena_rewind(&b->ctx->scratch, mark);
    return whole;
}

// ---- The pass

// Null if the operation can stay.
static Value *replacement(const Target *target, Builder *b, const Op *op) {
    if (op->code == OP_FREM && target_has(target, QUIRK_SUBNORMAL_REMAINDER))
        return repaired_remainder(b, op_operand(op, 0), op_operand(op, 1));
    if (op->code == OP_FCMP && (op->mode == FCMP_ORD || op->mode == FCMP_UNO) &&
        target_has(target, LOOSE_ARITHMETIC))
        return compared_with_nan(b, op);
    if (compares_bool_vectors(op) && target_has(target, QUIRK_BOOL_VECTORS))
        return bools_compared(b, op);
    if (!is_odd_select(op))
        return NULL;
    if (target_has(target, LOGICAL_POINTERS) && !is_matrix(op->type))
        return select_by_parts(b, op, op_operand(op, 1), op_operand(op, 2));
    return select_by_branch(b, op);
}

static void fit_operation(void *lowering, Symbol *function, Op *op) {
    Builder b = builder_before(function, op);
    Value *result = replacement(((Lowering *)lowering)->target, &b, op);
    if (result == &op->value) // unreachable code may feed itself
        result = build_poison(&b, op->type);
    if (result)
        op_replace(b.ctx, op, result);
}

void fit_operations(Lowering *l, Symbol *function) {
    if (function->traits & HAS_ODD_CHOICE || function_has_op(function, OP_FREM) ||
        (function_has_op(function, OP_FCMP) && target_has(l->target, LOOSE_ARITHMETIC)))
        visit_ops_backwards(function, fit_operation, l);
}
