// Kernels that enqueue kernels: ranges, and the instructions that take a block.
//
// A block is a function and a pointer to its literal, which holds what the block captured.
#include "spirv/builtins/call.h"
#include "spirv/core.h"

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
Operand spirv_ndrange(Call *c) {
    expect(c, c->count == 3 && is_range(c, c->result));
    Type *first = c->args[0].type;
    uint32_t dimensions =
        first->kind == TYPE_ARRAY ? (uint32_t)MIN(first->number, 3) : MAX(c->builtin->detail, 1U);
    Type *type = sizes_type(c, dimensions);
    for (Operand *arg = c->args; arg < c->args + c->count; arg++) {
        if (type_is_pointer(arg->type))
            *arg = compute(c, SpvOpLoad, type, OPERANDS(pointer_to(c, *arg, type)));
        expect(c, arg->type == type);
    }
    require_for_opcode(c->e, SpvOpBuildNDRange);
    return compute(c, SpvOpBuildNDRange, c->result, c->count, c->args);
}

// ndrange(global[, local]) or ndrange(offset, global, local)
Operand call_ndrange(Call *c) {
    expect(c, c->count >= 1 && c->count <= 3);
    if (c->count == 3) {
        c->args[3] = c->args[0];
        c->args++;
    }
    while (c->count < 3)
        c->args[c->count++] =
            of_value(&const_zero(c->ctx, sizes_type(c, c->builtin->detail))->value);
    return spirv_ndrange(c);
}

// ---- Blocks

static Operand to_word(Call *c, Operand operand) {
    expect(c, is_scalar_integer(operand.type));
    return resize(c, operand, c->ctx->i32, false);
}

static Operand to_range(Call *c, Operand range) {
    if (!type_is_pointer(range.type)) {
        expect(c, is_range(c, range.type));
        return range;
    }
    Type *pointee = pointee_of(c->e, range.value);
    return pointer_to(c, range, is_range(c, pointee) ? pointee : range_type(c));
}

static Operand to_function(Call *c, Operand address, uint32_t local_count) {
    Symbol *function = value_as_symbol(strip_casts(address.value));
    if (!function || !symbol_is_function(function))
        fail_call(c, "needs a block that is known when the kernel is compiled");
    const Type *type = function->value_type;
    expect(c, type->element->kind == TYPE_VOID && type->count > 0 &&
                  (local_count == UINT32_MAX || type->count == 1 + local_count));
    for (uint32_t i = 0; i < type->count; i++)
        expect(c, i ? type->members[i] == c->ctx->pointers[SPACE_LOCAL]
                    : type_is_pointer(type->members[0]));
    return literal(function_use(c->e, function)->value.id);
}

// The arguments are the instruction's operands.
static Operand emit_with_block(Call *c, SpvOp opcode) {
    Operand *arg = c->args;
    bool enqueues = opcode == SpvOpEnqueueKernel;
    bool has_range = opcode == SpvOpGetKernelNDrangeSubGroupCount ||
                     opcode == SpvOpGetKernelNDrangeMaxSubGroupSize;
    bool has_count = opcode == SpvOpGetKernelLocalSizeForSubgroupCount;
    uint32_t fixed = enqueues ? 10 : 4U + (has_range || has_count);
    expect(c, c->result == c->ctx->i32 && (enqueues ? c->count >= fixed : c->count == fixed));
    if (enqueues) {
        Type *event = handle_type(c->ctx, HANDLE_DEVICE_EVENT, ACCESS_READ);
        expect(c, handle_kind(arg[0].type) == HANDLE_QUEUE);
        arg[1] = to_word(c, arg[1]);
        arg[2] = to_range(c, arg[2]);
        arg[3] = to_word(c, arg[3]);
        arg[4] = generic_pointer_to(c, arg[4], event);
        arg[5] = generic_pointer_to(c, arg[5], event);
    } else if (has_range || has_count) {
        arg[0] = has_range ? to_range(c, arg[0]) : to_word(c, arg[0]);
    }
    arg += fixed - 4;
    arg[0] = to_function(c, arg[0], enqueues ? c->count - fixed : UINT32_MAX);
    arg[1] = generic_pointer_to(c, arg[1], c->ctx->i8);
    for (arg += 2; arg < c->args + c->count; arg++)
        if (!type_is_pointer(arg->type))
            *arg = to_word(c, *arg);
    require_for_opcode(c->e, opcode);
    return compute(c, opcode, c->result, c->count, c->args);
}

Operand spirv_block_call(Call *c) {
    return emit_with_block(c, c->builtin->codes[0]);
}

// Adds the size and alignment of the literal that is the last argument.
static void append_literal_layout(Call *c) {
    expect(c, c->count > 0);
    Value *block = strip_casts(c->args[c->count - 1].value);
    const Op *alloca = value_defined_by(block, OP_ALLOCA);
    const Symbol *global = value_as_symbol(block);
    if (!alloca && (!global || global->op->code != OP_GLOBAL || !global->initializer))
        fail_call(c, "needs a block that is known when the kernel is compiled");
    Layout *layout = &c->e->module->layout;
    Type *type = alloca ? alloca->element_type : global->value_type;
    uint64_t alignment =
        MAX(op_alignment(alloca ? alloca : global->op), layout_alignment(layout, type));
    insert_argument(c, c->count, word(c, (uint32_t)layout_store_size(layout, type)));
    insert_argument(c, c->count, word(c, (uint32_t)alignment));
}

Operand call_kernel_query(Call *c) {
    append_literal_layout(c);
    return emit_with_block(c, c->builtin->codes[0]);
}

// (queue, flags, range[, event count, events, new event], function, literal[, count, local sizes])
Operand call_enqueue_kernel(Call *c) {
    enum { FIXED = 8, LOCAL_LIMIT = 255 };
    if (!c->builtin->detail) {
        Operand null = of_value(&const_zero(c->ctx, c->ctx->pointers[SPACE_GENERIC])->value);
        insert_argument(c, 3, null);
        insert_argument(c, 3, null);
        insert_argument(c, 3, word(c, 0));
    }
    expect(c, c->count == FIXED || c->count == FIXED + 2);
    uint32_t local_count = c->count > FIXED ? expect_constant(c, c->args[FIXED]) : 0;
    expect(c, local_count <= LOCAL_LIMIT);
    Operand sizes = c->args[c->count - 1];
    c->args = memcpy(NEW_ARRAY(c->e->local, Operand, FIXED + 2 + local_count), c->args,
                     FIXED * sizeof(Operand));
    c->count = FIXED;
    append_literal_layout(c);
    for (uint32_t i = 0; i < local_count; i++) {
        Operand first = pointer_to(c, sizes, size_type(c));
        c->pointee = size_type(c);
        c->args[c->count++] =
            compute(c, SpvOpPtrAccessChain, first.type, OPERANDS(first, word(c, i)));
    }
    return emit_with_block(c, SpvOpEnqueueKernel);
}
