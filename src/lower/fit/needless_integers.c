// Finds the widths of integer that a shader has only because LLVM's optimiser likes them. Not every
// device has 8, 16 or 64 bits, so the next two passes hold those in words, with the same values.
//
//   %t = trunc i32 %x to i8    =>   needless: no buffer or variable has an i8,
//   switch i8 %t, ...               and words can do all that is done with one
#include "ir/access.h"
#include "lower/fit/retyping.h"
#include "target/matrices.h"
#include "target/shader.h"

enum { OPTIONAL_WIDTHS = 8 | 16 | 64 };

// Each is a set of widths.
typedef struct Widths {
    uint32_t present;
    uint32_t fixed;  // by memory, or by an instruction that words cannot stand in for
    uint32_t costly; // to hold in words
} Widths;

static uint32_t width_of(Type *type) {
    const Type *number = type ? type_scalar(type_innermost(type)) : NULL;
    return number && type_is_integer(number) ? type_scalar_bits(number) & OPTIONAL_WIDTHS : 0;
}

static uint32_t widths_in_block(const BlockPart *part) {
    uint32_t widths = width_of(part->type);
    for (uint32_t i = 0; part->parts && i < (part->stride ? 1 : part->count); i++)
        widths |= widths_in_block(&part->parts[i]);
    return widths;
}

static bool works_on_words(const Op *op) {
    switch (op->code) {
    case OP_CALL:
        return call_callee(op) && function_is_defined(call_callee(op));
    case OP_EXTENDED:
        return op->instruction == GLSLstd450SAbs || op->instruction == GLSLstd450SSign ||
               (op->instruction >= GLSLstd450UMin && op->instruction <= GLSLstd450SClamp);
    case OP_DEBUG: // a debug build must run on the same devices
        return true;
    case OP_SPIRV:
        return op->instruction == SpvOpCompositeConstruct && !is_matrix(op->type);
    case OP_BITCAST: // no word converts to a bfloat
        return !((op->type->traits | op_operand(op, 0)->type->traits) & HAS_BFLOAT);
    default:
        return !op_has(op, HAS_EFFECTS) && op->code != OP_SYSTEM_VALUE;
    }
}

static bool is_costly_in_pairs(const Op *op) {
    return (op->code >= OP_UDIV && op->code <= OP_SREM) || op->code == OP_FPTOUI ||
           op->code == OP_FPTOSI;
}

static Widths widths_in(Symbol *function) {
    Widths all = {0};
    FOR_EACH_BLOCK (block, function_body(function)) {
        for (uint32_t i = 0; i < block->arg_count; i++)
            all.present |= width_of(block->args[i]->type);
        FOR_EACH_OP (op, block) {
            // A lane's constant index is written as a literal.
            bool has_literal = (op->code == OP_EXTRACTELEMENT || op->code == OP_INSERTELEMENT) &&
                               value_as(op_operand(op, op->operand_count - 1), ATTR_INTEGER);
            uint32_t widths = width_of(op->type);
            for (uint32_t i = 0; i + has_literal < op->operand_count; i++)
                widths |= op_operand(op, i) ? width_of(op_operand(op, i)->type) : 0;
            all.present |= widths;
            all.fixed |= widths && !works_on_words(op) ? widths : 0;
            all.costly |= is_costly_in_pairs(op) ? widths & 64 : 0;
        }
    }
    return all;
}

void find_needless_integers(Lowering *l) {
    ShaderInterface *shader = l->module->shader;
    if (shader->program)
        return;
    Widths all = {0};
    Symbols with_longs = {0};
    for (uint32_t i = 0; i < shader->variables.count; i++)
        if (shader->variables.items[i]->block)
            all.fixed |= widths_in_block(shader->variables.items[i]->block);
    FOR_EACH_SYMBOL (function, l->module) {
        if (!symbol_is_function(function) || !function_is_defined(function))
            continue;
        Widths own = widths_in(function);
        all.present |= own.present & ~64U;
        all.fixed |= own.fixed;
        if (own.present & 64)
            vec_push(l->arena, &with_longs, function);
    }
    for (uint32_t i = 0; !(all.fixed & 64) && i < with_longs.count; i++) {
        use_low_words(with_longs.items[i]);
        Widths own = widths_in(with_longs.items[i]);
        all.present |= own.present;
        all.costly |= own.costly;
    }
    shader->needless_widths = all.present & ~all.fixed & ~all.costly;
}
