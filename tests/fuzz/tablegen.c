// Fuzzes TableGen: the intrinsics that load are then called from a kernel.
#include "mutate_text.h"
#include "validate.h"

#include <mlir-c/Diagnostics.h>
#include <mlir-c/IR.h>
#include <spry/intrinsics.h>

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char kernel[] = "llvm.func spir_kernelcc @k(%out: !llvm.ptr<1>, %x: f32) {\n"
                             "  %y = llvm.call_intrinsic \"llvm.fuzz\"(%x) : (f32) -> f32\n"
                             "  llvm.store %y, %out : f32, !llvm.ptr<1>\n"
                             "  llvm.return\n"
                             "}\n";

static MlirLogicalResult ignore(MlirDiagnostic diagnostic, void *user) {
    (void)diagnostic;
    (void)user;
    return mlirLogicalResultSuccess();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    // A mutated include could name any file of the machine.
    if (size && memmem(data, size, "include", strlen("include")))
        return -1;
    MlirContext context = mlirContextCreateWithThreading(false);
    mlirContextAttachDiagnosticHandler(context, ignore, NULL, NULL);
    MlirStringRef text = mlirStringRefCreate((const char *)data, size);
    if (mlirLogicalResultIsSuccess(spry_intrinsics_load_text(
            context, mlirStringRefCreateFromCString("input.td"), text, 0, NULL))) {
        MlirModule module = mlirModuleCreateParse(context, mlirStringRefCreateFromCString(kernel));
        SpryResult *result = NULL;
        spry_compile_module(NULL, module, &result);
        validate(result);
        spry_result_destroy(result);
    }
    mlirContextDestroy(context);
    return 0;
}
