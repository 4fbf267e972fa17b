// Reaches bytes and halves through the words that hold them. In memory that others see, a store
// changes its own bytes with two atomics, so that it never undoes one to the bytes beside it.
//
//   store i8 %v, ptr %p   =>   atomicrmw and ptr %word, i32 ~(255 << %shift) | %v << %shift
//                              atomicrmw or ptr %word, i32 %v << %shift
#include "lower/logical/words.h"

#include "ir/access.h"
#include "target/grammar.h"
#include "target/scopes.h"
#include "target/storage.h"

enum { WORD = 4, MOST_TYPES_SEARCHED = 4096 };

bool target_lacks_in_memory(const Target *target, uint64_t space, Type *type) {
    uint32_t bits = type_scalar_bits(type);
    if (bits == 64 && type_is_integer(type_scalar(type)))
        return target_forbids(target, SpvCapabilityInt64);
    if (bits != 8 && bits != 16)
        return false;
    if (type_is_integer(type_scalar(type)) &&
        target_forbids(target, bits == 8 ? SpvCapabilityInt8 : SpvCapabilityInt16))
        return true;
    return space_has_explicit_layout(space) &&
           target_forbids(target, narrow_storage_capability(space, bits));
}

static bool finds(Type *type, const Type *number, uint32_t *steps) {
    if (++*steps > MOST_TYPES_SEARCHED)
        return true;
    for (uint32_t i = 0; type->kind == TYPE_STRUCT && i < type->count; i++)
        if (finds(type->members[i], number, steps))
            return true;
    return type->kind == TYPE_ARRAY ? finds(type->element, number, steps)
                                    : type_scalar(type) == number;
}

bool may_hold(Type *type, const Type *number) {
    return finds(type, number, &(uint32_t){0});
}

bool is_whole_words(const Lowering *l, Type *type, uint64_t offset) {
    // In a shader, it is mostly two words that the optimiser has merged.
    if (type_scalar(type) == l->ctx->i64 &&
        (!l->module->shader->program || target_forbids(l->target, SpvCapabilityInt64)))
        return false;
    if (!type_is_aggregate(type))
        return type->kind == TYPE_TARGET || (offset | type_scalar_bits(type) / 8) % WORD == 0;
    // The second element of an array shows whether its stride is of whole words.
    uint64_t count = type->kind == TYPE_ARRAY ? MIN(type->number, 2U) : type->count;
    for (uint64_t i = 0; i < count; i++)
        if (!is_whole_words(l, type_part(type, i),
                            offset + layout_offset(&l->module->layout, type, i)))
            return false;
    return true;
}

// ---- Runs: bytes that are known to be in one word

typedef struct Run {
    int64_t offset;
    uint32_t size; // 0 if there is none yet
    Value *bits;   // an i32, in which the first byte is the lowest
} Run;

// Where a run is.
typedef struct WordPlace {
    Value *address; // of the word, or null if it is `offset` past the start
    int64_t offset;
    Value *shift;
} WordPlace;

static uint32_t room_at(const WordAccess *w, int64_t offset) {
    return (uint32_t)(w->alignment - (uint64_t)offset % w->alignment);
}

static WordPlace place_of(WordAccess *w, int64_t offset) {
    Builder *b = &w->b;
    if (w->alignment == WORD)
        return (WordPlace){NULL, offset & -WORD,
                           build_int(b, b->ctx->i32, 8 * (offset & (WORD - 1)))};
    Value *byte = offset
                      ? build_binary(b, OP_ADD, w->start, build_signed(b, w->start->type, offset))
                      : w->start;
    Value *within = build_binary_int(b, OP_AND, byte, WORD - 1);
    return (WordPlace){build_binary(b, OP_XOR, byte, within), 0,
                       build_binary_int(b, OP_SHL, build_resize(b, within, b->ctx->i32, false), 3)};
}

static Value *shifted(Builder *b, Opcode code, Value *value, Value *distance) {
    const Attr *known = value_as_constant(distance);
    return known && !known->number ? value : build_binary(b, code, value, distance);
}

static Value *shifted_by_bytes(Builder *b, Opcode code, Value *value, uint64_t bytes) {
    return shifted(b, code, value, build_int(b, value->type, 8 * bytes));
}

