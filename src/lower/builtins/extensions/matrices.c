// The instructions on cooperative matrices: those of SPV_KHR_cooperative_matrix, those of the core
// that it opens to them, and SPV_INTEL_joint_matrix's.
//
//   %c = call %matrix @__spirv_FAdd(%matrix %a, %matrix %b)   =>   %c = spirv FAdd %a, %b
#include "lower/builtins/extensions/extensions.h"

bool mentions_matrix(const Type *function) {
    for (uint32_t i = 0; i < function->count; i++)
        if (is_matrix(function->members[i]))
            return true;
    return is_matrix(function->element);
}

// ---- Operands

static Type *expect_matrix(Call *c, Type *type) {
    expect(c, is_matrix(type));
    return type;
}

static Type *matrix_argument(Call *c, uint32_t position) {
    expect(c, position < c->count);
    return expect_matrix(c, c->args[position]->type);
}

static bool has_floats(const Type *matrix) {
    return type_is_float(matrix_component(matrix));
}

static void expect_integers(Call *c, uint32_t first, uint32_t end) {
    expect(c, end <= c->count);
    for (uint32_t i = first; i < end; i++)
        expect(c, is_scalar_integer(c->args[i]->type));
}

// SYCL passes a class that wraps a number, such as its bfloat16, by its address.
static Value *to_component(Call *c, Value *value, const Type *matrix) {
    Type *component = matrix_component(matrix);
    if (type_is_pointer(value->type))
        value = &build_load(c->b, component, value, 0)->value;
    while (value->type->kind == TYPE_STRUCT && value->type->count == 1)
        value = build_extract(c->b, value, 0);
    expect(c, value->type == component);
    return matrix_has_nibbles(matrix) ? build_resize(c->b, value, c->ctx->i32, false) : value;
}

// Intel's draft gives its packed layout a capability, which llvm-spirv neither writes nor reads.
static Value *to_layout(Call *c, Value *value) {
    enum { PACKED = 2 };
    uint32_t layout = expect_constant(c, value);
    if (layout > (target_has(c->target, INTEL_EXTENSIONS) ? PACKED : PACKED - 1))
        fail_call(c, "is given a layout that this target does not have");
    return word(c, layout);
}

static Value *build_as_called(Call *c, SpvOp opcode, uint32_t count) {
    expect(c, c->count == count);
    return build_instruction(c, opcode, c->result, NULL, count, c->args);
}

// ---- Memory

// What the stride counts: the pointee in the function's name, or else the components.
static Type *stride_unit(Call *c, Type *otherwise) {
    Type *pointee = c->builtin->param_count ? c->builtin->params[0].pointee : NULL;
    bool is_plain = pointee && holds_numbers(pointee) && !(pointee->traits & ~HAS_LONG_VECTOR);
    return is_plain ? pointee : otherwise;
}

// Vulkan asks that the address and the stride be multiples of a row or column, or of 16 bytes.
static uint32_t promised_alignment(const Type *matrix, bool is_by_columns) {
    uint64_t bytes = (uint64_t)handle_param(matrix, is_by_columns ? MATRIX_ROWS : MATRIX_COLUMNS) *
                     (type_scalar_bits(matrix_component(matrix)) / 8);
    return (uint32_t)MIN(bytes & -bytes, 16U);
}

// The variable's type is chosen later, and with it the stride's unit.
static Value *access_logically(Call *c, SpvOp opcode, const Type *matrix, uint32_t layout_at) {
    Value **layout = &c->args[layout_at], **stride = layout + 1, **mask = layout + 2;
    expect_integers(c, layout_at, layout_at + 2);
    Type *component = matrix_component(matrix);
    uint32_t given = c->count > layout_at + 2 ? expect_constant(c, *mask) : 0;
    uint32_t alignment = promised_alignment(matrix, expect_constant(c, *layout));
    uint64_t unit = layout_size(&c->x->l->module->layout, stride_unit(c, component));
    *stride = build_binary_int(c->b, OP_MUL, build_resize(c->b, *stride, c->ctx->i32, false), unit);
    mask[0] = literal(c, (given & SpvMemoryAccessVolatileMask) | SpvMemoryAccessAlignedMask |
                             SpvMemoryAccessNonPrivatePointerMask);
    mask[1] = literal(c, alignment);
    Type *bits = holds_bfloats(component) ? c->ctx->i16 : component;
    Value *access = build_instruction(c, opcode, c->result, bits, layout_at + 4, c->args);
    op_set_alignment(value_as_op(access), alignment);
    return access;
}

