// The command line, which includes llvm-spirv's for its forward direction, and clspv's.
#include "command.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char help[] =
    "Usage: spry [options] INPUT... [-o OUTPUT]\n"
    "Compiles LLVM bitcode, LLVM text or MLIR text to SPIR-V, for OpenCL or Vulkan.\n"
    "Several inputs are linked.\n"
    "'-' is standard input or output. Options take one dash or two.\n"
    "\n"
    "  -o FILE                   the output; by default a lone INPUT with a new suffix\n"
    "  --emit=spirv|llvm|mlir    the output's format (default: spirv)\n"
    "  --entry=NAME              an entry point; only what these reach is compiled\n"
    "  --library=FILE            take the definitions that the inputs lack from this module\n"
    "  --target-env=NAME         opencl, opencl1.2 to opencl3.0, or vulkan1.1 to vulkan1.3;\n"
    "                            by default the module's triple decides\n"
    "  --spirv-max-version=1.N   the newest SPIR-V to use, from 1.0 to 1.6 (default: 1.6)\n"
    "  --spirv-ext=+NAME,-NAME   allow or forbid extensions, or 'all' (default: none)\n"
    "  --spirv-capability=-NAME  do without a capability that the device lacks\n"
    "  --spirv-debug-info-version=ocl-100|nonsemantic-shader-100\n"
    "                            the format of debug info\n"
    "  --spirv-fp-contract=on|off|fast\n"
    "                            fuse a * b + c as the IR says (default), never or always\n"
    "  --spirv-ext-inst=OpenCL.std|none\n"
    "                            llvm.fmuladd is mad (default), or a product and a sum\n"
    "  --spirv-allow-unknown-intrinsics[=PREFIX,PREFIX]\n"
    "                            leave these intrinsics, or all unknown ones, to the driver\n"
    "  --use-native-builtins=NAME,NAME\n"
    "                            on Vulkan, take the device's own for these maths functions\n"
    "  --strip-debug             leave debug info out\n"
    "  --bare-pointers           a kernel in MLIR takes a memref as one pointer\n"
    "  --host-runs-constructors  leave global constructors and destructors to the host\n"
    "  --physical-storage-buffers\n"
    "                            a kernel on Vulkan takes buffers as device addresses\n"
    "  --spv-version=1.N         compile as clspv would; spry-clspv(1) has its other flags\n"
    "  --reflect=FILE            write the entry points and bindings for Vulkan as JSON\n"
    "  --intrinsics=FILE.td      load more intrinsics from a TableGen file\n"
    "  -I FOLDER                 where that file's includes are\n"
    "  --print-after=PASS        print the IR to standard error after a pass, or after 'all'\n"
    "  --verify-each             verify the IR after each pass\n"
    "  --help, --version\n"
    "\n"
    "llvm-spirv's other options are accepted too; spry(1) lists them.\n"
    "The exit status is 0 on success, 1 for bad input and 2 for bad usage.\n";

typedef enum Flag {
    FLAG_HELP = 'h',
    FLAG_INCLUDE = 'I',
    FLAG_OUTPUT = 'o',
    FLAG_VERSION = 256,
    FLAG_EMIT,
    FLAG_ENTRY,
    FLAG_LIBRARY,
    FLAG_TARGET_ENV,
    FLAG_MAX_VERSION,
    FLAG_EXTENSIONS,
    FLAG_CAPABILITIES,
    FLAG_DEBUG_FORMAT,
    FLAG_STRIP_DEBUG,
    FLAG_REFLECT,
    FLAG_INTRINSICS,
    FLAG_PRINT_AFTER,
    FLAG_VERIFY_EACH,
    FLAG_ARGUMENT_TYPES,
    FLAG_BARE_POINTERS,
    FLAG_HOST_CONSTRUCTORS,
    FLAG_DEVICE_ADDRESSES,
    FLAG_CONTRACTION,
    FLAG_NATIVE_BUILTINS,
    FLAG_UNKNOWN_INTRINSICS,
    FLAG_INSTRUCTION_SET,
    FLAG_MAD,
    FLAG_IGNORED, // llvm-spirv's, for what Spry always does or has no need of
    FLAG_CLSPV,
    FLAG_REVERSE,
    FLAG_REGULARIZE,
    FLAG_TEXT,
} Flag;

