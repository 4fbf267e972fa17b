// Dominators by the Semi-NCA algorithm of Georgiadis, Tarjan and Werneck, without recursion.
//
// The graph is first copied into arrays, in one pass in the blocks' order. Following its pointers
// in the order of a search would miss the cache at each step of a large function.
#include "ir/analysis/dominators.h"

// The neighbours of node `i` are items[starts[i]] up to items[starts[i + 1]].
typedef struct Lists {
    uint32_t *starts, *items;
} Lists;

// Vertices are numbered from 1 in the order that a depth-first search reaches them.
typedef struct Vertex {
    uint32_t block;
    uint32_t parent, ancestor, semi, best, dominator;
    uint32_t next_edge; // while searching
    uint32_t size;      // of its subtree of the dominator tree
} Vertex;

typedef struct Search {
    Block **blocks;
    Lists successors, predecessors;
    Vertex *vertices;
    uint32_t *numbers; // by a block's index; 0 if unreachable
    uint32_t *path;
    uint32_t count;
} Search;

static void read_branches_ahead(Block *const *blocks, uint32_t count) {
    if (count <= 3 * LOOK_AHEAD)
        return;
    block_prefetch(blocks[3 * LOOK_AHEAD]);
    op_prefetch(blocks[2 * LOOK_AHEAD]->last);
    const Op *last = blocks[LOOK_AHEAD]->last;
    if (last && op_edge_count(last))
        prefetch(op_edge(last, 0));
}

static Blocks number_blocks(Arena *arena, Region *region) {
    Blocks blocks = {0};
    FOR_EACH_BLOCK (block, region) {
        block->index = blocks.count;
        vec_push(arena, &blocks, block);
    }
    return blocks;
}

static void list_successors(Search *s, Arena *arena, uint32_t block_count) {
    VEC(uint32_t) targets = {0};
    s->successors.starts = NEW_ARRAY(arena, uint32_t, block_count + 1);
    for (uint32_t i = 0; i < block_count; i++) {
        const Block *block = s->blocks[i];
        read_branches_ahead(s->blocks + i, block_count - i);
        for (uint32_t k = 0; block->last && k < op_edge_count(block->last); k++) {
            const Block *target = op_edge(block->last, k)->target;
            if (target && target->region == block->region)
                vec_push(arena, &targets, target->index);
        }
        s->successors.starts[i + 1] = targets.count;
    }
    s->successors.items = targets.items;
}

static Lists reversed(Arena *arena, Lists lists, uint32_t count) {
    uint32_t edge_count = lists.starts[count];
    Lists reverse = {NEW_ARRAY(arena, uint32_t, count + 1), NEW_ARRAY(arena, uint32_t, edge_count)};
    for (uint32_t i = 0; i < edge_count; i++)
        reverse.starts[lists.items[i]]++;
    for (uint32_t i = 0; i < count; i++)
        reverse.starts[i + 1] += reverse.starts[i];
    for (uint32_t from = 0; from < count; from++)
        for (uint32_t i = lists.starts[from]; i < lists.starts[from + 1]; i++)
            reverse.items[--reverse.starts[lists.items[i]]] = from;
    return reverse;
}

static uint32_t reach(Search *s, uint32_t block, uint32_t parent) {
    uint32_t n = s->numbers[block] = ++s->count;
    s->vertices[n] =
        (Vertex){block, parent, parent, n, n, parent, s->successors.starts[block + 1], 1};
    return n;
}

// Takes the last edge first, so that reverse postorder keeps the order of a branch's targets.
static void search(Search *s, Dominators *tree) {
    uint32_t finished = tree->block_count;
    for (uint32_t current = reach(s, 0, 0); current;) {
        Vertex *v = &s->vertices[current];
        if (v->next_edge > s->successors.starts[v->block]) {
            uint32_t target = s->successors.items[--v->next_edge];
            current = s->numbers[target] ? current : reach(s, target, current);
        } else {
            tree->order[--finished] = s->blocks[v->block];
            tree->nodes[v->block].order = finished;
            current = v->parent;
        }
    }
    tree->order += finished;
    tree->reachable_count = s->count;
}

// The lowest semidominator on the way up from `start` among vertices after `linked`.
static uint32_t evaluate(Search *s, uint32_t start, uint32_t linked) {
    Vertex *v = s->vertices;
    uint32_t depth = 0;
    for (uint32_t n = start; v[n].ancestor > linked; n = v[n].ancestor)
        s->path[depth++] = n;
    while (depth--) {
        Vertex *below = &v[s->path[depth]], *above = &v[below->ancestor];
        below->best = MIN(below->best, above->best);
        below->ancestor = above->ancestor;
    }
    return v[start].best;
}