// Each has a pointer, any offsets, the matrix if it stores, a layout, any sizes, a stride, and
// memory operands.
static Value *access(Call *c, SpvOp opcode, bool stores, uint32_t offsets, uint32_t sizes) {
    uint32_t layout_at = 1 + offsets + stores;
    Type *matrix = stores ? matrix_argument(c, layout_at - 1) : expect_matrix(c, c->result);
    expect(c, c->count > layout_at && type_is_pointer(c->args[0]->type) &&
                  stores == (c->result->kind == TYPE_VOID));
    expect_integers(c, 1, 1 + offsets);
    if (c->count == layout_at + 1)
        fail_call(c, "needs a stride after its layout");
    expect_integers(c, layout_at, MIN(layout_at + sizes + 2, c->count));
    c->args[layout_at] = to_layout(c, c->args[layout_at]);
    if (stores)
        c->args[0] = writable_pointer(c, c->args[0]);
    if (target_has(c->target, LOGICAL_POINTERS))
        return access_logically(c, opcode, matrix, layout_at);
    Type *unit = stride_unit(c, matrix_has_nibbles(matrix) ? NULL : matrix_component(matrix));
    if (!unit)
        fail_call(c, "needs a pointee in its mangled name, for the stride of a matrix of i4");
    return build_by_grammar(c, opcode, unit);
}

Value *spirv_matrix_prefetch(Call *c) {
    enum { POINTER, ROWS, COLUMNS, CACHE_LEVEL, LAYOUT, STRIDE };
    expect_instruction(c, SpvOpCooperativeMatrixPrefetchINTEL);
    expect(c, c->count > LAYOUT && type_is_pointer(c->args[POINTER]->type));
    expect_integers(c, ROWS, c->count);
    for (uint32_t i = ROWS; i <= COLUMNS; i++)
        c->args[i] = word(c, expect_constant(c, c->args[i]));
    c->args[LAYOUT] = to_layout(c, c->args[LAYOUT]);
    return build_by_grammar(c, SpvOpCooperativeMatrixPrefetchINTEL, stride_unit(c, NULL));
}

// ---- Arithmetic

static bool has_shape(const Type *matrix, uint32_t rows, uint32_t columns, uint32_t use) {
    return handle_param(matrix, MATRIX_ROWS) == rows &&
           handle_param(matrix, MATRIX_COLUMNS) == columns &&
           handle_param(matrix, MATRIX_USE) == use;
}

static Value *multiply_and_add(Call *c) {
    enum { A, B, C, RESULT, SUM = SpvCooperativeMatrixUseMatrixAccumulatorKHR };
    Type *all[] = {matrix_argument(c, A), matrix_argument(c, B), matrix_argument(c, C),
                   expect_matrix(c, c->result)};
    uint32_t m = handle_param(all[A], MATRIX_ROWS), k = handle_param(all[A], MATRIX_COLUMNS);
    uint32_t n = handle_param(all[B], MATRIX_COLUMNS);
    if (!has_shape(all[A], m, k, SpvCooperativeMatrixUseMatrixAKHR) ||
        !has_shape(all[B], k, n, SpvCooperativeMatrixUseMatrixBKHR) ||
        !has_shape(all[C], m, n, SUM) || !has_shape(all[RESULT], m, n, SUM))
        fail_call(c, "needs an M by K matrix of use 0, a K by N of use 1, and M by N of use 2");
    uint32_t mask = c->count > RESULT ? expect_constant(c, c->args[RESULT]) : 0;
    bool is_one_scope = true;
    for (uint32_t i = A; i <= RESULT; i++) {
        is_one_scope &= handle_param(all[i], MATRIX_SCOPE) == handle_param(all[A], MATRIX_SCOPE);
        if (mask >> i & 1 && has_floats(all[i]))
            fail_call(c, "is told that a matrix of floats has signed integers");
    }
    if (!is_one_scope)
        warn_at(c->ctx, c->x->op,
                "the matrices of a product must have one scope, and these differ");
    return build_by_grammar(c, SpvOpCooperativeMatrixMulAddKHR, NULL);
}

static Value *elementwise(Call *c, SpvOp opcode, uint32_t count, bool takes_floats) {
    expect(c, has_floats(expect_matrix(c, c->result)) == takes_floats);
    for (uint32_t i = 0; i < count; i++)
        expect(c, matrix_argument(c, i) == c->result);
    return build_as_called(c, opcode, count);
}

