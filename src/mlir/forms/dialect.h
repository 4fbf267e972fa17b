// What a dialect other than the builtin and LLVM ones is made of: a row for each operation.
//
// A row's SIGNATURE lists its parts, with commas between them, and the results after "->":
//
//   "%lhs: like(float), %rhs: =lhs, #fastmath=: fastmath -> %result: =lhs"
//
//   %name: TYPE   an operand or result       {name}   a region
//   #name: KIND   an inherent attribute      ^name    a successor
//
// After a name, `?` means optional (a region may be empty), `*` any number, `=` that an attribute
// defaults to zero (`=1`: to one; if of any kind, to the one named as the operation is), and `!`
// that it is optional and stands among the discardable ones. An operation with several `?` or `*`
// operands gets operandSegmentSizes. Several `*` results are equally long.
//
//   TYPE    CLASSES, or like(CLASSES) to allow vectors and tensors of them too, or vector(CLASSES),
//           memref(CLASSES) or complex(CLASSES); any of these joined by `|`. Or it follows from
//           another part: =name, element(name), or bool(name) for an i1 of the same shape.
//   CLASSES any, int (signless), anyint, i1, i8, i32, i64, index, float, f32, complex, function,
//           vector, tensor, memref, unranked; joined by `|`
//   KIND    any, unit, bool, i32, i64, index, string, name (a string written @name), symbol, type,
//           typed, i32s, i64s, array, dense, map, set, or the name of an Enum of any dialect
//
// Its FORMAT is written as MLIR's assemblyFormat, and spaced by the same rules. It has `literals`,
// `` and ` `, $part, type($part), qualified($part), functional-type($operands, $results),
// attr-dict, attr-dict-with-keyword, (optional $groups^)?, (groups^):(otherwise)? and
// custom<Directive>($part, ...). The dictionary leaves out the attributes that the format names.
#pragma once

#include "ir/op.h"

typedef struct Importer Importer;
typedef struct Verifier Verifier;
typedef struct FormReader FormReader;
typedef struct Writer Writer;
typedef struct SymbolFacts SymbolFacts;
typedef VEC(Type *) Types;

typedef enum RowFlag {
    ENDS_BLOCK = 1 << 0,
    IS_ISOLATED = 1 << 1,
    NAMES_RESULTS = 1 << 2, // they are printed under the names of their parts
    HAS_ONE_BLOCK = 1 << 3, // in each region; a row with a `terminator` has this anyway
    HAS_NO_TERMINATOR = 1 << 4,
} RowFlag;

typedef struct Row {
    const char *name; // without the dialect's
    const char *signature, *format;
    // Builds the operation at im->b, and returns its only result. Otherwise it binds the results
    // itself, and returns null. A row without one is read and printed, but not compiled.
    Value *(*import)(Importer *im, const Op *op);
    // For handlers that serve several rows.
    uint32_t code;
    const char *word;
    // What the signature cannot say. It runs once that holds, before the regions are verified.
    void (*check)(Verifier *v, const Op *op);
    uint32_t flags;
    const char *terminator; // of each region's one block; the parser adds it if it is left out
    const char *parents;    // the operations that it may stand in, with spaces between them
    // Pushes all the result types, where the signature cannot say. The operation is not verified.
    bool (*infer)(Context *ctx, const Op *op, Arena *arena, Types *results);
    // What the first result is printed as, or an empty string for a number.
    Str (*suggest_name)(Arena *arena, const Op *op);
    // Whether the custom form spells out this affine map, which then needs no alias.
    bool (*spells_map)(const Attr *map);
    // Of a function or global. Its `import` then defines im->symbol.
    SymbolFacts (*describe)(Importer *im, const Op *op);
} Row;

typedef struct Enum {
    const char *name; // as signatures have it
    // "i32" or "i64" if it is held as an integer; else the attribute's text up to the case, such as
    // "arith.fastmath<" or "gpu<dim ".
    const char *spelling;
    const char *cases; // from 0 on, with a space after each but the last; "-" where there is none
    // Of flags, whose cases are the bits: what is printed between them, and the word for all.
    const char *separator, *all;
} Enum;

// A piece of syntax that a format cannot express. `parts` are the names in its brackets.
typedef struct Directive {
    const char *name;
    void (*parse)(FormReader *f, const char *const *parts);
    void (*print)(Writer *w, const Op *op, const char *const *parts);
} Directive;

// Operations that Spry does not compile, and what does away with them.
typedef struct LeftOut {
    const char *names; // with spaces between them; one that ends in '*' is a prefix
    // Options of mlir-opt. Empty if no pass does; null if they have no meaning inside a kernel.
    const char *pass;
} LeftOut;

// Each list ends in an entry of zeros, or is null.
typedef struct Dialect {
    const char *name;
    const Row *rows;
    const Enum *enums;
    const Directive *directives;
    const LeftOut *left_out;
} Dialect;

#define FOR_EACH_DIALECT(DO)                                                                       \
    DO(affine)                                                                                     \
    DO(arith)                                                                                      \
    DO(builtin)                                                                                    \
    DO(cf) DO(complex) DO(func) DO(gpu) DO(index) DO(math) DO(memref) DO(scf) DO(ub) DO(vector)

#define DECLARE_DIALECT(name) extern const Dialect name##_dialect;
FOR_EACH_DIALECT(DECLARE_DIALECT)
#undef DECLARE_DIALECT
