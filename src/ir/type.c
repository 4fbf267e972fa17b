// Making types, and working out what they hold.
#include "ir/attr.h"
#include "ir/uniquer.h"
#include "support/map.h"

static const struct {
    const char *keyword;
    uint32_t bits;
} type_kinds[TYPE_KIND_COUNT] = {
#define TYPE(kind, keyword, bits) {keyword, bits},
#include "ir/tables/type_kinds.def"
// After LLVM's, as in TypeKind.
#include "ir/tables/mlir_builtin_types.def"
#undef TYPE
};

enum { EPOCH_MASK = 0xFFFFFF };

static bool is_identified(const Type *type) {
    return type->kind == TYPE_STRUCT && (type->flags & TYPE_IS_IDENTIFIED);
}

// What a type adds to the traits of its parts.
static uint16_t own_traits(const Type *type) {
    uint64_t n = type->number;
    switch (type->kind) {
    case TYPE_INTEGER:
        if (type->flags || n == 0)
            return HAS_FOREIGN;
        if (n == 1)
            return HAS_BOOL;
        return n >= 8 && n <= 64 && is_power_of_two(n) ? 0 : HAS_ODD_INTEGER;
    case TYPE_HALF:
    case TYPE_FLOAT:
    case TYPE_DOUBLE:
        return 0;
    case TYPE_BFLOAT:
        return HAS_BFLOAT;
    case TYPE_POINTER:
        return HAS_POINTER;
    case TYPE_VECTOR: {
        bool usual = (n == 2 || n == 3 || n == 4 || n == 8 || n == 16) &&
                     (type_is_integer(type->element) || type_is_float(type->element));
        return (usual ? 0 : HAS_ODD_VECTOR) | (n > 4 ? HAS_LONG_VECTOR : 0) |
               (type->flags & TYPE_IS_SCALABLE ? HAS_SCALABLE : 0);
    }
    case TYPE_ARRAY:
    case TYPE_STRUCT:
        if (type->flags & TYPE_IS_OPAQUE)
            return HAS_AGGREGATE | HAS_OPAQUE | HAS_UNSIZED;
        return HAS_AGGREGATE | (type_part_count(type) ? 0 : HAS_EMPTY);
    case TYPE_TARGET:
        return HAS_HANDLE;
    default:
        if (type->kind > TYPE_LAST_LLVM_KIND)
            return HAS_FOREIGN;
        return type_is_float(type) ? HAS_WIDE_FLOAT : HAS_UNSIZED;
    }
}

// A struct that holds itself sees its own old traits, and so stays unsized.
static void work_out_traits(Context *ctx, Type *type, uint32_t depth_above) {
    type->epoch = ctx->struct_epoch & EPOCH_MASK;
    uint16_t traits = 0;
    uint32_t depth = 0;
    for (uint32_t i = 0; i <= type->count; i++) {
        Type *part = i < type->count ? type->members[i] : type->element;
        if (!part)
            continue;
        if (depth_above < LIMIT_NESTING && (part->traits & HAS_OPAQUE) &&
            part->epoch != type->epoch)
            work_out_traits(ctx, part, depth_above + 1);
        traits |= part->traits;
        depth = MAX(depth, part->depth + 1U);
    }
    if (type->params)
        depth = MAX(depth, type->params->depth + 1U);
    if (depth + depth_above > LIMIT_NESTING)
        fail_nesting(ctx, "a type");
    type->traits = own_traits(type) | (type->kind == TYPE_TARGET ? 0 : traits);
    type->depth = (uint8_t)depth;
}

uint16_t type_refresh_traits(Context *ctx, Type *type) {
    if (type->epoch != (ctx->struct_epoch & EPOCH_MASK))
        work_out_traits(ctx, type, 0);
    return type->traits;
}

static bool same_type(const void *object, const void *key) {
    const Type *a = object, *b = key;
    if (a->kind != b->kind || a->params != b->params || is_identified(a) != is_identified(b))
        return false;
    return is_identified(a) ||
           (a->flags == b->flags && a->number == b->number && a->element == b->element &&
            a->count == b->count &&
            (!a->count || !memcmp(a->members, b->members, a->count * sizeof(Type *))));
}

static Type *create(Context *ctx, const Type *key) {
    Type *type = arena_copy(&ctx->arena, key, sizeof *key);
    type->members =
        key->count ? arena_copy(&ctx->arena, key->members, key->count * sizeof(Type *)) : NULL;
    type->ctx = ctx;
    work_out_traits(ctx, type, 0);
    type->index = ctx->type_count++;
    return type;
}

Type *type_get(Context *ctx, const Type *key) {
    uint64_t mixed = hash_mix(key->kind, KEY(key->params));
    mixed = hash_mix(hash_mix(mixed, key->number), KEY(key->element));
    for (uint32_t i = 0; i < key->count; i++)
        mixed = hash_mix(mixed, KEY(key->members[i]));
    uint32_t hash = uniquer_hash(mixed);
    for (const Context *owner = ctx; owner; owner = owner->parent) {
        Type *known = uniquer_find(&owner->types, hash, key, same_type);
        if (known)
            return known;
    }
    Type *type = create(ctx, key);
    uniquer_add(&ctx->arena, &ctx->types, hash, type);
    return type;
}

