// Builtins that move memory or ask about pointers: vload and vstore, async copies and casts.
#include "lower/builtins/call.h"

// ---- vload and vstore

// The type in which a half is loaded and stored.
static Type *stored_half(const Call *c) {
    bool is_number = target_has(c->target, OPENCL_INSTRUCTIONS) ||
                     !target_forbids(c->target, SpvCapabilityFloat16);
    return is_number ? c->ctx->f16 : c->ctx->i16;
}

// Where the vector at an offset starts. Three halves that are aligned take the room of four.
static Value *vector_place(Call *c, uint32_t instruction, Type *stored, Value *offset,
                           Value *pointer) {
    bool is_aligned =
        instruction == OpenCLstd_Vloada_halfn || instruction == OpenCLstd_Vstorea_halfn;
    uint64_t lanes = is_aligned ? next_power_of_two(type_lanes(stored)) : type_lanes(stored);
    if (lanes > 1)
        offset = build_binary_int(c->b, OP_MUL, offset, lanes);
    return build_offset(c->b, pointer, type_scalar(stored), offset);
}

static bool needs_bits(Call *c, Type *type) {
    return holds_bfloats(type) && !target_has(c->target, BFLOAT_ARITHMETIC);
}

// The instruction is that for vectors; the arguments are an offset and a pointer.
static Value *load_vector(Call *c, uint32_t instruction) {
    if (needs_bits(c, c->result)) {
        Call step = without_bfloats(c, false);
        return result_in_type(c, load_vector(&step, instruction));
    }
    Type *element = type_scalar(c->result);
    bool is_half = instruction != OpenCLstd_Vloadn, is_vector = type_is_vector(c->result);
    expect(c, c->count == 2 && (is_half ? element == c->ctx->f32 : holds_numbers(element)));
    Value *offset = to_size(c, c->args[0]), *pointer = c->args[1];
    if (pointer->type != c->ctx->pointers[SPACE_CONSTANT])
        pointer = writable_pointer(c, pointer);
    if (is_half)
        element = stored_half(c);
    if (target_has(c->target, OPENCL_INSTRUCTIONS) && (is_half || is_vector)) {
        Value *operands[] = {offset, pointer, literal(c, type_lanes(c->result))};
        return build_opencl_instruction(c, is_vector ? instruction : OpenCLstd_Vload_half,
                                        c->result, element, 2 + is_vector, operands);
    }
    Type *stored = type_shaped_like(c->ctx, c->result, element);
    pointer = vector_place(c, instruction, stored, offset, pointer);
    Op *load = build_load(c->b, stored, pointer, MAX(type_scalar_bits(element) / 8, 1));
    if (is_half && type_is_integer(element))
        return build_from_half_bits(c->x, &load->value, c->result);
    return build_cast(c->b, OP_FPEXT, &load->value, c->result);
}

// The instruction is that for vectors, with no rounding. The arguments are data, an offset and a
// pointer.
static Value *store_vector(Call *c, uint32_t instruction, bool rounds, SpvFPRoundingMode rounding) {
    expect(c, c->count == 3);
    Value *data = c->args[0], *offset = to_size(c, c->args[1]);
    Value *pointer = writable_pointer(c, c->args[2]);
    if (needs_bits(c, data->type))
        data = build_float_bits(c->x, data);
    Type *element = type_scalar(data->type);
    bool is_half = instruction != OpenCLstd_Vstoren, is_vector = type_is_vector(data->type);
    expect(c, is_half ? element == c->ctx->f32 || element == c->ctx->f64 : holds_numbers(element));
    expect(c, !is_vector || instruction != OpenCLstd_Vstore_half);
    if (is_half)
        element = stored_half(c);
    if (target_has(c->target, OPENCL_INSTRUCTIONS) && (is_half || is_vector)) {
        // Each form that rounds follows the one that does not.
        Value *operands[] = {data, offset, pointer, literal(c, rounding)};
        return build_opencl_instruction(c,
                                        (is_vector ? instruction : OpenCLstd_Vstore_half) + rounds,
                                        c->ctx->void_type, element, 3 + rounds, operands);
    }
    Type *stored = type_shaped_like(c->ctx, data->type, element);
    if (is_half && type_is_integer(element))
        data = build_to_half_bits(c->x, data, rounds ? rounding : SpvFPRoundingModeRTE);
    else if (is_half)
        data = build_conversion(c->x, data, stored,
                                (Conversion){NUMBER_FLOAT, NUMBER_FLOAT, false, rounds, rounding});
    pointer = vector_place(c, instruction, stored, offset, pointer);
    return &build_store(c->b, data, pointer, MAX(type_scalar_bits(element) / 8, 1))->value;
}

