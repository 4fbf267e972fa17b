// The ub dialect.
#include "mlir/forms/dialect.h"

const Dialect ub_dialect = {"ub"};
