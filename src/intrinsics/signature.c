// Goes between a signature's descriptors and function types, in both directions.
#include "intrinsics/definition.h"

typedef struct Walk {
    Context *ctx;
    Descriptors rest;
    Overloads *overloads;
    bool is_final; // whether every overloaded type has been seen
} Walk;

static bool is_scalable(const Type *type) {
    return type_is_vector(type) && (type->flags & TYPE_IS_SCALABLE);
}

static bool same_length(const Type *a, const Type *b) {
    return type_is_vector(a) == type_is_vector(b) && type_lanes(a) == type_lanes(b) &&
           is_scalable(a) == is_scalable(b);
}

// These give null for a null element, and whenever there is no such type.
static Type *vector_of(Context *ctx, Type *element, uint64_t length, bool scalable) {
    if (!element || !length || length > LIMIT_VECTOR_LENGTH ||
        !(type_is_integer(element) || type_is_float(element) || type_is_pointer(element) ||
          element->kind == TYPE_TARGET))
        return NULL;
    return type_get(ctx, &(Type){.kind = TYPE_VECTOR,
                                 .flags = scalable ? TYPE_IS_SCALABLE : 0,
                                 .number = length,
                                 .element = element});
}

static Type *shaped_like(Context *ctx, const Type *shape, Type *element) {
    return type_is_vector(shape) ? vector_of(ctx, element, shape->number, is_scalable(shape))
                                 : element;
}

static Type *integer_of(Context *ctx, uint64_t bits) {
    return bits && bits < LIMIT_INTEGER_BITS ? type_integer(ctx, bits) : NULL;
}

static Type *half_as_wide(Context *ctx, const Type *scalar) {
    if (!scalar)
        return NULL;
    if (scalar->kind == TYPE_DOUBLE || scalar->kind == TYPE_FLOAT)
        return scalar->kind == TYPE_DOUBLE ? ctx->f32 : ctx->f16;
    return type_is_integer(scalar) && scalar->number % 2 == 0
               ? type_integer(ctx, scalar->number / 2)
               : NULL;
}

static Type *derive_from_vector(Context *ctx, const Descriptor *descriptor, const Type *vector) {
    Type *element = vector->element;
    uint64_t length = vector->number;
    switch (descriptor->kind) {
    case DESCRIPTOR_ELEMENT:
        return element;
    case DESCRIPTOR_ONE_NTH:
        length = descriptor->number && length % descriptor->number == 0
                     ? length / descriptor->number
                     : 0;
        break;
    case DESCRIPTOR_SUBDIVIDE_2:
        element = half_as_wide(ctx, element);
        length *= 2;
        break;
    case DESCRIPTOR_SUBDIVIDE_4:
        element = half_as_wide(ctx, half_as_wide(ctx, element));
        length *= 4;
        break;
    case DESCRIPTOR_BITCASTS:
        element = integer_of(ctx, type_scalar_bits(element));
        break;
    default:
        element = type_pointer(ctx, 0);
    }
    return vector_of(ctx, element, length, is_scalable(vector));
}

static Type *derive(Context *ctx, const Descriptor *descriptor, Type *source) {
    Type *scalar = type_scalar(source);
    switch (descriptor->kind) {
    case DESCRIPTOR_ARGUMENT:
        return source;
    case DESCRIPTOR_POINTER_TO:
        return type_pointer(ctx, 0);
    case DESCRIPTOR_EXTENDED:
        return shaped_like(ctx, source,
                           integer_of(ctx, type_is_integer(scalar) ? 2 * scalar->number : 0));
    case DESCRIPTOR_TRUNCATED:
        return type_is_float(source) ? NULL : shaped_like(ctx, source, half_as_wide(ctx, scalar));
    default:
        return type_is_vector(source) ? derive_from_vector(ctx, descriptor, source) : NULL;
    }
}