// In no block yet. `value` is null for a load.
static Op *access_word(WordAccess *w, WordPlace place, Opcode code, Value *value) {
    Context *ctx = w->b.ctx;
    Value *pointer = w->pointer_to(w, place.address, place.offset);
    Op *op = code == OP_STORE
                 ? op_create(ctx, code, ctx->void_type, LIST(Value *, value, pointer))
                 : op_create(ctx, code, ctx->i32, value ? 2 : 1, (Value *[]){pointer, value});
    op->flags = w->flags;
    op_set_alignment(op, WORD);
    if (w->note)
        w->note(w, op);
    return op;
}

static Op *made_atomic(const WordAccess *w, Op *op) {
    op->ordering = ORDERING_MONOTONIC;
    op->scope = scope_name(w->b.ctx, w->scope);
    return op;
}

static void update_word(WordAccess *w, WordPlace place, AtomicOp update, Value *value) {
    Op *op = made_atomic(w, access_word(w, place, OP_ATOMICRMW, value));
    op->mode = update;
    build_insert(&w->b, op);
}

// ---- Loads

// The bytes from `offset` to the end of its run, lowest first, and any bits above them.
static Value *read_run(WordAccess *w, Run *last, int64_t offset) {
    if (offset < last->offset || offset >= last->offset + last->size) {
        WordPlace place = place_of(w, offset);
        Op *load = access_word(w, place, OP_LOAD, NULL);
        // Another invocation may be storing to the rest of the word.
        if (w->scope != SpvScopeInvocation)
            made_atomic(w, load);
        Value *word = &build_insert(&w->b, load)->value;
        *last = (Run){offset, room_at(w, offset), shifted(&w->b, OP_LSHR, word, place.shift)};
    }
    return shifted_by_bytes(&w->b, OP_LSHR, last->bits, (uint64_t)(offset - last->offset));
}

static Value *read_value(WordAccess *w, Run *last, int64_t offset, Type *type) {
    Builder *b = &w->b;
    uint32_t size = type_scalar_bits(type) / 8;
    if (type_is_aggregate(type) || type_is_vector(type)) {
        Value *whole = build_poison(b, type);
        for (uint32_t i = 0; i < type_part_count(type); i++) {
            int64_t at = offset + (int64_t)layout_offset(w->layout, type, i);
            whole = build_with_part(b, whole, i, read_value(w, last, at, type_part(type, i)));
        }
        return whole;
    }
    if (!size) // padding
        return build_poison(b, type);
    if (size > WORD) {
        Value *words = read_value(w, last, offset, type_vector(b->ctx, b->ctx->i32, size / WORD));
        return build_cast(b, OP_BITCAST, words, type);
    }
    Value *bits = NULL;
    for (uint32_t done = 0, count; done < size; done += count) {
        count = room_at(w, offset + done);
        Value *piece = read_run(w, last, offset + done);
        if (done + count < size)
            piece = build_binary_int(b, OP_AND, piece, low_bits_mask((uint64_t)8 * count));
        bits =
            bits ? build_binary(b, OP_OR, bits, shifted_by_bytes(b, OP_SHL, piece, done)) : piece;
    }
    bits = build_resize(b, bits, type_integer(b->ctx, type_scalar_bits(type)), false);
    return build_cast(b, OP_BITCAST, bits, type);
}

// ---- Stores

// The first atomic clears only the bits that end up clear, so a store of the value that is there
// already shows no other to a reader.
static void write_run(WordAccess *w, const Run *run) {
    Builder *b = &w->b;
    if (!run->size)
        return;
    WordPlace place = place_of(w, run->offset);
    Value *bits = shifted(b, OP_SHL, run->bits, place.shift);
    if (run->size < WORD) {
        Value *mask = build_int(b, b->ctx->i32, low_bits_mask((uint64_t)8 * run->size));
        Value *others = build_not(b, shifted(b, OP_SHL, mask, place.shift));
        if (w->scope != SpvScopeInvocation) {
            update_word(w, place, ATOMIC_AND, build_binary(b, OP_OR, others, bits));
            update_word(w, place, ATOMIC_OR, bits);
            return;
        }
        Value *old = &build_insert(b, access_word(w, place, OP_LOAD, NULL))->value;
        bits = build_binary(b, OP_OR, build_binary(b, OP_AND, old, others), bits);
    }
    build_insert(b, access_word(w, place, OP_STORE, bits));
}

static void add_to_run(WordAccess *w, Run *run, Run more) {
    if (!run->size || more.offset != run->offset + run->size ||
        run->size == room_at(w, run->offset)) {
        write_run(w, run);
        *run = more;
        return;
    }
    run->bits = build_binary(&w->b, OP_OR, run->bits,
                             shifted_by_bytes(&w->b, OP_SHL, more.bits, run->size));
    run->size += more.size;
}

