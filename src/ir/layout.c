// Reading a data layout string, and laying types out by it as the LangRef says.
#include "ir/layout.h"

#include "ir/attr.h"

static const uint64_t largest_size = (uint64_t)1 << 60;

static const AlignmentRule default_rules[] = {
    {'i', 1, 0, 0, 1, 1},  {'i', 8, 0, 0, 1, 1},  {'i', 16, 0, 0, 2, 2},    {'i', 32, 0, 0, 4, 4},
    {'i', 64, 0, 0, 4, 8}, {'v', 64, 0, 0, 8, 8}, {'v', 128, 0, 0, 16, 16}, {'p', 0, 64, 64, 8, 8},
};

typedef struct AggregateLayout {
    uint64_t size, alignment;
    uint64_t offsets[]; // of a struct's members
} AggregateLayout;

static AlignmentRule *find_rule(const Layout *layout, char kind, uint64_t key) {
    for (uint32_t i = 0; i < layout->rules.count; i++)
        if (layout->rules.items[i].kind == kind && layout->rules.items[i].key == key)
            return &layout->rules.items[i];
    return NULL;
}

// Reads "64:32:64". An empty first number is 0.
static uint32_t take_numbers(Str part, uint32_t *numbers, uint32_t most) {
    uint32_t count = 0;
    do {
        uint64_t number;
        if ((!str_take_number(&part, &number) && count) || number >= 1 << 24 || count == most)
            return 0;
        numbers[count++] = (uint32_t)number;
    } while (str_take_prefix(&part, ":"));
    return part.length ? 0 : count;
}

static bool parse_rule(Layout *layout, char kind, Str part) {
    uint32_t n[5] = {0};
    uint32_t count = take_numbers(part, n, 5), first = kind == 'p' ? 2 : 1;
    if (count <= first || n[first] % 8 || (kind == 'p' && n[1] == 0))
        return false;
    if (kind == 'a') {
        layout->aggregate_alignment = MAX(n[1] / 8, 1U);
        return is_power_of_two(layout->aggregate_alignment);
    }
    AlignmentRule rule = {kind, n[0], n[1], n[4] ? n[4] : n[1], n[first] / 8, n[first + 1] / 8};
    rule.preferred = MAX(rule.preferred, rule.alignment);
    AlignmentRule *old = find_rule(layout, kind, rule.key);
    if (old)
        *old = rule;
    else
        vec_push(&layout->ctx->arena, &layout->rules, rule);
    return is_power_of_two(rule.alignment) && layout->rules.count <= LIMIT_NESTING;
}

static bool parse_part(Layout *layout, Str part) {
    if (!part.length)
        return false;
    char kind = part.data[0];
    Str rest = {part.data + 1, part.length - 1};
    switch (kind) {
    case 'E':
    case 'e':
        layout->big_endian = kind == 'E';
        return true;
    case 'A':
        return take_numbers(rest, &layout->alloca_space, 1);
    case 'G':
        return take_numbers(rest, &layout->global_space, 1);
    case 'P':
        return take_numbers(rest, &layout->program_space, 1);
    case 'v':
        if (str_is(rest, "e")) {
            layout->vectors_align_as_elements = true;
            return true;
        }
        return parse_rule(layout, kind, rest);
    case 'p':
        // Letters say how pointers behave as integers, which does not change their size.
        while (rest.length && *rest.data >= 'a' && *rest.data <= 'z')
            rest = (Str){rest.data + 1, rest.length - 1};
        return parse_rule(layout, kind, rest);
    case 'a':
    case 'f':
    case 'i':
        return parse_rule(layout, kind, rest);
    default:
        return true;
    }
}

bool layout_parse(Layout *layout, Context *ctx, Str text) {
    *layout = (Layout){.ctx = ctx, .aggregate_alignment = 1};
    for (size_t i = 0; i < COUNT_OF(default_rules); i++)
        vec_push(&ctx->arena, &layout->rules, default_rules[i]);
    while (text.length)
        if (!parse_part(layout, str_take_until(&text, '-')))
            return false;
    return true;
}

void layout_unify_spaces(Layout *layout) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < layout->rules.count; i++)
        if (layout->rules.items[i].kind != 'p' || layout->rules.items[i].key == 0)
            layout->rules.items[kept++] = layout->rules.items[i];
    layout->rules.count = kept;
    layout->alloca_space = layout->program_space = 0;
    layout->aggregates = (Map){0};
}

static const AlignmentRule *pointer_rule(const Layout *layout, uint64_t address_space) {
    const AlignmentRule *rule = find_rule(layout, 'p', address_space);
    return rule ? rule : find_rule(layout, 'p', 0);
}

uint32_t layout_pointer_bits(const Layout *layout, uint64_t address_space) {
    return pointer_rule(layout, address_space)->pointer_bits;
}

