// How the fuzzers compile an input. Its size chooses the options, since any byte of it has a
// meaning already. What follows a separator is a second module, to be linked.
#pragma once

#include "validate.h"

#include <string.h>

// seeds.py knows it too.
#define SEPARATOR "\n--- linked\n"

typedef struct Choice {
    const char *environment;
    unsigned minor_version;
    bool has_extensions, has_addresses;
} Choice;

// Their number is prime, so that choices by the size's other factors combine with each.
static const Choice choices[] = {
    {NULL, 6},
    {NULL, 3},
    {NULL, 6, .has_extensions = true},
    {"vulkan1.1", 6},
    {"vulkan1.3", 6},
    {"vulkan1.3", 6, .has_extensions = true},
    {"vulkan1.2", 6, .has_addresses = true},
};

static inline SpryOptions *choose_options(SpryOutput output, size_t size) {
    const Choice *choice = &choices[size % (sizeof choices / sizeof *choices)];
    SpryOptions *options = spry_options_create();
    spry_options_set_output(options, output);
    if (choice->environment)
        spry_options_set_target_env(options, choice->environment);
    spry_options_set_max_version(options, 1, choice->minor_version);
    spry_options_set_physical_storage_buffers(options, choice->has_addresses);
    if (choice->has_extensions) {
        spry_options_allow_extension(options, "all", true);
        spry_options_set_debug_info(options, SPRY_DEBUG_INFO_NONSEMANTIC_SHADER_100);
    }
    return options;
}

static inline const char *find_separator(const void *data, size_t size) {
    return size ? memmem(data, size, SEPARATOR, strlen(SEPARATOR)) : NULL;
}

// Null if it is refused. The caller destroys it.
static inline SpryResult *compile_input(SpryOutput output, const void *data, size_t size) {
    SpryOptions *options = choose_options(output, size);
    SpryInput inputs[2] = {{"input", data, size}};
    size_t count = 1;
    const char *separator = find_separator(data, size);
    if (separator) {
        inputs[0].size = (size_t)(separator - (const char *)data);
        inputs[1] = (SpryInput){"linked", separator + strlen(SEPARATOR),
                                size - inputs[0].size - strlen(SEPARATOR)};
        if (size % 2)
            spry_options_add_library(options, inputs[1].name, inputs[1].data, inputs[1].size);
        else
            count = 2;
        // Most of the tests' kernels have this name.
        if (size % 3 == 0 && memmem(data, size, "test", strlen("test")))
            spry_options_add_entry(options, "test");
    }
    SpryResult *result;
    spry_compile_inputs(options, inputs, count, &result);
    validate(result);
    spry_options_destroy(options);
    return result;
}

// What can be written as LLVM's text goes on through the back end.
static inline void try_input(const void *data, size_t size) {
    SpryResult *text = compile_input(SPRY_OUTPUT_LLVM, data, size);
    if (text)
        spry_result_destroy(compile_input(SPRY_OUTPUT_SPIRV, data, size));
    spry_result_destroy(text);
}
