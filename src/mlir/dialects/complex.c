// The complex dialect.
#include "mlir/forms/dialect.h"

const Dialect complex_dialect = {"complex"};
