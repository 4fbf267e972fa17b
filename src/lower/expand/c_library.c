// Replaces calls to the C library, which no GPU has. LLVM's optimiser brings them into programs
// that had none: a loop becomes strlen, sin / cos becomes tanf, and printf becomes puts.
#include "intrinsics/intrinsics.h"
#include "ir/metadata.h"
#include "lower/expand/expansion.h"

// A loop whose index counts from zero. It is left by a branch to `exit`, with the result.
typedef struct Search {
    Block *header, *exit;
    Value *index;
} Search;

static Search search_begin(const Expansion *x, Type *index_type) {
    Builder *b = x->b;
    open_block(b);
    Search search = {.exit = build_block(b)};
    build_block_arg(b, search.exit, x->type);
    search.header = build_block(b);
    search.index = build_block_arg(b, search.header, index_type);
    build_branch(b, search.header, LIST(Value *, build_zero(b, index_type)));
    builder_move_to_end(b, search.header);
    return search;
}

static void search_leave_if(Builder *b, const Search *search, Value *condition, Value *result) {
    Block *rest = build_block(b);
    edge_add_arg(b->ctx, op_edge(build_cond_branch(b, condition, search->exit, rest), 0), result);
    builder_move_to_end(b, rest);
}

static Value *search_end(Builder *b, const Search *search) {
    build_branch(b, search->header, LIST(Value *, build_binary_int(b, OP_ADD, search->index, 1)));
    builder_move_to_end(b, search->exit);
    return &search->exit->args[0]->value;
}

static Value *element_at(Builder *b, Value *start, Type *type, const Search *search) {
    return &build_load(b, type, build_offset(b, start, type, search->index), 0)->value;
}

// The variant is set for wide characters.
static Value *string_length(const Expansion *x) {
    bool is_short = attr_number(module_flag(x->l->module, "wchar_size")) == 2;
    Type *unit = type_integer(x->b->ctx, !x->variant ? 8 : is_short ? 16 : 32);
    Search search = search_begin(x, x->type);
    Value *character = element_at(x->b, x->args[0], unit, &search);
    search_leave_if(x->b, &search, build_compare_int(x->b, ICMP_EQ, character, 0), search.index);
    return search_end(x->b, &search);
}

static Value *compare_memory(const Expansion *x) {
    Builder *b = x->b;
    Search search = search_begin(x, x->args[2]->type);
    search_leave_if(b, &search, build_compare(b, ICMP_EQ, search.index, x->args[2]),
                    build_zero(b, x->type));
    Value *left = build_resize(b, element_at(b, x->args[0], b->ctx->i8, &search), x->type, false);
    Value *right = build_resize(b, element_at(b, x->args[1], b->ctx->i8, &search), x->type, false);
    Value *difference = build_binary(b, OP_SUB, left, right);
    search_leave_if(b, &search, build_compare_int(b, ICMP_NE, difference, 0), difference);
    return search_end(b, &search);
}

static Value *print(const Expansion *x) {
    Context *ctx = x->b->ctx;
    Module *module = x->l->module;
    bool is_string = type_is_pointer(x->args[0]->type);
    const char *text = is_string ? "%s\n" : "%c";
    Type *type = type_array(ctx, ctx->i8, strlen(text) + 1);
    Symbol *format = module_add(module, OP_GLOBAL, STR("format"), type, SPACE_CONSTANT);
    format->initializer = const_data(ctx, type, text);
    format->linkage = LINKAGE_PRIVATE;
    format->is_constant = true;
    Type *signature = type_function(ctx, ctx->i32, 1, &format->address.type, true);
    build_call(x->b, module_declare(module, STR("__spirv_ocl_printf"), signature),
               LIST(Value *, symbol_value(format), x->args[0]));
    return is_string ? build_zero(x->b, x->type) : build_binary_int(x->b, OP_AND, x->args[0], 0xFF);
}

static Value *remainder_of(const Expansion *x) {
    return build_binary(x->b, OP_FREM, x->args[0], x->args[1]);
}

// The variant is the intrinsic, which the later passes expand.
static Value *call_intrinsic(const Expansion *x) {
    Str name = intrinsic_base_name(x->b->ctx, x->variant);
    Symbol *callee = intrinsic_declare_by_type(x->l->module, name, x->op->function_type);
    return &build_call(x->b, callee, x->count, x->args)->value;
}

