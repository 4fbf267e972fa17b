// Cache controls on the results of operations. They count only on the very pointer that is
// accessed, so each cast of one gets them too. Local memory has no cache.
#include "spirv/core.h"

#include "target/decorations.h"

bool has_cache_controls(Emitter *e, const Op *op) {
    if (!target_allows(e->target, SPV_INTEL_cache_controls) || op->type->number == SPACE_LOCAL)
        return false;
    return find_decoration(op, SpvDecorationCacheControlLoadINTEL) ||
           find_decoration(op, SpvDecorationCacheControlStoreINTEL);
}

void decorate_with_cache_controls(Emitter *e, Id id, const Op *op) {
    const Attr *list = op_attachment(op, DECORATIONS);
    for (uint32_t i = 0; i < tuple_count(list); i++) {
        const Attr *node = list->items[i];
        uint32_t kind = (uint32_t)decoration_kind(node);
        if (is_cache_control(kind) &&
            is_new_decoration(&e->w, id, kind, (uint32_t)decoration_number(node)))
            write_with_metadata(e, SECTION_DECORATIONS, id, kind, node, 1);
    }
}
