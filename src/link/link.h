// Makes one module of a program's inputs and libraries, and reads only what the program reaches.
//
// The first input's module becomes the program. A symbol of another module moves into it, or is
// replaced by the one that wins its name. Its body is still read by the module that it came from.
#pragma once

#include "target/entry_points.h"

typedef struct Linker Linker;

// ---- Building the program, in this order

// For text, all that the inputs hold is kept, unless there are entries. It lasts as the guard does.
Linker *link_create(Context *ctx, bool is_for_text);
// Takes a module that was just read from ctx->source. Inputs come before libraries.
void link_add_input(Linker *k, Module *module, size_t size);
void link_add_library(Linker *k, Module *module, size_t size);
// Gives each name to one definition, by LLVM's rules, and returns the program.
Module *link_join(Linker *k);
// Makes the program whole: these are its entry points, and it exports nothing.
void link_choose_entries(Linker *k, uint32_t count, const Str *names);
// Starts the worklist from the entry points, which must be marked, and maybe from the exports. A
// lone input's bodies stay pending where they can.
void link_start(Linker *k, bool has_exports);

// ---- Reading what is reached

// Loads all that is reached, and takes the rest out of the module.
void link_load_all(Linker *k);
// Whether `test`, which looks at the module's symbols and holds for them, also holds for those that
// are reached. It reads as few bodies as it can, and keeps only the first of them.
bool link_holds_for_reached(Linker *k, bool (*test)(void *), void *argument);
// Takes out of the module what is not reached, as link_load_all does, but leaves most bodies of a
// large input pending. `visit`, which may be null, sees each of those before it is freed.
typedef void BodyVisitor(void *argument, Symbol *function);
void link_survey(Linker *k, BodyVisitor *visit, void *argument);
// Loads one of those.
void link_load(Linker *k, Symbol *function);
// The reached definition after `previous`, or with null the first; null at the end. Each must get
// link_stream before the next is asked for.
Symbol *link_next_function(Linker *k, const Symbol *previous);
// As stream_begin, and follows what the body refers to.
ArenaMark link_stream(Linker *k, Symbol *function);
// Whether what is reached uses a function other than by calling it. All must be surveyed or loaded.
bool link_takes_function_addresses(const Linker *k);
// Works out anew what is reached, once constructors have run and maybe other code has gone.
void link_drop_unreached(Linker *k);

// ---- For passes

// The function of this name from the user's libraries, or else from `bitcode`, which must outlast
// the compile and is opened on first use. Null if none defines it. It is loaded and made internal,
// with all that it reaches. The MODULE and SYMBOLS passes that have run do not see these symbols,
// so below legalize_symbols it suits only functions of legal signatures that use no memory.
Symbol *link_library_function(Linker *k, Str bitcode, Str name);
