// Writing MLIR text as MLIR 22 does: the entry points for types, attributes and operations.
#pragma once

#include "ir/op.h"
#include "support/map.h"
#include "support/text.h"

typedef struct PrintFlags {
    bool generic;
    bool locations, pretty_locations;
    bool local_scope; // no aliases, and values are numbered from the nearest isolated operation
    bool skip_regions;
    bool assume_verified; // otherwise an invalid operation is printed in the generic form
    bool names_from_locations;
    bool elides_elements; // those of a dense attribute with more than `element_limit`
    uint64_t element_limit;
} PrintFlags;

typedef struct Printer {
    Context *ctx;
    Arena *arena; // lasts until printer_close
    Text out;
    PrintFlags flags;
    // If set, it takes the text in pieces and `out` is only a buffer.
    void (*sink)(void *user, Str piece);
    void *sink_user;
    Map distincts, unnamed_structs; // their numbers
    struct Aliases *aliases;        // null unless a whole module is being printed
    VEC(const Type *) open_structs;
    VEC(const Attr *) resources; // in the order of their first use
    StrMap resource_names;
    uint32_t type_depth;
} Printer;

// Call it under a guard. `flags` may be null.
void printer_open(Printer *p, Context *ctx, const PrintFlags *flags);
// Hands the text so far to the sink, if there is one.
void printer_flush(Printer *p);
// Hands the rest of the text to the sink, and frees `out`.
void printer_close(Printer *p);

static inline void print_text(Printer *p, const char *text) {
    text_put(&p->out, text);
}

static inline void print_char(Printer *p, char c) {
    text_put_char(&p->out, c);
}

static inline void print_line_end(Printer *p) {
    enum { PIECE_SIZE = 32 << 10 };
    print_char(p, '\n');
    if (p->out.length > PIECE_SIZE)
        printer_flush(p);
}

// In quotes, with MLIR's escapes.
void print_string(Printer *p, Str text);
// Quoted only if it is no word.
void print_word_or_string(Printer *p, Str text);
// With the @.
void print_symbol_name(Printer *p, Str name);
// The N of distinct[N], counted in the order of asking.
uint64_t printer_distinct_number(Printer *p, const Attr *distinct);

// These print an alias where there is one.
void print_type(Printer *p, const Type *type);
void print_attr(Printer *p, const Attr *attr);
// Without ": i64" or ": f64", as in an array.
void print_attr_briefly(Printer *p, const Attr *attr);
// What stands inside loc(...). Null is the unknown location.
void print_location(Printer *p, const Attr *location);
// An integer without its type.
void print_integer_value(Printer *p, const Attr *integer);
// name = value, or the name alone for a unit.
void print_named_attr(Printer *p, Str name, const Attr *value);
// {name = value, name}
void print_dictionary(Printer *p, const Attr *dictionary);

// An operation in no block is printed with its aliases and a final newline.
void print_operation(Printer *p, Op *op);
void print_block(Printer *p, Block *block);
// The operation that defines it, or "<block argument> of type 'i32' at index: 0".
void print_value(Printer *p, Value *value);
// Such as %0 or %arg1.
void print_value_as_operand(Printer *p, Value *value);

// ---- The builtin dialect. The entry points above call these for all that is not of the LLVM
// dialect and has no alias. For what is nested, these call the entry points in turn.

void print_builtin_type(Printer *p, const Type *type);
// Dictionaries go back to print_dictionary. `briefly` is for print_attr_briefly.
void print_builtin_attr(Printer *p, const Attr *attr, bool briefly);
void print_builtin_location(Printer *p, const Attr *location);
// "map", "loc" or "distinct" for an attribute that MLIR gives an alias, or else null. Aliases are
// looked for in the items of attributes, and in the element, members and params of types.
const char *builtin_alias_name(const Attr *attr);
