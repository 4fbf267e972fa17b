// A client of MLIR's C API, which is built against Spry and against MLIR. It prints each step's
// CPU time in seconds, then the step's name.
#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/BuiltinTypes.h>
#include <mlir-c/Dialect/LLVM.h>
#include <mlir-c/IR.h>

#include "timing.h"

enum { CONTEXTS = 1000, OBJECTS = 1000000, OPERATIONS = 1000000, GROUPS_IN_A_BLOCK = 12 };

typedef struct Builder {
    MlirContext context;
    MlirBlock block;
    unsigned count;
} Builder;

typedef struct Census {
    unsigned operations, results_used;
} Census;

// Reports the time since *start, and starts the next step.
static void lap(double *start, const char *step) {
    printf("%.6f %s\n", cpu_seconds() - *start, step);
    *start = cpu_seconds();
}

static MlirStringRef ref(const char *text) {
    return mlirStringRefCreateFromCString(text);
}

static MlirContext new_context(void) {
    MlirContext context = mlirContextCreateWithThreading(false);
    mlirDialectHandleLoadDialect(mlirGetDialectHandle__llvm__(), context);
    return context;
}

// Returns a sum of the handles, by which two passes are compared.
static uintptr_t get_types(MlirContext context) {
    MlirType f32 = mlirF32TypeGet(context);
    uintptr_t sum = 0;
    for (int64_t size = 1; size <= OBJECTS / 4; size++) {
        MlirType parts[] = {mlirLLVMArrayTypeGet(f32, (unsigned)size),
                            mlirVectorTypeGet(1, &size, f32)};
        MlirType record = mlirLLVMStructTypeLiteralGet(context, 2, parts, false);
        sum += (uintptr_t)mlirLLVMFunctionTypeGet(record, 2, parts, false).ptr;
    }
    return sum;
}

static uintptr_t get_attributes(MlirContext context) {
    MlirType i64 = mlirIntegerTypeGet(context, 64), f64 = mlirF64TypeGet(context);
    char name[] = "symbol_00000000";
    uintptr_t sum = 0;
    for (int key = 0; key < OBJECTS / 4; key++) {
        for (int digit = 0; digit < 8; digit++)
            name[14 - digit] = "0123456789abcdef"[key >> 4 * digit & 15];
        MlirAttribute parts[] = {mlirIntegerAttrGet(i64, key),
                                 mlirFloatAttrDoubleGet(context, f64, key * 0.5),
                                 mlirStringAttrGet(context, ref(name))};
        sum += (uintptr_t)mlirArrayAttrGet(context, 3, parts).ptr;
    }
    return sum;
}

static void time_uniquing(uintptr_t (*get)(MlirContext), const char *first, const char *second) {
    MlirContext context = new_context();
    double start = cpu_seconds();
    uintptr_t sum = get(context);
    lap(&start, first);
    require(get(context) == sum, second);
    lap(&start, second);
    mlirContextDestroy(context);
}

static MlirNamedAttribute named(MlirContext context, const char *name, MlirAttribute value) {
    return mlirNamedAttributeGet(mlirIdentifierGet(context, ref(name)), value);
}

// Each operation has a location of its own, as a front end's would.
static MlirOperationState start_op(const Builder *b, const char *name, int count,
                                   const MlirValue *operands) {
    MlirOperationState state = mlirOperationStateGet(
        ref(name),
        mlirLocationFileLineColGet(b->context, ref("big.cl"), b->count / 8 + 1, b->count % 8 + 1));
    if (count)
        mlirOperationStateAddOperands(&state, count, operands);
    return state;
}

static MlirOperation append(Builder *b, MlirOperationState state, int count,
                            const MlirNamedAttribute *attributes) {
    if (count)
        mlirOperationStateAddAttributes(&state, count, attributes);
    MlirOperation op = mlirOperationCreate(&state);
    mlirBlockAppendOwnedOperation(b->block, op);
    b->count++;
    return op;
}

static MlirValue compute(Builder *b, MlirType type, MlirOperationState state, int count,
                         const MlirNamedAttribute *attributes) {
    mlirOperationStateAddResults(&state, 1, &type);
    return mlirOperationGetResult(append(b, state, count, attributes), 0);
}

static MlirValue binary(Builder *b, const char *name, MlirValue left, MlirValue right) {
    MlirOperationState state = start_op(b, name, 2, (MlirValue[]){left, right});
    return compute(b, mlirValueGetType(left), state, 0, NULL);
}

// Ends the block with a branch that passes `value` on to a new one.
static MlirValue next_block(Builder *b, MlirRegion body, MlirValue value) {
    MlirType type = mlirValueGetType(value);
    MlirLocation unknown = mlirLocationUnknownGet(b->context);
    MlirBlock next = mlirBlockCreate(1, &type, &unknown);
    mlirRegionAppendOwnedBlock(body, next);
    MlirOperationState branch = start_op(b, "llvm.br", 1, &value);
    mlirOperationStateAddSuccessors(&branch, 1, &next);
    append(b, branch, 0, NULL);
    b->block = next;
    return mlirBlockGetArgument(next, 0);
}

