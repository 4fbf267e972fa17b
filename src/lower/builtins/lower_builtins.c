// Replaces each call to a builtin by the IR that it stands for, as builtins.def says. No later pass
// knows how the source spelt it.
//
//   %id = call i64 @_Z13get_global_idj(i32 0)   =>   %ids = system_value GlobalInvocationId
//                                                    %id = extractelement <3 x i64> %ids, i32 0
//   call i32 @_Z10atomic_incPU3AS1Vi(ptr %p)    =>   atomicrmw add ptr %p, i32 1 monotonic
#include "lower/builtins/call.h"
#include "target/decorations.h"

// That of an attribute such as byval, on the call or on its callee, or null.
static Type *type_behind(const Op *call, uint32_t position, const char *attribute) {
    position += ATTRIBUTES_OF_PARAMS;
    Attr *type = attributes_find(op_extra(call)->attributes, position, attribute);
    if (!type)
        type = attributes_find(call_callee(call)->attributes, position, attribute);
    return attr_is(type, ATTR_TYPE) ? type->type : NULL;
}

// The type of a result that is returned through the first argument, or null.
static Type *result_in_memory(const Op *call) {
    if (op_has_result(call) || call_arg_count(call) == 0 ||
        !type_is_pointer(call_arg(call, 0)->type))
        return NULL;
    return type_behind(call, 0, "sret");
}

// ---- Handlers see a vector of one element as that element. Those that take only numbers also see
// through a struct around one, such as SYCL's half.

static bool takes_only_numbers(const Builtin *builtin) {
    Handler *handler = builtin->handler;
    return handler == as_core || handler == as_extended || handler == spirv_convert ||
           handler == spirv_atomic || handler == as_narrow_conversion;
}

static Type *unwrapped_type(const Call *c, Type *type) {
    Type *inner = type;
    while (type_is_aggregate(inner) && type_part_count(inner) == 1 &&
           takes_only_numbers(c->builtin))
        inner = type_part(inner, 0);
    if (type_is_vector(inner) && type_lanes(inner) == 1)
        return inner->element;
    return type_scalar_bits(inner) ? inner : type;
}

static Value *unwrapped_argument(Call *c, uint32_t position) {
    Value *arg = call_arg(c->x->op, position);
    Type *copied = type_is_pointer(arg->type) ? type_behind(c->x->op, position, "byval") : NULL;
    if (copied && unwrapped_type(c, copied) != copied)
        return &build_load(c->b, unwrapped_type(c, copied), arg, 0)->value;
    for (Type *inner = unwrapped_type(c, arg->type); arg->type != inner;)
        arg = build_extract(c->b, arg, 0);
    return arg;
}

static Value *wrapped(Builder *b, Value *value, Type *type) {
    if (!value || value->type == type)
        return value;
    Value *part = wrapped(b, value, type_part(type, 0));
    return build_composite(b, type, &part);
}

// ---- The pass

static void keep_decorations(Context *ctx, const Op *call, Value *result, uint32_t first_new) {
    Op *op = result ? value_as_op(result) : NULL;
    if (op && op->index >= first_new && op_attachment(call, DECORATIONS))
        op_copy_notes(ctx, op, call);
}

static void lower_call(Lowering *l, Symbol *function, Op *call) {
    ArenaMark mark = arena_mark(&l->ctx->scratch);
    Builder b = builder_before(function, call);
    Expansion x = {.b = &b, .l = l, .op = call, .type = call->type};
    x.fast_math = call->flags & FLAGS_FAST;
    Type *stored = result_in_memory(call);
    uint32_t first = stored != NULL, first_new = function->value_count;
    Call c = {&x, &b, l->ctx, l->target, builtin_named_by(l, call_callee(call))};
    c.result = unwrapped_type(&c, stored ? stored : call->type);
    c.count = call_arg_count(call) - first;
    c.args = scratch_values(&x, c.count + SPARE_ARGUMENTS);
    for (uint32_t i = 0; i < c.count; i++)
        c.args[i] = unwrapped_argument(&c, first + i);

    bool fits_declaration = !stored && call->function_type == call_callee(call)->value_type;
    expect(&c, fits_declaration || !c.builtin->has_prototype);
    Value *result = c.builtin->handler(&c);
    expect(&c, (result ? result->type : l->ctx->void_type) == c.result);
    if (c.builtin->handler != as_narrow_conversion) // which has obeyed them
        keep_decorations(l->ctx, call, result, first_new);
    note_asked_error(&c, result);
    if (stored)
        build_store(&b, result, writable_pointer(&c, call_arg(call, 0)), 0);
    else if (op_has_result(call))
        result = wrapped(&b, result, call->type);
    expansion_finish(&x, result);
    arena_rewind(&l->ctx->scratch, mark);
}

// A composite is a specialisation constant only if its parts are, so those go from first to last.
// The rest go backwards, so that no operation is moved by more than one split of its block.
void lower_builtins(Lowering *l, Symbol *function) {
    l->builtin_calls.count = 0;
    FOR_EACH_BLOCK (block, function_body(function)) {
        FOR_EACH_OP_SAFE (op, block) {
            const Symbol *callee = op->code == OP_CALL ? call_callee(op) : NULL;
            const Builtin *builtin = callee ? builtin_named_by(l, callee) : NULL;
            if (!builtin)
                continue;
            if (builtin->handler == spirv_spec_constant || builtin->handler == spirv_composite)
                lower_call(l, function, op);
            else
                vec_push(l->arena, &l->builtin_calls, op);
        }
    }
    while (l->builtin_calls.count)
        lower_call(l, function, vec_pop(&l->builtin_calls));
}
