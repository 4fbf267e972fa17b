// The llvm.spv.* intrinsics: those of work-items and groups for OpenCL, and the arithmetic ones.
#include "lower/expand/expansion.h"

static const char work_item_functions[][32] = {
    [QUERY_GLOBAL_ID] = "_Z13get_global_idj",
    [QUERY_LOCAL_ID] = "_Z12get_local_idj",
    [QUERY_GROUP_ID] = "_Z12get_group_idj",
    [QUERY_GLOBAL_SIZE] = "_Z15get_global_sizej",
    [QUERY_LOCAL_SIZE] = "_Z14get_local_sizej",
    [QUERY_GROUP_COUNT] = "_Z14get_num_groupsj",
    [QUERY_GLOBAL_OFFSET] = "_Z17get_global_offsetj",
    [QUERY_LOCAL_LINEAR_ID] = "_Z19get_local_linear_idv",
    [QUERY_SUBGROUP_ID] = "_Z16get_sub_group_idv",
    [QUERY_SUBGROUP_LOCAL_ID] = "_Z22get_sub_group_local_idv",
    [QUERY_SUBGROUP_SIZE] = "_Z18get_sub_group_sizev",
    [QUERY_SUBGROUP_MAX_SIZE] = "_Z22get_max_sub_group_sizev",
    [QUERY_SUBGROUP_COUNT] = "_Z18get_num_sub_groupsv",
};

// Calls the OpenCL C function that the variant names.
Value *expand_work_item_query(const Expansion *x) {
    Context *ctx = x->b->ctx;
    require_valid_call(x, type_is_integer(x->type));
    Type *result =
        x->variant < QUERY_SUBGROUP_ID ? type_integer(ctx, x->l->target->pointer_bits) : ctx->i32;
    Symbol *query = module_declare(x->l->module, str_from(work_item_functions[x->variant]),
                                   type_function(ctx, result, x->count, &ctx->i32, false));
    return build_resize(x->b, &build_call(x->b, query, x->count, x->args)->value, x->type, false);
}

// The variant has the kinds of memory, and SYNCHRONIZES.
Value *expand_barrier(const Expansion *x) {
    Builder *b = x->b;
    uint32_t memory = x->variant & ~(uint32_t)SYNCHRONIZES;
    SpvScope scope = SpvScopeWorkgroup;
    // OpenCL 1.2 has no other scope, and no other order than sequential consistency.
    if (memory & GLOBAL_MEMORY && target_has(x->l->target, MEMORY_SCOPES))
        scope = SpvScopeDevice;
    Value *operands[] = {
        build_int(b, b->ctx->i32, SpvScopeWorkgroup), build_int(b, b->ctx->i32, scope),
        build_int(b, b->ctx->i32, memory | SpvMemorySemanticsSequentiallyConsistentMask)};
    if (x->variant & SYNCHRONIZES)
        build_spirv(b, SpvOpControlBarrier, x->type, 3, operands);
    else
        build_spirv(b, SpvOpMemoryBarrier, x->type, 2, operands + 1);
    return NULL;
}

Value *expand_cast_from_generic(const Expansion *x) {
    uint64_t space = x->type->number;
    require_valid_call(x, space == SPACE_PRIVATE || space == SPACE_GLOBAL || space == SPACE_LOCAL);
    SpvStorageClass storage = space == SPACE_GLOBAL  ? SpvStorageClassCrossWorkgroup
                              : space == SPACE_LOCAL ? SpvStorageClassWorkgroup
                                                     : SpvStorageClassFunction;
    Op *cast = build_spirv(x->b, SpvOpGenericCastToPtrExplicit, x->type,
                           LIST(Value *, x->args[0], &const_literal(x->b->ctx, storage)->value));
    cast->element_type = x->b->ctx->i8;
    return &cast->value;
}

// The variant is the instruction, which takes the scope and then the arguments.
Value *expand_subgroup_operation(const Expansion *x) {
    Value *operands[3] = {build_int(x->b, x->b->ctx->i32, SpvScopeSubgroup)};
    require_valid_call(x, x->count < COUNT_OF(operands) && type_scalar_bits(x->type));
    copy_bytes(operands + 1, x->args, x->count * sizeof(Value *));
    return &build_spirv(x->b, x->variant, x->type, x->count + 1, operands)->value;
}