static const struct option flags[] = {
    {"help", no_argument, NULL, FLAG_HELP},
    {"o", required_argument, NULL, FLAG_OUTPUT},
    {"version", no_argument, NULL, FLAG_VERSION},
    {"emit", required_argument, NULL, FLAG_EMIT},
    {"entry", required_argument, NULL, FLAG_ENTRY},
    {"library", required_argument, NULL, FLAG_LIBRARY},
    {"target-env", required_argument, NULL, FLAG_TARGET_ENV},
    {"spirv-max-version", required_argument, NULL, FLAG_MAX_VERSION},
    {"spirv-ext", required_argument, NULL, FLAG_EXTENSIONS},
    {"spirv-capability", required_argument, NULL, FLAG_CAPABILITIES},
    {"spirv-debug-info-version", required_argument, NULL, FLAG_DEBUG_FORMAT},
    {"strip-debug", no_argument, NULL, FLAG_STRIP_DEBUG},
    {"bare-pointers", no_argument, NULL, FLAG_BARE_POINTERS},
    {"host-runs-constructors", no_argument, NULL, FLAG_HOST_CONSTRUCTORS},
    {"physical-storage-buffers", no_argument, NULL, FLAG_DEVICE_ADDRESSES},
    {"reflect", required_argument, NULL, FLAG_REFLECT},
    {"print-after", required_argument, NULL, FLAG_PRINT_AFTER},
    {"verify-each", no_argument, NULL, FLAG_VERIFY_EACH},
    {"intrinsics", required_argument, NULL, FLAG_INTRINSICS},
    {"preserve-ocl-kernel-arg-type-metadata-through-string", optional_argument, NULL,
     FLAG_ARGUMENT_TYPES},
    {"spirv-fp-contract", required_argument, NULL, FLAG_CONTRACTION},
    {"use-native-builtins", required_argument, NULL, FLAG_NATIVE_BUILTINS},
    {"spirv-allow-unknown-intrinsics", optional_argument, NULL, FLAG_UNKNOWN_INTRINSICS},
    {"spirv-ext-inst", required_argument, NULL, FLAG_INSTRUCTION_SET},
    {"spirv-replace-fmuladd-with-ocl-mad", optional_argument, NULL, FLAG_MAD},
    {"emit-opaque-pointers", optional_argument, NULL, FLAG_IGNORED},
    {"opaque-pointers", optional_argument, NULL, FLAG_IGNORED},
    {"spirv-allow-extra-diexpressions", optional_argument, NULL, FLAG_IGNORED},
    {"spirv-builtin-format", required_argument, NULL, FLAG_IGNORED},
    {"spirv-emit-function-ptr-addr-space", optional_argument, NULL, FLAG_IGNORED},
    {"spirv-erase-cl-md", optional_argument, NULL, FLAG_IGNORED},
    {"spirv-gen-kernel-arg-name-md", optional_argument, NULL, FLAG_IGNORED},
    {"spirv-lower-const-expr", optional_argument, NULL, FLAG_IGNORED},
    {"spirv-mem2reg", optional_argument, NULL, FLAG_IGNORED},
    {"spirv-preserve-auxdata", optional_argument, NULL, FLAG_IGNORED},
    {"spirv-target-env", required_argument, NULL, FLAG_IGNORED},
    {"spirv-use-llvm-backend-target", optional_argument, NULL, FLAG_IGNORED},
    {"spirv-verify-regularize-passes", optional_argument, NULL, FLAG_IGNORED},
    {"r", no_argument, NULL, FLAG_REVERSE},
    {"s", no_argument, NULL, FLAG_REGULARIZE},
    {"spirv-text", optional_argument, NULL, FLAG_TEXT},
    {"spirv-tools-dis", optional_argument, NULL, FLAG_TEXT},
    {"to-binary", no_argument, NULL, FLAG_TEXT},
    {"to-text", no_argument, NULL, FLAG_TEXT},
#define FLAG(name, argument, ...) {name, argument##_argument, NULL, FLAG_CLSPV},
#include "clspv.def"
    {0},
};

