// MLIR text in and out, and the way between the two forms of a module.
//
// The MLIR form is what the MLIR C API and MLIR text show: operations make the constants, symbols
// are referred to by name, and debug info is attributes without cycles. The readers of LLVM IR and
// the passes use the compact form of ir/module.h. Both are made of the same Op, Type and Attr.
#pragma once

#include "ir/module.h"
#include "support/text.h"

// Parses and verifies ctx->source.text, giving an OP_MODULE in the MLIR form.
// An operation without a location gets its place in the text if anything could show that: debug
// info, or with `is_printed`, the output.
Op *mlir_read_text(Context *ctx, bool is_printed);
// With locations, as `spry --emit=mlir` writes it.
void mlir_write_text(Context *ctx, Op *module, Text *out);

typedef struct MlirImport {
    bool kernels_only;
    bool bare_pointers; // a kernel takes a memref as one pointer
} MlirImport;

// A compact copy of a module in the MLIR form, which is left unchanged if it belongs to the
// context's parent; else its bodies are used up. Host code beside a gpu.module is left out with
// `kernels_only`, or if it is not all in the LLVM dialect. The copy is not verified yet, and its
// bodies are pending.
Module *mlir_to_compact(Context *ctx, const Op *module, MlirImport options);
// Turns a module whose bodies are loaded and verified into the MLIR form, using it up.
Op *mlir_from_compact(Module *module);
// Gives a function or call in the MLIR form, with `count` parameters, the attributes of LLVM's
// list.
void export_attributes(Context *ctx, Op *op, const Attr *list, uint32_t count);
