// Global variables of OpenCL. Each is written when it is first needed, after those that its
// initialiser refers to.
#include "spirv/core.h"
#include "target/decorations.h"

enum { PIECE = 1 << 15 };

// One instruction holds fewer than 65535 parts, so a longer array becomes a struct of pieces with
// the same bytes. Uses cast the pointer anyway.
static Attr *in_pieces(Context *ctx, Attr *constant) {
    Type *type = constant->type;
    if (constant->code != ATTR_AGGREGATE && constant->code != ATTR_DATA)
        return constant;
    uint32_t count = (uint32_t)type_part_count(type);
    bool is_long = count > MOST_WORDS - 3;
    if (!is_long && (type->kind != TYPE_STRUCT && !type_is_aggregate(type->element)))
        return constant;
    ArenaMark mark = arena_mark(&ctx->scratch);
    Attr **parts = NEW_ARRAY(&ctx->scratch, Attr *, count);
    Type **types = NEW_ARRAY(&ctx->scratch, Type *, count);
    bool changed = false;
    for (uint32_t i = 0; i < count; i++) {
        parts[i] = in_pieces(ctx, const_part(ctx, constant, i));
        types[i] = parts[i]->type;
        changed |= types[i] != type_part(type, i);
    }
    if (is_long && !changed && type->kind == TYPE_ARRAY) {
        uint32_t pieces = 0;
        for (uint32_t start = 0; start < count; start += PIECE, pieces++) {
            types[pieces] = type_array(ctx, type->element, MIN(count - start, (uint32_t)PIECE));
            parts[pieces] = const_aggregate(ctx, types[pieces], parts + start);
        }
        count = pieces;
        changed = true;
    }
    if (changed)
        constant = const_aggregate(
            ctx, type_struct(ctx, count, types, type->flags & TYPE_IS_PACKED), parts);
    arena_rewind(&ctx->scratch, mark);
    return constant;
}

static void write_variable(Emitter *e, Symbol *global) {
    ValueInfo *info = &symbol_info(e, global)->value;
    info->pointee = global->value_type;
    Attr *initializer = global->initializer ? in_pieces(e->ctx, global->initializer) : NULL;
    SpvStorageClass class = storage_class(e, global->address.type->number);
    if (class == SpvStorageClassFunction || class == SpvStorageClassGeneric)
        fail_at(e->ctx, global->op, "a variable cannot be in this address space");
    if (initializer)
        info->pointee = initializer->type;
    bool is_input = class == SpvStorageClassInput;
    if (!initializer && !is_input && !target_has(e->target, LINKAGE))
        fail_undefined(global->op, global, e->function);
    if (initializer && const_is_undefined(initializer))
        initializer = is_input || class == SpvStorageClassWorkgroup
                          ? NULL
                          : const_zero(e->ctx, info->pointee);
    if (initializer && is_input)
        fail_at(e->ctx, global->op, "an input variable cannot have an initialiser");
    if (initializer && initializer->code == ATTR_ZERO && !type_can_be_null(info->pointee))
        initializer = NULL;
    Id type = emit_pointer_type(e, global->address.type, info->pointee);
    const uint32_t operands[] = {class, initializer ? emit_constant(e, initializer) : 0};
    info->id = declare(&e->w, SpvOpVariable, type, initializer ? 2 : 1, operands);
    write_name(&e->w, info->id, symbol_name(global));
    decorate_linkage(e, info->id, global, global->initializer != NULL);
    if (global->is_constant)
        decorate(&e->w, info->id, SpvDecorationConstant, 0, NULL);
    // PoCL gives a variable no alignment but the one stated.
    uint64_t alignment =
        MAX(op_alignment(global->op), 1U << (type_info(e, info->pointee)->alignment - 1));
    if (alignment > 1)
        decorate(&e->w, info->id, SpvDecorationAlignment,
                 WORDS((uint32_t)MIN(alignment, 1U << 31)));
    decorate_from_metadata(e, info->id, ON_GLOBAL | ON_OBJECT | ON_POINTER,
                           op_attachment(global->op, DECORATIONS));
}

typedef struct Pending {
    Attr *constant;
    uint32_t next_item;
} Pending;

static Symbol *as_variable(Attr *constant) {
    Symbol *symbol = value_as_symbol(&constant->value);
    return symbol && symbol->op->code == OP_GLOBAL ? symbol : NULL;
}

// The next constant inside `pending` that holds an address, or null.
static Attr *next_inside(Pending *pending) {
    const Symbol *variable = as_variable(pending->constant);
    Attr *const *items = variable ? &variable->initializer : pending->constant->items;
    uint32_t count = variable ? 1 : pending->constant->count;
    while (pending->next_item < count) {
        Attr *item = items[pending->next_item++];
        if (item && (item->flags & HAS_ADDRESS))
            return item;
    }
    return NULL;
}

ValueInfo *global_variable(Emitter *e, Symbol *global) {
    SymbolInfo *wanted = symbol_info(e, global);
    if (wanted->value.id)
        return &wanted->value;
    if (global->op->code != OP_GLOBAL)
        fail_at(e->ctx, global->op, "SPIR-V has nothing like this alias or ifunc");
    const Op *user = e->w.op;
    Arena *arena = arena_open(e->ctx->host);
    VEC(Pending) stack = {0};
    Map seen = {0};
    vec_push(arena, &stack, (Pending){&global->address, 0});
    wanted->is_being_ordered = true;
    while (stack.count) {
        Attr *inner = next_inside(&vec_last(&stack));
        Symbol *variable = as_variable(inner ? inner : vec_pop(&stack).constant);
        SymbolInfo *info = variable ? symbol_info(e, variable) : NULL;
        if (info && info->value.id)
            continue;
        if (!inner && variable) {
            e->w.op = variable->op;
            write_variable(e, variable);
        } else if (info && info->is_being_ordered) {
            fail_at(e->ctx, variable->op,
                    "the initialiser of '@%.*s' leads back to its own address, which SPIR-V cannot "
                    "express" NOTE "store that pointer at run time instead",
                    STR_ARG(symbol_name(variable)));
        } else if (inner && !map_slot(arena, &seen, KEY(inner))->number++) {
            vec_push(arena, &stack, (Pending){inner, 0});
            if (info)
                info->is_being_ordered = true;
        }
    }
    arena_close(arena);
    e->w.op = user;
    return &wanted->value;
}
