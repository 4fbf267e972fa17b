// Reads !spirv.Decorations: a tuple of decorations, each a tuple of its kind and its operands.
#pragma once

#include "ir/metadata.h"
#include "target/target.h"

#define DECORATIONS "!spirv.Decorations"

static inline uint64_t decoration_kind(const Attr *decoration) {
    return attr_number(tuple_item(decoration, 0));
}

// Its first operand.
static inline uint64_t decoration_number(const Attr *decoration) {
    return attr_number(tuple_item(decoration, 1));
}

// The first of that kind, or null.
static inline const Attr *find_decoration(const Op *op, uint64_t kind) {
    const Attr *list = op_attachment(op, DECORATIONS);
    for (uint32_t i = 0; i < tuple_count(list); i++)
        if (decoration_kind(list->items[i]) == kind)
            return list->items[i];
    return NULL;
}

static inline bool is_cache_control(uint64_t decoration) {
    return decoration == SpvDecorationCacheControlLoadINTEL ||
           decoration == SpvDecorationCacheControlStoreINTEL;
}

static inline bool is_host_access(uint64_t decoration) {
    return decoration == SpvDecorationHostAccessINTEL ||
           decoration == SpvDecorationDraftHostAccessINTEL;
}

// The name by which the host reads or writes a variable, such as SYCL's device_global, or null.
static inline const Attr *name_for_host(const Symbol *symbol) {
    if (symbol->op->code != OP_GLOBAL || !symbol->op->attachments)
        return NULL;
    const Attr *access = find_decoration(symbol->op, SpvDecorationHostAccessINTEL);
    if (!access)
        access = find_decoration(symbol->op, SpvDecorationDraftHostAccessINTEL);
    return tuple_item(access, 2);
}
