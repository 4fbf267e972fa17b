// Parses calls, and the two forms of debug operation: records, and calls to llvm.dbg.*.
#include "llvm/text/parser.h"

// Pushes the values that a debug operation describes: one, a list, or none for any other node.
static void push_debug_values(Parser *p) {
    if (p->token.kind == TOKEN_METADATA && str_is(p->token.text, "DIArgList")) {
        ll_next(p);
        ll_expect(p, '(');
        for (bool first = true; ll_more(p, ')', &first);)
            reader_push(&p->r, ll_typed_value(p));
    } else if (p->token.kind == TOKEN_METADATA || p->token.kind == '!') {
        ll_metadata(p);
    } else {
        reader_push(&p->r, ll_typed_value(p));
    }
}

static void start_debug_operand(Parser *p, bool is_call, bool is_first) {
    ll_expect(p, is_first ? '(' : ',');
    // llvm.dbg.value once took an offset.
    if (is_call && !is_first && ll_accept_word(p, "i64")) {
        ll_signed(p);
        ll_expect(p, ',');
    }
    if (is_call)
        ll_expect_word(p, "metadata");
}

// From the '(' to the last operand that both forms have.
static Op *parse_debug_operands(Parser *p, DebugKind kind, bool is_call, uint32_t origin) {
    Attr *nodes[4] = {0};
    start_debug_operand(p, is_call, true);
    if (kind == DEBUG_LABEL)
        nodes[0] = ll_node(p);
    else
        push_debug_values(p);
    uint32_t count = kind == DEBUG_LABEL ? 0 : kind == DEBUG_ASSIGN ? 4 : 2;
    for (uint32_t i = 0; i < count; i++) {
        if (is_call && i == 1 && count == 2 &&
            p->token.kind == ')') { // the oldest had no expression
            nodes[i] = node_define(p->ctx, node_create(p->ctx), NODE_EXPRESSION, false, 0);
            break;
        }
        start_debug_operand(p, is_call, false);
        if (i == 3) {
            uint32_t values = p->r.operands.count;
            push_debug_values(p);
            reader_push(&p->r, &const_poison(p->ctx, p->ctx->pointers[0])->value);
            p->r.operands.count = values + 1;
            start_debug_operand(p, is_call, false);
        }
        nodes[i] = ll_node(p);
    }
    p->r.origin = origin;
    return reader_debug_op(&p->r, kind, nodes);
}

void ll_debug_record(Parser *p) {
    uint32_t origin = p->token.offset + 1;
    uint64_t kind;
    if (!names_find(NAMES_DEBUG_RECORD, p->token.text, &kind)) {
        ll_warn_unknown(p, "debug record");
        ll_next(p);
        if (p->token.kind != '(')
            ll_expected_char(p, '(');
        ll_skip_parentheses(p);
        return;
    }
    ll_next(p);
    Op *op = parse_debug_operands(p, (DebugKind)kind, false, origin);
    ll_expect(p, ',');
    Attr *location = ll_node(p);
    op->location = node_is(location, NODE_LOCATION) ? location : NULL;
    ll_expect(p, ')');
}

Value *ll_argument(Parser *p, Type *type) {
    if (LIKELY(type->kind != TYPE_METADATA))
        return ll_value(p, type);
    Attr *metadata = ll_metadata(p);
    return &attr_with_items(p->ctx, ATTR_METADATA, type, 0, 1, &metadata)->value;
}

// Pushes each one's value, type and attributes.
static void parse_arguments(Parser *p) {
    ll_expect(p, '(');
    for (bool first = true; ll_more(p, ')', &first);) {
        if (ll_accept(p, TOKEN_ELLIPSIS)) // a musttail call forwards its caller's
            continue;
        Type *type = ll_value_type(p);
        Attr *attributes = type->kind == TYPE_METADATA ? NULL : ll_param_attributes(p, p->pointee);
        vec_push(p->r.arena, &p->attr_stack, attributes);
        vec_push(p->r.arena, &p->type_stack, type);
        reader_push(&p->r, ll_argument(p, type));
    }
}

