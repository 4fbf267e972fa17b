// The table of operations, and the names of what their fields hold.
#include "ir/opcode.h"

const OpInfo op_infos[OPCODE_COUNT] = {
#define OP(code, llvm_name, mlir_name, shape, flags, properties)                                   \
    {llvm_name, mlir_name, shape, properties, flags},
#include "ir/tables/ops.def"
#undef OP
};

// clang-format off
const Keyword predicate_names[PREDICATE_LIMIT] = {
    "false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord",
    "uno", "ueq", "ugt", "uge", "ult", "ule", "une", "true",
    [ICMP_EQ] = "eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle",
};

const Keyword atomic_op_names[ATOMIC_OP_COUNT] = {
    "xchg", "add", "sub", "and", "nand", "or", "xor", "max", "min", "umax", "umin",
    "fadd", "fsub", "fmax", "fmin", "uinc_wrap", "udec_wrap", "usub_cond", "usub_sat",
    "fmaximum", "fminimum", "fmaximumnum", "fminimumnum",
};
// clang-format on

const Keyword ordering_names[ORDERING_COUNT] = {
    "", "unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst",
};
