// Has each entry point ask for NaNs, infinities and signed zeros to be kept, in the widths for
// which it reaches arithmetic without nnan, ninf and nsz. It runs before any expansion, whose steps
// do not have the flags of their source. It adds the modes that the options ask for, too.
//
//   %r = fmul float %a, 0.0   =>   !spirv.ExecutionMode = !{!{ptr @main, i32 4461, i32 32}}
#include "ir/metadata.h"
#include "lower/expand/library.h"
#include "lower/summaries.h"
#include "target/shader.h"

// 16, 32 or 64, which serve as the bits of a set; 0 for what is no float.
static uint32_t float_width(Type *type) {
    Type *scalar = type_scalar(type);
    if (!type_is_float(scalar))
        return 0;
    return scalar->kind == TYPE_BFLOAT ? 32 : MIN(type_scalar_bits(scalar), 64U);
}

// Those that look at bits, or access memory or images, compute nothing.
static bool is_arithmetic_call(const Op *call) {
    const Symbol *callee = call_callee(call);
    if (!callee || function_is_defined(callee) || callee->intrinsic == INTRINSIC_is_fpclass)
        return false;
    for (uint32_t i = 0; i < call_arg_count(call); i++)
        if (call_arg(call, i)->type->traits & (HAS_POINTER | HAS_HANDLE))
            return false;
    return float_width(call->type) || !str_starts_with(symbol_name(callee), "llvm.spv.");
}

static bool is_arithmetic(const Op *op) {
    switch (op->code) {
    case OP_CALL:
        return is_arithmetic_call(op);
    case OP_ATOMICRMW:
        return op->mode != ATOMIC_XCHG;
    case OP_FCMP:
    case OP_FPTRUNC:
    case OP_FPEXT:
    case OP_SPIRV:
    case OP_EXTENDED:
        return true;
    default:
        return op_info(op)->shape == SHAPE_FLOAT_BINARY || op->code == OP_FNEG;
    }
}

// The maths library, which is linked later, computes halves as floats.
static bool may_widen(const Op *op) {
    if (op->flags & FLAG_AFN)
        return false;
    const Symbol *callee = op->code == OP_CALL ? call_callee(op) : NULL;
    return op->code == OP_FDIV || (callee && maths_of_intrinsic(callee->intrinsic));
}

static uint32_t widths_to_preserve(const Op *op) {
    uint16_t waivers = FLAG_NNAN | FLAG_NINF | (op->code == OP_FCMP ? 0 : FLAG_NSZ);
    if ((op->flags & waivers) == waivers || !is_arithmetic(op))
        return 0;
    uint32_t widths = float_width(op->type);
    for (uint32_t i = 0; i < op->operand_count; i++)
        widths |= float_width(op_operand(op, i)->type);
    if (widths & 16 && may_widen(op))
        widths |= 32;
    return widths;
}

typedef VEC(Attr *) Modes;

static void add_modes(Context *ctx, Arena *arena, Modes *modes, Symbol *entry,
                      SpvExecutionMode mode, uint32_t widths) {
    for (uint32_t width = 16; width <= 64; width *= 2) {
        if (!(widths & width))
            continue;
        Attr *items[] = {&entry->address, const_int(ctx, ctx->i32, mode),
                         const_int(ctx, ctx->i32, width)};
        vec_push(arena, modes, node_tuple(ctx, COUNT_OF(items), items));
    }
}

void request_float_controls(Lowering *l) {
    Context *ctx = l->ctx;
    Arena *arena = arena_open(ctx->host);
    const uint32_t *widths = summarize_functions(l->module, arena, widths_to_preserve);
    const Attr *listed = op_attachment(l->module->op, "!spirv.ExecutionMode");
    Modes modes = {0};
    for (uint32_t i = 0; i < tuple_count(listed); i++)
        vec_push(arena, &modes, listed->items[i]);
    FOR_EACH_SYMBOL (entry, l->module) {
        if (!entry->entry_point)
            continue;
        const Target *target = l->target;
        add_modes(ctx, arena, &modes, entry, SpvExecutionModeSignedZeroInfNanPreserve,
                  widths[entry->index]);
        add_modes(ctx, arena, &modes, entry, SpvExecutionModeRoundingModeRTE, target->even_widths);
        add_modes(ctx, arena, &modes, entry, SpvExecutionModeDenormPreserve, target->kept_widths);
        add_modes(ctx, arena, &modes, entry, SpvExecutionModeDenormFlushToZero,
                  target->flushed_widths);
    }
    if (modes.count)
        op_set_attachment(ctx, l->module->op, attr_string(ctx, STR("!spirv.ExecutionMode")),
                          node_tuple(ctx, modes.count, modes.items));
    arena_close(arena);
}
