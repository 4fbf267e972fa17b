// The maths library, for devices whose own functions fall short of OpenCL's precision. It is
// written once for a type `Real`, which scripts/generate_maths.py compiles with each WIDTH. What is
// not static becomes __spry_NAME_fWIDTH. docs/maths.md says what it assumes of a device.
#include "real.h"

#include "neighbours.cl"

// Halves are otherwise computed as floats.
#if WIDTH > 16
#include "constants.gen.h"
#include "pairs.h"
#include "digits.h"

#include "arithmetic.cl"
#include "parts.cl"
#include "roots.cl"
#include "exponential.cl"
#include "logarithm.cl"
#include "power.cl"
#include "hyperbolic.cl"
#include "trigonometric.cl"
#include "angles.cl"
#include "special.cl"
#endif