Value *as_vload(Call *c) {
    expect(c, type_lanes(c->result) == c->builtin->width);
    return load_vector(c, c->builtin->codes[0]);
}

Value *as_vstore(Call *c) {
    const Builtin *builtin = c->builtin;
    expect(c, c->count && type_lanes(c->args[0]->type) == builtin->width);
    return store_vector(c, builtin->codes[0], builtin->suffixes & TAKES_ROUNDING,
                        builtin->rounding);
}

Value *spirv_vload(Call *c) {
    if (c->count == 3)
        expect(c, expect_constant(c, c->args[--c->count]) == type_lanes(c->result));
    expect(c, c->builtin->codes[0] != OpenCLstd_Vload_half || !type_is_vector(c->result));
    return load_vector(c, c->builtin->codes[0]);
}

Value *spirv_vstore(Call *c) {
    uint32_t instruction = c->builtin->codes[0];
    if (!str_ends_with(str_from(grammar_name("OpenCL.std", instruction)), "_r"))
        return store_vector(c, instruction, false, SpvFPRoundingModeRTE);
    expect(c, c->count == 4);
    uint32_t rounding = expect_constant(c, c->args[--c->count]);
    if (rounding > SpvFPRoundingModeRTN)
        fail_call(c, "is given an unknown rounding mode");
    return store_vector(c, instruction - 1, true, rounding);
}

// ---- Loads and stores

typedef struct MemoryOperands {
    uint32_t mask, alignment;
} MemoryOperands;

// Those that may follow the first `count` arguments: Volatile, Aligned and Nontemporal.
static MemoryOperands take_memory_operands(Call *c, uint32_t count) {
    enum {
        ALIGNED = SpvMemoryAccessAlignedMask,
        KNOWN = SpvMemoryAccessVolatileMask | ALIGNED | SpvMemoryAccessNontemporalMask
    };
    expect(c, c->count >= count && type_is_pointer(c->args[0]->type));
    uint32_t mask = c->count > count ? expect_constant(c, c->args[count]) : 0;
    expect(c, !(mask & ~(uint32_t)KNOWN) &&
                  (c->count == count || c->count == count + 1 + ((mask & ALIGNED) != 0)));
    uint32_t alignment = mask & ALIGNED ? expect_constant(c, c->args[count + 1]) : 0;
    expect(c, !(mask & ALIGNED) || is_power_of_two(alignment));
    c->count = count;
    return (MemoryOperands){mask, alignment};
}

// An instruction with the call's arguments, of which the first points to `pointee`.
static Value *pass_with_memory_operands(Call *c, SpvOp opcode, Type *pointee,
                                        MemoryOperands memory) {
    if (memory.mask)
        insert_argument(c, c->count, literal(c, memory.mask));
    if (memory.alignment)
        insert_argument(c, c->count, literal(c, memory.alignment));
    return build_instruction(c, opcode, c->result, pointee, c->count, c->args);
}

// The arguments start with the pointer, and what is stored. Nontemporal is dropped.
static Value *build_plain_access(Call *c, bool stores, MemoryOperands memory) {
    expect(c, holds_numbers(stores ? c->args[1]->type : c->result));
    Op *access =
        stores ? build_store(c->b, c->args[1], writable_pointer(c, c->args[0]), memory.alignment)
               : build_load(c->b, c->result, c->args[0], memory.alignment);
    if (memory.mask & SpvMemoryAccessVolatileMask)
        access->flags |= FLAG_VOLATILE;
    return &access->value;
}

// OpLoad and OpStore
Value *spirv_memory_access(Call *c) {
    bool stores = c->builtin->codes[0] == SpvOpStore;
    return build_plain_access(c, stores, take_memory_operands(c, 1U + stores));
}

