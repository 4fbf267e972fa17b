// Complex numbers while they are built: a value for each part, of f32 or wider.
#pragma once

#include "mlir/dialects/arith.h"

typedef struct Complex {
    Value *re, *im;
} Complex;

// The `code` of a row.
typedef enum ComplexFunction {
    COMPLEX_ADD,
    COMPLEX_SUB,
    COMPLEX_MUL,
    COMPLEX_DIV,
    COMPLEX_POW,
    COMPLEX_ATAN2,
    // These take one argument.
    COMPLEX_NEG,
    COMPLEX_CONJ,
    COMPLEX_SIGN,
    COMPLEX_EXP,
    COMPLEX_EXPM1,
    COMPLEX_LOG,
    COMPLEX_LOG1P,
    COMPLEX_SQRT,
    COMPLEX_RSQRT,
    COMPLEX_SIN,
    COMPLEX_COS,
    COMPLEX_TAN,
    COMPLEX_TANH,
    // These give a real number, as `re`.
    COMPLEX_ABS,
    COMPLEX_ANGLE,
} ComplexFunction;

// ---- functions.c

// `w` is the second argument, if there is one.
Complex build_complex_function(Importer *im, ComplexFunction function, Complex z, Complex w);
