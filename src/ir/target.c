// Reading the target from a triple, such as spirv64v1.2-unknown-unknown or
// spirv1.6-unknown-vulkan1.3-compute.
#include "ir/target.h"

const char extension_names[EXTENSION_COUNT][48] = {
#define EXTENSION(name) "SPV_" #name,
#include "ir/extensions.def"
#undef EXTENSION
};

// The N of a text that is "1.N", or else -1.
static int minor_version(Str text) {
    uint64_t minor;
    bool ok = str_take_prefix(&text, "1.") && str_take_number(&text, &minor) && !text.length;
    return ok && minor <= 9 ? (int)minor : -1;
}

static void cap_version(Target *target, uint32_t minor) {
    target->max_version = MIN(target->max_version, SPIRV_VERSION(1, minor));
}

static void resolve_vulkan(Target *target, Str system) {
    if (!target->api_version) {
        int minor = str_take_prefix(&system, "vulkan") ? minor_version(system) : -1;
        target->api_version = 10 + (uint32_t)(minor < 1 ? 2 : minor);
    }
    cap_version(target, target->api_version == 11 ? 3 : target->api_version == 12 ? 5 : 6);
    // Without it, Vulkan 1.1 cannot be told to keep NaNs, infinities and the sign of zero.
    target->extensions |= (uint64_t)1 << SPV_KHR_float_controls;
}

static void check_layout(Target *target, const Module *module) {
    Op place = {.value.code = OP_MODULE, .origin = module->layout_origin};
    if (module->layout.big_endian)
        fail_at(module->ctx, &place, "the data layout is big-endian, and SPIR-V devices are not");
    target->pointer_bits = layout_pointer_bits(&module->layout, SPACE_GLOBAL);
    if (target->pointer_bits != 32 && target->pointer_bits != 64)
        fail_at(module->ctx, &place, "the data layout has %u-bit pointers; SPIR-V's have 32 or 64",
                target->pointer_bits);
}

static bool has_shader(const Module *module) {
    FOR_EACH_SYMBOL (symbol, module)
        if (function_attribute(symbol, "hlsl.shader"))
            return true;
    return false;
}

void target_resolve(Target *target, const Module *module) {
    Str rest = module->triple;
    Str machine = str_take_until(&rest, '-');
    target->is_amd = str_is(str_take_until(&rest, '-'), "amd");
    Str system = str_take_until(&rest, '-');
    if (machine.length && !str_take_prefix(&machine, "spir"))
        fail_at(module->ctx, &(Op){.value.code = OP_MODULE, .origin = module->triple_origin},
                "this IR is for the target '%.*s', not for SPIR-V" NOTE
                "compile the source for SPIR-V, as in: clang --target=spirv64 -emit-llvm -c",
                STR_ARG(module->triple));
    bool is_logical = str_take_prefix(&machine, "v");
    if (str_take_prefix(&machine, "32") || str_take_prefix(&machine, "64"))
        is_logical = false;
    str_take_prefix(&machine, "v");
    if (minor_version(machine) >= 0)
        cap_version(target, (uint32_t)minor_version(machine));
    if (target->api == API_FROM_TRIPLE)
        target->api = str_starts_with(system, "vulkan") || (is_logical && has_shader(module))
                          ? API_VULKAN
                          : API_OPENCL;
    if (target_is_vulkan(target))
        resolve_vulkan(target, system);
    else if (target->api_version && target->api_version < 30)
        cap_version(target, target->api_version == 22 ? 2 : 0);
    // To ask for this format is to allow its extension.
    if (target->debug_format == DEBUG_FORMAT_SHADER)
        target->extensions |= (uint64_t)1 << SPV_KHR_non_semantic_info;
    check_layout(target, module);
}
