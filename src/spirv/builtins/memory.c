// Builtins that move memory or ask about pointers: vload and vstore, async copies and casts.
#include "spirv/builtins/call.h"

static Operand to_size(Call *c, Operand operand) {
    expect(c, is_scalar_integer(operand.type));
    return resize(c, operand, size_type(c), false);
}

// ---- vload and vstore

static Operand element_pointer(Call *c, Operand pointer, Type *element, Operand offset) {
    c->pointee = element;
    return compute(c, SpvOpPtrAccessChain, pointer.type, OPERANDS(pointer, offset));
}

// The instruction is that for vectors; the arguments are an offset and a pointer.
static Operand load_vector(Call *c, uint32_t instruction) {
    Type *element = type_scalar(c->result);
    bool is_half = instruction != OpenCLstd_Vloadn;
    expect(c, c->count == 2 && (is_half ? element == c->ctx->f32 : holds_numbers(element)));
    Operand offset = to_size(c, c->args[0]);
    bool is_constant = c->args[1].type == c->ctx->pointers[SPACE_CONSTANT];
    Operand pointer = (is_constant ? pointer_to : writable_pointer_to)(
        c, c->args[1], is_half ? c->ctx->f16 : element);
    if (type_is_vector(c->result))
        return compute_extended(c, instruction, c->result,
                                OPERANDS(offset, pointer, literal(type_lanes(c->result))));
    if (is_half)
        return compute_extended(c, OpenCLstd_Vload_half, c->result, OPERANDS(offset, pointer));
    return compute(c, SpvOpLoad, element, OPERANDS(element_pointer(c, pointer, element, offset)));
}

// The instruction is that for vectors, with no rounding. The arguments are data, an offset and a
// pointer. `rounding` may be null.
static Operand store_vector(Call *c, uint32_t instruction, const uint32_t *rounding) {
    expect(c, c->count == 3);
    Operand data = c->args[0], offset = to_size(c, c->args[1]);
    Type *element = type_scalar(data.type), *none = c->ctx->void_type;
    bool is_half = instruction != OpenCLstd_Vstoren;
    expect(c, is_half ? element == c->ctx->f32 || element == c->ctx->f64 : holds_numbers(element));
    Operand pointer = writable_pointer_to(c, c->args[2], is_half ? c->ctx->f16 : element);
    if (!type_is_vector(data.type) && !is_half)
        return compute(c, SpvOpStore, none,
                       OPERANDS(element_pointer(c, pointer, element, offset), data));
    if (!type_is_vector(data.type))
        instruction = OpenCLstd_Vstore_half;
    else
        expect(c, instruction != OpenCLstd_Vstore_half);
    // Each form that rounds follows the one that does not.
    if (rounding)
        return compute_extended(c, instruction + 1, none,
                                OPERANDS(data, offset, pointer, literal(*rounding)));
    return compute_extended(c, instruction, none, OPERANDS(data, offset, pointer));
}

Operand call_vload(Call *c) {
    expect(c, type_lanes(c->result) == c->builtin->width);
    return load_vector(c, c->builtin->codes[0]);
}

Operand call_vstore(Call *c) {
    uint32_t rounding = c->builtin->rounding;
    expect(c, c->count && type_lanes(c->args[0].type) == c->builtin->width);
    return store_vector(c, c->builtin->codes[0],
                        c->builtin->suffixes & TAKES_ROUNDING ? &rounding : NULL);
}

Operand spirv_vload(Call *c) {
    if (c->count == 3)
        expect(c, expect_constant(c, c->args[--c->count]) == type_lanes(c->result));
    expect(c, c->builtin->codes[0] != OpenCLstd_Vload_half || !type_is_vector(c->result));
    return load_vector(c, c->builtin->codes[0]);
}

Operand spirv_vstore(Call *c) {
    uint32_t instruction = c->builtin->codes[0];
    if (!str_ends_with(str_from(grammar_name("OpenCL.std", instruction)), "_r"))
        return store_vector(c, instruction, NULL);
    expect(c, c->count == 4);
    uint32_t rounding = expect_constant(c, c->args[--c->count]);
    if (rounding > SpvFPRoundingModeRTN)
        fail_call(c, "is given an unknown rounding mode");
    return store_vector(c, instruction - 1, &rounding);
}

