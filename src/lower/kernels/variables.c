// Puts the program's variables into one buffer, and its larger constants into another. The
// reflection holds their first contents. Small constants stay in the code.
#include "ir/analysis/constant_bits.h"
#include "ir/analysis/gep.h"
#include "ir/analysis/reach.h"
#include "lower/kernels/kernels.h"

// The contents are one string, with two digits for each byte.
enum { MOST_BYTES = (0xFFFF - 3) * WORD_BYTES / 2, LARGEST_CONSTANT_IN_CODE = 256 };

typedef struct DataBuffer {
    SprySupplyKind kind;
    Symbols globals;
    uint64_t size;
} DataBuffer;

typedef struct Home {
    const DataBuffer *buffer;
    uint32_t offset;
} Home;

typedef struct Placer {
    Interfaces *in;
    Layout *layout;
    DataBuffer constants, variables;
    Map homes; // from a global
    Builder b;
    Map addresses; // from a constant, in the builder's function
} Placer;

static bool is_device_wide(const Symbol *symbol) {
    uint64_t space = symbol->address.type->number;
    return symbol->op->code == OP_GLOBAL && symbol->initializer && !symbol->thread_local_mode &&
           space != SPACE_LOCAL && space <= SPACE_HOST;
}

static bool is_read_only(const Symbol *global) {
    return global->is_constant || global->address.type->number == SPACE_CONSTANT;
}

static bool try_to_place(Placer *p, DataBuffer *buffer, Symbol *global) {
    uint64_t alignment =
        MAX(op_alignment(global->op), layout_alignment(p->layout, global->value_type));
    uint64_t offset = align_up(buffer->size, MAX(alignment, (uint64_t)WORD_BYTES));
    uint64_t end = offset + align_up(layout_size(p->layout, global->value_type), WORD_BYTES);
    if (end > MOST_BYTES)
        return false;
    buffer->size = MAX(end, (uint64_t)WORD_BYTES);
    vec_push(p->in->arena, &buffer->globals, global);
    Home *home = NEW(p->in->arena, Home);
    *home = (Home){buffer, (uint32_t)offset};
    map_slot(p->in->arena, &p->homes, KEY(global))->pointer = home;
    return true;
}

static void choose_homes(Placer *p) {
    Reach used = {p->in->arena}, linked = {p->in->arena};
    for (uint32_t i = 0; i < p->in->functions.count; i++)
        if (p->in->functions.items[i]->traits & HAS_ADDRESS)
            reach_inside(&used, p->in->functions.items[i]);
    bool has_variables = false;
    for (uint32_t i = 0; i < used.symbols.count; i++) {
        Symbol *symbol = used.symbols.items[i];
        if (symbol_is_function(symbol))
            continue;
        reach_inside(&used, symbol);
        reach_inside(&linked, symbol);
        has_variables |= is_device_wide(symbol) && !is_read_only(symbol);
    }
    for (uint32_t i = 0; i < used.symbols.count; i++) {
        Symbol *global = used.symbols.items[i];
        if (!is_device_wide(global))
            continue;
        // The host writes addresses only into the variables, and only of places among them.
        bool is_linked = is_reached(&linked, global) || global->initializer->flags & HAS_ADDRESS;
        if (!is_read_only(global) || (is_linked && has_variables && p->in->has_addresses)) {
            if (!try_to_place(p, &p->variables, global))
                fail_at(p->in->ctx, global->op,
                        "with '%.*s', the program's variables are larger than the %d bytes that "
                        "the reflection can hold" NOTE "pass a buffer to the kernel instead",
                        STR_ARG(symbol_name(global)), MOST_BYTES);
        } else if (!is_linked && !is_chosen(p->in, SPRY_INTERFACE_CONSTANTS_IN_CODE) &&
                   !(global->initializer->flags & HAS_EXPRESSION) &&
                   layout_size(p->layout, global->value_type) > LARGEST_CONSTANT_IN_CODE) {
            try_to_place(p, &p->constants, global);
        }
    }
}

// ---- Contents

// The home of the global that a constant points into, or null. It adds to `offset`.
static const Home *home_of(Placer *p, Attr *constant, uint64_t *offset) {
    for (uint32_t depth = 0; constant && depth < LIMIT_NESTING; depth++) {
        const Symbol *symbol = value_as_symbol(&constant->value);
        if (symbol && symbol->op->code != OP_ALIAS)
            return map_get(&p->homes, KEY(symbol)).pointer;
        if (symbol) {
            constant = symbol->initializer;
            continue;
        }
        if (constant->code != ATTR_EXPRESSION || layout_bits(p->layout, constant->type) != 64)
            return NULL;
        Expression step = const_as_expression(constant);
        if (step.code == OP_GEP ? !const_gep_add_offset(p->layout, &step, offset)
                                : op_infos[step.code].shape != SHAPE_CAST)
            return NULL;
        constant = step.operands[0];
    }
    return NULL;
}

static void relocate(Placer *p, const Symbol *global, uint64_t at, Attr *address) {
    Context *ctx = p->in->ctx;
    uint64_t offset = 0;
    if (!p->in->has_addresses)
        fail_at(ctx, global->op,
                "'%.*s' starts with an address in it, which descriptors cannot express" NOTE
                "use device addresses, with --physical-storage-buffers",
                STR_ARG(symbol_name(global)));
    const Home *target = home_of(p, address, &offset);
    if (!target)
        fail_at(ctx, global->op,
                "'%.*s' starts with a value that is neither a number nor a variable's address",
                STR_ARG(symbol_name(global)));
    vec_push(p->in->l->arena, &p->in->program->relocations,
             (Relocation){(uint32_t)at, (uint32_t)(target->offset + offset)});
}

