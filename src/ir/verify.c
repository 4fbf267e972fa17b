// The rules for symbols, constants and the bodies of functions. A body is walked once.
#include "ir/verify.h"

#include "ir/analysis/dominators.h"
#include "ir/traits.h"

static void verify_expression(Context *ctx, const Op *user, const Attr *constant) {
    Expression expression = const_as_expression(constant);
    if (expression.code >= OP_LOAD || expression.code == OP_ALLOCA)
        fail_at(ctx, user, "this operation cannot be a constant expression");
    Op *op = op_create(ctx, expression.code, constant->type, expression.operand_count,
                       (Value *const *)expression.operands);
    op->mode = expression.mode;
    op->origin = user->origin;
    op->slot = expression.slot;
    if (expression.code == OP_GEP)
        op->element_type = attr_is(expression.slot, ATTR_TYPE) ? expression.slot->type : NULL;
    verify_op(ctx, op, NULL);
    op_erase(ctx, op);
}

static void verify_constant(Context *ctx, const Op *user, Attr *constant) {
    if (!(constant->flags & HAS_EXPRESSION) || constant->is_verified)
        return;
    for (uint32_t i = 0; i < constant->count; i++)
        if (constant->items[i])
            verify_constant(ctx, user, constant->items[i]);
    if (constant->code == ATTR_EXPRESSION)
        verify_expression(ctx, user, constant);
    constant->is_verified = true;
}

static void verify_signature(Context *ctx, const Symbol *function) {
    Type *type = function->value_type;
    if (type->kind != TYPE_FUNCTION)
        fail_at(ctx, function->op, "a function cannot have the type %s", type_text(ctx, type));
    for (uint32_t i = 0; i <= type->count; i++) {
        const Type *part = i < type->count ? type->members[i] : type->element;
        bool only_for_intrinsics = part->kind == TYPE_METADATA || part->kind == TYPE_TOKEN;
        if (part->kind == TYPE_FUNCTION || (part->kind == TYPE_VOID && i < type->count) ||
            (only_for_intrinsics && !function->is_intrinsic))
            fail_at(ctx, function->op, "a function cannot take or return %s", type_text(ctx, part));
    }
    if (function->is_intrinsic && function_is_defined(function))
        fail_at(ctx, function->op, "an intrinsic cannot have a body");
    if (function->convention == CONVENTION_SPIR_KERNEL && type->element != ctx->void_type)
        fail_at(ctx, function->op, "a kernel must return void");
}

static void verify_global(Context *ctx, const Symbol *global) {
    bool is_variable = global->op->code == OP_GLOBAL;
    Attr *initializer = global->initializer;
    uint16_t traits = type_traits(ctx, global->value_type);
    if (is_variable && (traits & HAS_UNSIZED) && (initializer || !(traits & HAS_OPAQUE)))
        fail_at(ctx, global->op, "a variable cannot have the type %s",
                type_text(ctx, global->value_type));
    if (!initializer) {
        if (!is_variable)
            fail_at(ctx, global->op, "an alias needs a target");
        return;
    }
    Type *wanted = is_variable ? global->value_type : global->address.type;
    if (initializer->type != wanted && global->op->code != OP_IFUNC)
        fail_at(ctx, global->op, "the initialiser must be of type %s", type_text(ctx, wanted));
    verify_constant(ctx, global->op, initializer);
}

void verify_symbols(Module *module) {
    FOR_EACH_SYMBOL (symbol, module) {
        bool is_function = symbol_is_function(symbol);
        if (is_function)
            verify_signature(module->ctx, symbol);
        else
            verify_global(module->ctx, symbol);
        if (symbol_is_local(symbol) &&
            !(is_function ? function_is_defined(symbol) : symbol->initializer != NULL))
            fail_at(module->ctx, symbol->op, "'@%.*s' is %s, but has no definition",
                    STR_ARG(symbol_name(symbol)), linkage_names[symbol->linkage]);
    }
}

typedef struct Verifier {
    Context *ctx;
    Symbol *function;
    Region *body;
    Dominators tree;
    uint32_t block_start;    // the index of the current block's first value
    uint32_t entry_end;      // the number of the entry block's values, once it is passed
    VEC(const Value *) seen; // by index, or null for no value; an index is stale until it is seen
} Verifier;

