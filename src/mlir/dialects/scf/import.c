// Flattens the scf dialect into blocks. Parallel loops run in order, in the one work-item.
//
//   scf.for %i = %a to %b step %c { ... }
//     =>  ^header(%i): br (%i < %b), ^body, ^exit    ^body: ... br ^header(%i + %c)
#include "mlir/dialects/scf/scf.h"

void import_loop(Importer *im, const Op *op, Value *lower, Value *upper, Value *step,
                 Predicate less) {
    const Block *body = body_of(op, 0);
    ForLoop loop =
        begin_for(im, lower, upper, step, less, import_carried(im, operands_of(op, "inits")));
    bind_import(im, &body->args[0]->value, loop.counter);
    bind_carried_arguments(im, body, 1, loop.carried);
    end_for(im, &loop, import_carried(im, all_operands(import_inline(im, body))));
    bind_carried_results(im, op, loop.carried);
}

Value *import_for(Importer *im, const Op *op) {
    Value **bounds = import_operands(im, (Operands){op->operands, 3});
    Predicate less = attribute_of(op, "unsignedCmp") ? ICMP_ULT : ICMP_SLT;
    import_loop(im, op, bounds[0], bounds[1], bounds[2], less);
    return NULL;
}

void import_choice(Importer *im, const Op *op, Value *condition) {
    Block *exit = build_exit(im, op);
    Block *then = import_arm(im, op_region(op, 0), exit);
    Block *otherwise = import_arm(im, op_region(op, 1), exit);
    build_cond_branch(&im->b, condition, then, otherwise);
    enter_exit(im, op, exit);
}

Value *import_if(Importer *im, const Op *op) {
    import_choice(im, op, import_operand(im, op, 0));
    return NULL;
}

Value *import_while(Importer *im, const Op *op) {
    Builder *b = &im->b;
    const Block *before = body_of(op, 0), *after = body_of(op, 1);
    ValueList initial = import_carried(im, all_operands(op));
    Block *exit = build_block(b), *body = build_block(b), *header = build_block(b);
    for (uint32_t i = 0; i < initial.count; i++)
        build_block_arg(b, header, initial.items[i]->type);
    build_branch(b, header, initial.count, initial.items);

    builder_move_to_end(b, header);
    bind_carried_arguments(im, before, 0, block_values(im, header));
    const Op *condition = import_inline(im, before);
    ValueList passed = import_carried(im, operands_of(condition, "values"));
    build_cond_branch(b, import_operand(im, condition, 0), body, exit);

    builder_move_to_end(b, body);
    bind_carried_arguments(im, after, 0, passed.items);
    ValueList next = import_carried(im, all_operands(import_inline(im, after)));
    build_branch(b, header, next.count, next.items);

    builder_move_to_end(b, exit);
    bind_carried_results(im, op, passed.items);
    return NULL;
}

Value *import_execute_region(Importer *im, const Op *op) {
    Block *exit = build_exit(im, op);
    import_region(im, op_region(op, 0), exit);
    enter_exit(im, op, exit);
    return NULL;
}

Value *import_index_switch(Importer *im, const Op *op) {
    Block *exit = build_exit(im, op);
    Value *selector = import_operand(im, op, 0);
    const Attr *cases = attribute_of(op, "cases");
    Op *branch = op_create(im->ctx, OP_SWITCH, im->ctx->void_type, 1, &selector);
    op_add_edges(im->ctx, branch, op_region_count(op));
    for (uint32_t i = 0; i < op_region_count(op); i++) {
        edge_set_target(op_edge(branch, i), import_arm(im, op_region(op, i), exit));
        if (i)
            op_edge(branch, i)->label = const_signed(im->ctx, selector->type, i64_at(cases, i - 1));
    }
    build_insert(&im->b, branch);
    enter_exit(im, op, exit);
    return NULL;
}

// ---- Loops of several dimensions

ForLoop *begin_nest(Importer *im, const Op *op, Bounds bounds, ValueList carried) {
    ForLoop *loops = NEW_ARRAY(im->arena, ForLoop, bounds.rank);
    for (uint32_t i = 0; i < bounds.rank; i++) {
        loops[i] =
            begin_for(im, bounds.lower[i], bounds.upper[i], bounds.step[i], ICMP_SLT, carried);
        bind_import(im, &body_of(op, 0)->args[i]->value, loops[i].counter);
        carried.items = (Value **)loops[i].carried;
    }
    return loops;
}

void end_nest(Importer *im, const ForLoop *loops, uint32_t rank, ValueList next) {
    while (rank--) {
        end_for(im, &loops[rank], next);
        next.items = (Value **)loops[rank].carried;
    }
}

Value *import_parallel(Importer *im, const Op *op) {
    Bounds bounds = {import_operands(im, operands_of(op, "lower")),
                     import_operands(im, operands_of(op, "upper")),
                     import_operands(im, operands_of(op, "step")), body_of(op, 0)->arg_count};
    ForLoop *loops = begin_nest(im, op, bounds, import_carried(im, operands_of(op, "inits")));
    const Op *reduce = import_inline(im, body_of(op, 0));
    Value *const *so_far = loops[bounds.rank - 1].carried;
    ValueList next = {0};
    for (uint32_t i = 0; i < reduce->operand_count; i++) {
        const Block *combiner = body_of(reduce, i);
        bind_carried(im, &combiner->args[0]->value, &so_far);
        bind_alias(im, &combiner->args[1]->value, op_operand(reduce, i));
        push_carried(im, &next, op_operand(import_inline(im, combiner), 0));
    }
    end_nest(im, loops, bounds.rank, next);
    bind_carried_results(im, op, loops[0].carried);
    return NULL;
}

Value *import_forall(Importer *im, const Op *op) {
    if (operation_result_count(op))
        import_result_type(im, op); // which refuses a tensor
    const Attr *mapping = attribute_of(op, "mapping");
    if (mapping && mapping->count)
        import_fail(im,
                    "Spry does not share out a loop that has a 'mapping'" NOTE
                    "map it first, with transform.gpu.map_nested_forall_to_threads and mlir-opt "
                    "--transform-interpreter");
    Bounds bounds = {import_mixed_list(im, op, "lower", "staticLowerBound"),
                     import_mixed_list(im, op, "upper", "staticUpperBound"),
                     import_mixed_list(im, op, "step", "staticStep"), body_of(op, 0)->arg_count};
    ForLoop *loops = begin_nest(im, op, bounds, (ValueList){0});
    import_inline(im, body_of(op, 0));
    end_nest(im, loops, bounds.rank, (ValueList){0});
    return NULL;
}
