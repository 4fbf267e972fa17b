// Computes operations on integers of at most 64 bits.
#include "ir/analysis/evaluate.h"

static uint64_t compute(Opcode code, uint64_t bits, uint64_t x, uint64_t y) {
    int64_t signed_x = sign_extend(x, bits), signed_y = sign_extend(y, bits);
    switch (code) {
    case OP_ADD:
        return x + y;
    case OP_SUB:
        return x - y;
    case OP_MUL:
        return x * y;
    case OP_AND:
        return x & y;
    case OP_OR:
        return x | y;
    case OP_XOR:
        return x ^ y;
    case OP_SHL:
        return x << y % 64;
    case OP_LSHR:
        return x >> y % 64;
    case OP_ASHR:
        return (uint64_t)(signed_x >> y % 64);
    case OP_UDIV:
        return x / y;
    case OP_UREM:
        return x % y;
    case OP_SDIV: // by -1, it may overflow in C
        return signed_y == -1 ? 0 - x : (uint64_t)(signed_x / signed_y);
    default:
        return signed_y == -1 ? 0 : (uint64_t)(signed_x % signed_y);
    }
}

bool evaluate_binary(Opcode code, uint64_t bits, uint64_t left, uint64_t right, uint64_t *result) {
    if (!right && (code == OP_UDIV || code == OP_UREM || code == OP_SDIV || code == OP_SREM))
        return false;
    *result = compute(code, bits, left, right);
    return true;
}
