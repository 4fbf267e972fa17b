// vector.print, as one call to printf that writes what MLIR's runtime does: ( ( 1, 2 ), ( 3, 4 ) )
#include "mlir/dialects/vector/vector.h"

#include "mlir/dialects/arith.h"

enum { NO_PUNCTUATION, NEW_LINE };

void vector_check_print(Verifier *v, const Op *op) {
    REQUIRE(v, op,
            !attribute_of(op, "stringLiteral") ||
                (!op->operand_count && number_of(op, "punctuation") == NEW_LINE),
            "cannot have a value or punctuation beside a string");
}

static const char *conversion_for(Importer *im, const Type *written, const Type *promoted) {
    if (type_is_float(promoted))
        return "%g";
    if (!type_is_integer_or_index(written) || type_number_bits(written) > 64)
        import_fail(im, "Spry cannot print %s", mlir_type_text(im->ctx, written));
    if (written->kind == TYPE_INDEX || (written->flags & TYPE_IS_UNSIGNED))
        return promoted->number == 64 ? "%lu" : "%u";
    return promoted->number == 64 ? "%ld" : "%d";
}

static void add_value(Importer *im, const Op *op, Text *format, ValueList *args) {
    Value *value = import_number_operand(im, op, 0);
    const Type *written = op_operand(op, 0)->type;
    Shaped shape =
        shape_of(is_any_vector(written) && !shape_of(written).rank ? value->type : written);
    const Type *element = shape_of(written).element;
    const int64_t *strides = lane_strides(im, shape);
    for (uint32_t lane = 0; lane < type_lanes(value->type); lane++) {
        Value *promoted = build_printed(im, build_lane(&im->b, value, lane), element);
        vec_push(im->arena, args, promoted);
        text_put(format, lane ? ", " : "");
        for (uint32_t i = 0; i < shape.rank; i++)
            text_put(format, lane % (strides[i] * shape.sizes[i]) ? "" : "( ");
        text_put(format, conversion_for(im, element, promoted->type));
        for (uint32_t i = 0; i < shape.rank; i++)
            text_put(format, (lane + 1) % (strides[i] * shape.sizes[i]) ? "" : " )");
    }
}

Value *vector_import_print(Importer *im, const Op *op) {
    static const char punctuation[][4] = {"", "\n", ", ", "( ", " )"};
    const Attr *string = attribute_of(op, "stringLiteral");
    Text format = {.arena = im->arena};
    ValueList args = {0};
    if (op->operand_count)
        add_value(im, op, &format, &args);
    for (uint32_t i = 0; string && i < string->count; i++) {
        if (string->bytes[i] == '%')
            text_put_char(&format, '%');
        text_put_char(&format, string->bytes[i]);
    }
    if (!string)
        text_put(&format, punctuation[number_of(op, "punctuation")]);
    build_printf(im, attr_string(im->ctx, text_str(&format)), args.count, args.items);
    return NULL;
}
