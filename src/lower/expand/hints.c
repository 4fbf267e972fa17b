// Hints to an optimiser, and questions whose answer is known on a GPU.
#include "lower/expand/expansion.h"

Value *expand_nothing(const Expansion *x) {
    return x->type->kind == TYPE_VOID ? NULL : build_zero(x->b, x->type);
}

Value *expand_counter(const Expansion *x) {
    if (!x->l->has_warned_of_counters)
        warn_at(x->b->ctx, x->op,
                "profile counters are left out, since nothing would collect them");
    x->l->has_warned_of_counters = true;
    return NULL;
}

Value *expand_first_argument(const Expansion *x) {
    require_valid_call(x, x->args[0]->type == x->type);
    return x->args[0];
}

// The variant is the answer.
Value *expand_known_answer(const Expansion *x) {
    return build_int(x->b, x->type, x->variant);
}

Value *expand_is_constant(const Expansion *x) {
    Attr *constant = value_as_constant(x->args[0]);
    return build_int(x->b, x->type,
                     constant && !(constant->flags & (HAS_ADDRESS | HAS_EXPRESSION)));
}

static bool takes_hints(const Expansion *x) {
    return target_allows(x->l->target, SPV_KHR_expect_assume);
}

Value *expand_assume(const Expansion *x) {
    if (takes_hints(x) && !value_as_constant(x->args[0]))
        build_spirv(x->b, SpvOpAssumeTrueKHR, x->type, 1, x->args);
    return NULL;
}

Value *expand_expect(const Expansion *x) {
    uint32_t bits = type_scalar_bits(x->type);
    if (takes_hints(x) && (bits == 1 || is_native_width(bits)))
        return &build_spirv(x->b, SpvOpExpectKHR, x->type, 2, x->args)->value;
    return x->args[0];
}

// The variant is the clock's scope. LLVM defines the result as zero where there is no clock.
Value *expand_read_clock(const Expansion *x) {
    if (!target_allows(x->l->target, SPV_KHR_shader_clock))
        return build_zero(x->b, x->type);
    Value *scope = build_int(x->b, x->b->ctx->i32, x->variant);
    return &build_spirv(x->b, SpvOpReadClockKHR, x->type, 1, &scope)->value;
}
