// Gives inputs and outputs the types that Vulkan has for them: a matrix that is one long vector
// becomes an array of columns, and a built-in that is a bool or an array becomes one. The entry
// point works on a copy that has the declared type.
//
//   @front = addrspace(7) constant i32     =>   @front = addrspace(7) constant i1
//   %x = load i32, ptr addrspace(7) @front      store i32 (zext (load i1, @front)), ptr %copy
//                                               %x = load i32, ptr %copy
#include "ir/analysis/reach.h"
#include "ir/metadata.h"
#include "lower/logical/references.h"
#include "target/decorations.h"

#include <stdlib.h>

enum { WIDEST_COLUMN = 4, MOST_NUMBERS = 4096 };

// The number that the decoration has, or -1 if the variable lacks it.
static int64_t decoration_of(const Symbol *global, SpvDecoration kind) {
    const Attr *decoration = find_decoration(global->op, kind);
    return decoration ? (int64_t)(uint32_t)decoration_number(decoration) : -1;
}

static bool is_stage_variable(const Symbol *symbol) {
    uint64_t space = symbol->address.type->number;
    return symbol->op->code == OP_GLOBAL && (space == SPACE_INPUT || space == SPACE_OUTPUT);
}

// ---- Types

// The IR does not tell a matrix's shape, so its columns are the longest that divide it.
static Type *in_columns(Context *ctx, Type *type) {
    if (type->kind == TYPE_ARRAY)
        return type_array(ctx, in_columns(ctx, type->element), type->number);
    uint32_t lanes = type_lanes(type), rows = WIDEST_COLUMN;
    if (!type_is_vector(type) || (lanes > 1 && lanes <= rows))
        return type;
    if (lanes == 1)
        return type->element;
    while (lanes % rows)
        rows--;
    return type_array(ctx, rows > 1 ? type_vector(ctx, type->element, rows) : type->element,
                      lanes / rows);
}

static Type *stage_type(Context *ctx, const Symbol *global) {
    Type *type = global->value_type;
    switch (decoration_of(global, SpvDecorationBuiltIn)) {
    case SpvBuiltInFrontFacing:
    case SpvBuiltInHelperInvocation:
        return type_is_integer(type) ? ctx->i1 : type;
    case SpvBuiltInClipDistance:
    case SpvBuiltInCullDistance:
    case SpvBuiltInSampleMask:
        return type_scalar_bits(type) ? type_array(ctx, type_scalar(type), type_lanes(type)) : type;
    default:
        return in_columns(ctx, type);
    }
}

bool is_misshapen_stage_variable(Context *ctx, const Symbol *global) {
    return is_stage_variable(global) && stage_type(ctx, global) != global->value_type;
}

// ---- Locations

typedef struct Placed {
    Symbol *global;
    int64_t location;
    int64_t growth; // how many more locations it takes as a matrix than as one vector
} Placed;

static int compare_places(const void *a, const void *b) {
    int64_t left = ((const Placed *)a)->location, right = ((const Placed *)b)->location;
    return (left > right) - (left < right);
}

static int64_t growth_of(Context *ctx, Type *type) {
    Type *matrix = in_columns(ctx, type);
    if (!type_is_vector(type) || matrix->kind != TYPE_ARRAY)
        return 0;
    bool has_long_columns = type_scalar_bits(type) == 64 && type_lanes(matrix->element) > 2;
    return (int64_t)matrix->number * (has_long_columns ? 2 : 1) - 1;
}

static void set_location(Context *ctx, Arena *arena, Symbol *global, int64_t location) {
    const Attr *old = op_attachment(global->op, DECORATIONS);
    Attr **list = arena_copy(arena, old->items, old->count * sizeof(Attr *));
    for (uint32_t i = 0; i < old->count; i++)
        if (decoration_kind(list[i]) == SpvDecorationLocation)
            list[i] = node_tuple(
                ctx, LIST(Attr *, list[i]->items[0], const_int(ctx, ctx->i32, (uint64_t)location)));
    op_set_attachment(ctx, global->op, attr_string(ctx, STR(DECORATIONS)),
                      node_tuple(ctx, old->count, list));
}

// clang counts one location for a long vector. Where an overlap shows that the front end has done
// so, the variables after each matrix move up.
static void make_room_for_matrices(Context *ctx, const Reach *used, uint64_t space) {
    VEC(Placed) all = {0};
    for (uint32_t i = 0; i < used->symbols.count; i++) {
        Symbol *global = used->symbols.items[i];
        int64_t location = decoration_of(global, SpvDecorationLocation);
        if (is_stage_variable(global) && global->address.type->number == space && location >= 0)
            vec_push(used->arena, &all,
                     (Placed){global, location, growth_of(ctx, global->value_type)});
    }
    if (all.count)
        qsort(all.items, all.count, sizeof(Placed), compare_places);
    bool overlaps = false;
    for (uint32_t i = 1; i < all.count; i++) {
        int64_t distance = all.items[i].location - all.items[i - 1].location;
        if (!distance && (all.items[i].growth || all.items[i - 1].growth)) // the writer refuses it
            return;
        overlaps |= distance && distance <= all.items[i - 1].growth;
    }
    int64_t shift = 0;
    for (uint32_t i = 0; overlaps && i < all.count; i++) {
        set_location(ctx, used->arena, all.items[i].global, all.items[i].location + shift);
        shift += all.items[i].growth;
    }
}

