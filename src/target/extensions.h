// Which of SPIR-V's extensions a module may use.
#pragma once

#include "target/target.h"

// Says whether there is an extension of that name, or it is "all".
bool target_allow(Target *target, Str extension, bool is_allowed);
// Once the platform is known: of what the options allow, keeps what suits that and the module.
void narrow_extensions(Target *target, const Module *module);

// Whether it has a row in extensions.def, as one that Spry emits by its own choice.
bool extension_is_chosen(Extension extension);
// What it is for, if Spry never emits it; else null.
const char *extension_left_out_for(Extension extension);
bool extension_is_core(Extension extension, uint32_t version);
// Fails at `op`, with `what` as the subject, if the platform has no such extension.
void check_extension(Context *ctx, const Op *op, const Target *target, Extension extension,
                     const char *what);
