// Lets the caller's option overrule what the IR says of fusing a product with a sum.
//
//   %p = fmul contract float %a, %b   =>   %p = fmul float %a, %b        ; CONTRACTION_OFF
//
// It comes before the expansions, whose own arithmetic must be rounded as it is written.
#include "lower/lower.h"

void override_contraction(Lowering *l, Symbol *function) {
    Contraction contraction = l->target->contraction;
    if (contraction == CONTRACTION_ON)
        return;
    FOR_EACH_BLOCK (block, function_body(function)) {
        FOR_EACH_OP (op, block) {
            if (contraction == CONTRACTION_OFF)
                op->flags &= (uint16_t)~FLAG_CONTRACT;
            else if (op_info(op)->shape == SHAPE_FLOAT_BINARY)
                op->flags |= FLAG_CONTRACT;
        }
    }
}