// Groups of eight operations, each of which updates an element of a buffer.
static void build_body(Builder *b, MlirRegion body) {
    MlirValue base = mlirBlockGetArgument(b->block, 0), index = mlirBlockGetArgument(b->block, 1);
    MlirValue sum = mlirBlockGetArgument(b->block, 2);
    MlirType ptr = mlirValueGetType(base), i64 = mlirValueGetType(index);
    MlirType f32 = mlirValueGetType(sum);
    int32_t dynamic = INT32_MIN;
    MlirNamedAttribute gep[] = {
        named(b->context, "elem_type", mlirTypeAttrGet(f32)),
        named(b->context, "rawConstantIndices", mlirDenseI32ArrayGet(b->context, 1, &dynamic))};
    MlirNamedAttribute aligned = named(b->context, "alignment", mlirIntegerAttrGet(i64, 4));
    MlirIdentifier value = mlirIdentifierGet(b->context, ref("value"));
    for (int group = 1; b->count < OPERATIONS; group++) {
        MlirNamedAttribute step =
            mlirNamedAttributeGet(value, mlirIntegerAttrGet(i64, group % 1024));
        MlirValue constant = compute(b, i64, start_op(b, "llvm.mlir.constant", 0, NULL), 1, &step);
        index = binary(b, "llvm.xor", binary(b, "llvm.add", index, constant), index);
        MlirValue address = compute(
            b, ptr, start_op(b, "llvm.getelementptr", 2, (MlirValue[]){base, index}), 2, gep);
        MlirValue old = compute(b, f32, start_op(b, "llvm.load", 1, &address), 1, &aligned);
        sum = binary(b, "llvm.fadd", binary(b, "llvm.fmul", old, sum), old);
        append(b, start_op(b, "llvm.store", 2, (MlirValue[]){sum, address}), 1, &aligned);
        if (group % GROUPS_IN_A_BLOCK == 0)
            sum = next_block(b, body, sum);
    }
    append(b, start_op(b, "llvm.return", 0, NULL), 0, NULL);
}

static MlirModule build_kernel(MlirContext context) {
    MlirType parameters[] = {mlirLLVMPointerTypeGet(context, 1), mlirIntegerTypeGet(context, 64),
                             mlirF32TypeGet(context)};
    MlirLocation unknown = mlirLocationUnknownGet(context);
    Builder b = {context,
                 mlirBlockCreate(3, parameters, (MlirLocation[]){unknown, unknown, unknown})};
    MlirRegion body = mlirRegionCreate();
    mlirRegionAppendOwnedBlock(body, b.block);
    build_body(&b, body);

    MlirType type = mlirLLVMFunctionTypeGet(mlirLLVMVoidTypeGet(context), 3, parameters, false);
    MlirNamedAttribute attributes[] = {
        named(context, "sym_name", mlirStringAttrGet(context, ref("big"))),
        named(context, "function_type", mlirTypeAttrGet(type)),
        named(context, "CConv", mlirLLVMCConvAttrGet(context, MlirLLVMCConvSPIR_KERNEL))};
    MlirOperationState function = start_op(&b, "llvm.func", 0, NULL);
    mlirOperationStateAddOwnedRegions(&function, 1, &body);
    MlirModule module = mlirModuleCreateEmpty(unknown);
    b.block = mlirModuleGetBody(module);
    append(&b, function, 3, attributes);
    return module;
}

static MlirWalkResult count_op(MlirOperation op, void *user) {
    Census *census = user;
    census->operations++;
    for (intptr_t i = mlirOperationGetNumOperands(op); i-- > 0;)
        census->results_used += mlirValueIsAOpResult(mlirOperationGetOperand(op, i));
    return MlirWalkResultAdvance;
}

static Census census_of(MlirModule module) {
    Census census = {0};
    mlirOperationWalk(mlirModuleGetOperation(module), count_op, &census, MlirWalkPreOrder);
    return census;
}

static void write_piece(MlirStringRef piece, void *stream) {
    require(fwrite_unlocked(piece.data, 1, piece.length, stream) == piece.length, "printing");
}

// Verifying is a step of its own, so the printer is told to skip it. The caller frees the text.
static char *print(MlirModule module, size_t *length) {
    char *text = NULL;
    FILE *stream = open_memstream(&text, length);
    MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
    mlirOpPrintingFlagsAssumeVerified(flags);
    mlirOperationPrintWithFlags(mlirModuleGetOperation(module), flags, write_piece, stream);
    mlirOpPrintingFlagsDestroy(flags);
    require(fclose(stream) == 0, "printing");
    return text;
}

static void time_module(void) {
    MlirContext context = new_context();
    double start = cpu_seconds();
    MlirModule module = build_kernel(context);
    lap(&start, "Build");
    require(mlirOperationVerify(mlirModuleGetOperation(module)), "verifying");
    lap(&start, "Verify");
    Census built = census_of(module);
    lap(&start, "Walk");
    size_t length;
    char *text = print(module, &length);
    lap(&start, "Print");
    mlirModuleDestroy(module);
    mlirContextDestroy(context);

    context = new_context();
    start = cpu_seconds();
    module = mlirModuleCreateParse(context, mlirStringRefCreate(text, length));
    lap(&start, "Parse");
    require(!mlirModuleIsNull(module), "parsing");
    Census parsed = census_of(module);
    require(built.operations > OPERATIONS && parsed.operations == built.operations &&
                parsed.results_used == built.results_used,
            "reading back the same module");
    mlirModuleDestroy(module);
    mlirContextDestroy(context);
    free(text);
}

int main(void) {
    mlirContextDestroy(new_context());
    double start = cpu_seconds();
    for (int i = 0; i < CONTEXTS; i++)
        mlirContextDestroy(new_context());
    lap(&start, "Make contexts");
    time_uniquing(get_types, "Make new types", "Get those types again");
    time_uniquing(get_attributes, "Make new attributes", "Get those attributes again");
    time_module();
    return EXIT_SUCCESS;
}