NEVER_INLINE static void verify_distant_use(Verifier *v, const Op *user, Value *value) {
    const Block *home = !value               ? NULL
                        : value_as_op(value) ? value_as_op(value)->block
                                             : value_block(value);
    if (!home || home->region != v->body)
        fail_at(v->ctx, user, "an operand is not defined in this function");
    if (value->type->kind == TYPE_VOID)
        fail_at(v->ctx, user, "an operand has no value");
    bool ordered = home != user->block && block_dominates(&v->tree, home, user->block);
    // An invoke's result may be an argument of its own edges.
    if (!ordered && block_is_reachable(&v->tree, user->block) && user->code != OP_DEBUG &&
        !(value == &user->value && op_has(user, IS_TERMINATOR)))
        fail_at(v->ctx, user, "an operand is used where its definition does not dominate it");
}

// Whether the walk has passed the value's definition, in the current block or in the entry.
static inline bool is_plainly_defined(const Verifier *v, const Value *value) {
    uint32_t index = value->index;
    return ((index - v->block_start < v->seen.count - v->block_start) | (index < v->entry_end)) &&
           v->seen.items[index] == value;
}

FORCE_INLINE uint32_t verify_use(Verifier *v, const Op *user, Value *value) {
    if (LIKELY(value) && value->value_kind == VALUE_CONSTANT) {
        if (UNLIKELY(!value->type))
            fail_at(v->ctx, user, "an operand is metadata, not a value");
        if (UNLIKELY(value->flags & HAS_EXPRESSION))
            verify_constant(v->ctx, user, (Attr *)value);
        return value->type->traits | value->flags;
    }
    if (UNLIKELY(!value || !is_plainly_defined(v, value)))
        verify_distant_use(v, user, value);
    return value->type->traits;
}

static void verify_edge(Verifier *v, const Op *op, const Edge *edge) {
    const Block *target = edge->target;
    if (!target || target->region != v->body)
        fail_at(v->ctx, op, "a branch's target is not a block of this function");
    if (target == v->body->first)
        fail_at(v->ctx, op, "the entry block cannot be the target of a branch");
    if (edge->arg_count != target->arg_count)
        fail_at(v->ctx, op, "the branch gives %u values to a block that has %u phis",
                edge->arg_count, target->arg_count);
    for (uint32_t i = 0; i < edge->arg_count; i++) {
        Value *value = edge->args[i].value;
        verify_use(v, op, value);
        if (value->type != target->args[i]->type)
            fail_at(v->ctx, op, "the branch gives %s to a phi of %s",
                    type_text(v->ctx, value->type), type_text(v->ctx, target->args[i]->type));
    }
}

static void verify_intrinsic_call(Context *ctx, const Op *call, const Symbol *callee) {
    if (call->function_type != callee->value_type)
        fail_at(ctx, call, "the call does not match '%.*s', whose type is %s",
                STR_ARG(symbol_name(callee)), type_text(ctx, callee->value_type));
    for (uint32_t i = 0; i < MIN(callee->value_type->count, 64U); i++)
        if ((callee->immediate_params >> i & 1) && !value_as(call_arg(call, i), ATTR_INTEGER) &&
            !value_as(call_arg(call, i), ATTR_FLOAT))
            fail_at(ctx, call,
                    "argument %u of '%.*s' must be a constant (immarg)" NOTE "its type is %s",
                    i + 1, STR_ARG(symbol_name(callee)), type_text(ctx, callee->value_type));
}

FORCE_INLINE void define(Verifier *v, Value *value) {
    value->index = v->seen.count;
    vec_push(&v->ctx->scratch, &v->seen, value->type->kind == TYPE_VOID ? NULL : value);
}

// Returns the operation's traits, given those of its operands.
NEVER_INLINE static uint32_t verify_in_full(Verifier *v, const Op *op, uint32_t traits) {
    if (UNLIKELY(op_info(op)->shape >= SHAPE_MODULE || (op_has(op, IS_TERMINATOR) && op->next)))
        fail_at(v->ctx, op, "this operation cannot stand here");
    verify_op(v->ctx, op, v->function->value_type->element);
    for (uint32_t i = 0; !op->next && i < op_edge_count(op); i++)
        verify_edge(v, op, op_edge(op, i));
    traits = op_traits(v->ctx, op, traits);
    if (traits & HAS_INTRINSIC)
        verify_intrinsic_call(v->ctx, op, call_callee(op));
    v->function->opcodes[op->code / 64 % 2] |= (uint64_t)1 << op->code % 64;
    return traits;
}

// What makes an operation more than the sum of its types, or may make it wrong.
enum { UNUSUAL = HAS_BOOL | HAS_OPAQUE | HAS_UNSIZED | HAS_FOREIGN };