static void check(SpryStatus status, const char *flag, const char *value, const char *choices) {
    if (status == SPRY_OUT_OF_MEMORY)
        die(EXIT_BAD_INPUT, "out of memory");
    if (status != SPRY_OK)
        die(EXIT_BAD_USAGE, "--%s cannot be '%s'; it takes %s", flag, value, choices);
}

// The position of `value` among the names, or else their count.
static unsigned choose(const char *value, const char *const *names) {
    unsigned i = 0;
    while (names[i] && strcmp(names[i], value) != 0)
        i++;
    return i;
}

static void set_output(Request *request, const char *value) {
    unsigned format = choose(value, (const char *[]){"spirv", "llvm", "mlir", NULL});
    check(spry_options_set_output(request->options, (SpryOutput)format), "emit", value,
          "spirv, llvm or mlir");
    request->suffix = (const char *[]){".spv", ".ll", ".mlir"}[format];
}

static void set_max_version(SpryOptions *options, const char *value) {
    unsigned minor =
        choose(value, (const char *[]){"1.0", "1.1", "1.2", "1.3", "1.4", "1.5", "1.6", NULL});
    check(spry_options_set_max_version(options, 1, minor), "spirv-max-version", value,
          "1.0 to 1.6");
}

static void set_capabilities(SpryOptions *options, char *list) {
    for (char *item; (item = strsep(&list, ","));) {
        if (*item != '+' && *item != '-')
            die(EXIT_BAD_USAGE, "--spirv-capability needs - or + before each name, as in -%s",
                *item ? item : "Int8");
        if (spry_options_allow_capability(options, item + 1, *item == '+') != SPRY_OK)
            die(EXIT_BAD_USAGE,
                "there is no SPIR-V capability named '%s'; names are like StorageBuffer8BitAccess",
                item + 1);
    }
}

static void set_extensions(SpryOptions *options, char *list) {
    for (char *item; (item = strsep(&list, ","));) {
        if (*item != '+' && *item != '-')
            die(EXIT_BAD_USAGE, "--spirv-ext needs + or - before each name, as in +%s",
                *item ? item : "all");
        if (spry_options_allow_extension(options, item + 1, *item == '+') != SPRY_OK)
            die(EXIT_BAD_USAGE,
                "there is no SPIR-V extension named '%s'; names are like SPV_KHR_shader_clock",
                item + 1);
    }
}

// clvk's list ends in a comma.
static void use_native_builtins(SpryOptions *options, char *list) {
    for (char *name; (name = strsep(&list, ","));)
        if (*name)
            check(spry_options_use_native_builtin(options, name), "use-native-builtins", name,
                  "names of OpenCL's builtins");
}

static void allow_unknown_intrinsics(SpryOptions *options, char *list) {
    do {
        const char *prefix = list ? strsep(&list, ",") : "";
        check(spry_options_allow_unknown_intrinsics(options, prefix),
              "spirv-allow-unknown-intrinsics", prefix, "the starts of names");
    } while (list);
}

static void set_contraction(SpryOptions *options, const char *value) {
    unsigned mode = choose(value, (const char *[]){"on", "off", "fast", NULL});
    check(spry_options_set_contraction(options, (SpryContraction)mode), "spirv-fp-contract", value,
          "on, off or fast");
}

