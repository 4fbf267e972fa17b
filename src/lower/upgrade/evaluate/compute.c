// The evaluator's operations that only compute. Where LLVM gives poison, any value will do.
#include "ir/analysis/evaluate.h"
#include "ir/analysis/gep.h"
#include "lower/upgrade/evaluate/evaluator.h"
#include "support/floats.h"

#include <math.h>

static Scalar operand(Evaluator *e, const Op *op, uint32_t position, uint32_t lane) {
    Value *value = op_operand(op, position);
    return read_lane(e, cells_of(e, value), value->type, lane);
}

static uint64_t number(Evaluator *e, const Op *op, uint32_t position, uint32_t lane) {
    Scalar scalar = operand(e, op, position, lane);
    if (scalar.object)
        give_up(e, "computes with an address");
    return scalar.bits;
}

static int64_t signed_number(Evaluator *e, const Op *op, uint32_t position, uint32_t lane) {
    return sign_extend(number(e, op, position, lane),
                       type_scalar_bits(op_operand(op, position)->type));
}

static double real(Evaluator *e, const Op *op, uint32_t position, uint32_t lane) {
    uint64_t bits = number(e, op, position, lane);
    return float_to_double(type_float_format(type_scalar(op_operand(op, position)->type)), bits);
}

static _Noreturn void refuse(const Evaluator *e, const Op *op) {
    give_up(e, arena_format(e->arena, "uses '%s'", op_info(op)->llvm_name).data);
}

static uint64_t integer_binary(Evaluator *e, const Op *op, uint32_t lane) {
    Scalar left = operand(e, op, 0, lane), right = operand(e, op, 1, lane);
    if (op->code == OP_SUB && left.object == right.object)
        return left.bits - right.bits;
    uint64_t x = number(e, op, 0, lane), y = number(e, op, 1, lane), result = 0;
    if (!evaluate_binary(op->code, type_scalar_bits(op->type), x, y, &result))
        give_up(e, "divides by zero");
    return result;
}

// A double has more than twice the bits of a float, so rounding twice does no harm to arithmetic.
static double float_result(Evaluator *e, const Op *op, uint32_t lane) {
    bool is_float = type_scalar(op->type)->kind == TYPE_FLOAT;
    if (op->code == OP_UITOFP || op->code == OP_SITOFP) {
        uint64_t x = number(e, op, 0, lane);
        int64_t signed_x = signed_number(e, op, 0, lane);
        if (type_scalar(op->type)->kind == TYPE_BFLOAT)
            refuse(e, op);
        if (op->code == OP_UITOFP)
            return is_float ? (float)x : (double)x;
        return is_float ? (float)signed_x : (double)signed_x;
    }
    double x = real(e, op, 0, lane), y = real(e, op, op->operand_count - 1, lane);
    switch (op->code) {
    case OP_FADD:
        return x + y;
    case OP_FSUB:
        return x - y;
    case OP_FMUL:
        return x * y;
    case OP_FDIV:
        return x / y;
    case OP_FREM:
        return fmod(x, y);
    default:
        return x;
    }
}

static bool compare_floats(Predicate predicate, double x, double y) {
    if (isnan(x) || isnan(y))
        return predicate & FCMP_UNO;
    if (x == y)
        return predicate & FCMP_OEQ;
    return predicate & (x > y ? FCMP_OGT : FCMP_OLT);
}

static bool compare_integers(Evaluator *e, const Op *op, uint32_t lane) {
    Scalar x = operand(e, op, 0, lane), y = operand(e, op, 1, lane);
    if (op->mode == ICMP_EQ || op->mode == ICMP_NE)
        return (x.object == y.object && x.bits == y.bits) == (op->mode == ICMP_EQ);
    if (x.object != y.object)
        give_up(e, "orders the addresses of different objects");
    uint64_t bits = layout_bits(e->layout, type_scalar(op_operand(op, 0)->type));
    return evaluate_comparison(op->mode, bits, x.bits, y.bits);
}

static Scalar offset_pointer(Evaluator *e, const Op *op, uint32_t lane) {
    Scalar pointer = operand(e, op, 0, lane);
    GepWalk walk = {.layout = e->layout, .type = op->element_type};
    for (uint32_t i = 1; i < op->operand_count; i++) {
        GepStep step = gep_step(&walk, op_operand(op, i));
        uint64_t count = step.index ? (uint64_t)signed_number(e, op, i, lane) : 1;
        pointer.bits += count * (uint64_t)step.bytes;
    }
    return pointer;
}

