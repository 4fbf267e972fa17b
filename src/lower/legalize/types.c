// Replaces each value of an illegal type with legal parts, in one walk in which definitions come
// before their uses. The old operations stay until the end, to lend their types to their users.
//
//   %b = add i24 %a, 1   =>   %sum = add i32 %a, 1
//                             %b = and i32 %sum, 16777215
#include "ir/access.h"
#include "ir/analysis/dominators.h"
#include "ir/rewrite/cleanup.h"
#include "lower/legalize/splitter.h"

typedef struct Pass {
    Splitter s;
    Builder b;
    VEC(Op *) replaced, debug_records;
    VEC(Value *) stand_ins; // for block arguments that changed their type
} Pass;

static bool needs_walk(Legalizer *z, const Symbol *function) {
    return (function->traits & (z->illegal_traits | HAS_BOOL_NUMBER | HAS_BFLOAT)) ||
           !z->layout_is_natural || (z->kernels_changed && function_has_op(function, OP_CALL)) ||
           map_get(&z->old_params, KEY(function)).number;
}

static void move_before(Pass *p, Op *op) {
    p->s.op = op;
    p->b = builder_before(p->b.function, op);
}

// ---- Block arguments

// Changes the type in place. The result has the old type and takes over the uses.
static Value *retype_argument(Pass *p, Argument *arg, Type *type) {
    Value *stand_in = placeholder_create(p->s.ctx, arg->type);
    stand_in->index = arg->index;
    value_replace_uses(&arg->value, stand_in);
    vec_push(p->s.arena, &p->stand_ins, stand_in);
    arg->type = type;
    return stand_in;
}

static void legalize_params(Pass *p, Block *entry) {
    Legalizer *z = p->s.z;
    Symbol *function = p->b.function;
    LegalSignature signature = function_signature(z, function);
    move_before(p, entry->first);
    p->s.op = function->op;
    for (uint32_t i = 0; i < entry->arg_count; i++) {
        Argument *param = entry->args[i];
        Passing passing = passing_of(z, &signature, i);
        if (passing != PASS_WHOLE || !is_legal(z, param->type))
            receive_param(&p->s, retype_argument(p, param, function->value_type->members[i]),
                          &param->value, passing);
    }
    map_slot(z->arena, &z->old_params, KEY(function))->number = false;
}

// An argument keeps its place for its first part, and the others go at the end.
static void split_arguments(Pass *p, Block *block) {
    Splitter *s = &p->s;
    s->op = block->first;
    for (uint32_t i = 0, count = block->arg_count; i < count; i++) {
        Argument *arg = block->args[i];
        if (is_legal(s->z, arg->type))
            continue;
        const Form *form = checked_form(s, arg->type);
        Value **parts = new_parts(s, form->count);
        parts[0] = &arg->value;
        for (uint32_t k = 1; k < form->count; k++)
            parts[k] = build_block_arg(s->b, block, form->part);
        define_parts(s, retype_argument(p, arg, form->part), parts);
    }
}

static void split_edge(Splitter *s, Edge *edge) {
    for (uint32_t i = 0, count = edge->arg_count; i < count; i++) {
        Value *value = edge->args[i].value;
        if (is_legal(s->z, value->type))
            continue;
        uint32_t part_count = form_of(s->z, value->type)->count;
        Value **parts = parts_of(s, value);
        spend_parts(s, part_count);
        use_set(&edge->args[i], parts[0]);
        for (uint32_t k = 1; k < part_count; k++)
            edge_add_arg(s->ctx, edge, parts[k]);
    }
}

// ---- Terminators, which are changed in place

// A wide selector is replaced by the position of the case that it matches.
static void lower_switch(Splitter *s) {
    Op *op = s->op;
    Type *type = op_operand(op, 0)->type;
    Number n = number_from_parts(s, parts_of(s, op_operand(op, 0)), type);
    Value *selector = n.count == 1 ? n.limbs[0] : build_zero(s->b, s->ctx->i32);
    for (uint32_t i = 1; i < op_edge_count(op); i++) {
        Edge *edge = op_edge(op, i);
        Attr *label = const_int(s->ctx, selector->type, n.count == 1 ? edge->label->number : i);
        if (n.count > 1) {
            Number wanted = number_from_parts(s, parts_of(s, &edge->label->value), type);
            Value *matches = number_compare(s, ICMP_EQ, n, wanted);
            selector = fold_select(s->b, matches, &label->value, selector);
        }
        edge->label = label;
    }
    use_set(&op->operands[0], selector);
}

static void lower_terminator(Splitter *s) {
    Op *op = s->op;
    for (uint32_t i = 0; i < op_edge_count(op); i++)
        split_edge(s, op_edge(op, i));
    if (op->code == OP_RET && op->operand_count)
        use_set(&op->operands[0], whole_of(s, op_operand(op, 0)));
    if (op->code == OP_SWITCH &&
        (!is_legal(s->z, op_operand(op, 0)->type) || uses_bool_as_number(op)))
        lower_switch(s);
}

// ---- Other operations

static bool access_is_legal(Legalizer *z, Type *type, const Value *pointer) {
    if (type_is_aggregate(type))
        return is_legal_in_memory(z, type);
    // Some of a shader's built-in variables are bools.
    uint64_t space = pointer->type->number;
    return !(type->traits & HAS_BOOL) ||
           (target_has(z->target, SHADERS) && (space == SPACE_INPUT || space == SPACE_OUTPUT));
}

