// What the functions of the MLIR C API share: handles, checks and the entry guard.
//
// A handle is a bare pointer to an object of the IR, or a packed location. A function that
// allocates starts with ENTER, and unwraps with need_*, which unwind. One that only reads takes no
// lock and unwraps with READ_*, which report a mistake and then give an object that is all zero.
#pragma once

#include "ir/packed_location.h"
#include "mlir-c/AffineMap.h"
#include "mlir-c/Diagnostics.h"
#include "mlir-c/IntegerSet.h"
#include "mlir/builtin/builtin.h"
#include "mlir/forms/dialect.h"
#include "support/map.h"

// After a jump, ENTER reads nothing that lives in a register.
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wclobbered"
#endif

// ---- Contexts

#define NUMBER_DIALECT(name) DIALECT_##name,
typedef enum DialectKind {
    FOR_EACH_DIALECT(NUMBER_DIALECT) DIALECT_llvm,
    DIALECT_COUNT
} DialectKind;

typedef struct DialectState {
    Context *ctx;
    DialectKind kind;
    bool is_registered, is_loaded;
} DialectState;

// A call in progress.
typedef struct Entry {
    Guard guard;
    struct ApiContext *api;
    struct Entry *outer;
    const char *function;
    MlirLocation location; // where its mistakes are reported, or null
    bool is_locked;
    bool restores_source;
    Source source;
    uint32_t words_used;
    uint64_t words[48]; // for capi_temporary
} Entry;

typedef struct ApiContext {
    Context ctx; // first, so that a type or attribute leads here
    Host host;
    Lock lock; // recursive, since callbacks use the API
    bool is_threaded, allows_unregistered;
    bool has_unregistered; // whether such an operation was ever made
    bool has_parsed;       // whether an operation may have been passed over as text
    bool has_failed;       // since the outermost entry began
    Entry *entry;
    DialectState dialects[DIALECT_COUNT];
    struct Handler *handlers; // newest first
    MlirDiagnosticHandlerID last_handler;
    struct LooseBlock *adopted_blocks;
    Attr *last_file;     // of a location
    Map struct_suffixes; // from a struct to the last number that was put after its name
} ApiContext;

static inline ApiContext *api_of(Context *ctx) {
    return (ApiContext *)ctx;
}

// ---- Handles

#define NO_TYPE ((MlirType){NULL})
#define NO_ATTR ((MlirAttribute){NULL})
#define NO_LOCATION ((MlirLocation){NULL})
#define NO_OP ((MlirOperation){NULL})
#define NO_BLOCK ((MlirBlock){NULL})
#define NO_VALUE ((MlirValue){NULL})
#define NO_ENTRY ((MlirNamedAttribute){{NULL}, {NULL}})
#define NO_STRING ((MlirStringRef){"", 0})
#define NOTHING

static inline MlirType wrap_type(const Type *type) {
    return (MlirType){type};
}

static inline MlirAttribute wrap_attr(const Attr *attr) {
    return (MlirAttribute){attr};
}

static inline MlirStringRef wrap_str(Str s) {
    return (MlirStringRef){s.data, s.length};
}

static inline MlirNamedAttribute wrap_entry(const Attr *dictionary, size_t position) {
    Attr *const *entry = &dictionary->items[2 * position];
    return (MlirNamedAttribute){{entry[0]}, {entry[1]}};
}

static inline MlirLogicalResult wrap_result(bool success) {
    return (MlirLogicalResult){(int8_t)success};
}

static inline Context *context_of_context(const void *ctx) {
    return (Context *)ctx;
}

static inline Context *context_of_type(const void *type) {
    return type ? ((const Type *)type)->ctx : NULL;
}

static inline Context *context_of_attr(const void *attr) {
    return attr ? ((const Attr *)attr)->ctx : NULL;
}

static inline Context *context_of_value(const void *value) {
    return value ? context_of_type(((const Value *)value)->type) : NULL;
}

