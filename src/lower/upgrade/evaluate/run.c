// The evaluator's calls, branches and accesses to memory.
#include "intrinsics/ids.gen.h"
#include "lower/upgrade/evaluate/evaluator.h"

static void run_body(Evaluator *e, Symbol *function, const Op *call, Cell *result);

static Scalar scalar_of(Evaluator *e, Value *value) {
    return read_lane(e, cells_of(e, value), value->type, 0);
}

static uint64_t size_of(Evaluator *e, Type *type) {
    if (type_traits(e->ctx, type) & (HAS_HANDLE | HAS_UNSIZED | HAS_SCALABLE))
        give_up(e, "uses a value that has no bytes");
    return layout_store_size(e->layout, type);
}

// Where the current call keeps a value.
static Cell *home_of(Evaluator *e, Cell **values, const Value *value) {
    if (!values[value->index])
        values[value->index] = new_cells(e, size_of(e, value->type));
    return values[value->index];
}

// ---- Calls

static void change_memory(Evaluator *e, const Op *call) {
    uint64_t size = scalar_of(e, call_arg(call, 2)).bits;
    if (!size)
        return;
    Cell *to = access_memory(e, scalar_of(e, call_arg(call, 0)), size, true);
    Value *source = call_arg(call, 1);
    if (type_is_pointer(source->type)) {
        copy_cells(e, to, access_memory(e, scalar_of(e, source), size, false), size);
        return;
    }
    spend_steps(e, size / 16);
    Cell cell = *cells_of(e, source);
    for (uint64_t i = 0; i < size; i++)
        to[i] = cell;
}

static void compute_pair(Evaluator *e, Opcode code, Value *left, Value *right, Cell *result) {
    Op *op = op_create(e->ctx, code, left->type, 2, (Value *[]){left, right});
    compute_op(e, op, result);
    op_erase(e->ctx, op);
}

static bool run_intrinsic(Evaluator *e, Op *call, uint32_t intrinsic, Cell *result) {
    switch (intrinsic) {
    case INTRINSIC_memcpy:
    case INTRINSIC_memcpy_inline:
    case INTRINSIC_memmove:
    case INTRINSIC_memset:
    case INTRINSIC_memset_inline:
        change_memory(e, call);
        return true;
    case INTRINSIC_fmuladd:
        compute_pair(e, OP_FMUL, call_arg(call, 0), call_arg(call, 1), result);
        compute_pair(e, OP_FADD, &call->value, call_arg(call, 2), result);
        return true;
    case INTRINSIC_assume:
    case INTRINSIC_lifetime_start:
    case INTRINSIC_lifetime_end:
    case INTRINSIC_invariant_start:
    case INTRINSIC_experimental_noalias_scope_decl:
        return true;
    default:
        return false;
    }
}

static void run_call(Evaluator *e, Op *call, Cell *result) {
    Scalar address = scalar_of(e, op_operand(call, 0));
    Symbol *callee = address.object ? e->objects.items[address.object - 1].symbol : NULL;
    if (!callee || address.bits || callee->value_type != call->function_type)
        give_up(e, "calls what is no function of that type");
    if (function_is_defined(callee))
        run_body(e, callee, call, result);
    else if (!run_intrinsic(e, call, callee->intrinsic, result))
        give_up(e, arena_format(e->arena, "calls '%.*s'", STR_ARG(symbol_name(callee))).data);
}

static void pass_argument(Evaluator *e, const Symbol *callee, uint32_t position, Value *arg,
                          Cell *param) {
    const Attr *byval =
        attributes_find(callee->attributes, ATTRIBUTES_OF_PARAMS + position, "byval");
    if (!attr_is(byval, ATTR_TYPE)) {
        copy_cells(e, param, cells_of(e, arg), size_of(e, arg->type));
        return;
    }
    uint64_t size = size_of(e, byval->type);
    Scalar copy = new_object(e, size);
    const Cell *original = access_memory(e, scalar_of(e, arg), size, false);
    copy_cells(e, access_memory(e, copy, size, true), original, size);
    write_lane(e, param, arg->type, 0, copy);
}

// ---- Blocks

