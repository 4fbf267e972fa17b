// spry/intrinsics.h: loading, names, properties and declarations.
#include "api/spry/intrinsics.h"

#include "mlir/dialects/operation.h"
#include "mlir/mlir.h"

Intrinsic need_intrinsic(Context *ctx, SpryIntrinsic id) {
    if (!id || id >= intrinsic_count(ctx))
        capi_fail(ctx, "there is no intrinsic with the ID %u", id);
    return intrinsic_get(ctx, id);
}

static Intrinsic need_plain_intrinsic(Context *ctx, SpryIntrinsic id) {
    Intrinsic intrinsic = need_intrinsic(ctx, id);
    if (intrinsic.row->overload_count)
        capi_fail(ctx, "'%s' is overloaded, so it needs types", intrinsic.name.data);
    return intrinsic;
}

// Null for an operation that is no function.
static Type *function_type_of(Context *ctx, const Op *op) {
    Attr *type = op->code == OP_FUNC
                     ? operation_attribute(ctx, op, INHERENT_ATTRIBUTES, STR("function_type"))
                     : NULL;
    return attr_is(type, ATTR_TYPE) && type->type->kind == TYPE_FUNCTION ? type->type : NULL;
}

Type *need_function(Context *ctx, MlirOperation function, uint32_t *id) {
    const Op *op = need_op(ctx, function);
    Type *type = function_type_of(ctx, op);
    if (!type)
        capi_fail(ctx, "expected an llvm.func with a function type, not '%s'",
                  operation_name(op).data);
    *id = intrinsic_lookup(ctx, attr_str(operation_symbol_name(op)));
    return type;
}

// ---- Loading

static MlirLogicalResult load(Context *ctx, MlirStringRef name, Str text, intptr_t directory_count,
                              const MlirStringRef *directories) {
    uint32_t count = need_count(ctx, directory_count, directories);
    Str *folders = TEMPORARY(ctx, Str, count);
    for (uint32_t i = 0; i < count; i++)
        folders[i] = need_str(ctx, directories[i]);
    intrinsics_load(ctx, need_str(ctx, name), text, count, folders);
    return wrap_result(true);
}

MlirLogicalResult spry_intrinsics_load_file(MlirContext context, MlirStringRef path,
                                            intptr_t directory_count,
                                            const MlirStringRef *directories) {
    ENTER(context, wrap_result(false));
    return load(ctx, path, (Str){NULL, 0}, directory_count, directories);
}

MlirLogicalResult spry_intrinsics_load_text(MlirContext context, MlirStringRef name,
                                            MlirStringRef text, intptr_t directory_count,
                                            const MlirStringRef *directories) {
    ENTER(context, wrap_result(false));
    return load(ctx, name, need_str(ctx, text), directory_count, directories);
}

SpryIntrinsic spry_intrinsic_count(MlirContext context) {
    ENTER(context, 0);
    return intrinsic_count(ctx);
}

// ---- Names

SpryIntrinsic spry_intrinsic_lookup(MlirContext context, MlirStringRef name) {
    ENTER(context, 0);
    return intrinsic_lookup(ctx, need_str(ctx, name));
}

MlirStringRef spry_intrinsic_name(MlirContext context, SpryIntrinsic id) {
    ENTER(context, NO_STRING);
    return wrap_str(need_plain_intrinsic(ctx, id).name);
}

MlirStringRef spry_intrinsic_base_name(MlirContext context, SpryIntrinsic id) {
    ENTER(context, NO_STRING);
    return wrap_str(need_intrinsic(ctx, id).name);
}

static void need_instance(Context *ctx, SpryIntrinsic id, intptr_t type_count,
                          const MlirType *types, Instance *instance) {
    Type **overloads = need_types(ctx, type_count, types);
    instance->intrinsic = need_intrinsic(ctx, id);
    instance->is_later_form = false;
    for (intptr_t i = 0; i < type_count; i++)
        if (type_traits(ctx, overloads[i]) & HAS_FOREIGN)
            capi_fail(ctx, "type %jd is not a type of LLVM IR", (intmax_t)i);
    instance->type = intrinsic_type(ctx, &instance->intrinsic, (uint32_t)type_count, overloads);
    instance->overloads.count = (uint32_t)type_count;
    copy_bytes(instance->overloads.types, overloads, (size_t)type_count * sizeof(Type *));
}

static void check_function_type(Context *ctx, const Instance *instance, MlirType function_type) {
    if (function_type.ptr && need_type(ctx, function_type) != instance->type)
        capi_fail(ctx, "the function type is not %s, which the overloaded types make",
                  type_text(ctx, instance->type));
}

static bool is_free_or_declares(const void *module, Str name, const Type *type) {
    const Op *holder = operation_find_symbol(module, name);
    return !holder || function_type_of(type->ctx, holder) == type;
}

