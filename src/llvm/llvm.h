// LLVM IR in and out. What is read is upgraded, with its intrinsics resolved, but not verified.
#pragma once

#include "support/text.h"
#include "target/target.h"

bool llvm_is_bitcode(Str bytes);
// The bodies are left pending, so `bytes` and the current guard must last until they are loaded.
// A defined function has its attachments and the names of its parameters only once it is loaded.
Module *llvm_read_bitcode(Context *ctx, Str bytes);
// Reads ctx->source.text. Its bodies are left pending too.
Module *llvm_read_text(Context *ctx);
// The module's bodies must be loaded and verified.
void llvm_write_text(Module *module, Text *out);
// For people to read: the module, or one function, with SPIR-V's operations and no pending body.
void llvm_write_lowered(Module *module, Symbol *function, const Target *target, Text *out);
