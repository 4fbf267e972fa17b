// Debug info in SPIR-V, as the rest of the back end calls it. Nothing here fails on bad metadata:
// what cannot be expressed is left out or made vaguer.
#pragma once

#include "spirv/emitter.h"

// Sets e->debug_info, if the module has debug info and the target wants it.
void debug_begin(Emitter *e);
// The rest are called only if that is set. This one writes the operation's scope and line, and for
// an OP_DEBUG the variable's value too.
void debug_note_op(Emitter *e, const Op *op);
void debug_finish(Emitter *e);
