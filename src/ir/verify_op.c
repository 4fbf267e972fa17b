// The rules for each shape of operation: what its operands, result and fields must be.
#include "ir/verify.h"

typedef struct Check {
    Context *ctx;
    const Op *op;
} Check;

static const char *name_of(const Op *op) {
    return op_info(op)->llvm_name ? op_info(op)->llvm_name : op_info(op)->mlir_name;
}

_Noreturn static void fail_rule(Check c, const char *what, const char *wanted, const Type *found) {
    fail_at(c.ctx, c.op, "%s of '%s' must be %s, not %s", what, name_of(c.op), wanted,
            type_text(c.ctx, found));
}

static inline void want(Check c, bool ok, const char *what, const char *wanted, const Type *found) {
    if (UNLIKELY(!ok))
        fail_rule(c, what, wanted, found);
}

static inline void want_type(Check c, const char *what, const Type *wanted, const Type *found) {
    if (UNLIKELY(wanted != found))
        fail_rule(c, what, type_text(c.ctx, wanted), found);
}

static inline void want_that(Check c, bool ok, const char *complaint) {
    if (UNLIKELY(!ok))
        fail_at(c.ctx, c.op, "'%s' %s", name_of(c.op), complaint);
}

static inline Type *operand_type(Check c, uint32_t position) {
    return op_operand(c.op, position)->type;
}

static inline void want_sized(Check c, const char *what, Type *type) {
    want_that(c, type != NULL, "has no element type");
    want(c, !(type_traits(c.ctx, type) & (HAS_UNSIZED | HAS_FOREIGN)), what, "a type with a size",
         type);
}

static inline void want_pointer(Check c, uint32_t position) {
    Type *type = operand_type(c, position);
    want(c, type_is_pointer(type), "the address", "a pointer", type);
}

static bool same_shape(const Type *a, const Type *b) {
    return type_is_vector(a) ? type_is_vector(b) && a->number == b->number && a->flags == b->flags
                             : !type_is_vector(b);
}

static bool bitcast_is_valid(Type *from, Type *to) {
    if (type_is_pointer(type_scalar(from)) || type_is_pointer(type_scalar(to)))
        return type_scalar(from) == type_scalar(to) && type_lanes(from) == type_lanes(to);
    uint64_t bits = (uint64_t)type_scalar_bits(from) * type_lanes(from);
    if (from == to || from->kind == TYPE_X86_AMX || to->kind == TYPE_X86_AMX)
        return !type_is_aggregate(from) && !type_is_aggregate(to);
    return bits && bits == (uint64_t)type_scalar_bits(to) * type_lanes(to) &&
           (from->traits & HAS_SCALABLE) == (to->traits & HAS_SCALABLE);
}

bool cast_is_valid(Opcode code, Type *from, Type *to) {
    if (code == OP_BITCAST)
        return bitcast_is_valid(from, to);
    if (!same_shape(from, to))
        return false;
    from = type_scalar(from);
    to = type_scalar(to);
    switch (code) {
    case OP_TRUNC:
        return type_is_integer(from) && type_is_integer(to) && from->number > to->number;
    case OP_ZEXT:
    case OP_SEXT:
        return type_is_integer(from) && type_is_integer(to) && from->number < to->number;
    case OP_FPTOUI:
    case OP_FPTOSI:
        return type_is_float(from) && type_is_integer(to);
    case OP_UITOFP:
    case OP_SITOFP:
        return type_is_integer(from) && type_is_float(to);
    case OP_FPTRUNC:
        return cast_is_valid(OP_FPEXT, to, from);
    case OP_FPEXT:
        return type_is_float(from) && type_is_float(to) &&
               type_scalar_bits(from) < type_scalar_bits(to);
    case OP_PTRTOINT:
    case OP_PTRTOADDR:
        return type_is_pointer(from) && type_is_integer(to);
    case OP_INTTOPTR:
        return type_is_integer(from) && type_is_pointer(to);
    case OP_ADDRSPACECAST:
        return type_is_pointer(from) && type_is_pointer(to) && from != to;
    default:
        return false;
    }
}

Type *type_at_positions(Type *aggregate, const Attr *positions) {
    if (!attr_is(positions, ATTR_INT_LIST) || !positions->count)
        return NULL;
    for (uint32_t i = 0; i < positions->count; i++) {
        uint32_t position = (uint32_t)positions->ints[i];
        if (!type_is_aggregate(aggregate) || position >= type_part_count(aggregate))
            return NULL;
        aggregate = type_part(aggregate, position);
    }
    return aggregate;
}