// Null if the descriptor is not a whole type by itself.
static Type *fixed_type(Context *ctx, const Descriptor *descriptor) {
    static const uint8_t kinds[DESCRIPTOR_END] = {
        [DESCRIPTOR_TOKEN] = TYPE_TOKEN, [DESCRIPTOR_METADATA] = TYPE_METADATA,
        [DESCRIPTOR_HALF] = TYPE_HALF,   [DESCRIPTOR_BFLOAT] = TYPE_BFLOAT,
        [DESCRIPTOR_FLOAT] = TYPE_FLOAT, [DESCRIPTOR_DOUBLE] = TYPE_DOUBLE,
        [DESCRIPTOR_QUAD] = TYPE_FP128,  [DESCRIPTOR_PPC_QUAD] = TYPE_PPC_FP128,
        [DESCRIPTOR_AMX] = TYPE_X86_AMX};
    switch (descriptor->kind) {
    case DESCRIPTOR_VOID:
        return ctx->void_type;
    case DESCRIPTOR_INTEGER:
        return integer_of(ctx, descriptor->number);
    case DESCRIPTOR_POINTER:
        return type_pointer(ctx, descriptor->number);
    case DESCRIPTOR_MMX:
        return type_vector(ctx, ctx->i64, 1);
    case DESCRIPTOR_SVCOUNT:
        return type_target(ctx, STR("aarch64.svcount"), 0, NULL, 0, NULL);
    default:
        return kinds[descriptor->kind] ? type_simple(ctx, kinds[descriptor->kind]) : NULL;
    }
}

static bool refers_to_overload(const Descriptor *descriptor) {
    return (descriptor->kind >= DESCRIPTOR_ARGUMENT && descriptor->kind <= DESCRIPTOR_BITCASTS) ||
           descriptor->kind >= DESCRIPTOR_POINTER_TO;
}

static bool is_of_kind(Type *type, OverloadKind kind) {
    switch (kind) {
    case OVERLOAD_INTEGER:
        return type_is_integer(type_scalar(type));
    case OVERLOAD_FLOAT:
        return type_is_float(type_scalar(type));
    case OVERLOAD_VECTOR:
        return type_is_vector(type);
    case OVERLOAD_POINTER:
        return type_is_pointer(type);
    default:
        return true;
    }
}

// Whether the type was the next overloaded one.
static bool take_overload(Walk *walk, uint32_t index, Type *type) {
    if (index != walk->overloads->count || index >= OVERLOAD_LIMIT)
        return false;
    walk->overloads->types[walk->overloads->count++] = type;
    return true;
}

static bool match_type(Walk *walk, Type *type);

// What refers to an overloaded type that comes later passes, until the final walk.
static bool match_overloaded(Walk *walk, const Descriptor *descriptor, Type *type) {
    if (descriptor->kind == DESCRIPTOR_ARGUMENT && descriptor->mode != OVERLOAD_MATCH &&
        take_overload(walk, descriptor->overload, type))
        return is_of_kind(type, descriptor->mode);
    if (descriptor->kind == DESCRIPTOR_ANY_POINTERS)
        take_overload(walk, descriptor->number, type);
    if (descriptor->kind == DESCRIPTOR_SAME_LENGTH && !match_type(walk, type_scalar(type)))
        return false;
    if (descriptor->overload >= walk->overloads->count)
        return !walk->is_final;
    Type *source = walk->overloads->types[descriptor->overload];
    switch (descriptor->kind) {
    case DESCRIPTOR_SAME_LENGTH:
        return same_length(type, source);
    case DESCRIPTOR_POINTER_TO:
        return type_is_pointer(type);
    case DESCRIPTOR_ANY_POINTERS:
    case DESCRIPTOR_POINTERS_TO_ELEMENT:
        return type_is_vector(type) && same_length(type, source) && type_is_pointer(type->element);
    default:
        return type == derive(walk->ctx, descriptor, source);
    }
}

static bool match_members(Walk *walk, const Type *type) {
    for (uint32_t i = 0; i < type->count; i++)
        if (!match_type(walk, type->members[i]))
            return false;
    return true;
}

static bool match_type(Walk *walk, Type *type) {
    if (walk->rest.next == walk->rest.end)
        return false;
    const Descriptor *descriptor = walk->rest.next++;
    if (refers_to_overload(descriptor))
        return match_overloaded(walk, descriptor, type);
    if (descriptor->kind == DESCRIPTOR_VECTOR)
        return type_is_vector(type) && type->number == descriptor->number &&
               is_scalable(type) == descriptor->mode && match_type(walk, type->element);
    if (descriptor->kind == DESCRIPTOR_STRUCT)
        return type->kind == TYPE_STRUCT && type->count == descriptor->number &&
               !(type->flags & (TYPE_IS_PACKED | TYPE_IS_IDENTIFIED)) && match_members(walk, type);
    return type == fixed_type(walk->ctx, descriptor);
}