static void place_variables(Context *ctx, Arena *arena, const Symbol *entry) {
    Reach used = {arena};
    reach_inside(&used, entry);
    for (uint32_t i = 0; i < used.symbols.count; i++)
        if (symbol_is_function(used.symbols.items[i]))
            reach_inside(&used, used.symbols.items[i]);
    make_room_for_matrices(ctx, &used, SPACE_INPUT);
    make_room_for_matrices(ctx, &used, SPACE_OUTPUT);
}

// ---- Copies

typedef VEC(Value *) Numbers;

static bool has_numbers_inside(const Type *type) {
    return type->kind == TYPE_ARRAY || type_is_vector(type);
}

static void take_apart(Builder *b, Arena *arena, Value *value, Numbers *numbers) {
    if (numbers->count == MOST_NUMBERS || (value->type->kind == TYPE_ARRAY && !value->type->number))
        fail_at(b->ctx, b->before, "a matrix that passes between stages must have 1 to %d numbers",
                MOST_NUMBERS);
    if (!has_numbers_inside(value->type))
        vec_push(arena, numbers, value);
    for (uint32_t i = 0; has_numbers_inside(value->type) && i < type_part_count(value->type); i++)
        take_apart(b, arena, build_extract(b, value, i), numbers);
}

static Value *put_together(Builder *b, Type *type, Value ***next) {
    if (!has_numbers_inside(type)) {
        Value *number = *(*next)++;
        return number->type == type ? number : build_resize(b, number, type, false);
    }
    Value *whole = build_poison(b, type);
    for (uint32_t i = 0; i < type_part_count(type); i++)
        whole = build_with_part(b, whole, i, put_together(b, type_part(type, i), next));
    return whole;
}

// A variable with its new type, and the copy that an entry point has of it.
typedef struct Copy {
    Symbol *global;
    Type *declared;
    Value *slot;
} Copy;

typedef struct Reshaper {
    Arena *arena;
    Symbol *entry;
    Map copies; // from a global
    VEC(Copy *) all;
} Reshaper;

static void transfer(Reshaper *r, Op *before, const Copy *copy, bool is_input) {
    Builder b = builder_before(r->entry, before);
    Value *places[] = {copy->slot, symbol_value(copy->global)};
    Type *types[] = {copy->declared, copy->global->value_type};
    Numbers numbers = {0};
    take_apart(&b, r->arena, &build_load(&b, types[is_input], places[is_input], 0)->value,
               &numbers);
    Value **next = numbers.items;
    build_store(&b, put_together(&b, types[!is_input], &next), places[!is_input], 0);
}

// An input is copied once, but for the one that a discard changes.
static void redirect_to_copy(Use *use, void *reshaper) {
    Reshaper *r = reshaper;
    const Symbol *global = value_as_symbol(use->value);
    Copy *copy = global ? map_get(&r->copies, KEY(global)).pointer : NULL;
    if (!copy)
        return;
    Op *start = function_body(r->entry)->first->first;
    Builder b = builder_before(r->entry, use->user);
    bool is_first = !copy->slot;
    if (is_first)
        copy->slot = build_alloca(&b, copy->declared, op_alignment(global->op));
    if (decoration_of(global, SpvDecorationBuiltIn) == SpvBuiltInHelperInvocation)
        transfer(r, use->user, copy, true);
    else if (is_first && global->address.type->number == SPACE_INPUT)
        transfer(r, start, copy, true);
    use_set(use, build_cast(&b, OP_ADDRSPACECAST, copy->slot, global->address.type));
}

static void reshape_in(Reshaper *r) {
    VEC(Op *) returns = {0};
    for (uint32_t i = 0; i < r->all.count; i++)
        r->all.items[i]->slot = NULL;
    FOR_EACH_BLOCK (block, function_body(r->entry)) {
        FOR_EACH_OP (op, block)
            visit_uses(op, redirect_to_copy, r);
        if (block->last->code == OP_RET)
            vec_push(r->arena, &returns, block->last);
    }
    for (uint32_t i = 0; i < r->all.count; i++) {
        const Copy *copy = r->all.items[i];
        bool is_output = copy->global->address.type->number == SPACE_OUTPUT;
        for (uint32_t k = 0; is_output && copy->slot && k < returns.count; k++)
            transfer(r, returns.items[k], copy, false);
    }
}

bool has_misshapen_stage_variables(const Lowering *l) {
    FOR_EACH_SYMBOL (global, l->module)
        if (is_misshapen_stage_variable(l->ctx, global))
            return true;
    return false;
}

// The inliner has left all their uses in entry points.
void reshape_stage_variables(Lowering *l) {
    Reshaper r = {arena_open(l->ctx->host)};
    FOR_EACH_ENTRY_POINT (entry, l->module)
        place_variables(l->ctx, r.arena, entry);
    FOR_EACH_SYMBOL (global, l->module) {
        if (!is_misshapen_stage_variable(l->ctx, global))
            continue;
        Copy *copy = NEW(r.arena, Copy);
        *copy = (Copy){global, global->value_type};
        map_slot(r.arena, &r.copies, KEY(global))->pointer = copy;
        vec_push(r.arena, &r.all, copy);
        global->value_type = stage_type(l->ctx, global);
        global->initializer = NULL;
    }
    FOR_EACH_ENTRY_POINT (entry, l->module) {
        r.entry = entry;
        reshape_in(&r);
    }
    arena_close(r.arena);
}
