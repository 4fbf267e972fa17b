// Pointers as numbers, and back.
//
// Each root whose address is asked for is given one. Roots of a known size lie one after another
// in the low 2 GiB. Buffers of an open size follow: with 32 bits each starts where the one before
// it ends, and with 64 the high word numbers them. That word also has a tag which no device
// address has. Null is 0.
//
//   63    62    61 ... 48    47 ... 32     31 ... 0
//   0     1     buffer       descriptor    start + offset
//
//   %n = ptrtoint ptr %element_of_array to i32   =>   %n = add i32 %offset, 65536
#include "lower/logical/memory.h"

enum { FIRST_ADDRESS = 1 << 16, LEAST_ALIGNMENT = 256, LARGEST_LOCAL_MEMORY = 1 << 20 };
// A pointer this far outside a root still counts as one into it.
enum { MARGIN = 128 };
enum { ELEMENT_SHIFT = 32, BUFFER_SHIFT = 48, TAG_SHIFT = 62, MOST_BUFFERS = (1 << 14) - 1 };
static const uint64_t open_address = (uint64_t)1 << 31, tag = (uint64_t)1 << TAG_SHIFT;

static bool is_wide(const Type *number) {
    return number->number > 32;
}

// ---- Where roots lie

static bool is_program_data(const Root *root) {
    return root->bound && root->bound->argument->data.length;
}

bool root_is_open(const Root *root) {
    return root->kind == ROOT_BUFFER && !is_program_data(root) &&
           (root->descriptor.is_array || open_array(root->declared));
}

uint64_t root_size(Roots *roots, const Root *root) {
    if (is_program_data(root))
        return layout_size(&roots->l->module->layout, value_as_symbol(root->base)->value_type);
    if (root->space == SPACE_LOCAL && open_array(root->declared))
        return LARGEST_LOCAL_MEMORY;
    return layout_size(&roots->l->module->layout, root->declared);
}

uint64_t root_alignment(Roots *roots, const Root *root) {
    const Symbol *global = root->base ? value_as_symbol(root->base) : NULL;
    const Op *definition = root->base ? value_as_op(root->base) : NULL;
    if (global)
        definition = global->op;
    return MAX(definition ? op_alignment(definition) : 0,
               layout_alignment(&roots->l->module->layout, root->declared));
}

// For one that is not open.
static uint64_t low_word_of(Roots *roots, Root *root) {
    if (root->pool)
        return low_word_of(roots, root->pool) + root->address;
    if (root->address)
        return root->address;
    root->address = align_up(MAX(roots->next_address, FIRST_ADDRESS),
                             MAX(root_alignment(roots, root), LEAST_ALIGNMENT));
    roots->next_address = root->address + root_size(roots, root) + (uint64_t)2 * MARGIN;
    if (roots->next_address > open_address)
        fail_at(roots->l->ctx, &root->source,
                "the variables whose addresses are taken are larger than 2 GiB");
    return root->address;
}

// Among the open roots that escape; their count if it is none of them.
static uint32_t open_position(const Scope *scope, const Root *root) {
    uint64_t position = map_get(&scope->positions, KEY(root)).number;
    return position ? scope->escapes.items[position - 1].open_position : scope->open.count;
}

// build_storage replaces it.
static Value *size_bound(Addresses *a, Builder *b, Root *buffer) {
    Op *bound = build_spirv(b, SpvOpArrayLength, b->ctx->i32, 0, NULL);
    vec_push(a->roots->arena, &buffer->uses, (RootUse){a->function, bound});
    return &bound->value;
}

// A device with such pointers has room for all its buffers in them.
static Value *start_after_others(Addresses *a, Builder *b, uint32_t position) {
    Value *start = build_int(b, b->ctx->i32, open_address);
    for (uint32_t i = 0; i < position; i++) {
        Value *room = build_binary_int(b, OP_OR, size_bound(a, b, a->scope->open.items[i]),
                                       LEAST_ALIGNMENT - 1);
        start = build_binary(b, OP_ADD, build_binary_int(b, OP_ADD, room, 1 + 2 * MARGIN), start);
    }
    return start;
}

