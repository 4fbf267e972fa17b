// Passes inline assembly on to the driver, under SPV_INTEL_inline_assembly. Another machine's is
// left for refuse_unsupported.
//
//   %y = call i32 asm "mov $0 $1", "=rw,rw"(i32 %x)
//     =>   %y = spirv AsmCallINTEL i32 %x, !spirv.Assembly !{!"mov $0 $1", !"=rw,rw", i1 false}
#include "ir/metadata.h"
#include "lower/expand/expansion.h"

// As bitcode numbers the flags.
enum { HAS_SIDE_EFFECTS = 1 };

// An operand in memory points to what its `elementtype` says.
static Value *typed_argument(Builder *b, const Op *call, uint32_t position) {
    Value *arg = call_arg(call, position);
    const Attr *pointee =
        attributes_find(op_extra(call)->attributes, ATTRIBUTES_OF_PARAMS + position, "elementtype");
    if (!attr_is(pointee, ATTR_TYPE) || !type_is_pointer(arg->type) ||
        !is_core_number(b->ctx, pointee->type))
        return arg;
    Op *copy = build_op(b, OP_SPIRV, arg->type, pointee->type, 1, &arg);
    copy->instruction = SpvOpCopyObject;
    return &copy->value;
}

static void pass_on(Lowering *l, Symbol *function, Op *call, const Attr *assembly) {
    Context *ctx = l->ctx;
    require_core_types(l, call, "inline assembly");
    Builder b = builder_before(function, call);
    ArenaMark mark = arena_mark(&ctx->scratch);
    Value **args = NEW_ARRAY(&ctx->scratch, Value *, call_arg_count(call));
    for (uint32_t i = 0; i < call_arg_count(call); i++)
        args[i] = typed_argument(&b, call, i);
    Op *op = build_spirv(&b, SpvOpAsmCallINTEL, call->type, call_arg_count(call), args);
    arena_rewind(&ctx->scratch, mark);
    Attr *has_effects = const_int(ctx, ctx->i1, assembly->number & HAS_SIDE_EFFECTS);
    op_attach(ctx, op, attr_string(ctx, STR("!spirv.Assembly")),
              node_tuple(ctx, LIST(Attr *, assembly->items[0], assembly->items[1], has_effects)));
    op_replace(ctx, call, &op->value);
}

void pass_on_assembly(Lowering *l, Symbol *function) {
    if (!target_allows(l->target, SPV_INTEL_inline_assembly) ||
        is_other_machine(l->target->machine))
        return;
    FOR_EACH_BLOCK (block, function_body(function)) {
        FOR_EACH_OP_SAFE (op, block) {
            const Attr *assembly =
                op->code == OP_CALL ? value_as(op_operand(op, 0), ATTR_INLINE_ASM) : NULL;
            if (assembly)
                pass_on(l, function, op, assembly);
        }
    }
}
