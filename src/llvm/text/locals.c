// Parses the body of a function: its blocks, and the names of its values.
#include "llvm/text/parser.h"

#include <inttypes.h>

// The entry is valid until the next look-up.
static Local *find_local(Parser *p, const Token *name) {
    Arena *arena = p->r.body_arena;
    // Numbers may skip, but no dense numbering passes this bound.
    if (LIKELY(name->numbered && name->number < (uint64_t)(p->end - p->start) / 8)) {
        vec_extend_to(p->r.arena, &p->numbered_locals, name->number + 1);
        Local *local = &p->numbered_locals.items[name->number];
        if (local->body != p->body)
            *local = (Local){.body = p->body};
        return local;
    }
    MapValue *slot = name->numbered ? map_slot(arena, &p->sparse_locals, name->number)
                                    : strmap_slot(arena, &p->named_locals, name->text);
    if (!slot->pointer)
        slot->pointer = NEW(arena, Local);
    return slot->pointer;
}

Value *ll_value(Parser *p, Type *type) {
    const Token *name = &p->token;
    if (name->kind != TOKEN_LOCAL)
        return &ll_constant(p, type)->value;
    Local *local = find_local(p, name);
    if (UNLIKELY(!local->value)) {
        if (local->block)
            ll_fail(p, name, "'%%%.*s' is a block, not a value", STR_ARG(name->text));
        local->value = placeholder_create(p->ctx, type);
        vec_push(p->r.arena, &p->early_locals, *name);
    }
    if (UNLIKELY(local->value->type != type))
        ll_fail(p, name, "'%%%.*s' is of type '%s', but '%s' is expected", STR_ARG(name->text),
                type_text(p->ctx, local->value->type), type_text(p->ctx, type));
    ll_next(p);
    return local->value;
}

Value *ll_typed_value(Parser *p) {
    return ll_value(p, ll_value_type(p));
}

Block *ll_block(Parser *p) {
    const Token *name = &p->token;
    if (name->kind != TOKEN_LOCAL)
        ll_expected(p, "the name of a block");
    Local *local = find_local(p, name);
    if (local->value)
        ll_fail(p, name, "'%%%.*s' is a value, not a block", STR_ARG(name->text));
    if (!local->block) {
        local->block = block_create(p->ctx);
        vec_push(p->r.arena, &p->early_locals, *name);
    }
    ll_next(p);
    return local->block;
}

// A name of kind TOKEN_END is absent, and stands for the next number.
static Local *define_local(Parser *p, Token *name) {
    if (name->kind == TOKEN_END) {
        name->numbered = true;
        name->number = p->next_local;
    }
    if (name->numbered) {
        if (name->number < p->next_local || name->number > UINT32_MAX)
            ll_fail(p, name, "the numbers of values must rise, and the next free one is %%%" PRIu64,
                    p->next_local);
        p->next_local = name->number + 1;
    }
    Local *local = find_local(p, name);
    if (local->defined)
        ll_fail(p, name, "'%%%.*s' is defined twice", STR_ARG(name->text));
    local->defined = true;
    return local;
}

static void define_value(Parser *p, Token *name, Value *value) {
    Local *local = define_local(p, name);
    if (UNLIKELY(local->block))
        ll_fail(p, name, "this value's name is used for a block");
    if (UNLIKELY(local->value)) {
        if (local->value->type != value->type)
            ll_fail(p, name, "this value is of type '%s', but an earlier use expects '%s'",
                    type_text(p->ctx, value->type), type_text(p->ctx, local->value->type));
        placeholder_resolve(p->ctx, local->value, value);
    }
    local->value = value;
}

static void define_param(Parser *p, uint32_t position, const Token *name) {
    Argument *param = p->r.block->args[position];
    param->origin = name->offset + 1;
    if (name->kind == TOKEN_LOCAL && !name->numbered)
        param->name = attr_string(p->ctx, name->text);
    Token copy = *name;
    define_value(p, &copy, &param->value);
}

// Takes the current token as a name if it is of this kind.
static Token optional_name(Parser *p, int kind) {
    Token name = p->token;
    if (!ll_accept(p, kind))
        name.kind = TOKEN_END;
    return name;
}

// Returns whether it ends its block.
static bool parse_statement(Parser *p) {
    while (p->token.kind == TOKEN_HASH)
        ll_debug_record(p);
    Token name = optional_name(p, TOKEN_LOCAL);
    if (name.kind == TOKEN_LOCAL) {
        strmap_prefetch(&p->named_locals, name.text);
        ll_expect(p, '=');
    }
    Value *result = ll_instruction(p);
    if (result->type->kind != TYPE_VOID)
        define_value(p, &name, result);
    else if (name.kind == TOKEN_LOCAL)
        ll_fail(p, &name, "an instruction that has no result cannot have a name");
    return p->r.block->last && op_has(p->r.block->last, IS_TERMINATOR);
}

// `entry` is null for the blocks after the first.
static void parse_block(Parser *p, Block *entry) {
    Token name = optional_name(p, TOKEN_LABEL);
    Local *local = define_local(p, &name);
    if (local->value)
        ll_fail(p, &name, "this block's name is used for a value");
    if (!local->block)
        local->block = entry ? entry : block_create(p->ctx);
    p->r.block = local->block;
    if (!entry)
        region_insert(function_body(p->r.function), NULL, local->block);
    do {
        if (p->token.kind == TOKEN_LABEL || p->token.kind == '}')
            ll_fail(p, &p->token,
                    "the block before this must end in a terminator, such as 'br' or 'ret'");
    } while (!parse_statement(p));
}

void ll_load_body(Parser *p, const FunctionText *text) {
    Block *entry = reader_begin_body(&p->r, text->symbol);
    p->body++;
    p->next_local = 0;
    p->named_locals = (StrMap){0};
    p->sparse_locals = (Map){0};
    p->early_locals.count = 0;
    ll_seek(p, text->params);
    ll_params(p, define_param);
    p->type_stack.count = p->attr_stack.count = 0;

    ll_seek(p, text->body + 1);
    parse_block(p, entry);
    // The order of uses means nothing here.
    while (p->token.kind != '}' && !ll_is_word(p, "uselistorder"))
        parse_block(p, NULL);
    for (uint32_t i = 0; i < p->early_locals.count; i++) {
        const Token *name = &p->early_locals.items[i];
        if (!find_local(p, name)->defined)
            ll_fail(p, name, "'%%%.*s' is not defined", STR_ARG(name->text));
    }
    reader_end_body(&p->r);
}
