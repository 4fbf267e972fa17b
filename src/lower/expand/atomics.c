// Rewrites atomics into those that the target has, which work on 32 and 64-bit integers.
//
// A float, pointer or vector is accessed as its bits, and an 8 or 16-bit value through the word
// around it, unless SPV_INTEL_16bit_atomics has the latter. An operation with no instruction is a
// loop that compares and swaps.
//
//   %old = atomicrmw nand ptr %p, i32 5   =>   loop: %new = xor (and %old, 5), -1
//                                                    cmpxchg ptr %p, i32 %old, i32 %new
#include "ir/access.h"
#include "lower/expand/expansion.h"
#include "target/grammar.h"
#include "target/shader.h"

// What each atomicrmw computes, where one operation says it.
static const uint16_t operations[ATOMIC_OP_COUNT] = {
    [ATOMIC_ADD] = INSTRUCTION(ADD),
    [ATOMIC_SUB] = INSTRUCTION(SUB),
    [ATOMIC_AND] = INSTRUCTION(AND),
    [ATOMIC_OR] = INSTRUCTION(OR),
    [ATOMIC_XOR] = INSTRUCTION(XOR),
    [ATOMIC_MAX] = INTRINSIC_smax,
    [ATOMIC_MIN] = INTRINSIC_smin,
    [ATOMIC_UMAX] = INTRINSIC_umax,
    [ATOMIC_UMIN] = INTRINSIC_umin,
    [ATOMIC_USUB_SAT] = INTRINSIC_usub_sat,
    [ATOMIC_FADD] = INSTRUCTION(FADD),
    [ATOMIC_FSUB] = INSTRUCTION(FSUB),
    [ATOMIC_FMAX] = INTRINSIC_maxnum,
    [ATOMIC_FMIN] = INTRINSIC_minnum,
    [ATOMIC_FMAXIMUM] = INTRINSIC_maximum,
    [ATOMIC_FMINIMUM] = INTRINSIC_minimum,
    [ATOMIC_FMAXIMUMNUM] = INTRINSIC_maximumnum,
    [ATOMIC_FMINIMUMNUM] = INTRINSIC_minimumnum,
};

// A store is an exchange.
static AtomicOp atomic_op_of(const Op *op) {
    return op->code == OP_ATOMICRMW ? op->mode : ATOMIC_XCHG;
}

// What the operation leaves in memory that held `old`.
static Value *updated(const Expansion *x, Value *old) {
    Builder *b = x->b;
    Value *operand = access_operand(x->op);
    switch (atomic_op_of(x->op)) {
    case ATOMIC_XCHG:
        return operand;
    case ATOMIC_NAND:
        return build_not(b, build_binary(b, OP_AND, old, operand));
    case ATOMIC_UINC_WRAP: {
        Value *wraps = build_compare(b, ICMP_UGE, old, operand);
        return build_select(b, wraps, build_zero(b, old->type),
                            build_binary_int(b, OP_ADD, old, 1));
    }
    case ATOMIC_UDEC_WRAP: // zero wraps to the largest number, and so to the operand
        return expand_binary(x, INTRINSIC_umin, build_binary_int(b, OP_SUB, old, 1), operand);
    case ATOMIC_USUB_COND: {
        Value *fits = build_compare(b, ICMP_UGE, old, operand);
        return build_select(b, fits, build_binary(b, OP_SUB, old, operand), old);
    }
    default:
        return expand_binary(x, operations[x->op->mode], old, operand);
    }
}

// ---- Which memory is accessed

static Value *without_offsets(Value *pointer) {
    for (uint32_t step = 0; step < LIMIT_NESTING && value_defined_by(pointer, OP_GEP); step++)
        pointer = op_operand(value_as_op(pointer), 0);
    return pointer;
}

// Gives a generic pointer the space that it was cast from. Intel's runtime links atomics on generic
// pointers only in programs that are built with -cl-std=CL2.0 or later.
static void use_named_space(const Expansion *x) {
    Value *pointer = access_pointer(x->op);
    if (pointer->type->number != SPACE_GENERIC || !can_use(x, QUIRK_GENERIC_ATOMICS))
        return;
    Op *cast = value_defined_by(without_offsets(pointer), OP_ADDRSPACECAST);
    Type *named = cast ? op_operand(cast, 0)->type : NULL;
    if (named && named->number != SPACE_CONSTANT)
        use_set(&x->op->operands[access_pointer_position(x->op)],
                build_cast(x->b, OP_ADDRSPACECAST, pointer, named));
}