// OpLoad and OpStore, with the memory operands Volatile and Aligned. Nontemporal is dropped.
Operand spirv_memory_access(Call *c) {
    enum { KEPT = SpvMemoryAccessVolatileMask | SpvMemoryAccessAlignedMask };
    bool stores = c->builtin->codes[0] == SpvOpStore;
    uint32_t mask_at = 1U + stores;
    expect(c, c->count >= mask_at);
    Type *type = stores ? c->args[1].type : c->result;
    uint32_t mask = c->count > mask_at ? expect_constant(c, c->args[mask_at]) : 0;
    bool is_aligned = mask & SpvMemoryAccessAlignedMask;
    expect(c, holds_numbers(type) && !(mask & ~(uint32_t)(KEPT | SpvMemoryAccessNontemporalMask)) &&
                  (c->count == mask_at || c->count == mask_at + 1 + is_aligned));
    c->args[0] = (stores ? writable_pointer_to : pointer_to)(c, c->args[0], type);
    c->args[mask_at] = literal(mask & KEPT);
    if (is_aligned) {
        c->args[mask_at + 1] = literal(expect_constant(c, c->args[mask_at + 1]));
        expect(c, is_power_of_two(c->args[mask_at + 1].id));
    }
    return compute(c, c->builtin->codes[0], stores ? c->ctx->void_type : type, c->count, c->args);
}

// ---- Copies

// The count of a copy is in elements, so their type is part of its meaning.
static Type *copied_type(Call *c, Operand pointer) {
    Type *element = declared_pointee(c, pointer);
    if (!holds_numbers(element) || (pointer.mangled && pointer.mangled->is_users))
        fail_call(c, "needs a pointer to numbers or vectors");
    return element;
}

static uint64_t pointee_size(Call *c, Operand pointer) {
    return layout_size(&c->e->module->layout, copied_type(c, pointer));
}

Operand spirv_size_of(Call *c) {
    expect(c, c->count == 1 && is_scalar_integer(c->result));
    return constant(c, c->result, pointee_size(c, c->args[0]));
}

// OpCopyMemory and OpCopyMemorySized. Any memory operands only say more of the accesses, so all are
// taken as Volatile.
Operand spirv_copy_memory(Call *c) {
    uint32_t fixed = c->builtin->codes[0] == SpvOpCopyMemorySized ? 3 : 2;
    expect(c, c->count >= fixed);
    Operand size = fixed == 3 ? c->args[2] : word(c, (uint32_t)pointee_size(c, c->args[0]));
    if (as_number(size) && !as_number(size)->number)
        return call_hint(c);
    Operand to = writable_pointer_to(c, c->args[0], c->ctx->i8);
    Operand from = pointer_to(c, c->args[1], c->ctx->i8);
    const Operand operands[] = {to, from, to_size(c, size), literal(SpvMemoryAccessVolatileMask)};
    return compute(c, SpvOpCopyMemorySized, c->ctx->void_type, 3 + (c->count > fixed), operands);
}

Operand call_prefetch(Call *c) {
    expect(c, c->count == 2 && c->args[0].type == c->ctx->pointers[SPACE_GLOBAL]);
    Operand pointer = pointer_to(c, c->args[0], copied_type(c, c->args[0]));
    return compute_extended(c, OpenCLstd_Prefetch, c->ctx->void_type,
                            OPERANDS(pointer, to_size(c, c->args[1])));
}

Operand call_hint(Call *c) {
    return of_id(c->ctx->void_type, 0);
}