static bool op_is_legal(Legalizer *z, const Op *op) {
    if (!is_legal(z, op->type))
        return false;
    for (uint32_t i = op->code == OP_CALL && call_callee(op); i < op->operand_count; i++)
        if (op_operand(op, i)->type && !is_legal(z, op_operand(op, i)->type))
            return false;
    switch (op->code) {
    case OP_LOAD:
    case OP_STORE:
        return access_is_legal(z, access_type(op), access_pointer(op));
    case OP_ALLOCA:
    case OP_GEP:
        return is_legal_in_memory(z, op->element_type) && !uses_bool_as_number(op);
    case OP_CALL:
        return call_is_legal(z, op);
    default:
        return !uses_bool_as_number(op) && !lacks_bfloat_form(z->target, op);
    }
}

// For an operation that only moves its operands about.
static void lower_wholes(Splitter *s) {
    Op *old = s->op;
    Value **operands = new_parts(s, old->operand_count);
    for (uint32_t i = 0; i < old->operand_count; i++)
        operands[i] = whole_of(s, op_operand(old, i));
    Op *op = rebuild_op(s, form_of(s->z, old->type)->whole, old->operand_count, operands);
    if (op_has_result(old))
        define_whole(s, &old->value, &op->value);
}

// The instruction names the storage class of its result, which so cannot become generic.
static void lower_checked_cast(Splitter *s) {
    Op *old = s->op;
    Op *cast = rebuild_op(s, old->type,
                          LIST(Value *, whole_of(s, op_operand(old, 0)), op_operand(old, 1)));
    Type *type = form_of(s->z, old->type)->whole;
    define_whole(s, &old->value, build_cast(s->b, OP_ADDRSPACECAST, &cast->value, type));
}

static void lower_op(Splitter *s) {
    switch (s->op->code) {
    case OP_LOAD:
        lower_load(s);
        break;
    case OP_STORE:
        lower_store(s);
        break;
    case OP_ALLOCA:
        lower_alloca(s);
        break;
    case OP_CALL:
        lower_call(s);
        break;
    case OP_BITCAST:
        lower_bitcast(s);
        break;
    case OP_SHUFFLEVECTOR:
        lower_shuffle(s);
        break;
    case OP_EXTRACTELEMENT:
    case OP_INSERTELEMENT:
        lower_element_access(s);
        break;
    case OP_EXTRACTVALUE:
    case OP_INSERTVALUE:
    case OP_ATOMICRMW:
    case OP_CMPXCHG:
        lower_wholes(s);
        break;
    default:
        if (s->op->code == OP_SPIRV && s->op->instruction == SpvOpGenericCastToPtrExplicit)
            lower_checked_cast(s);
        else if (!op_has_result(s->op) ||
                 (op_has(s->op, HAS_EFFECTS) && is_legal(s->z, s->op->type)))
            lower_wholes(s);
        else
            lower_lanes(s);
    }
}

static void lower_block(Pass *p, Block *block) {
    Splitter *s = &p->s;
    FOR_EACH_OP (op, block) {
        if (op->code == OP_DEBUG) {
            vec_push(s->arena, &p->debug_records, op);
        } else if (op_has(op, IS_TERMINATOR)) {
            move_before(p, op);
            lower_terminator(s);
        } else if (!is_new(s, op) && !op_is_legal(s->z, op)) {
            move_before(p, op);
            lower_op(s);
            vec_push(s->arena, &p->replaced, op);
        }
    }
}

// ---- Tidying up

// A debugger can be shown a value that has one part. Others are said to be optimised out.
static void mend_debug_record(Splitter *s, Op *record) {
    for (uint32_t i = 0; i < record->operand_count; i++) {
        Value *value = op_operand(record, i);
        if (value && (!value->type || is_legal(s->z, value->type)))
            continue;
        bool is_kept = value && !value_as_constant(value) && s->parts[value->index] &&
                       !type_is_aggregate(value->type) && form_of(s->z, value->type)->count == 1;
        use_set(&record->operands[i],
                is_kept ? s->parts[value->index][0] : build_poison(s->b, s->ctx->i32));
    }
}

static void erase_unused_parts(Splitter *s, Block *block) {
    FOR_EACH_OP_BACKWARDS (op, block) {
        if (is_new(s, op) && !op->first_use && !op_has(op, HAS_EFFECTS))
            op_erase(s->ctx, op);
    }
}

static void tidy(Pass *p, const Dominators *tree) {
    Splitter *s = &p->s;
    for (uint32_t i = 0; i < p->debug_records.count; i++)
        mend_debug_record(s, p->debug_records.items[i]);
    while (p->replaced.count)
        op_erase(s->ctx, vec_pop(&p->replaced));
    while (p->stand_ins.count) {
        Value *stand_in = vec_pop(&p->stand_ins);
        placeholder_resolve(s->ctx, stand_in, build_poison(s->b, stand_in->type));
    }
    for (uint32_t i = tree->reachable_count; i-- > 0;)
        erase_unused_parts(s, tree->order[i]);
}

void legalize_types(Lowering *l, Symbol *function) {
    Legalizer *z = legalizer_of(l);
    if (!needs_walk(z, function))
        return;
    Arena *arena = arena_open(l->ctx->host);
    Region *body = function_body(function);
    remove_unreachable_blocks(function); // their operations may use each other in any order
    Dominators tree = function_dominators(function);
    Pass p = {.s = {.z = z, .ctx = l->ctx, .arena = arena, .old_count = function->value_count},
              .b = {.ctx = l->ctx, .function = function}};
    p.s.b = &p.b;
    p.s.parts = NEW_ARRAY(arena, Value **, function->value_count);
    if (map_get(&z->old_params, KEY(function)).number)
        legalize_params(&p, body->first);
    for (uint32_t i = 1; i < tree.reachable_count; i++)
        split_arguments(&p, tree.order[i]);
    for (uint32_t i = 0; i < tree.reachable_count; i++)
        lower_block(&p, tree.order[i]);
    tidy(&p, &tree);
    arena_close(arena);
}
