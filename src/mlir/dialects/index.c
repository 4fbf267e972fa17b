// The index dialect.
#include "mlir/forms/dialect.h"

const Dialect index_dialect = {"index"};