// (pointer, predicate, default) or (pointer, value, predicate). The instructions cannot be
// volatile.
Value *spirv_predicated_access(Call *c) {
    SpvOp opcode = c->builtin->codes[0];
    bool stores = opcode == SpvOpPredicatedStoreINTEL;
    MemoryOperands memory = take_memory_operands(c, 3);
    Value **predicate = &c->args[1 + stores], *value = c->args[2 - stores];
    expect(c, type_is_integer((*predicate)->type) && holds_numbers(value->type) &&
                  c->result == (stores ? c->ctx->void_type : value->type));
    if (!type_is_bool((*predicate)->type))
        *predicate = build_compare_int(c->b, ICMP_NE, *predicate, 0);
    if (target_can_use(c->target, "Op", opcode) && is_core_number(c->ctx, value->type) &&
        !(memory.mask & SpvMemoryAccessVolatileMask)) {
        if (stores)
            c->args[0] = writable_pointer(c, c->args[0]);
        return pass_with_memory_operands(c, opcode, value->type, memory);
    }
    Block *join = condition_begin(c->b, *predicate, stores ? NULL : value);
    Value *accessed = build_plain_access(c, stores, memory);
    return condition_end(c->b, join, stores ? NULL : accessed);
}

// ---- Prefetches, which are left out where the target lacks them

Value *as_prefetch(Call *c) {
    expect(c, c->count == 2 && type_is_pointer(c->args[0]->type));
    Type *element = declared_pointee(c, c->args[0]);
    if (!element || !holds_numbers(element) || !target_has(c->target, OPENCL_INSTRUCTIONS) ||
        c->args[0]->type != c->ctx->pointers[SPACE_GLOBAL])
        return NULL;
    return build_opencl_instruction(c, OpenCLstd_Prefetch, c->ctx->void_type, element,
                                    VALUES(c->args[0], to_size(c, c->args[1])));
}

Value *spirv_block_prefetch(Call *c) {
    MemoryOperands memory = take_memory_operands(c, 2);
    expect(c, c->args[1]->type == c->ctx->i32);
    if (!target_can_use(c->target, "Op", SpvOpSubgroupBlockPrefetchINTEL))
        return NULL;
    if (c->args[0]->type != c->ctx->pointers[SPACE_GLOBAL] ||
        !(value_as(c->args[1], ATTR_INTEGER) || is_spec_constant(c->args[1]))) {
        warn_at(c->ctx, c->x->op,
                "this prefetch is left out, since it needs a global pointer and a constant size");
        return NULL;
    }
    Type *element = declared_pointee(c, c->args[0]);
    bool is_integer = element && is_scalar_integer(element) && is_core_number(c->ctx, element);
    return pass_with_memory_operands(c, SpvOpSubgroupBlockPrefetchINTEL,
                                     is_integer ? element : c->ctx->i8, memory);
}

// The code is the size of an element.
Value *as_block_prefetch(Call *c) {
    expect(c, c->count == 1);
    insert_argument(c, 1, word(c, c->builtin->codes[0] * c->builtin->width));
    return spirv_block_prefetch(c);
}

// ---- Copies

// The count of a copy is in elements, so their type is part of its meaning.
static Type *copied_type(Call *c, Value *pointer) {
    Type *element = declared_pointee(c, pointer);
    if (!element || !holds_numbers(element))
        fail_call(c, "needs a pointer to numbers or vectors");
    return element;
}

static uint64_t pointee_size(Call *c, Value *pointer) {
    return layout_size(&c->x->l->module->layout, copied_type(c, pointer));
}

Value *spirv_size_of(Call *c) {
    expect(c, c->count == 1 && is_scalar_integer(c->result));
    return build_int(c->b, c->result, pointee_size(c, c->args[0]));
}

// OpCopyMemory and OpCopyMemorySized. Any memory operands only say more of the accesses, so all are
// taken as Volatile.
Value *spirv_copy_memory(Call *c) {
    uint32_t fixed = c->builtin->codes[0] == SpvOpCopyMemorySized ? 3 : 2;
    expect(c, c->count >= fixed && type_is_pointer(c->args[1]->type));
    Value *size =
        to_size(c, fixed == 3 ? c->args[2] : word(c, (uint32_t)pointee_size(c, c->args[0])));
    return build_transfer(c, INTRINSIC_memcpy, c->args[1], size, c->count > fixed);
}

static bool is_global(const Value *pointer) {
    uint64_t space = pointer->type->number;
    return space == SPACE_GLOBAL || space == SPACE_DEVICE || space == SPACE_HOST;
}

