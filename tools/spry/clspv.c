// The flags of clspv, which clspv.def lists.
#include "command.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct ClspvFlag ClspvFlag;
// The value is null for a switch that has none.
typedef void Apply(Request *request, const ClspvFlag *flag, char *value);

struct ClspvFlag {
    const char *name;
    Apply *apply;
    unsigned number;
    const char *text;
};

// What clspv leaves out of the interface unless a flag asks for it.
enum {
    LEAST_INTERFACE = SPRY_INTERFACE_ONE_DISPATCH | SPRY_INTERFACE_NO_GLOBAL_OFFSET |
                      SPRY_INTERFACE_CONSTANTS_IN_CODE
};

_Noreturn static void refuse(const ClspvFlag *flag, const char *value, const char *choices) {
    die(EXIT_BAD_USAGE, "--%s cannot be '%s'; it takes %s", flag->name, value, choices);
}

static bool is_among(const char *value, const char *choices) {
    char words[64], *rest = words;
    snprintf(words, sizeof words, "%s", choices);
    for (const char *word; (word = strsep(&rest, " "));)
        if (strcmp(word, value) == 0)
            return true;
    return false;
}

static bool is_on(const ClspvFlag *flag, const char *value) {
    if (value && !is_among(value, "0 1 false true"))
        refuse(flag, value, "0 or 1");
    return !value || is_among(value, "1 true");
}

static void check_choice(Request *request, const ClspvFlag *flag, char *value) {
    (void)request;
    if (!is_among(value, flag->text))
        refuse(flag, value, flag->text);
}

static void set_version(Request *request, const ClspvFlag *flag, char *value) {
    if (!is_among(value, "1.3 1.4 1.5 1.6"))
        refuse(flag, value, "1.3 to 1.6, since kernels need Vulkan 1.1");
    unsigned minor = (unsigned)(value[2] - '0');
    const char *platform = minor == 3 ? "vulkan1.1" : "vulkan1.2";
    spry_options_set_target_env(request->options, minor == 6 ? "vulkan1.3" : platform);
    spry_options_set_max_version(request->options, 1, minor);
    request->stands_in = true;
}

static void set_limit(Request *request, const ClspvFlag *flag, char *value) {
    static const char *const choices[] = {
        [SPRY_LIMIT_PUSH_CONSTANTS] = "a number of bytes, at least 128",
        [SPRY_LIMIT_UNIFORM_BUFFER] = "a number of bytes, at least 16384",
        [SPRY_LIMIT_PRINTF_BUFFER] = "a number of bytes, from 8 to 2 GiB",
    };
    char *end;
    unsigned long long bytes = strtoull(value, &end, 10);
    if (*end || bytes > UINT32_MAX ||
        spry_options_set_limit(request->options, flag->number, (uint32_t)bytes) != SPRY_OK)
        refuse(flag, value, choices[flag->number]);
}

static void choose_interface(Request *request, unsigned choice, bool is_chosen) {
    request->interface_named |= choice;
    request->interface_chosen &= ~choice;
    if (is_chosen)
        request->interface_chosen |= choice;
}

static void add_to_interface(Request *request, const ClspvFlag *flag, char *value) {
    choose_interface(request, flag->number, is_on(flag, value));
}

static void take_from_interface(Request *request, const ClspvFlag *flag, char *value) {
    choose_interface(request, flag->number, !is_on(flag, value));
}

static void record_types(Request *request, const ClspvFlag *flag, char *value) {
    spry_options_set_kernel_arg_types(request->options, is_on(flag, value));
}

static void request_mode(Request *request, const ClspvFlag *flag, char *value) {
    for (const char *width; (width = strsep(&value, ","));) {
        if (!is_among(width, "16 32 64"))
            refuse(flag, width, "a list of 16, 32 and 64");
        unsigned bits = (unsigned)strtoul(width, NULL, 10);
        if (spry_options_request_float_mode(request->options, flag->number, bits) != SPRY_OK)
            die(EXIT_BAD_USAGE, "subnormals of %u bits cannot be both preserved and flushed", bits);
    }
}

static void round_correctly(Request *request, const ClspvFlag *flag, char *value) {
    spry_options_set_exact_divide_sqrt(request->options, is_on(flag, value));
}

static void allow_type(Request *request, const ClspvFlag *flag, char *value) {
    spry_options_allow_capability(request->options, flag->text, is_on(flag, value));
}

static void forbid_storage(Request *request, const ClspvFlag *flag, char *value) {
    for (const char *place; (place = strsep(&value, ","));) {
        char name[48];
        if (strcmp(place, "ssbo") == 0)
            snprintf(name, sizeof name, "StorageBuffer%uBitAccess", flag->number);
        else if (strcmp(place, "ubo") == 0)
            snprintf(name, sizeof name, "UniformAndStorageBuffer%uBitAccess", flag->number);
        else if (strcmp(place, "pushconstant") == 0)
            snprintf(name, sizeof name, "StoragePushConstant%u", flag->number);
        else
            refuse(flag, place, "a list of ssbo, ubo and pushconstant");
        spry_options_allow_capability(request->options, name, false);
    }
}

static const ClspvFlag flags[] = {
#define FLAG(name, argument, ...) {name, __VA_ARGS__},
#include "clspv.def"
};

void apply_clspv_flag(Request *request, const char *name, char *value) {
    const ClspvFlag *flag = flags;
    while (strcmp(flag->name, name) != 0)
        flag++;
    if (flag->apply)
        flag->apply(request, flag, value);
}

void finish_clspv_flags(Request *request) {
    unsigned implied = request->stands_in ? LEAST_INTERFACE & ~request->interface_named : 0;
    spry_options_set_kernel_interface(request->options, request->interface_chosen | implied);
}
