// Under SPV_KHR_abort, ends the whole launch and gives the host a message. lower_traps takes the
// calls that are left. A plain trap aborts only if the options name the extension: those that allow
// all are seldom meant for a device that has it.
//
//   call void @llvm.spv.abort(i32 %message)   =>   spirv AbortKHR i32 %message
//   ...                                            unreachable
#include "lower/builtins/mangling.h"
#include "lower/expand/expansion.h"
#include "target/grammar.h"
#include "target/shader.h"

// lower_builtins turns a call to the second into one to the first.
bool is_abort(const Symbol *symbol) {
    return symbol->intrinsic == INTRINSIC_spv_abort ||
           (symbol_is_function(symbol) && function_may_be_builtin(symbol) &&
            str_is(unmangled_name(symbol_name(symbol)), "__spirv_AbortKHR"));
}

// A trap's is as llvm-spirv has it.
static Value *message_of(Lowering *l, Builder *b, const Op *call) {
    if (!call_arg_count(call))
        return build_signed(b, b->ctx->i32, -1);
    Value *message = call_arg(call, 0);
    if (called_intrinsic(call) == INTRINSIC_ubsantrap || type_is_bool(message->type))
        return build_resize(b, message, b->ctx->i32, false);
    require_core_types(l, call, "an abort's message");
    bool is_number = type_scalar_bits(message->type) > 1 && type_lanes(message->type) <= 4;
    if (target_has(l->target, EXPLICIT_LAYOUT) && !is_number)
        fail_at(l->ctx, call, "on this target, an abort's message must be 1 to 4 numbers");
    return message;
}

static void lower_abort(void *lowering, Symbol *function, Op *op) {
    Lowering *l = lowering;
    const Symbol *callee = op->code == OP_CALL ? call_callee(op) : NULL;
    if (!callee || !is_trap(callee) || !(is_abort(callee) || l->target->named[SPV_KHR_abort]))
        return;
    Builder b = builder_before(function, op);
    Value *message = message_of(l, &b, op);
    build_split(&b);
    build_spirv(&b, SpvOpAbortKHR, l->ctx->void_type, 1, &message);
    build_op(&b, OP_UNREACHABLE, l->ctx->void_type, NULL, 0, NULL);
    op_erase(l->ctx, op);
}

void lower_aborts(Lowering *l, Symbol *function) {
    if (target_allows(l->target, SPV_KHR_abort) && target_can_use(l->target, "Op", SpvOpAbortKHR))
        visit_ops_backwards(function, lower_abort, l);
}
