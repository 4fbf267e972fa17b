// Strings and type IDs, and the names and IDs of the kinds of type and attribute.
#include "api/mlir-c/capi.h"

#include <stdlib.h>

MlirStringRef mlirStringRefCreateFromCString(const char *str) {
    return PRESENT_POINTER(NULL, str) ? wrap_str(str_from(str)) : NO_STRING;
}

bool mlirStringRefEqual(MlirStringRef string, MlirStringRef other) {
    return str_equal((Str){string.data, string.length}, (Str){other.data, other.length});
}

// ---- Type IDs

MlirTypeID mlirTypeIDCreate(const void *ptr) {
    return (MlirTypeID){ptr};
}

EQUALITY(mlirTypeIDEqual, MlirTypeID)

size_t mlirTypeIDHashValue(MlirTypeID typeID) {
    return hash_mix(0, KEY(typeID.ptr));
}

// An allocator is the head of a list, and its IDs are the links.
typedef struct IdLink {
    struct IdLink *next;
} IdLink;

MlirTypeIDAllocator mlirTypeIDAllocatorCreate(void) {
    return (MlirTypeIDAllocator){capi_allocate(sizeof(IdLink), __func__)};
}

void mlirTypeIDAllocatorDestroy(MlirTypeIDAllocator allocator) {
    for (IdLink *link = allocator.ptr, *next; link; link = next) {
        next = link->next;
        free(link);
    }
}

MlirTypeID mlirTypeIDAllocatorAllocateTypeID(MlirTypeIDAllocator allocator) {
    IdLink *head = allocator.ptr;
    IdLink *link = PRESENT(allocator) ? capi_allocate(sizeof *link, __func__) : NULL;
    if (link) {
        link->next = head->next;
        head->next = link;
    }
    return (MlirTypeID){link};
}

// ---- Kinds. The address of a kind's name is its ID.

static const char *const type_names[TYPE_KIND_COUNT] = {
    [TYPE_VOID] = "llvm.void",           [TYPE_INTEGER] = "builtin.integer",
    [TYPE_HALF] = "builtin.f16",         [TYPE_BFLOAT] = "builtin.bf16",
    [TYPE_FLOAT] = "builtin.f32",        [TYPE_DOUBLE] = "builtin.f64",
    [TYPE_X86_FP80] = "builtin.f80",     [TYPE_FP128] = "builtin.f128",
    [TYPE_PPC_FP128] = "llvm.ppc_fp128", [TYPE_POINTER] = "llvm.ptr",
    [TYPE_VECTOR] = "builtin.vector",    [TYPE_ARRAY] = "llvm.array",
    [TYPE_STRUCT] = "llvm.struct",       [TYPE_FUNCTION] = "llvm.func",
    [TYPE_TARGET] = "llvm.target",       [TYPE_LABEL] = "llvm.label",
    [TYPE_METADATA] = "llvm.metadata",   [TYPE_TOKEN] = "llvm.token",
    [TYPE_X86_AMX] = "llvm.x86_amx",
#define TYPE(kind, keyword, bits) [TYPE_##kind] = "builtin." keyword,
#include "ir/tables/mlir_builtin_types.def"
#undef TYPE
};

static const char *const attr_names[ATTR_KIND_COUNT] = {
    [ATTR_INTEGER] = "builtin.integer",
    [ATTR_FLOAT] = "builtin.float",
    [ATTR_UNIT] = "builtin.unit",
    [ATTR_STRING] = "builtin.string",
    [ATTR_TYPE] = "builtin.type",
    [ATTR_ARRAY] = "builtin.array",
    [ATTR_DICTIONARY] = "builtin.dictionary",
    [ATTR_LOCATION_UNKNOWN] = "builtin.unknown_loc",
    [ATTR_LOCATION_FILE] = "builtin.file_line_range",
    [ATTR_LOCATION_NAME] = "builtin.name_loc",
    [ATTR_LOCATION_CALL] = "builtin.call_site_loc",
    [ATTR_LOCATION_FUSED] = "builtin.fused_loc",
    [ATTR_SYMBOL_REF] = "builtin.symbol_ref",
    [ATTR_DISTINCT] = "builtin.distinct",
    [ATTR_OPAQUE] = "builtin.opaque",
    [ATTR_DENSE_ARRAY] = "builtin.dense_array",
    [ATTR_DENSE] = "builtin.dense_int_or_fp_elements",
    [ATTR_DENSE_STRINGS] = "builtin.dense_string_elements",
    [ATTR_DENSE_RESOURCE] = "builtin.dense_resource_elements",
    [ATTR_INTEGER_SET] = "builtin.integer_set",
    [ATTR_CASE] = "an enumerator",
    [ATTR_STRIDED] = "builtin.strided_layout",
    [ATTR_AFFINE_MAP] = "builtin.affine_map",
    [ATTR_AFFINE_DIM] = "an affine dimension",
    [ATTR_AFFINE_SYMBOL] = "an affine symbol",
    [ATTR_AFFINE_CONSTANT] = "an affine constant",
#define LLVM_ATTR(kind, mnemonic, syntax, parameters) [ATTR_##kind] = "llvm." mnemonic,
#include "ir/tables/mlir_attrs.def"
};

MlirTypeID capi_type_id(TypeKind kind) {
    return (MlirTypeID){&type_names[kind == TYPE_ND_VECTOR ? TYPE_VECTOR : kind]};
}

MlirTypeID capi_attr_id(AttrKind kind) {
    return (MlirTypeID){&attr_names[kind == ATTR_INT_LIST ? ATTR_DENSE_ARRAY : kind]};
}

Str capi_type_name(TypeKind kind) {
    return str_from(type_names[kind]);
}

Str capi_attr_name(AttrKind kind) {
    const char *const *name = capi_attr_id(kind).ptr;
    return str_from(*name ? *name : "another kind");
}
