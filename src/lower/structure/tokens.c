// A loop extends over whole blocks that use its convergence token. Optimisers join the block before
// a `break` with the one after the loop, so such a block is first split where the token changes.
#include "intrinsics/ids.gen.h"
#include "lower/structure/structure.h"
#include "target/shader.h"

static bool is_heart(Value *value) {
    return value && value_as_op(value) &&
           called_intrinsic(value_as_op(value)) == INTRINSIC_experimental_convergence_loop;
}

// Backwards, so that each operation is moved once.
static void split_block(Symbol *function, Block *block) {
    bool has_later = false;
    const Value *later_token = NULL;
    for (Op *op = block->last; op; op = op->previous) {
        Value *token = convergence_token(op);
        if (!token && !is_convergent(op))
            continue;
        if (has_later && token != later_token && is_heart(token) && !is_heart(&op->value)) {
            Builder b = builder_before(function, op->next);
            build_branch(&b, build_split(&b), 0, NULL);
        }
        has_later = true;
        later_token = token;
    }
}

void split_at_token_changes(Symbol *function) {
    if (!function_may_call(function, INTRINSIC_experimental_convergence_loop))
        return;
    for (Block *block = function_body(function)->last; block; block = block->previous)
        split_block(function, block);
}