static Match match_function(Walk *walk, const Type *function_type) {
    if (!match_type(walk, function_type->element))
        return MATCH_WRONG_RESULT;
    return match_members(walk, function_type) ? MATCH_OK : MATCH_WRONG_PARAMS;
}

Match signature_match_fixed(Context *ctx, Descriptors *signature, const Type *function_type,
                            Overloads *overloads) {
    overloads->count = 0;
    Walk walk = {ctx, *signature, overloads, false};
    Match match = match_function(&walk, function_type);
    if (match == MATCH_OK)
        match = match_function(&(Walk){ctx, *signature, overloads, true}, function_type);
    *signature = walk.rest;
    return match;
}

bool signature_match_vararg(Descriptors *rest, bool is_vararg) {
    if (rest->end - rest->next != 1)
        return rest->next == rest->end && !is_vararg;
    return rest->next++->kind == DESCRIPTOR_VARARG && is_vararg;
}

bool signature_match(Context *ctx, Descriptors signature, const Type *function_type,
                     Overloads *overloads) {
    return signature_match_fixed(ctx, &signature, function_type, overloads) == MATCH_OK &&
           signature_match_vararg(&signature, function_type->flags & TYPE_IS_VARARG);
}

static Type *make_type(Walk *walk);

static bool can_be_member(const Type *type) {
    return type && type->kind != TYPE_VOID && type->kind != TYPE_FUNCTION;
}

static Type *make_struct(Walk *walk, uint32_t count) {
    Type *members[INTRINSIC_TYPE_LIMIT];
    for (uint32_t i = 0; i < count; i++) {
        members[i] = make_type(walk);
        if (!can_be_member(members[i]))
            return NULL;
    }
    return type_struct(walk->ctx, count, members, false);
}

// Null if the overloaded types allow none.
static Type *make_type(Walk *walk) {
    const Descriptor *descriptor = walk->rest.next++;
    Type **overloads = walk->overloads->types;
    switch (descriptor->kind) {
    case DESCRIPTOR_VECTOR:
        return vector_of(walk->ctx, make_type(walk), descriptor->number, descriptor->mode);
    case DESCRIPTOR_STRUCT:
        return make_struct(walk, descriptor->number);
    case DESCRIPTOR_SAME_LENGTH:
        return shaped_like(walk->ctx, overloads[descriptor->overload], make_type(walk));
    case DESCRIPTOR_ANY_POINTERS:
        return overloads[descriptor->number];
    default:
        return refers_to_overload(descriptor)
                   ? derive(walk->ctx, descriptor, overloads[descriptor->overload])
                   : fixed_type(walk->ctx, descriptor);
    }
}

static Type *make_function(Walk *walk) {
    Type *result = make_type(walk), *params[INTRINSIC_TYPE_LIMIT];
    if (!result || result->kind == TYPE_FUNCTION)
        return NULL;
    uint32_t count = 0;
    for (; walk->rest.next < walk->rest.end && walk->rest.next->kind != DESCRIPTOR_VARARG;
         count++) {
        params[count] = make_type(walk);
        if (!can_be_member(params[count]))
            return NULL;
    }
    return type_function(walk->ctx, result, count, params, walk->rest.next < walk->rest.end);
}

Type *intrinsic_type(Context *ctx, const Intrinsic *intrinsic, uint32_t count,
                     Type *const *overloads) {
    uint32_t wanted = intrinsic->row->overload_count;
    if (count != wanted)
        fail_at(ctx, NULL, "'%s' takes %u overloaded type%s, not %u" NOTE "%s",
                intrinsic->name.data, wanted, wanted == 1 ? "" : "s", count,
                intrinsic_expected_signature(ctx, intrinsic->id));
    Overloads given = {count, {0}};
    copy_bytes(given.types, overloads, count * sizeof(Type *));
    Type *type = make_function(&(Walk){ctx, intrinsic->signature, &given, true});
    if (type && signature_match(ctx, intrinsic->signature, type, &given))
        return type;
    Text list = {.arena = &ctx->scratch};
    for (uint32_t i = 0; i < count; i++) {
        text_put(&list, i ? ", " : "");
        type_print(&list, overloads[i]);
    }
    fail_at(ctx, NULL, "'%s' cannot be overloaded on %.*s" NOTE "%s", intrinsic->name.data,
            STR_ARG(text_str(&list)), intrinsic_expected_signature(ctx, intrinsic->id));
}

