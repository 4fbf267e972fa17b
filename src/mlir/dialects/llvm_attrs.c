// Makes and reads the attributes of the LLVM dialect, as ir/tables/mlir_attrs.def describes them.
#include "mlir/dialects/schema.h"

#include "ir/constant.h"

#define NEEDS(name, kind, ...) {name, true, PARAM_##kind, __VA_ARGS__},
#define MAY(name, kind, ...) {name, false, PARAM_##kind, __VA_ARGS__},
#define LLVM_ATTR(kind, mnemonic, syntax, ...)                                                     \
    static const ParamSchema params_of_##kind[] = {__VA_ARGS__{0}};
#include "ir/tables/mlir_attrs.def"

static const AttrSchema schemas[] = {
#define LLVM_ATTR(kind, mnemonic, syntax, ...)                                                     \
    {mnemonic, params_of_##kind, COUNT_OF(params_of_##kind) - 1, SYNTAX_##syntax},
#include "ir/tables/mlir_attrs.def"
};

const AttrSchema *attr_schema(AttrKind kind) {
    return &schemas[kind - ATTR_CCONV];
}

static const uint8_t attr_of_node[NODE_KIND_COUNT] = {
#define LLVM_ATTR(...)
#define DEBUG_ATTR(kind, ...) [NODE_##kind] = ATTR_DI_##kind,
#include "ir/tables/mlir_attrs.def"
};

AttrKind debug_attr_kind(NodeKind kind) {
    return attr_of_node[kind];
}

NodeKind debug_node_kind(const Attr *attr) {
    for (NodeKind kind = 0; attr && kind < NODE_KIND_COUNT; kind++)
        if (attr_of_node[kind] && attr_of_node[kind] == attr->code)
            return kind;
    return NODE_TUPLE;
}

const char *llvm_attr_mnemonic(AttrKind kind) {
    return attr_schema(kind)->mnemonic;
}

int schema_find_param(const AttrSchema *schema, Str name) {
    for (int i = 0; i < schema->param_count && name.length; i++)
        if (*schema->params[i].name == *name.data && str_is(name, schema->params[i].name))
            return i;
    return -1;
}

// The debug-info classes are runs of rows in the table.
static bool attr_is_in_class(const Attr *attr, AttrClass class) {
    AttrKind kind = attr->code;
    switch (class) {
    case INTEGERS:
        return kind == ATTR_INTEGER;
    case TYPES:
        return kind == ATTR_TYPE;
    case DISTINCTS:
        return kind == ATTR_DISTINCT;
    case DI_NODES:
        return kind >= ATTR_DI_NULL_TYPE && kind <= ATTR_DI_ANNOTATION;
    case DI_TYPES:
        return kind >= ATTR_DI_NULL_TYPE && kind <= ATTR_DI_SUBROUTINE_TYPE;
    case DI_SCOPES:
        return kind == ATTR_DI_COMPOSITE_TYPE ||
               (kind >= ATTR_DI_FILE && kind <= ATTR_DI_COMMON_BLOCK);
    case DI_VARIABLES:
        return kind == ATTR_DI_LOCAL_VARIABLE || kind == ATTR_DI_GLOBAL_VARIABLE;
    default:
        return true;
    }
}

bool param_accepts(const ParamSchema *param, const Attr *attr) {
    if (param->kind == PARAM_STRING)
        return attr_is(attr, ATTR_STRING);
    if (param->kind == PARAM_KIND || param->kind == PARAM_KIND_LIST)
        return attr_is(attr, param->detail);
    return attr && attr_is_in_class(attr, param->detail);
}

Attr *param_from_number(Context *ctx, const ParamSchema *param, uint64_t number) {
    if (param->kind == PARAM_FLAGS)
        number &= known_flags(param->detail);
    if (param->kind == PARAM_BOOL)
        number = number != 0;
    if (!param->is_required && number == (param->kind == PARAM_NUMBER_OR_NONE ? NO_NUMBER : 0))
        return NULL;
    if (param->kind <= PARAM_NUMBER_OR_NONE)
        number &= low_bits_mask(param->detail);
    return const_int(ctx, ctx->i64, number);
}

Attr *llvm_attr_from_items(Context *ctx, AttrKind kind, Attr **items, const char **missing) {
    const AttrSchema *schema = attr_schema(kind);
    for (uint32_t i = 0; i < schema->param_count; i++) {
        const ParamSchema *param = &schema->params[i];
        if (param_is_list(param) && items[i] && !items[i]->count)
            items[i] = NULL;
        if (param->is_required && !items[i]) {
            *missing = param->name;
            return NULL;
        }
    }
    return attr_with_items(ctx, kind, NULL, 0, schema->param_count, items);
}

static bool is_valid_argument(const ParamSchema *param, const Param *given) {
    if (param_is_number(param))
        return param->kind != PARAM_ENUM || enumerator_is_valid(param->detail, given->number);
    if (!given->attr)
        return true;
    if (!param_is_list(param))
        return param_accepts(param, given->attr);
    if (!attr_is(given->attr, ATTR_ARRAY))
        return false;
    for (uint32_t i = 0; i < given->attr->count; i++)
        if (!param_accepts(param, given->attr->items[i]))
            return false;
    return true;
}

Attr *llvm_attr_get(Context *ctx, AttrKind kind, uint32_t count, const Param *params) {
    const AttrSchema *schema = attr_schema(kind);
    Attr *items[MAX_PARAMS] = {0};
    for (const Param *given = params; given != params + count; given++) {
        int position = schema_find_param(schema, str_from(given->name));
        if (position < 0 || !is_valid_argument(&schema->params[position], given))
            host_fail(ctx->host, NULL, "'%s' of #llvm.%s is not valid", given->name,
                      schema->mnemonic);
        const ParamSchema *param = &schema->params[position];
        items[position] =
            param_is_number(param) ? param_from_number(ctx, param, given->number) : given->attr;
    }
    const char *missing = NULL;
    Attr *attr = llvm_attr_from_items(ctx, kind, items, &missing);
    if (!attr)
        host_fail(ctx->host, NULL, "#llvm.%s needs '%s'", schema->mnemonic, missing);
    return attr;
}

Attr *llvm_enum_attr(Context *ctx, AttrKind kind, uint64_t value) {
    const AttrSchema *schema = attr_schema(kind);
    if (!enumerator_is_valid(schema->params[0].detail, value))
        host_fail(ctx->host, NULL, "%llu is no value of #llvm.%s", (unsigned long long)value,
                  schema->mnemonic);
    return attr_with_items(ctx, kind, NULL, value, 0, NULL);
}

Attr *llvm_attr_param(const Attr *attr, const char *name) {
    if (!attr || !attr_is_llvm(attr) || !attr->count)
        return NULL;
    int position = schema_find_param(attr_schema(attr->code), str_from(name));
    return position < 0 ? NULL : attr->items[position];
}

uint64_t llvm_attr_number(const Attr *attr, const char *name) {
    const Attr *param = llvm_attr_param(attr, name);
    return attr_is(param, ATTR_INTEGER) ? param->number : 0;
}
