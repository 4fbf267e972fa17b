// Says where a work-item is in the whole launch. Vulkan knows only of one dispatch, and the host
// makes several if the work-groups are too many, or not all of one size.
//
//   %id = system_value GlobalInvocationId   =>   %own = system_value GlobalInvocationId
//                                                %id = add <3 x i32> %own, %region_offset
#include "lower/kernels/kernels.h"
#include "target/system_values.h"

static Value *own_value(Interfaces *in, Builder *b, SpvBuiltIn which) {
    return build_system_value(b, which, system_value_type(in->ctx, in->l->target, which));
}

static Value *shifted(Interfaces *in, Builder *b, SpvBuiltIn which, SprySupplyKind offset) {
    Value *own = own_value(in, b, which);
    return build_binary(b, OP_ADD, own, launch_value(in, b->function, offset));
}

static Value *global_linear_id(Interfaces *in, Builder *b) {
    Value *ids = shifted(in, b, SpvBuiltInGlobalInvocationId, SPRY_SUPPLY_REGION_OFFSET);
    ids = build_binary(b, OP_SUB, ids, launch_value(in, b->function, SPRY_SUPPLY_GLOBAL_OFFSET));
    return build_linear_id(b, ids, launch_value(in, b->function, SPRY_SUPPLY_GLOBAL_SIZE));
}

static Value *enqueued_subgroups(Interfaces *in, Builder *b) {
    Value *items = build_volume(b, launch_value(in, b->function, SPRY_SUPPLY_ENQUEUED_LOCAL_SIZE));
    Value *lanes = own_value(in, b, SpvBuiltInSubgroupMaxSize);
    Value *before_last = build_binary(b, OP_UDIV, build_binary_int(b, OP_SUB, items, 1), lanes);
    return build_binary_int(b, OP_ADD, before_last, 1);
}

static Value *dimension_count(Interfaces *in, Builder *b) {
    SpryArgument **argument = &in->launch_values[SPRY_SUPPLY_WORK_DIM];
    if (!*argument)
        *argument = add_argument(in, NULL,
                                 (SpryArgument){SPRY_SUPPLY_WORK_DIM, SPRY_PLACE_SPECIALIZATION,
                                                NO_ORDINAL, .constant_id = in->next_constant_id++});
    return build_specialized_word(b, (*argument)->constant_id, 3);
}

// Null for a value that is the same in a dispatch as in the launch.
static Value *in_launch(Interfaces *in, Builder *b, SpvBuiltIn which) {
    switch (which) {
    case SpvBuiltInGlobalInvocationId:
        return shifted(in, b, which, SPRY_SUPPLY_REGION_OFFSET);
    case SpvBuiltInWorkgroupId:
        return shifted(in, b, which, SPRY_SUPPLY_REGION_GROUP_OFFSET);
    case SpvBuiltInNumWorkgroups:
        return launch_value(in, b->function, SPRY_SUPPLY_GROUP_COUNT);
    case SpvBuiltInGlobalSize:
        return launch_value(in, b->function, SPRY_SUPPLY_GLOBAL_SIZE);
    case SpvBuiltInGlobalOffset:
        return launch_value(in, b->function, SPRY_SUPPLY_GLOBAL_OFFSET);
    case SpvBuiltInEnqueuedWorkgroupSize:
        return launch_value(in, b->function, SPRY_SUPPLY_ENQUEUED_LOCAL_SIZE);
    case SpvBuiltInGlobalLinearId:
        return global_linear_id(in, b);
    case SpvBuiltInNumEnqueuedSubgroups:
        return enqueued_subgroups(in, b);
    case SpvBuiltInWorkDim:
        return dimension_count(in, b);
    default:
        return NULL;
    }
}

// The same for a host that makes one dispatch of each launch.
static Value *in_whole_launch(Interfaces *in, Builder *b, SpvBuiltIn which) {
    if (which == SpvBuiltInWorkDim)
        return dimension_count(in, b);
    if (is_chosen(in, SPRY_INTERFACE_NO_GLOBAL_OFFSET))
        return NULL;
    if (which == SpvBuiltInGlobalInvocationId)
        return shifted(in, b, which, SPRY_SUPPLY_GLOBAL_OFFSET);
    return which == SpvBuiltInGlobalOffset ? in_launch(in, b, which) : NULL;
}

void lower_launch_values(Interfaces *in, Symbol *function) {
    if (!function_has_op(function, OP_SYSTEM_VALUE))
        return;
    FOR_EACH_BLOCK (block, function_body(function)) {
        FOR_EACH_OP_SAFE (op, block) {
            if (op->code != OP_SYSTEM_VALUE)
                continue;
            Builder b = builder_before(function, op);
            Value *value = is_chosen(in, SPRY_INTERFACE_ONE_DISPATCH)
                               ? in_whole_launch(in, &b, op->instruction)
                               : in_launch(in, &b, op->instruction);
            if (value)
                op_replace(in->ctx, op, value);
        }
    }
}
