// Fuzzes MLIR text: what parses must print as text that parses, and goes on through the back end.
#include "compile_input.h"
#include "mutate_text.h"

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

// Text is used up as it is imported, and a caller's module is copied. Only debug info, which names
// the file, may tell them apart.
static void compile_both_ways(MlirModule module, SpryOutput output, const void *data, size_t size) {
    SpryOptions *options = choose_options(output, size);
    SpryResult *copied = NULL, *read = compile_input(output, data, size);
    spry_compile_module(options, module, &copied);
    validate(copied);
    size_t bytes = spry_result_size(read);
    if (spry_result_words(read) && copied && !memmem(data, size, "di_", strlen("di_")) &&
        (spry_result_size(copied) != bytes ||
         memcmp(spry_result_data(read), spry_result_data(copied), bytes) != 0))
        abort();
    spry_result_destroy(read);
    spry_result_destroy(copied);
    spry_options_destroy(options);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (find_separator(data, size)) {
        try_input(data, size);
        return 0;
    }
    MlirContext context = create_context();
    MlirModule module =
        mlirModuleCreateParse(context, mlirStringRefCreate((const char *)data, size));
    if (!mlirModuleIsNull(module)) {
        print_and_parse(module, size % 2);
        compile_both_ways(module, size % 5 ? SPRY_OUTPUT_SPIRV : SPRY_OUTPUT_LLVM, data, size);
    }
    mlirContextDestroy(context);
    return 0;
}
