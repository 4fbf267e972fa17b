// Lowered IR to SPIR-V, a function at a time.
#pragma once

#include "support/arena.h"
#include "target/entry_points.h"

typedef struct Emitter Emitter;
typedef VEC(uint32_t) Words;

// The finished module will be in `output`; all else lasts until the current guard is left.
Emitter *spirv_begin(Module *module, const Target *target, Arena *output);
// The body is not needed afterwards.
void spirv_add_function(Emitter *e, Symbol *function);
Words spirv_finish(Emitter *e);
// Null unless the module is for Vulkan. It is in `output` too.
struct Reflection *spirv_reflection(Emitter *e);
