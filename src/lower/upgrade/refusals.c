// Located errors for what no GPU can express. refusals.def has the words.
//
//   call void asm "nop", ""()   =>   an error at that line, which names inline assembly
#include "lower/expand/expansion.h"
#include "target/decorations.h"

typedef struct Refusal {
    const char *what, *way_out;
} Refusal;

#define INTRINSICS(...)
#define INSTRUCTIONS(...)
#define CONSTRUCT(code, ...) REFUSED_##code,
typedef enum Refused {
#include "lower/upgrade/refusals.def"
} Refused;
#undef CONSTRUCT

#define CONSTRUCT(code, what, way_out) {what, way_out},
static const Refusal constructs[] = {
#include "lower/upgrade/refusals.def"
};
#undef CONSTRUCT
#undef INSTRUCTIONS

#define CONSTRUCT(...)
#define INSTRUCTIONS(code, what, way_out) [OP_##code] = {what, way_out},
static const Refusal instructions[] = {
#include "lower/upgrade/refusals.def"
};
#undef INSTRUCTIONS
#undef INTRINSICS

#define INSTRUCTIONS(...)
#define INTRINSICS(prefixes, what, way_out) {prefixes, {what, way_out}},
static const struct {
    const char *prefixes;
    Refusal refusal;
} intrinsics[] = {
#include "lower/upgrade/refusals.def"
};

static const char *note_before(const Refusal *refusal) {
    return *refusal->way_out ? NOTE : "";
}

static _Noreturn void refuse_named(Context *ctx, const Op *op, Str name, const Refusal *refusal) {
    fail_at(ctx, op, "'%.*s' is for %s, and cannot be compiled for this target%s%s", STR_ARG(name),
            refusal->what, note_before(refusal), refusal->way_out);
}

// `subject` is such as "'@name'", or empty.
static _Noreturn void refuse_construct(Context *ctx, const Op *op, Refused construct,
                                       const char *subject) {
    const Refusal *refusal = &constructs[construct];
    fail_at(ctx, op, "%s%s%s cannot be compiled to SPIR-V%s%s", subject, *subject ? ": " : "",
            refusal->what, note_before(refusal), refusal->way_out);
}

static bool starts_with_any(Str name, Str prefixes) {
    while (prefixes.length) {
        Str prefix = str_take_until(&prefixes, ' ');
        if (str_equal((Str){name.data, MIN(name.length, prefix.length)}, prefix))
            return true;
    }
    return false;
}

void refuse_intrinsic(const Expansion *x, const Symbol *callee) {
    Str name = symbol_name(callee), stem = name;
    str_take_prefix(&stem, "llvm.");
    for (uint32_t i = 0; i < COUNT_OF(intrinsics); i++)
        if (starts_with_any(stem, str_from(intrinsics[i].prefixes)))
            refuse_named(x->b->ctx, x->op, name, &intrinsics[i].refusal);
    if (callee->intrinsic)
        refuse_call(x, "has no lowering to SPIR-V" NOTE
                       "give its record in the .td file a LowersTo<\"function\">");
    refuse_call(x, "is not an intrinsic that Spry knows" NOTE
                   "define it in a .td file, and load that with --intrinsics=FILE");
}

void refuse_wide_floats(const Expansion *x) {
    for (uint32_t i = 0; i <= x->count; i++) {
        Type *type = type_scalar(i < x->count ? x->args[i]->type : x->type);
        if (type_is_float(type) && type_scalar_bits(type) > 64)
            refuse_construct(x->b->ctx, x->op, REFUSED_WIDE_FLOAT, type_text(x->b->ctx, type));
    }
}

typedef struct Checker {
    Context *ctx;
    Arena *arena;
    Map seen; // types and constants
    VEC(Type *) types;
    VEC(const Attr *) constants;
} Checker;

static bool is_first_sight(Checker *c, const void *object) {
    return map_slot(c->arena, &c->seen, KEY(object))->number++ == 0;
}

static void check_type(Checker *c, const Op *op, Type *whole) {
    vec_push(c->arena, &c->types, whole);
    while (c->types.count) {
        Type *type = vec_pop(&c->types);
        bool is_suspect = type_traits(c->ctx, type) & HAS_SCALABLE;
        if (!(is_suspect || type->kind == TYPE_FUNCTION) || !is_first_sight(c, type))
            continue;
        if (type_is_vector(type) && type->flags & TYPE_IS_SCALABLE)
            refuse_construct(c->ctx, op, REFUSED_SCALABLE_VECTOR, type_text(c->ctx, type));
        if (type->element)
            vec_push(c->arena, &c->types, type->element);
        for (uint32_t i = 0; i < type->count; i++)
            vec_push(c->arena, &c->types, type->members[i]);
    }
}

