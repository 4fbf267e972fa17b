// How an operation is laid out and made. A reader's hottest paths inline this, with a known opcode.
#pragma once

#include "ir/op.h"

enum { MOST_INLINE_OPERANDS = 8 };

static inline size_t op_head_size(Opcode code) {
    return sizeof(Op) + (op_infos[code].properties & HAS_EXTRA ? sizeof(OpExtra) : 0);
}

FORCE_INLINE void op_fill_uses(Op *op, Use *uses, uint32_t count, Value *const *operands) {
    op->operands = uses;
    op->operand_count = count;
    for (uint32_t i = 0; i < count; i++)
        use_init(&uses[i], op, operands ? operands[i] : NULL);
}

// Field by field, since GCC clears more than 64 bytes at once with a slow string instruction.
FORCE_INLINE Op *op_init(Op *op, Opcode code, Type *type, uint32_t inline_count) {
    _Static_assert(offsetof(Op, attachments) + sizeof(void *) == sizeof *op, "all are set");
    op->value = (Value){.type = type, .value_kind = VALUE_RESULT, .code = (uint8_t)code};
    op->next = op->previous = NULL;
    op->block = NULL;
    op->origin = 0;
    op->slot = NULL;
    op->mode = op->alignment = op->ordering = op->failure_ordering = 0;
    op->inline_operands = (uint8_t)inline_count;
    op->listed = 0;
    op->instruction = 0;
    op->location = NULL;
    op->attachments = NULL;
    return op;
}
