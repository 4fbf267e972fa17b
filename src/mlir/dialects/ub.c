// The ub dialect.
#include "mlir/import/handlers.h"

static void check_poison(Verifier *v, const Op *op) {
    REQUIRE(v, op, attr_is(attribute_of(op, "value"), ATTR_OPAQUE), "needs a kind of poison");
}

static Value *import_poison(Importer *im, const Op *op) {
    Types types = {0};
    push_carried_types(im, &types, op->type);
    Value **parts = NEW_ARRAY(im->arena, Value *, types.count);
    for (uint32_t i = 0; i < types.count; i++)
        parts[i] = build_poison(&im->b, types.items[i]);
    bind_carried_results(im, op, parts);
    return NULL;
}

static Value *import_unreachable(Importer *im, const Op *op) {
    build_op(&im->b, OP_UNREACHABLE, op->type, NULL, 0, NULL);
    return NULL;
}

static const Row rows[] = {
    {"poison", "#value=: any -> %result: any", "attr-dict (`<` $value^ `>`)? `:` type($result)",
     import_poison, .check = check_poison},
    {"unreachable", "", "attr-dict", import_unreachable, .flags = ENDS_BLOCK},
    {0},
};

const Dialect ub_dialect = {"ub", rows};
