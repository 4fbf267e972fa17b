// Gives a buffer or the push constants the declared type, and makes each access one of its members.
// An access that covers several is split, and one that may lead to several branches among them.
//
//   %p = getelementptr i8, ptr %pair, i32 4   =>   %p = spirv AccessChain (@pairs, 0, %i, 1)
//   %v = load i32, ptr %p                          %v = bitcast (load float, ptr %p) to i32
//
// Each access is walked twice: with no builder to see that it fits, and then to rewrite it.
#include "ir/rewrite/control_flow.h"
#include "lower/logical/blocks/blocks.h"

enum { MOST_BRANCHES = 32 };

typedef struct Walk {
    Context *ctx;
    Layout *layout;
    const Root *root;
    const BlockPart *block;
    bool gaps_are_padding; // whether no member is declared there
    bool fits;
    const RootUse *use;
    uint32_t branch_count; // of that use
    bool is_unused;        // whether nothing uses this load, or this lane of it
    // The number or vector that is being accessed.
    Type *type;
    Value *stored;
    Builder *b;
    Value *chain[MOST_BLOCK_DEPTH + 4];
} Walk;

static Value *reach(Walk *w, const BlockPart *part, Offset at, uint32_t length);

static Value *misfit(Walk *w) {
    w->fits = false;
    return NULL;
}

static bool is_atomic(const Walk *w) {
    return w->use->op->ordering && w->root->space == SPACE_STORAGE_BUFFER;
}

// ---- Offsets

static int64_t common_stride(const Offset *at, uint64_t start) {
    for (uint32_t i = 0; i < at->count; i++)
        start = greatest_common_divisor(start, (uint64_t)at->terms[i].stride);
    return (int64_t)start;
}

static Range sum_of_ranges(const Offset *at) {
    Range sum = {at->constant, at->constant};
    for (const Term *term = at->terms; term < at->terms + at->count; term++)
        sum = (Range){sum.low + term->range.low * term->stride,
                      sum.high + term->range.high * term->stride};
    return sum;
}

// The same offset, whose window starts and ends at values that it can have.
static Offset tightened(Offset at) {
    int64_t step = MAX(common_stride(&at, 0), 1);
    at.window = range_overlap(at.window, sum_of_ranges(&at));
    at.window.low += floor_remainder(at.constant - at.window.low, step);
    at.window.high -= floor_remainder(at.window.high - at.constant, step);
    if (at.window.low == at.window.high)
        return (Offset){at.window.low, .window = at.window, .room = at.room};
    return at;
}

static Offset moved(Offset at, int64_t bytes) {
    at.constant += bytes;
    at.room += bytes;
    at.window = (Range){at.window.low + bytes, at.window.high + bytes};
    return at;
}

// The terms in units that divide their strides, plus `addend`. Null without a builder.
static Value *sum_in_units(Builder *b, const Offset *at, int64_t unit, int64_t addend) {
    Value *sum = NULL;
    for (uint32_t i = 0; b && i < at->count; i++) {
        Value *term =
            build_scaled(b, at->terms[i].index, (uint64_t)(at->terms[i].stride / unit), 0);
        sum = sum ? build_binary(b, OP_ADD, sum, term) : term;
    }
    return b ? build_scaled(b, sum, 1, addend) : NULL;
}

// ---- Numbers and vectors

static Value *build_access(Walk *w, Type *type, uint32_t length) {
    Builder *b = w->b;
    Op *old = w->use->op, *op = NULL;
    Value *stored = w->stored ? build_cast(b, OP_BITCAST, w->stored, type) : NULL;
    Value *pointer = build_chain(b, type, w->use->at.is_non_uniform, length, w->chain);
    if (is_atomic(w)) {
        Value *operands[3];
        for (uint32_t i = 0; i < old->operand_count; i++)
            operands[i] = i == access_pointer_position(old) ? pointer : op_operand(old, i);
        op = op_create_like(w->ctx, old, old->type, old->operand_count, operands);
        build_insert(b, op);
    } else {
        op = stored ? build_store(b, stored, pointer, 0) : build_load(b, type, pointer, 0);
        op->flags |= old->flags & FLAG_VOLATILE;
    }
    return op_has_result(op) ? &op->value : NULL;
}

