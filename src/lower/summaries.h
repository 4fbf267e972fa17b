// What each function does, itself or through its calls.
#pragma once

#include "ir/module.h"

// By a symbol's index, the union of the bits that `facts_of` gives for each operation that the
// function can reach. All bodies must be loaded.
uint32_t *summarize_functions(Module *module, Arena *arena, uint32_t (*facts_of)(const Op *));