static void expect_same_shape(Call *c) {
    Type *component = matrix_component(expect_matrix(c, c->result));
    expect(c, c->count == 1 && matrix_like(c->ctx, matrix_argument(c, 0), component) == c->result);
}

static Value *convert_as(Call *c, SpvOp opcode, const Type *from, const Type *to) {
    expect_same_shape(c);
    expect(c, matrix_component(c->args[0]->type) == from && matrix_component(c->result) == to);
    return build_as_called(c, opcode, 1);
}

static Value *convert(Call *c, SpvOp opcode) {
    expect_same_shape(c);
    Conversion how = conversion_of_instruction(opcode);
    Type *from = c->args[0]->type;
    expect(c, has_floats(from) == (how.from == NUMBER_FLOAT) &&
                  has_floats(c->result) == (how.to == NUMBER_FLOAT));
    if (from == c->result)
        return c->args[0];
    uint8_t mode = 0;
    if (c->builtin->suffixes & TAKES_SATURATION && !has_floats(c->result))
        mode = INSTRUCTION_SATURATES;
    if (c->builtin->suffixes & TAKES_ROUNDING && (has_floats(from) || has_floats(c->result)))
        mode |= INSTRUCTION_ROUNDS | c->builtin->rounding << ROUNDING_SHIFT;
    if (mode && !target_has(c->target, DECORATED_CONVERSIONS))
        fail_call(c, "cannot saturate a matrix, or choose how it rounds, on this target");
    Value *result = build_as_called(c, opcode, 1);
    value_as_op(result)->mode |= mode;
    return result;
}

static Value *reinterpret(Call *c) {
    expect_same_shape(c);
    expect(c, type_scalar_bits(matrix_component(c->args[0]->type)) ==
                  type_scalar_bits(matrix_component(c->result)));
    return c->args[0]->type == c->result ? c->args[0] : build_as_called(c, SpvOpBitcast, 1);
}

// ---- Components

static Value *fill(Call *c, SpvOp opcode, uint32_t integers) {
    expect(c, c->count == integers + 1);
    expect_integers(c, 0, integers);
    c->args[integers] = to_component(c, c->args[integers], expect_matrix(c, c->result));
    return build_as_called(c, opcode, c->count);
}

static Value *to_index(Call *c, uint32_t position) {
    expect(c, c->count == position + 1 && is_scalar_integer(c->args[position]->type));
    return build_resize(c->b, c->args[position], c->ctx->i32, false);
}

static Value *extract(Call *c) {
    Type *component = matrix_component(matrix_argument(c, 0));
    bool is_nibble = matrix_has_nibbles(c->args[0]->type);
    Value *value =
        build_instruction(c, SpvOpVectorExtractDynamic, is_nibble ? c->ctx->i32 : component, NULL,
                          VALUES(c->args[0], to_index(c, 1)));
    if (is_nibble)
        value = build_resize(c->b, value, component, false);
    if (c->result->kind == TYPE_STRUCT && c->result->count == 1 &&
        c->result->members[0] == component)
        return build_composite(c->b, c->result, &value);
    return value;
}

static Value *insert(Call *c, uint32_t matrix_at) {
    Value *index = to_index(c, 2);
    Type *matrix = matrix_argument(c, matrix_at);
    Value *part = to_component(c, c->args[1 - matrix_at], matrix);
    return build_instruction(c, SpvOpVectorInsertDynamic, matrix, NULL,
                             VALUES(c->args[matrix_at], part, index));
}

static Value *length(Call *c) {
    expect(c, c->count == 1 && is_scalar_integer(c->result));
    Value *any = build_poison(c->b, matrix_argument(c, 0));
    Value *count =
        build_instruction(c, SpvOpCooperativeMatrixLengthKHR, c->ctx->i32, NULL, 1, &any);
    return build_resize(c->b, count, c->result, false);
}

// The instruction takes a pointer to the function object's own struct.
static Value *apply(Call *c) {
    Type *matrix = matrix_argument(c, 1);
    expect(c, type_is_pointer(c->args[0]->type) &&
                  has_shape(expect_matrix(c, c->result), handle_param(matrix, MATRIX_ROWS),
                            handle_param(matrix, MATRIX_COLUMNS),
                            handle_param(c->result, MATRIX_USE)));
    const Op *object = value_defined_by(strip_casts(c->args[0]), OP_ALLOCA);
    bool is_known = object && object->element_type->kind == TYPE_STRUCT;
    return build_by_grammar(c, SpvOpCooperativeMatrixApplyFunctionINTEL,
                            is_known ? object->element_type : NULL);
}

