// How an operation is laid out and made. A reader's hottest paths inline this, with a known opcode.
#pragma once

#include "ir/op.h"

enum { MOST_INLINE_OPERANDS = 8 };

static inline size_t op_head_size(Opcode code) {
    return sizeof(Op) + (op_infos[code].properties & HAS_EXTRA ? sizeof(OpExtra) : 0);
}

FORCE_INLINE void op_init_operands(Context *ctx, Op *op, uint32_t count, Value *const *operands) {
    Use *uses = count <= op->inline_operands ? (Use *)((char *)op + op_head_size(op->code))
                                             : pool_alloc(ctx, count * sizeof(Use));
    op->operands = uses;
    op->operand_count = count;
    for (uint32_t i = 0; i < count; i++)
        use_init(&uses[i], op, operands ? operands[i] : NULL);
}

FORCE_INLINE Op *op_create_inline(Context *ctx, Opcode code, Type *type, uint32_t count,
                                  Value *const *operands) {
    uint8_t inline_count = count <= MOST_INLINE_OPERANDS ? (uint8_t)count : 0;
    Op *op = pool_alloc(ctx, op_head_size(code) + inline_count * sizeof(Use));
    // In halves, since GCC clears more than 64 bytes with a slow string instruction.
    memset(op, 0, sizeof *op / 2);
    __asm__("" ::: "memory");
    memset((char *)op + sizeof *op / 2, 0, sizeof *op / 2);
    op->type = type;
    op->value_kind = VALUE_RESULT;
    op->code = (uint8_t)code;
    op->inline_operands = inline_count;
    if (op_has(op, HAS_EXTRA))
        memset(op_extra(op), 0, sizeof(OpExtra));
    op_init_operands(ctx, op, count, operands);
    return op;
}
