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
#include <mlir-c/Dialect/LLVM.h>
#include <spry/mlir.h>

#include "run_kernel.h"

#define LIST(T, ...) sizeof((T[]){__VA_ARGS__}) / sizeof(T), ((T[]){__VA_ARGS__})
#define VALUES(...) LIST(MlirValue, __VA_ARGS__)
#define NAMED(...) LIST(MlirNamedAttribute, __VA_ARGS__)
#define NONE 0, NULL

enum { ITEMS = 8, MOST_NESTING = 100, GLOBAL_SPACE = 1 };

typedef struct Compiler {
    MlirContext ctx;
    MlirType f32;
    MlirBlock block; // where operations go
    MlirValue x;
    const char *source, *cursor;
    int depth;
} Compiler;

// ---- Building operations

static MlirStringRef ref(const char *text) {
    return mlirStringRefCreateFromCString(text);
}

static MlirNamedAttribute named(const Compiler *c, const char *name, MlirAttribute value) {
    return mlirNamedAttributeGet(mlirIdentifierGet(c->ctx, ref(name)), value);
}

static MlirLocation here(const Compiler *c) {
    unsigned column = (unsigned)(c->cursor - c->source) + 1;
    return mlirLocationFileLineColGet(c->ctx, ref("expression"), 1, column);
}

// With a null type, the operation has no result.
static MlirValue emit(Compiler *c, const char *name, MlirType type, intptr_t operand_count,
                      const MlirValue *operands, intptr_t attribute_count,
                      const MlirNamedAttribute *attributes) {
    MlirOperationState state = mlirOperationStateGet(ref(name), here(c));
    mlirOperationStateAddResults(&state, !mlirTypeIsNull(type), &type);
    mlirOperationStateAddOperands(&state, operand_count, operands);
    mlirOperationStateAddAttributes(&state, attribute_count, attributes);
    MlirOperation op = mlirOperationCreate(&state);
    mlirBlockAppendOwnedOperation(c->block, op);
    return mlirTypeIsNull(type) ? (MlirValue){NULL} : mlirOperationGetResult(op, 0);
}

static MlirValue constant(Compiler *c, MlirAttribute value) {
    MlirType type = mlirAttributeGetType(value);
    return emit(c, "llvm.mlir.constant", type, NONE, NAMED(named(c, "value", value)));
}

// Returns its body, which stays empty in a declaration.
static MlirRegion function(Compiler *c, const char *name, MlirType type, MlirLLVMCConv convention) {
    MlirOperationState state = mlirOperationStateGet(ref("llvm.func"), here(c));
    mlirOperationStateAddAttributes(
        &state, NAMED(named(c, "sym_name", mlirStringAttrGet(c->ctx, ref(name))),
                      named(c, "function_type", mlirTypeAttrGet(type)),
                      named(c, "CConv", mlirLLVMCConvAttrGet(c->ctx, convention))));
    mlirOperationStateAddOwnedRegions(&state, LIST(MlirRegion, mlirRegionCreate()));
    MlirOperation op = mlirOperationCreate(&state);
    mlirBlockAppendOwnedOperation(c->block, op);
    return mlirOperationGetRegion(op, 0);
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
        {"abs(", "llvm.intr.fabs"}, {"sqrt(", "llvm.intr.sqrt"}, {"exp(", "llvm.intr.exp"},
        {"log(", "llvm.intr.log"},  {"sin(", "llvm.intr.sin"},   {"cos(", "llvm.intr.cos"},
    };
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++)
        if (take(c, functions[i][0]))
            return emit(c, functions[i][1], c->f32, 1, (MlirValue[]){group(c)}, NONE);
    if (take(c, "("))
        return group(c);
    if (take(c, "x"))
        return c->x;
    char *end;
    double number = strtod(c->cursor, &end);
    if (end == c->cursor)
        fail(c, "expected a number, x, a function or '('");
    c->cursor = end;
    return constant(c, mlirFloatAttrDoubleGet(c->ctx, c->f32, number));
}

