// Ends a block at each discard, unless the invocation is to go on as a helper.
//
//   call void @llvm.spv.discard()   =>   spirv Kill
//   ...                                  unreachable
#include "intrinsics/ids.gen.h"
#include "lower/lower.h"
#include "target/shader.h"

void end_blocks_at_discards(Lowering *l, Symbol *function) {
    if (l->module->shader->discard_demotes || !function_may_call(function, INTRINSIC_spv_discard))
        return;
    FOR_EACH_BLOCK (block, function_body(function)) {
        // Backwards, so that each operation is moved once.
        for (Op *op = block->last, *previous; op; op = previous) {
            previous = op->previous;
            if (called_intrinsic(op) != INTRINSIC_spv_discard)
                continue;
            Builder b = builder_before(function, op);
            build_split(&b);
            build_spirv(&b, SpvOpKill, l->ctx->void_type, 0, NULL);
            build_op(&b, OP_UNREACHABLE, l->ctx->void_type, NULL, 0, NULL);
            op_erase(l->ctx, op);
        }
    }
}
