// What only Intel's GPUs do: a sub-group's matrix product, its blocks of memory and of images, and
// images without bindings. OpenCL C has in its names what SPIR-V takes as operands.
//
//   intel_sub_group_2d_block_read_16b_8r16x2c(...)   =>   Subgroup2DBlockLoadINTEL 2, 16, 8, 2, ...
#include "lower/builtins/extensions/extensions.h"

// ---- Matrix products

// K, A, B, C, any scales of A and B, and how the elements are packed.
static Value *multiply(Call *c, SpvOp opcode) {
    uint32_t count = opcode == SpvOpSubgroupMatrixMultiplyAccumulateINTEL ? 4 : 6;
    expect_instruction(c, opcode);
    expect(c, c->count >= count && holds_numbers(c->result));
    for (uint32_t i = 1; i < count; i++)
        expect(c, holds_numbers(c->args[i]->type));
    c->args[0] = word(c, expect_constant(c, c->args[0]));
    return build_by_grammar(c, opcode, NULL);
}

Value *spirv_matrix_product(Call *c) {
    return multiply(c, c->builtin->codes[0]);
}

#define OPERAND(name) SpvMatrixMultiplyAccumulateOperandsMatrix##name##INTELMask

// The codes are K and the operands that say what A and B hold.
static Value *as_matrix_product(Call *c) {
    uint32_t mask = c->builtin->codes[1];
    expect(c, c->count == 3 && c->args[2]->type == c->result);
    if (mask & OPERAND(APackedBFloat16) && holds_integers(c->result))
        mask |= OPERAND(CBFloat16) | OPERAND(ResultBFloat16);
    insert_argument(c, 0, word(c, c->builtin->codes[0]));
    insert_argument(c, c->count, word(c, mask));
    return multiply(c, SpvOpSubgroupMatrixMultiplyAccumulateINTEL);
}

// Gives the operands for A. Each of those for B is the next bit.
static uint16_t take_element(Str *name) {
    static const struct {
        char name[6];
        uint16_t operands;
    } elements[] = {
        {"i8_", OPERAND(APackedInt8) | OPERAND(ASignedComponents)},
        {"u8_", OPERAND(APackedInt8)},
        {"i4_", OPERAND(APackedInt4) | OPERAND(ASignedComponents)},
        {"u4_", OPERAND(APackedInt4)},
        {"f16_", OPERAND(APackedFloat16)},
        {"bf16_", OPERAND(APackedBFloat16)},
        {"tf32_", OPERAND(ATF32)},
    };
    for (size_t i = 0; i < COUNT_OF(elements); i++)
        if (str_take_prefix(name, elements[i].name))
            return elements[i].operands;
    return 0;
}

static bool take_size(Str *name, uint16_t *size, const char *unit) {
    uint64_t number;
    if (!str_take_number(name, &number) || !number || number > UINT8_MAX)
        return false;
    *size = (uint16_t)number;
    return str_take_prefix(name, unit);
}

// Such as i8_u8_matrix_mad_k32.
static bool find_product(Str name, Builtin *builtin) {
    uint16_t a = take_element(&name), b = take_element(&name);
    builtin->handler = as_matrix_product;
    builtin->codes[1] = (uint16_t)(a | b << 1);
    return a && b && str_take_prefix(&name, "matrix_mad_k") &&
           take_size(&name, &builtin->codes[0], "") && !name.length;
}

// ---- Blocks of memory

enum { SIZE_COUNT = 4 };

static Value *pointer_into(Call *c, Value *pointer, uint32_t space) {
    expect(c, type_is_pointer(pointer->type));
    pointer = writable_pointer(c, pointer);
    uint64_t given = pointer->type->number;
    bool is_global = given == SPACE_DEVICE || given == SPACE_HOST;
    if (given != space && given != SPACE_GENERIC && !(is_global && space == SPACE_GLOBAL))
        fail_call(c, "moves a block only between global and private memory");
    return build_cast(c->b, OP_ADDRSPACECAST, pointer, c->ctx->pointers[space]);
}

