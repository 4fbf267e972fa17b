// The evaluator's memory, and the way from constants to its bytes and back.
#include "lower/upgrade/evaluate/evaluator.h"

void give_up(const Evaluator *e, const char *reason) {
    fail_at(e->ctx, e->op,
            "the global %s '%.*s' cannot be run at compile time, because it %s" NOTE
            "make it a kernel that the host enqueues, and pass --host-runs-constructors",
            e->is_at_exit ? "destructor" : "constructor", STR_ARG(symbol_name(e->root)), reason);
}

void spend_steps(Evaluator *e, uint64_t steps) {
    if (steps > LIMIT_EVALUATION_STEPS - e->steps)
        give_up(e, arena_format(e->arena, "takes more than %d steps", LIMIT_EVALUATION_STEPS).data);
    e->steps += steps;
}

Cell *new_cells(Evaluator *e, uint64_t count) {
    spend_steps(e, count);
    return NEW_ARRAY(e->arena, Cell, count + 1);
}

void copy_cells(Evaluator *e, Cell *to, const Cell *from, uint64_t count) {
    spend_steps(e, count / 16);
    memmove(to, from, count * sizeof *to);
}

// ---- Scalars

uint64_t lane_size(const Evaluator *e, Type *type) {
    uint64_t bits = layout_bits(e->layout, type_scalar(type));
    if (type_is_vector(type) && bits % 8)
        give_up(e, "uses a vector whose lanes are not whole bytes");
    return (bits + 7) / 8;
}

static uint64_t scalar_size(const Evaluator *e, Type *type) {
    uint64_t size = lane_size(e, type);
    if (size > sizeof(uint64_t))
        give_up(e, "computes with more than 64 bits");
    return size;
}

Scalar read_lane(const Evaluator *e, const Cell *cells, Type *type, uint32_t lane) {
    uint64_t size = scalar_size(e, type);
    if (type_is_vector(type))
        cells += lane * size;
    Scalar scalar = {.object = cells->object};
    for (uint64_t i = 0; i < size; i++) {
        if (cells[i].object != scalar.object)
            give_up(e, "uses a part of an address");
        scalar.bits |= (uint64_t)cells[i].byte << 8 * i;
    }
    scalar.bits &= low_bits_mask(layout_bits(e->layout, type_scalar(type)));
    return scalar;
}

void write_lane(const Evaluator *e, Cell *cells, Type *type, uint32_t lane, Scalar scalar) {
    uint64_t size = scalar_size(e, type);
    scalar.bits &= low_bits_mask(layout_bits(e->layout, type_scalar(type)));
    for (uint64_t i = 0; i < size; i++)
        cells[lane * size + i] = (Cell){scalar.object, (uint8_t)(scalar.bits >> 8 * i)};
}

// ---- From constants

static uint32_t object_of(Evaluator *e, Symbol *symbol) {
    MapValue *slot = map_slot(e->arena, &e->symbols, KEY(symbol));
    if (!slot->number) {
        vec_push(e->arena, &e->objects, (Object){.symbol = symbol});
        slot->number = e->objects.count;
    }
    return (uint32_t)slot->number;
}

static void compute_expression(Evaluator *e, const Attr *constant, Cell *cells) {
    Expression expression = const_as_expression(constant);
    Op *op = op_create(e->ctx, expression.code, constant->type, expression.operand_count,
                       (Value *const *)expression.operands);
    op->mode = expression.mode;
    if (expression.code == OP_GEP)
        op->element_type = expression.slot->type;
    else
        op->positions = expression.slot;
    compute_op(e, op, cells);
    op_erase(e->ctx, op);
}

static uint64_t part_offset(Evaluator *e, Type *type, uint64_t position) {
    if (type_is_vector(type))
        return position * lane_size(e, type);
    return layout_offset(e->layout, type, position);
}

// Into cells that are zero, which undef may be too.
static void write_constant(Evaluator *e, Attr *constant, Cell *cells) {
    Type *type = constant->type;
    Symbol *symbol = value_as_symbol(&constant->value);
    spend_steps(e, 1);
    if (const_is_undefined(constant) || const_is_zero(constant))
        return;
    if (e->depth++ > LIMIT_NESTING)
        give_up(e, "nests its calls or constants too deeply");
    if (symbol && symbol->op->code == OP_ALIAS) {
        write_constant(e, symbol->initializer, cells);
    } else if (symbol && symbol->linkage != LINKAGE_EXTERN_WEAK) {
        write_lane(e, cells, type, 0, (Scalar){.object = object_of(e, symbol)});
    } else if (constant->code == ATTR_INTEGER || constant->code == ATTR_FLOAT) {
        for (uint64_t i = 0; i < lane_size(e, type); i++)
            cells[i].byte = (uint8_t)(const_words(constant)[i / 8] >> i % 8 * 8);
    } else if (constant->code == ATTR_EXPRESSION) {
        compute_expression(e, constant, cells);
    } else if (constant->code == ATTR_AGGREGATE || constant->code == ATTR_DATA) {
        for (uint64_t i = 0; i < type_part_count(type); i++)
            write_constant(e, const_part(e->ctx, constant, i), cells + part_offset(e, type, i));
    } else {
        give_up(e, "uses a constant whose value only a linker knows");
    }
    e->depth--;
}

