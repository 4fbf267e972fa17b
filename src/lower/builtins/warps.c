// The device functions of CUDA and HIP: barriers, votes and shuffles among the lanes of a warp.
//
// Such code is written for one size of warp, so require_warp_sizes has each kernel that reaches it
// ask for sub-groups of that size:
//
//   call i32 @llvm.nvvm.read.ptx.sreg.laneid()   =>   !intel_reqd_sub_group_size !{i32 32}
#include "lower/builtins/call.h"

// Notes that the function depends on it.
static uint32_t warp_size(Call *c) {
    Lowering *l = c->x->l;
    Symbol *function = c->b->function;
    bool is_wide =
        str_starts_with(c->builtin->name, "llvm.amdgcn.") &&
        str_contains(attr_str(function_attribute(function, "target-features")), "+wavefrontsize64");
    Symbols *users = is_wide ? &l->users_of_64_lanes : &l->users_of_32_lanes;
    if (!users->count || vec_last(users) != function)
        vec_push(l->arena, users, function);
    return is_wide ? 64 : 32;
}

static void require_size(Lowering *l, Symbols *users, uint32_t size) {
    Context *ctx = l->ctx;
    if (!users->count)
        return;
    stop_exporting(l, users, "the size of a warp");
    add_dependents(l, users);
    Attr *wanted = node_tuple(ctx, LIST(Attr *, const_int(ctx, ctx->i32, size)));
    for (uint32_t i = 0; i < users->count; i++) {
        Symbol *kernel = users->items[i];
        if (!kernel->entry_point)
            continue;
        const Attr *asked = op_attachment(kernel->op, "!intel_reqd_sub_group_size");
        if (!is_kernel(kernel) || (asked && attr_number(tuple_item(asked, 0)) != size))
            fail_at(ctx, kernel->op, "'%.*s' needs warps of %u lanes, and cannot ask for them",
                    STR_ARG(symbol_name(kernel)), size);
        op_set_attachment(ctx, kernel->op, attr_string(ctx, STR("!intel_reqd_sub_group_size")),
                          wanted);
    }
}

bool has_device_intrinsics(const Lowering *l) {
    FOR_EACH_SYMBOL (function, l->module)
        if (function->is_target_intrinsic && !function->intrinsic &&
            !str_starts_with(symbol_name(function), "llvm.fpbuiltin."))
            return true;
    return false;
}

void require_warp_sizes(Lowering *l) {
    require_size(l, &l->users_of_32_lanes, 32);
    require_size(l, &l->users_of_64_lanes, 64);
}

// ---- Places

Value *as_warp_size(Call *c) {
    return word(c, warp_size(c));
}

// The code is the system value.
Value *as_warp_value(Call *c) {
    warp_size(c);
    return build_work_item_query(c->x->l, c->b, c->builtin->codes[0], 0);
}

// AMDGPU has the sizes of a launch in memory, at the offsets in the code and the detail: those of
// the grid in work-groups or work-items, and those of a work-group.
Value *as_launch_packet(Call *c) {
    enum { PACKET_SIZE = 256, COUNTS_GROUPS = 0 };
    Builder *b = c->b;
    expect(c, type_is_pointer(c->result));
    Type *type = type_array(c->ctx, c->ctx->i8, PACKET_SIZE);
    Value *packet = build_alloca(b, type, 8);
    uint32_t grid_at = c->builtin->codes[0], group_at = c->builtin->detail;
    SpvBuiltIn grid = grid_at == COUNTS_GROUPS ? SpvBuiltInNumWorkgroups : SpvBuiltInGlobalSize;
    for (uint32_t axis = 0; axis < 3; axis++) {
        Value *count = build_work_item_query(c->x->l, b, grid, axis);
        build_store(b, count, build_byte_offset(b, packet, grid_at + 4 * axis), 0);
        Value *size = build_work_item_query(c->x->l, b, SpvBuiltInWorkgroupSize, axis);
        size = build_resize(b, size, c->ctx->i16, false);
        build_store(b, size, build_byte_offset(b, packet, group_at + 2 * axis), 0);
        // The size of a last work-group that is smaller, which is asked for only of that one.
        if (grid_at == COUNTS_GROUPS)
            build_store(b, size, build_byte_offset(b, packet, group_at + 6 + 2 * axis), 0);
    }
    return build_cast(b, OP_ADDRSPACECAST, packet, c->result);
}

