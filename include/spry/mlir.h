/* The bridges between Spry and its MLIR C API. Include <mlir-c/IR.h> too to call them. */
#ifndef SPRY_MLIR_H
#define SPRY_MLIR_H

#include "spry/spry.h"

#ifdef __cplusplus
extern "C" {
#endif

struct MlirContext;
struct MlirModule;

/* Verifies and compiles a module, and leaves it unchanged. `options` may be null. Diagnostics go to
 * the options' handler if they have one, and else to those of the module's context. On failure
 * *result is null. */
SPRY_API SpryStatus spry_compile_module(const SpryOptions *options, struct MlirModule module,
                                        SpryResult **result);

/* Reads LLVM bitcode or text into a new module of the LLVM dialect, for the caller to destroy.
 * `name` is for diagnostics, which go to the context's handlers, and may be null. On failure
 * *module is null. */
SPRY_API SpryStatus spry_module_from_llvm(struct MlirContext context, const char *name,
                                          const void *input, size_t size,
                                          struct MlirModule *module);

#ifdef __cplusplus
}
#endif

#endif