uint32_t layout_index_bits(const Layout *layout, uint64_t address_space) {
    return pointer_rule(layout, address_space)->index_bits;
}

// That of the narrowest rule that is wide enough, or else of the widest.
static uint64_t integer_alignment(const Layout *layout, uint64_t bits) {
    const AlignmentRule *best = find_rule(layout, 'i', 1);
    for (uint32_t i = 0; i < layout->rules.count; i++) {
        const AlignmentRule *rule = &layout->rules.items[i];
        if (rule->kind == 'i' &&
            (best->key < bits ? rule->key > best->key : rule->key >= bits && rule->key < best->key))
            best = rule;
    }
    return best->alignment;
}

static uint64_t checked_product(Layout *layout, Type *type, uint64_t count, uint64_t size) {
    if (size && count > largest_size / size)
        fail_at(layout->ctx, NULL, "the type %s is too large", type_text(layout->ctx, type));
    return count * size;
}

static const AggregateLayout *lay_out(Layout *layout, Type *type) {
    Arena *arena = &layout->ctx->arena;
    AggregateLayout *result = map_get(&layout->aggregates, KEY(type)).pointer;
    if (result)
        return result;
    if (type_traits(layout->ctx, type) & HAS_UNSIZED)
        fail_at(layout->ctx, NULL, "the type %s has no size", type_text(layout->ctx, type));
    result = arena_alloc(arena, 1, sizeof *result + type->count * sizeof(uint64_t));
    result->alignment = 1;
    if (type->kind == TYPE_ARRAY) {
        result->alignment = layout_alignment(layout, type->element);
        result->size =
            checked_product(layout, type, type->number, layout_size(layout, type->element));
    }
    bool packed = type->flags & TYPE_IS_PACKED;
    for (uint32_t i = 0; i < type->count; i++) {
        uint64_t alignment = packed ? 1 : layout_alignment(layout, type->members[i]);
        result->alignment = MAX(result->alignment, alignment);
        result->offsets[i] = align_up(result->size, alignment);
        uint64_t end = result->offsets[i] + layout_size(layout, type->members[i]);
        result->size = checked_product(layout, type, 1, end);
    }
    result->size = align_up(result->size, result->alignment);
    if (type->kind == TYPE_STRUCT && !packed)
        result->alignment = MAX(result->alignment, layout->aggregate_alignment);
    map_slot(arena, &layout->aggregates, KEY(type))->pointer = result;
    return result;
}

// What a target type is in memory.
static Type *stand_in(Layout *layout, Type *type) {
    const Attr *numbers = type_target_numbers(type);
    if (str_is(type_name(type), "spirv.Padding") && numbers->count == 1)
        return type_array(layout->ctx, layout->ctx->i8, (uint32_t)numbers->ints[0]);
    return layout->ctx->pointers[0];
}

uint64_t layout_bits(Layout *layout, Type *type) {
    switch (type->kind) {
    case TYPE_POINTER:
        return layout_pointer_bits(layout, type->number);
    case TYPE_VECTOR:
        return checked_product(layout, type, type->number, layout_bits(layout, type->element));
    case TYPE_ARRAY:
    case TYPE_STRUCT:
        return lay_out(layout, type)->size * 8;
    case TYPE_TARGET:
        return layout_bits(layout, stand_in(layout, type));
    default:
        return type_scalar_bits(type);
    }
}

uint64_t layout_store_size(Layout *layout, Type *type) {
    return (layout_bits(layout, type) + 7) / 8;
}

uint64_t layout_size(Layout *layout, Type *type) {
    return align_up(layout_store_size(layout, type), layout_alignment(layout, type));
}

uint64_t layout_alignment(Layout *layout, Type *type) {
    switch (type->kind) {
    case TYPE_INTEGER:
        return integer_alignment(layout, type->number);
    case TYPE_POINTER:
        return pointer_rule(layout, type->number)->alignment;
    case TYPE_ARRAY:
    case TYPE_STRUCT:
        return lay_out(layout, type)->alignment;
    case TYPE_TARGET:
        return layout_alignment(layout, stand_in(layout, type));
    default: {
        char kind = type_is_vector(type) ? 'v' : 'f';
        if (kind == 'v' && layout->vectors_align_as_elements)
            return layout_alignment(layout, type->element);
        const AlignmentRule *rule = find_rule(layout, kind, layout_bits(layout, type));
        return rule ? rule->alignment : next_power_of_two(layout_store_size(layout, type));
    }
    }
}

uint64_t layout_offset(Layout *layout, Type *type, uint64_t position) {
    if (type->kind == TYPE_STRUCT)
        return lay_out(layout, type)->offsets[position];
    if (type_is_vector(type))
        return position * layout_store_size(layout, type->element);
    return position * layout_size(layout, type->element);
}