static Cell *constant_cells(Evaluator *e, Attr *constant) {
    if (type_traits(e->ctx, constant->type) & (HAS_HANDLE | HAS_UNSIZED | HAS_SCALABLE))
        give_up(e, "uses a value that has no bytes");
    Cell *cells = new_cells(e, layout_size(e->layout, constant->type));
    write_constant(e, constant, cells);
    return cells;
}

const Cell *cells_of(Evaluator *e, Value *value) {
    Attr *constant = value_as_constant(value);
    if (!constant)
        return e->values[value->index];
    Cell *cells = map_get(&e->constants, KEY(constant)).pointer;
    if (!cells) {
        cells = constant_cells(e, constant);
        map_slot(e->arena, &e->constants, KEY(constant))->pointer = cells;
    }
    return cells;
}

// ---- Objects

Scalar new_object(Evaluator *e, uint64_t size) {
    spend_steps(e, sizeof(Object) / sizeof(Cell));
    vec_push(e->arena, &e->objects, (Object){.cells = new_cells(e, size), .size = size});
    return (Scalar){.object = e->objects.count};
}

static void check_variable(const Evaluator *e, const Symbol *variable, bool writes) {
    if (variable->op->code != OP_GLOBAL || !variable->initializer ||
        variable->externally_initialized ||
        (variable->linkage == LINKAGE_AVAILABLE_EXTERNALLY && !variable->is_constant))
        give_up(e, "accesses memory whose contents are set outside the module");
    if (variable->address.type->number == SPACE_LOCAL)
        give_up(e, "accesses local memory");
    if (e->is_at_exit && !writes && !variable->is_constant)
        give_up(e, "reads a variable that a kernel may have changed");
}

Cell *access_memory(Evaluator *e, Scalar pointer, uint64_t size, bool writes) {
    if (!pointer.object)
        give_up(e, "accesses memory that is no variable of the module");
    Object object = e->objects.items[pointer.object - 1]; // a copy, as the list may grow
    if (object.symbol)
        check_variable(e, object.symbol, writes);
    if (!object.cells) {
        object.cells = constant_cells(e, object.symbol->initializer);
        object.size = layout_size(e->layout, object.symbol->value_type);
    }
    if (pointer.bits > object.size || size > object.size - pointer.bits)
        give_up(e, "accesses memory outside a variable");
    object.is_written |= writes;
    e->objects.items[pointer.object - 1] = object;
    return object.cells + pointer.bits;
}

// ---- To constants

static Attr *read_pointer(Evaluator *e, Scalar pointer, Type *type) {
    Context *ctx = e->ctx;
    if (!pointer.object && !pointer.bits)
        return const_zero(ctx, type);
    Attr *offset = const_int(ctx, type_integer(ctx, layout_bits(e->layout, type)), pointer.bits);
    if (!pointer.object)
        return const_expression(
            ctx, type, &(Expression){.code = OP_INTTOPTR, .operand_count = 1, .operands = &offset});
    Symbol *symbol = e->objects.items[pointer.object - 1].symbol;
    if (!symbol)
        give_up(e, "leaves the address of its stack in a variable");
    Attr *operands[] = {&symbol->address, offset};
    Expression gep = {.code = OP_GEP, .operand_count = 2, .operands = operands};
    gep.slot = attr_type(ctx, ctx->i8);
    Attr *address = pointer.bits ? const_expression(ctx, operands[0]->type, &gep) : operands[0];
    Expression cast = {.code = OP_ADDRSPACECAST, .operand_count = 1, .operands = &address};
    return address->type == type ? address : const_expression(ctx, type, &cast);
}

static Attr *read_constant(Evaluator *e, const Cell *cells, Type *type) {
    spend_steps(e, 1);
    if (type_is_pointer(type))
        return read_pointer(e, read_lane(e, cells, type, 0), type);
    if (!type_is_aggregate(type) && !type_is_vector(type)) {
        uint64_t size = lane_size(e, type), *words = NEW_ARRAY(e->arena, uint64_t, (size + 7) / 8);
        for (uint64_t i = 0; i < size; i++)
            words[i / 8] |= (uint64_t)cells[i].byte << i % 8 * 8;
        return const_bits(e->ctx, type, (uint32_t)(size + 7) / 8, words);
    }
    if (!layout_size(e->layout, type))
        return const_zero(e->ctx, type);
    Attr **parts = NEW_ARRAY(e->arena, Attr *, type_part_count(type));
    for (uint64_t i = 0; i < type_part_count(type); i++)
        parts[i] = read_constant(e, cells + part_offset(e, type, i), type_part(type, i));
    return const_aggregate(e->ctx, type, parts);
}

void keep_variables(Evaluator *e) {
    for (uint32_t i = 0; i < e->objects.count; i++) {
        Object object = e->objects.items[i];
        if (!object.symbol || !object.is_written)
            continue;
        e->op = object.symbol->op;
        object.symbol->initializer = read_constant(e, object.cells, object.symbol->value_type);
        // Bytes in padding, or an address in a number, would be lost.
        const Cell *kept = constant_cells(e, object.symbol->initializer);
        for (uint64_t k = 0; k < object.size; k++)
            if (kept[k].byte != object.cells[k].byte || kept[k].object != object.cells[k].object)
                give_up(e, "leaves a value that this variable's type cannot hold");
    }
}