// Where shared memory may have an address in space 0, the variable itself must be in sight.
static bool is_private(const Expansion *x, Value *pointer) {
    pointer = without_offsets(pointer);
    if (value_as_symbol(pointer) && bound_global(x->l->module, value_as_symbol(pointer)))
        return false;
    if (pointer->type->number == SPACE_PRIVATE)
        return !(can_use(x, LOGICAL_POINTERS) || x->l->is_flat) ||
               value_defined_by(pointer, OP_ALLOCA);
    return pointer->type->number == SPACE_SHADER_PRIVATE;
}

// What nothing writes needs no atomics, and a write to it is refused as a plain store is.
static bool is_unshared(const Expansion *x) {
    uint64_t space = access_pointer(x->op)->type->number;
    return is_private(x, access_pointer(x->op)) || space_is_read_only(space) ||
           space == SPACE_UNIFORM || space == SPACE_PUSH_CONSTANT;
}

static Value *without_atomics(const Expansion *x) {
    Builder *b = x->b;
    Op *op = x->op;
    Value *pointer = access_pointer(op), *result, *stored;
    Op *old = build_load(b, access_type(op), pointer, op_alignment(op));
    old->flags |= op->flags & FLAG_VOLATILE;
    if (op->code == OP_CMPXCHG) {
        Value *matches = build_compare(b, ICMP_EQ, &old->value, op_operand(op, 1));
        stored = build_select(b, matches, op_operand(op, 2), &old->value);
        result = build_pair(x, &old->value, matches);
    } else {
        stored = updated(x, &old->value);
        result = &old->value;
    }
    build_store(b, stored, pointer, op_alignment(op))->flags |= op->flags & FLAG_VOLATILE;
    return result;
}

void expand_private_atomic(Lowering *l, Symbol *function, Op *op) {
    Builder b = builder_before(function, op);
    Expansion x = {.b = &b, .l = l, .op = op, .type = op->type};
    if (op->code == OP_LOAD || op->code == OP_STORE) {
        op->ordering = ORDERING_NONE;
        op->scope = NULL;
    } else {
        expansion_finish(&x, without_atomics(&x));
    }
}

// ---- Words

// The aligned integer that holds the value.
typedef struct Word {
    Type *type;
    Value *pointer;
    Type *value_bits; // an integer as wide as the value
    Value *shift;     // null if the value is in the low bits
    Value *others;    // a mask of the bits that are not the value's; null if there are none
} Word;

static Value *shifted(Builder *b, const Word *word, Opcode code, Value *value) {
    return word->shift ? build_binary(b, code, value, word->shift) : value;
}

static bool has_short_atomics(const Target *target, SpvCapability capability) {
    return target_allows(target, SPV_INTEL_16bit_atomics) && !target_forbids(target, capability);
}

static Word word_around(const Expansion *x, uint64_t bits) {
    Builder *b = x->b;
    Word word = {.pointer = access_pointer(x->op), .value_bits = type_integer(b->ctx, bits)};
    word.type = word.value_bits;
    if (bits >= 32 ||
        (bits == 16 &&
         has_short_atomics(x->l->target, SpvCapabilityAtomicInt16CompareExchangeINTEL)))
        return word;
    word.type = b->ctx->i32;
    if (op_alignment(x->op) < 4) {
        Type *offset = offset_type(x, word.pointer->type);
        Value *byte =
            build_binary_int(b, OP_AND, build_cast(b, OP_PTRTOINT, word.pointer, offset), 3);
        Value *back = build_binary(b, OP_SUB, build_zero(b, offset), byte);
        word.pointer = build_offset(b, word.pointer, b->ctx->i8, back);
        word.shift = build_shift(b, OP_SHL, build_resize(b, byte, word.type, false), 3);
    }
    word.others =
        build_not(b, shifted(b, &word, OP_SHL, build_int(b, word.type, low_bits_mask(bits))));
    return word;
}

// The integers that stand for a pointer, or a vector of them; otherwise the type itself.
static Type *without_pointers(const Expansion *x, Type *type) {
    Type *scalar = type_scalar(type);
    if (!type_is_pointer(scalar))
        return type;
    return integers_like(x, type, layout_pointer_bits(&x->l->module->layout, scalar->number));
}

