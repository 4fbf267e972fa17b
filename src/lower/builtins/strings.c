// The functions of the C library that search memory.
#include "ir/metadata.h"
#include "lower/builtins/call.h"

static Value *element_at(Builder *b, Value *start, Type *type, const BuiltLoop *search) {
    return &build_load(b, type, build_offset(b, start, type, search->index), 0)->value;
}

// The code is set for wide characters.
Value *as_string_length(Call *c) {
    bool is_short = attr_number(module_flag(c->x->l->module, "wchar_size")) == 2;
    Type *wide = is_short ? c->ctx->i16 : c->ctx->i32;
    Type *unit = c->builtin->codes[0] ? wide : c->ctx->i8;
    BuiltLoop search = loop_begin(c->b, build_zero(c->b, c->result), 0, NULL);
    Value *character = element_at(c->b, c->args[0], unit, &search);
    loop_leave_if(c->b, &search, build_compare_int(c->b, ICMP_EQ, character, 0), search.index);
    return loop_end(c->b, &search, NULL);
}

Value *as_memory_comparison(Call *c) {
    Builder *b = c->b;
    BuiltLoop search = loop_begin(c->b, build_zero(c->b, c->args[2]->type), 0, NULL);
    loop_leave_if(b, &search, build_compare(b, ICMP_EQ, search.index, c->args[2]),
                  build_zero(b, c->result));
    Value *left = build_resize(b, element_at(b, c->args[0], b->ctx->i8, &search), c->result, false);
    Value *right =
        build_resize(b, element_at(b, c->args[1], b->ctx->i8, &search), c->result, false);
    Value *difference = build_binary(b, OP_SUB, left, right);
    loop_leave_if(b, &search, build_compare_int(b, ICMP_NE, difference, 0), difference);
    return loop_end(b, &search, NULL);
}