// `type` is i32 for the low word, or that of all numbers.
static Value *start_of(Addresses *a, Builder *b, Root *root, Type *type) {
    if (root->kind == ROOT_NULL)
        return build_zero(b, type);
    if (!root_is_open(root))
        return build_int(b, type, tag | low_word_of(a->roots, root));
    uint32_t position = open_position(a->scope, root);
    if (!is_wide(a->roots->number_type))
        return start_after_others(a, b, position < a->scope->open.count ? position : 0);
    if (position >= MOST_BUFFERS)
        fail_at(b->ctx, b->before, "more than %d buffers have their address taken", MOST_BUFFERS);
    return build_int(b, type, tag | (uint64_t)(position + 1) << BUFFER_SHIFT | open_address);
}

// ---- From pointers

static Value *byte_offset(Builder *b, const Address *address) {
    return build_scaled(b, address->parts[PART_INDEX], address->stride, address->constant);
}

static Value *has_root(Builder *b, const Address *address, const Root *root) {
    return build_compare(b, ICMP_EQ, address->parts[PART_ROOT],
                         build_int(b, b->ctx->i32, root->id));
}

static Value *number_of(Addresses *a, Builder *b, const Address *address, Type *type) {
    if (address->memories)
        return build_resize(b, address->parts[PART_NUMBER], type, false);
    if (!address->root_count)
        return build_poison(b, type);
    Value *number = start_of(a, b, address->roots[0], type);
    for (uint32_t i = 1; i < address->root_count; i++) {
        Value *start = start_of(a, b, address->roots[i], type);
        number = build_select(b, has_root(b, address, address->roots[i]), start, number);
    }
    if (address->stride || address->constant)
        number =
            build_binary(b, OP_ADD, build_resize(b, byte_offset(b, address), type, true), number);
    if (!is_wide(type) || !address->parts[PART_ELEMENT])
        return number;
    Value *element = build_resize(b, address->parts[PART_ELEMENT], type, false);
    return build_binary(b, OP_ADD, number, build_binary_int(b, OP_SHL, element, ELEMENT_SHIFT));
}

static bool is_wide_pointer(const Addresses *a, const Type *pointer) {
    return layout_pointer_bits(&a->function->module->layout, pointer->number) > 32;
}

Value *pointer_to_integer(Addresses *a, Builder *b, const Op *op) {
    Value *pointer = op_operand(op, 0);
    bool is_whole = op->mode == CONVERSION_KEEPS_TAG ||
                    (is_wide_pointer(a, pointer->type) && is_wide(op->type));
    Type *type = is_whole ? a->roots->number_type : b->ctx->i32;
    return build_resize(b, number_of(a, b, address_of(a, pointer, op), type), op->type, false);
}

