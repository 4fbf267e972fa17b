// Fuzzes MLIR text: what parses must print as text that parses, and goes on through the back end.
#include "mutate_text.h"
#include "validate.h"

#include <mlir-c/Diagnostics.h>
#include <mlir-c/IR.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static MlirLogicalResult ignore(MlirDiagnostic diagnostic, void *user) {
    (void)diagnostic;
    (void)user;
    return mlirLogicalResultSuccess();
}

static void append(MlirStringRef piece, void *stream) {
    if (fwrite(piece.data, 1, piece.length, stream) != piece.length)
        abort();
}

static MlirContext create_context(void) {
    MlirContext context = mlirContextCreateWithThreading(false);
    mlirContextSetAllowUnregisteredDialects(context, true);
    mlirContextAttachDiagnosticHandler(context, ignore, NULL, NULL);
    return context;
}

static void print_and_parse(MlirModule module, bool generic) {
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
    mlirOpPrintingFlagsEnableDebugInfo(flags, true, false);
    if (generic)
        mlirOpPrintingFlagsPrintGenericOpForm(flags);
    mlirOperationPrintWithFlags(mlirModuleGetOperation(module), flags, append, stream);
    mlirOpPrintingFlagsDestroy(flags);
    MlirContext context = create_context();
    if (fclose(stream) != 0 ||
        mlirModuleIsNull(mlirModuleCreateParse(context, mlirStringRefCreate(text, length))))
        abort();
    mlirContextDestroy(context);
    free(text);
}

static void compile(MlirModule module, SpryOutput output) {
    SpryOptions *options = spry_options_create();
    SpryResult *result = NULL;
    spry_options_set_output(options, output);
    spry_compile_module(options, module, &result);
    validate(result);
    spry_result_destroy(result);
    spry_options_destroy(options);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    MlirContext context = create_context();
    MlirModule module =
        mlirModuleCreateParse(context, mlirStringRefCreate((const char *)data, size));
    if (!mlirModuleIsNull(module)) {
        print_and_parse(module, size % 2);
        compile(module, SPRY_OUTPUT_LLVM);
        compile(module, SPRY_OUTPUT_SPIRV);
    }
    mlirContextDestroy(context);
    return 0;
}
