// The vector dialect.
#include "mlir/forms/dialect.h"

const Dialect vector_dialect = {"vector"};
