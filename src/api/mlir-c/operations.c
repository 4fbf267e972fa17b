// Making, reading and changing operations and modules.
#include "api/mlir-c/capi.h"

#include "ir/rewrite/clone.h"
#include "mlir/dialects/operation.h"

#include <stdlib.h>

CONTEXT_GETTER(mlirOperationGetContext, MlirOperation)
CONTEXT_GETTER(mlirModuleGetContext, MlirModule)
EQUALITY(mlirOperationEqual, MlirOperation)
EQUALITY(mlirModuleEqual, MlirModule)

// ---- States

MlirOperationState mlirOperationStateGet(MlirStringRef name, MlirLocation loc) {
    return (MlirOperationState){.name = name, .location = loc};
}

// After a mistake the count is negative, so that mlirOperationCreate fails too.
static void *append(const MlirOperationState *state, void *array, intptr_t *count, intptr_t added,
                    const void *items, size_t size, const char *function) {
    if (!added || *count < 0)
        return array;
    bool is_valid = items && added > 0 && added <= INT32_MAX - *count;
    char *grown = is_valid ? realloc(array, (size_t)(*count + added) * size) : NULL;
    if (!grown) {
        capi_report(CONTEXT_OF(state->location), function, "%s",
                    is_valid ? "out of memory" : "the array is null, or its count out of range");
        *count = -1;
        return array;
    }
    memcpy(grown + (size_t)*count * size, items, (size_t)added * size);
    *count += added;
    return grown;
}

#define STATE_ADDER(Name, T, array, count)                                                         \
    void mlirOperationStateAdd##Name(MlirOperationState *state, intptr_t n, const T *array) {      \
        if (PRESENT_POINTER(NULL, state))                                                          \
            state->array =                                                                         \
                append(state, state->array, &state->count, n, array, sizeof(T), __func__);         \
    }

STATE_ADDER(Results, MlirType, results, nResults)
STATE_ADDER(Operands, MlirValue, operands, nOperands)
STATE_ADDER(OwnedRegions, MlirRegion, regions, nRegions)
STATE_ADDER(Successors, MlirBlock, successors, nSuccessors)
STATE_ADDER(Attributes, MlirNamedAttribute, attributes, nAttributes)

void mlirOperationStateEnableResultTypeInference(MlirOperationState *state) {
    if (PRESENT_POINTER(NULL, state))
        state->enableResultTypeInference = true;
}

// ---- Making and destroying

static void check_regions(Context *ctx, uint32_t count, const MlirRegion *regions) {
    for (uint32_t i = 0; i < count; i++) {
        const Region *region = regions[i].ptr;
        capi_refuse(ctx, region ? NULL : "a region is null");
        capi_refuse(ctx, region->op ? "a region belongs to an operation already" : NULL);
        FOR_EACH_BLOCK (block, region)
            need_block(ctx, (MlirBlock){block});
    }
}

static MlirOperation create(const MlirOperationState *given, const char *function) {
    ENTER(given->location, NO_OP);
    entry.function = function;
    OperationState state = {.infers_results = given->enableResultTypeInference};
    entry.location = given->location;
    if (state.infers_results) // which reports there if it fails
        state.location = need_location(ctx, given->location);
    state.name = need_str(ctx, given->name);
    state.operands = need_values(ctx, given->nOperands, given->operands);
    state.results = need_types(ctx, given->nResults, given->results);
    state.attributes = need_named_attrs(ctx, given->nAttributes, given->attributes);
    state.operand_count = (uint32_t)given->nOperands;
    state.result_count = (uint32_t)given->nResults;
    state.attribute_count = (uint32_t)given->nAttributes;
    state.region_count = need_count(ctx, given->nRegions, given->regions);
    state.successor_count = need_count(ctx, given->nSuccessors, given->successors);
    Block **successors = TEMPORARY(ctx, Block *, state.successor_count);
    for (uint32_t i = 0; i < state.successor_count; i++)
        successors[i] = need_block(ctx, given->successors[i]);
    state.successors = successors;
    check_regions(ctx, state.region_count, given->regions);
    capi_refuse(ctx, state.name.length ? NULL : "the name is empty");
    Op *op = operation_create(ctx, &state);
    op_set_packed_location(op, unwrap_location(given->location.ptr));
    for (uint32_t i = 0; i < state.region_count; i++)
        mlirRegionTakeBody((MlirRegion){op_region(op, i)}, given->regions[i]);
    api_of(ctx)->has_unregistered |= op->code == OP_GENERIC && !operation_is_registered(state.name);
    return (MlirOperation){op};
}

