// Turns memcpy, memmove and memset into loads and stores. Any division of the bytes is correct; one
// that follows the objects' declared types keeps handles whole and needs the fewest conversions.
#include "ir/metadata.h"
#include "lower/expand/units.h"
#include "lower/logical/references.h"

enum {
    LARGEST_UNROLLED = 256,
    LARGEST_UNROLLED_STRUCT = 2048,
    WIDEST_PIECE = 16,
    LONGEST_TRACE = 64
};

// One side of a transfer.
typedef struct Side {
    Value *pointer;
    Type *declared;  // of the object, or null if that is not known
    uint64_t offset; // in it, with each run-time index taken as zero
    uint64_t alignment;
    bool is_loaded; // whether the pointer comes from memory
    bool is_block;  // whether the object is a buffer or the push constants
} Side;

static Type *declared_type(Value *base) {
    const Op *op = value_as_op(base);
    if (value_as_symbol(base))
        return value_as_symbol(base)->value_type;
    if (op && op->code == OP_ALLOCA)
        return op->element_type;
    if (!op || !called_intrinsic(op) || !call_arg_count(op))
        return NULL;
    const Type *handle = call_arg(op, 0)->type;
    return type_is_target(handle, "spirv.VulkanBuffer") && handle->count ? handle->members[0]
                                                                         : NULL;
}

static Side trace(Layout *layout, const Op *call, uint32_t position) {
    Value *pointer = call_arg(call, position);
    const Attr *stated =
        attributes_find(op_extra(call)->attributes, ATTRIBUTES_OF_PARAMS + position, "align");
    Side side = {.pointer = pointer, .alignment = MAX(attr_number(stated), 1U)};
    for (int steps = 0; steps < LONGEST_TRACE; steps++) {
        const Op *op = value_as_op(pointer);
        if (op && op->code == OP_SELECT) { // either object will do
            pointer = op_operand(op, 1);
            continue;
        }
        if (!op || (op->code != OP_GEP && op->code != OP_ADDRSPACECAST))
            break;
        GepWalk walk = {layout, op->element_type};
        for (uint32_t i = 1; i < op->operand_count; i++) {
            GepStep step = gep_step(&walk, op_operand(op, i));
            side.offset += step.index ? 0 : (uint64_t)step.bytes;
        }
        pointer = op_operand(op, 0);
    }
    side.is_loaded = value_defined_by(pointer, OP_LOAD) != NULL;
    side.declared = declared_type(pointer);
    side.is_block = space_has_explicit_layout(pointer->type->number);
    return side;
}

// The number, vector or reference that starts at an offset, unless it is a mere byte.
static Type *declared_at(Layout *layout, const Side *side, uint64_t distance) {
    uint64_t offset = side->offset + distance;
    Type *type = side->declared ? leaf_at_offset(layout, side->declared, &offset) : NULL;
    if (!type || offset || type_is_aggregate(type) || type_is_padding(type) ||
        type_traits(layout->ctx, type) & (HAS_UNSIZED | HAS_BOOL | HAS_ODD_INTEGER))
        return NULL;
    return type_scalar_bits(type) == 8 ? NULL : type;
}

typedef struct Transfer {
    Op *call;
    Builder b;
    Layout *layout;
    Side to, from; // for a memset, `from.pointer` is the byte
    bool sets, may_overlap;
} Transfer;

static Type *piece_at(Transfer *t, uint64_t done, uint64_t left) {
    Context *ctx = t->b.ctx;
    Type *to = declared_at(t->layout, &t->to, done), *from = declared_at(t->layout, &t->from, done);
    Type *type = !to || (from && holds_reference(ctx, from)) ? from : to;
    bool is_zero =
        value_as(t->from.pointer, ATTR_INTEGER) && const_is_zero((Attr *)t->from.pointer);
    if (type && layout_store_size(t->layout, type) <= left && (!t->sets || is_zero))
        return type;
    uint64_t size = 4;
    while (size > left || (t->to.offset + done) % size)
        size /= 2;
    return type_integer(ctx, 8 * size);
}

typedef struct Piece {
    Value *value;
    uint64_t offset;
} Piece;

// All loads come before all stores, so the two sides may overlap.
static void unroll(Transfer *t, uint64_t size) {
    Builder *b = &t->b;
    Arena *arena = arena_open(b->ctx->host);
    VEC(Piece) pieces = {0};
    for (uint64_t done = 0; done < size;) {
        Type *type = piece_at(t, done, size - done);
        Value *value = t->sets ? build_repeated_byte(b, t->from.pointer, type)
                               : &build_load(b, type, build_byte_offset(b, t->from.pointer, done),
                                             alignment_at(t->from.alignment, done))
                                      ->value;
        vec_push(arena, &pieces, (Piece){value, done});
        done += layout_store_size(t->layout, type);
        b->ctx->op_budget -= b->ctx->op_budget > 0;
        if (!b->ctx->op_budget)
            break;
    }
    for (uint32_t i = 0; i < pieces.count; i++)
        build_store(b, pieces.items[i].value,
                    build_byte_offset(b, t->to.pointer, pieces.items[i].offset),
                    alignment_at(t->to.alignment, pieces.items[i].offset));
    arena_close(arena);
}

