// Operations, blocks and regions, in MLIR's shape: blocks have arguments, and there are no phis.
#pragma once

#include "ir/attr.h"
#include "ir/opcode.h"

// An operand. Uses of a constant are in no list.
struct Use {
    Value *value;
    Use *next, **previous;
    Op *user;
};

// A branch to a block, with the values for the block's arguments.
typedef struct Edge {
    Block *target;
    struct Edge *next, **previous; // among the target's incoming edges
    Op *from;
    Attr *label; // of a switch's case
    Use *args;
    uint32_t arg_count, arg_capacity;
} Edge;

// What hangs on an operation by name: LLVM's metadata, whose names start with '!', and MLIR's
// attributes that have no field.
typedef struct Attachment {
    Attr *name, *value;
    struct Attachment *next;
} Attachment;

// What a branch declares if it heads a selection, switch or loop of structured control flow.
typedef struct Construct {
    Block *header, *merge;
    Block *latch;  // the continue target of a loop, or null
    uint32_t hint; // its LoopControl or SelectionControl
} Construct;

struct Op {
    IS_A_VALUE; // type: the void type if there is no result; flags: OpFlag
    Op *next, *previous;
    Block *block;
    Use *operands;
    uint32_t operand_count;
    // 0 if unknown; else one more than its offset in the source text, or for bitcode, than its
    // position among the function's instructions.
    uint32_t origin;
    union { // the slot; ops.def says which of these an operation has
        Type *element_type, *function_type;
        Attr *positions; // an ATTR_INT_LIST
        Attr *scope;     // the name of an atomic's syncscope, or null for the system's
        Attr *attr;
        Symbol *symbol;
        Construct *construct; // of a branch; null before structure_flow
        void *slot;
    };
    uint8_t mode;
    uint8_t alignment; // see op_alignment
    uint8_t ordering, failure_ordering;
    uint8_t inline_operands; // how many uses were allocated with the operation
    uint8_t listed;          // of MLIR's form: how its inherent attributes were given
    uint16_t instruction;
    Attr *location; // null, a NODE_LOCATION, an ATTR_POSITION, or one of MLIR's
    Attachment *attachments;
};

typedef struct ExtraResult {
    IS_A_VALUE;
    Op *op;
} ExtraResult;

// What only some operations have.
typedef struct OpExtra {
    Edge *edges;
    uint32_t edge_count, region_count;
    union {
        struct { // of what is not a call
            Region **regions;
            ExtraResult *extra_results; // after the first
            uint32_t result_count;      // of an OP_GENERIC, whose result may be of type void
        };
        struct { // of a call
            Attr *attributes;
            Attr *bundles; // null, or an array: tag, operand count, tag, operand count...
            uint32_t convention;
        };
    };
} OpExtra;

typedef struct Argument {
    IS_A_VALUE; // flags: a phi's fast-math flags
    Block *block;
    Attr *name; // of a function's parameter, or null
    Attr *location;
    uint32_t position;
    uint32_t origin;
} Argument;

struct Block {
    Block *next, *previous;
    Region *region;
    Op *first, *last;
    Edge *incoming;
    Argument **args;
    uint32_t arg_count, arg_capacity;
    uint32_t index; // dense in the region, once it is numbered
    Context *ctx;   // null if the MLIR C API made it without one; it frees such a block itself
};

typedef VEC(Block *) Blocks;
typedef VEC(Op *) Ops;

struct Region {
    Block *first, *last;
    Op *op;
    Context *ctx;       // likewise
    bool has_same_flow; // cleared by any change to the blocks or to the edges' targets
};

