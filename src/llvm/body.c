// The parts of reading a function's body that do not depend on the format.
#include "llvm/reader.h"

#include "intrinsics/intrinsics.h"
#include "ir/access.h"

Block *reader_begin_body(Reader *r, Symbol *function) {
    r->function = function;
    r->attaching = NULL;
    r->phis.count = r->operands.count = 0;
    function->pending_body = 0;
    return r->block = function_add_entry(r->ctx, function);
}

Phi reader_phi(Reader *r, Type *type, uint32_t count, uint16_t flags) {
    if (r->block->first)
        reader_fail(r, "a phi must come before the other instructions of its block");
    if (!r->block->previous)
        reader_fail(r, "the entry block cannot have a phi");
    Phi phi = {block_add_arg(r->ctx, r->block, reader_member_type(r, type)),
               NEW_ARRAY(r->body_arena, Incoming, count), count};
    phi.argument->origin = r->origin;
    phi.argument->flags = flags & FLAGS_FAST;
    vec_push(r->arena, &r->phis, phi);
    return phi;
}

// What the phi at hand takes from a block, and over how many edges.
typedef struct Arrival {
    Value *value;
    uint32_t edges;
} Arrival;

static void connect_phi(Reader *r, const Phi *phi, Arrival *arrivals) {
    r->origin = phi->argument->origin;
    for (uint32_t i = 0; i < phi->count; i++) {
        Incoming *incoming = &phi->incoming[i];
        Arrival *arrival = &arrivals[incoming->from->index];
        if (arrival->edges++ && arrival->value != incoming->use.value)
            reader_fail(r, "the phi has different values for one predecessor");
        arrival->value = incoming->use.value;
        use_set(&incoming->use, NULL);
    }
    uint32_t used = 0;
    FOR_EACH_PREDECESSOR (edge, phi->argument->block) {
        Arrival *arrival = &arrivals[edge->from->block->index];
        if (!arrival->edges--)
            reader_fail(r, "the phi needs a value for each branch to its block");
        edge_add_arg(r->ctx, edge, arrival->value);
        used++;
    }
    if (used != phi->count)
        reader_fail(r, "the phi has a value for a block that does not branch to it");
}

void reader_end_body(Reader *r) {
    if (r->phis.count) {
        uint32_t count = region_number_blocks(function_body(r->function));
        Arrival *arrivals = NEW_ARRAY(r->body_arena, Arrival, count);
        for (uint32_t i = 0; i < r->phis.count; i++)
            connect_phi(r, &r->phis.items[i], arrivals);
    }
    arena_rewind(r->body_arena, r->body_mark);
    r->function = NULL;
    r->attaching = NULL;
}

void reader_upgrade_body(Reader *r, Symbol *function) {
    if (r->has_old_handles)
        old_handles_upgrade(function);
    if (r->has_intrinsics)
        intrinsics_upgrade_calls(r->module, function);
}

Op *reader_cast(Reader *r, Opcode code, Value *value, Type *type) {
    Type *from = value->type;
    if (from == type && (type_is_pointer(type) ? code == OP_BITCAST : type->kind == TYPE_TARGET)) {
        // A forward reference cannot have two names.
        if (value->value_kind != VALUE_PLACEHOLDER)
            return NULL;
        if (type->kind == TYPE_TARGET)
            code = OP_FREEZE;
    }
    if (UNLIKELY(r->has_byte_types) && code == OP_BITCAST) {
        if (type_is_pointer(type_scalar(type)) && type_is_integer(type_scalar(from)))
            code = OP_INTTOPTR;
        else if (type_is_pointer(type_scalar(from)) && type_is_integer(type_scalar(type)))
            code = OP_PTRTOINT;
    }
    return reader_op(r, code, type, 1, &value);
}

void reader_default_alignment(Reader *r, Op *op) {
    Layout *layout = &r->module->layout;
    Type *type = op->code == OP_ALLOCA ? op->element_type : access_type(op);
    // The verifier refuses what has no size.
    if (type_traits(r->ctx, type) & (HAS_UNSIZED | HAS_OPAQUE))
        return;
    uint64_t bytes = layout_alignment(layout, type);
    if (op->code == OP_ATOMICRMW || op->code == OP_CMPXCHG)
        bytes = next_power_of_two(layout_store_size(layout, type));
    // An alloca takes the preferred alignment, which for these is 8 unless a layout lowers it.
    else if (op->code == OP_ALLOCA && (type->kind == TYPE_STRUCT || type == r->ctx->i64))
        bytes = MAX(bytes, 8U);
    reader_set_alignment(r, op, bytes);
}

int reader_debug_kind(Value *callee) {
    Symbol *symbol = value_as_symbol(callee);
    if (LIKELY(!symbol || !symbol->is_intrinsic))
        return -1;
    Str name = symbol_name(symbol);
    if (!str_take_prefix(&name, "llvm.dbg.") || !symbol_is_function(symbol) ||
        function_is_defined(symbol))
        return -1;
    if (str_is(name, "declare") || str_is(name, "addr"))
        return DEBUG_DECLARE;
    return str_is(name, "value")    ? DEBUG_VALUE
           : str_is(name, "assign") ? DEBUG_ASSIGN
           : str_is(name, "label")  ? DEBUG_LABEL
                                    : -1;
}

Op *reader_debug_op(Reader *r, DebugKind kind, Attr *const *nodes) {
    Op *op = reader_op_of_pushed(r, OP_DEBUG, r->ctx->void_type);
    op->mode = (uint8_t)kind;
    op->attr = attr_array(r->ctx, kind == DEBUG_ASSIGN ? 4 : 2, nodes);
    return op;
}
