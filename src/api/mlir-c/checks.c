// The entry guard, and the checks that turn a caller's mistake into a diagnostic.
#include "api/mlir-c/capi.h"

#include <stdio.h>
#include <stdlib.h>

void capi_leave(Entry *entry) {
    ApiContext *api = entry->api;
    guard_leave(&api->host);
    api->entry = entry->outer;
    if (entry->restores_source)
        api->ctx.source = entry->source;
    // What failed between a mark and its rewind has left its scratch memory behind.
    if (UNLIKELY(api->has_failed) && !api->entry) {
        arena_rewind(&api->ctx.scratch, (ArenaMark){0});
        api->has_failed = false;
    }
    if (entry->is_locked)
        lock_release(&api->lock);
}

void capi_borrow_source(Context *ctx) {
    Entry *entry = api_of(ctx)->entry;
    entry->restores_source = true;
    entry->source = ctx->source;
}

void *capi_temporary(Context *ctx, size_t count, size_t size) {
    Entry *entry = api_of(ctx)->entry;
    size_t words = (count * size + 7) / 8;
    if (words > COUNT_OF(entry->words) - entry->words_used)
        return arena_alloc(arena_open(ctx->host), count, size);
    entry->words_used += (uint32_t)words;
    return entry->words + entry->words_used - words;
}

void *capi_allocate(size_t size, const char *function) {
    void *memory = calloc(1, size);
    if (!memory)
        capi_report(NULL, function, "out of memory");
    return memory;
}

// ---- Reports

static void report_list(Context *ctx, MlirLocation location, const char *function,
                        const char *format, va_list arguments) {
    char message[MESSAGE_CAPACITY / 4];
    (void)vsnprintf(message, sizeof message, format, arguments);
    Host host = {.report = capi_dispatch, .report_user = ctx};
    Place place = capi_place(location);
    host_report(&host, SEVERITY_ERROR, &place, "%s: %s", function, message);
}

void capi_report(Context *ctx, const char *function, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_list(ctx, NO_LOCATION, function, format, arguments);
    va_end(arguments);
}

void capi_fail(Context *ctx, const char *format, ...) {
    const Entry *entry = api_of(ctx)->entry;
    va_list arguments;
    va_start(arguments, format);
    report_list(ctx, entry->location, entry->function, format, arguments);
    va_end(arguments);
    ctx->host->out_of_memory = false;
    host_unwind(ctx->host);
}

void capi_refuse(Context *ctx, const char *problem) {
    if (problem)
        capi_fail(ctx, "%s", problem);
}

void capi_report_null(Context *ctx, const char *function, const char *name) {
    capi_report(ctx, function, "'%s' is null", name);
}

#define OUT_OF_RANGE "position %jd is out of range; it must be below %ju"

void capi_report_position(Context *ctx, const char *function, int64_t position, uint64_t count) {
    if (ctx)
        capi_report(ctx, function, OUT_OF_RANGE, (intmax_t)position, (uintmax_t)count);
}

void capi_fail_handle(Context *ctx, const void *object, const char *what) {
    capi_fail(ctx, object ? "%s belongs to another context" : "%s is null", what);
}

// ---- Unwrapping

uint32_t need_position(Context *ctx, int64_t position, uint64_t count) {
    if ((uint64_t)position >= count)
        capi_fail(ctx, OUT_OF_RANGE, (intmax_t)position, (uintmax_t)count);
    return (uint32_t)position;
}

Type **need_types(Context *ctx, intptr_t count, const MlirType *types) {
    Type **list = TEMPORARY(ctx, Type *, need_count(ctx, count, types));
    for (intptr_t i = 0; i < count; i++)
        list[i] = need_type(ctx, types[i]);
    return list;
}

Attr **need_attrs(Context *ctx, intptr_t count, const MlirAttribute *attrs) {
    Attr **list = TEMPORARY(ctx, Attr *, need_count(ctx, count, attrs));
    for (intptr_t i = 0; i < count; i++)
        list[i] = need_attr(ctx, attrs[i]);
    return list;
}

Value **need_values(Context *ctx, intptr_t count, const MlirValue *values) {
    Value **list = TEMPORARY(ctx, Value *, need_count(ctx, count, values));
    for (intptr_t i = 0; i < count; i++)
        list[i] = need_value(ctx, values[i]);
    return list;
}

NamedAttr *need_named_attrs(Context *ctx, intptr_t count, const MlirNamedAttribute *attrs) {
    NamedAttr *list = TEMPORARY(ctx, NamedAttr, need_count(ctx, count, attrs));
    for (intptr_t i = 0; i < count; i++) {
        list[i].name = need_owned(ctx, attrs[i].name.ptr, CONTEXT_OF(attrs[i].name), "a name");
        list[i].value = need_attr(ctx, attrs[i].attribute);
    }
    return list;
}

Str need_namespace(Context *ctx, MlirStringRef name) {
    Str text = need_str(ctx, name);
    bool is_valid = text.length;
    for (size_t i = 0; i < text.length; i++) {
        char c = text.data[i];
        is_valid &= ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_' ||
                    (i && ((c >= '0' && c <= '9') || c == '$'));
    }
    if (!is_valid)
        capi_fail(ctx, "'%.*s' cannot be the name of a dialect", STR_ARG(text));
    return text;
}

#define WRONG_KIND "expected %s, but got %s"

Type *need_type_of(Context *ctx, MlirType type, TypeKind kind) {
    Type *t = need_type(ctx, type);
    if (t->kind != kind)
        capi_fail(ctx, WRONG_KIND, capi_type_name(kind).data, capi_type_name(t->kind).data);
    return t;
}

Attr *need_attr_of(Context *ctx, MlirAttribute attr, AttrKind kind) {
    Attr *a = need_attr(ctx, attr);
    if (a->code != kind)
        capi_fail(ctx, WRONG_KIND, capi_attr_name(kind).data, capi_attr_name(a->code).data);
    return a;
}

const Type *capi_wrong_type(const Type *type, const char *what, const char *function) {
    static const Type zero;
    capi_report(context_of_type(type), function, WRONG_KIND, what,
                type ? capi_type_name(type->kind).data : "a null type");
    return &zero;
}

const Attr *capi_wrong_attr(const Attr *attr, const char *what, const char *function) {
    static const Attr zero;
    capi_report(context_of_attr(attr), function, WRONG_KIND, what,
                attr ? capi_attr_name(attr->code).data : "a null attribute");
    return &zero;
}

const Type *capi_read_type(const Type *type, TypeKind kind, const char *function) {
    bool fits = type && type->kind == kind;
    return fits ? type : capi_wrong_type(type, capi_type_name(kind).data, function);
}

const Attr *capi_read_attr(const Attr *attr, AttrKind kind, const char *function) {
    return attr_is(attr, kind) ? attr : capi_wrong_attr(attr, capi_attr_name(kind).data, function);
}