static Value *access_whole(Walk *w, const BlockPart *part, uint32_t length) {
    if (is_atomic(w) && part->type != w->type)
        return misfit(w);
    Value *result = w->b ? build_access(w, part->type, length) : NULL;
    return result && !is_atomic(w) ? build_cast(w->b, OP_BITCAST, result, w->type) : result;
}

static bool only_loads(const Walk *w) {
    return w->use->op->code == OP_LOAD && !is_atomic(w);
}

// A store to part of a number could undo another invocation's store to the rest.
static Value *load_part(Walk *w, const BlockPart *number, const Offset *at, uint32_t length) {
    Builder *b = w->b;
    uint32_t bits = type_scalar_bits(w->type);
    if (!only_loads(w) || type_is_vector(w->type) || at->window.high + bits / 8 > number->size)
        return misfit(w);
    if (!b)
        return NULL;
    Type *integer = type_integer(w->ctx, type_scalar_bits(number->type));
    Value *value = build_cast(b, OP_BITCAST, build_access(w, number->type, length), integer);
    Value *shift = build_scaled(b, sum_in_units(b, at, 1, at->constant), 8, 0);
    if (at->count || at->constant)
        value = build_binary(b, OP_LSHR, value, build_resize(b, shift, integer, false));
    value = build_resize(b, value, type_integer(w->ctx, bits), false);
    return build_cast(b, OP_BITCAST, value, w->type);
}

// ---- Arrays and structs

static Value *reach_element(Walk *w, const BlockPart *array, Offset at, uint32_t length) {
    int64_t stride = array->stride;
    if (array->count && at.window.high >= array->count * stride)
        return misfit(w);
    Offset outer = {0}, inner = {at.constant, .window = {0, stride - 1}, .room = stride};
    for (uint32_t i = 0; i < at.count; i++) {
        Offset *side = at.terms[i].stride % stride ? &inner : &outer;
        side->terms[side->count++] = at.terms[i];
    }
    Range reached = sum_of_ranges(&inner);
    int64_t first = floor_quotient(reached.low, stride);
    if (first == floor_quotient(reached.high, stride)) {
        w->chain[length] = sum_in_units(w->b, &outer, stride, first);
        inner.constant -= first * stride;
    } else { // the other terms may lead from one element into another
        int64_t unit = common_stride(&at, (uint64_t)stride), units = stride / unit;
        Value *sum = sum_in_units(w->b, &at, unit, floor_quotient(at.constant, unit));
        inner.constant = floor_remainder(at.constant, unit);
        inner.terms[0] = (Term){NULL, unit, {0, units - 1}};
        inner.count = 1;
        if (w->b) {
            w->chain[length] = build_binary_int(w->b, OP_UDIV, sum, (uint64_t)units);
            inner.terms[0].index = build_binary_int(w->b, OP_UREM, sum, (uint64_t)units);
        }
    }
    return reach(w, array->parts, inner, length + 1);
}

// The offset where it is in this member, or in the gap after it.
static Offset within_member(const BlockPart *whole, const BlockPart *member, Offset at) {
    if (member + 1 < whole->parts + whole->count)
        at.room = member[1].offset;
    at.window = range_overlap(at.window, (Range){member->offset, at.room - 1});
    return tightened(moved(at, -(int64_t)member->offset));
}

static Value *reach_member(Walk *w, const BlockPart *whole, const BlockPart *member, Offset at,
                           uint32_t length) {
    if (w->b)
        w->chain[length] = build_int(w->b, w->ctx->i32, (uint64_t)(member - whole->parts));
    return reach(w, member, within_member(whole, member, at), length + 1);
}

static void leave_for(Builder *b, Block *join, Value *result) {
    if (result && !join->arg_count)
        build_block_arg(b, join, result->type);
    build_branch(b, join, result != NULL, &result);
}

