// Operations on the lanes that a mask, and maybe a length, enables.
#include "intrinsics/intrinsics.h"
#include "lower/expand/expansion.h"

// A predicated intrinsic's signature takes any vector, whatever the plain one takes.
static bool fits_intrinsic(const Expansion *x, uint32_t id, uint32_t count) {
    Context *ctx = x->b->ctx;
    Type **params = NEW_ARRAY(&ctx->scratch, Type *, count);
    for (uint32_t i = 0; i < count; i++)
        params[i] = x->args[i]->type;
    return intrinsic_declare_by_type(x->l->module, intrinsic_base_name(ctx, id),
                                     type_function(ctx, x->type, count, params, false));
}

// The variant is the operation. Disabled lanes are poison, so they may be computed too.
Value *expand_predicated(const Expansion *x) {
    uint32_t count = x->count - 2;
    require_valid_call(x, x->variant >= INTRINSIC_COUNT || fits_intrinsic(x, x->variant, count));
    return expand_operation(x, x->variant, x->type, count, x->args);
}

// The variant is the instruction. Disabled lanes are divided by one.
Value *expand_masked_division(const Expansion *x) {
    Builder *b = x->b;
    require_valid_call(x, type_is_integer(x->type->element));
    Value *active = x->count > 3 ? build_active_lanes(x, x->args[2], x->args[3]) : x->args[2];
    Value *divisor = build_select(b, active, x->args[1], build_int(b, x->type, 1));
    return expand_binary(x, x->variant, x->args[0], divisor);
}

Value *expand_merge(const Expansion *x) {
    Value *active = build_active_lanes(x, x->args[0], x->args[3]);
    return build_select(x->b, active, x->args[1], x->args[2]);
}

typedef struct LaneAccess {
    uint32_t layout; // LANES_*
    Type *vector;
    Value *stored;  // null for a load
    Value *address; // for packed lanes, of the next one
    Value *stride;
    Value *mask;
    uint64_t alignment, lane_size;
    bool shares_bytes; // as the lanes of <8 x i1> do
} LaneAccess;

// The arguments are [the vector to store,] address, [stride,] mask, [length or other lanes].
static LaneAccess lane_access(const Expansion *x) {
    Layout *layout = &x->l->module->layout;
    uint32_t at = 0;
    LaneAccess access = {.layout = x->variant & LANES_MASK};
    access.stored = x->variant & STORES ? x->args[at++] : NULL;
    access.vector = access.stored ? access.stored->type : x->type;
    access.alignment = arg_alignment(x, at);
    access.address = x->args[at++];
    if (access.layout == LANES_STRIDED) {
        require_valid_call(x, type_is_integer(x->args[at]->type));
        access.stride =
            build_resize(x->b, x->args[at++], offset_type(x, access.address->type), true);
    }
    access.mask = x->args[at];
    if (x->variant & HAS_LENGTH)
        access.mask = build_active_lanes(x, access.mask, x->args[at + 1]);

    uint64_t bits = layout_bits(layout, access.vector->element);
    access.shares_bytes = access.layout == LANES_ADJACENT && bits % 8;
    access.lane_size =
        access.layout == LANES_ADJACENT ? bits / 8 : layout_size(layout, access.vector->element);
    return access;
}

static Value *lane_address(Builder *b, const LaneAccess *access, uint32_t lane) {
    switch (access->layout) {
    case LANES_ADJACENT:
        return build_byte_offset(b, access->address, lane * access->lane_size);
    case LANES_ANYWHERE:
        return build_extract(b, access->address, lane);
    case LANES_STRIDED:
        return build_offset(b, access->address, b->ctx->i8,
                            build_binary_int(b, OP_MUL, access->stride, lane));
    default:
        return access->address;
    }
}

