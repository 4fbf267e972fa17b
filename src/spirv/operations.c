// Operations on values: arithmetic, casts, comparisons, selects, vectors and aggregates.
//
// C leaves the order of a call's arguments open, and ids are handed out on first use. So each id
// is put in a variable first, and the output is the same whichever compiler built Spry.
#include "spirv/core.h"

static const struct {
    uint16_t on_numbers, on_bools;
} opcodes[OP_ICMP] = {
    [OP_ADD] = {SpvOpIAdd},
    [OP_SUB] = {SpvOpISub},
    [OP_MUL] = {SpvOpIMul},
    [OP_UDIV] = {SpvOpUDiv},
    [OP_SDIV] = {SpvOpSDiv},
    [OP_UREM] = {SpvOpUMod},
    [OP_SREM] = {SpvOpSRem},
    [OP_SHL] = {SpvOpShiftLeftLogical},
    [OP_LSHR] = {SpvOpShiftRightLogical},
    [OP_ASHR] = {SpvOpShiftRightArithmetic},
    [OP_AND] = {SpvOpBitwiseAnd, SpvOpLogicalAnd},
    [OP_OR] = {SpvOpBitwiseOr, SpvOpLogicalOr},
    [OP_XOR] = {SpvOpBitwiseXor, SpvOpLogicalNotEqual},
    [OP_FADD] = {SpvOpFAdd},
    [OP_FSUB] = {SpvOpFSub},
    [OP_FMUL] = {SpvOpFMul},
    [OP_FDIV] = {SpvOpFDiv},
    [OP_FREM] = {SpvOpFRem},
    [OP_FNEG] = {SpvOpFNegate},
    [OP_TRUNC] = {SpvOpUConvert},
    [OP_ZEXT] = {SpvOpUConvert},
    [OP_SEXT] = {SpvOpSConvert},
    [OP_FPTOUI] = {SpvOpConvertFToU},
    [OP_FPTOSI] = {SpvOpConvertFToS},
    [OP_UITOFP] = {SpvOpConvertUToF},
    [OP_SITOFP] = {SpvOpConvertSToF},
    [OP_FPTRUNC] = {SpvOpFConvert},
    [OP_FPEXT] = {SpvOpFConvert},
    [OP_PTRTOINT] = {SpvOpConvertPtrToU},
    [OP_PTRTOADDR] = {SpvOpConvertPtrToU},
    [OP_INTTOPTR] = {SpvOpConvertUToPtr},
    [OP_BITCAST] = {SpvOpBitcast},
};

static const uint16_t comparisons[PREDICATE_LIMIT] = {
    [FCMP_OEQ] = SpvOpFOrdEqual,
    [FCMP_OGT] = SpvOpFOrdGreaterThan,
    [FCMP_OGE] = SpvOpFOrdGreaterThanEqual,
    [FCMP_OLT] = SpvOpFOrdLessThan,
    [FCMP_OLE] = SpvOpFOrdLessThanEqual,
    [FCMP_ONE] = SpvOpFOrdNotEqual,
    [FCMP_ORD] = SpvOpOrdered,
    [FCMP_UNO] = SpvOpUnordered,
    [FCMP_UEQ] = SpvOpFUnordEqual,
    [FCMP_UGT] = SpvOpFUnordGreaterThan,
    [FCMP_UGE] = SpvOpFUnordGreaterThanEqual,
    [FCMP_ULT] = SpvOpFUnordLessThan,
    [FCMP_ULE] = SpvOpFUnordLessThanEqual,
    [FCMP_UNE] = SpvOpFUnordNotEqual,
    [ICMP_EQ] = SpvOpIEqual,
    [ICMP_NE] = SpvOpINotEqual,
    [ICMP_UGT] = SpvOpUGreaterThan,
    [ICMP_UGE] = SpvOpUGreaterThanEqual,
    [ICMP_ULT] = SpvOpULessThan,
    [ICMP_ULE] = SpvOpULessThanEqual,
    [ICMP_SGT] = SpvOpSGreaterThan,
    [ICMP_SGE] = SpvOpSGreaterThanEqual,
    [ICMP_SLT] = SpvOpSLessThan,
    [ICMP_SLE] = SpvOpSLessThanEqual,
};

SpvOp plain_opcode(Opcode code) {
    return code < COUNT_OF(opcodes) ? opcodes[code].on_numbers : SpvOpNop;
}

static Id operand(Emitter *e, const Op *op, uint32_t position) {
    return emit_value(e, op_operand(op, position));
}

// Each of the operation's operands in turn, after the result's type.
static Id emit_alike(Emitter *e, SpvOp opcode, const Op *op) {
    Id ids[3];
    for (uint32_t i = 0; i < op->operand_count; i++)
        ids[i] = operand(e, op, i);
    return emit(e, opcode, emit_type(e, op->type), op->operand_count, ids);
}

