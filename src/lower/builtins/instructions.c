// Builds an instruction by its row: as itself where the target has it, and else as the row says.
#include "lower/builtins/extensions/extensions.h"
#include "lower/expand/library.h"

typedef struct Instruction {
    uint16_t first, last;
    Handler *handler;
    Signature signature;
    bool is_plain;
    Expand *expand;
    uint32_t variant;
} Instruction;

#define UNPACKED(...) __VA_ARGS__
#define ROW(code, types, result, operands, ...)                                                    \
    {CODE(code), CODE(code), NULL, {types, result, {UNPACKED operands}}, __VA_ARGS__},
#define CORE(...) ROW(__VA_ARGS__, false)
#define CORE_OR(code, types, result, operands, expansion, variant)                                 \
    ROW(code, types, result, operands, false, expand_##expansion, variant)
#define PLAIN(code, types, result, operands, expansion, variant)                                   \
    ROW(code, types, result, operands, true, expand_##expansion, variant)
#define HANDLED(first, last, handler) {CODE(first), CODE(last), handler},

#define CODE(name) SpvOp##name
static const Instruction core[] = {
#include "lower/builtins/instructions.def"
};
#undef CODE
#define CODE(name) OpenCLstd_##name
static const Instruction extended[] = {
#include "lower/builtins/opencl_std.def"
};

// The first row that covers an instruction counts.
static const Instruction *find_row(const Instruction *rows, size_t count, uint32_t code) {
    for (const Instruction *row = rows; row < rows + count; row++)
        if (code >= row->first && code <= row->last)
            return row;
    return NULL;
}

Handler *handler_of_core(uint32_t opcode) {
    const Instruction *row = find_row(core, COUNT_OF(core), opcode);
    if (!row)
        return spirv_by_grammar;
    return row->handler ? row->handler : as_core;
}

Handler *handler_of_extended(uint32_t instruction) {
    const Instruction *row = find_row(extended, COUNT_OF(extended), instruction);
    return row->handler ? row->handler : as_extended;
}

static Value *expand_row(Call *c, const Instruction *row, const Match *match, uint32_t count) {
    Expansion step = *c->x;
    step.type = match->result;
    step.args = match->operands;
    step.count = count;
    step.variant = row->variant;
    return row->expand(&step);
}

static bool has_instruction(Call *c, SpvOp opcode, Type *result) {
    if (opcode >= SpvOpBitFieldInsert && opcode <= SpvOpBitFieldUExtract &&
        type_scalar_bits(result) != 32 && !target_has(c->target, BIT_INSTRUCTIONS_OF_ANY_WIDTH))
        return false;
    if (opcode == SpvOpFSigmoidINTEL && type_scalar_bits(result) > 32)
        return false;
    return target_can_use(c->target, "Op", opcode);
}

// Whether the row's T holds floats for their values, and not only to move them.
static bool computes(const Instruction *row) {
    TypeClass types = row->signature.types;
    return types == FLOATS || (types >= FLOAT_VECTORS && types <= THREE_OR_4_FLOATS);
}

Value *build_checked(Call *c, SpvOp opcode, Type *result, uint32_t count, Value *const *operands) {
    const Instruction *row = find_row(core, COUNT_OF(core), opcode);
    Match match = match_signature(c, &row->signature, result, count, operands);
    if (holds_bfloats(match.t) && !row->is_plain && !takes_bfloats(c->target, opcode)) {
        Call asked = {c->x, c->b, c->ctx, c->target, c->builtin, result, count, (Value **)operands};
        Call step =
            without_bfloats(&asked, computes(row) || opcode == SpvOpGroupNonUniformAllEqual);
        return result_in_type(&asked, pass_to(&step, opcode));
    }
    if (row->is_plain || (row->expand && !has_instruction(c, opcode, result)))
        return from_truth(c, expand_row(c, row, &match, count), result);
    return from_truth(
        c, build_instruction(c, opcode, match.result, match.pointee, count, match.operands),
        result);
}

Value *pass_to(Call *c, SpvOp opcode) {
    return build_checked(c, opcode, c->result, c->count, c->args);
}

Value *as_core(Call *c) {
    return pass_to(c, (SpvOp)chosen_code(c));
}

// On bfloat, these would round twice or change a NaN by way of float.
static bool needs_own_type(uint32_t instruction) {
    return instruction == OpenCLstd_Fma || instruction == OpenCLstd_Nan ||
           instruction == OpenCLstd_Fabs || instruction == OpenCLstd_Copysign;
}

Value *pass_to_extended(Call *c, uint32_t instruction) {
    const Instruction *row = find_row(extended, COUNT_OF(extended), instruction);
    if (instruction == OpenCLstd_Nan && c->count == 1 && holds_bfloats(c->args[0]->type))
        c->args[0] = build_float_bits(c->x, c->args[0]);
    Match match = match_signature(c, &row->signature, c->result, c->count, c->args);
    bool lacks_type = holds_bfloats(match.t) && !target_has(c->target, BFLOAT_ARITHMETIC);
    if (lacks_type && !needs_own_type(instruction))
        return extended_without_bfloats(c, instruction, &match, computes(row));
    if (instruction == OpenCLstd_Fma && target_allows(c->target, SPV_KHR_fma))
        return expand_row(c, row, &match, c->count);
    if (row->expand && (lacks_type || !target_has(c->target, OPENCL_INSTRUCTIONS)))
        return expand_row(c, row, &match, c->count);
    return build_opencl_instruction(c, instruction, c->result, match.pointee, c->count,
                                    match.operands);
}

Value *as_extended(Call *c) {
    return pass_to_extended(c, chosen_code(c));
}

// The code is an Operation, whose types the caller has checked.
Value *as_operation(Call *c) {
    return expand_operation(c->x, c->builtin->codes[0], c->result, c->count, c->args);
}

Value *as_nothing(Call *c) {
    (void)c;
    return NULL;
}
