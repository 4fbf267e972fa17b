// The verifier. What breaks a rule is an error through fail_at.
#pragma once

#include "ir/module.h"

// All but the bodies of functions: names, types, linkage and initialisers.
void verify_symbols(Module *module);
// The body of a function. It also numbers the blocks and values, and sets the function's traits.
void verify_function(Context *ctx, Symbol *function);
// The operands, result and fields of one operation of LLVM IR. `result` is the result type of the
// function around it, or null if that is unknown.
void verify_op(Context *ctx, const Op *op, const Type *result);
// Whether a cast of this opcode exists between the types.
bool cast_is_valid(Opcode code, Type *from, Type *to);
// The type at these positions inside an aggregate, or null if there is none.
Type *type_at_positions(Type *aggregate, const Attr *positions);