static Id emit_integer_binary(Emitter *e, const Op *op) {
    bool on_bools = op->type->traits & HAS_BOOL;
    Id id = emit_alike(e, on_bools ? opcodes[op->code].on_bools : plain_opcode(op->code), op);
    if ((op->flags & (FLAG_NSW | FLAG_NUW)) &&
        target_allows(e->target, SPV_KHR_no_integer_wrap_decoration)) {
        require_extension(&e->w, SPV_KHR_no_integer_wrap_decoration, "nsw");
        if (op->flags & FLAG_NSW)
            decorate(&e->w, id, SpvDecorationNoSignedWrap, 0, NULL);
        if (op->flags & FLAG_NUW)
            decorate(&e->w, id, SpvDecorationNoUnsignedWrap, 0, NULL);
    }
    return id;
}

static uint32_t fast_math_mode(uint16_t flags) {
    return (flags & FLAG_NNAN ? SpvFPFastMathModeNotNaNMask : 0) |
           (flags & FLAG_NINF ? SpvFPFastMathModeNotInfMask : 0) |
           (flags & FLAG_NSZ ? SpvFPFastMathModeNSZMask : 0) |
           (flags & FLAG_ARCP ? SpvFPFastMathModeAllowRecipMask : 0) |
           ((flags & FLAGS_FAST) == FLAGS_FAST ? SpvFPFastMathModeFastMask : 0);
}

static Id emit_float_binary(Emitter *e, const Op *op) {
    Id id = emit_alike(e, plain_opcode(op->code), op);
    if (op->code <= OP_FMUL && !(op->flags & FLAG_CONTRACT))
        symbol_info(e, e->function)->forbids_contraction = true;
    if (fast_math_mode(op->flags) && target_has(e->target, FAST_MATH_MODES))
        decorate(&e->w, id, SpvDecorationFPFastMathMode, WORDS(fast_math_mode(op->flags)));
    return id;
}

static Id emit_cast(Emitter *e, const Op *op) {
    Type *from = op_operand(op, 0)->type;
    if (from == op->type)
        return operand(e, op, 0);
    if (from->traits & HAS_BOOL)
        return emit_from_bool(e, operand(e, op, 0), op->type,
                              op->code == OP_SEXT || op->code == OP_SITOFP);
    if (!(op->type->traits & HAS_BOOL))
        return emit_alike(e, plain_opcode(op->code), op);
    Id value = operand(e, op, 0), one = emit_constant(e, const_int(e->ctx, from, 1));
    Id bit = emit(e, SpvOpBitwiseAnd, emit_type(e, from), WORDS(value, one));
    return emit(e, SpvOpIEqual, emit_type(e, op->type), WORDS(bit, one));
}

static Id compared(Emitter *e, Value *value) {
    if (!type_is_pointer(value->type))
        return emit_value(e, value);
    Id pointer = emit_pointer(e, value, pointee_of(e, value));
    Type *integer = type_integer(e->ctx, e->target->pointer_bits);
    return emit(e, SpvOpConvertPtrToU, emit_type(e, integer), 1, &pointer);
}

static Id emit_compare(Emitter *e, const Op *op) {
    if (op->mode == FCMP_FALSE || op->mode == FCMP_TRUE)
        return emit_constant(e, const_int(e->ctx, op->type, op->mode == FCMP_TRUE));
    Id left = compared(e, op_operand(op, 0)), right = compared(e, op_operand(op, 1));
    Id type = emit_type(e, op->type);
    SpvOp opcode = comparisons[op->mode];
    if (op_operand(op, 0)->type->traits & HAS_BOOL)
        opcode = op->mode == ICMP_EQ ? SpvOpLogicalEqual : SpvOpLogicalNotEqual;
    return emit(e, opcode, type, WORDS(left, right));
}

static void emit_select(Emitter *e, Op *op) {
    Id condition = operand(e, op, 0);
    if (type_is_pointer(op->type)) {
        Type *pointee = pointee_of(e, op_operand(op, 1));
        Id first = emit_pointer(e, op_operand(op, 1), pointee);
        Id second = emit_pointer(e, op_operand(op, 2), pointee);
        Id type = emit_pointer_type(e, op->type, pointee);
        define_pointer(e, &op->value, emit(e, SpvOpSelect, type, WORDS(condition, first, second)),
                       pointee);
    } else if (type_is_vector(op_operand(op, 0)->type)) {
        define_value(e, &op->value, emit_alike(e, SpvOpSelect, op));
    } else {
        // Before SPIR-V 1.4, each lane needs a condition.
        Id first = operand(e, op, 1), second = operand(e, op, 2), type = emit_type(e, op->type);
        condition = emit_splat(e, type_shaped_like(e->ctx, op->type, e->ctx->i1), condition);
        define_value(e, &op->value, emit(e, SpvOpSelect, type, WORDS(condition, first, second)));
    }
}

