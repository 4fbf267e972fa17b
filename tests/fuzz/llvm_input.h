// What the fuzzers of the LLVM readers do with an input.
#pragma once

#include "validate.h"

// The size chooses the options, since any byte of the input has a meaning already.
static inline SpryStatus compile_to(SpryOutput output, const void *data, size_t size) {
    SpryOptions *options = spry_options_create();
    spry_options_set_output(options, output);
    if (size % 3 == 1) {
        spry_options_allow_extension(options, "all", true);
        spry_options_set_debug_info(options, SPRY_DEBUG_INFO_NONSEMANTIC_SHADER_100);
    } else if (size % 3 == 2) {
        spry_options_set_max_version(options, 1, 3);
    }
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