// ---- Barriers and fences. The code is the scope.

Value *as_device_barrier(Call *c) {
    Value *scope = word(c, c->builtin->codes[0]);
    uint32_t semantics = LOCAL_MEMORY | GLOBAL_MEMORY | semantics_of_ordering(ORDERING_SEQ_CST);
    if (c->builtin->codes[0] == SpvScopeSubgroup)
        warp_size(c);
    return build_checked(c, SpvOpControlBarrier, c->ctx->void_type,
                         VALUES(scope, scope, word(c, semantics)));
}

Value *as_device_fence(Call *c) {
    return &build_full_fence(c->b, scope_name(c->ctx, c->builtin->codes[0]))->value;
}

// The detail is the instruction that combines the last argument's truth.
Value *as_counting_barrier(Call *c) {
    expect(c, c->count > 0 && type_is_integer(c->args[c->count - 1]->type));
    Value *group = word(c, SpvScopeWorkgroup);
    Value *truth = build_compare_int(c->b, ICMP_NE, c->args[c->count - 1], 0);
    as_device_barrier(c);
    if (c->builtin->detail != SpvOpGroupIAdd)
        return build_checked(c, c->builtin->detail, c->result, VALUES(group, truth));
    return build_checked(
        c, SpvOpGroupIAdd, c->ctx->i32,
        VALUES(group, word(c, SpvGroupOperationReduce), from_truth(c, truth, c->ctx->i32)));
}

// ---- Votes

static Value *ballot(Call *c, Value *truth, Type *type) {
    warp_size(c);
    expect(c, type == c->ctx->i32 || type == c->ctx->i64);
    Value *votes = build_checked(c, SpvOpGroupNonUniformBallot, with_lanes(c, c->ctx->i32, 4),
                                 VALUES(word(c, SpvScopeSubgroup), truth));
    return build_cast(c->b, OP_BITCAST, first_lanes(c, votes, (uint32_t)type->number / 32), type);
}

// The lanes of the mask, if there is one before the predicate, for which that is `wanted`.
static Value *voters(Call *c, bool wanted, Type *type) {
    expect(c, c->count && c->count <= 2 && type_is_bool(c->args[c->count - 1]->type) &&
                  (c->count == 1 || c->args[0]->type == type));
    Value *truth = c->args[c->count - 1];
    Value *votes = ballot(c, wanted ? truth : build_not(c->b, truth), type);
    return c->count == 2 ? build_binary(c->b, OP_AND, votes, c->args[0]) : votes;
}

Value *as_ballot(Call *c) {
    if (!c->count)
        return ballot(c, build_int(c->b, c->ctx->i1, 1), c->result);
    return voters(c, true, c->result);
}

// The code is the instruction that means the same without a mask.
Value *as_vote(Call *c) {
    Builder *b = c->b;
    SpvOp opcode = c->builtin->codes[0];
    if (opcode == SpvOpGroupNonUniformAny)
        return build_compare_int(b, ICMP_NE, voters(c, true, c->ctx->i32), 0);
    Value *all = build_compare_int(b, ICMP_EQ, voters(c, false, c->ctx->i32), 0);
    if (opcode == SpvOpGroupNonUniformAll)
        return all;
    return build_binary(b, OP_OR, all,
                        build_compare_int(b, ICMP_EQ, voters(c, true, c->ctx->i32), 0));
}

// (mask, sum): adds the number of the mask's lanes below this one. The code is the mask's half.
Value *as_lanes_below(Call *c) {
    Builder *b = c->b;
    expect(c, c->count == 2 && c->args[0]->type == c->ctx->i32 && c->args[1]->type == c->ctx->i32);
    warp_size(c);
    Value *id =
        build_resize(b, build_work_item_query(c->x->l, b, SpvBuiltInSubgroupLocalInvocationId, 0),
                     c->ctx->i64, false);
    Value *below = build_not(b, build_binary(b, OP_SHL, build_signed(b, id->type, -1), id));
    below = build_resize(b, build_shift(b, OP_LSHR, below, 32 * (uint64_t)c->builtin->codes[0]),
                         c->ctx->i32, false);
    Value *count = expand_unary(c->x, INTRINSIC_ctpop, build_binary(b, OP_AND, below, c->args[0]));
    return build_binary(b, OP_ADD, count, c->args[1]);
}