// A word with `value` in its place, and zeros around it.
static Value *to_word(const Expansion *x, const Word *word, Value *value) {
    Builder *b = x->b;
    value = build_cast(b, OP_PTRTOINT, value, without_pointers(x, value->type));
    value = build_cast(b, OP_BITCAST, value, word->value_bits);
    return shifted(b, word, OP_SHL, build_cast(b, OP_ZEXT, value, word->type));
}

static Value *from_word(const Expansion *x, const Word *word, Value *bits) {
    Builder *b = x->b;
    Type *type = access_type(x->op);
    bits = build_cast(b, OP_TRUNC, shifted(b, word, OP_LSHR, bits), word->value_bits);
    return build_cast(b, OP_INTTOPTR, build_cast(b, OP_BITCAST, bits, without_pointers(x, type)),
                      type);
}

// An atomic like the one being replaced, but on the word.
static Op *access_word(const Expansion *x, const Word *word, Opcode code, uint32_t count,
                       Value *const *operands) {
    Context *ctx = x->b->ctx;
    Type *type = code == OP_STORE ? ctx->void_type : word->type;
    if (code == OP_CMPXCHG)
        type = type_struct(ctx, LIST(Type *, word->type, ctx->i1), false);
    Op *op = op_create(ctx, code, type, count, operands);
    op->scope = x->op->scope;
    op->flags = x->op->flags & FLAG_VOLATILE;
    op->ordering = x->op->ordering;
    if (code == OP_CMPXCHG || code == OP_ATOMICRMW)
        op->ordering = MAX(op->ordering, ORDERING_MONOTONIC);
    if (code == OP_CMPXCHG)
        op->failure_ordering = MAX(x->op->failure_ordering, ORDERING_MONOTONIC);
    op_set_alignment(op, word->type->number / 8);
    return build_insert(x->b, op);
}

// A loop that is repeated with the word that each failed swap found, which it carries.
static BuiltLoop retry_begin(const Expansion *x, const Word *word) {
    Op *first = access_word(x, word, OP_LOAD, 1, &word->pointer);
    first->ordering = ORDERING_MONOTONIC;
    return loop_begin(x->b, NULL, LIST(Value *, &first->value));
}

static Value *swap_word(const Expansion *x, const Word *word, Value *expected, Value *desired) {
    return &access_word(x, word, OP_CMPXCHG, LIST(Value *, word->pointer, expected, desired))
                ->value;
}

static Value *update_by_swapping(const Expansion *x, const Word *word) {
    Builder *b = x->b;
    BuiltLoop retry = retry_begin(x, word);
    Value *old = from_word(x, word, retry.carried[0]);
    Value *desired = to_word(x, word, updated(x, old));
    if (word->others)
        desired = build_binary(b, OP_OR, desired,
                               build_binary(b, OP_AND, retry.carried[0], word->others));
    Value *outcome = swap_word(x, word, retry.carried[0], desired);
    Value *found = build_extract(b, outcome, 0);
    loop_end_if(b, &retry, build_extract(b, outcome, 1), &found);
    return old;
}

static Value *compare_and_swap(const Expansion *x, const Word *word) {
    Builder *b = x->b;
    Value *expected = to_word(x, word, op_operand(x->op, 1));
    Value *desired = to_word(x, word, op_operand(x->op, 2));
    BuiltLoop retry = {0};
    Value *others = NULL;
    if (word->others) {
        retry = retry_begin(x, word);
        others = build_binary(b, OP_AND, retry.carried[0], word->others);
        expected = build_binary(b, OP_OR, expected, others);
        desired = build_binary(b, OP_OR, desired, others);
    }
    Value *outcome = swap_word(x, word, expected, desired);
    Value *found = build_extract(b, outcome, 0);
    Value *swapped = build_extract(b, outcome, 1);
    if (others) { // a failure counts only if the neighbours were as expected
        Value *found_others = build_binary(b, OP_AND, found, word->others);
        loop_end_if(b, &retry, build_compare(b, ICMP_EQ, found_others, others), &found);
    }
    return build_pair(x, from_word(x, word, found), swapped);
}

static bool has_integer_instruction(AtomicOp op) {
    return op <= ATOMIC_UMIN && op != ATOMIC_NAND;
}

