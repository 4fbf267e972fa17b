// What the passes share that make a program of what a front end wrote for another machine.
#pragma once

#include "ir/rewrite/cleanup.h"
#include "lower/lower.h"

#define FOR_EACH_BODY(function, module)                                                            \
    FOR_EACH_SYMBOL (function, module)                                                             \
        if (function_body(function)->first)

// The constant with other items. They may be of other types, if `type` is to match.
Attr *with_items(Context *ctx, const Attr *constant, Type *type, Attr *const *items);
// Wherever a constant that holds an address is a key of `replacements`, puts the value, which is of
// the same type. Direct calls keep their callees. The map, in l->arena, is spoilt.
void replace_constants(Lowering *l, Map *replacements);
// Copies a byval argument, padding included.
void build_copy(Builder *b, Value *to, Value *from, Type *type);
// Whether it is an alloca of one pointer, which is only loaded and stored.
bool is_pointer_slot(const Op *op);

// ---- Panics (panics.c)

// Whether it is only declared, and never returns.
bool is_missing_panic(Lowering *l, const Symbol *function);
// It ends the block.
void build_trap(Builder *b);

// ---- Pointers narrower than the target's (narrow_pointers.c)

// The integer, or vector of them, that holds a value of this type in memory; or null.
Type *narrow_pointer_bits(Lowering *l, Type *type);
// Leaves narrow pointers only in registers and in the slots that it adds to `slots`.
void convert_narrow_pointers(Lowering *l, Symbol *function, Map *slots);
