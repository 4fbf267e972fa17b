// Decides which extensions are allowed, from the options and the rows of extensions.def.
#include "target/extensions.h"

#include "target/grammar.h"

// Which drivers have an extension. Spry gives the same results without a rare one, so "all" is no
// reason to use it: the options must name it.
typedef enum Drivers { ANY, OPENCL, RARE_ON_VULKAN, RARE } Drivers;

static const struct {
    bool is_chosen;
    uint8_t drivers, minor_version;
    char left_out_for[24];
} rows[EXTENSION_COUNT] = {
#define EXTENSION(name, drivers, minor_version, ...) [SPV_##name] = {true, drivers, minor_version},
#define LEFT_OUT(name, family) [SPV_##name] = {.left_out_for = {family}},
#include "target/extensions.def"
};

bool extension_is_chosen(Extension extension) {
    return rows[extension].is_chosen;
}

const char *extension_left_out_for(Extension extension) {
    return *rows[extension].left_out_for ? rows[extension].left_out_for : NULL;
}

bool extension_is_core(Extension extension, uint32_t version) {
    uint32_t minor = rows[extension].minor_version;
    return minor && SPIRV_VERSION(1, minor) <= version;
}

bool target_allow(Target *target, Str extension, bool is_allowed) {
    bool is_all = str_is(extension, "all"), exists = false;
    for (Extension i = 0; i < EXTENSION_COUNT; i++) {
        if (!is_all && !str_is(extension, extension_name(i)))
            continue;
        target->allowed[i] = is_allowed && !extension_left_out_for(i);
        target->named[i] = target->allowed[i] && (!is_all || target->named[i]);
        exists = true;
    }
    return exists;
}

// Vulkan has only one of Intel's.
static bool suits_platform(const Target *target, Extension extension) {
    if (target_has(target, INTEL_EXTENSIONS) || extension == SPV_INTEL_shader_integer_functions2)
        return true;
    Str name = str_from(extension_name(extension));
    return rows[extension].drivers != OPENCL && !str_starts_with(name, "SPV_INTEL_") &&
           !str_starts_with(name, "SPV_ALTERA_");
}

void check_extension(Context *ctx, const Op *op, const Target *target, Extension extension,
                     const char *what) {
    if (!suits_platform(target, extension))
        fail_at(ctx, op, "%s needs %s, which is for OpenCL and not for Vulkan", what,
                extension_name(extension));
}

static bool uses_matrices(const Module *module) {
    FOR_EACH_SYMBOL (symbol, module)
        if (str_contains(symbol_name(symbol), "__spirv_") &&
            str_contains(symbol_name(symbol), "Matrix"))
            return true;
    return false;
}

static bool is_one_of_all(const Target *target, const Module *module, Extension extension) {
    Drivers drivers = rows[extension].drivers;
    if (drivers == RARE || (drivers == RARE_ON_VULKAN && target_has(target, SHADERS)))
        return false;
    // Only a matrix cannot hold its bfloats as integers.
    return extension != SPV_KHR_bfloat16 || uses_matrices(module);
}

void narrow_extensions(Target *target, const Module *module) {
    for (Extension i = 0; i < EXTENSION_COUNT; i++)
        target->allowed[i] = target->allowed[i] && suits_platform(target, i) &&
                             (target->named[i] || is_one_of_all(target, module, i));
}
