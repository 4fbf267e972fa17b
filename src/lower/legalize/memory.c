// Loads, stores, allocas and GEPs of illegal types. They touch exactly the bytes that the data
// layout says.
#include "ir/analysis/gep.h"
#include "lower/legalize/splitter.h"

static MemoryPlace access_at(MemoryPlace access, uint64_t offset) {
    access.offset += offset;
    return access;
}

static uint64_t alignment_of(MemoryPlace access) {
    uint64_t both = access.alignment | access.offset;
    return both & -both;
}

static Value *address_of(Splitter *s, MemoryPlace access) {
    return access.offset ? build_byte_offset(s->b, access.base, access.offset) : access.base;
}

static Op *follow_model(Splitter *s, Op *op, MemoryPlace access) {
    if (access.model) {
        op->flags = access.model->flags;
        op->ordering = access.model->ordering;
        op->scope = access.model->scope;
        op_copy_notes(s->ctx, op, access.model);
        function_note_op(s->ctx, s->b->function, op);
    }
    return op;
}

static Value *load_legal(Splitter *s, Type *type, MemoryPlace access) {
    Op *load = build_load(s->b, type, address_of(s, access), alignment_of(access));
    return &follow_model(s, load, access)->value;
}

static void store_legal(Splitter *s, Value *value, MemoryPlace access) {
    follow_model(s, build_store(s->b, value, address_of(s, access), alignment_of(access)), access);
}

// The widest integer to access next. A shader's accesses must be aligned.
static Type *next_chunk(Splitter *s, MemoryPlace access, uint64_t bytes_left) {
    uint64_t bytes = MIN(bytes_left, LIMB_BITS / 8);
    if (target_has(s->z->target, LOGICAL_POINTERS))
        bytes = MIN(bytes, alignment_of(access));
    return type_integer(s->ctx, (uint64_t)8 << floor_log2(bytes));
}

// Whether each lane is a part that fills its bytes.
static bool has_plain_lanes(Splitter *s, Type *type) {
    Type *part = form_of(s->z, type)->part;
    return !type_is_bool(part) && type_scalar_bits(part) == type_scalar_bits(type);
}

static bool is_accessed_whole(Splitter *s, Type *type) {
    if (type_is_aggregate(type))
        return is_legal_in_memory(s->z, type);
    return is_legal(s->z, type) && !(type->traits & HAS_BOOL);
}

static Value *load_whole(Splitter *s, Type *type, MemoryPlace access) {
    Layout *layout = s->z->layout;
    if (is_accessed_whole(s, type))
        return load_legal(s, type, access);
    if (!type_is_aggregate(type))
        return join_parts(s, type, load_parts(s, type, access));
    Type *whole = form_of(s->z, type)->whole;
    if (layout_size(layout, type) == 0)
        return build_zero(s->b, whole);
    Value **members = new_parts(s, type_part_count(type));
    for (uint64_t i = 0; i < type_part_count(type); i++)
        members[i] =
            load_whole(s, type_part(type, i), access_at(access, layout_offset(layout, type, i)));
    return build_composite(s->b, whole, members);
}

Value **load_parts(Splitter *s, Type *type, MemoryPlace access) {
    if (type_is_aggregate(type))
        return split_whole(s, type, load_whole(s, type, access));
    const Form *form = form_of(s->z, type);
    uint64_t size = layout_store_size(s->z->layout, type);
    if (has_plain_lanes(s, type)) {
        Value **parts = new_parts(s, form->count);
        for (uint32_t i = 0; i < form->count; i++)
            parts[i] = load_legal(s, form->part, access_at(access, size / form->count * i));
        return parts;
    }
    Bits bits = {0};
    for (uint64_t done = 0; done < size;) {
        Type *chunk = next_chunk(s, access_at(access, done), size - done);
        bits_add(s, &bits, load_legal(s, chunk, access_at(access, done)));
        done += chunk->number / 8;
    }
    return bits_take_parts(s, &bits, type);
}

static void store_whole(Splitter *s, Type *type, Value *whole, MemoryPlace access) {
    Layout *layout = s->z->layout;
    if (is_accessed_whole(s, type)) {
        store_legal(s, whole, access);
    } else if (!type_is_aggregate(type)) {
        store_parts(s, type, split_whole(s, type, whole), access);
    } else if (layout_size(layout, type)) {
        for (uint64_t i = 0; i < type_part_count(type); i++)
            store_whole(s, type_part(type, i), build_extract(s->b, whole, (uint32_t)i),
                        access_at(access, layout_offset(layout, type, i)));
    }
}