static inline void check_arithmetic(Check c, bool is_float) {
    Type *type = c.op->type, *scalar = type_scalar(type);
    want(c, is_float ? type_is_float(scalar) : type_is_integer(scalar), "the operands",
         is_float ? "floats" : "integers", type);
    for (uint32_t i = 0; i < c.op->operand_count; i++)
        want_type(c, "an operand", type, operand_type(c, i));
}

static void check_cast(Check c) {
    if (!cast_is_valid(c.op->code, operand_type(c, 0), c.op->type))
        fail_at(c.ctx, c.op, "'%s' cannot cast %s to %s", name_of(c.op),
                type_text(c.ctx, operand_type(c, 0)), type_text(c.ctx, c.op->type));
}

static void check_compare(Check c) {
    Type *type = operand_type(c, 0), *scalar = type_scalar(type);
    bool is_float = c.op->code == OP_FCMP;
    want(c, is_float ? type_is_float(scalar) : type_is_integer(scalar) || type_is_pointer(scalar),
         "the operands", is_float ? "floats" : "integers or pointers", type);
    want_type(c, "the second operand", type, operand_type(c, 1));
    want_that(c,
              is_float ? c.op->mode <= FCMP_TRUE : c.op->mode >= ICMP_EQ && c.op->mode <= ICMP_SLE,
              "has an invalid predicate");
    want_type(c, "the result", type_shaped_like(c.ctx, type, c.ctx->i1), c.op->type);
}

static void check_select(Check c) {
    Type *condition = operand_type(c, 0);
    want(c,
         type_is_bool(type_scalar(condition)) &&
             (!type_is_vector(condition) || same_shape(condition, c.op->type)),
         "the condition", "i1, or a vector of i1 as long as the choices", condition);
    want_sized(c, "the result", c.op->type);
    want_type(c, "the first choice", c.op->type, operand_type(c, 1));
    want_type(c, "the second choice", c.op->type, operand_type(c, 2));
}

static Type *vector_operand(Check c) {
    Type *vector = operand_type(c, 0);
    want(c, type_is_vector(vector), "the first operand", "a vector", vector);
    return vector;
}

static void check_lane(Check c) {
    Type *vector = vector_operand(c), *index = operand_type(c, c.op->operand_count - 1);
    want(c, type_is_integer(index), "the index", "an integer", index);
    if (c.op->code == OP_INSERTELEMENT)
        want_type(c, "the element", vector->element, operand_type(c, 1));
    want_type(c, "the result", c.op->code == OP_INSERTELEMENT ? vector : vector->element,
              c.op->type);
}

static void check_shuffle(Check c) {
    Type *vector = vector_operand(c), *result = c.op->type;
    const Attr *mask = c.op->positions;
    want_type(c, "the second operand", vector, operand_type(c, 1));
    want_that(c, attr_is(mask, ATTR_INT_LIST) && mask->count, "has no mask");
    want(c,
         type_is_vector(result) && result->element == vector->element &&
             result->number == mask->count && result->flags == vector->flags,
         "the result", "a vector as long as the mask", result);
    for (uint32_t i = 0; i < mask->count; i++)
        want_that(c, mask->ints[i] == -1 || (uint32_t)mask->ints[i] < 2 * vector->number,
                  "has a mask that is out of range");
}

static void check_member(Check c) {
    Type *part = type_at_positions(operand_type(c, 0), c.op->positions);
    want(c, part != NULL, "the first operand", "an aggregate that has these indices",
         operand_type(c, 0));
    if (c.op->code == OP_INSERTVALUE)
        want_type(c, "the inserted value", part, operand_type(c, 1));
    want_type(c, "the result", c.op->code == OP_INSERTVALUE ? operand_type(c, 0) : part,
              c.op->type);
}

static void check_alloca(Check c) {
    want_sized(c, "the element type", c.op->element_type);
    want(c, type_is_integer(operand_type(c, 0)), "the count", "an integer", operand_type(c, 0));
    want(c, type_is_pointer(c.op->type), "the result", "a pointer", c.op->type);
}

