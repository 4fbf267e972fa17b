// Kernels that enqueue kernels: ranges, and the instructions that take a block.
//
// A block is a function and a pointer to its literal, which holds what the block captured.
#include "lower/builtins/call.h"

// ---- Ranges

static Type *sizes_type(Call *c, uint32_t dimensions) {
    return dimensions == 1 ? size_type(c) : type_array(c->ctx, size_type(c), dimensions);
}

// The number of dimensions, and three arrays: offsets, global sizes and local sizes.
static Type *range_type(Call *c) {
    Type *sizes = sizes_type(c, 3);
    return type_struct(c->ctx, LIST(Type *, c->ctx->i32, sizes, sizes, sizes), false);
}

static bool is_range(Call *c, const Type *type) {
    const Type *range = range_type(c);
    return type->kind == TYPE_STRUCT && type->count == range->count &&
           memcmp(type->members, range->members, range->count * sizeof(Type *)) == 0;
}

// The arguments are the global sizes, local sizes and offsets, and the detail is their length.
Value *spirv_ndrange(Call *c) {
    expect(c, c->count == 3 && is_range(c, c->result));
    Type *first = c->args[0]->type;
    uint32_t dimensions =
        first->kind == TYPE_ARRAY ? (uint32_t)MIN(first->number, 3) : MAX(c->builtin->detail, 1U);
    Type *type = sizes_type(c, dimensions);
    for (Value **arg = c->args; arg < c->args + c->count; arg++) {
        if (type_is_pointer((*arg)->type))
            *arg = &build_load(c->b, type, *arg, 0)->value;
        expect(c, (*arg)->type == type);
    }
    return build_instruction(c, SpvOpBuildNDRange, c->result, NULL, c->count, c->args);
}

// ndrange(global[, local]) or ndrange(offset, global, local)
Value *as_ndrange(Call *c) {
    expect(c, c->count >= 1 && c->count <= 3);
    if (c->count == 3) {
        c->args[3] = c->args[0];
        c->args++;
    }
    while (c->count < 3)
        c->args[c->count++] = build_zero(c->b, sizes_type(c, c->builtin->detail));
    return spirv_ndrange(c);
}

// ---- Blocks

static Value *to_word(Call *c, Value *operand) {
    expect(c, is_scalar_integer(operand->type));
    return build_resize(c->b, operand, c->ctx->i32, false);
}

static Value *to_range(Call *c, Value *range) {
    if (!type_is_pointer(range->type)) {
        expect(c, is_range(c, range->type));
        return range;
    }
    Type *pointee = declared_pointee(c, range);
    return with_pointee(c, range, pointee && is_range(c, pointee) ? pointee : range_type(c));
}

static Value *to_function(Call *c, Value *address, uint32_t local_count) {
    Symbol *function = value_as_symbol(strip_casts(address));
    if (!function || !symbol_is_function(function))
        fail_call(c, "needs a block that is known when the kernel is compiled");
    const Type *type = function->value_type;
    expect(c, type->element->kind == TYPE_VOID && type->count > 0 &&
                  (local_count == UINT32_MAX || type->count == 1 + local_count));
    for (uint32_t i = 0; i < type->count; i++)
        expect(c, i ? type->members[i] == c->ctx->pointers[SPACE_LOCAL]
                    : type_is_pointer(type->members[0]));
    return symbol_value(function);
}

// The arguments are the instruction's operands.
static Value *build_with_block(Call *c, SpvOp opcode) {
    Value **arg = c->args;
    bool enqueues = opcode == SpvOpEnqueueKernel;
    bool has_range = opcode == SpvOpGetKernelNDrangeSubGroupCount ||
                     opcode == SpvOpGetKernelNDrangeMaxSubGroupSize;
    bool has_count = opcode == SpvOpGetKernelLocalSizeForSubgroupCount;
    uint32_t fixed = enqueues ? 10 : 4U + (has_range || has_count);
    expect(c, c->result == c->ctx->i32 && (enqueues ? c->count >= fixed : c->count == fixed));
    if (enqueues) {
        Type *event = handle_type(c->ctx, HANDLE_DEVICE_EVENT, ACCESS_READ);
        expect(c, handle_kind(arg[0]->type) == HANDLE_QUEUE);
        arg[1] = to_word(c, arg[1]);
        arg[2] = to_range(c, arg[2]);
        arg[3] = to_word(c, arg[3]);
        arg[4] = with_pointee(c, generic_pointer(c, arg[4]), event);
        arg[5] = with_pointee(c, generic_pointer(c, arg[5]), event);
    } else if (has_range || has_count) {
        arg[0] = has_range ? to_range(c, arg[0]) : to_word(c, arg[0]);
    }
    arg += fixed - 4;
    arg[0] = to_function(c, arg[0], enqueues ? c->count - fixed : UINT32_MAX);
    arg[1] = with_pointee(c, generic_pointer(c, arg[1]), c->ctx->i8);
    for (arg += 2; arg < c->args + c->count; arg++)
        if (!type_is_pointer((*arg)->type))
            *arg = to_word(c, *arg);
    return build_instruction(c, opcode, c->result, NULL, c->count, c->args);
}

Value *spirv_block_call(Call *c) {
    return build_with_block(c, c->builtin->codes[0]);
}

// Adds the size and alignment of the literal that is the last argument.
static void append_literal_layout(Call *c) {
    expect(c, c->count > 0);
    Value *block = strip_casts(c->args[c->count - 1]);
    const Op *alloca = value_defined_by(block, OP_ALLOCA);
    const Symbol *global = value_as_symbol(block);
    if (!alloca && (!global || global->op->code != OP_GLOBAL || !global->initializer))
        fail_call(c, "needs a block that is known when the kernel is compiled");
    Layout *layout = &c->x->l->module->layout;
    Type *type = alloca ? alloca->element_type : global->value_type;
    uint64_t alignment =
        MAX(op_alignment(alloca ? alloca : global->op), layout_alignment(layout, type));
    insert_argument(c, c->count, word(c, (uint32_t)layout_store_size(layout, type)));
    insert_argument(c, c->count, word(c, (uint32_t)alignment));
}

Value *as_kernel_query(Call *c) {
    append_literal_layout(c);
    return build_with_block(c, c->builtin->codes[0]);
}

// (queue, flags, range[, event count, events, new event], function, literal[, count, local sizes])
Value *as_enqueue_kernel(Call *c) {
    enum { FIXED = 8, LOCAL_LIMIT = 255 };
    if (!c->builtin->detail) {
        Value *null = build_zero(c->b, c->ctx->pointers[SPACE_GENERIC]);
        insert_argument(c, 3, null);
        insert_argument(c, 3, null);
        insert_argument(c, 3, word(c, 0));
    }
    expect(c, c->count == FIXED || c->count == FIXED + 2);
    uint32_t local_count = c->count > FIXED ? expect_constant(c, c->args[FIXED]) : 0;
    expect(c, local_count <= LOCAL_LIMIT);
    Value *sizes = c->args[c->count - 1];
    c->args =
        memcpy(scratch_values(c->x, FIXED + 2 + local_count), c->args, FIXED * sizeof(Value *));
    c->count = FIXED;
    append_literal_layout(c);
    for (uint32_t i = 0; i < local_count; i++) {
        expect(c, type_is_pointer(sizes->type));
        Value *size = build_offset(c->b, sizes, size_type(c), word(c, i));
        c->args[c->count++] = with_pointee(c, size, size_type(c));
    }
    return build_with_block(c, SpvOpEnqueueKernel);
}
