// Flattens the regions of the MLIR form into the blocks of a function.
#include "mlir/import/handlers.h"

#include "ir/analysis/dominators.h"

Block *import_block(Importer *im, const Block *block) {
    return map_get(&im->blocks, KEY(block)).pointer;
}

Value *const *block_values(Importer *im, const Block *block) {
    Value **values = NEW_ARRAY(im->arena, Value *, block->arg_count);
    for (uint32_t i = 0; i < block->arg_count; i++)
        values[i] = &block->args[i]->value;
    return values;
}

static void add_carried_arguments(Importer *im, Block *block, const Type *type) {
    Types types = {0};
    push_carried_types(im, &types, type);
    for (uint32_t i = 0; i < types.count; i++)
        build_block_arg(&im->b, block, types.items[i]);
}

const Op *import_inline(Importer *im, const Block *block) {
    for (const Op *op = block->first, *next; op != block->last; op = next) {
        next = op->next;
        op_read_ahead(op);
        import_op(im, op);
    }
    return block->last;
}

// ---- Regions

// Where the copy of a block goes: after that of the one before it.
static Block *add_block(Importer *im, const Block *block, Block *previous) {
    Block *copy = block_create(im->ctx);
    region_insert(previous->region, previous->next, copy);
    return map_slot(im->arena, &im->blocks, KEY(block))->pointer = copy;
}

static void import_block_body(Importer *im, const Block *block, Block *exit) {
    if (block->previous)
        builder_move_to_end(&im->b, import_block(im, block));
    const Op *last = import_inline(im, block);
    bool leaves_region = exit && op_form(last) && !op_row(last)->import;
    if (leaves_region) {
        ValueList values = import_carried(im, all_operands(last));
        build_branch(&im->b, exit, values.count, values.items);
    } else if (exit && last->code == OP_RET) {
        fail_at(im->ctx, last, "'llvm.return' cannot leave '%s'",
                operation_name(op_parent(last)).data);
    } else {
        import_op(im, last);
    }
}

// Handlers look at their operands, so a block comes after those that dominate it.
void import_region(Importer *im, const Region *region, Block *exit) {
    if (region->first == region->last) {
        import_block_body(im, region->first, exit);
        return;
    }
    Dominators tree = dominators_compute(im->arena, (Region *)region);
    Block *previous = im->b.block;
    for (const Block *block = region->first->next; block; block = block->next) {
        if (!block_is_reachable(&tree, block))
            continue;
        previous = add_block(im, block, previous);
        for (uint32_t i = 0; i < block->arg_count; i++)
            add_carried_arguments(im, previous, block->args[i]->type);
        bind_carried_arguments(im, block, 0, block_values(im, previous));
    }
    FOR_EACH_BLOCK_IN_ORDER (block, &tree)
        import_block_body(im, block, exit);
}

static bool has_standard_op(const Region *region) {
    FOR_EACH_BLOCK (block, region)
        FOR_EACH_OP (op, block)
            if (op->code == OP_STANDARD)
                return true;
    return false;
}

// A function of the LLVM dialect alone keeps even the blocks that nothing reaches.
void import_function_blocks(Importer *im, const Region *region) {
    if (op_form(region->op) || (may_have_other_dialects(im) && has_standard_op(region))) {
        import_region(im, region, NULL);
        return;
    }
    // A handler of another dialect may import a region more than once.
    im->moves_operations = may_use_up_body(im);
    Block *previous = im->b.block;
    for (const Block *block = region->first->next; block; block = block->next) {
        previous = add_block(im, block, previous);
        import_llvm_arguments(im, block, previous);
    }
    FOR_EACH_BLOCK (block, region)
        import_block_body(im, block, NULL);
}

// ---- Choices

Block *build_exit(Importer *im, const Op *op) {
    Block *exit = build_block(&im->b);
    for (uint32_t i = 0; i < operation_result_count(op); i++)
        add_carried_arguments(im, exit, result_at(op, i)->type);
    return exit;
}

void enter_exit(Importer *im, const Op *op, Block *exit) {
    builder_move_to_end(&im->b, exit);
    bind_carried_results(im, op, block_values(im, exit));
}

Block *import_arm(Importer *im, const Region *region, Block *exit) {
    if (!region->first)
        return exit;
    Block *from = im->b.block, *arm = block_create(im->ctx);
    region_insert(exit->region, exit, arm);
    builder_move_to_end(&im->b, arm);
    import_region(im, region, exit);
    builder_move_to_end(&im->b, from);
    return arm;
}

// ---- Loops

static void jump_to_header(Importer *im, const ForLoop *loop, Value *counter, ValueList carried) {
    Op *jump = build_branch(&im->b, loop->header, 1, &counter);
    for (uint32_t i = 0; i < carried.count; i++)
        edge_add_arg(im->ctx, op_edge(jump, 0), carried.items[i]);
}

ForLoop begin_for(Importer *im, Value *lower, Value *upper, Value *step, Predicate less,
                  ValueList initial) {
    Builder *b = &im->b;
    ForLoop loop = {.exit = build_block(b), .step = step};
    Block *body = build_block(b);
    loop.header = build_block(b);
    loop.counter = build_block_arg(b, loop.header, lower->type);
    for (uint32_t i = 0; i < initial.count; i++)
        build_block_arg(b, loop.header, initial.items[i]->type);
    loop.carried = block_values(im, loop.header) + 1;
    jump_to_header(im, &loop, lower, initial);
    builder_move_to_end(b, loop.header);
    build_cond_branch(b, build_compare(b, less, loop.counter, upper), body, loop.exit);
    builder_move_to_end(b, body);
    return loop;
}

void end_for(Importer *im, const ForLoop *loop, ValueList next) {
    jump_to_header(im, loop, build_binary(&im->b, OP_ADD, loop->counter, loop->step), next);
    builder_move_to_end(&im->b, loop->exit);
}
