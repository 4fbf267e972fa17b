// The names of the members of structs, which only debug info has.
#pragma once

#include "ir/module.h"

// From the name of each struct that a global's type leads to, to a tuple of strings. The tuple is
// empty if different structs have that name.
StrMap find_member_names(Arena *arena, const Module *module);
