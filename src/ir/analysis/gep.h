// The bytes that the indices of a getelementptr add to its pointer.
#pragma once

#include "ir/module.h"

// What one index adds: `bytes`, times `index` unless that is null.
typedef struct GepStep {
    Value *index;
    int64_t bytes;
} GepStep;

// Start one as (GepWalk){layout, the GEP's element type}, and give it each index in turn.
typedef struct GepWalk {
    Layout *layout;
    Type *type; // what the indices so far have selected
    bool has_started;
} GepWalk;

GepStep gep_step(GepWalk *walk, Value *index);
// These add all the steps of an operation or a constant expression to `offset`, modulo 2^64. False
// if one is not constant.
bool gep_add_offset(Layout *layout, const Op *gep, uint64_t *offset);
bool const_gep_add_offset(Layout *layout, const Expression *gep, uint64_t *offset);