Type *type_simple(Context *ctx, TypeKind kind) {
    return type_get(ctx, &(Type){.kind = (uint8_t)kind});
}

Type *type_integer(Context *ctx, uint64_t bits) {
    if (bits == 32 || bits == 64)
        return bits == 32 ? ctx->i32 : ctx->i64;
    if (bits > LIMIT_INTEGER_BITS)
        fail_at(ctx, NULL, "an integer is wider than %d bits, which is Spry's limit",
                LIMIT_INTEGER_BITS);
    return type_get(ctx, &(Type){.kind = TYPE_INTEGER, .number = bits});
}

Type *type_pointer(Context *ctx, uint64_t address_space) {
    if (address_space < COMMON_ADDRESS_SPACES)
        return ctx->pointers[address_space];
    return type_get(ctx, &(Type){.kind = TYPE_POINTER, .number = address_space});
}

Type *type_vector(Context *ctx, Type *element, uint64_t length) {
    return type_get(ctx, &(Type){.kind = TYPE_VECTOR, .number = length, .element = element});
}

Type *type_array(Context *ctx, Type *element, uint64_t length) {
    return type_get(ctx, &(Type){.kind = TYPE_ARRAY, .number = length, .element = element});
}

Type *type_struct(Context *ctx, uint32_t count, Type *const *members, bool packed) {
    return type_get(ctx, &(Type){.kind = TYPE_STRUCT,
                                 .flags = packed ? TYPE_IS_PACKED : 0,
                                 .members = (Type **)members,
                                 .count = count});
}

Type *type_function(Context *ctx, Type *result, uint32_t count, Type *const *params, bool vararg) {
    return type_get(ctx, &(Type){.kind = TYPE_FUNCTION,
                                 .flags = vararg ? TYPE_IS_VARARG : 0,
                                 .element = result,
                                 .members = (Type **)params,
                                 .count = count});
}

Type *type_target(Context *ctx, Str name, uint32_t type_count, Type *const *types,
                  uint32_t number_count, const int32_t *numbers) {
    Attr *params[] = {attr_string(ctx, name), attr_int_list(ctx, number_count, numbers)};
    return type_get(ctx, &(Type){.kind = TYPE_TARGET,
                                 .members = (Type **)types,
                                 .count = type_count,
                                 .params = attr_array(ctx, 2, params)});
}

Type *type_identified_struct(Context *ctx, Str name) {
    Type key = {.kind = TYPE_STRUCT,
                .flags = TYPE_IS_IDENTIFIED | TYPE_IS_OPAQUE,
                .params = attr_string(ctx, name)};
    return name.length ? type_get(ctx, &key) : create(ctx, &key);
}

void type_set_body(Context *ctx, Type *type, uint32_t count, Type *const *members, bool packed) {
    type->members = arena_copy(&ctx->arena, members, count * sizeof(Type *));
    type->count = count;
    type->flags = TYPE_IS_IDENTIFIED | (packed ? TYPE_IS_PACKED : 0);
    ctx->struct_epoch++;
    work_out_traits(ctx, type, 0);
}

Type *type_struct_named_like(Context *ctx, Str name, uint32_t count, Type *const *members,
                             bool packed) {
    Type *type = type_identified_struct(ctx, name);
    uint8_t flags = TYPE_IS_IDENTIFIED | (packed ? TYPE_IS_PACKED : 0);
    enum { COUNTED_NAMESAKES = 4 };
    uint64_t jump = 0;
    for (uint32_t number = 1;; number++) {
        // A caller's context is not ours to change.
        if ((type->flags & (TYPE_IS_OPAQUE | TYPE_IS_SEALED)) == TYPE_IS_OPAQUE && type->ctx == ctx)
            type_set_body(ctx, type, count, members, packed);
        if (type->flags == flags && type->count == count &&
            (!count || !memcmp(type->members, members, count * sizeof *members)))
            return type;
        // Every module may have a %struct.anon, so after a few the body says where to look.
        for (uint32_t i = 0; number == COUNTED_NAMESAKES && i < count; i++)
            jump = hash_mix(jump, members[i]->index);
        Str numbered = arena_format(&ctx->arena, "%.*s.%u", STR_ARG(name), number + (uint32_t)jump);
        type = type_identified_struct(ctx, numbered);
    }
}

Type *type_shaped_like(Context *ctx, const Type *shape, Type *element) {
    if (!type_is_vector(shape))
        return element;
    return type_get(ctx, &(Type){.kind = TYPE_VECTOR,
                                 .flags = shape->flags,
                                 .number = shape->number,
                                 .element = element});
}

Str type_name(const Type *type) {
    return attr_str(type->kind == TYPE_TARGET ? type->params->items[0] : type->params);
}

const Attr *type_target_numbers(const Type *type) {
    return type->params->items[1];
}

const char *type_keyword(TypeKind kind) {
    return type_kinds[kind].keyword;
}

uint32_t type_scalar_bits(const Type *type) {
    if (type_is_vector(type))
        type = type->element;
    return type_is_integer(type) ? (uint32_t)type->number : type_kinds[type->kind].bits;
}

FloatFormat type_float_format(const Type *type) {
    static const FloatFormat formats[] = {{5, 10}, {8, 7}, {8, 23}, {11, 52}};
    return formats[MIN(type->kind, TYPE_DOUBLE) - TYPE_HALF];
}