// ---- By opcode

void check_matrices(Call *c) {
    for (uint32_t i = 0; i <= c->count; i++) {
        const Type *type = i < c->count ? c->args[i]->type : c->result;
        if (!is_matrix(type))
            continue;
        check_matrix_type(c->ctx, c->x->op, type);
        if (matrix_has_nibbles(type) && !target_has(c->target, INTEL_EXTENSIONS))
            fail_at(c->ctx, c->x->op, "a matrix of i4 needs SPV_INTEL_int4, which is for OpenCL");
        if (holds_bfloats(matrix_component(type)) && !target_has(c->target, BFLOAT_TYPE))
            fail_at(c->ctx, c->x->op,
                    "a matrix of bfloat needs SPV_KHR_bfloat16" NOTE
                    "allow it with --spirv-ext=+SPV_KHR_bfloat16");
    }
}

Value *spirv_on_matrices(Call *c) {
    SpvOp opcode = c->builtin->codes[0];
    check_matrices(c);
    expect_instruction(c, opcode);
    switch (opcode) {
    case SpvOpCooperativeMatrixLoadKHR:
    case SpvOpCooperativeMatrixStoreKHR:
        return access(c, opcode, opcode == SpvOpCooperativeMatrixStoreKHR, 0, 0);
    case SpvOpCooperativeMatrixLoadOffsetINTEL:
    case SpvOpCooperativeMatrixStoreOffsetINTEL:
        return access(c, opcode, opcode == SpvOpCooperativeMatrixStoreOffsetINTEL, 2, 0);
    case SpvOpCooperativeMatrixLoadCheckedINTEL:
    case SpvOpCooperativeMatrixStoreCheckedINTEL:
        return access(c, opcode, opcode == SpvOpCooperativeMatrixStoreCheckedINTEL, 2, 2);
    case SpvOpCooperativeMatrixMulAddKHR:
        return multiply_and_add(c);
    case SpvOpSNegate:
    case SpvOpFNegate:
        return elementwise(c, opcode, 1, opcode == SpvOpFNegate);
    case SpvOpIAdd:
    case SpvOpISub:
    case SpvOpIMul:
    case SpvOpUDiv:
    case SpvOpSDiv:
        return elementwise(c, opcode, 2, false);
    case SpvOpFAdd:
    case SpvOpFSub:
    case SpvOpFMul:
    case SpvOpFDiv:
        return elementwise(c, opcode, 2, true);
    case SpvOpMatrixTimesScalar:
        expect(c, c->count == 2 && matrix_argument(c, 0) == c->result &&
                      !matrix_has_nibbles(c->result));
        c->args[1] = to_component(c, c->args[1], c->result);
        return build_as_called(c, opcode, 2);
    case SpvOpBitcast:
        return reinterpret(c);
    case SpvOpConvertFToBF16INTEL:
        return convert_as(c, opcode, c->ctx->f32, c->ctx->i16);
    case SpvOpConvertBF16ToFINTEL:
        return convert_as(c, opcode, c->ctx->i16, c->ctx->f32);
    case SpvOpRoundFToTF32INTEL:
        return convert_as(c, opcode, c->ctx->f32, c->ctx->f32);
    case SpvOpCompositeConstruct:
    case SpvOpCompositeConstructReplicateEXT:
        return fill(c, SpvOpCompositeConstruct, 0);
    case SpvOpCooperativeMatrixConstructCheckedINTEL:
        return fill(c, opcode, 4);
    case SpvOpCompositeExtract:
    case SpvOpVectorExtractDynamic:
        return extract(c);
    case SpvOpCompositeInsert:
    case SpvOpVectorInsertDynamic:
        return insert(c, opcode == SpvOpCompositeInsert);
    case SpvOpCooperativeMatrixLengthKHR:
        return length(c);
    case SpvOpCooperativeMatrixGetElementCoordINTEL:
        expect(c, c->result == with_lanes(c, c->ctx->i32, 2) && matrix_argument(c, 0));
        c->args[1] = to_index(c, 1);
        return build_as_called(c, opcode, 2);
    case SpvOpCooperativeMatrixApplyFunctionINTEL:
        return apply(c);
    case SpvOpUndef:
        return spirv_undefined(c);
    default:
        if (opcode >= SpvOpConvertFToU && opcode <= SpvOpFConvert)
            return convert(c, opcode);
        if (handler_of_core(opcode) != spirv_by_grammar)
            fail_call(c, "names an instruction that takes no cooperative matrix");
        return spirv_by_grammar(c);
    }
}