NEVER_INLINE static void check_gep(Check c) {
    want_that(c, c.op->operand_count > 0, "has no base");
    Type *shape = operand_type(c, 0), *pointer = type_scalar(shape), *type = c.op->element_type;
    want(c, type_is_pointer(pointer), "the base", "a pointer", shape);
    want_sized(c, "the element type", type);
    for (uint32_t i = 1; i < c.op->operand_count; i++) {
        Type *index = operand_type(c, i);
        want(c, type_is_integer(type_scalar(index)), "an index", "an integer", index);
        if (UNLIKELY(type_is_vector(index))) {
            want_that(c, !type_is_vector(shape) || same_shape(shape, index),
                      "has vectors of different lengths");
            shape = index;
        }
        if (i > 1 && type->kind == TYPE_STRUCT) {
            Attr *member = value_as_constant(op_operand(c.op, i));
            member = member ? const_splat_element(c.ctx, member) : NULL;
            want_that(c,
                      attr_is(member, ATTR_INTEGER) && member->type == c.ctx->i32 &&
                          member->number < type->count,
                      "must select a member of a struct with an i32 constant in range");
            type = type->members[member->number];
        } else if (i > 1) {
            want(c, type->kind == TYPE_ARRAY || type_is_vector(type), "what an index selects from",
                 "an array, vector or struct", type);
            type = type->element;
        }
    }
    want_type(c, "the result", type_shaped_like(c.ctx, shape, pointer), c.op->type);
}

NEVER_INLINE static void check_atomic(Check c, Type *type, Ordering least) {
    want_that(c, c.op->ordering >= least && c.op->ordering < ORDERING_COUNT,
              "has an invalid ordering");
    uint64_t bits = (uint64_t)type_scalar_bits(type) * type_lanes(type);
    want(c, type_is_pointer(type_scalar(type)) || (bits >= 8 && is_power_of_two(bits)),
         "the atomic value", "a pointer, or a number of whole bytes, a power of two of them", type);
}

static inline void check_access(Check c, Type *type, uint32_t address, Ordering forbidden) {
    want_pointer(c, address);
    want_sized(c, "the value", type);
    if (UNLIKELY(c.op->ordering)) {
        check_atomic(c, type, ORDERING_UNORDERED);
        want_that(c, c.op->ordering != forbidden && c.op->ordering != ORDERING_ACQ_REL,
                  "cannot have this ordering");
    }
}

static void check_atomic_rmw(Check c) {
    Type *type = operand_type(c, 1);
    want_pointer(c, 0);
    check_atomic(c, type, ORDERING_MONOTONIC);
    want_that(c, c.op->mode < ATOMIC_OP_COUNT, "has an unknown operation");
    if (atomic_op_is_float(c.op->mode))
        want(c, type_is_float(type_scalar(type)), "the value", "a float", type);
    else if (c.op->mode != ATOMIC_XCHG)
        want(c, type_is_integer(type), "the value", "an integer", type);
    want_type(c, "the result", type, c.op->type);
}

static void check_cmpxchg(Check c) {
    Type *type = operand_type(c, 1);
    Ordering failure = c.op->failure_ordering;
    want_pointer(c, 0);
    check_atomic(c, type, ORDERING_MONOTONIC);
    want(c, type_is_integer(type) || type_is_pointer(type), "the value", "an integer or pointer",
         type);
    want_type(c, "the new value", type, operand_type(c, 2));
    want_that(c,
              failure == ORDERING_MONOTONIC || failure == ORDERING_ACQUIRE ||
                  failure == ORDERING_SEQ_CST,
              "has an invalid ordering for failure");
    want_type(c, "the result", type_struct(c.ctx, LIST(Type *, type, c.ctx->i1), false),
              c.op->type);
}

static void check_call(Check c) {
    const Type *type = c.op->function_type;
    want_that(c, c.op->operand_count && type && type->kind == TYPE_FUNCTION, "has no callee");
    const Attr *callee = value_as_constant(op_operand(c.op, 0));
    if (!callee || callee->type)
        want_pointer(c, 0);
    uint32_t count = call_arg_count(c.op);
    if (count < type->count || count >= c.op->operand_count ||
        (count > type->count && !(type->flags & TYPE_IS_VARARG)))
        fail_at(c.ctx, c.op, "the call has %u arguments, but its type is %s", count,
                type_text(c.ctx, type));
    for (uint32_t i = 0; i < type->count; i++)
        if (type->members[i]->kind != TYPE_METADATA)
            want_type(c, "an argument", type->members[i], operand_type(c, i + 1));
    want_type(c, "the result", type->element, c.op->type);
}

static void check_switch(Check c) {
    Type *type = operand_type(c, 0);
    want(c, type_is_integer(type), "the selector", "an integer", type);
    want_that(c, op_edge_count(c.op) > 0, "has no default");
    ArenaMark mark = arena_mark(&c.ctx->scratch);
    Map seen = {0};
    for (uint32_t i = 1; i < op_edge_count(c.op); i++) {
        const Attr *label = op_edge(c.op, i)->label;
        want_that(c, attr_is(label, ATTR_INTEGER), "has a case that is no integer constant");
        want_type(c, "a case", type, label->type);
        want_that(c, !map_slot(&c.ctx->scratch, &seen, KEY(label))->number++, "has a case twice");
    }
    arena_rewind(&c.ctx->scratch, mark);
}