// The size of an element, and a block's width, height and count. Then the region: its address,
// width, height and pitch, and where the block starts. A store has its data before that, and a load
// after it.
Value *spirv_block_2d(Call *c) {
    SpvOp opcode = c->builtin->codes[0];
    enum { ADDRESS, WIDTH, HEIGHT, PITCH, START, REGION_COUNT };
    expect_instruction(c, opcode);
    bool stores = opcode == SpvOpSubgroup2DBlockStoreINTEL;
    bool has_data = opcode != SpvOpSubgroup2DBlockPrefetchINTEL;
    expect(c, c->count == SIZE_COUNT + REGION_COUNT + (uint32_t)has_data);
    for (uint32_t i = 0; i < SIZE_COUNT; i++)
        c->args[i] = word(c, expect_constant(c, c->args[i]));
    Value **region = c->args + SIZE_COUNT + stores;
    region[ADDRESS] = pointer_into(c, region[ADDRESS], SPACE_GLOBAL);
    for (uint32_t i = WIDTH; i <= START; i++)
        expect(c, holds_integers(region[i]->type) &&
                      type_lanes(region[i]->type) == (i == START ? 2 : 1));
    Value **data = stores ? region - 1 : region + REGION_COUNT;
    if (has_data)
        *data = pointer_into(c, *data, SPACE_PRIVATE);
    bool packs_words = opcode == SpvOpSubgroup2DBlockLoadTransformINTEL;
    return build_by_grammar(c, opcode, packs_words ? c->ctx->i32 : c->ctx->i8);
}

static void move_last_to_front(Call *c) {
    expect(c, c->count);
    insert_argument(c, 0, c->args[--c->count]);
}

// The codes are the opcode, and a block's width and height. The detail is the bits of an element,
// and the width the number of blocks.
static Value *as_block_2d(Call *c) {
    const Builtin *builtin = c->builtin;
    const uint32_t sizes[SIZE_COUNT] = {builtin->detail / 8U, builtin->codes[1], builtin->codes[2],
                                        builtin->width};
    if (builtin->codes[0] == SpvOpSubgroup2DBlockStoreINTEL)
        move_last_to_front(c);
    for (uint32_t i = 0; i < SIZE_COUNT; i++)
        insert_argument(c, i, word(c, sizes[i]));
    return spirv_block_2d(c);
}

// Such as 2d_block_read_16b_8r16x2c, which has two blocks of 8 rows and 16 columns.
static bool find_block(Str name, Builtin *builtin) {
    static const struct {
        char start[28];
        uint16_t opcode;
    } kinds[] = {
        {"2d_block_read_transform_", SpvOpSubgroup2DBlockLoadTransformINTEL},
        {"2d_block_read_transpose_", SpvOpSubgroup2DBlockLoadTransposeINTEL},
        {"2d_block_read_", SpvOpSubgroup2DBlockLoadINTEL},
        {"2d_block_write_", SpvOpSubgroup2DBlockStoreINTEL},
        {"2d_block_prefetch_", SpvOpSubgroup2DBlockPrefetchINTEL},
    };
    size_t i = 0;
    while (i < COUNT_OF(kinds) && !str_take_prefix(&name, kinds[i].start))
        i++;
    uint16_t count;
    if (i == COUNT_OF(kinds) || !take_size(&name, &builtin->detail, "b_") || builtin->detail % 8 ||
        !take_size(&name, &builtin->codes[2], "r") || !take_size(&name, &builtin->codes[1], "x") ||
        !take_size(&name, &count, "c") || name.length)
        return false;
    builtin->handler = as_block_2d;
    builtin->codes[0] = kinds[i].opcode;
    builtin->width = (uint8_t)count;
    return true;
}

bool find_sized_intel_builtin(Str name, Builtin *builtin) {
    if (!str_take_prefix(&name, "intel_sub_group_"))
        return false;
    Builtin found = *builtin;
    if (!find_block(name, &found) && !find_product(name, &found))
        return false;
    *builtin = found;
    return true;
}

// ---- Images

Value *as_media_block_io(Call *c) {
    move_last_to_front(c);
    return pass_to(c, c->builtin->codes[0]);
}

Value *spirv_from_handle(Call *c) {
    SpvOp opcode = c->builtin->codes[0];
    HandleKind kind = HANDLE_SAMPLED_IMAGE;
    if (opcode != SpvOpConvertHandleToSampledImageINTEL)
        kind = opcode == SpvOpConvertHandleToImageINTEL ? HANDLE_IMAGE : HANDLE_SAMPLER;
    expect_instruction(c, opcode);
    expect(c,
           c->count == 1 && is_scalar_integer(c->args[0]->type) && handle_kind(c->result) == kind);
    // A handle is as wide as a pointer.
    return build_instruction(c, opcode, c->result, NULL, VALUES(to_size(c, c->args[0])));
}