// The handle of a packed location has its lowest bit set, and the offset above the address.
enum { ADDRESS_BITS = 48 };

static inline PackedLocation unwrap_location(const void *handle) {
    uint64_t bits = (uintptr_t)handle;
    if (!(bits & 1))
        return (PackedLocation){(Attr *)handle, 0};
    return (PackedLocation){(Attr *)(uintptr_t)((bits - 1) & low_bits_mask(ADDRESS_BITS)),
                            (uint16_t)(bits >> ADDRESS_BITS)};
}

// Inside an entry. Equal locations get the same handle; null is the unknown location.
MlirLocation wrap_location(Context *ctx, const Attr *location);
MlirLocation wrap_packed_location(Context *ctx, PackedLocation packed);

static inline Context *context_of_location(const void *handle) {
    return context_of_attr(unwrap_location(handle).base);
}

// Null for a null handle.
// clang-format off
#define CONTEXT_OF(handle)                                                                         \
    _Generic((handle),                                                                             \
        MlirContext: context_of_context, MlirType: context_of_type,                                \
        MlirAttribute: context_of_attr, MlirIdentifier: context_of_attr,                           \
        MlirLocation: context_of_location, MlirAffineExpr: context_of_attr,                        \
        MlirAffineMap: context_of_attr, MlirIntegerSet: context_of_attr,  \
        MlirValue: context_of_value,                               \
        MlirOperation: context_of_value, MlirModule: context_of_value)((handle).ptr)
// clang-format on

// ---- Mistakes

// Reports to the context's handlers, or with a null `ctx` to standard error. It does not unwind.
void capi_report(Context *ctx, const char *function, const char *format, ...) PRINTF_LIKE(3);
void capi_report_null(Context *ctx, const char *function, const char *name);
void capi_report_position(Context *ctx, const char *function, int64_t position, uint64_t count);

