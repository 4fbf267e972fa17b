// The builtin dialect.
#include "mlir/forms/dialect.h"

const Dialect builtin_dialect = {"builtin"};