static void write_value(WordAccess *w, Run *run, int64_t offset, Value *value) {
    Builder *b = &w->b;
    Type *type = value->type;
    uint32_t size = type_scalar_bits(type) / 8;
    if (type_is_aggregate(type) || type_is_vector(type)) {
        for (uint32_t i = 0; i < type_part_count(type); i++)
            write_value(w, run, offset + (int64_t)layout_offset(w->layout, type, i),
                        build_extract(b, value, i));
    } else if (size > WORD) {
        Type *words = type_vector(b->ctx, b->ctx->i32, size / WORD);
        write_value(w, run, offset, build_cast(b, OP_BITCAST, value, words));
    } else if (size) {
        value = build_cast(b, OP_BITCAST, value, type_integer(b->ctx, type_scalar_bits(type)));
        value = build_resize(b, value, b->ctx->i32, false);
        for (uint32_t done = 0, count; done < size; done += count) {
            count = MIN(room_at(w, offset + done), size - done);
            Value *piece = shifted_by_bytes(b, OP_LSHR, value, done);
            // The bits of poison may be any, and those beside it belong to others.
            if (count < WORD)
                piece = build_binary_int(b, OP_AND, piece, low_bits_mask((uint64_t)8 * count));
            add_to_run(w, run, (Run){offset + done, count, piece});
        }
    }
}

void access_through_words(WordAccess *w, Op *op, int64_t offset) {
    Run run = {0};
    w->layout = &w->b.function->module->layout;
    w->flags = op->flags & FLAG_VOLATILE;
    if (op->code == OP_LOAD) {
        op_replace(w->b.ctx, op, read_value(w, &run, offset, op->type));
        return;
    }
    write_value(w, &run, offset, op_operand(op, 0));
    write_run(w, &run);
    op_erase(w->b.ctx, op);
}

// ---- Roots

typedef struct RootAccess {
    WordAccess w;
    Roots *roots;
    Root *root;
    Type *pointer_type;
    Position first, next; // of the old access, and of the word that is about to be accessed
} RootAccess;

// The root's storage gives the access its pointer.
static Value *aim_in_root(WordAccess *w, Value *address, int64_t offset) {
    RootAccess *r = (RootAccess *)w;
    r->next = r->first;
    r->next.constant = offset;
    if (address) {
        r->next.index = build_binary_int(&w->b, OP_LSHR, address, 2);
        r->next.stride = WORD;
    }
    return build_poison(&w->b, r->pointer_type);
}

static void list_in_root(WordAccess *w, Op *op) {
    RootAccess *r = (RootAccess *)w;
    vec_push(r->roots->arena, &r->root->uses, (RootUse){w->b.function, op, r->next});
}

void reach_root_through_words(Roots *roots, Root *root, bool is_written) {
    const RootUse *uses = root->uses.items;
    uint32_t count = root->uses.count;
    SpvScope scope = SpvScopeInvocation;
    if (is_written && (root->space == SPACE_LOCAL || root->space == SPACE_STORAGE_BUFFER))
        scope = root->space == SPACE_LOCAL ? SpvScopeWorkgroup : SpvScopeDevice;
    memset(&root->uses, 0, sizeof root->uses);
    for (const RootUse *use = uses; use < uses + count; use++) {
        Op *op = use->op;
        if (op->ordering && target_lacks_in_memory(roots->l->target, root->space, access_type(op)))
            fail_forbidden(roots->l->ctx, op,
                           type_scalar_bits(access_type(op)) == 64 ? "Int64"
                                                                   : "StorageBuffer16BitAccess");
        uint64_t alignment = greatest_common_divisor(use->at.stride, WORD);
        if (!is_access(op) || op->ordering ||
            (alignment == WORD &&
             is_whole_words(roots->l, access_type(op), (uint64_t)use->at.constant))) {
            vec_push(roots->arena, &root->uses, *use);
            continue;
        }
        RootAccess r = {
            {builder_before(use->function, op), aim_in_root, list_in_root, alignment, scope},
            roots,
            root,
            access_pointer(op)->type,
            use->at};
        if (alignment < WORD)
            r.w.start = build_scaled(&r.w.b, use->at.index, use->at.stride, 0);
        access_through_words(&r.w, op, use->at.constant);
    }
}
