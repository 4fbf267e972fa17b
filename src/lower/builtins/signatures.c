// Checks a call against the types that its instruction takes, and converts what OpenCL C passes
// in another way: a scalar for a vector, an integer for a bool, a constant for a literal.
#include "lower/builtins/call.h"

static bool holds_truths(Type *type) {
    return type_is_integer(type_scalar(type));
}

static bool can_be_shuffled(Type *type) {
    return holds_numbers(type) && type_is_vector(type) && is_power_of_two(type_lanes(type));
}

static bool is_of_class(Type *t, TypeClass class) {
    switch (class) {
    case FLOATS:
        return holds_floats(t);
    case SINGLES:
        return type_scalar(t)->kind == TYPE_FLOAT;
    case INTEGERS:
        return holds_integers(t);
    case NUMBERS:
        return holds_numbers(t);
    case NUMBERS_OR_BOOLS:
        return type_scalar_bits(t);
    case NUMBERS_BOOLS_OR_POINTERS:
        return type_scalar_bits(t) || type_is_pointer(t);
    case INTEGERS_OR_BOOLS:
        return holds_truths(t);
    case WORDS:
        return holds_integers(t) && type_scalar_bits(t) == 32;
    case VECTORS:
        return type_is_vector(t);
    case FLOAT_VECTORS:
        return type_is_vector(t) && holds_floats(t);
    case AT_MOST_4_FLOATS:
        return holds_floats(t) && type_lanes(t) <= 4;
    case THREE_OR_4_FLOATS:
        return holds_floats(t) && (type_lanes(t) == 3 || type_lanes(t) == 4);
    case SHUFFLED_VECTORS:
        return can_be_shuffled(t);
    default:
        return true;
    }
}

// For the roles that need nothing converted.
static bool fits(Context *ctx, Type *t, uint32_t role, Type *type) {
    bool is_like_t = holds_integers(type) && type_lanes(type) == type_lanes(t);
    switch (role) {
    case NOTHING:
        return type->kind == TYPE_VOID;
    case T:
        return type == t;
    case ELEMENT:
        return type == type_scalar(t);
    case PAIR_OF_T:
        return type->kind == TYPE_STRUCT && type->count == 2 && type->members[0] == t &&
               type->members[1] == t;
    case VECTOR_OF_ELEMENTS:
        return can_be_shuffled(type) && type->element == t->element;
    case ANY_INTEGERS:
        return is_like_t;
    case INTEGERS_AS_WIDE:
        return is_like_t && type_scalar_bits(type) == type_scalar_bits(t);
    case INTEGERS_HALF_AS_WIDE:
        return is_like_t && 2 * type_scalar_bits(type) == type_scalar_bits(t);
    case WORDS_OR_WORD:
        return type == type_shaped_like(ctx, t, ctx->i32);
    case WORD:
        return type == ctx->i32;
    case INTEGER:
    case LANE_INDEX:
        return is_scalar_integer(type);
    case LOCAL_ID:
        return holds_integers(type) && type_lanes(type) <= 3;
    case BALLOT:
        return type == type_vector(ctx, ctx->i32, 4);
    case TIME:
        return type == ctx->i64 || type == type_vector(ctx, ctx->i32, 2);
    case TWO_COORDINATES:
        return type == type_vector(ctx, ctx->i32, 2);
    case PIPE_TO_READ:
        return handle_kind(type) == HANDLE_PIPE && handle_param(type, 0) == ACCESS_READ;
    case PIPE_TO_WRITE:
        return handle_kind(type) == HANDLE_PIPE && handle_param(type, 0) == ACCESS_WRITE;
    default:
        return role > HANDLE && handle_kind(type) == role - HANDLE;
    }
}

static Value *to_splat(Call *c, Value *value, Type *type) {
    if (value->type == type)
        return value;
    expect(c, value->type == type_scalar(type));
    return build_splat(c->b, type, value);
}

static Value *to_truth(Call *c, Value *value, Type *bools) {
    expect(c, holds_truths(value->type));
    if (holds_integers(value->type))
        value = build_compare_int(c->b, ICMP_NE, value, 0);
    return to_splat(c, value, bools);
}

static Value *to_enumerant(Call *c, Value *value) {
    expect(c, is_scalar_integer(value->type));
    if (value_as_constant(value) && !value_as(value, ATTR_INTEGER))
        fail_call(c, "has an undefined scope or memory semantics");
    return build_resize(c->b, value, c->ctx->i32, false);
}

static Value *to_scope(Call *c, Value *value, SpvScope widest, SpvScope narrowest) {
    value = to_enumerant(c, value);
    if (!target_has(c->target, RUN_TIME_SCOPES) && narrowest != SpvScopeInvocation)
        expect_constant(c, value);
    const Attr *scope = value_as(value, ATTR_INTEGER);
    if (scope && (scope->number < widest || scope->number > narrowest))
        fail_call(c, "is given a scope that it cannot have");
    return value;
}

Value *to_group_scope(Call *c, Value *scope) {
    return to_scope(c, scope, SpvScopeWorkgroup, SpvScopeSubgroup);
}