Value *compare_pointers(Addresses *a, Builder *b, const Op *op) {
    const Address *left = address_of(a, op_operand(op, 0), op);
    const Address *right = address_of(a, op_operand(op, 1), op);
    if (left->memories || right->memories) {
        Value *number = number_of(a, b, left, a->roots->number_type);
        return build_compare(b, op->mode, number, number_of(a, b, right, number->type));
    }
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

// ---- To pointers

// A pointer that is narrower than others gets back the tag that it had no room for.
Value *integer_to_number(Addresses *a, Builder *b, const Op *conversion) {
    Type *type = a->roots->number_type;
    Value *integer = op_operand(conversion, 0);
    if (!is_wide(type) || is_wide_pointer(a, conversion->type))
        return build_resize(b, integer, type, false);
    Value *word = build_resize(b, integer, b->ctx->i32, false);
    Value *is_null = build_compare(b, ICMP_EQ, word, build_zero(b, word->type));
    Value *tagged = build_binary_int(b, OP_OR, build_resize(b, word, type, false), tag);
    return build_select(b, is_null, build_zero(b, type), tagged);
}

static void insert_by_address(Addresses *a, Escapes *list, Escape escape) {
    uint64_t address = low_word_of(a->roots, escape.root);
    vec_push(a->arena, list, escape);
    for (uint32_t i = list->count - 1; i && list->items[i - 1].root->address > address; i--) {
        list->items[i] = list->items[i - 1];
        list->items[i - 1] = escape;
    }
}

static bool may_reach(const Address *address, Escape escape, bool is_written) {
    return escape.memories & address->memories && !(is_written && root_is_constant(escape.root));
}

Escapes roots_of_number(Addresses *a, const Address *address, bool is_written) {
    const Escapes *escapes = &a->scope->escapes;
    Escapes found = {0};
    spend_on_roots(a->roots, a->function->op, escapes->count);
    for (uint32_t i = 0; i < escapes->count; i++)
        if (!root_is_open(escapes->items[i].root) &&
            may_reach(address, escapes->items[i], is_written))
            insert_by_address(a, &found, escapes->items[i]);
    for (uint32_t i = 0; i < escapes->count; i++)
        if (root_is_open(escapes->items[i].root) &&
            may_reach(address, escapes->items[i], is_written))
            vec_push(a->arena, &found, escapes->items[i]);
    if (address->memories & MEMORY_DEVICE && target_has(a->roots->l->target, DEVICE_ADDRESSES))
        vec_push(a->arena, &found, (Escape){&a->roots->device, MEMORY_DEVICE});
    return found;
}

// Whether the number is in this candidate or a later one.
static Value *is_from(Addresses *a, Builder *b, Value *number, Root *root) {
    if (root->kind == ROOT_DEVICE)
        return build_compare(b, ICMP_NE, build_binary_int(b, OP_LSHR, number, TAG_SHIFT),
                             build_int(b, number->type, 1));
    Value *start = start_of(a, b, root, number->type);
    const Attr *known = value_as(start, ATTR_INTEGER);
    return build_compare(b, ICMP_UGE, number,
                         known ? build_int(b, number->type, known->number - MARGIN)
                               : build_binary_int(b, OP_SUB, start, MARGIN));
}

Value *choose_root(Addresses *a, Builder *b, const Address *address, Escapes candidates) {
    Value *position = build_zero(b, b->ctx->i32);
    for (uint32_t i = 1; i < candidates.count; i++) {
        Value *is_past = is_from(a, b, address->parts[PART_NUMBER], candidates.items[i].root);
        position = build_select(b, is_past, build_int(b, b->ctx->i32, i), position);
    }
    return position;
}

Address address_in_root(Addresses *a, Builder *b, const Address *address, Root *root) {
    Root **roots = arena_copy(a->arena, &root, sizeof(Root *));
    Value *number = address->parts[PART_NUMBER];
    if (root->kind == ROOT_DEVICE)
        return (Address){roots, 1, .parts[PART_NUMBER] = number,
                         .is_guarded =
                             address->memories != MEMORY_DEVICE || a->scope->tests_for_null};
    Type *i32 = b->ctx->i32;
    Value *low = build_resize(b, number, i32, false);
    Address known = {roots, 1, 1U << PART_INDEX, .stride = 1};
    known.parts[PART_INDEX] = build_binary(b, OP_SUB, low, start_of(a, b, root, i32));
    if (root->descriptor.is_array) {
        Value *high =
            build_resize(b, build_binary_int(b, OP_LSHR, number, ELEMENT_SHIFT), i32, false);
        known.parts[PART_ELEMENT] = build_binary_int(b, OP_AND, high, UINT16_MAX);
        known.is_non_uniform = true;
    }
    return known;
}

// ---- Which memory a pointer is in

static Value *semantics_of_root(Builder *b, const Root *root, Type *type) {
    if (root->memory == MEMORY_LOCAL)
        return build_int(b, type, SpvMemorySemanticsWorkgroupMemoryMask);
    if (root->memory == MEMORY_PRIVATE)
        return build_zero(b, type);
    return build_int(b, type, SpvMemorySemanticsCrossWorkgroupMemoryMask);
}

Value *memory_semantics_of(Addresses *a, Builder *b, const Op *op) {
    const Address *address = address_of(a, op_operand(op, 0), op);
    Escapes candidates = address->memories ? roots_of_number(a, address, false) : (Escapes){0};
    uint32_t count = address->memories ? candidates.count : address->root_count;
    Value *result = semantics_of_root(b, &a->roots->device, op->type);
    for (uint32_t i = 0; i < count; i++) {
        Root *root = address->memories ? candidates.items[i].root : address->roots[i];
        Value *own = semantics_of_root(b, root, op->type);
        if (i == 0 || own == result)
            result = own;
        else if (address->memories)
            result = build_select(b, is_from(a, b, address->parts[PART_NUMBER], root), own, result);
        else
            result = build_select(b, has_root(b, address, root), own, result);
    }
    return result;
}
