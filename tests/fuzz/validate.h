// What compiles must pass spirv-val, which has to be on the PATH.
#pragma once

#include <spry/spry.h>

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

// Most mutations leave the output as it was, and a process for each would be slow.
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

// Accepts null, and text.
static inline void validate(const SpryResult *result) {
    if (!spry_result_words(result) || !is_new_output(result))
        return;
    signal(SIGPIPE, SIG_IGN);
    FILE *validator = popen("spirv-val -", "w");
    if (!validator)
        abort();
    fwrite(spry_result_data(result), 1, spry_result_size(result), validator);
    if (pclose(validator) != 0)
        abort();
}
