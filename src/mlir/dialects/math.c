// The math dialect.
#include "mlir/forms/dialect.h"

const Dialect math_dialect = {"math"};