typedef struct Function {
    char name[12];
    // The result, then the parameters: an int, a size, a pointer, or a float. A function of floats
    // has this name for doubles, and with an 'f' after it for floats.
    char signature[5];
    Expand *expand;
    uint32_t variant;
} Function;

#define MATH(name, signature)                                                                      \
    { #name, signature, call_intrinsic, INTRINSIC_##name }

// clang-format off
static const Function functions[] = {
    {"strlen", "sp", string_length},
    {"wcslen", "sp", string_length, 1},
    {"memcmp", "ipps", compare_memory},
    {"bcmp", "ipps", compare_memory},
    {"puts", "ip", print},
    {"putchar", "ii", print},
    {"fmod", "fff", remainder_of},
    {"fmin", "fff", call_intrinsic, INTRINSIC_minnum},
    {"fmax", "fff", call_intrinsic, INTRINSIC_maxnum},
    MATH(sin, "ff"), MATH(cos, "ff"), MATH(tan, "ff"), MATH(asin, "ff"), MATH(acos, "ff"),
    MATH(atan, "ff"), MATH(atan2, "fff"), MATH(sinh, "ff"), MATH(cosh, "ff"), MATH(tanh, "ff"),
    MATH(exp, "ff"), MATH(exp2, "ff"), MATH(exp10, "ff"), MATH(log, "ff"), MATH(log2, "ff"),
    MATH(log10, "ff"), MATH(pow, "fff"), MATH(sqrt, "ff"), MATH(ldexp, "ffi"), MATH(fma, "ffff"),
    MATH(fabs, "ff"), MATH(copysign, "fff"), MATH(floor, "ff"), MATH(ceil, "ff"),
    MATH(trunc, "ff"), MATH(rint, "ff"), MATH(nearbyint, "ff"), MATH(round, "ff"),
    MATH(roundeven, "ff"),
};
// clang-format on

static bool has_signature(const Context *ctx, const Type *type, Str letters, const Type *real) {
    if (type->count + 1 != letters.length || (type->flags & TYPE_IS_VARARG))
        return false;
    for (uint32_t i = 0; i <= type->count; i++) {
        const Type *part = i ? type->members[i - 1] : type->element;
        char letter = letters.data[i];
        if (letter == 'p'   ? !type_is_pointer(part)
            : letter == 'f' ? part != real
                            : part != ctx->i32 && (letter != 's' || part != ctx->i64))
            return false;
    }
    return true;
}

// The optimiser's declarations have the C convention. A kernel's own have spir_func, and may be
// meant for a library that is linked later.
static const Function *library_function(const Lowering *l, const Symbol *symbol) {
    if (!symbol || !symbol_is_function(symbol) || function_is_defined(symbol) ||
        symbol->is_intrinsic || (symbol->convention && target_has(l->target, LINKAGE)) ||
        function_attribute(symbol, "nobuiltin"))
        return NULL;
    for (const Function *f = functions; f < functions + COUNT_OF(functions); f++) {
        Str rest = symbol_name(symbol);
        if (!str_take_prefix(&rest, f->name) ||
            (f->expand == print && !target_has(l->target, OPENCL_INSTRUCTIONS)))
            continue;
        bool is_single = *f->signature == 'f' && str_take_prefix(&rest, "f");
        if (!rest.length && has_signature(l->ctx, symbol->value_type, str_from(f->signature),
                                          is_single ? l->ctx->f32 : l->ctx->f64))
            return f;
    }
    return NULL;
}

bool has_c_library_calls(const Lowering *l) {
    FOR_EACH_SYMBOL (symbol, l->module)
        if (library_function(l, symbol))
            return true;
    return false;
}

static void replace_call(void *lowering, Symbol *function, Op *call) {
    const Symbol *callee = call->code == OP_CALL ? call_callee(call) : NULL;
    const Function *f = library_function(lowering, callee);
    if (!f || call->function_type != callee->value_type)
        return;
    Value *args[3];
    for (uint32_t i = 0; i < callee->value_type->count; i++)
        args[i] = call_arg(call, i);
    Builder b = builder_before(function, call);
    b.fast_math = call->flags & FLAGS_FAST;
    Expansion x = {&b, lowering, call, call->type, args, callee->value_type->count, f->variant};
    expansion_finish(&x, f->expand(&x));
}

void replace_c_library_calls(Lowering *l) {
    FOR_EACH_SYMBOL (function, l->module)
        if (symbol_is_function(function))
            visit_ops_backwards(function, replace_call, l);
}
