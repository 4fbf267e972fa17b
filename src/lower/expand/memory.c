// Copying and filling memory, and the intrinsics that compute with pointers.
#include "ir/analysis/gep.h"
#include "ir/analysis/known_bits.h"
#include "lower/expand/expansion.h"
#include "lower/expand/units.h"

enum { TRACED_STEPS = 16 }; // how far a pointer is followed back

// The arguments are destination, source or byte, size, and volatile or the size of an element.
static Units units_of(const Expansion *x, uint64_t alignment) {
    Builder *b = x->b;
    Value *size = x->args[2];
    require_valid_call(x, type_is_integer(size->type));
    uint64_t widest = MIN(alignment, can_use(x, LOGICAL_POINTERS) ? 4 : 8);
    Units units = {.alignment = MIN(widest, 1U << known_trailing_zeros(size))};
    if (x->variant & BY_ATOMIC_ELEMENTS) {
        units.alignment = immediate_arg(x, 3);
        units.ordering = ORDERING_UNORDERED;
        require_valid_call(x, is_power_of_two(units.alignment) && units.alignment <= alignment &&
                                  units.alignment <= LIMIT_COMPILED_INTEGER_BITS / 8);
    } else if (immediate_arg(x, 3)) {
        units.flags = FLAG_VOLATILE;
    }
    units.type = type_integer(b->ctx, units.alignment * 8);
    Type *offset = offset_type(x, x->args[0]->type);
    Attr *constant = value_as(size, ATTR_INTEGER);
    units.count = constant ? build_int(b, offset, constant->number / units.alignment)
                           : build_shift(b, OP_LSHR, build_resize(b, size, offset, false),
                                         floor_log2(units.alignment));
    return units;
}

Value *expand_fill(const Expansion *x) {
    Units units = units_of(x, arg_alignment(x, 0));
    fill_units(x->b, &units, x->args[0], build_repeated_byte(x->b, x->args[1], units.type));
    return NULL;
}

Value *expand_fill_with_pattern(const Expansion *x) {
    Type *type = x->args[1]->type;
    require_valid_call(x, type_is_integer(x->args[2]->type) &&
                              !(type_traits(x->b->ctx, type) & HAS_UNSIZED));
    Units units = {
        .type = type,
        .alignment = alignment_at(arg_alignment(x, 0), layout_size(&x->l->module->layout, type)),
        .count = build_resize(x->b, x->args[2], offset_type(x, x->args[0]->type), false),
        .flags = immediate_arg(x, 3) ? FLAG_VOLATILE : 0,
    };
    fill_units(x->b, &units, x->args[0], x->args[1]);
    return NULL;
}

static bool is_global_space(uint64_t space) {
    return space == SPACE_GLOBAL || space == SPACE_DEVICE || space == SPACE_HOST;
}

static bool spaces_may_overlap(uint64_t first, uint64_t second) {
    if (first == SPACE_CONSTANT || second == SPACE_CONSTANT)
        return false;
    return first == second || first == SPACE_GENERIC || second == SPACE_GENERIC ||
           (is_global_space(first) && is_global_space(second));
}

static void copy_by_instruction(const Expansion *x, uint64_t alignment) {
    Builder *b = x->b;
    Value *size = x->args[2];
    require_valid_call(x, type_is_integer(size->type));
    Attr *constant = value_as_constant(size);
    if (constant && (!attr_is(constant, ATTR_INTEGER) || const_is_zero(constant)))
        return;
    Type *size_type = type_integer(b->ctx, x->l->target->pointer_bits);
    size = constant ? build_int(b, size_type, constant->number)
                    : build_resize(b, size, size_type, false);
    uint32_t access =
        SpvMemoryAccessAlignedMask | (immediate_arg(x, 3) ? SpvMemoryAccessVolatileMask : 0);
    Value *operands[] = {x->args[0], x->args[1], size, &const_literal(b->ctx, access)->value,
                         &const_literal(b->ctx, (uint32_t)MIN(alignment, 1U << 31))->value};
    build_spirv(b, SpvOpCopyMemorySized, b->ctx->void_type, COUNT_OF(operands), operands)
        ->element_type = b->ctx->i8;
}

Value *expand_copy(const Expansion *x) {
    uint64_t alignment = MIN(arg_alignment(x, 0), arg_alignment(x, 1));
    bool may_overlap = x->variant & MAY_OVERLAP &&
                       spaces_may_overlap(x->args[0]->type->number, x->args[1]->type->number);
    bool is_refused = space_is_read_only(x->args[0]->type->number); // when it comes to the stores
    if (may_overlap || is_refused || can_use(x, LOGICAL_POINTERS) ||
        x->variant & BY_ATOMIC_ELEMENTS) {
        Units units = units_of(x, alignment);
        copy_units(x->b, &units, x->args[0], x->args[1], may_overlap);
    } else {
        copy_by_instruction(x, alignment);
    }
    return NULL;
}

// ---- Pointers

// As an offset from the pointer, so that a driver still knows what it points into.
Value *expand_mask_pointer(const Expansion *x) {
    Builder *b = x->b;
    require_valid_call(x, type_is_pointer(type_scalar(x->type)));
    require_same_lanes(x, x->type, x->args[1]->type);
    Type *type = offset_type(x, x->type);
    Value *address = build_cast(b, OP_PTRTOINT, x->args[0], type);
    Value *masked = build_binary(b, OP_AND, address, build_resize(b, x->args[1], type, true));
    return build_offset(b, x->args[0], b->ctx->i8, build_binary(b, OP_SUB, masked, address));
}

