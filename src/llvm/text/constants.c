// Parses constants and constant expressions.
#include "llvm/text/parser.h"

#include "support/bigint.h"

// Reading a decimal takes quadratic time. This many digits fill 64 Kibit.
enum { MAX_DIGITS = 20000 };

static Attr *parse_long_integer(Parser *p, Type *type) {
    Str digits = p->token.text;
    bool negative = str_take_prefix(&digits, "-");
    bool is_signed_hex = str_take_prefix(&digits, "s0x");
    bool is_hex = is_signed_hex || str_take_prefix(&digits, "u0x");
    str_take_prefix(&digits, "+");
    if (digits.length > MAX_DIGITS)
        ll_fail(p, &p->token, "an integer has more digits than Spry's limit of %d", MAX_DIGITS);
    for (size_t i = 0; i < digits.length; i++)
        if (!strchr("0123456789abcdefABCDEF", digits.data[i]))
            ll_expected(p, "an integer");
    uint32_t count = bigint_word_count(4 * digits.length) + 1;
    uint64_t *words = NEW_ARRAY(p->r.arena, uint64_t, count);
    bigint_parse(words, count, digits, is_hex ? 16 : 10);
    if (negative)
        bigint_negate(words, count);
    // The highest bit that is set is the sign of s0x.
    for (uint32_t i = count; is_signed_hex && i--;) {
        is_signed_hex = !words[i];
        if (words[i]) {
            words[i] |= ~low_bits_mask(floor_log2(words[i]));
            memset(words + i + 1, 0xFF, (count - i - 1) * sizeof *words);
        }
    }
    Attr *number = reader_number(ll_at(p, &p->token), type, count, words, words[count - 1]);
    ll_next(p);
    return number;
}

Attr *ll_integer(Parser *p, Type *type) {
    if (p->token.kind != TOKEN_INTEGER && p->token.kind != TOKEN_WORD)
        ll_expected(p, "an integer");
    if (!type_is_integer(type))
        ll_fail(p, &p->token, "an integer constant cannot be of type '%s'",
                type_text(p->ctx, type));
    if (p->token.kind == TOKEN_WORD || p->token.number == UINT64_MAX || type->number > 64)
        return parse_long_integer(p, type);
    return const_int(p->ctx, type, ll_signed(p));
}

Symbol *ll_global(Parser *p, Type *type) {
    Token name = p->token;
    if (name.kind != TOKEN_GLOBAL)
        ll_expected(p, "the name of a function or variable");
    Definition *definition = ll_lookup(p, &p->globals, &name);
    if (!definition->object) {
        if (p->in_bodies)
            ll_fail(p, &name, "'%c%.*s' is not defined", NAME_ARG(p, &name));
        if (!type_is_pointer(type))
            ll_fail(p, &name, "an address cannot be of type '%s'", type_text(p->ctx, type));
        definition->object = module_add(p->r.module, OP_GLOBAL, name.numbered ? STR("") : name.text,
                                        p->ctx->i8, type->number);
    }
    ll_next(p);
    return definition->object;
}

static void push_constant(Parser *p) {
    Attr *constant = ll_typed_constant(p);
    vec_push(p->r.arena, &p->attr_stack, constant);
}

// Pushes the constants of a list, and returns how many.
static uint32_t parse_list(Parser *p, int closer) {
    uint32_t base = p->attr_stack.count;
    for (bool first = true; ll_more(p, closer, &first);)
        push_constant(p);
    return p->attr_stack.count - base;
}

static Attr **pop_constants(Parser *p, uint32_t count) {
    p->attr_stack.count -= count;
    return p->attr_stack.items + p->attr_stack.count;
}

static Attr *parse_aggregate(Parser *p, Type *type) {
    Token at = p->token;
    ll_next(p);
    bool packed = at.kind == '<' && ll_accept(p, '{');
    TypeKind kind = TYPE_VECTOR;
    char close = '>';
    if (at.kind == '[') {
        kind = TYPE_ARRAY;
        close = ']';
    } else if (at.kind == '{' || packed) {
        kind = TYPE_STRUCT;
        close = '}';
    }
    if (type->kind != kind || packed != !!(type->flags & TYPE_IS_PACKED))
        ll_fail(p, &at, "these brackets do not suit a constant of type '%s'",
                type_text(p->ctx, type));
    uint32_t count = parse_list(p, close);
    if (packed)
        ll_expect(p, '>');
    Attr **parts = pop_constants(p, count);
    return reader_aggregate(ll_at(p, &at), type, count, parts);
}

uint16_t ll_flags(Parser *p, Opcode code) {
    uint16_t flags = 0;
    // Most words here are types, which this tells from flags without a look-up.
    while (p->token.kind == TOKEN_WORD && p->token.text.data[0] != 'p' &&
           p->token.text.data[1] > '9') {
        Word word = ll_word(p);
        if (word.class != WORD_FLAG)
            break;
        // LLVM 23 allows fast-math flags on conversions from integers, where they only hint.
        if ((code == OP_UITOFP || code == OP_SITOFP) && word.number & FLAGS_FAST)
            word.number = 0;
        if (word.number & ~(uint32_t)op_infos[code].allowed_flags)
            ll_fail(p, &p->token, "this instruction cannot be '%.*s'", STR_ARG(p->token.text));
        flags |= (uint16_t)word.number;
        ll_next(p);
    }
    return flags & FLAG_INBOUNDS ? flags | FLAG_NSW : flags;
}

