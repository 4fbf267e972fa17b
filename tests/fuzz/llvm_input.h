// What the fuzzers of the LLVM readers do with an input.
#pragma once

#include "validate.h"

static inline SpryStatus compile_to(SpryOutput output, const void *data, size_t size) {
    SpryOptions *options = spry_options_create();
    spry_options_set_output(options, output);
    spry_options_allow_extension(options, "all", true);
    SpryResult *result;
    SpryStatus status = spry_compile(options, "input", data, size, &result);
    validate(result);
    spry_result_destroy(result);
    spry_options_destroy(options);
    return status;
}

// What can be written as text again goes on through the back end.
static inline void try_llvm_input(const void *data, size_t size) {
    if (compile_to(SPRY_OUTPUT_LLVM, data, size) == SPRY_OK)
        compile_to(SPRY_OUTPUT_SPIRV, data, size);
}
