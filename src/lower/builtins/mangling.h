// Reads Itanium-mangled names, which say what LLVM's types do not: signedness and pointees.
#pragma once

#include "ir/type.h"

typedef struct MangledType {
    Type *type;    // of a number, vector or handle; else null
    Type *pointee; // likewise, of a pointer or reference
    bool is_pointer;
    bool is_unsigned; // of a pointer, whether its pointee is
    bool is_users;    // whether it is or points to a class or enumeration that OpenCL does not have
} MangledType;

enum { MANGLED_PARAM_LIMIT = 32 };

typedef struct Demangled {
    Str name;           // empty for a name in a scope, a constructor or an operator
    bool is_complete;   // whether all parameters were understood
    uint32_t count;     // of the leading parameters that were
    MangledType result; // only a template has it
    MangledType params[MANGLED_PARAM_LIMIT];
} Demangled;

// False if the name is not mangled.
bool demangle(Context *ctx, Str mangled, Demangled *out);
// The name alone, which is cheaper. One that is not mangled is returned as it is.
Str unmangled_name(Str name);
