// Reads the records of instructions other than calls.
#include "llvm/bitcode/bitcode.h"

// Beside an alloca's alignment, whose three top bits follow these.
enum { ALLOCA_IS_ARGUMENT = 1 << 5, ALLOCA_IS_ERROR = 1 << 7 };
enum { RMW_ELEMENTWISE = 1 << 5 }; // one atomic on the whole vector serves too

static Value *push_typed(Bitcode *b) {
    Value *value = bc_take_typed_value(b);
    reader_push(&b->r, value);
    return value;
}

static void push(Bitcode *b, Type *type) {
    reader_push(&b->r, bc_take_value(b, type));
}

static Op *make(Bitcode *b, Opcode code, Type *type) {
    return reader_op_of_pushed(&b->r, code, type ? type : b->ctx->void_type);
}

static Op *with_flags(Bitcode *b, Op *op) {
    if (bits_left(&b->s))
        op->flags = bc_flags(op->code, bits_take(&b->s));
    return op;
}

static Type *take_value_type(Bitcode *b) {
    Type *type = bc_take_type(b);
    if (UNLIKELY(!reader_is_value_type(type)))
        reader_fail(&b->r, "a value cannot be of type '%s'", type_text(b->ctx, type));
    return type;
}

// ---- Arithmetic, vectors and aggregates

static Op *read_binary(Bitcode *b) {
    Value *operands[2] = {bc_take_typed_value(b)};
    Type *type = operands[0]->type;
    operands[1] = bc_take_value(b, type);
    Opcode code = bc_binary_opcode(b, bits_take(&b->s), type);
    return with_flags(b, reader_op(&b->r, code, type, 2, operands));
}

static Op *read_unary(Bitcode *b) {
    Type *type = push_typed(b)->type;
    uint64_t code = bits_take(&b->s);
    if (code)
        bc_fail_missing(b, "unary operation", code);
    return with_flags(b, make(b, OP_FNEG, type));
}

static Value *read_cast(Bitcode *b) {
    Value *value = bc_take_typed_value(b);
    Type *type = take_value_type(b);
    Op *op = reader_cast(&b->r, bc_cast_opcode(b, bits_take(&b->s)), value, type);
    return op ? &with_flags(b, op)->value : value;
}

static Op *read_compare(Bitcode *b) {
    Type *type = push_typed(b)->type;
    push(b, type);
    uint64_t predicate = bits_take(&b->s);
    Op *op = make(b, bc_compare_opcode(b, predicate), reader_compare_type(&b->r, type));
    op->mode = (uint8_t)predicate;
    return with_flags(b, op);
}

// The condition is stored last.
static Op *read_select(Bitcode *b) {
    Value *operands[3];
    operands[1] = bc_take_typed_value(b);
    operands[2] = bc_take_value(b, operands[1]->type);
    operands[0] = bc_take_typed_value(b);
    return with_flags(b, reader_op(&b->r, OP_SELECT, operands[1]->type, 3, operands));
}

static Op *read_element_access(Bitcode *b, Opcode code) {
    Type *vector = push_typed(b)->type;
    Type *element = reader_element_type(&b->r, vector);
    if (code == OP_INSERTELEMENT)
        push(b, element);
    push_typed(b);
    return make(b, code, code == OP_INSERTELEMENT ? vector : element);
}

static Op *read_shuffle(Bitcode *b) {
    Type *type = push_typed(b)->type;
    push(b, type);
    Attr *positions;
    type = reader_shuffle_type(&b->r, type, bc_take_typed_value(b), &positions);
    Op *op = make(b, OP_SHUFFLEVECTOR, type);
    op->positions = positions;
    return op;
}

