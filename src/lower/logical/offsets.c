// Byte offsets inside a type.
#include "lower/logical/references.h"

Type *open_array(Type *type) {
    while (type->kind == TYPE_STRUCT && type->count)
        type = type->members[type->count - 1];
    return type->kind == TYPE_ARRAY && type->number == 0 ? type : NULL;
}

uint64_t part_at_offset(Layout *layout, Type *aggregate, uint64_t offset) {
    if (aggregate->kind != TYPE_STRUCT)
        return offset / MAX(layout_size(layout, aggregate->element), 1U);
    uint32_t low = 0, high = aggregate->count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        if (layout_offset(layout, aggregate, middle) <= offset)
            low = middle;
        else
            high = middle;
    }
    return low;
}

Type *leaf_at_offset(Layout *layout, Type *type, uint64_t *offset) {
    while (!(type_traits(layout->ctx, type) & HAS_UNSIZED) && type_is_aggregate(type) &&
           (type->count || type->kind == TYPE_ARRAY)) {
        uint64_t part = part_at_offset(layout, type, *offset);
        *offset -= layout_offset(layout, type, part);
        type = type_part(type, part);
    }
    return type;
}