// Whether a handle is not null. If it is, that is reported.
#define PRESENT(handle) PRESENT_IN(NULL, handle)
#define PRESENT_IN(ctx, handle)                                                                    \
    (LIKELY((handle).ptr) || (capi_report_null(ctx, __func__, #handle), false))
#define PRESENT_POINTER(ctx, pointer)                                                              \
    (LIKELY(pointer) || (capi_report_null(ctx, __func__, #pointer), false))
// Whether a position is below a count. With a null `ctx`, an earlier check has failed.
#define IN_RANGE(ctx, position, count)                                                             \
    (LIKELY((uint64_t)(position) < (uint64_t)(count)) ||                                           \
     (capi_report_position(ctx, __func__, position, count), false))

// ---- Entries

static inline void capi_enter(Entry *entry, Context *ctx, const char *function) {
    ApiContext *api = api_of(ctx);
    entry->is_locked = api->is_threaded;
    if (entry->is_locked)
        lock_take(&api->lock);
    entry->api = api;
    entry->outer = api->entry;
    entry->function = function;
    entry->location.ptr = NULL;
    entry->restores_source = false;
    entry->words_used = 0;
    api->entry = entry;
    guard_enter(&api->host, &entry->guard);
}

void capi_leave(Entry *entry);

// Declares `ctx`, and holds its lock and a guard until the function returns. A null handle or a
// failure returns `fallback`.
#define ENTER(handle, fallback) ENTER_CONTEXT(CONTEXT_OF(handle), #handle, fallback)
#define ENTER_CONTEXT(context, name, fallback)                                                     \
    Context *const ctx = (context);                                                                \
    if (UNLIKELY(!ctx)) {                                                                          \
        capi_report_null(NULL, __func__, name);                                                    \
        return fallback; /* NOLINT(bugprone-macro-parentheses) */                                  \
    }                                                                                              \
    __attribute__((cleanup(capi_leave))) Entry entry;                                              \
    capi_enter(&entry, ctx, __func__);                                                             \
    if (GUARD_FAILED(&entry.guard))                                                                \
    return fallback /* NOLINT(bugprone-macro-parentheses) */
// The same for a function with no context among its arguments, so that one null handle is reported
// to the context of the other.
#define ENTER_EITHER(first, second, fallback)                                                      \
    ENTER_CONTEXT((first).ptr ? CONTEXT_OF(first) : CONTEXT_OF(second), #first, fallback)
// The same for a Checked function, which reports at a location.
#define ENTER_AT(loc, fallback)                                                                    \
    ENTER(loc, fallback);                                                                          \
    entry.location = loc

// Reports a mistake in the name of the function that was entered, and unwinds.
_Noreturn void capi_fail(Context *ctx, const char *format, ...) PRINTF_LIKE(2);
// Fails if there is a problem.
void capi_refuse(Context *ctx, const char *problem);
// Lets the function change ctx->source, which gets its old value back when it returns.
void capi_borrow_source(Context *ctx);
// Memory that lasts until the function returns. It is not cleared.
void *capi_temporary(Context *ctx, size_t count, size_t size);
#define TEMPORARY(ctx, T, count) ((T *)capi_temporary(ctx, count, sizeof(T)))

// ---- Unwrapping inside an entry. Each refuses a null handle, and one of another context.

_Noreturn void capi_fail_handle(Context *ctx, const void *object, const char *what);

static inline void *need_owned(Context *ctx, const void *object, const Context *owner,
                               const char *what) {
    if (UNLIKELY(owner != ctx))
        capi_fail_handle(ctx, object, what);
    return (void *)object;
}

static inline Type *need_type(Context *ctx, MlirType type) {
    return need_owned(ctx, type.ptr, CONTEXT_OF(type), "a type");
}

static inline Attr *need_attr(Context *ctx, MlirAttribute attr) {
    return need_owned(ctx, attr.ptr, CONTEXT_OF(attr), "an attribute");
}

static inline Attr *optional_attr(Context *ctx, MlirAttribute attr) {
    return attr.ptr ? need_attr(ctx, attr) : NULL;
}

static inline PackedLocation need_packed_location(Context *ctx, MlirLocation location) {
    return unwrap_location(need_owned(ctx, location.ptr, CONTEXT_OF(location), "a location"));
}

static inline Attr *need_location(Context *ctx, MlirLocation location) {
    return location_unpack(ctx, need_packed_location(ctx, location));
}

static inline Value *need_value(Context *ctx, MlirValue value) {
    return need_owned(ctx, value.ptr, CONTEXT_OF(value), "a value");
}

static inline Op *need_op(Context *ctx, MlirOperation op) {
    return need_owned(ctx, op.ptr, CONTEXT_OF(op), "an operation");
}

// The length of an array, which must not be null unless it is empty.
static inline uint32_t need_count(Context *ctx, intptr_t count, const void *array) {
    if (UNLIKELY(count < 0 || count > INT32_MAX))
        capi_fail(ctx, "the count %jd is out of range", (intmax_t)count);
    if (UNLIKELY(count && !array))
        capi_fail(ctx, "an array is null, but its count is %jd", (intmax_t)count);
    return (uint32_t)count;
}

static inline Str need_str(Context *ctx, MlirStringRef s) {
    return need_count(ctx, (intptr_t)s.length, s.data) ? (Str){s.data, s.length} : STR("");
}

uint32_t need_position(Context *ctx, int64_t position, uint64_t count);
Type **need_types(Context *ctx, intptr_t count, const MlirType *types);
Attr **need_attrs(Context *ctx, intptr_t count, const MlirAttribute *attrs);
Value **need_values(Context *ctx, intptr_t count, const MlirValue *values);
NamedAttr *need_named_attrs(Context *ctx, intptr_t count, const MlirNamedAttribute *attrs);
Type *need_type_of(Context *ctx, MlirType type, TypeKind kind);
Attr *need_attr_of(Context *ctx, MlirAttribute attr, AttrKind kind);

// ---- Unwrapping outside one

#define READ_TYPE(handle, kind) capi_read_type((handle).ptr, kind, __func__)
#define READ_ATTR(handle, kind) capi_read_attr((handle).ptr, kind, __func__)
const Type *capi_read_type(const Type *type, TypeKind kind, const char *function);
const Attr *capi_read_attr(const Attr *attr, AttrKind kind, const char *function);

// An item of an attribute, or null if READ_ATTR failed.
static inline Attr *item_or_null(const Attr *attr, uint32_t position) {
    return position < attr->count ? attr->items[position] : NULL;
}

// Reports that the type or attribute is null or is not `what`, and gives one that is all zero.
const Type *capi_wrong_type(const Type *type, const char *what, const char *function);
const Attr *capi_wrong_attr(const Attr *attr, const char *what, const char *function);

// The member of a type at a position, counted from `first` and before `end`.
#define READ_MEMBER(type, first, end, position)                                                    \
    wrap_type(IN_RANGE((type)->ctx, position, (end) - (first))                                     \
                  ? (type)->members[(first) + (uint64_t)(position)]                                \
                  : NULL)

// ---- Kinds

// MLIR's name, such as "builtin.integer".
Str capi_type_name(TypeKind kind);
Str capi_attr_name(AttrKind kind);
MlirTypeID capi_type_id(TypeKind kind);
MlirTypeID capi_attr_id(AttrKind kind);

#define NAME_GETTER(function, name)                                                                \
    MlirStringRef function(void) {                                                                 \
        return wrap_str(name);                                                                     \
    }
#define ID_GETTER(function, id)                                                                    \
    MlirTypeID function(void) {                                                                    \
        return id;                                                                                 \
    }
// The condition is about `t`, or `a`.
#define TYPE_TEST(function, condition)                                                             \
    bool function(MlirType type) {                                                                 \
        const Type *t = type.ptr;                                                                  \
        return PRESENT(type) && (condition);                                                       \
    }
#define ATTR_TEST(function, condition)                                                             \
    bool function(MlirAttribute attr) {                                                            \
        const Attr *a = attr.ptr;                                                                  \
        return PRESENT(attr) && (condition);                                                       \
    }
#define EQUALITY(function, Handle)                                                                 \
    bool function(Handle first, Handle second) {                                                   \
        return first.ptr == second.ptr;                                                            \
    }
#define CONTEXT_GETTER(function, Handle)                                                           \
    MlirContext function(Handle handle) {                                                          \
        return (MlirContext){PRESENT(handle) ? CONTEXT_OF(handle) : NULL};                         \
    }

// ---- Between the files of this folder

// Receives the diagnostics of a context, or of none if that is null.
void capi_dispatch(void *context, const Diagnostic *diagnostic);
Place capi_place(MlirLocation location);
// Of the operation and all inside it.
void capi_unpack_locations(Op *op);
void capi_detach_handlers(ApiContext *api);
// Cleared memory for an object that has no context. Null, after a report, if there is none.
void *capi_allocate(size_t size, const char *function);
// Refuses what cannot stand before the dot in `!dialect.name`.
Str need_namespace(Context *ctx, MlirStringRef name);

Attr *need_expr(Context *ctx, MlirAffineExpr expr);
// It fails if the expression has a dimension or symbol past these counts.
Attr *need_within(Context *ctx, Attr *expr, uint32_t dims, uint32_t symbols);

// Null if the block was made without a context, and has met none since.
Context *context_of_block(const Block *block);
// A block with no context joins this one.
Block *need_block(Context *ctx, MlirBlock block);
void capi_free_adopted_blocks(ApiContext *api);
// These take any depth of nesting.
void capi_erase_op(Context *ctx, Op *op);
void capi_erase_block(Block *block);
// Refuses to put an operation into a block that is inside it.
void capi_check_placement(Context *ctx, const Block *block, const Op *op);
// As operation_verify, and it refuses unregistered operations unless the context allows them.
void capi_verify(Context *ctx, Op *op);
