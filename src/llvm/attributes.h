// LLVM's keyword attributes, and how a reader collects them into the form of LLVM 22.
#pragma once

#include "ir/constant.h"

typedef enum AttributeSyntax {
    SYNTAX_NONE,
    SYNTAX_ALIGN,
    SYNTAX_NUMBER,
    SYNTAX_TYPE,
    SYNTAX_UNWIND_TABLE,
    SYNTAX_ALLOC_SIZE, // two numbers of 32 bits; the second is all ones if absent
    SYNTAX_VSCALE,     // likewise, but it repeats the first
    SYNTAX_ALLOC_KIND,
    SYNTAX_MEMORY,
    SYNTAX_FLOAT_CLASS,
    SYNTAX_RANGE,
    SYNTAX_RANGES,
    SYNTAX_CAPTURES,
    SYNTAX_EXTENT, // LLVM 23 may add a number of bytes
    SYNTAX_DENORMALS,
} AttributeSyntax;

typedef enum AttributeCode {
    ATTRIBUTE_UNKNOWN,
#define ATTRIBUTE(keyword, syntax) ATTRIBUTE_##keyword,
#include "ir/tables/llvm_attributes.def"
#undef ATTRIBUTE
    ATTRIBUTE_LIMIT
} AttributeCode;

typedef struct AttributeInfo {
    char keyword[35];
    uint8_t syntax;
} AttributeInfo;

extern const AttributeInfo attribute_infos[ATTRIBUTE_LIMIT];

#define TYPED_ATTRIBUTE_MATTERS "one that takes a type may change how a value is passed"

// The number of a memory attribute has two bits, read and write, for each kind of memory.
enum { MEMORY_KINDS = 6, MEMORY_OTHER = 3, MEMORY_READ_ALL = 0x555, MEMORY_ALL = 0xFFF };

// The attributes at one position. Set `ctx` and `arena`, and leave the rest zero.
typedef struct AttributeSet {
    Context *ctx;
    Arena *arena;
    bool of_function;
    uint32_t denied_memory; // by the attributes that came before memory(...)
    VEC(NamedAttr) entries;
    Attr *keywords[ATTRIBUTE_LIMIT];
} AttributeSet;

// `value` is null for a bare keyword.
void attribute_set_add(AttributeSet *set, AttributeCode code, Attr *value);
void attribute_set_add_number(AttributeSet *set, AttributeCode code, uint64_t number);
void attribute_set_add_string(AttributeSet *set, Str name, Str value);
// `dictionary` may be null.
void attribute_set_add_all(AttributeSet *set, const Attr *dictionary);
// Returns a dictionary, or null for no attributes, and empties the set.
Attr *attribute_set_finish(AttributeSet *set);
// From a dictionary or null for each position.
Attr *attribute_list(Context *ctx, uint32_t count, Attr *const *dictionaries);