Value *expand_load_relative(const Expansion *x) {
    Builder *b = x->b;
    require_valid_call(x, type_is_integer(x->args[1]->type));
    Value *entry = build_offset(b, x->args[0], b->ctx->i8, x->args[1]);
    return build_offset(b, x->args[0], b->ctx->i8, &build_load(b, b->ctx->i32, entry, 4)->value);
}

static bool find_object_size(Layout *layout, Value *object, uint64_t *size) {
    Op *alloca = value_defined_by(object, OP_ALLOCA);
    Attr *count = alloca ? value_as(op_operand(alloca, 0), ATTR_INTEGER) : NULL;
    Symbol *global = value_as_symbol(object);
    if (count)
        *size = count->number * layout_size(layout, alloca->element_type);
    else if (global && global->op->code == OP_GLOBAL && global->initializer &&
             (symbol_is_local(global) || global->linkage == LINKAGE_EXTERNAL))
        *size = layout_size(layout, global->value_type);
    else
        return false;
    return true;
}

Value *expand_object_size(const Expansion *x) {
    Layout *layout = &x->l->module->layout;
    Value *pointer = x->args[0];
    uint64_t offset = 0, size;
    if (value_as(pointer, ATTR_ZERO) && pointer->type->number == 0 && !immediate_arg(x, 2))
        return build_zero(x->b, x->type);
    for (uint32_t step = 0; step < TRACED_STEPS; step++) {
        if (find_object_size(layout, pointer, &size))
            return build_int(x->b, x->type, offset <= size ? size - offset : 0);
        Op *op = value_as_op(pointer);
        if (!op || !(op->code == OP_ADDRSPACECAST || op->code == OP_BITCAST ||
                     (op->code == OP_GEP && gep_add_offset(layout, op, &offset))))
            break;
        pointer = op_operand(op, 0);
    }
    return build_signed(x->b, x->type, immediate_arg(x, 1) ? 0 : -1);
}

static Type *element_type_at(const Expansion *x, uint32_t position) {
    Attr *element = attributes_find(op_extra(x->op)->attributes, position, "elementtype");
    if (!attr_is(element, ATTR_TYPE) || type_traits(x->b->ctx, element->type) & HAS_UNSIZED)
        refuse_call(x, "needs an 'elementtype' attribute with a sized type");
    return element->type;
}

// A GEP into the type that the call names: `zeros` indices of zero, and then `indices`.
static Value *select_part(const Expansion *x, uint64_t zeros, uint32_t count,
                          Value *const *indices) {
    Builder *b = x->b;
    Type *whole = element_type_at(x, ATTRIBUTES_OF_PARAMS), *type = whole;
    require_valid_call(x, zeros <= LIMIT_NESTING && x->type == x->args[0]->type);
    Value **operands = scratch_values(x, 1 + zeros + count);
    operands[0] = x->args[0];
    for (uint32_t i = 0; i < zeros + count; i++) {
        Value *index = i < zeros ? build_int(b, b->ctx->i32, 0) : indices[i - zeros];
        Attr *constant = value_as(index, ATTR_INTEGER);
        require_valid_call(x, type_is_integer(index->type));
        if (i > 0 && type->kind == TYPE_STRUCT) {
            require_valid_call(x, constant && constant->number < type->count);
            index = build_int(b, b->ctx->i32, constant->number);
            type = type->members[constant->number];
        } else if (i > 0) {
            require_valid_call(x, type->kind == TYPE_ARRAY || type_is_vector(type));
            type = type->element;
        }
        operands[1 + i] = index;
    }
    return &build_op(b, OP_GEP, x->type, whole, (uint32_t)(1 + zeros + count), operands)->value;
}

Value *expand_array_access(const Expansion *x) {
    return select_part(x, immediate_arg(x, 1), 1, &x->args[2]);
}

Value *expand_member_access(const Expansion *x) {
    return select_part(x, 1, 1, &x->args[1]);
}

Value *expand_structured_access(const Expansion *x) {
    return select_part(x, 1, x->count - 1, &x->args[1]);
}

Value *expand_structured_alloca(const Expansion *x) {
    Value *slot = build_alloca(x->b, element_type_at(x, ATTRIBUTES_OF_RESULT), 0);
    return build_cast(x->b, OP_ADDRSPACECAST, slot, x->type);
}

// Only allocas of run-time size ever move the stack.
static bool has_moving_stack(const Expansion *x) {
    return target_allows(x->l->target, SPV_INTEL_variable_length_array) &&
           !can_use(x, LOGICAL_POINTERS) && x->b->function->traits & HAS_LATE_ALLOCA;
}

Value *expand_save_stack(const Expansion *x) {
    if (!has_moving_stack(x))
        return build_zero(x->b, x->type);
    Op *save = build_spirv(x->b, SpvOpSaveMemoryINTEL, x->type, 0, NULL);
    save->element_type = x->b->ctx->i8;
    return &save->value;
}

Value *expand_restore_stack(const Expansion *x) {
    if (has_moving_stack(x))
        build_spirv(x->b, SpvOpRestoreMemoryINTEL, x->type, 1, x->args)->element_type =
            x->b->ctx->i8;
    return NULL;
}
