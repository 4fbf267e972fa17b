// Maps each type to the legal types that hold its values: in registers, and in memory.
#include "lower/legalize/splitter.h"
#include "support/bigint.h"

static bool is_legal_length(const Legalizer *z, uint64_t lanes) {
    return (lanes >= 2 && lanes <= 4) ||
           (target_has(z->target, LONG_VECTORS) && (lanes == 8 || lanes == 16));
}

// Of a scalar or vector of numbers in OpenCL C, where it is the alignment too.
static uint64_t natural_size(const Type *type) {
    return type_scalar_bits(type) / 8 * next_power_of_two(type_lanes(type));
}

static bool is_laid_out_naturally(Legalizer *z, Type *type) {
    return layout_size(z->layout, type) == natural_size(type) &&
           layout_alignment(z->layout, type) == natural_size(type);
}

static bool layout_is_natural(Legalizer *z) {
    Context *ctx = z->ctx;
    Type *scalars[] = {ctx->i8, ctx->i16, ctx->i32, ctx->i64, ctx->f16, ctx->f32, ctx->f64};
    static const uint8_t lengths[] = {2, 3, 4, 8, 16};
    for (size_t i = 0; i < COUNT_OF(scalars); i++) {
        if (!is_laid_out_naturally(z, scalars[i]))
            return false;
        // A vector's alignment depends on its size alone, so those of floats need no test.
        for (size_t k = 0; k < COUNT_OF(lengths) && type_is_integer(scalars[i]); k++)
            if (!is_laid_out_naturally(z, type_vector(ctx, scalars[i], lengths[k])))
                return false;
    }
    for (size_t i = 0; i < COMMON_ADDRESS_SPACES; i++)
        if (layout_alignment(z->layout, ctx->pointers[i]) * 8 != layout_pointer_bits(z->layout, i))
            return false;
    return z->layout->aggregate_alignment <= 1;
}

Legalizer *legalizer_of(Lowering *l) {
    if (l->legalizer)
        return l->legalizer;
    Legalizer *z = NEW(l->arena, Legalizer);
    *z = (Legalizer){.lowering = l,
                     .ctx = l->ctx,
                     .arena = l->arena,
                     .layout = &l->module->layout,
                     .target = l->target};
    z->illegal_traits = target_odd_numbers(z->target) | HAS_ODD_VECTOR | HAS_EMPTY |
                        (!target_has(z->target, LONG_VECTORS) ? HAS_LONG_VECTOR : 0);
    // A shader's memory has explicit offsets.
    z->layout_is_natural = target_has(z->target, EXPLICIT_LAYOUT) || layout_is_natural(z);
    l->legalizer = z;
    return z;
}

// ---- In registers

Type *limb_type(Context *ctx, uint32_t bits) {
    if (bits == 8 || bits == 16)
        return type_integer(ctx, bits);
    return bits <= 32 ? ctx->i32 : ctx->i64;
}

static Form single(Type *type) {
    return (Form){.part = type, .whole = type, .count = 1, .limbs = 1};
}

static Form several(Legalizer *z, Type *part, uint32_t limbs, uint32_t lanes) {
    // A count that overflows is of an integer that is refused.
    uint32_t count = (uint32_t)MIN((uint64_t)limbs * lanes, UINT32_MAX);
    Type *whole = count == 1 ? part : type_array(z->ctx, part, count);
    return (Form){.part = part, .whole = whole, .count = count, .limbs = limbs};
}

static Form vector_form(Legalizer *z, Type *type) {
    const Form *lane = form_of(z, type->element);
    if (lane->whole == type->element && type_scalar_bits(type) && is_legal_length(z, type->number))
        return (Form){.part = lane->part, .whole = type, .count = type_lanes(type), .limbs = 1};
    return several(z, lane->part, lane->limbs, type_lanes(type));
}

static Type *whole_aggregate(Legalizer *z, Type *type) {
    if (type->flags & TYPE_IS_OPAQUE)
        return type;
    if (type_part_count(type) == 0)
        return z->ctx->i8;
    if (type->kind == TYPE_ARRAY)
        return type_array(z->ctx, form_of(z, type->element)->whole, type->number);
    Type **members = NEW_ARRAY(z->arena, Type *, type->count);
    bool changed = false;
    for (uint32_t i = 0; i < type->count; i++) {
        members[i] = form_of(z, type->members[i])->whole;
        changed |= members[i] != type->members[i];
    }
    return changed ? type_struct(z->ctx, type->count, members, false) : type;
}

static Form compute_form(Legalizer *z, Type *type) {
    if (type_is_vector(type))
        return vector_form(z, type);
    if (type_is_aggregate(type))
        return single(whole_aggregate(z, type));
    if (z->lowering->is_flat && type == z->ctx->pointers[SPACE_PRIVATE])
        return single(z->ctx->pointers[SPACE_GENERIC]);
    uint32_t bits = type_scalar_bits(type);
    if (bits && (type->traits & target_odd_numbers(z->target)))
        return several(z, limb_type(z->ctx, bits), bigint_word_count(bits), 1);
    return single(type);
}

static Form *find_form(Legalizer *z, Type *type) {
    vec_extend_to(z->arena, &z->forms, type->index + 1);
    if (!z->forms.items[type->index]) {
        Form form = compute_form(z, type);
        z->forms.items[type->index] = arena_copy(z->arena, &form, sizeof form);
    }
    return z->forms.items[type->index];
}