// Each once, even if the caller gave one twice, and none that belongs to an operation.
static void destroy_regions(MlirRegion *regions, intptr_t count) {
    Op claimed;
    for (intptr_t i = 0; i < count; i++) {
        Region *region = regions[i].ptr;
        if (region && !region->op)
            region->op = &claimed;
        else
            regions[i].ptr = NULL;
    }
    for (intptr_t i = 0; i < count; i++) {
        if (regions[i].ptr)
            ((Region *)regions[i].ptr)->op = NULL;
        mlirRegionDestroy(regions[i]);
    }
}

MlirOperation mlirOperationCreate(MlirOperationState *state) {
    if (!PRESENT_POINTER(NULL, state))
        return NO_OP;
    MlirOperation op = PRESENT(state->location) ? create(state, __func__) : NO_OP;
    if (state->regions)
        destroy_regions(state->regions, state->nRegions);
    void *arrays[] = {state->results, state->operands, state->regions, state->successors,
                      state->attributes};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        free(arrays[i]);
    *state = (MlirOperationState){.name = state->name, .location = state->location};
    return op;
}

static uint32_t depth_below(const Op *op, const Op *root) {
    uint32_t depth = 0;
    for (; op != root; op = op_parent(op))
        depth++;
    return depth;
}

typedef struct DepthCheck {
    const Op *root;
    bool is_too_deep;
} DepthCheck;

static MlirWalkResult check_depth(MlirOperation op, void *argument) {
    DepthCheck *check = argument;
    check->is_too_deep =
        op_region_count(op.ptr) && depth_below(op.ptr, check->root) > LIMIT_NESTING;
    return check->is_too_deep ? MlirWalkResultInterrupt : MlirWalkResultAdvance;
}

MlirOperation mlirOperationClone(MlirOperation op) {
    ENTER(op, NO_OP);
    DepthCheck check = {op.ptr, false};
    mlirOperationWalk(op, check_depth, &check, MlirWalkPreOrder);
    if (check.is_too_deep)
        capi_fail(ctx, "regions are nested more than %d deep, which is Spry's limit",
                  LIMIT_NESTING);
    Cloner cloner = {.ctx = ctx, .arena = arena_open(ctx->host)};
    Op *copy = clone_op(&cloner, op.ptr);
    clone_finish(&cloner);
    return (MlirOperation){copy};
}

static Block *last_block_inside(const Op *op) {
    for (uint32_t i = op_region_count(op); i--;)
        if (op_region(op, i)->last)
            return op_region(op, i)->last;
    return NULL;
}

void capi_erase_op(Context *ctx, Op *op) {
    op_detach(op);
    while (op) {
        Block *block = last_block_inside(op);
        if (!block) {
            Op *parent = op_parent(op);
            op_erase(ctx, op);
            op = parent;
            continue;
        }
        while (block->last && !op_region_count(block->last))
            op_erase(ctx, block->last);
        if (block->last)
            op = block->last;
        else
            capi_erase_block(block);
    }
}

void mlirOperationDestroy(MlirOperation op) {
    if (!op.ptr)
        return;
    ENTER(op, NOTHING);
    capi_erase_op(ctx, op.ptr);
}

// ---- Modules

MlirModule mlirModuleCreateEmpty(MlirLocation location) {
    ENTER(location, (MlirModule){NULL});
    OperationState state = {.name = STR("builtin.module"), .region_count = 1};
    state.location = need_location(ctx, location);
    Op *module = operation_create(ctx, &state);
    region_insert(op_region(module, 0), NULL, block_create(ctx));
    return (MlirModule){module};
}

void mlirModuleDestroy(MlirModule module) {
    mlirOperationDestroy((MlirOperation){(void *)module.ptr});
}

MlirBlock mlirModuleGetBody(MlirModule module) {
    return (MlirBlock){PRESENT(module) ? op_region(module.ptr, 0)->first : NULL};
}

MlirOperation mlirModuleGetOperation(MlirModule module) {
    return (MlirOperation){PRESENT(module) ? (void *)module.ptr : NULL};
}

MlirModule mlirModuleFromOperation(MlirOperation op) {
    const Op *o = op.ptr;
    return (MlirModule){PRESENT(op) && o->code == OP_MODULE && op_region_count(o) ? o : NULL};
}

size_t mlirModuleHashValue(MlirModule mod) {
    return hash_mix(0, KEY(mod.ptr));
}