// ---- Shuffles

static Value *shuffle(Call *c, Value *value, Value *source) {
    expect(c, source->type == c->ctx->i32);
    source = build_binary_int(c->b, OP_AND, source, warp_size(c) - 1);
    return build_checked(c, SpvOpGroupNonUniformShuffle, value->type,
                         VALUES(word(c, SpvScopeSubgroup), value, source));
}

// ([mask,] value, lane or distance, limits). The low byte of the limits is the last lane that may
// be read, or the first for a shuffle up; the next byte has the bits that number a segment. A lane
// whose source is beyond them keeps its own value. The code is the opcode that finds the source.
Value *as_warp_shuffle(Call *c) {
    Builder *b = c->b;
    expect(c, c->count == 3 || c->count == 4);
    Value **args = c->args + c->count - 3;
    expect(c, args[1]->type == c->ctx->i32 && args[2]->type == c->ctx->i32);
    Value *own = build_work_item_query(c->x->l, b, SpvBuiltInSubgroupLocalInvocationId, 0);
    Value *segment_bits = build_binary_int(b, OP_AND, build_shift(b, OP_LSHR, args[2], 8), 31);
    Value *lane_bits = build_binary_int(b, OP_XOR, segment_bits, 31);
    Value *first = build_binary(b, OP_AND, own, segment_bits);
    Value *limit = build_binary(b, OP_OR, first, build_binary(b, OP_AND, args[2], lane_bits));
    Opcode step = c->builtin->codes[0];
    Value *source = step == OP_OR
                        ? build_binary(b, OP_OR, first, build_binary(b, OP_AND, args[1], lane_bits))
                        : build_binary(b, step, own, build_binary_int(b, OP_AND, args[1], 31));
    Value *is_inside = build_compare(b, step == OP_SUB ? ICMP_SGE : ICMP_SLE, source, limit);
    return shuffle(c, args[0], build_select(b, is_inside, source, own));
}

// (value[, lane])
Value *as_read_lane(Call *c) {
    expect(c, c->count == 1 || c->count == 2);
    if (c->count == 2)
        return shuffle(c, c->args[0], c->args[1]);
    warp_size(c);
    return build_checked(c, SpvOpGroupNonUniformBroadcastFirst, c->result,
                         VALUES(word(c, SpvScopeSubgroup), c->args[0]));
}

// (four times the lane, value)
Value *as_backward_permutation(Call *c) {
    expect(c, c->count == 2 && c->args[0]->type == c->ctx->i32);
    return shuffle(c, c->args[1], build_shift(c->b, OP_LSHR, c->args[0], 2));
}

// ---- Memory

// The code is the AtomicOp, and the detail the scope.
Value *as_device_atomic(Call *c) {
    expect(c, c->count == 2 && c->args[1]->type == c->result &&
                  (atomic_op_is_float(c->builtin->codes[0]) ? type_is_float(c->result)
                                                            : is_scalar_integer(c->result)));
    Op *update = op_create(c->ctx, OP_ATOMICRMW, c->result,
                           VALUES(writable_pointer(c, c->args[0]), c->args[1]));
    update->mode = (uint8_t)c->builtin->codes[0];
    update->ordering = ORDERING_MONOTONIC;
    update->scope = scope_name(c->ctx, c->builtin->detail);
    return &build_insert(c->b, update)->value;
}

// (pointer, alignment)
Value *as_cached_load(Call *c) {
    expect(c, c->count == 2 && type_is_pointer(c->args[0]->type) &&
                  is_power_of_two(expect_constant(c, c->args[1])));
    return &build_load(c->b, c->result, c->args[0], expect_constant(c, c->args[1]))->value;
}
