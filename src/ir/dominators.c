// Dominators by the Semi-NCA algorithm of Georgiadis, Tarjan and Werneck, without recursion.
#include "ir/dominators.h"

// Vertices are numbered from 1 in the order that a depth-first search reaches them.
typedef struct Vertex {
    Block *block;
    uint32_t parent, ancestor, semi, best, dominator;
    uint32_t next_edge; // while searching
    uint32_t size;      // of its subtree of the dominator tree
} Vertex;

typedef struct Search {
    Vertex *vertices;
    uint32_t *numbers; // by a block's index; 0 if unreachable
    uint32_t *path;
    uint32_t count;
} Search;

// Takes the last edge first, so that reverse postorder keeps the order of a branch's targets.
static void search(Search *s, Dominators *tree, Block *entry) {
    Block **finished = tree->order + tree->block_count;
    uint32_t current = 0;
    for (Block *block = entry; block || current;) {
        if (block && !s->numbers[block->index]) {
            uint32_t n = s->numbers[block->index] = ++s->count;
            uint32_t edges = block->last ? op_edge_count(block->last) : 0;
            s->vertices[n] = (Vertex){block, current, current, n, n, current, edges, 1};
            current = n;
        }
        Vertex *v = &s->vertices[current];
        if (v->next_edge) {
            block = op_edge(v->block->last, --v->next_edge)->target;
            block = block && block->region == entry->region ? block : NULL;
        } else {
            *--finished = v->block;
            block = NULL;
            current = v->parent;
        }
    }
    tree->order = finished;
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

static void find_dominators(Search *s, const Region *region) {
    Vertex *v = s->vertices;
    for (uint32_t n = s->count; n > 1; n--) {
        FOR_EACH_PREDECESSOR (edge, v[n].block) {
            const Block *from = edge->from->block;
            uint32_t number = from && from->region == region ? s->numbers[from->index] : 0;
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
        DominatorNode *node = &tree->nodes[v[n].block->index];
        node->parent = v[v[n].dominator].block;
        node->enter = next_free[v[n].dominator];
        node->leave = next_free[v[n].dominator] += v[n].size;
        next_free[n] = node->enter + 1;
    }
    for (uint32_t i = 0; i < s->count; i++)
        tree->nodes[tree->order[i]->index].order = i;
}

Dominators dominators_compute(Arena *arena, Region *region) {
    uint32_t count = region_number_blocks(region);
    Dominators tree = {.order = NEW_ARRAY(arena, Block *, count),
                       .block_count = count,
                       .nodes = NEW_ARRAY(arena, DominatorNode, count)};
    ArenaMark mark = arena_mark(arena);
    Search s = {NEW_ARRAY(arena, Vertex, count + 1), NEW_ARRAY(arena, uint32_t, count),
                NEW_ARRAY(arena, uint32_t, count + 1), 0};
    search(&s, &tree, region->first);
    find_dominators(&s, region);
    number_tree(&s, &tree);
    arena_rewind(arena, mark);
    return tree;
}
