// Blocks, the edges between them, and regions.
#include "ir/op.h"

static void note_new_flow(const Block *block) {
    if (block->region)
        block->region->has_same_flow = false;
}

void edge_set_target(Edge *edge, Block *target) {
    if (edge->target) {
        note_new_flow(edge->target);
        *edge->previous = edge->next;
        if (edge->next)
            edge->next->previous = edge->previous;
    }
    edge->target = target;
    if (target) {
        note_new_flow(target);
        edge->next = target->incoming;
        edge->previous = &target->incoming;
        if (edge->next)
            edge->next->previous = &edge->next;
        target->incoming = edge;
    }
}

void edge_add_arg(Context *ctx, Edge *edge, Value *value) {
    if (edge->arg_count == edge->arg_capacity) {
        uint32_t capacity = MAX(2 * edge->arg_capacity, 1U);
        Use *args = pool_alloc(ctx, capacity * sizeof(Use));
        for (uint32_t i = 0; i < edge->arg_count; i++) {
            use_init(&args[i], edge->from, edge->args[i].value);
            use_set(&edge->args[i], NULL);
        }
        pool_free(ctx, edge->args, edge->arg_capacity * sizeof(Use));
        edge->args = args;
        edge->arg_capacity = capacity;
    }
    use_init(&edge->args[edge->arg_count++], edge->from, value);
}

bool edges_have_same_args(const Edge *a, const Edge *b) {
    for (uint32_t i = 0; i < a->arg_count; i++)
        if (a->args[i].value != b->args[i].value)
            return false;
    return true;
}

void edge_remove_arg(Edge *edge, uint32_t position) {
    for (uint32_t i = position + 1; i < edge->arg_count; i++)
        use_set(&edge->args[i - 1], edge->args[i].value);
    use_set(&edge->args[--edge->arg_count], NULL);
}

Block *block_create(Context *ctx) {
    Block *block = pool_alloc(ctx, sizeof *block);
    *block = (Block){.ctx = ctx};
    return block;
}

void block_detach(Block *block) {
    if (!block->region)
        return;
    note_new_flow(block);
    *(block->previous ? &block->previous->next : &block->region->first) = block->next;
    *(block->next ? &block->next->previous : &block->region->last) = block->previous;
    block->region = NULL;
    block->next = block->previous = NULL;
}

static void free_arg(Context *ctx, Argument *arg) {
    value_replace_uses(&arg->value, NULL);
    pool_free(ctx, arg, sizeof *arg);
}

void block_erase(Context *ctx, Block *block) {
    block_detach(block);
    while (block->last)
        op_erase(ctx, block->last);
    while (block->incoming)
        edge_set_target(block->incoming, NULL);
    for (uint32_t i = 0; i < block->arg_count; i++)
        free_arg(ctx, block->args[i]);
    pool_free(ctx, block->args, block->arg_capacity * sizeof(Argument *));
    if (block->ctx)
        pool_free(ctx, block, sizeof *block);
}

Argument *block_add_arg(Context *ctx, Block *block, Type *type) {
    if (block->arg_count == block->arg_capacity) {
        uint32_t capacity = MAX(2 * block->arg_capacity, 2U);
        Argument **args = pool_alloc(ctx, capacity * sizeof(Argument *));
        copy_bytes(args, block->args, block->arg_count * sizeof(Argument *));
        pool_free(ctx, block->args, block->arg_capacity * sizeof(Argument *));
        block->args = args;
        block->arg_capacity = capacity;
    }
    Argument *arg = pool_alloc(ctx, sizeof *arg);
    *arg = (Argument){.value = {.type = type, .value_kind = VALUE_ARGUMENT},
                      .block = block,
                      .position = block->arg_count};
    block->args[block->arg_count++] = arg;
    return arg;
}

void block_remove_arg(Context *ctx, Block *block, uint32_t position) {
    FOR_EACH_PREDECESSOR (edge, block)
        if (position < edge->arg_count)
            edge_remove_arg(edge, position);
    free_arg(ctx, block->args[position]);
    block->arg_count--;
    for (uint32_t i = position; i < block->arg_count; i++) {
        block->args[i] = block->args[i + 1];
        block->args[i]->position = i;
    }
}

Block *block_split(Context *ctx, Block *block, Op *first) {
    Block *rest = block_create(ctx);
    region_insert(block->region, block->next, rest);
    if (!first)
        return rest;
    rest->first = first;
    rest->last = block->last;
    block->last = first->previous;
    *(first->previous ? &first->previous->next : &block->first) = NULL;
    first->previous = NULL;
    FOR_EACH_OP (op, rest)
        op->block = rest;
    return rest;
}

Region *region_create(Context *ctx) {
    Region *region = pool_alloc(ctx, sizeof *region);
    *region = (Region){.ctx = ctx};
    return region;
}

void region_insert(Region *region, Block *before, Block *block) {
    block->region = region;
    note_new_flow(block);
    block->next = before;
    block->previous = before ? before->previous : region->last;
    *(block->previous ? &block->previous->next : &region->first) = block;
    *(before ? &before->previous : &region->last) = block;
}

void region_move_blocks(Region *from, Region *to) {
    for (Block *block; (block = from->first);) {
        block_detach(block);
        region_insert(to, NULL, block);
    }
}

// Backwards, so that the free lists hand the memory out again in its first order.
void region_clear(Context *ctx, Region *region) {
    while (region->last)
        block_erase(ctx, region->last);
}

Block *block_read_ahead(Block *const *place, Block *const *end) {
    if (end - place > 3 * LOOK_AHEAD) {
        block_prefetch(place[3 * LOOK_AHEAD]);
        const Block *soon = place[2 * LOOK_AHEAD], *sooner = place[LOOK_AHEAD];
        prefetch(soon->first);
        prefetch(&soon->first->next);
        prefetch(soon->last);
        prefetch(op_extra(soon->last));
        prefetch(soon->args);
        prefetch(soon->incoming);
        prefetch(sooner->first->next);
        if (sooner->arg_count)
            prefetch(sooner->args[0]);
    }
    return place < end ? *place : NULL;
}

Op *block_start_backwards(const Block *block) {
    uintptr_t end = block->next ? (uintptr_t)block->next->last : 0;
    uintptr_t size = end ? MIN(end - (uintptr_t)block->next->first, (uintptr_t)READ_AHEAD) : 0;
    for (uintptr_t offset = 0; offset < size + 3 * (uintptr_t)CACHE_LINE; offset += CACHE_LINE)
        prefetch((const void *)(end - size + offset));
    return block->last;
}

uint32_t region_number_blocks(Region *region) {
    uint32_t count = 0;
    FOR_EACH_BLOCK (block, region)
        block->index = count++;
    return count;
}
