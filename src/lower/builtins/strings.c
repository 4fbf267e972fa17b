// The functions of the C library on memory and strings.
#include "intrinsics/intrinsics.h"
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

// Without a count, only a difference or a zero ends it.
Value *as_memory_comparison(Call *c) {
    Builder *b = c->b;
    Value *same = build_zero(b, c->result);
    BuiltLoop search =
        loop_begin(b, build_zero(b, c->count > 2 ? c->args[2]->type : c->result), 0, NULL);
    if (c->count > 2)
        loop_leave_if(b, &search, build_compare(b, ICMP_EQ, search.index, c->args[2]), same);
    Value *left = build_resize(b, element_at(b, c->args[0], b->ctx->i8, &search), c->result, false);
    Value *right =
        build_resize(b, element_at(b, c->args[1], b->ctx->i8, &search), c->result, false);
    Value *difference = build_binary(b, OP_SUB, left, right);
    loop_leave_if(b, &search, build_compare_int(b, ICMP_NE, difference, 0), difference);
    if (c->builtin->codes[0])
        loop_leave_if(b, &search, build_compare_int(b, ICMP_EQ, left, 0), same);
    return loop_end(b, &search, NULL);
}

Value *as_memory_search(Call *c) {
    Builder *b = c->b;
    expect(c, c->result == c->args[0]->type);
    Value *wanted = build_resize(b, c->args[1], c->ctx->i8, false);
    BuiltLoop search = loop_begin(b, build_zero(b, c->args[2]->type), 0, NULL);
    loop_leave_if(b, &search, build_compare(b, ICMP_EQ, search.index, c->args[2]),
                  build_zero(b, c->result));
    Value *matches =
        build_compare(b, ICMP_EQ, element_at(b, c->args[0], b->ctx->i8, &search), wanted);
    loop_leave_if(b, &search, matches, build_offset(b, c->args[0], b->ctx->i8, search.index));
    return loop_end(b, &search, NULL);
}

Value *build_transfer(Call *c, uint32_t intrinsic, Value *source, Value *size, bool is_volatile) {
    Value *to = writable_pointer(c, c->args[0]);
    Module *module = c->x->l->module;
    Symbol *callee = intrinsic == INTRINSIC_memset
                         ? intrinsic_declare(module, intrinsic, LIST(Type *, to->type, size->type))
                         : intrinsic_declare(module, intrinsic,
                                             LIST(Type *, to->type, source->type, size->type));
    Value *flag = build_int(c->b, c->ctx->i1, is_volatile);
    return &build_call(c->b, callee, VALUES(to, source, size, flag))->value;
}

// (destination[, source or byte], size). The code is the intrinsic.
Value *as_transfer(Call *c) {
    Value *source = c->count > 2 ? c->args[1] : word(c, 0);
    if (c->builtin->codes[0] == INTRINSIC_memset)
        source = build_resize(c->b, source, c->ctx->i8, false);
    build_transfer(c, c->builtin->codes[0], source, c->args[c->count - 1], false);
    return type_is_pointer(c->result) ? c->args[0] : NULL;
}

Value *as_copy_to_end(Call *c) {
    return build_offset(c->b, as_transfer(c), c->ctx->i8, c->args[2]);
}
