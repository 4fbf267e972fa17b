// The state of the LLVM text writer, and what its files share. It writes the syntax of LLVM 22.
#pragma once

#include "ir/module.h"
#include "ir/names.h"
#include "target/grammar.h"

// Things that are written later under a number, in the order of their first use.
typedef struct Numbering {
    Map numbers; // each plus one
    VEC(const void *) objects;
} Numbering;

typedef struct LlvmWriter {
    Context *ctx;
    Module *module;
    Arena *arena;
    Text *out;
    const Target *target; // of IR that is being lowered, or else null
    const Op *op;         // what is being written, for errors
    Numbering structs, unnamed_structs, unnamed_symbols, groups, nodes;
    StrMap attribute_codes;
    Map names; // what names_at gave

    Symbol *function;
    uint32_t *value_numbers; // by index; UINT32_MAX for a parameter that has a name
    // Constants that LLVM 22 cannot express are computed before each operation that uses them.
    const Op *user;
    Numbering computed;
    Map needs_code, computed_for;
} LlvmWriter;

static inline void lw_put(LlvmWriter *w, const char *text) {
    text_put(w->out, text);
}

// Puts a space after it.
static inline void lw_word(LlvmWriter *w, Str word) {
    text_put_str(w->out, word);
    if (word.length)
        text_put_char(w->out, ' ');
}

// ---- values.c
uint32_t lw_number(LlvmWriter *w, Numbering *numbering, const void *object);
// As names_at, but quick.
Str lw_name_of(LlvmWriter *w, Names family, uint64_t number);
void lw_name(LlvmWriter *w, char sigil, Str name);
void lw_type(LlvmWriter *w, const Type *type);
void lw_struct_body(LlvmWriter *w, const Type *type);
void lw_flags(LlvmWriter *w, Opcode code, uint16_t flags);
// Whether only instructions can express it.
bool lw_needs_code(LlvmWriter *w, const Attr *constant);
// The operands of a constant expression, in the syntax of its instruction.
void lw_expression(LlvmWriter *w, const Attr *constant, bool is_instruction);
void lw_mask(LlvmWriter *w, const Type *result, const Attr *positions);
void lw_value(LlvmWriter *w, const Value *value);
void lw_typed_value(LlvmWriter *w, const Value *value);

// ---- attributes.c
// Each is followed by a space. `dictionary` may be null.
void lw_attributes(LlvmWriter *w, const Attr *dictionary, bool in_group);
// " #N" for the function's attributes in the list, if it has any.
void lw_group_use(LlvmWriter *w, const Attr *list);
void lw_convention(LlvmWriter *w, uint32_t convention);

// ---- metadata.c
void lw_metadata(LlvmWriter *w, const Attr *metadata);
void lw_attachments(LlvmWriter *w, const Op *op, const char *separator);
// The named metadata, and then every node that has been referred to.
void lw_all_metadata(LlvmWriter *w);

// ---- body.c
// Gives the values their numbers, which the header needs too.
void lw_begin_function(LlvmWriter *w, Symbol *function);
void lw_body(LlvmWriter *w);
