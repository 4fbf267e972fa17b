// Blocks and regions, which a caller can make before there is a context for them.
//
// Such a region gives its blocks to the operation that takes it, and is freed. Such a block keeps
// its address: the first context that it meets adopts it, and frees it at the latest when it goes.
#include "api/mlir-c/capi.h"

#include "mlir/dialects/operation.h"

#include <stdlib.h>

typedef struct LooseBlock {
    Block block; // its own `ctx` stays null
    Context *ctx;
    struct LooseBlock *next, **previous;
} LooseBlock;

EQUALITY(mlirBlockEqual, MlirBlock)
EQUALITY(mlirRegionEqual, MlirRegion)

Context *context_of_block(const Block *block) {
    if (!block)
        return NULL;
    return block->ctx ? block->ctx : ((const LooseBlock *)block)->ctx;
}

Block *need_block(Context *ctx, MlirBlock block) {
    LooseBlock *loose = block.ptr, **first = &api_of(ctx)->adopted_blocks;
    if (loose && !context_of_block(block.ptr)) {
        loose->ctx = ctx;
        loose->next = *first;
        loose->previous = first;
        if (loose->next)
            loose->next->previous = &loose->next;
        *first = loose;
    }
    return need_owned(ctx, block.ptr, context_of_block(block.ptr), "a block");
}

static void free_loose(LooseBlock *loose) {
    if (loose->previous)
        *loose->previous = loose->next;
    if (loose->next)
        loose->next->previous = loose->previous;
    free(loose);
}

void capi_free_adopted_blocks(ApiContext *api) {
    while (api->adopted_blocks)
        free_loose(api->adopted_blocks);
}

void capi_erase_block(Block *block) {
    Context *ctx = context_of_block(block);
    bool is_loose = !block->ctx;
    block_detach(block);
    while (block->last)
        capi_erase_op(ctx, block->last);
    if (ctx)
        block_erase(ctx, block);
    if (is_loose)
        free_loose((LooseBlock *)block);
}

// ---- Making and destroying blocks

static Argument *add_argument(Context *ctx, Block *block, MlirType type, MlirLocation loc) {
    Attr *location = need_location(ctx, loc);
    Argument *arg = block_add_arg(ctx, block, need_type(ctx, type));
    arg->location = location;
    return arg;
}

MlirBlock mlirBlockCreate(intptr_t nArgs, const MlirType *args, const MlirLocation *locs) {
    if (!nArgs)
        return (MlirBlock){capi_allocate(sizeof(LooseBlock), __func__)};
    MlirType type = nArgs > 0 && args ? *args : NO_TYPE;
    MlirLocation loc = nArgs > 0 && locs ? *locs : NO_LOCATION;
    ENTER_EITHER(type, loc, NO_BLOCK);
    need_count(ctx, nArgs, args);
    uint32_t count = need_count(ctx, nArgs, locs);
    Block *block = block_create(ctx);
    for (uint32_t i = 0; i < count; i++)
        add_argument(ctx, block, args[i], locs[i]);
    return (MlirBlock){block};
}

void mlirBlockDestroy(MlirBlock block) {
    Context *owner = context_of_block(block.ptr);
    if (owner) {
        ENTER_CONTEXT(owner, "block", NOTHING);
        capi_erase_block(block.ptr);
    } else if (block.ptr) {
        capi_erase_block(block.ptr);
    }
}

void mlirBlockDetach(MlirBlock block) {
    if (PRESENT(block))
        block_detach(block.ptr);
}

// ---- Reading blocks

#define BLOCK_READER(T, Name, result)                                                              \
    T mlirBlockGet##Name(MlirBlock block) {                                                        \
        const Block *b = block.ptr;                                                                \
        return (T){PRESENT(block) ? (result) : 0};                                                 \
    }

static uint32_t successor_count(const Block *block) {
    return block->last ? op_edge_count(block->last) : 0;
}

static uint32_t predecessor_count(const Block *block) {
    uint32_t count = 0;
    FOR_EACH_PREDECESSOR (edge, block)
        count++;
    return count;
}

// An unregistered operation may be one.
static Op *terminator(const Block *block) {
    Op *last = block->last;
    bool may_end =
        last && (operation_is_terminator(last) || !operation_is_registered(operation_name(last)));
    return may_end ? last : NULL;
}

BLOCK_READER(MlirOperation, ParentOperation, b->region ? b->region->op : NULL)
BLOCK_READER(MlirRegion, ParentRegion, b->region)
BLOCK_READER(MlirBlock, NextInRegion, b->next)
BLOCK_READER(MlirOperation, FirstOperation, b->first)
BLOCK_READER(MlirOperation, Terminator, terminator(b))
BLOCK_READER(intptr_t, NumArguments, b->arg_count)
BLOCK_READER(intptr_t, NumSuccessors, successor_count(b))
BLOCK_READER(intptr_t, NumPredecessors, predecessor_count(b))