// In llvm-spirv too, this decides only how llvm.fmuladd is written.
static void set_instruction_set(SpryOptions *options, const char *value) {
    unsigned set = choose(value, (const char *[]){"none", "OpenCL.std", NULL});
    check(set < 2 ? spry_options_set_fmuladd_as_mad(options, set == 1) : SPRY_BAD_ARGUMENT,
          "spirv-ext-inst", value, "OpenCL.std or none");
}

// As LLVM's tools read a switch: bare, or with 1, 0, true or false.
static bool is_switched_on(const char *value) {
    return !value || !strchr("0fF", *value);
}

// Of llvm-spirv's four formats, two are variants that no specification defines.
static SpryDebugInfo debug_format(const char *value) {
    unsigned format = choose(value, (const char *[]){"ocl-100", "legacy", "nonsemantic-shader-100",
                                                     "nonsemantic-shader-200", NULL});
    check(format < 4 ? SPRY_OK : SPRY_BAD_ARGUMENT, "spirv-debug-info-version", value,
          "ocl-100 or nonsemantic-shader-100");
    return format < 2 ? SPRY_DEBUG_INFO_OPENCL_100 : SPRY_DEBUG_INFO_NONSEMANTIC_SHADER_100;
}

static void print_ir(const char *text, void *stream) {
    fputs(text, stream);
}

static void print_after(SpryOptions *options, const char *pass) {
    if (spry_options_print_after(options, pass, print_ir, stderr) == SPRY_OK)
        return;
    fputs("The passes are:\n", stderr);
    for (size_t i = 0; spry_pass_name(i); i++)
        fprintf(stderr, "  %s\n", spry_pass_name(i));
    die(EXIT_BAD_USAGE, "--print-after cannot be '%s'; it takes one of those, or all", pass);
}

_Noreturn static void print_and_exit(const char *text, const char *more) {
    if (printf(*more ? "%s%s\n" : "%s%s", text, more) < 0 || fflush(stdout) != 0)
        die(EXIT_BAD_INPUT, "cannot write to standard output");
    _Exit(EXIT_SUCCESS);
}

static void apply(Request *request, Flag flag, char *value) {
    SpryOptions *options = request->options;
    switch (flag) {
    case FLAG_HELP:
        print_and_exit(help, "");
    case FLAG_VERSION:
        print_and_exit("spry ", spry_version());
    case FLAG_OUTPUT:
        request->output = value;
        break;
    case FLAG_EMIT:
        set_output(request, value);
        break;
    case FLAG_ENTRY:
        check(spry_options_add_entry(options, value), "entry", value, "a function's name");
        break;
    case FLAG_LIBRARY:
        request->paths[request->file_count++] = value;
        break;
    case FLAG_TARGET_ENV:
        check(spry_options_set_target_env(options, value), "target-env", value,
              "opencl, opencl1.2, opencl2.0, opencl2.1, opencl2.2, opencl3.0, vulkan1.1, "
              "vulkan1.2 or vulkan1.3");
        break;
    case FLAG_MAX_VERSION:
        set_max_version(options, value);
        break;
    case FLAG_EXTENSIONS:
        set_extensions(options, value);
        break;
    case FLAG_CAPABILITIES:
        set_capabilities(options, value);
        break;
    case FLAG_REFLECT:
        request->reflection = value;
        break;
    case FLAG_INTRINSICS:
        check(spry_options_add_intrinsics_file(options, value), "intrinsics", value, "a path");
        break;
    case FLAG_PRINT_AFTER:
        print_after(options, value);
        break;
    case FLAG_VERIFY_EACH:
        spry_options_set_verify_each(options, true);
        break;
    case FLAG_INCLUDE:
        check(spry_options_add_include_folder(options, value), "I", value, "a path");
        break;
    case FLAG_BARE_POINTERS:
        spry_options_set_bare_pointers(options, true);
        break;
    case FLAG_HOST_CONSTRUCTORS:
        spry_options_set_host_runs_constructors(options, true);
        break;
    case FLAG_DEVICE_ADDRESSES:
        spry_options_set_physical_storage_buffers(options, true);
        break;
    case FLAG_ARGUMENT_TYPES:
        spry_options_set_kernel_arg_types(options, is_switched_on(value));
        break;
    case FLAG_CONTRACTION:
        set_contraction(options, value);
        break;
    case FLAG_NATIVE_BUILTINS:
        use_native_builtins(options, value);
        break;
    case FLAG_UNKNOWN_INTRINSICS:
        allow_unknown_intrinsics(options, value);
        break;
    case FLAG_INSTRUCTION_SET:
        set_instruction_set(options, value);
        break;
    case FLAG_MAD:
        spry_options_set_fmuladd_as_mad(options, is_switched_on(value));
        break;
    case FLAG_REVERSE:
        die(EXIT_BAD_USAGE, "Spry does not turn SPIR-V back into LLVM IR; llvm-spirv -r does");
    case FLAG_REGULARIZE:
        die(EXIT_BAD_USAGE, "Spry does not write regularised bitcode; llvm-spirv -s does");
    case FLAG_TEXT:
        die(EXIT_BAD_USAGE, "Spry writes only binary SPIR-V; spirv-dis shows it as text");
    default:
        break;
    }
}