void store_parts(Splitter *s, Type *type, Value **parts, MemoryPlace access) {
    const Form *form = form_of(s->z, type);
    uint64_t size = layout_store_size(s->z->layout, type);
    if (type_is_aggregate(type)) {
        store_whole(s, type, parts[0], access);
    } else if (has_plain_lanes(s, type)) {
        for (uint32_t i = 0; i < form->count; i++)
            store_legal(s, parts[i], access_at(access, size / form->count * i));
    } else {
        Bits bits = bits_from_parts(s, type, parts);
        for (uint64_t done = 0; done < size;) {
            Type *chunk = next_chunk(s, access_at(access, done), size - done);
            Value *value = bits_take(s, &bits, type_scalar_bits(chunk), chunk);
            store_legal(s, value, access_at(access, done));
            done += chunk->number / 8;
        }
    }
}

static uint64_t stated_alignment(Splitter *s, const Op *op, Type *type) {
    return op->alignment ? op_alignment(op) : layout_alignment(s->z->layout, type);
}

static MemoryPlace current_access(Splitter *s, Value *pointer, Type *type) {
    return (MemoryPlace){whole_of(s, pointer), 0, stated_alignment(s, s->op, type), s->op};
}

void lower_load(Splitter *s) {
    Op *load = s->op;
    Type *type = load->type;
    MemoryPlace access = current_access(s, op_operand(load, 0), type);
    Use *use = load->first_use;
    if (type_is_aggregate(type) && use && !use->next && use->user->code == OP_STORE &&
        layout_size(s->z->layout, type)) {
        // A copy needs no member in a register, however many there are.
        op_set_alignment(use->user, stated_alignment(s, use->user, type));
        use_set(use, load_legal(s, storage_type(s->z, type), access));
    } else if (is_accessed_whole(s, type)) {
        define_whole(s, &load->value, load_legal(s, type, access));
    } else {
        define_parts(s, &load->value, load_parts(s, type, access));
    }
}

void lower_store(Splitter *s) {
    Value *value = op_operand(s->op, 0);
    Type *type = value->type;
    MemoryPlace access = current_access(s, op_operand(s->op, 1), type);
    Attr *constant = value_as_constant(value);
    if (is_accessed_whole(s, type))
        store_legal(s, value, access);
    else if (constant && type_is_aggregate(type) && layout_size(s->z->layout, type))
        store_legal(s, &storage_constant(s->z, constant, s->op)->value, access);
    else
        store_parts(s, type, parts_of(s, value), access);
}

void lower_alloca(Splitter *s) {
    Op *old = s->op;
    Value *count = op_operand(old, 0);
    count = number_as_index(s, number_from_parts(s, parts_of(s, count), count->type), false);
    Op *alloca = rebuild_op(s, old->type, 1, &count);
    alloca->element_type = storage_type(s->z, old->element_type);
    op_set_alignment(alloca, stated_alignment(s, old, old->element_type));
    Type *type = form_of(s->z, old->type)->whole;
    define_whole(s, &old->value, build_cast(s->b, OP_ADDRSPACECAST, &alloca->value, type));
}

// ---- GEPs

static Value *step(Splitter *s, Value *pointer, Type *element, Value *index) {
    if (is_zero(index))
        return pointer;
    Op *gep = build_op(s->b, OP_GEP, pointer->type, element, LIST(Value *, pointer, index));
    gep->flags = s->op->flags;
    return &gep->value;
}

static Value *step_bytes(Splitter *s, Value *pointer, uint64_t bytes) {
    uint32_t bits = target_has(s->z->target, LOGICAL_POINTERS) ? 32 : s->z->target->pointer_bits;
    return step(s, pointer, s->ctx->i8, build_int(s->b, type_integer(s->ctx, bits), bytes));
}

// Constant indices become byte offsets, and each other steps over a legal type of the right size.
static Value *gep_by_steps(Splitter *s, Value *const *operands) {
    Layout *layout = s->z->layout;
    Value *pointer = operands[0];
    GepWalk walk = {layout, s->op->element_type};
    uint64_t bytes = 0;
    for (uint32_t i = 1; i < s->op->operand_count; i++) {
        GepStep next = gep_step(&walk, operands[i]);
        if (!next.index) {
            bytes += (uint64_t)next.bytes;
            continue;
        }
        Type *element = (uint64_t)next.bytes == layout_size(layout, walk.type)
                            ? storage_type(s->z, walk.type)
                            : type_array(s->ctx, s->ctx->i8, (uint64_t)next.bytes);
        pointer = step(s, step_bytes(s, pointer, bytes), element, next.index);
        bytes = 0;
    }
    return step_bytes(s, pointer, bytes);
}

Value *lower_gep_lane(Splitter *s, Value **const *in) {
    Op *gep = s->op;
    Value **operands = new_parts(s, gep->operand_count);
    operands[0] = *in[0];
    for (uint32_t i = 1; i < gep->operand_count; i++)
        operands[i] =
            number_as_index(s, number_from_parts(s, in[i], op_operand(gep, i)->type), true);
    if (!is_legal_in_memory(s->z, gep->element_type))
        return gep_by_steps(s, operands);
    return &rebuild_op(s, operands[0]->type, gep->operand_count, operands)->value;
}
