// The affine dialect.
#include "mlir/forms/dialect.h"

const Dialect affine_dialect = {"affine"};
