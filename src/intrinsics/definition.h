// What is known of an intrinsic, and what follows from it for given types.
#pragma once

#include "intrinsics/intrinsics.h"
#include "tablegen/table.h"

enum { OVERLOAD_LIMIT = 2 * INTRINSIC_TYPE_LIMIT };

// What is left of a signature.
typedef struct Descriptors {
    const Descriptor *next, *end;
} Descriptors;

typedef struct Intrinsic {
    uint32_t id;
    const IntrinsicRow *row;
    Str name, lowering;
    Descriptors signature, later_signature;
    const IntrinsicMark *marks;
} Intrinsic;

typedef struct Overloads {
    uint32_t count;
    Type *types[OVERLOAD_LIMIT];
} Overloads;

// A function type that fits an intrinsic.
typedef struct Instance {
    Intrinsic intrinsic;
    Type *type;
    bool is_later_form;
    Overloads overloads;
} Instance;

// catalog.c. With a null context there are only the built-in intrinsics.
// One more than the highest ID.
uint32_t intrinsic_count(const Context *ctx);
// The ID must be that of an intrinsic.
Intrinsic intrinsic_get(const Context *ctx, uint32_t id);
// `kind` is "clang" or "ms".
uint32_t intrinsic_for_builtin(const Context *ctx, const char *kind, Str target, Str builtin);

// signature.c
typedef enum Match { MATCH_OK, MATCH_WRONG_RESULT, MATCH_WRONG_PARAMS } Match;

// Matches the result and the fixed parameters, and moves past their descriptors.
Match signature_match_fixed(Context *ctx, Descriptors *signature, const Type *function_type,
                            Overloads *overloads);
// Whether what is left after that agrees with having variable arguments or not.
bool signature_match_vararg(Descriptors *rest, bool is_vararg);
bool signature_match(Context *ctx, Descriptors signature, const Type *function_type,
                     Overloads *overloads);
// Fails if these are not the number and kinds of types that the intrinsic takes.
Type *intrinsic_type(Context *ctx, const Intrinsic *intrinsic, uint32_t count,
                     Type *const *overloads);

// mangle.c
// Appends a name such as "llvm.powi.v4f32.i32". If a struct in the types has no name, it returns
// true, and the name needs a number.
bool mangle_instance(Text *name, const Instance *instance);
// Whether a name is free in a module, or is that of a function of this type.
typedef bool NameTest(const void *module, Str name, const Type *function_type);
// Appends the first of ".0", ".1"... that passes the test.
void mangle_number(Text *name, NameTest *test, const void *module, const Type *function_type);

// attributes.c
// A dictionary.
Attr *intrinsic_function_attributes(Context *ctx, const Intrinsic *intrinsic);
// A list, as Symbol has it. The type gives the widths of ranges.
Attr *intrinsic_attributes(Context *ctx, const Intrinsic *intrinsic, const Type *function_type);
uint64_t intrinsic_immediate_params(const Intrinsic *intrinsic);

// declare.c
// False if the type fits neither of the intrinsic's signatures.
bool instance_match(Context *ctx, uint32_t id, Type *function_type, Instance *instance);
Symbol *instance_declare(Module *module, const Instance *instance);

// upgrade.c
// If the declaration is an old form, this takes it out of the module and declares its successor.
bool upgrade_declaration(Module *module, Symbol *declaration);
// For one whose type its intrinsic cannot have, which does no harm until it is called.
void refuse_calls(Module *module, Symbol *declaration, uint32_t id);
// As upgrade_declaration, for a name and type that have no declaration yet. Null if they are no old
// form.
Symbol *declare_old_form(Module *module, Str name, Type *function_type);
// Takes it out of the module, and has its calls go to another function of the same type.
void redirect_declaration(Module *module, Symbol *declaration, Symbol *successor);
// The intrinsic that has or had this name, or else INTRINSIC_NONE.
uint32_t lookup_old_or_new_name(const Context *ctx, Str name);