// Goes through the bytes that hold any of the lane.
static Value *access_lane_bits(Builder *b, const LaneAccess *access, uint32_t lane) {
    Type *element = access->vector->element;
    uint64_t start = lane * element->number;
    uint32_t from = start % 8, to = from + (uint32_t)element->number;
    Type *type = type_integer(b->ctx, align_up(to, 8));
    Value *address = build_byte_offset(b, access->address, start / 8);
    Value *bytes = &build_load(b, type, address, 1)->value;
    if (!access->stored)
        return build_resize(b, build_shift(b, OP_LSHR, bytes, from), element, false);
    bytes = build_binary(b, OP_AND, bytes, build_not(b, build_bit_range(b, type, from, to)));
    Value *bits = build_resize(b, build_extract(b, access->stored, lane), type, false);
    build_store(b, build_binary(b, OP_OR, bytes, build_shift(b, OP_SHL, bits, from)), address, 1);
    return NULL;
}

// Null for a store.
static Value *access_lane(Builder *b, const LaneAccess *access, uint32_t lane) {
    if (access->shares_bytes)
        return access_lane_bits(b, access, lane);
    Value *address = lane_address(b, access, lane);
    uint64_t alignment = access->layout == LANES_ANYWHERE
                             ? access->alignment
                             : alignment_at(access->alignment, access->lane_size);
    if (access->layout == LANES_STRIDED) {
        Attr *stride = value_as(access->stride, ATTR_INTEGER);
        alignment = stride ? alignment_at(alignment, stride->number) : 1;
    }
    if (!access->stored)
        return &build_load(b, access->vector->element, address, alignment)->value;
    build_store(b, build_extract(b, access->stored, lane), address, alignment);
    return NULL;
}

// A constant mask spares the branch.
static Value *access_lane_if(Builder *b, const LaneAccess *access, uint32_t lane, Value *active,
                             Value *otherwise) {
    Attr *constant = value_as_constant(active);
    if (constant)
        return attr_is(constant, ATTR_INTEGER) && constant->number ? access_lane(b, access, lane)
                                                                   : otherwise;
    Block *join = condition_begin(b, active, otherwise);
    return condition_end(b, join, access_lane(b, access, lane));
}

Value *expand_masked_access(const Expansion *x) {
    Builder *b = x->b;
    LaneAccess access = lane_access(x);
    Attr *uniform = uniform_constant(x, access.mask);
    if (access.layout == LANES_ADJACENT && uniform && uniform->number)
        return access.stored
                   ? &build_store(b, access.stored, access.address, access.alignment)->value
                   : &build_load(b, x->type, access.address, access.alignment)->value;

    Value *others = NULL, **lanes = scratch_values(x, type_lanes(access.vector));
    if (!access.stored)
        others = x->variant & HAS_LENGTH ? build_zero(b, x->type) : x->args[2];
    for (uint32_t i = 0; i < type_lanes(access.vector); i++) {
        Value *active = build_extract(b, access.mask, i);
        lanes[i] =
            access_lane_if(b, &access, i, active, others ? build_extract(b, others, i) : NULL);
        if (access.layout == LANES_PACKED) {
            Value *step = build_cast(b, OP_ZEXT, active, offset_type(x, access.address->type));
            access.address = build_offset(b, access.address, access.vector->element, step);
        }
    }
    return others ? build_composite(b, x->type, lanes) : NULL;
}

// A GPU cannot tell whether a load would fault, so this reads the first lane alone, as it may.
Value *expand_first_faulting_load(const Expansion *x) {
    Value *length =
        expand_binary(x, INTRINSIC_umin, x->args[2], build_int(x->b, x->args[2]->type, 1));
    Value *lanes = expand_operation(x, INTRINSIC_vp_load, x->type->members[0],
                                    LIST(Value *, x->args[0], x->args[1], length));
    return build_pair(x, lanes, length);
}

// The variant is the operation that updates a bucket. Lanes may name the same one.
Value *expand_histogram(const Expansion *x) {
    Builder *b = x->b;
    Value *buckets = x->args[0], *amount = x->args[1];
    require_valid_call(x, type_is_pointer(buckets->type->element) && type_is_integer(amount->type));
    for (uint32_t i = 0; i < type_lanes(buckets->type); i++) {
        Block *join = condition_begin(b, build_extract(b, x->args[2], i), NULL);
        Value *bucket = build_extract(b, buckets, i);
        Value *old = &build_load(b, amount->type, bucket, 0)->value;
        build_store(b, expand_binary(x, x->variant, old, amount), bucket, 0);
        condition_end(b, join, NULL);
    }
    return NULL;
}
