// From a module of the MLIR C API to the compiler, and from LLVM IR to such a module.
#include "api/mlir-c/capi.h"

#include "api/spry/pipeline.h"
#include "mlir/mlir.h"
#include "spry/mlir.h"

static SpryStatus failure_of(const Context *ctx) {
    return ctx->host->out_of_memory ? SPRY_OUT_OF_MEMORY : SPRY_BAD_INPUT;
}

static void verify(void *module) {
    capi_unpack_locations(module);
    capi_verify(context_of_value(module), module);
}

static bool is_valid(Context *ctx, const SpryOptions *options, MlirModule module) {
    Host *host = ctx->host, outer = *host;
    if (options && options->handler) {
        host->report = report_to_handler;
        host->report_user = (void *)options;
    }
    bool passed = host_try(host, verify, (void *)module.ptr);
    host->report = outer.report;
    host->report_user = outer.report_user;
    api_of(ctx)->has_failed |= !passed;
    return passed;
}

SpryStatus spry_compile_module(const SpryOptions *options, MlirModule module, SpryResult **result) {
    if (result)
        *result = NULL;
    if (!result || !module.ptr)
        return SPRY_BAD_ARGUMENT;
    ENTER(module, SPRY_OUT_OF_MEMORY);
    if (!is_valid(ctx, options, module))
        return failure_of(ctx);
    return compile_mlir_module(options, ctx, module.ptr, result);
}

SpryStatus spry_module_from_llvm(MlirContext context, const char *name, const void *input,
                                 size_t size, MlirModule *module) {
    if (module)
        module->ptr = NULL;
    if (!module || !context.ptr || (!input && size))
        return SPRY_BAD_ARGUMENT;
    ENTER(context, failure_of(context.ptr));
    host_use_floats(ctx->host);
    capi_borrow_source(ctx);
    Str bytes = {input, size};
    InputFormat format = open_input(ctx, str_from(name ? name : "<input>"), bytes);
    if (format == INPUT_MLIR_TEXT)
        fail_at(ctx, NULL, "this is MLIR, not LLVM IR" NOTE "read it with mlirModuleCreateParse");
    module->ptr = mlir_from_compact(read_llvm(ctx, format, bytes));
    return SPRY_OK;
}