static Id emit_lane(Emitter *e, const Op *op) {
    bool inserts = op->code == OP_INSERTELEMENT;
    const Attr *index = value_as(op_operand(op, op->operand_count - 1), ATTR_INTEGER);
    if (!index)
        return emit_alike(e, inserts ? SpvOpVectorInsertDynamic : SpvOpVectorExtractDynamic, op);
    if (index->number >= type_lanes(op_operand(op, 0)->type))
        return emit_value(e, &const_poison(e->ctx, op->type)->value);
    Id vector = operand(e, op, 0), element = inserts ? operand(e, op, 1) : 0;
    Id type = emit_type(e, op->type);
    uint32_t lane = (uint32_t)index->number;
    return inserts ? emit(e, SpvOpCompositeInsert, type, WORDS(element, vector, lane))
                   : emit(e, SpvOpCompositeExtract, type, WORDS(vector, lane));
}

// The operands, then the positions as literals.
static Id emit_with_positions(Emitter *e, SpvOp opcode, const Op *op) {
    Id ids[2];
    uint32_t count = op->operand_count;
    for (uint32_t i = 0; i < count; i++)
        ids[op->code == OP_INSERTVALUE ? 1 - i : i] = operand(e, op, i);
    Id type = emit_type(e, op->type);
    uint32_t *words = emit_room(e, opcode, 2 + count + op->positions->count);
    words[0] = type;
    memcpy(words + 2, ids, count * sizeof *ids);
    for (uint32_t i = 0; i < op->positions->count; i++) {
        int32_t position = op->positions->ints[i];
        words[2 + count + i] = position == -1 && e->undefined_is_zero ? 0 : (uint32_t)position;
    }
    return words[1] = new_id(&e->w);
}

static Id emit_on_values(Emitter *e, Op *op) {
    switch (op_info(op)->shape) {
    case SHAPE_INTEGER_BINARY:
        return emit_integer_binary(e, op);
    case SHAPE_FLOAT_BINARY:
        return emit_float_binary(e, op);
    case SHAPE_FLOAT_UNARY:
        return emit_alike(e, SpvOpFNegate, op);
    case SHAPE_CAST:
        return emit_cast(e, op);
    case SHAPE_COMPARE:
        return emit_compare(e, op);
    case SHAPE_FREEZE:
        return operand(e, op, 0);
    case SHAPE_EXTRACT_ELEMENT:
    case SHAPE_INSERT_ELEMENT:
        return emit_lane(e, op);
    case SHAPE_SHUFFLE:
        return emit_with_positions(e, SpvOpVectorShuffle, op);
    case SHAPE_EXTRACT_VALUE:
        return emit_with_positions(e, SpvOpCompositeExtract, op);
    case SHAPE_INSERT_VALUE:
        return emit_with_positions(e, SpvOpCompositeInsert, op);
    default:
        fail_at(e->ctx, op, "SPIR-V has nothing like '%s'", op_info(op)->llvm_name);
    }
}

void emit_op(Emitter *e, Op *op) {
    e->w.op = op;
    if (UNLIKELY(e->debug_info != NULL))
        debug_note_op(e, op);
    uint32_t start = e->code.count;
    switch (op->code) {
    case OP_GEP:
        emit_gep(e, op);
        return;
    case OP_LOAD:
    case OP_STORE:
    case OP_ATOMICRMW:
    case OP_CMPXCHG:
        emit_access(e, op);
        return;
    case OP_ALLOCA:
        emit_alloca(e, op);
        return;
    case OP_CALL:
        emit_call(e, op);
        break;
    case OP_SPIRV:
    case OP_EXTENDED:
    case OP_EXTENDED_ACCESS:
        emit_chosen_instruction(e, op);
        break;
    case OP_SYSTEM_VALUE:
        emit_system_value(e, op);
        break;
    case OP_SELECT:
        emit_select(e, op);
        break;
    case OP_DEBUG:
        return;
    default:
        if (UNLIKELY(op_info(op)->shape == SHAPE_CAST && type_is_pointer(op_operand(op, 0)->type)))
            emit_pointer_cast(e, op);
        else
            define_value(e, &op->value, emit_on_values(e, op));
    }
    if (UNLIKELY(e->has_bfloat))
        require_for_bfloat(e, op);
    if (UNLIKELY(op->attachments != NULL) && op_has_result(op))
        decorate_result(e, op, start);
}
