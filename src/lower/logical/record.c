// Cuts memory into the slots that its accesses need, and makes accesses out of those slots.
#include "lower/logical/record.h"

#include <stdlib.h>

static uint64_t size_of(const Record *r, Type *type) {
    return layout_store_size(r->layout, type);
}

// Lanes that are not whole bytes have no address of their own.
static bool has_parts(const Record *r, Type *type) {
    return type_is_aggregate(type) ||
           (type_is_vector(type) && layout_bits(r->layout, type->element) % 8 == 0);
}

static int64_t part_offset(const Record *r, Type *type, uint64_t position) {
    return (int64_t)layout_offset(r->layout, type, position);
}

static uint64_t wrapped(const Record *r, int64_t offset) {
    return (uint64_t)(offset - record_number(r, offset) * (int64_t)r->stride);
}

int64_t record_number(const Record *record, int64_t offset) {
    int64_t stride = (int64_t)record->stride;
    return stride ? offset / stride - (offset % stride < 0) : 0;
}

static void note_once(Record *r, Slot access) {
    MapValue *seen =
        map_slot(r->arena, &r->seen, hash_mix(hash_mix(0, access.type->index), access.offset));
    const Slot *alike = seen->number ? &r->noted.items[seen->number - 1] : NULL;
    if (alike && alike->offset == access.offset && alike->type == access.type)
        return;
    vec_push(r->arena, &r->noted, access);
    seen->number = r->noted.count;
}

void record_note(Record *record, int64_t offset, Type *type) {
    Context *ctx = record->layout->ctx;
    if (ctx->op_budget-- == 0)
        fail_at(ctx, NULL, "the shader's loads and stores are too large for Spry's limit");
    if (!type_is_aggregate(type) && !type_is_padding(type))
        note_once(record, (Slot){wrapped(record, offset), type});
    for (uint64_t i = 0; has_parts(record, type) && i < type_part_count(type); i++)
        record_note(record, offset + part_offset(record, type, i), type_part(type, i));
}

// Where an access begins (+1) or ends (-1).
typedef struct Cut {
    uint64_t offset;
    int change;
} Cut;

static int compare_cuts(const void *a, const void *b) {
    uint64_t left = ((const Cut *)a)->offset, right = ((const Cut *)b)->offset;
    return (left > right) - (left < right);
}

static void add_pieces(Record *r, uint64_t start, uint64_t end) {
    while (start < end) {
        uint64_t size = r->piece_size ? r->piece_size : 8;
        while (size > end - start || (r->is_aligned && (start | r->stride) % size))
            size /= 2;
        vec_push(r->arena, &r->pieces, (Piece){.offset = start, .size = size});
        start += size;
    }
}

static void cut(Record *r) {
    VEC(Cut) cuts = {0};
    for (uint32_t i = 0; i < r->noted.count; i++) {
        const Slot *access = &r->noted.items[i];
        uint64_t start = access->offset;
        for (uint64_t left = has_parts(r, access->type) ? 0 : size_of(r, access->type); left;
             start = 0) {
            uint64_t size = r->stride ? MIN(left, r->stride - start) : left;
            vec_push(r->arena, &cuts, (Cut){start, 1});
            vec_push(r->arena, &cuts, (Cut){start + size, -1});
            left -= size;
        }
    }
    if (cuts.count)
        qsort(cuts.items, cuts.count, sizeof(Cut), compare_cuts);
    int64_t depth = 0;
    for (uint32_t i = 0; i + 1 < cuts.count; i++) {
        depth += cuts.items[i].change;
        if (depth > 0)
            add_pieces(r, cuts.items[i].offset, cuts.items[i + 1].offset);
    }
}