// A compiler's options are the first that people try.
static const char *advice_on(const char *option) {
    return strncmp(option, "-O", 2) == 0 ? "Spry does not optimise, so give it to clang or opt"
           : strcmp(option, "-g") == 0   ? "give it to clang, and Spry keeps the debug info"
           : strcmp(option, "-S") == 0   ? "spirv-dis shows the output as text"
                                         : "see spry --help";
}

Request parse_arguments(int argc, char **argv) {
    Request request = {.options = spry_options_create(), .suffix = ".spv"};
    request.paths = calloc((size_t)argc + 1, sizeof *request.paths);
    if (!request.options || !request.paths)
        die(EXIT_BAD_INPUT, "out of memory");
    SpryDebugInfo debug_info = SPRY_DEBUG_INFO_DEFAULT;
    for (int flag, row; (flag = getopt_long_only(argc, argv, ":hI:o:", flags, &row)) != -1;) {
        if (flag == '?' || flag == ':')
            die(EXIT_BAD_USAGE, "%s '%s'; %s",
                flag == ':' ? "a value must follow" : "unknown option", argv[optind - 1],
                advice_on(argv[optind - 1]));
        SpryDebugInfo chosen = flag == FLAG_DEBUG_FORMAT  ? debug_format(optarg)
                               : flag == FLAG_STRIP_DEBUG ? SPRY_DEBUG_INFO_NONE
                                                          : debug_info;
        debug_info = debug_info == SPRY_DEBUG_INFO_NONE ? debug_info : chosen;
        if (flag == FLAG_CLSPV)
            apply_clspv_flag(&request, flags[row].name, optarg);
        else
            apply(&request, (Flag)flag, optarg);
    }
    finish_clspv_flags(&request);
    spry_options_set_debug_info(request.options, debug_info);
    if (argc == 1)
        die(EXIT_BAD_USAGE, "no input; usage: spry [options] INPUT -o OUTPUT");
    request.input_count = optind < argc ? (size_t)(argc - optind) : 1;
    memmove(request.paths + request.input_count, request.paths,
            request.file_count * sizeof *request.paths);
    request.file_count += request.input_count;
    for (size_t i = 0; i < request.input_count; i++)
        request.paths[i] = optind < argc ? argv[(size_t)optind + i] : "-";
    if (!request.output && request.input_count > 1)
        die(EXIT_BAD_USAGE, "there are several inputs, from '%s' to '%s'; name the output with -o",
            argv[optind], argv[argc - 1]);
    return request;
}
