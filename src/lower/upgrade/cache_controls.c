// Moves cache controls from an access, or from an annotation, to a pointer of their own, which is
// what SPV_INTEL_cache_controls decorates. Without that extension, nothing reads either form.
//
//   load i32, ptr %p, !spirv.DecorationCacheControlINTEL !{!{i32 6442, i32 0, i32 2, i32 0}}
//   %q = call ptr @llvm.ptr.annotation(ptr %p, ptr @"{6442:\220,2\22}", ...)
//     =>   %q = getelementptr i32, ptr %p, i32 0, !spirv.Decorations !{!{i32 6442, i32 0, i32 2}}
#include "intrinsics/ids.gen.h"
#include "ir/access.h"
#include "ir/metadata.h"
#include "lower/lower.h"
#include "target/decorations.h"
#include "target/shader.h"

#define ON_ACCESS "!spirv.DecorationCacheControlINTEL"

typedef VEC(Attr *) Controls;

static void add_control(Context *ctx, Controls *controls, uint64_t decoration, uint64_t level,
                        uint64_t control) {
    if (!is_cache_control(decoration))
        return;
    Attr *node =
        node_tuple(ctx, LIST(Attr *, const_int(ctx, ctx->i32, decoration),
                             const_int(ctx, ctx->i32, level), const_int(ctx, ctx->i32, control)));
    vec_push(&ctx->scratch, controls, node);
}

static void add_listed(Context *ctx, Controls *controls, const Attr *node) {
    add_control(ctx, controls, attr_number(tuple_item(node, 0)), attr_number(tuple_item(node, 1)),
                attr_number(tuple_item(node, 2)));
}

// The pointer's own controls come last, and so count only for the other levels.
static Value *with_controls(Symbol *function, Op *user, Value *pointer, Controls *controls) {
    Builder b = builder_before(function, user);
    const Op *maker = value_as_op(pointer);
    const Attr *inherited = maker ? op_attachment(maker, DECORATIONS) : NULL;
    for (uint32_t i = 0; i < tuple_count(inherited); i++)
        add_listed(b.ctx, controls, inherited->items[i]);
    Op *gep = build_op(&b, OP_GEP, pointer->type, is_access(user) ? access_type(user) : b.ctx->i8,
                       LIST(Value *, pointer, build_int(&b, b.ctx->i32, 0)));
    op_attach(b.ctx, gep, attr_string(b.ctx, STR(DECORATIONS)),
              node_tuple(b.ctx, controls->count, controls->items));
    return &gep->value;
}

// The last item of each entry is the position of an operand, or of a call's argument.
static void move_from_access(Context *ctx, Symbol *function, Op *op, const Attr *list) {
    uint32_t first = op->code == OP_CALL;
    for (uint32_t position = first; position < op->operand_count; position++) {
        Value *pointer = op_operand(op, position);
        Controls controls = {0};
        for (uint32_t i = 0; type_is_pointer(pointer->type) && i < tuple_count(list); i++)
            if (attr_number(tuple_item(list->items[i], 3)) == position - first)
                add_listed(ctx, &controls, list->items[i]);
        if (controls.count)
            use_set(&op->operands[position], with_controls(function, op, pointer, &controls));
    }
}

static Str annotation_text(const Op *call) {
    Attr *address = value_as_constant(call_arg(call, 1));
    while (attr_is(address, ATTR_EXPRESSION))
        address = address->items[0];
    const Symbol *global = address ? value_as_symbol(&address->value) : NULL;
    const Attr *text = global ? global->initializer : NULL;
    return attr_is(text, ATTR_DATA) ? (Str){text->bytes, text->count} : STR("");
}

// Among other entries, the text has {DECORATION:"LEVEL,CONTROL"}.
static void move_from_annotation(Context *ctx, Symbol *function, Op *call) {
    Controls controls = {0};
    for (Str text = annotation_text(call); text.length;) {
        uint64_t decoration, level, control;
        str_take_until(&text, '{');
        if (str_take_number(&text, &decoration) && str_take_prefix(&text, ":\"") &&
            str_take_number(&text, &level) && str_take_prefix(&text, ",") &&
            str_take_number(&text, &control))
            add_control(ctx, &controls, decoration, level, control);
    }
    if (controls.count)
        op_replace(ctx, call, with_controls(function, call, call_arg(call, 0), &controls));
}

void place_cache_controls(Lowering *l, Symbol *function) {
    if (!target_allows(l->target, SPV_INTEL_cache_controls) ||
        !(function_may_call(function, INTRINSIC_ptr_annotation) ||
          context_has_string(l->ctx, STR(ON_ACCESS))))
        return;
    ArenaMark mark = arena_mark(&l->ctx->scratch);
    FOR_EACH_BLOCK (block, function_body(function)) {
        FOR_EACH_OP_SAFE (op, block) {
            const Attr *list = op->attachments ? op_attachment(op, ON_ACCESS) : NULL;
            if (list)
                move_from_access(l->ctx, function, op, list);
            if (called_intrinsic(op) == INTRINSIC_ptr_annotation)
                move_from_annotation(l->ctx, function, op);
        }
    }
    arena_rewind(&l->ctx->scratch, mark);
}
