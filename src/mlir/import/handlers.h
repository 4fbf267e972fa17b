// What the rows of the dialects build compact IR with. They build at im->b.
//
// Most values import as one value: index as an integer as wide as a pointer, a vector of any rank
// as one flat vector, complex as a struct of two, a function as a pointer, a float that LLVM lacks
// as an integer. A ranked memref is a Memref, which is several.
#pragma once

#include "ir/rewrite/control_flow.h"
#include "mlir/import/importer.h"

typedef VEC(Value *) ValueList;

// ---- import_values.c

// Of anything but a ranked memref. It fails on a tensor or the like.
Type *import_type(Importer *im, const Type *type);
// As an element of a memref. There, as in MLIR, a vector of rank 2 or more is an array of its rows.
Type *import_stored_type(Importer *im, const Type *type);
// A number, or the elements of a dense attribute, as a constant of an imported type.
Value *import_attribute(Importer *im, Attr *attr, Type *type);

static inline Value *import_operand(Importer *im, const Op *op, uint32_t position) {
    return import_value(im, op_operand(op, position));
}

static inline Type *import_result_type(Importer *im, const Op *op) {
    return import_type(im, op->type);
}

// In an array that lasts for the import.
Value **import_operands(Importer *im, Operands operands);
// The same, of a MixedList: an index for each number.
Value **import_mixed_list(Importer *im, const Op *op, const char *operands, const char *numbers);

// What its type gives as a number is a constant here. Offset and strides count elements.
typedef struct Memref {
    Type *element; // as it is stored
    uint32_t rank;
    Value *base, *offset;
    Value **sizes, **strides;
} Memref;

// An unranked memref is a struct of these. Past its rank, the sizes are 1.
enum {
    UNRANKED_RANK_LIMIT = 8,
    UNRANKED_RANK = 0,
    UNRANKED_BASE,
    UNRANKED_OFFSET,
    UNRANKED_SIZES,
    UNRANKED_STRIDES = UNRANKED_SIZES + UNRANKED_RANK_LIMIT,
    UNRANKED_FIELD_COUNT = UNRANKED_STRIDES + UNRANKED_RANK_LIMIT,
};

const Memref *import_memref(Importer *im, const Value *value);
// With what the type gives filled in, and the rest null. It lasts for the import.
Memref *memref_of_type(Importer *im, const Type *type);
void bind_memref(Importer *im, const Value *value, const Memref *memref);
// Of a value of any type.
void bind_alias(Importer *im, const Value *value, const Value *same);
// The memory space that a memref names, or else `unnamed`.
uint64_t memref_space(Importer *im, const Type *type, uint64_t unnamed);
// The address of an element. There is an index for each dimension.
Value *memref_address(Importer *im, const Memref *memref, Value *const *indices);

// Where paths of control meet, values of any type travel as lists of IR values. A memref that names
// no memory space is then in im->mixed_space.
void push_carried(Importer *im, ValueList *list, const Value *value);
ValueList import_carried(Importer *im, Operands operands);
void push_carried_types(Importer *im, Types *list, const Type *type);
// Takes as many as the value needs from `*next`.
void bind_carried(Importer *im, const Value *value, Value *const **next);
void bind_carried_results(Importer *im, const Op *op, Value *const *carried);
// The block's arguments from `first` on.
void bind_carried_arguments(Importer *im, const Block *block, uint32_t first,
                            Value *const *carried);

// ---- import_flow.c

// All of a block but its terminator, which it returns. Bind the arguments first.
const Op *import_inline(Importer *im, const Block *block);
// A region of any number of blocks, without arguments. A terminator that has no successors goes
// to `exit`, with its operands. The builder is left nowhere.
void import_region(Importer *im, const Region *region, Block *exit);
// What a branch to a block of the MLIR form goes to.
Block *import_block(Importer *im, const Block *block);
// A new block after the current one, with arguments that carry the operation's results.
Block *build_exit(Importer *im, const Op *op);
// Moves there, and binds the results.
void enter_exit(Importer *im, const Op *op, Block *exit);
// A new block before `exit` that runs a region as import_region does, or nothing if it is empty.
Block *import_arm(Importer *im, const Region *region, Block *exit);
// Its arguments, as they stand.
Value *const *block_values(Importer *im, const Block *block);

