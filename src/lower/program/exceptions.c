// Nothing throws on a GPU, so an invoke is a call, and no landing pad is reached.
//
//   invoke void @f() to label %next unwind label %pad   =>   call void @f()
//                                                            br label %next
#include "lower/program/program.h"

static void replace_invoke(Context *ctx, Symbol *function, Op *invoke) {
    Builder b = builder_before(function, invoke);
    Op *call = op_create_like(ctx, invoke, invoke->type, invoke->operand_count, NULL);
    call->code = OP_CALL;
    for (uint32_t i = 0; i < invoke->operand_count; i++)
        use_set(&call->operands[i], op_operand(invoke, i));
    op_extra(call)->attributes = op_extra(invoke)->attributes;
    op_extra(call)->bundles = op_extra(invoke)->bundles;
    op_extra(call)->convention = op_extra(invoke)->convention;
    build_insert(&b, call);
    value_replace_uses(&invoke->value, &call->value);
    const Edge *normal = op_edge(invoke, 0);
    Op *branch = build_branch(&b, normal->target, 0, NULL);
    for (uint32_t i = 0; i < normal->arg_count; i++)
        edge_add_arg(ctx, op_edge(branch, 0), normal->args[i].value);
    op_erase(ctx, invoke);
}

void remove_exceptions(Lowering *l, Symbol *function) {
    if (!function_has_op(function, OP_INVOKE))
        return;
    FOR_EACH_BLOCK (block, function_body(function))
        if (block->last->code == OP_INVOKE)
            replace_invoke(l->ctx, function, block->last);
    remove_unreachable_blocks(function);
    function_refresh(function);
}

// A throw becomes a trap, which is wrong if the program would have caught it.
void refuse_caught_throws(Lowering *l) {
    const Symbol *thrower = module_find(l->module, STR("__cxa_throw"));
    if (thrower && l->is_whole_program && module_find(l->module, STR("__cxa_end_catch")))
        fail_at(l->ctx, thrower->op,
                "the program throws and catches exceptions, which a GPU cannot do" NOTE
                "return an error code, and compile with -fno-exceptions");
}
