// Vectors, tensors and memrefs.
#include "api/mlir-c/capi.h"

#include "mlir-c/BuiltinTypes.h"
#include "mlir/builtin/affine.h"

TYPE_TEST(mlirTypeIsAShaped, type_is_shaped(t))
TYPE_TEST(mlirTypeIsAVector, t->kind == TYPE_VECTOR || t->kind == TYPE_ND_VECTOR)
TYPE_TEST(mlirTypeIsATensor, t->kind == TYPE_TENSOR || t->kind == TYPE_UNRANKED_TENSOR)
NAME_GETTER(mlirVectorTypeGetName, capi_type_name(TYPE_VECTOR))
ID_GETTER(mlirVectorTypeGetTypeID, capi_type_id(TYPE_VECTOR))

// ---- Reading

#define ANY_SHAPED TYPE_KIND_COUNT
#define READ_SHAPED(type, kind) read_shaped((type).ptr, kind, __func__)

// All zero after a mistake.
static Shaped read_shaped(const Type *type, TypeKind kind, const char *function) {
    if (type && type_is_shaped(type)) {
        Shaped shaped = type_as_shaped(type);
        if (kind == ANY_SHAPED || kind == shaped.kind)
            return shaped;
    }
    capi_wrong_type(type, kind == ANY_SHAPED ? "a shaped type" : capi_type_name(kind).data,
                    function);
    return (Shaped){0};
}

// Null after a mistake.
static const int64_t *read_size(const Type *type, intptr_t dim, const char *function) {
    Shaped shaped = read_shaped(type, ANY_SHAPED, function);
    if ((uint64_t)dim < shaped.rank)
        return &shaped.sizes[dim];
    capi_report_position(context_of_type(shaped.element), function, dim, shaped.rank);
    return NULL;
}

MlirType mlirShapedTypeGetElementType(MlirType type) {
    return wrap_type(READ_SHAPED(type, ANY_SHAPED).element);
}

bool mlirShapedTypeHasRank(MlirType type) {
    Shaped shaped = READ_SHAPED(type, ANY_SHAPED);
    return shaped.element && shaped_is_ranked(&shaped);
}

int64_t mlirShapedTypeGetRank(MlirType type) {
    Shaped shaped = READ_SHAPED(type, ANY_SHAPED);
    if (!shaped_is_ranked(&shaped))
        capi_wrong_type(type.ptr, "a type with a rank", __func__);
    return shaped.rank;
}

bool mlirShapedTypeHasStaticShape(MlirType type) {
    Shaped shaped = READ_SHAPED(type, ANY_SHAPED);
    for (uint32_t i = 0; i < shaped.rank; i++)
        if (shaped.sizes[i] == DYNAMIC_SIZE)
            return false;
    return shaped.element && shaped_is_ranked(&shaped);
}

bool mlirShapedTypeIsDynamicDim(MlirType type, intptr_t dim) {
    const int64_t *size = read_size(type.ptr, dim, __func__);
    return size && *size == DYNAMIC_SIZE;
}

bool mlirShapedTypeIsStaticDim(MlirType type, intptr_t dim) {
    const int64_t *size = read_size(type.ptr, dim, __func__);
    return size && *size != DYNAMIC_SIZE;
}

int64_t mlirShapedTypeGetDimSize(MlirType type, intptr_t dim) {
    const int64_t *size = read_size(type.ptr, dim, __func__);
    return size ? *size : 0;
}

#define DYNAMIC_MARKER(Name)                                                                       \
    int64_t mlirShapedTypeGetDynamic##Name(void) {                                                 \
        return DYNAMIC_SIZE;                                                                       \
    }                                                                                              \
    bool mlirShapedTypeIsDynamic##Name(int64_t number) {                                           \
        return number == DYNAMIC_SIZE;                                                             \
    }                                                                                              \
    bool mlirShapedTypeIsStatic##Name(int64_t number) {                                            \
        return number != DYNAMIC_SIZE;                                                             \
    }

DYNAMIC_MARKER(Size)
DYNAMIC_MARKER(StrideOrOffset)

bool mlirVectorTypeIsScalable(MlirType type) {
    return READ_SHAPED(type, TYPE_VECTOR).scalable != NULL;
}

bool mlirVectorTypeIsDimScalable(MlirType type, intptr_t dim) {
    Shaped vector = READ_SHAPED(type, TYPE_VECTOR);
    return IN_RANGE(context_of_type(vector.element), dim, vector.rank) && vector.scalable &&
           vector.scalable[dim];
}

MlirAttribute mlirRankedTensorTypeGetEncoding(MlirType type) {
    return wrap_attr(READ_SHAPED(type, TYPE_TENSOR).layout);
}

MlirAttribute mlirMemRefTypeGetMemorySpace(MlirType type) {
    return wrap_attr(READ_SHAPED(type, TYPE_MEMREF).space);
}

