// The decorations in !spirv.Decorations that more than the writer must know.
#pragma once

#include "ir/metadata.h"
#include "target/target.h"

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
    const Attr *list = symbol->op->code == OP_GLOBAL && symbol->op->attachments
                           ? op_attachment(symbol->op, "!spirv.Decorations")
                           : NULL;
    for (uint32_t i = 0; i < tuple_count(list); i++)
        if (is_host_access(attr_number(tuple_item(list->items[i], 0))))
            return tuple_item(list->items[i], 2);
    return NULL;
}