static Value *choose_member(Walk *w, const BlockPart *whole, Offset at, uint32_t length) {
    const BlockPart *member = member_at(whole, at.window.low);
    const BlockPart *last = member_at(whole, at.window.high);
    if (member == last)
        return reach_member(w, whole, member, at, length);
    Builder *b = w->b;
    Value *bytes = sum_in_units(b, &at, 1, at.constant);
    if (b)
        open_block(b);
    Block *join = b ? build_block(b) : NULL;
    for (; member < last && w->fits; member++) {
        Range window = within_member(whole, member, at).window;
        if (window.low > window.high)
            continue;
        if (++w->branch_count > MOST_BRANCHES)
            return misfit(w);
        if (!b) {
            reach_member(w, whole, member, at, length);
            continue;
        }
        Block *other = build_block(b), *own = build_block(b);
        Value *end = build_int(b, w->ctx->i32, member[1].offset);
        build_cond_branch(b, build_compare(b, ICMP_ULT, bytes, end), own, other);
        builder_move_to_end(b, own);
        leave_for(b, join, reach_member(w, whole, member, at, length));
        builder_move_to_end(b, other);
    }
    Value *result = reach_member(w, whole, last, at, length);
    if (!b)
        return NULL;
    leave_for(b, join, result);
    builder_move_to_end(b, join);
    return result ? &join->args[0]->value : NULL;
}

// `length` is that of the chain to the part.
static Value *reach(Walk *w, const BlockPart *part, Offset at, uint32_t length) {
    at = tightened(at);
    bool is_struct = !part->type && !part->stride;
    if (at.window.low > at.window.high || (is_struct && at.window.low < part->parts->offset))
        return misfit(w);
    int64_t size = (int64_t)layout_store_size(w->layout, w->type);
    // A load may have been widened.
    if (w->gaps_are_padding && w->is_unused && at.window.low >= part->size &&
        at.window.high + size <= at.room)
        return w->b ? build_zero(w->b, w->type) : NULL;
    if (part->type && !at.window.high && size == part->size)
        return access_whole(w, part, length);
    if (part->stride)
        return reach_element(w, part, at, length);
    return is_struct ? choose_member(w, part, at, length) : load_part(w, part, &at, length);
}

// ---- Accesses

static uint32_t start_chain(Walk *w, Builder *b) {
    const Root *root = w->root;
    if (b) {
        w->chain[0] = symbol_value(root->variable->global);
        w->chain[1] = build_scaled(b, w->use->at.element, 1, 0);
    }
    return 1 + root->descriptor.is_array;
}

static Value *access_in_one(Walk *w, Builder *b, Offset at, Type *type, Value *stored) {
    w->b = b;
    w->type = type;
    w->stored = stored;
    return reach(w, w->block, at, start_chain(w, b));
}

static bool fits_in_one(const Walk *w, Offset at, Type *type, uint32_t *branch_count) {
    Walk trial = *w;
    access_in_one(&trial, NULL, at, type, NULL);
    *branch_count = trial.branch_count;
    return trial.fits;
}

static bool picks_lane(const Use *use, uint32_t lane) {
    const Op *user = use->user;
    if (user->code == OP_EXTRACTELEMENT) {
        const Attr *index = value_as(op_operand(user, 1), ATTR_INTEGER);
        return !index || index->number == lane;
    }
    if (user->code != OP_SHUFFLEVECTOR)
        return true;
    uint32_t position = use == user->operands ? lane : lane + type_lanes(use->value->type);
    for (uint32_t i = 0; i < user->positions->count; i++)
        if (user->positions->ints[i] == (int32_t)position)
            return true;
    return false;
}

static bool is_lane_used(Value *vector, uint32_t lane) {
    FOR_EACH_USE (use, vector)
        if (picks_lane(use, lane))
            return true;
    return false;
}

