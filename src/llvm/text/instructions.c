// Parses instructions other than calls, by the shapes that ops.def gives them.
#include "llvm/text/parser.h"

// An instruction being read. Its operands are pushed on the reader.
typedef struct Instruction {
    Opcode code;
    uint16_t flags;
    uint32_t origin;
} Instruction;

static Reader *at_instruction(Parser *p, const Instruction *in) {
    p->r.origin = in->origin;
    return &p->r;
}

static Value *push(Parser *p, Value *value) {
    reader_push(&p->r, value);
    return value;
}

static Value *push_typed(Parser *p) {
    return push(p, ll_typed_value(p));
}

static Value *push_next(Parser *p) {
    ll_expect(p, ',');
    return push_typed(p);
}

static Op *make(Parser *p, const Instruction *in, Type *type) {
    Op *op = reader_op_of_pushed(at_instruction(p, in), in->code, type ? type : p->ctx->void_type);
    op->flags = in->flags;
    return op;
}

// Takes a comma unless it starts the attachments.
static bool accept_operand_comma(Parser *p) {
    uint32_t comma = p->token.offset;
    if (!ll_accept(p, ','))
        return false;
    if (p->token.kind != TOKEN_METADATA)
        return true;
    ll_seek(p, comma);
    return false;
}

static Type *push_pair(Parser *p) {
    Type *type = push_typed(p)->type;
    ll_expect(p, ',');
    push(p, ll_value(p, type));
    return type;
}

static Op *parse_compare(Parser *p, const Instruction *in) {
    uint8_t predicate = ll_predicate(p, in->code);
    Op *op = make(p, in, reader_compare_type(&p->r, push_pair(p)));
    op->mode = predicate;
    return op;
}

static Value *parse_cast(Parser *p, const Instruction *in) {
    Value *value = ll_typed_value(p);
    ll_expect_word(p, "to");
    Type *type = ll_value_type(p);
    Op *op = reader_cast(at_instruction(p, in), in->code, value, type);
    if (!op)
        return value;
    op->flags = in->flags;
    return &op->value;
}

static Op *parse_shuffle(Parser *p, const Instruction *in) {
    Type *type = push_typed(p)->type;
    push_next(p);
    ll_expect(p, ',');
    Token at = p->token;
    Value *mask = ll_typed_value(p);
    Attr *positions;
    Op *op = make(p, in, reader_shuffle_type(ll_at(p, &at), type, mask, &positions));
    op->positions = positions;
    return op;
}

static Op *parse_part_access(Parser *p, const Instruction *in) {
    Type *whole = push_typed(p)->type;
    if (in->code == OP_INSERTVALUE)
        push_next(p);
    ll_expect(p, ',');
    Token at = p->token;
    Attr *positions = ll_positions(p);
    Type *part = reader_part_type(ll_at(p, &at), whole, positions);
    Op *op = make(p, in, in->code == OP_INSERTVALUE ? whole : part);
    op->positions = positions;
    return op;
}

static Op *parse_gep(Parser *p, const Instruction *in) {
    Type *element = ll_type(p);
    Type *type = push_next(p)->type;
    while (accept_operand_comma(p))
        type = reader_gep_type(&p->r, type, push_typed(p)->type);
    Op *op = make(p, in, type);
    op->element_type = element;
    return op;
}

// ---- Memory

// After the word "align".
static void parse_alignment(Parser *p, Op *op) {
    Reader *r = ll_at(p, &p->token);
    reader_set_alignment(r, op, ll_unsigned(p));
}

