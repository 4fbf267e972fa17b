// Computes the system values that only OpenCL has from those of a compute shader.
//
//   %size = system_value GlobalSize   =>   %count = system_value NumWorkgroups
//                                          %size = mul <3 x i32> %count, <i32 64, i32 1, i32 1>
#include "target/system_values.h"
#include "lower/lower.h"
#include "target/shader.h"

static Value *read_value(Lowering *l, Builder *b, SpvBuiltIn which) {
    return build_system_value(b, which, system_value_type(l->ctx, l->target, which));
}

Value *build_specialized_word(Builder *b, uint32_t id, uint32_t fallback) {
    Value *operands[] = {&const_literal(b->ctx, id)->value, build_int(b, b->ctx->i32, fallback)};
    return &build_spirv(b, SpvOpSpecConstant, b->ctx->i32, COUNT_OF(operands), operands)->value;
}

static Value *specialized_size(Builder *b, const KernelProgram *program) {
    Value *sizes[3];
    for (uint32_t axis = 0; axis < COUNT_OF(sizes); axis++)
        sizes[axis] =
            build_specialized_word(b, program->size_id + axis, program->default_size[axis]);
    return build_composite(b, type_vector(b->ctx, b->ctx->i32, 3), sizes);
}

// A function that is no entry point can know a fixed size only if all entry points agree.
static Value *workgroup_size(Lowering *l, Builder *b) {
    if (l->module->shader)
        return specialized_size(b, l->module->shader->program);
    const EntryPoint *entry = b->function->entry_point;
    FOR_EACH_ENTRY_POINT (function, l->module) {
        const EntryPoint *other = function->entry_point;
        if (b->function->entry_point)
            break;
        if (other->stage != STAGE_COMPUTE)
            continue;
        if (entry && memcmp(entry->size, other->size, sizeof entry->size) != 0)
            fail_at(l->ctx, b->before,
                    "the work-group's size is asked for outside an entry point, and this module "
                    "has several");
        entry = other;
    }
    if (!entry || entry->stage != STAGE_COMPUTE)
        fail_at(l->ctx, b->before, "only a compute shader has a work-group");
    Value *sizes[3];
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        sizes[i] = build_int(b, l->ctx->i32, entry->size[i]);
    return build_composite(b, type_vector(l->ctx, l->ctx->i32, 3), sizes);
}

static Value *global_size(Lowering *l, Builder *b) {
    Value *count = read_value(l, b, SpvBuiltInNumWorkgroups);
    return build_binary(b, OP_MUL, count, workgroup_size(l, b));
}

Value *build_linear_id(Builder *b, Value *ids, Value *sizes) {
    Value *id = build_extract(b, ids, 2);
    for (uint32_t axis = 2; axis-- > 0;) {
        id = build_binary(b, OP_MUL, id, build_extract(b, sizes, axis));
        id = build_binary(b, OP_ADD, id, build_extract(b, ids, axis));
    }
    return id;
}

static Value *global_linear_id(Lowering *l, Builder *b) {
    Value *ids = read_value(l, b, SpvBuiltInGlobalInvocationId);
    return build_linear_id(b, ids, global_size(l, b));
}

Value *build_volume(Builder *b, Value *sizes) {
    Value *product = build_extract(b, sizes, 0);
    for (uint32_t axis = 1; axis < 3; axis++)
        product = build_binary(b, OP_MUL, product, build_extract(b, sizes, axis));
    return product;
}

// OpenCL does not count the lanes that the last sub-group leaves empty.
static Value *filled_lanes(Lowering *l, Builder *b) {
    Value *rest = build_volume(b, workgroup_size(l, b));
    Value *lanes = read_value(l, b, SpvBuiltInSubgroupSize);
    Value *before = build_binary(b, OP_MUL, read_value(l, b, SpvBuiltInSubgroupId), lanes);
    rest = build_binary(b, OP_SUB, rest, before);
    return build_select(b, build_compare(b, ICMP_ULT, rest, lanes), rest, lanes);
}

// Null for one that a shader has.
static Value *derived(Lowering *l, Builder *b, const Op *op) {
    switch (op->instruction) {
    case SpvBuiltInWorkgroupSize:
    case SpvBuiltInEnqueuedWorkgroupSize:
        return workgroup_size(l, b);
    case SpvBuiltInGlobalSize:
        return global_size(l, b);
    case SpvBuiltInGlobalOffset:
        return build_zero(b, op->type);
    case SpvBuiltInGlobalLinearId:
        return global_linear_id(l, b);
    case SpvBuiltInWorkDim:
        return build_int(b, op->type, 3);
    case SpvBuiltInSubgroupSize:
        return filled_lanes(l, b);
    case SpvBuiltInSubgroupMaxSize:
        return read_value(l, b, SpvBuiltInSubgroupSize);
    case SpvBuiltInNumEnqueuedSubgroups:
        return read_value(l, b, SpvBuiltInNumSubgroups);
    default:
        return NULL;
    }
}

void derive_system_values(Lowering *l, Symbol *function) {
    if (!function_has_op(function, OP_SYSTEM_VALUE))
        return;
    FOR_EACH_BLOCK (block, function_body(function)) {
        FOR_EACH_OP_SAFE (op, block) {
            Builder b = builder_before(function, op);
            Value *value = op->code == OP_SYSTEM_VALUE ? derived(l, &b, op) : NULL;
            if (value)
                op_replace(l->ctx, op, value);
        }
    }
}
