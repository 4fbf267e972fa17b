// What the dialects of arithmetic share with arith. A handler reads the `code` of its row.
#pragma once

#include "mlir/import/handlers.h"

#define FAST_MATH "#fastmath=: fastmath"
#define FAST_MATH_CLAUSE "(`fastmath` `` $fastmath^)?"
#define INTEGER_PREDICATES "eq ne slt sle sgt sge ult ule ugt uge"

enum { ROUNDS_DOWN, ROUNDS_UP };

// ---- arith.c

void check_same_shape(Verifier *v, const Op *op);
void check_index_cast(Verifier *v, const Op *op);

Value *import_arith_constant(Importer *im, const Op *op);
// It refuses the floats that LLVM lacks.
Value *import_number_operand(Importer *im, const Op *op, uint32_t position);
Value *import_instruction(Importer *im, const Op *op);      // an Opcode
Value *import_combination(Importer *im, const Op *op);      // a Combiner
Value *import_rounded_division(Importer *im, const Op *op); // ROUNDS_DOWN or ROUNDS_UP
Value *import_unsigned_ceiling(Importer *im, const Op *op);
Value *import_resize(Importer *im, const Op *op); // OP_SEXT or OP_ZEXT
Value *import_comparison(Importer *im,
                         const Op *op); // ENUM_ICMP or ENUM_FCMP, and as `word` the attribute

// ---- arith_floats.c

Value *build_at_least_f32(Importer *im, Value *value);
Value *import_integer_to_float(Importer *im, const Op *op); // OP_SITOFP or OP_UITOFP
Value *import_float_conversion(Importer *im, const Op *op);
Value *import_scaled_conversion(Importer *im, const Op *op); // OP_FMUL or OP_FDIV
