// Replaces each call to an intrinsic as rules.def says.
//
//   %r = call i32 @llvm.ucmp(%a, %b)   =>   %differs = zext (icmp ne %a, %b) to i32
//                                           %r = select (icmp ult %a, %b), i32 -1, i32 %differs
#include "intrinsics/intrinsics.h"
#include "ir/verify.h"
#include "lower/expand/library.h"

typedef enum RuleKind {
    RULE_NONE,
    RULE_EXPAND,
    RULE_EXTENDED,
    RULE_FLOAT,
    RULE_APPROXIMATE,
    RULE_KEEP,
} RuleKind;

typedef struct Rule {
    uint8_t kind, operand_count;
    uint8_t opencl, glsl; // extended instructions
    uint32_t variant;
    Expand *expand;
} Rule;

enum { NO_INSTRUCTION = 255, OpenCLstd_None = NO_INSTRUCTION, GLSLstd450None = NO_INSTRUCTION };
#define expand_none NULL

#define RULE(id, kind, count, opencl, glsl, expansion, variant)                                    \
    [INTRINSIC_##id] = {RULE_##kind,      count,   OpenCLstd_##opencl,                             \
                        GLSLstd450##glsl, variant, expand_##expansion},
#define EXTENDED(id, ...) RULE(id, EXTENDED, __VA_ARGS__)
#define FLOAT(id, ...) RULE(id, FLOAT, __VA_ARGS__)
#define APPROXIMATE(id, ...) RULE(id, APPROXIMATE, __VA_ARGS__, 0)
#define EXPAND(id, ...) RULE(id, EXPAND, 0, None, None, __VA_ARGS__)
#define CONSTRAINED(name, operation) EXPAND(experimental_constrained_##name, constrained, operation)
#define PREDICATED(name, operation) EXPAND(vp_##name, predicated, operation)
#define WITH_EXTENSION(id, extension, ...) EXPAND(id, __VA_ARGS__)
#define CONSTANT(id, value) EXPAND(id, known_answer, value)
#define IDENTITY(id) EXPAND(id, first_argument, 0)
#define DROP(id) EXPAND(id, nothing, 0)
#define UNCOUNTED(id) EXPAND(id, counter, 0)
#define TRAP(id)
#define BACK_END(id) RULE(id, KEEP, 0, None, None, none, 0)

static const Rule rules[INTRINSIC_COUNT] = {
#include "lower/expand/rules.def"
};

// The signatures of constrained and predicated intrinsics allow more than their instructions do.
static bool fits_instruction(Opcode code, Type *from, Type *to) {
    switch (op_infos[code].shape) {
    case SHAPE_CAST:
        return cast_is_valid(code, from, to);
    case SHAPE_INTEGER_BINARY:
        return type_is_integer(type_scalar(to));
    default:
        return type_is_float(type_scalar(to));
    }
}

static Value *build_instruction(const Expansion *x, Opcode code) {
    require_valid_call(x, fits_instruction(code, x->args[0]->type, x->type));
    Op *op = build_op(x->b, code, x->type, NULL, x->count, x->args);
    op->flags |= x->fast_math & op_info(op)->allowed_flags;
    return &op->value;
}

// Computes in float what is asked for in a narrower type.
static Value *expand_as_float(const Expansion *x, Operation operation) {
    Type *type = type_shaped_like(x->b->ctx, x->type, x->b->ctx->f32);
    Value **args = scratch_values(x, x->count);
    for (uint32_t i = 0; i < x->count; i++)
        args[i] =
            x->args[i]->type == x->type ? build_cast(x->b, OP_FPEXT, x->args[i], type) : x->args[i];
    return build_cast(x->b, OP_FPTRUNC, expand_operation(x, operation, type, x->count, args),
                      x->type);
}

static uint32_t instruction_for(const Expansion *x, const Rule *rule) {
    if (can_use(x, OPENCL_INSTRUCTIONS))
        return rule->opencl;
    if (type_scalar(x->type)->kind != TYPE_DOUBLE)
        return rule->glsl;
    // lavapipe leaves the fraction on doubles above 2^24, and rounds their ties wrongly.
    bool is_faulty = can_use(x, QUIRK_DOUBLE_ROUNDING) &&
                     (rule->glsl == GLSLstd450Trunc || rule->glsl == GLSLstd450RoundEven);
    return rule->kind == RULE_APPROXIMATE || is_faulty ? NO_INSTRUCTION : rule->glsl;
}

static Value *apply_rule(const Expansion *x, Operation operation) {
    const Rule *rule = &rules[operation];
    Type *scalar = type_scalar(x->type);
    if (x->b->function->traits & HAS_WIDE_FLOAT && rule->expand != expand_nothing)
        refuse_wide_floats(x);
    MathsFunction function = maths_of_intrinsic(operation);
    Expansion rough;
    if (function && !can_use(x, OPENCL_INSTRUCTIONS)) {
        if (needs_library(x, function))
            return build_precise_intrinsic(x, function);
        rough = *x;
        if (may_approximate(x, function)) // then so may its steps
            rough.fast_math |= FLAG_AFN;
        x = &rough;
    }
    if (rule->kind == RULE_EXPAND)
        return rule->expand(x);
    if (operation == INTRINSIC_fmuladd &&
        (x->l->target->splits_fmuladd || x->l->target->contraction == CONTRACTION_OFF))
        return expand_product_and_sum(x);
    bool is_bfloat = scalar->kind == TYPE_BFLOAT;
    if (operation == INTRINSIC_fma && (is_bfloat || can_use(x, OPENCL_INSTRUCTIONS)))
        return build_exact_fma(x, x->args);
    uint32_t instruction =
        is_bfloat && !can_use(x, BFLOAT_ARITHMETIC) ? NO_INSTRUCTION : instruction_for(x, rule);
    if (is_bfloat && instruction == NO_INSTRUCTION && rule->kind != RULE_EXTENDED)
        return expand_as_float(x, operation);
    if (instruction != NO_INSTRUCTION && is_native_width(type_scalar_bits(scalar))) {
        Op *op = build_extended(x->b, instruction, x->type, rule->operand_count, x->args);
        op->flags |= x->fast_math;
        return &op->value;
    }
    if (!rule->expand)
        refuse_call(x, "takes only integers of 8, 16, 32 or 64 bits");
    return rule->expand(x);
}

Value *expand_operation(const Expansion *x, Operation operation, Type *type, uint32_t count,
                        Value *const *args) {
    Expansion step = *x;
    step.type = type;
    step.count = count;
    step.args = args;
    if (operation >= INTRINSIC_COUNT)
        return build_instruction(&step, operation - INTRINSIC_COUNT);
    step.variant = rules[operation].variant;
    return apply_rule(&step, operation);
}

Value *expand_unary(const Expansion *x, Operation operation, Value *value) {
    return expand_operation(x, operation, value->type, 1, &value);
}

Value *expand_binary(const Expansion *x, Operation operation, Value *left, Value *right) {
    return expand_operation(x, operation, left->type, LIST(Value *, left, right));
}

// The back end for shaders has tokens, resources and discard.
static bool is_left_to_shaders(const Symbol *callee) {
    if (!callee->intrinsic || callee->intrinsic >= INTRINSIC_COUNT)
        return false;
    if (!str_starts_with(symbol_name(callee), "llvm.spv."))
        return str_starts_with(symbol_name(callee), "llvm.experimental.convergence.");
    return rules[callee->intrinsic].kind == RULE_NONE ||
           callee->intrinsic == INTRINSIC_spv_resource_nonuniformindex;
}

static bool is_left_to_driver(const Target *target, const Symbol *callee) {
    for (uint32_t i = 0; i < target->imported_intrinsics.count; i++)
        if (str_starts_with(symbol_name(callee), target->imported_intrinsics.items[i].data))
            return target_has(target, LINKAGE);
    return false;
}

// From here on it is a declaration like any other.
static void import_intrinsic(Lowering *l, const Op *call, Symbol *callee) {
    require_core_types(l, call,
                       arena_format(l->arena, "'%.*s'", STR_ARG(symbol_name(callee))).data);
    if (l->is_flat && holds_flat_pointer(l, callee->value_type))
        fail_at(l->ctx, call,
                "'%.*s' cannot be passed on with a flat pointer" NOTE "give it an address space",
                STR_ARG(symbol_name(callee)));
    callee->is_intrinsic = callee->is_target_intrinsic = false;
    callee->intrinsic = INTRINSIC_NONE;
}

static void expand_call(void *lowering, Symbol *function, Op *call) {
    Lowering *l = lowering;
    Symbol *callee = call->code == OP_CALL ? call_callee(call) : NULL;
    if (!callee || !callee->is_intrinsic)
        return;
    if (target_has(l->target, SHADERS) && is_left_to_shaders(callee))
        return;
    Builder b = builder_before(function, call);
    Expansion x = {.b = &b, .l = l, .op = call, .type = call->type};
    x.fast_math = call->flags & FLAGS_FAST;
    if (callee->intrinsic >= INTRINSIC_COUNT || rules[callee->intrinsic].kind == RULE_NONE) {
        if (!is_left_to_driver(l->target, callee))
            refuse_intrinsic(&x, callee);
        import_intrinsic(l, call, callee);
        return;
    }
    if (rules[callee->intrinsic].kind == RULE_KEEP)
        return;

    ArenaMark mark = arena_mark(&l->ctx->scratch);
    uint32_t count = call_arg_count(call);
    Value **args = scratch_values(&x, count);
    for (uint32_t i = 0; i < count; i++)
        args[i] = call_arg(call, i);
    expansion_finish(&x, expand_operation(&x, callee->intrinsic, call->type, count, args));
    arena_rewind(&l->ctx->scratch, mark);
}

void expand_intrinsics(Lowering *l, Symbol *function) {
    visit_ops_backwards(function, expand_call, l);
}
