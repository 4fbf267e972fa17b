// The functions of the C library that search memory.
#include "ir/metadata.h"
#include "lower/builtins/call.h"

// A loop whose index counts from zero. It is left by a branch to `exit`, with the result.
typedef struct Search {
    Block *header, *exit;
    Value *index;
} Search;

static Search search_begin(Call *c, Type *index_type) {
    Builder *b = c->b;
    open_block(b);
    Search search = {.exit = build_block(b)};
    build_block_arg(b, search.exit, c->result);
    search.header = build_block(b);
    search.index = build_block_arg(b, search.header, index_type);
    build_branch(b, search.header, LIST(Value *, build_zero(b, index_type)));
    builder_move_to_end(b, search.header);
    return search;
}

static void search_leave_if(Builder *b, const Search *search, Value *condition, Value *result) {
    Block *rest = build_block(b);
    edge_add_arg(b->ctx, op_edge(build_cond_branch(b, condition, search->exit, rest), 0), result);
    builder_move_to_end(b, rest);
}

static Value *search_end(Builder *b, const Search *search) {
    build_branch(b, search->header, LIST(Value *, build_binary_int(b, OP_ADD, search->index, 1)));
    builder_move_to_end(b, search->exit);
    return &search->exit->args[0]->value;
}

static Value *element_at(Builder *b, Value *start, Type *type, const Search *search) {
    return &build_load(b, type, build_offset(b, start, type, search->index), 0)->value;
}

// The code is set for wide characters.
Value *as_string_length(Call *c) {
    bool is_short = attr_number(module_flag(c->x->l->module, "wchar_size")) == 2;
    Type *wide = is_short ? c->ctx->i16 : c->ctx->i32;
    Type *unit = c->builtin->codes[0] ? wide : c->ctx->i8;
    Search search = search_begin(c, c->result);
    Value *character = element_at(c->b, c->args[0], unit, &search);
    search_leave_if(c->b, &search, build_compare_int(c->b, ICMP_EQ, character, 0), search.index);
    return search_end(c->b, &search);
}

Value *as_memory_comparison(Call *c) {
    Builder *b = c->b;
    Search search = search_begin(c, c->args[2]->type);
    search_leave_if(b, &search, build_compare(b, ICMP_EQ, search.index, c->args[2]),
                    build_zero(b, c->result));
    Value *left = build_resize(b, element_at(b, c->args[0], b->ctx->i8, &search), c->result, false);
    Value *right =
        build_resize(b, element_at(b, c->args[1], b->ctx->i8, &search), c->result, false);
    Value *difference = build_binary(b, OP_SUB, left, right);
    search_leave_if(b, &search, build_compare_int(b, ICMP_NE, difference, 0), difference);
    return search_end(b, &search);
}
