// The limits on input. Past one, Spry refuses with a message that names it.
#pragma once

enum {
    LIMIT_INPUT_BYTES = 1 << 30,
    LIMIT_LINKED_BYTES = 0x7FFFFFFF, // of all inputs and libraries
    LIMIT_APPENDED_ITEMS = 1 << 20,  // in an appending variable that is linked
    // Depth of types, constants, attributes and regions. It keeps recursion within a small stack.
    LIMIT_NESTING = 200,
    // What the IR holds.
    LIMIT_INTEGER_BITS = 1 << 24,
    // What compiles to SPIR-V.
    LIMIT_COMPILED_INTEGER_BITS = 4096,
    LIMIT_VECTOR_LENGTH = 1 << 16,
    // Operations that lowering may add: a base, and so many more for each byte of input.
    LIMIT_EXPANSION_BASE = 1 << 20,
    LIMIT_EXPANSION_PER_BYTE = 2,
    // For global constructors: an operation that is run, or a byte that is allocated.
    LIMIT_EVALUATION_STEPS = 1 << 24,
};
