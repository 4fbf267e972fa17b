// Reads calls, and the two forms of debug operation: records, and calls to llvm.dbg.*.
#include "llvm/bitcode/bitcode.h"

// The bits of a call's second field, beside its convention.
enum { CALL_TAIL = 1, CALL_MUST_TAIL = 1 << 14, CALL_NO_TAIL = 1 << 16, CALL_HAS_FLAGS = 1 << 17 };
static const uint64_t bundle_metadata_marker = 0x80000000;

// ---- Debug operations

static void push_described_value(Bitcode *b, const MetadataSlot *slot) {
    if (slot->type)
        reader_push(&b->r, bc_value(b, slot->first, slot->type));
}

// One value, a list, or none for any other metadata.
static void push_described_values(Bitcode *b, uint64_t id) {
    const MetadataSlot *slot = bc_metadata_slot(b, id);
    reader_spend(&b->r, slot->count);
    push_described_value(b, slot);
    for (uint32_t i = 0; i < slot->count; i++)
        push_described_value(b, bc_metadata_slot(b, b->listed_values.items[slot->first + i]));
}

static void push_assigned_address(Bitcode *b, uint64_t id) {
    uint32_t values = b->r.operands.count;
    push_described_values(b, id);
    reader_push(&b->r, &const_poison(b->ctx, b->ctx->pointers[0])->value);
    b->r.operands.count = values + 1;
}

Op *bc_read_debug_record(Bitcode *b) {
    Stream *s = &b->s;
    DebugKind kind = s->code == RECORD_DEBUG_DECLARE         ? DEBUG_DECLARE
                     : s->code == RECORD_DEBUG_ASSIGN        ? DEBUG_ASSIGN
                     : s->code == RECORD_DEBUG_LABEL         ? DEBUG_LABEL
                     : s->code == RECORD_DEBUG_DECLARE_VALUE ? DEBUG_DECLARE_VALUE
                                                             : DEBUG_VALUE;
    Attr *location = bc_metadata(b, bits_take(s));
    Attr *nodes[4] = {bc_metadata(b, bits_take(s))};
    if (kind != DEBUG_LABEL) {
        nodes[1] = bc_metadata(b, bits_take(s));
        if (s->code == RECORD_DEBUG_PLAIN_VALUE)
            reader_push(&b->r, bc_take_typed_value(b));
        else
            push_described_values(b, bits_take(s));
    }
    if (kind == DEBUG_ASSIGN) {
        nodes[2] = bc_metadata(b, bits_take(s));
        nodes[3] = bc_metadata(b, bits_take(s));
        push_assigned_address(b, bits_take(s));
    }
    Op *op = reader_debug_op(&b->r, kind, nodes);
    op->location = node_is(location, NODE_LOCATION) ? location : NULL;
    return op;
}

// Metadata as an argument is counted back from the next value too.
static Op *read_debug_call(Bitcode *b, DebugKind kind) {
    Attr *nodes[4] = {0};
    if (kind != DEBUG_LABEL)
        push_described_values(b, bc_take_value_id(b));
    uint32_t count = kind == DEBUG_LABEL ? 1 : kind == DEBUG_ASSIGN ? 4 : 2;
    for (uint32_t i = 0; i < count; i++) {
        if (i == 3)
            push_assigned_address(b, bc_take_value_id(b));
        nodes[i] = bc_metadata(b, bc_take_value_id(b));
    }
    return reader_debug_op(&b->r, kind, nodes);
}

// ---- Calls

static Value *take_metadata_argument(Bitcode *b) {
    Attr *metadata = bc_metadata(b, bc_take_value_id(b));
    Type *type = type_simple(b->ctx, TYPE_METADATA);
    return &attr_with_items(b->ctx, ATTR_METADATA, type, 0, 1, &metadata)->value;
}