MlirAttribute mlirUnrankedMemrefGetMemorySpace(MlirType type) {
    return wrap_attr(READ_SHAPED(type, TYPE_UNRANKED_MEMREF).space);
}

MlirAttribute mlirMemRefTypeGetLayout(MlirType type) {
    ENTER(type, NO_ATTR);
    Shaped memref = type_as_shaped(need_type_of(ctx, type, TYPE_MEMREF));
    return wrap_attr(memref.layout ? memref.layout : memref_layout_map(ctx, &memref));
}

MlirAffineMap mlirMemRefTypeGetAffineMap(MlirType type) {
    ENTER(type, (MlirAffineMap){NULL});
    Shaped memref = type_as_shaped(need_type_of(ctx, type, TYPE_MEMREF));
    return (MlirAffineMap){memref_layout_map(ctx, &memref)};
}

MlirLogicalResult mlirMemRefTypeGetStridesAndOffset(MlirType type, int64_t *strides,
                                                    int64_t *offset) {
    ENTER(type, wrap_result(false));
    Shaped memref = type_as_shaped(need_type_of(ctx, type, TYPE_MEMREF));
    need_count(ctx, memref.rank, strides);
    return wrap_result(PRESENT_POINTER(ctx, offset) &&
                       memref_strides(ctx, &memref, strides, offset));
}

// ---- Making

// The arguments of any constructor. What one does not have is zero.
typedef struct Parts {
    TypeKind kind;
    MlirType element;
    intptr_t rank;
    const int64_t *shape;
    const bool *scalable;
    MlirAttribute layout, space;
} Parts;

static MlirType make_shaped(Context *ctx, const Parts *parts) {
    Shaped shaped = {.kind = parts->kind, .sizes = parts->shape, .scalable = parts->scalable};
    shaped.element = need_type(ctx, parts->element);
    shaped.rank = need_count(ctx, parts->rank, parts->shape);
    shaped.layout = optional_attr(ctx, parts->layout);
    shaped.space = optional_attr(ctx, parts->space);
    capi_refuse(ctx, shaped_problem(&shaped));
    return wrap_type(type_shaped(ctx, &shaped));
}

#define SPREAD(...) __VA_ARGS__
// A constructor and its Checked twin, from their parameters and the fields of Parts.
#define SHAPED_CONSTRUCTORS(function, parameters, ...)                                             \
    MlirType function(SPREAD parameters) {                                                         \
        ENTER(elementType, NO_TYPE);                                                               \
        return make_shaped(ctx, &(Parts){.element = elementType, __VA_ARGS__});                    \
    }                                                                                              \
    MlirType function##Checked(MlirLocation loc, SPREAD parameters) {                              \
        ENTER_AT(loc, NO_TYPE);                                                                    \
        return make_shaped(ctx, &(Parts){.element = elementType, __VA_ARGS__});                    \
    }

SHAPED_CONSTRUCTORS(mlirVectorTypeGet, (intptr_t rank, const int64_t *shape, MlirType elementType),
                    .kind = TYPE_VECTOR, .rank = rank, .shape = shape)
SHAPED_CONSTRUCTORS(mlirVectorTypeGetScalable,
                    (intptr_t rank, const int64_t *shape, const bool *scalable,
                     MlirType elementType),
                    .kind = TYPE_VECTOR, .rank = rank, .shape = shape, .scalable = scalable)
SHAPED_CONSTRUCTORS(mlirRankedTensorTypeGet,
                    (intptr_t rank, const int64_t *shape, MlirType elementType,
                     MlirAttribute encoding),
                    .kind = TYPE_TENSOR, .rank = rank, .shape = shape, .layout = encoding)
SHAPED_CONSTRUCTORS(mlirUnrankedTensorTypeGet, (MlirType elementType), .kind = TYPE_UNRANKED_TENSOR)
SHAPED_CONSTRUCTORS(mlirMemRefTypeGet,
                    (MlirType elementType, intptr_t rank, const int64_t *shape,
                     MlirAttribute layout, MlirAttribute memorySpace),
                    .kind = TYPE_MEMREF, .rank = rank, .shape = shape, .layout = layout,
                    .space = memorySpace)
SHAPED_CONSTRUCTORS(mlirMemRefTypeContiguousGet,
                    (MlirType elementType, intptr_t rank, const int64_t *shape,
                     MlirAttribute memorySpace),
                    .kind = TYPE_MEMREF, .rank = rank, .shape = shape, .space = memorySpace)
SHAPED_CONSTRUCTORS(mlirUnrankedMemRefTypeGet, (MlirType elementType, MlirAttribute memorySpace),
                    .kind = TYPE_UNRANKED_MEMREF, .space = memorySpace)