static Op *read_part_access(Bitcode *b, Opcode code) {
    Type *whole = push_typed(b)->type;
    if (code == OP_INSERTVALUE)
        push_typed(b);
    int32_t indices[LIMIT_NESTING];
    uint32_t count = bits_left(&b->s);
    for (uint32_t i = 0; i < count; i++) {
        uint64_t index = bits_take(&b->s);
        if (i == LIMIT_NESTING || index > INT32_MAX)
            reader_fail(&b->r, "the indices name no part of '%s'", type_text(b->ctx, whole));
        indices[i] = (int32_t)index;
    }
    Attr *positions = attr_int_list(b->ctx, count, indices);
    Type *part = reader_part_type(&b->r, whole, positions);
    Op *op = make(b, code, code == OP_INSERTVALUE ? whole : part);
    op->positions = positions;
    return op;
}

// ---- Memory

static Op *read_gep(Bitcode *b) {
    uint16_t flags = bc_flags(OP_GEP, bits_take(&b->s));
    Type *element = bc_take_type(b);
    Type *type = push_typed(b)->type;
    while (bits_left(&b->s))
        type = reader_gep_type(&b->r, type, push_typed(b)->type);
    Op *op = make(b, OP_GEP, type);
    op->flags = flags;
    op->element_type = element;
    return op;
}

static void set_alignment(Bitcode *b, Op *op, uint64_t field) {
    op->alignment = bc_alignment(b, field);
    if (UNLIKELY(!field))
        reader_default_alignment(&b->r, op);
}

static Op *read_alloca(Bitcode *b) {
    Stream *s = &b->s;
    Type *element = bc_take_type(b);
    Type *count_type = bc_take_type(b);
    Value *count = bc_value(b, (uint32_t)bits_take(s), count_type);
    uint64_t bits = bits_take(s);
    uint64_t space = bits_left(s) ? bits_take(s) : b->r.module->layout.alloca_space;
    Op *op = reader_op(&b->r, OP_ALLOCA, reader_pointer_type(&b->r, space), 1, &count);
    op->element_type = element;
    op->mode = (bits & ALLOCA_IS_ARGUMENT ? ALLOCA_INALLOCA : 0) |
               (bits & ALLOCA_IS_ERROR ? ALLOCA_SWIFTERROR : 0);
    set_alignment(b, op, (bits & 31) | (bits >> 8 & 7) << 5);
    return op;
}

static uint8_t take_ordering(Bitcode *b) {
    uint64_t ordering = bits_take(&b->s);
    if (ordering == ORDERING_NONE || ordering >= ORDERING_COUNT)
        bc_fail_missing(b, "ordering", ordering);
    return (uint8_t)ordering;
}

static Op *take_atomicity(Bitcode *b, Op *op) {
    op->ordering = take_ordering(b);
    uint64_t scope = bits_take(&b->s);
    // A module that names no scopes, as Zig's do, has LLVM's own two.
    if (UNLIKELY(!b->sync_scopes.count)) {
        vec_push(b->r.arena, &b->sync_scopes, attr_string(b->ctx, STR("singlethread")));
        vec_push(b->r.arena, &b->sync_scopes, attr_string(b->ctx, STR("")));
    }
    if (scope >= b->sync_scopes.count)
        bc_fail_missing(b, "synchronisation scope", scope);
    op->scope = b->sync_scopes.items[scope]->count ? b->sync_scopes.items[scope] : NULL;
    return op;
}

static inline Op *finish_access(Bitcode *b, Op *op) {
    set_alignment(b, op, bits_take(&b->s));
    op->flags = bits_take(&b->s) ? FLAG_VOLATILE : 0;
    return op;
}

static inline Op *read_load(Bitcode *b) {
    Value *pointer = bc_take_typed_value(b);
    return finish_access(b, reader_op(&b->r, OP_LOAD, take_value_type(b), 1, &pointer));
}

static inline Op *read_store(Bitcode *b) {
    Value *operands[2];
    operands[1] = bc_take_typed_value(b);
    operands[0] = bc_take_typed_value(b);
    return finish_access(b, reader_op(&b->r, OP_STORE, b->ctx->void_type, 2, operands));
}

