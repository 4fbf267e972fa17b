/* Spry compiles LLVM IR and MLIR to SPIR-V, for OpenCL and Vulkan.
 *
 * The library has no global state, never ends the process and prints nothing. Calls may run on
 * many threads at once and share one SpryOptions, as long as none of them changes it.
 * Enumerations keep their values, and gain new ones at the end. */
#ifndef SPRY_SPRY_H
#define SPRY_SPRY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if !defined(SPRY_API) && defined(__GNUC__)
#define SPRY_API __attribute__((visibility("default")))
#elif !defined(SPRY_API)
#define SPRY_API
#endif

#define SPRY_VERSION "0.2.0"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct SpryDiagnostic SpryDiagnostic;
typedef struct SpryOptions SpryOptions;
typedef struct SpryResult SpryResult;

typedef enum SpryStatus {
    SPRY_OK = 0,
    SPRY_BAD_INPUT = 1,    /* a diagnostic says why */
    SPRY_BAD_ARGUMENT = 2, /* a null pointer, or a value that the option does not have */
    SPRY_OUT_OF_MEMORY = 3
} SpryStatus;

/* The version of the library that is running. */
SPRY_API const char *spry_version(void);

/* ---- Diagnostics. One is valid only during the call to the handler, and so are its strings. */

typedef enum SprySeverity { SPRY_SEVERITY_ERROR = 0, SPRY_SEVERITY_WARNING = 1 } SprySeverity;
typedef void (*SpryDiagnosticHandler)(const SpryDiagnostic *diagnostic, void *user);

SPRY_API SprySeverity spry_diagnostic_severity(const SpryDiagnostic *diagnostic);
/* The cause alone, on one line. */
SPRY_API const char *spry_diagnostic_message(const SpryDiagnostic *diagnostic);
/* Empty if unknown. */
SPRY_API const char *spry_diagnostic_file(const SpryDiagnostic *diagnostic);
/* From 1; 0 if unknown. The column counts bytes. */
SPRY_API uint32_t spry_diagnostic_line(const SpryDiagnostic *diagnostic);
SPRY_API uint32_t spry_diagnostic_column(const SpryDiagnostic *diagnostic);
/* All of it as the command prints it: the place, the cause, the line with a caret, and notes. */
SPRY_API const char *spry_diagnostic_text(const SpryDiagnostic *diagnostic);

/* ---- Options. A setter that fails changes nothing. */

/* Like realloc, with the old size given; a new size of 0 frees. Blocks must be aligned as malloc's
 * are. Returning null makes the call in progress fail with SPRY_OUT_OF_MEMORY. */
typedef void *(*SpryAllocator)(void *user, void *block, size_t old_size, size_t new_size);

typedef enum SpryOutput {
    SPRY_OUTPUT_SPIRV = 0,
    SPRY_OUTPUT_LLVM = 1,
    SPRY_OUTPUT_MLIR = 2
} SpryOutput;

typedef enum SpryDebugInfo {
    SPRY_DEBUG_INFO_DEFAULT = 0, /* OPENCL_100 for OpenCL; lines alone for Vulkan */
    SPRY_DEBUG_INFO_OPENCL_100 = 1,
    SPRY_DEBUG_INFO_NONSEMANTIC_SHADER_100 = 2,
    SPRY_DEBUG_INFO_NONE = 3
} SpryDebugInfo;

/* Whether a device may fuse a product with a sum, and so round once. */
typedef enum SpryContraction {
    SPRY_CONTRACTION_ON = 0, /* where the IR allows it; the default */
    SPRY_CONTRACTION_OFF = 1,
    SPRY_CONTRACTION_FAST = 2 /* everywhere */
} SpryContraction;

/* Sizes in bytes, for kernels on Vulkan. */
typedef enum SpryLimit {
    SPRY_LIMIT_PUSH_CONSTANTS = 0, /* at least 128, the default */
    SPRY_LIMIT_UNIFORM_BUFFER = 1, /* at least 16384; by default a kernel's values may take 65536 */
    SPRY_LIMIT_PRINTF_BUFFER = 2   /* from 8 to 2 GiB; the default is 1 MiB */
} SpryLimit;