#define FOR_EACH_BLOCK(b, region) for (Block *b = (region)->first; b; b = b->next)
#define FOR_EACH_OP(o, block) for (Op *o = (block)->first; op_read_ahead(o), o; o = o->next)
// The body may erase the operation. What it inserts right after that one is not visited.
#define FOR_EACH_OP_SAFE(o, block)                                                                 \
    for (Op *o = (block)->first, *o##_next; o && (op_read_ahead(o), o##_next = o->next, true);     \
         o = o##_next)
// The same from the last to the first. What the body inserts right before one is not visited.
#define FOR_EACH_OP_BACKWARDS(o, block)                                                            \
    for (Op *o = block_start_backwards(block), *o##_previous;                                      \
         o && (op_prefetch_at(o, -READ_AHEAD), o##_previous = o->previous, true);                  \
         o = o##_previous)
#define FOR_EACH_USE(u, value) for (Use *u = (value)->first_use; u; u = u->next)
#define FOR_EACH_PREDECESSOR(e, block) for (Edge *e = (block)->incoming; e; e = e->next)

// Operations are mostly made in the order in which they stand, so a walk can ask for the memory
// further on. The processor would not, across pages.
enum { READ_AHEAD = 2048 };

static inline void op_prefetch_at(const Op *op, intptr_t distance) {
    for (uintptr_t line = 0; line < 3; line++)
        prefetch((const void *)((uintptr_t)op + (uintptr_t)distance + line * CACHE_LINE));
}

static inline void op_read_ahead(const Op *op) {
    op_prefetch_at(op, READ_AHEAD);
}

// Returns the last operation, and asks for the end of the next block.
Op *block_start_backwards(const Block *block);

// A walk over a list of operations or blocks asks for the one so many places on.
enum { LOOK_AHEAD = 8 };

// With its first operands. It reads nothing, so `op` may be null or another kind of value.
static inline void op_prefetch(const Op *op) {
    for (size_t offset = 0; offset <= sizeof *op + sizeof(Use); offset += CACHE_LINE)
        prefetch((const void *)((uintptr_t)op + offset));
}

static inline void block_prefetch(const Block *block) {
    prefetch(block);
    prefetch(&block->index);
}

// Null at `end`. Unlike a walk along the links, one over a list can ask early for what comes next,
// so a function that is too large for the cache costs little more for each block.
Block *block_read_ahead(Block *const *place, Block *const *end);
#define FOR_EACH_LISTED_BLOCK(b, list, count)                                                      \
    for (Block **b##_place = (list), **b##_end = b##_place + (count), *b;                          \
         (b = block_read_ahead(b##_place, b##_end)); b##_place++)

// ---- Values and uses

static inline Op *value_as_op(Value *value) {
    return value->value_kind == VALUE_RESULT ? (Op *)value : NULL;
}

// The operation that defines `value` if it has this opcode, or else null.
static inline Op *value_defined_by(Value *value, Opcode code) {
    return value->value_kind == VALUE_RESULT && value->code == code ? (Op *)value : NULL;
}

static inline Argument *value_as_argument(Value *value) {
    return value->value_kind == VALUE_ARGUMENT ? (Argument *)value : NULL;
}

// Null for a constant or a placeholder.
Block *value_block(const Value *value);
Value *placeholder_create(Context *ctx, Type *type);
// Replaces its uses, and frees it.
void placeholder_resolve(Context *ctx, Value *placeholder, Value *value);
void value_replace_uses(Value *old, Value *replacement);

// Fills a use that holds nothing yet.
static inline void use_init(Use *use, Op *user, Value *value) {
    use->value = value;
    use->user = user;
    use->previous = NULL;
    if (value && value->value_kind != VALUE_CONSTANT) {
        use->next = value->first_use;
        use->previous = &value->first_use;
        if (use->next)
            use->next->previous = &use->next;
        value->first_use = use;
    }
}

// `value` may be null.
static inline void use_set(Use *use, Value *value) {
    if (use->previous) {
        *use->previous = use->next;
        if (use->next)
            use->next->previous = use->previous;
    }
    use_init(use, use->user, value);
}

// ---- Operations

// In no block yet. `type` is the void type for no result. Operands may be null, to be set later.
Op *op_create(Context *ctx, Opcode code, Type *type, uint32_t count, Value *const *operands);
// The same, with the opcode, fields and notes of `model`, but none of its OpExtra.
Op *op_create_like(Context *ctx, const Op *model, Type *type, uint32_t count,
                   Value *const *operands);
// Removes it from its block, if any, and frees it with all inside. Remaining uses become null.
void op_erase(Context *ctx, Op *op);
// Replaces its uses, and erases it.
void op_replace(Context *ctx, Op *op, Value *replacement);
void op_detach(Op *op);
void op_set_operands(Context *ctx, Op *op, uint32_t count, Value *const *operands);
// Each of these is called at most once, on an operation with HAS_EXTRA. Edges start with no target.
void op_add_edges(Context *ctx, Op *op, uint32_t count);
// `regions` may be null, for new empty ones.
void op_add_regions(Context *ctx, Op *op, uint32_t count, Region *const *regions);
// All the results of an OP_GENERIC.
void op_add_results(Context *ctx, Op *op, uint32_t count, Type *const *types);

static inline const OpInfo *op_info(const Op *op) {
    return &op_infos[op->code];
}

static inline bool op_has(const Op *op, OpProperty property) {
    return op_info(op)->properties & property;
}

static inline bool op_has_result(const Op *op) {
    return op->type->kind != TYPE_VOID;
}

static inline Value *op_operand(const Op *op, uint32_t position) {
    return op->operands[position].value;
}

// A literal word of an OP_SPIRV, or 0 if it has none there.
static inline uint32_t op_literal(const Op *op, uint32_t position) {
    const Attr *literal =
        position < op->operand_count ? value_as(op_operand(op, position), ATTR_LITERAL) : NULL;
    return literal ? (uint32_t)literal->number : 0;
}

static inline OpExtra *op_extra(const Op *op) {
    return (OpExtra *)(op + 1);
}

static inline uint32_t op_edge_count(const Op *op) {
    return op_has(op, HAS_EXTRA) ? op_extra(op)->edge_count : 0;
}

static inline Edge *op_edge(const Op *op, uint32_t position) {
    return &op_extra(op)->edges[position];
}

static inline uint32_t op_region_count(const Op *op) {
    return op_has(op, HAS_EXTRA) ? op_extra(op)->region_count : 0;
}

static inline Region *op_region(const Op *op, uint32_t position) {
    return op_extra(op)->regions[position];
}

static inline Op *op_parent(const Op *op) {
    return op->block && op->block->region ? op->block->region->op : NULL;
}

// In bytes; 0 if none is given.
static inline uint64_t op_alignment(const Op *op) {
    return op->alignment ? (uint64_t)1 << (op->alignment - 1) : 0;
}

static inline void op_set_alignment(Op *op, uint64_t bytes) {
    op->alignment = bytes ? (uint8_t)(floor_log2(bytes) + 1) : 0;
}

// The first attachment of this name, such as "!tbaa", or null.
Attr *op_attachment(const Op *op, const char *name);
// Adds one at the end; a global may have several of one name.
void op_attach(Context *ctx, Op *op, Attr *name, Attr *value);
// The same, walking from `link` onwards. Returns the link to the new one.
Attachment **op_attach_at(Context *ctx, const Op *op, Attachment **link, Attr *name, Attr *value);
// Replaces, adds, or with a null `value` removes. Says whether there was one.
bool op_set_attachment(Context *ctx, Op *op, Attr *name, Attr *value);
// Copies the location, origin and attachments.
void op_copy_notes(Context *ctx, Op *to, const Op *from);

// The arguments of a call, without the callee and the operands of bundles.
uint32_t call_arg_count(const Op *call);

static inline Value *call_arg(const Op *call, uint32_t position) {
    return op_operand(call, position + 1);
}

// The first operand of the bundle with this tag, or null.
Value *call_bundle_operand(const Op *call, const char *tag);

// ---- Edges

// Keeps the arguments. `target` may be null.
void edge_set_target(Edge *edge, Block *target);
void edge_add_arg(Context *ctx, Edge *edge, Value *value);
void edge_remove_arg(Edge *edge, uint32_t position);
// Of two edges to one block.
bool edges_have_same_args(const Edge *a, const Edge *b);

// ---- Blocks and regions

Block *block_create(Context *ctx);
// Removes it from its region, if any, and frees it. Edges to it are left with no target.
void block_erase(Context *ctx, Block *block);
void block_detach(Block *block);
// The edges to the block are the caller's to mend.
Argument *block_add_arg(Context *ctx, Block *block, Type *type);
// Also removes its value from each incoming edge.
void block_remove_arg(Context *ctx, Block *block, uint32_t position);
// Moves `first` and what follows it to a new block after `block`. With null, it moves nothing.
Block *block_split(Context *ctx, Block *block, Op *first);

// With a null `before`, at the end.
static inline void block_insert(Block *block, Op *before, Op *op) {
    op->block = block;
    op->next = before;
    op->previous = before ? before->previous : block->last;
    *(op->previous ? &op->previous->next : &block->first) = op;
    *(before ? &before->previous : &block->last) = op;
}

Region *region_create(Context *ctx);
// With a null `before`, at the end.
void region_insert(Region *region, Block *before, Block *block);
// To the end of `to`.
void region_move_blocks(Region *from, Region *to);
// Erases all its blocks.
void region_clear(Context *ctx, Region *region);
// Gives the blocks their indices, and returns their count.
uint32_t region_number_blocks(Region *region);
