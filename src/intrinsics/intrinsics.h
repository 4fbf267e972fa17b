// Intrinsics, as the readers, the verifier and the passes see them.
#pragma once

#include "ir/builder.h"
#include "support/text.h"

// Called by a reader once all symbols are declared, before any body is handed on. It gives each
// llvm.* function its ID and immediate parameters, renames old and wrongly mangled ones, and
// fails on a wrong signature.
void intrinsics_resolve(Module *module);
// Rewrites a function's calls to old forms of intrinsics. It returns at once if the module has
// none.
void intrinsics_upgrade_calls(Module *module, Symbol *function);
// The declaration for these overload types, which is added if it is not there.
Symbol *intrinsic_declare(Module *module, uint32_t id, uint32_t count, Type *const *overloads);
// Such as "llvm.sadd.with.overflow".
Str intrinsic_base_name(const Context *ctx, uint32_t id);
// Adds the intrinsics of a .td file to the context.
void intrinsics_load(Context *ctx, Str file_name, Str text, uint32_t folder_count,
                     const Str *include_folders);
