// The arith dialect's conversions between floats.
#include "mlir/dialects/arith.h"

Value *import_float_conversion(Importer *im, const Op *op) {
    Type *type = import_result_type(im, op);
    Value *value = import_number_operand(im, op, 0);
    if (number_of(op, "roundingmode"))
        import_fail(im, "Spry does not compile this rounding mode");
    bool widens = type_scalar_bits(type) > type_scalar_bits(value->type);
    return build_cast(&im->b, widens ? OP_FPEXT : OP_FPTRUNC, value, type);
}

Value *import_scaled_conversion(Importer *im, const Op *op) {
    refuse_operation(im, op);
}
