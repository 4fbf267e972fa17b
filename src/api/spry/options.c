// Making and setting options.
#include "api/spry/options.h"

#include "target/extensions.h"
#include "target/grammar.h"

const SpryOptions default_options = {.target.max_version = SPIRV_VERSION(1, 6)};

const char *spry_version(void) {
    return SPRY_VERSION;
}

SpryOptions *spry_options_create_with_allocator(SpryAllocator allocator, void *user) {
    Allocator source = {allocator, user};
    SpryOptions *options = allocator_resize(&source, NULL, 0, sizeof *options);
    if (options) {
        *options = default_options;
        options->host.allocator = source;
        options->arena.host = &options->host;
    }
    return options;
}

SpryOptions *spry_options_create(void) {
    return spry_options_create_with_allocator(NULL, NULL);
}

void spry_options_destroy(SpryOptions *options) {
    if (options) {
        arena_release(&options->arena);
        allocator_resize(&options->host.allocator, options, sizeof *options, 0);
    }
}

SpryStatus spry_options_set_diagnostic_handler(SpryOptions *options, SpryDiagnosticHandler handler,
                                               void *user) {
    if (!options)
        return SPRY_BAD_ARGUMENT;
    options->handler = handler;
    options->handler_user = user;
    return SPRY_OK;
}

SpryStatus spry_options_set_output(SpryOptions *options, SpryOutput output) {
    if (!options || (unsigned)output > SPRY_OUTPUT_MLIR)
        return SPRY_BAD_ARGUMENT;
    options->output = output;
    return SPRY_OK;
}

SpryStatus spry_options_set_target_env(SpryOptions *options, const char *name) {
    const Platform *platform = name ? platform_named(str_from(name)) : NULL;
    if (!options || !platform)
        return SPRY_BAD_ARGUMENT;
    options->target.platform = platform;
    return SPRY_OK;
}

SpryStatus spry_options_set_max_version(SpryOptions *options, unsigned major, unsigned minor) {
    if (!options || major != 1 || minor > 6)
        return SPRY_BAD_ARGUMENT;
    options->target.max_version = SPIRV_VERSION(major, minor);
    return SPRY_OK;
}

SpryStatus spry_options_allow_extension(SpryOptions *options, const char *name, bool allowed) {
    if (!options || !name || !target_allow(&options->target, str_from(name), allowed))
        return SPRY_BAD_ARGUMENT;
    return SPRY_OK;
}

SpryStatus spry_options_allow_capability(SpryOptions *options, const char *name, bool allowed) {
    if (!options || !name || !target_forbid(&options->target, str_from(name), !allowed))
        return SPRY_BAD_ARGUMENT;
    return SPRY_OK;
}

SpryStatus spry_options_set_debug_info(SpryOptions *options, SpryDebugInfo format) {
    if (!options || (unsigned)format > SPRY_DEBUG_INFO_NONE)
        return SPRY_BAD_ARGUMENT;
    options->target.debug_format = (DebugFormat)format;
    return SPRY_OK;
}

SpryStatus spry_options_set_kernel_arg_types(SpryOptions *options, bool recorded) {
    if (!options)
        return SPRY_BAD_ARGUMENT;
    options->target.records_argument_types = recorded;
    return SPRY_OK;
}

SpryStatus spry_options_set_bare_pointers(SpryOptions *options, bool are_bare) {
    if (!options)
        return SPRY_BAD_ARGUMENT;
    options->bare_pointers = are_bare;
    return SPRY_OK;
}

SpryStatus spry_options_set_host_runs_constructors(SpryOptions *options, bool runs) {
    if (!options)
        return SPRY_BAD_ARGUMENT;
    options->host_runs_constructors = runs;
    return SPRY_OK;
}

SpryStatus spry_options_set_physical_storage_buffers(SpryOptions *options, bool physical) {
    if (!options)
        return SPRY_BAD_ARGUMENT;
    options->target.has_device_addresses = physical;
    return SPRY_OK;
}

SpryStatus spry_options_set_limit(SpryOptions *options, SpryLimit limit, uint32_t bytes) {
    if (!options)
        return SPRY_BAD_ARGUMENT;
    // Vulkan promises the first two sizes of every device.
    if (limit == SPRY_LIMIT_PUSH_CONSTANTS && bytes >= 128)
        options->target.push_constant_bytes = bytes;
    else if (limit == SPRY_LIMIT_UNIFORM_BUFFER && bytes >= 16384)
        options->target.uniform_buffer_bytes = bytes;
    else if (limit == SPRY_LIMIT_PRINTF_BUFFER && bytes >= 8 && bytes <= 1U << 31)
        options->target.printf_buffer_bytes = bytes;
    else
        return SPRY_BAD_ARGUMENT;
    return SPRY_OK;
}

SpryStatus spry_options_set_kernel_interface(SpryOptions *options, unsigned choices) {
    if (!options || choices >= 2 * SPRY_INTERFACE_CONSTANTS_IN_CODE)
        return SPRY_BAD_ARGUMENT;
    options->target.kernel_interface = choices;
    return SPRY_OK;
}

