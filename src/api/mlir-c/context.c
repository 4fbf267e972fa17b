// Contexts and dialects. Both dialects always work; their state is kept for callers that ask.
#include "api/mlir-c/capi.h"

#include "mlir-c/Dialect/LLVM.h"
#include "mlir/dialects/llvm_attrs.h"
#include "mlir/dialects/operation.h"

#include <stdlib.h>

// The address of a name is the dialect's handle.
static const char dialect_names[DIALECT_COUNT][8] = {"builtin", "llvm"};

typedef struct Registry {
    bool has_llvm;
} Registry;

static void init_context(void *context) {
    ApiContext *api = context;
    context_init(&api->ctx, &api->host, NULL);
}

MlirContext mlirContextCreateWithThreading(bool threadingEnabled) {
    ApiContext *api = capi_allocate(sizeof *api, __func__);
    if (!api)
        return (MlirContext){NULL};
    pthread_mutexattr_t recursive;
    pthread_mutexattr_init(&recursive);
    pthread_mutexattr_settype(&recursive, PTHREAD_MUTEX_RECURSIVE);
    pthread_mutex_init(&api->lock, &recursive);
    pthread_mutexattr_destroy(&recursive);
    api->is_threaded = threadingEnabled;
    api->host = (Host){.report = capi_dispatch, .report_user = api};
    api->dialects[DIALECT_BUILTIN] = (Dialect){&api->ctx, DIALECT_BUILTIN, true, true};
    api->dialects[DIALECT_LLVM] = (Dialect){&api->ctx, DIALECT_LLVM, false, false};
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
    pthread_mutex_destroy(&api->lock);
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

// ---- Dialects

static Dialect *llvm_dialect(Context *ctx) {
    return &api_of(ctx)->dialects[DIALECT_LLVM];
}

intptr_t mlirContextGetNumRegisteredDialects(MlirContext context) {
    ENTER(context, 0);
    return 1 + llvm_dialect(ctx)->is_registered;
}

intptr_t mlirContextGetNumLoadedDialects(MlirContext context) {
    ENTER(context, 0);
    return 1 + llvm_dialect(ctx)->is_loaded;
}

void mlirContextAppendDialectRegistry(MlirContext context, MlirDialectRegistry registry) {
    ENTER(context, NOTHING);
    if (PRESENT_IN(ctx, registry))
        llvm_dialect(ctx)->is_registered |= ((const Registry *)registry.ptr)->has_llvm;
}

MlirDialect mlirContextGetOrLoadDialect(MlirContext context, MlirStringRef name) {
    ENTER(context, (MlirDialect){NULL});
    for (DialectKind kind = 0; kind < DIALECT_COUNT; kind++) {
        Dialect *dialect = &api_of(ctx)->dialects[kind];
        if (str_is(need_str(ctx, name), dialect_names[kind])) {
            dialect->is_loaded |= dialect->is_registered;
            return (MlirDialect){dialect->is_loaded ? dialect : NULL};
        }
    }
    return (MlirDialect){NULL};
}

void mlirContextLoadAllAvailableDialects(MlirContext context) {
    ENTER(context, NOTHING);
    llvm_dialect(ctx)->is_loaded |= llvm_dialect(ctx)->is_registered;
}

bool mlirContextIsRegisteredOperation(MlirContext context, MlirStringRef name) {
    ENTER(context, false);
    Str text = need_str(ctx, name);
    return (llvm_dialect(ctx)->is_loaded || str_starts_with(text, "builtin.")) &&
           operation_is_registered(text);
}

MlirContext mlirDialectGetContext(MlirDialect dialect) {
    return (MlirContext){PRESENT(dialect) ? ((const Dialect *)dialect.ptr)->ctx : NULL};
}

EQUALITY(mlirDialectEqual, MlirDialect)

MlirStringRef mlirDialectGetNamespace(MlirDialect dialect) {
    const Dialect *d = dialect.ptr;
    return PRESENT(dialect) ? wrap_str(str_from(dialect_names[d->kind])) : NO_STRING;
}

MlirDialect mlirTypeGetDialect(MlirType type) {
    ENTER(type, (MlirDialect){NULL});
    DialectKind kind = type_is_builtin(type.ptr) ? DIALECT_BUILTIN : DIALECT_LLVM;
    return (MlirDialect){&api_of(ctx)->dialects[kind]};
}

MlirDialect mlirAttributeGetDialect(MlirAttribute attribute) {
    ENTER(attribute, (MlirDialect){NULL});
    DialectKind kind = attr_is_llvm(attribute.ptr) ? DIALECT_LLVM : DIALECT_BUILTIN;
    return (MlirDialect){&api_of(ctx)->dialects[kind]};
}

// ---- Handles and registries

MlirDialectHandle mlirGetDialectHandle__llvm__(void) {
    return (MlirDialectHandle){dialect_names[DIALECT_LLVM]};
}

MlirStringRef mlirDialectHandleGetNamespace(MlirDialectHandle handle) {
    return PRESENT(handle) ? wrap_str(str_from(handle.ptr)) : NO_STRING;
}

void mlirDialectHandleInsertDialect(MlirDialectHandle handle, MlirDialectRegistry registry) {
    if (PRESENT(handle) && PRESENT(registry))
        ((Registry *)registry.ptr)->has_llvm = true;
}

void mlirDialectHandleRegisterDialect(MlirDialectHandle handle, MlirContext context) {
    ENTER(context, NOTHING);
    llvm_dialect(ctx)->is_registered |= PRESENT_IN(ctx, handle);
}

MlirDialect mlirDialectHandleLoadDialect(MlirDialectHandle handle, MlirContext context) {
    ENTER(context, (MlirDialect){NULL});
    capi_refuse(ctx, handle.ptr ? NULL : "'handle' is null");
    llvm_dialect(ctx)->is_loaded = true;
    return (MlirDialect){llvm_dialect(ctx)};
}

MlirDialectRegistry mlirDialectRegistryCreate(void) {
    return (MlirDialectRegistry){capi_allocate(sizeof(Registry), __func__)};
}

void mlirDialectRegistryDestroy(MlirDialectRegistry registry) {
    free(registry.ptr);
}
