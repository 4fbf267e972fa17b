// Values and their uses.
#include "api/mlir-c/capi.h"

#include "mlir/dialects/operation.h"

CONTEXT_GETTER(mlirValueGetContext, MlirValue)
EQUALITY(mlirValueEqual, MlirValue)

static bool is_argument(const Value *value) {
    return value->value_kind == VALUE_ARGUMENT;
}

static Op *defining_op(const Value *result) {
    return result->value_kind == VALUE_RESULT ? (Op *)result : ((const ExtraResult *)result)->op;
}

// Whether the value is of the wanted kind. If not, that is reported.
static bool check_kind(MlirValue value, bool wants_argument, const char *function) {
    bool fits = value.ptr && is_argument(value.ptr) == wants_argument;
    if (!fits)
        capi_report(CONTEXT_OF(value), function, "the value is %s",
                    !value.ptr       ? "null"
                    : wants_argument ? "no block argument"
                                     : "no result");
    return fits;
}

#define IS_ARGUMENT(value) check_kind(value, true, __func__)
#define IS_RESULT(value) check_kind(value, false, __func__)

bool mlirValueIsABlockArgument(MlirValue value) {
    return PRESENT(value) && is_argument(value.ptr);
}

bool mlirValueIsAOpResult(MlirValue value) {
    return PRESENT(value) && !is_argument(value.ptr);
}

MlirBlock mlirBlockArgumentGetOwner(MlirValue value) {
    return (MlirBlock){IS_ARGUMENT(value) ? ((const Argument *)value.ptr)->block : NULL};
}

intptr_t mlirBlockArgumentGetArgNumber(MlirValue value) {
    return IS_ARGUMENT(value) ? ((const Argument *)value.ptr)->position : 0;
}

void mlirBlockArgumentSetType(MlirValue value, MlirType type) {
    ENTER_EITHER(value, type, NOTHING);
    Value *arg = need_value(ctx, value);
    if (IS_ARGUMENT(value))
        arg->type = need_type(ctx, type);
}

void mlirBlockArgumentSetLocation(MlirValue value, MlirLocation loc) {
    ENTER_EITHER(value, loc, NOTHING);
    Argument *arg = (Argument *)need_value(ctx, value);
    if (IS_ARGUMENT(value))
        arg->location = need_location(ctx, loc);
}

MlirOperation mlirOpResultGetOwner(MlirValue value) {
    return (MlirOperation){IS_RESULT(value) ? defining_op(value.ptr) : NULL};
}

intptr_t mlirOpResultGetResultNumber(MlirValue value) {
    const ExtraResult *result = value.ptr;
    if (!IS_RESULT(value) || ((const Value *)value.ptr)->value_kind == VALUE_RESULT)
        return 0;
    return result - op_extra(result->op)->extra_results + 1;
}

MlirType mlirValueGetType(MlirValue value) {
    return PRESENT(value) ? wrap_type(((const Value *)value.ptr)->type) : NO_TYPE;
}

void mlirValueSetType(MlirValue value, MlirType type) {
    ENTER_EITHER(value, type, NOTHING);
    Value *v = need_value(ctx, value);
    Type *t = need_type(ctx, type);
    if (t->kind == TYPE_VOID && v->value_kind == VALUE_RESULT && v->code != OP_GENERIC &&
        v->code != OP_STANDARD)
        capi_fail(ctx, "this operation's result cannot be void");
    v->type = t;
}

MlirLocation mlirValueGetLocation(MlirValue v) {
    ENTER(v, NO_LOCATION);
    return is_argument(v.ptr) ? wrap_location(ctx, ((const Argument *)v.ptr)->location)
                              : wrap_packed_location(ctx, op_packed_location(defining_op(v.ptr)));
}

// ---- Uses

MlirOpOperand mlirValueGetFirstUse(MlirValue value) {
    return (MlirOpOperand){PRESENT(value) ? ((const Value *)value.ptr)->first_use : NULL};
}

void mlirValueReplaceAllUsesOfWith(MlirValue of, MlirValue with) {
    ENTER_EITHER(of, with, NOTHING);
    value_replace_uses(need_value(ctx, of), need_value(ctx, with));
}

void mlirValueReplaceAllUsesExcept(MlirValue of, MlirValue with, intptr_t numExceptions,
                                   MlirOperation *exceptions) {
    ENTER_EITHER(of, with, NOTHING);
    Value *old = need_value(ctx, of), *replacement = need_value(ctx, with);
    Arena *arena = arena_open(ctx->host);
    Map excepted = {0};
    for (uint32_t i = 0; i < need_count(ctx, numExceptions, exceptions); i++)
        map_slot(arena, &excepted, KEY(exceptions[i].ptr))->number = true;
    for (Use *use = old->first_use, *next; use; use = next) {
        next = use->next;
        if (!map_get(&excepted, KEY(use->user)).number)
            use_set(use, replacement);
    }
}

bool mlirOpOperandIsNull(MlirOpOperand opOperand) {
    return !opOperand.ptr;
}

MlirValue mlirOpOperandGetValue(MlirOpOperand opOperand) {
    return (MlirValue){PRESENT(opOperand) ? ((const Use *)opOperand.ptr)->value : NULL};
}

MlirOperation mlirOpOperandGetOwner(MlirOpOperand opOperand) {
    return (MlirOperation){PRESENT(opOperand) ? ((const Use *)opOperand.ptr)->user : NULL};
}

unsigned mlirOpOperandGetOperandNumber(MlirOpOperand opOperand) {
    return PRESENT(opOperand) ? operation_operand_position(opOperand.ptr) : 0;
}

// As in MLIR, what follows the null use is the null use.
MlirOpOperand mlirOpOperandGetNextUse(MlirOpOperand opOperand) {
    const Use *use = opOperand.ptr;
    return (MlirOpOperand){use && use->previous ? use->next : NULL};
}
