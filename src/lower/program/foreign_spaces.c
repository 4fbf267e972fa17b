// Gives the IR of another machine SPIR's address spaces, as target/machines.c says.
//
//   %x = alloca i32, addrspace(5)                    =>   %x = alloca i32
//   %p = addrspacecast ptr addrspace(5) %x to ptr
#include "intrinsics/intrinsics.h"
#include "lower/program/program.h"

#include <inttypes.h>

typedef struct Mapper {
    Lowering *l;
    Context *ctx;
    Map types, constants, slots;
    const Op *user;
} Mapper;

// In a whole program, a function's address is a number, and needs no space of its own.
bool has_spaces_to_map(const Lowering *l) {
    return is_other_machine(l->target->machine) ||
           (l->is_whole_program && l->module->layout.program_space == SPACE_CODE);
}

// ---- Types

static Type *map_pointer(Mapper *m, const Type *type) {
    const char *spaces = m->l->target->machine->spaces;
    if (!spaces)
        return type_pointer(m->ctx, type->number == SPACE_CODE ? SPACE_PRIVATE : type->number);
    if (type->number >= strlen(spaces) || spaces[type->number] == '-')
        fail_at(m->ctx, m->user, "SPIR-V has nothing like address space %" PRIu64 " of '%.*s'",
                type->number, STR_ARG(m->l->module->triple));
    return type_pointer(m->ctx, (uint64_t)(spaces[type->number] - '0'));
}

static Type *map_type(Mapper *m, Type *type);

static Type *map_stored_type(Mapper *m, Type *type) {
    Type *mapped = map_type(m, type), *narrow = narrow_pointer_bits(m->l, type);
    return narrow ? narrow : mapped;
}

static Type *map_parts(Mapper *m, Type *type) {
    Type *(*map_part)(Mapper *, Type *) = type_is_aggregate(type) ? map_stored_type : map_type;
    Type key = {.kind = type->kind, .number = type->number, .count = type->count};
    key.flags = type->flags & ~TYPE_IS_IDENTIFIED;
    key.element = type->element ? map_part(m, type->element) : NULL;
    key.members = NEW_ARRAY(m->l->arena, Type *, type->count);
    bool has_changed = key.element != type->element;
    for (uint32_t i = 0; i < type->count; i++) {
        key.members[i] = map_part(m, type->members[i]);
        has_changed |= key.members[i] != type->members[i];
    }
    if (!has_changed)
        return type;
    if (type->kind == TYPE_STRUCT)
        return type_struct(m->ctx, key.count, key.members, key.flags & TYPE_IS_PACKED);
    return type_get(m->ctx, &key);
}

static Type *map_type(Mapper *m, Type *type) {
    if (!type || type->kind == TYPE_TARGET || !(type_traits(m->ctx, type) & HAS_POINTER))
        return type;
    if (type_is_pointer(type))
        return map_pointer(m, type);
    Type *mapped = map_get(&m->types, KEY(type)).pointer;
    if (!mapped) {
        mapped = map_parts(m, type);
        map_slot(m->l->arena, &m->types, KEY(type))->pointer = mapped;
    }
    return mapped;
}

static Attr *map_attributes(Mapper *m, Attr *attributes) {
    static const char names[][8] = {"byval", "sret", "byref"};
    for (uint32_t i = ATTRIBUTES_OF_PARAMS; attributes && i < attributes->count; i++) {
        for (size_t k = 0; k < COUNT_OF(names); k++) {
            const Attr *old = attributes_find(attributes, i, names[k]);
            if (attr_is(old, ATTR_TYPE) && map_stored_type(m, old->type) != old->type)
                attributes = attributes_with(m->ctx, attributes, i, names[k],
                                             attr_type(m->ctx, map_stored_type(m, old->type)));
        }
    }
    return attributes;
}

// ---- Constants

static Attr *map_constant(Mapper *m, Attr *constant);

// `type` is an integer for a narrow pointer in memory.
static Attr *map_constant_to(Mapper *m, Attr *constant, Type *type) {
    Attr *mapped = map_constant(m, constant);
    if (mapped->type == type)
        return mapped;
    if (const_is_zero(mapped) || const_is_undefined(mapped))
        return const_zero(m->ctx, type);
    Expression cast = {.code = OP_PTRTOINT, .operand_count = 1, .operands = &mapped};
    return const_expression(m->ctx, type, &cast);
}

static Attr *map_items(Mapper *m, const Attr *constant, Type *type) {
    Attr **items = NEW_ARRAY(m->l->arena, Attr *, constant->count);
    for (uint32_t i = 0; i < constant->count; i++) {
        Attr *item = constant->items[i];
        if (constant->code == ATTR_AGGREGATE)
            items[i] = map_constant_to(m, item, type_part(type, i));
        else if (attr_is(item, ATTR_TYPE))
            items[i] = attr_type(m->ctx, map_stored_type(m, item->type));
        else
            items[i] = item ? map_constant(m, item) : NULL;
    }
    if (constant->code == ATTR_EXPRESSION &&
        const_as_expression(constant).code == OP_ADDRSPACECAST) {
        if (items[0]->type == type)
            return items[0];
        if (const_is_zero(items[0]))
            return const_zero(m->ctx, type);
    }
    return with_items(m->ctx, constant, type, items);
}

