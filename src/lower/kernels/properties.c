// Reads the sizes that kernels require, and drops the execution modes that only OpenCL has.
#include "ir/metadata.h"
#include "lower/kernels/kernels.h"

// The sizes are the items of `node` from `first` on.
static void require_size(Context *ctx, Kernel *kernel, const Attr *node, uint32_t first) {
    for (uint32_t axis = 0; axis < 3; axis++)
        kernel->required_size[axis] =
            (uint32_t)MAX(attr_number(tuple_item(node, first + axis)), 1U);
    check_workgroup_size(ctx, kernel->function->op, kernel->required_size);
}

// Says whether the mode is one for a shader too.
static bool read_mode(Context *ctx, Kernel *kernel, const Attr *node) {
    switch (attr_number(tuple_item(node, 1))) {
    case SpvExecutionModeLocalSize:
        require_size(ctx, kernel, node, 2);
        return false;
    case SpvExecutionModeSubgroupSize:
        kernel->required_subgroup_size = (uint32_t)attr_number(tuple_item(node, 2));
        return false;
    case SpvExecutionModeLocalSizeHint:
    case SpvExecutionModeLocalSizeHintId:
    case SpvExecutionModeVecTypeHint:
    case SpvExecutionModeContractionOff:
        return false;
    default:
        return true;
    }
}

static void read_listed_modes(Interfaces *in, const Map *kernels) {
    const Attr *listed = op_attachment(in->l->module->op, "!spirv.ExecutionMode");
    VEC(Attr *) kept = {0};
    for (uint32_t i = 0; i < tuple_count(listed); i++) {
        Attr *subject = tuple_item(listed->items[i], 0);
        Kernel *kernel = subject ? map_get(kernels, KEY(subject)).pointer : NULL;
        if (kernel && read_mode(in->ctx, kernel, listed->items[i]))
            vec_push(in->arena, &kept, listed->items[i]);
    }
    if (listed)
        op_set_attachment(in->ctx, in->l->module->op,
                          attr_string(in->ctx, STR("!spirv.ExecutionMode")),
                          node_tuple(in->ctx, kept.count, kept.items));
}

// One size holds for the whole module until the host sets another.
static void choose_default_size(KernelProgram *program) {
    const uint32_t *first = program->kernels.items[0].required_size;
    bool is_common = first[0];
    for (uint32_t i = 1; i < program->kernels.count; i++)
        is_common &=
            !memcmp(program->kernels.items[i].required_size, first, sizeof program->default_size);
    for (uint32_t axis = 0; axis < 3; axis++)
        program->default_size[axis] = is_common ? first[axis] : 1;
}

void read_properties(Interfaces *in) {
    Map kernels = {0};
    for (uint32_t i = 0; i < in->program->kernels.count; i++) {
        Kernel *kernel = &in->program->kernels.items[i];
        const Op *op = kernel->function->op;
        map_slot(in->arena, &kernels, KEY(&kernel->function->address))->pointer = kernel;
        if (tuple_count(op_attachment(op, "!reqd_work_group_size")))
            require_size(in->ctx, kernel, op_attachment(op, "!reqd_work_group_size"), 0);
        kernel->required_subgroup_size = required_sub_group_size(kernel->function);
    }
    read_listed_modes(in, &kernels);
    choose_default_size(in->program);
}