static void print_descriptor(Context *ctx, Text *text, Descriptors *rest);

static void print_list(Context *ctx, Text *text, Descriptors *rest, uint32_t count) {
    for (uint32_t i = 0; i < count && rest->next < rest->end; i++) {
        text_put(text, i ? ", " : "");
        print_descriptor(ctx, text, rest);
    }
}

static void print_descriptor(Context *ctx, Text *text, Descriptors *rest) {
    static const char relations[DESCRIPTOR_END][26] = {
        [DESCRIPTOR_EXTENDED] = "twice as wide as ",
        [DESCRIPTOR_TRUNCATED] = "half as wide as ",
        [DESCRIPTOR_ONE_NTH] = " of the lanes of ",
        [DESCRIPTOR_SAME_LENGTH] = " for each lane of ",
        [DESCRIPTOR_ELEMENT] = "element of ",
        [DESCRIPTOR_SUBDIVIDE_2] = "halved lanes of ",
        [DESCRIPTOR_SUBDIVIDE_4] = "quartered lanes of ",
        [DESCRIPTOR_BITCASTS] = "integers as wide as ",
        [DESCRIPTOR_POINTER_TO] = "pointer to ",
        [DESCRIPTOR_POINTERS_TO_ELEMENT] = "pointer for each lane of "};
    const Descriptor *descriptor = rest->next++;
    if (descriptor->kind == DESCRIPTOR_ANY_POINTERS) {
        text_format(text, "T%u", descriptor->number);
    } else if (refers_to_overload(descriptor)) {
        if (descriptor->kind == DESCRIPTOR_ONE_NTH)
            text_format(text, "1/%u", descriptor->number);
        print_list(ctx, text, rest, descriptor->kind == DESCRIPTOR_SAME_LENGTH);
        text_format(text, "%sT%u", relations[descriptor->kind], descriptor->overload);
    } else if (descriptor->kind == DESCRIPTOR_VECTOR) {
        text_format(text, "<%s%u x ", descriptor->mode ? "vscale x " : "", descriptor->number);
        print_list(ctx, text, rest, 1);
        text_put(text, ">");
    } else if (descriptor->kind == DESCRIPTOR_STRUCT) {
        text_put(text, "{ ");
        print_list(ctx, text, rest, descriptor->number);
        text_put(text, " }");
    } else if (descriptor->kind == DESCRIPTOR_VARARG) {
        text_put(text, "...");
    } else {
        type_print(text, fixed_type(ctx, descriptor));
    }
}

const char *intrinsic_expected_signature(Context *ctx, uint32_t id) {
    static const char kinds[][36] = {"any type", "an integer or a vector of integers",
                                     "a float or a vector of floats", "a vector", "a pointer"};
    Intrinsic intrinsic = intrinsic_get(ctx, id);
    Descriptors rest = intrinsic.signature;
    Text text = {.arena = &ctx->scratch};
    text_put(&text, "the signature of ");
    text_put_str(&text, intrinsic.name);
    text_put(&text, " is ");
    print_descriptor(ctx, &text, &rest);
    text_put(&text, " (");
    print_list(ctx, &text, &rest, UINT32_MAX);
    text_put(&text, ")");
    for (const Descriptor *d = intrinsic.signature.next; d < intrinsic.signature.end; d++) {
        if (d->kind == DESCRIPTOR_ARGUMENT && d->mode != OVERLOAD_MATCH)
            text_format(&text, "%sT%u is %s", d->overload ? ", " : ", where ", d->overload,
                        kinds[d->mode]);
        else if (d->kind == DESCRIPTOR_ANY_POINTERS)
            text_format(&text, "%sT%u has a pointer for each lane of T%u",
                        d->number ? ", " : ", where ", d->number, d->overload);
    }
    return text_str(&text).data;
}