static Op *parse_alloca(Parser *p, const Instruction *in) {
    uint8_t mode = ll_accept_word(p, "inalloca") ? ALLOCA_INALLOCA : 0;
    mode |= ll_accept_word(p, "swifterror") ? ALLOCA_SWIFTERROR : 0;
    Type *element = ll_type(p);
    bool more = accept_operand_comma(p);
    if (more && !ll_is_word(p, "align") && !ll_is_word(p, "addrspace")) {
        push_typed(p);
        more = accept_operand_comma(p);
    } else {
        push(p, &const_int(p->ctx, p->ctx->i32, 1)->value);
    }
    Op *op = make(p, in, p->ctx->pointers[0]);
    op->element_type = element;
    op->mode = mode;
    for (; more; more = accept_operand_comma(p)) {
        if (ll_is_word(p, "addrspace")) {
            op->type = reader_pointer_type(&p->r, ll_address_space(p, 0));
        } else {
            ll_expect_word(p, "align");
            parse_alignment(p, op);
        }
    }
    if (!op->alignment)
        reader_default_alignment(at_instruction(p, in), op);
    return op;
}

static uint8_t parse_keyword(Parser *p, const Keyword *names, uint32_t count, const char *what) {
    for (uint32_t i = 0; i < count; i++)
        if (ll_accept_word(p, names[i]))
            return (uint8_t)i;
    ll_expected(p, what);
}

static uint8_t parse_ordering(Parser *p) {
    return parse_keyword(p, ordering_names, ORDERING_COUNT, "an ordering, such as 'monotonic'");
}

static void parse_atomicity(Parser *p, Op *op) {
    if (ll_accept_word(p, "syncscope")) {
        ll_expect(p, '(');
        Str scope = ll_string(p);
        op->scope = scope.length ? attr_string(p->ctx, scope) : NULL;
        ll_expect(p, ')');
    }
    op->ordering = parse_ordering(p);
    if (op->code == OP_CMPXCHG)
        op->failure_ordering = parse_ordering(p);
}

static Op *parse_access(Parser *p, Instruction *in) {
    bool atomic = (in->code != OP_LOAD && in->code != OP_STORE) || ll_accept_word(p, "atomic");
    if (atomic)
        in->flags |= ll_flags(p, in->code);
    uint8_t mode = 0;
    if (in->code == OP_ATOMICRMW)
        mode = parse_keyword(p, atomic_op_names, ATOMIC_OP_COUNT, "an operation, such as 'add'");
    Type *type = in->code == OP_LOAD ? ll_value_type(p) : push_typed(p)->type;
    Type *second = push_next(p)->type;
    if (in->code == OP_CMPXCHG) {
        push_next(p);
        type = type_struct(
            p->ctx, LIST(Type *, reader_member_type(at_instruction(p, in), second), p->ctx->i1),
            false);
    }
    if (in->code == OP_ATOMICRMW)
        type = second;
    Op *op = make(p, in, in->code == OP_STORE ? NULL : type);
    op->mode = mode;
    if (atomic)
        parse_atomicity(p, op);
    if (accept_operand_comma(p)) {
        if (!ll_accept_word(p, "align"))
            ll_expected(p, "'align' or metadata");
        parse_alignment(p, op);
    } else {
        reader_default_alignment(at_instruction(p, in), op);
    }
    return op;
}

// ---- Control flow

static void push_label(Parser *p) {
    ll_expect_word(p, "label");
    Block *block = ll_block(p);
    vec_push(p->r.arena, &p->block_stack, block);
}

static void push_labels(Parser *p) {
    ll_expect(p, '[');
    for (bool first = true; ll_more(p, ']', &first);)
        push_label(p);
}

// Gives the operation an edge to each label that was pushed.
static Op *add_edges(Parser *p, Op *op) {
    if (p->block_stack.count)
        op_add_edges(p->ctx, op, p->block_stack.count);
    for (uint32_t i = 0; i < p->block_stack.count; i++)
        edge_set_target(op_edge(op, i), p->block_stack.items[i]);
    p->block_stack.count = 0;
    return op;
}

static Op *parse_branch(Parser *p, Instruction *in) {
    if (!ll_is_word(p, "label")) {
        in->code = OP_COND_BR;
        push_typed(p);
        ll_expect(p, ',');
        push_label(p);
        ll_expect(p, ',');
    }
    push_label(p);
    return add_edges(p, make(p, in, NULL));
}

