// The table of operations, and the enumerations that their fields hold. Numbers are LLVM's.
#pragma once

#include "support/base.h"

typedef enum Opcode {
#define OP(code, llvm_name, mlir_name, shape, flags, properties) OP_##code,
#include "ir/tables/ops.def"
#undef OP
    OPCODE_COUNT
} Opcode;

// Operations of one shape have the same syntax and the same rules.
typedef enum Shape {
    SHAPE_INTEGER_BINARY,
    SHAPE_FLOAT_BINARY,
    SHAPE_FLOAT_UNARY,
    SHAPE_CAST,
    SHAPE_COMPARE,
    SHAPE_SELECT,
    SHAPE_FREEZE,
    SHAPE_EXTRACT_ELEMENT,
    SHAPE_INSERT_ELEMENT,
    SHAPE_SHUFFLE,
    SHAPE_EXTRACT_VALUE,
    SHAPE_INSERT_VALUE,
    SHAPE_ALLOCA,
    SHAPE_GEP,
    SHAPE_LOAD,
    SHAPE_STORE,
    SHAPE_ATOMIC_RMW,
    SHAPE_CMPXCHG,
    SHAPE_FENCE,
    SHAPE_CALL,
    SHAPE_RETURN,
    SHAPE_BRANCH,
    SHAPE_COND_BRANCH,
    SHAPE_SWITCH,
    SHAPE_UNREACHABLE,
    SHAPE_OTHER,
    SHAPE_MODULE,
    SHAPE_SYMBOL,
    SHAPE_MLIR, // only in the MLIR form of a module
} Shape;

typedef enum OpFlag {
    FLAG_NUW = 1 << 0,
    FLAG_NSW = 1 << 1,
    FLAG_EXACT = 1 << 2,
    FLAG_DISJOINT = 1 << 3,
    FLAG_NNEG = 1 << 4,
    FLAG_SAMESIGN = 1 << 5,
    FLAG_INBOUNDS = 1 << 6,
    FLAG_VOLATILE = 1 << 7,
    FLAG_WEAK = 1 << 8,
    FLAG_NNAN = 1 << 9,
    FLAG_NINF = 1 << 10,
    FLAG_NSZ = 1 << 11,
    FLAG_ARCP = 1 << 12,
    FLAG_CONTRACT = 1 << 13,
    FLAG_AFN = 1 << 14,
    FLAG_REASSOC = 1 << 15,
    FLAGS_FAST = 0x7F << 9,
} OpFlag;

typedef enum OpProperty {
    IS_TERMINATOR = 1 << 0,
    HAS_EFFECTS = 1 << 1, // may be needed even if its result is unused
    HAS_EXTRA = 1 << 2,   // an OpExtra follows the Op
    HAS_TYPE_SLOT = 1 << 3,
    TAKES_BOOL = 1 << 4, // i1 is a truth value to it, not a number
    NEEDS_CPU = 1 << 5,
} OpProperty;

typedef struct OpInfo {
    const char *llvm_name, *mlir_name; // null if it has none
    uint8_t shape, properties;
    uint16_t allowed_flags;
} OpInfo;

extern const OpInfo op_infos[OPCODE_COUNT];

// A float predicate's bits are: 1 equal, 2 greater, 4 less, 8 unordered.
typedef enum Predicate {
    FCMP_FALSE,
    FCMP_OEQ,
    FCMP_OGT,
    FCMP_OGE,
    FCMP_OLT,
    FCMP_OLE,
    FCMP_ONE,
    FCMP_ORD,
    FCMP_UNO,
    FCMP_UEQ,
    FCMP_UGT,
    FCMP_UGE,
    FCMP_ULT,
    FCMP_ULE,
    FCMP_UNE,
    FCMP_TRUE,
    ICMP_EQ = 32,
    ICMP_NE,
    ICMP_UGT,
    ICMP_UGE,
    ICMP_ULT,
    ICMP_ULE,
    ICMP_SGT,
    ICMP_SGE,
    ICMP_SLT,
    ICMP_SLE,
    PREDICATE_LIMIT
} Predicate;

typedef enum AtomicOp {
    ATOMIC_XCHG,
    ATOMIC_ADD,
    ATOMIC_SUB,
    ATOMIC_AND,
    ATOMIC_NAND,
    ATOMIC_OR,
    ATOMIC_XOR,
    ATOMIC_MAX,
    ATOMIC_MIN,
    ATOMIC_UMAX,
    ATOMIC_UMIN,
    ATOMIC_FADD,
    ATOMIC_FSUB,
    ATOMIC_FMAX,
    ATOMIC_FMIN,
    ATOMIC_UINC_WRAP,
    ATOMIC_UDEC_WRAP,
    ATOMIC_USUB_COND,
    ATOMIC_USUB_SAT,
    ATOMIC_FMAXIMUM,
    ATOMIC_FMINIMUM,
    ATOMIC_FMAXIMUMNUM,
    ATOMIC_FMINIMUMNUM,
    ATOMIC_OP_COUNT
} AtomicOp;

typedef enum Ordering {
    ORDERING_NONE,
    ORDERING_UNORDERED,
    ORDERING_MONOTONIC,
    ORDERING_ACQUIRE,
    ORDERING_RELEASE,
    ORDERING_ACQ_REL,
    ORDERING_SEQ_CST,
    ORDERING_COUNT
} Ordering;

// The mode of an OP_SPIRV. An FPRoundingMode follows these bits.
enum {
    INSTRUCTION_SATURATES = 1 << 1,
    INSTRUCTION_ROUNDS = 1 << 2,
    INSTRUCTION_CONVERGES = 1 << 3, // as a call that is `convergent`
    ROUNDING_SHIFT = 4
};

typedef enum TailKind { TAIL_NONE, TAIL_MAY, TAIL_MUST, TAIL_NEVER } TailKind;
typedef enum AllocaMode { ALLOCA_INALLOCA = 1, ALLOCA_SWIFTERROR = 2 } AllocaMode;
typedef enum DebugKind {
    DEBUG_VALUE,
    DEBUG_DECLARE,
    DEBUG_ASSIGN,
    DEBUG_LABEL,
    DEBUG_DECLARE_VALUE
} DebugKind;

// As LLVM's text spells them; empty where a number has no name.
typedef char Keyword[24];
extern const Keyword predicate_names[PREDICATE_LIMIT];
extern const Keyword atomic_op_names[ATOMIC_OP_COUNT];
extern const Keyword ordering_names[ORDERING_COUNT];

static inline bool atomic_op_is_float(AtomicOp op) {
    return (op >= ATOMIC_FADD && op <= ATOMIC_FMIN) || op >= ATOMIC_FMAXIMUM;
}
