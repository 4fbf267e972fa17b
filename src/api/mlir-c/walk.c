// Walks over operations, and verification.
#include "api/mlir-c/capi.h"

#include "mlir/dialects/operation.h"

// Walks follow the links to parents, so any depth of nesting is safe.

static Op *first_op_from(const Block *block) {
    while (block && !block->first)
        block = block->next;
    return block ? block->first : NULL;
}

// In the regions of `op` after `passed`, or with null in all of them.
static Op *first_op_inside(const Op *op, const Region *passed) {
    Op *first = NULL;
    for (uint32_t i = 0; !first && i < op_region_count(op); i++) {
        if (!passed)
            first = first_op_from(op_region(op, i)->first);
        else if (op_region(op, i) == passed)
            passed = NULL;
    }
    return first;
}

static Op *next_sibling(const Op *op) {
    Op *next = op->next ? op->next : first_op_from(op->block->next);
    return next ? next : first_op_inside(op_parent(op), op->block->region);
}

void mlirOperationWalk(MlirOperation op, MlirOperationWalkCallback callback, void *userData,
                       MlirWalkOrder walkOrder) {
    if (!PRESENT(op) || !PRESENT_POINTER(CONTEXT_OF(op), callback))
        return;
    bool is_entering = true, is_pre_order = walkOrder == MlirWalkPreOrder;
    for (Op *current = op.ptr; current;) {
        // The callback may destroy the operation, so the way on is found first.
        Op *next = current == op.ptr ? NULL : next_sibling(current);
        Op *parent = current == op.ptr || next ? NULL : op_parent(current);
        MlirWalkResult result = MlirWalkResultAdvance;
        if (is_entering && is_pre_order)
            result = callback((MlirOperation){current}, userData);
        bool descends = is_entering && result == MlirWalkResultAdvance;
        Op *child = descends ? first_op_inside(current, NULL) : NULL;
        if (!child && !is_pre_order)
            result = callback((MlirOperation){current}, userData);
        if (result == MlirWalkResultInterrupt)
            return;
        is_entering = child || next;
        Op *onward = next ? next : parent;
        current = child ? child : onward;
    }
}

// As in MLIR, the LLVM dialect admits operations that it does not know.
static MlirWalkResult refuse_unregistered(MlirOperation op, void *found) {
    const Op *o = op.ptr;
    if (o->code != OP_GENERIC || operation_is_registered(operation_name(o)) ||
        operation_is_left_out(operation_name(o)) || str_starts_with(operation_name(o), "llvm."))
        return MlirWalkResultAdvance;
    *(const Op **)found = o;
    return MlirWalkResultInterrupt;
}

static void verify(void *op) {
    Context *ctx = context_of_value(op);
    const Op *found = NULL;
    if (api_of(ctx)->has_unregistered && !api_of(ctx)->allows_unregistered)
        mlirOperationWalk((MlirOperation){op}, refuse_unregistered, &found, MlirWalkPreOrder);
    if (found)
        fail_at(ctx, found,
                "the operation '%.*s' is not registered" NOTE
                "allow it with mlirContextSetAllowUnregisteredDialects",
                STR_ARG(operation_name(found)));
    operation_verify(ctx, op);
}

// A message needs the locations unpacked, so the first try is silent.
void capi_verify(Context *ctx, Op *op) {
    Host *host = ctx->host, loud = *host;
    host->report = NULL;
    bool is_valid = host_try(host, verify, op);
    host->report = loud.report;
    if (!is_valid) {
        capi_unpack_locations(op);
        verify(op);
    }
}

static MlirWalkResult find_unread(MlirOperation op, void *found) {
    if (!operation_unread_name(op.ptr).length)
        return MlirWalkResultAdvance;
    *(Op **)found = op.ptr;
    return MlirWalkResultInterrupt;
}

bool mlirOperationVerify(MlirOperation op) {
    ENTER(op, false);
    capi_verify(ctx, op.ptr);
    Op *unread = NULL;
    if (api_of(ctx)->has_parsed)
        mlirOperationWalk(op, find_unread, &unread, MlirWalkPreOrder);
    if (unread)
        fail_at(ctx, unread, "'%s' cannot be verified, because Spry does not read '%.*s'",
                operation_name(unread).data, STR_ARG(operation_unread_name(unread)));
    return true;
}
