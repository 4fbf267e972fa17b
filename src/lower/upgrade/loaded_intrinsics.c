// Turns a call to an intrinsic of the user's .td file into one of the function or builtin that its
// LowersTo names.
//
//   call i32 @llvm.my.ones.i32(i32 %x)   =>   call i32 @__spirv_BitCount(i32 %x)
#include "intrinsics/ids.gen.h"
#include "intrinsics/intrinsics.h"
#include "lower/lower.h"

void redirect_loaded_intrinsics(Lowering *l, Symbol *function) {
    if (!l->ctx->loaded_intrinsics)
        return;
    FOR_EACH_BLOCK (block, function_body(function)) {
        FOR_EACH_OP (op, block) {
            const Symbol *declared = op->code == OP_CALL ? call_callee(op) : NULL;
            if (!declared || declared->intrinsic < INTRINSIC_COUNT)
                continue;
            Symbol *callee = intrinsic_lowered_callee(l->module, declared);
            if (!callee) // expand_intrinsics refuses it
                continue;
            use_set(&op->operands[0], symbol_value(callee));
            op_extra(op)->convention = callee->convention;
            function_note_op(l->ctx, function, op);
        }
    }
}