Value *spirv_async_copy(Call *c) {
    enum { GROUP, TO, FROM, COUNT, STRIDE, EVENT, OPERAND_COUNT };
    Value **args = c->args;
    expect(c, c->count == OPERAND_COUNT && handle_kind(c->result) == HANDLE_EVENT &&
                  args[EVENT]->type == c->result);
    args[GROUP] = to_group_scope(c, args[GROUP]);
    Type *element = copied_type(c, args[TO]);
    args[TO] = writable_pointer(c, args[TO]);
    args[FROM] = writable_pointer(c, args[FROM]);
    if (!(is_global(args[TO]) && args[FROM]->type->number == SPACE_LOCAL) &&
        !(is_global(args[FROM]) && args[TO]->type->number == SPACE_LOCAL))
        fail_call(c, "copies only between global and local memory");
    args[COUNT] = to_size(c, args[COUNT]);
    args[STRIDE] = to_size(c, args[STRIDE]);
    if (!target_can_use(c->target, "Op", SpvOpGroupAsyncCopy)) {
        if (expect_constant(c, args[GROUP]) != SpvScopeWorkgroup)
            fail_call(c, "can copy only for a whole work-group on this target");
        build_group_copy(c->x, element, args[TO], args[FROM], args[COUNT], args[STRIDE]);
        return build_zero(c->b, c->result);
    }
    return build_instruction(c, SpvOpGroupAsyncCopy, c->result, element, c->count, args);
}

// The detail says whether there is a stride.
Value *as_async_copy(Call *c) {
    if (!c->builtin->detail)
        insert_argument(c, 3, build_int(c->b, size_type(c), 1));
    insert_argument(c, 0, word(c, SpvScopeWorkgroup));
    return spirv_async_copy(c);
}

// ---- Pointers

Value *as_get_fence(Call *c) {
    // This turns WorkgroupMemory and CrossWorkgroupMemory into OpenCL C's flags.
    return build_shift(c->b, OP_LSHR, pass_to(c, SpvOpGenericPtrMemSemantics), 8);
}

static Value *cast_from_generic(Call *c, SpvOp opcode) {
    static const SpvStorageClass classes[] = {
        [SPACE_PRIVATE] = SpvStorageClassFunction,
        [SPACE_GLOBAL] = SpvStorageClassCrossWorkgroup,
        [SPACE_LOCAL] = SpvStorageClassWorkgroup,
    };
    uint64_t space = c->result->number;
    expect(c, type_is_pointer(c->result) && space < COUNT_OF(classes) && classes[space]);
    expect(c, c->count == 1 || (c->count == 2 && expect_constant(c, c->args[1]) == classes[space]));
    Value *pointer = generic_pointer(c, c->args[0]);
    if (opcode == SpvOpGenericCastToPtr)
        return build_cast(c->b, OP_ADDRSPACECAST, pointer, c->result);
    return build_instruction(c, opcode, c->result, c->ctx->i8,
                             VALUES(pointer, literal(c, classes[space])));
}

Value *spirv_pointer_cast(Call *c) {
    SpvOp opcode = c->builtin->codes[0];
    if (opcode == SpvOpGenericCastToPtr || opcode == SpvOpGenericCastToPtrExplicit)
        return cast_from_generic(c, opcode);
    expect(c, c->count == 1);
    Value *value = c->args[0];
    if (opcode == SpvOpPtrCastToGeneric)
        return generic_pointer(c, value);
    bool to_pointer = opcode == SpvOpConvertUToPtr;
    expect(c, type_is_pointer(to_pointer ? c->result : value->type) &&
                  is_scalar_integer(to_pointer ? value->type : c->result));
    return build_cast(c->b, to_pointer ? OP_INTTOPTR : OP_PTRTOINT, value, c->result);
}

// OpPtrEqual, OpPtrNotEqual and OpPtrDiff
Value *spirv_pointer_comparison(Call *c) {
    Builder *b = c->b;
    SpvOp opcode = c->builtin->codes[0];
    Value *left = c->args[0], *right = c->args[1];
    expect(c, c->count == 2 && type_is_pointer(left->type) && left->type == right->type);
    if (opcode != SpvOpPtrDiff)
        return from_truth(
            c, build_compare(b, opcode == SpvOpPtrEqual ? ICMP_EQ : ICMP_NE, left, right),
            c->result);
    Type *element = declared_pointee(c, left);
    expect(c, is_scalar_integer(c->result) && element);
    left = build_cast(b, OP_PTRTOINT, left, size_type(c));
    Value *bytes = build_binary(b, OP_SUB, left, build_cast(b, OP_PTRTOINT, right, size_type(c)));
    uint64_t stride = layout_size(&c->x->l->module->layout, element);
    return build_resize(b, build_binary_int(b, OP_SDIV, bytes, MAX(stride, 1)), c->result, true);
}
