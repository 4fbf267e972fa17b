// Dialects, their handles and registries. All dialects always work; their state is kept for callers
// that ask.
#include "api/mlir-c/capi.h"

#include "mlir-c/Dialect/Func.h"
#include "mlir-c/RegisterEverything.h"
#include "mlir/dialects/llvm_attrs.h"
#include "mlir/dialects/operation.h"

#include <stdlib.h>

// The address of a name is the dialect's handle.
#define NAME_DIALECT(name) #name,
static const char dialect_names[DIALECT_COUNT][8] = {FOR_EACH_DIALECT(NAME_DIALECT) "llvm"};

typedef struct Registry {
    bool has[DIALECT_COUNT];
} Registry;

#define FOR_EACH_STATE(state, ctx)                                                                 \
    for (DialectState *state = api_of(ctx)->dialects;                                              \
         state < api_of(ctx)->dialects + DIALECT_COUNT; state++)

// Null if there is none.
static DialectState *find_state(Context *ctx, Str name) {
    FOR_EACH_STATE(state, ctx)
    if (str_is(name, dialect_names[state->kind]))
        return state;
    return NULL;
}

intptr_t mlirContextGetNumRegisteredDialects(MlirContext context) {
    ENTER(context, 0);
    intptr_t count = 0;
    FOR_EACH_STATE(state, ctx)
    count += state->is_registered;
    return count;
}

intptr_t mlirContextGetNumLoadedDialects(MlirContext context) {
    ENTER(context, 0);
    intptr_t count = 0;
    FOR_EACH_STATE(state, ctx)
    count += state->is_loaded;
    return count;
}

void mlirContextAppendDialectRegistry(MlirContext context, MlirDialectRegistry registry) {
    ENTER(context, NOTHING);
    if (!PRESENT_IN(ctx, registry))
        return;
    FOR_EACH_STATE(state, ctx)
    state->is_registered |= ((const Registry *)registry.ptr)->has[state->kind];
}

MlirDialect mlirContextGetOrLoadDialect(MlirContext context, MlirStringRef name) {
    ENTER(context, (MlirDialect){NULL});
    DialectState *state = find_state(ctx, need_str(ctx, name));
    if (state)
        state->is_loaded |= state->is_registered;
    return (MlirDialect){state && state->is_loaded ? state : NULL};
}

void mlirContextLoadAllAvailableDialects(MlirContext context) {
    ENTER(context, NOTHING);
    FOR_EACH_STATE(state, ctx)
    state->is_loaded |= state->is_registered;
}

bool mlirContextIsRegisteredOperation(MlirContext context, MlirStringRef name) {
    ENTER(context, false);
    Str text = need_str(ctx, name), rest = text;
    const DialectState *state = find_state(ctx, str_take_until(&rest, '.'));
    return state && state->is_loaded && operation_is_registered(text);
}

MlirContext mlirDialectGetContext(MlirDialect dialect) {
    return (MlirContext){PRESENT(dialect) ? ((const DialectState *)dialect.ptr)->ctx : NULL};
}

EQUALITY(mlirDialectEqual, MlirDialect)

MlirStringRef mlirDialectGetNamespace(MlirDialect dialect) {
    const DialectState *state = dialect.ptr;
    return PRESENT(dialect) ? wrap_str(str_from(dialect_names[state->kind])) : NO_STRING;
}

MlirDialect mlirTypeGetDialect(MlirType type) {
    ENTER(type, (MlirDialect){NULL});
    DialectKind kind = type_is_builtin(type.ptr) ? DIALECT_builtin : DIALECT_llvm;
    return (MlirDialect){&api_of(ctx)->dialects[kind]};
}

MlirDialect mlirAttributeGetDialect(MlirAttribute attribute) {
    ENTER(attribute, (MlirDialect){NULL});
    const Attr *attr = attribute.ptr;
    DialectKind kind = attr_is_llvm(attr) ? DIALECT_llvm : DIALECT_builtin;
    if (attr->code == ATTR_CASE)
        kind = (DialectKind)attr->ints[0];
    return (MlirDialect){&api_of(ctx)->dialects[kind]};
}

// ---- Handles and registries

