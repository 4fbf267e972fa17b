// What the conversions to and from the compact form agree on.
//
// What the LLVM dialect has no place for travels in the discardable attributes below, so that a
// module comes back from MLIR text as it went in. docs/mlir-text.md describes them.
#pragma once

#include "mlir/dialects/op_table.h"
#include "mlir/mlir.h"

#include "ir/metadata.h"
#include "ir/module.h"
#include "mlir/builtin/builtin.h"

// On the module: a dictionary for each metadata node that MLIR lacks, or lacks a field of.
// `N : index` refers to one from elsewhere.
#define SPRY_METADATA "spry.metadata"
#define SPRY_SOURCE_FILENAME "spry.source_filename"
// On any operation: its metadata by name.
#define SPRY_ATTACHMENTS "spry.attachments"
// On an operation that is part of a constant.
#define SPRY_CONSTANT "spry.constant"
// On an llvm.mlir.undef of type !llvm.metadata: what it stands for.
#define SPRY_OPERAND "spry.operand"
#define SPRY_FASTMATH "spry.fastmath"
#define SPRY_SAMESIGN "spry.samesign"
// On a call: as a function's passthrough.
#define SPRY_PASSTHROUGH "spry.passthrough"
// On a function.
#define SPRY_ADDRESS_SPACE "spry.address_space"
// On a debug intrinsic: the DebugKind and the nodes of the record that it stands for. The record's
// values are the operands of the intrinsics up to this one that have SPRY_RECORD_VALUE.
#define SPRY_RECORD "spry.record"
#define SPRY_RECORD_VALUE "spry.record_value"

// The keys of a node's dictionary, beside the names of its fields.
#define NODE_KEY_KIND "node"
#define NODE_KEY_DISTINCT "distinct"
#define NODE_KEY_ITEMS "items"
// These name a debug-info attribute. The node is the one that it stands for, or a second one like
// that, and the dictionary has only the fields that differ.
#define NODE_KEY_EXTENDS "extends"
#define NODE_KEY_COPIES "copies"
// So does this, but the dictionary is the whole node. It is read and never written.
#define NODE_KEY_REPLACES "of"
// A field of which the attribute shows an approximation has both, and holds until that is edited.
#define FIELD_KEY_EXACT "exact"
#define FIELD_KEY_SHOWN "shown"

// As MLIR names a symbol that has no name, with a number after it.
#define NAMELESS_PREFIX "mlir.llvm.nameless_global_"

// MLIR numbers the two kinds of unnamed address the other way round from bitcode.
static inline uint8_t swap_unnamed_address(uint64_t kind) {
    return kind ? (uint8_t)(3 - kind) : 0;
}

// ---- convert_attributes.c: the attributes of LLVM's functions, calls and parameters

// The list of ir/attr.h, from an operation whose function or call has `count` parameters.
Attr *import_attributes(Context *ctx, const Op *op, uint32_t count);

enum { SUBPROGRAM_IS_DEFINITION = 8 };
