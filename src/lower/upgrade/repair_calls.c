// Makes each direct call agree with its callee's type. Arguments and results are passed as a CPU
// would pass them: bits are reinterpreted, extra arguments ignored, and missing ones are zero.
//
//   declare i32 @g(i32, i32)
//   call i32 @g(float %x)      =>   %bits = bitcast float %x to i32
//                                   call i32 @g(i32 %bits, i32 0)
#include "ir/verify.h"
#include "lower/legalize/legalizer.h"

static Value *through_memory(Legalizer *z, Builder *b, Value *value, Type *type) {
    bool grows = layout_size(z->layout, type) > layout_size(z->layout, value->type);
    uint64_t alignment =
        MAX(layout_alignment(z->layout, type), layout_alignment(z->layout, value->type));
    Value *slot = build_alloca(b, grows ? type : value->type, alignment);
    build_store(b, value, slot, 0);
    return &build_load(b, type, slot, 0)->value;
}

static Value *coerce(Legalizer *z, Builder *b, const Op *call, Value *value, Type *type) {
    static const uint8_t casts[] = {OP_BITCAST,  OP_ADDRSPACECAST, OP_PTRTOINT,
                                    OP_INTTOPTR, OP_TRUNC,         OP_ZEXT};
    if (value->type == type)
        return value;
    for (size_t i = 0; i < COUNT_OF(casts); i++)
        if (cast_is_valid(casts[i], value->type, type))
            return build_cast(b, casts[i], value, type);
    if ((type_traits(z->ctx, type) | type_traits(z->ctx, value->type)) &
        (HAS_HANDLE | HAS_UNSIZED | HAS_SCALABLE))
        fail_at(z->ctx, call, "the call does not match '%.*s': %s cannot stand for %s",
                STR_ARG(symbol_name(call_callee(call))), type_text(z->ctx, value->type),
                type_text(z->ctx, type));
    return through_memory(z, b, value, type);
}

static void repair_call(Legalizer *z, Symbol *function, Op *call, Type *type) {
    Builder b = builder_before(function, call);
    uint32_t given = call_arg_count(call);
    uint32_t count = type->flags & TYPE_IS_VARARG ? MAX(given, type->count) : type->count;
    uint32_t bundled = call->operand_count - given - 1;
    Op *repaired = op_create(z->ctx, OP_CALL, type->element, 1 + count + bundled, NULL);
    use_set(&repaired->operands[0], op_operand(call, 0));
    for (uint32_t i = 0; i < count; i++) {
        Value *arg = i < given ? call_arg(call, i) : build_zero(&b, type->members[i]);
        use_set(&repaired->operands[1 + i],
                i < type->count ? coerce(z, &b, call, arg, type->members[i]) : arg);
    }
    for (uint32_t i = 0; i < bundled; i++)
        use_set(&repaired->operands[1 + count + i], op_operand(call, 1 + given + i));
    repaired->function_type = type;
    op_extra(repaired)->bundles = op_extra(call)->bundles;
    op_extra(repaired)->convention = call_callee(call)->convention;
    op_copy_notes(z->ctx, repaired, call);
    build_insert(&b, repaired);
    if (call->first_use)
        value_replace_uses(&call->value, op_has_result(repaired)
                                             ? coerce(z, &b, call, &repaired->value, call->type)
                                             : build_zero(&b, call->type));
    op_erase(z->ctx, call);
}

void repair_calls(Lowering *l, Symbol *function) {
    Legalizer *z = legalizer_of(l);
    FOR_EACH_BLOCK (block, function_body(function)) {
        FOR_EACH_OP_SAFE (op, block) {
            const Symbol *callee = op->code == OP_CALL ? call_callee(op) : NULL;
            if (!callee || callee->is_intrinsic)
                continue;
            Type *type = function_signature(z, callee).type;
            if (type != op->function_type)
                repair_call(z, function, op, type);
        }
    }
}
