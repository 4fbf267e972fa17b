// Intrinsics, as the readers, the verifier and the passes see them.
//
// An ID below INTRINSIC_COUNT is built in. Those of loaded intrinsics follow.
#pragma once

#include "intrinsics/ids.gen.h"
#include "ir/builder.h"
#include "support/text.h"

// Called by a reader once all symbols are declared, before any body is handed on. It gives each
// llvm.* function its ID, attributes and immediate parameters, renames old and wrongly mangled
// ones, and fails on a wrong signature.
void intrinsics_resolve(Module *module);
// Rewrites a function's calls to old forms of intrinsics. It returns at once if the module has
// none.
void intrinsics_upgrade_calls(Module *module, Symbol *function);

// The declaration for these overload types, which is added if it is not there.
Symbol *intrinsic_declare(Module *module, uint32_t id, uint32_t count, Type *const *overloads);
// The same from a plain or mangled name and a function type. Null if the name is unknown or the
// type does not fit. An old form is accepted, and calls to it need intrinsics_upgrade_calls.
Symbol *intrinsic_declare_by_type(Module *module, Str name, Type *function_type);
// The function, of the same type, that takes the calls to a loaded intrinsic. It is declared if it
// is not there. Null if the intrinsic's record has no LowersTo.
Symbol *intrinsic_lowered_callee(Module *module, const Symbol *declaration);

// From a plain or mangled name, or else INTRINSIC_NONE.
uint32_t intrinsic_lookup(const Context *ctx, Str name);
// Such as "llvm.sadd.with.overflow".
Str intrinsic_base_name(const Context *ctx, uint32_t id);
// What a declaration must look like, in words. It lives in the scratch arena.
const char *intrinsic_expected_signature(Context *ctx, uint32_t id);

// Adds the intrinsics of a .td file to the context. If `text.data` is null, the file is read.
void intrinsics_load(Context *ctx, Str file_name, Str text, uint32_t folder_count,
                     const Str *include_folders);
