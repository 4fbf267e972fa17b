// The packing of constant buffers. clang 22 describes it with packed structs in which a vector of
// three takes its 12 bytes, but its data layout, and so each GEP, gives that vector 16. The padding
// that it puts after a struct with such a vector is wrong too, so HLSL's rules take over from
// there.
#include "lower/logical/references.h"

enum { ROW = 16 };

static bool is_repacked(const Type *type) {
    return type->kind == TYPE_STRUCT && (type->flags & TYPE_IS_PACKED);
}

static bool shrinks(Layout *layout, Type *type) {
    return type_is_aggregate(type) && packed_size(layout, type) != layout_size(layout, type);
}

static uint64_t packed_stride(Layout *layout, Type *element) {
    return shrinks(layout, element) ? align_up(packed_size(layout, element), ROW)
                                    : layout_size(layout, element);
}

uint64_t packed_size(Layout *layout, Type *type) {
    if (type_is_vector(type))
        return layout_store_size(layout, type);
    if (!is_repacked(type) && type->kind != TYPE_ARRAY)
        return layout_size(layout, type);
    // The layout's own cache is keyed by types, whose addresses are even.
    uint64_t key = KEY(type) + 1, size = map_get(&layout->aggregates, key).number;
    if (!size) {
        size = type->kind == TYPE_ARRAY ? type->number * packed_stride(layout, type->element)
                                        : packed_offset(layout, type, type->count);
        map_slot(&layout->ctx->arena, &layout->aggregates, key)->number = size + 1;
        return size;
    }
    return size - 1;
}

// Nothing lies across two rows, and an aggregate starts one.
static uint64_t place_by_rules(Layout *layout, Type *type, uint64_t offset) {
    if (type_is_aggregate(type))
        return align_up(offset, ROW);
    offset = align_up(offset, layout_alignment(layout, type_scalar(type)));
    return offset % ROW + packed_size(layout, type) > ROW ? align_up(offset, ROW) : offset;
}

uint64_t packed_offset(Layout *layout, Type *type, uint32_t position) {
    if (type->kind == TYPE_ARRAY)
        return position * packed_stride(layout, type->element);
    if (!is_repacked(type))
        return layout_offset(layout, type, position);
    uint64_t offset = 0;
    bool has_shrunk = false;
    for (uint32_t i = 0; i <= position && i < type->count; i++) {
        Type *member = type->members[i];
        if (has_shrunk && type_is_padding(member))
            continue;
        offset = has_shrunk ? place_by_rules(layout, member, offset) : offset;
        offset += i < position ? packed_size(layout, member) : 0;
        has_shrunk |= shrinks(layout, member);
    }
    return offset;
}

// Where a byte of `type`, as the data layout has it, is in the buffer.
static uint64_t repacked(Layout *layout, Type *type, uint64_t offset) {
    uint64_t packed = 0;
    while (type_is_aggregate(type) && type_part_count(type)) {
        uint32_t part = (uint32_t)part_at_offset(layout, type, offset);
        packed += packed_offset(layout, type, part);
        offset -= layout_offset(layout, type, part);
        type = type_part(type, part);
    }
    return packed + offset;
}

// A pointer to a byte of an object.
typedef struct Cursor {
    Value *pointer;
    Type *type;
    uint64_t offset;
} Cursor;

// A run-time index steps over like elements, so the cursor stays at the first of them.
static Cursor repack_gep(Symbol *function, Op *gep, Cursor from) {
    Layout *layout = &function->module->layout;
    Builder b = builder_before(function, gep);
    Cursor to = from;
    GepWalk walk = {layout, gep->element_type};
    for (uint32_t i = 1; i < gep->operand_count; i++) {
        GepStep step = gep_step(&walk, op_operand(gep, i));
        uint64_t stride =
            shrinks(layout, walk.type) ? packed_stride(layout, walk.type) : (uint64_t)step.bytes;
        if (step.index)
            to.pointer =
                build_offset(&b, to.pointer, type_array(b.ctx, b.ctx->i8, stride), step.index);
        else
            to.offset += (uint64_t)step.bytes;
    }
    uint64_t distance = to.offset - from.offset;
    if (MAX(to.offset, from.offset) < layout_size(layout, to.type))
        distance = repacked(layout, to.type, to.offset) - repacked(layout, to.type, from.offset);
    Value *bytes = build_int(&b, b.ctx->i64, distance);
    to.pointer =
        &build_op(&b, OP_GEP, gep->type, b.ctx->i8, LIST(Value *, to.pointer, bytes))->value;
    value_replace_uses(&gep->value, to.pointer);
    return to;
}

static bool is_only_loaded_from(Value *pointer) {
    FOR_EACH_USE (use, pointer)
        if (use->user->code != OP_LOAD)
            return false;
    return true;
}

// Whether a use hands the pointer to a value that may be offset, where the cursor cannot follow.
static bool loses_cursor(const Use *use) {
    Op *op = use->user;
    if (op->code == OP_SELECT)
        return !is_only_loaded_from(&op->value);
    Value *arg = use_destination(use);
    if (arg)
        return !is_only_loaded_from(arg);
    return op->code == OP_STORE && use == op->operands;
}

void repack_offsets(Symbol *function, Value *pointer, Type *type) {
    Layout *layout = &function->module->layout;
    if (!shrinks(layout, type))
        return;
    Arena *arena = arena_open(layout->ctx->host);
    VEC(Cursor) pending = {0};
    vec_push(arena, &pending, (Cursor){pointer, type, 0});
    while (pending.count) {
        Cursor cursor = vec_pop(&pending);
        // The new GEPs join the list of uses at its head, behind this walk.
        FOR_EACH_USE (use, cursor.pointer) {
            if (loses_cursor(use))
                fail_at(layout->ctx, use->user,
                        "Spry cannot follow this pointer into a constant buffer's struct, whose "
                        "vectors of three are packed" NOTE "copy the struct to a variable first");
            Cursor next = {&use->user->value, cursor.type, cursor.offset};
            if (use->user->code == OP_GEP)
                next = repack_gep(function, use->user, cursor);
            else if (use->user->code != OP_ADDRSPACECAST)
                continue;
            vec_push(arena, &pending, next);
        }
    }
    arena_close(arena);
}