static Op *read_cmpxchg(Bitcode *b) {
    push_typed(b);
    Type *type = reader_member_type(&b->r, push_typed(b)->type);
    push(b, type);
    Op *op = make(b, OP_CMPXCHG, type_struct(b->ctx, LIST(Type *, type, b->ctx->i1), false));
    op->flags = bits_take(&b->s) ? FLAG_VOLATILE : 0;
    take_atomicity(b, op);
    op->failure_ordering = take_ordering(b);
    op->flags |= bits_take(&b->s) ? FLAG_WEAK : 0;
    set_alignment(b, op, bits_take_optional(&b->s));
    return op;
}

static Op *read_atomic_rmw(Bitcode *b) {
    push_typed(b);
    Op *op = make(b, OP_ATOMICRMW, push_typed(b)->type);
    uint64_t operation = bits_take(&b->s) & ~(uint64_t)RMW_ELEMENTWISE;
    if (operation >= ATOMIC_OP_COUNT)
        bc_fail_missing(b, "atomic operation", operation);
    op->mode = (uint8_t)operation;
    op->flags = bits_take(&b->s) ? FLAG_VOLATILE : 0;
    take_atomicity(b, op);
    set_alignment(b, op, bits_take_optional(&b->s));
    return op;
}

// ---- Control flow

Block *bc_take_block(Bitcode *b) {
    uint64_t id = bits_take(&b->s);
    if (id >= b->block_count)
        bc_fail_missing(b, "block", id);
    return b->blocks[id];
}

Op *bc_take_edges(Bitcode *b, Op *op, uint64_t count) {
    if (count > bits_left(&b->s))
        bits_fail_short(&b->s);
    if (count)
        op_add_edges(b->ctx, op, (uint32_t)count);
    for (uint32_t i = 0; i < count; i++)
        edge_set_target(op_edge(op, i), bc_take_block(b));
    return op;
}

// The condition is stored last.
static Op *read_branch(Bitcode *b) {
    if (bits_left(&b->s) < 3)
        return bc_take_edges(b, make(b, OP_BR, NULL), 1);
    b->s.next += 2;
    push(b, b->ctx->i1);
    b->s.next -= 3;
    return bc_take_edges(b, make(b, OP_COND_BR, NULL), 2);
}

static Op *read_switch(Bitcode *b) {
    push(b, bc_take_type(b));
    Op *op = make(b, OP_SWITCH, NULL);
    op_add_edges(b->ctx, op, bits_left(&b->s) / 2 + 1);
    for (uint32_t i = 0; i < op_edge_count(op); i++) {
        Edge *edge = op_edge(op, i);
        edge->label = i ? bc_constant(b, bits_take(&b->s)) : NULL;
        if (i && edge->label->code != ATTR_INTEGER)
            reader_fail(&b->r, "a case of a switch must be an integer constant");
        edge_set_target(edge, bc_take_block(b));
    }
    return op;
}

static Value *read_phi(Bitcode *b) {
    Stream *s = &b->s;
    Type *type = bc_take_type(b);
    uint16_t flags = bits_left(s) % 2 ? bc_flags(OP_SELECT, s->end[-1]) : 0;
    Phi phi = reader_phi(&b->r, type, bits_left(s) / 2, flags);
    for (uint32_t i = 0; i < phi.count; i++) {
        uint32_t id = b->values.count - (uint32_t)bits_take_signed(s);
        use_init(&phi.incoming[i].use, NULL, bc_value(b, id, type));
        phi.incoming[i].from = bc_take_block(b);
    }
    return &phi.argument->value;
}

// ---- What only CPUs run

static Op *read_landing_pad(Bitcode *b) {
    Type *type = take_value_type(b);
    bool is_cleanup = bits_take(&b->s);
    for (uint64_t clauses = bits_take(&b->s); clauses; clauses--) {
        bits_take(&b->s); // its type tells a filter from a catch
        push_typed(b);
    }
    Op *op = make(b, OP_LANDINGPAD, type);
    op->mode = is_cleanup;
    return op;
}