void bc_read_bundle(Bitcode *b) {
    Stream *s = &b->s;
    uint64_t tag = bits_take(s);
    if (tag >= b->bundle_tags.count)
        bc_fail_missing(b, "tag of a bundle", tag);
    uint32_t before = b->bundle_operands.count;
    while (bits_left(s)) {
        bool is_metadata = *s->next == bundle_metadata_marker;
        s->next += is_metadata;
        Value *operand = is_metadata ? take_metadata_argument(b) : bc_take_typed_value(b);
        vec_push(b->r.arena, &b->bundle_operands, operand);
    }
    vec_push(b->r.arena, &b->bundles, b->bundle_tags.items[tag]);
    vec_push(b->r.arena, &b->bundles,
             const_int(b->ctx, b->ctx->i64, b->bundle_operands.count - before));
}

static Attr *take_bundles(Bitcode *b) {
    for (uint32_t i = 0; i < b->bundle_operands.count; i++)
        reader_push(&b->r, b->bundle_operands.items[i]);
    uint32_t count = b->bundles.count;
    b->bundles.count = b->bundle_operands.count = 0;
    return attr_array(b->ctx, count, b->bundles.items);
}

// From the function's type to the end of the record.
static Op *take_call(Bitcode *b, Opcode code, uint64_t attributes, uint64_t convention) {
    Type *type = bc_take_type(b);
    if (UNLIKELY(type->kind != TYPE_FUNCTION))
        reader_fail(&b->r, "the type of a call is not that of a function");
    Value *callee = bc_take_typed_value(b);
    int debug_kind = code == OP_CALL ? reader_debug_kind(callee) : -1;
    if (UNLIKELY(debug_kind >= 0))
        return read_debug_call(b, (DebugKind)debug_kind);
    reader_push(&b->r, callee);
    for (uint32_t i = 0; i < type->count; i++) {
        Type *param = type->members[i];
        Value *argument = UNLIKELY(param->kind == TYPE_METADATA) ? take_metadata_argument(b)
                                                                 : bc_take_value(b, param);
        reader_push(&b->r, argument);
    }
    while (bits_left(&b->s))
        reader_push(&b->r, bc_take_typed_value(b));
    Attr *bundles = UNLIKELY(b->bundles.count) ? take_bundles(b) : NULL;
    Op *op = reader_op_of_pushed(&b->r, code, type->element);
    op->function_type = type;
    OpExtra *extra = op_extra(op);
    extra->attributes = bc_optional_item(b, &b->attribute_lists, attributes, "list of attributes");
    extra->bundles = bundles;
    extra->convention = convention & MAX_CONVENTION;
    return op;
}

Op *bc_read_call(Bitcode *b) {
    uint64_t attributes = bits_take(&b->s);
    uint64_t bits = bits_take(&b->s);
    uint16_t flags = bits & CALL_HAS_FLAGS ? bc_flags(OP_CALL, bits_take(&b->s)) : 0;
    Op *op = take_call(b, OP_CALL, attributes, bits >> 1);
    if (op->code != OP_CALL)
        return op;
    op->flags = flags;
    op->mode = bits & CALL_NO_TAIL     ? TAIL_NEVER
               : bits & CALL_MUST_TAIL ? TAIL_MUST
               : bits & CALL_TAIL      ? TAIL_MAY
                                       : TAIL_NONE;
    return op;
}

Op *bc_read_invoke(Bitcode *b) {
    uint64_t attributes = bits_take(&b->s);
    uint64_t convention = bits_take(&b->s);
    const uint64_t *targets = b->s.next;
    bc_take_block(b);
    bc_take_block(b);
    Op *op = take_call(b, OP_INVOKE, attributes, convention);
    b->s.next = targets;
    return bc_take_edges(b, op, 2);
}

// The count of the indirect targets stands between them and the default one.
Op *bc_read_call_branch(Bitcode *b) {
    Stream *s = &b->s;
    uint64_t attributes = bits_take(s);
    uint64_t convention = bits_take(s) >> 1;
    uint64_t usual = bits_take(s);
    uint64_t count = bits_take(s);
    uint64_t *targets = s->fields.items + (s->next - s->fields.items) - 1;
    *targets = usual;
    for (uint64_t i = 0; i < count; i++)
        bc_take_block(b);
    Op *op = take_call(b, OP_CALLBR, attributes, convention);
    s->next = targets;
    return bc_take_edges(b, op, count + 1);
}