// As IN_RANGE, for a block or region that may have no context.
static bool is_below(Context *ctx, intptr_t position, uint64_t count, const char *function) {
    if ((uint64_t)position >= count)
        capi_report(ctx, function, "position %jd is out of range", (intmax_t)position);
    return (uint64_t)position < count;
}

#define BLOCK_HAS(count) (PRESENT(block) && is_below(context_of_block(b), pos, count, __func__))

MlirValue mlirBlockGetArgument(MlirBlock block, intptr_t pos) {
    const Block *b = block.ptr;
    return (MlirValue){BLOCK_HAS(b->arg_count) ? b->args[pos] : NULL};
}

MlirBlock mlirBlockGetSuccessor(MlirBlock block, intptr_t pos) {
    const Block *b = block.ptr;
    return (MlirBlock){BLOCK_HAS(successor_count(b)) ? op_edge(b->last, (uint32_t)pos)->target
                                                     : NULL};
}

MlirBlock mlirBlockGetPredecessor(MlirBlock block, intptr_t pos) {
    const Block *b = block.ptr;
    if (!BLOCK_HAS(predecessor_count(b)))
        return NO_BLOCK;
    const Edge *edge = b->incoming;
    while (pos--)
        edge = edge->next;
    return (MlirBlock){edge->from->block};
}

// ---- Arguments. The branches to the block are the caller's to mend.