static Op *parse_switch(Parser *p, const Instruction *in) {
    push_typed(p);
    ll_expect(p, ',');
    push_label(p);
    ll_expect(p, '[');
    while (!ll_accept(p, ']')) {
        Token at = p->token;
        Attr *label = ll_typed_constant(p);
        if (label->code != ATTR_INTEGER)
            ll_fail(p, &at, "a case of a switch must be an integer constant");
        vec_push(p->r.arena, &p->attr_stack, label);
        ll_expect(p, ',');
        push_label(p);
    }
    Op *op = add_edges(p, make(p, in, NULL));
    for (uint32_t i = op_edge_count(op); --i;)
        op_edge(op, i)->label = vec_pop(&p->attr_stack);
    return op;
}

static Op *parse_return(Parser *p, const Instruction *in) {
    Type *type = ll_type(p);
    if (type->kind != TYPE_VOID)
        push(p, ll_value(p, type));
    return make(p, in, NULL);
}

static Value *parse_phi(Parser *p, const Instruction *in) {
    uint16_t flags = ll_flags(p, OP_SELECT);
    Type *type = ll_value_type(p);
    for (bool more = p->token.kind == '['; more; more = accept_operand_comma(p)) {
        ll_expect(p, '[');
        push(p, ll_value(p, type));
        ll_expect(p, ',');
        Block *from = ll_block(p);
        vec_push(p->r.arena, &p->block_stack, from);
        ll_expect(p, ']');
    }
    Phi phi = reader_phi(at_instruction(p, in), type, p->block_stack.count, flags);
    for (uint32_t i = 0; i < phi.count; i++) {
        use_init(&phi.incoming[i].use, NULL, p->r.operands.items[i]);
        phi.incoming[i].from = p->block_stack.items[i];
    }
    p->r.operands.count = p->block_stack.count = 0;
    return &phi.argument->value;
}

// ---- What only CPUs run

static Op *parse_call_with_edges(Parser *p, const Instruction *in) {
    Op *op = ll_call(p, in->code, in->origin);
    op->flags = in->flags;
    if (in->code == OP_CALL)
        return op;
    ll_expect_word(p, "to");
    push_label(p);
    if (in->code == OP_CALLBR) {
        push_labels(p);
    } else {
        ll_expect_word(p, "unwind");
        push_label(p);
    }
    return add_edges(p, op);
}

static Type *push_pad(Parser *p, const char *word) {
    ll_expect_word(p, word);
    return push(p, ll_value(p, type_simple(p->ctx, TYPE_TOKEN)))->type;
}

// Returns whether it unwinds to a label.
static bool push_unwind(Parser *p) {
    ll_expect_word(p, "unwind");
    bool to_caller = ll_accept_word(p, "to");
    if (to_caller)
        ll_expect_word(p, "caller");
    else
        push_label(p);
    return !to_caller;
}

static Op *parse_cpu_only(Parser *p, const Instruction *in) {
    Type *type = NULL;
    bool mode = false;
    switch (in->code) {
    case OP_INDIRECTBR:
        push_typed(p);
        ll_expect(p, ',');
        push_labels(p);
        break;
    case OP_VA_ARG:
        push_typed(p);
        ll_expect(p, ',');
        type = ll_value_type(p);
        break;
    case OP_LANDINGPAD:
        type = ll_value_type(p);
        mode = ll_accept_word(p, "cleanup");
        while (ll_accept_word(p, "catch") || ll_accept_word(p, "filter"))
            push_typed(p);
        break;
    case OP_CATCHSWITCH:
        type = push_pad(p, "within");
        push_labels(p);
        mode = push_unwind(p);
        break;
    case OP_CATCHRET:
        push_pad(p, "from");
        ll_expect_word(p, "to");
        push_label(p);
        break;
    case OP_CLEANUPRET:
        push_pad(p, "from");
        push_unwind(p);
        break;
    case OP_CATCHPAD:
    case OP_CLEANUPPAD:
        type = push_pad(p, "within");
        ll_expect(p, '[');
        for (bool first = true; ll_more(p, ']', &first);)
            push(p, ll_argument(p, ll_value_type(p)));
        break;
    default:
        push_typed(p);
    }
    Op *op = add_edges(p, make(p, in, type));
    op->mode = mode;
    return op;
}