Operand spirv_async_copy(Call *c) {
    enum { SCOPE, DESTINATION, SOURCE, COUNT, STRIDE, EVENT, OPERAND_COUNT };
    Operand *args = c->args;
    expect(c, c->count == OPERAND_COUNT && handle_kind(c->result) == HANDLE_EVENT &&
                  args[EVENT].type == c->result);
    args[SCOPE] = to_group_scope(c, args[SCOPE]);
    Type *element = copied_type(c, args[DESTINATION]);
    args[DESTINATION] = writable_pointer_to(c, args[DESTINATION], element);
    args[SOURCE] = writable_pointer_to(c, args[SOURCE], element);
    SpvStorageClass to = storage_class(c->e, args[DESTINATION].type->number);
    SpvStorageClass from = storage_class(c->e, args[SOURCE].type->number);
    if (MIN(to, from) != SpvStorageClassWorkgroup || MAX(to, from) != SpvStorageClassCrossWorkgroup)
        fail_call(c, "copies only between global and local memory");
    args[COUNT] = to_size(c, args[COUNT]);
    args[STRIDE] = to_size(c, args[STRIDE]);
    return compute(c, SpvOpGroupAsyncCopy, c->result, c->count, args);
}

// The detail says whether there is a stride.
Operand call_async_copy(Call *c) {
    if (!c->builtin->detail)
        insert_argument(c, 3, constant(c, size_type(c), 1));
    insert_argument(c, 0, word(c, SpvScopeWorkgroup));
    return spirv_async_copy(c);
}

// ---- Pointers

Operand call_get_fence(Call *c) {
    // This turns WorkgroupMemory and CrossWorkgroupMemory into OpenCL C's flags.
    return binary_constant(c, SpvOpShiftRightLogical, pass_to(c, SpvOpGenericPtrMemSemantics), 8);
}

static Operand cast_from_generic(Call *c, SpvOp opcode) {
    expect(c, type_is_pointer(c->result) &&
                  (c->result->number == SPACE_PRIVATE || c->result->number == SPACE_GLOBAL ||
                   c->result->number == SPACE_LOCAL));
    SpvStorageClass storage = storage_class(c->e, c->result->number);
    expect(c, c->count == 1 || (c->count == 2 && expect_constant(c, c->args[1]) == storage));
    const Operand operands[] = {generic_pointer_to(c, c->args[0], c->ctx->i8), literal(storage)};
    return compute(c, opcode, c->result, opcode == SpvOpGenericCastToPtr ? 1 : 2, operands);
}

Operand spirv_pointer_cast(Call *c) {
    SpvOp opcode = c->builtin->codes[0];
    if (opcode == SpvOpGenericCastToPtr || opcode == SpvOpGenericCastToPtrExplicit)
        return cast_from_generic(c, opcode);
    expect(c, c->count == 1);
    Operand operand = c->args[0];
    if (opcode == SpvOpPtrCastToGeneric)
        return generic_pointer_to(c, operand, c->ctx->i8);
    bool to_pointer = opcode == SpvOpConvertUToPtr;
    expect(c, type_is_pointer(to_pointer ? c->result : operand.type) &&
                  is_scalar_integer(to_pointer ? operand.type : c->result));
    return compute(c, opcode, c->result, OPERANDS(operand));
}

// OpPtrEqual, OpPtrNotEqual and OpPtrDiff, as arithmetic on addresses, which every version has.
Operand spirv_pointer_comparison(Call *c) {
    SpvOp opcode = c->builtin->codes[0];
    expect(c,
           c->count == 2 && type_is_pointer(c->args[0].type) && c->args[0].type == c->args[1].type);
    Operand left = compute(c, SpvOpConvertPtrToU, size_type(c), OPERANDS(c->args[0]));
    Operand right = compute(c, SpvOpConvertPtrToU, size_type(c), OPERANDS(c->args[1]));
    if (opcode != SpvOpPtrDiff) {
        opcode = opcode == SpvOpPtrEqual ? SpvOpIEqual : SpvOpINotEqual;
        return emit_checked(c, opcode, c->result, OPERANDS(left, right));
    }
    expect(c, is_scalar_integer(c->result));
    uint64_t stride = layout_size(&c->e->module->layout, declared_pointee(c, c->args[0]));
    Operand bytes = binary(c, SpvOpISub, left, right);
    return resize(c, binary_constant(c, SpvOpSDiv, bytes, MAX(stride, 1)), c->result, true);
}
