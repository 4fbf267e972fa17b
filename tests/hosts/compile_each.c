// compile_each LIST: compiles each file that a line of LIST names in several ways, and prints a
// hash of all that comes back. One process does it all, since an emulator starts slowly.
#include <spry/spry.h>

#include <fenv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Way {
    const char *name, *target;
    SpryOutput output;
    bool has_extensions, has_addresses, is_narrow;
} Way;

static const Way ways[] = {
    {"default"},
    {"extensions", .has_extensions = true},
    {"vulkan", "vulkan1.3", .has_extensions = true},
    {"vulkan-addresses", "vulkan1.2", .has_addresses = true},
    {"vulkan-narrow", "vulkan1.1", .is_narrow = true},
    {"llvm", .output = SPRY_OUTPUT_LLVM},
    {"mlir", .output = SPRY_OUTPUT_MLIR},
};

static void add_bytes(uint32_t *hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        *hash = (*hash ^ ((const unsigned char *)bytes)[i]) * 16777619U;
}

static void add_diagnostic(const SpryDiagnostic *diagnostic, void *hash) {
    const char *text = spry_diagnostic_text(diagnostic);
    add_bytes(hash, text, strlen(text));
}

static SpryOptions *options_for(const Way *way) {
    static const char *const lacked[] = {"Int8", "Int16", "Int64", "Float16"};
    SpryOptions *options = spry_options_create();
    if (way->target)
        spry_options_set_target_env(options, way->target);
    spry_options_set_output(options, way->output);
    spry_options_allow_extension(options, "all", way->has_extensions);
    spry_options_set_physical_storage_buffers(options, way->has_addresses);
    if (way->has_extensions)
        spry_options_set_debug_info(options, SPRY_DEBUG_INFO_NONSEMANTIC_SHADER_100);
    for (size_t i = 0; way->is_narrow && i < sizeof lacked / sizeof *lacked; i++)
        spry_options_allow_capability(options, lacked[i], false);
    return options;
}

static void compile(const char *path, const void *input, size_t size, const Way *way) {
    uint32_t output = 1, diagnostics = 1;
    SpryOptions *options = options_for(way);
    spry_options_set_diagnostic_handler(options, add_diagnostic, &diagnostics);
    SpryResult *result;
    bool compiled = spry_compile(options, path, input, size, &result) == SPRY_OK;
    const char *json = compiled ? spry_result_reflection_json(result) : NULL;
    if (compiled)
        add_bytes(&output, spry_result_data(result), spry_result_size(result));
    if (json)
        add_bytes(&output, json, strlen(json));
    printf("%s %s %s %08x %08x\n", path, way->name, compiled ? "compiled" : "refused",
           (unsigned)output, (unsigned)diagnostics);
    fflush(stdout);
    if (compiled && way->output == SPRY_OUTPUT_MLIR)
        compile(path, spry_result_data(result), spry_result_size(result),
                &(Way){"mlir-and-back", .output = SPRY_OUTPUT_LLVM});
    spry_result_destroy(result);
    spry_options_destroy(options);
}

int main(int argc, char **argv) {
    static char input[16 << 20];
    FILE *list = argc == 2 ? fopen(argv[1], "r") : NULL;
    if (!list)
        return EXIT_FAILURE;
    fesetround(FE_UPWARD); // the library must not take it over
    for (char path[1000]; fscanf(list, "%999s", path) == 1;) {
        FILE *file = fopen(path, "rb");
        if (!file)
            return EXIT_FAILURE;
        size_t size = fread(input, 1, sizeof input, file);
        fclose(file);
        for (size_t i = 0; i < sizeof ways / sizeof *ways; i++)
            compile(path, input, size, &ways[i]);
    }
    return fclose(list);
}
