// Reads the block of one function: its basic blocks, the numbers of its values, and its notes.
#include "llvm/bitcode/bitcode.h"

enum { RECORD_VALUE_NAME = 1 };

static const char undefined_value[] = "a value is used but not defined";

Value *bc_forward_value(Bitcode *b, uint32_t id, Type *type) {
    if (id >= b->forward_end) {
        // Each value up to it needs a record of its own.
        if (id - b->values.count > (8 * b->s.size - b->s.position) / 2)
            reader_fail(&b->r, undefined_value);
        vec_reserve(b->r.arena, &b->values, (size_t)id + 1);
        uint32_t first = MAX(b->forward_end, b->values.count);
        memset(b->values.items + first, 0, (id + 1 - first) * sizeof(Value *));
        b->forward_end = id + 1;
    }
    if (!b->values.items[id]) {
        if (!reader_is_value_type(type))
            reader_fail(&b->r, "a value cannot be of type '%s'", type_text(b->ctx, type));
        b->values.items[id] = placeholder_create(b->ctx, type);
        b->forward_count++;
    }
    return b->values.items[id];
}

void bc_resolve_forward_value(Bitcode *b, Value *value) {
    Value *placeholder = b->values.items[b->values.count];
    if (b->bundles.count)
        reader_fail(&b->r, "a bundle of operands has no call");
    if (placeholder->type != value->type)
        reader_fail(&b->r, "this value is of type '%s', but an earlier use expects '%s'",
                    type_text(b->ctx, value->type), type_text(b->ctx, placeholder->type));
    placeholder_resolve(b->ctx, placeholder, value);
    b->forward_count--;
}

static void create_blocks(Bitcode *b, const BitBlock *block) {
    uint64_t count = bits_take(&b->s);
    // Each needs a record of its own.
    if (b->blocks || !count || count > (block->end - b->s.position) / block->width)
        reader_fail(&b->r, "the count of its blocks is wrong");
    b->block_count = (uint32_t)count;
    b->blocks = NEW_ARRAY(b->r.body_arena, Block *, count);
    Region *body = function_body(b->r.function);
    b->r.block = b->blocks[0] = body->first;
    for (uint32_t i = 1; i < count; i++)
        region_insert(body, NULL, b->blocks[i] = block_create(b->ctx));
}

static inline void read_instruction(Bitcode *b, Latest *latest) {
    Reader *r = &b->r;
    Block *block = r->block;
    r->origin++;
    if (UNLIKELY(!block))
        reader_fail(r, "an instruction is in no block");
    Op *before = block->last;
    Value *result = bc_read_instruction(b);
    latest->block = block;
    latest->op = block->last == before ? NULL : block->last;
    latest->phi = b->s.code == RECORD_PHI ? value_as_argument(result) : NULL;
    if (result->type->kind != TYPE_VOID)
        bc_define_value(b, result);
    if (latest->op && op_has(latest->op, IS_TERMINATOR))
        r->block = block->next;
}

static void set_location(const Latest *latest) {
    if (latest->op)
        latest->op->location = latest->location;
    else if (latest->phi)
        latest->phi->location = latest->location;
}

// It is stored after the instruction that it stands before.
static void read_debug_record(Bitcode *b, const Latest *latest) {
    if (!latest->block || latest->phi)
        reader_fail(&b->r, "a debug record has no instruction");
    Block *current = b->r.block;
    b->r.block = latest->block;
    Op *op = bc_read_debug_record(b);
    b->r.block = current;
    op_detach(op);
    block_insert(latest->block, latest->op, op);
}

static inline void read_record(Bitcode *b, const BitBlock *block, Latest *latest) {
    switch (b->s.code) {
    case RECORD_BLOCK_COUNT:
        create_blocks(b, block);
        break;
    case RECORD_LOCATION:
        latest->location = bc_take_location(b);
        set_location(latest);
        break;
    case RECORD_SAME_LOCATION:
        set_location(latest);
        break;
    case RECORD_BUNDLE:
        bc_read_bundle(b);
        break;
    case RECORD_BLOCK_ADDRESS_USERS:
        break;
    case RECORD_DEBUG_VALUE:
    case RECORD_DEBUG_DECLARE:
    case RECORD_DEBUG_ASSIGN:
    case RECORD_DEBUG_PLAIN_VALUE:
    case RECORD_DEBUG_LABEL:
    case RECORD_DEBUG_DECLARE_VALUE:
        read_debug_record(b, latest);
        break;
    default:
        read_instruction(b, latest);
    }
}

