// Replaces each call to a builtin by the IR that it stands for, as builtins.def says. No later pass
// knows how the source spelt it.
//
//   %id = call i64 @_Z13get_global_idj(i32 0)   =>   %ids = system_value GlobalInvocationId
//                                                    %id = extractelement <3 x i64> %ids, i32 0
//   call i32 @_Z10atomic_incPU3AS1Vi(ptr %p)    =>   atomicrmw add ptr %p, i32 1 monotonic
#include "lower/builtins/call.h"

// The type of a result that is returned through the first argument, or null.
static Type *result_in_memory(const Op *call) {
    if (op_has_result(call) || call_arg_count(call) == 0 ||
        !type_is_pointer(call_arg(call, 0)->type))
        return NULL;
    Attr *type = attributes_find(op_extra(call)->attributes, ATTRIBUTES_OF_PARAMS, "sret");
    if (!type)
        type = attributes_find(call_callee(call)->attributes, ATTRIBUTES_OF_PARAMS, "sret");
    return attr_is(type, ATTR_TYPE) ? type->type : NULL;
}

static bool has_one_lane(const Type *type) {
    return type_is_vector(type) && type_lanes(type) == 1;
}

static void keep_decorations(Context *ctx, const Op *call, Value *result, uint32_t first_new) {
    Op *op = result ? value_as_op(result) : NULL;
    if (op && op->index >= first_new && op_attachment(call, "!spirv.Decorations"))
        op_copy_notes(ctx, op, call);
}

// Handlers see a vector of one element as that element.
static void lower_call(Lowering *l, Symbol *function, Op *call) {
    ArenaMark mark = arena_mark(&l->ctx->scratch);
    Builder b = builder_before(function, call);
    Expansion x = {.b = &b, .l = l, .op = call, .type = call->type};
    x.fast_math = call->flags & FLAGS_FAST;
    Type *stored = result_in_memory(call);
    uint32_t first = stored != NULL, first_new = function->value_count;
    Call c = {&x, &b, l->ctx, l->target, builtin_named_by(l, call_callee(call))};
    c.result = has_one_lane(call->type) ? call->type->element : call->type;
    if (stored)
        c.result = stored;
    c.count = call_arg_count(call) - first;
    c.args = scratch_values(&x, c.count + SPARE_ARGUMENTS);
    for (uint32_t i = 0; i < c.count; i++) {
        Value *arg = call_arg(call, first + i);
        c.args[i] = has_one_lane(arg->type) ? build_extract(&b, arg, 0) : arg;
    }

    Value *result = c.builtin->handler(&c);
    expect(&c, (result ? result->type : l->ctx->void_type) == c.result);
    keep_decorations(l->ctx, call, result, first_new);
    if (stored)
        build_store(&b, result, writable_pointer(&c, call_arg(call, 0)), 0);
    else if (has_one_lane(call->type))
        result = build_composite(&b, call->type, &result);
    expansion_finish(&x, result);
    arena_rewind(&l->ctx->scratch, mark);
}

// A composite is a specialisation constant only if its parts are, so those go from first to last.
// The rest go backwards, so that no operation is moved by more than one split of its block.
void lower_builtins(Lowering *l, Symbol *function) {
    l->builtin_calls.count = 0;
    FOR_EACH_BLOCK (block, function_body(function)) {
        FOR_EACH_OP_SAFE (op, block) {
            const Symbol *callee = op->code == OP_CALL ? call_callee(op) : NULL;
            const Builtin *builtin = callee ? builtin_named_by(l, callee) : NULL;
            if (!builtin)
                continue;
            if (builtin->handler == spirv_spec_constant || builtin->handler == spirv_composite)
                lower_call(l, function, op);
            else
                vec_push(l->arena, &l->builtin_calls, op);
        }
    }
    while (l->builtin_calls.count)
        lower_call(l, function, vec_pop(&l->builtin_calls));
}