// `stored` is null for a load, for an atomic, and where there is no builder.
static Value *access(Walk *w, Builder *b, Offset at, Type *type, Value *stored) {
    uint32_t branch_count = 0, bits = type_scalar_bits(type);
    if (type_is_padding(type))
        return b && !stored ? build_poison(b, type) : NULL;
    if ((!bits && !type_is_aggregate(type)) || bits % 8 || (!b && !w->ctx->op_budget))
        return misfit(w);
    w->ctx->op_budget -= !b;
    if (bits && fits_in_one(w, at, type, &branch_count)) {
        Value *result = b ? access_in_one(w, b, at, type, stored) : NULL;
        w->branch_count = branch_count;
        return result;
    }
    bool is_number = bits && !type_is_vector(type);
    if (is_atomic(w) || (is_number && bits == 8))
        return misfit(w);
    Type *split = is_number ? type_vector(w->ctx, type_integer(w->ctx, bits / 2), 2) : type;
    stored = stored ? build_cast(b, OP_BITCAST, stored, split) : NULL;
    Value *whole = b && !stored ? build_poison(b, split) : NULL;
    for (uint32_t i = 0; i < type_part_count(split) && w->fits; i++) {
        if (type == w->use->op->type && type_is_vector(type))
            w->is_unused = !is_lane_used(&w->use->op->value, i);
        Offset of_part = at;
        of_part.constant += (int64_t)layout_offset(w->layout, split, i);
        Value *part =
            access(w, b, of_part, type_part(split, i), stored ? build_extract(b, stored, i) : NULL);
        whole = whole ? build_with_part(b, whole, i, part) : NULL;
    }
    return whole ? build_cast(b, OP_BITCAST, whole, type) : NULL;
}

static Value *element_count(Walk *w, Builder *b) {
    if (w->use->op->code != OP_CALL || w->block->count > 1 || w->block->size ||
        !part_is_open(w->block->parts))
        return misfit(w);
    if (!b)
        return NULL;
    Value *block = build_chain(b, NULL, w->use->at.is_non_uniform, start_chain(w, b), w->chain);
    Value *member = &const_literal(w->ctx, 0)->value;
    return &build_spirv(b, SpvOpArrayLength, w->ctx->i32, LIST(Value *, block, member))->value;
}

static Value *walk_use(Walk *w, Builder *b, const RootUse *use, const Offset *at) {
    const Op *op = use->op;
    w->use = use;
    w->branch_count = 0;
    w->is_unused = only_loads(w) && !op->value.first_use;
    if (!is_access(op))
        return element_count(w, b);
    bool is_plain_store = op->code == OP_STORE && !is_atomic(w);
    return access(w, b, *at, access_type(op), b && is_plain_store ? access_operand(op) : NULL);
}

static bool all_fit(Walk *w, const Offset *offsets) {
    w->fits = w->block->count > 0;
    for (uint32_t i = 0; i < w->root->uses.count && w->fits; i++)
        walk_use(w, NULL, &w->root->uses.items[i], &offsets[i]);
    return w->fits;
}

static void rewrite_all(Walk *w, const Offset *offsets) {
    for (uint32_t i = 0; i < w->root->uses.count; i++) {
        const RootUse *use = &w->root->uses.items[i];
        Builder b = builder_before(use->function, use->op);
        Value *result = walk_use(w, &b, use, &offsets[i]);
        if (!b.before)
            build_branch(&b, use->op->block, 0, NULL);
        op_replace(w->ctx, use->op, result);
    }
}

bool build_declared_storage(Roots *roots, Root *root, const BlockPart *declared) {
    Lowering *l = roots->l;
    Fitted fitted = block_for_vulkan(roots, root, declared, false);
    if (!fitted.block.count)
        return false;
    Arena *arena = arena_open(l->ctx->host);
    Offset *offsets = NEW_ARRAY(arena, Offset, root->uses.count);
    for (uint32_t i = 0; i < root->uses.count; i++)
        if (is_access(root->uses.items[i].op))
            offsets[i] = offset_of_use(root, declared, &fitted.block, &root->uses.items[i]);
    Walk w = {l->ctx, &l->module->layout, root, &fitted.block,
              root->space == SPACE_UNIFORM && !fitted.has_omissions};
    // A copy of a struct takes its padding along.
    if (!all_fit(&w, offsets)) {
        fitted = block_for_vulkan(roots, root, declared, true);
        w.gaps_are_padding &= !fitted.has_omissions;
        all_fit(&w, offsets);
    }
    if (w.fits) {
        root_add_variable(roots, root, root->declared)->block =
            arena_copy(l->arena, w.block, sizeof *w.block);
        rewrite_all(&w, offsets);
    }
    arena_close(arena);
    return w.fits;
}