// ---- Any instruction

static Op *parse_by_shape(Parser *p, Instruction *in) {
    Type *type;
    Op *op;
    switch (op_infos[in->code].shape) {
    case SHAPE_INTEGER_BINARY:
    case SHAPE_FLOAT_BINARY:
        return make(p, in, push_pair(p));
    case SHAPE_FLOAT_UNARY:
    case SHAPE_FREEZE:
        return make(p, in, push_typed(p)->type);
    case SHAPE_COMPARE:
        return parse_compare(p, in);
    case SHAPE_SELECT:
        push_typed(p);
        push_next(p);
        return make(p, in, push_next(p)->type);
    case SHAPE_EXTRACT_ELEMENT:
        type = push_typed(p)->type;
        push_next(p);
        return make(p, in, reader_element_type(at_instruction(p, in), type));
    case SHAPE_INSERT_ELEMENT:
        type = push_typed(p)->type;
        push_next(p);
        push_next(p);
        return make(p, in, type);
    case SHAPE_SHUFFLE:
        return parse_shuffle(p, in);
    case SHAPE_EXTRACT_VALUE:
    case SHAPE_INSERT_VALUE:
        return parse_part_access(p, in);
    case SHAPE_ALLOCA:
        return parse_alloca(p, in);
    case SHAPE_GEP:
        return parse_gep(p, in);
    case SHAPE_LOAD:
    case SHAPE_STORE:
    case SHAPE_ATOMIC_RMW:
    case SHAPE_CMPXCHG:
        return parse_access(p, in);
    case SHAPE_FENCE:
        op = make(p, in, NULL);
        parse_atomicity(p, op);
        return op;
    case SHAPE_CALL:
        return parse_call_with_edges(p, in);
    case SHAPE_RETURN:
        return parse_return(p, in);
    case SHAPE_BRANCH:
        return parse_branch(p, in);
    case SHAPE_SWITCH:
        return parse_switch(p, in);
    case SHAPE_UNREACHABLE:
        return make(p, in, NULL);
    default:
        return parse_cpu_only(p, in);
    }
}

// Either of `op` and `location` may be null, to drop what it would hold.
static void parse_attachments(Parser *p, Op *op, Attr **location) {
    while (ll_accept(p, ',')) {
        bool is_location = p->token.kind == TOKEN_METADATA && str_is(p->token.text, "dbg");
        Attr *name = is_location && ll_accept(p, TOKEN_METADATA) ? NULL : ll_attachment_name(p);
        Attr *node = ll_node(p);
        if (name && op && op->code != OP_DEBUG)
            reader_attach(&p->r, op, name, node);
        else if (!name && location && node_is(node, NODE_LOCATION))
            *location = node;
    }
}

Value *ll_instruction(Parser *p) {
    Instruction in = {.origin = p->token.offset + 1};
    Word word = ll_word(p);
    uint64_t tail = TAIL_NONE;
    if (UNLIKELY(word.class != WORD_OPCODE)) {
        if (ll_accept_word(p, "phi")) {
            Value *phi = parse_phi(p, &in);
            parse_attachments(p, NULL, &value_as_argument(phi)->location);
            return phi;
        }
        if (!ll_accept_name(p, NAMES_TAIL, &tail))
            ll_expected(p, "an instruction");
        if (!ll_is_word(p, "call"))
            ll_expected(p, "'call'");
        word.number = OP_CALL;
    }
    ll_next(p);
    in.code = word.number;
    in.flags = ll_flags(p, in.code);
    Op *before = p->r.block->last;
    Value *result =
        op_infos[in.code].shape == SHAPE_CAST ? parse_cast(p, &in) : &parse_by_shape(p, &in)->value;
    Op *op = p->r.block->last == before ? NULL : p->r.block->last;
    if (op && op->code == OP_CALL)
        op->mode = (uint8_t)tail;
    parse_attachments(p, op, op ? &op->location : NULL);
    return result;
}
