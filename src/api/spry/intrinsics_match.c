// spry/intrinsics.h: type descriptors, and matching function types against them.
#include "api/spry/intrinsics.h"

_Static_assert((int)SPRY_DESCRIPTOR_VEC_OF_PTRS_TO_ELT == DESCRIPTOR_END - 1 &&
                   (int)SPRY_OVERLOAD_LIMIT == OVERLOAD_LIMIT,
               "the public constants are the internal ones");

// More than any signature has. It bounds the recursion over a caller's list.
enum { DESCRIPTOR_LIMIT = 512 };

#define KIND(name) (1U << DESCRIPTOR_##name)
enum {
    FLOAT_KINDS =
        KIND(HALF) | KIND(BFLOAT) | KIND(FLOAT) | KIND(DOUBLE) | KIND(QUAD) | KIND(PPC_QUAD),
    // Their field is a number << 16 | an overload.
    PAIR_KINDS = KIND(ONE_NTH) | KIND(ANY_POINTERS),
    // Their field is an overload << 3 | its kind.
    ARGUMENT_KINDS = KIND(ARGUMENT) | KIND(EXTENDED) | KIND(TRUNCATED) | KIND(SAME_LENGTH) |
                     KIND(ELEMENT) | KIND(SUBDIVIDE_2) | KIND(SUBDIVIDE_4) | KIND(BITCASTS) |
                     KIND(POINTER_TO) | KIND(POINTERS_TO_ELEMENT),
};

static bool is_among(unsigned kind, unsigned kinds) {
    return kind < DESCRIPTOR_END && (kinds >> kind & 1);
}

SpryDescriptor spry_descriptor_get(SpryDescriptorKind kind, uint32_t field) {
    return (SpryDescriptor){kind, field, false};
}

SpryDescriptor spry_descriptor_get_pair(SpryDescriptorKind kind, uint16_t high, uint16_t low) {
    return spry_descriptor_get(kind, (uint32_t)high << 16 | low);
}

SpryDescriptor spry_descriptor_get_vector(uint32_t width, bool is_scalable) {
    return (SpryDescriptor){SPRY_DESCRIPTOR_VECTOR, width, is_scalable};
}

static SpryDescriptor wrap_descriptor(const Descriptor *d) {
    SpryDescriptorKind kind = (SpryDescriptorKind)d->kind;
    if (is_among(d->kind, PAIR_KINDS))
        return spry_descriptor_get_pair(kind, (uint16_t)d->number, d->overload);
    if (is_among(d->kind, ARGUMENT_KINDS))
        return spry_descriptor_get(kind, (uint32_t)d->overload << 3 | d->mode);
    return (SpryDescriptor){kind, d->number, d->mode};
}

static Descriptor need_descriptor(Context *ctx, SpryDescriptor d) {
    uint8_t kind = (uint8_t)d.kind;
    if (!is_among(d.kind, ~0U))
        capi_fail(ctx, "there is no descriptor of kind %d", (int)d.kind);
    if (is_among(kind, PAIR_KINDS))
        return (Descriptor){kind, 0, (uint16_t)d.field, d.field >> 16};
    if (!is_among(kind, ARGUMENT_KINDS))
        return (Descriptor){kind, d.is_scalable, 0, d.field};
    uint8_t mode = d.field & 7;
    if (d.field >> 3 >= OVERLOAD_LIMIT || (mode > OVERLOAD_POINTER && mode != OVERLOAD_MATCH))
        capi_fail(ctx, "%u is no argument number and kind", d.field);
    return (Descriptor){kind, mode, (uint16_t)(d.field >> 3)};
}

static uint32_t need_field(Context *ctx, SpryDescriptor d, unsigned kinds) {
    if (!is_among(d.kind, kinds))
        capi_fail(ctx, "a descriptor of kind %d has no such number", (int)d.kind);
    return d.field;
}

#define ACCESSOR(name, kinds, part)                                                                \
    int64_t spry_descriptor_##name(MlirContext context, SpryDescriptor d) {                        \
        ENTER(context, -1);                                                                        \
        uint32_t field = need_field(ctx, d, kinds);                                                \
        return part; /* NOLINT(bugprone-macro-parentheses) */                                      \
    }

