// Spells an overloaded intrinsic's types in its name, as LLVM does.
#include "intrinsics/definition.h"

// A type that shares its parts can be exponentially longer than the input that made it.
enum { MANGLED_NAME_LIMIT = 1 << 16 };

static const char scalar_names[TYPE_LAST_LLVM_KIND + 1][9] = {
    [TYPE_VOID] = "isVoid",       [TYPE_HALF] = "f16",    [TYPE_BFLOAT] = "bf16",
    [TYPE_FLOAT] = "f32",         [TYPE_DOUBLE] = "f64",  [TYPE_X86_FP80] = "f80",
    [TYPE_FP128] = "f128",        [TYPE_LABEL] = "label", [TYPE_PPC_FP128] = "ppcf128",
    [TYPE_METADATA] = "Metadata", [TYPE_TOKEN] = "token", [TYPE_X86_AMX] = "x86amx",
    [TYPE_INTEGER] = "i",         [TYPE_POINTER] = "p",   [TYPE_VECTOR] = "v",
    [TYPE_ARRAY] = "a",           [TYPE_STRUCT] = "s",    [TYPE_FUNCTION] = "f_",
    [TYPE_TARGET] = "t"};

typedef struct Mangler {
    Text *name;
    bool has_unnamed;
} Mangler;

static void mangle_type(Mangler *mangler, const Type *type);

static void mangle_members(Mangler *mangler, const Type *type, const char *separator) {
    for (uint32_t i = 0; i < type->count; i++) {
        text_put(mangler->name, separator);
        mangle_type(mangler, type->members[i]);
    }
}

static void mangle_struct(Mangler *mangler, const Type *type) {
    if (type->flags & TYPE_IS_IDENTIFIED) {
        text_put(mangler->name, "_");
        text_put_str(mangler->name, type_name(type));
        mangler->has_unnamed |= !type_name(type).length;
    } else {
        text_put(mangler->name, "l_");
        mangle_members(mangler, type, "");
    }
    text_put(mangler->name, "s");
}

static void mangle_target(Mangler *mangler, const Type *type) {
    text_put_str(mangler->name, type_name(type));
    mangle_members(mangler, type, "_");
    const Attr *numbers = type_target_numbers(type);
    for (uint32_t i = 0; i < numbers->count; i++) {
        text_put(mangler->name, "_");
        text_put_unsigned(mangler->name, (uint32_t)numbers->ints[i]);
    }
    text_put(mangler->name, "t");
}

static void mangle_type(Mangler *mangler, const Type *type) {
    Text *name = mangler->name;
    if (name->length > MANGLED_NAME_LIMIT)
        host_fail(name->arena->host, NULL,
                  "the name of '%.40s...' would pass the limit of %d bytes", name->data,
                  MANGLED_NAME_LIMIT);
    if (type->kind > TYPE_LAST_LLVM_KIND)
        host_fail(name->arena->host, NULL, "an intrinsic can be overloaded only on LLVM's types");
    if (type_is_vector(type) && (type->flags & TYPE_IS_SCALABLE))
        text_put(name, "nx");
    text_put(name, scalar_names[type->kind]);
    switch (type->kind) {
    case TYPE_INTEGER:
    case TYPE_POINTER:
        text_put_unsigned(name, type->number);
        break;
    case TYPE_VECTOR:
    case TYPE_ARRAY:
        text_put_unsigned(name, type->number);
        mangle_type(mangler, type->element);
        break;
    case TYPE_STRUCT:
        mangle_struct(mangler, type);
        break;
    case TYPE_FUNCTION:
        mangle_type(mangler, type->element);
        mangle_members(mangler, type, "");
        text_put(name, type->flags & TYPE_IS_VARARG ? "varargf" : "f");
        break;
    case TYPE_TARGET:
        mangle_target(mangler, type);
        break;
    default:
        break;
    }
}

bool mangle_instance(Text *name, const Instance *instance) {
    Mangler mangler = {name, false};
    text_put_str(name, instance->intrinsic.name);
    for (uint32_t i = 0; i < instance->overloads.count; i++) {
        text_put_char(name, '.');
        mangle_type(&mangler, instance->overloads.types[i]);
    }
    return mangler.has_unnamed;
}

void mangle_number(Text *name, NameTest *test, const void *module, const Type *function_type) {
    text_put_char(name, '.');
    size_t stem = name->length;
    uint64_t number = 0;
    do {
        name->length = stem;
        text_put_unsigned(name, number++);
    } while (!test(module, text_str(name), function_type));
}