static MlirValue atom(Compiler *c) {
    if (++c->depth > MOST_NESTING)
        fail(c, "this is nested too deeply");
    bool is_negated = take(c, "-");
    MlirValue value = is_negated ? atom(c) : unsigned_atom(c);
    c->depth--;
    return is_negated ? emit(c, "llvm.fneg", c->f32, VALUES(value), NONE) : value;
}

static MlirValue product(Compiler *c) {
    MlirValue left = atom(c);
    for (bool divides; (divides = take(c, "/")) || take(c, "*");) {
        MlirValue right = atom(c);
        left = emit(c, divides ? "llvm.fdiv" : "llvm.fmul", c->f32, VALUES(left, right), NONE);
    }
    return left;
}

static MlirValue sum(Compiler *c) {
    MlirValue left = product(c);
    for (bool subtracts; (subtracts = take(c, "-")) || take(c, "+");) {
        MlirValue right = product(c);
        left = emit(c, subtracts ? "llvm.fsub" : "llvm.fadd", c->f32, VALUES(left, right), NONE);
    }
    return left;
}

// ---- The kernel: out[i] = the expression, where x = i = get_global_id(0)

static MlirModule build_kernel(MlirContext ctx, const char *source) {
    static const char get_global_id[] = "_Z13get_global_idj";
    MlirType i32 = mlirIntegerTypeGet(ctx, 32), i64 = mlirIntegerTypeGet(ctx, 64), none = {NULL};
    MlirType pointer = mlirLLVMPointerTypeGet(ctx, GLOBAL_SPACE);
    Compiler compiler = {ctx, mlirF32TypeGet(ctx), .source = source, .cursor = source};
    Compiler *c = &compiler;

    MlirModule module = mlirModuleCreateEmpty(here(c));
    c->block = mlirModuleGetBody(module);
    function(c, get_global_id, mlirLLVMFunctionTypeGet(i64, 1, &i32, false),
             MlirLLVMCConvSPIR_FUNC);
    MlirType signature = mlirLLVMFunctionTypeGet(mlirLLVMVoidTypeGet(ctx), 1, &pointer, false);
    MlirRegion body = function(c, "evaluate", signature, MlirLLVMCConvSPIR_KERNEL);
    c->block = mlirBlockCreate(1, &pointer, (MlirLocation[]){here(c)});
    mlirRegionAppendOwnedBlock(body, c->block);

    MlirValue axis = constant(c, mlirIntegerAttrGet(i32, 0));
    MlirValue i =
        emit(c, "llvm.call", i64, VALUES(axis),
             NAMED(named(c, "callee", mlirFlatSymbolRefAttrGet(ctx, ref(get_global_id))),
                   named(c, "CConv", mlirLLVMCConvAttrGet(ctx, MlirLLVMCConvSPIR_FUNC)),
                   named(c, "operandSegmentSizes", mlirDenseI32ArrayGet(ctx, LIST(int32_t, 1, 0))),
                   named(c, "op_bundle_sizes", mlirDenseI32ArrayGet(ctx, NONE))));
    c->x = emit(c, "llvm.uitofp", c->f32, VALUES(i), NONE);
    MlirValue result = sum(c);
    if (*c->cursor)
        fail(c, "expected an operator");

    MlirAttribute from_operand = mlirDenseI32ArrayGet(ctx, LIST(int32_t, INT32_MIN));
    MlirValue address =
        emit(c, "llvm.getelementptr", pointer, VALUES(mlirBlockGetArgument(c->block, 0), i),
             NAMED(named(c, "elem_type", mlirTypeAttrGet(c->f32)),
                   named(c, "rawConstantIndices", from_operand)));
    emit(c, "llvm.store", none, VALUES(result, address), NONE);
    emit(c, "llvm.return", none, NONE, NONE);
    return module;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: example_expression 'sqrt(x * x + 9) - 1'\n", stderr);
        return EXIT_FAILURE;
    }
    MlirContext ctx = mlirContextCreate();
    mlirDialectHandleLoadDialect(mlirGetDialectHandle__llvm__(), ctx);
    MlirModule module = build_kernel(ctx, argv[1]);
    SpryResult *spirv;
    SpryStatus status = spry_compile_module(NULL, module, &spirv);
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
