// Stands for all of MLIR in a build with SPRY_MLIR=OFF.
#include "mlir/mlir.h"

#define WAY_OUT NOTE "it was built with the CMake option SPRY_MLIR=OFF"

Op *mlir_read_text(Context *ctx, bool is_printed) {
    (void)is_printed;
    Place start = place_in_text(ctx->source.name, ctx->source.text, 0);
    host_fail(ctx->host, &start, "this is MLIR, which this build of Spry leaves out" WAY_OUT);
}

Op *mlir_from_compact(Module *module) {
    fail_at(module->ctx, NULL, "this build of Spry cannot write MLIR" WAY_OUT);
}

// Only what the two above return can reach these.
Module *mlir_to_compact(Context *ctx, const Op *module, MlirImport options) {
    (void)module, (void)options;
    fail_at(ctx, NULL, "this build of Spry cannot read MLIR" WAY_OUT);
}

void mlir_write_text(Context *ctx, Op *module, Text *out) {
    (void)module, (void)out;
    fail_at(ctx, NULL, "this build of Spry cannot write MLIR" WAY_OUT);
}
