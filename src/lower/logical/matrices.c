// Turns the accesses to a component of a cooperative matrix into ones to the whole, so that the
// matrix can leave its variable. Notes that the module has matrices.
//
//   %p = spirv AccessChain %slot, %i   =>   %old = load %matrix, ptr %slot
//   store float %x, ptr %p                  %new = spirv VectorInsertDynamic %old, %x, %i
//                                           store %matrix %new, ptr %slot
#include "lower/logical/matrices.h"

static bool leads_to_component(const Op *op) {
    return op->code == OP_SPIRV && op->instruction == SpvOpAccessChain && op->element_type &&
           is_matrix(op->element_type);
}

static void access_component(Symbol *function, const Op *chain, Op *access) {
    Builder b = builder_before(function, access);
    Type *matrix = chain->element_type, *component = matrix_component(matrix);
    Value *slot = op_operand(chain, 0);
    Value *index = build_resize(&b, op_operand(chain, 1), b.ctx->i32, false);
    Value *whole = &build_load(&b, matrix, slot, 0)->value, *result = NULL;
    if (access->code == OP_LOAD) {
        Op *part =
            build_spirv(&b, SpvOpVectorExtractDynamic, component, LIST(Value *, whole, index));
        result = build_cast(&b, OP_BITCAST, &part->value, access->type);
    } else {
        Value *part = build_cast(&b, OP_BITCAST, access_operand(access), component);
        Op *changed =
            build_spirv(&b, SpvOpVectorInsertDynamic, matrix, LIST(Value *, whole, part, index));
        build_store(&b, &changed->value, slot, 0);
    }
    op_replace(b.ctx, access, result);
}

static bool is_whole_component(const Op *chain, const Use *use) {
    const Op *op = use->user;
    return (op->code == OP_LOAD || op->code == OP_STORE) && !op->ordering &&
           use == &op->operands[access_pointer_position(op)] && !type_is_vector(access_type(op)) &&
           type_scalar_bits(access_type(op)) ==
               type_scalar_bits(matrix_component(chain->element_type));
}

static void remove_chain(Context *ctx, Symbol *function, Op *chain) {
    for (Use *use; (use = chain->first_use);) {
        Op *user = use->user;
        if (user->code == OP_DEBUG)
            use_set(use, &const_poison(ctx, chain->type)->value);
        else if (user->code == OP_ADDRSPACECAST)
            op_replace(ctx, user, &chain->value);
        else if (is_whole_component(chain, use))
            access_component(function, chain, user);
        else
            fail_at(ctx, user,
                    "on Vulkan, the address of a matrix's component can only be loaded from or "
                    "stored to");
    }
    op_erase(ctx, chain);
}

void lower_matrix_components(Lowering *l, Symbol *function) {
    if (!may_have_matrices(l->ctx, l->target))
        return;
    ArenaMark mark = arena_mark(&l->ctx->scratch);
    VEC(Op *) chains = {0};
    bool has_matrices = false;
    FOR_EACH_BLOCK (block, function_body(function)) {
        FOR_EACH_OP (op, block) {
            has_matrices |= is_matrix(op->type) || leads_to_component(op);
            for (uint32_t i = 0; op->code == OP_SPIRV && i < op->operand_count; i++)
                has_matrices |= op_operand(op, i)->type && is_matrix(op_operand(op, i)->type);
            if (leads_to_component(op))
                vec_push(&l->ctx->scratch, &chains, op);
        }
    }
    if (has_matrices && !l->module->shader)
        l->module->shader = NEW(l->arena, ShaderInterface);
    if (has_matrices)
        l->module->shader->has_matrices = true;
    while (chains.count)
        remove_chain(l->ctx, function, vec_pop(&chains));
    arena_rewind(&l->ctx->scratch, mark);
}

void aim_matrix_access(Builder *b, Op *op, Value *pointer, Type *unit) {
    Use *stride = &op->operands[matrix_stride_position(op)];
    uint64_t size = layout_size(&b->function->module->layout, unit);
    use_set(stride, build_binary_int(b, OP_LSHR, stride->value, floor_log2(size)));
    use_set(&op->operands[0], pointer);
    op->element_type = unit;
}
