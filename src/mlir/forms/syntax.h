// The custom form of an operation that has a Form, and what directives are written with.
#pragma once

#include "mlir/forms/form.h"
#include "mlir/text/reader.h"
#include "mlir/text/writer.h"

// ---- parse.c. Parts may be read in any order, but regions only in their own.

struct FormReader {
    Reader *r;
    Parser *p;
    Context *ctx;
    const Form *form;
    Draft draft;
    uint32_t first_type, first_argument;
    Block *entry; // of the next region, once it has arguments
    // For each part, so many of its types lie before this place among the operation's.
    struct {
        uint32_t count, place;
    } passed[MAX_PARTS];
};

Op *parse_form(Reader *r, const Form *form, const Draft *draft, const char *where);

// The caller may give it its type. The pointer holds until the next operand is read.
ValueName *read_operand(FormReader *f, const char *part);
// Adds a name that was read with parse_value_name.
ValueName *give_operand(FormReader *f, const char *part, ValueName name);
// %a, %b, ..., or nothing. These return how many they read.
uint32_t read_operands(FormReader *f, const char *part);
// %a, %b : i32, f32, or nothing.
uint32_t read_typed_operands(FormReader *f, const char *part);
// i32, f32, ...
uint32_t read_types(FormReader *f, const char *part);
// A type, or a list of them in brackets.
uint32_t read_result_types(FormReader *f, const char *part);
// For the next operand or result of the part that has none. An operand that is left without one
// has the type that the signature implies, or else the one that its value was defined with.
void give_type(FormReader *f, const char *part, Type *type);
// Null if it has not been given.
Type *given_type(FormReader *f, const char *part, uint32_t position);
uint32_t given_operand_count(const FormReader *f, const char *part);
void give_attribute(FormReader *f, const char *name, Attr *value);
// Null if it has not been given, even in a dictionary.
Attr *given_attribute(const FormReader *f, const char *name);
// %name, as the next argument of the next region. The caller may set its type later.
Argument *read_argument(FormReader *f, Type *type);
// With the arguments that were read since the last one, and the row's terminator if it lacks one.
Region *read_region(FormReader *f);
// Drops those arguments.
void give_empty_region(FormReader *f);
void read_successor(FormReader *f);

// ---- print.c

void print_form(Writer *w, const Op *op);

static inline void write_operands(Writer *w, Operands operands) {
    print_operand_names(w, operands.uses, operands.count);
}

// %a, %b : i32, f32, or nothing.
void write_typed_operands(Writer *w, Operands operands);
// Of the operands or results of a part.
void write_types(Writer *w, const Op *op, const char *part);
// The same, in brackets unless there is just one.
void write_result_types(Writer *w, const Op *op, const char *part);
// `style` is of RegionStyle. No space comes before it.
void write_region(Writer *w, const Op *op, uint32_t position, unsigned style);

// ---- directives.c

// For all dialects:
//   MixedList($operands, $numbers)  [%a, 4], where an i64s has DYNAMIC_SIZE for each operand
//   Signature($function_type, $arg_attrs, $res_attrs)  (%a: i32 {attributes}) -> f32
//   Body($region)  of a function, whose arguments are named already; it may be absent
//   Arrow($results)  -> f32, or nothing; a BracketedArrow is printed as -> (f32)
extern const Directive shared_directives[];

// The inside of a MixedList, up to and including `closer`. It returns the length.
uint32_t read_mixed_list(FormReader *f, const char *operands, const char *numbers, char closer);
// Without the brackets.
void write_mixed_list(Writer *w, Operands operands, const Attr *numbers);
// (%a = %b, ...): arguments of the next region, and the operands that they start from.
uint32_t read_assignments(FormReader *f, const char *part);
// Gives the arguments from `first` on, and the operands that they start from, the types of a part.
void type_assignments(FormReader *f, uint32_t first, const char *operands, const char *typed);
// A BracketedArrow of the part "results".
void write_arrow(Writer *w, const Op *op);
void write_assignments(Writer *w, const Block *block, uint32_t first, Operands operands);
// %a: i32 {attributes} loc(...), as an argument of the next region. It pushes the dictionary.
Type *read_parameter(FormReader *f);
// `attributes` is an array of dictionaries, or null.
void write_parameter_notes(Writer *w, const Argument *argument, const Attr *attributes,
                           uint32_t position);
// Gives the dictionaries that were pushed since the count was `base`, unless all are empty.
void give_dictionaries(FormReader *f, const char *name, uint32_t base);

// ---- enums.c

bool enum_case_is_next(const Parser *p, const Enum *cases);
// A case, or a list of flags, with nothing around it.
Attr *parse_enum_case(Parser *p, const Enum *cases);
void print_enum_case(Printer *p, const Enum *cases, uint64_t value);
// The cursor is at a '#'. Null, with the cursor unmoved, if no Enum has this spelling.
Attr *parse_enum_attr(Parser *p);
void print_enum_attr(Printer *p, const Attr *attr);