// Enters the context of a block, or if it has none, of a handle that is to go into it.
#define ENTER_BLOCK(handle, fallback)                                                              \
    ENTER_CONTEXT(context_of_block(block.ptr) ? context_of_block(block.ptr) : CONTEXT_OF(handle),  \
                  #handle, fallback)

MlirValue mlirBlockAddArgument(MlirBlock block, MlirType type, MlirLocation loc) {
    ENTER_BLOCK(type, NO_VALUE);
    return (MlirValue){add_argument(ctx, need_block(ctx, block), type, loc)};
}

MlirValue mlirBlockInsertArgument(MlirBlock block, intptr_t pos, MlirType type, MlirLocation loc) {
    ENTER_BLOCK(type, NO_VALUE);
    Block *b = need_block(ctx, block);
    uint32_t position = need_position(ctx, pos, b->arg_count + 1);
    Argument *arg = add_argument(ctx, b, type, loc);
    for (; arg->position > position; arg->position--) {
        b->args[arg->position] = b->args[arg->position - 1];
        b->args[arg->position]->position++;
    }
    b->args[position] = arg;
    return (MlirValue){arg};
}

void mlirBlockEraseArgument(MlirBlock block, unsigned index) {
    Block *b = block.ptr;
    intptr_t pos = index;
    if (!BLOCK_HAS(b->arg_count))
        return;
    ENTER_CONTEXT(context_of_block(b), "block", NOTHING);
    capi_refuse(ctx, b->args[index]->first_use ? "the argument is still used" : NULL);
    Edge *incoming = b->incoming;
    b->incoming = NULL;
    block_remove_arg(ctx, b, index);
    b->incoming = incoming;
}

// ---- Putting operations into blocks

static bool is_inside(const Region *region, const Op *op, const Block *block) {
    for (; region && region->op; region = region->op->block ? region->op->block->region : NULL)
        if (region->op == op || (block && region->op->block == block))
            return true;
    return false;
}

void capi_check_placement(Context *ctx, const Block *block, const Op *op) {
    if (op_region_count(op) && is_inside(block->region, op, NULL))
        capi_fail(ctx, "the block is inside the operation");
}

static void insert_op(Context *ctx, Block *block, Op *before, MlirOperation operation) {
    Op *op = need_op(ctx, operation);
    capi_refuse(ctx, op->block ? "the operation is in a block already" : NULL);
    capi_check_placement(ctx, block, op);
    block_insert(block, before, op);
}

static Op *need_reference(Context *ctx, const Block *block, MlirOperation reference) {
    if (reference.ptr && need_op(ctx, reference)->block != block)
        capi_fail(ctx, "the reference operation is not in the block");
    return reference.ptr;
}

void mlirBlockAppendOwnedOperation(MlirBlock block, MlirOperation operation) {
    ENTER_BLOCK(operation, NOTHING);
    insert_op(ctx, need_block(ctx, block), NULL, operation);
}

void mlirBlockInsertOwnedOperation(MlirBlock block, intptr_t pos, MlirOperation operation) {
    ENTER_BLOCK(operation, NOTHING);
    Op *before = need_block(ctx, block)->first;
    intptr_t passed = 0;
    for (; before && passed != pos; passed++)
        before = before->next;
    need_position(ctx, pos, (uint64_t)passed + 1);
    insert_op(ctx, block.ptr, before, operation);
}

void mlirBlockInsertOwnedOperationAfter(MlirBlock block, MlirOperation reference,
                                        MlirOperation operation) {
    ENTER_BLOCK(operation, NOTHING);
    Block *b = need_block(ctx, block);
    const Op *after = need_reference(ctx, b, reference);
    insert_op(ctx, b, after ? after->next : b->first, operation);
}

void mlirBlockInsertOwnedOperationBefore(MlirBlock block, MlirOperation reference,
                                         MlirOperation operation) {
    ENTER_BLOCK(operation, NOTHING);
    Block *b = need_block(ctx, block);
    insert_op(ctx, b, need_reference(ctx, b, reference), operation);
}

// ---- Regions

MlirRegion mlirRegionCreate(void) {
    return (MlirRegion){capi_allocate(sizeof(Region), __func__)};
}

static void clear(Region *region) {
    while (region->last)
        mlirBlockDestroy((MlirBlock){region->last});
}

void mlirRegionDestroy(MlirRegion region) {
    Region *r = region.ptr;
    if (r && r->op) {
        capi_report(r->ctx, __func__, "the region belongs to an operation");
    } else if (r) {
        clear(r);
        free(r);
    }
}

MlirBlock mlirRegionGetFirstBlock(MlirRegion region) {
    return (MlirBlock){PRESENT(region) ? ((const Region *)region.ptr)->first : NULL};
}

MlirRegion mlirRegionGetNextInOperation(MlirRegion region) {
    const Op *op = PRESENT(region) ? ((const Region *)region.ptr)->op : NULL;
    for (uint32_t i = 1; op && i < op_region_count(op); i++)
        if (op_region(op, i - 1) == region.ptr)
            return (MlirRegion){op_region(op, i)};
    return (MlirRegion){NULL};
}

static bool adopt(Context *owner, Block *block, const char *function) {
    ENTER_CONTEXT(owner, "region", false);
    entry.function = function;
    return need_block(ctx, (MlirBlock){block});
}

// Whether the block may go into the region. If not, that is reported.
static bool accepts(const Region *region, Block *block, const char *function) {
    if (region->ctx && !adopt(region->ctx, block, function))
        return false;
    bool is_cycle = is_inside(region, NULL, block);
    if (is_cycle)
        capi_report(region->ctx, function, "the region is inside the block");
    return !is_cycle;
}

typedef enum Side { BEFORE, AFTER } Side;

static const char *insertion_problem(const Region *region, const Block *reference,
                                     const Block *block) {
    if (!region)
        return "the region is null";
    if (!block)
        return "the block is null";
    if (block->region)
        return "the block is in a region already";
    if (reference && reference->region != region)
        return "the reference block is not in the region";
    return NULL;
}

static Block *block_after(const Region *region, const Block *reference) {
    return reference ? reference->next : region->first;
}

static void insert_block(Region *region, Side side, Block *reference, Block *block,
                         const char *function) {
    const char *problem = insertion_problem(region, reference, block);
    if (problem)
        capi_report(region && region->ctx ? region->ctx : context_of_block(block), function, "%s",
                    problem);
    else if (accepts(region, block, function))
        region_insert(region, side == BEFORE ? reference : block_after(region, reference), block);
}

void mlirRegionAppendOwnedBlock(MlirRegion region, MlirBlock block) {
    insert_block(region.ptr, BEFORE, NULL, block.ptr, __func__);
}

void mlirRegionInsertOwnedBlock(MlirRegion region, intptr_t pos, MlirBlock block) {
    Region *r = region.ptr;
    Block *before = r ? r->first : NULL;
    intptr_t passed = 0;
    for (; before && passed != pos; passed++)
        before = before->next;
    if (!r || is_below(r->ctx ? r->ctx : context_of_block(block.ptr), pos, (uint64_t)passed + 1,
                       __func__))
        insert_block(r, BEFORE, before, block.ptr, __func__);
}

void mlirRegionInsertOwnedBlockAfter(MlirRegion region, MlirBlock reference, MlirBlock block) {
    insert_block(region.ptr, AFTER, reference.ptr, block.ptr, __func__);
}

void mlirRegionInsertOwnedBlockBefore(MlirRegion region, MlirBlock reference, MlirBlock block) {
    insert_block(region.ptr, BEFORE, reference.ptr, block.ptr, __func__);
}

void mlirRegionTakeBody(MlirRegion target, MlirRegion source) {
    Region *to = target.ptr, *from = source.ptr;
    if (!PRESENT_IN(from ? from->ctx : NULL, target) || !PRESENT_IN(to->ctx, source) || to == from)
        return;
    FOR_EACH_BLOCK (block, from)
        if (!accepts(to, block, __func__))
            return;
    // The source may be inside the old blocks, so these go last.
    const Block *first_taken = from->first;
    region_move_blocks(from, to);
    while (to->first != first_taken)
        mlirBlockDestroy((MlirBlock){to->first});
}
