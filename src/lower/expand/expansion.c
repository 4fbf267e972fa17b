// The tools that expansions are built with.
#include "lower/expand/expansion.h"

#include "support/bigint.h"

// Backwards, so that no operation is moved by more than one split of its block.
void visit_ops_backwards(Symbol *function, void (*visit)(void *state, Symbol *function, Op *op),
                         void *state) {
    for (Block *block = function_body(function)->first, *next; block; block = next) {
        next = block->next;
        FOR_EACH_OP_BACKWARDS (op, block)
            visit(state, function, op);
    }
}

void expansion_finish(const Expansion *x, Value *result) {
    if (!x->b->before)
        build_branch(x->b, x->op->block, 0, NULL);
    if (result == &x->op->value) // unreachable code may feed itself
        result = build_poison(x->b, x->type);
    if (op_has_result(x->op))
        op_replace(x->b->ctx, x->op, result);
    else
        op_erase(x->b->ctx, x->op);
}

void refuse_call(const Expansion *x, const char *what) {
    Symbol *callee = x->op->code == OP_CALL ? call_callee(x->op) : NULL;
    Str name = callee ? symbol_name(callee) : str_from(op_info(x->op)->llvm_name);
    fail_at(x->b->ctx, x->op, "'%.*s' %s", STR_ARG(name), what);
}

void require_valid_call(const Expansion *x, bool is_valid) {
    if (!is_valid)
        refuse_call(x, "is called with types or constants that LLVM does not allow");
}

void require_same_lanes(const Expansion *x, const Type *first, const Type *second) {
    require_valid_call(x, type_is_vector(first) == type_is_vector(second) &&
                              type_lanes(first) == type_lanes(second));
}

uint64_t immediate_arg(const Expansion *x, uint32_t position) {
    Attr *constant = value_as(x->args[position], ATTR_INTEGER);
    if (!constant)
        refuse_call(x, "needs a constant where it is given a run-time value");
    return constant->number;
}

Str string_arg(const Expansion *x, uint32_t position) {
    Attr *metadata = value_as(x->args[position], ATTR_METADATA);
    return attr_str(metadata && metadata->count ? metadata->items[0] : NULL);
}

uint64_t arg_alignment(const Expansion *x, uint32_t position) {
    Attr *align =
        attributes_find(op_extra(x->op)->attributes, ATTRIBUTES_OF_PARAMS + position, "align");
    return attr_is(align, ATTR_INTEGER) && is_power_of_two(align->number) ? align->number : 1;
}

Attr *uniform_constant(const Expansion *x, Value *value) {
    Attr *constant = value_as_constant(value);
    Attr *element = constant ? const_splat_element(x->b->ctx, constant) : NULL;
    return attr_is(element, ATTR_INTEGER) || attr_is(element, ATTR_FLOAT) ? element : NULL;
}

Type *integers_like(const Expansion *x, const Type *shape, uint64_t bits) {
    return type_shaped_like(x->b->ctx, shape, type_integer(x->b->ctx, bits));
}

Value *build_bit_range(Builder *b, Type *type, uint32_t from, uint32_t to) {
    uint32_t count = bigint_word_count(type_scalar_bits(type));
    uint64_t *words = NEW_ARRAY(&b->ctx->scratch, uint64_t, count);
    for (uint32_t i = from / 64; i < bigint_word_count(to); i++)
        words[i] = low_bits_mask(to - i * 64) & ~low_bits_mask(from > i * 64 ? from - i * 64 : 0);
    Attr *element = const_bits(b->ctx, type_scalar(type), count, words);
    return &const_splat(b->ctx, type, element)->value;
}

Value *build_integer_max(Builder *b, Type *type, bool is_signed) {
    return build_bit_range(b, type, 0, type_scalar_bits(type) - is_signed);
}

Value *build_integer_min(Builder *b, Type *type, bool is_signed) {
    uint32_t bits = type_scalar_bits(type);
    return build_bit_range(b, type, bits - is_signed, bits);
}

Value *build_compare_int(Builder *b, Predicate predicate, Value *left, uint64_t right) {
    return build_compare(b, predicate, left, build_int(b, left->type, right));
}

Value *build_compare_float(Builder *b, Predicate predicate, Value *left, double right) {
    return build_compare(b, predicate, left, build_float(b, left->type, right));
}

Value *build_is_negative(Builder *b, Value *integer) {
    return build_compare_int(b, ICMP_SLT, integer, 0);
}

Value *build_shift(Builder *b, Opcode code, Value *value, uint64_t amount) {
    return amount ? build_binary_int(b, code, value, amount) : value;
}

Value *build_float_bits(const Expansion *x, Value *value) {
    return build_cast(x->b, OP_BITCAST, value, integers_like(x, value->type, bits_of(value)));
}

Value *build_at_least_float(const Expansion *x, Value *value) {
    Context *ctx = x->b->ctx;
    if (bits_of(value) >= 32)
        return value;
    return build_cast(x->b, OP_FPEXT, value, type_shaped_like(ctx, value->type, ctx->f32));
}

Value *build_sign_bit(const Expansion *x, Value *value) {
    return build_is_negative(x->b, build_float_bits(x, value));
}

Value *build_pair(const Expansion *x, Value *first, Value *second) {
    return build_composite(x->b, x->type, (Value *[]){first, second});
}

Type *offset_type(const Expansion *x, Type *pointer) {
    uint32_t bits = layout_index_bits(&x->l->module->layout, type_scalar(pointer)->number);
    return integers_like(x, pointer, can_use(x, LOGICAL_POINTERS) ? 32 : bits);
}

Value **scratch_values(const Expansion *x, uint64_t count) {
    if (count > LIMIT_VECTOR_LENGTH)
        refuse_call(x, "has more elements than the limit of 65536");
    return NEW_ARRAY(&x->b->ctx->scratch, Value *, count);
}