static Value *update(const Expansion *x, const Word *word) {
    AtomicOp op = atomic_op_of(x->op);
    bool is_bitwise = op == ATOMIC_AND || op == ATOMIC_OR || op == ATOMIC_XOR;
    bool fits = op == ATOMIC_XCHG || (has_integer_instruction(op) && type_is_integer(x->type));
    bool is_lacking = op != ATOMIC_XCHG && word->type == x->b->ctx->i16 &&
                      !has_short_atomics(x->l->target, SpvCapabilityInt16AtomicsINTEL);
    if (is_lacking || (!is_bitwise && (word->others || !fits)))
        return update_by_swapping(x, word);
    Value *operand = to_word(x, word, access_operand(x->op));
    if (x->op->code == OP_STORE)
        return &access_word(x, word, OP_STORE, LIST(Value *, operand, word->pointer))->value;
    if (op == ATOMIC_AND && word->others)
        operand = build_binary(x->b, OP_OR, operand, word->others);
    Op *access = access_word(x, word, OP_ATOMICRMW, LIST(Value *, word->pointer, operand));
    access->mode = op;
    return from_word(x, word, &access->value);
}

// ---- Choosing

static bool has_float_instruction(const Target *target, AtomicOp op, const Type *type) {
    bool adds = op == ATOMIC_FADD || op == ATOMIC_FSUB;
    if (!type_is_float(type) || type->traits & target_odd_numbers(target))
        return false;
    if (type->kind == TYPE_BFLOAT &&
        !has_short_atomics(target, adds ? SpvCapabilityAtomicBFloat16AddINTEL
                                        : SpvCapabilityAtomicBFloat16MinMaxINTEL))
        return false;
    if (adds)
        return target_allows(target, type->kind == TYPE_HALF ? SPV_EXT_shader_atomic_float16_add
                                                             : SPV_EXT_shader_atomic_float_add);
    return (op == ATOMIC_FMIN || op == ATOMIC_FMAX) &&
           target_allows(target, SPV_EXT_shader_atomic_float_min_max);
}

static void check_size(const Expansion *x, uint64_t bits) {
    if (bits < 8 || bits > 64 || !is_power_of_two(bits))
        fail_at(x->b->ctx, x->op,
                "an atomic access to %s cannot be compiled to SPIR-V" NOTE
                "atomics have 8, 16, 32 or 64 bits",
                type_text(x->b->ctx, access_type(x->op)));
    if (op_alignment(x->op) && op_alignment(x->op) < bits / 8)
        fail_at(x->b->ctx, x->op,
                "an atomic access to %s must be aligned to %u bytes, as a GPU has no other kind",
                type_text(x->b->ctx, access_type(x->op)), (unsigned)(bits / 8));
}

static void expand_shared(const Expansion *x) {
    Op *op = x->op;
    Type *type = access_type(op);
    uint64_t bits = layout_bits(&x->l->module->layout, type);
    check_size(x, bits);
    if (type_is_integer(type) && bits >= 32 && has_integer_instruction(atomic_op_of(op)))
        return;
    if (has_float_instruction(x->l->target, atomic_op_of(op), type)) {
        if (op->mode == ATOMIC_FSUB) {
            use_set(&op->operands[1], expand_unary(x, INSTRUCTION(FNEG), access_operand(op)));
            op->mode = ATOMIC_FADD;
        }
        return;
    }
    Word word = word_around(x, bits);
    if (op->code == OP_LOAD)
        expansion_finish(
            x, from_word(x, &word, &access_word(x, &word, OP_LOAD, 1, &word.pointer)->value));
    else
        expansion_finish(x, op->code == OP_CMPXCHG ? compare_and_swap(x, &word) : update(x, &word));
}

static void expand_atomic(void *lowering, Symbol *function, Op *op) {
    Lowering *l = lowering;
    if (!is_access(op) || op->ordering == ORDERING_NONE)
        return;
    Builder b = builder_before(function, op);
    Expansion x = {.b = &b, .l = l, .op = op, .type = op->type};
    ArenaMark mark = arena_mark(&l->ctx->scratch);
    use_named_space(&x);
    if (is_unshared(&x))
        expand_private_atomic(l, function, op);
    else
        expand_shared(&x);
    arena_rewind(&l->ctx->scratch, mark);
}

void expand_atomics(Lowering *l, Symbol *function) {
    visit_ops_backwards(function, expand_atomic, l);
}