typedef enum SpryFloatMode {
    SPRY_FLOAT_ROUND_TO_EVEN = 0,
    SPRY_FLOAT_KEEP_SUBNORMALS = 1,
    SPRY_FLOAT_FLUSH_SUBNORMALS = 2
} SpryFloatMode;

/* Null when memory runs out. */
SPRY_API SpryOptions *spry_options_create(void);
/* The options, and all that is compiled with them, use this allocator. */
SPRY_API SpryOptions *spry_options_create_with_allocator(SpryAllocator allocator, void *user);
SPRY_API void spry_options_destroy(SpryOptions *options);

/* Without one, errors and warnings are dropped. */
SPRY_API SpryStatus spry_options_set_diagnostic_handler(SpryOptions *options,
                                                        SpryDiagnosticHandler handler, void *user);
/* SPIR-V by default. The two texts are the input, converted and not lowered. */
SPRY_API SpryStatus spry_options_set_output(SpryOptions *options, SpryOutput output);
/* "opencl", "opencl1.2", "opencl2.0", "opencl2.1", "opencl2.2", "opencl3.0", "vulkan1.1",
 * "vulkan1.2" or "vulkan1.3". By default the module's triple decides. */
SPRY_API SpryStatus spry_options_set_target_env(SpryOptions *options, const char *name);
/* From 1.0 to 1.6, the default. The output has the lowest version that serves. */
SPRY_API SpryStatus spry_options_set_max_version(SpryOptions *options, unsigned major,
                                                 unsigned minor);
/* `name` is a SPIR-V extension's, or "all". By default none is allowed. */
SPRY_API SpryStatus spry_options_allow_extension(SpryOptions *options, const char *name,
                                                 bool allowed);
/* `name` is a SPIR-V capability's, such as "Int8". By default all are allowed. Spry does without
 * one that is forbidden, or fails with an error that names it. */
SPRY_API SpryStatus spry_options_allow_capability(SpryOptions *options, const char *name,
                                                  bool allowed);
SPRY_API SpryStatus spry_options_set_debug_info(SpryOptions *options, SpryDebugInfo format);
/* Whether to record the OpenCL C types of kernels' arguments in strings, which some runtimes
 * report through clGetKernelArgInfo. */
SPRY_API SpryStatus spry_options_set_kernel_arg_types(SpryOptions *options, bool recorded);
/* Whether a kernel in MLIR takes a memref as one pointer, which needs a static shape. By default
 * it takes the fields of MLIR's descriptor. */
SPRY_API SpryStatus spry_options_set_bare_pointers(SpryOptions *options, bool are_bare);
/* Whether the host enqueues the kernels in llvm.global_ctors and llvm.global_dtors. By default
 * they are run at compile time. */
SPRY_API SpryStatus spry_options_set_host_runs_constructors(SpryOptions *options, bool runs);
/* Whether a kernel on Vulkan takes its buffers as device addresses. By default they are
 * descriptors. */
SPRY_API SpryStatus spry_options_set_physical_storage_buffers(SpryOptions *options, bool physical);
SPRY_API SpryStatus spry_options_set_limit(SpryOptions *options, SpryLimit limit, uint32_t bytes);
/* `choices` is reflection.h's SPRY_INTERFACE_* values, joined with |. By default it is 0. */
SPRY_API SpryStatus spry_options_set_kernel_interface(SpryOptions *options, unsigned choices);
/* On Vulkan, has each entry point ask for a mode for floats of 16, 32 or 64 bits. The device must
 * support it. One width's subnormals cannot be both kept and flushed. */
SPRY_API SpryStatus spry_options_request_float_mode(SpryOptions *options, SpryFloatMode mode,
                                                    unsigned bits);
/* On Vulkan, whether division and sqrt of floats are correctly rounded, even if they are named as
 * native builtins. Those with the flag afn are still the device's own. */
