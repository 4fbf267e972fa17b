// A small expression language. It builds a kernel through the MLIR C API, compiles it to SPIR-V and
// runs it for x = 0 to 7:
//
//     example_expression 'sqrt(x * x + 9) - 1'
//
//     sum     = product {("+" | "-") product}
//     product = atom {("*" | "/") atom}
//     atom    = number | "x" | "-" atom | [function] "(" sum ")"
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/BuiltinTypes.h>
#include <spry/mlir.h>

#include "run_kernel.h"

#define VALUES(...)                                                                                \
    sizeof((MlirValue[]){__VA_ARGS__}) / sizeof(MlirValue), (MlirValue[]) {                        \
        __VA_ARGS__                                                                                \
    }

enum { ITEMS = 8, MOST_NESTING = 100 };

typedef struct Compiler {
    MlirContext ctx;
    MlirOperation store; // operations go before it
    MlirValue x;
    const char *source, *cursor;
    int depth;
} Compiler;

// ---- Building operations

static MlirStringRef ref(const char *text) {
    return mlirStringRefCreateFromCString(text);
}

static MlirLocation here(const Compiler *c) {
    unsigned column = (unsigned)(c->cursor - c->source) + 1;
    return mlirLocationFileLineColGet(c->ctx, ref("expression"), 1, column);
}

// Its result type is inferred.
static MlirValue emit(Compiler *c, const char *name, intptr_t operand_count,
                      const MlirValue *operands, const MlirAttribute *value) {
    MlirOperationState state = mlirOperationStateGet(ref(name), here(c));
    mlirOperationStateAddOperands(&state, operand_count, operands);
    if (value)
        mlirOperationStateAddAttributes(
            &state, 1, &(MlirNamedAttribute){mlirIdentifierGet(c->ctx, ref("value")), *value});
    mlirOperationStateEnableResultTypeInference(&state);
    MlirOperation op = mlirOperationCreate(&state);
    mlirBlockInsertOwnedOperationBefore(mlirOperationGetBlock(c->store), c->store, op);
    return mlirOperationGetResult(op, 0);
}

// ---- Reading the expression

static _Noreturn void fail(const Compiler *c, const char *message) {
    fprintf(stderr, "%s\n%*s^ %s\n", c->source, (int)(c->cursor - c->source), "", message);
    exit(EXIT_FAILURE);
}

static bool take(Compiler *c, const char *token) {
    c->cursor += strspn(c->cursor, " \t\r\n");
    bool is_next = strncmp(c->cursor, token, strlen(token)) == 0;
    c->cursor += is_next ? strlen(token) : 0;
    return is_next;
}

static MlirValue sum(Compiler *c);

static MlirValue group(Compiler *c) {
    MlirValue value = sum(c);
    if (!take(c, ")"))
        fail(c, "expected ')'");
    return value;
}

static MlirValue unsigned_atom(Compiler *c) {
    static const char *const functions[][2] = {
        {"abs(", "math.absf"}, {"sqrt(", "math.sqrt"}, {"exp(", "math.exp"},
        {"log(", "math.log"},  {"sin(", "math.sin"},   {"cos(", "math.cos"},
    };
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++)
        if (take(c, functions[i][0]))
            return emit(c, functions[i][1], 1, (MlirValue[]){group(c)}, NULL);
    if (take(c, "("))
        return group(c);
    if (take(c, "x"))
        return c->x;
    char *end;
    double number = strtod(c->cursor, &end);
    if (end == c->cursor)
        fail(c, "expected a number, x, a function or '('");
    c->cursor = end;
    MlirAttribute value = mlirFloatAttrDoubleGet(c->ctx, mlirF32TypeGet(c->ctx), number);
    return emit(c, "arith.constant", 0, NULL, &value);
}

static MlirValue atom(Compiler *c) {
    if (++c->depth > MOST_NESTING)
        fail(c, "this is nested too deeply");
    bool is_negated = take(c, "-");
    MlirValue value = is_negated ? atom(c) : unsigned_atom(c);
    c->depth--;
    return is_negated ? emit(c, "arith.negf", VALUES(value), NULL) : value;
}

static MlirValue product(Compiler *c) {
    MlirValue left = atom(c);
    for (bool divides; (divides = take(c, "/")) || take(c, "*");) {
        MlirValue right = atom(c);
        left = emit(c, divides ? "arith.divf" : "arith.mulf", VALUES(left, right), NULL);
    }
    return left;
}

static MlirValue sum(Compiler *c) {
    MlirValue left = product(c);
    for (bool subtracts; (subtracts = take(c, "-")) || take(c, "+");) {
        MlirValue right = product(c);
        left = emit(c, subtracts ? "arith.subf" : "arith.addf", VALUES(left, right), NULL);
    }
    return left;
}

// ---- The kernel

static MlirOperation first_inside(MlirOperation op) {
    return mlirBlockGetFirstOperation(mlirRegionGetFirstBlock(mlirOperationGetRegion(op, 0)));
}

// It starts from one that stores x, and puts the expression in between.
static MlirModule build_kernel(MlirContext ctx, const char *source) {
    MlirModule module = mlirModuleCreateParse(
        ctx, ref("func.func @evaluate(%out: memref<8xf32>) attributes {gpu.kernel} {"
                 "  %i = gpu.global_id x"
                 "  %n = arith.index_cast %i : index to i32"
                 "  %x = arith.sitofp %n : i32 to f32"
                 "  memref.store %x, %out[%i] : memref<8xf32>"
                 "  return"
                 "}"));
    MlirOperation store = first_inside(first_inside(mlirModuleGetOperation(module)));
    while (mlirOperationGetNumResults(store))
        store = mlirOperationGetNextInBlock(store);
    Compiler c = {ctx, store, mlirOperationGetOperand(store, 0), source, source};
    mlirOperationSetOperand(store, 0, sum(&c));
    if (*c.cursor)
        fail(&c, "expected an operator");
    return module;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: example_expression 'sqrt(x * x + 9) - 1'\n", stderr);
        return EXIT_FAILURE;
    }
    MlirContext ctx = mlirContextCreate();
    MlirModule module = build_kernel(ctx, argv[1]);
    SpryResult *spirv;
    SpryOptions *options = spry_options_create();
    spry_options_set_bare_pointers(options, true);
    SpryStatus status = spry_compile_module(options, module, &spirv);
    spry_options_destroy(options);
    mlirModuleDestroy(module);
    mlirContextDestroy(ctx);
    if (status != SPRY_OK)
        return EXIT_FAILURE;

    float results[ITEMS];
    run_kernel(spry_result_data(spirv), spry_result_size(spirv), "evaluate", results, ITEMS,
               sizeof *results);
    spry_result_destroy(spirv);
    for (int i = 0; i < ITEMS; i++)
        printf("%.4g%c", results[i], i + 1 < ITEMS ? ' ' : '\n');
    return EXIT_SUCCESS;
}
