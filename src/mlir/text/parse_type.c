// Reads types: aliases and those of the LLVM dialect. The rest go to the builtin dialect.
#include "mlir/dialects/llvm_attrs.h"
#include "mlir/text/parser.h"

#include "mlir/builtin/builtin.h"

enum { MAX_ADDRESS_SPACE = (1 << 24) - 1 };

static Type *parse_llvm_type(Parser *p, Str keyword, const char *where);

// Inside a type of the dialect, others need no "!llvm.".
static Type *parse_inner_type(Parser *p) {
    const char *where = p->cursor;
    Type *type = parse_llvm_type(p, parser_peek_word(p), where);
    return type ? type : parse_type(p);
}

static Type *parse_element(Parser *p) {
    const char *where = p->cursor;
    Type *type = parse_inner_type(p);
    if (!type_is_llvm_element(type))
        parser_fail_at(p, where, "an array or a struct cannot hold %s", type_text(p->ctx, type));
    return type;
}

static Type *parse_pointer(Parser *p) {
    if (!parser_take(p, '<'))
        return p->ctx->pointers[0];
    if (is_word_start(parser_peek(p)) || parser_peek(p) == '!')
        parser_fail(p, "pointers have no element type since MLIR 18" NOTE
                       "write !llvm.ptr or !llvm.ptr<address space>");
    Type *type = type_pointer(p->ctx, parse_unsigned(p, MAX_ADDRESS_SPACE));
    parser_expect(p, '>');
    return type;
}

static Type *parse_array(Parser *p) {
    parser_expect(p, '<');
    uint64_t length = parse_dimension(p);
    parser_expect(p, 'x');
    Type *type = type_array(p->ctx, parse_element(p), length);
    parser_expect(p, '>');
    return type;
}

static Type *parse_function(Parser *p) {
    parser_expect(p, '<');
    const char *where = p->cursor;
    Type *result = parse_inner_type(p);
    if (result->kind == TYPE_FUNCTION || result->kind == TYPE_METADATA ||
        result->kind == TYPE_LABEL)
        parser_fail_at(p, where, "a function cannot return %s", type_text(p->ctx, result));
    uint32_t base = p->types.count;
    bool vararg = false;
    parser_expect(p, '(');
    FOR_EACH_ITEM(p, ')') {
        where = p->cursor;
        if (vararg)
            parser_fail(p, "nothing may follow '...'");
        if ((vararg = parser_take_text(p, "...")))
            continue;
        Type *param = parse_inner_type(p);
        if (param->kind == TYPE_VOID || param->kind == TYPE_FUNCTION)
            parser_fail_at(p, where, "a parameter cannot be %s", type_text(p->ctx, param));
        vec_push(p->arena, &p->types, param);
    }
    parser_expect(p, '>');
    uint32_t count = p->types.count - base;
    p->types.count = base;
    return type_function(p->ctx, result, count, parser_types_from(p, base), vararg);
}

// The body of `identified`, or if that is null, a literal struct.
static Type *parse_struct_body(Parser *p, Type *identified) {
    const char *where = p->cursor;
    bool packed = parser_take_keyword(p, "packed");
    uint32_t base = p->types.count;
    parser_expect(p, '(');
    FOR_EACH_ITEM(p, ')') {
        Type *member = parse_element(p);
        vec_push(p->arena, &p->types, member);
    }
    uint32_t count = p->types.count - base;
    Type **members = parser_types_from(p, base);
    p->types.count = base;
    if (!identified)
        return type_struct(p->ctx, count, members, packed);
    if (p->ctx->merges_structs)
        return type_struct_named_like(p->ctx, type_name(identified), count, members, packed);
    if ((identified->flags & (TYPE_IS_OPAQUE | TYPE_IS_SEALED)) == TYPE_IS_OPAQUE)
        type_set_body(p->ctx, identified, count, members, packed);
    else if ((identified->flags & TYPE_IS_OPAQUE) || identified->count != count ||
             packed != !!(identified->flags & TYPE_IS_PACKED) ||
             (count && memcmp(identified->members, members, count * sizeof *members) != 0))
        parser_fail_at(p, where, "the struct \"%.*s\" already has a different body",
                       STR_ARG(type_name(identified)));
    return identified;
}

static bool struct_is_open(const Parser *p, const Type *type) {
    for (uint32_t i = 0; i < p->open_structs.count; i++)
        if (p->open_structs.items[i] == type)
            return true;
    return false;
}

static Type *parse_identified_struct(Parser *p) {
    const char *where = p->cursor;
    Type *type = type_identified_struct(p->ctx, parse_string(p));
    if (struct_is_open(p, type) != (parser_peek(p) == '>'))
        parser_fail_at(p, where, "a struct has its name alone inside its own body, and only there");
    if (!parser_take(p, ','))
        return type;
    if (parser_take_keyword(p, "opaque")) {
        if (p->ctx->merges_structs)
            return type;
        if (!(type->flags & TYPE_IS_OPAQUE))
            parser_fail_at(p, where, "this struct already has a body");
        type->flags |= TYPE_IS_SEALED;
        return type;
    }
    vec_push(p->arena, &p->open_structs, type);
    type = parse_struct_body(p, type);
    p->open_structs.count--;
    return type;
}

