// The instructions that have no row. The grammar says which of their operands are literals, and
// what they need; it does not give types, so those are the caller's to get right.
//
//   call i32 @__spirv_UAverageINTEL(i32 %a, i32 %b)   =>   spirv UAverageINTEL %a, %b
#include "lower/builtins/extensions/extensions.h"
#include "target/extensions.h"

void expect_instruction(Call *c, SpvOp opcode) {
    const char *name = grammar_name("Op", opcode);
    Needs needs = grammar_needs(c->ctx, c->x->op, c->target, &(Map){0}, "Op", opcode, name);
    if (needs.of_capability.extension != EXTENSION_COUNT)
        check_extension(c->ctx, c->x->op, c->target, needs.of_capability.extension, name);
}

static uint32_t make_literal(Call *c, uint32_t position) {
    expect(c, position < c->count);
    uint32_t number = expect_constant(c, c->args[position]);
    c->args[position] = literal(c, number);
    return number;
}

// Returns the position after the operand.
static uint32_t take_operand(Call *c, char letter, uint32_t position) {
    enum {
        ALIGNED = SpvMemoryAccessAlignedMask,
        KNOWN = ALIGNED | SpvMemoryAccessVolatileMask | SpvMemoryAccessNontemporalMask
    };
    if (letter == 'i')
        return position + 1;
    uint32_t mask = make_literal(c, position++);
    if (letter == 'o') {
        expect(c, !mask || position < c->count);
        return mask ? c->count : position;
    }
    if (letter == 'm' && (mask & ~(uint32_t)KNOWN))
        fail_call(c, "is given memory operands other than Volatile, Aligned and Nontemporal");
    if (letter == 'm' && (mask & ALIGNED))
        expect(c, is_power_of_two(make_literal(c, position++)));
    return position;
}

Value *build_by_grammar(Call *c, SpvOp opcode, Type *pointee) {
    const char *letter = grammar_operands("Op", opcode);
    bool has_result = *letter == '=';
    expect(c, has_result == (c->result->kind != TYPE_VOID));
    uint32_t position = 0;
    for (letter += has_result; *letter; letter++) {
        bool repeats = letter[1] == '*', is_optional = repeats || letter[1] == '?';
        expect(c, is_optional || position < c->count);
        for (uint32_t end = repeats ? c->count : MIN(position + 1, c->count); position < end;)
            position = take_operand(c, *letter, position);
        letter += is_optional;
    }
    expect(c, position == c->count);
    return build_instruction(c, opcode, c->result, pointee, c->count, c->args);
}

// A kernel's images become a shader's in a later pass, which knows only those of OpenCL C.
static bool can_be_passed(const Target *target, const Type *type) {
    if (!target_has(target, LOGICAL_POINTERS))
        return true;
    return !(type->traits & (target_has(target, KERNELS) ? HAS_POINTER | HAS_HANDLE : HAS_POINTER));
}

Value *spirv_by_grammar(Call *c) {
    SpvOp opcode = c->builtin->codes[0];
    expect_instruction(c, opcode);
    if (*grammar_operands("Op", opcode) == '!')
        fail_call(c, "names an instruction that a call cannot stand for");
    if (str_starts_with(str_from(grammar_name("Op", opcode)), "Image") &&
        opcode != SpvOpImageSparseTexelsResident)
        expect(c, c->count && handle_kind(c->args[0]->type) != HANDLE_NONE);
    for (uint32_t i = 0; i <= c->count; i++)
        if (!can_be_passed(c->target, i < c->count ? c->args[i]->type : c->result))
            fail_call(c, "cannot be used with a pointer or a handle on this target");
    for (uint32_t i = 0; i < c->count; i++) {
        Type *pointee = type_is_pointer(c->args[i]->type) ? declared_pointee(c, c->args[i]) : NULL;
        if (pointee && !(pointee->traits & ~(uint32_t)HAS_LONG_VECTOR))
            c->args[i] = with_pointee(c, c->args[i], pointee);
    }
    return build_by_grammar(c, opcode, type_is_pointer(c->result) ? c->ctx->i8 : NULL);
}

// OpAccessChain and its kin. Into anything but a matrix, they are a getelementptr.
Value *spirv_access_chain(Call *c) {
    SpvOp opcode = c->builtin->codes[0];
    expect(c, c->count && type_is_pointer(c->args[0]->type) && type_is_pointer(c->result));
    bool steps = opcode == SpvOpPtrAccessChain || opcode == SpvOpInBoundsPtrAccessChain;
    Type *matrix = steps ? NULL : matrix_pointee(c);
    Value *address;
    if (matrix) {
        expect(c, c->count == 2 && is_scalar_integer(c->args[1]->type));
        if (matrix_has_nibbles(matrix))
            fail_call(c, "cannot give the address of an i4" NOTE "extract or insert it");
        address = build_instruction(c, SpvOpAccessChain, c->args[0]->type, matrix, 2, c->args);
        return build_cast(c->b, OP_ADDRSPACECAST, address, c->result);
    }
    Type *whole = declared_pointee(c, c->args[0]), *part = whole;
    if (!whole)
        fail_call(c, "needs to know what its pointer points to" NOTE "use getelementptr");
    if (!steps)
        insert_argument(c, 1, word(c, 0));
    expect(c, c->count > 1 && is_scalar_integer(c->args[1]->type));
    for (Value **index = c->args + 2; index < c->args + c->count; index++) {
        expect(c, is_scalar_integer((*index)->type) &&
                      (type_is_aggregate(part) || type_is_vector(part)));
        uint32_t position = part->kind == TYPE_STRUCT ? expect_constant(c, *index) : 0;
        if (part->kind == TYPE_STRUCT) {
            expect(c, position < part->count);
            *index = word(c, position);
        }
        part = type_part(part, position);
    }
    address = &build_op(c->b, OP_GEP, c->args[0]->type, whole, c->count, c->args)->value;
    return build_cast(c->b, OP_ADDRSPACECAST, address, c->result);
}
