// SPIR-V lets no image or sampler through a select or phi, so the choice is made among numbers, and
// each user is repeated for each handle that it may get.
//
//   %image = select i1 %c, %a, %b     =>   %n = select i1 %c, i32 1, i32 2
//   %width = call @width(%image)           switch i32 %n: call @width(%a), or call @width(%b)
#include "ir/rewrite/cleanup.h"
#include "ir/rewrite/control_flow.h"
#include "lower/lower.h"
#include "target/handles.h"

typedef VEC(Value *) Values;

typedef struct Chooser {
    Context *ctx;
    Symbol *function;
    Arena *arena;
    Values choices; // the selects and phis
    Map numbers;    // from a handle, to the i32 that stands for it
    uint32_t source_count;
} Chooser;

static bool is_restricted(const Type *type) {
    HandleKind kind = type->kind == TYPE_TARGET ? handle_kind(type) : HANDLE_NONE;
    return kind == HANDLE_IMAGE || kind == HANDLE_SAMPLER || kind == HANDLE_SAMPLED_IMAGE;
}

static bool is_choice(Value *value) {
    const Argument *arg = value_as_argument(value);
    return (arg ? arg->block->previous != NULL : value_defined_by(value, OP_SELECT) != NULL) &&
           is_restricted(value->type);
}

_Noreturn static void refuse(const Chooser *c, const Op *op) {
    fail_at(c->ctx, op,
            "SPIR-V cannot choose this image or sampler at run time" NOTE
            "use each in a branch of its own");
}

// A source has to be at hand at each user. A sampler that is made from a constant can be moved.
static void make_available(Chooser *c, Value *source, const Op *user) {
    Block *entry = function_body(c->function)->first;
    Op *op = value_as_op(source);
    if (handle_kind(source->type) == HANDLE_SAMPLED_IMAGE)
        refuse(c, user);
    if (!op || op->block == entry)
        return;
    const Symbol *callee = op->code == OP_CALL ? call_callee(op) : NULL;
    bool is_literal = callee ? str_is(symbol_name(callee), "__translate_sampler_initializer") &&
                                   call_arg_count(op) == 1 && value_as_constant(call_arg(op, 0))
                             : op->code == OP_SPIRV && op->instruction == SpvOpConstantSampler;
    if (!is_literal)
        refuse(c, user);
    op_detach(op);
    block_insert(entry, entry->first, op);
}

static Value *number_of(Chooser *c, Value *handle) {
    MapValue *number = map_slot(c->arena, &c->numbers, KEY(handle));
    if (!number->pointer)
        number->pointer = &const_int(c->ctx, c->ctx->i32, ++c->source_count)->value;
    return number->pointer;
}

static void number_choices(Chooser *c) {
    for (uint32_t i = 0; i < c->choices.count; i++) {
        Value *choice = c->choices.items[i];
        Op *select = value_as_op(choice);
        Builder b = builder_before(c->function, select ? select : value_block(choice)->first);
        Value *later = build_zero(&b, c->ctx->i32);
        map_slot(c->arena, &c->numbers, KEY(choice))->pointer =
            select ? &build_op(&b, OP_SELECT, c->ctx->i32, NULL,
                               LIST(Value *, op_operand(select, 0), later, later))
                          ->value
                   : build_block_arg(&b, value_block(choice), c->ctx->i32);
    }
    for (uint32_t i = 0; i < c->choices.count; i++) {
        Value *choice = c->choices.items[i];
        const Argument *arg = value_as_argument(choice);
        if (arg)
            FOR_EACH_PREDECESSOR (edge, arg->block)
                edge_add_arg(c->ctx, edge, number_of(c, edge->args[arg->position].value));
        for (uint32_t k = 1; !arg && k <= 2; k++) {
            Value *number = number_of(c, op_operand(value_as_op(choice), k));
            use_set(&value_as_op(number_of(c, choice))->operands[k], number);
        }
    }
}

static Values list_sources(Chooser *c, Value *choice, const Op *user) {
    Values pending = {0}, sources = {0};
    Map seen = {0};
    vec_push(c->arena, &pending, choice);
    while (pending.count) {
        Value *value = vec_pop(&pending);
        const Attr *constant = value_as_constant(value);
        if (c->ctx->op_budget-- == 0)
            refuse(c, user);
        if (map_slot(c->arena, &seen, KEY(value))->number++ ||
            (constant && const_is_undefined(constant)))
            continue;
        const Argument *arg = value_as_argument(value);
        if (!is_choice(value)) {
            make_available(c, value, user);
            vec_push(c->arena, &sources, value);
        } else if (arg) {
            FOR_EACH_PREDECESSOR (edge, arg->block)
                vec_push(c->arena, &pending, edge->args[arg->position].value);
        } else {
            vec_push(c->arena, &pending, op_operand(value_as_op(value), 1));
            vec_push(c->arena, &pending, op_operand(value_as_op(value), 2));
        }
    }
    return sources;
}

// A function of the module may hold a barrier, which all work-items must reach by the same call.
static void repeat_user(Chooser *c, Use *use) {
    Op *op = use->user;
    uint32_t position = (uint32_t)(use - op->operands);
    const Symbol *callee = op->code == OP_CALL ? call_callee(op) : NULL;
    Values sources = list_sources(c, use->value, op);
    if (!sources.count || is_restricted(op->type) ||
        (op->code != OP_STORE && op->code != OP_SPIRV && (!callee || function_is_defined(callee))))
        refuse(c, op);
    CopyCase *cases = NEW_ARRAY(c->arena, CopyCase, sources.count);
    for (uint32_t i = 0; i < sources.count; i++)
        cases[i] = (CopyCase){value_as_constant(number_of(c, sources.items[i])), sources.items[i]};
    switch_among_copies(c->function, c->arena, op, position, number_of(c, use->value),
                        sources.count, cases);
}

// Null once only other choices and debug records use it.
static Use *first_real_use(Value *choice) {
    FOR_EACH_USE (use, choice)
        if (use->user->code != OP_DEBUG && !op_edge_count(use->user) &&
            !is_choice(&use->user->value))
            return use;
    return NULL;
}

void lower_handle_choices(Lowering *l, Symbol *function) {
    Chooser c = {l->ctx, function, .arena = arena_open(l->ctx->host)};
    FOR_EACH_BLOCK (block, function_body(function)) {
        for (uint32_t i = 0; i < block->arg_count; i++)
            if (is_choice(&block->args[i]->value))
                vec_push(c.arena, &c.choices, &block->args[i]->value);
        if (!function_has_op(function, OP_SELECT))
            continue;
        FOR_EACH_OP (op, block)
            if (is_choice(&op->value))
                vec_push(c.arena, &c.choices, &op->value);
    }
    number_choices(&c);
    for (uint32_t i = 0; i < c.choices.count; i++)
        for (Use *use; (use = first_real_use(c.choices.items[i]));)
            repeat_user(&c, use);
    for (uint32_t i = 0; i < c.choices.count; i++)
        value_replace_uses(c.choices.items[i],
                           &const_poison(c.ctx, c.choices.items[i]->type)->value);
    if (c.choices.count)
        remove_dead_code(function, NULL);
    arena_close(c.arena);
}
