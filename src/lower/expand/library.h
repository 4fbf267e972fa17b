// The maths library, as the expansions use it on a target without OpenCL's instructions.
#pragma once

#include "lower/expand/expansion.h"

// Until it is linked, a function is declared with this before its name.
#define MATHS_PLACEHOLDER "maths."

typedef enum MathsFunction {
    MATHS_NONE,
#define FOR_INTRINSIC(name, ...) MATHS_##name,
#define FOR_BUILTIN(name, ...) MATHS_##name,
#define FOR_EACH_TYPE(name) MATHS_##name,
#include "lower/expand/library.def"
#undef FOR_INTRINSIC
#undef FOR_BUILTIN
#undef FOR_EACH_TYPE
} MathsFunction;

MathsFunction maths_of_intrinsic(Operation intrinsic);
// Whether the flags or the options accept the device's own precision.
bool may_approximate(const Expansion *x, MathsFunction function);
// False if the device has the function for the first argument's type, and may approximate it.
bool needs_library(const Expansion *x, MathsFunction function);
Value *build_precise_intrinsic(const Expansion *x, MathsFunction function);
// Calls the function for each lane. The first argument's type chooses among its versions.
Value *build_maths_call(const Expansion *x, MathsFunction function, Type *type, uint32_t count,
                        Value *const *args);
// Rounded once, whatever the flags and the options allow.
Value *build_exact_fma(const Expansion *x, Value *const args[3]);

// For OpenCL's builtins. The first one's variant is the MathsFunction.
Expand expand_from_library, expand_nan, expand_fract, expand_remquo, expand_lgamma_r;
