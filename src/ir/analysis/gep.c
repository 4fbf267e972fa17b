// The one walk over a GEP's indices, for operations and for constant expressions.
#include "ir/analysis/gep.h"

// A GEP of vectors names a member with the same number in each lane.
static uint64_t member_position(Context *ctx, Value *index) {
    const Attr *known = value_as_constant(index);
    if (known && type_is_vector(known->type))
        known = const_part(ctx, known, 0);
    return attr_is(known, ATTR_INTEGER) ? known->number : 0;
}

GepStep gep_step(GepWalk *walk, Value *index) {
    Type *whole = walk->type;
    uint64_t stride;
    if (!walk->has_started) {
        walk->has_started = true;
        stride = layout_size(walk->layout, whole);
    } else if (whole->kind == TYPE_STRUCT) {
        uint64_t position = member_position(walk->layout->ctx, index);
        walk->type = whole->members[position];
        return (GepStep){.bytes = (int64_t)layout_offset(walk->layout, whole, position)};
    } else {
        walk->type = whole->element;
        stride = layout_offset(walk->layout, whole, 1);
    }
    const Attr *known = value_as(index, ATTR_INTEGER);
    if (known)
        return (GepStep){.bytes = (int64_t)(stride * (uint64_t)const_signed_value(known))};
    return (GepStep){stride ? index : NULL, (int64_t)stride};
}

static bool add_step(GepWalk *walk, Value *index, uint64_t *offset) {
    GepStep step = gep_step(walk, index);
    *offset += (uint64_t)step.bytes;
    return !step.index;
}

bool gep_add_offset(Layout *layout, const Op *gep, uint64_t *offset) {
    GepWalk walk = {layout, gep->element_type};
    for (uint32_t i = 1; i < gep->operand_count; i++)
        if (!add_step(&walk, op_operand(gep, i), offset))
            return false;
    return true;
}

bool const_gep_add_offset(Layout *layout, const Expression *gep, uint64_t *offset) {
    GepWalk walk = {layout, gep->slot->type};
    for (uint32_t i = 1; i < gep->operand_count; i++)
        if (!add_step(&walk, &gep->operands[i]->value, offset))
            return false;
    return true;
}