// for (counter = lower; counter < upper; counter += step), with values that go round with it.
typedef struct ForLoop {
    Block *header, *exit;
    Value *counter, *step;
    Value *const *carried; // inside the loop, and as its results after it
} ForLoop;

// These leave the builder in the body, and then after the loop. `less` is ICMP_SLT or ICMP_ULT.
ForLoop begin_for(Importer *im, Value *lower, Value *upper, Value *step, Predicate less,
                  ValueList initial);
void end_for(Importer *im, const ForLoop *loop, ValueList next);

// ---- import_functions.c: for func.func, gpu.func and calls to them

// Each memref parameter is MLIR's descriptor, unpacked. Several results are one struct.
Type *import_function_type(Importer *im, const Type *signature, bool is_kernel);
// Adds the entry block of im->symbol, binds the parameters and leaves the builder there.
void begin_function(Importer *im, const Op *op);
// Then this imports the body.
void end_function(Importer *im, const Op *op);
Value *import_return(Importer *im, const Op *op);
// Calls `callee`, which is no kernel, and binds the results of `op`.
void import_call_to(Importer *im, const Op *op, Value *callee, const Type *signature,
                    Operands args);

// ---- import_calls.c

// Such as "llvm.fma".
Value *call_intrinsic(Importer *im, const char *name, Type *result, uint32_t count,
                      Value *const *args);
// One of OpenCL C's, on scalars. Bit i of `unsigned_args` says that argument i is unsigned.
Op *call_builtin(Importer *im, const char *name, Type *result, unsigned unsigned_args,
                 uint32_t count, Value *const *args);
// A function that `build` is asked for on each lane of the arguments, if they are vectors.
typedef Value *LaneBuilder(Importer *im, const Op *op, Value *const *args);
Value *build_by_lane(Importer *im, const Op *op, LaneBuilder *build, Type *result, uint32_t count,
                     Value *const *args);
// A scalar as C promotes it for printf. `written` is its type in MLIR.
Value *build_printed(Importer *im, Value *value, const Type *written);
// `text` is the format, as a string.
void build_printf(Importer *im, const Attr *text, uint32_t count, Value *const *args);

static inline Value *build_index(Importer *im, int64_t number) {
    return build_signed(&im->b, im->index_type, number);
}

// These fold constants, and what adds 0 or multiplies by 1.
Value *build_sum(Importer *im, Value *left, Value *right);
Value *build_product(Importer *im, Value *left, Value *right);
// Rounded towards minus infinity, or else towards plus infinity.
Value *build_rounded_quotient(Builder *b, Value *left, Value *right, bool rounds_down);

// How reductions and atomics combine two values.
typedef enum Combiner {
    COMBINE_ADD, // of integers or floats, as is the next
    COMBINE_MUL,
    COMBINE_MINUI,
    COMBINE_MINSI,
    COMBINE_MINNUMF,
    COMBINE_MAXUI,
    COMBINE_MAXSI,
    COMBINE_MAXNUMF,
    COMBINE_AND,
    COMBINE_OR,
    COMBINE_XOR,
    COMBINE_MINIMUMF,
    COMBINE_MAXIMUMF,
} Combiner;

Value *build_combined(Importer *im, Combiner combiner, Value *left, Value *right);
// What a reduction of no scalars gives.
Value *build_neutral(Builder *b, Combiner combiner, Type *type);

// An error at the operation that is being imported.
#define import_fail(im, ...) fail_at((im)->ctx, (im)->op, __VA_ARGS__)
