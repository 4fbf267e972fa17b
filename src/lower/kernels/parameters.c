// Replaces a kernel's parameters. A buffer is a descriptor or a device address, and work-group
// memory a variable that the host sizes. Values lie in the push constants if they all fit there,
// and otherwise in a buffer.
#include "ir/metadata.h"
#include "lower/kernels/kernels.h"

enum { ADDRESS_BYTES = 8, WIDEST_ALIGNMENT = 16, MOST_VALUE_BYTES = 1 << 16 };

typedef struct Parameters {
    Interfaces *in;
    Entry *entry;
    Symbol *function;
    Builder *b;
    uint32_t next_constant_id;
    SpryArgument block; // where the values are, and in `offset` the end of those so far
    Symbol *values;
} Parameters;

static Argument *parameter(const Symbol *function, uint32_t ordinal) {
    return function_body(function)->first->args[ordinal];
}

static Attr *parameter_attribute(const Symbol *function, uint32_t ordinal, const char *name) {
    return attributes_find(function->attributes, ATTRIBUTES_OF_PARAMS + ordinal, name);
}

Str parameter_name(const Symbol *function, uint32_t ordinal) {
    Str name = attr_str(tuple_item(op_attachment(function->op, "!kernel_arg_name"), ordinal));
    return name.length ? name : attr_str(parameter(function, ordinal)->name);
}

// Null unless the parameter is the address of a copy.
static Type *copied_type(const Symbol *function, uint32_t ordinal) {
    const Attr *type = parameter_attribute(function, ordinal, "byval");
    return attr_is(type, ATTR_TYPE) && type_is_pointer(function->value_type->members[ordinal])
               ? type->type
               : NULL;
}

static SprySupplyKind kind_of(const Symbol *function, uint32_t ordinal) {
    const Type *type = function->value_type->members[ordinal];
    if (type->kind == TYPE_TARGET)
        return SPRY_SUPPLY_IMAGE;
    if (!type_is_pointer(type) || copied_type(function, ordinal))
        return SPRY_SUPPLY_VALUE;
    return type->number == SPACE_LOCAL ? SPRY_SUPPLY_LOCAL_MEMORY : SPRY_SUPPLY_BUFFER;
}

// ---- Values

// What the host puts among the values for a parameter, or null.
static Type *passed_type(const Parameters *p, uint32_t ordinal) {
    SprySupplyKind kind = kind_of(p->function, ordinal);
    if (kind != SPRY_SUPPLY_VALUE)
        return kind == SPRY_SUPPLY_BUFFER && p->in->has_addresses ? p->in->ctx->i64 : NULL;
    Type *type = copied_type(p->function, ordinal);
    if (!type)
        type = p->function->value_type->members[ordinal];
    if (type_traits(p->in->ctx, type) & (HAS_HANDLE | HAS_UNSIZED | HAS_SCALABLE))
        fail_at(p->in->ctx, p->function->op, "a host cannot pass %s to a kernel on Vulkan",
                type_text(p->in->ctx, type));
    return type;
}

// Moves `end` past a value, and returns its offset. Each has words of its own.
static uint32_t place_value(const Parameters *p, uint32_t *end, Type *type) {
    Layout *layout = &p->function->module->layout;
    uint64_t offset = align_up(*end, MIN(layout_alignment(layout, type), WIDEST_ALIGNMENT));
    uint64_t size = align_up(layout_size(layout, type), WORD_BYTES);
    if (offset + size > MOST_VALUE_BYTES)
        fail_at(p->in->ctx, p->function->op,
                "the values that '%.*s' takes are larger than 64 KiB" NOTE "pass them in a buffer",
                STR_ARG(symbol_name(p->function)));
    *end = (uint32_t)(offset + size);
    return (uint32_t)offset;
}

// For the values among the parameters from `first` up to `end`.
static void begin_buffer(Parameters *p, uint32_t binding, uint32_t first, uint32_t end) {
    // The reflection can say that an address is in a uniform buffer, but in no other.
    bool is_uniform = p->in->has_addresses || is_chosen(p->in, SPRY_INTERFACE_UNIFORM_VALUES);
    p->block = (SpryArgument){SPRY_SUPPLY_VALUE, SPRY_PLACE_BLOCK,
                              .descriptor_type = is_uniform ? SPRY_DESCRIPTOR_UNIFORM_BUFFER
                                                            : SPRY_DESCRIPTOR_STORAGE_BUFFER,
                              .set = p->in->argument_set, .binding = binding};
    SpryArgument *whole = arena_copy(p->in->l->arena, &p->block, sizeof p->block);
    for (uint32_t i = first; i < end; i++)
        if (passed_type(p, i))
            place_value(p, &whole->size, passed_type(p, i));
    uint32_t limit = p->in->l->target->uniform_buffer_bytes;
    if (is_uniform && limit && whole->size > limit)
        fail_at(p->in->ctx, p->function->op,
                "the values that '%.*s' takes are larger than the %u bytes that --max-ubo-size "
                "allows" NOTE "pass them in a buffer",
                STR_ARG(symbol_name(p->function)), limit);
    p->values = add_bound_global(p->in, whole, SPACE_STORAGE_BUFFER, p->function->op);
}