enum { ANY_COUNT = 0xFF };
static const uint8_t operand_counts[SHAPE_MLIR + 1] = {
    [SHAPE_INTEGER_BINARY] = 2, [SHAPE_FLOAT_BINARY] = 2,    [SHAPE_FLOAT_UNARY] = 1,
    [SHAPE_CAST] = 1,           [SHAPE_COMPARE] = 2,         [SHAPE_SELECT] = 3,
    [SHAPE_FREEZE] = 1,         [SHAPE_EXTRACT_ELEMENT] = 2, [SHAPE_INSERT_ELEMENT] = 3,
    [SHAPE_SHUFFLE] = 2,        [SHAPE_EXTRACT_VALUE] = 1,   [SHAPE_INSERT_VALUE] = 2,
    [SHAPE_ALLOCA] = 1,         [SHAPE_GEP] = ANY_COUNT,     [SHAPE_LOAD] = 1,
    [SHAPE_STORE] = 2,          [SHAPE_ATOMIC_RMW] = 2,      [SHAPE_CMPXCHG] = 3,
    [SHAPE_CALL] = ANY_COUNT,   [SHAPE_RETURN] = ANY_COUNT,  [SHAPE_COND_BRANCH] = 1,
    [SHAPE_SWITCH] = 1,         [SHAPE_OTHER] = ANY_COUNT,   [SHAPE_MLIR] = ANY_COUNT,
};

void verify_op(Context *ctx, const Op *op, const Type *result) {
    Check c = {ctx, op};
    Shape shape = op_info(op)->shape;
    if (UNLIKELY(op->operand_count != operand_counts[shape] && operand_counts[shape] != ANY_COUNT))
        fail_at(ctx, op, "'%s' takes %u operands, not %u", name_of(op), operand_counts[shape],
                op->operand_count);
    switch (shape) {
    case SHAPE_INTEGER_BINARY:
        check_arithmetic(c, false);
        break;
    case SHAPE_FLOAT_BINARY:
    case SHAPE_FLOAT_UNARY:
        check_arithmetic(c, true);
        break;
    case SHAPE_CAST:
        check_cast(c);
        break;
    case SHAPE_COMPARE:
        check_compare(c);
        break;
    case SHAPE_SELECT:
        check_select(c);
        break;
    case SHAPE_FREEZE:
        want_sized(c, "the result", op->type);
        want_type(c, "the operand", op->type, operand_type(c, 0));
        break;
    case SHAPE_EXTRACT_ELEMENT:
    case SHAPE_INSERT_ELEMENT:
        check_lane(c);
        break;
    case SHAPE_SHUFFLE:
        check_shuffle(c);
        break;
    case SHAPE_EXTRACT_VALUE:
    case SHAPE_INSERT_VALUE:
        check_member(c);
        break;
    case SHAPE_ALLOCA:
        check_alloca(c);
        break;
    case SHAPE_GEP:
        check_gep(c);
        break;
    case SHAPE_LOAD:
        check_access(c, op->type, 0, ORDERING_RELEASE);
        break;
    case SHAPE_STORE:
        check_access(c, operand_type(c, 0), 1, ORDERING_ACQUIRE);
        break;
    case SHAPE_ATOMIC_RMW:
        check_atomic_rmw(c);
        break;
    case SHAPE_CMPXCHG:
        check_cmpxchg(c);
        break;
    case SHAPE_FENCE:
        check_atomic(c, ctx->i32, ORDERING_ACQUIRE);
        break;
    case SHAPE_CALL:
        check_call(c);
        break;
    case SHAPE_RETURN:
        want_that(c, op->operand_count <= 1, "returns more than one value");
        if (result)
            want_type(c, "the value", result,
                      op->operand_count ? operand_type(c, 0) : ctx->void_type);
        break;
    case SHAPE_BRANCH:
        want_that(c, op_edge_count(op) == 1, "must have one target");
        break;
    case SHAPE_COND_BRANCH:
        want_type(c, "the condition", ctx->i1, operand_type(c, 0));
        want_that(c, op_edge_count(op) == 2, "must have two targets");
        break;
    case SHAPE_SWITCH:
        check_switch(c);
        break;
    default:
        break;
    }
}