uint8_t ll_predicate(Parser *p, Opcode code) {
    uint32_t last = code == OP_ICMP ? ICMP_SLE : FCMP_TRUE;
    for (uint32_t i = code == OP_ICMP ? ICMP_EQ : FCMP_FALSE; i <= last; i++)
        if (ll_accept_word(p, predicate_names[i]))
            return (uint8_t)i;
    ll_expected(p, code == OP_ICMP ? "a predicate such as 'eq'" : "a predicate such as 'oeq'");
}

Attr *ll_positions(Parser *p) {
    uint32_t base = p->int_stack.count;
    for (;;) {
        if (p->token.number > INT32_MAX)
            ll_expected(p, "an index below 2^31");
        vec_push(p->r.arena, &p->int_stack, (int32_t)ll_unsigned(p));
        uint32_t comma = p->token.offset;
        if (!ll_accept(p, ','))
            break;
        if (p->token.kind == TOKEN_METADATA) {
            ll_seek(p, comma);
            break;
        }
    }
    uint32_t count = p->int_stack.count - base;
    p->int_stack.count = base;
    return attr_int_list(p->ctx, count, p->int_stack.items + base);
}

Attr *ll_expression(Parser *p) {
    Opcode code = ll_word(p).number;
    Token at = p->token;
    Shape shape = op_infos[code].shape;
    ll_next(p);
    Expression expression = {.code = (uint8_t)code, .flags = ll_flags(p, code)};
    if (shape == SHAPE_COMPARE)
        expression.mode = ll_predicate(p, code);
    // Dropping inrange only forgets what would be undefined.
    if (ll_accept_word(p, "inrange") && p->token.kind == '(')
        ll_skip_parentheses(p);
    ll_expect(p, '(');
    if (shape == SHAPE_GEP) {
        expression.slot = attr_type(p->ctx, ll_type(p));
        ll_expect(p, ',');
    }
    bool has_positions = shape == SHAPE_EXTRACT_VALUE || shape == SHAPE_INSERT_VALUE;
    do {
        ll_accept_word(p, "inrange");
        if (has_positions && p->token.kind == TOKEN_INTEGER) {
            expression.slot = ll_positions(p);
        } else {
            push_constant(p);
            expression.operand_count++;
        }
    } while (ll_accept(p, ','));
    if (has_positions && !expression.slot)
        ll_expected(p, "an index");
    Type *type = NULL;
    if (shape == SHAPE_CAST) {
        ll_expect_word(p, "to");
        type = ll_value_type(p);
    }
    ll_expect(p, ')');
    expression.operands = pop_constants(p, expression.operand_count);
    return reader_expression(ll_at(p, &at), expression, type);
}

// A label's position is the number of terminators before it.
static void find_block_positions(Parser *p, FunctionText *text) {
    uint64_t position = 0;
    ll_seek(p, text->body + 1);
    for (uint32_t depth = 1; depth && p->token.kind != TOKEN_END; ll_next(p)) {
        depth += (uint32_t)((p->token.kind == '{') - (p->token.kind == '}'));
        Word word = ll_word(p);
        position += word.class == WORD_OPCODE && op_infos[word.number].properties & IS_TERMINATOR;
        if (p->token.kind == TOKEN_LABEL)
            strmap_slot(p->r.arena, &text->block_positions, p->token.text)->number = position + 1;
    }
}

void ll_resolve_block_addresses(Parser *p) {
    uint32_t resume = p->token.offset;
    for (uint32_t i = 0; i < p->block_addresses.count; i++) {
        const BlockAddress *use = &p->block_addresses.items[i];
        uint64_t which = map_get(&p->function_texts, KEY(use->address->items[0])).number;
        FunctionText *text = which ? &p->functions.items[which - 1] : NULL;
        if (text && text->body && !text->block_positions.table.count)
            find_block_positions(p, text);
        uint64_t position = text ? strmap_get(&text->block_positions, use->label.text).number : 0;
        if (!position)
            ll_fail(p, &use->label, "the function has no block '%c%.*s'", NAME_ARG(p, &use->label));
        use->address->number = position - 1;
    }
    p->block_addresses.count = 0;
    ll_seek(p, resume);
}

static Attr *parse_block_address(Parser *p, Type *type) {
    ll_expect(p, '(');
    Attr *function = &ll_global(p, type)->address;
    ll_expect(p, ',');
    if (p->token.kind != TOKEN_LOCAL)
        ll_expected(p, "the name of a block");
    // It is not uniqued, since its number may have to wait for the function.
    Attr *address = attr_create(p->ctx, ATTR_BLOCK_ADDRESS, sizeof(Attr));
    address->type = function->type;
    address->flags = HAS_EXPRESSION | HAS_ADDRESS;
    address->items = arena_copy(&p->ctx->arena, &function, sizeof(Attr *));
    address->count = 1;
    vec_push(p->r.arena, &p->block_addresses, (BlockAddress){address, p->token});
    ll_next(p);
    ll_expect(p, ')');
    if (p->in_bodies)
        ll_resolve_block_addresses(p);
    return address;
}