static void loop(Transfer *t, Value *size) {
    Builder *b = &t->b;
    Context *ctx = b->ctx;
    uint32_t shift = MIN(known_trailing_zeros(size), floor_log2(WIDEST_PIECE));
    uint64_t alignment = MIN(MIN(t->to.alignment, t->from.alignment), 1U << shift);
    Type *type =
        shift > 2 ? type_vector(ctx, ctx->i32, 1U << (shift - 2)) : type_integer(ctx, 8U << shift);
    const Attr *known = value_as(size, ATTR_INTEGER);
    Value *count =
        known ? build_int(b, ctx->i32, known->number >> shift)
              : build_binary_int(b, OP_LSHR, build_resize(b, size, ctx->i32, false), shift);
    Units units = {type, alignment, count};
    if (t->sets)
        fill_units(b, &units, t->to.pointer, build_repeated_byte(b, t->from.pointer, type));
    else
        copy_units(b, &units, t->to.pointer, t->from.pointer, t->may_overlap);
    if (!b->before)
        build_branch(b, t->call->block, 0, NULL);
}

static bool side_holds_reference(Context *ctx, const Side *side) {
    return side->declared && holds_reference(ctx, side->declared);
}

// False if the call is no transfer, or one that is left for later.
static bool describe(Transfer *t, Symbol *function, Op *call, bool all) {
    uint32_t id = called_intrinsic(call);
    *t = (Transfer){call, builder_before(function, call), &function->module->layout,
                    .sets = id == INTRINSIC_memset || id == INTRINSIC_memset_inline,
                    .may_overlap = id == INTRINSIC_memmove};
    if (!t->sets && !t->may_overlap && id != INTRINSIC_memcpy && id != INTRINSIC_memcpy_inline)
        return false;
    t->to = trace(t->layout, call, 0);
    t->from =
        t->sets ? (Side){call_arg(call, 1), .alignment = WIDEST_PIECE} : trace(t->layout, call, 1);
    return all ||
           (!t->to.is_loaded && !t->from.is_loaded && value_as(call_arg(call, 2), ATTR_INTEGER));
}

// A loop over a shader's struct would have to branch among its declared members.
static uint64_t most_unrolled(const Transfer *t, const Side *side) {
    const ShaderInterface *shader = t->b.function->module->shader;
    const Type *type = side->declared ? type_innermost(side->declared) : NULL;
    if (side_holds_reference(t->b.ctx, side))
        return UINT64_MAX;

    bool has_members =
        type && type->kind == TYPE_STRUCT && side->is_block && !(shader && shader->program);
    return has_members ? LARGEST_UNROLLED_STRUCT : LARGEST_UNROLLED;
}

static bool try_unrolling(Transfer *t) {
    Context *ctx = t->b.ctx;
    const Attr *size = value_as(call_arg(t->call, 2), ATTR_INTEGER);
    if (!size || size->number > MAX(most_unrolled(t, &t->to), most_unrolled(t, &t->from)))
        return false;
    unroll(t, size->number);
    op_erase(ctx, t->call);
    return true;
}

bool expand_transfers(Symbol *function, bool all) {
    static const uint16_t transfers[] = {INTRINSIC_memcpy, INTRINSIC_memcpy_inline,
                                         INTRINSIC_memmove, INTRINSIC_memset,
                                         INTRINSIC_memset_inline};
    bool may_have_one = false, changed = false;
    for (uint32_t i = 0; i < COUNT_OF(transfers); i++)
        may_have_one |= function_may_call(function, transfers[i]);
    if (!may_have_one)
        return false;
    Context *ctx = function->module->ctx;
    Arena *arena = arena_open(ctx->host);
    VEC(Transfer) loops = {0};
    // Forwards, so that the new operations lie in memory in the order in which they are walked.
    FOR_EACH_BLOCK (block, function_body(function)) {
        FOR_EACH_OP_SAFE (op, block) {
            Transfer t;
            if (op->code != OP_CALL || !describe(&t, function, op, all))
                continue;
            changed = true;
            if (!try_unrolling(&t))
                vec_push(arena, &loops, t);
        }
    }
    // Backwards, since a loop moves the rest of its block.
    while (loops.count) {
        Transfer t = vec_pop(&loops);
        loop(&t, call_arg(t.call, 2));
        op_erase(ctx, t.call);
    }
    arena_close(arena);
    return changed;
}
