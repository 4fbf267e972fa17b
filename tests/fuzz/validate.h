// What compiles must pass spirv-val, whose library is linked in.
#pragma once

#include <spirv-tools/libspirv.h>
#include <spry/spry.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Most mutations leave the output as it was, and validating takes longer than compiling.
static inline bool is_new_output(const SpryResult *result) {
    static uint64_t seen[1 << 18];
    uint64_t hash = 1;
    for (size_t i = 0; i < spry_result_word_count(result); i++)
        hash = (hash ^ spry_result_words(result)[i]) * 0x9E3779B97F4A7C15U + (hash >> 29);
    uint64_t *slot = &seen[hash >> 46];
    bool is_new = *slot != hash;
    *slot = hash;
    return is_new;
}

// Where spirv-val is behind the extensions' specifications.
static inline bool is_validators_fault(const char *complaint) {
    static const char *const known[] = {
        "Invalid capability operand",           // newer than its grammar
        "CacheControlLoadINTEL multiple times", // there may be one for each level
        "CacheControlStoreINTEL multiple times",
    };
    for (size_t i = 0; i < sizeof known / sizeof *known; i++)
        if (strstr(complaint, known[i]))
            return true;
    return false;
}

// Accepts null, and text.
static inline void validate(const SpryResult *result) {
    if (!spry_result_words(result) || !is_new_output(result))
        return;
    bool is_shader = spry_result_entry_point(result, 0) != NULL;
    spv_context context = spvContextCreate(is_shader ? SPV_ENV_VULKAN_1_3 : SPV_ENV_UNIVERSAL_1_6);
    spv_validator_options options = spvValidatorOptionsCreate();
    spvValidatorOptionsSetFriendlyNames(options, false);
    spv_const_binary_t binary = {spry_result_words(result), spry_result_word_count(result)};
    spv_diagnostic diagnostic = NULL;
    if (spvValidateWithOptions(context, options, &binary, &diagnostic) != SPV_SUCCESS &&
        !(diagnostic && is_validators_fault(diagnostic->error))) {
        fprintf(stderr, "invalid output: %s\n", diagnostic ? diagnostic->error : "");
        abort();
    }
    spvDiagnosticDestroy(diagnostic);
    spvValidatorOptionsDestroy(options);
    spvContextDestroy(context);
}
