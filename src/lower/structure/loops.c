// Finds the loops of any graph, as the strongly connected components that are left when the headers
// of those around them are taken out (Steensgaard). One with several entries gets a header that
// dispatches. This takes a pass for each level of nesting.
//
// A block that uses a loop's convergence token counts as branching back to it. So the loop reaches
// over a wave operation before a `break`, which then sees only the lanes of its own iteration.
#include "intrinsics/ids.gen.h"
#include "lower/structure/structure.h"
#include "target/shader.h"

typedef struct Node {
    Loop *loop;
    Blocks hearts;                      // the blocks whose tokens it uses
    uint32_t search, number, low, next; // of Tarjan's algorithm
    bool is_on_stack;
} Node;

typedef struct Area {
    Loop *loop;
    Blocks blocks; // all but its header
} Area;

typedef struct Finder {
    Arena *arena;
    Symbol *function;
    VEC(Node *) nodes; // these two by a block's index
    Blocks blocks;
    VEC(Area) areas;
    Blocks stack, path;
    uint32_t search, number;
} Finder;

void fail_too_deep(Context *ctx, const Op *op) {
    fail_at(ctx, op, "control flow is nested more than %d deep, which is SPIR-V's limit",
            DEEPEST_NESTING);
}

static Node *node(const Finder *f, const Block *block) {
    return f->nodes.items[block->index];
}

static Block *add_node(Finder *f, Block *block, Loop *loop) {
    Node *added = NEW(f->arena, Node);
    *added = (Node){.loop = loop, .search = f->search};
    block->index = f->nodes.count;
    vec_push(f->arena, &f->nodes, added);
    vec_push(f->arena, &f->blocks, block);
    return block;
}

static void add_dispatch(Finder *f, Area *area, const Blocks *entries) {
    Loop *loop = area->loop;
    Builder b = builder_before(f->function, entries->items[0]->last);
    loop->header = add_node(f, build_block(&b), loop);
    builder_move_to_end(&b, loop->header);
    Value *selector = build_block_arg(&b, loop->header, b.ctx->i32);
    Op *choice = build_op(&b, OP_SWITCH, b.ctx->void_type, NULL, 1, &selector);
    op_add_edges(b.ctx, choice, entries->count);
    for (uint32_t i = 0; i < entries->count; i++) {
        Block *entry = entries->items[i];
        demote_args(f->function, entry);
        while (entry->incoming) {
            bool is_inside = node(f, entry->incoming->from->block)->loop == loop;
            Block *setter = add_node(f, split_edge(f->function, entry->incoming),
                                     is_inside ? loop : loop->parent);
            edge_set_target(op_edge(setter->last, 0), loop->header);
            edge_add_arg(b.ctx, op_edge(setter->last, 0), build_int(&b, b.ctx->i32, i));
            if (is_inside)
                vec_push(f->arena, &area->blocks, setter);
        }
        edge_set_target(op_edge(choice, i), entry);
        op_edge(choice, i)->label = i ? const_int(b.ctx, b.ctx->i32, i) : NULL;
    }
}

static bool has_edge_from(const Finder *f, const Block *block, const Block *from,
                          const Loop *outside_of) {
    FOR_EACH_PREDECESSOR (edge, block)
        if (from ? edge->from->block == from : node(f, edge->from->block)->loop != outside_of)
            return true;
    return false;
}

// Takes the component that ends at `first` off the stack.
static void take_component(Finder *f, Block *first, Loop *parent) {
    if (vec_last(&f->stack) == first && !has_edge_from(f, first, first, NULL)) {
        node(f, vec_pop(&f->stack))->is_on_stack = false;
        return;
    }
    Area area = {.loop = NEW(f->arena, Loop)};
    *area.loop = (Loop){.parent = parent, .depth = parent ? parent->depth + 1 : 1};
    if (area.loop->depth > DEEPEST_NESTING)
        fail_too_deep(f->function->module->ctx, first->last);
    while (node(f, first)->is_on_stack) {
        Block *block = vec_pop(&f->stack);
        node(f, block)->is_on_stack = false;
        node(f, block)->loop = area.loop;
        vec_push(f->arena, &area.blocks, block);
    }
    Blocks entries = {0};
    for (uint32_t i = area.blocks.count; i-- > 0;)
        if (has_edge_from(f, area.blocks.items[i], NULL, area.loop))
            vec_push(f->arena, &entries, area.blocks.items[i]);
    if (entries.count > 1)
        add_dispatch(f, &area, &entries);
    else
        area.loop->header = entries.items[0];
    vec_push(f->arena, &f->areas, area);
}

static bool is_in_area(const Finder *f, const Block *block, const Loop *loop) {
    return node(f, block)->loop == loop && !(loop && loop->header == block);
}

static void enter(Finder *f, Block *block) {
    Node *n = node(f, block);
    n->search = f->search;
    n->number = n->low = ++f->number;
    n->next = 0;
    n->is_on_stack = true;
    vec_push(f->arena, &f->stack, block);
    vec_push(f->arena, &f->path, block);
}

static void search_from(Finder *f, Block *start, Loop *loop) {
    enter(f, start);
    while (f->path.count) {
        Block *block = vec_last(&f->path);
        Node *n = node(f, block);
        uint32_t edges = op_edge_count(block->last), i = n->next++;
        if (i < edges + n->hearts.count) {
            Block *next = i < edges ? op_edge(block->last, i)->target : n->hearts.items[i - edges];
            if (node(f, next)->is_on_stack)
                n->low = MIN(n->low, node(f, next)->number);
            else if (node(f, next)->search != f->search && is_in_area(f, next, loop))
                enter(f, next);
            continue;
        }
        if (--f->path.count)
            node(f, vec_last(&f->path))->low = MIN(node(f, vec_last(&f->path))->low, n->low);
        if (n->low == n->number)
            take_component(f, block, loop);
    }
}

static void note_tokens(Finder *f, Block *block) {
    FOR_EACH_OP (op, block) {
        if (called_intrinsic(op) != INTRINSIC_experimental_convergence_loop || !block->previous)
            continue;
        FOR_EACH_USE (use, &op->value)
            if (use->user->block != block)
                vec_push(f->arena, &node(f, use->user->block)->hearts, block);
    }
}

Loop **untangle_loops(Arena *arena, Symbol *function, Dominators *tree) {
    Finder f = {arena, .function = function};
    Area all = {0};
    FOR_EACH_BLOCK_IN_ORDER (block, tree)
        vec_push(arena, &all.blocks, add_node(&f, block, NULL));
    if (function_may_call(function, INTRINSIC_experimental_convergence_loop))
        FOR_EACH_BLOCK_IN_ORDER (block, tree)
            note_tokens(&f, block);
    vec_push(arena, &f.areas, all);
    while (f.areas.count) {
        Area area = vec_pop(&f.areas);
        f.search++;
        for (uint32_t i = 0; i < area.blocks.count; i++)
            if (node(&f, area.blocks.items[i])->search != f.search &&
                is_in_area(&f, area.blocks.items[i], area.loop))
                search_from(&f, area.blocks.items[i], area.loop);
    }
    Loop **loops = NEW_ARRAY(arena, Loop *, f.nodes.count);
    for (uint32_t i = 0; i < f.nodes.count; i++)
        loops[i] = f.nodes.items[i]->loop;
    *tree = dominators_of_list(arena, f.blocks);
    return loops;
}
