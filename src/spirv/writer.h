// The words of a SPIR-V module: a buffer for each section, and what the module needs so far.
#pragma once

#include "spirv/spirv.h"

typedef uint32_t Id;

typedef enum Section {
    SECTION_CAPABILITIES,
    SECTION_EXTENSIONS,
    SECTION_IMPORTS,
    SECTION_MEMORY_MODEL,
    SECTION_ENTRY_POINTS,
    SECTION_EXECUTION_MODES,
    SECTION_STRINGS, // and OpSource
    SECTION_NAMES,
    SECTION_ALIASING,
    SECTION_DECORATIONS,
    SECTION_GLOBALS, // types, constants and variables
    SECTION_DEBUG_INFO,
    SECTION_DECLARATIONS,
    SECTION_FUNCTIONS,
    SECTION_COUNT
} Section;

typedef struct Writer {
    Context *ctx;
    const Target *target;
    Arena *arena, *output;
    const Op *op; // what is being written, for errors
    Words sections[SECTION_COUNT];
    Id bound;
    Id next_low_id, low_id_end; // see reserve_low_ids
    uint32_t variable_count;
    uint32_t version;
    bool extensions[EXTENSION_COUNT];
    Map capabilities;
    Map decorations; // those of operations with metadata, which may ask for one again
    StrMap interned, imports, strings;
} Writer;

// Of one instruction.
enum { MOST_WORDS = 0xFFFF };
_Noreturn void fail_too_long(Writer *w);

// Passes words as a count and an array.
#define WORDS(...) LIST(uint32_t, __VA_ARGS__)

static inline Id new_id(Writer *w) {
    return w->bound++;
}

// Sets ids aside for so many variables, and for the built-in ones. Intel's GPU compiler misreads an
// entry point that lists an id above 65535, and a variable gets its id when it is first used.
void reserve_low_ids(Writer *w, uint32_t variable_count);

void write_instruction(Writer *w, Section section, SpvOp opcode, uint32_t count,
                       const uint32_t *operands);
// For instructions with strings or of any length: begin, put words, end.
uint32_t begin_instruction(Writer *w, Section section, SpvOp opcode);
void put_words(Writer *w, Section section, uint32_t count, const uint32_t *words);
void put_string(Writer *w, Section section, Str text);
void end_instruction(Writer *w, Section section, uint32_t start);

// The one type (`type` is 0) or constant with this opcode and these operands.
Id intern(Writer *w, SpvOp opcode, Id type, uint32_t count, const uint32_t *operands);
// A new one each time, for what is decorated.
Id declare(Writer *w, SpvOp opcode, Id type, uint32_t count, const uint32_t *operands);
Id intern_string(Writer *w, Str text);
Id import_instructions(Writer *w, const char *set);
void write_name(Writer *w, Id id, Str name);
void write_member_name(Writer *w, Id type, uint32_t member, Str name);
// Whether the id lacks this decoration, which it counts as having from now on.
bool is_new_decoration(Writer *w, Id id, uint32_t decoration, uint32_t first_operand);
void decorate(Writer *w, Id id, SpvDecoration decoration, uint32_t count, const uint32_t *operands);

void require_capability(Writer *w, SpvCapability capability);
// For one that an allowed extension implies.
void declare_extension(Writer *w, Extension extension);
// These fail with the flag to use if the target forbids it. `what` is the subject of the message.
void require_extension(Writer *w, Extension extension, const char *what);
void require_version(Writer *w, uint32_t version, const char *what);

// Joins the sections behind a header.
Words writer_finish(Writer *w);
