// Removes the calls that would keep a shader's variables in memory for no reason.
//
//   call void @llvm.lifetime.start(ptr %v)   =>   store i32 1, ptr %v
//   store i32 1, ptr %v
#include "lower/logical/references.h"

// These mention pointers without needing them, which would keep variables in memory.
static bool is_marker(const Op *op) {
    switch (called_intrinsic(op)) {
    case INTRINSIC_lifetime_start:
    case INTRINSIC_lifetime_end:
    case INTRINSIC_invariant_start:
    case INTRINSIC_invariant_end:
    case INTRINSIC_assume:
    case INTRINSIC_experimental_noalias_scope_decl:
        return true;
    default:
        return op->code == OP_DEBUG;
    }
}

// to_global and its like become a question about the pointer, and a choice of it or null.
static void expand_checked_cast(Symbol *function, Op *cast) {
    Builder b = builder_before(function, cast);
    Value *pointer = op_operand(cast, 0);
    uint32_t wanted = 0;
    if (cast->type->number == SPACE_GLOBAL)
        wanted = SpvMemorySemanticsCrossWorkgroupMemoryMask;
    else if (cast->type->number == SPACE_LOCAL)
        wanted = SpvMemorySemanticsWorkgroupMemoryMask;
    Op *memory = build_spirv(&b, SpvOpGenericPtrMemSemantics, b.ctx->i32, 1, &pointer);
    Value *is_it = build_compare(&b, ICMP_EQ, &memory->value, build_int(&b, memory->type, wanted));
    Value *named = build_cast(&b, OP_ADDRSPACECAST, pointer, cast->type);
    op_replace(b.ctx, cast, build_select(&b, is_it, named, build_zero(&b, cast->type)));
}

void simplify_shader_calls(Lowering *l, Symbol *function) {
    Context *ctx = l->ctx;
    remove_unreachable_blocks(function);
    if (!(function->traits & HAS_INTRINSIC) && !function_has_op(function, OP_DEBUG) &&
        !function_has_op(function, OP_SPIRV))
        return;
    FOR_EACH_BLOCK (block, function_body(function)) {
        FOR_EACH_OP_SAFE (op, block) {
            if (is_marker(op))
                op_replace(ctx, op, op_has_result(op) ? &const_poison(ctx, op->type)->value : NULL);
            else if (called_intrinsic(op) == INTRINSIC_threadlocal_address)
                op_replace(ctx, op, call_arg(op, 0));
            else if (called_intrinsic(op))
                simplify_shader_intrinsic(function, op);
            else if (op->code == OP_SPIRV && op->instruction == SpvOpGenericCastToPtrExplicit)
                expand_checked_cast(function, op);
        }
    }
}
