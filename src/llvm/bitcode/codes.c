// From the numbers that bitcode has for opcodes, flags and alignments to those of the IR.
#include "llvm/bitcode/bitcode.h"

#include <inttypes.h>

void bc_fail_missing(const Bitcode *b, const char *what, uint64_t number) {
    reader_fail(&b->r, "there is no %s number %" PRIu64, what, number);
}

Opcode bc_binary_opcode(const Bitcode *b, uint64_t code, Type *type) {
    // Where there is no float operation, the verifier refuses the other.
    static const uint8_t opcodes[BINARY_OPERATIONS][2] = {
        {OP_ADD, OP_FADD},  {OP_SUB, OP_FSUB},  {OP_MUL, OP_FMUL},  {OP_UDIV, OP_UDIV},
        {OP_SDIV, OP_FDIV}, {OP_UREM, OP_UREM}, {OP_SREM, OP_FREM}, {OP_SHL, OP_SHL},
        {OP_LSHR, OP_LSHR}, {OP_ASHR, OP_ASHR}, {OP_AND, OP_AND},   {OP_OR, OP_OR},
        {OP_XOR, OP_XOR},
    };
    if (code >= COUNT_OF(opcodes))
        bc_fail_missing(b, "binary operation", code);
    return (Opcode)opcodes[code][type_is_float(type_scalar(type))];
}

Opcode bc_cast_opcode(const Bitcode *b, uint64_t code) {
    static const uint8_t opcodes[] = {
        OP_TRUNC,   OP_ZEXT,  OP_SEXT,     OP_FPTOUI,   OP_FPTOSI,  OP_UITOFP,        OP_SITOFP,
        OP_FPTRUNC, OP_FPEXT, OP_PTRTOINT, OP_INTTOPTR, OP_BITCAST, OP_ADDRSPACECAST, OP_PTRTOADDR,
    };
    if (code >= COUNT_OF(opcodes))
        bc_fail_missing(b, "cast", code);
    return (Opcode)opcodes[code];
}

Opcode bc_compare_opcode(const Bitcode *b, uint64_t predicate) {
    if (predicate >= PREDICATE_LIMIT || !predicate_names[predicate][0])
        bc_fail_missing(b, "predicate", predicate);
    return predicate >= ICMP_EQ ? OP_ICMP : OP_FCMP;
}

uint16_t bc_flags(Opcode code, uint64_t bits) {
    uint16_t allowed = op_infos[code].allowed_flags;
    if (code == OP_GEP)
        return bc_gep_flags(bits);
    // Fast-math flags follow an old bit that stands for them all, in the order of OpFlag.
    if (allowed == FLAGS_FAST)
        return bits & 1 ? FLAGS_FAST : (uint16_t)((bits >> 1) * FLAG_NNAN & FLAGS_FAST);
    if (allowed == (FLAG_NUW | FLAG_NSW))
        return bits & allowed;
    return bits & 1 ? allowed & ~FLAGS_FAST : 0;
}

uint8_t bc_alignment(const Bitcode *b, uint64_t field) {
    if (UNLIKELY(field > 33))
        reader_fail(&b->r, "an alignment is larger than 2^32");
    return (uint8_t)field;
}