// The variant is the instruction for integers.
Value *expand_subgroup_reduction(const Expansion *x) {
    Type *scalar = type_scalar(x->type);
    SpvOp opcode = x->variant;
    if (type_is_float(scalar) && scalar->kind != TYPE_BFLOAT)
        opcode = opcode == SpvOpGroupNonUniformIAdd   ? SpvOpGroupNonUniformFAdd
                 : opcode == SpvOpGroupNonUniformIMul ? SpvOpGroupNonUniformFMul
                 : opcode < SpvOpGroupNonUniformSMax  ? SpvOpGroupNonUniformFMin
                                                      : SpvOpGroupNonUniformFMax;
    else if (!type_is_integer(scalar) || !is_native_width(type_scalar_bits(scalar)))
        refuse_call(x, "takes only half, float, double and integers of 8, 16, 32 or 64 bits");
    Value *scope = build_int(x->b, x->b->ctx->i32, SpvScopeSubgroup);
    Value *reduce = &const_literal(x->b->ctx, SpvGroupOperationReduce)->value;
    return &build_spirv(x->b, opcode, x->type, LIST(Value *, scope, reduce, x->args[0]))->value;
}

// ---- Arithmetic

static Value *combine_lanes(const Expansion *x, Operation combine, Value *value) {
    if (!type_is_vector(value->type))
        return value;
    Expansion reduction = *x;
    reduction.variant = combine;
    reduction.args = &value;
    reduction.count = 1;
    return expand_reduction(&reduction);
}

// The variant is the instruction that combines the lanes.
Value *expand_any_or_all(const Expansion *x) {
    Value *value = x->args[0];
    require_valid_call(x, bits_of(value) > 0);
    Predicate differs = type_is_float(type_scalar(value->type)) ? FCMP_UNE : ICMP_NE;
    return combine_lanes(x, x->variant,
                         build_compare(x->b, differs, value, build_zero(x->b, value->type)));
}

static Value *dot(const Expansion *x, Value *left, Value *right) {
    bool is_float = type_is_float(type_scalar(left->type));
    Value *products =
        expand_binary(x, is_float ? INSTRUCTION(FMUL) : INSTRUCTION(MUL), left, right);
    return combine_lanes(x, is_float ? INSTRUCTION(FADD) : INSTRUCTION(ADD), products);
}

static Value *length_of(const Expansion *x, Value *vector) {
    return expand_unary(x, INTRINSIC_sqrt, dot(x, vector, vector));
}

Value *expand_dot(const Expansion *x) {
    return dot(x, x->args[0], x->args[1]);
}

// Of the one argument, or of the difference of two.
Value *expand_length(const Expansion *x) {
    return length_of(x, x->count > 1 ? expand_binary(x, INSTRUCTION(FSUB), x->args[0], x->args[1])
                                     : x->args[0]);
}

Value *expand_normalize(const Expansion *x) {
    Value *length = build_splat(x->b, x->type, length_of(x, x->args[0]));
    return expand_binary(x, INSTRUCTION(FDIV), x->args[0], length);
}

Value *expand_reflect(const Expansion *x) {
    Value *along = dot(x, x->args[0], x->args[1]);
    Value *twice = build_splat(x->b, x->type, expand_binary(x, INSTRUCTION(FADD), along, along));
    return expand_binary(x, INSTRUCTION(FSUB), x->args[0],
                         expand_binary(x, INSTRUCTION(FMUL), twice, x->args[1]));
}

Value *expand_face_forward(const Expansion *x) {
    Value *faces = build_compare_float(x->b, FCMP_OLT, dot(x, x->args[1], x->args[2]), 0);
    return build_select(x->b, faces, x->args[0], expand_unary(x, INSTRUCTION(FNEG), x->args[0]));
}

Value *expand_fraction(const Expansion *x) {
    Value *whole = expand_unary(x, INTRINSIC_floor, x->args[0]);
    return expand_binary(x, INSTRUCTION(FSUB), x->args[0], whole);
}

Value *expand_saturate(const Expansion *x) {
    Value *zero = build_zero(x->b, x->type), *one = build_float(x->b, x->type, 1);
    return expand_operation(x, INTRINSIC_spv_nclamp, x->type, LIST(Value *, x->args[0], zero, one));
}

// The variant is the class test.
Value *expand_has_class(const Expansion *x) {
    Value *test = build_int(x->b, x->b->ctx->i32, x->variant);
    return expand_operation(x, INTRINSIC_is_fpclass, x->type, LIST(Value *, x->args[0], test));
}