static Scalar compute_lane(Evaluator *e, const Op *op, uint32_t lane) {
    switch (op->code) {
    case OP_GEP:
        return offset_pointer(e, op, lane);
    case OP_PTRTOINT:
    case OP_INTTOPTR:
    case OP_ADDRSPACECAST:
        return operand(e, op, 0, lane);
    case OP_TRUNC:
    case OP_ZEXT:
        return (Scalar){.bits = number(e, op, 0, lane)};
    case OP_SEXT:
        return (Scalar){.bits = (uint64_t)signed_number(e, op, 0, lane)};
    case OP_FPTOUI:
    case OP_FPTOSI: {
        double x = real(e, op, 0, lane);
        uint64_t magnitude = fabs(x) < 0x1p64 ? (uint64_t)fabs(x) : 0;
        return (Scalar){.bits = x < 0 ? 0 - magnitude : magnitude};
    }
    case OP_ICMP:
        return (Scalar){.bits = compare_integers(e, op, lane)};
    case OP_FCMP:
        return (Scalar){.bits =
                            compare_floats(op->mode, real(e, op, 0, lane), real(e, op, 1, lane))};
    default:
        break;
    }
    Shape shape = op_info(op)->shape;
    if (shape == SHAPE_INTEGER_BINARY)
        return (Scalar){.bits = integer_binary(e, op, lane)};
    if (shape > SHAPE_CAST || !type_is_float(type_scalar(op->type)) ||
        type_scalar_bits(op->type) > 64)
        refuse(e, op);
    FloatFormat format = type_float_format(type_scalar(op->type));
    uint64_t sign = (uint64_t)1 << (type_scalar_bits(op->type) - 1);
    if (op->code == OP_FNEG)
        return (Scalar){.bits = number(e, op, 0, lane) ^ sign};
    // Hosts differ in the NaN that they compute, and LLVM always allows the plain one.
    double result = float_result(e, op, lane);
    return (Scalar){.bits = float_from_double(format, isnan(result) ? NAN : result)};
}

// Of the part that an operation extracts or inserts.
static uint64_t part_place(Evaluator *e, const Op *op) {
    Type *type = op_operand(op, 0)->type;
    if (type_is_vector(type))
        return number(e, op, op->operand_count - 1, 0) % type_lanes(type) * lane_size(e, type);
    uint64_t offset = 0;
    for (uint32_t i = 0; i < op->positions->count; i++) {
        uint32_t position = (uint32_t)op->positions->ints[i];
        offset += layout_offset(e->layout, type, position);
        type = type_part(type, position);
    }
    return offset;
}

static void shuffle(Evaluator *e, const Op *op, Cell *result) {
    uint32_t lanes = type_lanes(op_operand(op, 0)->type);
    for (uint32_t i = 0; i < type_lanes(op->type); i++) {
        uint32_t chosen = (uint32_t)MAX(op->positions->ints[i], 0);
        write_lane(e, result, op->type, i, operand(e, op, chosen / lanes, chosen % lanes));
    }
}

static void copy_operand(Evaluator *e, const Op *op, uint32_t position, Cell *to) {
    Value *value = op_operand(op, position);
    copy_cells(e, to, cells_of(e, value), layout_store_size(e->layout, value->type));
}

void compute_op(Evaluator *e, const Op *op, Cell *result) {
    spend_steps(e, (uint64_t)type_lanes(op->type) * op->operand_count / 2);
    switch (op->code) {
    case OP_BITCAST:
    case OP_FREEZE:
        copy_operand(e, op, 0, result);
        break;
    case OP_SELECT:
        copy_operand(e, op, number(e, op, 0, 0) ? 1 : 2, result);
        break;
    case OP_EXTRACTVALUE:
    case OP_EXTRACTELEMENT:
        copy_cells(e, result, cells_of(e, op_operand(op, 0)) + part_place(e, op),
                   layout_store_size(e->layout, op->type));
        break;
    case OP_INSERTVALUE:
    case OP_INSERTELEMENT:
        copy_operand(e, op, 0, result);
        copy_operand(e, op, 1, result + part_place(e, op));
        break;
    case OP_SHUFFLEVECTOR:
        shuffle(e, op, result);
        break;
    default:
        for (uint32_t lane = 0; lane < type_lanes(op->type); lane++)
            write_lane(e, result, op->type, lane, compute_lane(e, op, lane));
    }
}