static void run_op(Evaluator *e, Op *op) {
    Cell *result = op_has_result(op) ? home_of(e, e->values, &op->value) : NULL;
    if (op->code == OP_CALL) {
        run_call(e, op, result);
    } else if (op->code == OP_ALLOCA) {
        uint64_t count = MIN(scalar_of(e, op_operand(op, 0)).bits, LIMIT_EVALUATION_STEPS + 1U);
        uint64_t size = MIN(layout_size(e->layout, op->element_type), LIMIT_EVALUATION_STEPS + 1U);
        write_lane(e, result, op->type, 0, new_object(e, count * size));
    } else if (op->code == OP_LOAD) {
        uint64_t size = size_of(e, op->type);
        copy_cells(e, result, access_memory(e, scalar_of(e, op_operand(op, 0)), size, false), size);
    } else if (op->code == OP_STORE) {
        uint64_t size = size_of(e, op_operand(op, 0)->type);
        copy_cells(e, access_memory(e, scalar_of(e, op_operand(op, 1)), size, true),
                   cells_of(e, op_operand(op, 0)), size);
    } else if (op->code != OP_DEBUG && op->code != OP_FENCE) {
        compute_op(e, op, result);
    }
}

static const Edge *taken_edge(Evaluator *e, const Op *branch) {
    if (branch->code == OP_BR)
        return op_edge(branch, 0);
    if (branch->code != OP_COND_BR && branch->code != OP_SWITCH)
        give_up(e, arena_format(e->arena, "reaches '%s'", op_info(branch)->llvm_name).data);
    Scalar selector = scalar_of(e, op_operand(branch, 0));
    if (selector.object)
        give_up(e, "computes with an address");
    if (branch->code == OP_COND_BR)
        return op_edge(branch, selector.bits ? 0 : 1);
    spend_steps(e, op_edge_count(branch));
    for (uint32_t i = 1; i < op_edge_count(branch); i++)
        if (op_edge(branch, i)->label->number == selector.bits)
            return op_edge(branch, i);
    return op_edge(branch, 0);
}

// By way of `staged`, since an argument's new value may be another's old one.
static void pass_block_args(Evaluator *e, const Edge *edge, Cell **staged) {
    spend_steps(e, edge->arg_count);
    for (uint32_t i = 0; i < edge->arg_count; i++) {
        const Value *arg = &edge->target->args[i]->value;
        copy_cells(e, home_of(e, staged, arg), cells_of(e, edge->args[i].value),
                   size_of(e, arg->type));
    }
    for (uint32_t i = 0; i < edge->arg_count; i++) {
        const Value *arg = &edge->target->args[i]->value;
        copy_cells(e, home_of(e, e->values, arg), staged[arg->index], size_of(e, arg->type));
    }
}

// `call` may be null if there are no parameters.
static void run_body(Evaluator *e, Symbol *function, const Op *call, Cell *result) {
    if (e->depth++ > LIMIT_NESTING)
        give_up(e, "nests its calls or constants too deeply");
    function_load(function);
    spend_steps(e, (uint64_t)2 * function->value_count);
    Cell **outer = e->values, **values = NEW_ARRAY(e->arena, Cell *, function->value_count);
    Cell **staged = NEW_ARRAY(e->arena, Cell *, function->value_count);
    Block *block = function_body(function)->first;
    for (uint32_t i = 0; call && i < block->arg_count; i++)
        pass_argument(e, function, i, call_arg(call, i),
                      home_of(e, values, &block->args[i]->value));
    e->values = values;
    for (;;) {
        FOR_EACH_OP (op, block) {
            e->op = op;
            spend_steps(e, 1);
            if (op->next)
                run_op(e, op);
        }
        if (block->last->code == OP_RET)
            break;
        const Edge *edge = taken_edge(e, block->last);
        pass_block_args(e, edge, staged);
        block = edge->target;
    }
    Value *returned = result ? op_operand(block->last, 0) : NULL;
    if (returned)
        copy_cells(e, result, cells_of(e, returned), size_of(e, returned->type));
    e->values = outer;
    e->depth--;
}

void run_function(Evaluator *e, Symbol *function) {
    run_body(e, function, NULL, NULL);
}
