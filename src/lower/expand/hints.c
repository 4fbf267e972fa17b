// Hints to an optimiser, and questions whose answer is known on a GPU.
#include "lower/expand/expansion.h"
#include "target/grammar.h"

Value *expand_nothing(const Expansion *x) {
    return x->type->kind == TYPE_VOID ? NULL : build_zero(x->b, x->type);
}

// Only a profiler reads the counters, so no result of the program changes.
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

Value *build_opaque_copy(Builder *b, Value *value) {
    Value *slot = build_alloca(b, value->type, 0);
    // PoCL crashes on a variable whose only store turns out to be of poison.
    build_store(b, build_zero(b, value->type), slot, 0)->flags |= FLAG_VOLATILE;
    build_store(b, value, slot, 0)->flags |= FLAG_VOLATILE;
    Op *copy = build_load(b, value->type, slot, 0);
    copy->flags |= FLAG_VOLATILE;
    return &copy->value;
}

// Without the instruction, the operations on both sides lose their leave to be rearranged. Where
// the result goes further, to arithmetic that is not in sight, it goes through memory.
Value *expand_arithmetic_fence(const Expansion *x) {
    enum { REARRANGES = FLAG_REASSOC | FLAG_CONTRACT | FLAG_ARCP };
    Value *value = expand_first_argument(x);
    if (target_can_use(x->l->target, "Op", SpvOpArithmeticFenceEXT) &&
        is_core_number(x->b->ctx, x->type))
        return &build_spirv(x->b, SpvOpArithmeticFenceEXT, x->type, 1, &value)->value;
    if (value_as_op(value))
        value->flags &= (uint16_t)~REARRANGES;
    bool goes_further = false;
    FOR_EACH_USE (use, &x->op->value) {
        use->user->flags &= (uint16_t)~REARRANGES;
        goes_further |=
            op_info(use->user)->shape != SHAPE_FLOAT_BINARY && use->user->code != OP_DEBUG;
    }
    return goes_further ? build_opaque_copy(x->b, value) : value;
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
