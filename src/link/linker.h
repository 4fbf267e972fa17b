// What the parts of the linker share.
#pragma once

#include "link/link.h"

typedef enum Role { ROLE_INPUT, ROLE_LIBRARY, ROLE_BUILT_IN } Role;

// A module that was read.
typedef struct Part {
    Module *module;
    Source source;
    Role role;
    bool is_reached;
    Map comdats; // from a name to its Comdat
} Part;

typedef struct Worklist {
    VEC(Symbol *) symbols;
    uint32_t done;
} Worklist;

struct Linker {
    Context *ctx;
    Arena *arena;
    Module *module; // the program
    bool is_for_text, is_whole, has_exports;

    VEC(Part *) parts;
    Map parts_by_module;
    Map built_in_parts;   // from the address of the bytes
    uint32_t next_origin; // where the next source's origins start

    Map comdat_owners;   // from a name to the Part whose copy is kept
    Map definitions;     // from a name to the Symbol that won it
    Map replacements;    // from a Symbol to the one that took its place
    Map library_exports; // from a name to the first definition in a library
    Map mended;          // from a constant in metadata

    Worklist functions, variables;
    Symbol *user;         // whose body or initialiser is being followed
    Map constants;        // from one that has been followed to what it became
    uint32_t awaited;     // how many of the program's definitions are not reached yet
    uint64_t held_values; // in the bodies that were kept after a look
    bool is_known;        // whether the module holds only what is reached
    bool is_loaded;       // and all its bodies
    bool takes_function_addresses;
    bool has_changed_body; // by pointing it at another symbol
};

static inline bool is_structor_list(const Symbol *symbol) {
    return symbol->is_intrinsic && (str_is(symbol_name(symbol), "llvm.global_ctors") ||
                                    str_is(symbol_name(symbol), "llvm.global_dtors"));
}

// ---- parts.c

Part *part_of(const Linker *k, const Symbol *symbol);
// For messages.
const char *file_of(Linker *k, const Symbol *symbol);
// As function_load, for a function of any part.
void load_from_part(Linker *k, Symbol *function);

// ---- names.c

// Moves the symbol to the end of the program, unless it is in it.
void adopt_symbol(Linker *k, Symbol *symbol);
Symbol *find_in_libraries(Linker *k, Attr *name);
// The symbol that has taken its place so far, or itself.
Symbol *successor_of(const Linker *k, Symbol *symbol);
// The symbol that a reference to this one means.
Symbol *resolve_symbol(Linker *k, Symbol *symbol);
// Its address, in the type that `symbol` has. Fails if it cannot stand for `symbol`.
Attr *address_in_place_of(Linker *k, Symbol *chosen, const Symbol *symbol);

// ---- metadata.c

// Adds a part's named metadata to the program's.
void merge_metadata(Linker *k, const Part *part);
// Points metadata at the symbols that won, and clears its references to those that have gone.
void mend_metadata(Linker *k);

// ---- reach.c

void reach_symbol(Linker *k, Symbol *symbol);
// Marks all the program's symbols as not reached.
void forget_reach(Linker *k);
// Loads and follows all that is on the worklists.
void follow_all(Linker *k);