// ---- Inner blocks

static void read_param_names(Bitcode *b, uint32_t first_param) {
    Stream *s = &b->s;
    const Block *entry = function_body(b->r.function)->first;
    for (BitBlock block = bits_enter(s, BLOCK_VALUE_NAMES); bits_next_record(s, &block);) {
        uint64_t position = bits_take(s) - first_param;
        if (s->code == RECORD_VALUE_NAME && position < entry->arg_count)
            entry->args[position]->name = attr_string(b->ctx, bits_take_string(s, bits_left(s)));
    }
}

// By their origins, of which there are b->r.origin.
static Op **index_instructions(Bitcode *b) {
    reader_spend(&b->r, b->r.origin / 8);
    Op **ops = NEW_ARRAY(b->r.body_arena, Op *, b->r.origin);
    FOR_EACH_BLOCK (block, function_body(b->r.function))
        FOR_EACH_OP (op, block)
            if (op->code != OP_DEBUG)
                ops[op->origin - 1] = op;
    return ops;
}

// A record of odd length starts with an instruction's number; another is the function's own.
static void read_attachments(Bitcode *b) {
    Stream *s = &b->s;
    Op **ops = NULL;
    BitBlock block = bits_enter(s, BLOCK_ATTACHMENTS);
    while (bc_skip_ignored_attachments(b, &block), bits_next_record(s, &block)) {
        if (s->code != RECORD_ATTACHMENTS)
            continue;
        Op *op = b->r.function->op;
        if (bits_left(s) % 2) {
            uint64_t position = bits_take(s);
            if (position >= b->r.origin)
                bc_fail_missing(b, "instruction", position);
            ops = ops ? ops : index_instructions(b);
            op = ops[position];
        }
        if (op)
            bc_take_attachments(b, op);
    }
}

static void read_inner_block(Bitcode *b, uint32_t first_param) {
    if (b->s.code == BLOCK_CONSTANTS)
        bc_read_constants(b);
    else if (b->s.code == BLOCK_METADATA)
        bc_read_metadata(b);
    else if (b->s.code == BLOCK_VALUE_NAMES)
        read_param_names(b, first_param);
    else if (b->s.code == BLOCK_ATTACHMENTS)
        read_attachments(b);
    else
        bits_skip_block(&b->s);
}

static void read_entries(Bitcode *b, uint32_t first_param) {
    b->latest = (Latest){0};
    BitBlock block = bits_enter(&b->s, BLOCK_FUNCTION);
    for (Entry next; (next = bits_next(&b->s, &block)) != ENTRY_END;) {
        if (LIKELY(next == ENTRY_RECORD))
            read_record(b, &block, &b->latest);
        else
            read_inner_block(b, first_param);
        if (b->r.block)
            bc_read_quick_run(b, &block);
    }
}

void bc_load_body(void *reader, Symbol *function) {
    Bitcode *b = reader;
    Reader *r = &b->r;
    uint32_t module_values = b->values.count;
    uint32_t module_metadata = b->metadata_defined;
    uint32_t module_lists = b->listed_values.count;
    b->s.position = function->pending_body;
    Block *entry = reader_begin_body(r, function);
    for (uint32_t i = 0; i < entry->arg_count; i++)
        vec_push(r->arena, &b->values, &entry->args[i]->value);
    r->block = NULL;
    r->origin = 0;

    read_entries(b, module_values);
    if (r->block || !b->blocks)
        reader_fail(r, "a block has no terminator");
    if (b->forward_count || b->bundles.count)
        reader_fail(r, "%s",
                    b->forward_count ? undefined_value : "a bundle of operands has no call");
    reader_end_body(r);

    b->values.count = module_values;
    b->metadata.count = b->metadata_defined = module_metadata;
    b->listed_values.count = module_lists;
    b->blocks = NULL;
    b->block_count = b->forward_end = 0;
    b->scopes = NULL;
    b->locations = (Map){0};
    reader_upgrade_body(r, function);
}
