// The work-item functions, which read system values. Each has the meaning that OpenCL gives it.
#include "lower/builtins/call.h"

// A dimension that does not exist has the size 1 and the id 0.
static Value *lane_of(Call *c, Value *whole, Value *index, SystemValueShape shape) {
    Builder *b = c->b;
    expect(c, is_scalar_integer(index->type));
    Value *chosen = build_int(b, type_scalar(whole->type), shape == THREE_SIZES);
    const Attr *known = value_as(index, ATTR_INTEGER);
    if (known)
        return known->number < type_lanes(whole->type)
                   ? build_lane(c->b, whole, (uint32_t)known->number)
                   : chosen;
    // Drivers turn each lane into a call, so selects serve better than a dynamic index.
    for (uint32_t i = 0; i < type_lanes(whole->type); i++) {
        Value *part = build_lane(c->b, whole, i);
        chosen = build_select(b, build_compare_int(b, ICMP_EQ, index, i), part, chosen);
    }
    return chosen;
}

static Value *read_system_value(Call *c, SpvBuiltIn which) {
    SystemValueShape shape = system_value_shape(which);
    if (!shape)
        fail_call(c, "reads a variable that is not supported for this target");
    expect(c, c->count <= 1);
    Value *value = build_system_value(c->b, which, system_value_type(c->ctx, c->target, which));
    if (c->count)
        value = lane_of(c, value, c->args[0], shape);
    expect(c, holds_integers(c->result) && type_lanes(c->result) == type_lanes(value->type));
    return build_resize(c->b, value, c->result, false);
}

// The detail is one more than the lane of a name such as __spirv_WorkgroupId_y.
Value *as_system_value(Call *c) {
    if (c->builtin->detail)
        insert_argument(c, 0, word(c, c->builtin->detail - 1U));
    return read_system_value(c, c->builtin->codes[0]);
}

// To a shader, a sub-group's size includes the lanes that its work-group does not fill.
Value *as_wave_size(Call *c) {
    bool is_kernel = target_has(c->target, KERNELS);
    return read_system_value(c, is_kernel ? SpvBuiltInSubgroupSize : SpvBuiltInSubgroupMaxSize);
}

Value *build_work_item_query(Lowering *l, Builder *b, SpvBuiltIn which, uint32_t axis) {
    Value *all = build_system_value(b, which, system_value_type(l->ctx, l->target, which));
    if (type_is_vector(all->type))
        all = build_extract(b, all, axis);
    return build_resize(b, all, l->ctx->i32, false);
}