static Attr *map_constant(Mapper *m, Attr *constant) {
    if (!constant->type ||
        !((constant->type->traits | constant->flags) & (HAS_POINTER | HAS_ADDRESS)))
        return constant;
    Attr *mapped = map_get(&m->constants, KEY(constant)).pointer;
    if (mapped || constant->code == ATTR_ADDRESS)
        return mapped ? mapped : constant;
    Type *type = map_type(m, constant->type);
    if (constant->code == ATTR_AGGREGATE || constant->code == ATTR_EXPRESSION)
        mapped = map_items(m, constant, type);
    else if (const_is_undefined(constant))
        mapped = attr_with_items(m->ctx, constant->code, type, 0, 0, NULL);
    else
        mapped = constant->code == ATTR_ZERO ? const_zero(m->ctx, type) : constant;
    return map_slot(m->l->arena, &m->constants, KEY(constant))->pointer = mapped;
}

// ---- Functions and symbols

static void map_use(Use *use, void *mapper) {
    if (use->value && value_as_constant(use->value))
        use_set(use, &map_constant(mapper, value_as_constant(use->value))->value);
}

static void map_op(Mapper *m, Op *op) {
    m->user = op;
    op->type = map_type(m, op->type);
    if (op_has(op, HAS_TYPE_SLOT) && op->element_type) {
        bool is_slot = map_get(&m->slots, KEY(op)).number;
        op->element_type = (is_slot ? map_type : map_stored_type)(m, op->element_type);
    }
    if (op_info(op)->shape == SHAPE_CALL)
        op_extra(op)->attributes = map_attributes(m, op_extra(op)->attributes);
    visit_uses(op, map_use, m);
}

static void map_body(Mapper *m, Symbol *function) {
    FOR_EACH_BLOCK (block, function_body(function)) {
        for (uint32_t i = 0; i < block->arg_count; i++)
            block->args[i]->type = map_type(m, block->args[i]->type);
        FOR_EACH_OP (op, block)
            map_op(m, op);
    }
    FOR_EACH_BLOCK (block, function_body(function))
        FOR_EACH_OP_SAFE (op, block)
            if (op->code == OP_ADDRSPACECAST && op_operand(op, 0)->type == op->type)
                op_replace(m->ctx, op, op_operand(op, 0));
    function_refresh(function);
}

// AMDGPU's kernels read a struct in place, where SPIR's get a copy.
static void pass_by_value(Context *ctx, Symbol *kernel) {
    for (uint32_t i = 0; i < kernel->value_type->count; i++) {
        uint32_t position = ATTRIBUTES_OF_PARAMS + i;
        Attr *type = attributes_find(kernel->attributes, position, "byref");
        if (!type)
            continue;
        kernel->attributes = attributes_with(ctx, kernel->attributes, position, "byref", NULL);
        kernel->attributes = attributes_with(ctx, kernel->attributes, position, "byval", type);
    }
}

static void map_symbol(Mapper *m, Symbol *symbol) {
    m->user = symbol->op;
    Type *type = map_stored_type(m, symbol->value_type);
    Symbol *successor = NULL;
    if (symbol->intrinsic && type != symbol->value_type)
        successor = intrinsic_declare_by_type(m->l->module,
                                              intrinsic_base_name(m->ctx, symbol->intrinsic), type);
    if (successor && successor != symbol) {
        map_slot(m->l->arena, &m->constants, KEY(symbol))->pointer = &successor->address;
        symbol_remove(symbol);
        return;
    }
    symbol->address.type = map_type(m, symbol->address.type);
    symbol->value_type = type;
    symbol->attributes = map_attributes(m, symbol->attributes);
    if (symbol_is_function(symbol) && is_kernel(symbol))
        pass_by_value(m->ctx, symbol);
}

void map_address_spaces(Lowering *l) {
    Mapper m = {l, l->ctx};
    FOR_EACH_BODY (function, l->module)
        convert_narrow_pointers(l, function, &m.slots);
    FOR_EACH_SYMBOL (symbol, l->module)
        map_symbol(&m, symbol);
    FOR_EACH_SYMBOL (symbol, l->module) {
        m.user = symbol->op;
        if (symbol->op->code == OP_GLOBAL && symbol->initializer)
            symbol->initializer = map_constant_to(&m, symbol->initializer, symbol->value_type);
        else if (symbol->initializer)
            symbol->initializer = map_constant(&m, symbol->initializer);
        if (function_body(symbol)->first)
            map_body(&m, symbol);
    }
    layout_unify_spaces(&l->module->layout);
}