static Value *to_group_operation(Call *c, Match *m, Value *value, bool may_be_clustered) {
    uint32_t operation = expect_constant(c, value);
    m->is_clustered = operation == SpvGroupOperationClusteredReduce;
    if (operation > SpvGroupOperationExclusiveScan && !(m->is_clustered && may_be_clustered))
        fail_call(c, "is given a group operation that it cannot have");
    return literal(c, operation);
}

static Value *pointing_to(Match *m, Type *pointee, Value *pointer) {
    m->pointee = pointee;
    return pointer;
}

static Value *to_pointer(Call *c, Match *m, Role role, Value *value) {
    Context *ctx = c->ctx;
    expect(c, type_is_pointer(value->type));
    switch (role) {
    case POINTER_TO_T:
        return pointing_to(m, m->t, writable_pointer(c, value));
    case POINTER_TO_WORDS:
        return pointing_to(m, type_shaped_like(ctx, m->t, ctx->i32), writable_pointer(c, value));
    case POINTER_TO_ELEMENT:
        return pointing_to(m, type_scalar(m->t), value);
    case GENERIC_BYTES:
        return pointing_to(m, ctx->i8, generic_pointer(c, value));
    case EVENTS:
        return pointing_to(m, handle_type(ctx, HANDLE_EVENT, 0), writable_pointer(c, value));
    case DEVICE_EVENTS:
        return pointing_to(m, handle_type(ctx, HANDLE_DEVICE_EVENT, 0), generic_pointer(c, value));
    default:
        expect(c, value->type == ctx->pointers[SPACE_GLOBAL]);
        return pointing_to(m, ctx->i8, value);
    }
}

static Value *to_operand(Call *c, Match *m, uint32_t role, Value *value) {
    Context *ctx = c->ctx;
    if (role >= POINTER_TO_T && role <= DEVICE_EVENTS)
        return to_pointer(c, m, role, value);
    switch (role) {
    case T_OR_ELEMENT:
        return to_splat(c, value, m->t);
    case WORDS_OR_WORD:
        return to_splat(c, value, type_shaped_like(ctx, m->t, ctx->i32));
    case T_AS_TRUTHS:
    case TRUTHS:
        return to_truth(c, value, type_shaped_like(ctx, m->t, ctx->i1));
    case TRUTH:
        return to_truth(c, value, ctx->i1);
    case SCOPE:
        return to_scope(c, value, SpvScopeCrossDevice, SpvScopeInvocation);
    case GROUP_SCOPE:
        return to_group_scope(c, value);
    case SUB_GROUP_SCOPE:
        return to_scope(c, value, SpvScopeSubgroup, SpvScopeSubgroup);
    case CLOCK_SCOPE:
        // A shader has no clock for its work-group, but the device's serves as one.
        if (target_has(c->target, SHADERS) && value == word(c, SpvScopeWorkgroup))
            return word(c, SpvScopeDevice);
        return to_scope(c, value, SpvScopeDevice, SpvScopeSubgroup);
    case SEMANTICS:
        return to_enumerant(c, value);
    case GROUP_OPERATION:
    case CLUSTERED_OPERATION:
        return to_group_operation(c, m, value, role == CLUSTERED_OPERATION);
    case CLUSTER_SIZE:
        if (!is_scalar_integer(value->type) || !is_power_of_two(expect_constant(c, value)))
            fail_call(c, "needs a cluster size that is a power of two");
        return value;
    default:
        expect(c, fits(ctx, m->t, role, value->type));
        return value;
    }
}

static Type *find_t(Call *c, const Signature *signature, Type *result, uint32_t count,
                    Value *const *operands) {
    if (signature->result == T)
        return result;
    for (uint32_t i = 0; i < MIN(count, OPERAND_LIMIT); i++)
        if (signature->operands[i] == T || signature->operands[i] == T_AS_TRUTHS)
            return operands[i]->type;
    return c->ctx->i32;
}

Match match_signature(Call *c, const Signature *signature, Type *result, uint32_t count,
                      Value *const *operands) {
    Match m = {.t = find_t(c, signature, result, count, operands), .result = result};
    expect(c, is_of_class(m.t, signature->types));
    const uint8_t *role = signature->operands;
    bool has_optional = false;
    for (uint32_t i = 0; i < count; i++, role++) {
        if (*role == OPTIONAL) {
            has_optional = true;
            role++;
        }
        expect(c, *role && (*role != AS_BEFORE || operands[i]->type == operands[i - 1]->type));
        m.operands[i] = *role == AS_BEFORE ? operands[i] : to_operand(c, &m, *role, operands[i]);
    }
    expect(c, *role <= OPTIONAL);
    expect(c, signature->operands[1] != CLUSTERED_OPERATION || m.is_clustered == has_optional);
    if (signature->result == TRUTHS)
        m.result = type_shaped_like(c->ctx, m.t, c->ctx->i1);
    else if (signature->result == TRUTH)
        m.result = c->ctx->i1;
    else
        expect(c, fits(c->ctx, m.t, signature->result, result));
    return m;
}