static void choose_block(Parameters *p) {
    uint32_t count = p->function->value_type->count, end = p->entry->push_size;
    for (uint32_t i = 0; i < count; i++)
        if (passed_type(p, i))
            place_value(p, &end, passed_type(p, i));
    if (end > p->in->l->target->push_constant_bytes ||
        is_chosen(p->in, SPRY_INTERFACE_UNIFORM_VALUES)) {
        begin_buffer(p, count, 0, count);
        return;
    }
    p->block = (SpryArgument){.place = SPRY_PLACE_PUSH_CONSTANTS, .offset = p->entry->push_size};
    p->values = p->entry->push_constants;
    p->entry->push_size = end;
}

// By words, since not every device can read less from a block.
static Value *private_copy(Parameters *p, const SpryArgument *argument, uint64_t alignment) {
    Context *ctx = p->in->ctx;
    uint32_t count = (argument->size + WORD_BYTES - 1) / WORD_BYTES;
    Value *copy = build_alloca(p->b, type_array(ctx, ctx->i32, MAX(count, 1U)),
                               MAX(alignment, (uint64_t)WORD_BYTES));
    for (uint32_t at = 0; at < argument->size; at += WORD_BYTES) {
        Value *word = load_word_at(p->b, ctx->i32, p->values, argument->offset + at);
        build_store(p->b, word, build_byte_offset(p->b, copy, at), WORD_BYTES);
    }
    return copy;
}

static Value *receive_value(Parameters *p, const SpryArgument *argument, Type *type) {
    uint32_t ordinal = (uint32_t)argument->ordinal, bits = type_scalar_bits(type);
    uint64_t alignment = MAX(layout_alignment(&p->function->module->layout, type),
                             attr_number(parameter_attribute(p->function, ordinal, "align")));
    if (copied_type(p->function, ordinal))
        return private_copy(p, argument, alignment);
    if (bits == 32 || bits == 64)
        return load_word_at(p->b, type, p->values, argument->offset);
    return &build_load(p->b, type, private_copy(p, argument, alignment), alignment)->value;
}

// ---- Parameters

// Flat and generic pointers are global, as a host can pass no other.
static uint64_t buffer_space(const Type *pointer) {
    return pointer->number == SPACE_CONSTANT ? SPACE_CONSTANT : SPACE_GLOBAL;
}

static Value *receive_memory(Parameters *p, SpryArgument *argument, uint64_t space) {
    Symbol *global = add_bound_global(p->in, argument, space, p->function->op);
    BoundGlobal *bound = bound_global(p->function->module, global);
    bound->may_alias = !parameter_attribute(p->function, (uint32_t)argument->ordinal, "noalias");
    return symbol_value(global);
}

// Null if nothing uses the parameter.
static Value *receive(Parameters *p, uint32_t ordinal) {
    const Argument *param = parameter(p->function, ordinal);
    Type *passed = passed_type(p, ordinal);
    if (passed && is_chosen(p->in, SPRY_INTERFACE_SEPARATE_VALUES))
        begin_buffer(p, ordinal, ordinal, ordinal + 1);
    SpryArgument *argument = add_argument(p->in, p->entry, passed ? p->block : (SpryArgument){0});
    argument->kind = kind_of(p->function, ordinal);
    argument->ordinal = (int32_t)ordinal;
    argument->name = parameter_name(p->function, ordinal);
    if (passed) {
        argument->offset = place_value(p, &p->block.offset, passed);
        argument->size = (uint32_t)layout_size(&p->function->module->layout, passed);
        Value *value = param->first_use ? receive_value(p, argument, passed) : NULL;
        if (!value || argument->kind == SPRY_SUPPLY_VALUE)
            return value;
        return build_cast(p->b, OP_INTTOPTR, value,
                          p->in->ctx->pointers[buffer_space(param->type)]);
    }
    if (argument->kind == SPRY_SUPPLY_LOCAL_MEMORY) {
        argument->place = SPRY_PLACE_SPECIALIZATION;
        argument->constant_id = p->next_constant_id++;
        argument->size = 1;
        return receive_memory(p, argument, SPACE_LOCAL);
    }
    argument->descriptor_type = SPRY_DESCRIPTOR_STORAGE_BUFFER;
    argument->set = p->in->argument_set;
    argument->binding = ordinal;
    return receive_memory(p, argument, buffer_space(param->type));
}

void lower_parameters(Interfaces *in, Entry *entry) {
    Symbol *function = entry->kernel->function;
    Parameters p = {in, entry, function, &entry->b, in->next_constant_id};
    Block *first = function_body(function)->first;
    if (!is_chosen(in, SPRY_INTERFACE_SEPARATE_VALUES))
        choose_block(&p);
    for (uint32_t i = 0; i < first->arg_count; i++) {
        Value *param = &first->args[i]->value, *value = NULL;
        if (kind_of(function, i) != SPRY_SUPPLY_IMAGE)
            value = receive(&p, i);
        if (!value)
            value = build_poison(p.b, param->type);
        if (param->first_use)
            value_replace_uses(param, build_cast(p.b, OP_ADDRSPACECAST, value, param->type));
    }
    while (first->arg_count)
        block_remove_arg(in->ctx, first, first->arg_count - 1);
    function->value_type = type_function(in->ctx, in->ctx->void_type, 0, NULL, false);
    Attr *own = attributes_at(function->attributes, ATTRIBUTES_OF_FUNCTION);
    function->attributes = own ? attr_array(in->ctx, 1, &own) : NULL;
    function_refresh(function);
}
