// Contexts.
#include "api/mlir-c/capi.h"

#include <stdlib.h>

static void init_context(void *context) {
    ApiContext *api = context;
    context_init(&api->ctx, &api->host, NULL);
}

MlirContext mlirContextCreateWithThreading(bool threadingEnabled) {
    ApiContext *api = capi_allocate(sizeof *api, __func__);
    if (!api)
        return (MlirContext){NULL};
    lock_init(&api->lock);
    api->is_threaded = threadingEnabled;
    api->host = (Host){.report = capi_dispatch, .report_user = api};
    for (DialectKind kind = 0; kind < DIALECT_COUNT; kind++)
        api->dialects[kind] =
            (DialectState){&api->ctx, kind, kind == DIALECT_builtin, kind == DIALECT_builtin};
    if (host_try(&api->host, init_context, api))
        return (MlirContext){api};
    mlirContextDestroy((MlirContext){api});
    return (MlirContext){NULL};
}

MlirContext mlirContextCreate(void) {
    return mlirContextCreateWithThreading(true);
}

MlirContext mlirContextCreateWithRegistry(MlirDialectRegistry registry, bool threadingEnabled) {
    MlirContext context = {NULL};
    if (PRESENT(registry) && (context = mlirContextCreateWithThreading(threadingEnabled)).ptr)
        mlirContextAppendDialectRegistry(context, registry);
    return context;
}

void mlirContextDestroy(MlirContext context) {
    ApiContext *api = context.ptr;
    if (!api)
        return;
    if (api->entry) {
        capi_report(&api->ctx, __func__, "the context is in use by the caller of this callback");
        return;
    }
    capi_detach_handlers(api);
    capi_free_adopted_blocks(api);
    context_release(&api->ctx);
    lock_destroy(&api->lock);
    free(api);
}

EQUALITY(mlirContextEqual, MlirContext)

void mlirContextSetAllowUnregisteredDialects(MlirContext context, bool allow) {
    ENTER(context, NOTHING);
    api_of(ctx)->allows_unregistered = allow;
}

bool mlirContextGetAllowUnregisteredDialects(MlirContext context) {
    ENTER(context, false);
    return api_of(ctx)->allows_unregistered;
}

void mlirContextEnableMultithreading(MlirContext context, bool enable) {
    ENTER(context, NOTHING);
    api_of(ctx)->is_threaded = enable;
}

unsigned mlirContextGetNumThreads(MlirContext context) {
    return PRESENT(context);
}