static Type *parse_struct(Parser *p) {
    parser_expect(p, '<');
    Type *type = parser_peek(p) == '"' ? parse_identified_struct(p) : parse_struct_body(p, NULL);
    parser_expect(p, '>');
    return type;
}

static Type *parse_target(Parser *p) {
    parser_expect(p, '<');
    Str name = parse_string(p);
    uint32_t base = p->types.count;
    VEC(int32_t) numbers = {0};
    while (parser_take(p, ',')) {
        if (numbers.count || (parser_peek(p) >= '0' && parser_peek(p) <= '9')) {
            int32_t number = (int32_t)parse_unsigned(p, UINT32_MAX);
            vec_push(p->arena, &numbers, number);
        } else {
            Type *param = parse_inner_type(p);
            vec_push(p->arena, &p->types, param);
        }
    }
    parser_expect(p, '>');
    uint32_t count = p->types.count - base;
    p->types.count = base;
    return type_target(p->ctx, name, count, parser_types_from(p, base), numbers.count,
                       numbers.items);
}

// `keyword` is a part of the text. Null if it names no type of the dialect.
static Type *parse_llvm_type(Parser *p, Str keyword, const char *where) {
    static const struct {
        Str keyword;
        Type *(*parse)(Parser *p);
        TypeKind kind;
    } rows[] = {
#define ROW(keyword, parse, kind) {{keyword, sizeof(keyword) - 1}, parse, kind}
        ROW("ptr", parse_pointer, TYPE_POINTER),  ROW("struct", parse_struct, TYPE_STRUCT),
        ROW("array", parse_array, TYPE_ARRAY),    ROW("func", parse_function, TYPE_FUNCTION),
        ROW("target", parse_target, TYPE_TARGET), ROW("void", NULL, TYPE_VOID),
        ROW("token", NULL, TYPE_TOKEN),           ROW("label", NULL, TYPE_LABEL),
        ROW("metadata", NULL, TYPE_METADATA),     ROW("x86_amx", NULL, TYPE_X86_AMX),
        ROW("ppc_fp128", NULL, TYPE_PPC_FP128),
#undef ROW
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (keyword.length != rows[i].keyword.length || *keyword.data != *rows[i].keyword.data ||
            !str_equal(keyword, rows[i].keyword))
            continue;
        parser_enter(p);
        parser_advance(p, (size_t)(keyword.data - where) + keyword.length);
        Type *type = rows[i].parse ? rows[i].parse(p) : type_simple(p->ctx, rows[i].kind);
        parser_leave(p);
        return type;
    }
    return NULL;
}

static Type *parse_dialect_type(Parser *p) {
    const char *where = p->cursor;
    Str name = parse_suffix_name(p, '!');
    if (str_is(name, "llvm") && parser_take(p, '<')) {
        parser_enter(p);
        Type *type = parse_inner_type(p);
        parser_expect(p, '>');
        parser_leave(p);
        return type;
    }
    if (str_take_prefix(&name, "llvm.")) {
        p->cursor = where;
        Type *type = parse_llvm_type(p, name, where);
        if (!type)
            parser_fail(p, "the LLVM dialect has no type '%.*s'", STR_ARG(name));
        return type;
    }
    if (names_an_alias(p, name)) {
        Type *type = strmap_get(&p->type_aliases, name).pointer;
        if (!type)
            parser_fail_at(p, where, "no type has the alias !%.*s", STR_ARG(name));
        return type;
    }
    p->cursor = where;
    return parse_builtin_type(p);
}

// The commonest types, without a search.
static Type *take_common_type(Parser *p) {
    char first = parser_peek(p);
    if ((first != 'i' && first != 'f') || is_word_character(parser_peek_at(p, 3)))
        return NULL;
    Context *ctx = p->ctx;
    Type *type = NULL;
    if (parser_peek_at(p, 1) == '3' && parser_peek_at(p, 2) == '2')
        type = first == 'i' ? ctx->i32 : ctx->f32;
    else if (parser_peek_at(p, 1) == '6' && parser_peek_at(p, 2) == '4')
        type = first == 'i' ? ctx->i64 : ctx->f64;
    if (type)
        parser_advance(p, 3);
    return type;
}

Type *parse_type(Parser *p) {
    Type *type = take_common_type(p);
    if (type)
        return type;
    if (parser_peek(p) == '!')
        return parse_dialect_type(p);
    parser_enter(p);
    type = parse_builtin_type(p);
    parser_leave(p);
    return type;
}
