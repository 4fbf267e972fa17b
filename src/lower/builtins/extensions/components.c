// Finds the matrix whose component __spirv_AccessChain asks for. An opaque pointer does not say, so
// the answer comes from the variable that it leads into, its other uses, or the function's name.
#include "ir/access.h"
#include "lower/builtins/extensions/extensions.h"

static Type *matrix_at_start(Type *type) {
    while (type && type_is_aggregate(type) && type_part_count(type))
        type = type_part(type, 0);
    return type && is_matrix(type) ? type : NULL;
}

static Type *matrix_by_origin(Value *pointer) {
    const Op *maker = value_as_op(strip_casts(pointer));
    if (!maker || (maker->code != OP_ALLOCA && maker->code != OP_GEP))
        return NULL;
    Type *type = maker->element_type;
    for (uint32_t i = 2; i < maker->operand_count; i++) {
        bool is_member = type->kind == TYPE_STRUCT;
        type = type_part(type, is_member ? value_as_constant(op_operand(maker, i))->number : 0);
    }
    return matrix_at_start(type);
}

static Type *matrix_by_use(Value *pointer) {
    enum { MOST_USES = 64 }; // keeps the cost of a call constant
    uint32_t count = 0;
    if (value_as_constant(pointer))
        return NULL;
    FOR_EACH_USE (use, pointer) {
        if (is_access(use->user) && is_matrix(access_type(use->user)))
            return access_type(use->user);
        if (++count == MOST_USES)
            break;
    }
    return NULL;
}

// ---- Names

// Removes all up to the mark and that too. What stood before it is left in `before`.
static bool take_through(Str *name, const char *mark, Str *before) {
    const char *found = memmem(name->data, name->length, mark, strlen(mark));
    if (!found)
        return false;
    *before = (Str){name->data, (size_t)(found - name->data)};
    *name = (Str){found + strlen(mark), name->length - before->length - strlen(mark)};
    return true;
}

// As llvm-spirv names it, as the last of a template's arguments, or as one of SYCL's classes.
static Type *component_named(Context *ctx, Str name) {
    static const struct {
        char word[10], codes[4];
        uint8_t kind, bits;
    } components[] = {
        {"bfloat16", "st", TYPE_INTEGER, 16},
        {"half", "", TYPE_HALF},
        {"Dh", "", TYPE_HALF},
        {"DF16_", "", TYPE_HALF},
        {"float", "f", TYPE_FLOAT},
        {"tf32", "", TYPE_FLOAT},
        {"double", "d", TYPE_DOUBLE},
        {"char", "ach", TYPE_INTEGER, 8},
        {"short", "", TYPE_INTEGER, 16},
        {"int", "ij", TYPE_INTEGER, 32},
        {"long", "lm", TYPE_INTEGER, 64},
    };
    for (int by_code = 0; by_code < 2 && name.length; by_code++)
        for (size_t i = 0; i < COUNT_OF(components); i++)
            if (by_code ? strchr(components[i].codes, name.data[name.length - 1]) != NULL
                        : str_contains(name, components[i].word))
                return components[i].bits ? type_integer(ctx, components[i].bits)
                                          : type_simple(ctx, components[i].kind);
    return NULL;
}

// After its start, a name has the component, and then each parameter after a mark.
static const struct Spelling {
    const char *start;
    struct {
        const char *mark;
        MatrixParam param;
    } numbers[MATRIX_PARAM_COUNT];
} spellings[] = {
    // llvm-spirv's _Z19__spirv_AccessChainPPU3AS1..__spirv_CooperativeMatrixKHR__float_3_8_16_2i
    {"CooperativeMatrixKHR__",
     {{"_", MATRIX_SCOPE}, {"_", MATRIX_ROWS}, {"_", MATRIX_COLUMNS}, {"_", MATRIX_USE}}},
    // DPC++'s __spirv_AccessChain<Stored, Component, Rows, Columns, Use, Scope>
    {"__spirv_AccessChainI",
     {{"Lm", MATRIX_ROWS},
      {"Lm", MATRIX_COLUMNS},
      {"MatrixUseE", MATRIX_USE},
      {"FlagE", MATRIX_SCOPE}}},
};

static Type *read_matrix(Context *ctx, Str rest, const struct Spelling *spelling) {
    Type *component = NULL;
    int32_t params[MATRIX_PARAM_COUNT];
    for (uint32_t i = 0; i < MATRIX_PARAM_COUNT; i++) {
        Str before;
        uint64_t number;
        if (!take_through(&rest, spelling->numbers[i].mark, &before) ||
            !str_take_number(&rest, &number) || number > INT32_MAX)
            return NULL;
        if (i == 0)
            component = component_named(ctx, before);
        params[spelling->numbers[i].param] = (int32_t)number;
    }
    return component ? matrix_type(ctx, component, params) : NULL;
}

static Type *matrix_by_name(Context *ctx, Str name) {
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        if (take_through(&name, spellings[i].start, &(Str){0}))
            return read_matrix(ctx, name, &spellings[i]);
    return NULL;
}

Type *matrix_pointee(Call *c) {
    Type *matrix = matrix_by_origin(c->args[0]);
    if (!matrix)
        matrix = matrix_by_use(c->args[0]);
    if (!matrix)
        matrix = matrix_by_use(strip_casts(c->args[0]));
    if (!matrix)
        matrix = matrix_by_name(c->ctx, symbol_name(call_callee(c->x->op)));
    if (matrix)
        check_matrix_type(c->ctx, c->x->op, matrix);
    return matrix;
}
