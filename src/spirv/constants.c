// Constants. Those that hold addresses or expressions become specialisation constants, which are
// the only ones that may.
#include "ir/analysis/gep.h"
#include "spirv/core.h"
#include "target/matrices.h"

static Id emit_number(Emitter *e, const Attr *constant, Id type) {
    uint64_t bits = constant->number;
    if (type_is_bool(constant->type))
        return intern(&e->w, bits ? SpvOpConstantTrue : SpvOpConstantFalse, type, 0, NULL);
    if (constant->type == e->ctx->f16)
        require_capability(&e->w, SpvCapabilityFloat16);
    const uint32_t words[] = {(uint32_t)bits, (uint32_t)(bits >> 32)};
    return declare(&e->w, SpvOpConstant, type, type_scalar_bits(constant->type) > 32 ? 2 : 1,
                   words);
}

static Id emit_composite(Emitter *e, const Attr *constant, Id type) {
    uint64_t count = type_part_count(constant->type);
    if (count >= MOST_WORDS)
        fail_too_long(&e->w);
    ArenaMark mark = arena_mark(&e->ctx->scratch);
    Id *parts = NEW_ARRAY(&e->ctx->scratch, Id, count);
    for (uint32_t i = 0; i < count; i++)
        parts[i] = emit_constant(e, const_part(e->ctx, constant, i));
    bool is_plain = !(constant->flags & (HAS_ADDRESS | HAS_EXPRESSION));
    Id id = declare(&e->w, is_plain ? SpvOpConstantComposite : SpvOpSpecConstantComposite, type,
                    (uint32_t)count, parts);
    arena_rewind(&e->ctx->scratch, mark);
    return id;
}

static Id fold(Emitter *e, SpvOp opcode, Id type, Id operand) {
    return intern(&e->w, SpvOpSpecConstantOp, type, WORDS(opcode, operand));
}

// Between storage classes that no cast joins.
static Id through_integer(Emitter *e, Id type, Id pointer) {
    Id integer = emit_type(e, type_integer(e->ctx, e->target->pointer_bits));
    return fold(e, SpvOpConvertUToPtr, type, fold(e, SpvOpConvertPtrToU, integer, pointer));
}

static Id emit_address(Emitter *e, Symbol *symbol, Id type) {
    if (symbol_is_function(symbol)) {
        Id pointer = emit_function_pointer(e, symbol);
        return symbol->address.type->number == SPACE_CODE ? fold(e, SpvOpBitcast, type, pointer)
                                                          : through_integer(e, type, pointer);
    }
    Id variable = global_variable(e, symbol)->id;
    vec_push(e->w.arena, &e->shared_globals, variable);
    return fold(e, SpvOpBitcast, type, variable);
}

// As a byte offset, which holds whatever types the GEP goes through.
static Id emit_constant_gep(Emitter *e, const Expression *gep, Id type) {
    uint64_t offset = 0;
    if (!const_gep_add_offset(&e->module->layout, gep, &offset))
        fail_at(e->ctx, e->w.op, "an index in this initialiser is not a plain number");
    Id base = emit_constant(e, gep->operands[0]);
    if (!offset)
        return base;
    Id bytes =
        emit_constant(e, const_int(e->ctx, type_integer(e->ctx, e->target->pointer_bits), offset));
    return intern(&e->w, SpvOpSpecConstantOp, type, WORDS(SpvOpPtrAccessChain, base, bytes));
}

static Id emit_expression(Emitter *e, const Attr *constant, Id type) {
    Expression expression = const_as_expression(constant);
    if (expression.code == OP_GEP)
        return emit_constant_gep(e, &expression, type);
    Type *from = expression.operands[0]->type;
    Id first = emit_constant(e, expression.operands[0]);
    if (op_infos[expression.code].shape == SHAPE_CAST && emit_type(e, from) == type)
        return first;
    if (expression.code == OP_ADDRSPACECAST) {
        SpvOp cast = address_space_cast(e, from, constant->type);
        return cast ? fold(e, cast, type, first) : through_integer(e, type, first);
    }
    SpvOp opcode = plain_opcode(expression.code);
    if (!opcode || ((from->traits | constant->type->traits) & HAS_BOOL))
        fail_at(e->ctx, e->w.op, "SPIR-V cannot compute this '%s' in an initialiser",
                op_infos[expression.code].llvm_name);
    if (expression.operand_count == 1)
        return fold(e, opcode, type, first);
    Id second = emit_constant(e, expression.operands[1]);
    return intern(&e->w, SpvOpSpecConstantOp, type, WORDS(opcode, first, second));
}

bool type_can_be_null(const Type *type) {
    if (!(type->traits & HAS_HANDLE) || is_matrix(type))
        return true;
    if (type->kind == TYPE_TARGET)
        return str_ends_with(type_name(type), "Event") || str_is(type_name(type), "spirv.Queue") ||
               str_is(type_name(type), "spirv.ReserveId");
    for (uint32_t i = 0; i < type->count; i++)
        if (!type_can_be_null(type->members[i]))
            return false;
    return !type->element || type_can_be_null(type->element);
}

static Id make_constant(Emitter *e, Attr *constant) {
    Id type = emit_type(e, constant->type);
    switch (constant->code) {
    case ATTR_INTEGER:
    case ATTR_FLOAT:
        return emit_number(e, constant, type);
    case ATTR_ZERO:
        if (!type_can_be_null(constant->type))
            return intern(&e->w, SpvOpUndef, type, 0, NULL);
        return intern(&e->w, SpvOpConstantNull, type, 0, NULL);
    case ATTR_UNDEF:
    case ATTR_POISON:
        return intern(&e->w, SpvOpUndef, type, 0, NULL);
    case ATTR_AGGREGATE:
    case ATTR_DATA:
        return emit_composite(e, constant, type);
    case ATTR_ADDRESS:
        return emit_address(e, (Symbol *)constant, type);
    case ATTR_EXPRESSION:
        return emit_expression(e, constant, type);
    default:
        fail_at(e->ctx, e->w.op, "SPIR-V has no constant of this kind");
    }
}

Id declare_constant(Emitter *e, Attr *constant) {
    Id id = make_constant(e, constant);
    vec_extend_to(e->w.arena, &e->constants, e->ctx->attr_count);
    return e->constants.items[constant->index] = id;
}

Id emit_u32(Emitter *e, uint32_t number) {
    return emit_constant(e, const_int(e->ctx, e->ctx->i32, number));
}