FORCE_INLINE bool is_usual_gep(const Verifier *v, const Op *gep) {
    const Type *type = gep->element_type;
    if (op_operand(gep, 0)->type != gep->type || !type_is_pointer(gep->type) || !type ||
        type->traits & UNUSUAL || !type_is_integer(op_operand(gep, 1)->type))
        return false;
    for (uint32_t i = 2; i < gep->operand_count; i++) {
        Value *index = op_operand(gep, i);
        const Attr *member = value_as(index, ATTR_INTEGER);
        if (type->kind == TYPE_ARRAY && type_is_integer(index->type))
            type = type->element;
        else if (type->kind == TYPE_STRUCT && member && member->type == v->ctx->i32 &&
                 member->number < type->count)
            type = type->members[member->number];
        else
            return false;
    }
    return true;
}

FORCE_INLINE bool is_usual_arithmetic(const Op *op) {
    Shape shape = op_info(op)->shape;
    if (shape > SHAPE_FLOAT_BINARY || op->operand_count != 2 ||
        op_operand(op, 0)->type != op->type || op_operand(op, 1)->type != op->type)
        return false;
    const Type *scalar = type_scalar(op->type);
    return shape == SHAPE_INTEGER_BINARY ? type_is_integer(scalar) : type_is_float(scalar);
}

// Most operations are loads, stores, GEPs and arithmetic that are plainly right, and skip the
// general rules. Returns the operation's traits.
FORCE_INLINE uint32_t verify_with_uses(Verifier *v, const Op *op, uint64_t *opcodes) {
    _Static_assert(OP_FREM < OP_GEP && OP_GEP < OP_STORE && OP_STORE < 64,
                   "their bits are in one word");
    uint32_t traits = 0;
    bool is_usual = false;
    if (op->code == OP_LOAD && op->operand_count == 1) {
        traits = verify_use(v, op, op_operand(op, 0));
        is_usual = type_is_pointer(op_operand(op, 0)->type) && !(op->type->traits & UNUSUAL) &&
                   !(op->type->traits & HAS_POINTER && is_untraced_pointer(op));
    } else if (op->code == OP_STORE && op->operand_count == 2) {
        traits = verify_use(v, op, op_operand(op, 0));
        traits |= verify_use(v, op, op_operand(op, 1));
        is_usual = type_is_pointer(op_operand(op, 1)->type) && !(traits & UNUSUAL);
    } else {
        for (uint32_t i = 0; i < op->operand_count; i++)
            traits |= verify_use(v, op, op_operand(op, i));
        if (op->code != OP_GEP) {
            is_usual = !(traits & UNUSUAL) && is_usual_arithmetic(op);
        } else if (op->operand_count > 1 && !(traits & UNUSUAL) && is_usual_gep(v, op)) {
            is_usual = true;
            traits |= op->element_type->traits;
        }
    }
    if (!is_usual || op->ordering)
        return verify_in_full(v, op, traits);
    *opcodes |= (uint64_t)1 << op->code;
    return traits | op->type->traits;
}

static void verify_block(Verifier *v, Block *block) {
    uint32_t traits = 0;
    uint64_t opcodes = 0;
    v->block_start = v->seen.count;
    for (uint32_t i = 0; i < block->arg_count; i++) {
        define(v, &block->args[i]->value);
        traits |= type_traits(v->ctx, block->args[i]->type);
    }
    if (!block->last || !op_has(block->last, IS_TERMINATOR))
        fail_at(v->ctx, block->last ? block->last : v->function->op,
                "a block must end in a terminator, such as ret or br");
    FOR_EACH_OP (op, block) {
        traits |= verify_with_uses(v, op, &opcodes);
        define(v, &op->value);
    }
    if (!block->previous)
        v->entry_end = v->seen.count;
    v->function->traits |= traits;
    v->function->opcodes[0] |= opcodes;
}

void verify_function(Context *ctx, Symbol *function) {
    Region *body = function_body(function);
    const Type *type = function->value_type;
    bool matches = body->first && body->first->arg_count == type->count;
    for (uint32_t i = 0; matches && i < type->count; i++)
        matches = body->first->args[i]->type == type->members[i];
    if (!matches)
        fail_at(ctx, function->op, "the body's parameters do not match the function's type");
    ArenaMark mark = arena_mark(&ctx->scratch);
    Verifier v = {ctx, function, body, function_dominators(function)};
    function->traits = 0;
    function->opcodes[0] = function->opcodes[1] = 0;
    FOR_EACH_BLOCK (block, body)
        verify_block(&v, block);
    function->value_count = v.seen.count;
    arena_rewind(&ctx->scratch, mark);
}