// An offset from null, which is what a function's address has become, is a number.
static Attr *as_number(Placer *p, Attr *constant) {
    if (constant->code != ATTR_EXPRESSION || !type_is_pointer(constant->type))
        return constant;
    Expression gep = const_as_expression(constant);
    uint64_t offset = 0;
    if (gep.code != OP_GEP || !const_is_zero(gep.operands[0]) ||
        !const_gep_add_offset(p->layout, &gep, &offset))
        return constant;
    Context *ctx = p->in->ctx;
    return const_int(ctx, type_integer(ctx, layout_bits(p->layout, constant->type)), offset);
}

static void write_contents(Placer *p, const Symbol *global, uint64_t *words, uint64_t at,
                           Attr *constant) {
    if (constant->code == ATTR_AGGREGATE && constant->flags & (HAS_ADDRESS | HAS_EXPRESSION)) {
        for (uint32_t i = 0; i < constant->count; i++)
            write_contents(p, global, words, at + layout_offset(p->layout, constant->type, i),
                           constant->items[i]);
    } else if (constant_bits_write(p->layout, words, 8 * at, as_number(p, constant))) {
        relocate(p, global, at, constant);
    }
}

static Str contents_of(Placer *p, const DataBuffer *buffer) {
    uint64_t *words = constant_bits_create(p->in->arena, 8 * buffer->size);
    for (uint32_t i = 0; i < buffer->globals.count; i++) {
        const Symbol *global = buffer->globals.items[i];
        const Home *home = map_get(&p->homes, KEY(global)).pointer;
        write_contents(p, global, words, home->offset, global->initializer);
    }
    char *bytes = arena_alloc_raw(p->in->l->arena, buffer->size);
    for (uint64_t i = 0; i < buffer->size; i++)
        bytes[i] = (char)(words[i / 8] >> i % 8 * 8);
    return (Str){bytes, buffer->size};
}

// ---- Uses

// With device addresses, what takes the place of a constant. It is itself if it stays.
static Value *address_in_buffer(Placer *p, Attr *constant) {
    if (!(constant->flags & HAS_ADDRESS))
        return &constant->value;
    Value *value = map_get(&p->addresses, KEY(constant)).pointer;
    if (value)
        return value;
    uint64_t offset = 0;
    const Home *home = home_of(p, constant, &offset);
    value = &constant->value;
    if (home) {
        Value *start = launch_value(p->in, p->b.function, home->buffer->kind);
        Builder b = builder_before(p->b.function, value_as_op(start)->next);
        value = build_cast(&b, OP_INTTOPTR, start, b.ctx->pointers[SPACE_GLOBAL]);
        value = build_byte_offset(&b, value, home->offset + offset);
        value = build_cast(&b, OP_ADDRSPACECAST, value, constant->type);
        map_slot(p->in->arena, &p->addresses, KEY(constant))->pointer = value;
    } else if (constant->code == ATTR_AGGREGATE) {
        for (uint32_t i = 0; i < constant->count; i++) {
            Value *part = address_in_buffer(p, constant->items[i]);
            if (part != &constant->items[i]->value)
                value = build_with_part(&p->b, value, i, part);
        }
    }
    return value;
}

static void replace_use(Use *use, void *placer) {
    Attr *constant = use->value ? value_as_constant(use->value) : NULL;
    if (constant && use->user->code != OP_DEBUG)
        use_set(use, address_in_buffer(placer, constant));
}

static void replace_uses(Placer *p, Symbol *function) {
    p->addresses = (Map){0};
    FOR_EACH_BLOCK (block, function_body(function)) {
        FOR_EACH_OP (op, block) {
            p->b = builder_before(function, op);
            visit_uses(op, replace_use, p);
        }
    }
}

static void describe(Placer *p, const DataBuffer *buffer, uint32_t binding) {
    Interfaces *in = p->in;
    if (!buffer->globals.count)
        return;
    SpryArgument *argument;
    if (in->has_addresses) {
        launch_value(in, NULL, buffer->kind);
        argument = in->launch_values[buffer->kind];
    } else {
        argument =
            add_argument(in, NULL,
                         (SpryArgument){buffer->kind, SPRY_PLACE_DESCRIPTOR, NO_ORDINAL,
                                        SPRY_DESCRIPTOR_STORAGE_BUFFER, in->data_set, binding});
    }
    argument->data = contents_of(p, buffer);
    for (uint32_t i = 0; i < buffer->globals.count; i++) {
        Symbol *global = buffer->globals.items[i];
        global->initializer = NULL;
        if (in->has_addresses)
            continue;
        BoundGlobal *bound = bind_global(in, global, argument);
        bound->name = symbol_name(global);
        bound->offset = ((const Home *)map_get(&p->homes, KEY(global)).pointer)->offset;
        bound->may_alias = false;
    }
}

void place_variables(Interfaces *in) {
    Placer p = {in, &in->l->module->layout, {SPRY_SUPPLY_CONSTANTS}, {SPRY_SUPPLY_VARIABLES}};
    choose_homes(&p);
    if (!p.homes.count)
        return;
    describe(&p, &p.constants, 0);
    describe(&p, &p.variables, 1);
    for (uint32_t i = 0; in->has_addresses && i < in->functions.count; i++)
        if (in->functions.items[i]->traits & HAS_ADDRESS)
            replace_uses(&p, in->functions.items[i]);
    if (in->launch_values[SPRY_SUPPLY_PRINTF_BUFFER] && !in->has_addresses)
        in->launch_values[SPRY_SUPPLY_PRINTF_BUFFER]->set++;
}
