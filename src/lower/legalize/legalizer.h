// What the passes that legalise types, symbols and address spaces keep for a module.
#pragma once

#include "lower/lower.h"

// How values of a type are held. The type is legal if `whole` is the type itself.
//
// A value is a list of parts, lane after lane. An integer of an odd width sits in an i32 or in
// limbs of i64, lowest first, with the spare bits zero; a float of an odd format is held as its
// bits. An aggregate is one part, in which an i8 stands for each empty member.
typedef struct Form {
    Type *part;
    Type *whole;    // holds all the parts in one value
    uint32_t count; // of parts
    uint32_t limbs; // parts in each lane
    // These are set by storage_type.
    Type *storage;
    uint32_t *positions;        // of a struct's members in `storage`, except for empty ones
    uint64_t natural_alignment; // of `storage`, in OpenCL C
} Form;

typedef struct Legalizer {
    Lowering *lowering;
    Context *ctx;
    const Target *target;
    Arena *arena;
    Layout *layout;
    bool layout_is_natural; // whether the data layout is OpenCL C's for all legal types
    bool kernels_changed;
    uint32_t illegal_traits;
    VEC(Form *) forms;            // by a type's index
    Map original_types;           // from a function whose signature changed
    Map old_params;               // the functions whose bodies have yet to follow that change
    Map replacements;             // from the address of a symbol that is gone
    Map resolved, wholes, stored; // from a constant, to what the functions below made of it
    Map helpers;
    Map param_summaries; // see escapes.c
} Legalizer;

Legalizer *legalizer_of(Lowering *l);

// ---- Allocas (legalize_allocas.c, loop_allocas.c)

bool stack_can_grow(const Target *target);
// Whether the back end makes it a variable of the function.
bool has_fixed_size(const Op *alloca);
void separate_loop_allocas(Lowering *l, Symbol *function);

// ---- Types (forms.c)

const Form *form_of(Legalizer *z, Type *type);
// The type of each limb of an integer.
Type *limb_type(Context *ctx, uint32_t bits);
// A type of the same size that may be in memory, or i8 for an empty one.
Type *storage_type(Legalizer *z, Type *type);

static inline bool is_legal(Legalizer *z, Type *type) {
    return !(type_traits(z->ctx, type) & z->illegal_traits) || form_of(z, type)->whole == type;
}

static inline bool is_legal_in_memory(Legalizer *z, Type *type) {
    return storage_type(z, type) == type;
}

// ---- Constants (constants.c). Errors are reported at `user`.

// With the symbols that are gone replaced.
Attr *resolve_constant(Legalizer *z, Attr *constant, const Op *user);
// Fills the parts of a constant that holds no expression.
void split_constant(Legalizer *z, Attr *constant, Value **parts, const Op *user);
// Of the constant's storage type.
Attr *storage_constant(Legalizer *z, Attr *constant, const Op *user);

// ---- Signatures (signatures.c)

typedef enum Passing {
    PASS_WHOLE,
    PASS_BITS,    // in an integer of its size in memory, as a kernel's host expects
    PASS_MEMORY,  // likewise, but behind a byval pointer
    PASS_PRIVATE, // a pointer that stays private while others become generic
} Passing;

// With the type as it was written.
typedef struct LegalSignature {
    Type *type;
    Attr *attributes;
    bool is_kernel;
} LegalSignature;

LegalSignature function_signature(Legalizer *z, const Symbol *function);
Passing passing_of(Legalizer *z, const LegalSignature *signature, uint32_t position);
void legalize_signature(Legalizer *z, Symbol *function);

// ---- Address spaces (address_spaces.c)

// By way of the generic space or an integer, where SPIR-V has no direct cast. The result
// counts as accessed: a cast to space 0 makes the module flat, and another disjoint one is an
// error.
Value *build_space_cast(Legalizer *z, Builder *b, Value *pointer, Type *type);
void refuse_disjoint_cast(Legalizer *z, const Op *user, const Type *from, const Type *to);
// Looks at how a function uses the variables that left address space 0. It sets is_flat if a
// pointer to one cannot be followed, and adds to `pinned` those that cannot be in constant memory.
void survey_moved_variables(Legalizer *z, Symbol *function, const Map *moved, Map *pinned);
