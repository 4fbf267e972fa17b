// What the files that read and write the builtin dialect share among themselves.
#pragma once

#include "mlir/builtin/affine.h"
#include "mlir/text/parser.h"
#include "mlir/text/printer.h"

// The word that is the whole of a type, such as "f32", or null if this kind has none.
const char *builtin_type_keyword(TypeKind kind);

// ---- Numbers

// An integer or float, with its type if a colon follows.
Attr *parse_number_attr(Parser *p);
// What follows the keywords `array` and `dense`.
Attr *parse_dense_array(Parser *p);
Attr *parse_dense_elements(Parser *p);
// The same, where the type is known and does not follow.
Attr *parse_dense_literal(Parser *p, Type *type);

// Without its type. False if a float had to be written as bits, which need the type after them.
bool print_number(Printer *p, const Attr *number);
void print_dense_array(Printer *p, const Attr *array);
// Without its type.
void print_dense_elements(Printer *p, const Attr *dense);

// The bytes of "0x...", in the scratch arena. Their `data` is null if it is no such string.
Str parse_hex_string(Parser *p);
void print_hex_bytes(Printer *p, Str bytes);

// ---- Resources

// The one that has this name in the text, which may get its bytes later.
Attr *parser_find_resource(Parser *p, Str name);
// What follows the keyword `dense_resource`.
Attr *parse_dense_resource(Parser *p);
// {-# ... #-}
void parse_file_metadata(Parser *p);
// dense_resource<name>
void print_resource_use(Printer *p, const Attr *resource);
// With the resources that were used, if any.
void print_file_metadata(Printer *p);

// ---- Affine maps

// How the dimensions and symbols of an expression are spelled, such as by the names of values.
typedef struct AffineNames {
    Attr *(*parse)(Parser *p, void *state);
    void (*print)(Printer *p, const Attr *input, void *state);
    void *state;
} AffineNames;

Attr *parse_affine_expr(Parser *p, const AffineNames *names);
void print_named_affine_expr(Printer *p, const Attr *expr, const AffineNames *names);
// What follows the keyword `affine_map`, without the angle brackets.
Attr *parse_bare_affine_map(Parser *p);
// What follows the keyword `affine_map`.
Attr *parse_affine_map(Parser *p);
// What follows the keyword `affine_set`.
Attr *parse_integer_set(Parser *p);
// Without `affine_set<>` around it.
void print_integer_set(Printer *p, const Attr *set);
void print_affine_expr(Printer *p, const Attr *expr);
// Without `affine_map<>` around it.
void print_affine_map(Printer *p, const Attr *map);