// ---- What an operation is, and where

#define OP_READER(T, Name, result)                                                                 \
    T mlirOperationGet##Name(MlirOperation op) {                                                   \
        const Op *o = op.ptr;                                                                      \
        return (T){PRESENT(op) ? (result) : 0};                                                    \
    }
// The part of `o` at `pos`.
#define OP_PART(T, Name, count, part)                                                              \
    OP_READER(intptr_t, Num##Name##s, count)                                                       \
    T mlirOperationGet##Name(MlirOperation op, intptr_t pos) {                                     \
        Op *o = op.ptr;                                                                            \
        return (T){PRESENT(op) && IN_RANGE(CONTEXT_OF(op), pos, count) ? (part) : NULL};           \
    }

OP_READER(MlirBlock, Block, o->block)
OP_READER(MlirOperation, ParentOperation, op_parent(o))
OP_READER(MlirOperation, NextInBlock, o->next)
OP_READER(MlirRegion, FirstRegion, op_region_count(o) ? op_region(o, 0) : NULL)
OP_PART(MlirValue, Operand, operation_operand_count(o), operation_operand(o, (size_t)pos)->value)
OP_PART(MlirValue, Result, operation_result_count(o), operation_result(o, (uint32_t)pos))
OP_PART(MlirRegion, Region, op_region_count(o), op_region(o, (uint32_t)pos))
OP_PART(MlirBlock, Successor, op_edge_count(o), op_edge(o, (uint32_t)pos)->target)

size_t mlirOperationHashValue(MlirOperation op) {
    return hash_mix(0, KEY(op.ptr));
}

// The characters of a name stay where they are, so their address serves.
MlirTypeID mlirOperationGetTypeID(MlirOperation op) {
    Str name = PRESENT(op) ? operation_name(op.ptr) : STR("");
    return (MlirTypeID){operation_is_registered(name) ? name.data : NULL};
}

MlirIdentifier mlirOperationGetName(MlirOperation op) {
    ENTER(op, (MlirIdentifier){NULL});
    return (MlirIdentifier){attr_string(ctx, operation_name(op.ptr))};
}

MlirLocation mlirOperationGetLocation(MlirOperation op) {
    ENTER(op, NO_LOCATION);
    return wrap_packed_location(ctx, op_packed_location(op.ptr));
}

void mlirOperationSetLocation(MlirOperation op, MlirLocation loc) {
    ENTER_EITHER(op, loc, NOTHING);
    Op *o = need_op(ctx, op);
    op_set_packed_location(o, need_packed_location(ctx, loc));
}

void mlirOperationRemoveFromParent(MlirOperation op) {
    if (PRESENT(op))
        op_detach(op.ptr);
}

static void move(Context *ctx, Op *op, Op *other, bool after) {
    capi_refuse(ctx, other->block ? NULL : "the other operation is in no block");
    capi_check_placement(ctx, other->block, op);
    if (op == other)
        return;
    op_detach(op);
    block_insert(other->block, after ? other->next : other, op);
}

void mlirOperationMoveAfter(MlirOperation op, MlirOperation other) {
    ENTER_EITHER(op, other, NOTHING);
    move(ctx, need_op(ctx, op), need_op(ctx, other), true);
}

void mlirOperationMoveBefore(MlirOperation op, MlirOperation other) {
    ENTER_EITHER(op, other, NOTHING);
    move(ctx, need_op(ctx, op), need_op(ctx, other), false);
}

// It looks both ways at once, so the cost is that of the distance between the two.
bool mlirOperationIsBeforeInBlock(MlirOperation op, MlirOperation other) {
    ENTER_EITHER(op, other, false);
    const Op *later = need_op(ctx, op), *earlier = later, *wanted = need_op(ctx, other);
    if (!wanted->block || wanted->block != later->block)
        capi_fail(ctx, "the operations are not in the same block");
    while (earlier != wanted && later != wanted && later && earlier) {
        later = later->next;
        earlier = earlier->previous;
    }
    return earlier != wanted && later != NULL;
}

// ---- Operands and successors

void mlirOperationSetOperand(MlirOperation op, intptr_t pos, MlirValue newValue) {
    ENTER_EITHER(op, newValue, NOTHING);
    uint32_t position = need_position(ctx, pos, operation_operand_count(need_op(ctx, op)));
    use_set(operation_operand(op.ptr, position), need_value(ctx, newValue));
}

