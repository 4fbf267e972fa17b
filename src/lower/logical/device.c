// Accesses memory at a device address. Each access is of one number or vector, and is aligned to
// at least one of its numbers, as Vulkan asks.
//
//   %v = load i64, ptr %p, align 4   =>   %low = load i32, (spirv ConvertUToPtr %n), align 4
//                                         %high = load i32, (spirv ConvertUToPtr %n + 4), align 4
#include "lower/logical/words.h"
#include "target/grammar.h"

typedef struct DeviceAccess {
    Builder b;
    Layout *layout;
    Value *start;
    uint64_t alignment;
    uint16_t flags;
} DeviceAccess;

static Value *device_pointer(Builder *b, Value *start, uint64_t offset, Type *type) {
    Value *number = offset ? build_binary_int(b, OP_ADD, start, offset) : start;
    Op *pointer = build_spirv(b, SpvOpConvertUToPtr, b->ctx->pointers[SPACE_GLOBAL], 1, &number);
    pointer->element_type = type;
    return &pointer->value;
}

static Value *pointer_at(DeviceAccess *d, uint64_t offset, Type *type) {
    return device_pointer(&d->b, d->start, offset, type);
}

static Value *word_at(WordAccess *w, Value *address, int64_t offset) {
    return device_pointer(&w->b, address ? address : w->start, (uint64_t)offset, w->b.ctx->i32);
}

static bool needs_words(const Lowering *l, const DeviceAccess *d, Type *type) {
    Type *integers[] = {l->ctx->i8, l->ctx->i16, l->ctx->i64};
    bool lacks_one = false;
    for (size_t i = 0; i < COUNT_OF(integers); i++)
        lacks_one |= target_lacks_in_memory(l->target, SPACE_STORAGE_BUFFER, integers[i]);
    return lacks_one && (d->alignment < 4 || !is_whole_words(l, type, 0));
}

static bool is_aligned(const DeviceAccess *d, uint64_t offset, const Type *type) {
    return !type_is_aggregate(type) &&
           type_scalar_bits(type) <= 8 * alignment_at(d->alignment, offset);
}

static Value *read_at(DeviceAccess *d, uint64_t offset, Type *type) {
    Builder *b = &d->b;
    uint64_t alignment = alignment_at(d->alignment, offset);
    if (is_aligned(d, offset, type)) {
        Op *load = build_load(b, type, pointer_at(d, offset, type), alignment);
        load->flags |= d->flags;
        return &load->value;
    }
    if (type_is_aggregate(type) || type_is_vector(type)) {
        Value *whole = build_poison(b, type);
        for (uint32_t i = 0; i < type_part_count(type); i++) {
            Value *part =
                read_at(d, offset + layout_offset(d->layout, type, i), type_part(type, i));
            whole = build_with_part(b, whole, i, part);
        }
        return whole;
    }
    Type *integer = type_integer(b->ctx, type_scalar_bits(type));
    Value *bits = NULL;
    for (uint64_t done = 0; 8 * done < integer->number; done += alignment) {
        Value *piece = read_at(d, offset + done, type_integer(b->ctx, 8 * alignment));
        piece = build_resize(b, piece, integer, false);
        bits = bits ? build_binary(b, OP_OR, bits, build_binary_int(b, OP_SHL, piece, 8 * done))
                    : piece;
    }
    return build_cast(b, OP_BITCAST, bits, type);
}

static void write_at(DeviceAccess *d, uint64_t offset, Value *value) {
    Builder *b = &d->b;
    Type *type = value->type;
    uint64_t alignment = alignment_at(d->alignment, offset);
    if (is_aligned(d, offset, type)) {
        build_store(b, value, pointer_at(d, offset, type), alignment)->flags |= d->flags;
    } else if (type_is_aggregate(type) || type_is_vector(type)) {
        for (uint32_t i = 0; i < type_part_count(type); i++)
            write_at(d, offset + layout_offset(d->layout, type, i), build_extract(b, value, i));
    } else {
        value = build_cast(b, OP_BITCAST, value, type_integer(b->ctx, type_scalar_bits(type)));
        for (uint64_t done = 0; 8 * done < value->type->number; done += alignment) {
            Value *piece = done ? build_binary_int(b, OP_LSHR, value, 8 * done) : value;
            write_at(d, offset + done,
                     build_resize(b, piece, type_integer(b->ctx, 8 * alignment), false));
        }
    }
}

// lavapipe may run a load that no lane reaches, unless the address differs from lane to lane.
static Value *varying_by_lane(Builder *b, Value *number) {
    Value *lane = build_system_value(b, SpvBuiltInSubgroupLocalInvocationId, b->ctx->i32);
    Value *zero = build_binary_int(b, OP_LSHR, lane, 16);
    return build_binary(b, OP_OR, number, build_resize(b, zero, number->type, false));
}

static void access_matrix(Lowering *l, Symbol *function, Op *op, Value *start) {
    Builder b = builder_before(function, op);
    Type *unit = op->element_type;
    if (target_lacks_in_memory(l->target, SPACE_STORAGE_BUFFER, unit))
        unit = l->ctx->i32;
    aim_matrix_access(&b, op, device_pointer(&b, start, 0, type_array(l->ctx, unit, 0)), unit);
}

void access_device(Lowering *l, Symbol *function, Op *op, const Address *address) {
    if (is_matrix_access(op)) {
        access_matrix(l, function, op, address->parts[PART_NUMBER]);
        return;
    }
    DeviceAccess d = {builder_before(function, op), &function->module->layout,
                      address->parts[PART_NUMBER], op_alignment(op), op->flags & FLAG_VOLATILE};
    if (!d.alignment)
        d.alignment = layout_alignment(d.layout, access_type(op));
    if (op->code == OP_LOAD && address->is_guarded && !l->has_graphics_stage &&
        target_has(l->target, QUIRK_UNREACHED_LOADS) &&
        !target_forbids(l->target, SpvCapabilityGroupNonUniform))
        d.start = varying_by_lane(&d.b, d.start);
    if (op->ordering) {
        use_set(&op->operands[access_pointer_position(op)], pointer_at(&d, 0, access_type(op)));
    } else if (needs_words(l, &d, access_type(op))) {
        bool is_constant = access_pointer(op)->type->number == SPACE_CONSTANT;
        WordAccess words = {d.b,
                            word_at,
                            NULL,
                            MIN(d.alignment, 4U),
                            is_constant ? SpvScopeInvocation : SpvScopeDevice,
                            d.start};
        access_through_words(&words, op, 0);
    } else if (op->code == OP_LOAD) {
        op_replace(l->ctx, op, read_at(&d, 0, op->type));
    } else {
        write_at(&d, 0, op_operand(op, 0));
        op_erase(l->ctx, op);
    }
}
