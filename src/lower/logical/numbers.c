// Pointers as numbers: comparisons, and conversions to integers.
//
// Vulkan has no addresses, so each root whose address is asked for is given one. In the low word,
// roots of a known size lie one after another, and a buffer of an open size has the upper 2 GiB.
// The high word, if pointers have one, tells all roots and descriptors apart.
//
//   %n = ptrtoint ptr %element_of_array to i32   =>   %n = add i32 %offset, 65536
#include "lower/logical/memory.h"

enum { FIRST_ADDRESS = 1 << 16, LEAST_ALIGNMENT = 256, ELEMENT_SHIFT = 48 };
static const uint64_t open_address = (uint64_t)1 << 31;

static Value *byte_offset(Builder *b, const Address *address) {
    return build_scaled(b, address->parts[PART_INDEX], address->stride, address->constant);
}

Value *compare_pointers(Addresses *a, Builder *b, const Op *op) {
    const Address *left = address_of(a, op_operand(op, 0), op);
    const Address *right = address_of(a, op_operand(op, 1), op);
    Predicate predicate =
        op->mode >= ICMP_UGT && op->mode <= ICMP_ULE ? op->mode + ICMP_SGT - ICMP_UGT : op->mode;
    Value *offset = byte_offset(b, left);
    Value *result = build_compare(b, predicate, offset, byte_offset(b, right));
    for (int part = PART_W; part >= PART_ROOT; part--) {
        Value *first = address_part(b, left, part), *second = address_part(b, right, part);
        if (first == second)
            continue;
        Value *order = build_compare(b, predicate, first, second);
        result = build_select(b, build_compare(b, ICMP_EQ, first, second), result, order);
    }
    return result;
}

static uint64_t root_alignment(const Root *root) {
    const Symbol *global = root->base ? value_as_symbol(root->base) : NULL;
    const Op *definition = root->function ? value_as_op(root->base) : NULL;
    if (global)
        definition = global->op;
    return MAX(definition ? op_alignment(definition) : 0, (uint64_t)LEAST_ALIGNMENT);
}

// The low word of its address. One that finds no room counts as open.
static uint64_t place_root(Roots *roots, Root *root) {
    if (root->kind == ROOT_NULL || root->address)
        return root->address;
    root->address = open_address;
    if (root->descriptor.is_array || open_array(root->declared))
        return root->address;
    uint64_t start = align_up(MAX(roots->next_address, FIRST_ADDRESS), root_alignment(root));
    uint64_t end = start + layout_size(&roots->l->module->layout, root->declared) + 1;
    if (end <= open_address) {
        root->address = start;
        roots->next_address = end;
    }
    return root->address;
}

static uint32_t pointer_bits(const Addresses *a, const Op *conversion) {
    return layout_pointer_bits(&a->function->module->layout,
                               op_operand(conversion, 0)->type->number);
}

// The one descriptor or variable whose address an integer is, or null.
static const Root *sole_root(Addresses *a, Value *integer) {
    const Op *op = value_as_op(integer);
    if (!op || !converts_pointer(op))
        return NULL;
    const Address *address = address_of(a, op_operand(op, 0), op);
    return address->root_count == 1 && !address->roots[0]->descriptor.is_array ? address->roots[0]
                                                                               : NULL;
}

// A distance within one object, or an alignment, is the same wherever the object lies.
static bool needs_own_address(Addresses *a, Op *conversion) {
    FOR_EACH_USE (use, &conversion->value) {
        const Op *user = use->user;
        const Attr *mask =
            user->code == OP_AND ? value_as(op_operand(user, 1), ATTR_INTEGER) : NULL;
        const Root *left = user->code == OP_SUB ? sole_root(a, op_operand(user, 0)) : NULL;
        bool is_distance = left && left == sole_root(a, op_operand(user, 1));
        if (!is_distance && !(mask && mask->number < FIRST_ADDRESS))
            return true;
    }
    return false;
}

void check_pointer_fits(Addresses *a, Op *conversion) {
    Roots *roots = a->roots;
    const Address *address = address_of(a, op_operand(conversion, 0), conversion);
    uint32_t bits = pointer_bits(a, conversion);
    bool must_fit = bits < 64 && needs_own_address(a, conversion);
    for (uint32_t i = 0; i < address->root_count; i++) {
        Root *root = address->roots[i];
        if (root->kind == ROOT_OPAQUE)
            fail_at(roots->l->ctx, conversion, "a texel has no address to make an integer of");
        if (!must_fit)
            continue;
        bool is_open = place_root(roots, root) == open_address;
        if (bits < 32 || root->descriptor.is_array ||
            (is_open && roots->open && roots->open != root))
            fail_at(roots->l->ctx, conversion,
                    "pointers of %u bits have no room for an address of '%.*s' that differs from "
                    "all others" NOTE
                    "compare the pointers themselves, or give them 64 bits in the data layout",
                    bits, STR_ARG(root->name));
        if (is_open)
            roots->open = root;
    }
}

static Value *root_address(Roots *roots, Builder *b, const Address *address, Type *type) {
    Value *result = build_zero(b, type);
    for (uint32_t i = 0; i < address->root_count; i++) {
        Root *root = address->roots[i];
        Value *start = build_int(b, type, (uint64_t)root->id << 32 | place_root(roots, root));
        if (i == 0) {
            result = start;
            continue;
        }
        Value *id = build_int(b, b->ctx->i32, root->id);
        result = build_select(b, build_compare(b, ICMP_EQ, address->parts[PART_ROOT], id), start,
                              result);
    }
    return result;
}

Value *pointer_to_integer(Addresses *a, Builder *b, const Op *op) {
    const Address *address = address_of(a, op_operand(op, 0), op);
    bool is_wide = pointer_bits(a, op) >= 64 && type_scalar_bits(op->type) > 32;
    Type *type = is_wide ? b->ctx->i64 : b->ctx->i32;
    Value *offset = build_resize(b, byte_offset(b, address), type, true);
    Value *number = build_binary(b, OP_ADD, offset, root_address(a->roots, b, address, type));
    if (is_wide && address->parts[PART_ELEMENT]) {
        Value *element = build_resize(b, address->parts[PART_ELEMENT], type, false);
        number =
            build_binary(b, OP_ADD, number, build_binary_int(b, OP_SHL, element, ELEMENT_SHIFT));
    }
    return build_resize(b, number, op->type, false);
}