const Piece *record_piece(const Record *record, int64_t offset) {
    uint64_t wanted = wrapped(record, offset);
    uint32_t low = 0, high = record->pieces.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (record->pieces.items[middle].offset == wanted)
            return &record->pieces.items[middle];
        if (record->pieces.items[middle].offset < wanted)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

static bool fills_bytes(const Record *r, Type *type) {
    return layout_bits(r->layout, type) == 8 * size_of(r, type);
}

// A type that leaves bits unused serves only where no access has another.
static void choose_types(Record *r) {
    Context *ctx = r->layout->ctx;
    for (uint32_t i = 0; i < r->noted.count; i++) {
        Type *type = r->noted.items[i].type;
        Piece *piece = (Piece *)record_piece(r, (int64_t)r->noted.items[i].offset);
        if (has_parts(r, type) || !piece || piece->size != size_of(r, type))
            continue;
        if (!piece->type || holds_reference(ctx, type))
            piece->type = type;
    }
    for (uint32_t i = 0; i < r->noted.count; i++) {
        const Slot *access = &r->noted.items[i];
        for (uint64_t done = 0; !has_parts(r, access->type) && done < size_of(r, access->type);) {
            Piece *piece = (Piece *)record_piece(r, (int64_t)(access->offset + done));
            if (!piece->type || (piece->type != access->type && !fills_bytes(r, piece->type)))
                piece->type = type_integer(ctx, 8 * piece->size);
            done += piece->size;
        }
    }
}

// Until the slots are made, `slot` is the number of lanes of the vector that a piece is in.
static void join_vector(Record *r, const Slot *access) {
    Piece *first = (Piece *)record_piece(r, (int64_t)access->offset);
    uint32_t lanes = type_lanes(access->type);
    uint64_t size = size_of(r, access->type->element);
    if (!first || lanes < 2 || lanes > (size_t)(r->pieces.items + r->pieces.count - first) ||
        (r->is_aligned && (access->offset | r->stride) % (next_power_of_two(lanes) * size)))
        return;
    for (uint32_t i = 0; i < lanes; i++)
        if (first[i].slot || first[i].size != size || first[i].offset != first->offset + i * size ||
            holds_reference(r->layout->ctx, first[i].type) || !fills_bytes(r, first[i].type))
            return;
    for (uint32_t i = 0; i < lanes; i++)
        first[i] = (Piece){first[i].offset, size, first->type, lanes, i};
}

void record_finish(Record *record) {
    cut(record);
    choose_types(record);
    for (uint32_t i = 0; !record->piece_size && i < record->noted.count; i++)
        if (has_parts(record, record->noted.items[i].type))
            join_vector(record, &record->noted.items[i]);
    for (uint32_t i = 0; i < record->pieces.count; i++) {
        Piece *piece = &record->pieces.items[i];
        Type *type =
            piece->slot ? type_vector(record->layout->ctx, piece->type, piece->slot) : piece->type;
        if (piece->lane == 0)
            vec_push(record->arena, &record->slots, (Slot){piece->offset, type});
        piece->slot = record->slots.count - 1;
    }
}

// ---- Accesses

// The same bits as another type, cut short or filled up with zeros.
static Value *reinterpret(Builder *b, Value *value, Type *type) {
    Layout *layout = &b->function->module->layout;
    const Attr *constant = value_as_constant(value);
    if (value->type == type)
        return value;
    if (constant && (const_is_zero(constant) || const_is_undefined(constant)))
        return const_is_zero(constant) ? build_zero(b, type) : &const_undef(b->ctx, type)->value;
    if (type->kind == TYPE_TARGET || value->type->kind == TYPE_TARGET) {
        if ((!type_is_integer(type) && !type_is_integer(value->type)) ||
            layout_bits(layout, type) != layout_bits(layout, value->type))
            fail_handle_as_bits(b->ctx, b->before, value->type, type);
        return build_cast(b, OP_BITCAST, value, type); // for restore_handle_copies
    }
    if (type_is_pointer(type) && type_is_pointer(value->type))
        return build_cast(b, OP_ADDRSPACECAST, value, type);
    Type *from = type_integer(b->ctx, layout_bits(layout, value->type));
    Type *to = type_integer(b->ctx, layout_bits(layout, type));
    if (from == to && !type_is_pointer(type) && !type_is_pointer(value->type))
        return build_cast(b, OP_BITCAST, value, type);
    value = build_cast(b, type_is_pointer(value->type) ? OP_PTRTOINT : OP_BITCAST, value, from);
    return build_cast(b, type_is_pointer(type) ? OP_INTTOPTR : OP_BITCAST,
                      build_resize(b, value, to, false), type);
}

static int lane_of(const Record *r, const Piece *piece) {
    return r->slots.items[piece->slot].type == piece->type ? WHOLE_SLOT : (int)piece->lane;
}

// The slot that a vector fills exactly, or null.
static const Slot *vector_slot(const Record *r, int64_t offset, Type *type) {
    const Piece *piece = type_is_vector(type) ? record_piece(r, offset) : NULL;
    const Slot *slot = piece && piece->lane == 0 ? &r->slots.items[piece->slot] : NULL;
    return slot && type_lanes(slot->type) == type_lanes(type) &&
                   piece->size == size_of(r, type->element) &&
                   !holds_reference(r->layout->ctx, type)
               ? slot
               : NULL;
}

static Value *read_scalar(Memory *m, int64_t offset, Type *type) {
    const Record *r = m->record;
    uint64_t size = size_of(r, type);
    Value *bits = NULL;
    for (uint64_t done = 0; done < size;) {
        int64_t at = offset + (int64_t)done;
        const Piece *piece = record_piece(r, at);
        Value *part = m->load(m, record_number(r, at), piece->slot, lane_of(r, piece));
        if (piece->size == size)
            return reinterpret(m->b, part, type);
        part = reinterpret(m->b, part, type_integer(m->b->ctx, 8 * size));
        bits = bits
                   ? build_binary(m->b, OP_OR, bits, build_binary_int(m->b, OP_SHL, part, 8 * done))
                   : part;
        done += piece->size;
    }
    return reinterpret(m->b, bits, type);
}

Value *memory_read(Memory *memory, int64_t offset, Type *type) {
    const Record *r = memory->record;
    if (type_is_padding(type))
        return build_poison(memory->b, type);
    if (!has_parts(r, type))
        return read_scalar(memory, offset, type);
    const Slot *slot = vector_slot(r, offset, type);
    if (slot)
        return reinterpret(memory->b,
                           memory->load(memory, record_number(r, offset),
                                        (uint32_t)(slot - r->slots.items), WHOLE_SLOT),
                           type);
    Value *whole = build_poison(memory->b, type);
    for (uint32_t i = 0; i < type_part_count(type); i++) {
        Value *part = memory_read(memory, offset + part_offset(r, type, i), type_part(type, i));
        whole = build_with_part(memory->b, whole, i, part);
    }
    return whole;
}

static void write_scalar(Memory *m, int64_t offset, Value *value) {
    const Record *r = m->record;
    uint64_t size = size_of(r, value->type);
    for (uint64_t done = 0; done < size;) {
        int64_t at = offset + (int64_t)done;
        const Piece *piece = record_piece(r, at);
        if (piece->size != size)
            value = reinterpret(m->b, value, type_integer(m->b->ctx, 8 * size));
        Value *part = done ? build_binary_int(m->b, OP_LSHR, value, 8 * done) : value;
        m->store(m, record_number(r, at), piece->slot, lane_of(r, piece),
                 reinterpret(m->b, part, piece->type));
        done += piece->size;
    }
}

void memory_write(Memory *memory, int64_t offset, Value *value) {
    const Record *r = memory->record;
    Type *type = value->type;
    const Slot *slot = has_parts(r, type) ? vector_slot(r, offset, type) : NULL;
    if (slot)
        memory->store(memory, record_number(r, offset), (uint32_t)(slot - r->slots.items),
                      WHOLE_SLOT, reinterpret(memory->b, value, slot->type));
    else if (has_parts(r, type))
        for (uint32_t i = 0; i < type_part_count(type); i++)
            memory_write(memory, offset + part_offset(r, type, i),
                         build_extract(memory->b, value, i));
    else if (!type_is_padding(type))
        write_scalar(memory, offset, value);
}
