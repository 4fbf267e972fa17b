// What a fragment shader needs because of helper invocations, which run only to give derivatives.
//
// An atomic does nothing in a helper and gives an undefined value, so a loop around a cmpxchg need
// never end there. Each one is made to succeed:
//
//   %r = cmpxchg ptr %p, i32 %old, i32 %new   =>   is helper ? { %old, true } : %r
#include "lower/expand/expansion.h"
#include "lower/summaries.h"
#include "target/shader.h"

static void succeed_in_helper(Context *ctx, Symbol *function, Op *swap) {
    Builder b = builder_before(function, swap);
    Value *expected = op_operand(swap, 1);
    Value *is_helper = &build_spirv(&b, SpvOpIsHelperInvocationEXT, ctx->i1, 0, NULL)->value;
    Op *copy = op_create_like(ctx, swap, swap->type,
                              LIST(Value *, op_operand(swap, 0), expected, op_operand(swap, 2)));
    Value *outcome = &build_insert(&b, copy)->value;
    Value *found = build_select(&b, is_helper, expected, build_extract(&b, outcome, 0));
    Value *swapped = build_binary(&b, OP_OR, is_helper, build_extract(&b, outcome, 1));
    op_replace(ctx, swap, build_composite(&b, swap->type, (Value *[]){found, swapped}));
}

void end_swap_loops_in_helpers(Lowering *l, Symbol *function) {
    if (!function_has_op(function, OP_CMPXCHG) || !is_entry_point_of(function, STAGE_FRAGMENT))
        return;
    FOR_EACH_BLOCK (block, function_body(function))
        FOR_EACH_OP_SAFE (op, block)
            if (op->code == OP_CMPXCHG)
                succeed_in_helper(l->ctx, function, op);
}

// ---- Discarding

enum { DISCARDS = 1, READS_QUAD = 2 };

static bool instruction_reads_quad(SpvOp opcode) {
    return (opcode >= SpvOpDPdx && opcode <= SpvOpFwidthCoarse) ||
           opcode == SpvOpGroupNonUniformQuadBroadcast || opcode == SpvOpGroupNonUniformQuadSwap;
}

static uint32_t quad_facts(const Op *op) {
    if (op->code == OP_SPIRV && instruction_reads_quad(op->instruction))
        return READS_QUAD;
    switch (called_intrinsic(op)) {
    case INTRINSIC_spv_discard:
        return DISCARDS;
    case INTRINSIC_spv_resource_sample:
    case INTRINSIC_spv_resource_sample_clamp:
    case INTRINSIC_spv_resource_samplebias:
    case INTRINSIC_spv_resource_samplebias_clamp:
    case INTRINSIC_spv_resource_samplecmp:
    case INTRINSIC_spv_resource_samplecmp_clamp:
    case INTRINSIC_spv_resource_calculate_lod:
    case INTRINSIC_spv_resource_calculate_lod_unclamped:
        return READS_QUAD;
    default:
        return 0;
    }
}

static uint32_t facts_with_callee(const uint32_t *summaries, const Op *op) {
    const Symbol *callee = op->code == OP_CALL ? call_callee(op) : NULL;
    return quad_facts(op) | (callee ? summaries[callee->index] : 0);
}

static bool reads_quad_after_discard(Arena *arena, const uint32_t *summaries, Symbol *function) {
    bool *is_reached = NEW_ARRAY(arena, bool, region_number_blocks(function_body(function)));
    VEC(Op *) starts = {0};
    FOR_EACH_BLOCK (block, function_body(function)) {
        Op *op = block->first;
        while (op && !(facts_with_callee(summaries, op) & DISCARDS))
            op = op->next;
        if (op)
            vec_push(arena, &starts, op->next);
    }
    while (starts.count) {
        const Op *op = vec_pop(&starts);
        for (; op->next; op = op->next)
            if (facts_with_callee(summaries, op) & READS_QUAD)
                return true;
        for (uint32_t i = 0; i < op_edge_count(op); i++) {
            Block *target = op_edge(op, i)->target;
            if (!is_reached[target->index])
                vec_push(arena, &starts, target->first);
            is_reached[target->index] = true;
        }
    }
    return false;
}

// To end the invocation needs no extension, but leaves its quad without derivatives.
void choose_how_to_discard(Lowering *l) {
    bool may_discard = false, demotes = false;
    FOR_EACH_SYMBOL (symbol, l->module)
        may_discard |= symbol->intrinsic == INTRINSIC_spv_discard;
    if (!may_discard)
        return;
    Arena *arena = arena_open(l->ctx->host);
    const uint32_t *summaries = summarize_functions(l->module, arena, quad_facts);
    FOR_EACH_SYMBOL (function, l->module)
        if (!demotes && summaries[function->index] & DISCARDS)
            demotes = target_has_demotion(l->target) ||
                      reads_quad_after_discard(arena, summaries, function);
    l->module->shader->discard_demotes = demotes;
    arena_close(arena);
}
