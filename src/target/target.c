// The platforms, and how a triple names one: spirv64v1.2-unknown-unknown, or
// spirv1.6-unknown-vulkan1.3-compute.
#include "target/entry_points.h"
#include "target/extensions.h"
#include "target/grammar.h"
#include "target/scopes.h"

enum { OPENCL_1 = 1, OPENCL_2 = 2, OPENCL = OPENCL_1 | OPENCL_2, VULKAN = 4 };

static const uint8_t families_with[FEATURE_COUNT] = {
    [ALWAYS] = OPENCL | VULKAN,
#define FEATURE(name, platforms) [name] = (platforms),
#include "target/features.def"
};

// clang-format off
#define FOR_OPENCL(name, family, minor)                                                            \
    {name, "OpenCL", family, minor, SpvScopeCrossDevice, GLOBAL_MEMORY,                            \
     LOCAL_MEMORY | GLOBAL_MEMORY, {SpvCapabilityShader}}
#define FOR_VULKAN(name, minor)                                                                    \
    {name, "Vulkan", VULKAN, minor, SpvScopeDevice, SpvMemorySemanticsUniformMemoryMask,           \
     LOCAL_MEMORY | SpvMemorySemanticsUniformMemoryMask | IMAGE_MEMORY,                            \
     {SpvCapabilityKernel, SpvCapabilityAddresses, SpvCapabilityGroups}}
static const Platform platforms[] = {
    FOR_OPENCL("opencl", OPENCL_2, 6),
    FOR_OPENCL("opencl1.2", OPENCL_1, 0),
    FOR_OPENCL("opencl2.0", OPENCL_2, 0),
    FOR_OPENCL("opencl2.1", OPENCL_2, 0),
    FOR_OPENCL("opencl2.2", OPENCL_2, 2),
    FOR_OPENCL("opencl3.0", OPENCL_2, 6),
    FOR_VULKAN("vulkan1.1", 3),
    FOR_VULKAN("vulkan1.2", 5),
    FOR_VULKAN("vulkan1.3", 6),
};
// clang-format on

const Platform *platform_named(Str name) {
    for (size_t i = 0; i < COUNT_OF(platforms); i++)
        if (str_is(name, platforms[i].name))
            return &platforms[i];
    return NULL;
}

// The N of a text that is "1.N", or else -1.
static int minor_version(Str text) {
    uint64_t minor;
    bool ok = str_take_prefix(&text, "1.") && str_take_number(&text, &minor) && !text.length;
    return ok && minor <= 9 ? (int)minor : -1;
}

static void cap_version(Target *target, uint32_t minor) {
    target->max_version = MIN(target->max_version, SPIRV_VERSION(1, minor));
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
        if (symbol_is_function(symbol) && is_hlsl_shader(symbol))
            return true;
    return false;
}

static const Platform *platform_of_triple(const Module *module, Str system, bool is_logical) {
    if (!str_take_prefix(&system, "vulkan"))
        return platform_named(is_logical && has_shader(module) ? STR("vulkan1.2") : STR("opencl"));
    int minor = minor_version(system);
    if (minor > 2)
        return platform_named(STR("vulkan1.3"));
    return platform_named(minor == 1 ? STR("vulkan1.1") : STR("vulkan1.2"));
}

static void find_machine(Target *target, const Module *module) {
    Op place = {.value.code = OP_MODULE, .origin = module->triple_origin};
    target->machine = machine_of_triple(module->triple);
    if (!target->machine)
        fail_at(module->ctx, &place,
                "this IR is for the target '%.*s', which Spry does not take" NOTE
                "compile the source for SPIR-V, x86-64, AArch64, WebAssembly, NVPTX or AMDGPU",
                STR_ARG(module->triple));
    if (is_other_machine(target->machine) && !target->platform)
        fail_at(module->ctx, &place,
                "this IR is for the target '%.*s', not for SPIR-V" NOTE
                "say where it is to run, with --target-env=opencl or --target-env=vulkan1.3",
                STR_ARG(module->triple));
}

static void resolve_bfloat(Target *target) {
    if (!target_allows(target, SPV_KHR_bfloat16) ||
        target_forbids(target, SpvCapabilityBFloat16TypeKHR) ||
        target_forbids(target, SpvCapabilityInt16))
        return;
    target->features |= (uint64_t)1 << BFLOAT_TYPE;
    if (target_can_use(target, "Capability", SpvCapabilityBFloat16ArithmeticINTEL))
        target->features |= (uint64_t)1 << BFLOAT_ARITHMETIC;
}

void target_resolve(Target *target, const Module *module) {
    Str rest = module->triple;
    Str machine = str_take_until(&rest, '-');
    target->is_amd = str_is(str_take_until(&rest, '-'), "amd");
    Str system = str_take_until(&rest, '-');
    check_layout(target, module);
    find_machine(target, module);
    target->is_amd &= str_take_prefix(&machine, "spir");
    bool is_logical = str_take_prefix(&machine, "v");
    if (str_take_prefix(&machine, "32") || str_take_prefix(&machine, "64"))
        is_logical = false;
    str_take_prefix(&machine, "v");
    if (minor_version(machine) >= 0)
        cap_version(target, (uint32_t)minor_version(machine));
    if (!target->platform)
        target->platform = platform_of_triple(module, system, is_logical);
    cap_version(target, target->platform->newest_minor);
    for (uint32_t feature = 0; feature < FEATURE_COUNT; feature++)
        if (families_with[feature] & target->platform->family)
            target->features |= (uint64_t)1 << feature;
    if (target_has(target, SHADERS) && !has_shader(module))
        target->features |= (uint64_t)1 << KERNELS;
    if (target_has(target, LOGICAL_POINTERS) && target->has_device_addresses)
        target->features |= (uint64_t)1 << DEVICE_ADDRESSES;
    // Every device has so many push constants.
    if (!target->push_constant_bytes)
        target->push_constant_bytes = 128;
    if (!target->printf_buffer_bytes)
        target->printf_buffer_bytes = 1 << 20;
    narrow_extensions(target, module);
    // Without it, Vulkan 1.1 cannot be told to keep NaNs, infinities and the sign of zero.
    if (target_has(target, LOOSE_ARITHMETIC))
        target->allowed[SPV_KHR_float_controls] = true;
    // To ask for this format is to allow its extension.
    if (target->debug_format == DEBUG_FORMAT_SHADER)
        target->allowed[SPV_KHR_non_semantic_info] = true;
    resolve_bfloat(target);
}