static Op *read_funclet_op(Bitcode *b) {
    Stream *s = &b->s;
    Type *token = type_simple(b->ctx, TYPE_TOKEN);
    push(b, token);
    if (s->code == RECORD_CLEANUP_RETURN)
        return bc_take_edges(b, make(b, OP_CLEANUPRET, NULL), bits_left(s) != 0);
    if (s->code == RECORD_CATCH_RETURN)
        return bc_take_edges(b, make(b, OP_CATCHRET, NULL), 1);
    uint64_t count = bits_take(s);
    if (s->code == RECORD_CATCH_SWITCH) {
        Op *op = make(b, OP_CATCHSWITCH, token);
        op->mode = bits_left(s) > count;
        return bc_take_edges(b, op, count + op->mode);
    }
    for (; count; count--)
        push_typed(b);
    return make(b, s->code == RECORD_CATCH_PAD ? OP_CATCHPAD : OP_CLEANUPPAD, token);
}

static Op *read_cpu_only(Bitcode *b) {
    switch (b->s.code) {
    case RECORD_INVOKE:
        return bc_read_invoke(b);
    case RECORD_CALL_BRANCH:
        return bc_read_call_branch(b);
    case RECORD_INDIRECT_BRANCH:
        push(b, bc_take_type(b));
        return bc_take_edges(b, make(b, OP_INDIRECTBR, NULL), bits_left(&b->s));
    case RECORD_VA_ARG:
        push(b, bc_take_type(b));
        return make(b, OP_VA_ARG, take_value_type(b));
    case RECORD_RESUME:
        push_typed(b);
        return make(b, OP_RESUME, NULL);
    case RECORD_LANDING_PAD:
        return read_landing_pad(b);
    case RECORD_CLEANUP_RETURN:
    case RECORD_CATCH_RETURN:
    case RECORD_CATCH_PAD:
    case RECORD_CLEANUP_PAD:
    case RECORD_CATCH_SWITCH:
        return read_funclet_op(b);
    default:
        bc_fail_missing(b, "kind of instruction", b->s.code);
    }
}

// ---- Any instruction

static Op *read_op(Bitcode *b) {
    switch (b->s.code) {
    case RECORD_LOAD:
        return read_load(b);
    case RECORD_STORE:
        return read_store(b);
    case RECORD_GEP:
        return read_gep(b);
    case RECORD_CALL:
        return bc_read_call(b);
    case RECORD_BINARY:
        return read_binary(b);
    case RECORD_UNARY:
        return read_unary(b);
    case RECORD_COMPARE:
        return read_compare(b);
    case RECORD_SELECT:
        return read_select(b);
    case RECORD_FREEZE:
        return make(b, OP_FREEZE, push_typed(b)->type);
    case RECORD_EXTRACT_ELEMENT:
        return read_element_access(b, OP_EXTRACTELEMENT);
    case RECORD_INSERT_ELEMENT:
        return read_element_access(b, OP_INSERTELEMENT);
    case RECORD_SHUFFLE:
        return read_shuffle(b);
    case RECORD_EXTRACT_VALUE:
        return read_part_access(b, OP_EXTRACTVALUE);
    case RECORD_INSERT_VALUE:
        return read_part_access(b, OP_INSERTVALUE);
    case RECORD_ALLOCA:
        return read_alloca(b);
    case RECORD_ATOMIC_LOAD:
        return take_atomicity(b, read_load(b));
    case RECORD_ATOMIC_STORE:
        return take_atomicity(b, read_store(b));
    case RECORD_CMPXCHG:
        return read_cmpxchg(b);
    case RECORD_ATOMIC_RMW:
        return read_atomic_rmw(b);
    case RECORD_FENCE:
        return take_atomicity(b, make(b, OP_FENCE, NULL));
    case RECORD_RETURN:
        if (bits_left(&b->s))
            push_typed(b);
        return make(b, OP_RET, NULL);
    case RECORD_BRANCH:
        return read_branch(b);
    case RECORD_SWITCH:
        return read_switch(b);
    case RECORD_UNREACHABLE:
        return make(b, OP_UNREACHABLE, NULL);
    default:
        return read_cpu_only(b);
    }
}

Value *bc_read_instruction(Bitcode *b) {
    if (b->s.code == RECORD_CAST)
        return read_cast(b);
    return b->s.code == RECORD_PHI ? read_phi(b) : &read_op(b)->value;
}
