// The way from an input to a result, for the entry points that start it.
#pragma once

#include "api/spry/options.h"

typedef enum InputFormat { INPUT_BITCODE, INPUT_LLVM_TEXT, INPUT_MLIR_TEXT } InputFormat;

// Tells the format from the content, and makes the input the context's source. What is none of
// them gets an error that says what it is.
InputFormat open_input(Context *ctx, Str name, Str bytes);
// Reads bitcode or LLVM text, with every body loaded and verified.
Module *read_llvm(Context *ctx, InputFormat format, Str bytes);
// Compiles an OP_MODULE in the MLIR form, in a context that extends `owner` and leaves it
// unchanged. Diagnostics go to the options' handler if they have one, and else to the owner's host.
SpryStatus compile_mlir_module(const SpryOptions *options, const Context *owner, const Op *module,
                               SpryResult **result);
