// Compiles inline assembly that has no instructions, with which front ends hide a value from the
// optimiser. It stays hidden from the driver's: values go through volatile memory.
//
//   %y = call i32 asm "", "=r,0,~{memory}"(i32 %x)   =>   store volatile i32 %x, ptr %slot
//                                                         fence syncscope("singlethread") seq_cst
//                                                         %y = load volatile i32, ptr %slot
#include "lower/lower.h"
#include "target/scopes.h"

static bool is_empty_assembly(const Op *op) {
    const Attr *assembly =
        op->code == OP_CALL ? value_as(op_operand(op, 0), ATTR_INLINE_ASM) : NULL;
    Str text = assembly ? attr_str(assembly->items[0]) : STR("?");
    for (size_t i = 0; i < text.length; i++)
        if (text.data[i] > ' ')
            return false;
    return true;
}

// A pointer stays as it is, so that what it points into is still known.
static Value *hide(Builder *b, Value *value) {
    if (!type_scalar_bits(value->type))
        return value;
    Value *slot = build_alloca(b, value->type, 0);
    build_store(b, value, slot, 0)->flags |= FLAG_VOLATILE;
    Op *load = build_load(b, value->type, slot, 0);
    load->flags |= FLAG_VOLATILE;
    return &load->value;
}

static Value *with_output(Builder *b, const Op *call, Value *result, uint64_t output,
                          Value *value) {
    bool has_several = call->type->kind == TYPE_STRUCT;
    Type *type =
        has_several && output < call->type->count ? call->type->members[output] : call->type;
    if (type != value->type)
        fail_at(b->ctx, call, "this inline assembly ties an input to an output of another type");
    return has_several ? build_with_part(b, result, (uint32_t)output, value) : value;
}

// Each constraint takes an argument, but for an output that is returned and for a clobber. A number
// ties an input to an output. Any other output may hold anything.
static void lower_assembly(Symbol *function, Op *call) {
    Builder b = builder_before(function, call);
    Str constraints = attr_str(value_as_constant(op_operand(call, 0))->items[1]);
    Value *result = op_has_result(call) ? build_zero(&b, call->type) : NULL;
    for (uint32_t arg = 0; constraints.length;) {
        Str constraint = str_take_until(&constraints, ',');
        uint64_t output;
        if (str_is(constraint, "~{memory}"))
            build_full_fence(&b, scope_name(b.ctx, SpvScopeInvocation));
        bool is_returned = str_starts_with(constraint, "=") && !str_contains(constraint, "*");
        if (is_returned || str_starts_with(constraint, "~") || arg == call_arg_count(call))
            continue;
        Value *value = hide(&b, call_arg(call, arg++));
        if (str_take_number(&constraint, &output))
            result = with_output(&b, call, result, output, value);
    }
    op_replace(b.ctx, call, result);
}

void lower_empty_assembly(Lowering *l, Symbol *function) {
    (void)l;
    FOR_EACH_BLOCK (block, function_body(function))
        FOR_EACH_OP_SAFE (op, block)
            if (is_empty_assembly(op))
                lower_assembly(function, op);
}