const Form *form_of(Legalizer *z, Type *type) {
    return find_form(z, type);
}

// ---- In memory

static uint64_t natural_alignment(Legalizer *z, Type *type) {
    storage_type(z, type);
    return form_of(z, type)->natural_alignment;
}

// What the storage of an illegal scalar or vector is made of.
static Type *storage_unit(Legalizer *z, Type *type, uint64_t size) {
    if (type_is_vector(type) && form_of(z, type)->limbs == 1) {
        Type *lane = type->element;
        uint64_t lane_size = layout_size(z->layout, lane);
        if (lane_size * 8 == layout_bits(z->layout, lane) && size % lane_size == 0)
            return storage_type(z, lane);
    }
    for (uint64_t bytes = 8; bytes > 1; bytes /= 2) {
        Type *unit = type_integer(z->ctx, bytes * 8);
        if (size % bytes == 0 && layout_size(z->layout, unit) == bytes)
            return unit;
    }
    return z->ctx->i8;
}

static void set_leaf_storage(Legalizer *z, Form *form, Type *type, uint64_t size) {
    if (!type_is_vector(type) && !type_scalar_bits(type)) { // a pointer or a handle
        form->storage = form->whole;
        form->natural_alignment = next_power_of_two(size);
    } else if (form->whole == type && !(type->traits & HAS_BOOL) &&
               (target_has(z->target, EXPLICIT_LAYOUT) || size == natural_size(type))) {
        form->storage = type;
        form->natural_alignment = size;
    } else {
        Type *unit = storage_unit(z, type, size);
        uint64_t count = size / layout_size(z->layout, unit);
        form->storage = count == 1 ? unit : type_array(z->ctx, unit, count);
        form->natural_alignment = natural_alignment(z, unit);
    }
}

// The struct's alignment in OpenCL C if that lays it out as the data layout does, or else 0.
static uint64_t matching_alignment(Legalizer *z, Type *type) {
    if (target_has(z->target, EXPLICIT_LAYOUT) || (type->flags & TYPE_IS_PACKED))
        return 1;
    uint64_t end = 0, largest = 1;
    for (uint32_t i = 0; i < type->count; i++) {
        uint64_t alignment = natural_alignment(z, type->members[i]);
        uint64_t offset = layout_offset(z->layout, type, i);
        if (offset != align_up(end, alignment))
            return 0;
        end = offset + layout_size(z->layout, type->members[i]);
        largest = MAX(largest, alignment);
    }
    return align_up(end, largest) == layout_size(z->layout, type) ? largest : 0;
}

// A struct of the storage of each member. If it is packed, it spells out the padding.
static Type *struct_of_storage(Legalizer *z, Form *form, Type *type, bool packed) {
    Type **members = NEW_ARRAY(z->arena, Type *, 2 * (size_t)type->count + 1);
    uint32_t count = 0;
    uint64_t end = 0;
    for (uint32_t i = 0; i < type->count; i++) {
        uint64_t offset = layout_offset(z->layout, type, i);
        uint64_t size = layout_size(z->layout, type->members[i]);
        if (size == 0)
            continue;
        if (packed && offset > end)
            members[count++] = type_array(z->ctx, z->ctx->i8, offset - end);
        form->positions[i] = count;
        members[count++] = storage_type(z, type->members[i]);
        end = offset + size;
    }
    if (packed && layout_size(z->layout, type) > end)
        members[count++] = type_array(z->ctx, z->ctx->i8, layout_size(z->layout, type) - end);
    return type_struct(z->ctx, count, members, packed);
}

static bool has_same_offsets(Legalizer *z, const Form *form, Type *type, Type *storage) {
    for (uint32_t i = 0; i < type->count; i++)
        if (layout_size(z->layout, type->members[i]) &&
            layout_offset(z->layout, type, i) !=
                layout_offset(z->layout, storage, form->positions[i]))
            return false;
    return layout_size(z->layout, type) == layout_size(z->layout, storage);
}

static void set_struct_storage(Legalizer *z, Form *form, Type *type) {
    bool members_are_legal = true;
    form->positions = NEW_ARRAY(z->arena, uint32_t, type->count);
    for (uint32_t i = 0; i < type->count; i++) {
        members_are_legal &= is_legal_in_memory(z, type->members[i]);
        form->positions[i] = i;
    }
    form->storage = members_are_legal ? type : struct_of_storage(z, form, type, false);
    form->natural_alignment = matching_alignment(z, form->storage);
    if (!form->natural_alignment || !has_same_offsets(z, form, type, form->storage)) {
        form->storage = struct_of_storage(z, form, type, true);
        form->natural_alignment = 1;
    }
}

Type *storage_type(Legalizer *z, Type *type) {
    Form *form = find_form(z, type);
    if (form->storage)
        return form->storage;
    form->natural_alignment = 1;
    if (type_traits(z->ctx, type) & (HAS_UNSIZED | HAS_SCALABLE)) {
        form->storage = type;
    } else if (layout_size(z->layout, type) == 0) {
        form->storage = type->kind == TYPE_TARGET ? type : z->ctx->i8;
    } else if (type->kind == TYPE_ARRAY) {
        form->storage = type_array(z->ctx, storage_type(z, type->element), type->number);
        form->natural_alignment = natural_alignment(z, type->element);
    } else if (type->kind == TYPE_STRUCT) {
        set_struct_storage(z, form, type);
    } else {
        set_leaf_storage(z, form, type, layout_size(z->layout, type));
    }
    return form->storage;
}
