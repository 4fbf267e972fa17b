// Turns each use of a root into access chains to the slots of its records.
#include "lower/logical/storage/storage.h"

Value *build_chain(Builder *b, Type *type, bool is_non_uniform, uint32_t count,
                   Value *const *operands) {
    Op *chain = build_spirv(b, SpvOpAccessChain, operands[0]->type, count, operands);
    chain->element_type = type;
    chain->mode = is_non_uniform ? ACCESS_NON_UNIFORM : 0;
    return &chain->value;
}

// The pointer to a part of the contents, which is one of the block in a buffer that is an array.
static Value *chain_to(Storage *s, Type *type, uint32_t count, Value *const *indices) {
    Builder *b = s->memory.b;
    Value *operands[6] = {s->variable};
    uint32_t used = 1;
    if (s->root->descriptor.is_array)
        operands[used++] = build_scaled(b, s->use->at.element, 1, 0);
    if (count && s->record.stride && space_has_explicit_layout(s->root->space))
        operands[used++] = build_zero(b, b->ctx->i32);
    copy_bytes(operands + used, indices, count * sizeof(Value *));
    return build_chain(b, type, s->use->at.is_non_uniform, used + count, operands);
}

static Value *page_of(Storage *s, Value *record) {
    Builder *b = s->memory.b;
    Value *page = build_binary_int(b, OP_LSHR, record, PAGE_BITS);
    if (!s->directory)
        return page;
    Value *entry = build_chain(b, b->ctx->i32, false, LIST(Value *, s->directory, page));
    return &build_load(b, b->ctx->i32, entry, 0)->value;
}

static Value *slot_pointer(Storage *s, int64_t number, uint32_t slot, int lane) {
    Builder *b = s->memory.b;
    Value *indices[4];
    uint32_t count = 0;
    Type *type = s->record.slots.items[slot].type;
    Value *record = s->record.stride ? build_scaled(b, s->index, 1, number) : NULL;
    if (record && s->has_pages) {
        indices[count++] = page_of(s, record);
        indices[count++] = build_binary_int(b, OP_AND, record, PAGE - 1);
    } else if (record) {
        indices[count++] = record;
    }
    if (s->has_struct)
        indices[count++] = build_int(b, b->ctx->i32, slot);
    if (lane != WHOLE_SLOT)
        indices[count++] = build_int(b, b->ctx->i32, (uint64_t)lane);
    return chain_to(s, lane == WHOLE_SLOT ? type : type->element, count, indices);
}

static Value *load_from_rows(Storage *s, int64_t number, const Slot *slot) {
    Builder *b = s->memory.b;
    Value *offset = build_scaled(b, s->index, s->record.stride,
                                 number * (int64_t)s->record.stride + (int64_t)slot->offset);
    Value *row = build_binary_int(b, OP_LSHR, offset, 4);
    Value *lane = build_binary_int(b, OP_AND, build_binary_int(b, OP_LSHR, offset, 2), 3);
    Value *word =
        &build_load(b, b->ctx->i32, chain_to(s, b->ctx->i32, LIST(Value *, row, lane)), 0)->value;
    uint32_t bits = type_scalar_bits(slot->type);
    if (bits < 32)
        word = build_binary(b, OP_LSHR, word,
                            build_binary_int(b, OP_SHL, build_binary_int(b, OP_AND, offset, 3), 3));
    return build_cast(b, OP_BITCAST, build_resize(b, word, type_integer(b->ctx, bits), false),
                      slot->type);
}

static Value *load_slot(Memory *memory, int64_t number, uint32_t slot, int lane) {
    Storage *s = (Storage *)memory;
    if (s->is_rows)
        return load_from_rows(s, number, &s->record.slots.items[slot]);
    Value *pointer = slot_pointer(s, number, slot, lane);
    Op *load = build_load(memory->b, value_as_op(pointer)->element_type, pointer, 0);
    load->flags |= s->use->op->flags & FLAG_VOLATILE;
    return &load->value;
}

static void store_slot(Memory *memory, int64_t number, uint32_t slot, int lane, Value *value) {
    Storage *s = (Storage *)memory;
    Op *store = build_store(memory->b, value, slot_pointer(s, number, slot, lane), 0);
    store->flags |= s->use->op->flags & FLAG_VOLATILE;
}

// ---- Uses

static Value *count_records(Storage *s) {
    Builder *b = s->memory.b;
    Value *member = &const_literal(b->ctx, 0)->value;
    return &build_spirv(b, SpvOpArrayLength, b->ctx->i32,
                        LIST(Value *, chain_to(s, NULL, 0, NULL), member))
                ->value;
}

static Value *element_count(Storage *s) {
    Builder *b = s->memory.b;
    if (!s->element_size || s->size)
        fail_at(b->ctx, s->use->op, "'%.*s' is not an array of a run-time length",
                STR_ARG(s->root->name));
    if (s->is_words && s->element_size % WORD && s->element_size > 1)
        fail_at(b->ctx, s->use->op,
                "the length of '%.*s' is known only in words without the capabilities for 8 and "
                "16 bits, such as StorageBuffer16BitAccess, which --spirv-capability forbids",
                STR_ARG(s->root->name));
    Value *records = count_records(s);
    if (s->record.stride >= s->element_size)
        return build_scaled(b, records, s->record.stride / s->element_size, 0);
    return build_binary_int(b, OP_UDIV, records, s->element_size / s->record.stride);
}

static void rewrite(Storage *s, const RootUse *use) {
    Op *op = use->op;
    Builder b = builder_before(use->function, op);
    int64_t offset = use->at.constant;
    s->memory.b = &b;
    s->use = use;
    s->index = use->at.stride
                   ? build_scaled(&b, use->at.index, use->at.stride / s->record.stride, 0)
                   : NULL;
    Value *result = NULL;
    if (op->code == OP_CALL) {
        result = element_count(s);
    } else if (is_matrix_access(op)) {
        aim_matrix_access(&b, op, slot_pointer(s, record_number(&s->record, offset), 0, WHOLE_SLOT),
                          s->record.slots.items[0].type);
        return;
    } else if (op->code == OP_SPIRV) { // a bound on the buffer's size
        result = build_scaled(&b, count_records(s), s->record.stride, (int64_t)s->record.stride);
    } else if (is_outside(s, use)) {
        result = op_has_result(op) ? build_poison(&b, op->type) : NULL;
    } else if (is_atomic(s, op)) {
        const Piece *piece = record_piece(&s->record, offset);
        int lane =
            type_is_vector(s->record.slots.items[piece->slot].type) ? (int)piece->lane : WHOLE_SLOT;
        use_set(&op->operands[access_pointer_position(op)],
                slot_pointer(s, record_number(&s->record, offset), piece->slot, lane));
        return;
    } else if (op->code == OP_LOAD) {
        result = memory_read(&s->memory, offset, op->type);
    } else {
        memory_write(&s->memory, offset, op_operand(op, 0));
    }
    op_replace(b.ctx, op, result);
}

void rewrite_root_uses(Storage *s) {
    s->memory = (Memory){&s->record, NULL, load_slot, store_slot};
    for (uint32_t i = 0; i < s->root->uses.count; i++)
        rewrite(s, use_at(s->root, i));
}