SPRY_API SpryStatus spry_options_set_exact_divide_sqrt(SpryOptions *options, bool exact);
SPRY_API SpryStatus spry_options_set_contraction(SpryOptions *options, SpryContraction contraction);
/* Whether llvm.fmuladd is one extended instruction, the default, or a product and a sum. */
SPRY_API SpryStatus spry_options_set_fmuladd_as_mad(SpryOptions *options, bool as_mad);
/* Makes this function an entry point, and the program whole: only what its entry points reach is
 * read, nothing is exported, and an undefined symbol is an error. A plain function becomes a
 * kernel. Each call adds one. */
SPRY_API SpryStatus spry_options_add_entry(SpryOptions *options, const char *name);
/* A module of any format, from which each compile takes the definitions that it reaches and lacks.
 * Earlier libraries come first. The bytes are not copied, and must outlast the options' use. */
SPRY_API SpryStatus spry_options_add_library(SpryOptions *options, const char *name,
                                             const void *data, size_t size);
/* On Vulkan, takes the device's own maths function of this OpenCL name, such as "sin", or "divide"
 * for division, however imprecise it is. A builtin that devices lack stays as it is, and a name
 * that is no builtin's is a bad argument. Each call adds one. */
SPRY_API SpryStatus spry_options_use_native_builtin(SpryOptions *options, const char *name);
/* On OpenCL, an intrinsic that Spry cannot compile stays an import for the driver if its name
 * starts with this prefix, such as "llvm.genx.". An empty prefix covers all. Each call adds one. */
SPRY_API SpryStatus spry_options_allow_unknown_intrinsics(SpryOptions *options, const char *prefix);
/* Each compile first loads the intrinsics of this TableGen file. */
SPRY_API SpryStatus spry_options_add_intrinsics_file(SpryOptions *options, const char *path);
/* Where such files' includes are looked for. */
SPRY_API SpryStatus spry_options_add_include_folder(SpryOptions *options, const char *path);

/* ---- Chasing a wrong result */

/* The passes that lower a module, in order. Null past the last. They may change in any release. */
SPRY_API const char *spry_pass_name(size_t index);
typedef void (*SpryPrinter)(const char *text, void *user);
/* Hands the IR to `printer` after this pass, or after "all". Each call adds a pass. */
SPRY_API SpryStatus spry_options_print_after(SpryOptions *options, const char *pass,
                                             SpryPrinter printer, void *user);
/* Whether to verify the IR after each pass. */
SPRY_API SpryStatus spry_options_set_verify_each(SpryOptions *options, bool verified);

/* ---- Compiling */

/* Compiles LLVM bitcode, LLVM text or MLIR text; the content tells which. `name` is for
 * diagnostics. `options` and `name` may be null. On failure *result is null. */
SPRY_API SpryStatus spry_compile(const SpryOptions *options, const char *name, const void *input,
                                 size_t size, SpryResult **result);

/* The arguments of spry_compile for one input. */
typedef struct SpryInput {
    const char *name;
    const void *data;
    size_t size;
} SpryInput;

/* Links one or more inputs, of any formats, by LLVM's rules, and compiles them as one. */
SPRY_API SpryStatus spry_compile_inputs(const SpryOptions *options, const SpryInput *inputs,
                                        size_t count, SpryResult **result);

/* The output, of any format. Text is followed by a NUL, which the size leaves out. */
SPRY_API const void *spry_result_data(const SpryResult *result);
SPRY_API size_t spry_result_size(const SpryResult *result);
/* The same bytes as SPIR-V words; null and 0 for text. */
SPRY_API const uint32_t *spry_result_words(const SpryResult *result);
SPRY_API size_t spry_result_word_count(const SpryResult *result);
/* The path of a .td file or include that the compile read. Null past the last. */
SPRY_API const char *spry_result_file_read(const SpryResult *result, size_t index);
SPRY_API void spry_result_destroy(SpryResult *result);

#ifdef __cplusplus
}
#endif

#include "mlir.h"
#include "reflection.h"

#endif