ACCESSOR(integer_width, KIND(INTEGER), field)
ACCESSOR(address_space, KIND(POINTER), field)
ACCESSOR(struct_elements, KIND(STRUCT), field)
ACCESSOR(vector_width, KIND(VECTOR), field)
ACCESSOR(argument_number, ARGUMENT_KINDS, field >> 3)
ACCESSOR(argument_kind, ARGUMENT_KINDS, field & 7)
ACCESSOR(overload_arg_number, KIND(ANY_POINTERS), field >> 16)
ACCESSOR(vector_divisor, KIND(ONE_NTH), field >> 16)
ACCESSOR(ref_arg_number, PAIR_KINDS, field & 0xFFFF)

int64_t spry_descriptor_float_width(MlirContext context, SpryDescriptor d) {
    static const uint8_t widths[DESCRIPTOR_END] = {
        [DESCRIPTOR_HALF] = 16,   [DESCRIPTOR_BFLOAT] = 16, [DESCRIPTOR_FLOAT] = 32,
        [DESCRIPTOR_DOUBLE] = 64, [DESCRIPTOR_QUAD] = 128,  [DESCRIPTOR_PPC_QUAD] = 128};
    ENTER(context, -1);
    need_field(ctx, d, FLOAT_KINDS);
    return widths[d.kind];
}

intptr_t spry_intrinsic_descriptors(MlirContext context, SpryIntrinsic id, intptr_t capacity,
                                    SpryDescriptor *descriptors) {
    ENTER(context, 0);
    Descriptors signature = need_intrinsic(ctx, id).signature;
    intptr_t count = signature.end - signature.next, room = need_count(ctx, capacity, descriptors);
    for (intptr_t i = 0; i < MIN(count, room); i++)
        descriptors[i] = wrap_descriptor(&signature.next[i]);
    return count;
}

static Descriptors need_list(Context *ctx, const SpryDescriptorList *list) {
    if (!list)
        capi_fail(ctx, "the list of descriptors is null");
    uint32_t count = need_count(ctx, list->count, list->descriptors);
    if (count > DESCRIPTOR_LIMIT)
        capi_fail(ctx, "there are more than %d descriptors", DESCRIPTOR_LIMIT);
    Descriptor *descriptors = TEMPORARY(ctx, Descriptor, count + 1);
    for (uint32_t i = 0; i < count; i++)
        descriptors[i] = need_descriptor(ctx, list->descriptors[i]);
    return (Descriptors){descriptors, descriptors + count};
}

static void advance_list(SpryDescriptorList *list, Descriptors rest) {
    intptr_t used = list->count - (rest.end - rest.next);
    if (used)
        *list = (SpryDescriptorList){list->descriptors + used, list->count - used};
}

static void give_overloads(SpryOverloadTypes *out, const Overloads *overloads, bool matched) {
    if (!out)
        return;
    out->count = matched ? overloads->count : 0;
    for (intptr_t i = 0; i < out->count; i++)
        out->types[i] = wrap_type(overloads->types[i]);
}

SpryMatchResult spry_intrinsic_match_signature(MlirType function_type, SpryDescriptorList *list,
                                               SpryOverloadTypes *overloads) {
    ENTER(function_type, SPRY_MATCH_MISTAKE);
    Type *type = need_type_of(ctx, function_type, TYPE_FUNCTION);
    Descriptors rest = need_list(ctx, list);
    Overloads found;
    Match match = signature_match_fixed(ctx, &rest, type, &found);
    advance_list(list, rest);
    give_overloads(overloads, &found, match == MATCH_OK);
    return (SpryMatchResult)match;
}

MlirLogicalResult spry_intrinsic_match_vararg(MlirContext context, bool is_vararg,
                                              SpryDescriptorList *list) {
    ENTER(context, wrap_result(false));
    Descriptors rest = need_list(ctx, list);
    bool matched = signature_match_vararg(&rest, is_vararg);
    advance_list(list, rest);
    return wrap_result(matched);
}

static bool find_overloads(Context *ctx, uint32_t id, Type *type, SpryOverloadTypes *overloads) {
    Instance instance;
    bool matched = id && instance_match(ctx, need_intrinsic(ctx, id).id, type, &instance);
    give_overloads(overloads, &instance.overloads, matched);
    return matched;
}

bool spry_intrinsic_signature(SpryIntrinsic id, MlirType function_type,
                              SpryOverloadTypes *overloads) {
    ENTER(function_type, false);
    return find_overloads(ctx, id, need_type_of(ctx, function_type, TYPE_FUNCTION), overloads);
}

bool spry_intrinsic_function_signature(MlirOperation function, SpryOverloadTypes *overloads) {
    ENTER(function, false);
    uint32_t id;
    Type *type = need_function(ctx, function, &id);
    return find_overloads(ctx, id, type, overloads);
}