static Attr *parse_assembly(Parser *p) {
    uint64_t flags = 0;
    for (uint64_t flag; ll_accept_name(p, NAMES_ASSEMBLY_FLAG, &flag);)
        flags |= flag;
    Str text = ll_string(p);
    ll_expect(p, ',');
    return reader_assembly(&p->r, text, ll_string(p), flags);
}

static Attr *parse_bytes(Parser *p, Type *type) {
    Token at = p->token;
    Str bytes = ll_string(p);
    if (type->kind != TYPE_ARRAY || type->element != p->ctx->i8 || type->number != bytes.length)
        ll_fail(p, &at, "the string is of type '[%zu x i8]', not '%s'", bytes.length,
                type_text(p->ctx, type));
    return const_data(p->ctx, type, bytes.data);
}

static Attr *parse_splat(Parser *p, Type *type, const Token *at) {
    ll_expect(p, '(');
    Attr *element = ll_typed_constant(p);
    ll_expect(p, ')');
    if (!type_is_vector(type) || type->element != element->type)
        ll_fail(p, at, "a splat of '%s' cannot be of type '%s'", type_text(p->ctx, element->type),
                type_text(p->ctx, type));
    reader_spend(ll_at(p, at), type->number);
    return const_splat(p->ctx, type, element);
}

// The constants that start with a word of their own.
static Attr *parse_keyword(Parser *p, Type *type) {
    Token at = p->token;
    Reader *r = ll_at(p, &at);
    if (ll_accept_word(p, "poison"))
        return reader_filler(r, ATTR_POISON, type);
    if (ll_accept_word(p, "undef"))
        return reader_filler(r, ATTR_UNDEF, type);
    if (ll_accept_word(p, "zeroinitializer") ||
        ((type_is_pointer(type) || type->kind == TYPE_TARGET) && ll_accept_word(p, "null")) ||
        (type->kind == TYPE_TOKEN && ll_accept_word(p, "none")))
        return reader_filler(r, ATTR_ZERO, type);
    if (ll_accept_word(p, "true") || ll_accept_word(p, "false"))
        return const_int(p->ctx, p->ctx->i1, at.text.data[0] == 't');
    if (ll_accept_word(p, "splat"))
        return parse_splat(p, type, &at);
    if (ll_accept_word(p, "c"))
        return parse_bytes(p, type);
    if (ll_accept_word(p, "blockaddress"))
        return parse_block_address(p, type);
    if (ll_accept_word(p, "asm"))
        return parse_assembly(p);
    if (ll_accept_word(p, "dso_local_equivalent") || ll_accept_word(p, "no_cfi"))
        return reader_wrapped(r, at.text, LIST(Attr *, &ll_global(p, type)->address));
    if (ll_accept_word(p, "ptrauth")) {
        ll_expect(p, '(');
        uint32_t count = parse_list(p, ')');
        Attr **parts = pop_constants(p, count);
        return reader_wrapped(ll_at(p, &at), at.text, count, parts);
    }
    return NULL;
}

static Attr *parse_word(Parser *p, Type *type) {
    if (str_starts_with(p->token.text, "f0x"))
        return ll_float(p, type);
    if (str_starts_with(p->token.text, "u0x") || str_starts_with(p->token.text, "s0x"))
        return ll_integer(p, type);
    return ll_word(p).class == WORD_OPCODE ? ll_expression(p) : parse_keyword(p, type);
}

Attr *ll_constant(Parser *p, Type *type) {
    if (p->token.kind == TOKEN_INTEGER)
        return ll_integer(p, type);
    uint32_t offset = p->token.offset;
    int kind = p->token.kind;
    ll_descend(p);
    Attr *constant = NULL;
    if (kind == TOKEN_FLOAT)
        constant = ll_float(p, type);
    else if (kind == TOKEN_GLOBAL)
        constant = &ll_global(p, type)->address;
    else if (kind == TOKEN_WORD)
        constant = parse_word(p, type);
    else if (kind == '[' || kind == '{' || kind == '<')
        constant = parse_aggregate(p, type);
    p->depth--;
    if (!constant)
        ll_expected(p, arena_format(p->r.arena, "a %s of type '%s'",
                                    p->r.function && !p->depth ? "value" : "constant",
                                    type_text(p->ctx, type))
                           .data);
    if (constant->type != type)
        fail_at_offset(p->ctx, offset, "this is of type '%s', but '%s' is expected",
                       type_text(p->ctx, constant->type), type_text(p->ctx, type));
    return constant;
}

Attr *ll_typed_constant(Parser *p) {
    return ll_constant(p, ll_value_type(p));
}