static void find_dominators(Search *s) {
    Vertex *v = s->vertices;
    const uint32_t *starts = s->predecessors.starts;
    for (uint32_t n = s->count; n > 1; n--) {
        for (uint32_t i = starts[v[n].block]; i < starts[v[n].block + 1]; i++) {
            uint32_t number = s->numbers[s->predecessors.items[i]];
            uint32_t semi = number ? evaluate(s, number, n) : n;
            v[n].semi = MIN(v[n].semi, semi);
        }
        v[n].best = v[n].semi;
    }
    for (uint32_t n = 2; n <= s->count; n++)
        while (v[n].dominator > v[n].semi)
            v[n].dominator = v[v[n].dominator].dominator;
}

static void number_tree(Search *s, Dominators *tree) {
    Vertex *v = s->vertices;
    for (uint32_t n = s->count; n > 1; n--)
        v[v[n].dominator].size += v[n].size;
    uint32_t *next_free = s->path; // the next number in each vertex's interval
    next_free[0] = 1;
    for (uint32_t n = 1; n <= s->count; n++) {
        DominatorNode *node = &tree->nodes[v[n].block];
        node->parent = n > 1 ? s->blocks[v[v[n].dominator].block] : NULL;
        node->order -= tree->block_count - s->count;
        node->enter = next_free[v[n].dominator];
        node->leave = next_free[v[n].dominator] += v[n].size;
        next_free[n] = node->enter + 1;
    }
}

static void classify_edges(const Search *s, Dominators *tree) {
    const Lists *lists = &s->predecessors;
    for (uint32_t to = 1; to < tree->block_count; to++) {
        DominatorNode *node = &tree->nodes[to];
        for (uint32_t i = lists->starts[to]; node->leave && i < lists->starts[to + 1]; i++) {
            const DominatorNode *from = &tree->nodes[lists->items[i]];
            bool is_inside = node->enter <= from->enter && from->leave <= node->leave;
            node->is_reentered |= from->leave && from->order >= node->order;
            tree->has_cycle |= node->is_reentered;
            tree->has_twin_edges |= i > lists->starts[to] && lists->items[i] == lists->items[i - 1];
            node->is_join |=
                from->leave && !is_inside && s->blocks[lists->items[i]] != node->parent;
        }
    }
}

// Its arrays follow it in memory.
static size_t tree_size(uint32_t block_count) {
    return sizeof(Dominators) + block_count * (sizeof(DominatorNode) + sizeof(Block *));
}

static Dominators *fill_tree(Dominators *tree, Arena *scratch, Blocks blocks) {
    uint32_t count = blocks.count;
    DominatorNode *nodes = memset(tree + 1, 0, count * sizeof *nodes);
    *tree = (Dominators){.order = (Block **)(nodes + count), .block_count = count, .nodes = nodes};
    ArenaMark mark = arena_mark(scratch);
    Search s = {.blocks = blocks.items,
                .vertices = NEW_ARRAY(scratch, Vertex, count + 1),
                .numbers = NEW_ARRAY(scratch, uint32_t, count),
                .path = NEW_ARRAY(scratch, uint32_t, count + 1)};
    list_successors(&s, scratch, count);
    s.predecessors = reversed(scratch, s.successors, count);
    search(&s, tree);
    find_dominators(&s);
    number_tree(&s, tree);
    classify_edges(&s, tree);
    arena_rewind(scratch, mark);
    return tree;
}

Dominators dominators_of_list(Arena *arena, Blocks blocks) {
    return *fill_tree(arena_alloc_raw(arena, tree_size(blocks.count)), arena, blocks);
}

Dominators dominators_compute(Arena *arena, Region *region) {
    return dominators_of_list(arena, number_blocks(arena, region));
}

Dominators function_dominators(Symbol *function) {
    Context *ctx = function->module->ctx;
    Region *body = function_body(function);
    if (!function->dominators || !body->has_same_flow) {
        stream_note_change(ctx, function);
        function_forget_dominators(function);
        ArenaMark mark = arena_mark(&ctx->scratch);
        Blocks blocks = number_blocks(&ctx->scratch, body);
        function->dominators =
            fill_tree(pool_alloc(ctx, tree_size(blocks.count)), &ctx->scratch, blocks);
        arena_rewind(&ctx->scratch, mark);
        body->has_same_flow = true;
    }
    return *function->dominators;
}

void function_forget_dominators(Symbol *function) {
    if (function->dominators)
        pool_free(function->module->ctx, function->dominators,
                  tree_size(function->dominators->block_count));
    function->dominators = NULL;
}