// It is kept as a string attribute, to last.
static Str name_in(Context *ctx, const Op *module, const Instance *instance) {
    Text name = {.arena = arena_open(ctx->host)};
    if (mangle_instance(&name, instance)) {
        if (!module)
            capi_fail(ctx, "a struct in the types has no name, so the name depends on a module");
        mangle_number(&name, is_free_or_declares, module, instance->type);
    }
    return attr_str(attr_string(ctx, text_str(&name)));
}

MlirStringRef spry_intrinsic_overloaded_name(MlirModule module, SpryIntrinsic id,
                                             intptr_t type_count, const MlirType *types,
                                             MlirType function_type) {
    ENTER(module, NO_STRING);
    Instance instance;
    need_instance(ctx, id, type_count, types, &instance);
    check_function_type(ctx, &instance, function_type);
    return wrap_str(name_in(ctx, module.ptr, &instance));
}

MlirStringRef spry_intrinsic_name_no_unnamed_types(MlirContext context, SpryIntrinsic id,
                                                   intptr_t type_count, const MlirType *types) {
    ENTER(context, NO_STRING);
    Instance instance;
    need_instance(ctx, id, type_count, types, &instance);
    return wrap_str(name_in(ctx, NULL, &instance));
}

SpryIntrinsic spry_intrinsic_for_clang_builtin(MlirContext context, MlirStringRef target_prefix,
                                               MlirStringRef builtin) {
    ENTER(context, 0);
    return intrinsic_for_builtin(ctx, "clang", need_str(ctx, target_prefix),
                                 need_str(ctx, builtin));
}

SpryIntrinsic spry_intrinsic_for_ms_builtin(MlirContext context, MlirStringRef target_prefix,
                                            MlirStringRef builtin) {
    ENTER(context, 0);
    return intrinsic_for_builtin(ctx, "ms", need_str(ctx, target_prefix), need_str(ctx, builtin));
}

_Static_assert(INTRINSIC_vector_interleave8 - INTRINSIC_vector_interleave2 == 6 &&
                   INTRINSIC_vector_deinterleave8 - INTRINSIC_vector_deinterleave2 == 6,
               "the factors have consecutive IDs");

static SpryIntrinsic with_factor(Context *ctx, SpryIntrinsic with_two, unsigned factor) {
    if (factor < 2 || factor > 8)
        capi_fail(ctx, "the factor is %u, but must be from 2 to 8", factor);
    return with_two + factor - 2;
}

SpryIntrinsic spry_intrinsic_interleave(MlirContext context, unsigned factor) {
    ENTER(context, 0);
    return with_factor(ctx, INTRINSIC_vector_interleave2, factor);
}

SpryIntrinsic spry_intrinsic_deinterleave(MlirContext context, unsigned factor) {
    ENTER(context, 0);
    return with_factor(ctx, INTRINSIC_vector_deinterleave2, factor);
}

// ---- Properties

bool spry_intrinsic_is_overloaded(MlirContext context, SpryIntrinsic id) {
    ENTER(context, false);
    return id && need_intrinsic(ctx, id).row->overload_count;
}

bool spry_intrinsic_is_target(MlirContext context, SpryIntrinsic id) {
    ENTER(context, false);
    return id && need_intrinsic(ctx, id).row->is_target;
}

static bool is_constrained(Context *ctx, SpryIntrinsic id) {
    return id && str_starts_with(need_intrinsic(ctx, id).name, "llvm.experimental.constrained.");
}

bool spry_intrinsic_is_constrained_fp(MlirContext context, SpryIntrinsic id) {
    ENTER(context, false);
    return is_constrained(ctx, id);
}

// The last operand is the exception behaviour. Metadata before it is a rounding mode, or else the
// predicate of a comparison.
bool spry_intrinsic_has_rounding_mode_operand(MlirContext context, SpryIntrinsic id) {
    ENTER(context, false);
    if (!is_constrained(ctx, id) || id == INTRINSIC_experimental_constrained_fcmp ||
        id == INTRINSIC_experimental_constrained_fcmps)
        return false;
    Descriptors signature = intrinsic_get(ctx, id).signature;
    return signature.end - signature.next > 2 && signature.end[-2].kind == DESCRIPTOR_METADATA;
}

intptr_t spry_intrinsic_overload_count(MlirContext context, SpryIntrinsic id) {
    ENTER(context, 0);
    return need_intrinsic(ctx, id).row->overload_count;
}

MlirType spry_intrinsic_type(MlirContext context, SpryIntrinsic id, intptr_t type_count,
                             const MlirType *types) {
    ENTER(context, NO_TYPE);
    Instance instance;
    need_instance(ctx, id, type_count, types, &instance);
    return wrap_type(instance.type);
}

MlirAttribute spry_intrinsic_function_attributes(MlirContext context, SpryIntrinsic id) {
    ENTER(context, NO_ATTR);
    Intrinsic intrinsic = need_intrinsic(ctx, id);
    return wrap_attr(intrinsic_function_attributes(ctx, &intrinsic));
}