void mlirOperationSetOperands(MlirOperation op, intptr_t nOperands, const MlirValue *operands) {
    ENTER(op, NOTHING);
    Value **values = need_values(ctx, nOperands, operands);
    operation_set_operands(ctx, op.ptr, (uint32_t)nOperands, values);
}

void mlirOperationReplaceUsesOfWith(MlirOperation op, MlirValue of, MlirValue with) {
    ENTER_EITHER(op, of, NOTHING);
    Value *old = need_value(ctx, of), *replacement = need_value(ctx, with);
    for (uint32_t i = 0, count = operation_operand_count(need_op(ctx, op)); i < count; i++)
        if (operation_operand(op.ptr, i)->value == old)
            use_set(operation_operand(op.ptr, i), replacement);
}

void mlirOperationSetSuccessor(MlirOperation op, intptr_t pos, MlirBlock block) {
    ENTER(op, NOTHING);
    Edge *edge = op_edge(op.ptr, need_position(ctx, pos, op_edge_count(op.ptr)));
    edge_set_target(edge, need_block(ctx, block));
}

// ---- Attributes

#define ATTRIBUTE_GETTER(Kind, set)                                                                \
    MlirAttribute mlirOperationGet##Kind##ByName(MlirOperation op, MlirStringRef name) {           \
        ENTER(op, NO_ATTR);                                                                        \
        return wrap_attr(operation_attribute(ctx, op.ptr, set, need_str(ctx, name)));              \
    }
#define ATTRIBUTE_LIST(Kind, set)                                                                  \
    intptr_t mlirOperationGetNum##Kind##s(MlirOperation op) {                                      \
        ENTER(op, 0);                                                                              \
        return operation_attributes(ctx, op.ptr, set)->count / 2;                                  \
    }                                                                                              \
    MlirNamedAttribute mlirOperationGet##Kind(MlirOperation op, intptr_t pos) {                    \
        ENTER(op, NO_ENTRY);                                                                       \
        const Attr *dictionary = operation_attributes(ctx, op.ptr, set);                           \
        return wrap_entry(dictionary, need_position(ctx, pos, dictionary->count / 2));             \
    }

ATTRIBUTE_GETTER(Attribute, ALL_ATTRIBUTES)
ATTRIBUTE_GETTER(InherentAttribute, INHERENT_ATTRIBUTES)
ATTRIBUTE_GETTER(DiscardableAttribute, DISCARDABLE_ATTRIBUTES)
ATTRIBUTE_LIST(Attribute, ALL_ATTRIBUTES)
ATTRIBUTE_LIST(DiscardableAttribute, DISCARDABLE_ATTRIBUTES)

bool mlirOperationHasInherentAttributeByName(MlirOperation op, MlirStringRef name) {
    ENTER(op, false);
    return operation_has_inherent(op.ptr, need_str(ctx, name));
}

void mlirOperationSetAttributeByName(MlirOperation op, MlirStringRef name, MlirAttribute attr) {
    ENTER_EITHER(op, attr, NOTHING);
    operation_set_attribute(ctx, need_op(ctx, op), need_str(ctx, name), need_attr(ctx, attr));
}

// As in MLIR, a null attribute removes it.
void mlirOperationSetInherentAttributeByName(MlirOperation op, MlirStringRef name,
                                             MlirAttribute attr) {
    ENTER_EITHER(op, attr, NOTHING);
    Str text = need_str(ctx, name);
    if (!operation_has_inherent(need_op(ctx, op), text))
        capi_fail(ctx, "'%.*s' is no inherent attribute of this operation", STR_ARG(text));
    operation_set_attribute(ctx, op.ptr, text, optional_attr(ctx, attr));
}

void mlirOperationSetDiscardableAttributeByName(MlirOperation op, MlirStringRef name,
                                                MlirAttribute attr) {
    ENTER_EITHER(op, attr, NOTHING);
    operation_set_attribute(ctx, need_op(ctx, op), need_str(ctx, name), need_attr(ctx, attr));
}

bool mlirOperationRemoveAttributeByName(MlirOperation op, MlirStringRef name) {
    ENTER(op, false);
    return operation_set_attribute(ctx, op.ptr, need_str(ctx, name), NULL);
}

bool mlirOperationRemoveDiscardableAttributeByName(MlirOperation op, MlirStringRef name) {
    ENTER(op, false);
    Str text = need_str(ctx, name);
    return !operation_has_inherent(op.ptr, text) &&
           operation_set_attribute(ctx, op.ptr, text, NULL);
}
