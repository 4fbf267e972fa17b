// What the files that implement spry/intrinsics.h share. Each function is used inside ENTER.
#pragma once

#include "api/mlir-c/capi.h"
#include "intrinsics/definition.h"
#include "spry/intrinsics.h"

Intrinsic need_intrinsic(Context *ctx, SpryIntrinsic id);
// An llvm.func's type, and the intrinsic that its name says, if any.
Type *need_function(Context *ctx, MlirOperation function, uint32_t *id);