static void check_constant(Checker *c, const Op *op, const Attr *whole) {
    vec_push(c->arena, &c->constants, whole);
    while (c->constants.count) {
        const Attr *constant = vec_pop(&c->constants);
        if (!constant || constant->code == ATTR_ADDRESS || !(constant->flags & HAS_EXPRESSION) ||
            !is_first_sight(c, constant))
            continue;
        if (constant->code == ATTR_INLINE_ASM)
            refuse_construct(c->ctx, op, REFUSED_ASSEMBLY, "");
        if (constant->code == ATTR_BLOCK_ADDRESS)
            refuse_construct(c->ctx, op, REFUSED_BLOCK_ADDRESS, "");
        if (constant->code == ATTR_WRAPPED && str_is(attr_str(constant->items[0]), "ptrauth"))
            refuse_construct(c->ctx, op, REFUSED_SIGNED_POINTER, "");
        for (uint32_t i = 0; constant->payload == PAYLOAD_ITEMS && i < constant->count; i++)
            vec_push(c->arena, &c->constants, constant->items[i]);
    }
}

static void check_value(Checker *c, const Op *op, Value *value) {
    if (value->type && type_traits(c->ctx, value->type) & HAS_SCALABLE)
        check_type(c, op, value->type);
    if (value_as_constant(value) && value->flags & HAS_EXPRESSION)
        check_constant(c, op, value_as_constant(value));
}

static void check_op(Checker *c, Op *op) {
    if (op->code == OP_DEBUG)
        return;
    if (op_has(op, NEEDS_CPU))
        refuse_named(c->ctx, op, str_from(op_info(op)->llvm_name), &instructions[op->code]);
    check_value(c, op, &op->value);
    if (op_has(op, HAS_TYPE_SLOT) && op->element_type &&
        type_traits(c->ctx, op->element_type) & HAS_SCALABLE)
        check_type(c, op, op->element_type);
    for (uint32_t i = 0; i < op->operand_count; i++)
        check_value(c, op, op_operand(op, i));
    for (uint32_t i = 0; i < op_edge_count(op); i++)
        for (uint32_t k = 0; k < op_edge(op, i)->arg_count; k++)
            check_value(c, op, op_edge(op, i)->args[k].value);
}

static _Noreturn void refuse_symbol(Checker *c, const Symbol *symbol, Refused construct) {
    Str subject = arena_format(c->arena, "'%.*s'", STR_ARG(symbol_name(symbol)));
    refuse_construct(c->ctx, symbol->op, construct, subject.data);
}

// A thread of ESIMD stands for many work-items, so as an ordinary kernel it would be wrong.
static bool is_explicit_simd(const Symbol *function) {
    return op_attachment(function->op, "!sycl_explicit_simd") ||
           function_attribute(function, "VCFunction");
}

void refuse_unsupported(Lowering *l, Symbol *function) {
    if (is_explicit_simd(function))
        refuse_symbol(&(Checker){l->ctx, &l->ctx->scratch}, function, REFUSED_ESIMD);
    bool is_suspect = function->traits & (HAS_SCALABLE | HAS_EXPRESSION);
    for (uint32_t code = OP_INDIRECTBR; code < COUNT_OF(instructions); code++)
        is_suspect |= function_has_op(function, code);
    if (!is_suspect)
        return;
    Checker c = {.ctx = l->ctx, .arena = &l->ctx->scratch};
    ArenaMark mark = arena_mark(c.arena);
    FOR_EACH_BLOCK (block, function_body(function))
        FOR_EACH_OP (op, block)
            check_op(&c, op);
    check_type(&c, function->op, function->value_type);
    arena_rewind(c.arena, mark);
}

void refuse_unsupported_symbols(Lowering *l) {
    Checker c = {.ctx = l->ctx, .arena = &l->ctx->scratch};
    ArenaMark mark = arena_mark(c.arena);
    if (l->module->assembly.length)
        refuse_construct(l->ctx, NULL, REFUSED_ASSEMBLY, "module asm");
    FOR_EACH_SYMBOL (symbol, l->module) {
        // A shader's private variables are an invocation's own anyway.
        if (symbol->thread_local_mode && !target_has(l->target, SHADERS))
            refuse_symbol(&c, symbol, REFUSED_THREAD_LOCAL);
        if (!target_has(l->target, INTEL_EXTENSIONS) && name_for_host(symbol))
            refuse_symbol(&c, symbol, REFUSED_HOST_ACCESS);
        if (symbol->prefix || symbol->prologue)
            refuse_symbol(&c, symbol, REFUSED_PROLOGUE);
        if (symbol->op->code == OP_GLOBAL && symbol->initializer)
            check_value(&c, symbol->op, &symbol->initializer->value);
    }
    arena_rewind(c.arena, mark);
}
