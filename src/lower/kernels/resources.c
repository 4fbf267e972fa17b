// Records what the host supplies, and gives the code its way to each.
#include "lower/kernels/kernels.h"

enum { THREE_SIZES_BYTES = 12, VECTOR_ALIGNMENT = 16, ADDRESS_BYTES = 8 };

SpryArgument *add_argument(Interfaces *in, Entry *entry, SpryArgument argument) {
    SpryArgument *copy = arena_copy(in->l->arena, &argument, sizeof argument);
    vec_push(in->l->arena, entry ? &entry->kernel->arguments : &in->program->shared, copy);
    return copy;
}

BoundGlobal *bind_global(Interfaces *in, Symbol *global, const SpryArgument *argument) {
    BoundGlobal *bound = NEW(in->l->arena, BoundGlobal);
    *bound = (BoundGlobal){argument, .name = argument->name, .may_alias = true};
    map_slot(in->l->arena, &in->l->module->shader->bound, KEY(global))->pointer = bound;
    return bound;
}

Symbol *add_bound_global(Interfaces *in, const SpryArgument *argument, uint64_t space,
                         const Op *source) {
    Symbol *global = module_add(in->l->module, OP_GLOBAL, STR(""), in->ctx->i8, space);
    global->op->origin = source->origin;
    global->op->location = source->location;
    bind_global(in, global, argument);
    return global;
}

Value *load_word_at(Builder *b, Type *type, Symbol *block, uint32_t offset) {
    Value *pointer = build_byte_offset(b, symbol_value(block), offset);
    return &build_load(b, type, pointer, WORD_BYTES)->value;
}

// ---- What all kernels get in their push constants

static bool is_address(SprySupplyKind kind) {
    return kind <= SPRY_SUPPLY_PRINTF_BUFFER;
}

static Type *launch_type(Context *ctx, SprySupplyKind kind) {
    return is_address(kind) ? ctx->i64 : type_vector(ctx, ctx->i32, 3);
}

static void reserve(Interfaces *in, SprySupplyKind kind) {
    uint32_t size = is_address(kind) ? ADDRESS_BYTES : THREE_SIZES_BYTES;
    uint32_t offset =
        (uint32_t)align_up(in->push_size, is_address(kind) ? ADDRESS_BYTES : VECTOR_ALIGNMENT);
    in->push_size = offset + size;
    in->launch_values[kind] =
        add_argument(in, NULL,
                     (SpryArgument){kind, SPRY_PLACE_PUSH_CONSTANTS, NO_ORDINAL, .offset = offset,
                                    .size = size});
}

// Each kernel has a block of its own and may use no other, so a function that it calls reads a
// private copy.
static Value *load_launch_value(Interfaces *in, Symbol *function, SprySupplyKind kind) {
    Builder b = builder_before(function, function_body(function)->first->first);
    Type *type = launch_type(in->ctx, kind);
    const Entry *entry = map_get(&in->entries, KEY(function)).pointer;
    if (entry)
        return load_word_at(&b, type, entry->push_constants, in->launch_values[kind]->offset);
    Symbol **copy = &in->launch_copies[kind];
    if (!*copy) {
        *copy = module_add(in->l->module, OP_GLOBAL, STR(""), type, SPACE_SHADER_PRIVATE);
        (*copy)->initializer = const_poison(in->ctx, type);
    }
    return &build_load(&b, type, symbol_value(*copy), 0)->value;
}

Value *launch_value(Interfaces *in, Symbol *function, SprySupplyKind kind) {
    if (!in->launch_values[kind])
        reserve(in, kind);
    if (!function)
        return NULL;
    MapValue *loaded =
        map_slot(in->arena, &in->loaded_values, (uint64_t)function->index << 32 | (kind + 1U));
    if (!loaded->pointer)
        loaded->pointer = load_launch_value(in, function, kind);
    return loaded->pointer;
}

void copy_launch_values(Interfaces *in, Entry *entry) {
    Symbol *function = entry->kernel->function;
    for (SprySupplyKind kind = 0; (int)kind < SUPPLY_KIND_COUNT; kind++) {
        if (!in->launch_copies[kind])
            continue;
        Value *value = launch_value(in, function, kind);
        Builder b = builder_before(function, value_as_op(value)->next);
        build_store(&b, value, symbol_value(in->launch_copies[kind]), 0);
    }
}