MlirAttribute spry_intrinsic_attributes(MlirContext context, SpryIntrinsic id,
                                        MlirType function_type) {
    ENTER(context, NO_ATTR);
    Type *type = need_type_of(ctx, function_type, TYPE_FUNCTION);
    Instance instance;
    if (!instance_match(ctx, need_intrinsic(ctx, id).id, type, &instance))
        capi_fail(ctx, "the function type does not fit: %s", intrinsic_expected_signature(ctx, id));
    Attr *list = intrinsic_attributes(ctx, &instance.intrinsic, type);
    uint32_t count = ATTRIBUTES_OF_PARAMS + type->count;
    Attr **dictionaries = TEMPORARY(ctx, Attr *, count);
    for (uint32_t i = 0; i < count; i++)
        dictionaries[i] =
            attributes_at(list, i) ? attributes_at(list, i) : attr_dictionary(ctx, 0, NULL);
    return wrap_attr(attr_array(ctx, count, dictionaries));
}

// ---- Declarations

// The references to it follow.
static void step_aside(Context *ctx, Op *module, Op *holder, Str name) {
    Arena *arena = arena_open(ctx->host);
    Str renamed = arena_format(arena, "%s.renamed", name.data);
    for (unsigned number = 1; operation_find_symbol(module, renamed); number++)
        renamed = arena_format(arena, "%s.renamed.%u", name.data, number);
    if (mlirLogicalResultIsFailure(mlirSymbolTableReplaceAllSymbolUses(
            wrap_str(name), wrap_str(renamed), (MlirOperation){module})))
        capi_fail(ctx, "cannot rename '%.*s', which is in the way", STR_ARG(name));
    operation_set_attribute(ctx, holder, STR("sym_name"), attr_string(ctx, renamed));
}

static Op *find_or_insert(Context *ctx, Op *module, Str name, const Instance *instance) {
    Op *holder = operation_find_symbol(module, name);
    if (holder && function_type_of(ctx, holder) == instance->type)
        return holder;
    Block *body = op_region_count(module) ? op_region(module, 0)->first : NULL;
    if (!body)
        capi_fail(ctx, "the module has no body");
    NamedAttr attributes[] = {
        {attr_string(ctx, STR("sym_name")), attr_string(ctx, name)},
        {attr_string(ctx, STR("function_type")), attr_type(ctx, instance->type)}};
    Op *declaration =
        operation_create(ctx, &(OperationState){.name = STR("llvm.func"),
                                                .attributes = attributes,
                                                .attribute_count = COUNT_OF(attributes),
                                                .region_count = 1});
    export_attributes(ctx, declaration,
                      intrinsic_attributes(ctx, &instance->intrinsic, instance->type),
                      instance->type->count);
    if (holder)
        step_aside(ctx, module, holder, name);
    block_insert(body, NULL, declaration);
    return declaration;
}

MlirOperation spry_intrinsic_get_or_insert_declaration(MlirModule module, SpryIntrinsic id,
                                                       intptr_t type_count, const MlirType *types) {
    ENTER(module, NO_OP);
    Instance instance;
    need_instance(ctx, id, type_count, types, &instance);
    Op *table = (Op *)module.ptr;
    return (MlirOperation){find_or_insert(ctx, table, name_in(ctx, table, &instance), &instance)};
}

static MlirOperation find_function(const Op *module, Str name) {
    Op *found = operation_find_symbol(module, name);
    return (MlirOperation){found && found->code == OP_FUNC ? found : NULL};
}

MlirOperation spry_intrinsic_declaration_if_exists(MlirModule module, SpryIntrinsic id) {
    ENTER(module, NO_OP);
    return find_function(module.ptr, need_plain_intrinsic(ctx, id).name);
}

MlirOperation spry_intrinsic_overloaded_declaration_if_exists(MlirModule module, SpryIntrinsic id,
                                                              intptr_t type_count,
                                                              const MlirType *types,
                                                              MlirType function_type) {
    ENTER(module, NO_OP);
    Instance instance;
    need_instance(ctx, id, type_count, types, &instance);
    check_function_type(ctx, &instance, function_type);
    return find_function(module.ptr, name_in(ctx, module.ptr, &instance));
}

MlirOperation spry_intrinsic_remangle(MlirOperation function) {
    ENTER(function, NO_OP);
    uint32_t id;
    Type *type = need_function(ctx, function, &id);
    Op *op = function.ptr, *module = op_parent(op);
    if (!module || !operation_is_symbol_table(module))
        capi_fail(ctx, "the function is in no module");
    Instance instance;
    if (!id || !instance_match(ctx, id, type, &instance))
        return NO_OP;
    Str name = name_in(ctx, module, &instance);
    if (str_equal(name, attr_str(operation_symbol_name(op))))
        return NO_OP;
    Op *declaration = find_or_insert(ctx, module, name, &instance);
    operation_set_attribute(ctx, declaration, STR("CConv"),
                            operation_attribute(ctx, op, INHERENT_ATTRIBUTES, STR("CConv")));
    return (MlirOperation){declaration};
}