static Attr *parse_bundles(Parser *p) {
    if (!ll_accept(p, '['))
        return NULL;
    uint32_t base = p->attr_stack.count;
    for (bool first = true; ll_more(p, ']', &first);) {
        Attr *tag = attr_string(p->ctx, ll_string(p));
        uint32_t before = p->r.operands.count;
        ll_expect(p, '(');
        for (bool first_operand = true; ll_more(p, ')', &first_operand);)
            reader_push(&p->r, ll_argument(p, ll_value_type(p)));
        vec_push(p->r.arena, &p->attr_stack, tag);
        vec_push(p->r.arena, &p->attr_stack,
                 const_int(p->ctx, p->ctx->i64, p->r.operands.count - before));
    }
    uint32_t count = p->attr_stack.count - base;
    p->attr_stack.count = base;
    return count ? attr_array(p->ctx, count, p->attr_stack.items + base) : NULL;
}

// An intrinsic needs no declaration. Its name then stands for one function at each type that it is
// called with, and until the type is known, for `*undeclared`, which is in no module.
static Value *parse_callee(Parser *p, Type *pointer, Symbol **undeclared) {
    if (ll_is_word(p, "asm"))
        return ll_value(p, p->ctx->pointers[0]);
    if (p->token.kind != TOKEN_GLOBAL)
        return ll_value(p, pointer);
    if (!str_starts_with(p->token.text, "llvm.") || ll_lookup(p, &p->globals, &p->token)->defined)
        return symbol_value(ll_global(p, pointer));
    *undeclared = symbol_create(p->ctx, OP_FUNC);
    (*undeclared)->name = attr_string(p->ctx, p->token.text);
    (*undeclared)->is_intrinsic = true;
    (*undeclared)->op->origin = p->token.offset + 1;
    ll_next(p);
    return symbol_value(*undeclared);
}

static Value *declare_intrinsic(Parser *p, const Symbol *undeclared, Type *type, Type *pointer) {
    uint64_t key = (uint64_t)undeclared->name->index << 32 | type->index;
    MapValue *known = map_slot(p->r.arena, &p->implied_intrinsics, key);
    if (!known->pointer) {
        Symbol *function =
            module_add(p->r.module, OP_FUNC, symbol_name(undeclared), type, pointer->number);
        function->op->origin = undeclared->op->origin;
        known->pointer = function;
    }
    return symbol_value(known->pointer);
}

Op *ll_call(Parser *p, Opcode code, uint32_t origin) {
    Reader *r = &p->r;
    uint32_t convention = ll_convention(p);
    Attr *result_attributes = ll_param_attributes(p, NULL);
    Type *pointer = reader_pointer_type(r, ll_address_space(p, r->module->layout.program_space));
    Type *type = ll_type(p);
    Symbol *undeclared = NULL;
    Value *callee = parse_callee(p, pointer, &undeclared);
    int debug_kind = code == OP_CALL ? reader_debug_kind(callee) : -1;
    if (debug_kind >= 0) {
        Op *op = parse_debug_operands(p, (DebugKind)debug_kind, true, origin);
        ll_expect(p, ')');
        ll_function_attributes(p, NULL);
        return op;
    }
    reader_push(r, callee);
    vec_push(r->arena, &p->attr_stack, NULL);
    vec_push(r->arena, &p->attr_stack, result_attributes);
    parse_arguments(p);
    Attr *function_attributes = ll_function_attributes(p, NULL);
    p->attr_stack.items[ATTRIBUTES_OF_FUNCTION] = function_attributes;
    Attr *bundles = parse_bundles(p);

    r->origin = origin;
    if (type->kind != TYPE_FUNCTION)
        type = reader_function_type(r, type, p->type_stack.count, p->type_stack.items, false);
    if (undeclared)
        r->operands.items[0] = declare_intrinsic(p, undeclared, type, pointer);
    Op *op = reader_op_of_pushed(r, code, type->element);
    op->function_type = type;
    op_extra(op)->attributes = attribute_list(p->ctx, p->attr_stack.count, p->attr_stack.items);
    op_extra(op)->bundles = bundles;
    op_extra(op)->convention = convention;
    p->attr_stack.count = p->type_stack.count = 0;
    return op;
}