#define HANDLE_GETTER(name)                                                                        \
    MLIR_DECLARE_CAPI_DIALECT_REGISTRATION(, name);                                                \
    MlirDialectHandle mlirGetDialectHandle__##name##__(void) {                                     \
        return (MlirDialectHandle){dialect_names[DIALECT_##name]};                                 \
    }
FOR_EACH_DIALECT(HANDLE_GETTER)
HANDLE_GETTER(llvm)

static size_t kind_of(MlirDialectHandle handle) {
    return (size_t)((const char *)handle.ptr - (const char *)dialect_names) / sizeof *dialect_names;
}

MlirStringRef mlirDialectHandleGetNamespace(MlirDialectHandle handle) {
    return PRESENT(handle) ? wrap_str(str_from(handle.ptr)) : NO_STRING;
}

void mlirDialectHandleInsertDialect(MlirDialectHandle handle, MlirDialectRegistry registry) {
    if (PRESENT(handle) && PRESENT(registry))
        ((Registry *)registry.ptr)->has[kind_of(handle)] = true;
}

void mlirDialectHandleRegisterDialect(MlirDialectHandle handle, MlirContext context) {
    ENTER(context, NOTHING);
    if (PRESENT_IN(ctx, handle))
        api_of(ctx)->dialects[kind_of(handle)].is_registered = true;
}

MlirDialect mlirDialectHandleLoadDialect(MlirDialectHandle handle, MlirContext context) {
    ENTER(context, (MlirDialect){NULL});
    capi_refuse(ctx, handle.ptr ? NULL : "'handle' is null");
    DialectState *state = &api_of(ctx)->dialects[kind_of(handle)];
    state->is_loaded = true;
    return (MlirDialect){state};
}

MlirDialectRegistry mlirDialectRegistryCreate(void) {
    return (MlirDialectRegistry){capi_allocate(sizeof(Registry), __func__)};
}

void mlirDialectRegistryDestroy(MlirDialectRegistry registry) {
    free(registry.ptr);
}

void mlirRegisterAllDialects(MlirDialectRegistry registry) {
    if (PRESENT(registry))
        memset(((Registry *)registry.ptr)->has, true, sizeof(Registry));
}

// ---- The func dialect

static void set_parameter_attribute(Context *ctx, Op *op, bool of_result, intptr_t position,
                                    Str name, Attr *value) {
    const Attr *type = operation_attribute(ctx, op, ALL_ATTRIBUTES, STR("function_type"));
    bool has_type = attr_is(type, ATTR_TYPE) && type->type->kind == TYPE_SIGNATURE;
    capi_refuse(ctx, has_type ? NULL : "the operation has no function type");
    uint32_t inputs = (uint32_t)type->type->number;
    uint32_t count = of_result ? type->type->count - inputs : inputs;
    Str list = of_result ? STR("res_attrs") : STR("arg_attrs");
    const Attr *old = operation_attribute(ctx, op, ALL_ATTRIBUTES, list);
    need_position(ctx, position, count);
    Attr **dictionaries = TEMPORARY(ctx, Attr *, count);
    for (uint32_t i = 0; i < count; i++) {
        Attr *known = attr_is(old, ATTR_ARRAY) ? item_or_null(old, i) : NULL;
        dictionaries[i] = attr_is(known, ATTR_DICTIONARY) ? known : attr_dictionary(ctx, 0, NULL);
    }
    dictionaries[position] = dictionary_with(ctx, dictionaries[position], name, value);
    operation_set_attribute(ctx, op, list, attr_array(ctx, count, dictionaries));
}

void mlirFuncSetArgAttr(MlirOperation op, intptr_t pos, MlirStringRef name, MlirAttribute attr) {
    ENTER(op, NOTHING);
    set_parameter_attribute(ctx, op.ptr, false, pos, need_str(ctx, name), need_attr(ctx, attr));
}

void mlirFuncSetResultAttr(MlirOperation op, intptr_t pos, MlirStringRef name, MlirAttribute attr) {
    ENTER(op, NOTHING);
    set_parameter_attribute(ctx, op.ptr, true, pos, need_str(ctx, name), need_attr(ctx, attr));
}