SpryStatus spry_options_request_float_mode(SpryOptions *options, SpryFloatMode mode,
                                           unsigned bits) {
    if (!options || (bits != 16 && bits != 32 && bits != 64))
        return SPRY_BAD_ARGUMENT;
    Target *target = &options->target;
    if (mode == SPRY_FLOAT_ROUND_TO_EVEN)
        target->even_widths |= bits;
    else if (mode == SPRY_FLOAT_KEEP_SUBNORMALS && !(target->flushed_widths & bits))
        target->kept_widths |= bits;
    else if (mode == SPRY_FLOAT_FLUSH_SUBNORMALS && !(target->kept_widths & bits))
        target->flushed_widths |= bits;
    else
        return SPRY_BAD_ARGUMENT;
    return SPRY_OK;
}

SpryStatus spry_options_set_exact_divide_sqrt(SpryOptions *options, bool exact) {
    if (!options)
        return SPRY_BAD_ARGUMENT;
    options->target.has_exact_divide_sqrt = exact;
    return SPRY_OK;
}

SpryStatus spry_options_set_contraction(SpryOptions *options, SpryContraction contraction) {
    if (!options || (unsigned)contraction > SPRY_CONTRACTION_FAST)
        return SPRY_BAD_ARGUMENT;
    options->target.contraction = (Contraction)contraction;
    return SPRY_OK;
}

SpryStatus spry_options_set_fmuladd_as_mad(SpryOptions *options, bool as_mad) {
    if (!options)
        return SPRY_BAD_ARGUMENT;
    options->target.splits_fmuladd = !as_mad;
    return SPRY_OK;
}

SpryStatus spry_options_set_verify_each(SpryOptions *options, bool verified) {
    if (!options)
        return SPRY_BAD_ARGUMENT;
    options->watch.verifies = verified;
    return SPRY_OK;
}

const char *spry_pass_name(size_t index) {
    return pass_name(index);
}

SpryStatus spry_options_print_after(SpryOptions *options, const char *pass, SpryPrinter printer,
                                    void *user) {
    bool is_known = false;
    for (size_t i = 0; options && pass && printer && pass_name(i); i++)
        if (strcmp(pass, "all") == 0 || strcmp(pass, pass_name(i)) == 0)
            is_known = options->watch.prints_after[i] = true;
    if (!is_known)
        return SPRY_BAD_ARGUMENT;
    options->watch.print = printer;
    options->watch.user = user;
    return SPRY_OK;
}

typedef struct Addition {
    Arena *arena;
    Strings *paths;
    const char *path;
} Addition;

static void append_path(void *argument) {
    const Addition *a = argument;
    vec_push(a->arena, a->paths, arena_copy_str(a->arena, str_from(a->path)));
}

static SpryStatus add_path(SpryOptions *options, Strings *paths, const char *path) {
    if (!path)
        return SPRY_BAD_ARGUMENT;
    Addition addition = {&options->arena, paths, path};
    return host_try(&options->host, append_path, &addition) ? SPRY_OK : SPRY_OUT_OF_MEMORY;
}

SpryStatus spry_options_add_intrinsics_file(SpryOptions *options, const char *path) {
    return options ? add_path(options, &options->intrinsics_files, path) : SPRY_BAD_ARGUMENT;
}

SpryStatus spry_options_add_include_folder(SpryOptions *options, const char *path) {
    return options ? add_path(options, &options->include_folders, path) : SPRY_BAD_ARGUMENT;
}

SpryStatus spry_options_add_entry(SpryOptions *options, const char *name) {
    if (!options || !name || !*name)
        return SPRY_BAD_ARGUMENT;
    return add_path(options, &options->entries, name);
}

SpryStatus spry_options_use_native_builtin(SpryOptions *options, const char *name) {
    if (!options || !name ||
        !(is_opencl_builtin(str_from(name)) || is_maths_function(str_from(name))))
        return SPRY_BAD_ARGUMENT;
    return add_path(options, &options->target.native_builtins, name);
}

SpryStatus spry_options_allow_unknown_intrinsics(SpryOptions *options, const char *prefix) {
    return options ? add_path(options, &options->target.imported_intrinsics, prefix)
                   : SPRY_BAD_ARGUMENT;
}

typedef struct NewLibrary {
    SpryOptions *options;
    SpryInput input;
} NewLibrary;

static void append_library(void *argument) {
    NewLibrary *library = argument;
    Arena *arena = &library->options->arena;
    library->input.name = arena_copy_str(arena, str_from(library->input.name)).data;
    vec_push(arena, &library->options->libraries, library->input);
}

SpryStatus spry_options_add_library(SpryOptions *options, const char *name, const void *data,
                                    size_t size) {
    if (!options || (!data && size))
        return SPRY_BAD_ARGUMENT;
    NewLibrary library = {options, {name ? name : "<library>", data, size}};
    return host_try(&options->host, append_library, &library) ? SPRY_OK : SPRY_OUT_OF_MEMORY;
}
